"""Hits on an EXP persona, as vectors over the damage taken so far."""

from collections.abc import Callable

import numpy as np
from msgspec.structs import replace

from sickbay.gamekit import Chances, Dice, Game, Saving, Throw
from sickbay.games.exp.health import damage
from sickbay.games.exp.odds.scrap import damage_to_scrap
from sickbay.games.exp.persona import Persona, death_line, status
from sickbay.games.exp.rules import Rules
from sickbay.mechanics.blows import halved
from sickbay.odds import protections
from sickbay.odds.outcomes import merged
from sickbay.odds.vectors import Vector, added, of_throws, one_hit, require_affordable, stretch, summed

# The points of one blow at a persona, before her protections. Those above the number count as it.
Blow = Callable[[Persona, int], Vector]


def of_dice(dice: Dice, saving: Saving[Persona] | None) -> Blow:
    def blow(target: Persona, cap: int) -> Vector:
        if not saving:
            return one_hit(dice, cap)
        points, saves = one_hit(dice, 2 * cap), saving.chance(target)
        saved = np.bincount(halved(np.arange(len(points))), points) if saving.half else np.ones(1)
        return summed((1 - saves) * points, saves * saved.astype(np.float64))

    return blow


def of_attacks(harm: Callable[[Persona], Chances[Throw]]) -> Blow:
    return lambda target, cap: of_throws(harm(target), cap)


def after_hits(
    game: Game[Persona], persona: Persona, blow: Blow, times: int, kind: str, rules: Rules
) -> Chances[str] | None:
    if not (layers := protections.layers_of(game, persona, kind)):
        return None
    if layers[0].guard.is_immunity:
        return {status(persona): 1.0}
    body = layers[-1].character
    scrap = damage_to_scrap(body) if body.family == "robot" else None
    fatal = max(scrap) if scrap else body.hps - (death_line(body) if body.family == "anthro" else 0)
    cap = protections.enough_to_deal(fatal, layers)
    hit = layers[-1].through(blow(body, cap), fatal)

    # What each hit deals to someone whom none has reached before.
    firsts, unreached = [hit], {}
    if layers[1:]:
        soaking = protections.soak(game, layers, lambda one: blow(one, cap), times)
        firsts = [
            summed(*(layer.through(points, fatal) for layer, points in zip(layers, past, strict=False)))
            for past in soaking.past
        ]
        unreached = soaking.unreached
    require_affordable(times * (stretch(hit) + 20) * min(fatal, times * max(len(hit), *map(len, firsts))))
    if scrap:
        reached = _robot(body, _totals(hit, firsts, times, fatal), scrap)
    elif damage.can_be_shocked(body, rules) and body.hps > 0:
        reached = _statuses(body, *_with_shock(body, hit, firsts, times, fatal, rules), fatal)
    else:
        reached = _statuses(body, _totals(hit, firsts, times, fatal), np.zeros(0), fatal)
    return merged((*unreached.items(), *reached.items()))


def _totals(hit: Vector, firsts: list[Vector], times: int, fatal: int) -> Vector:
    taken = firsts[0]
    for number in range(1, times):
        taken = added(taken, hit, fatal)
        taken = summed(taken, firsts[number]) if firsts[1:] else taken
    return taken


def _statuses(persona: Persona, taken: Vector, stunned: Vector, fatal: int) -> Chances[str]:
    def status_after(points: int) -> str:
        if points in (0, fatal):
            return "dead" if points else status(persona)
        return status(replace(persona, hps=persona.hps - points, stable_for=None))

    down = replace(persona, stunned_for=0)
    return merged((
        *((status_after(points), taken[points]) for points in np.flatnonzero(taken).tolist()),
        *(
            (status(down) if points < persona.hps else status_after(points), stunned[points])
            for points in np.flatnonzero(stunned).tolist()
        ),
    ))  # fmt: skip


def _with_shock(
    persona: Persona, hit: Vector, firsts: list[Vector], times: int, fatal: int, rules: Rules
) -> tuple[Vector, Vector]:
    """The chance of each total, apart for those who stayed up and those who were stunned on the way."""
    blows = np.flatnonzero(hit)
    highest = min(persona.hps, 2 * len(hit))  # with more HPS than this, no blow can shock
    require_affordable(len(blows) * highest * (30 * times + 100) + times * fatal * (stretch(hit) + 40))
    had, blow = (grid.ravel() for grid in np.meshgrid(np.arange(1, highest + 1), blows))
    left = had - blow
    shocks = (left > 0) & (left <= damage.most_left_by_a_shock(had))
    had, blow, left = had[shocks], blow[shocks], left[shocks]
    falls = np.zeros(fatal + 1)  # by her total, where a blow shocks her
    for hps in range(1, damage.most_left_by_a_shock(persona.hps) + 1):
        roll = damage.shock_roll(replace(persona, hps=hps), rules)
        if roll.foregone:
            break
        falls[persona.hps - hps] = 1 - roll.chance

    up, stunned = np.zeros(fatal + 1), np.zeros(fatal + 1)
    for number in range(times):
        newly = falls * np.bincount(persona.hps - left, up[persona.hps - had] * hit[blow], fatal + 1)
        arrived = added(up, hit, fatal)
        if number < len(firsts):
            first = firsts[number]
            arrived[: len(first)] += first
            newly[: len(first)] += falls[: len(first)] * first
        # Where all who arrive must fall, subtracting leaves only rounding dust.
        up = np.where(newly < arrived * (1 - 1e-13), arrived - newly, 0)
        stunned = added(stunned, hit, fatal) + newly
    return up, stunned


def _robot(robot: Persona, taken: Vector, scrap: Chances[int]) -> Chances[str]:
    damaged = status(replace(robot, malfunctions=robot.malfunctions + 1))
    return merged((
        (status(robot), taken[0]),
        *(("dead", chance * taken[total:].sum()) for total, chance in scrap.items()),
        *((damaged, chance * taken[1:total].sum()) for total, chance in scrap.items()),
    ))  # fmt: skip
