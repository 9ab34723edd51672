"""The SQLite file: making it, opening it safely, transactions and copies."""

import os
import sqlite3
import stat
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Self

import msgspec
from msgspec.structs import replace

from sickbay import games
from sickbay.campaign import schema
from sickbay.campaign.connections import (
    begin_reading,
    connect,
    copy,
    damaged,
    explained,
    patiently,
    pragma,
    verified_version,
)
from sickbay.campaign.new_files import unused_path
from sickbay.campaign.records import Head
from sickbay.campaign.state import migrations_due
from sickbay.campaign.store import Store, encoded
from sickbay.core.errors import FileProblem
from sickbay.core.words import listed


class Database:
    """The rollback journal, not WAL, keeps a campaign to one file that can be copied or mailed."""

    def __init__(self, path: Path | None) -> None:
        self.path = path
        self.file = path and Path(os.path.realpath(path))  # which outlasts a change of folder
        self.identity: object = self.file or self
        self.changes_saved = 0  # callers count theirs, and a transaction that fails takes them off again
        self.before_writing: Callable[[], None] | None = None  # called under the lock, and may refuse
        self._generation = 0  # it goes up whenever what was read before may no longer hold
        self._last_seen: tuple[int, int, int] | None = None
        self._cannot_write: FileProblem | None = None
        self._is_closed = False
        self.connection = connect(None)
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

    def require_open(self) -> None:
        if self._is_closed:
            raise FileProblem("The campaign has been closed. Open it again.")

    @contextmanager
    def transaction(self, *, write: bool = False) -> Iterator[None]:
        """A writer takes its lock before it reads, so that it never acts on a stale state."""
        self.require_open()
        if self.connection.in_transaction:
            yield
            return
        if self.file:
            self._follow_the_file()
        if write and self._cannot_write:
            raise self._cannot_write
        connection, changes_saved, rows_written = (
            self.connection,
            self.changes_saved,
            self.connection.total_changes,
        )
        try:
            if not self.file:
                connection.execute("BEGIN")
            elif write:
                patiently(connection.execute, "BEGIN IMMEDIATE")
            else:
                begin_reading(connection)
            if write and self.before_writing:
                self.before_writing()
            yield
            patiently(connection.commit)
        except BaseException as error:
            if connection.in_transaction or isinstance(
                error, sqlite3.Error
            ):  # else Ctrl-C came just too late
                self.changes_saved = changes_saved
                self._generation += connection.total_changes != rows_written
                connection.rollback()
            if isinstance(error, sqlite3.Error | msgspec.DecodeError):
                raise explained(self.path, error) from error
            raise
        if self.file and connection.total_changes != rows_written:
            self._last_seen = _stamp(self.file)

    def pulse(self) -> object:
        """It changes when anyone else has written, or a write of our own has come to nothing."""
        return self._generation, self.file and pragma(self.connection, "data_version")

    def copy_to(self, path: Path) -> None:
        """A new file, with the campaign as it stands between two commands."""
        with self.transaction():
            copy(self.connection, path)

    def _follow_the_file(self) -> None:
        """Someone may have moved or copied a backup over it, even one of an older format."""
        assert self.path and self.file
        stamp = _stamp(self.file)
        if stamp is None:
            raise FileProblem(
                f"There is no campaign at {self.path}. Start one with: sickbay new --rules SET, "
                f"where SET is {listed(games.rule_sets(), 'or')}.",
                on_page=f"There is no campaign at {self.path}. Put the file back, or open another.",
            )
        if stamp == self._last_seen:
            return
        try:
            self._use(connect(self.file))
            self._last_seen, self._cannot_write = stamp, None
            with self.connection:
                begin_reading(self.connection)
                verified_version(self.connection, self.file, self.path)
                is_outdated = self._outdated_format()
            if is_outdated:
                self._upgrade(self.file)
        except BaseException as error:
            self._last_seen = None
            if isinstance(error, sqlite3.Error | msgspec.DecodeError):
                raise explained(self.path, error) from error
            raise

    def _outdated_format(self) -> str:
        """The file's own, or else its game's, as a name for the copy; nothing if both are up to date."""
        head, version = self.store.head(), pragma(self.connection, "user_version")
        of_its_game = f"rules-format-{head.game_format}" if migrations_due(head) else ""
        return f"format-{version}" if version < schema.VERSION else of_its_game

    def _use(self, connection: sqlite3.Connection) -> None:
        self.connection.close()
        self.connection, self.store = connection, Store(connection)
        self._generation += 1

    def _upgrade(self, file: Path) -> None:
        """After a copy is made.

        A file that cannot be written is upgraded in memory, and can still be read.
        """
        with self.connection:
            try:
                patiently(self.connection.execute, "BEGIN IMMEDIATE")
                if outdated := self._outdated_format():  # another process may have got here first
                    found = pragma(self.connection, "user_version")
                    self.connection.execute(f"PRAGMA user_version = {found}")  # to learn if it can be written
                    with closing(connect(file)) as reader:
                        copy(reader, unused_path(file, outdated))
            except (sqlite3.Error, FileProblem) as error:
                self.connection.rollback()
                self._cannot_write = error if isinstance(error, FileProblem) else explained(self.path, error)
            else:
                self._migrate()
                patiently(self.connection.commit)
                return
        with self.connection:
            begin_reading(self.connection)
            self.connection.backup(in_memory := connect(None))
        self._use(in_memory)
        self._migrate()
        in_memory.execute("PRAGMA query_only = ON")

    def _migrate(self) -> None:
        for version in range(pragma(self.connection, "user_version"), schema.VERSION):
            try:
                schema.MIGRATIONS[version](self.connection)
            except (LookupError, TypeError, ValueError) as error:
                raise damaged(self.path) from error
            self.connection.execute(f"PRAGMA user_version = {version + 1}")
        if migrations := migrations_due(head := self.store.head()):
            from sickbay.campaign.rewriting import rewrite_the_file

            try:
                rewrite_the_file(self.connection, migrations, whole=True)
                self.store.characters(games.load(head.rules).character_type)
            except Exception as error:  # which may be any, since it is a package's
                raise FileProblem(
                    f"{self.path} could not be brought up to this release of its game "
                    f"({type(error).__name__}: {error}), and is as it was."
                ) from error
            self.store.put_head(replace(head, game_format=head.game_format + len(migrations)))


def _stamp(file: Path) -> tuple[int, int, int] | None:
    try:
        found = file.stat()
    except OSError:
        return None
    return (found.st_ino, found.st_size, found.st_mtime_ns) if stat.S_ISREG(found.st_mode) else None
