"""Commands that read and write files. Their libraries are imported only when they run."""

import io
import os
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click
from msgspec import json

from sickbay.campaign.engine import Engine
from sickbay.campaign.state import game_of
from sickbay.cli import terminal
from sickbay.cli.console import Console, escaped_json
from sickbay.cli.options import FOR_BOTS, ROLLS, command, name_argument
from sickbay.commands.declaration import Change
from sickbay.commands.importing import Import
from sickbay.core.errors import FileProblem, Malformed
from sickbay.core.words import harmless
from sickbay.present import documents

if TYPE_CHECKING:
    from sickbay.present.pages import Pages

_FILE = click.Path(path_type=Path)
_FORMAT_OF_SUFFIX = {".csv": "csv", ".md": "markdown"}
_NOT_WRITTEN = (".xlsx", ".xls", ".ods", ".tsv")
_PROGRESS_FROM = 500  # rows
_PRINTING_PROGRESS_FROM = 200  # sheets

_LETTERS_AT_ONCE = 100_000

PAPER: dict[str, Any] = {
    "type": click.Choice(["a4", "letter"], case_sensitive=False),
    "default": "a4",
    "help": "A4 unless you say.",
}


@contextmanager
def _progress(console: Console, label: str, length: int, shown_from: int) -> Iterator[Callable[[int], None]]:
    if length < shown_from:
        yield lambda steps: None
        return
    bar: Any = click.progressbar(length=length, label=label, file=console.err, update_min_steps=length // 100)
    with bar:
        yield bar.update


@command("import Records/Players\nimport party.xlsx --update --dry-run", ROLLS, name="import")
@click.argument("paths", nargs=-1, required=True, type=_FILE, metavar="FILE...")
@click.option("--dry-run", is_flag=True, help="Show what would be imported, and change nothing.")
@click.option("--update", is_flag=True, help="Change those who are already on the roster.")
@click.option("--encoding", metavar="NAME", help="Such as cp1251, if not Unicode or Windows-1252.")
@click.option("--bestiary", is_flag=True, help="Put them in the bestiary, and not on the roster.")
def import_(
    console: Console,
    paths: tuple[Path, ...],
    dry_run: bool,
    update: bool,
    encoding: str | None,
    bestiary: bool,
) -> None:
    """Import persona records, spreadsheets or an exported campaign."""
    from sickbay.files.importing import gather, take_in

    console.require_own_files()
    is_new = not console.path.exists()
    game = None if is_new else console.engine.state().game
    gathered = gather(_expanded(paths), game, update=update, bestiary=bestiary, encoding=encoding)
    if is_new and not isinstance(gathered, Import):
        game_of(gathered.head)  # so that a game that is missing is refused as such
        # Tried in memory first, so that a damaged export leaves no file behind.
        console.use(Engine.create(None, gathered.head.rules))
        if not dry_run:
            take_in(console.engine, gathered, console.request(dry_run=True))
            console.use(Engine.create(console.path, gathered.head.rules))
    rows = len(gathered.rows) if isinstance(gathered, Import) else 0
    with _progress(console, "Importing", rows, _PROGRESS_FROM) as advance:
        console.engine.progress = partial(advance, 1)
        outcome = take_in(console.engine, gathered, console.request(dry_run=dry_run))
    console.tell(outcome, {"dry_run": dry_run})
    if dry_run and not console.json:
        console.say(["", terminal.bold("That was a dry run: nothing was imported.")])


def _expanded(paths: tuple[Path, ...]) -> Iterator[Path]:
    """Windows' shells leave * and ? to the program. Only here, since elsewhere "Rat*" means names."""
    from glob import glob

    for path in paths:
        pattern = str(path).replace("[", "[[]")
        matches = [] if os.path.lexists(path) else glob(pattern)  # noqa: PTH207
        yield from sorted(map(Path, matches)) or [path]


@command("export --output campaign.json\nexport --output roster.csv\nexport --format markdown --since 120")
@click.option(
    "--format",
    "form",
    type=click.Choice(["json", "csv", "markdown"], case_sensitive=False),
    help="Else by the file's ending, else json.",
)
@click.option("--output", "-o", type=_FILE, metavar="FILE", help="Else it is printed.")
@click.option("--since", type=click.IntRange(0), metavar="REVISION", help="Where the Markdown log begins.")
@click.option("--bestiary", is_flag=True, help="A CSV of the bestiary, and not of the roster.")
def export(
    console: Console, form: str | None, output: Path | None, since: int | None, bestiary: bool
) -> None:
    """Export the campaign (json), roster (csv) or log (markdown)."""
    from sickbay.files import exporting, saving

    console.require_own_files()
    suffix = output.suffix.lower() if output else ""
    if suffix in _NOT_WRITTEN:
        raise Malformed(f"Sickbay does not write {suffix} files. A .csv opens in any spreadsheet.")
    form = form or _FORMAT_OF_SUFFIX.get(suffix, "csv" if bestiary and suffix != ".json" else "json")
    if not output:
        _export_to_the_screen(console, form, since or 0, bestiary)
        return
    engine = console.engine
    with saving.replacing(output) as file:
        warnings = exporting.export(engine, form, file, since or 0, bestiary=bestiary)
    _written(console, output, {"warnings": warnings})
    console.warn(warnings)


def _export_to_the_screen(console: Console, form: str, since: int, bestiary: bool) -> None:
    """By way of a file, so that a slow reader such as a pager does not hold the campaign's lock."""
    from tempfile import TemporaryFile

    from sickbay.files.exporting import export

    try:
        with TemporaryFile() as file:
            warnings = export(console.engine, form, file, since, bestiary=bestiary)
            file.seek(0)
            keeps_mark = not (console.json or console.out.isatty())
            text = io.TextIOWrapper(file, "utf-8" if keeps_mark else "utf-8-sig", newline="")
            pieces = iter(partial(text.read, _LETTERS_AT_ONCE), "")
            if form == "json":
                pieces = map(escaped_json, pieces)
            elif console.json:
                pieces = _as_a_document(form, pieces)
            else:
                pieces = iter([_spelled_out(text.read(), warnings)]) if form == "csv" else pieces
            for piece in pieces:
                console.write(piece.encode())
    except OSError as error:
        raise FileProblem(
            f"The export cannot be written: {error.strerror}. Name a file with --output."
        ) from None
    console.warn(warnings)


def _as_a_document(form: str, pieces: Iterator[str]) -> Iterator[str]:
    yield f'{{"format":"{form}","text":"'
    yield from (escaped_json(json.encode(piece).decode()[1:-1]) for piece in pieces)
    yield '"}\n'


def _spelled_out(roster: str, warnings: list[str]) -> str:
    shown = "\r\n".join(map(harmless, roster.split("\r\n")))
    if shown != roster:
        warnings.append("Control characters are spelled out here. With --output they are kept as they are.")
    return shown


@command("backup\nbackup before-the-finale.sickbay")
@click.argument("file", required=False, type=_FILE)
@click.option("--output", "-o", type=_FILE, metavar="FILE", help="Another way to name the file.")
def backup(console: Console, file: Path | None, output: Path | None) -> None:
    """Make a safe copy, even during play. Unless named, it is dated and put beside the campaign."""
    from sickbay.files.saving import back_up

    console.require_own_files()
    if file and output and file != output:
        raise Malformed("The copy is named twice, by FILE and by --output. Give one.")
    _written(console, back_up(console.engine, file or output))


@command("restore before-the-finale.sickbay", FOR_BOTS)
@click.argument("file", type=_FILE)
def restore(console: Console, file: Path) -> None:
    """Put a backup in the campaign's place, and keep a dated copy of what it replaces.

    The backup is checked first, and stays as it is. The campaign may be damaged or missing.
    """
    from sickbay.campaign import restoring

    console.require_own_files()
    landing = partial(setattr, console, "wrote_a_file", True)
    document = restoring.restore(console.path, file, console.request(), landing=landing).document()
    console.show(lambda: document, lambda: map(harmless, document["summary"]))
    console.warn(document["warnings"])


@command("print\nprint --only screen --paper letter --output screen.pdf", name="print")
@name_argument("names", nargs=-1, metavar="[NAME]...")
@click.option(
    "--output", "--pdf", "-o", type=_FILE, default="sickbay.pdf", metavar="FILE", help="Else sickbay.pdf."
)
@click.option("--only", type=click.Choice(["sheets", "screen"]), help="Leave the other out.")
@click.option("--paper", **PAPER)
def print_(console: Console, names: tuple[str, ...], output: Path, only: str | None, paper: str) -> None:
    """Make a PDF of the party's health sheets and a referee's screen."""
    from sickbay.present.pages import party_pages

    console.require_own_files()
    state = console.engine.state()
    named = [character for name in names for character in state.roster.find_group(name, exact=console.json)]
    warnings = _write_pdf(console, party_pages(state, named, only), output, paper)
    _written(console, output, {"warnings": warnings})


def print_report(command: Change, console: Console, path: Path, paper: str) -> None:
    """Nothing is rolled unless it can be printed."""
    from sickbay.files.saving import require_writable
    from sickbay.present.pages import report_pages
    from sickbay.present.pdf import require_typst

    console.require_own_files()
    require_typst()
    require_writable(path)
    outcome = console.carry_out(command)
    _write_pdf(console, report_pages(console.engine.state(), outcome), path, paper)
    console.tell(outcome)


def _write_pdf(console: Console, pages: "Pages", path: Path, paper: str) -> list[str]:
    from sickbay.files.saving import replacing, require_writable
    from sickbay.present.pdf import render, require_typst

    require_typst()
    require_writable(path)
    with _progress(console, "Printing", len(pages.sheets), _PRINTING_PROGRESS_FROM) as advance:
        content, warnings = render(pages, paper, advance)
    with replacing(path) as file:
        file.write(content)
    console.warn(warnings)
    return warnings


def _written(console: Console, path: Path, more: documents.Document | None = None) -> None:
    console.meant_a_change = console.wrote_a_file = True
    console.show(lambda: {"file": str(path), **(more or {})}, lambda: [harmless(f"Wrote {path}.")])
