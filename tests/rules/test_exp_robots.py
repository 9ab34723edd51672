"""Malfunctions, experience, repair and decay tables."""

import pytest

TOUGH = "family=robot awe=99 cha=99 con=99 dex=99 int=99 pstr=99"
SAL = "add Sal family=robot awe=9 cha=11 con=8 dex=21 int=18 pstr=12 hpm=16 peripherals=Waldo"
# The book prints results, not dice. These dice give them, but for the DEX loss in its last row.
SALS_DICE = (
    "--roll malfunction=41,16,76,26,41,1,76,76,41,76,56,76 --roll control=1,1 "
    "--roll severity=6,2,2,6,2,2,2,2,2,2,6,2,2,2,6,2,6,2,2,2,2,6,2,2,1"
)
SALS_TABLE = [
    # from until HPM system          AWE CHA CON DEX INT MSTR PSTR
    (0,  16,   16, None,            (9,  11, 8,  21, 18, 0,   12)),
    (16, 30,   14, "Locomotion",    (9,  11, 8,  19, 18, 0,   11)),
    (30, 42,   12, "Brain",         (9,  11, 8,  19, 17, 0,   11)),
    (42, 52,   10, "Sensors",       (7,  11, 8,  19, 16, 0,   11)),
    (52, 61,   9,  "Control Unit",  (6,  10, 7,  18, 15, 0,   9)),
    (61, 69,   8,  "Locomotion",    (6,  10, 7,  17, 15, 0,   8)),
    (69, 76,   7,  "Articulations", (5,  10, 7,  15, 15, 0,   8)),
    (76, 82,   6,  "Sensors",       (4,  10, 7,  15, 13, 0,   8)),
    (82, 87,   5,  "Sensors",       (3,  10, 7,  15, 12, 0,   8)),
    (87, 91,   4,  "Locomotion",    (3,  10, 7,  14, 12, 0,   7)),
    (91, 94,   3,  "Sensors",       (1,  10, 7,  14, 11, 0,   7)),
    (94, 96,   2,  "Peripherals",   (1,  10, 7,  14, 11, 0,   7)),
    (96, None, 1,  "Sensors",       (0,  10, 7,  14, 11, 0,   7)),
]  # fmt: skip


def rows(table):
    return [
        (row["from"], row["until"], row["hps_max"], row["system"], tuple(row["attributes"].values()))
        for row in table["rows"]
    ]


def test_5_of_20_taking_17_ends_at_6_of_18_with_one_malfunction(exp):
    (robot,) = exp("add Sal family=robot hps=5/20", "hit Sal 17")["characters"]
    assert (robot["hps"], robot["hps_max"], robot["malfunctions"]) == (6, 18, 1)


def test_hpm_110_falls_by_tenths_and_takes_970_in_all(exp):
    table = exp(f"add Sal {TOUGH} hpm=110", "decay Sal")
    assert [row["hps_max"] for row in table["rows"][:7]] == [110, 99, 89, 80, 72, 64, 57]
    assert (table["scrap_at"], table["rows"][-1]["hps_max"], table["rows"][-1]["system"]) == (970, 0, None)


def test_at_hpm_0_nothing_more_is_rolled(exp):
    exp("add Sal family=robot hpm=1")
    assert (exp.rolls("hit Sal 5"), exp.sheet("Sal")["status"]) == ([], "dead")


@pytest.mark.parametrize(
    ("kind", "taken"),
    [("electrical", 10), ("Electric", 10), ("disintegrate", 10), ("disintegration", 10), ("plasma", 5)],
)
def test_only_robots_take_double_and_learn_from_the_doubled_damage(exp, kind, taken):
    exp("add Sal family=robot hpm=50", "add Ann hpm=50")
    sal, ann = exp(f"hit Sal Ann 5 --type {kind}")["characters"]
    assert (sal["hps"], sal["exps"], ann["hps"]) == (50 - taken, 20 * taken, 45)


@pytest.mark.parametrize(
    ("rolls", "harmed", "adds_control"),
    [
        ((1, 15), "AWE DEX", False),
        ((16, 25), "INT", True),
        ((26, 40), "AWE CHA CON DEX INT PSTR", True),
        ((41, 55), "DEX PSTR", False),
        ((56, 69), "", False),
        ((70, 75), "CON PSTR", False),
        ((76, 99), "AWE INT", False),
        (("00",), "", False),
    ],
)
def test_each_row_of_the_malfunction_table(exp, rolls, harmed, adds_control):
    adds_control = adds_control and exp("show")["rules"] == "exp-classic"
    dice = " --roll severity=2" * len(harmed.split()) + " --roll control=4" * adds_control
    for number, roll in enumerate(rolls):
        exp(f"add R{number} family=robot hpm=20")
        (robot,) = exp(f"hit R{number} 20 --roll malfunction={roll}{dice}")["characters"]
        assert [name for name, score in robot["attributes"].items() if score == 9] == harmed.split()
        assert robot["control_factor"] == 10 - ("INT" in harmed) + 1 + 4 * adds_control
        assert (robot["status"], robot["hps"]) == ("injured", 18)


def test_severity_is_rolled_for_each_attribute_in_order_and_stops_at_0(revised):
    revised("add Sal family=robot hpm=20 mstr=5 pstr=1")
    revised("hit Sal 99 --roll malfunction=26 --roll severity=1,2,3,4,5,6,6")
    assert (revised.scores("Sal"), revised.sheet("Sal")["status"]) == ((10, 9, 9, 9, 9, 3, 0, 18), "dead")


def test_the_referee_picks_her_own_malfunction(revised):
    revised("add Sal family=robot hpm=20")
    revised("hit Sal 20 --roll malfunction=100 --choose system=brain --roll severity=6")
    assert revised.sheet("Sal")["attributes"]["INT"] == 8


def test_only_version_5_tells_of_power_duration(exp):
    exp("add Sal family=robot hpm=20")
    told = "power duration" in exp.text("hit Sal 20 --roll malfunction=70")
    assert told == (exp("show")["rules"] == "exp-classic")


def test_peripherals_go_at_random_and_losing_the_last_stops_nothing(exp):
    exp(
        "add Sal family=robot hpm=20 peripherals=Arm,Lamp",
        "hit Sal 20 --roll malfunction=56 --roll peripheral=2",
    )
    assert exp.sheet("Sal")["peripherals"] == ["Arm"]
    exp("hit Sal 34 --roll malfunction=56,69")
    assert (exp.sheet("Sal")["peripherals"], exp.health("Sal")) == ([], ("injured", 14))


@pytest.mark.parametrize(
    ("level", "first"),
    list(
        enumerate(
            [2_001, 4_001, 8_001, 18_001, 35_001, 70_001, 125_001, 250_001, 500_001, 800_001, 1_100_001],
            start=2,
        )
    ),
)
def test_levels(exp, level, first):
    assert exp(f"add A family=robot level={level}")["characters"][0]["exps"] == first
    exp(f"add B family=robot hpm=9 int=7 int_prime=3 exps={first - 21}")
    assert exp("hit B 1")["characters"][0]["level"] == level - 1
    (robot,) = exp(f"set B exps={first - 20}", "hit B 1")["characters"]
    assert (robot["level"], robot["control_factor"]) == (level, 7 + 3 * level)


def test_a_level_never_falls(exp):
    assert exp("add Sal family=robot hpm=9 level=5 exps=0", "hit Sal 1")["characters"][0]["level"] == 5


@pytest.mark.parametrize(("roll", "free"), [(73, True), (72, False)])
def test_repair_restores_hps_only_and_risks_free_will(exp, roll, free):
    exp("add Sal family=robot hpm=20", "hit Sal 25 --roll malfunction=41 --roll severity=2,2")
    (robot,) = exp(f"treat Sal repair --amount 99 --roll free-will={roll}")["characters"]
    assert (robot["hps"], robot["status"], robot["attributes"]["DEX"]) == (18, "injured", 9)
    assert (robot["control_factor"], robot["free_will"], robot["referee"]) == (11, free, not free)


def test_only_a_mechanic_repairs_and_nothing_else_heals_a_robot(exp):
    exp("add Sal family=robot hps=5/20", "add Moss vocation=veterinarian", "add Bruna vocation=Mechanic")
    assert "not a mechanic" in exp.refuses("treat Sal repair --amount 1 --by Moss")
    assert all("repair" in exp.refuses(line) for line in ("heal Sal 1", "treat Sal quick-fix"))
    assert exp.rolls("treat Sal repair --amount 3 --by Bruna --outcome failure") == []
    assert (exp.health("Sal"), exp.sheet("Sal")["free_will"]) == (("injured", 8), False)


def test_undoing_a_doubled_hit_with_two_malfunctions_restores_everything(exp):
    exp(SAL, "decay Sal")
    before = exp.sheet("Sal"), rows(exp("decay Sal"))
    assert exp("hit Sal 16 --type electrical")["characters"][0]["malfunctions"] == 2
    exp("undo")
    assert (exp.sheet("Sal"), rows(exp("decay Sal"))) == before


def test_sals_table_replayed_from_its_dice(classic):
    table = classic(SAL, f"decay Sal {SALS_DICE}")
    assert (rows(table), table["scrap_at"], table["rows"][11]["peripheral"]) == (SALS_TABLE, 96, "Waldo")
    assert rows(classic("decay Sal")) == SALS_TABLE


def test_sal_has_5_of_10_after_47_damage_and_is_scrap_at_96(classic):
    classic(SAL, f"decay Sal {SALS_DICE}")
    assert classic.rolls("hit Sal 47") == []
    assert (classic.health("Sal"), classic.scores("Sal")) == (("injured", 5), (7, 11, 8, 19, 16, 0, 11, 10))
    assert [row[:3] for row in rows(classic("decay Sal"))[:2]] == [(0, 5, 10), (5, 14, 9)]
    classic("hit Sal 48")
    assert classic.health("Sal") == ("injured", 1)
    classic("hit Sal 1")
    assert (classic.sheet("Sal")["status"], classic.scores("Sal")) == ("dead", (0, 10, 7, 14, 11, 0, 7, 1))


def test_the_rows_follow_a_drain_and_more_are_rolled_if_she_outlasts_them(classic):
    classic(SAL, f"decay Sal {SALS_DICE}", "drain Sal AWE 7")
    assert classic("decay Sal")["scrap_at"] == 42
    classic("set Sal awe=20")
    assert classic("decay Sal")["scrap_at"] == 97


def test_a_reroll_replaces_the_table(revised):
    revised("add Sal family=robot hpm=2", "decay Sal --roll malfunction=16")
    assert revised("decay Sal --reroll --roll malfunction=56")["rows"][1]["system"] == "Peripherals"
