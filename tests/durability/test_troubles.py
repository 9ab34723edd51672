"""Wrong files, bad disks, crashes and crowds: a clear message, and no damage."""

import os
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory

import pytest

from scripts import stress
from sickbay import Campaign, SickbayError

FILE = Path("campaign.sickbay")


def altered(statement):
    with closing(sqlite3.connect(FILE)) as connection:
        connection.executescript(statement)


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda: altered("PRAGMA user_version = 99"), "newer Sickbay"),
        (lambda: altered("PRAGMA application_id = 0"), "some other program's"),
        (lambda: FILE.write_text("Dear diary" * 50), "not a Sickbay campaign"),
        (lambda: FILE.write_bytes(b""), "is empty"),
        (lambda: os.truncate(FILE, 200), "cut short"),
        (lambda: os.truncate(FILE, FILE.stat().st_size // 2), "cut short"),
        (lambda: os.truncate(FILE, FILE.stat().st_size - 1), "cut short"),
        (lambda: altered("UPDATE characters SET state = '{'"), "damaged"),
        (lambda: altered("DROP TABLE head"), "damaged"),
    ],
)
def test_a_file_that_cannot_be_played_is_named_so_and_left_alone(classic, spoil, cause):
    classic("add Ann hpm=9")
    spoil()
    before = FILE.read_bytes()
    for line in ("show", "hit Ann 1", "undo", "serve --no-browser --port 0"):
        assert cause in classic.json(line, expect=2)["error"]["message"]
    assert (FILE.read_bytes(), list(Path().iterdir())) == (before, [FILE])


@pytest.mark.skipif(sys.platform == "win32", reason="a folder there has no such permissions")
def test_a_read_only_folder_can_be_read_and_says_why_it_cannot_be_played(sickbay, monkeypatch):
    with TemporaryDirectory() as folder:
        monkeypatch.chdir(folder)
        sickbay("new --rules hyperlite", "add Ann", "export --output a.json")
        Path(folder).chmod(0o555)
        user = os.geteuid()
        os.seteuid(user or 65534)  # root may write anywhere
        try:
            assert "read-only" in sickbay.refuses("hit Ann 1")
            for line in ("backup", "export --output b.json", "new --rules hyperlite --campaign b"):
                assert "cannot be written" in sickbay.refuses(line)
            assert sickbay.sheet("Ann")["status"] == "healthy"
        finally:
            os.seteuid(user)


def test_a_full_disk_refuses_the_command_and_loses_nothing(tmp_path):
    with Campaign.new("exp-classic", tmp_path / FILE) as campaign:
        campaign.add("Ann")
        before = campaign.export()
        campaign._engine.database.connection.execute("PRAGMA max_page_count = 1")  # as many as it has
        with pytest.raises(SickbayError, match="the disk is full"):
            campaign.add("Guard", count=100)
        assert campaign.export() == before


@pytest.mark.parametrize("line", ["add Guard --count 100", "backup", "export --output old.json"])
def test_a_write_cut_short_leaves_every_file_as_it_was(classic, line):
    resource = pytest.importorskip("resource")
    classic("add Ann --count 9", "export --output old.json")
    before = {path: path.read_bytes() for path in Path().iterdir()}
    done = subprocess.run(
        [sys.executable, "-B", "-m", "sickbay", *line.split()],
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (2000, 2000)),
        capture_output=True,
    )
    assert (done.returncode, b"written" in done.stderr) == (2, True)
    assert {path: path.read_bytes() for path in Path().iterdir()} == before


def test_a_backup_is_the_whole_campaign_and_never_replaces_a_file(classic):
    first, second = classic("add Ann", "backup")["file"], classic("hit Ann 1", "backup")["file"]
    assert first != second
    assert classic(f"export --campaign {second}") == classic("export")
    assert "already exists" in classic.refuses(f"backup {first}")


def test_killed_writers_leave_every_acknowledged_command_and_none_half_applied(tmp_path):
    hits, _ = stress.kill_writers(stress.started(tmp_path / FILE), 6)
    assert hits >= 6


def test_a_dozen_terminal_and_web_writers_at_once_lose_nothing(tmp_path):
    assert stress.write_at_once(stress.started(tmp_path / FILE), 12, 2) == 24
