"""How a command is declared. The terminal, the library and the web table all read the one declaration.

A command is a frozen struct whose docstring is its help and whose fields are its parameters. A field's type
says how it is read. It is an argument, in order, unless it is annotated as an `Option`. A command that has a
field called `options` also takes those that the campaign's game declares for it.
"""

from collections.abc import Generator, Iterable, Mapping
from enum import Enum, auto
from functools import cache
from typing import Annotated, Any, ClassVar, Literal, Self, TypeVar, get_args, get_origin

from msgspec import Struct
from msgspec.structs import fields

from sickbay.commands.draft import Draft
from sickbay.commands.report import Report
from sickbay.core.character import Ref
from sickbay.core.errors import Illegal, Malformed
from sickbay.core.fields import Pairs, written
from sickbay.core.game import Game
from sickbay.core.words import listed, quoted

ANY_RULES = "any"  # for a command that is the same in every game
Refs = tuple[Ref, ...]
Numbers = int | tuple[int, ...]  # one stands by itself, so that it is stored as a plain number
Options = tuple[tuple[str, bool | int | str], ...]  # of a game's own, those that were given
OptionsType = type[Struct]  # in which a game declares those
Own = TypeVar("Own", bound=Struct)
Section = Literal[
    "The table", "The roster", "A fight", "Time", "Effects", "Attacks and turns", "History", "Files"
]


class ParameterKind(Enum):
    NAME = auto()
    NAMES = auto()
    TEXT = auto()
    NUMBER = auto()
    NUMBERS = auto()
    FLAG = auto()
    PAIRS = auto()


_KIND_OF_TYPE = {
    Ref: ParameterKind.NAME,
    Ref | None: ParameterKind.NAME,
    Refs: ParameterKind.NAMES,
    str: ParameterKind.TEXT,
    str | None: ParameterKind.TEXT,
    int: ParameterKind.NUMBER,
    int | None: ParameterKind.NUMBER,
    Numbers: ParameterKind.NUMBERS,
    bool: ParameterKind.FLAG,
    Pairs: ParameterKind.PAIRS,
}


class Option(Struct, frozen=True):
    """`--key VALUE` in the terminal, and a keyword argument in the library."""

    help: str
    shown_as: str = ""  # what stands for its value in the help
    choices: tuple[str, ...] = ()
    flag: str = ""  # where the terminal's word is one that Python keeps for itself
    has_own_limit: bool = False  # a number that the command checks, so a front end passes on any
    label: str = ""  # on the web table, for a game's own; else its key
    suggestions: tuple[str, ...] = ()  # that its box offers there
    is_a_list: bool = False  # of words apart by commas, to which giving it again adds


class Parameter(Struct, frozen=True):
    key: str
    kind: ParameterKind
    required: bool
    default: Any
    option: Option | None

    @property
    def label(self) -> str:
        return (self.option and self.option.label) or self.key.replace("_", " ").capitalize()

    @property
    def flag(self) -> str:
        return f"--{(self.option and self.option.flag) or self.key.replace('_', '-')}"

    @property
    def has_own_limit(self) -> bool:
        return bool(self.option and self.option.has_own_limit)

    def from_python(self, value: Any) -> object:
        """From what a program would pass: one name for several, a number for an amount, a dict of fields."""
        if value is None and not self.required:
            return self.default
        match self.kind:
            case ParameterKind.NAMES:
                return (value,) if isinstance(value, str | int) else tuple(value)
            case ParameterKind.NUMBERS:
                several = (
                    list(value) if isinstance(value, Iterable) and not isinstance(value, str) else [value]
                )
                return as_numbers(map(self._whole, several))
            case ParameterKind.TEXT:
                is_several = self.option and self.option.is_a_list and isinstance(value, list | tuple)
                return ",".join(map(str, value)) if is_several else str(value)
            case ParameterKind.PAIRS:
                return pairs_of(value)
            case ParameterKind.FLAG:
                return bool(value)
            case ParameterKind.NUMBER:
                return self._whole(value)
            case _:
                return value

    def _whole(self, value: object) -> int:
        if not isinstance(value, int):
            raise Malformed(f"{self.key} takes a whole number, not {quoted(str(value))}.")
        return value


def as_numbers(numbers: Iterable[int]) -> Numbers:
    several = tuple(numbers)
    return several if several[1:] else sum(several)


def each_number(numbers: Numbers) -> tuple[int, ...]:
    """But for any 0."""
    return tuple(filter(None, numbers if isinstance(numbers, tuple) else (numbers,)))


def pairs_of(values: Mapping[str, object]) -> Pairs:
    return tuple((key, written(value)) for key, value in values.items())


class Command(Struct, frozen=True):
    called: ClassVar[str]  # "end-scene", or within a group "odds hit"
    section: ClassVar[Section]  # of the terminal's help
    examples: ClassVar[tuple[str, ...]]
    belongs_to: ClassVar[str] = ""  # the title of the game that lists it among its own
    listing: ClassVar[str] = ""  # the heading in its help, if it has one, for what is `listed_in` each game

    @classmethod
    def parameters(cls) -> tuple[Parameter, ...]:
        return _parameters(cls)

    @classmethod
    def listed_in(cls, game: Game[Any]) -> Iterable[str]:
        return ()

    @classmethod
    def options_type(cls, game: Game[Any]) -> OptionsType | None:
        """Where a game declares its own options for it."""
        return None

    @classmethod
    def takes_options(cls) -> bool:
        return "options" in cls.__struct_fields__

    @classmethod
    def parameters_in(cls, game: Game[Any]) -> tuple[Parameter, ...]:
        own = cls.options_type(game)
        return options_in(own) if own else ()

    @classmethod
    def of(cls, values: Mapping[str, Any]) -> Self:
        """Any values that are none of its parameters' are taken for a game's own options."""
        keys = cls.__struct_fields__
        own = {key: value for key, value in values.items() if key not in keys}
        if own and not cls.takes_options():
            known = listed(parameter.key for parameter in cls.parameters()) or "nothing"
            raise Malformed(f"{cls.called} has no {listed(map(quoted, own), 'or')}. It takes {known}.")
        options = sorted(
            (key, value) for key, value in own.items() if value is not None and value is not False
        )
        given = {key: value for key, value in values.items() if key in keys}
        return cls(**given, **({"options": tuple(options)} if options else {}))

    @classmethod
    def from_python(cls, values: Mapping[str, object]) -> Self:
        values = dict(values)
        for one in cls.parameters():
            if one.required and one.key not in values:
                raise Malformed(f"{cls.called} needs {quoted(one.key)}. Give it.")
            if (value := values.pop(one.key, one.default)) is not one.default:
                values[one.key] = one.from_python(value)
        return cls.of(values)

    def with_options(self, kind: type[Own], game: Game[Any], **shared: object) -> Own:
        """The game's own struct, filled in with the options that were given."""
        declared = {parameter.key: parameter for parameter in _parameters(kind, only_options=True)}
        for key, value in getattr(self, "options", ()):
            if key not in declared:
                raise Illegal(f"{game.title} has no option {quoted(key)} for {self.called}. Leave that out.")
            shared[key] = declared[key].from_python(value)
        return kind(**shared)

    def require_offered_by(self, game: Game[Any]) -> None:
        if self.belongs_to and type(self) not in game.commands:
            raise Illegal(
                f"The command {self.called} belongs to {self.belongs_to}, and this is {game.title}."
            )

    def refs(self) -> Iterable[Ref]:
        """Everyone whom it names."""
        for parameter in self.parameters():
            value = getattr(self, parameter.key)
            if parameter.kind is ParameterKind.NAMES:
                yield from value
            elif parameter.kind is ParameterKind.NAME and value is not None:
                yield value


class Query(Command, frozen=True):
    """A command that only looks. It takes no lock, rolls no dice and leaves no history."""

    def answer(self, draft: Draft[Any]) -> Report:
        raise NotImplementedError

    def estimates(self, draft: Draft[Any]) -> Generator[Report, None, None]:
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

    def run(self, draft: Draft[Any]) -> None:
        """Find the characters, hand them to the game's rules, and name itself in `draft.title`."""
        raise NotImplementedError

    def as_query(self) -> Query | None:
        """What the terminal answers in its place, if it is given nothing to change."""
        return None

    def looking_again(self) -> "Change | None":
        """For a repeated request: a command that gives the same report, since the history keeps none."""
        return None


def options_in(struct: OptionsType) -> tuple[Parameter, ...]:
    return _parameters(struct, only_options=True)


@cache
def _parameters(struct: type[Struct], *, only_options: bool = False) -> tuple[Parameter, ...]:
    parameters = []
    for field in fields(struct):
        kind, option = get_args(field.type) if get_origin(field.type) is Annotated else (field.type, None)
        if option or not (only_options or field.name == "options"):
            parameters.append(
                Parameter(field.name, _KIND_OF_TYPE[kind], field.required, field.default, option)
            )
    return tuple(parameters)
