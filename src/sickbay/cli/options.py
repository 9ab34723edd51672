"""The options and arguments that commands share."""

import os
import re
from collections.abc import Callable, Iterable
from contextlib import closing
from copy import copy
from typing import Any, TypeVar

import click

from sickbay.campaign.engine import Engine
from sickbay.cli.console import DEFAULT_FILE, Console, campaign_path
from sickbay.core import limits
from sickbay.core.errors import Illegal, Malformed, SickbayError
from sickbay.core.fields import Pairs, unchecked_whole, whole
from sickbay.core.words import name_key, quoted

F = TypeVar("F", bound=Callable[..., Any])


class Whole(click.types.IntParamType):
    def __init__(self, read: Callable[[str], int]) -> None:
        self._read = read

    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> Any:
        try:
            return self._read(str(value))
        except Malformed as fault:
            self.fail(str(fault), param, ctx)


NUMBER = Whole(whole(-limits.AMOUNT, limits.AMOUNT))
UNCHECKED_NUMBER = Whole(unchecked_whole)
BIG_NUMBER = Whole(whole(-(2**63), 2**63 - 1))


def _remember(context: click.Context, option: click.Parameter, value: Any) -> None:
    if value in (None, ()) or value is False or not option.name:
        return
    earlier = context.meta.setdefault(option.name, value)  # also for completion, which has no console
    if earlier != value and not context.resilient_parsing:  # before the command's name, and after it
        raise _given_twice(option, earlier, value)
    console = context.find_object(Console)
    if console and console.is_borrowed and option.name == "campaign":
        raise Illegal("The command bar works on this table's campaign. Leave --campaign out.")
    if console:
        setattr(console, option.name, value)


def _given_twice(option: click.Parameter, first: object, second: object) -> Malformed:
    return Malformed(
        f"{option.opts[0]} takes one value, but has {quoted(str(first))} and {quoted(str(second))}. Keep one."
    )


def require_each_once(command: click.Command, context: click.Context, args: list[str]) -> None:
    """click would keep the last value of a repeated flag, and drop the others in silence."""
    flags = [word.partition("=")[0] for word in args]
    single = (
        one for one in command.params if isinstance(one, click.Option) and not (one.multiple or one.is_flag)
    )
    repeated = [one for one in single if sum(map(flags.count, one.opts)) > 1]
    if not repeated or context.resilient_parsing:
        return
    gathering = copy(command)
    gathering.params = [
        click.Option([*one.opts, str(one.name)], multiple=True) if one in repeated else one
        for one in command.params
    ]
    given, _, _ = gathering.make_parser(context).parse_args(list(args))
    for option in repeated:
        if len(values := list(dict.fromkeys(given.get(str(option.name), ())))) > 1:
            raise _given_twice(option, *values[:2])


def _help(context: click.Context, option: click.Parameter, wanted: bool) -> None:
    """Through the console, and not click's own, so that the command bar can show it too."""
    if wanted and (console := context.find_object(Console)):
        console.say([context.get_help()])
        context.exit()


def _version(context: click.Context, option: click.Parameter, wanted: bool) -> None:
    if wanted and (console := context.find_object(Console)):
        from importlib.metadata import version

        console.say([f"sickbay, version {version('sickbay')}"])
        context.exit()


def _shared(*names: str, **settings: Any) -> click.Option:
    return click.Option(names, expose_value=False, callback=_remember, **settings)


EVERYWHERE = (
    _shared("--campaign", metavar="FILE", help=f"The campaign; else $SICKBAY_CAMPAIGN, else {DEFAULT_FILE}."),
    _shared("--json", is_flag=True, help="Print one JSON document."),
)
FOR_DICE = (
    _shared(
        "--roll",
        multiple=True,
        metavar="[NAME:]LABEL=V[,V…]",
        help="Real dice: a total (11) or faces (4+4+3).",
    ),
    _shared("--choose", multiple=True, metavar="[NAME:]LABEL=V[,V…]", help="Choices, such as start=AGI."),
    _shared("--ask", is_flag=True, help="Prompt for each roll and choice that was not given."),
    _shared("--ask-for", multiple=True, metavar="NAME", help="Prompt only for this character's."),
    _shared("--seed", type=BIG_NUMBER, metavar="N", help="Make the computer's rolls repeatable."),
)
FOR_BOTS = (
    _shared("--if-revision", type=BIG_NUMBER, metavar="N", help="Refuse if the campaign has moved on."),
    _shared("--request-id", metavar="ID", help="Carry out a repeated request only once."),
)
HELP = click.Option(
    ["--help", "-h"],
    is_flag=True,
    is_eager=True,
    expose_value=False,
    callback=_help,
    help="Show this and exit.",
)
VERSION = click.Option(
    ["--version"],
    is_flag=True,
    is_eager=True,
    expose_value=False,
    callback=_version,
    help="Show the version.",
)
SHARED = (*EVERYWHERE, *FOR_DICE, *FOR_BOTS, HELP)


class TerminalGroup(click.Group):
    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        require_each_once(self, ctx, args)
        return super().parse_args(ctx, args)


class TerminalCommand(click.Command):
    """Every command accepts all the shared options; its help lists those that can matter to it."""

    allow_extra_args = True  # to be refused in our own words

    def __init__(
        self,
        *args: Any,
        example: str,
        shows: tuple[click.Option, ...] = (),
        more_help: Callable[[], list[str]] = list,
        **more: Any,
    ) -> None:
        super().__init__(*args, **more)
        self.example, self.shows, self.more_help = example, (*shows, *EVERYWHERE), more_help
        self.own = [param for param in self.params if isinstance(param, click.Option)]
        self.params += [one for one in SHARED if one.name not in {own.name for own in self.own}]

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        """In `attack Ann --at Bob Cy`, click would take Cy for another attacker."""
        flags = [option.opts[0] for option in self.own if option.multiple and option.metavar == "NAME"]
        for at, word in enumerate(() if ctx.resilient_parsing else args):
            flag, is_joined, _ = word.partition("=")
            after = args[at + (1 if is_joined else 2) :][:1] if flag in flags else ()
            if after and not after[0].startswith("-"):
                ctx.fail(
                    f"{quoted(after[0])} has no {flag} of its own. Give {flag} before each name, "
                    "and put quotes round a name with spaces."
                )
        require_each_once(self, ctx, args)
        return super().parse_args(ctx, args)

    def invoke(self, ctx: click.Context) -> Any:
        if ctx.args:
            ctx.fail(
                f"{quoted(' '.join(ctx.args))} is more than it takes. Put quotes round anything with spaces."
            )
        return super().invoke(ctx)

    def format_help_text(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        super().format_help_text(ctx, formatter)
        if lines := self.more_help():
            formatter.write("".join(["\n", *(f"  {line}\n" for line in lines)]))

    def format_options(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        with formatter.section("Example"):
            for line in self.example.splitlines():
                formatter.write(f"  sickbay {line}\n")
        for title, options in (("Options", self.own), ("Shared options", self.shows)):
            if records := [record for option in options if (record := option.get_help_record(ctx))]:
                with formatter.section(title):
                    formatter.write_dl(records)


def command(
    example: str, shows: tuple[click.Option, ...] = (), name: str | None = None, **settings: Any
) -> Callable[[F], TerminalCommand]:
    """The function gets the `Console` as its first argument."""
    return lambda function: click.command(name, TerminalCommand, example=example, shows=shows, **settings)(
        click.pass_obj(function)
    )


ROLLS = (*FOR_DICE, *FOR_BOTS)


def complete_names(context: click.Context, parameter: click.Parameter, begun: str) -> list[str]:
    try:
        with closing(Engine.open(campaign_path(context.meta.get("campaign")))) as engine:
            names = [
                c.name for c in engine.state().characters if name_key(c.name).startswith(name_key(begun))
            ]
    except SickbayError:
        return []
    # Bash puts a completion on the line as it is, where the other shells quote it themselves.
    in_bash = os.environ.get("_SICKBAY_COMPLETE", "").startswith("bash")
    return [re.sub(r"([^\w./,:@%+-])", r"\\\1", name) for name in names] if in_bash else names


def name_argument(name: str = "name", **settings: Any) -> Callable[[F], F]:
    return click.argument(name, shell_complete=complete_names, **settings)


seen_by_option = click.option(
    "--as",
    "seen_by",
    metavar="NAME",
    shell_complete=complete_names,
    help="Only what this character's phone is shown.",
)


def read_pairs(texts: Iterable[str]) -> Pairs:
    pairs = []
    for text in texts:
        key, equals, value = text.partition("=")
        if not equals:
            raise Malformed(
                f'{quoted(text)} is not KEY=VALUE. Put quotes round anything with spaces: "Old Tom".'
            )
        pairs.append((key, value))
    return tuple(pairs)
