"""An effect: something that stays on a character, follows her clock, or stands between her and a blow."""

from itertools import takewhile
from math import prod
from typing import Annotated

from msgspec import Meta, Struct
from msgspec.structs import replace

from sickbay.core.durations import Seconds
from sickbay.core.words import YES

Pairs = tuple[tuple[str, str], ...]
Figures = tuple[tuple[str, int], ...]
Points = Annotated[int, Meta(ge=0, le=10**9)]
Ratio = tuple[Points, Annotated[int, Meta(ge=1, le=10**9)]]
DEATH = "dead"  # what `then` may name in place of an effect


class Recipe(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True, cache_hash=True):
    """An effect or a weapon before anyone has it. It carries all that it needs from the catalogue."""

    name: str
    parts: Pairs = ()  # as typed, so with dice still to roll and {MSTR} still to work out
    numbers: Pairs = ()  # its own names for use in braces, such as the height of a fall
    linked: tuple[tuple[str, "Recipe"], ...] = ()  # by the part that names it
    families: tuple[tuple[str, "Recipe | None"], ...] = ()  # what it is for them; None for nothing at all
    note: str = ""  # what is left to the referee

    def link(self, part: str) -> "Recipe | None":
        return dict(self.linked).get(part)

    @property
    def is_secret(self) -> bool:
        return dict(self.parts).get("secret", "").casefold() in YES

    @property
    def has_braces(self) -> bool:
        return any("{" in text for _, text in (*self.parts, *(self.numbers if self.linked else ())))

    def inheriting(self, numbers: Pairs) -> "Recipe":
        """With the numbers of what it follows before its own, but for those that it has settled itself."""
        settled = dict(takewhile(lambda number: number[1].isdecimal(), self.numbers))
        inherited = (number for number in numbers if number[0] not in settled)
        families = tuple((family, own and own.inheriting(numbers)) for family, own in self.families)
        return replace(self, numbers=(*inherited, *self.numbers), families=families)


class Effect(
    Struct,
    frozen=True,
    kw_only=True,
    omit_defaults=True,
    forbid_unknown_fields=True,
    gc=False,
    cache_hash=True,
):
    name: str
    left: Seconds | None = None  # None lasts until it is cleared
    for_scene: bool = False  # so that each hit puts its end off
    overtime: Seconds = 0  # the last of `left`, added for a unit that did not count; nothing ticks in it
    then: Recipe | None = None

    damage: str = ""
    heal: str = ""
    type: str = ""
    every: Seconds = 0
    since_tick: Seconds = 0

    absorbs: Points | None = None  # what is left in its pool
    capacity: Points = 0
    armour: Points = 0
    times: Ratio = (1, 1)
    against: tuple[str, ...] = ()
    excepted: tuple[str, ...] = ()

    out: bool = False
    shifts: Figures = ()  # by key, as in ("dex", -4)
    figures: Figures = ()  # of the game's other keys, as in ("rest", 2)
    secret: bool = False
    note: str = ""
    formula: Recipe | None = None  # for one with no end, whose numbers come from hers

    @property
    def protects(self) -> bool:
        return bool(self.absorbs or self.armour or self.times != (1, 1))

    @property
    def is_possible(self) -> bool:
        """For one that comes from outside."""
        ticks = bool(self.damage) + bool(self.heal)
        return (
            ticks == bool(self.every)
            and self.since_tick < (self.every or 1)
            and 0 not in (self.left, self.absorbs)
            and not (self.overtime and self.left is None)
        )

    def covers(self, names: frozenset[str]) -> bool:
        """Whether its pool, armour and multiplier apply to the one type of damage that has these names."""
        return not (self.against and names.isdisjoint(self.against)) and names.isdisjoint(self.excepted)

    def ticks_within(self, seconds: int) -> int:
        ticking = seconds if self.left is None else max(0, min(seconds, self.left - self.overtime))
        return (self.since_tick + ticking) // self.every if self.every else 0


Effects = tuple[Effect, ...]  # oldest first


def keep_her_out(effects: Effects) -> bool:
    return any(effect.out for effect in effects)


def shift_of(key: str, effects: Effects) -> int:
    """All their shifts of one key, summed."""
    return sum(amount for effect in effects for shifted, amount in effect.shifts if shifted == key)


def figures_of(key: str, effects: Effects) -> list[int]:
    """The figure of each that has one under this key. A switch that is off has 0."""
    return [figure for effect in effects for own, figure in effect.figures if own == key]


def rest_multiplier(effects: Effects) -> int:
    """Of natural healing, in a game that has the key `REST`."""
    return prod(figures_of("rest", effects)) if effects else 1
