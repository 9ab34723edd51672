"""Odds for the pages. The referee may ask about anyone; a player only ever about her own."""

from typing import Any

from starlette.concurrency import run_in_threadpool
from starlette.responses import Response

from sickbay.core.errors import SickbayError
from sickbay.web.routing import Call, player, referee
from sickbay.web.templating import html

_MOST_TARGETS = 4


def _subjects(call: Call) -> list[Any]:
    by_id = call.table.current.by_id
    return [
        by_id[id]
        for id in ((call.seat,) if call.seat else call.form.ids())
        if id in by_id and not by_id[id].death
    ]


@referee.get("odds")
@player.get("odds")
async def odds(call: Call) -> Response:
    """Asked as she types, so what cannot be read yet gets a quiet hint and not an alarm."""
    form, state, subjects = call.form, call.table.current.state, _subjects(call)

    def work_out() -> dict[str, Any]:
        from sickbay.odds import questions  # numpy is loaded only for a table that asks
        from sickbay.present.chances import one_in, percent

        def about(character: Any) -> questions.Odds:
            if form.flag("duration"):
                return questions.wait(state.game, character, form.text("duration"), state.head.clock)
            return questions.hit(
                state.game, character, form.text("amount"), form.number("times") or 1, form.text("type")
            )

        rows = [
            (
                character.name,
                [(status, one_in(p) or percent(p)) for status, p in about(character).outcomes.items()],
            )
            for character in subjects[:_MOST_TARGETS]
        ]
        return {"rows": rows, "others": len(subjects) - len(rows)}

    try:
        found = (
            await run_in_threadpool(work_out)
            if form.flag("amount") or form.flag("duration")
            else {"rows": []}
        )
    except SickbayError as refusal:
        return html("odds.html", rows=[], hint=str(refusal))
    return html("odds.html", **found)


@referee.get("charts")
@player.get("charts")
async def charts(call: Call) -> Response:
    game, subjects = call.table.current.state.game, _subjects(call)

    def work_out() -> list[Any]:
        from sickbay.present.survival import survival_charts

        return [chart for character in subjects[:1] for chart in survival_charts(game, character)]

    return html("charts.html", charts=await run_in_threadpool(work_out))
