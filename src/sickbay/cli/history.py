"""Commands for the history and the open questions."""

import click

from sickbay.campaign.log import Log
from sickbay.campaign.store import LATEST
from sickbay.cli import terminal
from sickbay.cli.console import Console
from sickbay.cli.options import BIG_NUMBER, FOR_BOTS, command, name_argument, seen_by_option
from sickbay.core.errors import Malformed
from sickbay.core.words import harmless
from sickbay.present import documents

_PAGE = 20


@command("log\nlog Tabitha --all\nlog --as Moss")
@name_argument("who", required=False, metavar="[NAME]")
@click.option(
    "--limit",
    type=click.IntRange(1),
    metavar="N",
    help=f"How many commands: {_PAGE}, or {documents.LOG_PAGE} with --json.",
)
@click.option("--before", type=BIG_NUMBER, metavar="REVISION", help="Only commands before this one.")
@click.option("--all", "everything", is_flag=True, help="The whole history.")
@seen_by_option
def log(
    console: Console,
    who: str | None,
    limit: int | None,
    before: int | None,
    everything: bool,
    seen_by: str | None,
) -> None:
    """Show the latest history, each roll with its target."""
    if everything and limit:
        raise Malformed("--all cannot go with --limit. Give one.")
    limit = LATEST if everything else limit or (documents.LOG_PAGE if console.json else _PAGE)
    if before is not None and (before == 0 or (before < 0 and seen_by is None)):
        raise Malformed("--before takes a revision, which is 1 or more.")
    if seen_by is not None:
        from sickbay.campaign.players import log_of
        from sickbay.cli import as_a_player
        from sickbay.present import player_documents

        seen = log_of(console.engine, seen_by, who, limit, before, exact=console.json)
        console.show(lambda: player_documents.log(seen), lambda: as_a_player.log(seen))
        return
    commands = Log(console.engine, who, limit=limit, before=before, exact=console.json)
    if console.json:
        console.show_long("events", documents.logged_events(commands), {"earlier": commands.earlier})
    else:
        console.say(terminal.log(commands, commands.earlier))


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
    """Show the open questions, in the order asked."""
    with console.engine.reading():
        open, revision = console.engine.open_questions(), console.engine.state().head.revision
    console.show(lambda: documents.pending(open, revision), lambda: terminal.waiting(open))


@command("answer 38\nanswer STR+STR+END --question 7\nanswer --rest", FOR_BOTS)
@click.argument("value", required=False)
@click.option("--rest", is_flag=True, help="Let the computer decide every other question of its command.")
@click.option("--question", type=BIG_NUMBER, metavar="ID", help="Which one; else the first.")
def answer(console: Console, value: str | None, rest: bool, question: int | None) -> None:
    """Answer an open question. With no value, the computer decides."""
    if console.roll or console.choose:
        raise Malformed("Give the answer itself, as in: sickbay answer 38.")
    console.tell(console.engine.answer(value, question, "all" if rest else None, console.request()))


@command("take-back\ntake-back --question 7")
@click.option("--question", type=BIG_NUMBER, metavar="ID", help="The one that it answered; else the latest.")
def take_back(console: Console, question: int | None) -> None:
    """Take back a mistyped answer, and keep the others.

    Its question is asked again. If it was the last one, its command is undone, and waits once more.
    """
    open = console.engine.take_back(question, console.request())
    console.show(lambda: documents.questions(open), lambda: terminal.waiting(open))


@command("cancel\ncancel --question 7")
@click.option("--question", type=BIG_NUMBER, metavar="ID", help="Which one; else the first.")
def cancel(console: Console, question: int | None) -> None:
    """Drop an open question, and with it the command that asked."""
    console.meant_a_change = True
    cancelled = console.engine.cancel(question)
    console.show(
        lambda: documents.questions(console.engine.open_questions()),
        lambda: [harmless(f"Cancelled: {cancelled.title}. Nothing was changed.")],
    )


FOR_QUESTIONS = (pending, answer, take_back, cancel)
