"""Odds as people read them."""

from itertools import groupby
from math import ceil

from sickbay.odds.outcomes import NEVER, Odds

_LONG_SHOT = 0.01
_TAIL = 0.001


def percent(chance: float) -> str:
    """Never rounded to a certainty that it is not."""
    if 0.9995 <= chance < 1 - 1e-12:
        return ">99.9%"
    return "<0.1%" if 0 < chance < 0.0005 else f"{chance:.1%}".replace("100.0", "100")


def one_in(chance: float) -> str:
    if not 0 < chance < _LONG_SHOT:
        return ""
    return f"1 in {round(float(f'{1 / chance:.3g}')):,}" if chance > 1e-12 else "under 1 in a trillion"


def bins(odds: Odds, most: int = 16) -> list[tuple[str, float]]:
    """Statuses as they are; numbers gathered into few enough rows, with the thin tails joined up."""
    numbers = [(key, chance) for key, chance in odds.outcomes.items() if key != NEVER]
    if not odds.unit or len(numbers) <= most:
        return list(odds.outcomes.items())
    low, high = _tail_length(numbers), _tail_length(numbers[::-1])
    middle = numbers[low : len(numbers) - high]
    size = ceil(len(middle) / (most - 2)) or 1
    groups = [
        numbers[:low],
        *([row for _, row in same] for _, same in groupby(enumerate(middle), lambda row: row[0] // size)),
    ]
    groups.append(numbers[low + len(middle) :])
    rows = [
        (
            group[0][0] if len(group) == 1 else f"{group[0][0]}–{group[-1][0]}",
            sum(chance for _, chance in group),
        )
        for group in groups
        if group
    ]
    return rows + ([(NEVER, odds.outcomes[NEVER])] if NEVER in odds.outcomes else [])


def _tail_length(numbers: list[tuple[str, float]]) -> int:
    total, enough = 0.0, _TAIL * sum(chance for _, chance in numbers)
    for place, (_, chance) in enumerate(numbers):
        total += chance
        if total > enough:
            return place
    return 0
