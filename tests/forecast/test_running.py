"""How a forecast runs, stops and refuses."""

import subprocess
import sys
from statistics import NormalDist

import pytest

from sickbay.present.forecasts import share


@pytest.fixture
def brawl(classic):
    classic("add Ann hpm=20", "add Rat --count 2 --referee hpm=6", "arm Ann 'Rat*' cudgel damage=2d6")
    return classic


def test_it_changes_nothing(brawl):
    before = brawl.run("export")
    sizes = brawl("forecast --fights 30 --vary Rat=1-4")["sizes"]
    assert [[one["id"] for one in size["characters"]] for size in sizes] == [
        [1, 2],
        [1, 2, 3],
        [1, 2, 3, None],
        [1, 2, 3, None, None],
    ]
    assert brawl.run("export") == before


def test_it_goes_on_until_every_margin_is_a_point(brawl):
    forecast = brawl("forecast --seed 1")
    shares = [*forecast["wins"].values(), *forecast["losses"].values()]
    shares += [part for one in forecast["characters"] for part in one["outcomes"].values()]
    widest = max(
        NormalDist().inv_cdf(0.975) * (one * (1 - one) / forecast["fights"]) ** 0.5 for one in shares
    )
    assert forecast["margin"] == pytest.approx(widest, rel=0.02)
    assert 0.009 < forecast["margin"] <= 0.01


def test_a_script_with_no_main_guard_runs_once(brawl, tmp_path):
    script = tmp_path / "mine.py"
    script.write_text(
        "import multiprocessing\n"
        "multiprocessing.set_start_method('spawn')\n"
        "from sickbay import Campaign\n"
        "print('began')\n"
        "print(Campaign.open('campaign.sickbay').forecast(fights=5000)['fights'])\n"
    )
    done = subprocess.run([sys.executable, script], capture_output=True, text=True, check=True)
    assert (done.stdout.split(), done.stderr) == (["began", "5000"], "")


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("forecast 'Rat*'", "only one side"),
        ("forecast --fights 0", "from 1 to 1,000,000"),
        ("forecast --fights 1000001", "from 1 to 1,000,000"),
        ("forecast --units 10001", "from 1 to 10,000"),
        ("forecast --tactic strongest", "weakest"),
        ("forecast --vary Rat", "Guard=2-12"),
        ("forecast --vary Rat=5-2", "Guard=2-12"),
        ("forecast --vary Rat=0-2", "Guard=2-12"),
        ("forecast --vary Rat=1-51", "from 1 to 50"),
        ("forecast --vary Rat=200", "at most 200"),
        ("forecast --vary Wolf=1-3", "Wolf"),
        ("forecast Ann --vary Ann=1-3", "nobody for"),
    ],
)
def test_refusals(brawl, line, cause):
    assert cause in brawl.refuses(line)


def test_too_many_fighters(brawl):
    brawl("add Bat --count 198 --referee")
    assert "at most 200" in brawl.refuses("forecast")


def test_nobody_armed(classic):
    forecast = classic("add Ann", "add Rat --referee", "forecast")
    assert (forecast["wins"]["undecided"], forecast["units"]) == (1, 300)
    assert forecast["warnings"] == [
        "No weapon, and so no attacks: Ann, Rat.",
        "Most fights are still undecided after 300 units.",
    ]


def test_a_fight_that_cannot_end(brawl):
    forecast = brawl("apply Ann 'Rat*' ward times=0", "forecast --units 10 --fights 20")
    assert (forecast["wins"]["undecided"], forecast["units"]) == (1, 10)
    assert forecast["warnings"] == ["Most fights are still undecided after 10 units."]


def test_a_fight_that_is_over(brawl):
    forecast = brawl("apply 'Rat*' asleep out=yes", "forecast")
    assert (forecast["wins"]["party"], forecast["units"]) == (1, 0)
    assert "over already" in forecast["warnings"][0]


def test_with_no_names_it_takes_the_turn_order(brawl):
    forecast = brawl("initiative Ann 'Rat 2'", "forecast --fights 5")
    assert [one["name"] for one in forecast["characters"]] == ["Ann", "Rat 2"]


def test_a_mob_may_come_from_the_bestiary(brawl):
    brawl("add Wolf --like 'Rat 1'", "bestiary --keep Wolf", "remove Wolf 'Rat*'")
    [size] = brawl("forecast --fights 5 --vary Wolf=2")["sizes"]
    assert [one["name"] for one in size["characters"]] == ["Ann", "Wolf 1", "Wolf 2"]


def test_the_picture_says_what_it_is_and_what_it_assumes(brawl):
    said = brawl.text("forecast --fights 100")
    for words in (
        "Who wins",
        "Rat 2",
        "An estimate from 100 fights",
        "±",
        "Nobody flees, moves or is treated",
    ):
        assert words in said


def test_a_share_is_never_rounded_to_a_certainty():
    assert [share(part / 1000) for part in (0, 1, 5, 6, 994, 995, 999, 1000)] == [
        *("0%", "<1%", "<1%", "1%"),
        *("99%", ">99%", ">99%", "100%"),
    ]
