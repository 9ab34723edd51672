"""How a rule asks for a roll or a choice without knowing who will answer."""

from collections.abc import Callable
from random import Random
from typing import Any, Generic, Protocol, TypeVar

from msgspec import Struct

from sickbay.core.character import Character
from sickbay.core.dice import Dice, Throw
from sickbay.core.errors import Malformed
from sickbay.core.words import fold, listed, quoted

T = TypeVar("T")


class Labels(Struct, frozen=True, kw_only=True):
    """The names by which `--roll` and `--choose` know a game's questions, by who may answer them."""

    players_rolls: tuple[str, ...] = ()
    referees_rolls: tuple[str, ...] = ()
    players_choices: tuple[str, ...] = ()
    referees_choices: tuple[str, ...] = ()
    always_asked: tuple[str, ...] = ()  # at the web table, even with the computer's dice

    @property
    def rolls(self) -> tuple[str, ...]:
        return (
            "damage",
            *self.players_rolls,
            "healing",
            *self.referees_rolls,
            "create",
            "duration",
            "intensity",
            "roll",
        )

    @property
    def choices(self) -> tuple[str, ...]:
        return (*self.players_choices, *self.referees_choices)

    def plus(self, other: "Labels") -> "Labels":
        both = ((key, (*getattr(self, key), *getattr(other, key))) for key in self.__struct_fields__)
        return Labels(**{key: tuple(dict.fromkeys(labels)) for key, labels in both})

    def is_players(self, label: str) -> bool:
        return label == "healing" or label in self.players_rolls or label in self.players_choices


class Unanswered(Exception):
    """A rule has asked for something that a person has yet to give."""


class Target(Struct, frozen=True, gc=False):
    """What the dice must come to. `basis` is the rulebook's sum for that, with {} for each of `figures`."""

    number: int
    or_more: bool
    basis: str = ""
    figures: tuple[object, ...] = ()

    def __str__(self) -> str:
        return f"{self.number} or {'more' if self.or_more else 'less'}"

    def met_by(self, total: int) -> bool:
        return total >= self.number if self.or_more else total <= self.number

    def chance(self, dice: Dice) -> float:
        ways = dice.ways()
        return (
            sum(number for total, number in ways.items() if self.met_by(dice.throw(total).total))
            / ways.total()
        )


def worded(words: str, figures: tuple[object, ...]) -> str:
    return words.format(*figures) if figures else words


def at_most(number: int, basis: str = "", *figures: object) -> Target:
    return Target(number, False, basis, figures)


def at_least(number: int, basis: str = "", *figures: object) -> Target:
    return Target(number, True, basis, figures)


class Roll(Struct, frozen=True, gc=False):
    """`stake` finishes the sentence "Roll d100 …": "to stay up", "for damage"."""

    who: Character | None
    label: str
    dice: Dice
    stake: str
    target: Target | None = None
    needs_faces: bool = False
    about: Character | None = None  # the patient, when her healer rolls
    by_attacker: bool = False  # then it is hers to roll, and tells her nothing of whom it is `about`

    def __str__(self) -> str:
        if self.target and not self.by_attacker:
            return f"{self.dice}, {self.target} {self.stake}"
        asked = f"{self.dice.bare} {self.stake}{', face by face' if self.needs_faces else ''}"
        if self.dice == self.dice.bare:
            return asked
        return f"{asked} (just the dice: Sickbay works out {self.dice})"

    @property
    def foregone(self) -> bool | None:
        """The result of a check that the dice cannot alter, else None."""
        if not (target := self.target):
            return None
        lowest, highest = self.dice.span
        on_lowest = target.met_by(lowest)
        return on_lowest if on_lowest == target.met_by(highest) else None

    @property
    def chance(self) -> float:
        """Of passing. What is not a check cannot be failed."""
        return self.target.chance(self.dice) if self.target else 1.0


class Choice(Struct, Generic[T], frozen=True):
    """`read` turns an answer into its result, or refuses it; `preview` puts that result in words."""

    who: Character | None
    label: str
    stake: str
    options: tuple[str, ...]
    default: str
    read: Callable[[str], T]
    preview: Callable[[T], str] | None = None
    matters: bool = True  # nobody is prompted when every answer comes to the same
    pips: tuple[int, ...] = ()  # if given, the answer is an option for each of these dice
    pool: int = 0  # if given, the answer shares this many points among the options
    figure: str = ""  # if given, the options are places on this kind of body
    about: Character | None = None
    for_referee: bool = False  # this time, though its label is a player's
    kills: Callable[[T], bool] | None = None

    def __str__(self) -> str:
        return self.stake


def one_of(text: str, options: tuple[str, ...]) -> str:
    for option in options:
        if fold(option) == fold(text):
            return option
    raise Malformed(f"{quoted(text)} is not an option here. Choose {listed(options, 'or')}.")


class Answerer(Protocol):
    """Whoever answers: the computer, or the table."""

    def roll(self, roll: Roll) -> Throw: ...

    def choose(self, choice: Choice[Any]) -> str: ...

    def attends(self, who: Character, label: str) -> bool:
        """Whether a person has typed, or wants to be asked for, these rolls one by one."""

    def passes(self, roll: Roll, times: int) -> int:
        """How many of a long run of unattended checks succeed."""


class Computer:
    """Seeded dice and the default choices."""

    def __init__(self, seed: int | str | None = None) -> None:
        self.generator = Random(seed)

    def reseed(self, seed: str) -> None:
        self.generator.seed(seed)

    def roll(self, roll: Roll) -> Throw:
        return self.throw(roll.dice)

    def throw(self, dice: Dice) -> Throw:
        random = self.generator.random
        faces = tuple([int(random() * sides) + 1 for sides in dice.sides])
        return dice.throw(sum(faces), faces)

    def choose(self, choice: Choice[Any]) -> str:
        return choice.default

    def attends(self, who: Character, label: str) -> bool:
        return False

    def passes(self, roll: Roll, times: int) -> int:
        from numpy.random import default_rng  # slow to import, and only the ageless come here

        return int(default_rng(self.generator.getrandbits(64)).binomial(times, roll.chance))
