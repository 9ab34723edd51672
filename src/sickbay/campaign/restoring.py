"""Putting a backup in a campaign's place.

It is written through SQLite and under its lock, and not moved there. So it is all or nothing, other programs
follow it, and the journal of a command that was killed is played into the file that it belongs to.
"""

import os
import shutil
import sqlite3
from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from time import strftime
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from sickbay.campaign import connections, schema
from sickbay.campaign.engine import Engine
from sickbay.campaign.links import (
    Links,
    carried_over,
    change_links,
    ended,
    new_secret,
    read_links,
    warnings_of_ended,
)
from sickbay.campaign.log import Log
from sickbay.campaign.new_files import cannot_write, new_file, unused_path
from sickbay.campaign.requests import PLAIN, Request
from sickbay.campaign.state import State
from sickbay.core.errors import Conflict, FileProblem, Illegal, SickbayError
from sickbay.core.fields import one_line
from sickbay.core.words import count

_RECEIPT = "restored"  # the key under which the last one is kept, apart from the history
_UNREADABLE = ("NOTADB", "CORRUPT")


class Restored(Struct, frozen=True):
    file: str
    kept: str | None  # the dated copy of what it replaced, if there was anything
    revision: int
    links_ended: tuple[str, ...]  # by the character's name
    summary: tuple[str, ...]
    request_id: str | None = None

    def document(self) -> dict[str, Any]:
        return {
            "file": self.file,
            "kept": self.kept,
            "revision": self.revision,
            "links_ended": list(self.links_ended),
            "summary": list(self.summary),
            "warnings": warnings_of_ended(self.links_ended),
        }


def restore(
    path: Path,
    file: Path,
    request: Request = PLAIN,
    *,
    called: Path | None = None,
    landing: Callable[[], None] = lambda: None,
) -> Restored:
    """The campaign at `path` may be damaged or missing. Messages give `file` the name `called`.

    `landing` is told when the write begins, after which Ctrl-C is not heard until it is done.
    """
    called = called or file
    if os.path.exists(path) and os.path.exists(file) and path.samefile(file):  # noqa: PTH110
        raise Illegal(f"{called} is the campaign itself. Name a backup of it.")
    with checked_copy(file, called) as backup:
        try:
            return _replace(path, backup, called, request, landing)
        except sqlite3.Error as error:
            raise connections.explained(path, error) from error
        except OSError as error:
            raise cannot_write(path, error) from None


@contextmanager
def checked_copy(file: Path, called: Path) -> Iterator[Engine]:
    """All of it is read, in a scratch copy, so that the file is neither upgraded nor written to."""
    if not os.path.isfile(file):  # noqa: PTH113
        raise FileProblem(f"There is no file at {called}. Name a backup, as made by: sickbay backup")
    if not file.stat().st_size:
        raise _damaged(called)
    with ExitStack() as stack:
        try:
            with closing(connections.connect(file.resolve(), "ro")) as source:
                connections.begin_reading(source)
                connections.verified_version(source, file, called)
                backup = stack.enter_context(_scratch_copy(source))
        except sqlite3.Error as error:
            raise _no_backup(called, error) from error
        if not backup or not _reads_whole(backup):
            raise _damaged(called)
        yield backup


@contextmanager
def _scratch_copy(source: sqlite3.Connection) -> Iterator[Engine | None]:
    """None if it is no campaign that can be played."""
    with TemporaryDirectory(prefix="sickbay-") as folder, ExitStack() as stack:
        connections.copy(source, path := Path(folder, "copy.sickbay"))
        try:
            engine = stack.enter_context(closing(Engine.open(path)))
            read_links(engine)  # which reads the present too
        except SickbayError:
            yield None
        else:
            yield engine


def _reads_whole(engine: Engine) -> bool:
    try:
        with engine.reading() as store:
            for command in Log(engine):
                store.snapshots(command.revision)
            return bool(engine.database.connection.execute("PRAGMA integrity_check(1)").fetchone()[0] == "ok")
    except SickbayError:
        return False


def _damaged(called: Path) -> FileProblem:
    return FileProblem(f"{called} is damaged or cut short, and nothing was changed. Try another backup.")


def _no_backup(called: Path, error: sqlite3.Error) -> FileProblem:
    match connections.kind_of(error):
        case "NOTADB":
            return FileProblem(
                f"{called} is not a Sickbay campaign or a backup of one. "
                "A JSON export or a spreadsheet is imported, into a new campaign."
            )
        case "READONLY":  # its own journal has to be played into it first
            return FileProblem(
                f"{called} was left in the middle of a command. To put it right, open it once: "
                f'sickbay show --campaign "{called}"',
                on_page=f"{called} was left in the middle of a command. To put it right, open it once.",
            )
        case "CANTOPEN" | "IOERR":
            return FileProblem(f"{called} cannot be read. Check that you are allowed to read it.")
        case "BUSY":
            return connections.explained(called, error)
    return _damaged(called)


def _replace(
    path: Path, backup: Engine, called: Path, request: Request, landing: Callable[[], None]
) -> Restored:
    dated = unused_path(path, f"before-restore-{strftime('%Y-%m-%d-%H%M')}")
    if not path.exists():
        _admit(None, called, request)
        path.touch()
    try:
        campaign = _locked(path)
    except sqlite3.Error as error:
        if connections.kind_of(error) not in _UNREADABLE:
            raise
        _admit(None, called, request)
        with new_file(dated) as copy, path.open("rb") as damaged:
            shutil.copyfileobj(damaged, copy)
        os.truncate(path, 0)
        campaign = _locked(path)
    with closing(campaign):
        has_content = connections.pragma(campaign, "page_count") > 0
        if has_content and connections.pragma(campaign, "application_id") != schema.APPLICATION_ID:
            raise connections.another_programs(path)
        with _scratch_copy(campaign) as present:
            if repeat := _admit(present, called, request):
                return repeat
            links_ended = _carry_links(present, backup)
        if has_content:
            connections.copy(campaign, dated)
        state, kept = backup.state(), str(dated) if dated.exists() else None
        summary = _summary(path, called, state, kept)
        restored = Restored(str(called), kept, state.head.revision, links_ended, summary, _id_of(request))
        with backup.writing() as store:
            store.put_aside(_RECEIPT, restored)
        landing()
        backup.database.connection.backup(campaign)
    return restored


def _locked(path: Path) -> sqlite3.Connection:
    """Until it is closed, so that no command can land between the dated copy and the restoring."""
    connection = connections.connect(path.resolve())
    try:
        connections.patiently(connection.execute, "BEGIN EXCLUSIVE")
        connection.execute("PRAGMA locking_mode = EXCLUSIVE")
        connection.rollback()
    except BaseException:
        connection.close()
        raise
    return connection


def _id_of(request: Request) -> str | None:
    return None if request.id is None else one_line(request.id)


def _admit(present: Engine | None, called: Path, request: Request) -> Restored | None:
    """The earlier reply to a repeated request. Refuses one that the campaign has moved past."""
    if present and (id := _id_of(request)) is not None:
        with present.reading() as store:
            last, is_taken = store.aside(_RECEIPT, Restored), store.receipt(id) is not None
        if last and (last.request_id, last.file) == (id, str(called)):
            return last
        if is_taken or (last and last.request_id == id):
            raise Conflict("That request id was used for a different command. Give each request its own.")
    if request.if_revision not in (None, present and present.state().head.revision):
        raise Conflict(
            f"The campaign is not at revision {request.if_revision}. Look at it again, then retry."
        )
    return None


def _carry_links(present: Engine | None, backup: Engine) -> tuple[str, ...]:
    """Returns the names of those whose links end."""
    links, everyone = read_links(backup), backup.state().roster.by_id
    held, holders = (read_links(present), present.state().roster.by_id) if present else (Links(), {})
    links = replace(carried_over(held, holders, links, everyone), edition=new_secret())
    change_links(backup, lambda _: links)
    return ended(held, holders, links, everyone)


def _summary(path: Path, called: Path, state: State, kept: str | None) -> tuple[str, ...]:
    extent = f"{count(len(state.characters), 'character')}, at revision {state.head.revision}"
    told = f"Restored {path.name} from {called}: {extent} ({state.game.title})."
    way_back = f"What it replaced is kept as {kept}. Undo cannot bring that back, but restoring it does."
    return (told, way_back) if kept else (told,)
