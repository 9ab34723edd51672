"""The context of a forecast's fights. It tells nothing, but counts the work, and can stop in mid-fight."""

from collections.abc import Callable, Iterator
from functools import lru_cache
from itertools import chain, product
from math import prod
from typing import Any

from sickbay.core import limits
from sickbay.core.asking import Computer, Roll, Target
from sickbay.core.character import Character
from sickbay.core.context import Unlogged
from sickbay.core.dice import Dice, Throw
from sickbay.core.errors import OverLimit
from sickbay.core.game import Game
from sickbay.core.stopping import stop_if_unwanted

_EVENTS_BETWEEN_LOOKS = 256
_MOST_THROWS = 4_096
_PICKED_AT_ONCE = 256


@lru_cache(maxsize=64)
def _every_throw(dice: Dice) -> list[Throw]:
    """None of them, where there are too many to make in advance."""
    if prod(dice.sides) > _MOST_THROWS:
        return []
    return [dice.throw(sum(faces), faces) for faces in product(*(range(1, top + 1) for top in dice.sides))]


class _Throws(dict[Dice, Iterator[Throw]]):
    """An endless stream for each kind of dice, begun when it is first wanted."""

    def __init__(self, handfuls: Callable[[Dice], Iterator[list[Throw]]]) -> None:
        self._handfuls = handfuls

    def __missing__(self, dice: Dice) -> Iterator[Throw]:
        self[dice] = chain.from_iterable(self._handfuls(dice))
        return self[dice]


class Metered(Unlogged):
    def __init__(self, game: Game[Any], seed: str, now: int) -> None:
        super().__init__(game, now)
        self._computer, self._throws = Computer(seed), _Throws(self._handfuls)

    def begin_a_fight(self, now: int) -> None:
        self.now, self.logged, self.thrown = now, 0, 0

    def _handfuls(self, dice: Dice) -> Iterator[list[Throw]]:
        """Where the dice can fall in few enough ways, it makes each throw once, and picks among them."""
        every, pick = _every_throw(dice), self._computer.generator.choices
        while True:
            handful = pick(every, k=_PICKED_AT_ONCE) if every else [self._computer.throw(dice)]
            self.thrown += len(handful) * len(dice.sides)
            self.look()
            yield handful

    # Each goes straight to the stream, since a call saved here is saved several times in every attack.

    def fall(self, label: str, dice: Dice, needs_faces: bool = False, target: Target | None = None) -> Throw:
        return next(self._throws[dice])

    def roll(self, who: Character | None, label: str, dice: Dice, *makings: Any, **more: Any) -> Throw:
        return next(self._throws[dice])

    def check(self, roll: Roll) -> bool:
        assert roll.target
        return roll.target.met_by(next(self._throws[roll.dice]).total)

    def roll_to_hit(
        self, attacker: Character, target: Character, dice: Dice, /, *makings: Any, **more: Any
    ) -> Throw:
        return next(self._throws[dice])

    def damage_by(self, attacker: Character, target: Character, dice: Dice) -> Throw:
        return next(self._throws[dice])

    def log(self, *makings: Any, **more: Any) -> None:
        self.logged += 1
        if not self.logged % _EVENTS_BETWEEN_LOOKS:
            self.look()

    def look(self) -> None:
        stop_if_unwanted()
        if self.logged > limits.EVENTS_IN_A_FIGHT:
            raise OverLimit(
                f"One fight comes to over {limits.EVENTS_IN_A_FIGHT:,} events. "
                "Forecast a shorter fight, or one with fewer fighters."
            )
        if self.thrown > limits.DICE_PER_COMMAND:
            raise OverLimit(
                f"One fight comes to over {limits.DICE_PER_COMMAND:,} dice. "
                "Forecast a shorter fight, or one with fewer dice."
            )
