"""EXP's fast odds. The tests hold each of them to enumeration through the real rules."""

from typing import ClassVar

from msgspec.structs import replace

from sickbay.core.character import Status
from sickbay.core.dice import Dice
from sickbay.core.errors import Illegal
from sickbay.core.fast_odds import Chances, FastOdds, Lifespan
from sickbay.exp import stages
from sickbay.exp.odds import hits, scrap, time
from sickbay.exp.odds.readings import READ_ALIKE
from sickbay.exp.persona import Persona, with_fitting_counts
from sickbay.exp.rules import Rules


class ExpOdds(FastOdds[Persona]):
    read_alike: ClassVar = READ_ALIKE

    def __init__(self, rules: Rules) -> None:
        self._rules = rules

    def after_hits(self, character: Persona, dice: Dice, times: int, kind: str) -> Chances[Status]:
        return hits.after_hits(character, dice, times, kind, self._rules)

    def finish(self, character: Persona, now: int, left: int) -> Chances[Status] | None:
        return time.finish_by_ageing(character, now, left, self._rules)

    def leap(self, character: Persona, now: int, left: int) -> tuple[int, Chances[Persona]] | None:
        return time.leap_while_stable(character, now, left, self._rules)

    def damage_to_scrap(self, character: Persona) -> Chances[int] | None:
        return scrap.damage_to_scrap(character) if character.family == "robot" else None

    def lifespan(self, character: Persona, seconds: int) -> Lifespan:
        if reason := stages.why_ageless(character):
            raise Illegal(f"{character.name} {reason}, and so does not age.")
        unwounded = with_fitting_counts(replace(character, hps=character.hpm))
        deaths, living = time.grow_old(unwounded, seconds, self._rules)
        return Lifespan(deaths, sum(living.values()), stages.year_of(character), character.age_unit)
