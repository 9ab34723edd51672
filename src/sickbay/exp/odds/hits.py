"""Hits on an EXP persona, as vectors over the damage taken so far."""

import numpy as np
from msgspec.structs import replace

from sickbay.core.dice import Dice
from sickbay.core.fast_odds import Chances
from sickbay.exp import damage, robots
from sickbay.exp.odds.scrap import damage_to_scrap
from sickbay.exp.persona import Persona, death_line, status
from sickbay.exp.rules import Rules
from sickbay.odds.outcomes import merged
from sickbay.odds.vectors import Vector, added, one_hit, require_affordable, several_hits, stretch


def after_hits(persona: Persona, dice: Dice, times: int, kind: str, rules: Rules) -> Chances[str]:
    if persona.family == "robot":
        return _robot(persona, dice, times, kind)
    fatal = persona.hps - (death_line(persona) if persona.family == "anthro" else 0)
    hit = one_hit(dice, fatal)
    if damage.can_be_shocked(persona, rules) and persona.hps > 0:
        taken, stunned = _with_shock(persona, hit, times, fatal, rules)
    else:
        taken, stunned = several_hits(hit, times, fatal), np.zeros(0)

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


def _with_shock(persona: Persona, hit: Vector, times: int, fatal: int, rules: Rules) -> tuple[Vector, Vector]:
    """The chance of each total, apart for those who stayed up and those who were stunned on the way."""
    blows = np.flatnonzero(hit)
    highest = min(persona.hps, 2 * len(hit))  # with more HPS than this, no blow can shock
    require_affordable(len(blows) * highest * (30 * times + 100) + times * fatal * (stretch(hit) + 40))
    had, blow = (grid.ravel() for grid in np.meshgrid(np.arange(1, highest + 1), blows))
    left = had - blow
    shocks = (left > 0) & (left <= damage.most_left_by_a_shock(had))
    had, blow, left = had[shocks], blow[shocks], left[shocks]
    falls = np.zeros(fatal + 1)
    for hps in np.flatnonzero(np.bincount(left)).tolist():
        roll = damage.shock_roll(replace(persona, hps=hps), rules)
        if roll.foregone:
            break
        falls[persona.hps - hps] = 1 - roll.chance

    up, stunned = np.zeros(fatal + 1), np.zeros(fatal + 1)
    up[0] = 1
    for _ in range(times):
        newly = falls * np.bincount(persona.hps - left, up[persona.hps - had] * hit[blow], fatal + 1)
        arrived = added(up, hit, fatal)
        # Where all who arrive must fall, subtracting leaves only rounding dust.
        up = np.where(newly < arrived * (1 - 1e-13), arrived - newly, 0)
        stunned = added(stunned, hit, fatal) + newly
    return up, stunned


def _robot(robot: Persona, dice: Dice, times: int, kind: str) -> Chances[str]:
    scrap = damage_to_scrap(robot)
    factor = 2 if robots.is_doubled(kind) else 1
    taken = several_hits(one_hit(dice, max(scrap)), times, max(scrap))
    felt = factor * np.arange(len(taken))
    return merged((
        (status(robot), taken[0]),
        *(("dead", chance * taken[felt >= total].sum()) for total, chance in scrap.items()),
        *(("injured", chance * taken[(felt > 0) & (felt < total)].sum()) for total, chance in scrap.items()),
    ))  # fmt: skip
