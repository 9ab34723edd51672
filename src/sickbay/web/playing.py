"""The referee's screen, and the changes that she makes from it."""

from collections.abc import Callable
from contextlib import suppress
from typing import TypeVar

from markupsafe import Markup
from msgspec.structs import replace
from starlette.exceptions import HTTPException
from starlette.responses import HTMLResponse, Response

from sickbay import games
from sickbay.campaign.engine import Engine
from sickbay.campaign.history import Direction
from sickbay.campaign.links import change_links
from sickbay.campaign.questions import InTheWay, QuestionOpen
from sickbay.campaign.requests import Request, read_given
from sickbay.campaign.state import Outcome
from sickbay.commands.declaration import Change, Query
from sickbay.commands.turns import Next
from sickbay.core.errors import Conflict
from sickbay.web import campaigns, chances, lineup, live, looking, regions
from sickbay.web.lineup import turn_mark
from sickbay.web.routing import Call, referee
from sickbay.web.templating import html, notice, render
from sickbay.web.view import bodies_of

T = TypeVar("T")


@referee.get("")
async def screen(call: Call) -> Response:
    table = call.table
    if not table.view:
        return await campaigns.start_page(call)
    links_changed = "" if +table.phones else table.addresses.links_changed
    return html(
        "referee/screen.html",
        game=table.current.state.game,
        edition=table.edition,
        campaign=table.name,
        regions=regions.referee_regions(table),
        news=[*table.news, links_changed] if links_changed else table.news,
    )


@referee.get("stream")
async def stream(call: Call) -> Response:
    table = call.table

    def draw() -> live.Regions | None:
        if call.is_stale:
            return None
        return regions.referee_regions(table) if table.view else {}

    return live.stream(table, draw)


def reply(outcome: Outcome) -> Response:
    """The log tells what happened. This is for what it does not, or what must not be missed."""
    if (report := outcome.report) and report.table:
        panel = render("panels/report.html", report=report, why="")
        return HTMLResponse(live.swap("panel", panel, "innerHTML"))
    if report:
        told = dict.fromkeys([*(line.text for line in outcome.command.lines), *outcome.warnings])
        return notice(*told, marked=report.figure, bodies=bodies_of(outcome.game))
    if outcome.repeated:
        return notice("That had already been carried out, so it was not done twice.")
    deaths = outcome.grave_news() if outcome.command.summary else []
    lines = [*deaths, *(["Undo takes that back."] if deaths else []), *outcome.warnings]
    return notice(*lines, tone="grave" if deaths else "plain")


async def _sparing_questions(call: Call, change: Callable[[Engine, Request], T]) -> T:
    """Nobody's open roll is dropped unasked.

    Once the referee has said, those in the way are settled first.
    """
    given, asking = read_given(call.form.rolls(), ()), call.table.asking()
    request = Request(given=given, asking=asking, exact=True, id=call.request_id, spares_questions=True)
    overtake, entered = call.form.text("overtake"), call.form.entered_elsewhere()

    def attempt(engine: Engine) -> T:
        while True:
            try:
                return change(engine, request)
            except InTheWay as refusal:
                if overtake not in ("roll", "drop"):
                    raise
                questions = refusal.waiting[0].questions
                if overtake == "drop":
                    engine.cancel(questions[0].id)
                elif typed := next((one.id for one in questions if one.id in entered), None):
                    with suppress(QuestionOpen):
                        engine.answer(entered.pop(typed), typed)
                else:
                    engine.answer(None, questions[0].id, "all")

    return await call.table.change(attempt)


@referee.post("do/{called:path}")
async def act(call: Call) -> Response:
    """Any declared command. A button called `command` sends its form to another than the form's own."""
    called = call.form.text("command") or call.request.path_params["called"].replace("/", " ")
    game = call.table.current.state.game
    if not (declared := games.command(called, game)):
        raise HTTPException(404)
    command = call.form.command(declared, game)
    if isinstance(command, Query):
        return await chances.answer(call, command)
    assert isinstance(command, Change)
    return await carry_out(call, command)


async def carry_out(call: Call, command: Change) -> Response:
    """A form that was filled in for one turn is not used for the next."""
    turn = call.form.text("for.turn")

    def do(engine: Engine, request: Request) -> Outcome | None:
        if not turn or turn == turn_mark(engine.state().order) or engine.has_seen(request.id):
            return engine.do(command, request)
        if call.form.text("overtake") == "roll" and isinstance(command, Next):
            return None  # the rolls that were in the way have passed the turn already
        raise Conflict("The turn had already passed, so that was not done. See whose turn it is now.")

    outcome = await _sparing_questions(call, do)
    response = reply(outcome) if outcome else notice()
    return _with_region(response, "turns", regions.turns(call.table.current)) if turn else response


def _with_region(response: Response, id: str, region: Markup) -> Response:
    """With its buttons as they now are, so that a quick second press need not wait for the stream."""
    # Beside a region, htmx would take an empty notice for none, and leave the last one standing.
    told = bytes(response.body).decode() or live.swap("notice", Markup(), "innerHTML")
    return HTMLResponse(told + live.swap(id, region))


@referee.post("line")
async def line(call: Call) -> Response:
    run_line, typed = call.table.run_line, call.form.text("line")
    if looking.only_looks(typed):
        return notice(preformatted=await looking.answer_to(typed, call.table))
    outcome, shown = await _sparing_questions(call, lambda engine, usual: run_line(typed, engine, usual))
    return reply(outcome) if outcome else notice(preformatted=shown)


async def cancel(call: Call) -> Response:
    cancelled = await call.table.change(lambda engine: engine.cancel(call.form.id("question")))
    return notice(f"Cancelled: {cancelled.title}. Nothing was changed.", tone="passing")


@referee.post("step")
async def step(call: Call) -> Response:
    """The revision, or the waiting command's question, makes sure that it is what the button named."""
    direction: Direction = "redo" if call.form.flag("redo") else "undo"
    if direction == "undo" and call.form.flag("question"):
        response = await cancel(call)
    else:
        request = Request(if_revision=call.form.optional_id("revision"), id=call.request_id)
        outcome = await call.table.change(lambda engine: engine.step(direction, request))
        response = notice(*(line.text for line in outcome.command.lines), *outcome.warnings, tone="passing")
    return _with_region(response, "steps", regions.steps(call.table.current))


@referee.post("dice")
async def dice(call: Call) -> Response:
    real = call.form.flag("real")
    await call.table.change(lambda engine: change_links(engine, lambda links: replace(links, real_dice=real)))
    return notice()


@referee.post("ways")
async def ways(call: Call) -> Response:
    """What the players do for themselves, and what the referee does for them."""
    switches = {key: call.form.flag(key) for key in ("players_act", "referee_chooses")}
    await call.table.change(lambda engine: change_links(engine, lambda links: replace(links, **switches)))
    return notice()


@referee.get("place")
async def place(call: Call) -> Response:
    """What can be done with one place in the turn order."""
    view, ids = call.table.current, call.form.ids()
    slots = lineup.slots(view, view.state.order) if view.state.order else ()
    if not (slot := next((one for one in slots if ids and ids[0] in one.ids), None)):
        raise Conflict("That place is no longer in the turn order.")
    others = [one for one in slots if one is not slot]
    return html("referee/place.html", slot=slot, others=others, game=view.state.game, version=call.version)
