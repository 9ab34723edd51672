"""The rule sets. A new game is a folder of its own and a line here."""

from importlib import import_module
from typing import Any

from sickbay.core.asking import one_of
from sickbay.core.game import Game

RULE_SETS = {
    "exp-classic": ("sickbay.exp.game", "classic"),
    "exp-revised": ("sickbay.exp.game", "revised"),
    "hyperlite": ("sickbay.hyperlite.game", "hyperlite"),
}


def rule_set(text: str) -> str:
    return one_of(text, tuple(RULE_SETS))


def load(rules: str) -> Game[Any]:
    module, name = RULE_SETS[rule_set(rules)]
    game: Game[Any] = getattr(import_module(module), name)
    return game
