"""Hyperlite's text has no attack rule, so the number to hit is the referee's. (Our ruling.)"""

from collections.abc import Sequence
from functools import lru_cache

from sickbay.gamekit import (
    Attacks,
    Context,
    Field,
    Harm,
    Roll,
    Target,
    Terms,
    Values,
    at_least,
    d,
    parse_dice,
    whole,
)
from sickbay.games.hyperlite.adventurer import WOUNDED_PENALTY, Adventurer, Arm, bodily_status

_2D = d(6, 2)


def attack_roll(attacker: Adventurer, needs: int, bonus: int) -> Roll:
    """She hits on 2D + bonus ≥ the weapon's number, with 2 less if wounded. (Life & Death: Wounded.)"""
    penalty = WOUNDED_PENALTY if bodily_status(attacker) == "wounded" else 0
    return Roll(attacker, "attack", _2D, "to hit", _to_hit(needs, bonus, penalty))


@lru_cache(maxsize=256)
def _to_hit(needs: int, bonus: int, penalty: int) -> Target:
    basis = (f"bonus {bonus:+}" if bonus else "", f"wounded −{penalty}" if penalty else "")
    return at_least(needs - bonus + penalty, ", ".join(filter(None, basis)))


class HyperliteAttacks(Attacks[Adventurer]):
    weapon_fields = (Field("needs", "Needs", whole(-100, 100), group="First", example="8"),)

    def attack(
        self, attacker: Adventurer, weapon: Arm, targets: Sequence[Adventurer], terms: Terms, context: Context
    ) -> Harm | None:
        """A weapon with no number to reach is taken to have hit."""
        if weapon.needs is not None and not context.check(
            attack_roll(attacker, weapon.needs, sum(terms.bonuses))
        ):
            return None
        return Harm(context.damage_by(attacker, targets[0], parse_dice(weapon.damage or "0")))

    def hits_without_a_roll(self, weapon: Arm) -> bool:
        return weapon.needs is None

    def document(self, weapon: Arm) -> Values:
        """The first four are EXP's, but the JSON has promised them for these weapons too."""
        return {"burst": False, "accuracy": 0, "skilled": True, "force": True, "needs": weapon.needs}

    def points_left(self, adventurer: Adventurer) -> int:
        return sum(adventurer.body)
