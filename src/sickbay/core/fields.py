"""KEY=VALUE, read the same way from the terminal, a form or a file."""

import csv
import re
import unicodedata
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from sickbay.core import limits
from sickbay.core.asking import one_of
from sickbay.core.character import C, Character, Death, in_units
from sickbay.core.dice import Dice, parse_dice
from sickbay.core.durations import YEAR
from sickbay.core.errors import BadFields, Malformed, OverLimit, SickbayError
from sickbay.core.words import listed, quoted

Reader = Callable[[str], Any]
Roller = Callable[[str, Dice], int]
Values = dict[str, Any]

_YES, _NO = {"yes", "y", "true", "on", "1", "x"}, {"no", "n", "false", "off", "0"}
_DIRECTION_OVERRIDES = "\u202a\u202b\u202c\u202d\u202e\u2066\u2067\u2068\u2069"


class Field(Struct, frozen=True):
    key: str
    label: str
    read: Reader
    aliases: tuple[str, ...] = ()
    choices: tuple[str, ...] = ()
    families: tuple[str, ...] = ()  # none named: everyone has it
    rollable: bool = False
    out_of: str = ""  # the key that takes the 26 of "9/26"
    group: str = "More"  # where a form shows it; empty for none


def key_form(text: str) -> str:
    return re.sub(r"[\W_]+", "_", text.casefold()).strip("_")


def by_spelling(fields: Iterable[Field]) -> dict[str, Field]:
    return {spelling: field for field in fields for spelling in (field.key, *field.aliases)}


def read_fields(
    fields: Mapping[str, Field], pairs: Iterable[tuple[str, str]], roller: Roller | None = None
) -> Values:
    """Read every pair, so that all their faults are told at once. Dice need a `roller`."""
    values: Values = {}
    faults: dict[str, str] = {}
    for key, text in pairs:
        field = fields.get(key) or fields.get(key_form(key))
        if not field:
            known = dict.fromkeys(field.key for field in fields.values())
            faults[quoted(key)] = f"no such key. The keys are {listed(known)}."
            continue
        parts = [(field, text)]
        if field.out_of and text.count("/") == 1:
            parts = list(zip((field, fields[field.out_of]), text.split("/"), strict=True))
        try:
            for part, part_text in parts:
                value = _read(part, part_text.strip(), roller)
                if values.setdefault(part.key, value) != value:
                    raise Malformed(f"{part.key} is given twice, differently. Keep one.")
        except SickbayError as fault:
            faults[field.key] = str(fault)
    if faults:
        raise BadFields(faults)
    return values


def _read(field: Field, text: str, roller: Roller | None) -> Any:
    if roller and field.rollable and re.fullmatch(r"[0-9]*d[-+0-9d% ]*", text, re.IGNORECASE):
        text = str(roller(field.label, parse_dice(text)))
    return field.read(text)


def whole(lowest: int, highest: int) -> Reader:
    def read(text: str) -> int:
        # "1.000" may be a thousand, so three zeros do not pass for a decimal point's.
        match = re.fullmatch(r"([-+]?\d{1,30})(?:[.,]0{1,2})?", text.replace("−", "-"))
        if not match:
            raise Malformed(f"{quoted(text)} is not a whole number. Give one in plain digits.")
        if not lowest <= int(match[1]) <= highest:
            raise Malformed(f"{quoted(text)} is out of range. Give {lowest:,} to {highest:,}.")
        return int(match[1])

    return read


def optional(read: Reader) -> Reader:
    return lambda text: None if text.casefold() in ("", "none") else read(text)


def flag(text: str) -> bool:
    if text.casefold() not in _YES | _NO:
        raise Malformed(f"{quoted(text)} is neither yes nor no. Give one of those.")
    return text.casefold() in _YES


def age_number(text: str) -> float:
    if re.fullmatch(r"(?!0)\d{1,3},\d{3}", text):
        raise Malformed(f"{quoted(text)} could be thousands or decimals. Drop the comma, or use a point.")
    if not re.fullmatch(r"\d{1,12}(?:[.,]\d{1,30})?", text):
        raise Malformed(f"{quoted(text)} is not an age. Give a number, 0 or more, such as 40 or 2.5.")
    return float(text.replace(",", "."))


def free_text(text: str) -> str:
    if len(text) > limits.TEXT_LENGTH:
        raise OverLimit(f"A text is at most {limits.TEXT_LENGTH:,} characters long. Shorten it.")
    if re.search("[\ud800-\udfff\0]", text):
        raise Malformed(f"{quoted(text)} has bytes that are not text. Type it again.")
    return text.replace("\r\n", "\n")


def one_line(text: str) -> str:
    """A name or the like: any text that can be shown on a line without upsetting it."""
    text = text.strip()
    if len(text) > limits.NAME_LENGTH:
        raise OverLimit(f"{quoted(text)} is over {limits.NAME_LENGTH} characters long. Shorten it.")
    if any(unicodedata.category(c) in ("Cc", "Cs", "Zl", "Zp") or c in _DIRECTION_OVERRIDES for c in text):
        raise Malformed(f"{quoted(text)} has a line break or control character in it. Take that out.")
    return text


def comma_list(text: str) -> list[str]:
    """An item with a comma of its own stands in double quotes."""
    items = next(csv.reader([" ".join(free_text(text).split())], skipinitialspace=True), [])
    return [item for item in items if item.strip()]


def read_name(text: str) -> str:
    if not (name := one_line(text)):
        raise Malformed("A name cannot be empty. Give one.")
    return name


def yes_or_no(key: str, label: str, *families: str, group: str = "State") -> Field:
    return Field(key, label, flag, choices=("no", "yes"), families=families, group=group)


def picked(key: str, label: str, choices: Sequence[str], **more: Any) -> Field:
    return Field(key, label, lambda text: one_of(text, tuple(choices)), choices=tuple(choices), **more)


AGE_FIELDS = (
    Field("age", "Age", optional(age_number), ("biological_age", "age_years"), rollable=True, group="Who"),
    Field("calendar_age", "Calendar age", optional(age_number), ("chronological_age",), rollable=True),
)
NAME = Field("name", "Name", read_name, ("character", "persona", "persona_name", "character_name"), group="")
COMMON_FIELDS = (
    yes_or_no("resting", "Resting", group="Care"),
    yes_or_no("stasis", "In stasis", group="Care"),
    yes_or_no("dead", "Dead"),
    picked("visible", "Other players see", ("hidden", "status", "full"), group="Table"),
    replace(yes_or_no("referee", "Referee's own", group="Table"), aliases=("rp", "npc")),
    Field("notes", "Notes", free_text, ("note", "comments"), group="Words"),
    Field("cause", "Cause of death", one_line, ("cause_of_death",), group="Words"),
    Field("epitaph", "Epitaph", free_text, group="Words"),
    Field("gift", "Dying gift", free_text, ("dying_gift",), group="Words"),
)
_COPIED = ("name", "resting", "stasis", "visible", "referee", "notes", "epitaph", "gift")


def with_common_values(character: C, values: Values, unit: int) -> C:
    """Set what every game has. Ages are in `unit` seconds."""
    changes = {key: values[key] for key in _COPIED if key in values}
    for key in ("age", "calendar_age"):
        if key in values:
            changes[key] = None if values[key] is None else round(values[key] * unit)
            if (changes[key] or 0) > limits.CLOCK_YEARS * YEAR:
                raise BadFields({key: f"an age is at most {limits.CLOCK_YEARS:,} years."})
    if "age" in changes and (character.calendar_age is None or changes["age"] is None):
        changes.setdefault("calendar_age", changes["age"])
    return replace(character, **changes)


def overridden_death(character: Character, values: Values, fatal: str | None, now: int) -> Death | None:
    """Her death after the referee's override, where `fatal` is whatever in her numbers kills her."""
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
        raise BadFields({"cause": f"{character.name} is not dead. Give dead=yes with it."})
    return replace(death, cause=values["cause"]) if death and values.get("cause") else death


def common_values(character: Character, unit: int) -> Values:
    return {
        **{key: getattr(character, key) for key in _COPIED},
        "age": in_units(character.age, unit),
        "calendar_age": in_units(character.calendar_age, unit),
        "dead": character.death is not None,
        "cause": character.death.cause if character.death else "",
    }


def written(value: object) -> str:
    """A value as its field reads it back."""
    match value:
        case None:
            return ""
        case bool():
            return "yes" if value else "no"
        case float():
            return f"{value:.10f}".rstrip("0").rstrip(".")
        case tuple():
            items = (str(item).replace('"', '""') for item in value)
            return ", ".join(f'"{item}"' if "," in item or '"' in item else item for item in items)
        case _:
            return str(value)
