"""What a game must offer for Sickbay to run it."""

from collections.abc import Mapping
from typing import Protocol

from msgspec import Struct

from sickbay.core.asking import one_of
from sickbay.core.character import C, Character, Status
from sickbay.core.context import Context
from sickbay.core.dice import Dice, Throw
from sickbay.core.errors import Illegal
from sickbay.core.fields import Field, Values
from sickbay.core.sheet import Sheet, Table
from sickbay.core.words import listed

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


class Game(Protocol[C]):
    """One rule set under a campaign's house rules."""

    def __hash__(self) -> int: ...

    @property
    def title(self) -> str: ...
    @property
    def character_type(self) -> type[C]: ...
    @property
    def fields(self) -> Mapping[str, Field]:
        """The keys of `add` and `set`, under each of their spellings."""

    @property
    def house_fields(self) -> Mapping[str, Field]: ...
    @property
    def house(self) -> Values: ...
    @property
    def beat(self) -> str:
        """The name of a fight's smallest step of time."""

    @property
    def damage_needs_faces(self) -> bool: ...

    def with_house(self, changes: Mapping[str, object]) -> "Game[C]": ...

    def create(self, blank: Character, values: Values, context: Context, *, age_adjust: bool) -> C: ...
    def override(self, character: C, values: Values, context: Context) -> C: ...
    def values(self, character: C) -> Values:
        """Her fields, such that `create` makes her again."""

    def is_possible(self, character: C) -> bool:
        """Whether the rules could have left her so. For characters who come from outside."""

    def status(self, character: C) -> Status: ...
    def damage(self, amount: str) -> Dice: ...
    def hit(self, character: C, blow: Throw, kind: str, context: Context) -> C: ...
    def require_healable(self, character: C) -> None: ...
    def heal(self, character: C, points: int, context: Context) -> C: ...
    def treat(self, patient: C, healer: C | None, attempt: Attempt, context: Context) -> C: ...
    def treatment_options(self, patient: C) -> Mapping[str, Mapping[str, str]]:
        """The parts of an `Attempt` that can apply to her, each with any choices and what they mean."""

    def skill_to_treat(self, healer: C, patient: C) -> int:
        """For offering the likeliest healer first: 0 for one whose trade it is not."""

    def attribute(self, text: str) -> str: ...
    def drain(self, character: C, attribute: str, points: int, context: Context) -> C: ...
    def end_scene(self, character: C, context: Context) -> C: ...
    def age(self, character: C, seconds: int, context: Context) -> C:
        """Biological age alone; negative seconds make her younger."""

    def begin_span(self, character: C, resting: bool) -> C:
        """Time is about to pass, as rest or not."""

    def next_due(self, character: C, left: int, context: Context) -> int | None:
        """Seconds until something next happens to her, in a span with `left` to run."""

    def advance(self, character: C, seconds: int, context: Context) -> C:
        """Bring her up to `context.now`, which is no later than `next_due` said."""

    def why_unhealed(self, character: C) -> str | None:
        """Why a rest that has just ended did nothing for her wounds, if she has any."""

    def figures(self, character: C) -> Mapping[str, object]:
        """The numbers that a summary compares before and after."""

    def document(self, character: C) -> Values: ...
    def sheet(self, character: C, now: int) -> Sheet: ...
    def targets(self, character: C) -> Table | None:
        """Her own numbers to look up on paper."""

    def reference_tables(self) -> tuple[Table, ...]: ...
