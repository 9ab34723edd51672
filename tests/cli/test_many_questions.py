"""A grenade asks everyone at once, and lands whole."""

import shutil
from itertools import permutations

import pytest

GRENADE = "hit Ann Bob Cy 17 --ask --seed 1"
SHOCK = {"Ann": 38, "Bob": 39, "Cy": 100}  # CON 11 stays up on 38 or less


@pytest.fixture
def party(classic):
    classic(*(f"add {name} con=11 hpm=26" for name in ("Ann", "Bob", "Cy", "Di")))
    return classic


def open_questions(terminal):
    """The id of each, by whom it is for."""
    return {one["text"].split(":")[0]: one["id"] for one in terminal("pending")["questions"]}


def answer(terminal, name, value):
    status, _, said = terminal.run(f"answer {value} --question {open_questions(terminal)[name]}")
    assert status in (0, 3), said


def statuses(terminal):
    return [one["status"] for one in terminal("show")["characters"]]


def test_each_target_is_asked_at_once(party):
    asked = party.json(GRENADE, expect=3)
    assert [one["character"] for one in asked["questions"]] == [1, 2, 3]
    assert asked["question"] == asked["questions"][0]


def test_a_question_waits_only_for_what_it_depends_on(party):
    assert [one["label"] for one in party.json("hit Ann Bob 4d6 --ask", expect=3)["questions"]] == ["damage"]
    assert [one["label"] for one in party.json("answer 17", expect=3)["questions"]] == ["shock", "shock"]


def test_any_order_of_answers_gives_the_same_result(party):
    """Bob leaves his roll to the computer, whose dice must not depend on the order either."""
    party.asks("hit Ann Bob Cy 4d6 --each --ask --seed 1")
    shutil.copy("campaign.sickbay", "asked")
    results = []
    for order in permutations(SHOCK):
        shutil.copy("asked", "campaign.sickbay")
        for name in order:
            while name in open_questions(party):
                is_damage = any(
                    one["label"] == "damage" and one["id"] == open_questions(party)[name]
                    for one in party("pending")["questions"]
                )
                answer(party, name, "" if name == "Bob" else 17 if is_damage else SHOCK[name])
        results.append((party("show"), party("log")["events"]))
    assert results == [results[0]] * 6
    assert statuses(party)[::2] == ["injured", "stunned"]


def test_it_lands_whole_as_one_undo(party):
    before = party("show")["characters"]
    party.asks(GRENADE)
    for name, value in SHOCK.items():
        assert party("show")["characters"] == before
        answer(party, name, value)
    assert statuses(party) == ["injured", "stunned", "stunned", "healthy"]
    assert party("undo", "show")["characters"] == before


def test_commands_on_different_characters_wait_side_by_side(party):
    party.asks("hit Ann 17 --ask")
    party.asks("hit Bob 17 --ask")
    party.asks("hit Cy 17 --ask")
    answer(party, "Bob", 39)
    party(f"cancel --question {open_questions(party)['Cy']}")
    assert list(open_questions(party)) == ["Ann"]
    party("answer 38")
    assert statuses(party) == ["injured", "stunned", "healthy", "healthy"]


@pytest.mark.parametrize("edit", ["notes=Limps", "name=Anne", "visible=hidden"])
def test_an_edit_with_no_bearing_cancels_nothing(party, edit):
    party.asks(GRENADE)
    answer(party, "Bob", 39)
    edited = party(f"set Ann {edit}")
    assert (edited["warnings"], len(open_questions(party))) == ([], 2)
    party.asks("answer 38")
    party("answer 100")
    key, value = edit.split("=")
    assert party("show")["characters"][0][key] == value
    assert statuses(party)[:3] == ["injured", "stunned", "stunned"]


def test_a_change_of_the_target_that_matters_cancels(party):
    party.asks(GRENADE)
    assert "cancelled" in party("set Ann con=3")["warnings"][0]
    assert open_questions(party) == {}


def test_a_mistyped_die_is_taken_back_alone(party):
    party.asks(GRENADE)
    mistyped = open_questions(party)["Ann"]
    answer(party, "Ann", 83)
    answer(party, "Bob", 39)
    party.run(f"take-back --question {mistyped}")
    assert set(open_questions(party)) == {"Ann", "Cy"}
    answer(party, "Ann", 38)
    answer(party, "Cy", 100)
    assert statuses(party)[:3] == ["injured", "stunned", "stunned"]


def test_the_last_die_is_taken_back_after_the_command_has_landed(party):
    party.asks(GRENADE)
    for name, value in SHOCK.items():
        answer(party, name, value)
    party.run("take-back")
    assert (list(open_questions(party)), statuses(party)) == (["Cy"], ["healthy"] * 4)
    party("answer 10")
    assert statuses(party)[:3] == ["injured", "stunned", "injured"]


def test_typed_rolls_go_to_the_targets_in_order(party):
    assert party.asks("hit Ann Bob Cy 17 --ask --roll shock=38,39")["character"] == 3
    party("answer 1")
    assert statuses(party)[:3] == ["injured", "stunned", "injured"]


def test_hyperlite_players_place_their_dice_together(hyperlite):
    hyperlite("add Ann", "add Bob", "hit Ann Bob 1")
    asked = hyperlite.json("hit Ann Bob 2D --ask --roll damage=3+2", expect=3)["questions"]
    assert [one["character"] for one in asked] == [1, 2]
