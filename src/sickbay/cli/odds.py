"""The `odds` commands. numpy is slow to import, so only they pay for it."""

from typing import TYPE_CHECKING, Any

import click

from sickbay.campaign.state import State
from sickbay.cli import terminal
from sickbay.cli.console import Console
from sickbay.cli.options import EVERYWHERE, HELP, NUMBER, command, name_argument

if TYPE_CHECKING:
    from sickbay.odds.questions import Odds

_BAR_CELLS = 30


def _subject(console: Console, name: str) -> tuple[State, Any]:
    state = console.engine.state()
    return state, state.find(name, exact=console.json)


def _chart(odds: "Odds") -> list[str]:
    from sickbay.present.chances import bins, one_in, percent

    rows = bins(odds)
    longest = max(chance for _, chance in rows) if odds.unit else 1
    bars = [
        (
            outcome,
            percent(chance),
            "█" * round(_BAR_CELLS * chance / longest) or "▏",
            terminal.dim(one_in(chance)),
        )
        for outcome, chance in rows
    ]
    mean = ["", f"Mean: {odds.mean:,.1f} {odds.unit}"] if odds.mean is not None else []
    return [terminal.bold(odds.title), *terminal.columns(bars, right=(0, 1) if odds.unit else (1,)), *mean]


def _show(console: Console, odds: "Odds") -> None:
    console.show(odds.document, lambda: _chart(odds))


@command("odds hit Tabitha 4d12 --times 2")
@name_argument()
@click.argument("amount")
@click.option("--times", type=NUMBER, default=1, metavar="N", help="That many hits, with no time between.")
@click.option("--type", "kind", default="", metavar="TYPE", help="The type of damage.")
def hit(console: Console, name: str, amount: str, times: int, kind: str) -> None:
    """The chance of each status after a hit."""
    from sickbay.odds import questions

    state, character = _subject(console, name)
    _show(console, questions.hit(state.game, character, amount, times, kind))


@command("odds wait Tabitha 10min")
@name_argument()
@click.argument("duration")
def wait(console: Console, name: str, duration: str) -> None:
    """The chance of each status after some time, cared for as now."""
    from sickbay.odds import questions

    state, character = _subject(console, name)
    _show(console, questions.wait(state.game, character, duration, state.head.clock))


@command("odds scrap Sal")
@name_argument()
def scrap(console: Console, name: str) -> None:
    """How much more damage a robot can take, any decay table aside."""
    from sickbay.odds import questions

    state, character = _subject(console, name)
    _show(console, questions.scrap(state.game, character))


@command("odds lifespan Tabitha")
@name_argument()
def lifespan(console: Console, name: str) -> None:
    """The chance of each age at death, from ageing alone."""
    from sickbay.odds import questions

    state, character = _subject(console, name)
    _show(console, questions.lifespan(state.game, character))


odds = click.Group(
    "odds",
    [hit, wait, scrap, lifespan],
    params=[*EVERYWHERE, HELP],
    help="Give exact odds of shock, death, scrap or old age. They change nothing.",
    epilog="Example: sickbay odds hit Tabitha 4d12",
)
