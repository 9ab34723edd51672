"""Hyperlite's fast odds. The tests hold each of them to enumeration through the real rules."""

from collections.abc import Callable

from sickbay.core.character import Status
from sickbay.core.dice import Dice, Throw
from sickbay.core.durations import YEAR
from sickbay.core.errors import Illegal
from sickbay.core.fast_odds import Chances, FastOdds, Lifespan, Saving
from sickbay.core.game import Game
from sickbay.hyperlite.adventurer import Adventurer
from sickbay.hyperlite.odds import hits, protected, time
from sickbay.mechanics.blows import protection
from sickbay.odds.enumeration import throws


class HyperliteOdds(FastOdds[Adventurer]):
    def __init__(self, game: Game[Adventurer]) -> None:
        self._game = game

    def after_hits(
        self,
        character: Adventurer,
        dice: Dice,
        times: int,
        kind: str,
        saving: Saving[Adventurer] | None = None,
    ) -> Chances[Status] | None:
        if not protection(self._game, character, kind).effects:
            return hits.after_hits(character, dice, times)
        return self.after_attacks(character, lambda _: dict(throws(dice, True)), times, kind)

    def after_attacks(
        self, character: Adventurer, harm: Callable[[Adventurer], Chances[Throw]], times: int, kind: str
    ) -> Chances[Status] | None:
        return protected.after_blows(self._game, character, harm(character), times, kind)

    def finish(self, character: Adventurer, now: int, left: int) -> Chances[Status] | None:
        return time.finish_by_ageing(character, now, left)

    def lifespan(self, character: Adventurer, seconds: int) -> Lifespan:
        if character.age is None:
            raise Illegal(f"{character.name} has no age, and so does not age.")
        return Lifespan(*time.deaths_by_age(character, seconds), YEAR, "years")
