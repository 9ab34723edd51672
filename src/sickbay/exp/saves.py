"""Saving rolls: CON against poison and radiation, MSTR against psionics."""

from sickbay.core.asking import Roll, at_least, at_most
from sickbay.core.context import Context
from sickbay.core.dice import D20
from sickbay.exp.persona import Persona, counted
from sickbay.exp.rules import Rules

NATURAL_CRITICAL = 20


def saving_roll(persona: Persona, attribute: str, intensity: int, against: str, rules: Rules) -> Roll:
    """She saves on d20 ≤ attribute + level − intensity; in the later book, on d20 + attribute + level ≥
    intensity.
    (Version 5, chapter 16: Special Rolls; later book, Saving Rolls; our ruling that equal succeeds.)
    """
    score, level = counted(persona)[attribute], persona.level
    stake = f"to save against {against}" if against else "to save"
    if rules.d20_checks:
        basis = f"intensity {intensity} − {attribute} {score} − level {level}"
        return Roll(persona, "save", D20, stake, at_least(intensity - score - level, basis))
    basis = f"{attribute} {score} + level {level} − intensity {intensity}"
    return Roll(persona, "save", D20, stake, at_most(score + level - intensity, basis))


def saves(
    persona: Persona, attribute: str, intensity: int, against: str, rules: Rules, context: Context
) -> bool:
    """In the later book, a natural 20 that would fail adds another d20. (Later book, Saving Rolls.)"""
    roll = saving_roll(persona, attribute, intensity, against, rules)
    assert roll.target
    beyond = roll.target.number - NATURAL_CRITICAL
    if not (rules.d20_checks and rules.criticals and 0 < beyond <= NATURAL_CRITICAL):
        return context.check(roll)
    if context.throw(roll).total < NATURAL_CRITICAL:
        return False
    target = at_least(beyond, f"{roll.target.number} − the natural 20")
    return context.check(Roll(persona, "critical", D20, "to save after all", target))


def formula(rules: Rules) -> str:
    if rules.d20_checks:
        return "d20 + attribute + level ≥ intensity"
    return "d20 ≤ attribute + level − intensity"
