"""Dice, how they fell, and real dice as people type them."""

import re
from collections import Counter
from functools import lru_cache
from itertools import accumulate, groupby
from operator import sub

from msgspec import Struct

from sickbay.core.errors import Malformed
from sickbay.core.words import count, quoted

_ALL_ZEROS = {("00", 100): 100, ("000", 1000): 1000}


class Dice(Struct, frozen=True, cache_hash=True):
    """(the dice + `modifier`) × `times` / `over`, rounded up. With no dice at all, it is a plain number.

    `sides` has an entry for each die. Where only some of them are multiplied, as in 2d6+1d4×10, `parts`
    holds the same dice again, term by term.
    """

    sides: tuple[int, ...]
    modifier: int = 0
    times: int = 1
    over: int = 1
    parts: tuple["Dice", ...] = ()

    @lru_cache(maxsize=256)  # noqa: B019 (dice are small values, and one hit spells them out five times)
    def __str__(self) -> str:
        if not self.sides:
            return str(self.modifier)
        groups = ((len(list(same)), sides) for sides, same in groupby(self.sides))
        terms = [str(part) for part in self.parts]
        terms = terms or [f"{number if number > 1 else ''}d{sides}" for number, sides in groups]
        text = "+".join(terms) + (f"{self.modifier:+}" if self.modifier else "")
        if self.is_scaled and (len(terms) > 1 or self.modifier):
            text = f"({text})"
        if self.times != 1:
            text += f"×{self.times}"
        return f"{text}/{self.over}" if self.over != 1 else text

    @property
    def is_scaled(self) -> bool:
        return self.times != 1 or self.over != 1

    @property
    def is_plain(self) -> bool:
        """Whether it is just dice and a modifier."""
        return not self.parts and not self.is_scaled

    @property
    def needs_faces(self) -> bool:
        """Whether the dice's sum alone is too little to work the total out from."""
        return len(self.parts) > 1 or self.parts[0].needs_faces if self.parts else False

    @property
    def bare(self) -> "Dice":
        """What a player picks up and rolls."""
        return Dice(self.sides)

    @property
    def caution(self) -> str | None:
        if 66 in self.sides:
            return "d66 is one die of 66 sides here, not Traveller's two six-sided dice for tens and units"
        return None

    def scaled(self, subtotal: int) -> int:
        return -(-(subtotal + self.modifier) * self.times // self.over)

    def value(self, natural: int, faces: tuple[int, ...] | None) -> int:
        """What the dice come to, which may be below 0."""
        if len(self.parts) < 2:
            return self.scaled(self.parts[0].value(natural, faces) if self.parts else natural)
        assert faces, "several parts need their faces"
        subtotal = 0
        for part in self.parts:
            own, faces = faces[: len(part.sides)], faces[len(part.sides) :]
            subtotal += part.value(sum(own), own)
        return self.scaled(subtotal)

    def throw(self, natural: int, faces: tuple[int, ...] | None = None) -> "Throw":
        is_plain = self.times == 1 == self.over and not self.parts
        total = natural + self.modifier if is_plain else self.value(natural, faces)
        return Throw(self, faces, natural, total if total > 0 else 0)

    @property
    def lowest(self) -> int:
        return self.value(len(self.sides), (1,) * len(self.sides))

    @property
    def highest(self) -> int:
        return self.value(sum(self.sides), self.sides)

    @property
    @lru_cache(maxsize=256)  # noqa: B019 (as above)
    def span(self) -> tuple[int, int]:
        """The least and the most that a throw's total can be."""
        return max(0, self.lowest), max(0, self.highest)

    def ways(self) -> Counter[int]:
        """In how many ways the dice can show each natural total."""
        return _ways(self.sides)


@lru_cache(maxsize=64)
def _ways(sides: tuple[int, ...]) -> Counter[int]:
    ways = [1]  # from the lowest total up
    for highest in sides:
        up_to = list(accumulate(ways + [0] * (highest - 1)))
        ways = list(map(sub, up_to, [0] * highest + up_to))
    return Counter(dict(enumerate(ways, len(sides))))


class Throw(Struct, frozen=True, gc=False):
    """How dice fell: `natural` is what they show, and `total` what that comes to, never below 0."""

    dice: Dice
    faces: tuple[int, ...] | None
    natural: int
    total: int

    def __str__(self) -> str:
        """As `--roll` takes it."""
        return "+".join(map(str, self.faces)) if self.faces else str(self.natural)


def d(sides: int, number: int = 1) -> Dice:
    """`d(6, 2)` is 2d6."""
    return Dice((sides,) * number)


def read_throw(text: str, dice: Dice, *, needs_faces: bool = False) -> Throw:
    """Read real dice: their total before any modifier (`11`), or their faces (`4+4+3`)."""
    parts = re.split(r"\s*\+\s*|\s+", text.strip())
    if not all(re.fullmatch(r"[0-9]{1,9}", part) for part in parts):
        raise Malformed(f"{quoted(text)} is not a roll. Give the dice's total (11) or their faces (4+4+3).")
    if len(parts) == len(dice.sides):
        faces = tuple(_face(part, sides) for part, sides in zip(parts, dice.sides, strict=True))
        return dice.throw(sum(faces), faces)

    if len(parts) > 1 or needs_faces or dice.needs_faces:
        example = "+".join(str(min(sides, 4)) for sides in dice.sides[:12])
        raise Malformed(
            f"{dice.bare} needs {count(len(dice.sides), 'face')}, as in {example}, not {quoted(text)}."
        )
    natural, lowest, highest = int(parts[0]), len(dice.sides), sum(dice.sides)
    if not lowest <= natural <= highest:
        raise Malformed(
            f"{dice.bare} cannot come to {natural}. Give {lowest} to {highest}, before any modifier."
        )
    return dice.throw(natural)


def _face(text: str, sides: int) -> int:
    face = _ALL_ZEROS.get((text, sides), int(text))
    if not 1 <= face <= sides:
        zeros = {10: " (its 0 is 10)", 100: " (00 is 100)", 1000: " (000 is 1000)"}.get(sides, "")
        raise Malformed(f"A d{sides} cannot show {text}. Give 1 to {sides}{zeros}.")
    return face
