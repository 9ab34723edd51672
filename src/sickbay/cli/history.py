"""Commands for the history and the open question."""

import click

from sickbay.campaign.store import LATEST
from sickbay.cli import terminal
from sickbay.cli.console import Console
from sickbay.cli.options import BIG_NUMBER, FOR_BOTS, command, name_argument
from sickbay.core.errors import Malformed
from sickbay.present import documents

_PAGE = 20


@command("log\nlog Tabitha --all")
@name_argument(required=False)
@click.option(
    "--limit",
    type=click.IntRange(1),
    metavar="N",
    help=f"How many commands: {_PAGE}, or {documents.LOG_PAGE} with --json.",
)
@click.option("--before", type=click.IntRange(1), metavar="REVISION", help="Only commands before this one.")
@click.option("--all", "everything", is_flag=True, help="The whole history.")
def log(console: Console, name: str | None, limit: int | None, before: int | None, everything: bool) -> None:
    """Show the latest history, each roll with its target."""
    limit = LATEST if everything else limit or (documents.LOG_PAGE if console.json else _PAGE)
    page = console.engine.log(name, limit=limit, before=before, exact=console.json)
    console.show(lambda: documents.log(page), lambda: terminal.log(page))


@command("undo", FOR_BOTS)
def undo(console: Console) -> None:
    """Take back the last command. It can go back without limit."""
    console.tell(console.engine.step("undo", console.request()))


@command("redo", FOR_BOTS)
def redo(console: Console) -> None:
    """Bring back what was undone, with the same rolls."""
    console.tell(console.engine.step("redo", console.request()))


@command("pending")
def pending(console: Console) -> None:
    """Show the open question, if there is one."""
    question = console.engine.question()
    console.show(
        lambda: {"question": documents.question(question) if question else None},
        lambda: terminal.open_question(question) if question else ["No question is open."],
    )


@command("answer 38\nanswer STR+STR+END\nanswer --rest", FOR_BOTS)
@click.argument("value", required=False)
@click.option("--rest", is_flag=True, help="Let the computer decide every later question of this command.")
@click.option("--question", type=BIG_NUMBER, metavar="ID", help="Refuse unless this is the open question.")
def answer(console: Console, value: str | None, rest: bool, question: int | None) -> None:
    """Answer the open question. With no value, the computer decides."""
    if console.roll or console.choose:
        raise Malformed("Give the answer itself, as in: sickbay answer 38.")
    console.tell(console.engine.answer(value, question, "all" if rest else None, console.request()))


@command("cancel")
def cancel(console: Console) -> None:
    """Drop the open question, and with it the command that asked."""
    question = console.engine.cancel()
    console.show(
        lambda: {"question": None},
        lambda: [terminal.safe(f"Cancelled: {question.title}. Nothing was changed.")],
    )
