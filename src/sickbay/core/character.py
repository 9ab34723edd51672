"""What a character is in every game."""

from collections.abc import Mapping
from typing import Literal, TypeVar

from msgspec import Struct
from msgspec.structs import replace

from sickbay.core.durations import HOUR, Seconds
from sickbay.core.effect import Effects, Pairs, keep_her_out
from sickbay.core.weapon import Weapon

# A game names its own statuses, and grades each one, so that shared code can tell how bad it is.
Status = str
Grade = Literal["well", "hurt", "hampered", "dazed", "down", "critical", "dead"]
Statuses = Mapping[Status, Grade]  # from best to worst
Ref = str | int  # a name, or an id
Visibility = Literal["hidden", "name", "status", "full"]
VISIBILITIES: dict[Visibility, str] = {
    "hidden": "nothing",
    "name": "name only",
    "status": "status only",
    "full": "everything",
}

ON_HER_FEET: frozenset[Grade] = frozenset({"well", "hurt", "hampered"})
NEEDING_ATTENTION: frozenset[Grade] = frozenset({"hampered", "dazed", "down", "critical"})
SCENE_LENGTH = HOUR


class Death(Struct, frozen=True, omit_defaults=True):
    at: Seconds
    cause: str
    decreed: bool = False  # by the referee's word, so no number explains it


class Character(Struct, frozen=True, kw_only=True, omit_defaults=True, forbid_unknown_fields=True, gc=False):
    """A character's counts are spans in seconds, never moments, so stasis needs only to leave them alone.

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
    effects: Effects = ()
    weapons: tuple[Weapon, ...] = ()  # the last is in her hand
    side: str = ""  # only if it was given
    spent: Effects = ()  # those with no end that her death or an emptied pool ended, for her copies
    template: Pairs = ()  # a creature's keys as they were given, if making her took dice


C = TypeVar("C", bound=Character)


def with_stunned(statuses: Statuses) -> Statuses:
    """Any game has someone stunned, since an effect can keep her out."""
    up = {status: grade for status, grade in statuses.items() if grade in ON_HER_FEET}
    return statuses if "stunned" in statuses else {**up, "stunned": "dazed", **statuses}


def stunned_if_out(character: Character, status: Status, statuses: Statuses) -> Status:
    """An effect that keeps her out makes her stunned, unless her own status is worse."""
    is_out = character.effects and statuses[status] in ON_HER_FEET and keep_her_out(character.effects)
    return "stunned" if is_out else status


def family_of(character: Character) -> str:
    """In a game whose characters are of several kinds, each with keys of its own."""
    return getattr(character, "family", "")


def side_of(character: Character) -> str:
    return character.side or ("foes" if character.referee else "party")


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
