"""What a character is in every game."""

from typing import Annotated, Literal, TypeVar, get_args

from msgspec import Meta, Struct
from msgspec.structs import replace

from sickbay.core.durations import HOUR

Status = Literal[
    "healthy", "injured", "wounded", "stunned", "unconscious", "stable", "near-death", "dying", "dead"
]
Visibility = Literal["hidden", "status", "full"]
Seconds = Annotated[int, Meta(ge=0, le=2**62)]

BEST_TO_WORST: tuple[Status, ...] = get_args(Status)
ON_HER_FEET = frozenset({"healthy", "injured", "wounded"})
NEEDING_ATTENTION = frozenset(BEST_TO_WORST) - {"healthy", "injured", "dead"}
SCENE_LENGTH = HOUR


class Death(Struct, frozen=True, omit_defaults=True):
    at: Seconds
    cause: str
    decreed: bool = False  # by the referee's word, so no number explains it


class Character(Struct, frozen=True, kw_only=True, omit_defaults=True, gc=False):
    """Her counts are spans in seconds, never moments, so stasis needs only to leave them alone.

    Fields at their default are not stored: changing a default changes the file format.
    """

    id: int
    name: str
    referee: bool = False
    visible: Visibility = "status"
    notes: str = ""
    epitaph: str = ""
    gift: str = ""
    resting: bool = False
    stasis: bool = False
    at_rest: bool = False  # whether the time that last passed for her was rest
    age: Seconds | None = None
    calendar_age: Seconds | None = None
    scene_left: Seconds | None = None
    death: Death | None = None


C = TypeVar("C", bound=Character)


def later(count: int | None, seconds: int) -> int | None:
    """A count after some time; one that is not running stays so."""
    return None if count is None else count + seconds


def with_calendar_moved(character: C, seconds: int) -> C:
    return replace(character, calendar_age=later(character.calendar_age, seconds))


def in_units(seconds: int | None, unit: int) -> float | None:
    """An age as people give it: whole on a birthday, with a fraction between."""
    if seconds is None:
        return None
    return seconds // unit if seconds % unit == 0 else seconds / unit
