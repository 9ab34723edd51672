"""One import is one transaction: every file is read, and every fault found, before anything is added."""

from collections.abc import Iterable
from pathlib import Path
from typing import Any

from sickbay.campaign.actions import Import
from sickbay.campaign.engine import Engine
from sickbay.campaign.pending import Request
from sickbay.campaign.state import Outcome
from sickbay.core import limits
from sickbay.core.errors import FileProblem, Illegal, Malformed
from sickbay.core.game import Game
from sickbay.exp.game import Exp
from sickbay.files import archive, generator, spreadsheets, workbooks
from sickbay.files.batch import Batch
from sickbay.files.sources import SUFFIXES, Source, files_in, read_file, too_large

_NOT_ROSTERS = {
    b"SQLite format 3": "is a database. To use a campaign file, open it with --campaign.",
    b"\xd0\xcf\x11\xe0": "is an old-style or password-protected workbook. Save it as plain XLSX or CSV.",
}


def gather(
    files: Iterable[Path | Source],
    game: Game[Any] | None,
    *,
    update: bool = False,
    encoding: str | None = None,
) -> Import | archive.Archive:
    """The characters in these files, or the whole campaign in one. With no game, only the latter."""
    batch = Batch()
    everything = [one for file in files for one in (files_in(file) if isinstance(file, Path) else [file])]
    if not everything:
        raise FileProblem(f"There is nothing there to import. Sickbay reads {', '.join(SUFFIXES)}.")
    for file in everything:
        try:
            source = read_file(file) if isinstance(file, Path) else file
            if whole := archive.read_archive(source):
                if len(everything) > 1:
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
    return Import(tuple(batch.rows), tuple(batch.faults), tuple(batch.remarks), update)


def take_in(engine: Engine, gathered: Import | archive.Archive, request: Request) -> Outcome:
    if isinstance(gathered, Import):
        return engine.do(gathered, request)
    return archive.restore(engine, gathered, dry_run=request.dry_run)


def _read_roster(source: Source, game: Game[Any], encoding: str | None, batch: Batch) -> None:
    name = source.name
    if len(source.content) > limits.ROSTER_FILE_BYTES:
        raise too_large(name, limits.ROSTER_FILE_BYTES)
    for magic, explanation in _NOT_ROSTERS.items():
        if source.content.startswith(magic):
            raise Malformed(f"{name} {explanation}")

    if workbooks.is_workbook(source):
        found = False
        grids = {sheet: grid for sheet, grid in workbooks.sheets(source, batch.remarks).items() if grid}
        for sheet, grid in grids.items():
            title = f"{name}, sheet {sheet}" if len(grids) > 1 else name
            if spreadsheets.read_grid(title, grid, game.fields, batch):
                found = True
            else:
                batch.remarks.append(f"Skipped {title}: it has no Name column")
    else:
        text, read_as = source.text(encoding)
        if read_as == "cp1252" and not encoding and not text.isascii():
            batch.remarks.append(
                f"{name} was read as Windows-1252. If names look wrong, name another encoding (--encoding)"
            )
        if text.lstrip().startswith("{") or name.lower().endswith((".json", ".jsonl")):
            if not isinstance(game, Exp):
                raise Malformed(
                    f"{name} looks like an EXP persona record, and this campaign plays {game.title}."
                )
            generator.read_record(name, text, batch)
            return
        found = spreadsheets.read_delimited(name, text, game.fields, batch)
    if not found:
        raise Malformed(f"{name} has no header row with a Name column. Add one above the characters.")
