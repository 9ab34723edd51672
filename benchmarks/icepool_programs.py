"""The rules programmed again, from the books, in a general dice library: the odds' check and their peer.

Each keeps only the state that its question needs, merges rolls that come to the same, and caches.
"""

from collections import Counter
from functools import cache, partial
from itertools import product

import icepool
from icepool import Die, d


def _chances(die: Die) -> dict:
    return {outcome: quantity / die.denominator() for outcome, quantity in die.items()}


def anthro_hits(con: int, hpm: int, damage: Die, times: int) -> dict[str, float]:
    """Version 5."""

    def hit(state, blow):
        hps, stunned = state
        left = hps - blow
        if 2 * left <= -hpm:
            return -hpm, False
        if left < 1 or stunned or 2 * blow <= hps:
            return left, stunned and left > 0
        return (d(100) > con + 3 * left).map(lambda falls: (left, falls)).simplify()

    def status(hps, stunned):
        if hps <= 0:
            return "dead" if 2 * hps <= -hpm else "dying" if hps else "unconscious"
        return "stunned" if stunned else "injured" if hps < hpm else "healthy"

    return _chances(Die([(hpm, False)]).map(hit, damage, repeat=times, star=False).map(status, star=True))


def hyperlite_hits(body: tuple[int, int, int], dice: int, times: int) -> dict[str, float]:
    @cache
    def spill(body, place, points):
        left = list(body)
        for step in range(place, place + 3):
            taken = min(points, left[step % 3])
            left[step % 3], points = left[step % 3] - taken, points - taken
        return tuple(left)

    def best(body, faces):
        results = {body}
        for face in faces:
            results = {spill(one, place, face) for one, place in product(results, range(3))}
        return max(results, key=lambda one: (-one.count(0), *sorted(one)[:2], *one[:2]))

    struck = (dice @ d(6)).map(lambda total: best(body, (total,)))
    after = struck.map(best, d(6).pool(dice).expand(), repeat=times - 1, star=False)
    statuses = ("injured", "wounded", "unconscious", "dying")
    return _chances(after.map(lambda one: statuses[one.count(0)], star=False))


def scrap(attributes: tuple[int, ...], hpm: int) -> dict[str, float]:
    """AWE, CHA, CON, DEX, INT and PSTR."""
    systems = {(0, 3): 15, (4,): 10, (0, 1, 2, 3, 4, 5): 15, (3, 5): 15, (2, 5): 6, (0, 4): 24, (): 15}
    severity, scrapped = Die([0, 1, 1, 1, 1, 2]), (0,) * 6

    def lower(place, scores, points):
        left = scores[place] - points
        return (*scores[:place], left, *scores[place + 1 :]) if left > 0 else scrapped

    def harmed(robot, places):
        for place in places:
            robot = robot.map(partial(lower, place), severity, star=False)
        return robot

    robot, total, chances, gone = Die([attributes]), 0, {}, 0
    while hpm:
        total, hpm = total + hpm, hpm * 9 // 10
        after = [harmed(robot, places) for places in systems] if hpm else [scrapped] * len(systems)
        robot = Die(after, times=list(systems.values()))
        chances[str(total)], gone = float(robot.probability(scrapped) - gone), robot.probability(scrapped)
    return chances


def exp_lifespan(score: int, con: int, hpm: int, *, revised: bool, years: int = 160) -> dict[str, float]:
    """A level 1 feline who has just turned 65, with `score` in all but CON. She is past expiry at 72."""

    def lose_one(awe, dex, wits, pstr, con, mstr, hpm):
        four, less = [awe, dex, wits, pstr], hpm * (80 if revised else 90) // 100
        if max(four) > 1:
            four[four.index(max(four))] -= 1
            return *four, con, mstr, hpm
        return (*four, con, mstr, less) if less else (*four, con - 1, mstr, hpm)

    def step(state, age):
        *four, con, mstr, hpm = state
        if revised and age >= 72:
            return *(one - 1 for one in four), con - 1, mstr - 1, hpm * 80 // 100
        if age >= 72:
            weaker = (*(one - 1 for one in four), con - 1, mstr, hpm * 90 // 100)
        else:
            weaker = lose_one(*lose_one(*state)) if revised else lose_one(*state)
        passes = d(20) + con + 1 >= 24 if revised else 3 @ d(10) <= con
        return passes.map(lambda passed: state if passed else weaker)

    checks = [*range(66, 72), *(72 + count / (2 if revised else 1) for count in range(years))]
    return _ages_at_death((*[score] * 4, con, score, hpm), checks, step, lambda state: min(state) <= 0)


def hyperlite_lifespan(body: tuple[int, int, int], tests: int = 300) -> dict[str, float]:
    """From before 34."""

    def step(state, age):
        beat, loss = ((7, 6, 7), 1) if age < 50 else ((8, 7, 8), 1) if age < 66 else ((8, 8, 8), 2)
        return icepool.tupleize(
            *(tested(score, target, loss) for score, target in zip(state, beat, strict=True))
        )

    @cache
    def tested(score, target, loss):
        return (2 @ d(6) > target).map({True: score, False: max(0, score - loss)}).simplify()

    return _ages_at_death(body, range(34, 34 + 4 * tests, 4), step, lambda state: not any(state))


def _ages_at_death(start, checks, step, is_dead) -> dict[str, float]:
    dead, living, deaths, gone = (0,) * len(start), Die([start]), Counter(), 0
    for age in checks:
        living = living.map(lambda state, age=age: state if state == dead else step(state, age), star=False)
        living = living.map(lambda state: dead if is_dead(state) else state, star=False)
        deaths[f"{age:g}"], gone = float(living.probability(dead) - gone), living.probability(dead)
        if gone > 1 - 1e-12:
            break
    return dict(deaths)


def disagreement(ours: dict[str, float], theirs: dict[str, float]) -> float:
    return max(abs(ours.get(key, 0) - theirs.get(key, 0)) for key in ours.keys() | theirs.keys())
