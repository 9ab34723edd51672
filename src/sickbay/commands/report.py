"""What a command has to show besides its events. Each front end draws the parts that are there."""

from typing import TYPE_CHECKING, Any

from msgspec import Struct
from msgspec.structs import replace

from sickbay.core.game import Game
from sickbay.core.sheet import Table
from sickbay.mechanics.rewording import reworded
from sickbay.odds.outcomes import Odds

if TYPE_CHECKING:
    from sickbay.forecast.estimates import Forecast


class Figure(Struct, frozen=True):
    """One of the game's `bodies`, with some places lit and one marked."""

    family: str
    lit: tuple[str, ...]
    marked: str


class Kept(Struct, frozen=True):
    """A table that is kept with a character: the command that shows it, and the flag that rolls a new one."""

    command: str
    who: int
    afresh: str


class Report(Struct, frozen=True, kw_only=True):
    document: dict[str, Any]  # its keys in the JSON
    table: Table | None = None
    contents: Table | None = None  # in place of a long table, for a person at a terminal
    odds: tuple[Odds, ...] = ()  # of each character whom it is about
    forecast: "Forecast | None" = None
    figure: Figure | None = None
    kept: Kept | None = None
    stands_alone: bool = False  # its JSON says nothing of the campaign, since it needs none
    warnings: tuple[str, ...] = ()
    remarks: tuple[str, ...] = ()  # of what the odds have counted


def in_own_words(report: Report, game: Game[Any]) -> Report:
    return replace(report, table=reworded(game, report.table))
