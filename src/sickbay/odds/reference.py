"""Every answer in turn, through the real rules and with the default choices.

Slow and plain, it is what the fast paths are tested against, and what answers where there is none.
"""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Iterator
from functools import lru_cache
from itertools import product
from math import prod
from typing import Any, TypeVar

from sickbay.core.asking import Choice, Roll, Target
from sickbay.core.character import Character
from sickbay.core.context import Context
from sickbay.core.dice import Dice, Throw
from sickbay.core.errors import OverLimit
from sickbay.core.game import Game
from sickbay.exp import tables

T = TypeVar("T")
Chances = dict[T, float]
Finish = Callable[[Any, int, int], Chances[str] | None]
Leap = Callable[[Any, int, int], tuple[int, Chances[Any]] | None]

# Rolls that a table reads alike are tried once; so are those that bear on nobody's life or death.
_READ_AS: dict[str, Callable[[int], Hashable]] = {
    "malfunction": lambda total: tables.look_up(tables.MALFUNCTIONS, total),
    "severity": lambda total: tables.look_up(tables.SEVERITY, total),
    **dict.fromkeys(("control", "peripheral", "insight"), lambda total: None),
}


def too_large(smaller: str) -> OverLimit:
    return OverLimit(f"That question is too large to answer exactly. Ask about {smaller}.")


def merged(weighted: Iterable[tuple[T, float]]) -> Chances[T]:
    chances: defaultdict[T, float] = defaultdict(float)
    for outcome, chance in weighted:
        chances[outcome] += chance
    return dict(chances)


@lru_cache(maxsize=1024)
def _throws(label: str, dice: Dice, target: Target | None, needs_faces: bool) -> list[tuple[Throw, float]]:
    number = prod(dice.sides)
    if needs_faces or (len(dice.sides) == 1 and label == "damage"):
        every = product(*(range(1, sides + 1) for sides in dice.sides))
        return [(dice.throw(sum(faces), faces), 1 / number) for faces in every]
    read = _READ_AS.get(label) or (target.met_by if target else int)
    standing_for: dict[Hashable, int] = {}
    ways = merged((standing_for.setdefault(read(total), total), ways) for total, ways in dice.ways().items())
    return [(dice.throw(total), ways / number) for total, ways in ways.items()]


class _Path:
    """Follows the throws that it is given. Past them it takes the first, and notes the others for later."""

    def __init__(self, given: tuple[Throw, ...], chance: float) -> None:
        self.taken: list[Throw] = []
        self.given, self.chance = given, chance
        self.forks: list[tuple[tuple[Throw, ...], float]] = []

    def roll(self, roll: Roll) -> Throw:
        if len(self.taken) < len(self.given):
            throw = self.given[len(self.taken)]
        else:
            (throw, chance), *others = _throws(roll.label, roll.dice, roll.target, roll.needs_faces)
            self.forks += [((*self.taken, other), self.chance * odds) for other, odds in others]
            self.chance *= chance
        self.taken.append(throw)
        return throw

    def choose(self, choice: Choice[Any]) -> str:
        return choice.default

    def attends(self, who: Character, label: str) -> bool:
        return False

    def passes(self, roll: Roll, times: int) -> int:
        return 0  # only insight is ever tallied


def every_outcome(rule: Callable[[Context], T], now: int = 0) -> Iterator[tuple[T, float]]:
    forks: list[tuple[tuple[Throw, ...], float]] = [((), 1.0)]
    while forks:
        path = _Path(*forks.pop())
        yield rule(Context(path, now)), path.chance
        forks += path.forks


def after_a_hit(game: Game[Any], before: Chances[Any], dice: Dice, kind: str) -> Chances[Any]:
    def outcomes(character: Any) -> Iterator[tuple[Any, float]]:
        def hit(context: Context) -> Any:
            blow = context.roll(character, "damage", dice, "", needs_faces=game.damage_needs_faces)
            return game.hit(character, blow, kind, context) if blow.total else character

        return every_outcome((lambda context: character) if character.death else hit)

    return merged((after, chance * odds) for one, chance in before.items() for after, odds in outcomes(one))


def after_time(
    game: Game[Any],
    character: Any,
    seconds: int,
    now: int,
    read: Callable[[Any], str],
    *,
    finish: Finish | None = None,
    leap: Leap | None = None,
    most_steps: float = float("inf"),
) -> Chances[str]:
    """The chance of each thing that `read` can say of her afterwards.

    A fast path may `finish` the whole span from some state, or `leap` over a part of it.
    """
    end, results = now + seconds, defaultdict[str, float](float)
    moments = {now: {game.begin_span(character, character.resting): 1.0}}
    while moments:
        now = min(moments)
        for one, chance in moments.pop(now).items():
            if one.death or now == end:
                results[read(one)] += chance
            elif finish and (finished := finish(one, now, end - now)):
                most_steps -= 20
                for outcome, odds in finished.items():
                    results[outcome] += chance * odds
            else:
                step, afters = (leap and leap(one, now, end - now)) or _next_moment(game, one, now, end - now)
                most_steps -= len(afters)
                later = moments.setdefault(now + step, {})
                for after, odds in afters.items():
                    later[after] = later.get(after, 0) + chance * odds
            if most_steps < 0:
                raise too_large("a shorter time")
    return dict(results)


def _next_moment(game: Game[Any], character: Any, now: int, left: int) -> tuple[int, Chances[Any]]:
    due_in = game.next_due(character, left, Context(_Path((), 1), now))
    step = left if due_in is None else min(left, due_in)
    return step, merged(every_outcome(lambda context: game.advance(character, step, context), now + step))
