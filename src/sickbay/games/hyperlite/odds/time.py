"""Old age in Hyperlite. STR, AGI and END are tested apart, so their chances multiply."""

import heapq
from collections.abc import Iterator
from itertools import count, product
from math import prod

import numpy as np
from msgspec.structs import replace

from sickbay.gamekit import WEEK, YEAR, Chances, until_next
from sickbay.games.hyperlite import ageing, timers
from sickbay.games.hyperlite.adventurer import SEQUENCE, TIME_TO_DIE, Adventurer, status
from sickbay.odds.outcomes import merged
from sickbay.odds.vectors import NEGLIGIBLE

Gone = tuple[float, ...]  # for each ability, the chance that its maximum is 0


def _tests(adventurer: Adventurer) -> Iterator[tuple[int, int]]:
    """Seconds from now, and the age whose row is tested then."""
    if adventurer.anagathics:
        return iter(())
    owed = (first + ageing.TERM * step for first, number in adventurer.owed for step in range(number))
    paid = zip(count(until_next(adventurer.owing_for, WEEK), WEEK), owed, strict=False)
    if (age := adventurer.age) is None:
        return paid
    return heapq.merge(
        paid, ((years * YEAR - age, years) for years in count(ageing.next_test_age(age), ageing.TERM))
    )


def _gone_by(adventurer: Adventurer, seconds: int) -> Iterator[tuple[int, Gone, Gone]]:
    """From now and after each test: when, the chance that each ability is gone, and that it is not."""
    maximums = [np.eye(maximum + 1)[maximum] for maximum in adventurer.body_max]

    def chances() -> tuple[Gone, Gone]:
        return tuple(float(one[0]) for one in maximums), tuple(float(one[1:].sum()) for one in maximums)

    yield 0, *chances()
    for due_in, years in _tests(adventurer):
        if due_in > seconds or sum(chances()[1]) < NEGLIGIBLE:
            return
        for place, ability in enumerate(SEQUENCE):
            test, before = ageing.tests_at(years)[ability], maximums[place]
            keeps = test.target.chance(ageing.TEST_DICE)
            lessened = np.bincount(np.maximum(0, np.arange(len(before)) - test.loss), before, len(before))
            maximums[place] = keeps * before + (1 - keeps) * lessened
        yield due_in, *chances()


def deaths_by_age(adventurer: Adventurer, seconds: int) -> tuple[Chances[int], float]:
    """The chance of dying at each age in seconds, and of outliving the span."""
    deaths, living = [], 1.0
    for due_in, gone, kept in _gone_by(adventurer, seconds):
        # Summed this way, and not as 1 minus the dead, a long tail keeps its precision.
        still_living = kept[0] + gone[0] * (kept[1] + gone[1] * kept[2])
        if prod(gone):
            deaths.append(((adventurer.age or 0) + due_in, living - still_living))
            living = still_living
    return merged(deaths), living


def finish_by_ageing(adventurer: Adventurer, now: int, left: int) -> Chances[str] | None:
    """Her statuses at the end, once nothing but ageing is left to happen."""
    if timers.next_for_wounds(adventurer) is not None:
        return None
    history = list(_gone_by(adventurer, left))
    _, gone, kept = history[-1]
    results: list[tuple[str, float]] = []
    for lost in product((False, True), repeat=3):
        chance = prod(gone[place] if is_lost else kept[place] for place, is_lost in enumerate(lost))
        body = tuple(0 if is_lost else score for is_lost, score in zip(lost, adventurer.body, strict=True))
        after = status(replace(adventurer, body=body))
        if after == "dying" and chance:
            # She was unconscious, and age took her last ability: she is dead unless that was just now.
            last = max(range(3), key=adventurer.body.__getitem__)
            in_time = [
                earlier[last] for due_in, earlier, _ in history if due_in <= max(0, left - TIME_TO_DIE)
            ]
            dead = chance if all(lost) else chance * in_time[-1] / gone[last]
            results += [("dead", dead), ("dying", chance - dead)]
        else:
            results.append((after, chance))
    return merged(results)
