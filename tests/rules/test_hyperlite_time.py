"""Weekly healing, ageing tests and anagathics."""

import pytest

HURT = "str=1/99 agi=1/99"


def dice(sickbay, line):
    return [dice for _, dice, _ in sickbay.rolls(line)]


def test_each_heals_under_her_own_care_in_the_same_week(hyperlite):
    cares = {
        "": "d6",
        "resting=yes": "2d6",
        "care=2": "3d6",
        "resting=yes care=2": "4d6",
        "resting=yes care=6": "8d6",
        "hospital=1": "2d6",
        "hospital=5": "5d6",
        "hospital=3 care=2": "4d6",
        "hospital=2 care=6": "6d6",
    }
    hyperlite(*(f"add P{number} {HURT} {care}" for number, care in enumerate(cares)), "add Well care=3")
    assert dice(hyperlite, "wait '6d 23h 59min 59s'") == []
    assert dice(hyperlite, "wait 1s") == list(cares.values())


def test_a_change_of_care_restarts_only_the_extra_dice(hyperlite):
    hyperlite(f"add Ilse {HURT} care=1", "wait 3d", "set Ilse care=2")
    assert [dice(hyperlite, line) for line in ("wait 4d", "wait 3d", "rest 4d", "rest 3d")] == [
        ["d6"],
        ["2d6"],
        ["d6"],
        ["3d6"],
    ]


def test_a_hit_restarts_the_week(hyperlite):
    hyperlite(f"add Ilse {HURT}", "rest 6d", "hit Ilse 1", "end-scene")
    assert [dice(hyperlite, line) for line in ("rest 6d", "rest 1d")] == [[], ["2d6"]]


def test_the_unconscious_heal_only_from_when_they_are_brought_round(hyperlite):
    hyperlite("add Ilse str=0/7 agi=0/7", "rest 30d")
    assert hyperlite.health("Ilse") == ("unconscious", (0, 0, 7))
    hyperlite("set Ilse care=3", "treat Ilse attention --gadget auto")
    assert [dice(hyperlite, line) for line in ("rest 6d", "rest 1d")] == [[], ["5d6"]]


def test_a_medics_care_brings_her_round_once_her_scene_is_over(hyperlite):
    hyperlite("add Ilse care=1", "hit Ilse 14 --choose start=STR", "wait 59min")
    assert hyperlite.health("Ilse") == ("unconscious", (0, 0, 7))
    assert "under a medic's care" in hyperlite.text("wait 61s")
    assert hyperlite.health("Ilse") == ("wounded", (1, 0, 7))  # she has missed the scene's recovery


def test_starting_to_rest_restarts_the_week_of_care(hyperlite):
    hyperlite("add Ilse str=1/40", "wait 3d")
    # The plain 1D falls on day 7. The die for rest needs seven days of its own, so it falls on day 10.
    assert [dice(hyperlite, line) for line in ("rest 4d", "rest 2d", "rest 1d")] == [["d6"], [], ["d6"]]


def test_a_hospital_brings_her_round_once_her_scene_is_over(hyperlite):
    hyperlite("add Ilse hospital=4", "hit Ilse 14 --choose start=STR", "wait 1min", "end-scene")
    assert hyperlite.health("Ilse") == ("unconscious", (0, 0, 7))
    hyperlite("wait 1s")
    assert hyperlite.health("Ilse") == ("wounded", (1, 0, 7))


@pytest.mark.parametrize(
    ("age", "beat", "losses"),
    [
        *((age, (7, 6, 7), (1, 1, 1, 0)) for age in (34, 38, 42, 46)),
        *((age, (8, 7, 8), (1, 1, 1, 0)) for age in (50, 54, 58, 62)),
        *((age, (8, 8, 8, 6), (2, 2, 2, 1)) for age in (66, 70, 74, 102)),
    ],
)
def test_each_row_of_ageing_tests_must_be_beaten_on_the_birthday(hyperlite, age, beat, losses):
    hyperlite(f"add Ilse age={age - 4}")
    assert hyperlite.rolls(f"wait {4 * 365 * 86_400 - 1}s") == []
    hyperlite(f"wait 1s --roll ageing={','.join(str(target + 1) for target in beat)}")
    assert hyperlite.scores("Ilse") == (7, 7, 7, 7)
    hyperlite("undo", f"wait 1s --roll ageing={','.join(map(str, beat))}")
    assert hyperlite.scores("Ilse") == tuple(7 - loss for loss in losses)
    assert hyperlite.sheet("Ilse")["attributes"] == hyperlite.sheet("Ilse")["maximums"]


def test_nothing_is_tested_before_34(hyperlite):
    hyperlite("add Ilse age=0")
    assert hyperlite.rolls("wait 33y") == []


def test_an_ability_gone_for_good_is_not_rolled_for_and_the_last_one_kills(hyperlite):
    hyperlite("add Ilse age=65 str=1 agi=3 end=3", "age Ilse 1y --roll ageing=2,2,2,12")
    assert hyperlite.health("Ilse") == ("wounded", (0, 1, 1))
    assert len(hyperlite.rolls("age Ilse 40y --roll ageing=2,2")) == 2
    assert [hyperlite.sheet("Ilse")[key] for key in ("status", "age", "calendar_age")] == ["dead", 70, 65]


def test_anagathics_put_tests_off_and_each_week_without_them_pays_the_oldest(hyperlite):
    def targets(line):
        return [target - 1 for _, _, target in hyperlite.rolls(line)]

    hyperlite("add Ilse age=44 anagathics=yes")
    assert targets("wait 11y") == []
    assert "3 ageing tests owed" in hyperlite.sheet("Ilse")["outlook"]
    hyperlite("set Ilse anagathics=no")
    assert [targets(line) for line in ("wait 6d", "wait 1d", "wait 1w")] == [[], [7, 6, 7], [8, 7, 8]]
    hyperlite("set Ilse anagathics=yes")
    assert (targets("wait 9w"), hyperlite.sheet("Ilse")["tests_owed"]) == ([], 1)


def test_tests_that_fall_due_meanwhile_are_made_as_usual(hyperlite):
    hyperlite("add Ilse age=33 anagathics=yes", "wait '4y 360d'", "set Ilse anagathics=no")
    assert (len(hyperlite.rolls("wait 5d")), hyperlite.sheet("Ilse")["tests_owed"]) == (3, 1)


def test_stasis_pauses_even_dying(hyperlite):
    hyperlite(
        "add Ilse age=33", "hit Ilse 99", "wait 1r", "set Ilse stasis=yes", "wait 100y", "set Ilse stasis=no"
    )
    assert (hyperlite.sheet("Ilse")["condition"], int(hyperlite.sheet("Ilse")["age"])) == (
        "dead in 1 round",
        33,
    )
