"""Slips in what a game declares, which are better told as it loads than as a crash in mid-fight."""

from collections.abc import Iterator
from typing import Any

from sickbay.commands import COMMANDS
from sickbay.core.fields import Field
from sickbay.core.game import Game
from sickbay.core.parts.keys import Keys


def slips_in_its_class(game_type: type[Game[Any]]) -> Iterator[str]:
    for name in ("title", "character_type"):
        if not hasattr(game_type, name):
            yield f"it has no {name}"
    for name in ("own_fields", "parts", "commands", "migrations"):
        if not isinstance(getattr(game_type, name), tuple):
            yield f"{name} is not a tuple, as when one item lacks its comma"
    if not all(isinstance(field, Field) for field in game_type.house_rules):
        yield "each key of house_rules must be a Field"


def slips_in_its_parts(game: Game[Any]) -> Iterator[str]:
    if game.statuses.get("dead") != "dead":
        yield 'its statuses lack "dead", with the grade "dead"'
    needs = ((game.saves, "attributes"), (game.drains, "attributes"), (game.treatments, "names"))
    for part, name in (*needs, (game.initiative, "dice")):
        if part and not getattr(part, name, None):
            yield f"{type(part).__name__} has no {name}"
    plain_fields = game.own_fields if type(game.keys).override is Keys.override else ()
    for owner, fields in (
        (game.character_type, plain_fields),
        (game.attacks.weapon_type, game.attacks.weapon_fields),
    ):
        for field in fields:
            if field.key not in owner.__struct_fields__:
                yield f"the field {field.key} is no attribute of {owner.__name__}"
    for command in COMMANDS:
        for option in command.parameters_in(game):
            if option.key in command.__struct_fields__:
                yield f"its option {option.key} is one that {command.called} has already"
    for own in game.commands:
        own.parameters()
