"""Hyperlite's fast odds. The tests hold each of them to enumeration through the real rules."""

from sickbay.core.character import Status
from sickbay.core.dice import Dice
from sickbay.core.durations import YEAR
from sickbay.core.errors import Illegal
from sickbay.core.fast_odds import Chances, FastOdds, Lifespan
from sickbay.hyperlite.adventurer import Adventurer
from sickbay.hyperlite.odds import hits, time


class HyperliteOdds(FastOdds[Adventurer]):
    def after_hits(self, character: Adventurer, dice: Dice, times: int, kind: str) -> Chances[Status]:
        return hits.after_hits(character, dice, times)

    def finish(self, character: Adventurer, now: int, left: int) -> Chances[Status] | None:
        return time.finish_by_ageing(character, now, left)

    def lifespan(self, character: Adventurer, seconds: int) -> Lifespan:
        if character.age is None:
            raise Illegal(f"{character.name} has no age, and so does not age.")
        return Lifespan(*time.deaths_by_age(character, seconds), YEAR, "years")
