"""Every answer in turn, through the real rules and with the default choices.

Slow and plain, it is what a game's fast odds are tested against, and what answers where it has none.
"""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterator, Mapping
from functools import lru_cache, partial
from itertools import product
from math import inf, prod
from typing import TypeVar

from sickbay.core.asking import Roll, Target
from sickbay.core.character import C, Status
from sickbay.core.context import Context, Unlogged
from sickbay.core.dice import Dice, Throw
from sickbay.core.game import Game
from sickbay.core.parts.odds import Chances, FastOdds, Reading
from sickbay.mechanics import blows, ticking
from sickbay.mechanics.blows import Blow, Threat
from sickbay.odds.outcomes import merged, stop_if_unwanted, too_large

T = TypeVar("T")
_MOST_THROWS = 100_000
_MOST_PATHS_THROUGH_TIME = 200_000


class Budget:
    """How much work a question may take, and what to ask about if it takes more."""

    def __init__(self, steps: float = inf, smaller: str = "") -> None:
        self._left, self._smaller = steps, smaller

    def spend(self, steps: int) -> None:
        stop_if_unwanted()
        self._left -= steps
        if self._left < 0:
            raise too_large(self._smaller)


def passes_or_not(total: int, passes: bool) -> bool:
    return passes


@lru_cache(maxsize=256)
def throws(
    dice: Dice, needs_faces: bool = False, target: Target | None = None, read: Reading | None = None
) -> list[tuple[Throw, float]]:
    """Each way for the dice to fall, with its chance. Those that are `read` alike count as one."""
    number = prod(dice.sides)
    if needs_faces or dice.needs_faces or (len(dice.sides) == 1 and not read):
        if number > _MOST_THROWS:
            raise too_large("fewer or smaller dice")
        every = product(*(range(1, sides + 1) for sides in dice.sides))
        return [(dice.throw(sum(faces), faces), 1 / number) for faces in every]
    if sum(dice.sides) ** 2 > 100 * _MOST_THROWS:
        raise too_large("fewer or smaller dice")
    standing_for: dict[Hashable, int] = {}

    def stand_in(total: int) -> int:
        passes = bool(target and target.met_by(dice.throw(total).total))
        return standing_for.setdefault(read(total, passes) if read else total, total)

    chances = merged((stand_in(total), ways / number) for total, ways in dice.ways().items())
    return [(dice.throw(total), chance) for total, chance in chances.items()]


class _Path(Unlogged):
    """Follows the throws that it is given. Past them it takes the first, and notes the others for later."""

    def __init__(
        self,
        game: Game[C],
        now: int,
        given: tuple[Throw, ...],
        chance: float,
        read_alike: Mapping[str, Reading],
    ) -> None:
        super().__init__(game, now)
        self.taken: list[Throw] = []
        self.given, self.chance, self._read_alike = given, chance, read_alike
        self.forks: list[tuple[tuple[Throw, ...], float]] = []

    def fall(self, label: str, dice: Dice, needs_faces: bool = False, target: Target | None = None) -> Throw:
        return self._taken(dice, needs_faces and len(dice.sides) > 1, target, self._read_alike.get(label))

    def check(self, roll: Roll) -> bool:
        """The only roll of which the rule is sure to learn no more than whether it passes."""
        assert roll.target
        if (foregone := roll.foregone) is not None:
            return foregone
        read = self._read_alike.get(roll.label, passes_or_not)
        return roll.target.met_by(self._taken(roll.dice, False, roll.target, read).total)

    def _taken(self, dice: Dice, needs_faces: bool, target: Target | None, read: Reading | None) -> Throw:
        if len(self.taken) < len(self.given):
            throw = self.given[len(self.taken)]
        else:
            bare = Target(target.number, target.or_more) if target and read else None
            (throw, chance), *others = throws(dice, needs_faces, bare, read)
            self.forks += [((*self.taken, other), self.chance * odds) for other, odds in others]
            self.chance *= chance
        self.taken.append(throw)
        return throw


def every_outcome(
    game: Game[C],
    rule: Callable[[Context], T],
    now: int = 0,
    *,
    idle: tuple[str, ...] = (),
    budget: Budget | None = None,
) -> Iterator[tuple[T, float]]:
    """Rolls with the `idle` labels are tried just once, since whoever asks has no use for them."""
    read_alike = {**game.odds.read_alike, **dict.fromkeys(idle, _all_one)}
    forks: list[tuple[tuple[Throw, ...], float]] = [((), 1.0)]
    while forks:
        path = _Path(game, now, *forks.pop(), read_alike)
        yield rule(path), path.chance
        forks += path.forks
        if budget:
            budget.spend(1 + len(path.taken) // 2)


def after_a_rule(
    before: Chances[C], rule: Callable[[C, Context], C], game: Game[C], budget: Budget
) -> Chances[C]:
    """With no time passing, so how long an effect will last is all one."""

    def play(character: C, context: Context) -> C:
        return character if character.death else rule(character, context)

    return merged(
        (after, chance * odds)
        for one, chance in before.items()
        for after, odds in every_outcome(game, partial(play, one), idle=("duration",), budget=budget)
    )


def _all_one(total: int, passes: bool) -> None:
    return None


def after_a_hit(
    game: Game[C],
    before: Chances[C],
    dice: Dice,
    kind: str,
    threat: Threat | None = None,
    budget: Budget | None = None,
) -> Chances[C]:
    def hit(character: C, context: Context) -> C:
        save = threat.rolled([character], kind, context) if threat else None
        throw = context.roll(character, "damage", dice, "", needs_faces=game.wounds.needs_faces)
        return blows.land(game, character, Blow(throw, kind, save), context)

    return after_a_rule(before, hit, game, budget or Budget())


def chance_to_save(game: Game[C], character: C, threat: Threat) -> float:
    def saves(context: Context) -> bool:
        save = threat.rolled([character], "", context)
        return blows.saves(game, character, save.attribute, save.intensity, "", context)

    return merged(every_outcome(game, saves)).get(True, 0)


def after_time(
    game: Game[C],
    character: C,
    seconds: int,
    now: int,
    read: Callable[[C], str],
    fast: FastOdds[C] | None = None,
    budget: Budget | None = None,
) -> Chances[str]:
    """The chance of each thing that `read` can say of the character afterwards."""
    # Effects that tick together multiply the paths, though few end differently, and make each one dearer.
    most_paths = _MOST_PATHS_THROUGH_TIME / max(1, sum(bool(one.every) for one in character.effects))
    paths = Budget(most_paths if budget else inf, "a shorter time, or fewer effects")
    fast, budget = fast or FastOdds(game), budget or Budget()
    end, results = now + seconds, defaultdict[str, float](float)
    moments = {now: {game.time.begin_span(character, character.resting): 1.0}}
    while moments:
        now, fallen_due = min(moments), dict[tuple[C, int], Chances[C]]()
        for one, chance in moments.pop(now).items():
            if one.death or now == end:
                results[read(one)] += chance
            elif finished := _finished(game, fast, one, now, end - now):
                budget.spend(20)
                for outcome, odds in finished.items():
                    results[outcome] += chance * odds
            else:
                has_clocks = any(effect.every or effect.left for effect in one.effects)
                leap = None if has_clocks else fast.leap(one, now, end - now)
                step, afters = leap or _next_moment(game, one, now, end - now, paths, fallen_due)
                budget.spend(len(afters))
                later = moments.setdefault(now + step, {})
                for after, odds in afters.items():
                    later[after] = later.get(after, 0) + chance * odds
    return dict(results)


def _finished(game: Game[C], fast: FastOdds[C], character: C, now: int, left: int) -> Chances[Status] | None:
    """A game's fast way knows nothing of effects or scenes, so it counts only where none would act."""
    if character.scene_left is not None:
        return None
    if character.effects and (ticking.next_for_effects(game, character) or inf) <= left:
        return None
    statuses = fast.finish(character, now, left)
    if statuses and any(effect.heal for effect in character.effects):
        has_wounds = any(
            chance and game.statuses[one] not in ("well", "dead") for one, chance in statuses.items()
        )
        return None if has_wounds else statuses
    return statuses


def _next_moment(
    game: Game[C], character: C, now: int, left: int, paths: Budget, known: dict[tuple[C, int], Chances[C]]
) -> tuple[int, Chances[C]]:
    """The steps of `ticking.advance` one by one, so that each is taken once for all who come to the same."""
    due_in = ticking.next_due(game, character, left, Unlogged(game, now))
    step = left if due_in is None else min(left, due_in)

    def played(rule: Callable[[Context], C]) -> Chances[C]:
        return merged(every_outcome(game, rule, now + step, budget=paths))

    def fallen_due(one: C) -> Chances[C]:
        if (one, step) not in known:
            known[one, step] = played(partial(game.time.fall_due, one, step))
        return known[one, step]

    states = {character: 1.0}
    if step:
        older = ticking.counted_on(game, character, step, Unlogged(game, now + step))
        states = played(partial(ticking.acted_on, game, older, step))
    afters: Chances[C] = {}
    for one, chance in states.items():
        for after, odds in ({one: 1.0} if one.death else fallen_due(one)).items():
            afters[after] = afters.get(after, 0) + chance * odds
    return step, afters
