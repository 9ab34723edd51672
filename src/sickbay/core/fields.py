"""KEY=VALUE, read the same way from the terminal, a form or a file."""

import re
import unicodedata
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any

from msgspec import Struct

from sickbay.core import effect, limits
from sickbay.core.amounts import has_dice, parse_dice
from sickbay.core.asking import one_of
from sickbay.core.dice import Dice
from sickbay.core.durations import Duration, parse_duration
from sickbay.core.errors import BadFields, Malformed, OverLimit, SickbayError
from sickbay.core.words import DIRECTION_OVERRIDES, NO, YES, listed, quoted, unquoted, with_plain_minus

Reader = Callable[[str], Any]
Roller = Callable[[str, Dice], int]
Values = dict[str, Any]
Pairs = effect.Pairs

_FEW_KEYS = 8
NOTHING = frozenset({"-", "--", "–", "—", "n/a", "N/A"})


class Field(Struct, frozen=True):
    key: str
    label: str
    read: Reader
    aliases: tuple[str, ...] = ()
    choices: tuple[str, ...] = ()
    families: tuple[str, ...] = ()  # none named: everyone has it
    rollable: bool = False
    out_of: str = ""  # the key that takes the 26 of "9/26"
    stands_for: tuple[str, ...] = ()  # the keys that it gives all at once
    group: str | None = "More"  # where a form shows it; None for nowhere
    suggestions: tuple[str, ...] = ()  # like choices, but others are taken too
    words: bool = False  # it is text, in which a dash or a figure means just that
    lines: bool = False  # and may run to several
    or_notes: bool = False  # the heading has other uses, so a cell that it cannot read goes to the notes
    gives_way: bool = False  # more so: nothing under the heading, nor a second like it, stops a sheet
    read_exported: Reader | None = None  # where play can take it past what may be typed
    example: str = ""  # for an empty box
    typed_as: tuple[str, ...] = ()  # like aliases, but a heading so spelled may mean something else
    shown_with: str = ""  # a key of a catalogue's entry, beside which the picker offers this one
    tick: str = ""  # a label under which the catalogue's picker offers it as yes

    @property
    def befalls(self) -> bool:
        """Whether it tells what has happened to her, and not who she is."""
        return self.group in ("State", "Care", "Position") or self.key in ("cause", "epitaph", "gift")


def key_form(text: str) -> str:
    return re.sub(r"[\W_]+", "_", text.casefold()).strip("_")


def by_spelling(fields: Iterable[Field]) -> dict[str, Field]:
    return {spelling: field for field in fields for spelling in (field.key, *field.aliases, *field.typed_as)}


def field_for(key: str, fields: Mapping[str, Field]) -> Field:
    if not (field := fields.get(key) or fields.get(key_form(key))):
        hint = keys_to_try(key, {name: one.key for name, one in fields.items()}, "sickbay set --help")
        raise BadFields({quoted(key): f"no such key. {hint}" if fields else "there are no keys."})
    return field


def keys_to_try(typed: str, keys: Mapping[str, str], where: str) -> str:
    """The nearest, by any of their spellings, and where to see them all; or all of them, if they are few."""
    from difflib import get_close_matches

    if len(every := dict.fromkeys(keys.values())) <= _FEW_KEYS:
        return f"The keys are {listed(every)}."
    nearest = dict.fromkeys(keys[near] for near in get_close_matches(key_form(typed)[:100], keys, 3, 0.65))
    return f"Did you mean {listed(nearest, 'or')}? " * bool(nearest) + f"They are all in: {where}"


def sign_after(key: str) -> str:
    """The - of hps-=5, which reaches us as the key "hps-"."""
    return with_plain_minus(re.sub(r"(?s).*[\w).]\s*", "", key.rstrip("= ")))


def read_fields(
    fields: Mapping[str, Field],
    pairs: Iterable[tuple[str, str]],
    roller: Roller | None = None,
    *,
    exported: bool = False,
) -> Values:
    """Read every pair, so that all their faults are told at once. Dice need a `roller`."""
    values: Values = {}
    faults: dict[str, str] = {}
    for key, text in pairs:
        try:
            field = field_for(key, fields)
        except BadFields as unknown:
            faults |= unknown.faults
            continue
        try:
            if key != field.key and (sign := sign_after(key)):
                raise Malformed(f"{quoted(sign + '=')} does not give a value. Write {field.key}=VALUE.")
            for part, part_text in _parts(field, text, fields):
                read = (exported and part.read_exported) or part.read
                value = _read(part, read, part_text.strip(), roller)
                if values.setdefault(part.key, value) != value:
                    raise Malformed(f"{part.key} is given twice, differently. Keep one.")
        except SickbayError as fault:
            faults[field.key] = str(fault)
    if faults:
        raise BadFields(faults, {key: fields[key].label for key in faults if key in fields})
    return values


def _parts(field: Field, text: str, fields: Mapping[str, Field]) -> list[tuple[Field, str]]:
    """9/26 is a score out of its maximum, but (2d6+3)/2 is a division."""
    score, slash, maximum = text.partition("/")
    if field.out_of and slash and "/" not in maximum and not score.rstrip().endswith(")"):
        return [(field, score), (fields[field.out_of], maximum)]
    return [(field, text)]


def _read(field: Field, read: Reader, text: str, roller: Roller | None) -> Any:
    def rolled(dice: Dice) -> int:
        if not roller:
            raise Malformed(f"{quoted(text)} is dice, which are rolled only for a newcomer. Give a number.")
        return roller(field.label, dice)

    value = read(str(rolled(parse_dice(text))) if field.rollable and has_dice(text) else text)
    return Duration(value.settled(rolled)) if field.rollable and isinstance(value, Duration) else value


def whole(lowest: int, highest: int) -> Callable[[str], int]:
    def read(text: str) -> int:
        # "1.000" may be a thousand, so three zeros do not pass for a decimal point's.
        match = re.fullmatch(r"([-+]?\d{1,200})(?:[.,]0{1,2})?", with_plain_minus(text))
        if not match:
            raise Malformed(f"{quoted(text)} is not a whole number. Give one in plain digits.")
        if not lowest <= int(match[1]) <= highest:
            raise Malformed(f"{quoted(text)} is out of range. Give {lowest:,} to {highest:,}.")
        return int(match[1])

    return read


any_whole = whole(-(2**62), 2**62)
MOST_EXPORTED = 10**200  # beyond the largest blow under the most multipliers
unchecked_whole = whole(-(10**30), 10**30)  # for a number that is then held to a limit of its own


def number(key: str, label: str, lowest: int, highest: int, *aliases: str, **more: Any) -> Field:
    return Field(key, label, whole(lowest, highest), aliases, rollable=True, **more)


def optional(read: Reader) -> Reader:
    return lambda text: None if text in NOTHING or text.casefold() in ("", "none", "unknown") else read(text)


def flag(text: str) -> bool:
    if text.casefold() not in YES | NO:
        raise Malformed(f"{quoted(text)} is neither yes nor no. Give one of those.")
    return text.casefold() in YES


def age_number(text: str) -> float:
    if re.fullmatch(r"(?!0)\d{1,3},\d{3}", text):
        raise Malformed(f"{quoted(text)} could be thousands or decimals. Drop the comma, or use a point.")
    if not re.fullmatch(r"(?=.*\d)\d{0,19}(?:[.,]\d{1,30})?", text):
        raise Malformed(f'{quoted(text)} is not an age. Give a number, 0 or more, such as 40 or "3 months".')
    return float(text.replace(",", "."))


def read_age(text: str) -> float | Duration:
    """A bare number counts the character's own years, however long those are."""
    if not re.search(r"\d.*[a-z]|[¼-¾] *[a-z]", text, re.IGNORECASE):
        return age_number(text)
    return parse_duration(re.sub(r"(?i)\s+old$", "", text), sums_first=False)


def free_text(text: str, longest: int = limits.TEXT_LENGTH) -> str:
    if len(text) > longest:
        raise OverLimit(f"A text is at most {longest:,} characters long. Shorten it.")
    if re.search("[\ud800-\udfff\0]", text):
        raise Malformed(f"{quoted(text)} has bytes that are not text. Type it again.")
    return text.replace("\r\n", "\n")


def one_line(text: str, longest: int = limits.NAME_LENGTH) -> str:
    """A name or the like: any text that can be shown on a line without upsetting it."""
    text = text.strip()
    if len(text) > longest:
        raise OverLimit(f"{quoted(text)} is over {longest} characters long. Shorten it.")
    if any(unicodedata.category(c) in ("Cc", "Cs", "Zl", "Zp") or c in DIRECTION_OVERRIDES for c in text):
        raise Malformed(f"{quoted(text)} has a line break or control character in it. Take that out.")
    return text


def read_list(text: str) -> list[str]:
    """Items apart by commas, semicolons or lines, but for those within brackets or a quoted item."""
    quoted_item, bare_item = r'"((?:[^"]|"")*)" *(?=[,;\n]|$)', r"((?:\([^()\n]*\)|[^,;\n])+)"
    found = re.findall(f" *(?:{quoted_item}|{bare_item})", free_text(text))
    items = (" ".join((inside.replace('""', '"') or bare).split()) for inside, bare in found)
    return [item for item in items if item]


def read_name(text: str) -> str:
    if not (name := one_line(unquoted(text))):
        raise Malformed("A name cannot be empty. Give one.")
    return name


def yes_or_no(key: str, label: str, *families: str, group: str = "State") -> Field:
    return Field(key, label, flag, choices=("no", "yes"), families=families, group=group)


def picked(key: str, label: str, choices: Sequence[str], **more: Any) -> Field:
    return Field(key, label, lambda text: one_of(text, tuple(choices)), choices=tuple(choices), **more)


def written(value: object) -> str:
    """A value as its field reads it back."""
    match value:
        case None:
            return ""
        case bool():
            return "yes" if value else "no"
        case float():
            return f"{value:.10f}".rstrip("0").rstrip(".")
        case tuple() | list():
            items = (written(item).replace('"', '""') for item in value)
            return ", ".join(f'"{item}"' if re.search('[,;"()]', item) else item for item in items)
        case _:
            return str(value)
