"""Saving rolls: CON against poison and radiation, MSTR against psionics."""

from sickbay.gamekit import Context, Roll, Rolled, Saves, at_least, at_most
from sickbay.games.exp.persona import Persona, counted
from sickbay.games.exp.rules import Rules, UnderRules
from sickbay.games.exp.tables import ATTRIBUTES, D20

NATURAL_CRITICAL = 20


def saving_roll(persona: Persona, attribute: str, intensity: int, against: str, rules: Rules) -> Roll:
    """She saves on d20 ≤ attribute + level − intensity; in the later book, on d20 + attribute + level ≥
    intensity.
    (Version 5, chapter 16: Special Rolls; later book, Saving Rolls; our ruling that equal succeeds.)

    A robot makes an MSTR roll on INT. (Later book, Robots: Attribute Generation.)
    """
    attribute = "INT" if attribute == "MSTR" and persona.family == "robot" else attribute
    score, level = counted(persona)[attribute], persona.level
    stake = f"to save against {against}" if against else "to save"
    if rules.d20_checks:
        sum_for_it = "intensity {} − {} {} − level {}", intensity, attribute, score, level
        return Roll(persona, "save", D20, stake, at_least(intensity - score - level, *sum_for_it))
    basis = "{} {} + level {} − intensity {}", attribute, score, level, intensity
    return Roll(persona, "save", D20, stake, at_most(score + level - intensity, *basis))


def saves(
    persona: Persona, attribute: str, intensity: int, against: str, rules: Rules, context: Context
) -> bool:
    """In the later book, a natural 20 that would fail adds another d20. (Later book, Saving Rolls.)"""
    roll = saving_roll(persona, attribute, intensity, against, rules)
    assert roll.target
    beyond = roll.target.number - NATURAL_CRITICAL
    if not (rules.d20_checks and rules.criticals and 0 < beyond <= NATURAL_CRITICAL):
        return context.check(roll)
    if context.throw(roll, Rolled).total < NATURAL_CRITICAL:
        return False
    target = at_least(beyond, f"{roll.target.number} − the natural 20")
    return context.check(Roll(persona, "critical", D20, "to save after all", target))


class ExpSaves(UnderRules, Saves[Persona]):
    attributes = ATTRIBUTES
    example = "CON:12"

    def saves(self, persona: Persona, attribute: str, intensity: int, against: str, context: Context) -> bool:
        return saves(persona, attribute, intensity, against, self.rules, context)


def formula(rules: Rules) -> str:
    if rules.d20_checks:
        return "d20 + attribute + level ≥ intensity"
    return "d20 ≤ attribute + level − intensity"
