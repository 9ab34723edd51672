"""One import is one transaction: every file is read, and every fault found, before anything is added."""

import re
from collections.abc import Iterable
from pathlib import Path

from sickbay import games
from sickbay.campaign.engine import Engine
from sickbay.campaign.requests import Request
from sickbay.campaign.state import Outcome
from sickbay.commands.importing import Import
from sickbay.core import limits
from sickbay.core.character import Character
from sickbay.core.errors import FileProblem, Illegal, Malformed
from sickbay.core.game import Game
from sickbay.core.rows import Batch
from sickbay.files import archive, workbooks
from sickbay.files.delimited import read_delimited
from sickbay.files.sources import SUFFIXES, Source, files_in, read_encoding, read_file, too_large
from sickbay.files.spreadsheets import read_grid

_JSON = re.compile(r'\s*(?:\{\s*["}]|\[\s*[\[{"\]])')
_NAME_LINE = re.compile(r"(?im)^\W*(?:(?:persona|character)[ _]?)?name\W*?[:,;|\t]")
_NOT_ROSTERS = {
    b"SQLite format 3": "is a database. A campaign file or a backup is opened, not imported.",
    b"\xd0\xcf\x11\xe0": "is an old-style or password-protected workbook. Save it as plain XLSX or CSV.",
}


def gather(
    files: Iterable[Path | Source],
    game: Game[Character] | None,
    *,
    update: bool = False,
    bestiary: bool = False,
    encoding: str | None = None,
) -> Import | archive.Archive:
    """The characters in these files, or the whole campaign in one. With no game, only the latter."""
    batch, encoding = Batch(), read_encoding(encoding) if encoding else None
    everything = [one for file in files for one in (files_in(file) if isinstance(file, Path) else [file])]
    if not everything:
        raise FileProblem(f"There is nothing there to import. Sickbay reads {', '.join(SUFFIXES)}.")
    for file in everything:
        try:
            source = read_file(file) if isinstance(file, Path) else file
            if whole := archive.read_archive(source):
                if len(everything) > 1 or bestiary:
                    raise Malformed(
                        f"{source.name} is a whole campaign. Import it alone, into a new campaign."
                    )
                return whole
            if game is None:
                raise Illegal(
                    "There is no campaign to import characters into. Start one with: sickbay new --rules SET"
                )
            _read_roster(source, game, encoding, batch)
        except (Malformed, FileProblem) as fault:
            batch.faults.append(str(fault))
    if not (batch.rows or batch.faults or batch.remarks):
        batch.faults.append("There is a header, but no character below it.")
    if game is None:
        raise Malformed("\n".join(batch.faults))
    rows = (
        game.with_gear_from_notes(row) if row.loose_notes and not row.adds_gear else row for row in batch.rows
    )
    return Import(tuple(rows), tuple(batch.faults), tuple(batch.remarks), update, bestiary)


def take_in(engine: Engine, gathered: Import | archive.Archive, request: Request) -> Outcome:
    if isinstance(gathered, Import):
        return engine.do(gathered, request)
    return archive.restore(engine, gathered, dry_run=request.dry_run)


def _read_roster(source: Source, game: Game[Character], encoding: str | None, batch: Batch) -> None:
    name = source.name
    if len(source.content) > limits.ROSTER_FILE_BYTES:
        raise too_large(name, limits.ROSTER_FILE_BYTES)
    for magic, explanation in _NOT_ROSTERS.items():
        if source.content.startswith(magic):
            raise Malformed(f"{name} {explanation}")

    is_workbook = workbooks.is_workbook(source)
    if not (
        _read_workbook(source, game, batch) if is_workbook else _read_text(source, game, encoding, batch)
    ):
        apart = "" if is_workbook else ", with commas, semicolons or tabs between its headings"
        raise Malformed(f"{name} has no header row with a Name column. Add one above the characters{apart}.")


def _read_workbook(source: Source, game: Game[Character], batch: Batch) -> bool:
    found, grids = False, workbooks.sheets(source, batch.remarks)
    for sheet, grid in grids.items():
        title = f"{source.name}, sheet {sheet}" if len(grids) > 1 else source.name
        if read_grid(title, grid, game.fields, batch):
            found = True
        else:
            batch.remarks.append(f"Skipped {title}: it has no Name column")
    return found


def _read_page(name: str, text: str, game: Game[Character], batch: Batch) -> None:
    """A folder of AsciiDoc has an index and other prose among its characters."""
    if not (_NAME_LINE.search(text) and read_delimited(name, text, game.fields, batch)):
        batch.remarks.append(f"Skipped {name}: it is a page with no character on it")


def _read_text(source: Source, game: Game[Character], encoding: str | None, batch: Batch) -> bool:
    name, (text, read_as) = source.name, source.text(encoding)
    if not text.strip():
        raise Malformed(f"{name} is empty. Save it again.")
    if read_as == "cp1252" and not encoding and not text.isascii():
        batch.remarks.append(
            f"{name} was read as Windows-1252. If names look wrong, {source.name_its_encoding}"
        )
    for importer in game.importers():
        if importer.recognises(text):
            importer.read(name, text, batch)
            return True
    is_page = name.lower().endswith(".adoc")
    if not (is_page or _JSON.match(text) or name.lower().endswith((".json", ".jsonl"))):
        return read_delimited(name, text, game.fields, batch)
    for importer in (importer for other in games.every_game() for importer in other.importers()):
        if importer.recognises(text):
            raise Malformed(f"{name} looks like {importer.what}, and this campaign plays {game.title}.")
    if is_page:
        _read_page(name, text, game, batch)
        return True
    ours = " or ".join(["a Sickbay export", *(one.what for one in game.importers() if one.is_json)])
    raise Malformed(
        f"{name} is some other program's JSON, not {ours}. Save the characters as CSV, a row to each."
    )
