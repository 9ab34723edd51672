"""The odds of an effect that is being applied.

An intensity, a save and the damage make thousands of paths, but few of them differ in what they leave to take
hold. Those are found once, and then tried on each state that the target may be in.
"""

import re
from collections import defaultdict
from collections.abc import Hashable, Iterator
from functools import partial
from typing import Generic

from msgspec.structs import replace

from sickbay.core.character import C
from sickbay.core.context import Context, Unlogged
from sickbay.core.effect import DEATH, Recipe
from sickbay.core.game import Game
from sickbay.core.parts.odds import Chances, StandIn
from sickbay.mechanics import effects
from sickbay.mechanics.effects import Dose, SharedRolls
from sickbay.mechanics.keying import values_of
from sickbay.odds.enumeration import Budget, after_a_rule, every_outcome, throws
from sickbay.odds.outcomes import merged

Doses = list[tuple[Dose[C] | None, float]]  # what a save may leave to take hold, with None for nothing
_SPENT = ("save", "half", "intensity")  # parts that say nothing more once the save is made


class NeedsTheRealOne(Exception):
    """An effect goes by numbers that the target's stand-in may not share with her."""


class Dosing(Generic[C]):
    def __init__(self, game: Game[C], budget: Budget, stand_in: StandIn[C] | None = None) -> None:
        self._game, self._fast, self.budget = game, game.odds, budget
        self._stand_in = stand_in
        self._known: dict[Hashable, tuple[Doses[C], bool]] = {}
        self._braced: dict[Recipe, list[str]] = {}

    def after(self, before: Chances[C], recipe: Recipe) -> Chances[C]:
        game = self._game
        if recipe.name == DEATH:
            return after_a_rule(before, lambda one, log: effects.killed(one, "", log), game, self.budget)
        by_heir = defaultdict[Recipe | None, defaultdict[C, float]](lambda: defaultdict(float))
        for target, chance in before.items():
            for dose, odds in self._for(target, recipe):
                if not dose:
                    by_heir[None][target] += chance * odds
                    continue
                states, take = by_heir[effects.linked(dose, "also")], partial(self._take, dose)
                for one, more in after_a_rule({target: chance * odds}, take, game, self.budget).items():
                    states[one] += more
        ends = (self.after(states, heir) if heir else states for heir, states in by_heir.items())
        return merged(pair for states in ends for pair in states.items())

    def _take(self, dose: Dose[C], target: C, context: Context) -> C:
        return effects.take_hold(self._game, replace(dose, target=target), context)

    def _for(self, target: C, recipe: Recipe) -> Doses[C]:
        if target.death:
            return [(None, 1.0)]
        numbers, stand_in = self._in_braces(target, recipe), self._stand_in
        if numbers and stand_in:
            raise NeedsTheRealOne
        key = recipe, self._fast.apart_from_wounds(target), numbers
        if key not in self._known:
            self._known[key] = self._doses(target, recipe)
        doses, has_a_save = self._known[key]
        if has_a_save and stand_in and not stand_in.saves_alike(target):
            raise NeedsTheRealOne
        return doses

    def _in_braces(self, target: C, recipe: Recipe) -> Hashable:
        """Those of her numbers that it is worked out from."""
        if recipe not in self._braced:
            words = re.findall(r"[a-z_]{2,}(?=[^{}]*\})", repr(recipe).lower())
            self._braced[recipe] = [self._game.fields[one].key for one in words if one in self._game.fields]
        keys = self._braced[recipe]
        return tuple(map(values_of(self._game, target).get, keys)) if keys else ()

    def _doses(self, target: C, recipe: Recipe) -> tuple[Doses[C], bool]:
        """And whether there is a save to make."""

        def offered(context: Context) -> tuple[Dose[C] | None, bool]:
            dose = effects.dose_for(self._game, target, recipe, SharedRolls([target], context), context)
            return dose, bool(dose and effects.is_saved(self._game, dose, context))

        # What comes at once is tried below, where doses that differ in nothing else share the work.
        kinds: dict[Hashable, Dose[C]] = {}
        chances, has_a_save = defaultdict[Hashable, float](float), False
        for (dose, is_saved), chance in every_outcome(
            self._game, offered, idle=("damage", "healing"), budget=self.budget
        ):
            has_a_save |= bool(dose and "save" in dose.parts)
            for left, odds in self._left(dose, is_saved):
                chances[key := left and _what_it_does(left)] += chance * odds
                if left:
                    kinds.setdefault(key, left)
        return [(kinds.get(key), chance) for key, chance in chances.items()], has_a_save

    def _left(self, dose: Dose[C] | None, is_saved: bool) -> Iterator[tuple[Dose[C] | None, float]]:
        unlogged = Unlogged(self._game)
        if not dose or not dose.at_once:
            yield effects.left_by_a_save(dose, unlogged) if dose and is_saved else dose, 1.0
            return
        ways = throws(dose.at_once.dice, self._game.wounds.needs_faces and "damage" in dose.parts)
        self.budget.spend(len(ways) // 5)
        for throw, chance in ways:
            thrown = replace(dose, at_once=throw)
            yield effects.left_by_a_save(thrown, unlogged) if is_saved else thrown, chance


def _what_it_does(dose: Dose[C]) -> Hashable:
    throw = dose.at_once
    idle = (*_SPENT, "damage", "heal") if throw else _SPENT
    return (
        frozenset(part for part in dose.parts.items() if part[0] not in idle),
        throw and (throw.total, throw.faces),
        tuple(dose.numbers.items()) if dose.recipe.link("also") else None,
    )
