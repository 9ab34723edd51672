"""A reply tells what the command did, once, and in the edition's own words."""

import io
import re
from pathlib import Path

import pytest

from sickbay.cli.app import run
from sickbay.cli.console import Console


def barred(text):
    return re.findall(r"^(\w+) +[█▒░]", text, re.M)


def test_bars_are_of_those_touched_and_of_the_dying_when_the_clock_moves(classic):
    classic("add Ann hpm=20", "add Bob hps=-1/20", "add Cy hps=5/20 stunned=yes")
    assert barred(classic.text("hit Ann 1")) == ["Ann"]
    assert barred(classic.text("wait 1u")) == ["Bob"]


def test_a_mobs_summary_has_the_rolls_that_felled_and_each_save(classic):
    classic("add Ann hpm=10", "add Bob hpm=90", "add Rat --count 3 --referee")
    classic("arm Rat* fang damage=1d20 force=no 'effect=poison intensity=1'")
    dice = "--roll attack=801,802,803 --roll damage=1,1,1,1,12,1 --roll save=3,4,5"
    told = classic.text(f"attack Rat* --at Bob --at Bob --at Ann {dice}")
    assert ["803" in told, "damage is 12" in told, "801" in told] == [True, True, False]
    assert re.findall(r"Bob: d20 is (\d)", told) == ["3", "4"]


def test_a_warning_is_given_once_for_a_whole_mob(classic):
    classic("add Ann hpm=900", "add Rat --count 4 --referee", "arm Rat* pip damage=1 kind=fling")
    assert len(classic("attack Rat* --at Ann --range 3 --seed 1")["warnings"]) == 1


def test_a_wrong_key_gives_the_nearest_and_where_to_see_the_rest(classic):
    message = classic.refuses("add Ann vocaton=spie")
    assert ("vocation" in message, "--help" in message, "epitaph" in message) == (True, True, False)


def test_a_sheet_has_the_fights_figures_first(classic):
    classic("add Ann weapons=sword 'notes=She believes in ghosts.'")
    sheet = classic.text("show Ann")
    assert sheet.index("Skilled") < sheet.index("ghosts")


def test_a_terminal_gets_the_catalogues_sections_and_a_pipe_gets_it_all(classic):
    class Screen(io.StringIO):
        def isatty(self):
            return True

    run(["weapons"], Console(screen := Screen(), screen))
    assert len(screen.getvalue().splitlines()) < 25 < len(classic.text("weapons").splitlines())
    assert "sickbay weapons grenade" in screen.getvalue()


@pytest.mark.parametrize(
    "line", ["add Bob", "show Ann", "drain Ann MND 1", "save Ann STR:9", "effects intumescent-mind"]
)
def test_the_later_edition_says_mnd_and_str(revised, line):
    revised("add Ann")
    told = revised.text(line)
    assert re.search(r"\b(MND|STR)\b", told) and not re.search("MSTR|PSTR", told)
    assert {"MSTR", "PSTR"} < set(revised.sheet("Ann")["attributes"])


def test_the_later_edition_spells_its_keys_so_too(revised):
    revised("add Ann")
    assert "Ann is set: mnd 10 → 3." in revised.text("set Ann mstr=3")
    assert "Undone: set Ann mnd." in revised.text("undo")
    assert "set her str to 1 or more" in revised("add Bob str=0")["warnings"][0]


@pytest.mark.parametrize(
    ("line", "told"),
    [
        ("add Bob mnd=abc", 'mnd: "abc" is not a whole number'),
        ("set Ann mmd=3", "Did you mean mnd?"),
        ("apply Ann weak str=mstr", 'str: "mstr" does not say'),
        ("odds hit Ann 3 --save foo:3", "INT, MND or STR"),
    ],
)
def test_the_later_editions_refusals_say_mnd_and_str(revised, line, told):
    revised("add Ann")
    assert told in revised.refuses(line)


def test_only_the_heading_combat_ratio_is_one(classic):
    Path("a.csv").write_text("Name,CR,Combat Ratio,Cover\nAnn,500,2.5,journalist\n", encoding="utf-8")
    classic("import a.csv", "add Bob vocation=mercenary", "set Ann hpm=100")
    assert classic.sheet("Ann")["notes"].splitlines() == ["CR: 500", "Cover: journalist"]
    assert classic("award Bob --for Ann")["characters"][0]["exps"] == 500
