"""Odds for the pages. The referee may ask about anyone; a player only ever about her own."""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from threading import Event
from traceback import clear_frames
from typing import TypeVar

from msgspec.structs import replace
from starlette.responses import Response

from sickbay.campaign import players
from sickbay.campaign.state import State
from sickbay.commands.declaration import Query
from sickbay.commands.odds import OddsAttack, OddsHit, OddsWait
from sickbay.core.asking import Computer
from sickbay.core.character import Character, Grade, Status
from sickbay.core.errors import SickbayError
from sickbay.odds.outcomes import ASKER_HAS_LEFT, Odds, stop_if_unwanted
from sickbay.present.chances import bins, one_in, percent
from sickbay.present.survival import survival_charts
from sickbay.web.routing import Call, player, referee
from sickbay.web.templating import html, notice

T = TypeVar("T")
OddsLine = tuple[str, str, list[tuple[Status, Grade, str]]]  # a label, any chance to hit, and the outcomes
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
    everyone, ids = _state_as_known(call).roster.by_id, (call.seat,) if call.seat else call.form.ids()
    return [everyone[id] for id in ids if id in everyone and not everyone[id].death]


def _state_as_known(call: Call) -> State:
    state = call.table.current.state
    return players.state_known_to(call.seat, state) if call.seat else state


def _in_words(chance: float) -> str:
    return one_in(chance) or percent(chance)


@referee.get("odds")
@player.get("odds")
async def odds(call: Call) -> Response:
    """Asked as she types, so what cannot be read yet gets a quiet hint and not an alarm."""
    form, state, subjects = call.form, _state_as_known(call), _subjects(call)

    def question(id: int) -> Query:
        if form.flag("duration"):
            return OddsWait(id, form.text("duration"))
        amount, times = form.text("amount"), form.number("times", has_own_limit=True) or 1
        return OddsHit(id, amount, times, form.text("type"), form.text("save") or None, form.flag("half"))

    def work_out() -> dict[str, object]:
        reports = {one.name: state.look(question(one.id), exact=True) for one in subjects[:_MOST_TARGETS]}
        rows = [
            _row(f"{label}, {name}" if subjects[1:] else label, report.odds[0], state)
            for name, report in reports.items()
        ]
        hints = dict.fromkeys(warning for report in reports.values() for warning in report.warnings)
        return {"rows": rows, "others": len(subjects) - len(rows), "hints": hints}

    if not subjects or not (form.flag("amount") or form.flag("duration")):
        return notice()
    label = "After the wait" if form.flag("duration") else "If hit"
    if form.flag("non_lethal"):
        return _hint("There are no odds for a non-lethal hit. An attack has them.")
    return await _odds_or_a_hint(call, work_out)


@referee.get("attack-odds")
async def attack_odds(call: Call) -> Response:
    """A row for each target, after all the attacks that are aimed at her."""
    state = call.table.current.state

    def work_out() -> dict[str, object]:
        question, draft = call.form.command(OddsAttack, state.game), state.draft(Computer(0), exact=True)
        aimed, rows = question.aimed(draft), []
        for target, plans in aimed[:_MOST_TARGETS]:
            label = target.name + (f", after all {len(plans)}" if plans[1:] else "")
            rows.append(_row(label, question.odds_for(target, plans, draft), state))
        counted = " · ".join(question.remarks(aimed[:_MOST_TARGETS], draft))
        hints = [*filter(None, [counted]), *(f"{caution}." for caution in draft.cautions)]
        return {"rows": rows, "others": len(aimed) - len(rows), "hints": hints}

    return await _odds_or_a_hint(call, work_out)


def _row(label: str, odds: Odds, state: State) -> OddsLine:
    outcomes = [(status, state.game.statuses[status], _in_words(chance)) for status, chance in bins(odds)]
    return label, "" if odds.to_hit is None else _in_words(odds.to_hit), outcomes


def _in_lines(odds: Odds) -> list[str]:
    return [odds.title, *(f"{outcome}: {_in_words(chance)}" for outcome, chance in bins(odds))]


def _hint(text: str) -> Response:
    return html("odds.html", rows=(), others=0, hints=[text])


async def _odds_or_a_hint(call: Call, work_out: Callable[[], dict[str, object]]) -> Response:
    try:
        return html("odds.html", 200, **await _worked_out(call, work_out))
    except SickbayError as refusal:
        return _hint(refusal.on_page)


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
        return notice(*(line for odds in report.odds for line in _in_lines(odds)), *report.warnings)
    table = report.table and replace(report.table, title=report.table.title or query.called.capitalize())
    return notice(*report.warnings, grid=table)
