"""Charts of survival against damage and against age, as points for an SVG."""

from bisect import bisect_left
from collections.abc import Container, Mapping, Sequence
from contextlib import suppress
from functools import cache, lru_cache
from math import ceil, floor, log10

from msgspec import Struct

from sickbay.core import limits
from sickbay.core.character import ON_HER_FEET, Character, Grade, Status
from sickbay.core.dice import Dice
from sickbay.core.errors import Illegal, SickbayError
from sickbay.core.game import Game
from sickbay.mechanics.keying import values_of
from sickbay.odds import questions
from sickbay.odds.outcomes import NEVER, Odds, stop_if_unwanted

Points = Sequence[tuple[float, float]]
WIDTH, HEIGHT = 300, 100
_MOST_SAMPLES = 120
_LETTER_WIDTH = 7
_MARGIN = 10  # right of the plot; a label that runs past it would be cut off
_GONE = 0.001


class Chart(Struct, frozen=True):
    title: str
    axis: str
    summary: str
    ticks: list[tuple[float, str]]
    lines: dict[str, str]  # an SVG path by the name of its series


@lru_cache(maxsize=16)
def survival_charts(game: Game[Character], character: Character) -> list[Chart]:
    charts = []
    for chart in (_against_damage, _against_age):
        with suppress(SickbayError):  # the question does not apply to her, or is too large
            charts.append(chart(game, character))
        stop_if_unwanted()
    return charts


def _against_damage(game: Game[Character], character: Character) -> Chart:
    if game.odds.damage_to_scrap(character):
        scrap = questions.scrap(game, character)
        summary = f"Scrap after {scrap.mean:,.0f} more damage, on average."
        return _chart("Survival against damage", "further damage", summary, {"working": _surviving(scrap, 0)})

    @cache
    def after(blow: int) -> Mapping[Status, float]:
        return questions.hit(game, character, Dice((), blow)).outcomes

    worst = list(after(limits.AMOUNT))[-1]
    fatal = bisect_left(range(limits.AMOUNT), True, key=lambda blow: list(after(blow)) == [worst])
    if not 0 < fatal < limits.AMOUNT:
        raise Illegal(f"No one blow leaves {character.name} any worse.")
    blows = sorted({*range(0, fatal, ceil(fatal / _MOST_SAMPLES)), fatal})

    def chance_of(grades: Container[Grade]) -> Points:
        return [
            (blow, sum(chance for status, chance in after(blow).items() if game.statuses[status] in grades))
            for blow in blows
        ]

    series = {"not dying": chance_of({*ON_HER_FEET, "dazed", "down"}), "standing": chance_of(ON_HER_FEET)}
    summary = f"One blow of {fatal:,} or more leaves {character.name} {worst}."
    if any(effect.against or effect.excepted for effect in character.effects):
        summary += " That is for a blow of no special type."
    if game.bars(character)[0].floor:
        series = {"alive": chance_of({*ON_HER_FEET, "dazed", "down", "critical"}), **series}
    return _chart("Survival against damage", "damage in one blow", summary, series)


def _against_age(game: Game[Character], character: Character) -> Chart:
    odds = questions.lifespan(game, character)
    summary = (
        "Old age will not kill."
        if odds.mean is None
        else f"Dies at {odds.mean:,.0f} {odds.unit}, on average."
    )
    return _chart(
        "Survival against age",
        f"age in {odds.unit}",
        summary,
        {"alive": _surviving(odds, values_of(game, character)["age"])},
    )


def _surviving(odds: Odds, start: float) -> Points:
    points, left, never = [(start, 1.0)], 1.0, odds.outcomes.get(NEVER, 0)
    for outcome, chance in odds.outcomes.items():
        if outcome != NEVER and left - never > _GONE:
            left -= chance
            points.append((float(outcome), left))
    return points[:: ceil(len(points) / 500)] + points[-1:]


def _chart(title: str, axis: str, summary: str, series: Mapping[str, Points]) -> Chart:
    first = min(points[0][0] for points in series.values())
    reach = (max(points[-1][0] for points in series.values()) - first) * 1.06 or 100

    def x(value: float) -> float:
        return round(WIDTH * (value - first) / reach, 1)

    def steps(points: Points) -> str:
        return (
            "M0 "
            + "".join(
                f"{HEIGHT * (1 - chance):.1f}H{x(until)}V"
                for (_, chance), (until, _) in zip(points, [*points[1:], (first + reach, 0)], strict=True)
            )[:-1]
        )

    widest_label = _LETTER_WIDTH * (len(f"{floor(first + reach):,}") + 2)
    most_ticks = max(1, min(6, WIDTH // widest_label))
    power = 10 ** max(0, floor(log10(reach / most_ticks)))
    step = next(power * times for times in (1, 2, 5, 10) if reach / (power * times) <= most_ticks)
    labels = {
        x(value): f"{value:,}" for value in range(ceil(first / step) * step, floor(first + reach) + 1, step)
    }
    ticks = [
        (at, text) for at, text in labels.items() if at + _LETTER_WIDTH * len(text) / 2 <= WIDTH + _MARGIN
    ]
    return Chart(title, axis, summary, ticks, {name: steps(points) for name, points in series.items()})
