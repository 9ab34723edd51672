"""EXP's two editions, as the campaign sees them. Each part is beside its rules."""

from functools import cached_property
from typing import ClassVar

from msgspec.structs import replace

from sickbay.gamekit import AMMO, Bar, Context, Field, Game, Labels, Sheet, Throw, flag, picked, whole
from sickbay.games.exp import persona, sheet
from sickbay.games.exp.commands import Award, Decay, Locate
from sickbay.games.exp.fight import attacks, effect_keys
from sickbay.games.exp.health import damage, damage_types, healing, locations, robots, saves, treatment
from sickbay.games.exp.importers import ExpFiles
from sickbay.games.exp.keys import fields
from sickbay.games.exp.odds import ExpOdds
from sickbay.games.exp.persona import Persona
from sickbay.games.exp.rules import CLASSIC, REVISED, Rules
from sickbay.games.exp.time import ageing, timers


def _on_or_off(key: str, label: str) -> Field:
    return Field(key, label, lambda text: "on" if flag(text) else "off", choices=("on", "off"))


def _house_rules(edition: Rules) -> dict[Field, str | int]:
    ageing = "cumulative" if edition.cumulative_ageing else "relative"
    return {
        _on_or_off("shock", "Shock and recovery"): "on",
        Field(
            "bleed_units", "Units for each HPS that the dying lose", whole(1, 100_000)
        ): edition.bleed_units,
        picked("ageing", "Age effects", ("relative", "cumulative"), aliases=("aging",)): ageing,
        _on_or_off("criticals", "Criticals on attacks and saves"): "on",
        picked("initiative", "Initiative is rolled", ("each-unit", "once")): "each-unit",
        AMMO: "off",
    }


class Exp(Game[Persona]):
    title = "EXP"
    edition: ClassVar[Rules]
    character_type = Persona
    own_fields = fields.OWN_FIELDS
    statuses = persona.STATUSES
    labels = Labels(
        players_rolls=(
            *("shock", "recovery", "task", "stable", "malfunction", "severity", "control", "peripheral"),
            *("free-will", "ageing", "insight", "save", "attack", "critical", "burst"),
        ),
        referees_rolls=("location", "side", "lifespan", "stages", "oops"),
        players_choices=("lose", "shift"),
        referees_choices=("system", "restore"),
        always_asked=("shift",),
    )
    beat = "unit"
    parts = (
        *(fields.ExpKeys, damage_types.ExpWounds, damage.ExpDrains, damage.ExpNonLethal, saves.ExpSaves),
        *(treatment.ExpTreatments, locations.ExpLocations),
        *(effect_keys.ExpEffects, attacks.ExpAttacks, attacks.ExpInitiative),
        *(timers.ExpTime, ageing.ExpAgeing, ageing.ExpAgeAdjustment),
        *(ExpFiles, sheet.ExpPaper, ExpOdds),
    )
    commands = (Locate, Decay, Award)

    @cached_property
    def rules(self) -> Rules:
        return replace(
            self.edition,
            shock=self.house["shock"] == "on",
            criticals=self.house["criticals"] == "on",
            bleed_units=self.house["bleed_units"],
            cumulative_ageing=self.house["ageing"] == "cumulative",
            initiative_each_unit=self.house["initiative"] == "each-unit",
        )

    status = staticmethod(persona.bodily_status)
    fatal_number = staticmethod(persona.fatal_number)

    def bars(self, character: Persona) -> tuple[Bar, ...]:
        return (sheet.bar(character),)

    def hit(self, character: Persona, blow: Throw, kind: str, context: Context) -> Persona:
        rule = robots.batter if character.family == "robot" else damage.wound
        return rule(character, blow.total, kind, self.rules, context)

    def heal(self, character: Persona, points: int, context: Context) -> Persona:
        return healing.restore(character, points, "from aid", context)

    def sheet(self, character: Persona, plain: Sheet) -> Sheet:
        return sheet.sheet(self, character, plain)


class Classic(Exp):
    title = "EXP, version 5"
    edition = CLASSIC
    house_rules = _house_rules(CLASSIC)


class Revised(Exp):
    title = "EXP, revised"
    edition = REVISED
    house_rules = _house_rules(REVISED)
