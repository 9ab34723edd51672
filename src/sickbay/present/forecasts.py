"""A forecast in words, for the terminal and the page alike."""

from collections.abc import Iterator, Mapping
from itertools import cycle

from sickbay.core.common_fields import UNDECIDED
from sickbay.core.words import count
from sickbay.forecast.estimates import Estimate, Fair, Forecast, margin_of

_CLOSE_TO_EVEN = 0.15


def share(part: float) -> str:
    """No finer than an estimate can bear, and never rounded to a certainty."""
    if 0 < part <= 0.005:
        return "<1%"
    return ">99%" if 0.995 <= part < 1 else f"{part:.0%}"


def points(margin: float) -> str:
    return f"±{margin * 100:.1f}"


def stacked(shares: Mapping[str, float]) -> Iterator[tuple[str, float, float]]:
    """Each share that there is, with where it starts along a bar of them all."""
    start = 0.0
    for key, part in shares.items():
        if part:
            yield key, start, part
        start += part


def margin_of_losses(estimate: Estimate, side: str) -> str:
    return points(margin_of(estimate.losses[side], estimate.fights))


def basis(forecast: Forecast) -> str:
    stopped = "" if forecast.progress == 1 else " so far"
    which = " for that size" if forecast.at_the_fair_size else ""
    return (
        f"An estimate from {count(forecast.fights, 'fight')}{stopped}: "
        f"each figure{which} is good to {points(forecast.margin)} points, 19 times in 20."
    )


def length(forecast: Forecast) -> str:
    return f"A fight lasts {forecast.estimates[0].units:.1f} {forecast.beat}s on average."


def fairest(forecast: Forecast) -> str:
    """Of the sizes of a mob."""
    if forecast.fair:
        return _fair(forecast, forecast.fair)
    size, estimate = min(forecast.sizes, key=lambda one: abs(one[1].wins[forecast.side] - 0.5))
    chance, chances = estimate.wins[forecast.side], [one.wins[forecast.side] for one in forecast.estimates]
    pick = f"{forecast.mob} × {size}, where {_prospect(forecast, estimate)}"
    if abs(chance - 0.5) <= _CLOSE_TO_EVEN:
        return f"The most even of these is {pick}."
    if min(chances) > 0.5:
        size, estimate = forecast.sizes[-1]
        prospect = _prospect(forecast, estimate)
        return f"None of these is close to even: try more. At {forecast.mob} × {size}, {prospect}."
    return f"None of these is close to even{': try fewer' * (max(chances) < 0.5)}. The nearest is {pick}."


def _prospect(forecast: Forecast, estimate: Estimate) -> str:
    wins, losses = share(estimate.wins[forecast.side]), share(estimate.losses[forecast.side])
    return f"{forecast.side} wins {wins}, and has someone dead or dying in {losses}"


def _fair(forecast: Forecast, fair: Fair) -> str:
    risk, size, is_over = f"{fair.risk:.0%}", f"{forecast.mob} × {fair.count}", forecast.progress == 1
    if not fair.count:
        finding = f"Even one {forecast.mob} {'is' if is_over else 'seems'} over a risk of {risk}"
    elif fair.is_capped:
        finding = f"The risk is within {risk} even at {size}, the most that can be forecast"
    else:
        finding = f"{'A fair fight is' if is_over else 'So far, a fair fight is'} {size}, at a risk of {risk}"
    return f"{finding}: {_prospect(forecast, forecast.at_the_fair_size or forecast.estimates[0])}."


def tones_of_statuses(forecast: Forecast) -> dict[str, str]:
    return {status: f"is-{grade}" for status, grade in forecast.grades.items()}


def tones_of_sides(forecast: Forecast) -> dict[str, str]:
    """The party's is always the same, whoever stands first on the roster."""
    others = (side for side in forecast.estimates[0].losses if side != forecast.side)
    tones = cycle(("is-critical", "is-dazed", "is-down", "is-hurt"))
    return {forecast.side: "is-well", **dict(zip(others, tones, strict=False)), UNDECIDED: "is-dead"}
