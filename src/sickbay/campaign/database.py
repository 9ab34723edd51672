"""The SQLite file: making it, opening it safely, transactions and copies."""

import os
import sqlite3
import stat
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Self
from urllib.parse import quote

import msgspec

from sickbay.campaign import schema
from sickbay.campaign.new_files import new_file, unused_path
from sickbay.campaign.records import Head
from sickbay.campaign.store import Store, encoded
from sickbay.core.errors import FileProblem

_LOCK_PATIENCE = 60  # seconds
_DAMAGED = "is damaged or cut short. Go back to a backup; this file has not been touched."
_READ_ONLY = "cannot be written: it or its folder is read-only. Copy it somewhere that you can write."
_TROUBLES = {
    "NOTADB": "is not a Sickbay campaign. Name another file.",
    "CORRUPT": _DAMAGED,
    "READONLY": _READ_ONLY,
    "CANTOPEN": "cannot be opened for writing. Check that it and its folder are not read-only.",
    "FULL": "cannot grow: the disk is full. Nothing was changed. Free some space and try again.",
    "IOERR": "could not be read or written, and nothing was changed. Check that the disk is not full.",
    "BUSY": f"has been locked by another program for {_LOCK_PATIENCE} seconds. Close that and try again.",
}


class Database:
    """The rollback journal, not WAL, keeps a campaign to one file that can be copied or mailed."""

    def __init__(self, path: Path | None) -> None:
        self.path = path
        self._file = path and Path(os.path.realpath(path))  # which outlasts a change of folder
        self.identity: object = self._file or self
        self.changes_saved = 0  # callers count theirs, and a transaction that fails takes them off again
        self._generation = 0  # it goes up whenever what was read before may no longer hold
        self._last_seen: tuple[int, int, int] | None = None
        self._cannot_write: FileProblem | None = None
        self._is_closed = False
        self.connection = _connect(None)
        self.store = Store(self.connection)

    @classmethod
    def create(cls, path: Path | None, head: Head) -> Self:
        """With no path, the campaign lives in memory."""
        fresh = cls(None)
        fresh.connection.executescript(
            f"PRAGMA application_id = {schema.APPLICATION_ID}; PRAGMA user_version = {schema.VERSION};"
            + schema.TABLES
        )
        fresh.connection.execute("INSERT INTO head VALUES (1, ?)", (encoded(head),))
        if path is None:
            return fresh
        with closing(fresh):
            fresh.copy_to(path)
        return cls.open(path)

    @classmethod
    def open(cls, path: Path) -> Self:
        database = cls(path)
        try:
            database._follow_the_file()
        except BaseException:
            database.close()
            raise
        return database

    def close(self) -> None:
        self._is_closed = True
        self.connection.close()

    @contextmanager
    def transaction(self, *, write: bool = False) -> Iterator[None]:
        """A writer takes its lock before it reads, so that it never acts on a stale state."""
        if self._is_closed:
            raise FileProblem("The campaign has been closed. Open it again.")
        if self.connection.in_transaction:
            yield
            return
        if self._file:
            self._follow_the_file()
        if write and self._cannot_write:
            raise self._cannot_write
        connection, changes_saved, rows_written = (
            self.connection,
            self.changes_saved,
            self.connection.total_changes,
        )
        try:
            connection.execute("BEGIN IMMEDIATE" if write else "BEGIN")
            yield
            connection.commit()
        except BaseException as error:
            if connection.in_transaction or isinstance(
                error, sqlite3.Error
            ):  # else Ctrl-C came just too late
                self.changes_saved = changes_saved
                self._generation += connection.total_changes != rows_written
                connection.rollback()
            if isinstance(error, sqlite3.Error | msgspec.DecodeError):
                raise _explained(self.path, error) from error
            raise
        if self._file and connection.total_changes != rows_written:
            self._last_seen = _stamp(self._file)

    def pulse(self) -> object:
        """It changes when anyone else has written, or a write of our own has come to nothing."""
        return self._generation, self._file and self._pragma("data_version")

    def copy_to(self, path: Path) -> None:
        """A new file, with the campaign as it stands between two commands."""
        with self.transaction():
            self._pragma("schema_version")  # takes the read lock
            _copy(self.connection, path)

    def _follow_the_file(self) -> None:
        """Someone may have moved or copied a backup over it, even one of an older format."""
        assert self.path and self._file
        stamp = _stamp(self._file)
        if stamp is None:
            raise FileProblem(
                f"There is no campaign at {self.path}. Start one with: sickbay new --rules exp-classic "
                "(or exp-revised, or hyperlite).",
                on_page=f"There is no campaign at {self.path}. Put the file back, or open another.",
            )
        if stamp == self._last_seen:
            return
        try:
            self._use(_connect(self._file))
            self._last_seen, self._cannot_write = stamp, None
            if self._verified_version(self.path) < schema.VERSION:
                self._upgrade(self._file)
        except BaseException as error:
            self._last_seen = None
            if isinstance(error, sqlite3.Error):
                raise _explained(self.path, error) from error
            raise

    def _use(self, connection: sqlite3.Connection) -> None:
        self.connection.close()
        self.connection, self.store = connection, Store(connection)
        self._generation += 1

    def _pragma(self, name: str) -> int:
        return int(self.connection.execute(f"PRAGMA {name}").fetchone()[0])

    def _verified_version(self, path: Path) -> int:
        with self.connection:
            self.connection.execute("BEGIN")
            application, version = self._pragma("application_id"), self._pragma("user_version")
            size = (self._file or path).stat().st_size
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

    def _upgrade(self, file: Path) -> None:
        """After a copy is made.

        A file that cannot be written is upgraded in memory, and can still be read.
        """
        with self.connection:
            try:
                self.connection.execute("BEGIN IMMEDIATE")
                found = self._pragma("user_version")  # another process may have got here first
                if found < schema.VERSION:
                    self.connection.execute(f"PRAGMA user_version = {found}")  # to learn if it can be written
                    with closing(_connect(file)) as reader:
                        _copy(reader, unused_path(file, f"format-{found}"))
            except (sqlite3.Error, FileProblem) as error:
                self.connection.rollback()
                self._cannot_write = error if isinstance(error, FileProblem) else _explained(self.path, error)
            else:
                self._migrate()
                return
        self.connection.backup(in_memory := _connect(None))
        self._use(in_memory)
        self._migrate()
        in_memory.execute("PRAGMA query_only = ON")

    def _migrate(self) -> None:
        for version in range(self._pragma("user_version"), schema.VERSION):
            try:
                schema.MIGRATIONS[version](self.connection)
            except (LookupError, TypeError, ValueError) as error:
                raise FileProblem(f"{self.path} {_DAMAGED}") from error
            self.connection.execute(f"PRAGMA user_version = {version + 1}")


def _connect(file: Path | None) -> sqlite3.Connection:
    # The whole path is quoted, slashes and all, or SQLite would take the \\host of a network share for a
    # URL's.
    address = f"file:{quote(os.fsencode(file), safe='')}?mode=rw" if file else ":memory:"
    return sqlite3.connect(
        address, uri=True, timeout=_LOCK_PATIENCE, isolation_level=None, check_same_thread=False
    )


def _stamp(file: Path) -> tuple[int, int, int] | None:
    try:
        found = file.stat()
    except OSError:
        return None
    return (found.st_ino, found.st_size, found.st_mtime_ns) if stat.S_ISREG(found.st_mode) else None


def _copy(source: sqlite3.Connection, path: Path) -> None:
    """Page by page, so that it takes no more memory for a long history."""
    with new_file(path):
        try:
            with closing(_connect(path.resolve())) as copy:
                copy.execute("PRAGMA journal_mode = OFF")  # a copy that fails is deleted, not rolled back
                source.backup(copy)
        except sqlite3.Error as error:
            raise _explained(path, error) from error


def _explained(path: Path | None, error: Exception) -> FileProblem:
    kind = [*getattr(error, "sqlite_errorname", "").split("_"), "", ""][1]
    return FileProblem(f"{path or 'The campaign'} {_TROUBLES.get(kind, _DAMAGED)}")
