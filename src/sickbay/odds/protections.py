"""Hits as they come through pools, armour and multipliers, as vectors.

Nothing reaches the body until the pools are empty. So a run of hits has three parts: those that the pools
soak up, the one that breaks through, and the rest, which all meet the same armour.
"""

from collections.abc import Callable
from typing import Generic

import numpy as np
from msgspec import Struct
from msgspec.structs import replace

from sickbay.core.character import C
from sickbay.core.game import Game
from sickbay.core.parts.odds import Chances
from sickbay.mechanics.blows import Protection, protection
from sickbay.odds.outcomes import merged
from sickbay.odds.vectors import Vector, added, require_affordable, stretch

_MOST_MULTIPLIER = 10**9  # so that no product overflows


class Layer(Struct, Generic[C], frozen=True):
    """A character while one pool is her oldest. The last layer has none, and is her body."""

    character: C
    guard: Protection

    def through(self, points: Vector, cap: int) -> Vector:
        """From what gets past the pools to what reaches the body."""
        guard = self.guard
        if not guard.armour and guard.above == guard.below and len(points) <= cap + 1:
            return points
        felt = guard.multiplied(np.maximum(0, np.arange(len(points)) - guard.armour))
        return np.bincount(np.minimum(felt, cap), points).astype(np.float64)


class Soaking(Struct, frozen=True):
    """What the pools make of a run of hits."""

    # For each hit and each layer, the chance of meeting it with so many points left in all the pools.
    left: list[list[Chances[int]]]
    # For each hit and each layer, the chance of so many points getting past the last pool.
    past: list[list[Vector]]
    unreached: Chances[str]  # her statuses, where some pool outlasts them all


def layers_of(game: Game[C], character: C, kind: str) -> list[Layer[C]] | None:
    """None if vectors cannot hold the multipliers."""
    layers = [Layer(character, protection(game, character, kind))]
    while not layers[-1].guard.is_immunity and layers[-1].guard.pool:
        emptied = next(effect for effect in layers[-1].guard.effects if effect.absorbs)
        others = tuple(one for one in character.effects if one.name != emptied.name)
        character = replace(character, effects=others)
        layers.append(Layer(character, protection(game, character, kind)))
    is_too_large = any(max(layer.guard.above, layer.guard.below) > _MOST_MULTIPLIER for layer in layers)
    return None if is_too_large else layers


def enough_to_deal(points: int, layers: list[Layer[C]]) -> int:
    """A blow of this size deals that many points through any layer, so larger ones need not be told apart."""
    return layers[0].guard.pool + max(layer.guard.armour + points * layer.guard.below for layer in layers)


def soak(game: Game[C], layers: list[Layer[C]], blow_at: Callable[[C], Vector], times: int) -> Soaking:
    pools, total = layers[:-1], layers[0].guard.pool
    blows = [blow_at(layer.character) for layer in pools]
    reach = min(total, times * max(map(len, blows)))
    require_affordable(times * reach * (sum(map(stretch, blows)) + 100))
    edges = [
        total - layer.guard.pool for layer in layers
    ]  # the points soaked up when each becomes the oldest
    soaked, left, past = np.ones(1), [], []
    for _ in range(times):
        shares = [_only(soaked, edges[place], edges[place + 1]) for place in range(len(pools))]
        arrived = [added(share, blow, 2**62) for share, blow in zip(shares, blows, strict=True)]
        left.append([_near(share, total, len(blow)) for share, blow in zip(shares, blows, strict=True)])
        past.append([np.append(one[total:], 0) for one in arrived])
        soaked = np.zeros(min(total, max(map(len, arrived))))
        for one in arrived:
            soaked[: len(one)] += one[:total]
    unreached = merged(
        (game.status_of(layer.character), float(soaked[edges[place] : edges[place + 1]].sum()))
        for place, layer in enumerate(pools)
    )
    return Soaking(left, past, unreached)


def _only(soaked: Vector, first: int, end: int) -> Vector:
    share = soaked[:end].copy()
    share[:first] = 0
    return share


def _near(share: Vector, total: int, most: int) -> Chances[int]:
    """Only what one blow could empty."""
    first = max(0, total - most + 1)
    return {total - soaked: chance for soaked, chance in enumerate(share[first:].tolist(), first) if chance}
