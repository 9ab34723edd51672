"""Effects on the clock: when each is next due, and what it does then."""

from msgspec.structs import replace

from sickbay.core.amounts import parse_dice
from sickbay.core.character import C
from sickbay.core.context import Context
from sickbay.core.durations import soonest
from sickbay.core.effect import Effect
from sickbay.core.errors import Illegal
from sickbay.core.game import Game
from sickbay.mechanics import blows, effects
from sickbay.mechanics.blows import Blow
from sickbay.mechanics.events import Ticked


def next_due(game: Game[C], character: C, left: int, context: Context) -> int | None:
    """Seconds until something next happens to a character, by her game's rules or by an effect."""
    own = game.next_due(character, left, context)
    return soonest(own, next_for_effects(game, character)) if character.effects else own


def next_for_effects(game: Game[C], character: C) -> int | None:
    """A tick that would change nothing is not due, so that it costs nothing."""
    ticks = (
        one.every - one.since_tick for one in character.effects if one.every and _bites(game, character, one)
    )
    return soonest(*ticks, *(effect.left for effect in character.effects))


def _bites(game: Game[C], character: C, effect: Effect) -> bool:
    if effect.damage:
        guard, most = blows.protection(game, character, effect.type), parse_dice(effect.damage).highest
        return most > 0 and not guard.is_immunity and bool(guard.pool or guard.past_armour(most))
    try:
        game.require_healable(character)
    except Illegal:
        return False
    return parse_dice(effect.heal).highest > 0 and any(
        bar.value < bar.maximum for bar in game.bars(character)
    )


def advance(game: Game[C], character: C, seconds: int, context: Context) -> C:
    """Of things due at one moment, her effects come next after her scene's own end, oldest first."""
    character = game.advance(character, seconds, context)
    if character.effects and seconds and not character.death:
        character = _let_effects_act(game, character, seconds, context)
    return game.after_effects(character, context) if seconds and not character.death else character


def drift(game: Game[C], character: C, seconds: int, context: Context) -> C:
    """Through a span in which nothing is due."""
    character = game.advance(character, seconds, context)
    if not character.effects:
        return character
    return replace(character, effects=tuple([_later(effect, seconds) for effect in character.effects]))


def _let_effects_act(game: Game[C], character: C, seconds: int, context: Context) -> C:
    if not any(effect.every or effect.left for effect in character.effects):
        return character
    older = tuple([_later(effect, seconds) for effect in character.effects])
    character = replace(character, effects=older)
    for effect in older:
        if effect.every and not effect.since_tick and _as_now(character, effect):
            character = _tick(game, character, effect, context)
        # A tick may have killed her, emptied its own pool, or prolonged her scene.
        if effect.left == 0 and (now := _as_now(character, effect)) and now.left == 0:
            character = effects.run_out(game, character, now, context)
    return character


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
    if not _bites(game, character, effect):
        return character
    dice, label = parse_dice(effect.damage or effect.heal), "damage" if effect.damage else "healing"
    if effect.secret or not dice.sides:  # otherwise the roll itself names it
        context.log(character, Ticked(effect))
    stake, needs_faces = f"for {label if effect.secret else effect.name}", game.damage_needs_faces
    throw = context.roll(character, label, dice, stake, needs_faces=needs_faces and bool(effect.damage))
    if effect.damage:
        return blows.land(game, character, Blow(throw, effect.type), context)
    return game.heal(character, throw.total, context)
