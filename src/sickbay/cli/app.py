"""The `sickbay` command, and how each way of ending becomes an exit status."""

import re
from collections.abc import Sequence
from contextlib import closing
from functools import partial

import click

from sickbay.campaign.pending import QuestionOpen
from sickbay.campaign.records import Line
from sickbay.cli import clock, editing, fight, files, history, odds, serve, terminal
from sickbay.cli.console import Console
from sickbay.cli.options import EVERYWHERE, HELP
from sickbay.core.errors import Malformed, SickbayError
from sickbay.present import documents

DONE, REFUSED, QUESTION_OPEN, INTERRUPTED = 0, 2, 3, 130
SECTIONS: dict[str, tuple[click.Command, ...]] = {
    "The table": (serve.serve, editing.new, editing.house, editing.show),
    "The roster": (editing.add, editing.set_, editing.remove, files.import_),
    "A fight": (fight.hit, fight.heal, fight.treat, fight.drain, fight.locate, fight.decay, odds.odds),
    "Time": (clock.wait, clock.rest, clock.end_scene, clock.age),
    "History": (history.log, history.undo, history.redo, history.pending, history.answer, history.cancel),
    "Files": (files.export, files.backup, files.print_),
}


class _Sections(click.Group):
    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        for title, commands in SECTIONS.items():
            with formatter.section(title):
                formatter.write_dl([(f"{one.name:<9}", one.get_short_help_str(100)) for one in commands])


@click.group(
    cls=_Sections,
    commands=[one for commands in SECTIONS.values() for one in commands],
    params=[*EVERYWHERE, HELP],
    context_settings={"help_option_names": [], "max_content_width": 100},
    epilog="Example: sickbay new --rules exp-classic --sample. Every command has its own --help.",
)
@click.version_option(package_name="sickbay")
def sickbay() -> None:
    """Life and death at the table, for EXP and Hyperlite."""


def dispatch(arguments: Sequence[str], console: Console) -> None:
    """Run one command. Misuse is raised as our own error."""
    if any(re.search("[\ud800-\udfff]", argument) for argument in arguments):
        raise Malformed("An argument has bytes that are not text. Type it again.")
    try:
        sickbay.main(arguments, "sickbay", standalone_mode=False, obj=console, windows_expand_args=False)
    except click.exceptions.NoArgsIsHelpError as bare:
        console.say([bare.format_message()])
    except click.ClickException as misuse:
        raise _explained(misuse) from None


def run(arguments: Sequence[str], console: Console) -> int:
    # Known before parsing, so that even a usage error is reported in JSON.
    console.json = "--json" in arguments
    with closing(console):
        try:
            dispatch(arguments, console)
        except QuestionOpen as waiting:
            question = waiting.question
            console.show(
                lambda: {"question": documents.question(question)}, lambda: terminal.open_question(question)
            )
            return QUESTION_OPEN
        except SickbayError as refusal:
            console.show(partial(documents.error, refusal), list)
            console.say([terminal.told(Line(str(refusal), "bad"))], err=True)
            return REFUSED
        except click.Abort:
            return INTERRUPTED
    return DONE


def _explained(misuse: click.ClickException) -> Malformed:
    if isinstance(misuse, click.NoSuchOption) and re.match(r"-\d", misuse.option_name):
        return Malformed(
            "Amounts and durations cannot be negative. To give points back use heal; to go back, undo."
        )
    message, context = misuse.format_message(), getattr(misuse, "ctx", None)
    if "extra argument" in message:
        message += ". Put quotes round anything with spaces."
    return Malformed(f"{message}\nSee: {context.command_path if context else 'sickbay'} --help")
