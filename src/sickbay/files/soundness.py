"""Whether what an exported campaign holds could have come from play. It may have been edited or damaged."""

from msgspec import json

from sickbay.commands.extras import ABSENT, CREATURE, ORDER, Stored, order_in
from sickbay.core import limits
from sickbay.core.amounts import parse_dice
from sickbay.core.character import Character
from sickbay.core.errors import Malformed
from sickbay.core.fields import one_line
from sickbay.core.game import Game
from sickbay.core.words import name_key
from sickbay.mechanics.catalogue import Entry, slug


def require(holds: bool) -> None:
    if not holds:
        raise Malformed("its characters or its history do not add up.")


def verify_character(character: Character, game: Game[Character]) -> None:
    effects, weapons = character.effects, character.weapons
    require(game.is_possible(character) and all(effect.is_possible for effect in effects))
    require(len({slug(effect.name) for effect in effects}) == len(effects) <= limits.EFFECTS)
    require(len({slug(weapon.name) for weapon in weapons}) == len(weapons) <= limits.WEAPONS)
    require(not (character.death and effects))
    for name in (*(effect.name for effect in effects), *(weapon.name for weapon in weapons)):
        require(one_line(name) == name != "")
    for amount in (*(one.damage or one.heal for one in effects), *(weapon.damage for weapon in weapons)):
        parse_dice(amount or "0")


def verify_extras(extras: Stored, game: Game[Character]) -> None:
    if order := order_in(extras):
        require(len(set(order.ids)) == len(order.ids) > 0 and order.turn in (None, *order.ids))
    for key, value in extras.items():
        heading, _, name = key.partition(" ")
        require(key == ORDER or heading in (CREATURE, "effect", "weapon"))
        if heading == CREATURE and value != ABSENT:
            verify_character(creature := json.decode(value, type=game.character_type), game)
            require(name == name_key(one_line(creature.name)))
        elif key != ORDER and value != ABSENT:
            require(name == slug(one_line(json.decode(value, type=Entry).name)))
