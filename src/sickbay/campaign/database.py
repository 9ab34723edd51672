"""The SQLite file: making it, opening it safely, transactions and copies."""

import os
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

import msgspec

from sickbay.campaign import schema
from sickbay.campaign.records import Head
from sickbay.core.errors import Conflict, FileProblem

_LOCK_PATIENCE = 60  # seconds
_DAMAGED = "is damaged or cut short. Go back to a backup; this file has not been touched."
_READ_ONLY = "cannot be written: it or its folder is read-only. Copy it somewhere that you can write."
_TROUBLES = {
    "NOTADB": "is not a Sickbay campaign. Name another file with --campaign.",
    "CORRUPT": _DAMAGED,
    "READONLY": _READ_ONLY,
    "CANTOPEN": "cannot be opened for writing. Check that it and its folder are not read-only.",
    "FULL": "cannot grow: the disk is full. Nothing was changed. Free some space and try again.",
    "IOERR": "could not be read or written, and nothing was changed. Check that the disk is not full.",
    "BUSY": f"has been locked by another program for {_LOCK_PATIENCE} seconds. Close that and try again.",
}


class Database:
    """The rollback journal, not WAL, keeps a campaign to one file that can be copied or mailed."""

    def __init__(self, connection: sqlite3.Connection, path: Path | None) -> None:
        self.connection = connection
        self.path = path

    @classmethod
    def create(cls, path: Path | None, head: Head) -> "Database":
        """With no path, the campaign lives in memory."""
        connection = sqlite3.connect(":memory:", isolation_level=None, check_same_thread=False)
        connection.executescript(
            f"PRAGMA application_id = {schema.APPLICATION_ID}; PRAGMA user_version = {schema.VERSION};"
            + schema.TABLES
        )
        connection.execute("INSERT INTO head VALUES (1, ?)", (msgspec.json.encode(head).decode(),))
        if path is None:
            return cls(connection, None)
        with closing(connection):
            write_new_file(path, connection.serialize())
        return cls.open(path)

    @classmethod
    def open(cls, path: Path) -> "Database":
        if not os.path.isfile(path):  # noqa: PTH113 (Path.is_file raises on a name that is too long)
            raise FileProblem(
                f"There is no campaign at {path}. Start one with: sickbay new --rules exp-classic "
                "(or exp-revised, or hyperlite)."
            )
        with _explained(path):
            connection = sqlite3.connect(
                f"{path.resolve().as_uri()}?mode=rw",
                uri=True,
                timeout=_LOCK_PATIENCE,
                isolation_level=None,
                check_same_thread=False,
            )
        database = cls(connection, path)
        try:
            if database._verified_version(path) < schema.VERSION:
                database._migrate(path)
        except BaseException:
            connection.close()
            raise
        return database

    def close(self) -> None:
        self.connection.close()

    @contextmanager
    def transaction(self, *, write: bool = False) -> Iterator[None]:
        """A writer takes its lock before it reads, so that it never acts on a stale state."""
        with _explained(self.path):
            if self.connection.in_transaction:
                yield
                return
            self.connection.execute("BEGIN IMMEDIATE" if write else "BEGIN")
            try:
                yield
                self.connection.commit()
            finally:
                self.connection.rollback()

    def pulse(self) -> int:
        """A number that changes when any other connection has written."""
        with _explained(self.path):
            return self._pragma("data_version")

    def image(self) -> bytes:
        """The whole file as it stands between two commands."""
        with self.transaction():
            self._pragma("schema_version")  # takes the read lock
            return self.connection.serialize()

    def _pragma(self, name: str) -> int:
        return int(self.connection.execute(f"PRAGMA {name}").fetchone()[0])

    def _verified_version(self, path: Path) -> int:
        with self.transaction():
            application, version = self._pragma("application_id"), self._pragma("user_version")
            size = path.stat().st_size
            whole = size >= self._pragma("page_count") * self._pragma("page_size")
        if not size:
            raise FileProblem(f"{path} is empty. Go back to a backup, or delete it and start a new campaign.")
        if application != schema.APPLICATION_ID:
            raise FileProblem(
                f"{path} is not a Sickbay campaign, but some other program's file. Name another."
            )
        if version > schema.VERSION:
            raise FileProblem(
                f"{path} was saved by a newer Sickbay (format {version}; this one reads up to "
                f"{schema.VERSION}). Upgrade Sickbay to open it."
            )
        if not whole or (version < schema.VERSION and version not in schema.MIGRATIONS):
            raise FileProblem(f"{path} {_DAMAGED}")
        return version

    def _migrate(self, path: Path) -> None:
        with self.transaction(write=True):
            found = self._pragma("user_version")  # another process may have got here first
            if found < schema.VERSION:
                write_new_file(unused_path(path, f"format-{found}"), self.image())
            for version in range(found, schema.VERSION):
                schema.MIGRATIONS[version](self.connection)
                self.connection.execute(f"PRAGMA user_version = {version + 1}")


@contextmanager
def _explained(path: Path | None) -> Iterator[None]:
    try:
        yield
    except sqlite3.ProgrammingError:
        raise FileProblem("The campaign has been closed. Open it again.") from None
    except sqlite3.Error as error:
        kind = [*getattr(error, "sqlite_errorname", "").split("_"), "", ""][1]
        raise FileProblem(f"{path or 'The campaign'} {_TROUBLES.get(kind, _DAMAGED)}") from error
    except msgspec.DecodeError as error:
        raise FileProblem(f"{path or 'The campaign'} {_DAMAGED}") from error


def unused_path(beside: Path, tag: str) -> Path:
    path, number = beside.with_name(f"{beside.stem}-{tag}{beside.suffix}"), 1
    while path.exists():
        number += 1
        path = beside.with_name(f"{beside.stem}-{tag}-{number}{beside.suffix}")
    return path


def write_new_file(path: Path, content: bytes) -> None:
    """Never over an existing file, and never half of one."""
    try:
        file = path.open("xb")
    except FileExistsError:
        raise Conflict(f"{path} already exists, and will not be replaced. Name another file.") from None
    except OSError as error:
        raise cannot_write(path, error) from None
    try:
        with file:
            file.write(content)
            file.flush()
            os.fsync(file.fileno())
    except OSError as error:
        path.unlink()
        raise cannot_write(path, error) from None


def cannot_write(path: Path, error: OSError) -> FileProblem:
    return FileProblem(f"{path} cannot be written: {error.strerror}. Check the folder, or name another.")
