"""A player takes her own turn from her phone, and can take back what she typed."""

import re

import pytest
from playwright.sync_api import expect
from web.pages import PHONE, answer, button, card, hit, use_real_dice
from web.test_accessibility import findings
from web.test_attacks import ORDER, armed  # noqa: F401


@pytest.fixture
def fight(armed, server):  # noqa: F811
    armed("house ammo=on", "arm Ann gun damage=2d6 kind=shoot magazine=6 shots=5", ORDER)
    armed("set 'Rat 1' visible=status", "set 'Rat 2' visible=name")
    server.ask("ways", {"players_act": "on"})
    return armed


def turn(server, name="Ann", **form):
    link = server.seats()[name]
    mark = re.search(r'name="for.turn" value="(.*?)"', server.ask(server.seats()["Ann"]).text)
    return server.ask(f"{link}turn", {"for.turn": mark[1] if mark else "0 False", "weapon": "gun", **form})


def test_she_attacks_with_her_own_dice_and_can_take_them_back(fight, open_page):
    referee, phone = open_page(), open_page("Ann", **PHONE)
    use_real_dice(referee)
    expect(phone.locator(".marks span")).to_have_text(["Rat 1", "Rat 2", "Bob"])
    assert not findings(phone)
    phone.get_by_label("Rat 1").check()
    button(phone, "Attack").click()
    answer(phone, "d1000", "510")
    button(phone, "Take back You answered 510").click()
    answer(phone, "d1000", "501")
    answer(phone, "2d6", "12")
    expect(card(referee, "Rat 1")).to_contain_text("88/100")
    button(phone, "Take back You answered 12").click()
    answer(phone, "2d6", "2")
    expect(card(referee, "Rat 1")).to_contain_text("98/100")
    fight("undo")
    assert (fight.health("Rat 1")[1], fight("show")["turn"], fight.sheet("Ann")["weapons"][-1]["shots"]) == (
        100,
        1,
        5,
    )


@pytest.mark.parametrize(
    ("action", "shots", "holding"), [("reload", 6, []), ("hold", 5, [1]), ("pass", 5, [])]
)
def test_she_reloads_holds_or_passes(fight, server, action, shots, holding):
    assert turn(server, action=action).status == 200
    shown = fight("show")
    assert (shown["turn"], shown["holding"], shown["characters"][0]["weapons"][-1]["shots"]) == (
        3,
        holding,
        shots,
    )


@pytest.mark.parametrize(
    "form",
    [
        {"name": "Bob", "action": "pass"},
        {"action": "pass", "for.turn": "2 False"},
        {"action": "hit", "at": "Rat 1"},
        {"action": "attack", "at": "Rat 3"},
        {"action": "attack", "at": "3"},
        {"action": "attack", "at": "Rat*"},
        {"action": "attack", "at": ["Rat 1", "Rat 2"]},
        {"action": "attack", "at": "Rat 1", "weapon": "bite"},
    ],
)
def test_anything_else_is_refused(fight, server, form):
    revision = fight("show")["revision"]
    assert (turn(server, **form).status, fight("show")["revision"]) == (422, revision)


def test_she_cannot_give_herself_a_bonus_or_a_roll(fight, server):
    turn(server, action="attack", at="Rat 1", bonus=900, cover=0, who=3, **{"roll.attack": 1000})
    told = fight.text("log")
    assert ("Ann attacks Rat 1" in told, "bonus" in told) == (True, False)


def test_it_is_off_until_the_referee_allows_it(fight, server):
    server.ask("ways", {})
    assert (
        "Take your turn" in server.ask(server.seats()["Ann"]).text,
        turn(server, action="pass").status,
    ) == (False, 422)


def test_a_refusal_tells_nothing_hidden(fight, server):
    fight("set 'Rat 1' cover=100")
    said = [turn(server, action="attack", at=name).text for name in ("Rat 1", "Rat 3", "Nobody")]
    assert "cannot be done" in said[0] and said[1] == said[2]
    assert not re.search("cover|Rat", "".join(said))


def test_a_question_comes_into_sight_and_the_referees_answer_is_not_called_hers(fight, open_page):
    phone = open_page("Ann", **PHONE)
    phone.locator("#others").scroll_into_view_if_needed()
    fight.asks("attack Ann --at 'Rat 1' --ask")
    expect(phone.locator(".question .big")).to_be_in_viewport()
    fight.asks("answer 900")
    expect(phone.locator(".question")).to_contain_text("2d6")
    expect(phone.locator("body")).not_to_contain_text("You answered")


def test_no_reply_goes_when_the_table_is_heard_from_and_the_dead_have_no_odds(fight, open_page):
    phone = open_page("Ann")
    phone.route("**/turn", lambda route: route.abort(), times=1)
    button(phone, "Pass").click()
    expect(phone.locator("#notice")).to_contain_text("No reply")
    fight("hit Ann 500")
    expect(phone.locator("#notice")).to_be_empty()
    expect(phone.get_by_text("Your odds")).to_be_hidden()


@pytest.mark.parametrize("weapon", ["attacks=2", "kind=area"])
def test_she_cannot_tell_by_attacking_that_a_mere_name_is_dead(fight, server, weapon):
    fight(f"arm Ann gun damage=2d6 {weapon}", "hit 'Rat 2' 999")
    before = fight.health("Rat 2")
    assert turn(server, action="attack", at="Rat 2").status == 200
    rolls = [one for one in fight("log --as Ann")["events"] if one.get("roll", {}).get("label") == "attack"]
    assert (len(rolls), fight.health("Rat 2")) == (1 + (weapon == "attacks=2"), before)


def test_one_who_has_fled_is_no_target_and_a_bad_range_is_named(fight, server):
    fight("leave 'Rat 2'")
    assert "Pick a target" in turn(server, action="attack", at="Rat 2").text
    assert "0 hexes or more" in turn(server, action="attack", at="Rat 1", range="-5").text


def test_her_roll_does_not_take_the_keys_that_the_referee_is_about_to_type(fight, open_page):
    referee, phone = open_page(), open_page("Ann", **PHONE)
    use_real_dice(referee)
    card(referee, "Bob").locator("input").click()
    phone.get_by_label("Rat 1").check()
    button(phone, "Attack").click()
    expect(referee.locator(".question")).to_contain_text("d1000")
    referee.keyboard.type("5\n")
    expect(card(referee, "Bob")).to_contain_text("95/100")
    expect(phone.locator(".question")).to_contain_text("d1000")


@pytest.fixture
def crew(sickbay, server):
    sickbay("new --rules cepheus", "add Ann upp=777777 weapons=rifle", "add Rat --referee visible=status")
    sickbay("initiative --roll Ann:initiative=2 --roll Rat:initiative=12", "next")
    server.start()
    server.ask("ways", {"players_act": "on"})
    return sickbay


def test_her_phone_goes_on_when_the_turn_stays_with_her(crew, open_page):
    phone = open_page("Ann", **PHONE)
    button(phone, "Hold").click()
    expect(button(phone, "Hold")).to_be_hidden()
    phone.wait_for_timeout(600)  # the crash that this guards against came a moment later
    button(phone, "Pass").click()
    expect(phone.locator("h2", has_text="Rat’s turn")).to_be_visible()


def test_digits_and_enter_do_not_make_a_choice(crew, open_page):
    crew("hit Ann 1")
    referee = open_page()
    use_real_dice(referee)
    revision = crew("show")["revision"]
    hit(referee, "3", "Ann")
    expect(referee.locator(".question .options .primary")).to_be_focused()
    referee.keyboard.type("11")
    expect(referee.get_by_role("alert")).to_contain_text("a choice and not a roll")
    referee.keyboard.press("Enter")
    expect(referee.locator(".question .options .primary")).to_be_focused()
    assert crew("show")["revision"] == revision
