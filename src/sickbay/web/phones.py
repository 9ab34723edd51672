"""A player's phone. Her link shows what the filter allows, and answers her questions and takes her turns."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

from starlette.responses import Response

from sickbay.campaign import own_turn, players
from sickbay.campaign.engine import Engine
from sickbay.campaign.links import read_links
from sickbay.campaign.requests import Request
from sickbay.campaign.waiting import Rest
from sickbay.core.errors import Illegal, Malformed, SickbayError
from sickbay.web import live
from sickbay.web.regions import player_regions
from sickbay.web.routing import Call, player
from sickbay.web.templating import html, mark, notice

_COMMANDS_TO_A_PAGE = 10


@player.get("")
async def phone(call: Call) -> Response:
    return html(
        "player/phone.html", edition=call.table.edition, regions=player_regions(call.table, call.seat)
    )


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
        is_hers = table.seat_of(secret) == call.seat and not call.is_stale
        return player_regions(table, call.seat) if is_hers else None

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
    rest: Rest | None = "hers" if form.flag("rest") else None
    return await _change(
        call, lambda engine: engine.answer(value, form.id("question"), rest, Request(from_a_phone=True))
    )


@player.post("take-back")
async def take_back(call: Call) -> Response:
    """While the command waits; or, if her answer finished it, until anything else is done."""
    question = call.form.id("question")

    def take_hers_back(engine: Engine) -> None:
        hers = players.to_take_back(engine.open_questions(), engine.state().head.revision, call.seat)
        if question not in (typed.question for typed in hers):
            raise players.closed_question()
        engine.take_back(question)

    return await _change(call, take_hers_back)


@player.post("turn")
async def take_her_turn(call: Call) -> Response:
    """The referee's own command, made from nothing but what the player was offered."""
    form, seat, table = call.form, call.seat, call.table
    request_id = call.request_id and f"{seat} {mark(call.request_id)}"  # so that she cannot use another's
    request = Request(
        asking=table.asking(), exact=True, id=request_id, from_a_phone=True, spares_questions=True
    )

    def take(engine: Engine) -> None:
        if engine.has_seen(request_id):
            return
        state = engine.state()
        choices = own_turn.choices_of(seat, state) if read_links(engine).players_act else None
        if not choices or form.text("for.turn") != choices.mark or engine.open_questions().waiting:
            raise own_turn.not_her_turn()
        action, weapon, options = form.text("action"), form.text("weapon"), form.given(choices.options)
        command = own_turn.command_for(seat, state, action, weapon, form.all("at"), options)
        try:
            engine.do(command, request)
        except SickbayError:
            raise Illegal(
                "That cannot be done as things stand. Try something else, or ask the referee."
            ) from None

    await table.change(take)
    return notice()
