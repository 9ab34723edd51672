"""An attack through the real rules, step by step, so that paths which come to the same are followed once."""

from collections import defaultdict
from collections.abc import Callable
from contextlib import suppress
from functools import partial

from sickbay.core.character import C, Status
from sickbay.core.context import Context
from sickbay.core.dice import Dice, Throw
from sickbay.core.fast_odds import Chances
from sickbay.core.game import Game
from sickbay.core.weapon import Terms, Weapon
from sickbay.mechanics import attacks
from sickbay.odds.doses import Dosing, NeedsTheRealOne
from sickbay.odds.enumeration import Budget, after_a_rule, every_outcome
from sickbay.odds.outcomes import merged

Harms = Callable[[C], Chances[Throw | None]]  # of one attack, on the target as she then is


def harms(
    game: Game[C], attacker: C, weapon: Weapon, target: C, terms: Terms, budget: Budget
) -> Chances[Throw | None]:
    """What one attack deals, before any protection. None is a miss."""

    def plain(harm: Throw | None) -> Throw | None:
        return harm if not harm or game.damage_needs_faces else Dice((), harm.total).throw(0, ())

    def roll(context: Context) -> Throw | None:
        budget.spend(1)
        return plain(game.harm_done(attacker, weapon, (target,), terms, context))

    all_rolls = one_roll = merged(every_outcome(roll, read_alike=game.fast_odds().read_alike))
    for _ in range(1, game.rolls_in_an_attack(weapon)):
        budget.spend(len(all_rolls) * len(one_roll) // 100)
        all_rolls = _together(all_rolls, one_roll)
    return all_rolls


def _together(first: Chances[Throw | None], second: Chances[Throw | None]) -> Chances[Throw | None]:
    from sickbay.odds import vectors  # numpy is slow to import

    misses = first.get(None, 0), second.get(None, 0)
    one, other = (vectors.of_throws(harms) for harms in (first, second))
    totals = vectors.added(one, other, len(one) + len(other))
    for vector, miss in ((one, misses[1]), (other, misses[0])):
        totals[: len(vector)] += vector * miss
    hits = ((Dice((), total).throw(0, ()), chance) for total, chance in enumerate(totals.tolist()) if chance)
    return dict([(None, misses[0] * misses[1]), *hits])


def after_attacks(
    game: Game[C], attacker: C, weapon: Weapon, target: C, terms: Terms, harms_to: Harms[C], budget: Budget
) -> Chances[Status]:
    """All of a weapon's attacks for one turn."""

    def after_one(before: Chances[C], dosing: Dosing[C]) -> Chances[C]:
        missed, struck = defaultdict[C, float](float), defaultdict[C, float](float)
        for one, chance in before.items():
            for harm, odds in ({None: 1.0} if one.death else harms_to(one)).items():
                if harm is None:
                    missed[one] += chance * odds
                    continue
                suffer = partial(_suffer, game, attacker, weapon, harm, terms)
                for after, more in after_a_rule({one: chance * odds}, suffer, game, budget).items():
                    struck[after] += more
        afflicted = dosing.after(struck, weapon.effect) if weapon.effect else struck
        return merged((*missed.items(), *afflicted.items()))

    def after_all(first: C, dosing: Dosing[C]) -> Chances[C]:
        states = {first: 1.0}
        for _ in range(weapon.attacks):
            states = after_one(states, dosing)
        return states

    if stand_in := game.fast_odds().stand_in(target):
        with suppress(NeedsTheRealOne):
            return merged(
                (status, chance * odds)
                for one, chance in after_all(stand_in.character, Dosing(game, budget, stand_in)).items()
                for status, odds in stand_in.statuses(one).items()
            )
    states = after_all(game.fast_odds().unforeseen(target), Dosing(game, budget))
    return merged((game.status(one), chance) for one, chance in states.items())


def _suffer(
    game: Game[C], attacker: C, weapon: Weapon, harm: Throw, terms: Terms, target: C, context: Context
) -> C:
    return attacks.suffer(game, attacker, weapon, target, harm, terms, context)
