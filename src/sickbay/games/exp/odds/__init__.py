"""EXP's fast odds. The tests hold each of them to enumeration through the real rules.

The modules that do the work are imported only as they are needed, since numpy is slow to import.
"""

from collections.abc import Callable, Hashable
from typing import ClassVar

from msgspec.structs import replace

from sickbay.core.parts.odds import Lifespan, StandIn
from sickbay.gamekit import Chances, Dice, FastOdds, Illegal, Saving, Status, Throw
from sickbay.games.exp.odds.readings import READ_ALIKE
from sickbay.games.exp.persona import Persona, with_fitting_counts
from sickbay.games.exp.rules import UnderRules
from sickbay.games.exp.time import stages


class ExpOdds(UnderRules, FastOdds[Persona]):
    read_alike: ClassVar = READ_ALIKE

    def after_hits(
        self, character: Persona, dice: Dice, times: int, kind: str, saving: Saving[Persona] | None = None
    ) -> Chances[Status] | None:
        if saving and character.family == "robot" and times > 1:
            return None  # a malfunction may lower the score that it saves on

        from sickbay.games.exp.odds import hits

        return hits.after_hits(self.game, character, hits.of_dice(dice, saving), times, kind, self.rules)

    def after_attacks(
        self, character: Persona, harm: Callable[[Persona], Chances[Throw]], times: int, kind: str
    ) -> Chances[Status] | None:
        from sickbay.games.exp.odds import hits

        return hits.after_hits(self.game, character, hits.of_attacks(harm), times, kind, self.rules)

    def apart_from_wounds(self, character: Persona) -> Hashable:
        effects = tuple(replace(effect, absorbs=None, left=None) for effect in character.effects)
        return character.attributes, character.level, effects

    def unforeseen(self, character: Persona) -> Persona:
        return replace(character, decay=())

    def stand_in(self, character: Persona) -> StandIn[Persona] | None:
        from sickbay.games.exp.odds import scrap

        return scrap.stand_in(character) if character.family == "robot" else None

    def finish(self, character: Persona, now: int, left: int) -> Chances[Status] | None:
        from sickbay.games.exp.odds import time

        return time.finish_by_ageing(self.game, character, now, left)

    def leap(self, character: Persona, now: int, left: int) -> tuple[int, Chances[Persona]] | None:
        from sickbay.games.exp.odds import time

        return time.leap_while_stable(self.game, character, now, left)

    def damage_to_scrap(self, character: Persona) -> Chances[int] | None:
        from sickbay.games.exp.odds import scrap

        return scrap.damage_to_scrap(character) if character.family == "robot" else None

    def lifespan(self, character: Persona, seconds: int) -> Lifespan:
        from sickbay.games.exp.odds import time

        if reason := stages.why_ageless(character):
            raise Illegal(f"{character.name} {reason}, and so does not age.")
        unwounded = with_fitting_counts(replace(character, hps=character.hpm))
        deaths, living = time.grow_old(self.game, unwounded, seconds)
        return Lifespan(deaths, sum(living.values()), stages.year_of(character), character.age_unit)
