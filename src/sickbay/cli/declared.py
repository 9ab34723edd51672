"""A declared command, as the terminal takes it."""

import inspect
import re
import textwrap
from contextlib import closing
from pathlib import Path
from typing import Any

import click

from sickbay import games
from sickbay.campaign.engine import Engine
from sickbay.campaign.questions import QuestionOpen
from sickbay.cli import files, terminal
from sickbay.cli.console import Console
from sickbay.cli.options import (
    BIG_NUMBER,
    FOR_BOTS,
    NUMBER,
    ROLLS,
    TerminalCommand,
    complete_names,
    read_pairs,
)
from sickbay.commands.declaration import Change, Command, Kind, Parameter, Query
from sickbay.commands.report import Report
from sickbay.core.amounts import has_dice
from sickbay.core.errors import Illegal, Malformed
from sickbay.core.words import quoted
from sickbay.mechanics.parts import fields_of
from sickbay.present import documents

_SHOWN_AS = {Kind.NAME: "NAME", Kind.NAMES: "NAME", Kind.PAIRS: "KEY=VALUE", Kind.NUMBER: "N"}
_NAMES_THING_AND_KEYS, _WORDS = [Kind.NAMES, Kind.TEXT, Kind.PAIRS], "words"
_PRINTING = (
    click.Option(
        ["--pdf"], type=click.Path(path_type=Path), metavar="FILE", help="Also write it as a page to print."
    ),
    click.Option(["--paper"], **files.PAPER),
)


def as_click(declared: type[Command]) -> TerminalCommand:
    @click.pass_obj
    def callback(console: Console, /, pdf: Path | None = None, paper: str = "", **values: Any) -> None:
        if _WORDS in values:
            values |= _shared_out(values.pop(_WORDS), declared)
        for parameter in declared.parameters():
            if parameter.kind is Kind.PAIRS:
                values[parameter.key] = read_pairs(values[parameter.key])
        run(declared(**values), console, pdf, paper)

    parameters, shows = [_as_click(parameter) for parameter in declared.parameters()], ()
    if [one.kind for one in declared.parameters() if not one.option] == _NAMES_THING_AND_KEYS:
        metavar = " ".join(str(argument.metavar) for argument in parameters[:3])
        parameters[:3] = [
            click.Argument([_WORDS], True, nargs=-1, metavar=metavar, shell_complete=complete_names)
        ]
    if issubclass(declared, Change):
        parameters += _PRINTING if declared.printable else ()
    return TerminalCommand(
        declared.called.split()[-1],
        callback=callback,
        params=parameters,
        help=inspect.cleandoc(declared.__doc__ or ""),
        example="\n".join(declared.examples),
        shows=(ROLLS if declared.rolls_dice else FOR_BOTS) if issubclass(declared, Change) else shows,
        more_help=lambda: _keys_of_each_game(declared),
    )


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
    settings: dict[str, Any] = (
        {"type": BIG_NUMBER if key == "seed" else NUMBER} if kind is Kind.NUMBER else {}
    )
    if kind in (Kind.NAME, Kind.NAMES):
        settings["shell_complete"] = complete_names
    shown_as, is_many = _SHOWN_AS.get(kind, key.upper()), kind in (Kind.NAMES, Kind.PAIRS)
    if not (parameter.required or is_many):
        settings["default"] = parameter.default
    if not option:
        metavar = (shown_as if parameter.required else f"[{shown_as}]") + ("..." if is_many else "")
        return click.Argument(
            [key], parameter.required, nargs=-1 if is_many else 1, metavar=metavar, **settings
        )
    if option.choices:
        settings["type"] = click.Choice(option.choices)
    elif kind is Kind.FLAG:
        settings["is_flag"] = True
    else:
        settings |= {"metavar": option.shown_as or shown_as, "multiple": is_many}
    return click.Option([parameter.flag, key], required=parameter.required, help=option.help, **settings)


def _keys_of_each_game(declared: type[Command]) -> list[str]:
    """Lines for the help, in which rule sets with the same keys stand together."""
    rule_sets: dict[str, list[str]] = {}
    for rules in games.RULE_SETS if declared.lists_keys else ():
        game = games.load(rules)
        if declared.lists_keys == "house":
            keys = [f"{one.key}={'|'.join(one.choices) or 'N'}" for one in game.house_fields.values()]
        elif declared.lists_keys in ("effect", "weapon"):
            keys = [one.key for one in fields_of(game, declared.lists_keys).values()]
        else:
            keys = [one.key for one in game.fields.values() if one.key != "name"]
        rule_sets.setdefault(" ".join(dict.fromkeys(keys)) or "none", []).append(rules)
    indent = {"initial_indent": "  ", "subsequent_indent": "  "}
    return [
        line
        for keys, names in rule_sets.items()
        for line in (f"Keys in {' and '.join(names)}:", *textwrap.wrap(keys, 76, **indent))  # type: ignore[arg-type]
    ]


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
        report = next(estimates)
        if report.forecast:
            from sickbay.cli.forecast import watched

            report = watched(report, estimates, console)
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
    console.use(Engine.create(None, command.without_campaign))
    try:
        console.tell(console.carry_out(command))
    except QuestionOpen as waiting:
        asked = waiting.own[0]
        raise Illegal(
            "There is no terminal to ask at, and no campaign to keep the question. "
            f"Give it with {'--roll' if asked.dice else '--choose'} {asked.label}=…"
        ) from None
