"""Effects and weapons in words, for a card or a sheet, and in JSON, where every key is a promise."""

from typing import Any

from sickbay.core.character import Character, side_of
from sickbay.core.durations import SECONDS_IN, spoken, spoken_in_beats
from sickbay.core.effect import Effect
from sickbay.core.fields import Values
from sickbay.core.game import Game
from sickbay.core.sheet import Badge
from sickbay.core.weapon import Weapon
from sickbay.core.words import listed
from sickbay.mechanics import ammunition


def effect_badge(game: Game[Any], effect: Effect) -> Badge:
    reading = (f"{effect.absorbs} left" if effect.absorbs else "", time_left(effect, game.beat))
    does, left = what_it_does(game, effect), None if effect.for_scene else effect.left
    return Badge(
        effect.name, ", ".join(filter(None, reading)), does, effect.secret, effect.note, left, effect.absorbs
    )


def time_left(effect: Effect, beat: str) -> str:
    if effect.for_scene:
        return "this scene"
    return "" if effect.left is None else spoken_in_beats(effect.left, beat)


def what_it_does(game: Game[Any], effect: Effect) -> str:
    beat, keys = game.beat, game.effects.by_key
    interval = beat if effect.every == SECONDS_IN[beat] else spoken(effect.every).removeprefix("1 ")
    parts = (
        "cannot act" if effect.out else "",
        f"{effect.damage} {effect.type or 'damage'} every {interval}" if effect.damage else "",
        f"heals {effect.heal} every {interval}" if effect.heal else "",
        _protection(effect),
        *(f"{keys[key].shifted} {amount:+}".replace("-", "−") for key, amount in effect.shifts),
        *(keys[key].words.format(figure) for key, figure in effect.figures),
        _what_follows(effect),
    )
    return "; ".join(filter(None, parts))


def _what_follows(effect: Effect) -> str:
    if not effect.then:
        return ""
    if "again" in dict(effect.then.parts):
        return "then it comes again"
    return "then its next stage" if effect.then.name == effect.name else f"then {effect.then.name}"


def _protection(effect: Effect) -> str:
    above, below = effect.times
    parts = (
        f"absorbs {effect.absorbs}" if effect.absorbs else "",
        f"{effect.armour} off each hit" if effect.armour else "",
        "" if above == below else f"damage × {f'{above}/{below}'.removesuffix('/1')}" if above else "immune",
    )
    limits = (
        f" ({listed(effect.against)} only)" if effect.against else "",
        f" (not {listed(effect.excepted, 'or')})" if effect.excepted else "",
    )
    return ", ".join(filter(None, parts)) + "".join(limits) if effect.protects else ""


def weapon_badge(game: Game[Any], weapon: Weapon) -> Badge:
    harm = (
        f"{weapon.damage} {weapon.type}".strip() if weapon.damage else "",
        weapon.effect and weapon.effect.name,
    )
    kind, *own = game.attacks.describe(weapon)
    parts = (
        kind,
        f"{weapon.attacks} attacks a {game.beat}" if weapon.attacks > 1 else "",
        f"once in {weapon.every} {game.beat}s" if weapon.every > 1 else "",
        *own,
        f"ignores {weapon.piercing} of armour" if weapon.piercing else "",
    )
    reading = " and ".join(part for part in harm if part and part != weapon.name)
    shots = ammunition.shots_in_words(weapon) if ammunition.is_counted(game) else ""
    return Badge(weapon.name, reading, ", ".join(filter(None, parts)), note=weapon.note, shots=shots)


def gear_document(game: Game[Any], character: Character) -> Values:
    return {
        "side": side_of(character),
        "effects": [_effect_document(game, effect) for effect in character.effects],
        "weapons": [_weapon_document(game, weapon) for weapon in character.weapons],
    }


def _effect_document(game: Game[Any], effect: Effect) -> Values:
    return {
        "name": effect.name,
        "seconds_left": None if effect.for_scene else effect.left,
        "absorbs": effect.absorbs,
        "for_scene": effect.for_scene,
        "does": what_it_does(game, effect),
        "secret": effect.secret,
    }


def _weapon_document(game: Game[Any], weapon: Weapon) -> Values:
    return {
        "name": weapon.name,
        "damage": weapon.damage or None,
        "type": weapon.type or None,
        "kind": weapon.kind,
        "attacks": weapon.attacks if weapon.every == 1 else 1 / weapon.every,
        "range": None,
        "decay": None,
        **game.attacks.document(weapon),
        **{key: getattr(weapon, key) for key in ("magazine", "shots", "spares", "jammed")},
        "effect": weapon.effect and weapon.effect.name,
    }
