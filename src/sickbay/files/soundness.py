"""Whether what an exported campaign holds could have come from play. It may have been edited or damaged."""

from functools import lru_cache

from msgspec import json

from sickbay.commands.extras import ABSENT, CREATURE, ORDER, Stored, order_in
from sickbay.core import limits
from sickbay.core.amounts import parse_dice
from sickbay.core.character import Character
from sickbay.core.effect import Effect, Pairs, Recipe
from sickbay.core.errors import Malformed
from sickbay.core.fields import one_line
from sickbay.core.game import Game
from sickbay.core.specs import spec_of_effect, spec_of_weapon
from sickbay.core.weapon import Weapon
from sickbay.core.words import name_key
from sickbay.mechanics.catalogue import Entry, slug
from sickbay.mechanics.gear_keys import LINKS, GearKind, fields_of, filled_in, read_parts
from sickbay.mechanics.keying import is_possible
from sickbay.mechanics.turns import Order

_ANY_NUMBER = 12  # stands for each one in braces


def require(holds: bool) -> None:
    if not holds:
        raise Malformed("its characters or its history do not add up.")


def verify_character(character: Character, game: Game[Character]) -> None:
    effects, weapons = character.effects, character.weapons
    require(is_possible(game, character) and not (character.death and effects))
    require(len({slug(effect.name) for effect in effects}) == len(effects) <= limits.EFFECTS)
    require(len({slug(weapon.name) for weapon in weapons}) == len(weapons) <= limits.WEAPONS)
    for effect in effects:
        _verify_effect(effect, game)
    require(
        len(character.spent) <= limits.EFFECTS and all(key in game.fields for key, _ in character.template)
    )
    for effect in character.spent:
        require(effect.left is None)
        _verify_effect(effect, game)
    for weapon in weapons:
        _verify_weapon(weapon, game)


def _verify_effect(effect: Effect, game: Game[Character]) -> None:
    require(effect.is_possible and _is_a_name(effect.name) and (effect.absorbs or 0) <= effect.capacity)
    require(effect.left is not None or not (effect.for_scene or effect.then))
    own = game.effects.by_key
    require(all(key in own and own[key].shifted for key, _ in effect.shifts))
    require(all(key in own and own[key].words and figure >= 0 for key, figure in effect.figures))
    require(fields_of(game, "effect").keys() >= dict(spec_of_effect(game, effect).pairs).keys())
    _verify_parts("effect", (("damage", effect.damage), ("heal", effect.heal), ("type", effect.type)), game)
    if effect.then:
        _verify_recipe(effect.then, game)
    if effect.formula:
        _verify_recipe(effect.formula, game)


@lru_cache(maxsize=512)
def _verify_weapon(weapon: Weapon, game: Game[Character]) -> None:
    require(_is_a_name(weapon.name) and bool(weapon.damage or weapon.effect))
    _verify_parts("weapon", spec_of_weapon(game, weapon).pairs, game)
    if weapon.effect:
        _verify_recipe(weapon.effect, game)


@lru_cache(maxsize=512)
def _verify_recipe(recipe: Recipe, game: Game[Character]) -> None:
    require(_is_a_name(recipe.name) and all(part in LINKS for part, _ in recipe.linked))
    _verify_parts("effect", recipe.parts, game)
    _verify_numbers(recipe.numbers)
    for _, other in (*recipe.linked, *recipe.families):
        if other:
            _verify_recipe(other, game)


def _verify_entry(kind: GearKind, entry: Entry, game: Game[Character]) -> None:
    require(_is_a_name(entry.name))
    _verify_parts(kind, entry.parts, game)
    _verify_numbers(entry.numbers)


def _verify_parts(kind: GearKind, parts: Pairs, game: Game[Character]) -> None:
    read_parts(game, kind, tuple((key, _filled(text)) for key, text in parts if text and key not in LINKS))


def _verify_numbers(numbers: Pairs) -> None:
    for _, text in numbers:
        parse_dice(_filled(text))


def _filled(text: str) -> str:
    return filled_in(text, lambda name: _ANY_NUMBER)


def _is_a_name(text: str) -> bool:
    return one_line(text) == text != ""


def _verify_order(order: Order) -> None:
    ids = set(order.ids)
    require(len(ids) == len(order.places) > 0 and order.turn in (None, *ids) and order.unit >= 1)
    waiting = [*filter(None, [order.turn]), *(order.queue or ()), *order.holding]
    require(len(waiting) == len(ids.intersection(waiting)))


def verify_extras(extras: Stored, game: Game[Character]) -> None:
    if order := order_in(extras):
        _verify_order(order)
    for key, value in extras.items():
        heading, _, name = key.partition(" ")
        require(key == ORDER or heading in (CREATURE, "effect", "weapon"))
        if key == ORDER or value == ABSENT:
            continue
        if heading == CREATURE:
            verify_character(creature := json.decode(value, type=game.character_type), game)
            require(_is_a_name(creature.name) and name == name_key(creature.name))
        else:
            entry = json.decode(value, type=Entry)
            _verify_entry("effect" if heading == "effect" else "weapon", entry, game)
            require(name == slug(entry.name))
