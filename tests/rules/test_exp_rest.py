"""Healing with time, stasis, and the order of things due at once."""

import pytest


def test_11_of_26_is_18_after_a_week_and_26_four_days_later(classic):
    classic("add Ann hps=11/26")
    assert "full health in 11 days of rest" in classic.sheet("Ann")["outlook"]
    classic("rest 7d")
    assert classic.health("Ann") == ("injured", 18)
    classic("rest 3d")
    assert classic.health("Ann") == ("injured", 24)
    classic("rest 1d")
    assert classic.health("Ann") == ("healthy", 26)


def test_in_the_later_book_it_is_always_1_a_day(revised):
    revised("add Ann hps=8/26", "rest 1d")
    assert revised.health("Ann") == ("injured", 9)
    revised("rest 10d")
    assert revised.health("Ann") == ("injured", 19)


@pytest.mark.parametrize(("interruption", "hps"), [("wait 1s", 18), ("hit Ann 1", 17), ("rest 1s Bob", 18)])
def test_any_interruption_starts_the_seven_days_anew(classic, interruption, hps):
    classic("add Ann hps=10/40", "add Bob", "rest 7d", interruption, "rest 1d")
    assert classic.health("Ann") == ("injured", hps)


def test_a_shorter_rest_says_why_it_healed_nothing_and_counts_towards_the_day(exp):
    exp("add Ann hps=10/40")
    assert "full day of unbroken rest (16 hours to go)" in exp.text("rest 8h")
    exp("rest 16h")
    assert exp.health("Ann") == ("injured", 11)


def test_only_those_named_or_set_to_rest_heal(exp):
    exp("add Ann hps=0/40", "add Bob hps=0/40", "add Cy hps=0/40 resting=yes", "rest 2d Ann", "wait 1d")
    assert [exp.health(name) for name in ("Ann", "Bob", "Cy")] == [
        ("injured", 2),
        ("unconscious", 0),
        ("injured", 3),
    ]


def test_an_alien_heals_at_each_whole_day_of_the_clock_and_once_more_for_rest(exp):
    exp("wait 23h", "add Zed family=alien hps=18/60", "wait 1h")
    assert exp.health("Zed") == ("injured", 19)
    exp("rest 10d")
    assert exp.health("Zed") == ("injured", 39)
    exp("rest 12h", "wait 1s", "rest 12h")
    assert exp.health("Zed") == ("injured", 40)


def test_a_months_rest_does_nothing_for_a_robot_or_the_stable(exp):
    exp("add Sal family=robot hps=5/16", "add Ann con=20 hps=-3/20 stable=yes", "rest 30d")
    assert (exp.health("Sal"), exp.health("Ann")) == (("injured", 5), ("stable", -3))


def test_a_century_in_stasis_moves_only_the_calendar_age(exp):
    exp("add Ann genus=humanoid age=35 hps=-1/20", "wait 50s", "set Ann stasis=yes", "wait 100y")
    sheet = exp.sheet("Ann")
    assert (int(sheet["age"]), int(sheet["calendar_age"]), sheet["hps"]) == (35, 135, -1)
    exp("set Ann stasis=no", "wait 10s")
    assert exp.health("Ann") == ("dying", -2)


def test_until_change_stops_at_the_first_new_status(exp):
    exp("add Ann hps=17/20", "add Bob hps=10/20")
    assert exp("rest 1y --until-change")["clock_seconds"] == 3 * 86_400
    assert (exp.health("Ann"), exp.health("Bob")) == (("healthy", 20), ("injured", 13))


def test_a_death_on_the_way_is_told_first_with_the_way_back(exp):
    exp("add Ann hps=10/20", "add Bob hps=-1/20")
    first, second, *_ = exp.text("rest 1w").splitlines()
    assert (first.startswith("Bob is dead after 9 minutes"), "undo" in second) == (True, True)
    exp("undo")
    assert (exp.health("Ann"), exp.health("Bob")) == (("injured", 10), ("dying", -1))


def test_things_due_at_once_go_by_roster_then_healing_before_ageing(revised):
    revised("add Zoe genus=feline age=44 hps=20/20", "add Ann genus=feline age=44 hps=20/20", "wait 364d")
    revised("set Zoe hps=10", "set Ann hps=10")
    events = [(one["character"], one["type"]) for one in revised("rest 1d")["events"]]
    assert events == [(1, "healing"), (1, "category"), (2, "healing"), (2, "category"), (None, "time")]


@pytest.mark.parametrize(
    ("rested", "missing"), [(0, 1), (0, 7), (0, 8), (0, 10), (6, 2), (7, 2), (9, 5), (3, 999)]
)
def test_the_days_to_full_health_are_those_that_it_takes(exp, rested, missing):
    exp("add Ann hps=1/2000", f"rest {rested}d", f"set Ann hps={2000 - missing}")
    days = int(exp.sheet("Ann")["outlook"][0].split()[3])
    exp(f"rest {days * 86400 - 1}s")
    assert exp.sheet("Ann")["status"] == "injured"
    exp("rest 1s")
    assert exp.sheet("Ann")["status"] == "healthy"
