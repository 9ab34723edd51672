"""A declared command, as the terminal takes it."""

import inspect
import re
import textwrap
from collections.abc import Iterator, Sequence
from contextlib import closing, suppress
from pathlib import Path
from typing import Any

import click
from msgspec.structs import replace

from sickbay import games
from sickbay.campaign.engine import Engine
from sickbay.campaign.questions import QuestionOpen
from sickbay.cli import files, terminal
from sickbay.cli.console import Console, campaign_path
from sickbay.cli.options import (
    BIG_NUMBER,
    FOR_BOTS,
    NUMBER,
    ROLLS,
    UNCHECKED_NUMBER,
    TerminalCommand,
    complete_names,
    read_pairs,
)
from sickbay.commands.declaration import (
    ANY_RULES,
    Change,
    Command,
    Parameter,
    ParameterKind,
    Query,
    as_numbers,
)
from sickbay.commands.forecasting import MakeForecast
from sickbay.commands.report import Report
from sickbay.core.amounts import has_dice
from sickbay.core.character import Character
from sickbay.core.errors import Illegal, Malformed, SickbayError
from sickbay.core.game import Game
from sickbay.core.words import listed, quoted
from sickbay.present import documents

_SHOWN_AS = {
    ParameterKind.NAME: "NAME",
    ParameterKind.NAMES: "NAME",
    ParameterKind.PAIRS: "KEY=VALUE",
    ParameterKind.NUMBER: "N",
    ParameterKind.NUMBERS: "N",
}
_NAMES_THING_AND_KEYS, _WORDS = [ParameterKind.NAMES, ParameterKind.TEXT, ParameterKind.PAIRS], "words"
_PRINTING = (
    click.Option(
        ["--pdf"], type=click.Path(path_type=Path), metavar="FILE", help="Also write it as a page to print."
    ),
    click.Option(["--paper"], **files.PAPER),
)


class _Declared(TerminalCommand):
    """It takes on a game's own options only if a flag calls for them, since that means importing the game."""

    def __init__(self, declared: type[Command], **settings: Any) -> None:
        super().__init__(declared.called.split()[-1], **settings)
        self._declared = declared

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        def is_wanting() -> bool:
            flags = {word.partition("=")[0] for word in args if word.startswith("--")}
            return ctx.resilient_parsing or not flags <= {flag for one in self.params for flag in one.opts}

        for game in _likeliest_first(ctx, args) if self._declared.takes_options() and is_wanting() else ():
            taken = {one.name for one in self.params}
            self.params += [
                _as_click(one) for one in self._declared.parameters_in(game) if one.key not in taken
            ]
            if not is_wanting():
                break
        return super().parse_args(ctx, args)


def _likeliest_first(context: click.Context, args: list[str]) -> Iterator[Game[Character]]:
    """Another game's flag is taken too, so that it is refused for its true cause."""
    yield from filter(None, [game_played(context, args)])
    yield from (game for _, game in games.every_game())


def game_played(context: click.Context, args: Sequence[str]) -> Game[Character] | None:
    """Of the campaign that the line is about, as far as that can be told before it is parsed."""
    if not (console := context.find_object(Console)):
        return None
    words = [
        part for word in args for part in (word.split("=", 1) if word.startswith("--campaign=") else [word])
    ]
    named = words[words.index("--campaign") + 1] if "--campaign" in words[:-1] else console.campaign
    with suppress(SickbayError):
        if console.is_borrowed:
            return console.engine.state().game
        with closing(Engine.open(campaign_path(named))) as engine:
            return engine.state().game
    return None


def as_click(declared: type[Command]) -> TerminalCommand:
    @click.pass_obj
    def callback(console: Console, /, pdf: Path | None = None, paper: str = "", **values: Any) -> None:
        if _WORDS in values:
            values |= _shared_out(values.pop(_WORDS), declared)
        for parameter in declared.parameters():
            values[parameter.key] = _gathered(parameter, values[parameter.key])
        run(declared.of(values), console, pdf, paper)

    parameters, shows = [_as_click(parameter) for parameter in declared.parameters()], ()
    if [one.kind for one in declared.parameters() if not one.option] == _NAMES_THING_AND_KEYS:
        metavar = " ".join(str(argument.metavar) for argument in parameters[:3])
        parameters[:3] = [
            click.Argument([_WORDS], True, nargs=-1, metavar=metavar, shell_complete=complete_names)
        ]
    if issubclass(declared, Change):
        parameters += _PRINTING if declared.printable else ()
    return _Declared(
        declared,
        callback=callback,
        params=parameters,
        help=inspect.cleandoc(declared.__doc__ or ""),
        example="\n".join(declared.examples),
        shows=(ROLLS if declared.rolls_dice else FOR_BOTS) if issubclass(declared, Change) else shows,
        more_help=lambda: _of_each_game(declared),
    )


def _gathered(parameter: Parameter, given: Any) -> Any:
    """One value from all the times that it was given."""
    if parameter.kind is ParameterKind.PAIRS:
        return read_pairs(given)
    if parameter.kind is ParameterKind.NUMBERS:
        return as_numbers(given)
    return ",".join(dict.fromkeys(given)) if parameter.option and parameter.option.is_a_list else given


def _shared_out(words: tuple[str, ...], declared: type[Command]) -> dict[str, Any]:
    """click allows a command one list of arguments, so NAME... THING KEY=VALUE... arrives as one."""
    names, thing, keys, *_ = (parameter.key for parameter in declared.parameters())
    end = next((at for at, word in enumerate(words) if re.match(r"[\w+-]+=", word) and at), len(words))
    if end < 2:
        raise Malformed(f"Give a name, and then the {thing}, as in: sickbay {declared.examples[0]}")
    if (last := words[end - 1]).isdecimal() or has_dice(last):
        example = declared.examples[-1]
        raise Malformed(f"{quoted(last)} needs a key in front, after the {thing}, as in: sickbay {example}")
    return {names: words[: end - 1], thing: last, keys: words[end:]}


def _as_click(parameter: Parameter) -> click.Parameter:
    key, kind, option = parameter.key, parameter.kind, parameter.option
    settings: dict[str, Any] = {}
    if kind in (ParameterKind.NUMBER, ParameterKind.NUMBERS):
        usual = BIG_NUMBER if key == "seed" else NUMBER
        settings["type"] = UNCHECKED_NUMBER if parameter.has_own_limit else usual
    if kind in (ParameterKind.NAME, ParameterKind.NAMES):
        settings["shell_complete"] = complete_names
    shown_as = _SHOWN_AS.get(kind, key.upper())
    is_many = kind in (ParameterKind.NAMES, ParameterKind.PAIRS, ParameterKind.NUMBERS) or bool(
        option and option.is_a_list
    )
    if not (parameter.required or is_many):
        settings["default"] = parameter.default
    if not option:
        metavar = (shown_as if parameter.required else f"[{shown_as}]") + ("..." if is_many else "")
        return click.Argument(
            [key], parameter.required, nargs=-1 if is_many else 1, metavar=metavar, **settings
        )
    if option.choices:
        settings["type"] = click.Choice(option.choices)
    elif kind is ParameterKind.FLAG:
        settings["is_flag"] = True
    else:
        settings |= {"metavar": option.shown_as or shown_as, "multiple": is_many}
    return click.Option([parameter.flag, key], required=parameter.required, help=option.help, **settings)


def _of_each_game(declared: type[Command]) -> list[str]:
    """Lines for the help, in which rule sets that have the same stand together."""
    rule_sets: dict[tuple[str, ...], list[str]] = {}
    for rules, game in games.every_game() if declared.listing or declared.takes_options() else ():
        words = " ".join(dict.fromkeys(declared.listed_in(game))) or "none"
        listing = (declared.listing, *textwrap.wrap(words, 76, break_on_hyphens=False))
        options = ("Options", *_option_lines(declared.parameters_in(game)))
        for block in (block for block in (listing, options) if block[0] and block[1:]):
            rule_sets.setdefault(block, []).append(rules)
    blocks = sorted(rule_sets.items(), key=lambda block: block[0][0] == "Options")
    return [
        line
        for (heading, *lines), names in blocks
        for line in (f"{heading} in {listed(names)}:", *(f"  {one}" for one in lines))
    ]


def _option_lines(parameters: Sequence[Parameter]) -> list[str]:
    formatter, context = click.HelpFormatter(width=96), click.Context(click.Command(""))
    if records := [record for one in parameters if (record := _as_click(one).get_help_record(context))]:
        formatter.write_dl(records)
    return formatter.getvalue().splitlines()


def run(command: Command, console: Console, pdf: Path | None, paper: str) -> None:
    if isinstance(command, Change):
        command = command.as_query() or command
    if isinstance(command, Query):
        _look(command, console)
        return
    assert isinstance(command, Change)
    if command.without_campaign and not _needs_the_campaign(command, console):
        _change_nothing(command, console)
    elif pdf:
        files.print_report(command, console, pdf, paper)
    else:
        console.tell(console.carry_out(command))


def _look(query: Query, console: Console) -> None:
    state = console.engine.state()
    with closing(state.estimates(query, exact=console.json)) as estimates:
        if isinstance(query, MakeForecast):
            from sickbay.cli.forecast import watched

            report = watched(estimates, console)
        else:
            report = next(estimates)
    if report.contents and (console.is_borrowed or console.out.isatty()):
        report = replace(report, table=report.contents)
    console.show(lambda: documents.answer(report, state), lambda: _drawn(report))
    console.warn(report.warnings)


def _drawn(report: Report) -> list[str]:
    if not report.forecast:
        return terminal.report(report)
    from sickbay.cli.forecast import picture

    return picture(report.forecast)


def _needs_the_campaign(command: Change, console: Console) -> bool:
    """To find a name, check a revision, or keep a question open."""
    keeps_question = console.ask and console.path.exists()
    return (
        any(True for _ in command.refs())
        or console.if_revision is not None
        or keeps_question
        or console.is_borrowed
    )


def _change_nothing(command: Change, console: Console) -> None:
    rules = command.without_campaign
    console.use(Engine.create(None, next(games.rule_sets()) if rules == ANY_RULES else rules))
    try:
        console.tell(console.carry_out(command))
    except QuestionOpen as waiting:
        asked = waiting.own[0]
        raise Illegal(
            "There is no terminal to ask at, and no campaign to keep the question. "
            f"Give it with {'--roll' if asked.dice else '--choose'} {asked.label}=…"
        ) from None
