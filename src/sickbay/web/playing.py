"""The referee's screen, and the changes that she makes from it."""

from itertools import takewhile

from msgspec.structs import replace
from starlette.exceptions import HTTPException
from starlette.responses import HTMLResponse, Response

from sickbay import games
from sickbay.campaign.history import Direction
from sickbay.campaign.links import change_links
from sickbay.campaign.pending import Request
from sickbay.campaign.state import Outcome
from sickbay.exp.decay import Decline
from sickbay.exp.events import Located
from sickbay.exp.game import Exp
from sickbay.web import live
from sickbay.web.forms import ACTIONS
from sickbay.web.routing import Call, referee
from sickbay.web.screens import referee_regions
from sickbay.web.table import Table
from sickbay.web.templating import html, notice, render


def _regions(table: Table) -> live.Regions:
    return referee_regions(table.current, frozenset(+table.phones))


@referee.get("")
async def screen(call: Call) -> Response:
    if not call.table.view:
        titles = {name: games.load(name).title for name in games.RULE_SETS}
        return html("referee/start.html", rule_sets=titles, path=call.table.path.resolve())
    game = call.table.current.state.game
    return html("referee/screen.html", game=game, is_exp=isinstance(game, Exp), regions=_regions(call.table))


@referee.get("stream")
async def stream(call: Call) -> Response:
    table, drawn_for = call.table, call.form.text("game")

    def draw() -> live.Regions | None:
        title = table.view.state.game.title if table.view else ""
        return None if title != drawn_for else _regions(table) if table.view else {}

    return live.stream(table, draw)


def reply(outcome: Outcome) -> Response:
    """The log tells what happened. This is for what it does not, or what must not be missed."""
    if isinstance(report := outcome.report, Decline):
        panel = render("panels/decay.html", table=report.table(), robot=report.rows[0].robot)
        return HTMLResponse(live.partial("panel", panel, "innerHTML"))
    if isinstance(report, Located):
        return notice(*(line.text for line in outcome.command.lines), located=report)
    if outcome.repeated:
        return notice("That had already been carried out, so it was not done twice.")
    deaths = [
        line.text for line in takewhile(lambda line: line.tone == "grave", outcome.command.summary or ())
    ]
    lines = [*deaths, *(["Undo takes that back."] if deaths else []), *outcome.warnings]
    return notice(*lines, tone="grave" if deaths else "plain")


@referee.post("do/{action}")
async def act(call: Call) -> Response:
    if not (read := ACTIONS.get(call.request.path_params["action"])):
        raise HTTPException(404)
    action, request = read(call.form), Request(asking=call.table.asking(), exact=True, id=call.request_id)
    return reply(await call.table.change(lambda engine: engine.do(action, request)))


async def _cancel(call: Call) -> Response:
    question = await call.table.change(lambda engine: engine.cancel(call.form.id("question")))
    return notice(f"Cancelled: {question.title}. Nothing was changed.", tone="passing")


@referee.post("step")
async def step(call: Call) -> Response:
    """The revision, or the waiting command's question, makes sure that it is what the button named."""
    direction: Direction = "redo" if call.form.flag("redo") else "undo"
    if direction == "undo" and call.form.flag("question"):
        return await _cancel(call)
    request = Request(if_revision=call.form.optional_id("revision"), id=call.request_id)
    outcome = await call.table.change(lambda engine: engine.step(direction, request))
    return notice(*(line.text for line in outcome.command.lines), *outcome.warnings, tone="passing")


@referee.post("line")
async def line(call: Call) -> Response:
    table, asking = call.table, call.table.asking()
    outcome, shown = await table.change(
        lambda engine: table.run_line(call.form.text("line"), engine, asking, call.request_id)
    )
    return reply(outcome) if outcome else notice(preformatted=shown)


@referee.post("answer")
async def answer(call: Call) -> Response:
    form, request = call.form, Request(id=call.request_id)
    if form.flag("cancel"):
        return await _cancel(call)
    rest = form.flag("rest")
    return reply(
        await call.table.change(
            lambda engine: engine.answer(form.answer(), form.id("question"), "all" if rest else None, request)
        )
    )


@referee.get("preview")
async def preview(call: Call) -> Response:
    return notice(
        await call.table.read(
            lambda engine: engine.preview(call.form.answer() or "", call.form.id("question"))
        ),
        tone="preview",
    )


@referee.post("dice")
async def dice(call: Call) -> Response:
    real = call.form.flag("real")
    await call.table.change(lambda engine: change_links(engine, lambda links: replace(links, real_dice=real)))
    return notice()
