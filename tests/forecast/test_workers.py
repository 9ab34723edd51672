"""The processes that play a forecast, and how it stops."""

import json
import os
import signal
import subprocess
import sys
from contextlib import closing
from pathlib import Path
from threading import Event

import pytest

from sickbay.campaign.engine import Engine
from sickbay.campaign.requests import PLAIN
from sickbay.cli import forecast as in_the_terminal
from sickbay.cli.app import sickbay as root
from sickbay.cli.command_bar import run_line
from sickbay.core import limits
from sickbay.core.errors import OverLimit
from sickbay.forecast import batches, sharpening, workers
from sickbay.forecast.fight import Fight

LINE = "forecast --fights 400 --vary Rat=2-3 --seed 7"
posix = pytest.mark.skipif(sys.platform == "win32", reason="it has no process groups or signals")


@pytest.fixture
def brawl(classic):
    classic("add Ann hpm=20", "add Rat --count 2 --referee hpm=6", "arm Ann 'Rat*' cudgel damage=2d6")
    return classic


class Crew:
    """Watches a forecast's workers. With `all_hands`, it does not go on until they are all ready."""

    def __init__(self, monkeypatch):
        self.processes, self.played_here, self.all_hands, self.when_ready = [], 0, True, lambda: None
        start, play = workers.Workers.start, batches.Job.play

        def started(pool, number):
            start(pool, number)
            self.processes = pool._processes
            while self.all_hands and len(pool._ready) < number:
                assert [one.poll() for one in self.processes] == [None] * number
                Event().wait(0.01)
            self.when_ready()

        def counted(*arguments):
            self.played_here += 1
            return play(*arguments)

        monkeypatch.setattr(workers.Workers, "start", started)
        monkeypatch.setattr(batches.Job, "play", counted)
        monkeypatch.setattr(sharpening, "_TOO_FEW_TO_SHARE", 0)
        monkeypatch.setenv("PYTHON_CPU_COUNT", "2")

    @property
    def has_ended(self):
        return None not in [process.poll() for process in self.processes]


@pytest.fixture
def alone(brawl, monkeypatch):
    """The forecast with no worker at all."""
    with monkeypatch.context() as patch:
        patch.setattr(sharpening, "usable_cores", lambda: 0)
        return brawl(LINE)


@pytest.fixture
def crew(alone, monkeypatch):
    return Crew(monkeypatch)


@pytest.fixture
def at_start(tmp_path, monkeypatch):
    """Gives the workers a sitecustomize."""

    def write(program):
        (tmp_path / "sitecustomize.py").write_text(program)
        monkeypatch.syspath_prepend(tmp_path)

    return write


@pytest.mark.parametrize("cores", [1, 3])
def test_a_seed_gives_the_same_on_any_number_of_cores(brawl, alone, crew, monkeypatch, cores):
    monkeypatch.setenv("PYTHON_CPU_COUNT", str(cores))
    assert brawl(LINE) == alone
    assert (len(crew.processes), crew.played_here, crew.has_ended) == (cores, 1, True)


def test_another_seed_gives_another_result(brawl):
    assert brawl("forecast --fights 300 --seed 8") != brawl("forecast --fights 300 --seed 9")


@pytest.mark.parametrize(
    ("stated", "present", "used"),
    [("", 4, 4), ("", 64, 8), ("2", 64, 2), ("99", 4, 8), ("default", 3, 3), ("0", 3, 3)],
)
def test_how_many(monkeypatch, stated, present, used):
    monkeypatch.setenv("PYTHON_CPU_COUNT", stated)
    monkeypatch.setattr(os, "sched_getaffinity", lambda _: range(present), raising=False)
    assert workers.usable_cores() == used


def test_what_python_prints_as_it_starts_and_afterwards_does_no_harm(brawl, alone, crew, at_start):
    at_start(
        "import os, sys\n"
        "os.write(1, b'\\x80\\x04 Welcome\\n' * 20000 + b'no end of line')\n"
        "print('held back')\n"
        "sys.addaudithook(lambda event, _: event == 'pickle.find_class' and print('later', flush=True))\n"
    )
    assert (brawl(LINE), crew.played_here) == (alone, 1)


@pytest.mark.parametrize("program", ["import os; os._exit(1)", "input()"], ids=["ends", "hangs"])
def test_a_worker_that_never_gets_ready_is_done_without(brawl, alone, crew, at_start, program):
    at_start(program)
    crew.all_hands = False
    assert (brawl(LINE), len(crew.processes), crew.has_ended) == (alone, 2, True)


@pytest.mark.parametrize("interpreter", ["no-such-python", None])
def test_with_no_interpreter_it_plays_on(brawl, alone, crew, monkeypatch, interpreter):
    monkeypatch.setattr(sys, "executable", interpreter)
    crew.all_hands = False
    assert (brawl(LINE), crew.processes) == (alone, [])


@pytest.mark.parametrize("deaths", [1, 2])
def test_the_batches_of_a_worker_that_dies_are_played_all_the_same(brawl, alone, crew, deaths):
    crew.when_ready = lambda: [process.kill() for process in crew.processes[:deaths]]
    assert (brawl(LINE), crew.has_ended) == (alone, True)
    assert crew.played_here > 1 or deaths == 1  # the survivor may take every batch


@posix
def test_workers_give_way_within_the_session_and_get_no_ctrl_c(brawl, crew):
    seen = []
    crew.when_ready = lambda: seen.extend(
        (os.getsid(one.pid), os.getpgid(one.pid) == one.pid, os.getpriority(os.PRIO_PROCESS, one.pid))
        for one in crew.processes
    )
    brawl(LINE)
    assert seen == [(os.getsid(0), True, min(19, os.nice(0) + 5))] * 2


@posix
def test_ctrl_c_keeps_what_there_is(brawl):
    program = (
        "import sys; from sickbay.forecast import workers; play = workers.Workers.play\n"
        "workers.Workers.play = lambda *all: print(file=sys.stderr, flush=True) or play(*all)\n"
        "import sickbay.__main__"
    )
    line = [sys.executable, "-c", program, "forecast", "--fights", "1000000", "--json"]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with subprocess.Popen(line, **pipes, text=True, process_group=0) as process:
        process.stderr.readline()
        os.killpg(process.pid, signal.SIGINT)
        out, err = process.communicate()
    forecast = json.loads(out)
    assert (process.returncode, err, forecast["finished"]) == (0, "", False)
    assert 0 < forecast["fights"] < 1_000_000


def in_the_command_bar(line):
    with closing(Engine.open(Path("campaign.sickbay"))) as engine:
        return run_line(root, line, engine, PLAIN)[1]


def test_the_deadline_reaches_inside_the_first_fight(brawl, monkeypatch):
    brawl("apply Ann 'Rat*' ward times=0")
    units, play = [], Fight._play_a_unit

    def time_runs_out_in_the_third(fight, ids):
        units.append(play(fight, ids))
        if len(units) == 3:
            in_the_terminal.ASKER_HAS_LEFT.get().wait()

    monkeypatch.setattr(Fight, "_play_a_unit", time_runs_out_in_the_third)
    monkeypatch.setattr(in_the_terminal, "_SECONDS_IN_THE_COMMAND_BAR", 0.05)
    with pytest.raises(OverLimit, match="no figures by then"):
        in_the_command_bar("forecast --units 10000")
    assert len(units) <= 3


def test_the_deadline_keeps_what_there_is_and_ends_the_workers(brawl, crew, monkeypatch):
    monkeypatch.setattr(in_the_terminal, "_SECONDS_IN_THE_COMMAND_BAR", 600)
    crew.when_ready = lambda: in_the_terminal.ASKER_HAS_LEFT.get().set()
    assert "so far" in in_the_command_bar("forecast --fights 1000000")
    assert (len(crew.processes), crew.has_ended) == (2, True)


def test_a_fight_with_too_many_dice_is_refused(brawl):
    brawl("apply Ann 'Rat*' wall armour=990000", "apply Ann storm damage=1000d1000")
    assert "over 2,000,000 dice" in brawl.refuses("forecast --units 10000")


def test_a_fight_with_too_many_events_is_refused_and_many_short_ones_are_not(brawl, monkeypatch):
    monkeypatch.setattr(limits, "EVENTS_IN_A_FIGHT", 1000)
    brawl("apply Ann 'Rat*' ward times=0", "forecast --units 10 --fights 100")
    assert "over 1,000 events" in brawl.refuses("forecast --units 1000")
