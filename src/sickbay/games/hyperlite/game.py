"""Hyperlite as the campaign sees it. Each part is beside its rules."""

from typing import ClassVar

from sickbay.gamekit import AMMO, Context, Game, Labels, Throw, picked
from sickbay.games.hyperlite import (
    adventurer,
    ageing,
    attacks,
    fields,
    healing,
    injury,
    reference_tables,
    sheet,
    timers,
    treatment,
)
from sickbay.games.hyperlite.adventurer import Adventurer
from sickbay.games.hyperlite.odds import HyperliteOdds


class Hyperlite(Game[Adventurer]):
    title = "Hyperlite"
    character_type = Adventurer
    own_fields = fields.OWN_FIELDS
    statuses = adventurer.STATUSES
    labels = Labels(
        players_rolls=("task", "ageing"), players_choices=("start", "assign", "restore", "recover")
    )
    house_rules: ClassVar = {
        picked("rescues", "Rescues in one scene", ("once", "unlimited")): "once",
        AMMO: "off",
    }
    parts = (
        *(fields.HyperliteKeys, injury.HyperliteWounds, injury.HyperliteDrains, treatment.MedicalAttention),
        *(healing.HyperliteEffects, attacks.HyperliteAttacks, timers.HyperliteTime, ageing.HyperliteAgeing),
        *(reference_tables.HyperlitePaper, HyperliteOdds),
    )

    status = staticmethod(adventurer.bodily_status)
    fatal_number = staticmethod(adventurer.fatal_number)
    bars = staticmethod(sheet.bars)
    sheet = staticmethod(sheet.sheet)

    def hit(self, character: Adventurer, damage: Throw, kind: str, context: Context) -> Adventurer:
        return injury.injure(
            character, damage, kind, context, fresh_rescue=self.house["rescues"] == "unlimited"
        )

    def heal(self, character: Adventurer, points: int, context: Context) -> Adventurer:
        return healing.recover(character, points, "from aid", context)
