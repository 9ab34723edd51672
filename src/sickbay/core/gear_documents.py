"""A character's side, effects and weapons in JSON. Every key here is a promise."""

from sickbay.core.character import Character, side_of
from sickbay.core.effect import Effect
from sickbay.core.fields import Values
from sickbay.core.gear_words import what_it_does
from sickbay.core.weapon import Weapon


def gear_of(character: Character, beat: str) -> Values:
    return {
        "side": side_of(character),
        "effects": [_effect(effect, beat) for effect in character.effects],
        "weapons": [_weapon(weapon) for weapon in character.weapons],
    }


def _effect(effect: Effect, beat: str) -> Values:
    return {
        "name": effect.name,
        "seconds_left": None if effect.for_scene else effect.left,
        "absorbs": effect.absorbs,
        "for_scene": effect.for_scene,
        "does": what_it_does(effect, beat),
        "secret": effect.secret,
    }


def _weapon(weapon: Weapon) -> Values:
    return {
        "name": weapon.name,
        "damage": weapon.damage or None,
        "type": weapon.type or None,
        "kind": weapon.kind,
        "attacks": weapon.attacks if weapon.every == 1 else 1 / weapon.every,
        "burst": weapon.burst,
        "accuracy": weapon.accuracy,
        "skilled": weapon.skilled,
        "force": weapon.force,
        "needs": weapon.needs,
        "effect": weapon.effect and weapon.effect.name,
    }
