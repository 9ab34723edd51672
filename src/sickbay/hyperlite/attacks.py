"""Hyperlite's text has no attack rule, so the number to hit is the referee's. (Our ruling.)"""

from collections.abc import Sequence
from functools import lru_cache

from sickbay.core.amounts import parse_dice
from sickbay.core.asking import Roll, Target, at_least
from sickbay.core.context import Context
from sickbay.core.dice import Throw, d
from sickbay.core.weapon import Terms, Weapon
from sickbay.hyperlite.adventurer import WOUNDED_PENALTY, Adventurer, status

_2D = d(6, 2)


def harm_done(
    attacker: Adventurer, weapon: Weapon, targets: Sequence[Adventurer], terms: Terms, context: Context
) -> Throw | None:
    """A weapon with no number to reach is taken to have hit."""
    if weapon.needs is not None and not context.check(attack_roll(attacker, weapon.needs, terms.bonus)):
        return None
    return context.damage_by(attacker, targets, parse_dice(weapon.damage or "0"), needs_faces=True)


def attack_roll(attacker: Adventurer, needs: int, bonus: int) -> Roll:
    """She hits on 2D + bonus ≥ the weapon's number, with 2 less if wounded. (Life & Death: Wounded.)"""
    penalty = WOUNDED_PENALTY if status(attacker) == "wounded" else 0
    return Roll(attacker, "attack", _2D, "to hit", _to_hit(needs, bonus, penalty))


@lru_cache(maxsize=256)
def _to_hit(needs: int, bonus: int, penalty: int) -> Target:
    basis = (f"bonus {bonus:+}" if bonus else "", f"wounded −{penalty}" if penalty else "")
    return at_least(needs - bonus + penalty, ", ".join(filter(None, basis)))
