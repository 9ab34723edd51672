"""The keys that every game's characters have: reading them, setting them and writing them out."""

from collections.abc import Iterable
from functools import partial

from msgspec import Struct
from msgspec.structs import replace

from sickbay.core import limits
from sickbay.core.character import VISIBILITIES, C, Character, Death, in_units
from sickbay.core.durations import YEAR, Duration
from sickbay.core.errors import BadFields, Malformed
from sickbay.core.fields import (
    Field,
    Values,
    age_number,
    by_spelling,
    free_text,
    one_line,
    optional,
    picked,
    read_age,
    read_name,
    yes_or_no,
)
from sickbay.core.words import fold, quoted


class _ExportedAge(Struct, frozen=True):
    """The clock can carry an age past the limit on those that are typed."""

    years: float


def _exported_age(text: str) -> _ExportedAge | float | Duration:
    age = read_age(text)
    return age if isinstance(age, Duration) else _ExportedAge(age_number(text))


def _age(key: str, label: str, *aliases: str, group: str) -> Field:
    typed, exported = optional(read_age), optional(_exported_age)
    return Field(key, label, typed, aliases, rollable=True, group=group, read_exported=exported)


def _text(key: str, label: str, *aliases: str) -> Field:
    return Field(key, label, free_text, aliases, group="Words", words=True, lines=True)


def _gear(text: str) -> str:
    """Fifty chains of effects are far longer than any notes."""
    return free_text(text, limits.ROSTER_FILE_BYTES)


def _side(text: str) -> str:
    if fold(text) == UNDECIDED:
        raise Malformed(f"{quoted(text)} is a forecast's word for a fight that nobody wins. Pick another.")
    return fold(one_line(text))


UNDECIDED = "undecided"
NAME = Field(
    "name",
    "Name",
    read_name,
    ("character", "persona", "persona_name", "character_name"),
    group="",
    words=True,
)
AGES = (
    _age("age", "Age", "biological_age", "age_years", group="Who"),
    _age("calendar_age", "Calendar age", "chronological_age", group="More"),
)
OTHERS = (
    yes_or_no("resting", "Resting", group="Care"),
    yes_or_no("stasis", "In stasis", group="Care"),
    yes_or_no("dead", "Dead"),
    picked("visible", "Other players see", tuple(VISIBILITIES), group="Table"),
    replace(yes_or_no("referee", "Referee's own", group="Table"), aliases=("rp", "npc")),
    Field("side", "Side", _side, group="Fight", or_notes=True),
    # Only the catalogue can make these, so the commands take them out of the values and see to them.
    Field("weapons", "Weapons", _gear, ("weapon",), group=None, words=True, gives_way=True),
    Field("effects", "Effects", _gear, group=None, words=True, gives_way=True),
    _text("notes", "Notes", "note", "comments"),
    Field(
        "cause",
        "Cause of death",
        one_line,
        ("cause_of_death",),
        group="Words",
        words=True,
        read_exported=partial(one_line, longest=limits.TEXT_LENGTH),
    ),
    _text("epitaph", "Epitaph"),
    _text("gift", "Dying gift", "dying_gift"),
)
_COPIED = ("name", "resting", "stasis", "visible", "referee", "notes", "epitaph", "gift", "side")


def every_field(own: Iterable[Field]) -> dict[str, Field]:
    """A game's own and these, under each of their spellings. Its own may give `AGES` an earlier place."""
    return by_spelling((NAME, *own, *AGES, *OTHERS))


def with_common_values(character: C, values: Values, unit: int) -> C:
    """Set what every game has. An age without a unit of its own is in `unit` seconds."""
    changes = {key: values[key] for key in _COPIED if key in values}
    changes |= {
        key: age_in_seconds(key, values[key], unit) for key in ("age", "calendar_age") if key in values
    }
    if "age" in changes and (character.calendar_age is None or changes["age"] is None):
        changes.setdefault("calendar_age", changes["age"])
    return replace(character, **changes)


def age_in_seconds(key: str, age: _ExportedAge | Duration | float | None, unit: int) -> int | None:
    if age is None:
        return None
    if isinstance(age, Duration):
        return age.seconds
    years, most = (age.years, 2**61) if isinstance(age, _ExportedAge) else (age, limits.CLOCK_YEARS * YEAR)
    if years * unit > most:
        raise BadFields({key: f"an age is at most {limits.CLOCK_YEARS:,} years."})
    return round(years * unit)


def overridden_death(character: Character, values: Values, fatal: str | None, now: int) -> Death | None:
    """The death after the referee's override, where `fatal` is whatever in the character's numbers kills."""
    death = character.death
    if values.get("dead") is False:
        if fatal:
            raise BadFields({"dead": f"{character.name} cannot live with {fatal}. Set that too."})
        return None
    if fatal:
        death = death or Death(now, fatal)
    elif values.get("dead"):
        death = replace(death or Death(now, "the referee's word"), decreed=True)
    elif death and not death.decreed:
        death = None
    if values.get("cause") and not death:
        raise BadFields({"cause": f"{character.name} is not dead. Set dead to yes with it."})
    return replace(death, cause=values["cause"]) if death and values.get("cause") else death


def common_values(character: Character, unit: int) -> Values:
    return {
        **{key: getattr(character, key) for key in _COPIED},
        "age": in_units(character.age, unit),
        "calendar_age": in_units(character.calendar_age, unit),
        "dead": character.death is not None,
        "cause": character.death.cause if character.death else "",
    }
