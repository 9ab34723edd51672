"""The rules programmed again, from the books, in a general dice library: the odds' check and their peer.

Each keeps only the state that its question needs, treats apart what is independent, and works out no step
twice. All count in whole numbers until the answer; a lifespan stops when under 1e-12 are left alive.
"""

from collections.abc import Iterable
from fractions import Fraction
from functools import cache
from itertools import accumulate, count, islice
from math import prod

from icepool import Die, d


def _increments(so_far: Iterable[tuple[float, Fraction]]) -> dict[str, float]:
    """From the chance of an end by each moment, the chance of it at each."""
    chances, before = {}, 0.0
    for moment, gone in so_far:
        chances[str(moment).removesuffix(".0")], before = float(gone) - before, float(gone)
        if before > 1 - 1e-12:
            break
    return chances


def _reach(one: Die, other: Die, total: int) -> Fraction:
    """The chance that two dice come to `total` or more, without adding every pair of their outcomes."""
    ways = sum(quantity * other.quantity(">=", total - outcome) for outcome, quantity in one.items())
    return Fraction(ways, one.denominator() * other.denominator())


def anthro_hits(con: int, hpm: int, damage: Die, times: int) -> dict[str, float]:
    """Version 5, every blow 1 or more. The total decides all but whether a survivor is stunned.

    A shock leaves less than its blow took, so she outlives it by few hits: the earlier ones are only summed.
    """
    least, most = damage.min_outcome(), damage.max_outcome()
    late = min(times, most // least)

    @cache
    def shock(left):
        return (d(100) > con + 3 * left).if_else(-left, left).simplify()

    @cache
    def hit(hps):
        """Negative while she is stunned, and 0 once no stun can count."""
        if hps < 0:
            return (hps + damage).clip(max_outcome=0)
        if hps == 0 or hps >= 2 * most:
            return hps and hps - damage
        return damage.map(lambda blow: shock(hps - blow) if blow < hps < 2 * blow else max(0, hps - blow))

    def halves(hits):
        return (hits // 2) @ damage, (hits - hits // 2) @ damage

    first, second = (dict(half.items()) for half in halves(times - late))
    at_risk = {  # of the sum of the earlier hits, only the part that leaves her within reach of a shock
        hps: sum(ways * second.get(hpm - hps - taken, 0) for taken, ways in first.items())
        for hps in range(1, min(hpm + 1, (late + 1) * most))
    }
    chain = Die({**at_risk, 0: damage.denominator() ** (times - late) - sum(at_risk.values())})
    for to_come in range(late, 0, -1):
        chain = chain.map(lambda hps, n=to_come: hit(hps) if n * least < abs(hps) < (n + 1) * most else 0)
    stunned = chain.probability("<", 0)

    dead, below, down = (_reach(*halves(times), hpm + past) for past in ((hpm + 1) // 2, 1, 0))
    chances = {"dead": dead, "dying": below - dead, "unconscious": down - below, "stunned": stunned}
    return {status: float(chance) for status, chance in {**chances, "injured": 1 - down - stunned}.items()}


def hyperlite_hits(body: tuple[int, int, int], dice: int, times: int) -> dict[str, float]:
    """A body is its scores in rising order, as the digits of one number: the best is then the greatest.

    Which ability has which score does not matter. Of any two, one runs on into the other, and damage too
    small to empty that one is better put all on it.
    """
    base, rolls = max(body) + 1, d(6).pool(dice).expand()
    one_each = base**2 + base + 1

    @cache
    def shares(faces):
        """Every way to deal the dice out among three abilities."""
        if not faces:
            return {(0, 0, 0)}
        face, rest = faces[0], shares(faces[1:])
        return {one for a, b, c in rest for one in ((a + face, b, c), (a, b + face, c), (a, b, c + face))}

    @cache
    def settled(*scores):
        low, middle, high = sorted(scores)
        if low <= 0:
            low, (middle, high) = 0, sorted((middle, high + low))
        if middle <= 0:
            middle, high = 0, max(0, high + middle)
        return (low * base + middle) * base + high

    def best(scores, throws):
        x, y, z = scores
        results = [max([settled(x - a, y - b, z - c) for a, b, c in shares(faces)]) for faces in throws]
        return Die(results, times=throws.quantities())

    def digits(number):
        return number // base**2, number // base % base, number % base

    @cache
    def hit(number):
        spare = digits(number)[0] - 6 * dice - 1  # far from 0, only the gaps between the scores count
        if spare > 0:
            return hit(number - spare * one_each) + spare * one_each
        return best(digits(number), rolls)

    struck = best(body, (dice @ d(6)).map(lambda total: (total,)))
    statuses = ("injured", "wounded", "unconscious", "dying")
    after = struck.map(hit, repeat=times - 1, star=False).map(lambda one: statuses[digits(one).count(0)])
    return {status: float(after.probability(status)) for status in after}


def scrap(attributes: tuple[int, ...], hpm: int) -> dict[str, float]:
    """AWE, CHA, CON, DEX, INT and PSTR. Given how often each system failed, they hold or not independently.

    The Control Unit harms all. The other systems form a chain, each sharing one attribute with the next,
    so they are counted one at a time. A die of all the counts at once would have millions of outcomes.
    """
    totals = [hpm]
    while hpm := hpm * 9 // 10:
        totals.append(totals[-1] + hpm)
    severity, most = Die([0, 1, 1, 1, 1, 2]), len(totals) - 1
    awe, cha, con, dex, wits, pstr = (  # after each number of failures, the ways to hold out of 6**most
        [(n @ severity).quantity("<", score) * 6 ** (most - n) for n in range(most + 1)]
        for score in attributes
    )
    # Power Plant, Locomotion, Articulations, Sensors, Brain: its share of d100, and the attribute it settles
    chain = ((6, con), (15, pstr), (15, dex), (24, awe), (10, wits))
    control_unit, harmless = 15, 15

    @cache
    def picks(share, rolls):
        """The ways for each number of the rolls to fall on a system."""
        return tuple((rolls @ Die({0: 1, 1: share})).items())

    @cache
    def holds(link, controls, shared, rolls):
        """`shared` failures have harmed this link's attribute so far, `controls` of them every attribute."""
        share, ways = chain[link]
        if ways is wits:
            return sum(
                picked * ways[shared + n] * harmless ** (rolls - n) for n, picked in picks(share, rolls)
            )
        carried = 0 if ways is awe else controls
        return sum(
            picked * ways[shared + n] * holds(link + 1, carried, controls + n, rolls - n)
            for n, picked in picks(share, rolls)
            if ways[shared + n]
        )

    def scrapped(rolls):
        ways = sum(picked * cha[n] * holds(0, n, n, rolls - n) for n, picked in picks(control_unit, rolls))
        return 1 - Fraction(ways, 100**rolls * 6 ** (6 * most))

    return _increments(zip(totals, [*map(scrapped, range(1, most + 1)), 1], strict=True))


def exp_lifespan(score: int, con: int, hpm: int, *, revised: bool, years: int = 160) -> dict[str, float]:
    """A level 1 feline who has just turned 65, with `score` in all but CON. She is past expiry at 72.

    From then on all her scores fall together, so only CON and how many falls would kill her matter.
    """
    kept = 80 if revised else 90

    @cache
    def passes(con):
        return (d(20) + con + 1 >= 24 if revised else 3 @ d(10) <= con).simplify()

    def lose_one(four, con, hpm):
        """`four` is the sum of AWE, DEX, INT and PSTR, which lose their points in turn."""
        if four > 4:
            return four - 1, con, hpm
        return (four, con, hpm * kept // 100) if hpm > 1 else (four, max(0, con - 1), hpm)

    @cache
    def aged(state):
        weaker = lose_one(*lose_one(*state)) if revised else lose_one(*state)
        return passes(state[1]).if_else(state, weaker) if state[1] else state

    def falls_to_live(four, con, hpm):
        shrinking = accumulate(count(), lambda left, _: left * kept // 100, initial=hpm)
        return min(four // 4, con, next(falls for falls, left in enumerate(shrinking) if not left))

    @cache
    def expired(con, falls):
        return passes(con).if_else((con, falls), (con - 1, falls - 1) if falls > 1 else (0, 0))

    def dead_by():
        body = Die([(4 * score, con, hpm)])
        for age in range(66, 72):
            body = body.map(aged, star=False)
            yield age, body.marginals[1].probability(0)
        if revised:
            falls = body.map(falls_to_live, star=True)
            yield from ((72 + half / 2, falls.probability("<=", half + 1)) for half in range(years))
            return
        body = body.map(lambda state: (state[1], falls_to_live(*state)), star=False)
        for age in range(72, 72 + years):
            body = body.map(expired, star=True)
            yield age, body.probability((0, 0))

    return _increments(dead_by())


def hyperlite_lifespan(body: tuple[int, int, int], tests: int = 300) -> dict[str, float]:
    """From before 34. The abilities age independently: STR and END by one table, and from 66 all three."""

    @cache
    def loss(target, points):
        return (2 @ d(6) > target).if_else(0, points).simplify()

    def dead_by():
        strength = agility = late = Die([0])  # the points lost before 66, and since
        for age in islice(count(34, 4), tests):
            if age < 66:
                strength += loss(7 if age < 50 else 8, 1)
                agility += loss(6 if age < 50 else 7, 1)
            else:
                late += loss(8, 2)
            yield age, prod(map(_reach, (strength, agility, strength), (late,) * 3, body))

    return _increments(dead_by())


def disagreement(ours: dict[str, float], theirs: dict[str, float]) -> float:
    return max(abs(ours.get(key, 0) - theirs.get(key, 0)) for key in ours.keys() | theirs.keys())
