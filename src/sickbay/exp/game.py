"""EXP as the campaign sees it. The rules themselves are in the modules that this calls."""

from collections.abc import Mapping
from functools import cached_property
from typing import ClassVar

from msgspec.structs import replace

from sickbay.core.asking import Labels
from sickbay.core.character import Character, Status
from sickbay.core.context import Context
from sickbay.core.dice import Throw
from sickbay.core.fast_odds import FastOdds
from sickbay.core.fields import Field, Values, by_spelling, flag, picked, whole
from sickbay.core.game import OUTCOMES, Aim, Attempt, Game
from sickbay.core.rows import Importer
from sickbay.core.sheet import Bar, Sheet, Table
from sickbay.exp import (
    ageing,
    damage,
    fields,
    healing,
    locations,
    persona,
    robots,
    sheet,
    stages,
    timers,
    treatment,
)
from sickbay.exp.bodies import BODIES
from sickbay.exp.persona import Persona
from sickbay.exp.rules import CLASSIC, REVISED, Rules


class Exp(Game[Persona]):
    title = "EXP"
    edition: ClassVar[Rules]
    character_type = Persona
    statuses = persona.STATUSES
    labels = Labels(
        players_rolls=(
            *("shock", "recovery", "task", "stable", "malfunction", "severity", "control", "peripheral"),
            *("free-will", "ageing", "insight"),
        ),
        referees_rolls=("location", "side", "lifespan", "stages"),
        players_choices=("lose", "shift"),
        referees_choices=("system",),
        always_asked=("shift",),
    )
    house_fields = by_spelling(
        (
            Field(
                "shock",
                "Shock and recovery",
                lambda text: "on" if flag(text) else "off",
                choices=("on", "off"),
            ),
            Field("bleed_units", "Units for each HPS that the dying lose", whole(1, 100_000)),
            picked("ageing", "Age effects", ("relative", "cumulative"), aliases=("aging",)),
        )
    )
    beat = "unit"
    usual_damage = "17 or 4d12"
    damage_types = ("electrical", "disintegration")
    adjusts_for_age = True
    bodies = BODIES

    @cached_property
    def rules(self) -> Rules:
        return replace(
            self.edition,
            shock=self.house["shock"] == "on",
            bleed_units=self.house["bleed_units"],
            cumulative_ageing=self.house["ageing"] == "cumulative",
        )

    @cached_property
    def fields(self) -> Mapping[str, Field]:
        return fields.FIELDS

    def status(self, character: Persona) -> Status:
        return persona.status(character)

    def fatal_number(self, character: Persona) -> str | None:
        return persona.fatal_number(character)

    def fatal_keys(self, character: Persona) -> tuple[str, ...]:
        return tuple(name.lower() for name in persona.fatal_scores(character))

    def is_possible(self, character: Persona) -> bool:
        return persona.is_possible(character)

    def create(self, blank: Character, values: Values, context: Context) -> Persona:
        return fields.create(blank, values, context)

    def override(self, character: Persona, values: Values, context: Context) -> Persona:
        return fields.override(character, values, context)

    def values(self, character: Persona) -> Values:
        return fields.values_of(character)

    def adjust_for_age(self, character: Persona, context: Context) -> Persona:
        return ageing.age_adjust(character, self.rules, context)

    def importers(self) -> tuple[Importer, ...]:
        from sickbay.exp.generator import RECORDS

        return (RECORDS,)

    def hit(self, character: Persona, blow: Throw, kind: str, context: Context) -> Persona:
        rule = robots.batter if character.family == "robot" else damage.wound
        return rule(character, blow.total, kind, self.rules, context)

    def locate(self, target: Persona, attacker: Persona | None, aim: Aim, context: Context) -> None:
        locations.locate(target.family, target, attacker, aim, context)

    def require_healable(self, character: Persona) -> None:
        healing.require_healable(character)

    def heal(self, character: Persona, points: int, context: Context) -> Persona:
        return healing.restore(character, points, "from aid", context)

    def treat(self, patient: Persona, healer: Persona | None, attempt: Attempt, context: Context) -> Persona:
        return treatment.treat(patient, healer, attempt, self.rules, context)

    def treatment_options(self, patient: Persona) -> Mapping[str, Mapping[str, str]]:
        if patient.family == "robot":
            meanings = {
                "success": "it keeps its free will",
                "failure": "it is repaired, and loses its free will",
            }
            return {"amount": {}, "bonus": {}, "difficulty": {}, "outcome": meanings}
        return {"bonus": {}, "difficulty": {}, "outcome": dict.fromkeys(OUTCOMES, "")}

    def skill_to_treat(self, healer: Persona, patient: Persona) -> int:
        return healer.level if healer.vocation == treatment.trade_for(patient) else 0

    def attribute(self, text: str) -> str:
        return fields.read_attribute(text)

    def drain(self, character: Persona, attribute: str, points: int, context: Context) -> Persona:
        return damage.drain(character, attribute, points, context)

    def end_scene(self, character: Persona, context: Context) -> Persona:
        return damage.end_scene(character, context)

    def year(self, character: Persona) -> int:
        return stages.year_of(character)

    def age(self, character: Persona, seconds: int, context: Context) -> Persona:
        return ageing.age_by(character, seconds, self.rules, context)

    def begin_span(self, character: Persona, resting: bool) -> Persona:
        return timers.begin_span(character, resting)

    def next_due(self, character: Persona, left: int, context: Context) -> int | None:
        return timers.next_due(character, left, self.rules, context)

    def advance(self, character: Persona, seconds: int, context: Context) -> Persona:
        return timers.advance(character, seconds, self.rules, context)

    def fewest_events(self, character: Persona, seconds: int) -> int:
        return timers.fewest_events(character, seconds, self.rules)

    def why_unhealed(self, character: Persona) -> str | None:
        return healing.why_unhealed(character)

    def bars(self, character: Persona) -> tuple[Bar, ...]:
        return (sheet.bar(character),)

    def sheet(self, character: Persona, now: int) -> Sheet:
        return sheet.sheet(character, now, self.rules)

    def prospects(self, character: Persona, now: int) -> tuple[str, tuple[str, ...]]:
        return sheet.prospects(character, now, self.rules)

    def figures(self, character: Persona) -> Mapping[str, object]:
        return sheet.figures(character)

    def document(self, character: Persona) -> Values:
        return sheet.document(character)

    def targets(self, character: Persona) -> Table | None:
        from sickbay.exp import reference_tables

        return reference_tables.targets(character, self.rules)

    def reference_tables(self) -> tuple[Table, ...]:
        from sickbay.exp import reference_tables

        return reference_tables.reference_tables(self.rules)

    def fast_odds(self) -> FastOdds[Persona]:
        from sickbay.exp.odds import ExpOdds  # numpy is slow to import

        return ExpOdds(self.rules)


def _house_of(edition: Rules) -> Values:
    ageing = "cumulative" if edition.cumulative_ageing else "relative"
    return {"shock": "on", "bleed_units": edition.bleed_units, "ageing": ageing}


class Classic(Exp):
    title = "EXP, version 5"
    edition = CLASSIC
    default_house = _house_of(CLASSIC)


class Revised(Exp):
    title = "EXP, revised"
    edition = REVISED
    default_house = _house_of(REVISED)
