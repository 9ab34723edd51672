"""Every query. Each runs inside a transaction that its caller has begun."""

import sqlite3
from collections.abc import Generator, Iterable, Iterator
from contextlib import closing
from functools import cache
from itertools import groupby
from operator import itemgetter
from typing import Any, TypeVar

from msgspec import Raw, json
from msgspec.structs import replace

from sickbay.campaign.records import Excerpt, Head, Line, PastCommand, Receipt, Record, Snapshot, Standing
from sickbay.commands.extras import ABSENT, Stored
from sickbay.core.character import C

T = TypeVar("T")
LATEST = 2**62

_decoder = cache(json.Decoder)


def decoded(text: str | Raw, kind: type[T]) -> T:
    value: T = _decoder(kind).decode(text)  # type: ignore[arg-type]
    return value


def encoded(value: object) -> str:
    return json.encode(value).decode()


def _revisions(character: int | None) -> str:
    source = "commands WHERE" if character is None else "events WHERE character = :character AND"
    return f"SELECT DISTINCT revision FROM {source}"


class Store:
    def __init__(self, connection: sqlite3.Connection) -> None:
        self._run = connection.execute
        self._run_many = connection.executemany

    def _value(self, query: str, *parameters: object) -> Any:
        row = self._run(query, parameters).fetchone()
        return row[0] if row else None

    def head(self) -> Head:
        return decoded(self._value("SELECT state FROM head") or "", Head)

    def put_head(self, head: Head) -> None:
        self._run("UPDATE head SET state = ?", (encoded(head),))

    def characters(self, kind: type[C]) -> list[C]:
        """Ids only grow, so their order is the roster's."""
        return [decoded(state, kind) for (state,) in self._run("SELECT state FROM characters ORDER BY id")]

    def put_characters(self, states: dict[int, Raw]) -> None:
        present = [(id, bytes(state).decode()) for id, state in states.items() if state != ABSENT]
        absent = [(id,) for id, state in states.items() if state == ABSENT]
        self._run_many("INSERT OR REPLACE INTO characters VALUES (?, ?)", present)
        if absent:
            self._run_many("DELETE FROM characters WHERE id = ?", absent)

    def extras(self) -> dict[str, Raw]:
        return {key: Raw(value.encode()) for key, value in self._run("SELECT key, value FROM extras")}

    def put_extras(self, changes: Stored) -> None:
        for key, value in changes.items():
            if value == ABSENT:
                self._run("DELETE FROM extras WHERE key = ?", (key,))
            else:
                self._run("INSERT OR REPLACE INTO extras VALUES (?, ?)", (key, bytes(value).decode()))

    def append(self, command: PastCommand, before: Snapshot, after: Snapshot) -> None:
        row = (
            command.revision,
            command.title,
            command.standing,
            *map(encoded, (command.summary, before, after)),
        )
        self._run("INSERT INTO commands VALUES (?, ?, ?, ?, ?, ?)", row)
        self._run_many(
            "INSERT INTO events VALUES (?, ?, ?, ?)",
            (
                (command.revision, place, event.character, encoded(event))
                for place, event in enumerate(command.events)
            ),
        )

    def command(self, revision: int) -> PastCommand:
        query = "SELECT record FROM events WHERE revision = ? ORDER BY place"
        return self._with_events(revision, self._run(query, (revision,)))

    def excerpt(self, revision: int, most: int, start: int = 0, character: int | None = None) -> Excerpt:
        """With a `character`, only her events and those about nobody."""
        source = "FROM events WHERE revision = :revision AND (:id IS NULL OR ifnull(character, :id) = :id)"
        values = {"revision": revision, "id": character, "most": most, "start": start}
        (total,) = self._run(f"SELECT count(*) {source}", values).fetchone()
        rows = self._run(f"SELECT record {source} ORDER BY place LIMIT :most OFFSET :start", values)
        command = self._with_events(revision, rows)
        return Excerpt(replace(command, summary=command.summary and command.summary[:most]), start, total)

    def _with_events(self, revision: int, rows: Iterable[tuple[str]]) -> PastCommand:
        query = "SELECT title, standing, summary FROM commands WHERE revision = ?"
        title, standing, summary = self._run(query, (revision,)).fetchone()
        lines = None if summary == "null" else decoded(summary, tuple[Line, ...])
        return PastCommand(revision, title, standing, lines, tuple(decoded(text, Record) for (text,) in rows))

    def title(self, revision: int | None) -> str | None:
        title: str | None = self._value("SELECT title FROM commands WHERE revision = ?", revision)
        return title

    def snapshots(self, revision: int) -> tuple[Snapshot, Snapshot]:
        before, after = self._run(
            "SELECT before, after FROM commands WHERE revision = ?", (revision,)
        ).fetchone()
        return decoded(before, Snapshot), decoded(after, Snapshot)

    def put_snapshots(self, revision: int, before: Snapshot, after: Snapshot) -> None:
        query = "UPDATE commands SET before = ?, after = ? WHERE revision = ?"
        self._run(query, (encoded(before), encoded(after), revision))

    def standing_snapshots_after(self, revision: int) -> Iterator[tuple[Snapshot, Snapshot]]:
        """Newest first."""
        query = (
            "SELECT before, after FROM commands WHERE standing = 'done' AND revision > ? ORDER "
            "BY revision DESC"
        )
        for before, after in self._run(query, (revision,)):
            yield decoded(before, Snapshot), decoded(after, Snapshot)

    def next_to_undo(self) -> int | None:
        revision: int | None = self._value("SELECT max(revision) FROM commands WHERE standing = 'done'")
        return revision

    def next_to_redo(self) -> int | None:
        revision: int | None = self._value("SELECT min(revision) FROM commands WHERE standing = 'undone'")
        return revision

    def put_standing(self, revision: int, standing: Standing) -> None:
        self._run("UPDATE commands SET standing = ? WHERE revision = ?", (standing, revision))

    def drop_undone(self) -> None:
        self._run("UPDATE commands SET standing = 'dropped' WHERE standing = 'undone'")

    def revision_back(self, steps: int, before: int, character: int | None) -> int | None:
        """So many back from the last command before a revision, counting all or one character's."""
        query = f"{_revisions(character)} revision < :edge ORDER BY revision DESC LIMIT 1 OFFSET :steps"
        row = self._run(query, {"character": character, "edge": before, "steps": steps}).fetchone()
        return int(row[0]) if row else None

    def revisions_after(self, revision: int, limit: int, character: int | None = None) -> list[int]:
        query = f"{_revisions(character)} revision > :edge ORDER BY revision LIMIT :limit"
        return [at for (at,) in self._run(query, {"character": character, "edge": revision, "limit": limit})]

    def standings(self, limit: int) -> list[tuple[int, Standing]]:
        """Of the newest commands, newest first."""
        return self._run(
            "SELECT revision, standing FROM commands ORDER BY revision DESC LIMIT ?", (limit,)
        ).fetchall()

    def standing_events(self, character: int, before: int) -> Generator[tuple[int, list[Record]], None, None]:
        """A character's events that have not been undone, by command, the newest first."""
        query = """
            SELECT revision, record FROM events CROSS JOIN commands USING (revision)
            WHERE character = ? AND revision < ? AND standing = 'done' ORDER BY revision DESC, place DESC
        """
        with closing(self._run(query, (character, before))) as rows:  # an open cursor would hold the lock
            for revision, own in groupby(rows, itemgetter(0)):
                yield revision, [decoded(record, Record) for _, record in own][::-1]

    def receipt(self, request_id: str) -> Receipt | None:
        text = self._value("SELECT receipt FROM receipts WHERE request_id = ?", request_id)
        return decoded(text, Receipt) if text else None

    def receipts(self) -> Iterator[tuple[str, Receipt]]:
        return ((id, decoded(text, Receipt)) for id, text in self._run("SELECT * FROM receipts"))

    def put_receipts(self, receipts: Iterable[tuple[str, Receipt]]) -> None:
        self._run_many(
            "INSERT OR REPLACE INTO receipts VALUES (?, ?)", ((id, encoded(r)) for id, r in receipts)
        )

    def aside(self, key: str, kind: type[T]) -> T | None:
        """Something kept apart from the history, which undo does not touch."""
        text = self._value("SELECT value FROM asides WHERE key = ?", key)
        return decoded(text, kind) if text else None

    def asides(self, prefix: str, kind: type[T]) -> list[T]:
        rows = self._run("SELECT value FROM asides WHERE key GLOB ? ORDER BY key", (f"{prefix}*",))
        return [decoded(text, kind) for (text,) in rows]

    def drop_asides(self, prefix: str) -> None:
        self._run("DELETE FROM asides WHERE key GLOB ?", (f"{prefix}*",))

    def put_aside(self, key: str, value: object) -> None:
        self._run("INSERT OR REPLACE INTO asides VALUES (?, ?)", (key, encoded(value)))
