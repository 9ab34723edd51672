"""A forecast in words, for the terminal and the page alike."""

from sickbay.core.words import count
from sickbay.forecast.estimates import Forecast


def share(part: float) -> str:
    """No finer than an estimate can bear, and never rounded to a certainty."""
    if 0 < part < 0.005:
        return "<1%"
    return ">99%" if 0.995 <= part < 1 else f"{part:.0%}"


def points(margin: float) -> str:
    return f"±{margin * 100:.1f}"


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
