"""The referee's forecast: a panel, and a stream of pictures that sharpen for as long as she watches."""

import asyncio
from collections.abc import AsyncIterator, Generator
from concurrent.futures import ThreadPoolExecutor
from threading import Event

from markupsafe import Markup
from msgspec.structs import replace
from starlette.responses import Response

from sickbay.campaign.state import State
from sickbay.commands.extras import Extras
from sickbay.commands.forecasting import TACTICS, USUAL_RISK, MakeForecast
from sickbay.commands.report import Report
from sickbay.core.errors import SickbayError
from sickbay.core.stopping import ASKER_HAS_LEFT
from sickbay.mechanics.attacks import can_act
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
        risk=USUAL_RISK,
        game=state.game,
        mobs=list(dict.fromkeys(mob_of(one) or one.name for one in (*foes, *creatures))),
    )


@referee.get("forecast/pictures")
async def pictures(call: Call) -> Response:
    form, state = call.form, call.table.current.state

    def estimates() -> Generator[Report, None, None]:
        question = form.command(MakeForecast, call.table.current.state.game)
        if form.text("question") == "fair":
            question = replace(question, fair=form.text("mob"), risk=form.number("per_cent"))
        elif form.flag("mob") and form.text("question") != "stand":
            question = replace(question, vary=f"{form.text('mob')}={form.text('from')}-{form.text('to')}")
        yield from state.estimates(question, exact=True)

    return live.one_after_another(_drawn(estimates(), state))


def _able_to_fight(mob: str, state: State) -> int:
    fled = state.order.left if state.order else ()
    members = (one for one in state.characters if (mob_of(one) or one.name) == mob)
    return sum(can_act(state.game, one) and one.id not in fled for one in members)


async def _drawn(estimates: Generator[Report, None, None], state: State) -> AsyncIterator[str]:
    """A page that has gone cancels this, which stops the fight in hand and ends the processes."""
    has_left = Event()
    # One thread, so that the closing waits for a step that is under way.
    lane = ThreadPoolExecutor(1, initializer=ASKER_HAS_LEFT.set, initargs=(has_left,))
    try:
        while report := await asyncio.wrap_future(lane.submit(next, estimates, None)):
            assert report.forecast
            yield render(
                "forecast.html",
                forecast=report.forecast,
                warnings=report.warnings,
                words=forecasts,
                here=_able_to_fight(report.forecast.mob, state),
            )
    except SickbayError as refusal:
        yield Markup('<p class="callout" role="alert">{}</p>').format(refusal.on_page)
    finally:
        has_left.set()
        lane.submit(estimates.close)
        lane.shutdown(wait=False)
