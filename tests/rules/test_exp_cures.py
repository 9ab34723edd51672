"""The veterinarian's other treatments, her gifts, and her interest and expertise."""

import pytest


@pytest.fixture
def ward(exp):
    exp("add Ann hpm=101", "add Moss vocation=veterinarian level=3")
    return exp


def treat(ward, treatment):
    ward(f"treat Ann {treatment} --outcome success")
    return ward.health("Ann")[1], [effect["name"] for effect in ward.sheet("Ann")["effects"]]


@pytest.mark.parametrize(
    ("treatment", "difficulty"),
    [
        ("heal-50", 50),
        ("arrest-poison", 56),
        ("arrest-radiation", 84),
        ("reverse-poison", 84),
        ("calm-frenzy", 84),
        ("heal-90", 90),
        ("restore-attribute", 96),
        ("cure-poison", 126),
        ("cure-radiation", 126),
    ],
)
def test_the_books_difficulties(ward, treatment, difficulty):
    assert "No use" in ward.refuses(f"treat Ann {treatment}")
    ward("set Ann hps=9", "drain Ann DEX 1", "apply Ann frenzy")
    ward("apply Ann itch damage=1 type=poison", "apply Ann glimmer damage=1 type=radiation")
    assert ward.rolls(f"treat Ann {treatment} --bonus 40")[0] == ("task", "d100", difficulty - 40)


@pytest.mark.parametrize(("treatment", "hps"), [("heal-50", 51), ("heal-90", 91)])
def test_healing_to_a_share_rounds_up_and_waits_for_the_end_of_the_fight(ward, treatment, hps):
    ward("hit Ann 40", "hit Ann 20")
    assert "End the scene" in ward.refuses(f"treat Ann {treatment}")
    ward("end-scene")
    assert treat(ward, treatment) == (hps, [])


def test_arrest_stops_the_harm_reverse_ends_the_rest_and_cure_gives_back_the_points(ward):
    ward("hit Ann 10", "apply Ann itch damage=3 type=poison dex=-2 for=1min then=dead", "wait 2u")
    assert treat(ward, "arrest-poison") == (85, ["itch"])
    ward("wait 20u")
    assert treat(ward, "reverse-poison") == (85, [])
    assert treat(ward, "cure-poison") == (91, [])
    assert "No use" in ward.refuses("treat Ann cure-poison")


def test_an_arrested_poison_leads_to_nothing_worse(ward):
    ward("apply Ann itch type=poison out=yes for=1min then=dead")
    treat(ward, "arrest-poison")
    ward("wait 2min")
    assert ward.health("Ann") == ("healthy", 101)


def test_healing_mends_other_wounds_before_what_a_cure_could_give_back(ward):
    ward("hit Ann 8 --type radiation", "hit Ann 5", "heal Ann 7", "hit Ann 20")
    assert treat(ward, "cure-radiation") == (101 - 20, [])


def test_a_drained_attribute_comes_back_whole(ward):
    ward("drain Ann DEX 2", "drain Ann CON 1", "drain Ann DEX 3")
    treat(ward, "restore-attribute")
    assert [ward.sheet("Ann")["attributes"][key] for key in ("DEX", "CON")] == [10, 9]


def test_a_gift_needs_no_roll(ward):
    ward("set Moss gifts=stabilize", "set Ann hps=-3")
    assert ward.rolls("treat Ann stabilise --by Moss") == []
    assert ward.health("Ann") == ("stable", -3)


def test_interest_counts_once_and_expertise_for_each_level(ward):
    ward("set Moss interest=2 expertise=4", "set Ann hps=-3")
    assert ward.rolls("treat Ann stabilise --by Moss") == [("task", "d100", 42 - (3 + 2 + 4 * 3))]
