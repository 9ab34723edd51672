"""Hyperlite as the campaign sees it. The rules themselves are in the modules that this calls."""

from collections.abc import Mapping

from msgspec import Struct

from sickbay.core.character import Character, Status
from sickbay.core.context import Context
from sickbay.core.dice import Dice, Throw
from sickbay.core.durations import YEAR
from sickbay.core.errors import Illegal
from sickbay.core.fields import Values, by_spelling, picked
from sickbay.core.game import OUTCOMES, Attempt
from sickbay.core.sheet import Sheet, Table
from sickbay.hyperlite import ageing, fields, healing, injury, reference_tables, sheet, timers, treatment
from sickbay.hyperlite.adventurer import (
    ABILITIES,
    Adventurer,
    is_possible,
    read_ability,
    status,
)


class Hyperlite(Struct, frozen=True):
    unlimited_rescues: bool = False

    title = "Hyperlite"
    character_type = Adventurer
    fields = fields.FIELDS
    house_fields = by_spelling([picked("rescues", "Rescues in one scene", ("once", "unlimited"))])
    beat = "round"
    damage_needs_faces = True

    @property
    def house(self) -> Values:
        return {"rescues": "unlimited" if self.unlimited_rescues else "once"}

    def with_house(self, changes: Mapping[str, object]) -> "Hyperlite":
        return Hyperlite({**self.house, **changes}["rescues"] == "unlimited")

    def create(self, blank: Character, values: Values, context: Context, *, age_adjust: bool) -> Adventurer:
        if age_adjust:
            raise Illegal("--age-adjust is for EXP. In Hyperlite, tests for earlier ages are taken as made.")
        return fields.create(blank, values, context)

    def override(self, character: Adventurer, values: Values, context: Context) -> Adventurer:
        return fields.override(character, values, context)

    def values(self, character: Adventurer) -> Values:
        return fields.values_of(character)

    def is_possible(self, character: Adventurer) -> bool:
        return is_possible(character)

    def status(self, character: Adventurer) -> Status:
        return status(character)

    def damage(self, amount: str) -> Dice:
        return injury.read_damage(amount)

    def hit(self, character: Adventurer, blow: Throw, kind: str, context: Context) -> Adventurer:
        return injury.injure(character, blow, kind, context, fresh_rescue=self.unlimited_rescues)

    def require_healable(self, character: Adventurer) -> None:
        healing.require_healable(character)

    def heal(self, character: Adventurer, points: int, context: Context) -> Adventurer:
        return healing.recover(character, points, "from aid", context)

    def treat(
        self, patient: Adventurer, healer: Adventurer | None, attempt: Attempt, context: Context
    ) -> Adventurer:
        return treatment.treat(patient, healer, attempt, context)

    def treatment_options(self, patient: Adventurer) -> Mapping[str, Mapping[str, str]]:
        gadgets = {name: str(cost) for name, cost in treatment.GADGETS.items()}
        return {"gadget": gadgets, "bonus": {}, "outcome": dict.fromkeys(OUTCOMES, "")}

    def skill_to_treat(self, healer: Adventurer, patient: Adventurer) -> int:
        return healer.medic + healer.wits if healer.medic else 0

    def attribute(self, text: str) -> str:
        return read_ability(text, ABILITIES)

    def drain(self, character: Adventurer, attribute: str, points: int, context: Context) -> Adventurer:
        return injury.lose_for_good(character, attribute, points, "is drained", "ability drain", context)

    def end_scene(self, character: Adventurer, context: Context) -> Adventurer:
        return healing.end_scene(character, context)

    def age(self, character: Adventurer, seconds: int, context: Context) -> Adventurer:
        return ageing.age_by(character, seconds, context)

    def begin_span(self, character: Adventurer, resting: bool) -> Adventurer:
        return timers.begin_span(character, resting)

    def next_due(self, character: Adventurer, left: int, context: Context) -> int | None:
        return timers.next_due(character)

    def advance(self, character: Adventurer, seconds: int, context: Context) -> Adventurer:
        return timers.advance(character, seconds, context)

    def why_unhealed(self, character: Adventurer) -> str | None:
        return healing.why_unhealed(character)

    def figures(self, character: Adventurer) -> Mapping[str, object]:
        return {"age": None if character.age is None else character.age // YEAR, **sheet.abilities(character)}

    def document(self, character: Adventurer) -> Values:
        return sheet.document(character)

    def sheet(self, character: Adventurer, now: int) -> Sheet:
        return sheet.sheet(character)

    def targets(self, character: Adventurer) -> Table | None:
        return reference_tables.targets(character)

    def reference_tables(self) -> tuple[Table, ...]:
        return reference_tables.reference_tables(self.unlimited_rescues)


hyperlite = Hyperlite()
