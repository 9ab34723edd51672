"""What goes wrong in other trackers' pages, in real Chromium."""

import pytest
from playwright.sync_api import expect
from web.pages import answer, button, card, hit, open_sheet, use_real_dice


@pytest.fixture
def table(classic, server):
    classic("add Ann con=10 hpm=20", "add Bob hpm=40 visible=full")
    server.start()
    return classic


def test_the_shock_threshold_is_the_terminals(table, open_page):
    referee = open_page()
    use_real_dice(referee)
    hit(referee, "10", "Ann")
    expect(card(referee, "Ann")).to_contain_text("10/20")
    table("undo")
    hit(referee, "11", "Ann")
    expect(referee.locator(".question")).to_contain_text("37 or less to stay up")


def test_names_stay_text(table, open_page):
    names = [
        "K'tha",
        "Zoë",
        "R2/D:4",
        "<b>Sal</b>",
        "[red]Sal",
        "=1+1",
        '"><img src=x>',
        "</hx-partial>{{7*7}}",
    ]
    referee, phone = open_page(), open_page("Ann")
    for name in names:
        table(["add", name, "hpm=9"], ["hit", name, "1"])
    expect(referee.locator(".card .name")).to_have_text(["Ann", "Bob", *names])
    expect(phone.locator("#others .name")).to_have_text(["Bob", *names])
    expect(referee.locator("#log")).to_contain_text("<b>Sal</b> takes 1 damage")
    open_sheet(referee, "<b>Sal</b>")


def test_a_restart_loses_neither_the_fight_nor_the_open_roll(table, server, open_page):
    table("hit Bob 46", "wait 1min")
    referee, phone = open_page(), open_page("Ann")
    use_real_dice(referee)
    hit(referee, "11", "Ann")
    expect(phone.locator(".question")).to_be_visible()
    server.stop()
    expect(phone.locator("#offline")).to_be_visible()
    server.start()

    fresh = open_page()
    expect(card(fresh, "Bob")).to_contain_text("dead in 13 minutes")
    expect(fresh.locator("#clock")).to_have_text("Day 1, 00:01:00")
    expect(phone.locator("#offline")).to_be_hidden()
    answer(phone, "37 or less", "00")
    expect(card(referee, "Ann")).to_contain_text("stunned")
    expect(card(fresh, "Ann")).to_contain_text("stunned")
    fresh.locator("#undo").click()
    expect(fresh.locator("#undo")).to_have_text("Undo wait 1 minute")


def test_two_tabs_and_the_terminal_lose_no_edit(table, open_page):
    first, second = open_page(), open_page()
    card(second, "Bob").locator("input").click()
    second.locator("#amount").fill("4")
    hit(first, "3", "Bob")
    expect(card(second, "Bob")).to_contain_text("37/40")
    second.locator("#amount").press("Enter")  # what was half typed has outlived the update
    expect(card(first, "Bob")).to_contain_text("33/40")
    table("hit Bob 5")
    expect(card(first, "Bob")).to_contain_text("28/40")


def test_a_double_tap_or_a_reload_lands_once(table, open_page):
    referee = open_page()
    card(referee, "Bob").locator("input").click()
    referee.locator("#amount").fill("3")
    button(referee, "Hit").dblclick()
    expect(card(referee, "Bob")).to_contain_text("37/40")
    expect(referee.locator("#amount")).to_have_value("")  # the reply is in, so nothing is left to resend
    referee.reload()
    hit(referee, "3", "Bob")  # the same again, and meant
    expect(card(referee, "Bob")).to_contain_text("34/40")
    assert table.sheet("Bob")["hps"] == 34


def test_a_resend_after_a_dropped_reply_lands_once(table, open_page):
    referee = open_page()
    referee.route("**/do/hit", lambda route: (route.fetch(), route.abort()), times=1)
    card(referee, "Bob").locator("input").click()
    referee.locator("#amount").fill("3")
    button(referee, "Hit").click()
    expect(referee.locator("#notice")).to_contain_text("No reply")
    referee.locator("#amount").press("Enter")
    expect(referee.locator("#notice")).to_contain_text("not done twice")
    assert table.sheet("Bob")["hps"] == 37


def test_a_sleeping_phone_catches_up_and_says_when_it_is_offline(table, open_page):
    phone = open_page("Bob")
    turn = "hidden => { Object.defineProperty(document, 'hidden', {value: hidden, configurable: true});"
    turn += "document.dispatchEvent(new Event('visibilitychange')) }"
    phone.evaluate(turn, True)
    table("hit Bob 1", "hit Bob 2", "hit Bob 3")
    phone.evaluate(turn, False)
    expect(phone.locator("#own .reading")).to_have_text("34/40")

    phone.context.set_offline(True)
    expect(phone.locator("#offline")).to_be_visible()
    table("hit Bob 4")
    phone.context.set_offline(False)
    expect(phone.locator("#own .reading")).to_have_text("30/40")
    expect(phone.locator("#offline")).to_be_hidden()


def test_hit_assign_and_undo_by_keyboard_alone(hyperlite, server, open_page):
    hyperlite("add Ann", "add Bob", "hit Bob 1 --choose start=END")
    server.start()
    server.ask("dice", {"real": "1"})
    referee = open_page()
    for key in ("t", "ArrowRight", "Space", "2", "d", "Enter"):
        referee.keyboard.press(key)
    answer(referee, "Bob: roll 2d6", "3 2")
    expect(referee.get_by_role("radio", name="AGI").first).to_be_focused()  # the default: 3 on AGI, 2 on STR
    referee.keyboard.press("ArrowLeft")
    expect(referee.locator(".preview")).to_have_text("STR 2, AGI 7, END 6: injured")
    referee.keyboard.press("Enter")
    expect(referee.locator("#announcer")).to_contain_text("STR 7 → 2")
    expect(referee.locator("#amount")).to_be_focused()
    referee.keyboard.press("Control+z")
    expect(referee.get_by_role("status").filter(has_text="Undone: hit Bob")).to_be_visible()
    assert hyperlite.sheet("Bob")["attributes"]["STR"] == 7
