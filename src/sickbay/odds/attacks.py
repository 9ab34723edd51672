"""Attacks through the real rules, step by step, so that paths which come to the same are followed once."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Sequence
from contextlib import suppress
from functools import cache, partial
from itertools import product
from typing import Generic

from msgspec.structs import replace

from sickbay.core.character import C, Status
from sickbay.core.context import Context, Unlogged
from sickbay.core.dice import Dice, Throw
from sickbay.core.game import Game
from sickbay.core.parts.odds import Chances
from sickbay.core.weapon import Harm, Result, Terms, Weapon
from sickbay.mechanics import attacks
from sickbay.mechanics.attacks import Plan
from sickbay.odds.doses import Dosing, NeedsTheRealOne
from sickbay.odds.enumeration import Budget, after_a_rule, every_outcome
from sickbay.odds.outcomes import merged

Harms = Chances[Result]  # what one attack deals, before any protection; None is a miss
_NOTHING = Dice(()).throw(0, ())


class _Unlike(Exception):
    """The attacks are not all the same, or are not plain."""


class Onslaught(Generic[C]):
    """All the attacks that one command makes at one target, in their order."""

    def __init__(
        self, game: Game[C], plans: Sequence[Plan[C]], target: C, terms: Terms, for_dice: Budget
    ) -> None:
        self._game, self._target, self._terms, self._for_dice = game, target, terms, for_dice
        self._plans = plans
        self._attacks = [plan for plan in plans for _ in range(plan.weapon.attacks)]
        self._known: dict[Hashable, Harms] = {}

    def chances_to_hit(self) -> list[float]:
        every = (self._harms(plan, self._target) for plan in self._attacks)
        return [min(1.0, sum(chance for harm, chance in harms.items() if harm)) for harms in every]

    def statuses(self, budget: Budget) -> Chances[Status]:
        game, fast = self._game, self._game.odds
        with suppress(_Unlike):
            if (chances := self._all_alike()) is not None:
                return chances
        if stand_in := fast.stand_in(self._target):
            with suppress(NeedsTheRealOne):
                states = self._one_by_one(stand_in.character, Dosing(game, budget, stand_in))
                return merged(
                    (status, chance * odds)
                    for one, chance in states.items()
                    for status, odds in stand_in.statuses(one).items()
                )
        states = self._one_by_one(fast.unforeseen(self._target), Dosing(game, budget))
        return merged((game.status_of(one), chance) for one, chance in states.items())

    def _all_alike(self) -> Chances[Status] | None:
        """The game's fast way, which is for plain attacks that are all the same."""
        kind = self._attacks[0].weapon.type
        if self._terms.non_lethal or any(
            plan.weapon.effect or plan.weapon.piercing or plan.weapon.type != kind or self._may_stop(plan)
            for plan in self._attacks
        ):
            return None

        def harm(target: C) -> Chances[Throw]:
            first, *others = (self._harms(plan, target) for plan in self._attacks)
            if any(other != first for other in others) or any(
                harm and (harm.least or harm.through_pools) for harm in first
            ):
                raise _Unlike
            return merged((harm.damage if harm else _NOTHING, chance) for harm, chance in first.items())

        return self._game.odds.after_attacks(self._target, harm, len(self._attacks), kind)

    def _may_stop(self, plan: Plan[C]) -> bool:
        return plan.weapon.attacks > 1 and attacks.can_malfunction(self._game, plan.weapon)

    def _one_by_one(self, first: C, dosing: Dosing[C]) -> Chances[C]:
        game, terms, attacker = self._game, self._terms, self._attacks[0].attacker

        @cache
        def after_harm(weapon: Weapon, target: C, harm: Harm) -> tuple[Chances[C], bool]:
            """And whether its effect comes with it. Who dealt it is all one by now."""

            def suffer(one: C, context: Context) -> C:
                return attacks.suffer(game, attacker, weapon, one, harm, terms, context)

            has_effect = bool(weapon.effect and attacks.delivered(game, weapon, target, harm))
            return after_a_rule({target: 1.0}, suffer, game, dosing.budget), has_effect

        states = {first: 1.0}
        for plan in self._plans:
            stopped: list[tuple[C, float]] = []
            for _ in range(plan.weapon.attacks):
                after_one = partial(self._after_one, states, plan, partial(after_harm, plan.weapon), dosing)
                stopped += (
                    after_one(fumbled=True).items() if attacks.can_malfunction(game, plan.weapon) else ()
                )
                states = after_one(fumbled=False)
            states = merged((*states.items(), *stopped)) if stopped else states
        return states

    def _after_one(
        self,
        before: Chances[C],
        plan: Plan[C],
        after_harm: Callable[[C, Harm], tuple[Chances[C], bool]],
        dosing: Dosing[C],
        *,
        fumbled: bool,
    ) -> Chances[C]:
        """By those results that are fumbles, or by the others."""
        done, dosed = defaultdict[C, float](float), defaultdict[C, float](float)
        for one, chance in before.items():
            harms: Harms = {None: 1.0} if one.death else self._harms(plan, one)
            dosing.budget.spend(len(harms) // 10)
            for harm, odds in harms.items():
                if attacks.is_fumbled(harm) != fumbled:
                    continue
                afters, has_effect = after_harm(one, harm) if harm else ({one: 1.0}, False)
                for after, more in afters.items():
                    (dosed if has_effect else done)[after] += chance * odds * more
        afflicted = dosing.after(dosed, plan.weapon.effect) if plan.weapon.effect else {}
        return merged((*done.items(), *afflicted.items()))

    def _harms(self, plan: Plan[C], target: C) -> Harms:
        key = replace(plan.attacker, id=0, name=""), plan.weapon, self._game.odds.apart_from_wounds(target)
        if key not in self._known:
            targets = [target if one.id == target.id else one for one in plan.targets]
            harms = _harms(self._game, plan._replace(targets=targets), self._terms, self._for_dice)
            if plan.weapon.kind == "area":
                reaching, context = (
                    partial(self._game.attacks.reaching, target, plan.weapon),
                    Unlogged(self._game),
                )
                harms = merged(
                    (reaching(harm, self._terms, context) if harm else harm, odds)
                    for harm, odds in harms.items()
                )
            self._known[key] = harms
        return self._known[key]


def _harms(game: Game[C], plan: Plan[C], terms: Terms, budget: Budget) -> Harms:
    def roll(context: Context) -> Result:
        budget.spend(1)
        harm = game.attacks.attack(plan.attacker, plan.weapon, plan.targets, terms, context)
        if not harm:
            return harm if attacks.can_malfunction(game, plan.weapon) else None
        return harm if game.wounds.needs_faces else replace(harm, damage=_plain(harm.damage.total))

    all_rolls = one_roll = merged(every_outcome(game, roll))
    for _ in range(1, game.attacks.rolls_in_an_attack(plan.weapon)):
        all_rolls = _together(all_rolls, one_roll, budget)
    return all_rolls


def _plain(total: int) -> Throw:
    return Dice((), total).throw(0, ())


def _together(first: Harms, second: Harms, budget: Budget) -> Harms:
    if any(
        attacks.is_fumbled(harm) or (harm and (harm.least or harm.through_pools or harm.damage.faces))
        for harm in second
    ):
        budget.spend(len(first) * len(second) // 10)
        pairs = product(first.items(), second.items())
        return merged((attacks.together(one, other), chance * odds) for (one, chance), (other, odds) in pairs)
    from sickbay.odds import vectors  # numpy is slow to import

    budget.spend(len(first) * len(second) // 100)
    misses = first.get(None, 0), second.get(None, 0)
    one, other = (
        vectors.of_throws({harm.damage: chance for harm, chance in harms.items() if harm})
        for harms in (first, second)
    )
    totals = vectors.added(one, other, len(one) + len(other))
    for vector, miss in ((one, misses[1]), (other, misses[0])):
        totals[: len(vector)] += vector * miss
    hits = ((Harm(_plain(total)), chance) for total, chance in enumerate(totals.tolist()) if chance)
    return dict([(None, misses[0] * misses[1]), *hits])
