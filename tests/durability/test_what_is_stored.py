"""What the file keeps, and what it does not need to."""

import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from sickbay import Campaign

FILE = Path("campaign.sickbay")
FORMAT_1 = Path(__file__).parent / "formats" / "1"


def test_a_wait_does_not_store_everyone_anew(tmp_path):
    with Campaign.new("exp-classic", tmp_path / FILE) as campaign:
        campaign.add("Guard", {"genus": "feline", "age": 20, "notes": "x" * 5000}, count=20)
        campaign.wait("1u")
        size = (tmp_path / FILE).stat().st_size
        for _ in range(50):
            campaign.wait("1u")
    assert (tmp_path / FILE).stat().st_size - size < 20 * 5000


def test_waits_are_undone_and_redone_to_the_second(classic):
    classic("add Ann genus=feline age=20 hps=9/20", "add Bob hps=-1/200", "add Cy age=9 stasis=yes")
    lines = ["wait 1s", "wait 7s", "hit Ann 1", "rest 5s", "remove Cy", "wait 3s", "wait 1min"]
    states = [classic("show")["characters"], *(classic(line, "show")["characters"] for line in lines)]
    assert [classic("undo", "show")["characters"] for _ in lines] == states[-2::-1]
    assert [classic("redo", "show")["characters"] for _ in lines] == states[1:]


def test_a_repeated_wait_gives_its_first_reply_after_others(classic):
    classic("add Ann genus=feline age=20", "wait 1s")
    first = classic("wait 1d --request-id once")
    classic("wait 3d", "wait 2d")
    assert classic("wait 1d --request-id once")["characters"] == first["characters"]


def test_two_stored_names_that_differ_by_a_quote_go_by_their_spelling(classic):
    classic(["add", "K'tha", "hpm=10"], "add Twin hpm=20")
    with closing(sqlite3.connect(FILE)) as connection, connection:
        connection.execute("UPDATE characters SET state = replace(state, 'Twin', 'K’tha')")
    classic(["hit", "K’tha", "1"], ["hit", "K'tha", "2"])
    assert [one["hps"] for one in classic("show")["characters"]] == [8, 19]


def test_sqlite_need_not_serialize(classic, monkeypatch):
    class Plain(sqlite3.Connection):
        serialize = deserialize = None

    connect = sqlite3.connect
    monkeypatch.setattr(sqlite3, "connect", lambda *given, **more: connect(*given, **more, factory=Plain))
    classic("add Ann", "backup copy.sickbay", "new --rules hyperlite --campaign new.sickbay")
    with Campaign.new("hyperlite") as campaign:
        campaign.backup("memory.sickbay")
    assert classic("show --campaign copy.sickbay")["characters"][0]["name"] == "Ann"
    assert classic("show --campaign memory.sickbay")["characters"] == []


@pytest.mark.parametrize("name", ["100%41.sickbay", "a#b c.sickbay", "Zoë 日本.sickbay"])
def test_a_path_is_not_read_as_an_address(sickbay, name):
    sickbay(["new", "--rules", "hyperlite", "--campaign", name], ["add", "Ann", "--campaign", name])
    assert [path.name for path in Path().iterdir()] == [name]


def test_format_1_hides_a_healer_who_is_hidden_later(sickbay):
    """Its events did not say whom they mention, so the migration has to work that out."""
    shutil.copy(FORMAT_1 / "exp-classic.sickbay", FILE)
    with closing(sqlite3.connect(FILE)) as connection, connection:
        edit = "UPDATE events SET record = replace(record, 'Resting is treated', 'Resting is treated by Old')"
        connection.execute(edit)
    assert "by Old" in sickbay.text("log --as Resting --all")
    sickbay("set Old visible=hidden")
    assert "Old" not in sickbay.text("log --as Resting --all")
