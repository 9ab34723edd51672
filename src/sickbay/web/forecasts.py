"""The referee's forecast: a panel, and a stream of pictures that sharpen for as long as she watches."""

import asyncio
from collections.abc import AsyncIterator, Generator
from concurrent.futures import ThreadPoolExecutor

from markupsafe import Markup
from msgspec.structs import replace
from starlette.responses import Response

from sickbay.commands.extras import Extras
from sickbay.commands.forecasting import TACTICS, MakeForecast
from sickbay.commands.report import Report
from sickbay.core.errors import SickbayError
from sickbay.mechanics.turns import mob_of
from sickbay.present import forecasts
from sickbay.web import live
from sickbay.web.routing import Call, referee
from sickbay.web.templating import html, render


@referee.get("forecast")
async def panel(call: Call) -> Response:
    view = call.table.current
    state = view.state
    foes = [one for one in state.characters if one.referee and not one.death]
    creatures = Extras(state.extras).creatures(state.game.character_type)
    return html(
        "panels/forecast.html",
        living=view.living,
        is_under_way=state.order is not None,
        tactics=TACTICS,
        mobs=list(dict.fromkeys(mob_of(one) or one.name for one in (*foes, *creatures))),
    )


@referee.get("forecast/pictures")
async def pictures(call: Call) -> Response:
    form, state = call.form, call.table.current.state

    def estimates() -> Generator[Report, None, None]:
        question = form.command(MakeForecast)
        if form.flag("mob"):
            question = replace(question, vary=f"{form.text('mob')}={form.text('from')}-{form.text('to')}")
        yield from state.estimates(question, exact=True)

    return live.one_after_another(_drawn(estimates()))


async def _drawn(estimates: Generator[Report, None, None]) -> AsyncIterator[str]:
    """A page that has gone cancels this, which closes the estimates and so ends their processes."""
    lane = ThreadPoolExecutor(1)  # one thread, so that the closing waits for a step that is under way
    try:
        while report := await asyncio.wrap_future(lane.submit(next, estimates, None)):
            yield render("forecast.html", forecast=report.forecast, warnings=report.warnings, words=forecasts)
    except SickbayError as refusal:
        yield Markup('<p class="callout" role="alert">{}</p>').format(refusal.on_page)
    finally:
        lane.submit(estimates.close)
        lane.shutdown(wait=False)
