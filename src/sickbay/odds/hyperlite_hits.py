"""Hits in Hyperlite, for all states and all placings of the dice at once.

Overflow comes to the same in whatever order the dice are placed. So a roll is just its sorted pips, and a
placing just the three sums that it puts on STR, AGI and END.
"""

from collections import defaultdict
from functools import cache

import numpy as np
from msgspec.structs import replace
from numpy.typing import NDArray

from sickbay.core.dice import Dice
from sickbay.hyperlite.adventurer import MOST_ABILITY, Adventurer, status
from sickbay.hyperlite.injury import pips_of, require_few_enough
from sickbay.odds.amounts import Vector, one_hit, require_affordable
from sickbay.odds.reference import Chances, merged, too_large

Codes = NDArray[np.int64]  # three small numbers, packed as digits
_BASE = 3 * MOST_ABILITY + 1
_DIGITS = np.array([_BASE**2, _BASE, 1])
_MOST_ROLLS = 5_000


def after_hits(adventurer: Adventurer, dice: Dice, times: int) -> Chances[str]:
    require_few_enough(dice)
    everything = max(1, sum(adventurer.body))
    totals = one_hit(dice, everything)
    start = np.array([np.dot(adventurer.body, _DIGITS)])
    in_scene = adventurer.scene_left is not None
    later_hit = _Hit(_rolls(dice, everything)) if in_scene or times > 1 else None
    first_strike = _Hit({(total,): totals[total] for total in np.flatnonzero(totals).tolist() if total})

    # A hit of 0 is no first strike, so those not yet struck are followed apart.
    unstruck = float(not in_scene)
    states, chances = start, np.array([1 - unstruck])
    for _ in range(times):
        parts = [later_hit.on(states, chances, times) if later_hit else (states, chances)]
        if unstruck and totals[1:].any():
            parts.append(first_strike.on(start, np.array([unstruck]), 1))
        unstruck *= totals[0]
        states, places = np.unique(np.concatenate([codes for codes, _ in parts]), return_inverse=True)
        chances = np.bincount(places, np.concatenate([weights for _, weights in parts])).astype(np.float64)

    bodies = (tuple(body) for body in np.stack(_unpacked(states), axis=1).tolist())
    statuses = (status(replace(adventurer, body=body)) for body in bodies)
    return merged(((status(adventurer), unstruck), *zip(statuses, chances.tolist(), strict=True)))


def _rolls(dice: Dice, everything: int) -> Chances[tuple[int, ...]]:
    """Each set of pips. All rolls that would take everything she has count as one."""
    if not dice.sides:
        return {(min(dice.modifier, everything),): 1.0}
    rolls: Chances[tuple[tuple[int, ...], int]] = {
        ((), dice.modifier): 1.0
    }  # with the modifier still to come
    for sides in dice.sides:
        if len(rolls) > _MOST_ROLLS or len(rolls) * sides > 100 * _MOST_ROLLS:
            raise too_large("fewer dice")
        before, rolls = rolls, defaultdict(float)
        for (pips, modifier), chance in before.items():
            for face in range(1, sides + 1):
                more = tuple(sorted((*pips, *filter(None, pips_of((face,), modifier)))))
                rolls[more if sum(more) < everything else (everything,), min(0, face + modifier)] += (
                    chance / sides
                )
    if len(rolls) > _MOST_ROLLS:
        raise too_large("fewer dice")
    return merged((pips, chance) for (pips, _), chance in rolls.items())


def _unpacked(codes: Codes) -> list[Codes]:
    return [codes // digit % _BASE for digit in _DIGITS]


class _Hit:
    def __init__(self, rolls: Chances[tuple[int, ...]]) -> None:
        @cache
        def placings(pips: tuple[int, ...]) -> Codes:
            if not pips:
                return np.zeros(1, np.int64)
            return np.unique(np.add.outer(placings(pips[:-1]), pips[-1] * _DIGITS))

        each = [placings(pips) for pips in rolls] or [placings(())]
        self._chances = np.array(list(rolls.values()))
        self._placings, self._places = np.unique(np.concatenate(each), return_inverse=True)
        self._starts = np.cumsum([0, *map(len, each[:-1])])

    def on(self, states: Codes, chances: Vector, times: int) -> tuple[Codes, Vector]:
        cells = len(states) * len(self._places)
        require_affordable(max(200 * cells, 5 * times * cells))
        left = [
            np.subtract.outer(score, points).astype(np.int16)
            for score, points in zip(_unpacked(states), _unpacked(self._placings), strict=True)
        ]
        for step in range(6):  # twice round the sequence settles all overflow
            over = np.minimum(left[step % 3], 0)
            left[step % 3] -= over
            left[(step + 1) % 3] += over
        strength, agility, endurance = (np.maximum(score, 0).astype(np.int64) for score in left)

        # The default choice's order of preference, with the result itself in the lowest digits.
        lowest = np.minimum(np.minimum(strength, agility), endurance)
        middle = (
            strength + agility + endurance - lowest - np.maximum(np.maximum(strength, agility), endurance)
        )
        standing = np.sign(strength) + np.sign(agility) + np.sign(endurance)
        ranks = standing
        for digit in (lowest, middle, strength, agility, endurance):
            ranks = ranks * _BASE + digit
        best = np.maximum.reduceat(ranks[:, self._places], self._starts, axis=1)
        return (best % _BASE**3).ravel(), np.outer(chances, self._chances).ravel()
