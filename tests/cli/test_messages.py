"""A message says what is so, and what to do about it."""

import os
import subprocess
import sys
from pathlib import Path

import pytest

from sickbay.campaign.engine import Engine
from sickbay.cli import terminal

COMMAND = [sys.executable, "-m", "sickbay"]
on_posix = pytest.mark.skipif(sys.platform == "win32", reason="needs signals and pipes")


@pytest.fixture
def ann(classic):
    classic("add Ann genus=feline age=20 con=11 hpm=20")
    return classic


def test_a_negative_drain_points_to_set(ann):
    message = ann.refuses("drain Ann CON -2")
    assert "heal" not in message
    ann(message.split("as in: ")[1])
    assert ann.sheet("Ann")["attributes"]["CON"] == 13


def test_a_referees_character_is_not_thereby_hidden(ann):
    assert "still visible" in "".join(ann("set Ann referee=yes")["warnings"])


def test_version_5s_ageing_points_to_its_house_rule(ann):
    assert "ageing=cumulative" in ann.text("age Ann 40y --seed 1")
    waited = ann("undo", "add Kit genus=feline age=24 --count 3", "wait 2y")
    assert sum("ageing=cumulative" in event["text"] for event in waited["events"]) == 1


def test_a_robots_age_is_shown(classic):
    classic("add Sal family=robot age=37")
    assert "37" in classic.text("show Sal")


def test_notes_cannot_steer_the_terminal(ann):
    ann(["set", "Ann", "notes=a\u202eb\x1b[2Jc"])
    for line in ("show Ann", "log", "export --format csv", "export --format markdown"):
        assert not {"\u202e", "\x1b"} & set(ann.text(line)), line


@pytest.mark.parametrize(
    ("where", "word", "hps"), [((Engine, "do"), "not saved", 20), ((terminal, "outcome"), "saved", 17)]
)
def test_an_interruption_says_whether_it_was_saved(ann, monkeypatch, where, word, hps):
    def interrupt(*arguments, **keywords):
        raise KeyboardInterrupt

    with monkeypatch.context() as patch:
        patch.setattr(*where, interrupt)
        assert ann.run("hit Ann 3") == (130, "", f"Interrupted: {word}.\n")
    assert ann.sheet("Ann")["hps"] == hps


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs a full device")
def test_a_full_output_says_that_the_hit_was_saved(ann):
    with Path("/dev/full").open("w") as full:
        done = subprocess.run([*COMMAND, "hit", "Ann", "3"], stdout=full, stderr=subprocess.PIPE, text=True)
    assert done.stderr.endswith(": saved.\n") and done.stderr.count("\n") == 1
    assert ann.sheet("Ann")["hps"] == 17


@on_posix
@pytest.mark.parametrize(("line", "said"), [(["hit", "Ann", "3"], ": saved.\n"), (["log"], "")])
def test_a_closed_pipe(ann, line, said):
    reading, writing = os.pipe()
    os.close(reading)
    done = subprocess.run([*COMMAND, *line], stdout=writing, stderr=subprocess.PIPE, text=True)
    os.close(writing)
    assert done.stderr.endswith(said) and done.stderr.count("\n") == said.count("\n")
