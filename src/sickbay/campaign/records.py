"""What a campaign keeps. These shapes, with the characters', are the file format."""

from typing import Annotated, Literal

from msgspec import Meta, Raw, Struct
from msgspec.structs import replace

from sickbay.core.durations import Seconds
from sickbay.core.events import Tone

House = dict[str, str | int]
Standing = Literal["done", "undone", "dropped"]  # dropped: undone, and past redoing


class Head(Struct, frozen=True, forbid_unknown_fields=True):
    """The present, apart from its characters."""

    rules: str
    house: House
    clock: Seconds = 0
    revision: Seconds = 0
    last_id: Seconds = 0  # never goes back, so no id is ever used for two characters
    game_format: Annotated[int, Meta(ge=1)] = (
        1  # of its characters: 1, and one more for each of the game's migrations
    )
    package: str = ""  # that offers its rule set, to tell whoever lacks it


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
    mentions: int | None = None  # another character whom it tells of, so that hiding her hides it
    players_text: str | None = None  # where `text` or the roll's target would give something away

    @property
    def line(self) -> "Line":
        return Line(self.text, self.tone)

    @property
    def for_her_player(self) -> "Record":
        if self.players_text is None:
            return self
        return replace(self, text=self.players_text, roll=self.roll and replace(self.roll, target=None))


class Line(Struct, frozen=True):
    text: str
    tone: Tone = "plain"


class Drift(Struct, frozen=True):
    """Characters to whom nothing happened but that these counts of theirs moved, by these seconds."""

    ids: tuple[int, ...]
    moved: dict[str, int]


class Snapshot(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """What a command touched. A character who is not on the roster is `null`."""

    clock: Seconds
    house: House
    characters: dict[int, Raw]
    drifts: tuple[Drift, ...] = ()  # only after a command, and only while it stands
    extras: dict[str, Raw] = {}


class PastCommand(Struct, frozen=True):
    revision: Seconds
    title: str
    standing: Standing
    summary: tuple[Line, ...] | None  # stands for the events where they are too many to read
    events: tuple[Record, ...]

    @property
    def lines(self) -> tuple[Line, ...]:
        return self.summary or tuple(event.line for event in self.events)


class Receipt(Struct, frozen=True):
    """How a request with an id was carried out, so that a repeat gets the same reply."""

    fingerprint: int
    kind: Literal["do", "undo", "redo"]
    command: Seconds
    revision: Seconds


class Excerpt(Struct, frozen=True):
    """A command with only some of its events, for one that may have too many to show."""

    command: PastCommand
    start: int
    total: int


class Question(Struct, frozen=True, kw_only=True, omit_defaults=True):
    id: int = 0
    key: str = ""  # its place in its command, which stays the same however often that is run
    fits: str = ""  # what an answer depends on, so that one given for other dice is not used
    title: str = ""
    so_far: tuple[Line, ...] = ()
    so_far_for_player: tuple[Line, ...] = ()
    character: int | None
    name: str
    label: str
    text: str
    for_player: bool
    withheld: bool = False  # it would be her player's, but it tells of someone hidden
    dice: str | None = None
    needs_faces: bool = False
    options: tuple[str, ...] = ()
    spelled: dict[str, str] = {}  # any of those that people read otherwise
    default: str | None = None
    previews: dict[str, str] = {}
    fatal: tuple[str, ...] = ()  # the options that kill
    pips: tuple[int, ...] = ()
    pool: int = 0
    figure: str = ""
