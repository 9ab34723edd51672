"""Medicine for the living, and repair for robots."""

from msgspec.structs import replace

from sickbay.core.amounts import parse_dice
from sickbay.core.asking import Roll, at_least, one_of
from sickbay.core.character import ON_HER_FEET
from sickbay.core.context import Context
from sickbay.core.dice import D100
from sickbay.core.durations import DAY
from sickbay.core.errors import Illegal
from sickbay.core.events import Noted, Treated, Warned
from sickbay.core.game import Attempt
from sickbay.exp import tables
from sickbay.exp.damage import bleed, wake
from sickbay.exp.healing import restore, why_beyond_aid
from sickbay.exp.persona import STATUSES, Persona, settle, status
from sickbay.exp.robots import control_factor
from sickbay.exp.rules import Rules

NAMES = (*tables.TREATMENTS, "repair")
_HELPS_ONLY = {"unstun": ("stunned",), "stabilise": ("dying",), "resuscitate": ("dying", "stable")}


def why_useless(patient: Persona, treatment: str) -> str | None:
    if treatment in _HELPS_ONLY:
        helped = _HELPS_ONLY[treatment]
        return None if status(patient) in helped else f"is {status(patient)}, not {' or '.join(helped)}"
    if treatment == "repair":
        if patient.family != "robot":
            return "is not a robot"
    elif reason := why_beyond_aid(patient):
        return reason
    return f"already has all {patient.hpm} HPS" if patient.hps == patient.hpm else None


def useful_treatments(patient: Persona) -> tuple[str, ...]:
    return () if patient.death else tuple(name for name in NAMES if not why_useless(patient, name))


def treat(
    patient: Persona, healer: Persona | None, attempt: Attempt, rules: Rules, context: Context
) -> Persona:
    spelled = "-".join(attempt.treatment.lower().replace("_", " ").split()).replace("stabilize", "stabilise")
    name = one_of(spelled, NAMES)
    if reason := why_useless(patient, name):
        useful = ", ".join(useful_treatments(patient)) or "nothing just now"
        raise Illegal(f"No use in {name}: {patient.name} {reason}. What could help: {useful}.")
    if healer and (healer.stasis or STATUSES[status(healer)] not in ON_HER_FEET):
        state = "in stasis" if healer.stasis else status(healer)
        raise Illegal(f"{healer.name} is {state}, and a healer must be up and about. Name another.")
    context.log(patient, Treated(name, healer, _decree(name, attempt)))
    if name == "repair":
        return _repair(patient, healer, attempt, context)

    attempt.refuse_if_given("amount", "gadget")
    if _succeeds(patient, healer, name, attempt, rules, context):
        return _take_effect(patient, name, context)
    if name == "stabilise" and rules.failed_stabilise_costs:
        return bleed(patient, rules.failed_stabilise_costs, context)
    context.log(patient, Noted("is no better. It may be tried again at once"))
    return patient


def _decree(treatment: str, attempt: Attempt) -> str:
    if attempt.decreed_success is None:
        return ""
    if treatment == "repair":  # which always works: the outcome is about the robot's free will
        return f"free will {'kept' if attempt.decreed_success else 'lost'}, by the referee's word"
    return f"{attempt.outcome} by the referee's word"


def trade_for(patient: Persona) -> str:
    return "mechanic" if patient.family == "robot" else "veterinarian"


def healers_bonus(level: int) -> int:
    return level * tables.look_up(tables.BONUS_PER_LEVEL, level)


def difficulty_for(vocation: str, treatment: str, rules: Rules) -> int | None:
    """None where the book leaves it to the referee."""
    usual = tables.TREATMENTS[treatment].difficulty
    if vocation == "veterinarian":
        return usual
    if rules.untrained_may_treat:
        return usual + tables.EXTRA_DIFFICULTY.get(vocation, tables.EXTRA_DIFFICULTY_OTHERWISE)
    return 2 * usual if vocation in tables.FIRST_AIDERS else None


def _succeeds(
    patient: Persona, healer: Persona | None, name: str, attempt: Attempt, rules: Rules, context: Context
) -> bool:
    if attempt.decreed_success is not None:
        return attempt.decreed_success
    difficulty, bonus, whose = attempt.difficulty, attempt.bonus, ""
    if difficulty is None:
        vocation = healer.vocation if healer else "veterinarian"
        difficulty = difficulty_for(vocation, name, rules)
        whose = "" if vocation == "veterinarian" else f" for {vocation or 'no vocation'}, not veterinarian"
    if difficulty is None:
        reason = "In this edition only a veterinarian, biologist or nomad has a set difficulty."
        raise Illegal(
            f"{reason} For anyone else, give the difficulty (--difficulty) or the outcome (--outcome).",
            on_page=f"{reason} For anyone else, fill in Difficulty or Outcome.",
        )
    if bonus is None:
        bonus = healers_bonus(healer.level) if healer else 0
    target = at_least(difficulty - bonus, f"difficulty {difficulty}{whose}; bonus {bonus:+}")
    stake = f"to give {patient.name} a {name}" if name.endswith("fix") else f"to {name} {patient.name}"
    return context.check(Roll(healer or patient, "task", D100, stake, target, about=patient))


def _take_effect(patient: Persona, name: str, context: Context) -> Persona:
    if dice := tables.TREATMENTS[name].heals:
        if patient.since_fix is not None and patient.since_fix < DAY:
            context.log(
                patient, Warned("has had a fix within the last day; the book advises against a second")
            )
        points = context.roll(patient, "healing", dice, "for healing").total
        return restore(replace(patient, since_fix=0), points, f"from the {name}", context)
    if name == "unstun":
        return wake(patient, context)
    if name == "stabilise":
        return settle(patient, replace(patient, stable_for=0), "", context)
    return restore(patient, -patient.hps, "from resuscitation", context)


def _repair(robot: Persona, mechanic: Persona | None, attempt: Attempt, context: Context) -> Persona:
    attempt.refuse_if_given("gadget")
    if attempt.amount is None:
        way_out = "Say how many HPS the repair restores"
        raise Illegal(f"{way_out} (--amount).", on_page=f"{way_out}, under Amount.")
    if mechanic and mechanic.vocation != trade_for(robot):
        raise Illegal(f"{mechanic.name} is not a mechanic. Name one, or name nobody.")
    points = context.roll(robot, "healing", parse_dice(attempt.amount), "for the repair").total
    robot = restore(robot, points, "from the repair", context)
    if not robot.free_will:
        return robot
    if _keeps_free_will(robot, attempt, context):
        context.log(robot, Noted("keeps its free will"))
        return robot
    context.log(robot, Noted("has had its free will repaired away, and is now the referee's"))
    return replace(robot, free_will=False)


def _keeps_free_will(robot: Persona, attempt: Attempt, context: Context) -> bool:
    if attempt.decreed_success is not None:
        return attempt.decreed_success
    difficulty = tables.FREE_WILL_DIFFICULTY if attempt.difficulty is None else attempt.difficulty
    factor, bonus = control_factor(robot), attempt.bonus or 0
    basis = f"difficulty {difficulty}, control factor {factor}" + (f", bonus {bonus:+}" if bonus else "")
    target = at_least(difficulty - factor - bonus, basis)
    return context.check(Roll(robot, "free-will", D100, "to keep its free will", target))
