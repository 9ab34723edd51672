"""A character as her own player knows her. All that a player is shown, or told of the future, starts here."""

from msgspec.structs import replace

from sickbay.core.character import C
from sickbay.core.effect import Effect, Recipe
from sickbay.core.game import Game
from sickbay.core.weapon import Weapon


def as_known(game: Game[C], character: C) -> C:
    """Of her secret effects there stays only what shows at once: that she is out, and her shifted scores."""
    if not character.effects and not character.weapons:
        return character
    secrets, keys = [effect for effect in character.effects if effect.secret], game.effects.by_key
    symptoms = Effect(
        name="",
        secret=True,
        out=any(effect.out for effect in secrets),
        shifts=tuple(shift for effect in secrets for shift in effect.shifts if keys[shift[0]].shows),
        figures=tuple(figure for effect in secrets for figure in effect.figures if keys[figure[0]].shows),
    )
    effects = [known_effect(effect) for effect in character.effects if not effect.secret]
    effects += [symptoms] if symptoms.out or symptoms.shifts or symptoms.figures else []
    known = replace(character, effects=tuple(effects), weapons=tuple(map(known_weapon, character.weapons)))
    return character if known == character else known


def known_effect(effect: Effect) -> Effect:
    return replace(effect, then=effect.then and _known(effect.then), formula=None)


def known_weapon(weapon: Weapon) -> Weapon:
    return replace(weapon, effect=weapon.effect and _known(weapon.effect), formula=None)


def _known(recipe: Recipe | None) -> Recipe | None:
    if not recipe or recipe.is_secret:
        return None
    linked = tuple((part, known) for part, other in recipe.linked if (known := _known(other)))
    return replace(recipe, linked=linked, families=tuple((key, _known(own)) for key, own in recipe.families))
