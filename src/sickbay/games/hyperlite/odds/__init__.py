"""Hyperlite's fast odds. The tests hold each of them to enumeration through the real rules.

The modules that do the work are imported only as they are needed, since numpy is slow to import.
"""

from collections.abc import Callable, Hashable

from msgspec.structs import replace

from sickbay.core.parts.odds import Lifespan
from sickbay.gamekit import YEAR, Chances, Dice, FastOdds, Illegal, Saving, Status, Throw
from sickbay.games.hyperlite.adventurer import Adventurer
from sickbay.mechanics.blows import protection
from sickbay.odds.enumeration import throws


class HyperliteOdds(FastOdds[Adventurer]):
    def after_hits(
        self,
        character: Adventurer,
        dice: Dice,
        times: int,
        kind: str,
        saving: Saving[Adventurer] | None = None,
    ) -> Chances[Status] | None:
        from sickbay.games.hyperlite.odds import hits

        if not protection(self.game, character, kind).effects:
            return hits.after_hits(character, dice, times)
        return self.after_attacks(character, lambda _: dict(throws(dice, True)), times, kind)

    def after_attacks(
        self, character: Adventurer, harm: Callable[[Adventurer], Chances[Throw]], times: int, kind: str
    ) -> Chances[Status] | None:
        from sickbay.games.hyperlite.odds import protected

        return protected.after_blows(self.game, character, harm(character), times, kind)

    def apart_from_wounds(self, character: Adventurer) -> Hashable:
        return tuple(replace(effect, absorbs=None, left=None) for effect in character.effects)

    def finish(self, character: Adventurer, now: int, left: int) -> Chances[Status] | None:
        from sickbay.games.hyperlite.odds import time

        return time.finish_by_ageing(character, now, left)

    def lifespan(self, character: Adventurer, seconds: int) -> Lifespan:
        from sickbay.games.hyperlite.odds import time

        if character.age is None:
            raise Illegal(f"{character.name} has no age, and so does not age.")
        return Lifespan(*time.deaths_by_age(character, seconds), YEAR, "years")
