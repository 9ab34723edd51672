"""Effects on the clock: when each is next due, and what it does then."""

from functools import lru_cache

from msgspec.structs import replace

from sickbay.core.amounts import parse_dice
from sickbay.core.character import C, later
from sickbay.core.context import Context
from sickbay.core.durations import soonest
from sickbay.core.effect import Effect, Effects
from sickbay.core.game import Game
from sickbay.mechanics import ammunition, blows, effects
from sickbay.mechanics.blows import Blow
from sickbay.mechanics.events import Stopped, Ticked


def next_due(game: Game[C], character: C, left: int, context: Context) -> int | None:
    """Seconds until something next happens to her: by her game's rules, her scene's end or an effect."""
    own = game.time.next_due(character, left, context)
    own = character.scene_left if own is None else soonest(own, character.scene_left)
    if character.at_rest and character.weapons:
        own = soonest(own, ammunition.next_return(character))
    return soonest(own, next_for_effects(game, character)) if character.effects else own


def next_for_effects(game: Game[C], character: C) -> int | None:
    """A tick that would change nothing is not due, so that it costs nothing."""
    ticks = (
        one.every - one.since_tick for one in character.effects if one.every and bites(game, character, one)
    )
    return soonest(*ticks, *(effect.left for effect in character.effects))


def bites(game: Game[C], character: C, effect: Effect) -> bool:
    if effect.damage:
        return _may_be_felt(effect.damage, blows.protection(game, character, effect.type))
    if game.wounds.why_beyond_aid(character):
        return False
    return parse_dice(effect.heal).highest > 0 and any(
        bar.value < bar.maximum for bar in game.bars(character)
    )


@lru_cache(maxsize=256)
def _may_be_felt(damage: str, guard: blows.Protection) -> bool:
    most = parse_dice(damage).span[1]
    return most > 0 and not guard.is_immunity and bool(guard.pool or guard.past_armour(most))


def advance(game: Game[C], character: C, seconds: int, context: Context) -> C:
    """Of things due at one moment, her effects come next after her scene's own end, oldest first."""
    if seconds:
        character = acted_on(game, counted_on(game, character, seconds, context), seconds, context)
    return character if character.death else game.time.fall_due(character, seconds, context)


def acted_on(game: Game[C], character: C, seconds: int, context: Context) -> C:
    """By her scene's end and her effects, once she has been `counted_on`."""
    if character.scene_left == 0:
        character = effects.end_her_own_scene(game, character, context)
    return (
        _let_effects_act(game, character, seconds, context)
        if character.effects and not character.death
        else character
    )


def counted_on(game: Game[C], character: C, seconds: int, context: Context) -> C:
    """All her counts but her effects'. It rolls nothing."""
    if character.age is not None:
        character = game.ageing.add_years(character, seconds, context)
    for weapon in character.weapons:
        if weapon.daily:
            character = ammunition.rested(character, seconds, context)
            break
    calendar_age, scene_left = later(character.calendar_age, seconds), later(character.scene_left, -seconds)
    return game.time.drift(replace(character, calendar_age=calendar_age, scene_left=scene_left), seconds)


def drift(game: Game[C], character: C, seconds: int, context: Context) -> C:
    """Through a span in which nothing is due."""
    character = counted_on(game, character, seconds, context)
    if not character.effects:
        return character
    for effect in character.effects:
        _log_stopped(game, character, effect, effect.ticks_within(seconds), context)
    return replace(character, effects=tuple([_later(effect, seconds) for effect in character.effects]))


def _let_effects_act(game: Game[C], character: C, seconds: int, context: Context) -> C:
    if not (running := _running(character.effects, seconds)):
        return character
    before, (older, counts) = character, running
    character = replace(character, effects=older)
    for effect, ticks, ticks_now in counts:
        if ticks:  # all idle but for the last, or the clock would have stopped
            is_due = (
                ticks_now
                and (character.effects is older or _as_now(character, effect))
                and not character.death
            )
            if is_due and bites(game, character, effect):
                _log_stopped(game, before, effect, ticks - 1, context)
                character = _tick(game, character, effect, context)
            else:
                _log_stopped(game, character if is_due else before, effect, ticks, context)
        # A tick may have killed her, emptied its own pool, or prolonged her scene.
        if effect.left == 0 and (now := _as_now(character, effect)) and now.left == 0:
            character = effects.run_out(game, character, now, context)
    return character


@lru_cache(maxsize=256)
def _running(before: Effects, seconds: int) -> tuple[Effects, list[tuple[Effect, int, bool]]] | None:
    """Her effects so much later; and each that has a clock, with its ticks and whether one falls just now."""
    older = tuple([_later(effect, seconds) for effect in before])
    counts = [
        (now, was.ticks_within(seconds), was.ticks_within(seconds) > was.ticks_within(seconds - 1))
        for was, now in zip(before, older, strict=True)
        if was.every or was.left
    ]
    return (older, counts) if counts else None


def _log_stopped(game: Game[C], character: C, effect: Effect, ticks: int, context: Context) -> None:
    if ticks and effect.damage and not bites(game, character, effect):
        guard = blows.protection(game, character, effect.type)
        if guard.effects or guard.is_immunity:
            context.log(character, Stopped, effect, ticks, guard.effects)


def _later(effect: Effect, seconds: int) -> Effect:
    if not effect.every and effect.left is None:
        return effect
    since_tick = (effect.since_tick + seconds) % effect.every if effect.every else 0
    return replace(effect, since_tick=since_tick, left=None if effect.left is None else effect.left - seconds)


def _as_now(character: C, effect: Effect) -> Effect | None:
    """Unless it has ended, or another of its name has just taken its place."""
    found = next((one for one in character.effects if one.name == effect.name), None)
    is_same = found and (found.left == effect.left or found.for_scene) and found.every == effect.every
    return found if is_same and not character.death else None


def _tick(game: Game[C], character: C, effect: Effect, context: Context) -> C:
    """The dice are rolled afresh, and the damage is a hit in every way but the save."""
    dice, label = parse_dice(effect.damage or effect.heal), "damage" if effect.damage else "healing"
    if effect.secret or not dice.sides:  # otherwise the roll itself names it
        context.log(character, Ticked, effect)
    stake, needs_faces = f"for {label if effect.secret else effect.name}", game.wounds.needs_faces
    throw = context.roll(character, label, dice, stake, needs_faces=needs_faces and bool(effect.damage))
    if effect.damage:
        return blows.land(game, character, Blow(throw, effect.type), context)
    return game.heal(character, throw.total, context)
