"""The referee's screen, and the changes that she makes from it."""

from collections.abc import Callable
from contextlib import suppress
from itertools import takewhile
from typing import TypeVar

from msgspec.structs import replace
from starlette.exceptions import HTTPException
from starlette.responses import HTMLResponse, Response

from sickbay import games
from sickbay.campaign.engine import Engine
from sickbay.campaign.history import Direction
from sickbay.campaign.links import change_links
from sickbay.campaign.questions import InTheWay, QuestionOpen
from sickbay.campaign.requests import Request
from sickbay.campaign.state import Outcome
from sickbay.commands.declaration import Change, Query
from sickbay.core.errors import Conflict
from sickbay.web import campaigns, chances, live, regions
from sickbay.web.lineup import turn_mark
from sickbay.web.routing import Call, referee
from sickbay.web.table import Table
from sickbay.web.templating import html, mark, notice, render

T = TypeVar("T")


def _edition(table: Table) -> str:
    """The page is drawn for one file and one game, and is loaded again when either changes."""
    return str(mark((table.path, table.view.state.head.rules))) if table.view else ""


@referee.get("")
async def screen(call: Call) -> Response:
    table = call.table
    if not table.view:
        return await campaigns.start_page(call)
    return html(
        "referee/screen.html",
        game=table.current.state.game,
        edition=_edition(table),
        regions=regions.referee_regions(table),
        links_changed=table.addresses.links_changed if not +table.phones else "",
    )


@referee.get("stream")
async def stream(call: Call) -> Response:
    table, drawn_for = call.table, call.form.all("edition")

    def draw() -> live.Regions | None:
        if drawn_for and drawn_for != [_edition(table)]:
            return None
        return regions.referee_regions(table) if table.view else {}

    return live.stream(table, draw)


def reply(outcome: Outcome) -> Response:
    """The log tells what happened. This is for what it does not, or what must not be missed."""
    if (report := outcome.report) and report.table:
        panel = render("panels/report.html", report=report, why="")
        return HTMLResponse(live.swap("panel", panel, "innerHTML"))
    if report:
        lines = [line.text for line in outcome.command.lines]
        return notice(*lines, marked=report.figure, bodies=outcome.game.bodies)
    if outcome.repeated:
        return notice("That had already been carried out, so it was not done twice.")
    deaths = [
        line.text for line in takewhile(lambda line: line.tone == "grave", outcome.command.summary or ())
    ]
    lines = [*deaths, *(["Undo takes that back."] if deaths else []), *outcome.warnings]
    return notice(*lines, tone="grave" if deaths else "plain")


async def _sparing_questions(call: Call, change: Callable[[Engine, Request], T]) -> T:
    """Nobody's open roll is dropped unasked.

    Once the referee has said, those in the way are settled first.
    """
    request = Request(asking=call.table.asking(), exact=True, id=call.request_id, spares_questions=True)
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
    if not (declared := games.command(called)):
        raise HTTPException(404)
    command = call.form.command(declared)
    if isinstance(command, Query):
        return await chances.answer(call, command)
    assert isinstance(command, Change)
    return await carry_out(call, command)


async def carry_out(call: Call, command: Change) -> Response:
    """A form that was filled in for one turn is not used for the next."""
    turn = call.form.text("for.turn")

    def do(engine: Engine, request: Request) -> Outcome:
        if turn and turn != turn_mark(engine.state().order):
            raise Conflict("The turn had already passed, so that was not done. See whose turn it is now.")
        return engine.do(command, request)

    return reply(await _sparing_questions(call, do))


@referee.post("line")
async def line(call: Call) -> Response:
    run_line, typed = call.table.run_line, call.form.text("line")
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
    # With the buttons as they now are, so that a quick second click need not wait for the stream.
    return HTMLResponse(bytes(response.body).decode() + live.swap("steps", regions.steps(call.table.current)))


@referee.post("dice")
async def dice(call: Call) -> Response:
    real = call.form.flag("real")
    await call.table.change(lambda engine: change_links(engine, lambda links: replace(links, real_dice=real)))
    return notice()
