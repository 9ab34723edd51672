"""What a game is to the rest of Sickbay: a small core, and any parts that it has."""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from functools import reduce
from typing import Any, ClassVar, Generic, Self

from sickbay.core.asking import Labels
from sickbay.core.character import C, Grade, Status, Statuses, stunned_if_out, with_stunned
from sickbay.core.common_fields import every_field
from sickbay.core.context import Context
from sickbay.core.dice import Throw
from sickbay.core.fields import Field, Values, by_spelling
from sickbay.core.parts.fighting import Attacks, Effects, Initiative
from sickbay.core.parts.files import Files, Paper
from sickbay.core.parts.health import Drains, Locations, NonLethal, Saves, Treatments, Wounds
from sickbay.core.parts.keys import Keys, Migration
from sickbay.core.parts.odds import FastOdds
from sickbay.core.parts.part import Part
from sickbay.core.parts.time import AgeAdjustment, Ageing, Time
from sickbay.core.sheet import Bar, Sheet


class Game(ABC, Generic[C]):
    """One rule set, under a campaign's house rules. A rule keeps no state: it returns a new character."""

    title: ClassVar[str]
    character_type: type[C]
    own_fields: ClassVar[tuple[Field, ...]] = ()  # by default, each key is an attribute of the character
    statuses: Statuses = {"healthy": "well", "injured": "hurt", "dead": "dead"}  # noqa: RUF012
    labels: Labels = Labels()
    house_rules: ClassVar[Mapping[Field, str | int]] = {}  # each with its default
    beat: ClassVar[str] = "round"  # a fight's smallest step of time, or "unit"
    parts: ClassVar[tuple[type[Part[Any]], ...]] = ()
    commands: ClassVar[tuple[type[Any], ...]] = ()
    migrations: ClassVar[tuple[Migration, ...]] = ()  # from its first format to its second, and so on

    @abstractmethod
    def status(self, character: C, /) -> Status:
        """One of `statuses`, by the numbers of someone living. Death and stunning effects are seen to."""

    @abstractmethod
    def fatal_number(self, character: C, /) -> str | None:
        """Whatever in her numbers kills, such as "CON at 0"; None if she can live with them."""

    @abstractmethod
    def bars(self, character: C, /) -> tuple[Bar, ...]:
        """Her health as one or more bars, the same ones for everybody."""

    @abstractmethod
    def hit(self, character: C, damage: Throw, kind: str, context: Context, /) -> C:
        """Wound someone living, and end with `context.settle`.

        `damage.total` is 1 or more, and has met her protections already. `kind` is its type, or empty.
        """

    @abstractmethod
    def heal(self, character: C, points: int, context: Context, /) -> C:
        """Give someone living up to so many points back, which may be 0, and end with `context.settle`."""

    def sheet(self, character: C, sheet: Sheet, /) -> Sheet:
        """Her sheet, made from the plain one that is given. Her prospects and gear are added afterwards."""
        return sheet

    # What Sickbay makes of those. A game may use these, and overrides none of them.

    def __init_subclass__(cls) -> None:
        super().__init_subclass__()
        for command in vars(cls).get("commands", ()):
            command.belongs_to = cls.title

    def __init__(self, house: Mapping[str, object] | None = None) -> None:
        self.house: Values = {field.key: usual for field, usual in self.house_rules.items()} | dict(
            house or {}
        )
        self.house_fields = by_spelling(self.house_rules)
        self.fields = every_field(self.own_fields)
        self.statuses = with_stunned(self.statuses)
        made = [part(self) for part in self.parts]
        self.labels = reduce(Labels.plus, (part.labels for part in made), self.labels)

        def own(kind: Any) -> Any:
            return next((part for part in made if isinstance(part, kind)), None)

        self.keys: Keys[C] = own(Keys) or Keys(self)
        self.wounds: Wounds[C] = own(Wounds) or Wounds(self)
        self.effects: Effects[C] = own(Effects) or Effects(self)
        self.attacks: Attacks[C] = own(Attacks) or Attacks(self)
        self.time: Time[C] = own(Time) or Time(self)
        self.ageing: Ageing[C] = own(Ageing) or Ageing(self)
        self.files: Files[C] = own(Files) or Files(self)
        self.paper: Paper[C] = own(Paper) or Paper(self)
        self.odds: FastOdds[C] = own(FastOdds) or FastOdds(self)
        self.initiative: Initiative[C] | None = own(Initiative)
        self.saves: Saves[C] | None = own(Saves)
        self.drains: Drains[C] | None = own(Drains)
        self.treatments: Treatments[C] | None = own(Treatments)
        self.locations: Locations[C] | None = own(Locations)
        self.non_lethal: NonLethal[C] | None = own(NonLethal)
        self.age_adjustment: AgeAdjustment[C] | None = own(AgeAdjustment)

    def with_house(self, changes: Mapping[str, object]) -> Self:
        return type(self)({**self.house, **changes})

    def status_of(self, character: C) -> Status:
        """Her status as everyone sees it."""
        if character.death:
            return "dead"
        status = self.status(character)
        return stunned_if_out(character, status, self.statuses) if character.effects else status

    def grade(self, character: C) -> Grade:
        return self.statuses[self.status_of(character)]
