"""What goes on paper. The PDF and the browser's print view are both drawn from this."""

import re
from collections.abc import Sequence
from math import ceil

from msgspec import Struct
from msgspec.structs import replace

from sickbay.campaign.state import Outcome, State
from sickbay.core.character import Character, side_of
from sickbay.core.durations import clock_face
from sickbay.core.errors import Illegal
from sickbay.core.sheet import Bar, Sheet, Table
from sickbay.core.words import DIRECTION_OVERRIDES
from sickbay.mechanics.rewording import reworded
from sickbay.mechanics.sheets import full_sheet

PAPERS = ("a4", "letter")
_MOST_BOXES = 240


class Box(Struct, frozen=True):
    number: int
    lost: bool


class Track(Struct, frozen=True):
    """Boxes to tick, from the maximum down: the first box that is not ticked is what she has."""

    label: str
    boxes: tuple[Box, ...]
    below_zero: bool = False


class HealthSheet(Struct, frozen=True):
    sheet: Sheet
    tracks: tuple[Track, ...]
    targets: Table | None
    gear: tuple[Table, ...]  # her weapons and her effects, if she has any


class Pages(Struct, frozen=True):
    title: str
    footer: str
    sheets: tuple[HealthSheet, ...] = ()
    screen: tuple[Table, ...] = ()
    checklist: Table | None = None  # a command's own table, with a box to tick beside each row


def without_overrides(text: str) -> str:
    """Many texts share a line on paper, and one of these in an epitaph would turn round all the rest."""
    return re.sub(f"[{DIRECTION_OVERRIDES}]", "", text)


def _footer(state: State) -> str:
    house = ", ".join(f"{key}={value}" for key, value in state.game.house.items())
    return f"{state.game.title}{f' ({house})' if house else ''}. {clock_face(state.head.clock)}."


def party_pages(state: State, named: Sequence[Character] = (), only: str | None = None) -> Pages:
    """By default the living party's sheets, and the referee's screen."""
    living = [character for character in state.characters if not character.death]
    party = named or [character for character in living if not character.referee] or living
    if only == "sheets" and not party:
        raise Illegal("There is nobody to print a sheet for. Add a character first.")
    if not party and not state.game.paper.reference_tables():
        raise Illegal(
            "There is nobody to print a sheet for, and this game has no tables. Add a character first."
        )
    if only == "screen" and not state.game.paper.reference_tables():
        raise Illegal(f"{state.game.title} has no tables for a referee's screen.")
    return Pages(
        state.game.title,
        _footer(state),
        sheets=() if only == "screen" else tuple(_health_sheet(state, character) for character in party),
        screen=() if only == "sheets" else reworded(state.game, state.game.paper.reference_tables()),
    )


def report_pages(state: State, outcome: Outcome) -> Pages:
    """Of a command that is `printable`."""
    assert outcome.report
    return Pages(state.game.title, _footer(state), checklist=outcome.report.table)


def _health_sheet(state: State, character: Character) -> HealthSheet:
    """It is handed to her player, so it has no secret effect."""
    game = state.game
    sheet = full_sheet(game, character, state.head.clock)
    sheet = replace(
        sheet,
        effects=tuple(effect for effect in sheet.effects if not effect.secret),
        facts=(*sheet.facts, ("Side", side_of(character))),
    )
    tracks = tuple(track for bar in sheet.bars for track in _tracks(bar))
    return HealthSheet(sheet, tracks, reworded(game, game.paper.targets(character)), _gear(sheet))


def _gear(sheet: Sheet) -> tuple[Table, ...]:
    return tuple(
        Table(
            title,
            (),
            tuple(
                (badge.name, ", ".join(filter(None, (badge.reading, badge.shots))), badge.does)
                for badge in badges
            ),
        )
        for title, badges in (("Weapons", sheet.weapons), ("Effects", sheet.effects))
        if badges
    )


def _tracks(bar: Bar) -> list[Track]:
    step = max(1, ceil(bar.maximum / _MOST_BOXES))

    def boxes(highest: int, lowest: int) -> tuple[Box, ...]:
        return tuple(Box(number, number - step >= bar.value) for number in range(highest, lowest, -step))

    label = bar.label if step == 1 else f"{bar.label}, {step} a box"
    tracks = [Track(label, boxes(bar.maximum, 0))]
    if bar.floor:
        tracks.append(Track(f"Dead at {bar.floor}", boxes(0, bar.floor), below_zero=True))
    return tracks
