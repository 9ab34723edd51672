"""Dice notation, and real dice as people type them."""

import re
from collections import Counter
from functools import lru_cache
from itertools import groupby

from msgspec import Struct

from sickbay.core import limits
from sickbay.core.errors import Malformed, OverLimit
from sickbay.core.words import count, quoted

_TERM = re.compile(r"([0-9]*)d([0-9]*|%)|([0-9]+)")
_ALL_ZEROS = {("00", 100): 100, ("000", 1000): 1000}


class Dice(Struct, frozen=True):
    """One entry in `sides` for each die. With no dice at all, it is a plain number."""

    sides: tuple[int, ...]
    modifier: int = 0

    def __str__(self) -> str:
        if not self.sides:
            return str(self.modifier)
        groups = ((len(list(same)), sides) for sides, same in groupby(self.sides))
        text = "+".join(f"{number if number > 1 else ''}d{sides}" for number, sides in groups)
        return f"{text}{self.modifier:+}" if self.modifier else text

    def throw(self, natural: int, faces: tuple[int, ...] | None = None) -> "Throw":
        return Throw(self, faces, natural, max(0, natural + self.modifier))

    def ways(self) -> Counter[int]:
        """In how many ways the dice can show each natural total."""
        return _ways(self.sides)


@lru_cache(maxsize=64)
def _ways(sides: tuple[int, ...]) -> Counter[int]:
    ways = Counter({0: 1})
    for highest in sides:
        before, ways = ways, Counter()
        for total, number in before.items():
            for face in range(1, highest + 1):
                ways[total + face] += number
    return ways


class Throw(Struct, frozen=True, gc=False):
    """How dice fell: `natural` is before the modifier, and `total` after it, never below 0."""

    dice: Dice
    faces: tuple[int, ...] | None
    natural: int
    total: int

    def __str__(self) -> str:
        """As `--roll` takes it."""
        return "+".join(map(str, self.faces)) if self.faces else str(self.natural)


def d(sides: int, number: int = 1) -> Dice:
    return Dice((sides,) * number)


D6, D10, D20, D100 = d(6), d(10), d(20), d(100)


@lru_cache(maxsize=256)
def parse_dice(text: str) -> Dice:
    """Read an amount: `17`, `4d12`, `2D`, `d%`, `5d8 + 10`."""
    if len(text) > limits.NOTATION_LENGTH:
        raise OverLimit(f"An amount is at most {limits.NOTATION_LENGTH} characters long.")
    first, *others = re.split(r"([+-])", text.lower().replace("−", "-"))
    if len(others) // 2 >= limits.TERMS:
        raise OverLimit(f"An amount has at most {limits.TERMS} terms. Add the plain numbers together.")
    if not first.strip() and others[:1] == ["-"]:
        raise _negative(text)

    sides: list[int] = []
    modifier = 0
    for sign, term in zip(["+", *others[::2]], [first, *others[1::2]], strict=True):
        match = _TERM.fullmatch(term.strip())
        if not match or match[0] == "d":
            raise Malformed(
                f"{quoted(text)} is not an amount. Give a whole number, or dice such as 4d12, 2D or 5d8+10."
            )
        if match[3]:
            modifier += int(sign + match[3])
        elif sign == "-":
            raise Malformed(f"{quoted(text)} takes dice away. Only a plain number can be subtracted.")
        else:
            sides += _group(match[1], match[2], already=len(sides))

    if not sides and modifier < 0:
        raise _negative(text)
    if abs(modifier) > limits.AMOUNT or sum(sides) + modifier > limits.AMOUNT:
        raise OverLimit(f"An amount can come to {limits.AMOUNT:,} at most. Give a smaller one.")
    return Dice(tuple(sides), modifier)


def _group(number_text: str, sides_text: str, already: int) -> list[int]:
    number = int(number_text or 1)
    sides = 100 if sides_text == "%" else int(sides_text or 6)
    if number < 1 or sides < 1:
        raise Malformed("Dice need at least one die with at least one side, as in 1d6.")
    if already + number > limits.DICE or sides > limits.SIDES:
        raise OverLimit(f"A roll has at most {limits.DICE:,} dice, of at most {limits.SIDES:,} sides.")
    return [sides] * number


def _negative(text: str) -> Malformed:
    return Malformed(f"{quoted(text)} is negative. An amount is 0 or more; to give points back, use heal.")


def read_throw(text: str, dice: Dice, *, needs_faces: bool = False) -> Throw:
    """Read real dice: their total before any modifier (`11`), or their faces (`4+4+3`)."""
    parts = re.split(r"\s*\+\s*|\s+", text.strip())
    if not all(re.fullmatch(r"[0-9]{1,9}", part) for part in parts):
        raise Malformed(f"{quoted(text)} is not a roll. Give the dice's total (11) or their faces (4+4+3).")
    if len(parts) == len(dice.sides):
        faces = tuple(_face(part, sides) for part, sides in zip(parts, dice.sides, strict=True))
        return dice.throw(sum(faces), faces)

    bare = Dice(dice.sides)
    if len(parts) > 1 or needs_faces:
        example = "+".join(str(min(sides, 4)) for sides in dice.sides[:12])
        raise Malformed(
            f"{bare} needs {count(len(dice.sides), 'face')}, as in {example}, not {quoted(text)}."
        )
    natural, lowest, highest = int(parts[0]), len(dice.sides), sum(dice.sides)
    if not lowest <= natural <= highest:
        raise Malformed(f"{bare} cannot come to {natural}. Give {lowest} to {highest}, before any modifier.")
    return dice.throw(natural)


def _face(text: str, sides: int) -> int:
    face = _ALL_ZEROS.get((text, sides), int(text))
    if not 1 <= face <= sides:
        zeros = {10: " (its 0 is 10)", 100: " (00 is 100)", 1000: " (000 is 1000)"}.get(sides, "")
        raise Malformed(f"A d{sides} cannot show {text}. Give 1 to {sides}{zeros}.")
    return face
