"""Cepheus Engine's ageing and anagathics. Each value is worked out from its text."""

from collections import Counter
from contextlib import closing
from itertools import product

import pytest

from sickbay import Campaign, QuestionOpen, SickbayError
from sickbay.campaign.engine import Engine


@pytest.mark.parametrize(
    ("age", "die", "choices", "lost"),
    [
        (34, 5, "", (0, 0, 0, 0, 0, 0)),
        (34, 4, "lose=DEX", (0, 1, 0, 0, 0, 0)),
        (34, 3, "lose=END,STR", (1, 0, 1, 0, 0, 0)),
        (34, 2, "", (1, 1, 1, 0, 0, 0)),
        (38, 2, "lose=DEX", (1, 2, 1, 0, 0, 0)),
        (42, 2, "lose=DEX,END", (1, 2, 2, 0, 0, 0)),
        (46, 2, "", (2, 2, 2, 0, 0, 0)),
        (50, 2, "lose=SOC", (2, 2, 2, 0, 0, 1)),
        (90, 12, "lose=EDU", (2, 2, 2, 0, 1, 0)),
        (90, 2, "lose=INT", (2, 2, 2, 1, 0, 0)),
    ],
)
def test_the_ageing_table(cepheus, age, die, choices, lost):
    cepheus.add("Ann", f"age={age - 3}")
    cepheus.wait("2y")
    cepheus.wait("1y", rolls=f"ageing={die}", choices=choices)
    assert tuple(7 - score for score in cepheus["Ann"]["maximums"].values()) == lost


def test_ageing_begins_at_34_and_the_computer_gives_up_her_best(cepheus):
    cepheus.add("Ann", "age=18 dex=9")
    cepheus.age("Ann", "19y", rolls="ageing=4")
    cepheus.age("Ann", "10y", back=True)
    assert (cepheus.health("Ann")[1], cepheus["Ann"]["age"]) == ((7, 8, 7), 27)


@pytest.mark.parametrize(
    ("hospital", "health"), [("no", ("dead", (0, 6, 6))), ("yes", ("healthy", (1, 6, 6)))]
)
def test_a_crisis_kills_unless_she_has_care(cepheus, hospital, health):
    cepheus.add("Ann", f"age=33 str=1 hospital={hospital}")
    cepheus.wait("1y", rolls="ageing=2")
    assert cepheus.health("Ann") == health


def test_anagathics_add_their_terms_and_to_stop_is_to_roll(cepheus):
    cepheus.add("Ann", "age=30 anagathics=yes")
    cepheus.wait("8y", rolls="ageing=4,4")  # 4 − 4 + 1, and 4 − 5 + 2
    assert cepheus.lost("Ann") == 0 == 21 - sum(cepheus.health("Ann")[1])
    cepheus.campaign.set("Ann", {"anagathics": "no"}, rolls={"ageing": 4})
    assert sum(cepheus.health("Ann")[1]) == 19


def test_the_odds_of_her_lifespan(cepheus):
    cepheus.add("Ann", "age=33 str=1 dex=1 end=1")
    outcomes = cepheus.odds_lifespan("Ann")["outcomes"]
    # Any loss is a crisis: 4 or less at 34, and then 5 or less at 38.
    assert (outcomes["34"], outcomes["38"]) == pytest.approx((6 / 36, 30 / 36 * 10 / 36))
    assert sum(outcomes.values()) == pytest.approx(1)


def deaths_by_age(body, mind, age, spared=lambda age: 0):
    """Every way of the dice, where she always gives up her highest."""
    rows = {0: "1", -1: "11", -2: "111", -3: "211", -4: "221", -5: "222", -6: "222"}
    deaths, alive = Counter(), {(body, mind): 1}
    while sum(alive.values()) > 1e-9:
        before, alive = alive, Counter()
        for ((body, mind), chance), one, two in product(before.items(), range(1, 7), range(1, 7)):
            total = max(-6, one + two - (age - 18) // 4 + spared(age))
            losses = map(int, rows.get(total, "").ljust(3, "0"))
            left = tuple(score - loss for score, loss in zip(sorted(body, reverse=True), losses, strict=True))
            wits = tuple(sorted((*mind[:2], mind[2] - (total == -6))))
            if min(*left, *wits) > 0:
                alive[left, wits] += chance / 36
            else:
                deaths[str(age)] += chance / 36
        age += 4
    return deaths


@pytest.mark.parametrize(("body", "mind"), [((7, 4, 9), (7, 7, 7)), ((15, 15, 15), (1, 2, 2))])
def test_her_lifespan_against_every_way_of_the_dice(cepheus, body, mind):
    cepheus.add("Ann", "age=35 str={} dex={} end={} int={} edu={} soc={}".format(*body, *mind))
    outcomes, expected = cepheus.odds_lifespan("Ann")["outcomes"], deaths_by_age(body, mind, 38)
    assert {age: outcomes[age] for age in expected} == pytest.approx(expected, abs=1e-9)


def test_her_lifespan_on_anagathics(cepheus):
    cepheus.add("Ann", "age=43 upp=333777 anagathics=yes")
    expected = deaths_by_age((3, 3, 3), (7, 7, 7), 46, lambda age: (age - 43) // 4)
    outcomes = cepheus.odds_lifespan("Ann")["outcomes"]
    assert {age: outcomes.get(age, 0) for age in expected} == pytest.approx(expected, abs=1e-9)


def test_in_hospital_no_crisis_kills_her(cepheus):
    cepheus.add("Ann", "age=50 hospital=yes")
    assert cepheus.odds_lifespan("Ann")["outcomes"] == {"never": 1}


def test_the_roll_is_against_her_terms_less_those_on_anagathics(cepheus):
    cepheus.add("Ann", "age=41 anagathics=yes anagathic_years=7")
    (roll,) = (one["roll"] for one in cepheus.wait("1y", rolls="ageing=12")["events"] if "roll" in one)
    assert roll["target"] == 1 + 6 - 2


def test_her_sheet_says_when_age_will_next_tell(cepheus):
    cepheus.add("Ann", "age=35")
    assert cepheus["Ann"]["outlook"] == ["ageing roll at 38, in 3 years"]


def test_growing_younger_rolls_nothing_and_gives_nothing_back(cepheus):
    cepheus.add("Ann", "age=50")
    cepheus.age("Ann", "20y", back=True)
    cepheus.add("Bob")
    with pytest.raises(SickbayError, match="no age"):
        cepheus.age("Bob", "1y")
    assert (cepheus["Ann"]["age"], cepheus.lost("Ann")) == (30, 0)


@pytest.mark.parametrize(("hospital", "fatal"), [("no", ("STR",)), ("yes", ())])
def test_she_is_told_which_loss_would_kill_her(tmp_path, hospital, fatal):
    with Campaign.new("cepheus", path := tmp_path / "ship.sickbay") as campaign:
        campaign.add("Ann", {"age": 33, "str": 1, "dex": 2, "hospital": hospital})
        with pytest.raises(QuestionOpen):
            campaign.wait("1y", rolls={"ageing": 4}, ask=True)
    with closing(Engine.open(path)) as engine:
        assert [one.fatal for one in engine.open_questions().questions] == [fatal]
