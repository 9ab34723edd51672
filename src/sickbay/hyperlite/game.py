"""Hyperlite as the campaign sees it. The rules themselves are in the modules that this calls."""

from collections.abc import Mapping, Sequence
from functools import cached_property
from typing import ClassVar

from sickbay.core.asking import Labels
from sickbay.core.character import Character
from sickbay.core.context import Context
from sickbay.core.dice import Dice, Throw
from sickbay.core.fast_odds import FastOdds
from sickbay.core.fields import Field, Values, by_spelling, picked
from sickbay.core.game import OUTCOMES, Attempt, Game
from sickbay.core.sheet import Bar, Sheet, Table
from sickbay.core.weapon import Terms, Weapon
from sickbay.hyperlite import (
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
from sickbay.hyperlite.adventurer import Adventurer


class Hyperlite(Game[Adventurer]):
    title = "Hyperlite"
    character_type = Adventurer
    statuses = adventurer.STATUSES
    labels = Labels(
        players_rolls=("task", "ageing", "attack"), players_choices=("start", "assign", "restore", "recover")
    )
    house_fields = by_spelling([picked("rescues", "Rescues in one scene", ("once", "unlimited"))])
    default_house: ClassVar = {"rescues": "once"}
    usual_damage = "2D or 7"
    damage_needs_faces = True
    effect_parts = ("out", "rest")
    weapon_parts = ("needs",)

    @property
    def unlimited_rescues(self) -> bool:
        return bool(self.house["rescues"] == "unlimited")

    @cached_property
    def fields(self) -> Mapping[str, Field]:
        return fields.FIELDS

    status = staticmethod(adventurer.status)  # with no method in between, since a forecast asks it so often

    def fatal_number(self, character: Adventurer) -> str | None:
        return adventurer.fatal_number(character)

    def fatal_keys(self, character: Adventurer) -> tuple[str, ...]:
        return "str", "str_max"

    def is_possible(self, character: Adventurer) -> bool:
        return adventurer.is_possible(character)

    def create(self, blank: Character, values: Values, context: Context) -> Adventurer:
        return fields.create(blank, values, context)

    def override(self, character: Adventurer, values: Values, context: Context) -> Adventurer:
        return fields.override(character, values, context)

    def values(self, character: Adventurer) -> Values:
        return fields.values_of(character)

    def unhurt_values(self, character: Adventurer) -> Values:
        """Each maximum goes under its ability's own key, so that `str=9` gives a copy both."""
        values = super().unhurt_values(character)
        return {key.removesuffix("_max"): value for key, value in values.items() if key != "owed"}

    def require_usable(self, damage: Dice, as_typed: str) -> None:
        injury.require_placeable(damage, as_typed)

    def hit(self, character: Adventurer, blow: Throw, kind: str, context: Context) -> Adventurer:
        return injury.injure(character, blow, kind, context, fresh_rescue=self.unlimited_rescues)

    def harm_done(
        self,
        attacker: Adventurer,
        weapon: Weapon,
        targets: Sequence[Adventurer],
        terms: Terms,
        context: Context,
    ) -> Throw | None:
        return attacks.harm_done(attacker, weapon, targets, terms, context)

    def points_left(self, character: Adventurer) -> int:
        return sum(character.body)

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
        return adventurer.read_ability(text, adventurer.ABILITIES)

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

    def after_effects(self, character: Adventurer, context: Context) -> Adventurer:
        return timers.after_effects(character, context)

    def fewest_events(self, character: Adventurer, seconds: int) -> int:
        return ageing.fewest_tests(character, seconds)

    def why_unhealed(self, character: Adventurer) -> str | None:
        return healing.why_unhealed(character)

    def bars(self, character: Adventurer) -> tuple[Bar, ...]:
        return sheet.bars(character)

    def sheet(self, character: Adventurer, now: int) -> Sheet:
        return sheet.sheet(character)

    def figures(self, character: Adventurer) -> Mapping[str, object]:
        return sheet.figures(character)

    def document(self, character: Adventurer) -> Values:
        return sheet.document(character)

    def targets(self, character: Adventurer) -> Table | None:
        return reference_tables.targets(character)

    def reference_tables(self) -> tuple[Table, ...]:
        return reference_tables.reference_tables(self.unlimited_rescues)

    def fast_odds(self) -> FastOdds[Adventurer]:
        from sickbay.hyperlite.odds import HyperliteOdds  # numpy is slow to import

        return HyperliteOdds(self)
