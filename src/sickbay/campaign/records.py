"""What a campaign keeps. These shapes, with the characters', are the file format."""

from typing import Literal

from msgspec import Raw, Struct

from sickbay.core.character import Seconds
from sickbay.core.events import Tone

House = dict[str, str | int]
Standing = Literal["done", "undone", "dropped"]  # dropped: undone, and past redoing


class Head(Struct, frozen=True):
    """The present, apart from its characters."""

    rules: str
    house: House
    clock: Seconds = 0
    revision: Seconds = 0
    last_id: Seconds = 0  # never goes back, so no id is ever used for two characters


class RollRecord(Struct, frozen=True, gc=False):
    label: str
    dice: str
    faces: tuple[int, ...] | None
    total: int
    target: int | None
    natural: int
    success: bool | None


class Record(Struct, frozen=True, omit_defaults=True, gc=False):
    """An event as it was told, so that no later release rewrites anyone's history."""

    type: str
    character: int | None
    at_seconds: Seconds
    text: str
    tone: Tone = "plain"
    roll: RollRecord | None = None
    for_player: bool = False


class Line(Struct, frozen=True):
    text: str
    tone: Tone = "plain"


class Snapshot(Struct, frozen=True):
    """What a command touched. A character who is not on the roster is `null`."""

    clock: Seconds
    house: House
    characters: dict[int, Raw]


class Command(Struct, frozen=True):
    revision: Seconds
    title: str
    standing: Standing
    summary: tuple[Line, ...] | None  # stands for the events where they are too many to read
    events: tuple[Record, ...]

    @property
    def lines(self) -> tuple[Line, ...]:
        return self.summary or tuple(Line(event.text, event.tone) for event in self.events)


class Receipt(Struct, frozen=True):
    """How a request with an id was carried out, so that a repeat gets the same reply."""

    fingerprint: int
    kind: Literal["do", "undo", "redo"]
    command: Seconds
    revision: Seconds


class Question(Struct, frozen=True, kw_only=True):
    id: int = 0
    title: str = ""
    so_far: tuple[Line, ...] = ()
    so_far_for_player: tuple[Line, ...] = ()
    character: int | None
    name: str
    label: str
    text: str
    for_player: bool
    dice: str | None = None
    options: tuple[str, ...] = ()
    default: str | None = None
    previews: dict[str, str] = {}
    pips: tuple[int, ...] = ()
    pool: int = 0
    figure: str = ""
