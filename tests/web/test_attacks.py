"""Weapons, attacks, the turn order and the bestiary, in real Chromium."""

import re

import pytest
from playwright.sync_api import expect
from web.pages import (
    PHONE,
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

ORDER = 'initiative --roll Ann:initiative=20 --roll "Rat 1:initiative=10" --roll Bob:initiative=1'


@pytest.fixture
def armed(classic, server):
    """With no criticals, Ann's gun hits a rat on 501 or more."""
    classic(
        "house criticals=off initiative=once",
        "add Ann hpm=100 shoot=200 shoot_raw=100 shoot_max=none",
        "add Bob hpm=100",
        "add Rat --count 3 --referee hpm=100 def=701",
        "arm Ann club damage=4",
        "arm Ann gun damage=10 kind=shoot",
        'arm "Rat*" bite damage=1 force=no',
    )
    server.start()
    return classic


def test_one_who_only_deals_damage_sees_nothing_of_it(classic, server, open_page):
    classic("add Ann hpm=40", "add Rat --count 2 --referee hpm=40")
    server.start()
    referee, phone = open_page(), open_page("Ann")
    hit(referee, "5", "Ann")
    expect(card(referee, "Ann")).to_contain_text("35/40")
    referee.keyboard.type("abn\n")
    words = re.compile("attack|weapon|initiative|turn|defence|sav(e|ing)|lethal", re.I)
    assert not words.search(referee.locator("body").inner_text() + phone.locator("body").inner_text())
    expect(referee.locator("#undo")).to_contain_text("hit Ann")

    button(referee, "Fight").click()
    button(referee, "Arm someone…").click()
    expect(referee.locator("#wanted")).to_be_focused()
    pick(referee, "Ann")
    expect(referee.locator("#wanted")).to_be_focused()
    referee.keyboard.type("revol\n")
    expect(card(referee, "Ann")).to_contain_text("revolver: 2d8")
    button(referee, "Roll initiative").click()
    expect(referee.locator("#turns li")).to_have_count(2)
    button(referee, "End scene").click()
    expect(referee.locator("#turns")).to_be_hidden()


def test_a_unit_by_keyboard_alone(armed, open_page):
    referee = open_page()
    use_real_dice(referee)
    referee.keyboard.press("f")
    expect(button(referee, "Start the turns")).to_be_focused()
    referee.keyboard.press("Enter")
    for name, die in {"Ann": "20", "Bob": "1", "Rat 1": "10"}.items():
        expect(referee.locator(".question", has_text=f"{name}:").locator(".big")).to_be_focused()
        referee.keyboard.type(f"{die}\n")
    expect(referee.locator("#turns li")).to_have_text(["Ann 30", "Rat × 3 20", "Bob 11"])

    for key in "t", "ArrowRight", "ArrowRight", "Enter":
        referee.keyboard.press(key)
    odds = referee.locator("#attack-odds .chance")
    expect(odds).to_have_text(["to hit 50.0%", "healthy 50.0%", "injured 50.0%"])
    referee.keyboard.type("b-100")
    expect(odds.first).to_have_text("to hit 40.0%")
    for key in "Tab", "Tab", "Space":  # past the range, to Raw
        referee.keyboard.press(key)
    expect(odds.first).to_have_text("to hit 30.0%")
    referee.keyboard.press("Enter")
    answer(referee, "to attack", "701")
    expect(card(referee, "Rat 1")).to_contain_text("90/100")
    expect(whose_turn(referee)).to_contain_text("Rat × 3")
    expect(referee.locator("#bonus")).to_have_value("")

    for next_one in "Rat × 2", "Rat 3", "Bob":
        referee.keyboard.press("n")
        expect(whose_turn(referee)).to_contain_text(next_one)
    referee.keyboard.press("n")
    expect(referee.locator("#turns h2")).to_have_text("unit 2")
    referee.keyboard.press("Control+z")
    expect(whose_turn(referee)).to_contain_text("Bob")


def test_a_mob_attacks_in_one_action_and_one_line(armed, open_page):
    armed(ORDER, "next")
    referee = open_page()
    pick(referee, "Ann", "Bob")
    expect(referee.locator("#attack-odds .who")).to_have_text(["Ann, after all 2:", "Bob:"])
    referee.keyboard.press("Enter")
    expect(whose_turn(referee)).to_contain_text("Bob")
    expect(latest(referee).locator("li")).to_have_text([re.compile("^Rat × 3 attack: "), "It is Bob's turn."])
    latest(referee).get_by_role("button").click()
    expect(referee.locator("#panel li", has_text="d1000")).to_have_count(3)


def test_a_long_attack_shows_its_result_and_opens_to_its_rolls(armed, open_page):
    armed("arm Ann spray damage=10 kind=shoot burst=yes", ORDER)
    referee = open_page(**PHONE)
    armed("attack Ann --at 'Rat 1' --roll attack=900,900,900,900,900 --roll burst=2,2,2,2,2")
    expect(referee.locator("#last-told")).to_contain_text("HPS 100 → 50")
    expect(latest(referee)).to_contain_text("HPS 100 → 50")
    expect(latest(referee)).not_to_contain_text("d1000")
    latest(referee).get_by_role("button").click()
    expect(referee.locator("#panel li", has_text="d1000")).to_have_count(5)


def test_on_a_small_screen_the_options_fold_away_and_are_then_not_sent(armed, open_page):
    armed(ORDER)
    referee = open_page(**PHONE)
    card(referee, "Rat 1").locator("input").tap()
    to_hit, options = referee.locator(".to-hit"), more(referee)
    expect(to_hit).to_have_text("to hit 50.0%")
    assert referee.locator(".dock").bounding_box()["height"] < PHONE["viewport"]["height"] / 2
    options.check()
    referee.locator("#bonus").fill("100")
    expect(to_hit).to_have_text("to hit 60.0%")
    options.uncheck()
    expect(to_hit).to_have_text("to hit 50.0%")


def test_what_a_weapon_leaves_to_the_referee_is_told_when_it_hits(armed, open_page):
    armed("arm Ann temporal-disrupter", ORDER)
    referee, phone = open_page(), open_page("Ann")
    pick(referee, "Rat 1")
    expect(referee.locator(".to-hit")).to_be_visible()
    expect(referee.locator("#attack-odds")).not_to_contain_text("also ages")
    armed("attack Ann --at 'Rat 1' --roll attack=900")
    expect(latest(referee)).to_contain_text("Left to you, for temporal-disrupter: The target also ages")
    expect(phone.locator("#turns")).to_contain_text("In your hand: temporal-disrupter: 3d12")
    assert "also ages" not in phone.content()


def test_a_mob_keeps_one_place_when_its_first_is_out(armed, open_page):
    armed(ORDER, "set 'Rat 1' stunned=yes", "next")
    expect(open_page().locator("#turns li")).to_have_text(["Ann 30", "Rat × 2 20", "Bob 11"])


def test_out_of_turn_with_another_weapon_keeps_the_turn(armed, open_page):
    armed(ORDER, "next")
    referee = open_page()
    pick(referee, "Rat 2")
    referee.get_by_label("Who attacks").select_option(label="Ann")
    referee.get_by_label("With what").select_option("club")
    more(referee).check()
    referee.locator("#attack").get_by_label("Non-lethal").check()
    referee.locator("#attack").get_by_label("Locate").check()
    referee.locator("#bonus").fill("2000")
    armed("hit Bob 1", "add Cy weapons=fist")
    expect(button(referee, "1 not in it…")).to_be_visible()
    expect(referee.locator("#attack").get_by_label("Ends turn")).not_to_be_checked()
    button(referee, "Attack").click()
    expect(latest(referee)).to_contain_text("Ann attacks Rat 2 with club")
    assert {"attack", "location", "oops"} <= {label for label, _, _ in armed.rolls("log")}
    expect(referee.locator("#attacker option:checked")).to_have_text("Rat × 3")

    button(referee, "1 not in it…").click()
    button(referee, "Join the order").click()
    expect(referee.locator("#turns")).to_contain_text("Cy")


def test_an_area_weapon_with_no_turn_order(armed, open_page):
    referee = open_page()
    give(referee, "w", "bomb-of-mine damage=7 kind=area aerosol=yes", "Bob")
    referee.get_by_label("Who attacks").select_option(label="Ann")
    button(referee, "Pick all: Rat").click()
    expect(referee.locator("#attack-odds")).to_contain_text("nobody attacks Rat 2 and Rat 3")
    referee.get_by_label("Who attacks").select_option(label="Bob")
    expect(referee.locator("#attack-odds .to-hit")).to_have_text(["to hit 100%"] * 3)
    button(referee, "Attack").click()
    expect(referee.locator(".mob .reading")).to_have_text(["93/100"] * 3)


def test_a_typed_amount_is_still_a_hit_in_a_fight(armed, open_page):
    armed(ORDER)
    referee = open_page()
    hit(referee, "5", "Rat 1")
    expect(card(referee, "Rat 1")).to_contain_text("95/100")
    expect(whose_turn(referee)).to_contain_text("Ann")


@pytest.mark.parametrize("name", ["Next turn", "Attack"])
def test_on_a_small_screen_a_press_counts_while_the_amount_has_the_focus(armed, open_page, name):
    armed(ORDER)
    referee = open_page(**PHONE)
    card(referee, "Rat 1").locator("input").tap()
    expect(referee.locator(".to-hit")).to_be_visible()
    referee.locator("#amount").focus()
    button(referee, name).click(delay=100)
    expect(whose_turn(referee)).to_contain_text("Rat")


def test_quick_presses_of_next_turn_all_count(armed, open_page):
    armed(ORDER)
    referee = open_page()
    referee.keyboard.type("nnnn")
    expect(whose_turn(referee)).to_contain_text("Bob")


def test_passing_turns_moves_no_button_and_no_card(armed, open_page):
    armed(ORDER)
    referee = open_page()

    def places():
        return [one.bounding_box() for one in referee.locator("#strike, #pass, #amount, .card").all()]

    before = places()
    for name in "Rat × 3", "Rat × 2", "Rat 3", "Bob":
        button(referee, "Next turn").click()
        expect(whose_turn(referee)).to_contain_text(name)
        assert places() == before


def test_an_attack_meant_for_a_turn_that_has_passed_is_refused(armed, server):
    armed(ORDER, "next")
    refusal = server.ask("do/attack", {"who": 1, "at": 3, "next": "on", "for.turn": "1 1"})
    assert (refusal.status, armed("show")["turn"]) == (422, 3)
    assert "already passed" in refusal.text


def test_a_player_has_her_turn_and_rolls_it_on_her_phone(armed, open_page):
    armed("arm Ann gun damage=2d6 kind=shoot")
    referee, ann, bob = open_page(), open_page("Ann"), open_page("Bob")
    armed(ORDER)
    expect(ann.locator("#turns h2")).to_have_text("Your turn")
    expect(bob.locator("#turns h2")).to_have_text("Ann’s turn")
    use_real_dice(referee)
    pick(referee, "Rat 3")
    button(referee, "Attack").click()
    answer(ann, "d1000", "501")
    answer(ann, "2d6", "8")
    expect(card(referee, "Rat 3")).to_contain_text("92/100")
    expect(ann.locator("#turns h2")).to_have_text("Turn order")


def test_copies_and_the_bestiary(armed, open_page, tmp_path):
    referee = open_page()
    open_sheet(referee, "Rat 1")
    referee.get_by_text("Copy", exact=True).click()
    button(referee, "Keep in the bestiary").click()
    expect(latest(referee)).to_contain_text("bestiary")
    referee.get_by_label("Copies", exact=True).fill("2")
    button(referee, "Add unhurt copies").click()
    expect(card(referee, "Rat 5")).to_be_visible()

    button(referee, "Fight").click()
    (tmp_path / "foes.csv").write_text("name,hpm,weapons\nOgre,77,long-sword\n")
    button(referee, "Your creatures, effects and weapons…").click()
    referee.get_by_label("Records or spreadsheets").set_input_files(tmp_path / "foes.csv")
    button(referee, "Import").click()
    referee.get_by_label("Someone on the roster").select_option("2")
    button(referee, "Keep").click()
    expect(referee.locator(".creature b")).to_have_text(["Bob", "Ogre", "Rat 1"])
    button(referee, "Delete Bob").click()
    armed("bestiary --drop 'Rat 1'")
    expect(referee.locator(".creature b")).to_have_text(["Ogre"])
    button(referee, "Fight").click()
    referee.get_by_label("How many of Ogre").fill("2")
    button(referee, "Add Ogre").click()
    expect(card(referee, "Ogre 2")).to_contain_text("77/77")
    ogre = armed.sheet("Ogre 2")
    assert (ogre["side"], ogre["visible"], ogre["weapons"][0]["name"]) == ("foes", "hidden", "long-sword")


def test_hyperlite_has_its_own_weapons_and_no_saves(hyperlite, server, open_page):
    hyperlite("add Ilse", "add Wolf --referee")
    server.start()
    referee = open_page()
    referee.keyboard.type("twsword")
    referee.locator("#picker").get_by_label("Damage").fill("3")
    referee.locator("#picker").get_by_label("Needs").fill("8")
    referee.keyboard.press("Enter")
    button(referee, "Roll initiative").click()
    expect(referee.locator("#turns h2")).to_have_text("round 1")
    pick(referee, "Wolf")
    expect(referee.locator("#attack-odds .to-hit")).to_have_text("to hit 41.7%")  # 15 in 36
    assert not referee.locator("[name=save], [name=raw], [name=non_lethal], [name=locate]").count()
    referee.keyboard.press("Enter")
    expect(whose_turn(referee)).to_have_text("Wolf")


def test_six_units_against_eight_guards_and_a_robot_take_at_most_60_actions(classic, server, open_page):
    """An action is one command, from picking its targets to Enter.

    All are too tough to fall, so that every turn is played and the count is the worst that it can be.
    """
    party = {
        "Ada": "lazer-rifle",
        "Bix": "revolver",
        "Cob": "long-sword",
        "Dun": "gauss-pistol",
        "Eli": "pike",
    }
    classic(*(f"add {name} hpm=9000 weapons={weapon}" for name, weapon in party.items()))
    classic("add Guard --referee hpm=9000 weapons=revolver", "bestiary --keep Guard", "remove Guard")
    classic("add Tank --referee family=robot hpm=9000 weapons=ram-edge")
    server.start()
    referee, first = open_page(), classic("show")["revision"]

    button(referee, "Fight").click()
    referee.get_by_label("How many of Guard").fill("8")
    button(referee, "Add Guard").click()
    expect(card(referee, "Guard 8")).to_be_visible()
    button(referee, "Roll initiative").click()
    expect(whose_turn(referee)).to_be_visible()
    actions, attacker = 2, referee.locator("#attacker")
    while (turn := attacker.get_attribute("data-turn")).split()[0] != "7":
        name = attacker.locator("option:checked").inner_text()
        if name.startswith("Guard"):
            button(referee, "Pick all: Party").click()
        else:
            pick(referee, "Guard 1" if name in party else "Ada")
        expect(referee.locator("#amount")).to_be_focused()
        referee.keyboard.press("Enter")
        expect(attacker).not_to_have_attribute("data-turn", turn)
        expect(referee.locator("#targets")).to_have_text("Pick targets")
        actions += 1
    assert actions == classic("show")["revision"] - first == 2 + 6 * 7 <= 60
    expect(referee.locator("#clock")).to_contain_text("00:00:12")
