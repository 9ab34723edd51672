"""A keeper tends a flame, which is her life."""

from sickbay.gamekit import Character, Weapon, number, yes_or_no


class Iron(Weapon, frozen=True, kw_only=True):
    needs: int = 7


class Keeper(Character, frozen=True, kw_only=True):
    flame: int = 6
    flame_max: int = 6
    snuffed: bool = False
    rested_for: int = 0  # seconds
    weapons: tuple[Iron, ...] = ()


FIELDS = (
    number("flame", "Flame", 0, 99, out_of="flame_max"),
    number("flame_max", "Full flame", 1, 99),
    yes_or_no("snuffed", "Snuffed", group="State"),
)
