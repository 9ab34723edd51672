"""What a game is to the rest of Sickbay. Nearly all of it has a default, so a small game is a page."""

import re
from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from functools import cached_property
from typing import ClassVar, Generic, Self

from msgspec import Struct
from msgspec.structs import asdict, replace

from sickbay.core import common_fields
from sickbay.core.amounts import parse_dice
from sickbay.core.asking import Labels, one_of
from sickbay.core.character import C, Character, Death, Grade, Status, Statuses, later
from sickbay.core.context import Context
from sickbay.core.dice import Dice, Throw
from sickbay.core.durations import YEAR
from sickbay.core.errors import BadFields, Illegal
from sickbay.core.fast_odds import FastOdds
from sickbay.core.fields import Field, Values, by_spelling
from sickbay.core.gear_words import effect_badge, weapon_badge
from sickbay.core.rows import Importer, Row
from sickbay.core.sheet import Bar, BodyPart, Sheet, Table, common_tags, memorial
from sickbay.core.weapon import Terms, Weapon
from sickbay.core.words import fold, listed

OUTCOMES = ("success", "failure")


class Attempt(Struct, frozen=True):
    """A treatment, with whatever the referee said about it."""

    treatment: str
    bonus: int | None = None
    difficulty: int | None = None
    outcome: str | None = None
    amount: str | None = None
    gadget: str | None = None

    @property
    def decreed_success(self) -> bool | None:
        return None if self.outcome is None else one_of(self.outcome, OUTCOMES) == "success"

    def refuse_if_given(self, *options: str) -> None:
        if given := [option for option in options if getattr(self, option) is not None]:
            raise Illegal(f"The {listed(given)} cannot be used with {self.treatment}. Leave that out.")


class Aim(Struct, frozen=True):
    """How a hit's location is to be rolled."""

    snap: bool = False
    back: bool = False
    skilled: int | None = None


class Game(ABC, Generic[C]):
    """One rule set, under a campaign's house rules."""

    title: ClassVar[str]
    character_type: type[C]
    own_fields: ClassVar[tuple[Field, ...]] = ()  # by default, each key is an attribute of the character
    statuses: ClassVar[Statuses] = {"healthy": "well", "injured": "hurt", "dead": "dead"}
    labels: ClassVar[Labels] = Labels()
    house_fields: ClassVar[Mapping[str, Field]] = {}
    default_house: ClassVar[Values] = {}

    beat: ClassVar[str] = "round"  # a fight's smallest step of time
    usual_damage: ClassVar[str] = "7 or 2d6"  # as a hint in an empty box
    damage_types: ClassVar[tuple[str, ...]] = ()  # those that the rules treat specially
    damage_needs_faces: ClassVar[bool] = False
    effect_parts: ClassVar[tuple[str, ...]] = ()  # of out, rest, shock, def, attack and save, those it heeds
    shiftable: ClassVar[tuple[str, ...]] = ()  # the keys of the scores that an effect may shift
    weapon_parts: ClassVar[tuple[str, ...]] = ()  # those that its attack rule reads
    has_non_lethal: ClassVar[bool] = False
    adjusts_for_age: ClassVar[bool] = False
    bodies: ClassVar[Mapping[str, tuple[BodyPart, ...]]] = {}  # by family, where hits have locations

    def __init__(self, house: Mapping[str, object] | None = None) -> None:
        self.house: Values = {**self.default_house, **(house or {})}

    def with_house(self, changes: Mapping[str, object]) -> Self:
        return type(self)({**self.house, **changes})

    # What every game must say.

    @abstractmethod
    def status(self, character: C, /) -> Status: ...

    @abstractmethod
    def fatal_number(self, character: C) -> str | None:
        """Whatever in the character's numbers kills, such as "CON at 0"."""

    @abstractmethod
    def bars(self, character: C) -> tuple[Bar, ...]: ...

    @abstractmethod
    def hit(self, character: C, blow: Throw, kind: str, context: Context) -> C: ...

    @abstractmethod
    def heal(self, character: C, points: int, context: Context) -> C: ...

    def settle(self, before: C, after: C, cause: str, context: Context) -> C:
        """Close a change: death follows the numbers, and a new status is logged."""
        if fatal := self.fatal_number(after):
            after = replace(after, death=Death(context.now, f"{cause} ({fatal})"))
        context.log_status(after, self.status(before), self.status(after), self.statuses)
        return after

    def grade(self, character: C) -> Grade:
        return self.statuses[self.status(character)]

    # Characters as keys and values.

    @cached_property
    def fields(self) -> Mapping[str, Field]:
        """The keys of `add` and `set`, under each of their spellings."""
        return by_spelling((common_fields.NAME, *self.own_fields, *common_fields.AGES, *common_fields.OTHERS))

    def create(self, blank: Character, values: Values, context: Context) -> C:
        """A score and its maximum stand for each other, where only one is given."""
        unformed, values = self.character_type(**asdict(blank)), dict(values)
        for field in self.own_fields:
            if field.out_of and (field.key in values or field.out_of in values):
                values.setdefault(field.out_of, values.get(field.key))
                values.setdefault(field.key, values[field.out_of])
        return self.override(unformed, values, context)

    def override(self, character: C, values: Values, context: Context) -> C:
        own = {field.key: values[field.key] for field in self.own_fields if field.key in values}
        changed = common_fields.with_common_values(replace(character, **own), values, YEAR)
        for field in self.own_fields:
            if field.out_of and getattr(changed, field.key) > (most := getattr(changed, field.out_of)):
                raise BadFields({field.key: f"would be above its maximum of {most}. Set both."})
        death = common_fields.overridden_death(changed, values, self.fatal_number(changed), context.now)
        return replace(changed, death=death)

    def values(self, character: C) -> Values:
        """The character's fields, such that `create` makes her again."""
        own = {field.key: getattr(character, field.key) for field in self.own_fields}
        return common_fields.common_values(character, self.year(character)) | own

    def unhurt_values(self, character: C) -> Values:
        """Her fields for a copy: without her wounds, or anything else that has befallen her."""
        return {
            key: value
            for key, value in self.values(character).items()
            if not self.fields[key].out_of and not self.fields[key].befalls
        }

    def adjustable_values(self, character: C) -> Values:
        """What KEY+=N starts from: her values, and the figures that a formula gives where she has none."""
        return self.values(character)

    def adjust_for_age(self, character: C, context: Context) -> C:
        raise Illegal(
            f"{self.title} has no adjustment for a newcomer's age. Give her scores as they are now."
        )

    def fatal_keys(self, character: C) -> tuple[str, ...]:
        """The keys that, set to 1, would mend her `fatal_number`."""
        return ()

    def is_possible(self, character: C) -> bool:
        """Whether the rules could have left a character so. For those who come from outside."""
        return character.death is not None or not self.fatal_number(character)

    def with_gear_from_notes(self, row: Row) -> Row:
        """A spreadsheet's row, with any weapons and effects that its unknown columns describe."""
        return row

    def doubt_about_age(self, character: C, stated_category: str) -> str | None:
        """A warning, if a file puts her in a category of age that her numbers do not."""
        return None

    def importers(self) -> tuple[Importer, ...]:
        """Its own kinds of file. Every game reads spreadsheets."""
        return ()

    # A fight.

    def require_usable(self, damage: Dice, as_typed: str) -> None:
        """Refuses damage that the rules cannot deal."""
        return

    def locate(self, target: C, attacker: C | None, aim: Aim, context: Context) -> None:
        """Only for a game with `bodies`."""
        raise NotImplementedError

    def types_in(self, kind: str, /) -> frozenset[str]:
        """All the names by which a protection may know a type of damage."""
        return frozenset((fold(kind), *re.findall(r"[\w-]+", fold(kind))))

    def type_meant(self, word: str) -> str:
        """The game's own word for a type of damage, where it has several."""
        return word

    def bodys_multiplier(self, character: C, types: frozenset[str], /) -> int:
        """What her own nature makes of such damage: 0 for immunity, 2 for double."""
        return 1

    def saves(self, character: C, attribute: str, intensity: int, against: str, context: Context) -> bool:
        """Only for a game with `save` among its `effect_parts`."""
        raise NotImplementedError

    def subdue(self, character: C, blow: Throw, kind: str, context: Context) -> C:
        """Only for a game that `has_non_lethal` blows."""
        raise NotImplementedError

    def require_healable(self, character: C) -> None:
        return

    def treat(self, patient: C, healer: C | None, attempt: Attempt, context: Context) -> C:
        raise Illegal(f"{self.title} has no treatments. Use heal.")

    def treatment_options(self, patient: C) -> Mapping[str, Mapping[str, str]]:
        """The parts of an `Attempt` that can apply to a patient, each with any choices and what they mean."""
        return {}

    def skill_to_treat(self, healer: C, patient: C) -> int:
        """For offering the likeliest healer first: 0 for one whose trade it is not."""
        return 0

    def attribute(self, text: str) -> str:
        raise Illegal(f"{self.title} has no attributes to drain. Set the score instead.")

    def drain(self, character: C, attribute: str, points: int, context: Context) -> C:
        """Only for a game with an `attribute`."""
        raise NotImplementedError

    def end_scene(self, character: C, context: Context) -> C:
        return character

    # Attacks and turns.

    def is_handy(self, character: C) -> bool:
        """Whether she is skilled with a weapon from the catalogue."""
        return True

    def harm_done(
        self, attacker: C, weapon: Weapon, targets: Sequence[C], terms: Terms, context: Context
    ) -> Throw | None:
        """One roll to hit, and the damage that follows; None for a miss. By default every attack hits."""
        return context.damage_by(attacker, targets, parse_dice(weapon.damage or "0"), self.damage_needs_faces)

    def rolls_in_an_attack(self, weapon: Weapon) -> int:
        """So many of `harm_done` together make one hit."""
        return 1

    def require_possible(self, weapon: Weapon, terms: Terms) -> None:
        """Refuses terms that its attack rule has no place for."""
        if terms.raw:
            raise Illegal(f"{self.title} has no Raw attacks. Give a bonus instead.")

    def aim_of(self, attacker: C, weapon: Weapon) -> Aim:
        return Aim()

    def initiative_bonus(self, character: C, /) -> int | None:
        """What she adds to a d20. None, in a game whose turns simply go round the table."""
        return None

    @property
    def rolls_initiative_again(self) -> bool:
        return False

    def points_left(self, character: C) -> int:
        """By which a forecast tells who is weakest."""
        return sum(bar.value for bar in self.bars(character))

    def attack_table(self, character: C) -> Table | None:
        return None

    # Time.

    def year(self, character: C) -> int:
        """The seconds that count as a year of this character's age."""
        return YEAR

    def age(self, character: C, seconds: int, context: Context) -> C:
        """Move the biological age alone; negative seconds make her younger."""
        if character.age is None:
            raise Illegal(f"{character.name} has no age, and so does not age. Set her age first.")
        return replace(character, age=character.age + seconds)

    def begin_span(self, character: C, resting: bool) -> C:
        """Time is about to pass, as rest or not."""
        return replace(character, at_rest=resting)

    def next_due(self, character: C, left: int, context: Context) -> int | None:
        """Seconds until something next happens to a character, in a span with `left` to run."""
        return None

    def advance(self, character: C, seconds: int, context: Context) -> C:
        """Bring a character up to `context.now`, which is no later than `next_due` said.

        Her effects act next. What must come after them goes in `after_effects`.
        """
        ages = later(character.age, seconds), later(character.calendar_age, seconds)
        return replace(character, age=ages[0], calendar_age=ages[1])

    def after_effects(self, character: C, context: Context) -> C:
        return character

    def fewest_events(self, character: C, seconds: int) -> int:
        """As many as a span is sure to bring a character, so that one with too many is refused at once."""
        return 0

    def why_unhealed(self, character: C) -> str | None:
        """Why a rest that has just ended did nothing for a character's wounds, if she has any."""
        return None

    # What people see.

    def sheet(self, character: C, now: int) -> Sheet:
        age = [] if character.age is None else [("Age", f"{character.age // self.year(character):,}")]
        return Sheet(
            id=character.id,
            name=character.name,
            status=self.status(character),
            grade=self.grade(character),
            condition=character.death.cause if character.death else "",
            bars=self.bars(character),
            facts=(*memorial(character), *age),
            tags=common_tags(character),
        )

    def full_sheet(self, character: C, now: int) -> Sheet:
        """The game's own sheet, with the effects and weapons that any game's character may have."""
        sheet = self.sheet(character, now)
        if not character.effects and not character.weapons:
            return sheet
        return replace(
            sheet,
            effects=tuple(effect_badge(effect, self.beat) for effect in character.effects),
            weapons=tuple(weapon_badge(weapon, self.beat) for weapon in reversed(character.weapons)),
            attack_table=self.attack_table(character) if character.weapons else None,
        )

    def prospects(self, character: C, now: int) -> tuple[str, tuple[str, ...]]:
        """The sheet's condition and outlook, which a game may find more quickly without the rest of it."""
        sheet = self.sheet(character, now)
        return sheet.condition, sheet.outlook

    def figures(self, character: C) -> Mapping[str, object]:
        """The numbers that a summary compares before and after."""
        return {bar.label: bar.value for bar in self.bars(character)}

    def document(self, character: C) -> Values:
        """The game's own keys in a character's JSON."""
        return {"attributes": {}} | {field.key: getattr(character, field.key) for field in self.own_fields}

    def targets(self, character: C) -> Table | None:
        """A character's own numbers to look up on paper."""
        return None

    def reference_tables(self) -> tuple[Table, ...]:
        """For the referee's screen on paper."""
        return ()

    def fast_odds(self) -> FastOdds[C]:
        return FastOdds()
