"""A hit, in order: immunity, the saving roll, pools, armour, multipliers, and at last the body."""

import re
from collections.abc import Callable, Sequence
from functools import lru_cache
from math import gcd, prod
from typing import Any, TypeVar

from msgspec import Struct
from msgspec.structs import replace

from sickbay.core import limits
from sickbay.core.character import SCENE_LENGTH, C, Character
from sickbay.core.context import Context
from sickbay.core.dice import Dice, Throw
from sickbay.core.effect import Effect, Effects
from sickbay.core.events import Noted
from sickbay.core.game import Game
from sickbay.mechanics.events import Absorbed, Armoured, Halved, Multiplied

Number = TypeVar("Number")  # the odds pass whole arrays
SAVED = "saves, and takes no harm"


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
    least: int = 0  # of its points that get past any armour
    piercing: int = 0  # points of armour that it ignores
    through_pools: bool = False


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

    def through(self, blow: Blow) -> int:
        """What one blow deals to the body."""
        past_the_pools = max(0, blow.throw.total - (0 if blow.through_pools else self.pool))
        armour = max(0, self.armour - blow.piercing)
        return self.multiplied(max(past_the_pools - armour, min(blow.least, past_the_pools)))


NO_PROTECTION = Protection((), 0, 1, 1, 1)


def protection(game: Game[C], target: C, kind: str) -> Protection:
    """A hit of several types meets only the protections that cover them all, but a weakness to any."""
    types = _names_of_each(game, kind)
    by_nature = game.wounds.multiplier(target, types[0])
    if len(types) > 1:
        by_nature = max(game.wounds.multiplier(target, names) for names in types)
    if by_nature == 1 and not target.effects:
        return NO_PROTECTION
    return _protection(game, target.effects, kind, by_nature)


@lru_cache(maxsize=1024)
def _protection(game: Game[Any], worn: Effects, kind: str, by_nature: int) -> Protection:
    types = _names_of_each(game, kind)
    if not (effects := tuple([met for one in worn if (met := _as_met(game, one, types))])):
        return NO_PROTECTION if by_nature == 1 else Protection((), 0, by_nature, by_nature, 1)
    above = by_nature * prod([effect.times[0] for effect in effects])
    below = prod([effect.times[1] for effect in effects])
    shared = gcd(above, below)
    return Protection(
        effects, sum([one.armour for one in effects]), by_nature, above // shared, below // shared
    )


@lru_cache(maxsize=256)
def _names_of_each(game: Game[Any], kind: str) -> list[frozenset[str]]:
    return [game.wounds.names_of(one) for one in each_type(kind)]


def least_blow(game: Game[C], target: C, points: int) -> int | None:
    """Of no special type, that deals her so many points through her protections; None if she is immune."""
    guard = protection(game, target, "")
    return (
        None
        if guard.is_immunity
        else guard.pool + guard.armour + (points - 1) * guard.below // guard.above + 1
    )


@lru_cache(maxsize=256)
def each_type(kind: str) -> tuple[str, ...]:
    """`sharp,poison` and `sharp and poison` are two types, and `poison gas` one.

    A hit with none has the one type "".
    """
    return tuple(filter(None, map(str.strip, re.split(r"(?i)[,;/+&]|\s(?:and|or)\s", kind)))) or ("",)


def is_named_poison(game: Game[C], name: str) -> bool:
    return "poison" in game.wounds.names_of(name.replace("-", " "))


def _as_met(game: Game[C], effect: Effect, types: list[frozenset[str]]) -> Effect | None:
    if not effect.protects:
        return None
    if all(map(effect.covers, types)):
        armour = effect.armour and min([game.effects.armour_against(effect, names) for names in types])
        return effect if armour == effect.armour else replace(effect, armour=armour)
    is_weakness = effect.times[0] > effect.times[1] and any(map(effect.covers, types))
    return replace(effect, absorbs=None, armour=0) if is_weakness else None


def halved(points: Number) -> Number:
    """A half rounds up: 27 becomes 14."""
    return (points + 1) // 2  # type: ignore[operator, return-value]


def saves(game: Game[C], target: C, attribute: str, intensity: int, against: str, context: Context) -> bool:
    assert game.saves, "a save is read only in a game that has them"
    return game.saves.saves(target, attribute, intensity, against, context)


def after_save(game: Game[C], target: C, points: int, save: Save, context: Context) -> int | None:
    """A save stops all the harm, or half of it. None if it stops all."""
    if not saves(game, target, save.attribute, save.intensity, save.against, context):
        return points
    if save.half:
        context.log(target, Halved, points, halved(points))
        return halved(points)
    context.log(target, Noted, SAVED)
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
        target, points = _through(target, points, guard, blow, context)
    if not points:
        context.log(target, Noted, "takes no damage")
        return game.wounds.stopped(target, blow.kind, context) if throw.total else target
    if points != throw.total:
        throw = Throw(throw.dice, throw.faces, throw.natural, points)
    if target.effects:
        target = _with_scene_prolonged(target)
    wound = game.non_lethal.subdue if blow.non_lethal and game.non_lethal else game.hit
    hurt = wound(target, throw, blow.kind, context)
    return hurt if hurt.scene_left == SCENE_LENGTH else replace(hurt, scene_left=SCENE_LENGTH)


def log_immunity(
    target: Character, guard: Protection, kind: str, context: Context, *, of_a_secret: bool = False
) -> None:
    causes = tuple(effect for effect in guard.effects if not effect.times[0])
    context.log(target, Multiplied, causes, not guard.by_nature, kind, "0", 0, 0, of_a_secret)


def _through(target: C, points: int, guard: Protection, blow: Blow, context: Context) -> tuple[C, int]:
    """An effect whose pool this hit empties still lends it its armour and its multiplier. (Our ruling.)"""
    whole = points
    for pool in guard.effects:
        if pool.absorbs and points:
            taken = min(points, pool.absorbs)
            points -= taken
            context.log(
                target, Absorbed, pool, taken, whole if blow.through_pools else points, blow.through_pools
            )
            worn = next(one for one in target.effects if one.name == pool.name)  # with all its armour
            left = replace(worn, absorbs=pool.absorbs - taken) if taken < pool.absorbs else None
            target = swap(target if left else with_spent(target, (worn,)), worn, left, context)
    points = whole if blow.through_pools else points
    least, piercing = min(points, blow.least), blow.piercing
    for effect in guard.effects:
        if effect.armour and points > least:
            pierced = min(piercing, effect.armour)
            before, points = points, max(least, points - effect.armour + pierced)
            piercing -= pierced
            context.log(target, Armoured, effect, before, points, pierced)
    if points and guard.above != guard.below:
        before, points = points, guard.multiplied(points)
        causes = tuple([effect for effect in guard.effects if effect.times != (1, 1)])
        factor = f"{guard.above}/{guard.below}" if guard.below > 1 else str(guard.above)
        context.log(target, Multiplied, causes, guard.by_nature != 1, blow.kind, factor, before, points)
    return target, points


def swap(character: C, old: Effect, new: Effect | None, context: Context) -> C:
    """Change one of her effects where it stands, or with None end it."""
    effects = [new if effect.name == old.name else effect for effect in character.effects]
    after = replace(character, effects=tuple(filter(None, effects)))
    if old.out:
        context.log_status(character, after)
    return after


def with_spent(character: C, ended: Effects) -> C:
    """Those with no end of their own are remembered, since a copy of her has them."""
    endless = [replace(one, absorbs=None, since_tick=0) for one in ended if one.left is None]
    if not endless:
        return character
    by_name = {one.name: one for one in (*character.spent, *endless)}
    return replace(character, spent=tuple(by_name.values())[-limits.EFFECTS :])


def _with_scene_prolonged(target: C) -> C:
    """A scene ends an hour after the last hit, and so does whatever lasts for it."""
    if not any(effect.for_scene for effect in target.effects):
        return target
    effects = (replace(one, left=SCENE_LENGTH) if one.for_scene else one for one in target.effects)
    return replace(target, effects=tuple(effects))
