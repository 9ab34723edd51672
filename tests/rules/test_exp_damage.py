"""Shock, recovery, dying and death, for anthros and aliens."""

import pytest

TABITHA = "add Tabitha con=11 hpm=26"


@pytest.mark.parametrize(("roll", "status"), [(38, "injured"), (39, "stunned")])
def test_con_11_with_9_hps_left_stays_up_on_38_or_less(classic, roll, status):
    classic(TABITHA, f"hit Tabitha 17 --roll shock={roll}")
    assert classic.health("Tabitha") == (status, 9)


@pytest.mark.parametrize(("roll", "status"), [(56, "injured"), (57, "stunned")])
def test_con_11_with_9_hps_left_wakes_on_56_or_less(classic, roll, status):
    classic(TABITHA, "hit Tabitha 17 --roll shock=39", f"wait 10u --roll recovery={roll}")
    assert classic.health("Tabitha") == (status, 9)


def test_the_later_book_adds_hps_con_and_level_to_a_d20(revised):
    revised("add Tabitha con=11 hpm=26 level=3")
    assert revised.rolls("hit Tabitha 17 --roll shock=18") == [("shock", "d20", 42 - 9 - 11 - 3)]
    revised("wait 10u --roll recovery=8")
    assert revised.health("Tabitha") == ("stunned", 9)
    assert revised.rolls("wait 10u --roll recovery=9") == [("recovery", "d20", 32 - 9 - 11 - 3)]
    assert revised.health("Tabitha") == ("injured", 9)


@pytest.mark.parametrize(
    ("had", "blow", "rolled"),
    [(20, 10, False), (20, 11, True), (21, 10, False), (21, 11, True), (20, 20, False)],
)
def test_shock_takes_more_than_half_and_leaves_at_least_1(classic, had, blow, rolled):
    classic(f"add Ann hpm=40 hps={had}")
    assert bool(classic.rolls(f"hit Ann {blow}")) == rolled


def test_the_stunned_make_no_second_shock_roll(classic):
    classic(TABITHA, "hit Tabitha 17 --roll shock=39")
    assert classic.rolls("hit Tabitha 8") == []
    assert classic.health("Tabitha") == ("stunned", 1)


def test_a_check_that_cannot_fail_or_pass_is_logged_and_not_rolled(classic, tmp_path):
    classic("add Ann con=10 hpm=100")
    assert "cannot fail" in classic("hit Ann 70")["events"][1]["text"]  # 10 + 3 × 30 is 100
    later = f"--campaign {tmp_path / 'later'}"
    classic(f"new --rules exp-revised {later}", f"add Ann con=10 hpm=20 {later}")
    done = classic(f"hit Ann 11 {later}")  # 20 + 9 + 10 + 1 is short of 42
    assert ("cannot succeed" in done["events"][1]["text"], done["characters"][0]["status"]) == (
        True,
        "stunned",
    )


@pytest.mark.parametrize(
    ("con", "units"),
    list(
        enumerate(
            [20, 18, 16, 16, 14, 14, 12, 12, 10, 10, 10, 9, 9, 9, 8, 8, 7, 7, 6, 6, 5, 4, 3, 2, 1, 1], start=1
        )
    ),
)
def test_recovery_time(classic, con, units):
    classic(f"add Ann con={con} hpm=9 hps=1 stunned=yes")
    assert classic.rolls(f"wait {2 * units - 1}s") == []
    assert classic.rolls("wait 1s") == [("recovery", "d100", con + 5)]


def test_healing_does_not_wake_her_but_the_scenes_end_does(exp):
    exp("add Ann hpm=20 hps=3 stunned=yes", "heal Ann 30")
    assert exp.health("Ann") == ("stunned", 20)
    assert exp.rolls("end-scene") == []
    assert exp.health("Ann") == ("healthy", 20)


def test_her_scene_ends_by_itself_an_hour_after_her_last_hit(revised):
    revised("add Ann con=1 hpm=9", "hit Ann 5", "wait 30min", "hit Ann 1", "wait '59min 59s'")
    assert "wakes when the scene ends" in revised.sheet("Ann")["condition"]
    assert revised.health("Ann") == ("stunned", 3)
    revised("wait 1s")
    assert revised.health("Ann") == ("injured", 3)


def test_at_0_she_is_unconscious_does_not_bleed_and_wakes_at_1(exp):
    exp("add Ann hpm=20 hps=3 stunned=yes", "hit Ann 3", "wait 30min")
    assert exp.health("Ann") == ("unconscious", 0)
    exp("heal Ann 1")
    assert exp.health("Ann") == ("injured", 1)


@pytest.mark.parametrize(("hpm", "line"), [(54, -27), (25, -13), (1, -1)])
def test_the_death_line_is_minus_half_hpm(exp, hpm, line):
    exp(f"add Ann hpm={hpm}", f"hit Ann {hpm - line - 1}")
    assert exp.health("Ann") == ("dying" if line < -1 else "unconscious", line + 1)
    exp("hit Ann 1")
    assert exp.health("Ann") == ("dead", line)


@pytest.mark.parametrize(("hps", "minutes"), [(-12, 15), (-11, 16)])
def test_the_snarfshankers_victim(exp, hps, minutes):
    """Version 5 has her dead at -26, 15 minutes on from -11. By the rule, it is -27."""
    exp("add Ann hpm=54", f"hit Ann {54 - hps}")
    assert exp.sheet("Ann")["condition"] == f"dead in {minutes} minutes"
    exp(f"wait {minutes * 60 - 1}s")
    assert exp.health("Ann") == ("dying", -26)
    exp("wait 1h")
    assert (exp.health("Ann"), exp.sheet("Ann")["death"]["at_seconds"]) == (("dead", -27), minutes * 60)


def test_more_hits_do_not_restart_the_bleeding_count(exp):
    exp("add Ann hpm=54", "hit Ann 55", "wait 50s", "hit Ann 1", "wait 10s")
    assert exp.health("Ann") == ("dying", -3)


def test_new_damage_makes_the_stable_dying_again_with_a_fresh_count(exp):
    exp("add Ann hpm=54", "hit Ann 55", "wait 50s", "treat Ann stabilise --outcome success", "hit Ann 1")
    exp("wait 59s")
    assert exp.health("Ann") == ("dying", -2)


def test_targets_of_one_blast_share_nothing_else(exp):
    exp("add Guard --count 3 hpm=20", "hit Guard* d6+20 --roll damage=2")
    exp("treat 'Guard 2' stabilise --roll task=42", "wait 1min")
    assert [exp.health(f"Guard {n}") for n in (1, 2, 3)] == [("dying", -3), ("stable", -2), ("dying", -3)]


def test_in_version_5_the_stable_roll_con_each_day_and_can_die_of_it(classic):
    classic("add Ann con=11 hpm=6 hps=-1 stable=yes")
    assert classic.rolls("wait 2d --roll stable=11,12") == [("stable", "d20", 11)] * 2
    assert classic.health("Ann") == ("stable", -2)
    classic("wait 9d --roll stable=20")
    assert classic.health("Ann") == ("dead", -3)


def test_in_the_later_book_the_stable_just_lie_there(revised):
    revised("add Ann hpm=6 hps=-1 stable=yes")
    assert (revised.rolls("rest 30d"), revised.health("Ann")) == ([], ("stable", -1))


def test_an_alien_has_no_shock_and_is_dead_at_0(exp):
    exp("add Zed family=alien con=1 hpm=20")
    assert (exp.rolls("hit Zed 19"), exp.health("Zed")) == ([], ("injured", 1))
    exp("hit Zed 1")
    assert exp.health("Zed") == ("dead", 0)


@pytest.mark.parametrize("family", ["anthro", "alien", "robot"])
@pytest.mark.parametrize("attribute", ["AWE", "CHA", "CON", "DEX", "INT", "MND", "STR"])
def test_an_attribute_at_0_kills_but_for_an_anthros_cha(exp, family, attribute):
    exp(f"add Ann family={family} hpm=9 {attribute}=1", f"drain Ann {attribute} 1")
    assert exp.sheet("Ann")["status"] == ("healthy" if (family, attribute) == ("anthro", "CHA") else "dead")


def test_cha_may_go_below_0_and_rest_restores_no_attribute(exp):
    exp("add Ann hpm=9", "drain Ann CHA 2d6 --roll damage=12", "drain Ann PSTR 3", "rest 1y")
    assert exp.scores("Ann") == (10, -2, 10, 10, 10, 10, 7, 9)


def test_a_roll_below_0_does_nothing_and_does_not_break_rest(exp):
    exp("add Ann hpm=20 hps=10", "rest 23h")
    assert exp("hit Ann 1d4-6")["characters"] == []
    exp("rest 1h")
    assert exp.health("Ann") == ("injured", 11)


@pytest.mark.parametrize(
    "line", ["hit Ann 1", "heal Ann 9", "treat Ann resuscitate", "drain Ann CON 1", "age Ann 1y"]
)
def test_an_action_aimed_at_the_dead_is_refused(exp, line):
    exp("add Ann genus=feline age=20 hpm=9", "hit Ann 99")
    assert "undo or set" in exp.refuses(line)


def test_the_dead_neither_heal_nor_age_but_set_brings_them_back(exp):
    exp("add Ann genus=feline age=20 hpm=9", "hit Ann 99 --type plasma", "set Ann epitaph=Brave gift=Rifle")
    dead = exp.sheet("Ann")
    exp("rest 50y")
    assert exp.sheet("Ann") == dead
    assert (dead["epitaph"], dead["gift"], "plasma" in dead["death"]["cause"]) == ("Brave", "Rifle", True)
    exp("set Ann hps=4")
    assert exp.health("Ann") == ("injured", 4)


@pytest.mark.parametrize(
    "change", ["hps=27", "hps=+3", "hpm=0", "stable=yes", "hps=0 stunned=yes", "con=0 dead=no"]
)
def test_set_refuses_what_no_rule_could_produce(exp, change):
    exp(TABITHA)
    assert change.split()[-1].partition("=")[0] in exp.refuses(f"set Tabitha {change}")


def test_house_rules_drop_shock_and_quicken_bleeding(exp):
    exp("add Ann con=1 hpm=20", "house shock=off bleed_units=5", "hit Ann 19")
    assert exp.health("Ann") == ("injured", 1)
    exp("hit Ann 2", "wait 14u")
    assert exp.health("Ann") == ("dying", -3)


def test_hpm_is_a_d8_for_each_two_con_rounded_up_plus_con(exp):
    assert exp.rolls("add Ann con=11 --roll create=20") == [("create", "6d8+11", None)]
    assert exp.scores("Ann") == (10, 10, 11, 10, 10, 10, 10, 31)
