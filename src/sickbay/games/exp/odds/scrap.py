"""How much more damage a robot can take.

Following its attributes jointly explodes. But given how often each system has failed, they survive
independently. Apart from the Control Unit, which harms them all, the systems form a chain in which each
attribute is harmed by at most two neighbours, so the sum over those counts is a few small matrix products.
"""

from math import factorial

import numpy as np
from msgspec.structs import replace

from sickbay.core.parts.odds import StandIn
from sickbay.gamekit import Chances
from sickbay.games.exp import tables
from sickbay.games.exp.health import robots
from sickbay.games.exp.persona import Persona, is_vital, status
from sickbay.odds.outcomes import merged
from sickbay.odds.vectors import Vector

_HARMS_ALL = "Control Unit"
_CHAIN = ("Power Plant", "Locomotion", "Articulations", "Sensors", "Brain")
_SHARE = {system.name: (last - first + 1) / 100 for first, last, system in tables.bands(tables.MALFUNCTIONS)}
_HARMS = {system.name: system.attributes for system in tables.MALFUNCTIONS.values()}
_ROUNDING = 1e-14
_ENDLESS = 10**18


def damage_to_scrap(robot: Persona) -> Chances[int]:
    stages = [robot.hps, *robots.hpm_stages(robot.hpm)]
    # The last malfunction takes HPM to 0, which nothing survives.
    working = np.append(_works_after(robot, len(stages)), 0)
    chances = working[:-1] - working[1:]
    is_real = chances > _ROUNDING * working[:-1] * len(stages)
    return dict(zip(np.cumsum(stages)[is_real].tolist(), chances[is_real].tolist(), strict=True))


def stand_in(robot: Persona) -> StandIn[Persona]:
    """A robot never heals, so whether it is scrap goes only by the total that it has taken."""
    sturdy, scrap = replace(robot, hps=robot.hps + _ENDLESS, hpm=robot.hpm + _ENDLESS), damage_to_scrap(robot)

    def statuses(later: Persona) -> Chances[str]:
        taken = sturdy.hps - later.hps
        return merged(
            ("dead" if total <= taken else status(later), chance) for total, chance in scrap.items()
        )

    return StandIn(sturdy, statuses, lambda later: sturdy.hps - later.hps < robot.hps)


def _survives(score: int, size: int) -> Vector:
    """Entry n is the chance that an attribute outlasts n severity rolls."""
    severity = np.bincount([tables.look_up(tables.SEVERITY, face)[1] for face in range(1, 7)]) / 6
    lost, chances = np.ones(1), []
    for _ in range(size):
        chances.append(lost.sum())
        lost = np.convolve(lost, severity)[:score]
    return np.array(chances)


def _works_after(robot: Persona, size: int) -> Vector:
    """Entry n is the chance that the robot outlasts n malfunctions."""
    counts = np.arange(size)
    factorials = np.array([float(factorial(count)) for count in range(size)])
    survives = {
        name: _survives(robot.attributes[name], 3 * size)
        for name in tables.ATTRIBUTES
        if is_vital(robot, name)
    }
    harmless = sum(share for name, share in _SHARE.items() if not _HARMS[name])
    links = [_links(place, survives, size) for place in range(len(_CHAIN))]
    unchained = [name for name in survives if not any(name in _HARMS[system] for system in _CHAIN)]

    # The multinomial's weight is n! times the product, over systems, of share ** count / count!.
    total = np.zeros(size)
    for all_harmed in range(size):
        room = size - all_harmed
        weight = _SHARE[_HARMS_ALL] ** all_harmed / factorials[all_harmed]
        weight *= np.prod([survives[name][all_harmed] for name in unchained])
        # Rows: failures so far along the chain. Columns: failures of the latest system.
        table = np.zeros((room, room))
        table[0, 0] = weight
        before, latest = np.indices((room, room))
        fits = before + latest < room
        for system, (alone, shared) in zip(_CHAIN, links, strict=True):
            own = _SHARE[system] ** counts[:room] / factorials[:room] * alone[all_harmed : all_harmed + room]
            reached = table @ shared[all_harmed + before + latest] * own
            table = np.zeros((room, room))
            table[(before + latest)[fits], latest[fits]] = reached[fits]
        total[all_harmed:] += table.sum(axis=1)
    result: Vector = np.convolve(total, harmless**counts / factorials)[:size] * factorials
    return result


def _links(place: int, survives: dict[str, Vector], size: int) -> tuple[Vector, Vector]:
    """Survival of the attributes that only this system harms, and of those shared with the one before."""
    harms = [_HARMS[_CHAIN[at]] if 0 <= at < len(_CHAIN) else () for at in (place - 1, place, place + 1)]
    alone, shared = np.ones(3 * size), np.ones(3 * size)
    for name in harms[1]:
        if name in harms[0]:
            shared = shared * survives[name]
        elif name not in harms[2]:
            alone = alone * survives[name]
    return alone, shared
