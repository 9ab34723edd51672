"""A campaign stored by any release opens whole. The fixtures come from `scripts.format_fixture`."""

import json
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from sickbay import games
from sickbay.campaign import schema
from sickbay.campaign.engine import Engine
from sickbay.campaign.links import Links, read_links

FORMATS = Path(__file__).parent / "formats"
FIXTURES = sorted(FORMATS.glob("*/*.sickbay"))
each_fixture = pytest.mark.parametrize(
    "fixture", FIXTURES, ids=lambda path: f"{path.parent.name}/{path.stem}"
)
WORDING = ("condition", "outlook")


def holds(now, then):
    """A later release may add keys, and reword a sheet."""
    if isinstance(then, dict):
        return all(key in now and (key in WORDING or holds(now[key], value)) for key, value in then.items())
    if isinstance(then, str) and isinstance(now, str) and now.startswith(f"{then}; then "):
        return True  # the referee is told of what follows an effect in secret
    if isinstance(then, list):
        return len(now) == len(then) and all(map(holds, now, then))
    return now == then


def test_every_format_has_a_fixture_for_each_rule_set():
    assert sorted({int(path.parent.name) for path in FIXTURES}) == list(range(1, schema.VERSION + 1))
    assert {path.stem for path in FIXTURES if path.parent.name == str(schema.VERSION)} == set(games.BUILT_IN)


@each_fixture
@pytest.mark.parametrize("exported", [False, True])
def test_it_opens_whole_and_plays_on(sickbay, fixture, exported):
    if exported:
        sickbay(["import", str(fixture.with_suffix(".json"))])
    else:
        shutil.copy(fixture, "campaign.sickbay")
    said = json.loads(fixture.with_suffix(".said.json").read_text(encoding="utf-8"))
    assert holds({"show": sickbay("show"), "log": sickbay("log --all"), **sickbay("pending")}, said)
    assert sickbay("add Zoë --request-id zoë")["characters"][0]["name"] == "Zoë"
    assert sickbay("answer --rest")["revision"] == said["show"]["revision"] + 1

    played_on, steps = sickbay("rest 1y", "show")["characters"], 0
    while sickbay.run("undo")[0] == 0:
        steps += 1
    assert (sickbay("show")["characters"], sickbay("show")["clock_seconds"]) == ([], 0)
    assert sickbay(*["redo"] * steps, "show")["characters"] == played_on


@each_fixture
def test_the_web_tables_links_are_kept(tmp_path, fixture):
    with closing(Engine.open(Path(shutil.copy(fixture, tmp_path)))) as engine:
        assert read_links(engine) == Links("referee-secret", {1: "player-secret"}, real_dice=True)


@pytest.fixture
def next_format(classic, monkeypatch):
    """Takes a migration, and makes this release one that needs it."""
    classic("add Ann hpm=9")

    def release(migration):
        monkeypatch.setitem(schema.MIGRATIONS, schema.VERSION, migration)
        monkeypatch.setattr(schema, "VERSION", schema.VERSION + 1)
        return Path("campaign.sickbay").read_bytes(), Path(f"campaign-format-{schema.VERSION - 1}.sickbay")

    return release


def dump(path):
    with closing(sqlite3.connect(path)) as connection:
        return [*connection.execute("PRAGMA user_version"), *connection.iterdump()]


def test_a_migration_runs_once_after_a_backup(classic, next_format):
    before = dump("campaign.sickbay")
    _, backup = next_format(
        lambda file: file.execute("UPDATE characters SET state = replace(state, 'Ann', 'AAnn')")
    )
    assert classic("show", "show")["characters"][0]["name"] == "AAnn"
    assert dump(backup) == before


def test_a_migration_that_fails_changes_nothing(classic, next_format):
    before, _ = next_format(lambda file: (file.execute("DELETE FROM characters"), file.execute("nonsense")))
    classic.json("show", expect=2)
    assert Path("campaign.sickbay").read_bytes() == before
