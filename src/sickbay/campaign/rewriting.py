"""Bringing every stored character to a newer format: on the roster, in the bestiary, and in the history."""

import sqlite3
from collections.abc import Mapping, Sequence
from typing import Any

from msgspec import Raw, json
from msgspec.structs import replace

from sickbay.campaign.records import Snapshot, Standing
from sickbay.campaign.store import Store
from sickbay.commands.extras import ABSENT, CREATURE
from sickbay.core.parts.keys import Migration


class Rewriter:
    """It works on plain JSON. `steps` must be given the history's commands newest first.

    The history keeps only by how much a count has drifted, under the count's name. A game's migration may
    rename it, so with `roster` given, the characters are written out whole.
    """

    def __init__(self, migrations: Sequence[Migration], roster: Mapping[int, Raw] | None = None) -> None:
        self._migrations, self._roster = migrations, None if roster is None else dict(roster)

    def character(self, stored: Raw) -> Raw:
        if stored == ABSENT:
            return stored
        character: dict[str, Any] = json.decode(stored)
        for migration in self._migrations:
            character = migration(character)
        return Raw(json.encode(character))

    def extras(self, stored: Mapping[str, Raw]) -> dict[str, Raw]:
        return {
            key: self.character(one) if key.startswith(f"{CREATURE} ") else one for key, one in stored.items()
        }

    def steps(self, standing: Standing, before: Snapshot, after: Snapshot) -> tuple[Snapshot, Snapshot]:
        if self._roster is not None and standing == "done":
            was = {
                id: _undrifted(self._roster[id], drift.moved) for drift in after.drifts for id in drift.ids
            }
            before = replace(before, characters=before.characters | was)
            after = replace(
                after, characters=after.characters | {id: self._roster[id] for id in was}, drifts=()
            )
            self._roster |= before.characters
        return self._snapshot(before), self._snapshot(after)

    def _snapshot(self, old: Snapshot) -> Snapshot:
        characters = {id: self.character(stored) for id, stored in old.characters.items()}
        return replace(old, characters=characters, extras=self.extras(old.extras))


def _undrifted(stored: Raw, moved: Mapping[str, int]) -> Raw:
    character = json.decode(stored)
    return Raw(json.encode(character | {key: character.get(key, 0) - by for key, by in moved.items()}))


def rewrite_the_file(connection: sqlite3.Connection, migrations: Sequence[Migration], *, whole: bool) -> None:
    store = Store(connection)
    roster = {id: Raw(state.encode()) for id, state in connection.execute("SELECT id, state FROM characters")}
    rewriter = Rewriter(migrations, roster if whole else None)
    store.put_characters({id: rewriter.character(stored) for id, stored in roster.items()})
    store.put_extras(rewriter.extras(store.extras()))
    for revision, standing in store.standings(-1):
        if (new := rewriter.steps(standing, *(old := store.snapshots(revision)))) != old:
            store.put_snapshots(revision, *new)
