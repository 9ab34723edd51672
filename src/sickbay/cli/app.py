"""The `sickbay` command, and how each way of ending becomes an exit status."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import closing, suppress
from functools import partial
from typing import get_args

import click

from sickbay import games
from sickbay.campaign.questions import QuestionOpen
from sickbay.campaign.records import Line
from sickbay.cli import INTERRUPTED, files, history, serve, table, terminal
from sickbay.cli.console import Console, OutputFailed
from sickbay.cli.declared import as_click, game_played
from sickbay.cli.dispatch import dispatch
from sickbay.cli.options import EVERYWHERE, HELP, VERSION, TerminalGroup
from sickbay.commands import COMMANDS, SHARED
from sickbay.commands.declaration import Section
from sickbay.core.character import Character
from sickbay.core.errors import SickbayError
from sickbay.core.game import Game
from sickbay.present import documents

DONE, UNWRITABLE, REFUSED, QUESTION_OPEN = 0, 1, 2, 3
# Those that are about the campaign as a whole, and so are not declared commands.
_BUILT_IN: dict[Section, tuple[click.Command, ...]] = {
    "The table": (serve.serve, table.new, table.show),
    "The roster": (files.import_,),
    "History": (history.log, history.undo, history.redo, *history.FOR_QUESTIONS),
    "Files": (files.export, files.backup, files.restore, files.print_),
}
_LINE = "sickbay.line"  # the words from the command's name on
_GROUP_HELP = {"odds": "Give exact odds of shock, death, scrap or old age. They change nothing."}


def _built(name: str, game: Callable[[], Game[Character] | None] = lambda: None) -> click.Command | None:
    """Only the command that is asked for is built, and no game is imported to find a shared one."""
    for commands in _BUILT_IN.values():
        if found := next((command for command in commands if command.name == name), None):
            return found
    if name in _GROUP_HELP:
        members = [one for one in COMMANDS if one.called.startswith(f"{name} ")]
        epilog = f"Example: sickbay {members[0].examples[0]}"
        built = [as_click(member) for member in members]
        return TerminalGroup(name, built, params=[*EVERYWHERE, HELP], help=_GROUP_HELP[name], epilog=epilog)
    declared = SHARED.get(name) or games.command(name, game())
    return as_click(declared) if declared and " " not in name else None


def sections() -> Iterator[tuple[Section, list[click.Command]]]:
    for section in get_args(Section):
        names = dict.fromkeys(
            one.called.split()[0] for one in games.every_command() if one.section == section
        )
        yield section, [*_BUILT_IN.get(section, ()), *filter(None, map(_built, names))]


class _Sickbay(TerminalGroup):
    def resolve_command(
        self, ctx: click.Context, args: list[str]
    ) -> tuple[str | None, click.Command | None, list[str]]:
        ctx.meta[_LINE] = args
        return super().resolve_command(ctx, args)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        command = _built(cmd_name, lambda: game_played(ctx, ctx.meta.get(_LINE, ())))
        if not command:  # so that click can suggest the nearest
            self.commands = {str(one.name): one for _, commands in sections() for one in commands}
        return command

    def list_commands(self, ctx: click.Context) -> list[str]:
        return sorted(str(command.name) for _, commands in sections() for command in commands)

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        for title, commands in sections():
            with formatter.section(title):
                formatter.write_dl([(f"{one.name:<9}", one.get_short_help_str(100)) for one in commands])
        with formatter.section("Rule sets"):
            formatter.write_dl(table.rule_sets())


sickbay = _Sickbay(
    "sickbay",
    params=[*EVERYWHERE, VERSION, HELP],
    context_settings={"help_option_names": [], "max_content_width": 100},
    help="Life and death at the table, for role-playing games.",
    epilog=f"Example: sickbay {table.new.example}. Every command has its own --help.",
)


def run(arguments: Sequence[str], console: Console) -> int:
    # Known before parsing, so that even a usage error is reported in JSON.
    console.json = "--json" in arguments
    with closing(console):
        try:
            status = _run(arguments, console)
            console.is_ending = True
        except KeyboardInterrupt:
            _last_word("Interrupted", console)
            return INTERRUPTED
        except OutputFailed as failure:
            console.is_ending = True
            if console.meant_a_change or not failure.is_closed_pipe:  # `sickbay log | head` is no mishap
                _last_word(f"The output could not be written ({failure.reason})", console)
            is_done = console.has_saved or not console.meant_a_change
            return DONE if failure.is_closed_pipe and is_done else UNWRITABLE
    return status


def _run(arguments: Sequence[str], console: Console) -> int:
    try:
        dispatch(sickbay, arguments, console)
    except QuestionOpen as waiting:
        console.show(partial(documents.questions, waiting.open), partial(terminal.waiting, waiting.open))
        return QUESTION_OPEN
    except SickbayError as refusal:
        with suppress(OutputFailed):
            console.show(partial(documents.error, refusal), list)
        console.say([terminal.told(Line(str(refusal), "bad"))], err=True)
        return REFUSED
    return DONE


def _last_word(what_happened: str, console: Console) -> None:
    with suppress(OutputFailed):
        console.say([f"{what_happened}: {'saved' if console.has_saved else 'not saved'}."], err=True)
