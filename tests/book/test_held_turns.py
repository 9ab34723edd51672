"""Holding, leaving and moving in the turn order. (Initiative: Waited Actions.)"""

import random

import pytest

from sickbay import SickbayError


@pytest.fixture
def four(exp):
    """In the order Ann, Bob, Cy, Di, which is rolled once."""
    exp.house("initiative=once")
    exp.add_sturdy("Ann", "Bob", "Cy", "Di", fields="weapons='club damage=1'")
    exp.initiative(rolls="initiative=20,15,10,5")
    return exp


def unit(fight):
    return fight.campaign.show()["clock_seconds"] // 2


def test_those_who_hold_go_last_the_lowest_first_and_cannot_hold_again(four):
    four.hold()
    assert four.hold()["holding"] == [1, 2]
    assert (four.turn(), four.turns(2)) == ("Cy", ["Di", "Bob"])
    with pytest.raises(SickbayError, match="held once"):
        four.hold()
    assert (four.turns(1), unit(four), four.turns(2), unit(four)) == (["Ann"], 0, ["Ann", "Bob"], 1)
    assert four.hold()["holding"] == [2]


def test_one_who_jumps_in_is_followed_by_the_one_she_cut_off(four):
    four.hold()
    four.next()
    four.initiative("Di", before="Bob")
    assert four.initiative("Ann", now=True)["holding"] == []
    assert (four.turn(), four.turns(2), unit(four)) == ("Ann", ["Cy", "Di"], 0)
    with pytest.raises(SickbayError, match="not holding"):
        four.initiative("Bob", now=True)


def test_a_held_turn_is_lost_to_a_stun_and_used_by_an_attack(four):
    four.hold()
    four.hold()
    four.apply("Ann", "daze out=yes for=1u")
    four.attack("Bob", at="Di", acted=True, rolls="attack=1")
    assert (four.turn(), four.turns(2), unit(four)) == ("Cy", ["Di", "Ann"], 1)


def test_a_move_neither_takes_the_turn_nor_gives_another(four):
    four.next()
    four.initiative("Bob", after="Di")
    four.initiative("Ann", after="Cy")
    four.initiative("Di", before="Cy")
    assert (four.order(), four.turn()) == (["Di", "Cy", "Ann", "Bob"], "Bob")
    assert (four.turns(2), unit(four), four.turns(4)) == (["Di", "Cy"], 0, ["Di", "Cy", "Ann", "Bob"])


def test_a_move_lasts_through_a_joining_but_not_through_a_new_roll(four):
    four.initiative("Di", before="Ann")
    four.add("Ed")
    four.initiative("Ed", rolls="initiative=12")
    assert four.order() == ["Di", "Ann", "Bob", "Ed", "Cy"]
    four.house("initiative=each-unit")
    four.turns(4)
    four.next(rolls="initiative=20,15,10,5,1")
    assert four.order() == ["Ann", "Bob", "Cy", "Di", "Ed"]


def test_a_mistyped_die_is_rolled_again(four):
    four.initiative("Di", again=True, rolls="initiative=17")
    assert (four.order(), four.turn(), four.turns(3)) == (
        ["Ann", "Di", "Bob", "Cy"],
        "Ann",
        ["Di", "Bob", "Cy"],
    )


def test_one_who_leaves_bleeds_on_and_gets_no_second_turn_by_coming_back(four):
    four.leave("Ann")
    assert (four.order(), four.turn(), four["Ann"]["name"]) == (["Bob", "Cy", "Di"], "Bob", "Ann")
    four.leave("Cy")
    four.initiative(["Ann", "Cy"], rolls="initiative=2,1")
    assert (four.turns(2), unit(four), four.turns(1), unit(four)) == (["Di", "Cy"], 0, ["Bob"], 1)


def test_a_mob_holds_and_passes_as_one_and_a_member_may_act_alone(exp):
    exp.add("Rat", "hpm=9 weapons='bite damage=1'", count=3, referee=True)
    exp.add_sturdy("Ann")
    exp.initiative(rolls="initiative=20,1")
    assert (exp.hold(mob=True)["holding"], exp.turns(1)) == ([1, 2, 3], ["Rat 3"])
    exp.next(mob=True, rolls="initiative=20,1")
    exp.attack("Rat 2", at="Ann", acted=True, rolls="attack=1")
    assert (exp.turn(), exp.turns(1)) == ("Rat 1", ["Rat 3"])
    exp.undo()
    exp.next(mob=True)
    assert exp.turn() == "Ann"


def test_hyperlites_order_is_moved_but_not_rolled(hyperlite):
    hyperlite.add_sturdy("Ann", "Bob", "Cy")
    hyperlite.initiative()
    hyperlite.initiative("Cy", before="Bob")
    assert hyperlite.turns(3) == ["Cy", "Bob", "Ann"]
    with pytest.raises(SickbayError, match="no roll"):
        hyperlite.initiative("Cy", again=True)


@pytest.mark.parametrize(
    ("who", "terms"),
    [
        ("Ann", {"before": "Ann"}),
        ("Ann", {"now": True, "again": True}),
        ("Ed", {"again": True}),
        ((), {"now": True}),
    ],
)
def test_what_cannot_be_rearranged(four, who, terms):
    four.add("Ed")
    with pytest.raises(SickbayError):
        four.initiative(who, **terms)


@pytest.mark.parametrize("seed", range(8))
def test_however_it_is_rearranged_each_who_stays_has_one_turn(four, seed):
    dice, names, had, left = random.Random(seed), ["Ann", "Bob", "Cy", "Di"], [], set()
    four.usual |= {"initiative": None, "tie": None}
    while not unit(four):
        who, other, turn = *dice.sample(names, 2), four.turn()
        command, terms = dice.choice(
            [
                ("next", {}),
                ("hold", {}),
                ("leave", {"who": "Di"}),
                *(
                    ("initiative", {"who": who, **more})
                    for more in ({}, {"now": True}, {"again": True}, {"before": other}, {"after": other})
                ),
            ]
        )
        try:
            getattr(four, command)(**terms)
        except SickbayError:
            continue
        had += [turn] if command == "next" or (command, turn) == ("leave", "Di") else []
        left |= {"Di"} if command == "leave" else set()
    assert len(had) == len(set(had))
    assert set(had) >= set(names) - left


def test_a_forecast_gives_holders_their_turns(exp):
    exp.add("Ann", "weapons='gas damage=500 kind=area aerosol=yes'")
    exp.add("Bob", referee=True)
    exp.initiative(rolls="initiative=20,1")
    exp.hold()
    assert exp.forecast(fights=5, units=1)["wins"]["party"] == 1


def test_roll_changes_nothing(game):
    revision, rolled = game.campaign.show()["revision"], game.roll("3d6+2", rolls="roll=1+2+6")
    assert (rolled["total"], rolled["faces"], game.campaign.show()["revision"]) == (11, [1, 2, 6], revision)


def test_reinforcements_do_not_bring_back_one_who_fled(hyperlite):
    hyperlite.add_sturdy("Ann", "Bob")
    hyperlite.initiative()
    hyperlite.leave("Bob")
    hyperlite.next()
    hyperlite.add_sturdy("Cy")
    hyperlite.initiative()
    assert hyperlite.order() == ["Ann", "Cy"]
    hyperlite.initiative("Bob")
    assert hyperlite.order() == ["Ann", "Cy", "Bob"]


def test_one_who_is_moved_goes_beside_the_one_named_whatever_the_roster_says(hyperlite):
    hyperlite.add_sturdy("Ann", "Bob", "Cy", "Di")
    hyperlite.initiative(["Cy", "Bob", "Ann", "Di"])
    hyperlite.initiative("Di", before="Ann")
    assert hyperlite.order() == ["Cy", "Bob", "Di", "Ann"]
