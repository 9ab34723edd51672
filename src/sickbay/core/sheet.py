"""A character, and a game's tables, as terminal, page and paper all show them."""

from msgspec import Struct

from sickbay.core.character import Grade, Status


class Bar(Struct, frozen=True):
    label: str
    value: int
    maximum: int
    floor: int = 0  # the death line, where the bar runs below zero
    stages: tuple[int, ...] = ()  # the maximums still to come, for one that decays


class Badge(Struct, frozen=True):
    """An effect or a weapon at a glance."""

    name: str
    reading: str  # its pool and its time left, or a weapon's damage
    does: str
    secret: bool = False
    note: str = ""  # for the referee
    seconds_left: int | None = None
    absorbs: int | None = None
    shots: str = ""  # what is left of a weapon's, where they are counted

    def __str__(self) -> str:
        reading = ", ".join(filter(None, (self.reading, self.shots)))
        return f"{self.name}: {reading}" if reading else self.name


class Button(Struct, frozen=True):
    """One of a game's own commands, offered on the sheet of a character whom it applies to."""

    command: str
    label: str
    hint: str = ""


class Prospects(Struct, frozen=True):
    """What lies ahead of someone living, were no effect to act on her."""

    condition: str = ""  # what her status means now, with its countdown: "dead in 14 minutes"
    mending: tuple[str, ...] = ()  # how her wounds will heal
    later: tuple[str, ...] = ()  # all else that comes next


class Sheet(Struct, frozen=True, kw_only=True, cache_hash=True):
    id: int
    name: str
    family: str = ""
    description: str = ""
    status: Status
    grade: Grade
    condition: str = ""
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
