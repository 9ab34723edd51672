"""Odds for the pages. The referee may ask about anyone; a player only ever about her own."""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from threading import Event
from traceback import clear_frames
from typing import TypeVar

from starlette.responses import Response

from sickbay.commands.declaration import Query
from sickbay.commands.odds import OddsHit, OddsWait
from sickbay.core.character import Character
from sickbay.core.errors import SickbayError
from sickbay.odds.outcomes import ASKER_HAS_LEFT, stop_if_unwanted
from sickbay.present.chances import bins, one_in, percent
from sickbay.present.survival import survival_charts
from sickbay.web.routing import Call, player, referee
from sickbay.web.templating import html, notice

T = TypeVar("T")
_MOST_TARGETS = 4
_LOOK_UP_EVERY = 0.1  # seconds
# A heavy question takes much memory, so they go one at a time. The referee never waits behind a player.
_REFEREES_LANE, _PLAYERS_LANE = ThreadPoolExecutor(1), ThreadPoolExecutor(1)


async def _worked_out(call: Call, calculation: Callable[[], T]) -> T:
    """It is given up as soon as the page that asked has gone, or has asked something else."""
    has_left = Event()

    def calculate() -> T:
        ASKER_HAS_LEFT.set(has_left)
        stop_if_unwanted()
        try:
            return calculation()
        except SickbayError as refusal:
            clear_frames(refusal.__traceback__)  # which would keep its arrays while the next question runs
            raise

    job = asyncio.get_running_loop().run_in_executor(
        _PLAYERS_LANE if call.seat else _REFEREES_LANE, calculate
    )
    try:
        while (await asyncio.wait([job], timeout=_LOOK_UP_EVERY))[1]:
            if await call.request.is_disconnected():
                has_left.set()
    finally:
        has_left.set()
    return job.result()


def _subjects(call: Call) -> list[Character]:
    everyone, ids = call.table.current.by_id, (call.seat,) if call.seat else call.form.ids()
    return [everyone[id] for id in ids if id in everyone and not everyone[id].death]


def _in_words(chance: float) -> str:
    return one_in(chance) or percent(chance)


@referee.get("odds")
@player.get("odds")
async def odds(call: Call) -> Response:
    """Asked as she types, so what cannot be read yet gets a quiet hint and not an alarm."""
    form, state, subjects = call.form, call.table.current.state, _subjects(call)

    def question(id: int) -> Query:
        if form.flag("duration"):
            return OddsWait(id, form.text("duration"))
        return OddsHit(id, form.text("amount"), form.number("times") or 1, form.text("type"))

    def work_out() -> dict[str, object]:
        reports = {one.name: state.look(question(one.id), exact=True) for one in subjects[:_MOST_TARGETS]}
        rows = {
            name: [
                (status, state.game.statuses[status], _in_words(chance))
                for status, chance in bins(report.odds)
            ]
            for name, report in reports.items()
            if report.odds
        }
        hints = dict.fromkeys(warning for report in reports.values() for warning in report.warnings)
        return {"rows": rows, "others": len(subjects) - len(rows), "hints": hints}

    if not subjects or not (form.flag("amount") or form.flag("duration")):
        return notice()
    label = "After the wait" if form.flag("duration") else "If hit"
    try:
        return html("odds.html", 200, label=label, **await _worked_out(call, work_out))
    except SickbayError as refusal:
        return html("odds.html", label=label, rows={}, others=0, hints=[refusal.on_page])


@referee.get("charts")
@player.get("charts")
async def charts(call: Call) -> Response:
    game, subjects = call.table.current.state.game, _subjects(call)
    drawn = await _worked_out(call, partial(survival_charts, game, subjects[0])) if subjects else []
    return html("charts.html", charts=drawn)


async def answer(call: Call, query: Query) -> Response:
    """Any command that only looks, as a message."""
    report = await _worked_out(call, partial(call.table.current.state.look, query, exact=True))
    if report.odds:
        lines = [f"{outcome}: {_in_words(chance)}" for outcome, chance in bins(report.odds)]
        return notice(report.odds.title, *lines, *report.warnings)
    return notice(*report.warnings, grid=report.table)
