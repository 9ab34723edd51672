"""What differs between the editions, and what the house rules change."""

from typing import Any

from msgspec import Struct

from sickbay.gamekit import MINUTE, Game, Part
from sickbay.games.exp.persona import Persona
from sickbay.games.exp.tables import UNIT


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
    initiative_adds_level: bool
    says_mnd_and_str: bool

    shock: bool = True
    criticals: bool = True
    initiative_each_unit: bool = True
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
    initiative_adds_level=False,
    says_mnd_and_str=False,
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
    initiative_adds_level=True,
    says_mnd_and_str=True,
    cumulative_ageing=True,
)


def rules_of(game: Game[Any]) -> Rules:
    """Those of an EXP campaign, with its house rules."""
    rules: Rules = game.rules  # type: ignore[attr-defined]
    return rules


class UnderRules(Part[Persona]):
    """A part of EXP that goes by the edition."""

    def __init__(self, game: Game[Persona]) -> None:
        super().__init__(game)
        self.rules = rules_of(game)
