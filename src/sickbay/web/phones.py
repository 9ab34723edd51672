"""A player's phone. Her link shows what the filter allows, and can only answer her own questions."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

from starlette.responses import Response

from sickbay.campaign import players
from sickbay.campaign.engine import Engine
from sickbay.core.errors import Malformed, SickbayError
from sickbay.web import live
from sickbay.web.regions import player_regions
from sickbay.web.routing import Call, player
from sickbay.web.templating import html, notice

_COMMANDS_TO_A_PAGE = 10


@player.get("")
async def phone(call: Call) -> Response:
    return html("player/phone.html", regions=player_regions(call.table, call.seat))


@player.get("stream")
async def stream(call: Call) -> Response:
    table, secret = call.table, call.request.path_params["secret"]

    @contextmanager
    def presence() -> Iterator[None]:
        table.phones[call.seat] += 1
        table.tell_pages()
        try:
            yield
        finally:
            table.phones[call.seat] -= 1
            table.tell_pages()

    def draw() -> live.Regions | None:
        return player_regions(table, call.seat) if table.seat_of(secret) == call.seat else None

    return live.stream(table, draw, presence())


@player.get("log")
async def log(call: Call) -> Response:
    """Its pages are counted among her own commands, since revisions would count the secret ones."""
    page = max(0, call.form.number("page") or 0)
    found = await call.table.read(
        lambda engine: players.her_log(engine, call.seat, (page + 1) * _COMMANDS_TO_A_PAGE)
    )
    shown = found.commands[page * _COMMANDS_TO_A_PAGE :]
    return html("player/log.html", commands=shown, page=page, has_earlier=found.earlier is not None)


async def _previewed(call: Call, value: str | None) -> str:
    """Refuses all but a valid answer to her own question. Only a fault in that answer is told as it is."""
    question = call.form.id("question")
    if question not in (one.id for one in players.her_questions(call.table.current.open, call.seat)):
        raise players.closed_question()
    try:
        return await call.table.preview(value, question) if value else ""
    except Malformed:
        raise
    except SickbayError:
        raise players.closed_question() from None


async def _change(call: Call, change: Callable[[Engine], object]) -> Response:
    try:
        await call.table.change(change)
    except SickbayError:
        raise players.closed_question() from None
    return notice()


@player.get("preview")
async def preview(call: Call) -> Response:
    return notice(await _previewed(call, call.form.entered()), tone="preview")


@player.post("answer")
async def answer(call: Call) -> Response:
    # The question's id already keeps a retry from landing twice.
    form, value = call.form, call.form.answer()
    await _previewed(call, value)
    return await _change(
        call, lambda engine: engine.answer(value, form.id("question"), "hers" if form.flag("rest") else None)
    )


@player.post("take-back")
async def take_back(call: Call) -> Response:
    """Only while the command waits. Once it has landed, that is for the referee."""
    question = call.form.id("question")

    def take_hers_back(engine: Engine) -> None:
        pauses = players.her_pauses(engine.open_questions(), engine.state(), call.seat)
        if question not in (pause.typed.question for pause in pauses if pause.typed):
            raise players.closed_question()
        engine.take_back(question)

    return await _change(call, take_hers_back)
