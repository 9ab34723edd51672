"""Damage as a vector: entry n is the chance of n points, and the last entry also holds all above it."""

from collections.abc import Mapping

import numpy as np
from numpy.typing import NDArray

from sickbay.core.dice import Dice, Throw
from sickbay.odds.outcomes import stop_if_unwanted, too_large

Vector = NDArray[np.float64]
NEGLIGIBLE = 1e-18  # far below what a float can add to 1
_MOST_PRODUCTS = 10**9
_FEWER_DICE = "fewer hits, or fewer or smaller dice"


def stretch(amount: Vector) -> int:
    """From the least that can happen to the most. Multiplied dice leave gaps, which cost as much."""
    possible = np.flatnonzero(amount)
    return int(possible[-1] - possible[0]) + 1


def added(first: Vector, second: Vector, cap: int) -> Vector:
    """The sum of two amounts. Only the stretch of each that can happen is multiplied out."""
    stop_if_unwanted()
    total = np.zeros(len(first) + len(second) - 1)
    one, other = np.flatnonzero(first), np.flatnonzero(second)
    if len(one) and len(other):
        stretches = first[one[0] : one[-1] + 1], second[other[0] : other[-1] + 1]
        total[one[0] + other[0] : one[-1] + other[-1] + 1] = np.convolve(*stretches)
    return total if len(total) <= cap + 1 else np.append(total[:cap], total[cap:].sum())


def require_affordable(products: float, smaller: str = _FEWER_DICE) -> None:
    if products > _MOST_PRODUCTS:
        raise too_large(smaller)


def one_hit(dice: Dice, cap: int) -> Vector:
    if not dice.is_plain:
        totals, chances = _worked_out(dice)
        return np.bincount(np.clip(totals, 0, cap), chances).astype(np.float64)
    natural = _natural(dice, max(0, cap - dice.modifier))
    totals = np.clip(np.arange(len(natural)) + dice.modifier, 0, cap)
    return np.bincount(totals, natural).astype(np.float64)


def _natural(dice: Dice, cap: int) -> Vector:
    require_affordable(sum(dice.sides) * min(cap, sum(dice.sides)))
    natural: Vector = np.ones(1)
    for sides in dice.sides:
        natural = added(natural, np.append(0, np.full(sides, 1 / sides)), cap)
    return natural


def _worked_out(dice: Dice) -> tuple[NDArray[np.int64], Vector]:
    """Totals, which may repeat or be below 0, and the chance of each."""
    if dice.parts:
        totals, chances = np.zeros(1, np.int64), np.ones(1)
        for more, odds in map(_worked_out, dice.parts):
            require_affordable(500 * len(totals) * len(more))
            totals, places = np.unique(np.add.outer(totals, more).ravel(), return_inverse=True)
            chances = np.bincount(places, np.outer(chances, odds).ravel()).astype(np.float64)
    else:
        chances = _natural(dice, sum(dice.sides))[len(dice.sides) :]
        totals = np.arange(len(chances)) + len(dice.sides)
    return -(-(totals + dice.modifier) * dice.times // dice.over), chances


def of_throws(throws: Mapping[Throw, float], cap: int = 2**62) -> Vector:
    totals, chances = zip(
        (0, 0.0), *((min(one.total, cap), odds) for one, odds in throws.items()), strict=True
    )
    return np.bincount(totals, chances).astype(np.float64)


def summed(*amounts: Vector) -> Vector:
    """The chances of amounts that exclude each other."""
    total = np.zeros(max(map(len, amounts)))
    for amount in amounts:
        total[: len(amount)] += amount
    return total


def several_hits(hit: Vector, times: int, cap: int, smaller: str = _FEWER_DICE) -> Vector:
    require_affordable(times * (stretch(hit) + 20) * min(cap, times * len(hit)), smaller)
    total = np.ones(1)
    for _ in range(times):
        total = added(total, hit, cap)
    return total
