"""EXPS and levels. (Experience; each vocation's and family's table.)"""

import pytest

from sickbay import SickbayError

QUICK = "1251 2501 5001 10001 20001 42501 70001 110001 220001 450001 680001 910001"
STEADY = "2001 4001 8001 18001 35001 70001 125001 250001 500001 800001 1100001 1400001"
SLOW = "3001 6001 12001 24001 48001 100001 200001 400001 600001 850001 1100001 1350001"
SPIES = "2751 5501 12001 24001 45001 95001 175001 350001 700001 1000001 1300001 1600001"
# Who she is, the first EXPS of levels 2 to 13, and the per cent of a fight's that she keeps.
EVERYONE = [
    ("vocation=biologist", QUICK, 20),
    ("vocation=knite", SLOW, 75),
    ("vocation=mechanic", QUICK, 20),
    ("vocation=mercenary", STEADY, 100),
    ("vocation=nomad", QUICK, 80),
    ("vocation=nothing", SLOW, 10),
    ("vocation=spie", SPIES, 75),
    ("vocation=veterinarian", QUICK, 10),
    ("", SLOW, 10),
    ("family=alien", STEADY, 100),
    ("family=alien vocation=nomad", QUICK, 80),
    ("family=robot", STEADY, 5),
]


@pytest.mark.parametrize(("fields", "firsts", "share"), EVERYONE)
def test_her_table_and_her_share(revised, fields, firsts, share):
    revised.add("Ann", fields)
    revised.add("Ogre", "hpm=100 cr=5", referee=True)
    revised.award("Ann", foes="Ogre")
    assert revised["Ann"]["exps"] == 10 * share
    for level, first in enumerate(map(int, firsts.split()), 2):
        revised.award("Ann", exps=first - 1 - revised["Ann"]["exps"])
        assert revised["Ann"]["level"] == level - 1
        revised.award("Ann", exps=1)
        assert (revised["Ann"]["level"], revised["Ann"]["hps_max"]) == (level, 20)


def test_foes_are_summed_split_and_rounded_up_once(exp):
    exp.add("Ann", "vocation=knite")
    exp.add("Bob", "vocation=mercenary")
    exp.add("Cy", "vocation=mechanic")
    exp.add("Rat", "hpm=5 cr=1/2", count=3, referee=True)
    exp.hit("Rat 1", 50)
    exp.award(["Ann", "Bob", "Cy"], foes=["Rat*", "Rat 2"])  # 157.5 in all, and 52.5 each
    assert [exp[name]["exps"] for name in ("Ann", "Bob", "Cy")] == [40, 53, 11]
    exp.award("Bob", foes="Rat 1", ratio=0.2)
    assert exp["Bob"]["exps"] == 53 + 21


@pytest.mark.parametrize(("level", "exps"), [(1, 100), (2, 2101), (3, 4101), (12, 1_100_101)])
def test_she_starts_from_her_levels_least(exp, level, exps):
    exp.add("Ann", f"vocation=mercenary level={level}")
    exp.award("Ann", exps=100)
    assert (exp["Ann"]["exps"], exp["Ann"]["level"]) == (exps, level)


@pytest.mark.parametrize(
    "terms",
    [
        {},
        {"foes": "Rat"},
        {"exps": -1},
        {"exps": 1, "foes": "Rat"},
        {"exps": 1, "ratio": 2},
        {"foes": "Ann", "ratio": 1},
        {"foes": "Rat", "ratio": "1/0"},
    ],
)
def test_what_is_refused(exp, terms):
    exp.add_sturdy("Ann", "Rat")
    with pytest.raises(SickbayError):
        exp.award("Ann", **terms)


def test_a_level_moves_her_own_figures_and_her_gear(exp):
    exp.add("Ann", "vocation=mercenary strike=300 strike_max=900 shoot=200 fling_raw=7")
    exp.arm("Ann", "acidic-enzymes")
    exp.arm("Ann", "electrocusis damage=9")
    exp.arm("Ann", "claw damage=1d6+{level*2}")
    exp.apply("Ann", "shell absorbs={level*10}")
    exp.apply("Ann", "martial-arts")
    exp.apply("Ann", "glow absorbs={level} for=1h")
    exp.hit("Ann", 4)
    exp.award("Ann", exps=4001)
    sheet = exp["Ann"]
    strike, shoot, fling = (sheet["combat"][kind] for kind in ("strike", "shoot", "fling"))
    assert (strike["skilled"], strike["max"], shoot["skilled"], shoot["max"], fling["raw"]) == (
        400,
        1000,
        300,
        975,
        7,
    )
    assert [weapon["damage"] for weapon in sheet["weapons"]] == ["2d8+3", "9", "d6+6"]
    assert (exp.pools("Ann"), sheet["combat"]["def"]) == ({"shell": 26, "glow": 1}, 560 + 120)


def test_gear_from_a_spreadsheet_goes_by_its_namesake(exp, tmp_path):
    (file := tmp_path / "party.csv").write_text(
        "name,hpm,weapons\nAnn,20,acidic-enzymes damage=2d8+1 range=11\n", "utf-8"
    )
    exp.import_files(file)
    exp.award("Ann", exps=3001)
    assert [(one["damage"], one["range"]) for one in exp["Ann"]["weapons"]] == [("2d8+2", 12)]


def test_set_moves_nothing_more_and_warns(exp):
    exp.add("Ann", "vocation=mercenary strike=300 weapons=acidic-enzymes")
    assert "begins at 4,001 EXPS" in exp.set("Ann", "level=3")["warnings"][0]
    assert (exp["Ann"]["combat"]["strike"]["skilled"], exp["Ann"]["weapons"][0]["damage"]) == (300, "2d8+1")
    assert exp.set("Ann", "exps=5000")["warnings"] == []


@pytest.mark.parametrize(
    ("level", "attacks", "die"),
    [
        (1, 1, 6),
        (2, 2, 6),
        (3, 2, 6),
        (4, 3, 6),
        (5, 4, 6),
        (6, 4, 8),
        (7, 4, 10),
        (8, 5, 10),
        (9, 5, 12),
        (10, 6, 12),
        (14, 6, 12),
    ],
)
def test_martial_arts(exp, level, attacks, die):
    exp.add("Ann", f"vocation=spie level={level} weapons=martial-arts")
    (weapon,) = exp["Ann"]["weapons"]
    assert (weapon["attacks"], weapon["damage"], weapon["force"]) == (attacks, f"d{die}", False)
