"""A character, and a game's tables, as terminal, page and paper all show them."""

from msgspec import Struct

from sickbay.core.character import Character, Grade, Status
from sickbay.core.durations import clock_face
from sickbay.core.gear_words import Badge


class Bar(Struct, frozen=True):
    label: str
    value: int
    maximum: int
    floor: int = 0  # the death line, where the bar runs below zero
    stages: tuple[int, ...] = ()  # the maximums still to come, for one that decays


class Button(Struct, frozen=True):
    """One of a game's own commands, offered on the sheet of a character whom it applies to."""

    command: str
    label: str
    hint: str = ""


class Sheet(Struct, frozen=True, kw_only=True, cache_hash=True):
    id: int
    name: str
    family: str = ""
    description: str = ""
    status: Status
    grade: Grade
    condition: str = ""  # what the status means now, with its countdown: "dead in 14 minutes"
    bars: tuple[Bar, ...]
    attributes: tuple[tuple[str, str], ...] = ()
    facts: tuple[tuple[str, str], ...] = ()
    outlook: tuple[str, ...] = ()  # what comes next
    tags: tuple[str, ...] = ()
    treatments: tuple[str, ...] = ()  # those that could do something now
    can_age: bool = True
    buttons: tuple[Button, ...] = ()
    effects: tuple[Badge, ...] = ()
    weapons: tuple[Badge, ...] = ()  # the one in her hand first
    attack_table: "Table | None" = None  # only for someone armed


class BodyPart(Struct, frozen=True):
    """An SVG path in a 120 by 200 frame, with each name that a hit there may go by."""

    path: str
    names: tuple[str, ...]


class Table(Struct, frozen=True):
    title: str
    header: tuple[str, ...]
    rows: tuple[tuple[str, ...], ...]
    note: str = ""


def common_tags(character: Character) -> tuple[str, ...]:
    tags = {"resting": character.resting, "in stasis": character.stasis}
    return () if character.death else tuple(tag for tag, applies in tags.items() if applies)


def memorial(character: Character) -> list[tuple[str, str]]:
    death = character.death
    died = f"{clock_face(death.at)}: {death.cause}" if death else ""
    facts = {"Died": died, "Epitaph": character.epitaph, "Dying gift": character.gift}
    return [(label, text) for label, text in facts.items() if text]


def span(first: int, last: int) -> str:
    return str(first) if first == last else f"{first}–{last}"
