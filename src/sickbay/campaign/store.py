"""Every query. Each runs inside a transaction that its caller has begun."""

from collections.abc import Iterable
from functools import cache
from itertools import groupby
from operator import itemgetter
from typing import Any, TypeVar

from msgspec import Raw, json

from sickbay.campaign.database import Database
from sickbay.campaign.records import Command, Head, Line, Receipt, Record, Snapshot, Standing
from sickbay.core.character import C

T = TypeVar("T")
ABSENT = Raw(b"null")
LATEST = 2**62

_decoder = cache(json.Decoder)


def decoded(text: str | Raw, kind: type[T]) -> T:
    value: T = _decoder(kind).decode(text)  # type: ignore[arg-type]
    return value


def encoded(value: object) -> str:
    return json.encode(value).decode()


class Store:
    def __init__(self, database: Database) -> None:
        self._run = database.connection.execute
        self._run_many = database.connection.executemany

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
        self._run_many("DELETE FROM characters WHERE id = ?", absent)

    def append(self, command: Command, before: Snapshot, after: Snapshot) -> None:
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

    def command(self, revision: int) -> Command:
        query = "SELECT title, standing, summary FROM commands WHERE revision = ?"
        title, standing, summary = self._run(query, (revision,)).fetchone()
        records = self._run("SELECT record FROM events WHERE revision = ? ORDER BY place", (revision,))
        lines = None if summary == "null" else decoded(summary, tuple[Line, ...])
        return Command(
            revision, title, standing, lines, tuple(decoded(record, Record) for (record,) in records)
        )

    def title(self, revision: int | None) -> str | None:
        title: str | None = self._value("SELECT title FROM commands WHERE revision = ?", revision)
        return title

    def snapshots(self, revision: int) -> tuple[Snapshot, Snapshot]:
        before, after = self._run(
            "SELECT before, after FROM commands WHERE revision = ?", (revision,)
        ).fetchone()
        return decoded(before, Snapshot), decoded(after, Snapshot)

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

    def revisions(self, limit: int, before: int = LATEST, character: int | None = None) -> list[int]:
        """The newest commands, or those that concern one character, newest first."""
        source = "commands WHERE" if character is None else "events WHERE character = :character AND"
        query = (
            f"SELECT DISTINCT revision FROM {source} revision < :before ORDER BY revision DESC LIMIT :limit"
        )
        return [
            revision
            for (revision,) in self._run(query, {"character": character, "before": before, "limit": limit})
        ]

    def standings(self, limit: int) -> list[tuple[int, Standing]]:
        """Of the newest commands, newest first."""
        return self._run(
            "SELECT revision, standing FROM commands ORDER BY revision DESC LIMIT ?", (limit,)
        ).fetchall()

    def standing_events(self, character: int, limit: int) -> list[list[Record]]:
        """Her latest events that have not been undone: each command's in order, the newest command first."""
        query = """
            SELECT revision, record FROM events JOIN commands USING (revision)
            WHERE character = ? AND standing = 'done' ORDER BY revision DESC, place DESC LIMIT ?
        """
        commands = groupby(self._run(query, (character, limit)), itemgetter(0))
        return [[decoded(record, Record) for _, record in rows][::-1] for _, rows in commands]

    def receipt(self, request_id: str) -> Receipt | None:
        text = self._value("SELECT receipt FROM receipts WHERE request_id = ?", request_id)
        return decoded(text, Receipt) if text else None

    def receipts(self) -> dict[str, Receipt]:
        return {id: decoded(text, Receipt) for id, text in self._run("SELECT * FROM receipts")}

    def put_receipts(self, receipts: Iterable[tuple[str, Receipt]]) -> None:
        self._run_many(
            "INSERT OR REPLACE INTO receipts VALUES (?, ?)", ((id, encoded(r)) for id, r in receipts)
        )

    def aside(self, key: str, kind: type[T]) -> T | None:
        """Something kept apart from the history, which undo does not touch."""
        text = self._value("SELECT value FROM asides WHERE key = ?", key)
        return decoded(text, kind) if text else None

    def put_aside(self, key: str, value: object) -> None:
        self._run("INSERT OR REPLACE INTO asides VALUES (?, ?)", (key, encoded(value)))
