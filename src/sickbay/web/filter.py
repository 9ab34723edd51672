"""The one filter: it lists all that a player may see. Her pages are drawn from that alone."""

from functools import lru_cache

from msgspec import Struct

from sickbay.campaign.records import Line, Question, Record
from sickbay.core.character import Status
from sickbay.core.durations import clock_face
from sickbay.core.errors import Conflict, SickbayError
from sickbay.core.sheet import Bar, Sheet
from sickbay.web.view import View


class Glimpse(Struct, frozen=True):
    """Someone else. It has no id, since gaps among ids would count the hidden."""

    name: str
    status: Status
    condition: str = ""
    bars: tuple[Bar, ...] = ()


class PlayerView(Struct, frozen=True):
    clock: str
    sheet: Sheet
    question: Question | None
    events: tuple[tuple[Line, ...], ...]  # by command, newest first
    company: tuple[Glimpse, ...]  # the same for every player, so that it is drawn once
    own_place: int | None  # in the company


def for_player(view: View, id: int) -> PlayerView:
    company, places = _company(view)
    return PlayerView(
        clock=clock_face(view.state.head.clock),
        sheet=view.sheets[id],
        question=_her_question(view.question, id),
        events=tuple(filter(None, map(_her_lines, view.own_events.get(id, ())))),
        company=company,
        own_place=places.get(id),
    )


@lru_cache(maxsize=1)
def _company(view: View) -> tuple[tuple[Glimpse, ...], dict[int, int]]:
    glimpses = {}
    for id, sheet in view.sheets.items():
        if view.by_id[id].visible == "full":
            glimpses[id] = Glimpse(sheet.name, sheet.status, sheet.condition, sheet.bars)
        elif view.by_id[id].visible == "status":
            glimpses[id] = Glimpse(sheet.name, sheet.status)
    return tuple(glimpses.values()), {id: place for place, id in enumerate(glimpses)}


def _her_lines(events: list[Record]) -> tuple[Line, ...]:
    return tuple(Line(event.text, event.tone) for event in events if event.for_player)


def _her_question(asked: Question | None, id: int) -> Question | None:
    if not asked or asked.character != id or not asked.for_player:
        return None
    return Question(
        id=asked.id,
        so_far=asked.so_far_for_player,
        character=id,
        name=asked.name,
        label=asked.label,
        text=asked.text,
        for_player=True,
        dice=asked.dice,
        options=asked.options,
        default=asked.default,
        previews=asked.previews,
        pips=asked.pips,
        pool=asked.pool,
        figure=asked.figure,
    )


def closed_question() -> SickbayError:
    """Stands for any refusal whose own words might name someone hidden."""
    return Conflict("That could not be answered from here. If it is still open, ask the referee.")
