"""What a few typed letters mean in a catalogue. The list and Enter both ask here, so they agree."""

import re
from collections.abc import Sequence

from msgspec import Struct

from sickbay.core.fields import Pairs
from sickbay.core.specs import read_spec
from sickbay.mechanics.catalogue import Entry, slug

_MAIN_PARTS = ("intensity", "absorbs")
_ENDS_IN_AN_AMOUNT = re.compile(r"(.+) (\d[\dd+-]*)")


class Found(Struct, frozen=True):
    entries: list[Entry]  # the likeliest first
    chosen: Entry | None
    as_typed: Entry | None  # a new one under the very name typed, if the catalogue has none so called
    pairs: Pairs


def search(entries: Sequence[Entry], typed: str, picked: str = "") -> Found:
    """Keys may follow the letters, as in the terminal. A bare amount, as in "poi 12", is the main number."""
    spec, amount = read_spec(typed), ""
    name, named = spec.name, _by_name(entries, spec.name)
    is_new = name and not (named and slug(name) in (slug(named[0].name), *named[0].aliases))
    split = _ENDS_IN_AN_AMOUNT.fullmatch(name) if is_new else None
    if split and (numbered := [one for one in _by_name(entries, split[1]) if _main_number(one)]):
        named, amount = numbered, split[2]
    as_typed = Entry(name) if is_new else None
    # One that only mentions the word is offered last, and is never what Enter alone would give.
    mentioning = [one for one in entries if name and slug(name) in slug(one.about) and one not in named]
    listed = [*named, *filter(None, [as_typed]), *mentioning]
    chosen = next((one for one in listed if one.name == picked), listed[0] if name else None)
    main = ((_main_number(chosen), amount),) if chosen and amount and chosen in named else ()
    return Found(listed, chosen, as_typed, (*main, *spec.pairs))


def _by_name(entries: Sequence[Entry], name: str) -> list[Entry]:
    if not (wanted := slug(name)):
        return list(entries)

    def likeness(entry: Entry) -> tuple[bool, ...]:
        own = slug(entry.name)
        return (
            own == wanted,
            wanted in entry.aliases,
            own.startswith(wanted),
            all(f"-{word}" in f"-{own}" for word in wanted.split("-")),
            any(alias.startswith(wanted) for alias in entry.aliases),
        )

    alike = (entry for entry in entries if any(likeness(entry)))
    return sorted(alike, key=lambda one: (likeness(one)[:3], one.is_kept, -len(one.name)), reverse=True)


def _main_number(entry: Entry) -> str:
    keys = (*dict(entry.numbers), *(key for key in _MAIN_PARTS if key in dict(entry.parts)))
    return keys[0] if keys else ""
