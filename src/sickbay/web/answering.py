"""The referee answers, in her own right or in a player's place."""

from contextlib import suppress

from starlette.responses import Response

from sickbay.campaign.engine import Engine
from sickbay.campaign.questions import QuestionOpen
from sickbay.campaign.requests import Request
from sickbay.campaign.state import Outcome
from sickbay.web.playing import cancel, reply
from sickbay.web.routing import Call, referee
from sickbay.web.templating import notice


@referee.post("answer")
async def answer(call: Call) -> Response:
    form, request = call.form, Request(id=call.request_id)
    if form.flag("cancel"):
        return await cancel(call)
    value, others = form.answer(), form.entered_elsewhere()

    def give(engine: Engine) -> Outcome:
        """What she has entered in the command's other prompts counts too, before the rest are rolled."""
        still_open = {question.id for question in engine.open_questions().questions}
        for question, entered in others.items() if form.id("question") in still_open else ():
            if question in still_open:
                with suppress(QuestionOpen):
                    engine.answer(entered, question)
        return engine.answer(value, form.id("question"), "all" if form.flag("rest") else None, request)

    return reply(await call.table.change(give))


@referee.post("take-back")
async def take_back(call: Call) -> Response:
    await call.table.change(lambda engine: engine.take_back(call.form.id("question")))
    return notice()


@referee.get("preview")
async def preview(call: Call) -> Response:
    return notice(
        await call.table.preview(call.form.entered() or "", call.form.id("question")), tone="preview"
    )
