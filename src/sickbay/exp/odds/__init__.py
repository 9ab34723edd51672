"""EXP's fast odds. The tests hold each of them to enumeration through the real rules."""

from collections.abc import Callable, Hashable
from typing import ClassVar

import numpy as np
from msgspec.structs import replace

from sickbay.core.character import Status
from sickbay.core.dice import Dice, Throw
from sickbay.core.errors import Illegal
from sickbay.core.fast_odds import Chances, FastOdds, Lifespan, Saving, StandIn
from sickbay.core.game import Game
from sickbay.exp import stages
from sickbay.exp.odds import hits, scrap, time
from sickbay.exp.odds.readings import READ_ALIKE
from sickbay.exp.persona import Persona, with_fitting_counts
from sickbay.exp.rules import Rules
from sickbay.mechanics.blows import halved
from sickbay.odds.vectors import Vector, of_throws, one_hit, summed


class ExpOdds(FastOdds[Persona]):
    read_alike: ClassVar = READ_ALIKE

    def __init__(self, game: Game[Persona], rules: Rules) -> None:
        self._game, self._rules = game, rules

    def after_hits(
        self, character: Persona, dice: Dice, times: int, kind: str, saving: Saving[Persona] | None = None
    ) -> Chances[Status] | None:
        if saving and character.family == "robot" and times > 1:
            return None  # a malfunction may lower the score that it saves on

        def blow(target: Persona, cap: int) -> Vector:
            if not saving:
                return one_hit(dice, cap)
            points, saves = one_hit(dice, 2 * cap), saving.chance(target)
            saved = np.bincount(halved(np.arange(len(points))), points) if saving.half else np.ones(1)
            return summed((1 - saves) * points, saves * saved.astype(np.float64))

        return hits.after_hits(self._game, character, blow, times, kind, self._rules)

    def after_attacks(
        self, character: Persona, harm: Callable[[Persona], Chances[Throw]], times: int, kind: str
    ) -> Chances[Status] | None:
        return hits.after_hits(
            self._game, character, lambda target, cap: of_throws(harm(target), cap), times, kind, self._rules
        )

    def apart_from_wounds(self, character: Persona) -> Hashable:
        effects = tuple(replace(effect, absorbs=None, left=None) for effect in character.effects)
        return character.attributes, character.level, effects

    def unforeseen(self, character: Persona) -> Persona:
        return replace(character, decay=())

    def stand_in(self, character: Persona) -> StandIn[Persona] | None:
        return scrap.stand_in(character) if character.family == "robot" else None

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
