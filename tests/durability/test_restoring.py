"""Going back to a backup."""

import os
import shutil
import signal
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import pytest

from sickbay import Campaign, SickbayError
from sickbay.campaign import restoring

FILE, JOURNAL, BACKUP = Path("campaign.sickbay"), Path("campaign.sickbay-journal"), Path("old.sickbay")
# The system kills it at its first write past the file's end. By then its journal is on the disk, and the
# file's earlier pages have been overwritten.
KILLED_IN_MID_COMMIT = """
import os, resource, signal
signal.signal(signal.SIGXFSZ, signal.SIG_DFL)
resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
resource.setrlimit(resource.RLIMIT_FSIZE, (os.path.getsize("campaign.sickbay"),) * 2)
import sickbay.__main__
"""


@pytest.fixture
def played(classic):
    """Ann has 37 HPS in the backup, and 32 since."""
    classic("add Ann hpm=40", "hit Ann 3", f"backup {BACKUP}", "hit Ann 5")
    return classic


def files():
    return {path: path.read_bytes() for path in Path().iterdir() if path.is_file()}


def hps(sickbay, file=FILE):
    return sickbay(["show", "Ann", "--campaign", str(file)])["hps"]


def altered(file, statement):
    with closing(sqlite3.connect(file)) as connection:
        connection.executescript(statement)


def kill_a_hit(sickbay):
    pytest.importorskip("resource")
    sickbay("add Rat hpm=20 --count 30")
    before = FILE.read_bytes()
    killed = subprocess.run([sys.executable, "-B", "-c", KILLED_IN_MID_COMMIT, "hit", "Ann", "Rat*", "1"])
    assert (killed.returncode, JOURNAL.exists(), FILE.read_bytes() == before) == (
        -signal.SIGXFSZ,
        True,
        False,
    )


def test_it_keeps_what_it_replaces_and_leaves_the_backup(played):
    backup, before = BACKUP.read_bytes(), played("export")
    restored = played(f"restore {BACKUP}")
    assert (hps(played), restored["revision"], BACKUP.read_bytes()) == (37, 2, backup)
    assert Path(restored["kept"]).match("campaign-before-restore-????-??-??-????.sickbay")
    assert files().keys() == {FILE, BACKUP, Path(restored["kept"])}
    assert played("undo")["characters"][0]["hps"] == 40
    assert "kept as campaign-before-restore-" in played.text(f"restore {restored['kept']}")
    assert played("export") == before


def test_a_journal_spoils_a_backup_that_is_moved_in_but_not_one_that_is_restored(played):
    backup, exported = BACKUP.read_bytes(), played(f"export --campaign {BACKUP}")
    kill_a_hit(played)
    Path("by hand").mkdir()
    shutil.copy(JOURNAL, "by hand")
    shutil.copy(BACKUP, Path("by hand", FILE))
    assert played.run(["export", "--json", "--campaign", f"by hand/{FILE}"]) != played.run(
        f"export --json --campaign {BACKUP}"
    )

    kept = played(f"restore {BACKUP}")["kept"]
    assert (played("export"), BACKUP.read_bytes(), JOURNAL.exists()) == (exported, backup, False)
    assert [one["hps"] for one in played(f"show --campaign {kept}")["characters"]] == [32] + [20] * 30


def test_a_journal_whose_campaign_has_gone_does_no_harm(played):
    exported = played(f"export --campaign {BACKUP}")
    kill_a_hit(played)
    FILE.unlink()
    assert played(f"restore {BACKUP}")["kept"] is None
    assert (played("export"), files().keys()) == (exported, {FILE, BACKUP})


def test_a_file_with_a_journal_of_its_own_is_put_right_first(played):
    kill_a_hit(played)
    before = files()
    line = f"restore {FILE} --campaign {BACKUP}"
    assert f'sickbay show --campaign "{FILE}"' in played.json(line, expect=2)["error"]["message"]
    assert files() == before
    played("show", line)
    assert hps(played, BACKUP) == 32


@pytest.mark.parametrize(
    "spoil",
    [
        lambda: FILE.write_text("Dear diary" * 50),
        lambda: os.truncate(FILE, 200),
        lambda: os.truncate(FILE, FILE.stat().st_size // 2),
    ],
)
def test_a_campaign_that_cannot_be_opened_is_kept_byte_for_byte(played, spoil):
    spoil()
    spoilt = FILE.read_bytes()
    assert Path(played(f"restore {BACKUP}")["kept"]).read_bytes() == spoilt
    assert hps(played) == 37


@pytest.mark.parametrize(
    "spoil",
    [
        lambda: altered(FILE, "UPDATE characters SET state = '{'"),
        lambda: altered(FILE, "DROP TABLE head"),
        lambda: os.truncate(FILE, FILE.stat().st_size - 1),
        lambda: FILE.write_bytes(b""),
    ],
)
def test_the_refusal_of_a_damaged_campaign_names_a_way_out_that_works(played, spoil):
    spoil()
    assert "sickbay restore FILE" in played.json("show", expect=2)["error"]["message"]
    played(f"restore {BACKUP}")
    assert hps(played) == 37


def scribble_on_an_index():
    with closing(sqlite3.connect(BACKUP)) as connection:
        [(page,)] = connection.execute(
            "SELECT rootpage FROM sqlite_master WHERE name = 'events_by_character'"
        )
    with BACKUP.open("r+b") as file:
        file.seek(page * 4096 - 100)
        file.write(b"\1" * 100)


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (BACKUP.unlink, "no file at"),
        (lambda: BACKUP.write_text('{"format":"sickbay-campaign"}' * 9), "JSON export"),
        (lambda: BACKUP.write_bytes(b""), "cut short"),
        (lambda: os.truncate(BACKUP, BACKUP.stat().st_size - 1), "cut short"),
        (lambda: os.truncate(BACKUP, BACKUP.stat().st_size // 2), "cut short"),
        (lambda: altered(BACKUP, "PRAGMA user_version = 99"), "newer Sickbay"),
        (lambda: altered(BACKUP, "PRAGMA application_id = 0"), "other program's"),
        (lambda: altered(BACKUP, "UPDATE characters SET state = '{'"), "damaged"),
        (lambda: altered(BACKUP, "UPDATE commands SET before = '{' WHERE revision = 1"), "damaged"),
        (scribble_on_an_index, "damaged"),
        (lambda: (BACKUP.unlink(), os.link(FILE, BACKUP)), "the campaign itself"),
    ],
)
def test_a_bad_backup_is_refused_and_no_file_changes(played, spoil, cause):
    spoil()
    before = files()
    message = played.refuses(f"restore {BACKUP}")
    assert (cause in message, str(BACKUP) in message, files()) == (True, True, before)


def test_another_programs_database_is_not_replaced(played):
    altered("accounts.db", "CREATE TABLE owed (sum)")
    before = files()
    assert "other program's" in played.refuses(f"restore {BACKUP} --campaign accounts.db")
    assert files() == before


@pytest.mark.parametrize("format", ["1", "2"])
def test_a_backup_of_an_older_format_is_upgraded_only_in_the_campaign(played, format):
    old = Path(shutil.copy(Path(__file__).parent / "formats" / format / "hyperlite.sickbay", "."))
    shutil.copy(old, "twin.sickbay")
    content = old.read_bytes()
    played(f"restore {old}")
    assert (old.read_bytes(), len(files())) == (content, 5)
    assert played("export") == played("export --campaign twin.sickbay")


def test_a_bot_can_guard_it_and_repeat_it(played):
    assert "not at revision 2" in played.refuses(f"restore {BACKUP} --if-revision 2")
    line = f"restore {BACKUP} --if-revision 3 --request-id a"
    first = played(line)
    played("hit Ann 1 --request-id b")
    assert (played(line), hps(played), len(files())) == (first, 36, 3)
    assert "different command" in played.refuses(f"restore {first['kept']} --request-id a")
    assert "different command" in played.refuses(f"restore {BACKUP} --request-id b")


def test_ctrl_c_says_whether_it_was_restored(played, monkeypatch):
    def interrupted(function):
        def call(*arguments):
            function(*arguments)
            raise KeyboardInterrupt

        return call

    for step, word, left in (("_carry_links", "not saved", 32), ("_replace", "saved", 37)):
        with monkeypatch.context() as patch:
            patch.setattr(restoring, step, interrupted(getattr(restoring, step)))
            assert played.run(f"restore {BACKUP}") == (130, "", f"Interrupted: {word}.\n")
        assert hps(played) == left


def test_the_library_restores_and_other_programs_follow(played):
    with Campaign.open(FILE) as campaign, Campaign.open(FILE) as other:
        assert other.show("Ann")["hps"] == 32
        kept = campaign.restore(BACKUP)["kept"]
        assert campaign.show("Ann")["hps"] == 37
        assert other.hit("Ann", 1)["characters"][0]["hps"] == 36
    FILE.write_text("Dear diary" * 50)
    Campaign.restore_file(kept, over=FILE)
    assert hps(played) == 32


def test_the_library_refuses_where_there_is_nothing_to_restore_over(played):
    with Campaign.new("hyperlite") as campaign, pytest.raises(SickbayError, match="in memory"):
        campaign.restore(BACKUP)
    with Campaign.open(FILE, decide=lambda question: campaign.restore(BACKUP)) as campaign:
        with pytest.raises(SickbayError, match="inside decide"):
            campaign.hit("Ann", "1d6")
        campaign.close()
        with pytest.raises(SickbayError, match="closed"):
            campaign.restore(BACKUP)
    assert hps(played) == 32
