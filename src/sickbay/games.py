"""The register of rule sets: the only place that names a game. A new one is a folder, and a line here."""

from collections.abc import Iterator
from functools import cache, lru_cache
from importlib import import_module
from importlib.util import find_spec

from sickbay import commands
from sickbay.commands.declaration import Command
from sickbay.core.asking import one_of
from sickbay.core.character import Character
from sickbay.core.fields import Pairs, read_fields
from sickbay.core.game import Game

# Each rule set's folder, and its class in that folder's game.py. None is imported until it is needed.
RULE_SETS = {
    "exp-classic": ("sickbay.exp", "Classic"),
    "exp-revised": ("sickbay.exp", "Revised"),
    "hyperlite": ("sickbay.hyperlite", "Hyperlite"),
}
_DEFAULT_SAMPLE = "name,visible\nAda,full\nBo,full\n"


def rule_set(text: str) -> str:
    return one_of(text, tuple(RULE_SETS))


@lru_cache(maxsize=32)
def load(rules: str, house: Pairs = ()) -> Game[Character]:
    folder, name = RULE_SETS[rule_set(rules)]
    game_type: type[Game[Character]] = getattr(import_module(f"{folder}.game"), name)
    return game_type(read_fields(game_type.house_fields, house))


def every_game() -> Iterator[Game[Character]]:
    return map(load, RULE_SETS)


def sample_party(rules: str) -> str:
    """The game's sample.csv, or else two characters with its default scores."""
    return _own_file(rules, "sample.csv") or _DEFAULT_SAMPLE


def sample_foes(rules: str) -> str:
    """The game's sample_foes.csv, if it has one."""
    return _own_file(rules, "sample_foes.csv")


def _own_file(rules: str, name: str) -> str:
    from importlib.resources import files

    file = files(RULE_SETS[rules][0]) / name
    return file.read_text(encoding="utf-8") if file.is_file() else ""


@cache
def _own_commands(folder: str) -> tuple[type[Command], ...]:
    return import_module(f"{folder}.commands").COMMANDS if find_spec(f"{folder}.commands") else ()


def every_command() -> Iterator[type[Command]]:
    """The shared ones first, so that looking one of those up imports no game."""
    yield from commands.COMMANDS
    for folder in dict.fromkeys(folder for folder, _ in RULE_SETS.values()):
        yield from _own_commands(folder)


def command(name: str) -> type[Command] | None:
    return next((command for command in every_command() if command.called == name), None)
