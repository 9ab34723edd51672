"""EXP as the campaign sees it. The rules themselves are in the modules that this calls."""

from collections.abc import Mapping, Sequence
from functools import cached_property
from typing import ClassVar

from msgspec.structs import replace

from sickbay.core.asking import Labels
from sickbay.core.character import Character
from sickbay.core.context import Context
from sickbay.core.dice import Throw
from sickbay.core.events import Noted
from sickbay.core.fast_odds import FastOdds
from sickbay.core.fields import Field, Values, by_spelling, flag, picked, whole
from sickbay.core.game import OUTCOMES, Aim, Attempt, Game
from sickbay.core.rows import Importer, Row
from sickbay.core.sheet import Bar, Sheet, Table
from sickbay.core.weapon import Terms, Weapon
from sickbay.exp import (
    ageing,
    attacks,
    damage,
    fields,
    fight_fields,
    healing,
    locations,
    persona,
    robots,
    saves,
    sheet,
    stages,
    timers,
    treatment,
)
from sickbay.exp.bodies import BODIES
from sickbay.exp.damage_types import TYPES, bodys_multiplier, type_meant, types_in
from sickbay.exp.persona import Persona
from sickbay.exp.rules import CLASSIC, REVISED, Rules
from sickbay.exp.tables import ATTRIBUTES


def _on_or_off(key: str, label: str) -> Field:
    return Field(key, label, lambda text: "on" if flag(text) else "off", choices=("on", "off"))


class Exp(Game[Persona]):
    title = "EXP"
    edition: ClassVar[Rules]
    character_type = Persona
    statuses = persona.STATUSES
    labels = Labels(
        players_rolls=(
            *("shock", "recovery", "task", "stable", "malfunction", "severity", "control", "peripheral"),
            *("free-will", "ageing", "insight", "save", "attack", "critical", "burst", "initiative", "tie"),
        ),
        referees_rolls=("location", "side", "lifespan", "stages", "oops"),
        players_choices=("lose", "shift"),
        referees_choices=("system", "restore"),
        always_asked=("shift",),
    )
    house_fields = by_spelling(
        (
            _on_or_off("shock", "Shock and recovery"),
            Field("bleed_units", "Units for each HPS that the dying lose", whole(1, 100_000)),
            picked("ageing", "Age effects", ("relative", "cumulative"), aliases=("aging",)),
            _on_or_off("criticals", "Criticals on attacks and saves"),
            picked("initiative", "Initiative is rolled", ("each-unit", "once")),
        )
    )
    beat = "unit"
    usual_damage = "17 or 4d12"
    damage_types = TYPES
    effect_parts = ("out", "def", "attack", "rest", "shock", "save")
    shiftable = tuple(name.lower() for name in ATTRIBUTES)
    weapon_parts = ("burst", "accuracy", "skilled", "force", "launched", "aerosol")
    has_non_lethal = True
    adjusts_for_age = True
    bodies = BODIES

    @cached_property
    def rules(self) -> Rules:
        return replace(
            self.edition,
            shock=self.house["shock"] == "on",
            criticals=self.house["criticals"] == "on",
            bleed_units=self.house["bleed_units"],
            cumulative_ageing=self.house["ageing"] == "cumulative",
        )

    @cached_property
    def fields(self) -> Mapping[str, Field]:
        return fields.FIELDS

    # With no method in between, since a forecast asks these millions of times.
    status = staticmethod(persona.status)
    initiative_bonus = staticmethod(attacks.initiative_bonus)
    types_in = staticmethod(types_in)
    bodys_multiplier = staticmethod(bodys_multiplier)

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

    def unhurt_values(self, character: Persona) -> Values:
        earned = ("exps", "malfunctions", "control_bonus")
        return {key: value for key, value in super().unhurt_values(character).items() if key not in earned}

    def adjustable_values(self, character: Persona) -> Values:
        return self.values(character) | fight_fields.present_figures(character)

    def adjust_for_age(self, character: Persona, context: Context) -> Persona:
        return ageing.age_adjust(character, self.rules, context)

    def importers(self) -> tuple[Importer, ...]:
        from sickbay.exp import generator, prerolls

        return generator.importer(self), prerolls.importer(self)

    def with_gear_from_notes(self, row: Row) -> Row:
        from sickbay.exp.gear_columns import with_gear

        return with_gear(self, row)

    def doubt_about_age(self, character: Persona, stated_category: str) -> str | None:
        return stages.doubt_about_age(character, stated_category)

    def hit(self, character: Persona, blow: Throw, kind: str, context: Context) -> Persona:
        rule = robots.batter if character.family == "robot" else damage.wound
        return rule(character, blow.total, kind, self.rules, context)

    def locate(self, target: Persona, attacker: Persona | None, aim: Aim, context: Context) -> None:
        locations.locate(target.family, target, attacker, aim, context)

    def type_meant(self, word: str) -> str:
        return type_meant(word)

    def saves(
        self, character: Persona, attribute: str, intensity: int, against: str, context: Context
    ) -> bool:
        return saves.saves(character, attribute, intensity, against, self.rules, context)

    def subdue(self, character: Persona, blow: Throw, kind: str, context: Context) -> Persona:
        if context.check(damage.oops_roll(character, blow.total)):
            return self.hit(character, blow, kind, context)
        context.log(character, Noted(f"feels only a tenth of the {blow.total}"))
        if character.family == "robot":
            return robots.batter(character, damage.a_tenth(blow.total), kind, self.rules, context)
        return damage.knock_out(character, blow.total, kind, self.rules, context)

    def is_handy(self, character: Persona) -> bool:
        return character.family == "anthro"

    def harm_done(
        self, attacker: Persona, weapon: Weapon, targets: Sequence[Persona], terms: Terms, context: Context
    ) -> Throw | None:
        return attacks.harm_done(attacker, weapon, targets, terms, self.rules, context)

    def rolls_in_an_attack(self, weapon: Weapon) -> int:
        return attacks.ROLLS_IN_A_BURST if weapon.burst else 1

    def require_possible(self, weapon: Weapon, terms: Terms) -> None:
        attacks.require_possible(weapon, terms)

    def aim_of(self, attacker: Persona, weapon: Weapon) -> Aim:
        return attacks.aim_of(attacker, weapon)

    @property
    def rolls_initiative_again(self) -> bool:
        return bool(self.house["initiative"] == "each-unit")

    def points_left(self, character: Persona) -> int:
        return character.hps

    def attack_table(self, character: Persona) -> Table:
        return sheet.attack_table(character)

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

    def after_effects(self, character: Persona, context: Context) -> Persona:
        return timers.after_effects(character, self.rules, context)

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

        return reference_tables.reference_tables(
            self.rules, rolls_initiative_again=self.rolls_initiative_again
        )

    def fast_odds(self) -> FastOdds[Persona]:
        from sickbay.exp.odds import ExpOdds  # numpy is slow to import

        return ExpOdds(self, self.rules)


def _house_of(edition: Rules) -> Values:
    ageing = "cumulative" if edition.cumulative_ageing else "relative"
    fights = {"criticals": "on", "initiative": "each-unit"}
    return {"shock": "on", "bleed_units": edition.bleed_units, "ageing": ageing, **fights}


class Classic(Exp):
    title = "EXP, version 5"
    edition = CLASSIC
    default_house = _house_of(CLASSIC)


class Revised(Exp):
    title = "EXP, revised"
    edition = REVISED
    default_house = _house_of(REVISED)
