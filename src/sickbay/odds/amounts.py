"""Damage as a vector: entry n is the chance of n points, and the last entry also holds all above it."""

import numpy as np
from numpy.typing import NDArray

from sickbay.core.dice import Dice
from sickbay.odds.reference import too_large

Vector = NDArray[np.float64]
NEGLIGIBLE = 1e-18  # far below what a float can add to 1
_MOST_PRODUCTS = 10**9


def added(first: Vector, second: Vector, cap: int) -> Vector:
    """The sum of two amounts. Only the stretch of each that can happen is multiplied out."""
    total = np.zeros(len(first) + len(second) - 1)
    one, other = np.flatnonzero(first), np.flatnonzero(second)
    if len(one) and len(other):
        stretches = first[one[0] : one[-1] + 1], second[other[0] : other[-1] + 1]
        total[one[0] + other[0] : one[-1] + other[-1] + 1] = np.convolve(*stretches)
    return total if len(total) <= cap + 1 else np.append(total[:cap], total[cap:].sum())


def require_affordable(products: float) -> None:
    if products > _MOST_PRODUCTS:
        raise too_large("fewer hits, or fewer or smaller dice")


def one_hit(dice: Dice, cap: int) -> Vector:
    natural_cap = max(0, cap - dice.modifier)
    require_affordable(sum(dice.sides) * min(natural_cap, sum(dice.sides)))
    natural = np.ones(1)
    for sides in dice.sides:
        natural = added(natural, np.append(0, np.full(sides, 1 / sides)), natural_cap)
    totals = np.clip(np.arange(len(natural)) + dice.modifier, 0, cap)
    return np.bincount(totals, natural).astype(np.float64)


def several_hits(hit: Vector, times: int, cap: int) -> Vector:
    require_affordable(times * (len(np.flatnonzero(hit)) + 20) * min(cap, times * len(hit)))
    total = np.ones(1)
    for _ in range(times):
        total = added(total, hit, cap)
    return total
