"""The computer's dice, for when it has millions to roll."""

from collections.abc import Iterator
from functools import lru_cache
from itertools import chain, count, product
from math import prod

from sickbay.core.asking import Computer, Roll
from sickbay.core.dice import Dice, Throw

_MOST_THROWS = 4_096
_PICKED_AT_ONCE = 64


@lru_cache(maxsize=64)
def _every_throw(dice: Dice) -> list[Throw]:
    return [dice.throw(sum(faces), faces) for faces in product(*(range(1, top + 1) for top in dice.sides))]


class QuickDice(Computer):
    """Where the dice can fall in few enough ways, it makes each throw once, and picks among them."""

    def __init__(self, seed: str) -> None:
        super().__init__(seed)
        self._throws: dict[Dice, Iterator[Throw]] = {}

    def roll(self, roll: Roll) -> Throw:
        if throws := self._throws.get(roll.dice):
            return next(throws)
        if prod(roll.dice.sides) > _MOST_THROWS:
            return super().roll(roll)
        every, pick = _every_throw(roll.dice), self._generator.choices
        self._throws[roll.dice] = chain.from_iterable(pick(every, k=_PICKED_AT_ONCE) for _ in count())
        return self.roll(roll)
