"""Talking to SQLite: connecting, waiting for its locks, copying, and putting its errors into words."""

import os
import sqlite3
import threading
from collections.abc import Callable
from contextlib import closing
from pathlib import Path
from time import monotonic
from typing import Literal
from urllib.parse import quote

from sickbay.campaign import schema
from sickbay.campaign.new_files import new_file
from sickbay.core.errors import FileProblem
from sickbay.core.words import harmless

# Both in seconds. Python cannot hear Ctrl-C while SQLite waits, so the wait is made of many short ones.
_LOCK_PATIENCE = 60
_ONE_WAIT = 0.2
_is_ending = threading.Event()

_READ_ONLY = "cannot be written: it or its folder is read-only. Copy it somewhere that you can write."
_UNKNOWN = (
    "Either the game has changed without a migration, or the file is damaged and needs a backup restored."
)
_TROUBLES = {
    "NOTADB": "is not a Sickbay campaign. Name another file.",
    "READONLY": _READ_ONLY,
    "CANTOPEN": "cannot be opened for writing. Check that it and its folder are not read-only.",
    "FULL": "cannot grow: the disk is full. Nothing was changed. Free some space and try again.",
    "IOERR": "could not be read or written, and nothing was changed. Check that the disk is not full.",
    "BUSY": f"has been locked by another program for {_LOCK_PATIENCE} seconds. Close that and try again.",
}


def connect(file: Path | None, mode: Literal["rw", "ro"] = "rw") -> sqlite3.Connection:
    # The whole path is quoted, slashes and all, or SQLite would take the \\host of a network share for a
    # URL's.
    address = f"file:{quote(os.fsencode(file), safe='')}?mode={mode}" if file else ":memory:"
    return sqlite3.connect(
        address, uri=True, timeout=_ONE_WAIT, isolation_level=None, check_same_thread=False
    )


def patiently(step: Callable[..., object], *arguments: object) -> None:
    """For a step that takes a lock: beginning to write, a transaction's first read, or a commit."""
    began = monotonic()
    while True:
        try:
            step(*arguments)
            return
        except sqlite3.OperationalError as error:
            if kind_of(error) != "BUSY" or monotonic() - began > _LOCK_PATIENCE:
                raise
            if _is_ending.is_set():
                raise FileProblem(
                    "Sickbay was stopped while the file was locked. Nothing was changed."
                ) from None


def stop_waiting_for_locks() -> None:
    """For a process that is ending, since Ctrl-C reaches only its main thread."""
    _is_ending.set()


def begin_reading(connection: sqlite3.Connection) -> None:
    connection.execute("BEGIN")
    patiently(connection.execute, "PRAGMA schema_version")  # takes the read lock


def pragma(connection: sqlite3.Connection, name: str) -> int:
    return int(connection.execute(f"PRAGMA {name}").fetchone()[0])


def verified_version(connection: sqlite3.Connection, file: Path, path: Path) -> int:
    """The format of the file, which messages call `path`. Its caller holds the read lock."""
    application, version = pragma(connection, "application_id"), pragma(connection, "user_version")
    if not (size := file.stat().st_size):
        raise FileProblem(
            f"{path} is empty. Go back to a backup with: sickbay restore FILE. "
            "Or delete it and start a new campaign."
        )
    if application != schema.APPLICATION_ID:
        raise another_programs(path)
    if version > schema.VERSION:
        raise FileProblem(
            f"{path} was saved by a newer Sickbay (format {version}; this one reads up to "
            f"{schema.VERSION}). Upgrade Sickbay to open it."
        )
    is_whole = size >= pragma(connection, "page_count") * pragma(connection, "page_size")
    if not is_whole or (version < schema.VERSION and version not in schema.MIGRATIONS):
        raise damaged(path)
    return version


def copy(source: sqlite3.Connection, path: Path) -> None:
    """To a new file, page by page, so that it takes no more memory for a long history."""
    with new_file(path):
        try:
            with closing(connect(path.resolve())) as target:
                # A copy that fails is deleted, not rolled back.
                patiently(target.execute, "PRAGMA journal_mode = OFF")
                source.backup(target)
        except sqlite3.Error as error:
            raise explained(path, error) from error


def kind_of(error: Exception) -> str:
    """Such as BUSY, for any of SQLite's SQLITE_BUSY_… codes."""
    return [*getattr(error, "sqlite_errorname", "").split("_"), "", ""][1]


def explained(path: Path | None, error: Exception) -> FileProblem:
    trouble = _TROUBLES.get(kind_of(error))
    if "unknown field" in str(error):
        trouble = f"holds what its game does not know, and is untouched: {harmless(str(error))}. {_UNKNOWN}"
    return FileProblem(f"{path or 'The campaign'} {trouble}") if trouble else damaged(path)


def damaged(path: Path | None) -> FileProblem:
    told = f"{path or 'The campaign'} is damaged or cut short, and has not been touched. Go back to a backup"
    return FileProblem(f"{told} with: sickbay restore FILE", on_page=f"{told}, under Campaign.")


def another_programs(path: Path) -> FileProblem:
    return FileProblem(f"{path} is not a Sickbay campaign, but some other program's file. Name another.")
