"""The computer's dice, for when it has millions to roll."""

from functools import lru_cache
from itertools import product
from math import floor, prod

from sickbay.core.asking import Computer, Roll
from sickbay.core.dice import Dice, Throw

_MOST_THROWS = 4_096


@lru_cache(maxsize=64)
def _every_throw(dice: Dice) -> tuple[Throw, ...]:
    if prod(dice.sides) > _MOST_THROWS:
        return ()
    return tuple(
        dice.throw(sum(faces), faces) for faces in product(*(range(1, top + 1) for top in dice.sides))
    )


class QuickDice(Computer):
    """Where the dice can fall in few enough ways, it makes each throw once, and picks among them."""

    def __init__(self, seed: str) -> None:
        super().__init__(seed)
        self.random = self._generator.random

    def roll(self, roll: Roll) -> Throw:
        if throws := _every_throw(roll.dice):
            return throws[floor(self.random() * len(throws))]
        return super().roll(roll)
