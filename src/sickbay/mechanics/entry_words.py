"""A catalogue's entry in words, before anyone has it."""

import re
from typing import Any

from sickbay.core.game import Game
from sickbay.core.words import NO, YES
from sickbay.mechanics.catalogue import Entry
from sickbay.mechanics.gear_keys import GearKind, fields_of
from sickbay.mechanics.rewording import reworded

# In a note, such as heal=10. Capitals, as in level=N, stand for whatever she gives.
_KEY_TO_GIVE = re.compile(r"\b([a-z_]+)=(?:[A-Z]+\b|([\w+-]+))")


def in_words(game: Game[Any], kind: GearKind, entry: Entry) -> str:
    """What it says of itself, or else each part that a form would show, by its label."""
    fields = fields_of(game, kind)

    def part(key: str, text: str) -> str:
        label, text = fields[key].label, text.replace("{", "").replace("}", "")
        if fields[key].choices and text.casefold() in YES | NO:
            return label if text.casefold() in YES else f"{label}: no"
        return f"{label}: {text}"

    parts = " · ".join(part(key, text) for key, text in entry.parts if key in fields and fields[key].group)
    return reworded(game, entry.about or parts or "A plain tag, which changes no roll")


def left_to_the_referee(game: Game[Any], kind: GearKind, entry: Entry) -> str:
    """With what is told only when it bears on an attack."""
    fields = fields_of(game, kind)
    later = (
        f"{fields[key].label}: {text}" for key, text in entry.parts if key in fields and fields[key].words
    )
    return " ".join(filter(None, (entry.note, *later)))


def keys_named_in(note: str) -> list[str]:
    return [key for key, _ in _KEY_TO_GIVE.findall(note)]


def numbers_asked_in(note: str) -> list[str]:
    return re.findall(r"\b([a-z_]+)=\+?(?:N|[0-9]+)\b", note)


def label_of(game: Game[Any], kind: GearKind, key: str) -> str:
    """Of a part, or of one of an entry's own numbers."""
    field = fields_of(game, kind).get(key)
    return reworded(game, field.label if field else key.capitalize())


def note_in_words(note: str, game: Game[Any], kind: GearKind) -> str:
    """With each key that it names as a form labels it."""

    def labelled(found: re.Match[str]) -> str:
        return f"“{': '.join(filter(None, (label_of(game, kind, found[1]), found[2])))}”"

    return _KEY_TO_GIVE.sub(labelled, reworded(game, note))


def keys_to_type(game: Game[Any], kind: GearKind, entry: Entry) -> str:
    fields = fields_of(game, kind)
    parts = tuple(part for part in entry.parts if not (part[0] in fields and fields[part[0]].words))
    return Entry("", parts, entry.numbers).keys
