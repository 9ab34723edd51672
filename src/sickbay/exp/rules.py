"""What differs between the editions, and what the house rules change."""

from msgspec import Struct

from sickbay.core.durations import MINUTE, UNIT


class Rules(Struct, frozen=True, kw_only=True):
    d20_checks: bool  # shock, recovery and the aged roll d20 and add, where version 5 rolls under
    daily_stable_roll: bool
    faster_rest_from_day: int | None
    failed_stabilise_costs: int
    untrained_may_treat: bool  # at a set extra difficulty; version 5 leaves it to the referee
    malfunctions_add_control: bool
    malfunctions_shorten_power: bool
    aged_losses: int
    aged_hpm_loss: int  # per cent
    expiry_is_rolled: bool

    shock: bool = True
    criticals: bool = True
    bleed_units: int = MINUTE // UNIT
    cumulative_ageing: bool


CLASSIC = Rules(
    d20_checks=False,
    daily_stable_roll=True,
    faster_rest_from_day=8,
    failed_stabilise_costs=0,
    untrained_may_treat=False,
    malfunctions_add_control=True,
    malfunctions_shorten_power=True,
    aged_losses=1,
    aged_hpm_loss=10,
    expiry_is_rolled=True,
    cumulative_ageing=False,
)
REVISED = Rules(
    d20_checks=True,
    daily_stable_roll=False,
    faster_rest_from_day=None,
    failed_stabilise_costs=1,
    untrained_may_treat=True,
    malfunctions_add_control=False,
    malfunctions_shorten_power=False,
    aged_losses=2,
    aged_hpm_loss=20,
    expiry_is_rolled=False,
    cumulative_ageing=True,
)
