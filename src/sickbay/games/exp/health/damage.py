"""Damage to anthros and aliens: shock, recovery, bleeding, and attacks on attributes."""

from typing import Any

from msgspec.structs import replace

from sickbay.gamekit import (
    Altered,
    Context,
    Drains,
    NonLethal,
    Noted,
    Roll,
    Target,
    Throw,
    at_least,
    at_most,
    figures_of,
)
from sickbay.games.exp.events import Bled, Damaged
from sickbay.games.exp.health import cures, robots
from sickbay.games.exp.persona import Persona, counted, death_line, scores, with_losses_noted
from sickbay.games.exp.rules import Rules, UnderRules
from sickbay.games.exp.tables import ATTRIBUTES, D20, D100, RECOVERY_UNITS_BY_CON, UNIT, look_up

# Version 5 rolls under CON plus so much for each HPS; the later book adds to a d20 to reach a total.
SHOCK_PER_HPS, SHOCK_TOTAL = 3, 42
RECOVERY_PER_HPS, RECOVERY_TOTAL = 5, 32


def wound(persona: Persona, points: int, kind: str, rules: Rules, context: Context) -> Persona:
    """A blow comes off the HPS, and a heavy one stuns an anthro who fails her shock roll.
    (Version 5, chapter 13: Anthro Damage, Alien Damage; later book, Health: Damage.)
    """
    hurt = _less(persona, points, kind, context)
    shocked = 0 < hurt.hps <= most_left_by_a_shock(persona.hps) and can_be_shocked(persona, rules)
    if shocked and not context.check(shock_roll(hurt, rules)):
        hurt = replace(hurt, stunned_for=0)
    return context.settle(persona, hurt, f"{kind} wounds" if kind else "wounds")


def _less(persona: Persona, points: int, kind: str, context: Context) -> Persona:
    # Our ruling: new damage makes a stable anthro dying again. A dying one's count runs on.
    hurt = replace(persona, hps=persona.hps - points, stable_for=None, rested_for=0)
    context.log(hurt, Damaged, points, kind, persona.hps, hurt.hps, hurt.hpm)
    return cures.with_loss_noted(hurt, points, kind) if kind else hurt


def oops_roll(persona: Persona, points: int) -> Roll:
    """A blow meant not to kill is an ordinary hit on d100 ≤ its damage.
    (Later book, Non-Lethal Combat; our ruling for "1% a point", and for version 5.)
    """
    return Roll(persona, "oops", D100, "for the blow to be lethal after all", at_most(points, "its damage"))


def a_tenth(points: int) -> int:
    """What a non-lethal blow costs, rounded up. (Later book, Non-Lethal Combat.)"""
    return -(-points // 10)


def knock_out(persona: Persona, points: int, kind: str, rules: Rules, context: Context) -> Persona:
    """A non-lethal blow takes a tenth, and an anthro rolls for shock as if it had taken all.
    (Later book, Non-Lethal Combat; our ruling that any such blow shocks, and with nothing left stuns.)
    """
    hurt = _less(persona, a_tenth(points), kind, context)
    if hurt.hps > 0 and can_be_shocked(persona, rules):
        as_if = replace(persona, hps=persona.hps - points)
        if as_if.hps <= 0 or not context.check(shock_roll(as_if, rules)):
            hurt = replace(hurt, stunned_for=0)
    return context.settle(persona, hurt, f"{kind} wounds" if kind else "wounds")


def can_be_shocked(persona: Persona, rules: Rules) -> bool:
    """Only an anthro rolls for shock, and not while shock has her stunned already.
    (Version 5, chapter 13: Damage System Shock.)
    """
    is_spared = not rules.shock or (persona.effects and figures_of("shock", persona.effects))
    return persona.family == "anthro" and persona.stunned_for is None and not is_spared


def most_left_by_a_shock(hps: Any) -> Any:
    """A blow shocks when it takes more than half the HPS that an anthro had.
    (Version 5, chapter 13: Damage System Shock; later book, Anthro Hit Points: System Shock.)

    The odds pass whole arrays.
    """
    return (hps - 1) // 2


def shock_roll(persona: Persona, rules: Rules) -> Roll:
    """An anthro stays up on d100 ≤ CON + 3 × HPS; in the later book, on d20 + HPS + CON + level ≥ 42.
    (Version 5, chapter 13: Damage System Shock; later book, Anthro Hit Points: System Shock; our ruling that
    equal succeeds.)
    """
    if rules.d20_checks:
        return Roll(persona, "shock", D20, "to stay up", _d20_target(persona, SHOCK_TOTAL))
    return Roll(persona, "shock", D100, "to stay up", _d100_target(persona, SHOCK_PER_HPS))


def recovery_roll(persona: Persona, rules: Rules) -> Roll:
    """An anthro wakes on d100 ≤ CON + 5 × HPS; in the later book, on d20 + HPS + CON + level ≥ 32.
    (Version 5, chapter 13: Recovery Roll; later book, Anthro Hit Points: Recovery; our ruling that equal
    succeeds.)
    """
    if rules.d20_checks:
        return Roll(persona, "recovery", D20, "to wake", _d20_target(persona, RECOVERY_TOTAL))
    return Roll(persona, "recovery", D100, "to wake", _d100_target(persona, RECOVERY_PER_HPS))


def _d100_target(persona: Persona, per_hps: int) -> Target:
    con, hps = counted(persona).CON, persona.hps
    return at_most(con + per_hps * hps, "CON {} + {} × {} HPS", con, per_hps, hps)


def _d20_target(persona: Persona, total: int) -> Target:
    con, hps, level = counted(persona).CON, persona.hps, persona.level
    return at_least(total - hps - con - level, "{} − {} HPS − CON {} − level {}", total, hps, con, level)


def stable_roll(persona: Persona) -> Roll:
    """Each day a stable anthro needs d20 ≤ CON, or she loses 1 HPS. (Version 5, chapter 13: Anthro Death.)"""
    return Roll(persona, "stable", D20, "to hold steady", at_most(counted(persona).CON, "CON"))


def recovery_time(persona: Persona) -> int:
    """An anthro's CON sets the wait between rolls to wake.
    (Version 5, table 3.1; our ruling for the later book.)
    """
    return look_up(RECOVERY_UNITS_BY_CON, counted(persona).CON) * UNIT


def bleeding_time(rules: Rules) -> int:
    """The dying lose 1 HPS a minute, unless a house rule sets another pace.
    (Version 5, chapter 13: Anthro Death; later book, Health: Death.)
    """
    return rules.bleed_units * UNIT


def wake(persona: Persona, context: Context) -> Persona:
    """She is no longer stunned. (Version 5, chapter 13: Recovery Roll.)"""
    return context.settle(persona, replace(persona, stunned_for=None))


def end_scene(persona: Persona, context: Context) -> Persona:
    """The stunned wake without a roll when the fight is over.
    (Version 5, chapter 13: Recovery Roll; later book, Anthro Hit Points: Recovery.)
    """
    return wake(persona, context)


def bleed(persona: Persona, points: int, context: Context) -> Persona:
    """The dying lose HPS as time passes. (Version 5, chapter 13: Anthro Death; later book, Health: Death.)"""
    bled = replace(persona, hps=persona.hps - points)
    context.log(bled, Bled, persona.hps, bled.hps, death_line(bled))
    return context.settle(persona, bled, "loss of blood")


def drain(persona: Persona, attribute: str, points: int, context: Context) -> Persona:
    """An attack on an attribute lowers it for good; a robot's stops at 0.
    (Version 5, chapter 13: Anthro Death, Alien Death; later book, Health: Death.)
    """
    if persona.family == "robot":
        if not persona.attributes[attribute]:
            context.log(persona, Noted, f"has no {attribute} to lose")
            return persona
        points = min(points, persona.attributes[attribute])
    drained = replace(persona, attributes=persona.attributes.plus({attribute: -points}))
    drained = with_losses_noted(persona, drained)
    context.log(drained, Altered, "is drained", scores(persona), scores(drained))
    return context.settle(persona, drained, "attribute drain")


class ExpDrains(Drains[Persona]):
    attributes = ATTRIBUTES
    drain = staticmethod(drain)


class ExpNonLethal(UnderRules, NonLethal[Persona]):
    def subdue(self, persona: Persona, damage: Throw, kind: str, context: Context) -> Persona:
        if context.check(oops_roll(persona, damage.total)):
            return self.game.hit(persona, damage, kind, context)
        context.log(persona, Noted, f"feels only a tenth of the {damage.total}")
        if persona.family == "robot":
            return robots.batter(persona, a_tenth(damage.total), kind, self.rules, context)
        return knock_out(persona, damage.total, kind, self.rules, context)


# Wording.


def shock_formulas(rules: Rules) -> tuple[str, ...]:
    """To stay up, and to wake."""
    if rules.d20_checks:
        return tuple(f"d20 + HPS + CON + level ≥ {total}" for total in (SHOCK_TOTAL, RECOVERY_TOTAL))
    return tuple(f"d100 ≤ CON + {per_hps} × HPS" for per_hps in (SHOCK_PER_HPS, RECOVERY_PER_HPS))
