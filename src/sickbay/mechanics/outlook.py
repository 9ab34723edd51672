"""What a sheet says of the future. A game's own prospects take no effect into account, so where one bears on
them, the real rules are played forward for as long as no die is needed.
"""

from collections.abc import Callable
from functools import lru_cache
from typing import NoReturn, TypeVar

from msgspec.structs import replace

from sickbay.core.asking import Choice, Unanswered
from sickbay.core.character import C
from sickbay.core.context import Context, Unlogged
from sickbay.core.durations import YEAR, spoken
from sickbay.core.effect import Effect, keep_her_out
from sickbay.core.errors import SickbayError
from sickbay.core.game import Game
from sickbay.core.sheet import Prospects
from sickbay.core.words import listed
from sickbay.mechanics import ticking

T = TypeVar("T")
_MOST_STEPS = 120
_HORIZON = 100 * YEAR


def prospects(game: Game[C], character: C, now: int) -> tuple[str, tuple[str, ...]]:
    """What her status means now, and what comes next."""
    if character.death:
        return character.death.cause, ()
    own = game.time.prospects(character, now)
    if character.stasis:
        return own.condition, ("nothing changes while she is in stasis",)
    if character.effects:
        own = _with_effects(game, replace(character, id=0, name=""), now, own)  # so a mob is played once
    return own.condition, (*own.mending, *own.later)


@lru_cache(maxsize=256)
def _with_effects(game: Game[C], character: C, now: int, own: Prospects) -> Prospects:
    grade = game.grade(character)
    if own.condition and grade in ("dazed", "down") and keep_her_out(character.effects):
        own = replace(own, condition=f"{own.condition}; an effect also keeps her out")
    if threats := _threats(game, character):
        fate = _played(
            game, character, now, lambda one: not _threats(game, one) and game.grade(one) != "critical"
        )
        if fate and (death := fate[1].death):
            doom = f"dead in {spoken(fate[0])}"
            if grade == "critical":
                return Prospects(doom)
            return Prospects(
                own.condition, (f"{doom}, from {death.cause}, unless her {_ending(threats, death.cause)}",)
            )
        if not fate and grade == "critical":
            return Prospects(f"{own.condition}, if her {_names(threats)} does not kill her first")
        if not fate:
            return Prospects(own.condition, (f"what comes next depends on her {_names(threats)}",))
    bearing = threats or [one for one in character.effects if one.heal or (one.figures and one.left)]
    if not bearing or grade == "critical":
        return own
    if any(one.heal for one in bearing) and grade == "down":
        own = replace(own, condition="")  # which says that she needs aid
    return replace(own, mending=_mending(game, character, now, bearing))


def _threats(game: Game[C], character: C) -> list[Effect]:
    """Those that lead to something else, or do damage now, or may when a protection runs out."""
    may_be_exposed = any(one.protects and one.left for one in character.effects)
    return [
        one
        for one in character.effects
        if one.then or (one.damage and (may_be_exposed or ticking.bites(game, character, one)))
    ]


def _mending(game: Game[C], character: C, now: int, bearing: list[Effect]) -> tuple[str, ...]:
    def is_whole(one: C) -> bool:
        return all(bar.value == bar.maximum for bar in game.bars(one))

    def is_well_for_good(one: C) -> bool:
        return is_whole(one) and not _threats(game, one)

    if is_whole(character):
        return ()
    fate = _played(game, replace(character, resting=True), now, is_well_for_good)
    if fate and is_well_for_good(fate[1]):
        return (f"full health {'within' if _threats(game, character) else 'in'} {spoken(fate[0])} of rest",)
    return (f"how she mends depends on her {_names(bearing)}",)


def _ending(threats: list[Effect], cause: str) -> str:
    fatal = [one for one in threats if one.name == cause] or threats
    return f"{_names(fatal)} {'are' if fatal[1:] else 'is'} ended"


def _names(effects: list[Effect]) -> str:
    return listed(effect.name for effect in effects)


def _played(game: Game[C], character: C, now: int, is_over: Callable[[C], bool]) -> tuple[int, C] | None:
    """The seconds until it is over, or she is dead, or nothing more is due; and how she is then.

    None if that takes a die or a choice, or too many steps.
    """
    context, character = _NoDice(game, now), game.time.begin_span(character, character.resting)
    try:
        for _ in range(_MOST_STEPS):
            is_done = character.death or is_over(character)
            due = None if is_done else ticking.next_due(game, character, _HORIZON, context)
            if due is None:
                return context.now - now, character
            context.now += due
            character = ticking.advance(game, character, due, context)
    except (Unanswered, SickbayError):
        pass
    return None


class _NoDice(Unlogged):
    def fall(self, *asked: object, **more: object) -> NoReturn:
        raise Unanswered

    tally = fall

    def choose(self, choice: Choice[T]) -> T:
        if choice.matters:
            raise Unanswered
        return choice.read(choice.default)

    choose_or = Context.choose_or
