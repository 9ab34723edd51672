"""What hurts a flame, and what feeds it."""

from msgspec.structs import replace

from ember.keeper import Keeper
from sickbay.gamekit import Altered, Choice, Context, Roll, at_least, d, one_of

WAYS = ("roll", "snuff")


def gutter(keeper: Keeper, points: int, context: Context) -> Keeper:
    """At half her flame or less, she needs 4 or more on a d6 to stay alight. At 1, she may give up."""
    after = _with_flame(keeper, max(0, keeper.flame - points), "is hit", context)
    if 0 < after.flame <= after.flame_max // 2 and not after.snuffed:
        choice = Choice(after, "yield", "roll, or be snuffed?", WAYS, "roll", lambda way: one_of(way, WAYS))
        rolls = after.flame > 1 or context.choose(choice) == "roll"
        stays_alight = rolls and context.check(Roll(after, "gutter", d(6), "to stay alight", at_least(4)))
        after = replace(after, snuffed=not stays_alight)
    return context.settle(keeper, after, "wounds")


def feed(keeper: Keeper, points: int, context: Context) -> Keeper:
    """Any healing relights her."""
    after = _with_flame(keeper, min(keeper.flame_max, keeper.flame + points), "is healed", context)
    return context.settle(keeper, replace(after, snuffed=False))


def _with_flame(keeper: Keeper, flame: int, why: str, context: Context) -> Keeper:
    context.log(keeper, Altered, why, {"Flame": keeper.flame}, {"Flame": flame})
    return replace(keeper, flame=flame)
