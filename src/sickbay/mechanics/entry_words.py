"""A catalogue's entry in words, before anyone has it."""

from typing import Any

from sickbay.core.game import Game
from sickbay.core.words import NO, YES
from sickbay.mechanics.catalogue import Entry
from sickbay.mechanics.gear_keys import GearKind, fields_of
from sickbay.mechanics.rewording import reworded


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


def keys_to_type(game: Game[Any], kind: GearKind, entry: Entry) -> str:
    fields = fields_of(game, kind)
    parts = tuple(part for part in entry.parts if not (part[0] in fields and fields[part[0]].words))
    return Entry("", parts, entry.numbers).keys
