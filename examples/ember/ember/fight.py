"""A fight with fire irons."""

from collections.abc import Sequence

from msgspec.structs import replace

from ember.keeper import Iron, Keeper
from sickbay.gamekit import (
    Attacks,
    Context,
    Effects,
    Field,
    Harm,
    Initiative,
    Rolled,
    Terms,
    d,
    parse_dice,
    shift,
    shift_of,
    whole,
)

TWO_DICE = d(6, 2)


class Blows(Attacks[Keeper]):
    weapon_fields = (Field("needs", "Needs", whole(2, 12)),)

    def attack(
        self, attacker: Keeper, iron: Iron, targets: Sequence[Keeper], terms: Terms, context: Context
    ) -> Harm | None:
        """She hits if 2d6 reach the iron's number, and adds the margin. A margin of 4 gets 1 past armour."""
        needs = iron.needs - sum(terms.bonuses) - shift_of("aim", attacker.effects)
        margin = context.roll_to_hit(attacker, targets[0], TWO_DICE, needs, Rolled).total - needs
        if margin < 0:
            return None
        damage = context.damage_by(attacker, targets[0], parse_dice(iron.damage or "0"))
        return Harm(replace(damage, total=damage.total + margin), least=1 if margin >= 4 else 0)


class Aiming(Effects[Keeper]):
    own_keys = (shift("aim", "Aim"),)


class Brightest(Initiative[Keeper]):
    dice = TWO_DICE

    def bonus(self, keeper: Keeper) -> int:
        return keeper.flame
