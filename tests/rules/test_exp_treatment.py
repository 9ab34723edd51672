"""Healing by aid, and the treatments."""

import pytest

STATE_HELPED = {
    "quick-fix": "hps=1",
    "unstun": "hps=1 stunned=yes",
    "stabilise": "hps=-5",
    "strong-fix": "hps=1",
    "power-fix": "hps=1",
    "resuscitate": "hps=-5",
}


@pytest.mark.parametrize(
    ("treatment", "difficulty", "healing", "after"),
    [
        ("quick-fix", 24, "6", ("injured", 7)),
        ("unstun", 32, None, ("injured", 1)),
        ("stabilise", 42, None, ("stable", -5)),
        ("strong-fix", 42, "6+6", ("injured", 13)),
        ("power-fix", 84, "6+6+6", ("injured", 19)),
        ("resuscitate", 84, None, ("unconscious", 0)),
    ],
)
def test_each_treatment_works_on_its_difficulty(classic, treatment, difficulty, healing, after):
    classic(f"add Ann hpm=30 {STATE_HELPED[treatment]}")
    assert classic(f"treat Ann {treatment} --roll task={difficulty - 1}")["characters"] == []
    classic(
        f"treat Ann {treatment} --roll task={difficulty}" + (f" --roll healing={healing}" if healing else "")
    )
    assert classic.health("Ann") == after


@pytest.mark.parametrize(("level", "bonus"), [(1, 1), (4, 4), (5, 10), (8, 16), (9, 27), (12, 36), (13, 52)])
def test_the_healers_bonus_follows_her_level(exp, level, bonus):
    exp("add Ann hpm=30 hps=-5", f"add Moss vocation=veterinarian level={level}")
    assert exp.rolls("treat Ann resuscitate --by Moss") == [("task", "d100", 84 - bonus)]


@pytest.mark.parametrize(
    ("rules", "vocation", "difficulty"),
    [
        ("exp-revised", "biologist", 54),
        ("exp-revised", "nomad", 54),
        ("exp-revised", "Nothing", 62),
        ("exp-revised", "spie", 72),
        ("exp-revised", "none", 72),
        ("exp-classic", "biologist", 84),
        ("exp-classic", "nomad", 84),
    ],
)
def test_others_than_veterinarians_find_it_harder(sickbay, rules, vocation, difficulty):
    sickbay(f"new --rules {rules}", "add Ann hpm=30 hps=-5", f"add Bob vocation={vocation}")
    assert sickbay.rolls("treat Ann stabilise --by Bob --bonus 0") == [("task", "d100", difficulty)]


def test_in_version_5_anyone_else_needs_the_referees_word(classic):
    classic("add Ann hpm=30 hps=-5", "add Bob vocation=spie")
    assert "(--difficulty) or the outcome" in classic.refuses("treat Ann stabilise --by Bob")
    assert classic.rolls("treat Ann stabilise --by Bob --difficulty 60") == [("task", "d100", 59)]


def test_in_the_later_book_a_failed_stabilise_costs_1_hps_and_can_kill(revised):
    revised("add Ann hpm=10 hps=-3", "treat Ann stabilise --roll task=41")
    assert revised.health("Ann") == ("dying", -4)
    revised("treat Ann stabilise --outcome failure")
    assert revised.health("Ann") == ("dead", -5)


@pytest.mark.parametrize("state", ["hps=0", "hps=-1", "hps=1 stunned=yes", "dead=yes"])
def test_a_healer_must_be_on_her_feet(exp, state):
    exp("add Ann hpm=30 hps=1", f"add Moss vocation=veterinarian hpm=30 {state}")
    assert "Moss is" in exp.refuses("treat Ann quick-fix --by Moss")


@pytest.mark.parametrize("treatment", [*STATE_HELPED, "repair"])
def test_a_treatment_that_could_do_nothing_is_refused(exp, treatment):
    exp("add Ann hpm=30")
    assert f"No use in {treatment}" in exp.refuses(f"treat Ann {treatment}")


def test_the_dying_must_be_stabilised_before_any_aid(exp):
    exp("add Ann hpm=30 hps=-5")
    assert all("stabilise" in exp.refuses(line) for line in ("heal Ann 9", "treat Ann power-fix"))
    exp("treat Ann stabilise --outcome success", "heal Ann 2")
    assert exp.health("Ann") == ("stable", -3)
    exp("heal Ann 2d6 --roll healing=7")
    assert exp.health("Ann") == ("injured", 4)


@pytest.mark.parametrize("family", ["anthro", "alien"])
@pytest.mark.parametrize("line", ["heal Ann 10", "rest 10d", "treat Ann power-fix --outcome success"])
def test_nothing_heals_past_hpm(exp, family, line):
    exp(f"add Ann family={family} hps=25/26", line)
    assert exp.health("Ann") == ("healthy", 26)


def test_a_second_fix_within_a_day_is_allowed_with_a_warning(exp):
    fix = "treat Ann quick-fix --outcome success --roll healing=1"
    assert exp("add Ann hpm=30 hps=1", fix)["warnings"] == []
    assert "advises against" in exp("wait 23h", fix)["warnings"][0]
    assert (exp("wait 1d", fix)["warnings"], exp.health("Ann")) == ([], ("injured", 4))
