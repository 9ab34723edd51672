"""A hit, in order: immunity, the saving roll, pools, armour, multipliers, and at last the body."""

from collections.abc import Callable, Sequence
from functools import lru_cache
from math import gcd, prod
from typing import TypeVar

from msgspec import Struct
from msgspec.structs import replace

from sickbay.core.character import SCENE_LENGTH, C, Character
from sickbay.core.context import Context
from sickbay.core.dice import Dice, Throw
from sickbay.core.effect import Effect, Effects
from sickbay.core.events import Noted
from sickbay.core.game import Game
from sickbay.mechanics.events import Absorbed, Armoured, Halved, Multiplied

Number = TypeVar("Number")  # the odds pass whole arrays
_NO_DAMAGE, SAVED = Noted("takes no damage"), Noted("saves, and is unharmed")


class Save(Struct, frozen=True, gc=False):
    attribute: str
    intensity: int
    half: bool = False  # a save halves the damage, where otherwise it stops it all
    against: str = ""


class Threat(Struct, frozen=True):
    """A save whose intensity is still to be rolled."""

    attribute: str
    intensity: Dice
    half: bool = False

    def __str__(self) -> str:
        return f"{self.attribute}:{self.intensity}"

    def rolled(self, targets: Sequence[Character], against: str, context: Context) -> Save:
        """Once, for all the targets."""
        who = targets[0] if len(targets) == 1 else None
        intensity = context.roll(who, "intensity", self.intensity, "for the intensity").total
        return Save(self.attribute, intensity, self.half, against)


class Blow(Struct, frozen=True, gc=False):
    throw: Throw
    kind: str = ""
    save: Save | None = None
    non_lethal: bool = False


class Protection(Struct, frozen=True, gc=False):
    """All that stands between one type of damage and a body."""

    effects: Effects
    armour: int
    by_nature: int
    above: int
    below: int

    @property
    def pool(self) -> int:
        return sum(effect.absorbs or 0 for effect in self.effects)

    @property
    def is_immunity(self) -> bool:
        return not self.above

    def multiplied(self, points: Number) -> Number:
        """Every multiplier at once, rounded up."""
        return -(-points * self.above // self.below)  # type: ignore[operator, no-any-return]

    def past_armour(self, points: int) -> int:
        """What is left of the points that get past the pools."""
        return self.multiplied(max(0, points - self.armour))


NO_PROTECTION = Protection((), 0, 1, 1, 1)


def protection(game: Game[C], target: C, kind: str) -> Protection:
    types = game.types_in(kind)
    effects = target.effects and tuple([one for one in target.effects if one.protects and one.covers(types)])
    by_nature = game.bodys_multiplier(target, types)
    if not effects:
        return _natural(by_nature)
    above = by_nature * prod([effect.times[0] for effect in effects])
    below = prod([effect.times[1] for effect in effects])
    shared = gcd(above, below)
    return Protection(
        effects, sum([one.armour for one in effects]), by_nature, above // shared, below // shared
    )


@lru_cache
def _natural(multiplier: int) -> Protection:
    return NO_PROTECTION if multiplier == 1 else Protection((), 0, multiplier, multiplier, 1)


def halved(points: Number) -> Number:
    """A half rounds up: 27 becomes 14."""
    return (points + 1) // 2  # type: ignore[operator, return-value]


def after_save(game: Game[C], target: C, points: int, save: Save, context: Context) -> int | None:
    """A save stops all the harm, or half of it. None if it stops all."""
    if not game.saves(target, save.attribute, save.intensity, save.against, context):
        return points
    if save.half:
        context.log(target, Halved(points, halved(points)))
        return halved(points)
    context.log(target, SAVED)
    return None


def land(
    game: Game[C], target: C, blow: Blow, context: Context, locate: Callable[[C], None] | None = None
) -> C:
    """Whatever is left after each step is the hit, for shock and all else."""
    guard = protection(game, target, blow.kind) if blow.kind or target.effects else NO_PROTECTION
    throw = blow.throw
    points: int | None = throw.total
    if guard is not NO_PROTECTION and guard.is_immunity:
        log_immunity(target, guard, blow.kind, context)
        return target
    if blow.save:
        points = after_save(game, target, throw.total, blow.save, context)
    if points is None:
        return target
    if locate:
        locate(target)
    if points and guard is not NO_PROTECTION:
        target, points = _through(game, target, points, guard, blow.kind, context)
    if not points:
        context.log(target, _NO_DAMAGE)
        return target
    if points != throw.total:
        throw = Throw(throw.dice, throw.faces, throw.natural, points)
    if target.effects:
        target = _with_scene_prolonged(target)
    return (game.subdue if blow.non_lethal else game.hit)(target, throw, blow.kind, context)


def log_immunity(target: Character, guard: Protection, kind: str, context: Context) -> None:
    causes = tuple(effect for effect in guard.effects if not effect.times[0])
    context.log(target, Multiplied(causes, not guard.by_nature, kind, "0", 0, 0))


def _through(
    game: Game[C], target: C, points: int, guard: Protection, kind: str, context: Context
) -> tuple[C, int]:
    """An effect whose pool this hit empties still lends it its armour and its multiplier. (Our ruling.)"""
    for pool in guard.effects:
        if pool.absorbs and points:
            taken = min(points, pool.absorbs)
            points -= taken
            context.log(target, Absorbed(pool, taken, points))
            left = replace(pool, absorbs=pool.absorbs - taken) if taken < pool.absorbs else None
            target = swap(game, target, pool, left, context)
    for effect in guard.effects:
        if effect.armour and points:
            before, points = points, max(0, points - effect.armour)
            context.log(target, Armoured(effect, before, points))
    if points and guard.above != guard.below:
        before, points = points, guard.multiplied(points)
        causes = tuple([effect for effect in guard.effects if effect.times != (1, 1)])
        factor = f"{guard.above}/{guard.below}" if guard.below > 1 else str(guard.above)
        context.log(target, Multiplied(causes, guard.by_nature != 1, kind, factor, before, points))
    return target, points


def swap(game: Game[C], character: C, old: Effect, new: Effect | None, context: Context) -> C:
    """Change one of her effects where it stands, or with None end it."""
    effects = [new if effect.name == old.name else effect for effect in character.effects]
    after = replace(character, effects=tuple(filter(None, effects)))
    if old.out:
        context.log_status(after, game.status(character), game.status(after), game.statuses)
    return after


def _with_scene_prolonged(target: C) -> C:
    """A scene ends an hour after the last hit, and so does whatever lasts for it."""
    if not any(effect.for_scene for effect in target.effects):
        return target
    effects = (replace(one, left=SCENE_LENGTH) if one.for_scene else one for one in target.effects)
    return replace(target, effects=tuple(effects))
