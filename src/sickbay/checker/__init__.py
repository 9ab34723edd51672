"""Checking any game by seeded play. It knows only what a game declares, and plays it as a program would."""

from collections.abc import Callable, Iterator
from contextlib import nullcontext
from typing import Any

from sickbay import games
from sickbay.checker import declarations, keeping, odds, standing
from sickbay.checker.table import Broken, Table
from sickbay.core.game import Game

Check = Callable[[Table], Iterator[str]]
CHECKS: dict[str, Check] = {
    "Its rules hold together": standing.faults_in_the_rules,
    "Whoever cannot act does not attack": standing.faults_in_stunning,
    "What it declares takes effect": declarations.faults,
    "Its odds agree with sampled play": odds.faults,
    "Undo is exact": keeping.faults_in_history,
    "Its exports come back": keeping.faults_in_exports,
    "A player sees nothing hidden": standing.faults_in_secrecy,
}
_MOST_TOLD = 5  # for each check, since one fault shows in many ways


def verdicts(rules: str | type[Game[Any]], seed: int) -> Iterator[tuple[str, list[str]]]:
    """Each check's title, with the faults that it found."""
    with nullcontext(games.rule_set(rules)) if isinstance(rules, str) else games.on_trial(rules) as name:
        for title, check in CHECKS.items():
            yield title, _found(check, Table(name, seed))


def _found(check: Check, table: Table) -> list[str]:
    faults: dict[str, None] = {}
    try:
        for fault in check(table):
            faults[fault] = None
            if len(faults) == _MOST_TOLD:
                break
    except Broken as crash:
        faults[str(crash)] = None
    return list(faults)
