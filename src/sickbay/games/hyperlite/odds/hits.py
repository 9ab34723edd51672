"""Hits in Hyperlite, for all states and all placings of the dice at once.

Overflow comes to the same in whatever order the dice are placed. So a roll is just its sorted pips, and a
placing just the three sums that it puts on STR, AGI and END.
"""

from collections import defaultdict

import numpy as np
from msgspec.structs import replace
from numpy.typing import NDArray

from sickbay.gamekit import Chances, Dice, Throw
from sickbay.games.hyperlite.adventurer import MOST_ABILITY, Adventurer, status
from sickbay.games.hyperlite.injury import pips_of, pips_thrown
from sickbay.odds.enumeration import throws
from sickbay.odds.outcomes import merged, stop_if_unwanted, too_large
from sickbay.odds.vectors import Vector, one_hit

Whole = NDArray[np.int64]
Pips = tuple[int, ...]

# A body or a placing is three small numbers, packed as the digits of one.
_BASE = 3 * MOST_ABILITY + 1
_DIGITS = np.array([_BASE**2, _BASE, 1])
_MOST_ROLLS = 5_000
_MOST_CELLS, _CELLS_AT_ONCE = 60_000_000, 1_000_000


def after_hits(adventurer: Adventurer, dice: Dice, times: int) -> Chances[str]:
    everything = max(1, sum(adventurer.body))
    if adventurer.scene_left is None and times == 1:  # a first strike, of which only the total counts
        totals = one_hit(dice, everything)
        rolls: Chances[Pips] = {
            (total,) if total else (): totals[total] for total in np.flatnonzero(totals).tolist()
        }
    else:
        rolls = _rolls(dice, everything)
    return after_rolls(adventurer, [rolls], rolls, times)


def pips_to_place(blow: Throw, adventurer: Adventurer) -> Pips:
    """All blows that would take everything she has count as one."""
    everything = max(1, sum(adventurer.body))
    return (everything,) if blow.total >= everything else tuple(sorted(filter(None, pips_thrown(blow))))


def after_rolls(
    adventurer: Adventurer, firsts: list[Chances[Pips]], later: Chances[Pips], times: int
) -> Chances[str]:
    """`firsts` has, hit by hit, those that are the first to reach her. The hits after them are `later`."""
    start = np.array([np.dot(adventurer.body, _DIGITS)])
    in_scene = adventurer.scene_left is not None
    later_hit = _Hit(later) if times > 1 else None
    # A hit of 0 is no first strike, so those not yet struck are followed apart.
    as_placed = {
        pips: pips if in_scene else (sum(pips),) for rolls in (*firsts, later) for pips in rolls if pips
    }
    placed = dict.fromkeys(as_placed.values(), 1.0)
    leaves = dict(zip(placed, _Hit(placed).on(start, np.ones(1))[0].tolist(), strict=True)) if placed else {}

    unstruck, bodies, chances = 0.0, start[:0], np.zeros(0)
    last_seen_at = np.empty(start[0] + 1, np.int32)  # large, but only the few bodies that come up are touched
    for number in range(times):
        if later_hit and len(bodies):
            bodies, chances = later_hit.on(bodies, chances)
        arriving = [*firsts[number].items()] if number < len(firsts) else []
        arriving += [(pips, unstruck * chance) for pips, chance in later.items()] if unstruck else []
        unstruck = sum(chance for pips, chance in arriving if not pips)
        if struck := [(leaves[as_placed[pips]], chance) for pips, chance in arriving if pips]:
            codes, weights = zip(*struck, strict=True)
            bodies, chances = np.append(bodies, codes), np.append(chances, weights)
        bodies, chances = _added_up(bodies, chances, last_seen_at)

    statuses = (status(replace(adventurer, body=tuple(body))) for body in _unpacked(bodies).T.tolist())
    return merged(((status(adventurer), unstruck), *zip(statuses, chances.tolist(), strict=True)))


def _added_up(bodies: Whole, chances: Vector, last_seen_at: NDArray[np.int32]) -> tuple[Whole, Vector]:
    """Each body once, with all its chances. Sorting them would cost more than the hits do."""
    last_seen_at[bodies] = np.arange(len(bodies))
    sums = np.bincount(last_seen_at[bodies], chances).astype(np.float64)
    places = np.flatnonzero(sums)
    return bodies[places], sums[places]


def _rolls(dice: Dice, everything: int) -> Chances[Pips]:
    """Each set of pips. All rolls that would take everything she has count as one."""
    if not dice.sides:
        return {(min(dice.modifier, everything),) if dice.modifier else (): 1.0}
    if not dice.is_plain:
        every = ((sorted(filter(None, pips_thrown(throw))), chance) for throw, chance in throws(dice, True))
        return merged(
            (tuple(pips) if sum(pips) < everything else (everything,), chance) for pips, chance in every
        )
    rolls: Chances[tuple[Pips, int]] = {((), dice.modifier): 1.0}  # with the modifier still to come
    for sides in dice.sides:
        stop_if_unwanted()
        if len(rolls) * sides > 100 * _MOST_ROLLS:
            raise too_large("fewer dice")
        before, rolls = rolls, defaultdict(float)
        for (pips, modifier), chance in before.items():
            for face in range(1, sides + 1):
                more = tuple(sorted((*pips, *filter(None, pips_of((face,), modifier)))))
                roll = more if sum(more) < everything else (everything,)
                rolls[roll, min(0, face + modifier)] += chance / sides
        if len(rolls) > _MOST_ROLLS:
            raise too_large("fewer dice")
    return merged((pips, chance) for (pips, _), chance in rolls.items())


def _placings(pips: Pips, known: dict[Pips, Whole]) -> Whole:
    """Not a cached closure: one that calls itself keeps its arrays until the next garbage collection."""
    if pips not in known:
        sums = np.add.outer(_placings(pips[:-1], known), pips[-1] * _DIGITS)
        known[pips] = np.array(list(set(sums.ravel().tolist())))
    return known[pips]


def _unpacked(codes: Whole) -> Whole:
    rows: Whole = codes // _DIGITS[:, None]
    rows %= _BASE
    return rows


def _ranks(left: Whole) -> Whole:
    """The default choice's order of preference, with the body itself in the lowest digits.

    `left` is STR, AGI and END less their points, with the overflow still to run on.
    """
    scores = left.astype(np.int16)
    for step in range(6):  # twice round the sequence settles it all
        over = np.minimum(scores[step % 3], 0)
        scores[step % 3] -= over
        scores[(step + 1) % 3] += over
    scores = np.maximum(scores, 0)
    lowest, highest = scores.min(axis=0), scores.max(axis=0)
    ranks: Whole = np.count_nonzero(scores, axis=0)
    for digit in (lowest, scores.sum(axis=0) - lowest - highest, *scores):
        ranks = ranks * _BASE + digit
    return ranks


class _Hit:
    """Remembers where each roll leaves each body, since the same bodies come up hit after hit."""

    def __init__(self, rolls: Chances[Pips]) -> None:
        self._cells = 0
        known: dict[Pips, Whole] = {(): np.zeros(1, np.int64)}
        each = []
        for pips in rolls or [()]:
            each.append(_placings(pips, known))
            self._spend(30 * len(each[-1]))
        self._chances = np.array(list(rolls.values()))
        self._placings = _unpacked(np.concatenate(each))
        self._starts = np.cumsum([0, *map(len, each[:-1])])
        self._results: dict[int, Whole] = {}

    def on(self, bodies: Whole, chances: Vector) -> tuple[Whole, Vector]:
        new = np.array([body for body in bodies.tolist() if body not in self._results], np.int64)
        width = self._placings.shape[1]
        self._spend(len(new) * width + 3 * len(bodies) * len(self._chances))
        for first in range(0, len(new), size := max(1, _CELLS_AT_ONCE // width)):
            some = new[first : first + size]
            best = np.maximum.reduceat(self._every_placing(_unpacked(some)), self._starts, axis=1)
            self._results.update(zip(some.tolist(), best % _BASE**3, strict=True))
        results = np.concatenate([self._results[body] for body in bodies.tolist()])
        return results, np.outer(chances, self._chances).ravel()

    def _every_placing(self, bodies: Whole) -> Whole:
        """Ranks, a row for each body. Many come to the same, so a small box of them is ranked just once."""
        corner = bodies.min(axis=1) - self._placings.max(axis=1)
        box = bodies.max(axis=1) - corner + 1
        if box.prod() > bodies.shape[1] * self._placings.shape[1]:
            return _ranks(bodies[:, :, None] - self._placings[:, None, :])
        ranks = _ranks(np.indices(box).reshape(3, -1) + corner[:, None])
        strides = np.array([box[1] * box[2], box[2], 1])
        found: Whole = ranks[
            np.subtract.outer(strides @ (bodies - corner[:, None]), strides @ self._placings)
        ]
        return found

    def _spend(self, cells: int) -> None:
        stop_if_unwanted()
        self._cells += cells
        if self._cells > _MOST_CELLS:
            raise too_large("fewer hits, or fewer dice")
