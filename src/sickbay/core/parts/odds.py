"""What a game may offer in place of trying every roll in turn."""

from collections.abc import Callable, Hashable, Mapping
from typing import ClassVar, Generic, TypeVar

from msgspec import Struct

from sickbay.core.character import C, Status
from sickbay.core.dice import Dice, Throw
from sickbay.core.errors import Illegal
from sickbay.core.parts.part import Part

T = TypeVar("T")
Chances = dict[T, float]


Reading = Callable[[int, bool], Hashable]  # of a roll's total, and of whether it passes


class Saving(Struct, Generic[C], frozen=True):
    chance: Callable[[C], float]  # that she saves, as she then is
    half: bool


class StandIn(Struct, Generic[C], frozen=True):
    """One who only adds up her damage, for someone whose wounds take too many rolls to follow."""

    character: C
    statuses: Callable[[C], Chances[Status]]  # the real one's, when the stand-in has come to that
    saves_alike: Callable[[C], bool]  # whether the real one is sure to have the stand-in's scores by then


class Lifespan(Struct, frozen=True):
    deaths: Chances[int]  # by age, in seconds
    outlives: float  # the chance of living past the span that was asked about
    year: int  # the seconds that count as one
    unit: str


class FastOdds(Part[C]):
    """Any game has exact odds, by trying every roll through its rules. This is for where that is too slow.

    Each answer must be the one that the rules would give. None leaves the question to them.
    """

    # By a roll's label, what the rules read in it. Totals that are read alike are tried once.
    read_alike: ClassVar[Mapping[str, Reading]] = {}

    def after_hits(
        self, character: C, dice: Dice, times: int, kind: str, saving: Saving[C] | None = None
    ) -> Chances[Status] | None:
        """Her statuses after so many hits of a type, each of which meets her protections."""
        return None

    def after_attacks(
        self, character: C, harm: Callable[[C], Chances[Throw]], times: int, kind: str
    ) -> Chances[Status] | None:
        """`harm` is what one attack does to the target as she then is, with a miss as 0."""
        return None

    def apart_from_wounds(self, character: C) -> Hashable:
        """The same for any two states of hers that are as easy to hit, with the same immunities and saves."""
        return character

    def unforeseen(self, character: C) -> C:
        """Without any rolls that were made for her in advance, which the odds must not give away."""
        return character

    def stand_in(self, character: C) -> StandIn[C] | None:
        """Someone simpler, on whom attacks can be followed in her place."""
        return None

    def finish(self, character: C, now: int, left: int) -> Chances[Status] | None:
        """Her statuses at the end of a wait with `left` seconds to run, in which no effect will act."""
        return None

    def leap(self, character: C, now: int, left: int) -> tuple[int, Chances[C]] | None:
        """Some of those seconds, and the states after them."""
        return None

    def damage_to_scrap(self, character: C) -> Chances[int] | None:
        """For one who wears out by chance, and not at a set number."""
        return None

    def lifespan(self, character: C, seconds: int) -> Lifespan:
        """When old age would kill her, within so many seconds."""
        raise Illegal("Nobody dies of old age in this game.")
