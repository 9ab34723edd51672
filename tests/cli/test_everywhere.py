"""What holds for every command: names, amounts, durations, typed dice, JSON and exit statuses."""

import os
import subprocess
import sys

import pytest

from sickbay.cli.app import sections
from sickbay.core.amounts import parse_dice
from sickbay.core.durations import parse_duration

DAY = 86_400


def process(*arguments, **environment):
    command = [sys.executable, "-m", "sickbay", *arguments]
    return subprocess.run(command, capture_output=True, encoding="utf-8", env={**os.environ, **environment})


@pytest.mark.parametrize(
    ("text", "sides", "modifier"),
    [
        ("17", (), 17),
        ("2D", (6, 6), 0),
        ("2D6+1", (6, 6), 1),
        ("D100", (100,), 0),
        ("d%", (100,), 0),
        ("2d8 + 10", (8, 8), 10),
        ("1d4-6", (4,), -6),
        ("d6+d4", (6, 4), 0),
    ],
)
def test_amounts(text, sides, modifier):
    assert (parse_dice(text).sides, parse_dice(text).modifier) == (sides, modifier)


@pytest.mark.parametrize(
    ("text", "seconds"),
    [
        ("5u", 10),
        ("2r", 12),
        ("10min", 600),
        ("2H", 7200),
        ("1w", 7 * DAY),
        ("6mo", 365 * DAY // 2),
        ("4y", 1460 * DAY),
        ("1 day 6 hours", 108_000),
        ("1.5h", 5400),
        ("1d6h", 108_000),
    ],
)
def test_durations(text, seconds):
    assert parse_duration(text).seconds == seconds


@pytest.mark.parametrize(
    ("line", "way_out"),
    [
        ("hit Sal -5", "heal"),
        ("hit Sal 2.5", "whole number"),
        ("hit Sal '5 3'", "whole number"),
        ("hit Sal 999999999d6", "at most 1,000 dice"),
        ("hit Sal 1d0", "at least one side"),
        ("hit Sal " + "9" * 5000, "at most 200 characters"),
        ("hit Sal " + "+".join(["1"] * 500), "at most"),
        ("hit Sal Sal 1", "twice"),
        ("hit Sal d6 --roll damage=7", "1 to 6"),
        ("hit Sal 2d6 --roll damage=1", "2 to 12"),
        ("hit Sal d100 --roll damage=0", "00 is 100"),
        ("hit Sal d100 --roll damage=101", "1 to 100"),
        ("hit Sal 1 --roll shok=3", "shock"),
        ("hit Sal 1 --roll Nobody:shock=3", "Sal"),
        ("hit Sal 1 --roll shock=abc", "not a roll"),
        ("hit Sal 5d8 + 10", "quotes"),
        ("hit Sal 2d6 fire", "--type"),
        ("apply Sal poison 12", "needs a key"),
        ("arm Sal sword 2d6", "needs a key"),
        ("save Sal CON 12", "as in CON:12"),
        ("wait 1 day", "quotes"),
        ("rest 1 day", "quotes"),
        ("hit Sal 1 --wat", "hit --help"),
        ("wait 5", "a unit"),
        ("wait 5m", "min or mo"),
        ("wait 9999999y", "1,000,000 years"),
        ("add SAL", "already"),
        ("add Guard --count 1001", "1,000"),
        ("add " + "x" * 101, "100 characters"),
        ("add 'a\x1b[2Jb'", "control character"),
        ("add Old Tom", "quotes"),
        ("add Tom hp_ts=3", "Did you mean hps? They are all in: sickbay set --help"),
        ("new --rules hyperlite", "already exists"),
        ("redo", "nothing to redo"),
        ("answer 3", "No question"),
    ],
    ids=lambda text: text[:30],
)
def test_bad_input_names_the_way_out_and_changes_nothing(classic, line, way_out):
    classic("add Sal hpm=200")
    assert way_out in classic.refuses(line)


@pytest.mark.parametrize(
    ("dice", "typed", "faces", "total"),
    [
        ("d100", "00", [100], 100),
        ("d%", "07", [7], 7),
        ("d1000", "000", [1000], 1000),
        ("3d6+2", "11", None, 13),
        ("3d6+2", "4+4+3", [4, 4, 3], 13),
    ],
)
def test_real_dice(classic, dice, typed, faces, total):
    roll = classic("add Sal hpm=9999", f"hit Sal {dice} --roll damage={typed}")["events"][0]["roll"]
    assert (roll["label"], roll["faces"], roll["total"], roll["target"]) == ("damage", faces, total, None)


def test_named_rolls_go_first_and_an_unused_one_earns_a_warning(classic):
    classic("add A hpm=50", "add R2/D:4 hpm=50")
    status, _, err = classic.run("hit A R2/D:4 d6 --each --roll R2/D:4:damage=6 --roll damage=1,2")
    assert (status, err) == (0, "Warning: damage=2 was not needed, and is unused.\n")
    assert [one["hps"] for one in classic("show")["characters"]] == [49, 44]


def test_a_seed_repeats_the_computers_rolls(classic):
    classic("add Sal hpm=9999")
    first, second = (classic("hit Sal 9d20 --seed 7")["events"][0]["roll"] for _ in range(2))
    assert first == second


def test_copies_are_told_apart(classic):
    classic("add Guard --count 8 hpm=20", "add Guard --count 2 hpm=20", "add Sally", "add Sal hpm=20")
    classic.text("hit sal 1")
    classic.text("hit 'guard 1' 2")
    classic.text("hit 'Guard 9-10' 3")
    hurt = {one["name"]: one["hps"] for one in classic("show")["characters"] if one["status"] == "injured"}
    assert hurt == {"Guard 1": 18, "Guard 9": 17, "Guard 10": 17, "Sal": 19}
    assert "damage" not in classic.text("log 'Guard 2'")
    assert len(classic.json("hit Guard 1", expect=2)["error"]["candidates"]) == 10
    assert len(classic("hit Guard* 1")["characters"]) == 10


def test_a_prefix_serves_a_person_but_never_a_script(classic):
    classic("add Tabitha")
    assert "Tabitha" in classic.text("show tab")
    assert classic.json("show tab", expect=2)["error"]["candidates"] == ["Tabitha"]


@pytest.mark.parametrize(
    "name", ["K'tha", "Zoë", "R2/D:4", "<b>Sal</b>", "[red]Sal", "=1+1", "紅狐", "{0}%s"]
)
def test_names_are_shown_as_typed(classic, name):
    classic(["add", name, "hpm=9"], ["hit", name, "d4", "--roll", f"{name}:damage=2"])
    assert all(name in classic.text(line) for line in ("show", "log", ["show", name]))


def test_notes_cannot_steer_the_terminal(classic):
    classic(["add", "Sal", "notes=\x1b]0;owned\x07", "dead=yes", "epitaph=\x1b[2J"])
    assert "\x1b" not in classic.text("show Sal") + classic.text("log")


def test_a_hit_says_what_was_rolled_and_the_clock_shows_the_dying(classic):
    classic("add Bruna hpm=54", "hit Bruna 66", "wait 1min", "add Tabitha con=11 hpm=26")
    shown = classic.text("hit Tabitha 17 --roll shock=39")
    assert "d100 is 39, needing 38 or less to stay up" in shown
    assert "Bruna" not in shown
    assert classic.text("wait 1u").endswith("dying: dead in 13 minutes 58 seconds\n")


def test_a_long_rest_is_a_line_each_with_the_detail_in_the_log(revised):
    revised("add Ann hpm=30 hps=5")
    assert revised("rest 20d")["summary"] == ["Rest: 20 days.", "Ann: HPS 5 → 25."]
    assert revised.text("log Ann").count("gains 1 HPS") == 20


def test_the_campaign_is_named_by_flag_then_environment(sickbay, monkeypatch):
    monkeypatch.setenv("SICKBAY_CAMPAIGN", "b.sickbay")
    sickbay("--campaign a.sickbay new --rules hyperlite", "new --rules exp-revised")
    assert (sickbay("show --campaign a.sickbay")["rules"], sickbay("show")["rules"]) == (
        "hyperlite",
        "exp-revised",
    )
    assert "sickbay new" in sickbay.json("show --campaign c.sickbay", expect=2)["error"]["message"]


@pytest.mark.parametrize(
    "command", [one.name for _, section in sections() for one in section] + ["odds hit", "odds scrap"]
)
def test_every_command_has_help_with_an_example(sickbay, command):
    assert f"sickbay {command}" in sickbay.text(f"{command} --help").partition("Example:")[2]


def test_a_pipe_gets_no_colour_and_utf_8(classic):
    classic("add Zoë hpm=9")
    shown = process("show", PYTHONIOENCODING="ascii")
    assert (shown.returncode, "\x1b" in shown.stdout, "Zoë" in shown.stdout) == (0, False, True)


def test_the_shell_completes_names(classic):
    classic("add Guard --count 2", "add Tabitha")
    words = {"COMP_WORDS": "sickbay hit gu", "COMP_CWORD": "2"}
    assert process(_SICKBAY_COMPLETE="zsh_complete", **words).stdout.splitlines()[1::3] == [
        "Guard 1",
        "Guard 2",
    ]
    assert process(_SICKBAY_COMPLETE="bash_complete", **words).stdout.splitlines()[0] == "plain,Guard\\ 1"


def test_a_hit_imports_nothing_heavy(classic):
    classic("add Sal hpm=99")
    imported = process("hit", "Sal", "1", PYTHONPROFILEIMPORTTIME="1").stderr
    assert "sickbay.campaign.engine" in imported
    assert not [name for name in ("numpy", "starlette", "jinja2", "typst", "calamine") if name in imported]
