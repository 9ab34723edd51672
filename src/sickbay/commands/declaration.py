"""How a command is declared. The terminal, the library and the web table all read the one declaration.

A command is a frozen struct whose docstring is its help and whose fields are its parameters. A field's type
says how it is read. It is an argument, in order, unless it is annotated as an `Option`.
"""

from collections.abc import Generator, Iterable, Mapping
from enum import Enum, auto
from functools import cache
from typing import Annotated, Any, ClassVar, Literal, Self, get_args, get_origin

from msgspec import Struct
from msgspec.structs import fields

from sickbay.commands.draft import Draft
from sickbay.commands.report import Report
from sickbay.commands.roster import Ref
from sickbay.core.character import Character
from sickbay.core.fields import Pairs, written

Refs = tuple[Ref, ...]
Section = Literal[
    "The table", "The roster", "A fight", "Time", "Effects", "Attacks and turns", "History", "Files"
]


class Kind(Enum):
    NAME = auto()
    NAMES = auto()
    TEXT = auto()
    NUMBER = auto()
    FLAG = auto()
    PAIRS = auto()


_KIND_OF_TYPE = {
    Ref: Kind.NAME, Ref | None: Kind.NAME, Refs: Kind.NAMES, str: Kind.TEXT, str | None: Kind.TEXT,
    int: Kind.NUMBER, int | None: Kind.NUMBER, bool: Kind.FLAG, Pairs: Kind.PAIRS,
}  # fmt: skip


class Option(Struct, frozen=True):
    """`--key VALUE` in the terminal, and a keyword argument in the library."""

    help: str
    shown_as: str = ""  # what stands for its value in the help
    choices: tuple[str, ...] = ()
    flag: str = ""  # where the terminal's word is one that Python keeps for itself


class Parameter(Struct, frozen=True):
    key: str
    kind: Kind
    required: bool
    default: Any
    option: Option | None

    @property
    def flag(self) -> str:
        return f"--{(self.option and self.option.flag) or self.key.replace('_', '-')}"

    def from_python(self, value: Any) -> object:
        """From what a program would pass: one name for several, a number for an amount, a dict of fields."""
        if value is None and not self.required:
            return self.default
        match self.kind:
            case Kind.NAMES:
                return (value,) if isinstance(value, str | int) else tuple(value)
            case Kind.TEXT:
                return str(value)
            case Kind.PAIRS:
                return pairs_of(value)
            case Kind.FLAG:
                return bool(value)
            case _:
                return value


def pairs_of(values: Mapping[str, object]) -> Pairs:
    return tuple((key, written(value)) for key, value in values.items())


class Command(Struct, frozen=True):
    called: ClassVar[str]  # "end-scene", or within a group "odds hit"
    section: ClassVar[Section]  # of the terminal's help
    examples: ClassVar[tuple[str, ...]]
    lists_keys: ClassVar[Literal["", "character", "house", "effect", "weapon"]] = (
        ""  # in its help, for each game
    )

    @classmethod
    def parameters(cls) -> tuple[Parameter, ...]:
        return _parameters(cls)

    @classmethod
    def from_python(cls, values: Mapping[str, object]) -> Self:
        given = [one for one in cls.parameters() if values[one.key] is not one.default]
        return cls(**{one.key: one.from_python(values[one.key]) for one in given})

    def refs(self) -> Iterable[Ref]:
        """Everyone whom it names."""
        for parameter in self.parameters():
            value = getattr(self, parameter.key)
            if parameter.kind is Kind.NAMES:
                yield from value
            elif parameter.kind is Kind.NAME and value is not None:
                yield value


class Query(Command, frozen=True):
    """A command that only looks. It takes no lock, rolls no dice and leaves no history."""

    def answer(self, draft: Draft[Character]) -> Report:
        raise NotImplementedError

    def estimates(self, draft: Draft[Character]) -> Generator[Report, None, None]:
        """Ever better answers, for a question that takes a while. Closing it stops the work."""
        yield self.answer(draft)


class Change(Command, frozen=True):
    """A command that is one transaction and one undo. While it waits for answers, it is stored as it is."""

    always_kept: ClassVar[bool] = True  # else it enters the history only if it changes something
    rolls_dice: ClassVar[bool] = True  # whether its help lists the options for real dice
    secret: ClassVar[bool] = False  # no player is asked its rolls or sent its events
    told_as: ClassVar[Literal["events", "passing time", "arrivals", "its result"]] = "events"
    printable: ClassVar[bool] = False  # its report is a table, which the terminal offers as a PDF
    without_campaign: ClassVar[str] = ""  # the rule set under which the terminal plays it, if it names nobody

    def run(self, draft: Draft[Character]) -> None:
        """Find the characters, hand them to the game's rules, and name itself in `draft.title`."""
        raise NotImplementedError

    def as_query(self) -> Query | None:
        """What the terminal answers in its place, if it is given nothing to change."""
        return None

    def looking_again(self) -> "Change | None":
        """For a repeated request: a command that gives the same report, since the history keeps none."""
        return None


@cache
def _parameters(command: type[Command]) -> tuple[Parameter, ...]:
    parameters = []
    for field in fields(command):
        kind, option = get_args(field.type) if get_origin(field.type) is Annotated else (field.type, None)
        parameters.append(Parameter(field.name, _KIND_OF_TYPE[kind], field.required, field.default, option))
    return tuple(parameters)
