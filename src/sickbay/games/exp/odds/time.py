"""Time and an EXP persona. With the default choices each failed check leads to just one next state,
so old age is a short chain of states: the real rules build it once, and numpy walks it for centuries.
"""

from collections import defaultdict

import numpy as np
from msgspec.structs import replace

from sickbay.core.character import Death
from sickbay.core.context import Unlogged
from sickbay.gamekit import DAY, Chances, Game, until_next
from sickbay.games.exp.health import damage
from sickbay.games.exp.persona import Persona, death_line, status
from sickbay.games.exp.rules import rules_of
from sickbay.games.exp.time import ageing, stages, timers
from sickbay.mechanics import ticking
from sickbay.odds.enumeration import every_outcome
from sickbay.odds.outcomes import merged, too_large
from sickbay.odds.vectors import NEGLIGIBLE, several_hits

_MOST_STATES = 2_000
_MOST_CHECKS = 200_000


def grow_old(game: Game[Persona], persona: Persona, seconds: int) -> tuple[Chances[int], Chances[Persona]]:
    """From ageing alone: the chance of dying at each age, and of each state that she may live on in."""
    deaths: defaultdict[int, float] = defaultdict(float)
    living = {persona: 1.0}
    age = persona.age or 0
    end = age + seconds
    while living and age < end:
        category = stages.category_at(persona, age)
        _, next_begins = stages.category_span(persona, category)
        last = end if next_begins is None else min(end, next_begins - 1)
        if category in ageing.DECLINE:
            period = ageing.check_period(persona, category, rules_of(game))
            living = _walk(
                game, living, category, range(age + until_next(age, period), last + 1, period), deaths
            )
        age = last + 1
        if age <= end:
            living = _enter_category(game, living, age, deaths)
    return dict(deaths), living


def _enter_category(
    game: Game[Persona], living: Chances[Persona], age: int, deaths: Chances[int]
) -> Chances[Persona]:
    def birthday(persona: Persona) -> Chances[Persona]:
        return merged(
            every_outcome(
                game, lambda context: ageing.feel_her_age(replace(persona, age=age), rules_of(game), context)
            )
        )

    after = merged(
        (older, chance * odds) for one, chance in living.items() for older, odds in birthday(one).items()
    )
    deaths[age] += sum(chance for one, chance in after.items() if one.death)
    return {one: chance for one, chance in after.items() if not one.death}


def _walk(
    game: Game[Persona], living: Chances[Persona], category: str, checks: range, deaths: Chances[int]
) -> Chances[Persona]:
    rules = rules_of(game)
    states, depths = list(living), [0] * len(living)
    places = {state: place for place, state in enumerate(states)}
    fails, leads_to = [], []  # in `leads_to`, 0 is death and every place is one up
    for state, depth in zip(states, depths, strict=True):  # both lists grow as new states are found
        roll = ageing.ageing_roll(state, category, rules)
        passes = roll.chance if roll else 0.0
        fails.append(1 - passes if depth < len(checks) else 0.0)
        weaker = ageing.deteriorate(state, category, rules, Unlogged(game)) if fails[-1] else state
        if not weaker.death and weaker not in places:
            places[weaker] = len(states)
            states.append(weaker)
            depths.append(depth + 1)
        leads_to.append(0 if weaker.death else places[weaker] + 1)
        if len(states) > _MOST_STATES:
            raise too_large("someone with lower attributes, or a shorter time")

    failing, onward = np.array(fails), np.array(leads_to)
    chances = np.append(list(living.values()), np.zeros(len(states) - len(living)))
    for number, age in enumerate(checks):
        falling = chances * failing
        if falling.sum() < NEGLIGIBLE:
            break
        if number > _MOST_CHECKS:
            raise too_large("a shorter time, with odds wait")
        landed = np.bincount(onward, falling, len(states) + 1)
        chances += landed[1:] - falling
        deaths[age] += float(landed[0])
    return {
        state: chance
        for state, chance in zip(states, chances.tolist(), strict=True)
        if chance > 1e4 * NEGLIGIBLE
    }


def finish_by_ageing(game: Game[Persona], persona: Persona, now: int, left: int) -> Chances[str] | None:
    """Her statuses at the end, once nothing but ageing is left to happen."""
    if timers.next_for_wounds(persona, now, rules_of(game)) is not None:
        return None
    if stages.why_ageless(persona):
        return {status(persona): 1.0}
    deaths, living = grow_old(game, persona, left)
    return merged(
        (("dead", sum(deaths.values())), *((status(one), chance) for one, chance in living.items()))
    )


def leap_while_stable(
    game: Game[Persona], persona: Persona, now: int, left: int
) -> tuple[int, Chances[Persona]] | None:
    """All her daily rolls at once, up to the moment before anything else is due."""
    rules = rules_of(game)
    if persona.stable_for is None or persona.scene_left is not None or not rules.daily_stable_roll:
        return None
    context = Unlogged(game, now)
    seconds = min(left, (ageing.next_ageing(persona, left, rules, context) or left + 1) - 1)
    days = (persona.stable_for + seconds) // DAY - persona.stable_for // DAY
    if days < 2:
        return None
    holds, fatal = damage.stable_roll(persona).chance, persona.hps - death_line(persona)
    days = days if holds else min(days, fatal)
    if holds < 1 and days > 100_000:
        raise too_large("a shorter time")
    lost = (
        several_hits(np.array([holds, 1 - holds]), days, fatal, "a shorter time") if holds < 1 else np.ones(1)
    )
    later = ticking.drift(game, persona, seconds, context)

    def bled(points: int) -> Persona:
        return replace(later, hps=later.hps - points, death=Death(now, "") if points == fatal else None)

    return seconds, {bled(points): lost[points] for points in np.flatnonzero(lost > NEGLIGIBLE).tolist()}
