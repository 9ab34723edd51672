"""A character as keys and values: the game's own keys first, and then those that every game has."""

from msgspec.structs import replace

from sickbay.core.character import C, Character, family_of
from sickbay.core.common_fields import common_values, overridden_death, with_common_values
from sickbay.core.context import Context
from sickbay.core.fields import Values
from sickbay.core.game import Game
from sickbay.core.specs import spec_of_effect, spec_of_weapon, written_specs


def created(game: Game[C], blank: Character, values: Values, context: Context) -> C:
    return _completed(game, game.keys.create(blank, values, context), values, context)


def overridden(game: Game[C], character: C, values: Values, context: Context) -> C:
    return _completed(game, game.keys.override(character, values, context), values, context)


def _completed(game: Game[C], character: C, values: Values, context: Context) -> C:
    changed = game.time.with_fitting_counts(
        with_common_values(character, values, game.ageing.year(character))
    )
    return replace(changed, death=overridden_death(changed, values, game.fatal_number(changed), context.now))


def values_of(game: Game[C], character: C) -> Values:
    """Such that `created` makes her again, in the order of the game's fields."""
    gear = {
        "weapons": written_specs(spec_of_weapon(game, weapon) for weapon in character.weapons),
        "effects": written_specs(spec_of_effect(game, effect) for effect in character.effects),
    }
    values = common_values(character, game.ageing.year(character)) | gear | game.keys.values(character)
    return _hers(game, character, values)


def values_for_a_copy(game: Game[C], character: C) -> Values:
    """Without her gear, her wounds, or anything else that has befallen her."""
    common = common_values(character, game.ageing.year(character)).items()
    values = {key: value for key, value in common if not game.fields[key].befalls}
    return _hers(game, character, values | game.keys.values_for_a_copy(character))


def position_of(game: Game[C], character: C) -> dict[str, int]:
    """Her cover and the like, where she has any."""
    keys = (field.key for field in game.own_fields if field.group == "Position")
    return {key: share for key in keys if (share := getattr(character, key))}


def _hers(game: Game[C], character: C, values: Values) -> Values:
    family = family_of(character)
    fields = (field for field in game.fields.values() if not field.families or family in field.families)
    return {field.key: values[field.key] for field in fields if field.key in values}


def is_possible(game: Game[C], character: C) -> bool:
    """Whether the rules could have left a character so. For those who come from outside."""
    if not game.keys.is_possible(character):
        return False
    is_settled = character == game.time.with_fitting_counts(character) and character.scene_left != 0
    return character.death is not None or (is_settled and not game.fatal_number(character))
