"""EXP as the campaign sees it. The rules themselves are in the modules that this calls."""

from collections.abc import Mapping

from msgspec import Struct
from msgspec.structs import replace

from sickbay.core.character import Character, Status
from sickbay.core.context import Context
from sickbay.core.dice import Dice, Throw, parse_dice
from sickbay.core.fields import Field, Values, by_spelling, flag, picked, whole
from sickbay.core.game import OUTCOMES, Attempt
from sickbay.core.sheet import Sheet, Table
from sickbay.exp import (
    ageing,
    damage,
    fields,
    healing,
    reference_tables,
    robots,
    sheet,
    stages,
    timers,
    treatment,
)
from sickbay.exp.persona import Persona, is_possible, scores, status
from sickbay.exp.rules import CLASSIC, REVISED, Rules

_HOUSE_FIELDS = by_spelling(
    (
        Field(
            "shock", "Shock and recovery", lambda text: "on" if flag(text) else "off", choices=("on", "off")
        ),
        Field("bleed_units", "Units for each HPS that the dying lose", whole(1, 100_000)),
        picked("ageing", "Age effects", ("relative", "cumulative"), aliases=("aging",)),
    )
)


class Exp(Struct, frozen=True):
    rules: Rules

    character_type = Persona
    fields = fields.FIELDS
    house_fields = _HOUSE_FIELDS
    beat = "unit"
    damage_needs_faces = False

    @property
    def title(self) -> str:
        return self.rules.title

    @property
    def house(self) -> Values:
        return {
            "shock": "on" if self.rules.shock else "off",
            "bleed_units": self.rules.bleed_units,
            "ageing": "cumulative" if self.rules.cumulative_ageing else "relative",
        }

    def with_house(self, changes: Mapping[str, object]) -> "Exp":
        house = {**self.house, **changes}
        shock, cumulative = house["shock"] == "on", house["ageing"] == "cumulative"
        return Exp(
            replace(self.rules, shock=shock, bleed_units=house["bleed_units"], cumulative_ageing=cumulative)
        )

    def create(self, blank: Character, values: Values, context: Context, *, age_adjust: bool) -> Persona:
        persona = fields.create(blank, values, context)
        return (
            ageing.age_adjust(persona, self.rules, context) if age_adjust and not persona.death else persona
        )

    def override(self, character: Persona, values: Values, context: Context) -> Persona:
        return fields.override(character, values, context)

    def values(self, character: Persona) -> Values:
        return fields.values_of(character)

    def is_possible(self, character: Persona) -> bool:
        return is_possible(character)

    def status(self, character: Persona) -> Status:
        return status(character)

    def damage(self, amount: str) -> Dice:
        return parse_dice(amount)

    def hit(self, character: Persona, blow: Throw, kind: str, context: Context) -> Persona:
        rule = robots.batter if character.family == "robot" else damage.wound
        return rule(character, blow.total, kind, self.rules, context)

    def require_healable(self, character: Persona) -> None:
        healing.require_healable(character)

    def heal(self, character: Persona, points: int, context: Context) -> Persona:
        return healing.restore(character, points, "from aid", context)

    def treat(self, patient: Persona, healer: Persona | None, attempt: Attempt, context: Context) -> Persona:
        return treatment.treat(patient, healer, attempt, self.rules, context)

    def treatment_options(self, patient: Persona) -> Mapping[str, Mapping[str, str]]:
        numbers = ("amount", "bonus", "difficulty") if patient.family == "robot" else ("bonus", "difficulty")
        return {**{number: {} for number in numbers}, "outcome": dict.fromkeys(OUTCOMES, "")}

    def skill_to_treat(self, healer: Persona, patient: Persona) -> int:
        return healer.level if healer.vocation == treatment.trade_for(patient) else 0

    def attribute(self, text: str) -> str:
        return fields.read_attribute(text)

    def drain(self, character: Persona, attribute: str, points: int, context: Context) -> Persona:
        return damage.drain(character, attribute, points, context)

    def end_scene(self, character: Persona, context: Context) -> Persona:
        return damage.end_scene(character, context)

    def age(self, character: Persona, seconds: int, context: Context) -> Persona:
        return ageing.age_by(character, seconds, self.rules, context)

    def begin_span(self, character: Persona, resting: bool) -> Persona:
        return timers.begin_span(character, resting)

    def next_due(self, character: Persona, left: int, context: Context) -> int | None:
        return timers.next_due(character, left, self.rules, context)

    def advance(self, character: Persona, seconds: int, context: Context) -> Persona:
        return timers.advance(character, seconds, self.rules, context)

    def why_unhealed(self, character: Persona) -> str | None:
        return healing.why_unhealed(character)

    def figures(self, character: Persona) -> Mapping[str, object]:
        age = None if character.age is None else character.age // stages.year_of(character)
        first = {
            "age": age,
            "category": stages.category(character),
            "HPS": character.hps,
            "HPM": character.hpm,
        }
        return first | scores(character)

    def document(self, character: Persona) -> Values:
        return sheet.document(character)

    def sheet(self, character: Persona, now: int) -> Sheet:
        return sheet.sheet(character, now, self.rules)

    def targets(self, character: Persona) -> Table | None:
        return reference_tables.targets(character, self.rules)

    def reference_tables(self) -> tuple[Table, ...]:
        return reference_tables.reference_tables(self.rules)


classic, revised = Exp(CLASSIC), Exp(REVISED)
