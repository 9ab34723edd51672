"""Nothing on a page is stale, in real Chromium."""

from contextlib import closing
from itertools import product

import pytest
from playwright.sync_api import expect
from web.pages import PHONE, button, card, hit, open_sheet, place


@pytest.fixture
def table(classic, server):
    classic("add Ann con=10 hpm=26", "add Bob hpm=40")
    server.start()
    return classic


def dead_if_4d12_makes(least):
    throws = [sum(faces) for faces in product(range(1, 13), repeat=4)]
    return f"dead {sum(total >= least for total in throws) / len(throws):.1%}"


def test_what_if_follows_a_hit_and_the_clock(table, open_page):
    referee, phone = open_page(), open_page("Ann", **PHONE)
    open_sheet(referee, "Ann")
    phone.get_by_text("Your odds").click()

    def all_say(text):
        for page in (phone, referee):
            expect(page.locator("#what-if-odds")).to_contain_text(text)

    for page in (phone, referee):
        page.get_by_label("What if a hit of").fill("4d12")
    referee.locator("#amount").fill("4d12")
    all_say(dead_if_4d12_makes(26 + 13))
    table("hit Ann 12")
    all_say(dead_if_4d12_makes(14 + 13))
    expect(referee.locator("#odds")).to_contain_text(dead_if_4d12_makes(14 + 13))

    table("hit Ann 15")  # 12 minutes from −13
    for page in (phone, referee):
        page.get_by_label("or a wait of").fill("10min")
    all_say("dying 100%")
    table("wait 2min")
    all_say("dead 100%")


def test_a_phones_odds_are_blank_while_it_is_offline(table, open_page):
    phone = open_page("Ann", **PHONE)
    phone.get_by_text("Your odds").click()
    phone.get_by_label("What if a hit of").fill("4d12")
    odds = phone.locator("#what-if-odds")
    expect(odds).to_contain_text(dead_if_4d12_makes(39))
    phone.context.set_offline(True)
    expect(odds).to_be_empty()
    expect(phone.locator(".chart")).to_have_count(0)
    table("hit Ann 12")
    phone.context.set_offline(False)
    expect(odds).to_contain_text(dead_if_4d12_makes(27))
    expect(phone.locator(".chart").first).to_be_visible()


def test_figures_that_are_slow_to_come_are_hidden_meanwhile(table, open_page):
    referee = open_page()
    open_sheet(referee, "Ann")
    referee.get_by_label("What if a hit of").fill("4d12")
    expect(referee.locator("#what-if-odds")).to_contain_text("dead")
    expect(referee.locator(".chart").first).to_be_visible()
    for held in ("**/odds?*", "**/charts?*"):
        referee.route(held, lambda route: None)
    table("hit Ann 12")
    expect(referee.locator("#panel .reading")).to_have_text("14/26")
    for figures in ("#what-if-odds", "#charts"):
        expect(referee.locator(figures)).to_have_css("opacity", "0")


def test_the_preview_is_of_the_dice_as_placed_after_going_offline_or_back(hyperlite, server, open_page):
    hyperlite("add Ilse str=6 agi=5 end=9", "hit Ilse 1 --choose start=END")
    hyperlite.asks("hit Ilse 2D --roll damage=6+5 --ask")
    server.start()
    phone = open_page("Ilse", **PHONE)
    preview = phone.locator(".preview")
    expect(preview).to_have_text("STR 1, AGI 5, END 2: injured")

    phone.context.set_offline(True)
    place(phone, 1, "STR")
    place(phone, 2, "AGI")
    expect(preview).to_be_empty()
    phone.context.set_offline(False)
    expect(preview).to_have_text("STR 0, AGI 0, END 8: unconscious")

    phone.goto("about:blank")
    phone.go_back()
    # A browser may or may not put the dice back. Either way, Confirm must do what the preview says.
    is_kept = phone.locator("[name='die.0'][value=STR]").is_checked()
    status, (strength, agility, endurance) = ("unconscious", (0, 0, 8)) if is_kept else ("injured", (1, 5, 2))
    expect(preview).to_have_text(f"STR {strength}, AGI {agility}, END {endurance}: {status}")
    button(phone, "Confirm").click()
    expect(phone.locator(".question")).to_have_count(0)
    assert hyperlite.health("Ilse") == (status, (strength, agility, endurance))


def test_the_attackers_follow_the_roster_and_keep_her_pick(revised, server, open_page):
    revised("add Ann hpm=20", "add Bob hpm=20")
    server.start()
    referee = open_page()
    referee.get_by_label("More").check()
    referee.locator("#locate").check()
    attacker = referee.get_by_label("Attacker")
    attacker.select_option(index=2)
    referee.get_by_label("Skilled bonus").fill("150")
    revised("add Cy hpm=20", "remove Ann")
    expect(attacker.locator("option")).to_contain_text(["nobody named", "Bob", "Cy"])
    expect(attacker.locator("option")).to_have_count(3)
    expect(attacker.locator(":checked")).to_contain_text("Bob")
    expect(referee.get_by_label("Skilled bonus")).to_have_value("150")


def test_the_decay_table_follows_a_hit(classic, server, open_page):
    classic("add Sal family=robot hpm=20 awe=20 cha=20 con=20 dex=20 int=20 pstr=20")
    server.start()
    referee = open_page()
    open_sheet(referee, "Sal")
    button(referee, "Decay table").click()
    now = referee.locator(".decay tbody tr").filter(has_text="► now")
    until_and_hpm = now.locator("td:nth-child(2), td:nth-child(3)")
    expect(until_and_hpm).to_have_text(["20", "20"])
    classic("hit Sal 21")  # HPM becomes 20 × 9 // 10, and one point carries over
    expect(until_and_hpm).to_have_text(["17", "18"])


def test_open_panels_follow_the_campaign(table, open_page):
    referee = open_page()
    panel = referee.locator("#panel")

    button(referee, "Full log").click()
    expect(panel).to_contain_text("add Bob")
    table("hit Bob 3")
    expect(panel.locator(".entry").first).to_contain_text("Bob takes 3 damage")
    table("undo")
    expect(panel.locator(".entry").filter(has_text="Bob takes 3")).to_contain_text("undone")

    button(referee, "Campaign").click()
    referee.locator("[name='field.bleed_units']").fill("5")
    table("house shock=off")
    expect(referee.get_by_label("Shock and recovery")).to_have_value("off")
    expect(referee.locator("[name='field.bleed_units']")).to_have_value("5")

    button(referee, "Players").click()
    seat = panel.locator("summary").filter(has_text="Bob")
    expect(seat).to_have_text("Bob")
    phone = open_page("Bob", **PHONE)
    expect(seat).to_have_text("Bob connected")
    phone.close()
    expect(seat).to_have_text("Bob")

    button(referee, "Close").click()
    open_sheet(referee, "Bob")
    table("remove Bob")
    expect(panel).to_be_empty()
    hit(referee, "1", "Ann")


def test_the_tabs_title_follows(table, open_page):
    referee, phone = open_page(), open_page("Ann", **PHONE)
    title = referee.title()
    table.asks("hit Ann 20 --ask")
    expect(phone).to_have_title("Your turn to answer · Ann: Sickbay")
    expect(referee).to_have_title(f"Waiting · {title}")
    table("cancel", "set Ann name=Anna")
    expect(phone).to_have_title("Anna: Sickbay")
    expect(referee).to_have_title(title)


def test_a_refusal_goes_with_its_cause(table, open_page):
    table("hit Bob 41")
    referee, phone = open_page(), open_page("Ann", **PHONE)
    card(referee, "Bob").locator("input").click()
    referee.locator("#amount").fill("3")
    button(referee, "Heal").click()
    expect(referee.get_by_role("alert")).to_contain_text("tabilise")
    table("undo")
    expect(referee.get_by_role("alert")).to_have_count(0)

    table.asks("hit Ann 20 --ask")
    phone.locator(".question [name=value]").fill("101")
    button(phone, "Answer").click()
    expect(phone.get_by_role("alert")).to_contain_text("101")
    table("answer 5")
    expect(phone.get_by_role("alert")).to_have_count(0)


def test_a_phone_comes_back_after_remove_and_undo(table, open_page):
    phone = open_page("Ann", **PHONE)
    table("remove Ann")
    expect(phone.locator("main")).to_contain_text("does not open the table")
    table("undo", "hit Ann 2")
    expect(phone.locator("#own .reading")).to_have_text("24/26")


def test_the_pages_follow_a_backup_that_is_moved_over_the_campaign(table, server, open_page, tmp_path):
    [campaign] = tmp_path.glob("*.sickbay")
    backup = tmp_path / "backup"
    backup.write_bytes(server.ask("backup").content)
    referee, phone = open_page(), open_page("Bob", **PHONE)
    hit(referee, "7", "Bob")
    expect(phone.locator("#own .reading")).to_have_text("33/40")
    backup.replace(campaign)
    expect(card(referee, "Bob")).to_contain_text("40/40")
    expect(phone.locator("#own .reading")).to_have_text("40/40")
    hit(referee, "2", "Bob")
    expect(phone.locator("#own .reading")).to_have_text("38/40")
    expect(referee.locator("#log")).not_to_contain_text("7 damage")
    assert table.sheet("Bob")["hps"] == 38


def test_the_stream_ends_its_lines_with_lf_alone(table, server):
    table(["set", "Ann", "notes=one\r\ntwo"])
    for path in ("stream", server.seats()["Ann"] + "stream"):
        with closing(server.connect(path)) as connection:
            for line in iter(connection.getresponse().readline, b"\n"):
                assert line.startswith(b"data:")
                assert b"\r" not in line


def test_a_page_whose_scripts_come_slowly_opens_its_stream_at_once(classic, server, open_page):
    """It must be open by the time that the page has loaded, and not wait for the silence to be noticed."""
    classic("add Ann")
    server.start()
    page, asked_for = open_page(), []
    page.route("**/hx-sse.min.js", lambda route: (page.wait_for_timeout(300), route.continue_()))
    page.on("request", lambda request: asked_for.append(request.url.rpartition("/")[2]))
    page.reload()
    page.wait_for_timeout(300)
    assert any(name.startswith("stream") for name in asked_for)


def test_a_page_takes_no_click_before_its_scripts_can_heed_it(classic, server, open_page):
    classic("add Ann hpm=40")
    server.start()
    page = open_page()
    page.route("**/forecast.js", lambda route: (page.wait_for_timeout(500), route.continue_()))
    page.reload(wait_until="commit")
    open_sheet(page, "Ann")
