"""A keeper has a flame. A hit that leaves it at half or less may snuff it, and at 0 she dies."""

from msgspec.structs import replace

from sickbay.core.amounts import parse_dice
from sickbay.core.asking import Choice, Labels, Roll, at_least, one_of
from sickbay.core.character import Character, Status
from sickbay.core.context import Context
from sickbay.core.dice import Throw
from sickbay.core.durations import HOUR
from sickbay.core.events import Altered
from sickbay.core.fields import number, yes_or_no
from sickbay.core.game import Game
from sickbay.core.sheet import Bar, Button, Sheet

D6 = parse_dice("d6")
WAYS = ("roll", "snuff")


class Keeper(Character, frozen=True, kw_only=True):
    flame: int = 6
    flame_max: int = 6
    snuffed: bool = False
    rested_for: int = 0  # seconds


class Ember(Game[Keeper]):
    title = "Ember"
    character_type = Keeper
    own_fields = (
        number("flame", "Flame", 0, 99, out_of="flame_max"),
        number("flame_max", "Full flame", 1, 99),
        yes_or_no("snuffed", "Snuffed"),
    )
    statuses = {"bright": "well", "dim": "hurt", "snuffed": "down", "dead": "dead"}  # noqa: RUF012
    labels = Labels(players_rolls=("gutter",), players_choices=("yield",))

    def status(self, keeper: Keeper) -> Status:
        if keeper.death:
            return "dead"
        if keeper.snuffed:
            return "snuffed"
        return "bright" if keeper.flame == keeper.flame_max else "dim"

    def fatal_number(self, keeper: Keeper) -> str | None:
        return "flame at 0" if keeper.flame == 0 else None

    def bars(self, keeper: Keeper) -> tuple[Bar, ...]:
        return (Bar("Flame", keeper.flame, keeper.flame_max),)

    def hit(self, keeper: Keeper, blow: Throw, kind: str, context: Context) -> Keeper:
        """At half her flame or less, she needs 4 or more on a d6 to stay alight. At 1, she may give up."""
        after = _with_flame(keeper, max(0, keeper.flame - blow.total), "is hit", context)
        if 0 < after.flame <= after.flame_max // 2 and not after.snuffed:
            choice = Choice(
                after, "yield", "roll, or be snuffed?", WAYS, "roll", lambda way: one_of(way, WAYS)
            )
            rolls = after.flame > 1 or context.choose(choice) == "roll"
            stays_alight = rolls and context.check(Roll(after, "gutter", D6, "to stay alight", at_least(4)))
            after = replace(after, snuffed=not stays_alight)
        return self.settle(keeper, after, "wounds", context)

    def heal(self, keeper: Keeper, points: int, context: Context) -> Keeper:
        """Any healing relights her."""
        after = _with_flame(keeper, min(keeper.flame_max, keeper.flame + points), "is healed", context)
        return self.settle(keeper, replace(after, snuffed=False), "healing", context)

    def next_due(self, keeper: Keeper, left: int, context: Context) -> int | None:
        """Each hour of unbroken rest heals 1."""
        return HOUR - keeper.rested_for if keeper.at_rest and keeper.flame < keeper.flame_max else None

    def advance(self, keeper: Keeper, seconds: int, context: Context) -> Keeper:
        is_mending = keeper.at_rest and keeper.flame < keeper.flame_max
        rested_for = keeper.rested_for + seconds if is_mending else 0
        keeper = replace(super().advance(keeper, seconds, context), rested_for=rested_for % HOUR)
        return self.heal(keeper, 1, context) if rested_for == HOUR else keeper

    def sheet(self, keeper: Keeper, now: int) -> Sheet:
        return replace(super().sheet(keeper, now), buttons=(Button("kindle", "Kindle"),))


def _with_flame(keeper: Keeper, flame: int, why: str, context: Context) -> Keeper:
    context.log(keeper, Altered(why, {"Flame": keeper.flame}, {"Flame": flame}))
    return replace(keeper, flame=flame)
