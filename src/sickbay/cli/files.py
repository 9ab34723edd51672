"""Commands that read and write files. Their libraries are imported only when they run."""

from contextlib import ExitStack
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from sickbay.campaign.actions import Import
from sickbay.campaign.engine import Engine
from sickbay.campaign.roster import Roster
from sickbay.cli import terminal
from sickbay.cli.console import Console
from sickbay.cli.options import ROLLS, command, name_argument
from sickbay.core.errors import Malformed
from sickbay.present import documents

if TYPE_CHECKING:
    from sickbay.present.pages import Pages

_FILE = click.Path(path_type=Path)
_FORMAT_OF_SUFFIX = {".csv": "csv", ".md": "markdown"}
_NOT_WRITTEN = (".xlsx", ".xls", ".ods", ".tsv")
_PROGRESS_FROM = 500  # rows
_PRINTING_PROGRESS_FROM = 200  # sheets

paper_option = click.option(
    "--paper",
    type=click.Choice(["a4", "letter"], case_sensitive=False),
    default="a4",
    help="A4 unless you say.",
)


@command("import Records/Players\nimport party.xlsx --update --dry-run", ROLLS, name="import")
@click.argument("paths", nargs=-1, required=True, type=_FILE, metavar="FILE...")
@click.option("--dry-run", is_flag=True, help="Show what would be imported, and change nothing.")
@click.option("--update", is_flag=True, help="Change those who are already on the roster.")
@click.option("--encoding", metavar="NAME", help="Such as cp1251, if not Unicode or Windows-1252.")
def import_(
    console: Console, paths: tuple[Path, ...], dry_run: bool, update: bool, encoding: str | None
) -> None:
    """Import persona records, spreadsheets or an exported campaign."""
    from sickbay.files.importing import gather, take_in

    console.require_own_files()
    is_new = not console.path.exists()
    gathered = gather(
        paths, None if is_new else console.engine.state().game, update=update, encoding=encoding
    )
    if is_new and not isinstance(gathered, Import):
        # Tried in memory first, so that a damaged export leaves no file behind.
        console.use(Engine.create(None, gathered.head.rules))
        if not dry_run:
            take_in(console.engine, gathered, console.request(dry_run=True))
            console.use(Engine.create(console.path, gathered.head.rules))
    with ExitStack() as stack:
        if isinstance(gathered, Import) and len(gathered.rows) >= _PROGRESS_FROM:
            bar: Any = click.progressbar(
                length=len(gathered.rows), label="Importing", file=console.err, update_min_steps=100
            )
            stack.enter_context(bar)
            console.engine.progress = lambda: bar.update(1)
        outcome = take_in(console.engine, gathered, console.request(dry_run=dry_run))
    console.tell(outcome, {"dry_run": dry_run})
    if dry_run and not console.json:
        console.say(["", terminal.bold("That was a dry run: nothing was imported.")])


@command("export --output campaign.json\nexport --output roster.csv\nexport --format markdown --since 120")
@click.option(
    "--format",
    "form",
    type=click.Choice(["json", "csv", "markdown"], case_sensitive=False),
    help="Else by the file's ending, else json.",
)
@click.option("--output", "-o", type=_FILE, metavar="FILE", help="Else it is printed.")
@click.option("--since", type=click.IntRange(0), metavar="REVISION", help="Where the Markdown log begins.")
def export(console: Console, form: str | None, output: Path | None, since: int | None) -> None:
    """Export the campaign (json), roster (csv) or log (markdown)."""
    from sickbay.files import exporting, saving

    console.require_own_files()
    suffix = output.suffix.lower() if output else ""
    if suffix in _NOT_WRITTEN:
        raise Malformed(f"Sickbay does not write {suffix} files. A .csv opens in any spreadsheet.")
    form = form or _FORMAT_OF_SUFFIX.get(suffix, "json")
    content = exporting.export(console.engine, form, since or 0)
    if output:
        saving.save(output, content)
        _written(console, output)
    elif console.json and form != "json":
        console.show(lambda: {"format": form, "text": content.decode("utf-8-sig")}, list)
    elif console.out.isatty():
        console.say(map(terminal.safe, content.decode("utf-8-sig").splitlines()))
    else:
        click.echo(content, console.out, nl=False)


@command("backup\nbackup before-the-finale.sickbay")
@click.argument("file", required=False, type=_FILE)
@click.option("--output", "-o", type=_FILE, metavar="FILE", help="Another way to name the file.")
def backup(console: Console, file: Path | None, output: Path | None) -> None:
    """Make a safe copy, even during play. Unless named, it is dated and put beside the campaign."""
    from sickbay.files.saving import back_up

    console.require_own_files()
    _written(console, back_up(console.engine, file or output))


@command("print\nprint --only screen --paper letter --output screen.pdf", name="print")
@name_argument("names", nargs=-1, metavar="[NAME]...")
@click.option(
    "--output", "--pdf", "-o", type=_FILE, default="sickbay.pdf", metavar="FILE", help="Else sickbay.pdf."
)
@click.option("--only", type=click.Choice(["sheets", "screen"]), help="Leave the other out.")
@paper_option
def print_(console: Console, names: tuple[str, ...], output: Path, only: str | None, paper: str) -> None:
    """Make a PDF of the party's health sheets and a referee's screen."""
    from sickbay.present.pages import party_pages

    console.require_own_files()
    state = console.engine.state()
    roster = Roster(state.characters)
    named = [character for name in names for character in roster.find_group(name, exact=console.json)]
    warnings = write_pdf(console, party_pages(state, named, only), output, paper)
    _written(console, output, {"warnings": warnings})


def write_pdf(console: Console, pages: "Pages", path: Path, paper: str) -> list[str]:
    from sickbay.files.saving import save
    from sickbay.present.pdf import render, require_typst

    if len(pages.sheets) < _PRINTING_PROGRESS_FROM:
        content, warnings = render(pages, paper)
    else:
        require_typst()  # so that no bar stands above its refusal
        bar: Any = click.progressbar(length=len(pages.sheets), label="Printing", file=console.err)
        with bar:
            content, warnings = render(pages, paper, bar.update)
    save(path, content)
    console.warn(warnings)
    return warnings


def _written(console: Console, path: Path, more: documents.Document | None = None) -> None:
    console.show(lambda: {"file": str(path), **(more or {})}, lambda: [terminal.safe(f"Wrote {path}.")])
