"""Guns, the turn strip, and a fight that cannot be fumbled, in real Chromium."""

import pytest
from playwright.sync_api import expect
from web.pages import (
    answer,
    button,
    card,
    give,
    hit,
    latest,
    more,
    open_sheet,
    pick,
    use_real_dice,
    whose_turn,
)
from web.test_accessibility import findings
from web.test_attacks import ORDER, armed  # noqa: F401
from web.test_seeing import fits


@pytest.fixture
def fight(armed):  # noqa: F811
    armed(ORDER)
    return armed


def order(page):
    return page.locator("#turns li span")


def arrange(page, name, action):
    button(page, f"Arrange {name}").click()
    button(page, action).click()


def test_an_evening_of_four_against_six_needs_no_paper(classic, server, open_page):
    """Range, cover, a jam, a reload, a held turn, a grenade, a foe who flees, and EXPS: 13 commands."""
    weapons = "fragmentation-grenade; semi-auto-pistol attacks=1"
    for name in "Ann", "Bob", "Cy", "Di":
        classic(f"add {name} hpm=90 vocation=mercenary 'weapons={weapons}'")
    classic("house shock=off", "add Rat --count 6 --referee hpm=90 cr=2 weapons=revolver")
    server.start()
    referee, first = open_page(), classic("show")["revision"]
    button(referee, "Fight").click()
    referee.get_by_label("Count ammunition and jams").click()
    expect(referee.get_by_label("Count ammunition and jams")).to_be_checked()
    button(referee, "Close").click()
    give(referee, "e", "cover 75", "Rat 1", "Rat 2")
    expect(card(referee, "Rat 2")).to_contain_text("cover 75%")
    classic("initiative --roll initiative=20,18,16,14,1")
    use_real_dice(referee)

    more(referee).check()
    referee.locator("#attack").get_by_label("Range").fill("72")
    pick(referee, "Rat 1")
    expect(referee.locator("#attack-odds")).to_contain_text("10 of 10 shots · Rat 1: cover 75%")
    button(referee, "Attack").click()
    answer(referee, "to attack", "42")
    expect(latest(referee)).to_contain_text("− 120 range − 220 cover")
    expect(card(referee, "Ann")).to_contain_text("jammed, 9 of 10 shots")

    button(referee, "Hold").click()
    expect(whose_turn(referee)).to_contain_text("Cy")
    referee.get_by_label("With what").select_option("fragmentation-grenade")
    referee.locator("#attack").get_by_label("Range").fill("8")
    pick(referee, "Rat 2", "Rat 3")
    button(referee, "Attack").click()
    answer(referee, "to attack", "900")
    button(referee, "Roll for me").click()
    expect(latest(referee)).to_contain_text("Rat 2 has 75% cover")
    arrange(referee, "Bob", "Act now")
    expect(whose_turn(referee)).to_contain_text("Bob")
    referee.keyboard.type("nn")
    expect(whose_turn(referee)).to_contain_text("Rat × 6")
    button(referee, "Computer dice").click()
    referee.get_by_label("Who attacks").select_option(label="Ann")
    expect(button(referee, "Attack")).to_be_hidden()
    button(referee, "Reload").click()
    expect(card(referee, "Ann")).to_contain_text("10 of 10 shots")
    arrange(referee, "Rat × 6", "Leave the fight")
    expect(order(referee)).to_have_count(4)

    button(referee, "End scene").click()
    button(referee, "Fight").click()
    referee.locator("summary", has_text="Award").click()
    referee.get_by_role("group", name="Or for beating").get_by_label("Rat 1").check()
    assert not findings(referee)
    button(referee, "Award").click()
    expect(latest(referee)).to_contain_text("Di gains 95 EXPS")
    assert classic("show")["revision"] - first == 13


def test_the_order_is_arranged_on_its_strip(fight, open_page):
    referee = open_page()
    button(referee, "Arrange Bob").click()
    referee.get_by_label("Move before").select_option(label="Rat × 3")
    assert not findings(referee)
    button(referee, "Move").click()
    expect(order(referee)).to_have_text(["Ann", "Bob", "Rat × 3"])
    button(referee, "Arrange Rat × 3").click()
    referee.get_by_label("was really").fill("20")
    referee.keyboard.press("Enter")
    expect(referee.locator("#turns li")).to_have_text(["Ann 30", "Rat × 3 30", "Bob"])
    arrange(referee, "Ann", "Go last")
    expect(order(referee)).to_have_text(["Rat × 3", "Bob", "Ann"])
    button(referee, "Next turn").click()
    button(referee, "Pass the mob").click()
    expect(whose_turn(referee)).to_contain_text("Bob")


def test_a_die_that_is_mistyped_again_can_be_corrected_in_the_same_form(fight, open_page):
    referee = open_page()
    button(referee, "Arrange Rat × 3").click()
    referee.get_by_label("was really").fill("21")
    referee.keyboard.press("Enter")
    expect(referee.get_by_role("alert")).to_contain_text("A d20 cannot show 21")
    referee.keyboard.press("Backspace")
    referee.keyboard.type("0\n")
    expect(referee.locator("#turns li").nth(1)).to_have_text("Rat × 3 30")
    expect(referee.locator("#notice .notice")).to_have_count(0)


def test_a_warning_lies_clear_of_the_bar_and_goes_with_the_next_action(fight, open_page):
    fight("house ammo=on", "arm 'Rat*' gun damage=1 magazine=3", "arm 'Rat 2' gun shots=0", "next")
    referee = open_page(viewport={"width": 820, "height": 1180})
    pick(referee, "Ann")
    button(referee, "Attack").click()
    warning = referee.locator("#notice .notice")
    expect(warning).to_contain_text("empty or jammed: Rat 2")
    box = warning.bounding_box()
    assert box["y"] + box["height"] < referee.locator(".dock").bounding_box()["y"]
    button(referee, "Reload").click()
    expect(warning).to_be_hidden()


def test_someone_leaves_from_the_strip_while_her_roll_is_open(fight, open_page):
    referee = open_page()
    use_real_dice(referee)
    pick(referee, "Rat 1")
    referee.keyboard.press("Enter")
    expect(referee.locator(".question")).to_contain_text("d1000")
    button(referee, "Arrange Ann").click()
    button(referee, "Leave the fight").click()
    button(referee, "Drop it, and go on").click()
    expect(order(referee)).to_have_text(["Rat × 3", "Bob"])


def test_one_of_a_mob_attacks_alone_and_the_others_keep_their_turns(fight, open_page):
    fight("next")
    referee = open_page()
    referee.get_by_label("Who attacks").select_option(label="Rat 3")
    pick(referee, "Ann")
    button(referee, "Attack").click()
    expect(referee.locator("#attacker option:checked")).to_have_text("Rat × 2")
    assert fight("show")["turn"] == 3


def test_a_double_click_passes_one_turn(fight, open_page):
    referee = open_page()
    button(referee, "Next turn").dblclick(delay=60)
    hit(referee, "1", "Bob")
    expect(whose_turn(referee)).to_contain_text("Rat × 3")


def test_with_real_dice_the_last_attack_shows_and_rolling_for_them_skips_nobody(fight, open_page):
    fight("house initiative=each-unit", "arm Bob club damage=4 force=no", "next", "next --mob")
    referee = open_page()
    use_real_dice(referee)
    pick(referee, "Rat 1")
    button(referee, "Attack").click()
    answer(referee, "to attack", "900")
    expect(card(referee, "Rat 1")).to_contain_text("96/100")
    expect(referee.locator(".question")).to_have_count(0)
    button(referee, "Next turn").click()
    expect(referee.locator(".question")).to_have_count(3)
    button(referee, "Next turn").click()
    button(referee, "Roll for them, then go on").click()
    expect(referee.locator("#turns h2")).to_have_text("unit 2")
    expect(referee.get_by_role("alert")).to_have_count(0)
    shown = fight("show")
    assert shown["turn"] == shown["order"][0]


def test_with_a_sheet_open_enter_attacks_nobody_and_take_up_keeps_its_meaning(fight, open_page):
    referee = open_page()
    open_sheet(referee, "Rat 1")
    referee.locator("#amount").fill("5")
    referee.keyboard.press("Enter")
    expect(referee.locator("#amount")).to_have_value("")
    referee.keyboard.press("Enter")
    button(referee, "Close").click()
    open_sheet(referee, "Ann")
    button(referee, "Take up club").click()
    expect(button(referee, "Take up gun")).to_be_visible()
    referee.keyboard.press("Enter")
    assert (fight("show")["turn"], len(fight.sheet("Ann")["weapons"]), fight.health("Rat 1")[1]) == (1, 2, 95)


def test_after_a_dropped_reply_try_again_is_the_same_attack(fight, open_page):
    referee = open_page()
    referee.route("**/do/attack", lambda route: (route.fetch(), route.abort()), times=1)
    pick(referee, "Bob")
    button(referee, "Attack").click()
    expect(whose_turn(referee)).to_contain_text("Rat")
    expect(button(referee, "Try again")).to_be_focused()
    referee.keyboard.press("Enter")
    expect(referee.locator("#notice")).to_contain_text("not done twice")
    assert [label for label, _, _ in fight.rolls("log")].count("attack") == 1


def test_after_an_attack_and_a_kill_the_focus_is_on_the_targets(fight, open_page):
    fight("arm Ann gun damage=500 kind=shoot accuracy=2000")
    referee = open_page()
    pick(referee, "Rat 1")
    referee.get_by_label("Who attacks").press("Enter")
    expect(referee.locator(".memorial")).to_contain_text("Rat 1")
    expect(card(referee, "Rat 2").locator("input")).to_be_focused()


def test_the_focus_moves_on_from_the_card_of_someone_who_dies(fight, open_page):
    referee = open_page()
    card(referee, "Rat 1").locator("input").focus()
    fight("hit 'Rat 1' 500")
    expect(card(referee, "Rat 2").locator("input")).to_be_focused()


def test_a_slow_weapon_warns_first_and_the_fallen_do_not_stand_ready(fight, open_page):
    fight("arm Ann mortar damage=1 attacks=1/3", "attack Ann --at Bob")
    referee = open_page()
    pick(referee, "Rat 1")
    expect(referee.locator("#attack-odds")).to_contain_text("would not have mortar ready until unit 4")
    fight("hit Ann 500")
    expect(button(referee, "Attack")).to_be_hidden()


def test_non_lethal_stays_with_whoever_means_it(fight, open_page):
    fight("arm Ann club")
    referee = open_page()
    more(referee).check()
    (box := referee.locator("#attack").get_by_label("Non-lethal")).check()
    pick(referee, "Bob")
    button(referee, "Attack").click()
    expect(whose_turn(referee)).to_contain_text("Rat")
    expect(box).not_to_be_checked()
    fight("next --mob", "next")
    expect(box).to_be_checked()


def test_the_referee_may_place_a_players_damage_herself(hyperlite, server, open_page):
    hyperlite("add Ilse")
    server.start()
    referee = open_page()
    button(referee, "Players").click()
    with referee.expect_response("**/ways"):
        referee.get_by_label("Ask me for the choices").check()
    button(referee, "Close").click()
    hit(referee, "3", "Ilse")
    referee.locator(".question button", has_text="AGI 4").click()
    expect(card(referee, "Ilse")).to_contain_text("4/7")
    assert hyperlite.health("Ilse")[1] == (7, 4, 7)


@pytest.mark.parametrize("size", [(1280, 720), (1366, 768), (1024, 768), (820, 1180)])
def test_the_clock_the_strip_and_the_bar_are_whole_with_long_names(fight, open_page, size):
    fight("set Ann 'name=Tabitha of the Reeds'", "set-clock 'Year 1105, day 200, 08:00'")
    referee = open_page(viewport=dict(zip(("width", "height"), size, strict=True)))
    assert all(map(fits, referee.locator("html, #turns li span").all()))
    assert referee.locator("#clock").bounding_box()["height"] < 40
    assert size[0] < 1280 or referee.locator(".bar").bounding_box()["height"] < 60


def test_the_start_pages_import_has_a_dry_run(sickbay, server, open_page):
    server.start()
    page = open_page()
    page.locator("[name=files]").set_input_files(
        {"name": "a.csv", "mimeType": "text/csv", "buffer": b"name,hpm\nAnn,20"}
    )
    button(page, "Dry run").click()
    expect(page.locator("#notice")).to_contain_text("It would add 1")
    assert sickbay.run("show")[0] == 2


@pytest.mark.parametrize("rules", ["exp-classic", "exp-revised", "hyperlite", "cepheus"])
def test_no_table_of_the_printed_screen_runs_into_the_next(sickbay, server, open_page, rules):
    sickbay(f"new --rules {rules}")
    server.start()
    page = open_page(viewport={"width": 990, "height": 750})  # a letter page on its side
    page.goto(server.link + "print")
    page.emulate_media(media="print")
    assert all(map(fits, page.locator(".panels > div").all()))


def test_a_range_stays_in_sight_and_in_the_odds_when_more_is_folded(fight, open_page):
    fight("arm Ann gun damage=1 kind=shoot range=10 decay=900")
    referee = open_page()
    pick(referee, "Bob")
    more(referee).check()
    (box := referee.locator("#attack").get_by_label("Range")).fill("11")
    more(referee).uncheck()
    expect(box).to_be_visible()
    expect(referee.locator("#bonus")).to_be_hidden()
    expect(referee.locator("#attack-odds")).to_contain_text("to hit 0.0%")
    box.fill("")
    box.blur()
    expect(box).to_be_hidden()
