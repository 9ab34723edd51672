"""Blows that pass through protections, each as the pips that are left to place."""

from functools import cache

from msgspec.structs import replace

from sickbay.gamekit import Chances, Game, Throw
from sickbay.games.hyperlite.adventurer import Adventurer, status
from sickbay.games.hyperlite.odds import hits
from sickbay.games.hyperlite.odds.hits import Pips
from sickbay.odds import protections
from sickbay.odds.outcomes import merged
from sickbay.odds.vectors import of_throws, require_affordable


def after_blows(
    game: Game[Adventurer], adventurer: Adventurer, blows: Chances[Throw], times: int, kind: str
) -> Chances[str] | None:
    if not (layers := protections.layers_of(game, adventurer, kind)):
        return None
    if layers[0].guard.is_immunity:
        return {status(adventurer): 1.0}
    body, points = layers[-1].character, of_throws(blows)
    require_affordable(5_000 * len(blows) * min(len(points), layers[0].guard.pool + 1), "fewer dice")

    @cache
    def rolls(layer: int, pool: int) -> Chances[Pips]:
        """Of those that empty a pool of this size."""
        left = layers[layer].guard.past_armour
        return merged(
            (hits.pips_to_place(replace(throw, total=left(throw.total - pool)), body), chance)
            for throw, chance in blows.items()
            if throw.total >= pool
        )

    later = rolls(len(layers) - 1, 0)
    if not layers[1:]:
        return hits.after_rolls(body, [later], later, times)
    soaking = protections.soak(game, layers, lambda _: points, times)
    firsts = [
        merged(
            (pips, chance * odds)
            for layer, pools in enumerate(left)
            for pool, chance in pools.items()
            for pips, odds in rolls(layer, pool).items()
        )
        for left in soaking.left
    ]
    return merged((*soaking.unreached.items(), *hits.after_rolls(body, firsts, later, times).items()))
