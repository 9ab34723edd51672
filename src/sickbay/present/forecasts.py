"""A forecast in words, for the terminal and the page alike."""

from collections.abc import Iterator, Mapping
from itertools import cycle

from sickbay.core.common_fields import UNDECIDED
from sickbay.core.words import count
from sickbay.forecast.estimates import Forecast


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


def basis(forecast: Forecast) -> str:
    stopped = "" if forecast.progress == 1 else " so far"
    return (
        f"An estimate from {count(forecast.fights, 'fight')}{stopped}: "
        f"each figure is good to {points(forecast.margin)} points, 19 times in 20."
    )


def length(forecast: Forecast) -> str:
    return f"A fight lasts {forecast.estimates[0].units:.1f} {forecast.beat}s on average."


def fairest(forecast: Forecast) -> str:
    """Of the sizes of a mob."""
    size, estimate = min(forecast.sizes, key=lambda one: abs(one[1].wins[forecast.side] - 0.5))
    chance = estimate.wins[forecast.side]
    return f"The most even of these is {forecast.mob} × {size}, where {forecast.side} wins {share(chance)}."


def tones_of_statuses(forecast: Forecast) -> dict[str, str]:
    return {status: f"is-{grade}" for status, grade in forecast.grades.items()}


def tones_of_sides(forecast: Forecast) -> dict[str, str]:
    """The party's is always the same, whoever stands first on the roster."""
    others = (side for side in forecast.estimates[0].losses if side != forecast.side)
    tones = cycle(("is-critical", "is-dazed", "is-down", "is-hurt"))
    return {forecast.side: "is-well", **dict(zip(others, tones, strict=False)), UNDECIDED: "is-dead"}
