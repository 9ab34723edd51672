"""Waiting for another program's lock."""

import signal
import sqlite3
import subprocess
import sys
from contextlib import closing

import pytest

from sickbay.campaign import connections

# It says when SQLite first finds the file locked, so that Ctrl-C comes during the wait.
TELLING = """
from sickbay.campaign import connections
kind_of = connections.kind_of
connections.kind_of = lambda error: print("waiting", flush=True) or kind_of(error)
import sickbay.__main__
"""
READER, WRITER, COMMITTER = "BEGIN; SELECT * FROM head", "BEGIN IMMEDIATE", "BEGIN EXCLUSIVE"


def holding(lock):
    connection = sqlite3.connect("campaign.sickbay", isolation_level=None)
    for statement in lock.split(";"):
        connection.execute(statement).fetchall()
    return closing(connection)


def waiting(line):
    command = [sys.executable, "-c", TELLING, *line.split()]
    process = subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True)
    assert process.stdout.readline() == "waiting\n"
    return process


@pytest.mark.skipif(sys.platform == "win32", reason="one process cannot send another Ctrl-C there")
@pytest.mark.parametrize(
    ("lock", "line"),
    [(WRITER, "hit Ann 1"), (READER, "hit Ann 1"), (COMMITTER, "show"), (READER, "restore old.sickbay")],
)
def test_ctrl_c_ends_the_wait(classic, lock, line):
    classic("backup old.sickbay", "add Ann hpm=9")
    with holding(lock), waiting(line) as process:
        process.send_signal(signal.SIGINT)
        assert (process.communicate(timeout=30)[1], process.returncode) == ("Interrupted: not saved.\n", 130)
    assert classic.sheet("Ann")["hps"] == 9


@pytest.mark.parametrize("lock", [READER, WRITER, COMMITTER])
def test_a_command_lands_once_the_lock_is_free(classic, lock):
    classic("add Ann hpm=9")
    with holding(lock):
        process = waiting("hit Ann 1")
    assert (process.communicate(timeout=30)[1], classic.sheet("Ann")["hps"]) == ("", 8)


def test_a_lock_that_stays_is_named(classic, monkeypatch):
    classic("add Ann hpm=9")
    monkeypatch.setattr(connections, "_LOCK_PATIENCE", 0)
    with holding(READER):
        assert "locked by another program" in classic.refuses("hit Ann 1")
