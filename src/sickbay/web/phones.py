"""A player's phone. Her link shows what the filter allows, and can only answer her own questions."""

from collections.abc import Iterator
from contextlib import contextmanager

from starlette.responses import Response

from sickbay.core.errors import Malformed, SickbayError
from sickbay.web import live
from sickbay.web.filter import PlayerView, closed_question, for_player
from sickbay.web.routing import Call, player
from sickbay.web.screens import player_regions
from sickbay.web.templating import html, notice


def _seen(call: Call) -> PlayerView:
    return for_player(call.table.current, call.seat)


@player.get("")
async def phone(call: Call) -> Response:
    seen = _seen(call)
    return html("player/phone.html", name=seen.sheet.name, regions=player_regions(seen))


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

    return live.stream(
        table, lambda: player_regions(_seen(call)) if table.seat_of(secret) else None, presence()
    )


async def _previewed(call: Call) -> str:
    """Refuses all but a valid answer to her own question. Only a fault in that answer is told as it is."""
    question, value = _seen(call).question, call.form.answer()
    if not question or question.id != call.form.id("question"):
        raise closed_question()
    try:
        return await call.table.read(lambda engine: engine.preview(value, question.id)) if value else ""
    except Malformed:
        raise
    except SickbayError:
        raise closed_question() from None


@player.get("preview")
async def preview(call: Call) -> Response:
    return notice(await _previewed(call), tone="preview")


@player.post("answer")
async def answer(call: Call) -> Response:
    # The question's id already keeps a retry from landing twice.
    await _previewed(call)
    form = call.form
    try:
        await call.table.change(
            lambda engine: engine.answer(
                form.answer(), form.id("question"), "hers" if form.flag("rest") else None
            )
        )
    except SickbayError:
        raise closed_question() from None
    return notice()
