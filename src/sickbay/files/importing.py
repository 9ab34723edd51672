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
from sickbay.files import archive, strangers, workbooks
from sickbay.files.delimited import read_delimited
from sickbay.files.sources import SUFFIXES, Source, files_in, read_encoding, read_file, too_large
from sickbay.files.spreadsheets import read_grid

_JSON = re.compile(r'\s*(?:\{\s*["}]|\[\s*[\[{"\]])')
_OPENING = 1_000  # letters
_EXPORTS_LABEL = re.compile(rf'\{{\s*"format":\s*"{archive.FORMAT}"')
_NAME_LINE = re.compile(r"(?im)^\W*(?:(?:persona|character)[ _]?)?name\W*?[:,;|\t]")
_A_PICTURE = "is a picture, not a roster. Type the characters into a spreadsheet, and import that."
_NOT_ROSTERS = {
    b"SQLite format 3": "is a database. A campaign file or a backup is opened, not imported.",
    b"\xd0\xcf\x11\xe0": "is an old-style or password-protected workbook. Save it as plain XLSX or CSV.",
    b"%PDF-": "is a PDF, not a roster. Copy its table into a spreadsheet, and import that.",
    b"\x89PNG": _A_PICTURE,
    b"\xff\xd8\xff": _A_PICTURE,
}


Gathered = Import | archive.Archive


def gather(
    files: Iterable[Path | Source],
    game: Game[Character] | None,
    *,
    update: bool = False,
    bestiary: bool = False,
    encoding: str | None = None,
) -> Gathered:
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
    rows = [
        game.files.with_gear_from_notes(row) if row.loose_notes and not row.adds_gear else row
        for row in batch.rows
    ]
    if batch.remarks and any(new.cells != old.cells for new, old in zip(rows, batch.rows, strict=True)):
        batch.remarks.append("Such gear as could be made out in the notes is in play as well")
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


def _read_table(name: str, text: str, game: Game[Character], batch: Batch) -> bool:
    """What the file is comes before any fault in its supposed rows."""
    rows, faults = len(batch.rows), len(batch.faults)
    try:
        try:
            return read_delimited(name, text, game.fields, batch)
        finally:
            strangers.refuse_stranger(name, text, batch.rows[rows:], game.fields)
    except strangers.NotARoster:
        del batch.rows[rows:], batch.faults[faults:]
        raise


def _read_page(name: str, text: str, game: Game[Character], batch: Batch) -> None:
    """A folder of AsciiDoc has an index and other prose among its characters."""
    if not (_NAME_LINE.search(text) and read_delimited(name, text, game.fields, batch)):
        batch.remarks.append(f"Skipped {name}: it is a page with no character on it")


def _read_text(source: Source, game: Game[Character], encoding: str | None, batch: Batch) -> bool:
    name, (text, read_as) = source.name, source.text(encoding) if source.content else ("", "")
    if not text.strip():
        raise Malformed(f"{name} is empty. Save it again.")
    if "\0" in text:
        raise Malformed(
            f"{name} holds binary data, not a roster. If it is text, save it as CSV UTF-8, or "
            f"{source.name_its_encoding}."
        )
    if read_as == "cp1252" and not encoding and not text.isascii():
        batch.remarks.append(
            f"{name} was read as Windows-1252. If names look wrong, {source.name_its_encoding}"
        )
    for importer in game.files.importers():
        if importer.recognises(text):
            importer.read(name, text, batch)
            return True
    if _EXPORTS_LABEL.search(text[:_OPENING]):
        raise Malformed(f"{name} is a campaign export with other text around it. Leave only the JSON.")
    is_page = name.lower().endswith(".adoc")
    if not (is_page or _JSON.match(text) or name.lower().endswith((".json", ".jsonl"))):
        return _read_table(name, text, game, batch)
    for importer in (importer for _, other in games.every_game() for importer in other.files.importers()):
        if importer.recognises(text):
            raise Malformed(f"{name} looks like {importer.what}, and this campaign plays {game.title}.")
    if is_page:
        _read_page(name, text, game, batch)
        return True
    ours = " or ".join(["a Sickbay export", *(one.what for one in game.files.importers() if one.is_json)])
    raise Malformed(
        f"{name} is some other program's JSON, not {ours}. Save the characters as CSV, a row to each."
    )
