"""Each hour of unbroken rest feeds a flame by 1."""

from msgspec.structs import replace

from ember.flame import feed
from ember.keeper import Keeper
from sickbay.gamekit import HOUR, Context, Prospects, Time, count


def is_mending(keeper: Keeper) -> bool:
    return keeper.at_rest and keeper.flame < keeper.flame_max


class Rest(Time[Keeper]):
    def next_due(self, keeper: Keeper, left: int, context: Context) -> int | None:
        return HOUR - keeper.rested_for if is_mending(keeper) else None

    def drift(self, keeper: Keeper, seconds: int) -> Keeper:
        return replace(keeper, rested_for=keeper.rested_for + seconds if is_mending(keeper) else 0)

    def fall_due(self, keeper: Keeper, seconds: int, context: Context) -> Keeper:
        return feed(replace(keeper, rested_for=0), 1, context) if keeper.rested_for == HOUR else keeper

    def prospects(self, keeper: Keeper, now: int) -> Prospects:
        hours = keeper.flame_max - keeper.flame
        return Prospects(mending=(f"full flame within {count(hours, 'hour')} of rest",) if hours else ())
