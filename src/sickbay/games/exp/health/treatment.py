"""Medicine for the living, and repair for robots."""

from collections.abc import Mapping
from typing import Annotated

from msgspec.structs import replace

from sickbay.gamekit import (
    DAY,
    Attempt,
    Context,
    Dice,
    Ended,
    Illegal,
    Noted,
    Option,
    Roll,
    Treated,
    Treatments,
    Unhelped,
    Warned,
    at_least,
    one_of,
    parse_dice,
)
from sickbay.games.exp import tables
from sickbay.games.exp.health import cures
from sickbay.games.exp.health.damage import bleed
from sickbay.games.exp.health.damage_types import why_beyond_aid
from sickbay.games.exp.health.healing import restore
from sickbay.games.exp.health.robots import control_factor
from sickbay.games.exp.persona import Persona, status
from sickbay.games.exp.rules import Rules, UnderRules
from sickbay.games.exp.tables import D100

NAMES = (*tables.ALL_TREATMENTS, "repair")


class Operation(Attempt, frozen=True):
    amount: Annotated[str | None, Option("The HPS that a repair restores.", "N")] = None
    bonus: Annotated[int | None, Option("In place of the healer's bonus for level.")] = None
    difficulty: Annotated[int | None, Option("In place of the book's.")] = None


def treat(
    patient: Persona, healer: Persona | None, attempt: Operation, rules: Rules, context: Context
) -> Persona:
    """A treatment works if its task roll succeeds; in the later book a failed stabilise costs 1 HPS.
    (Version 5, chapter 13: Anthro Death; later book, Health: Death.)
    """
    name = attempt.treatment
    context.log(patient, Treated, name, healer, _decree(name, attempt))
    if name == "repair":
        return _repair(patient, healer, attempt, context)

    attempt.refuse_if_given("amount")
    task = _task(patient, healer, name, attempt, rules, context)
    if context.check(task) if isinstance(task, Roll) else task:
        return _take_effect(patient, name, context)
    if name == "stabilise" and rules.failed_stabilise_costs:
        return bleed(patient, rules.failed_stabilise_costs, context)
    context.log(patient, Unhelped, is_hopeless=isinstance(task, Roll) and task.foregone is False)
    return patient


def level_bonus(level: int) -> int:
    """A healer adds her level, multiplied by 1 to 4 as it rises. (Later book, Task Rolls: Level Bonus.)"""
    return level * tables.look_up(tables.BONUS_PER_LEVEL, level)


def healers_bonus(healer: Persona) -> int:
    """To that she adds her interest, and her expertise times her level.
    (Later book, Task Rolls: Interest Bonus, Expert Bonus.)
    """
    return level_bonus(healer.level) + healer.interest + healer.expertise * healer.level


def difficulty_for(vocation: str, treatment: str, rules: Rules) -> int | None:
    """A treatment is harder for anyone but a veterinarian.
    (Version 5, chapter 13: Anthro Death; later book, Task Rolls: Stay In Your Lane; our ruling that version 5
    doubles it.)

    None where the book leaves it to the referee.
    """
    usual = tables.ALL_TREATMENTS[treatment].difficulty
    if vocation == "veterinarian":
        return usual
    if rules.untrained_may_treat:
        return usual + tables.EXTRA_DIFFICULTY.get(vocation, tables.EXTRA_DIFFICULTY_OTHERWISE)
    return 2 * usual if vocation in tables.FIRST_AIDERS else None


def _task(
    patient: Persona, healer: Persona | None, name: str, attempt: Operation, rules: Rules, context: Context
) -> Roll | bool:
    """A task succeeds on d100 + bonus ≥ difficulty, and a gift needs no roll.
    (Later book, Task Rolls: TLDR; Veterinarian: Gifts; our ruling for version 5.)
    """
    if attempt.decreed_success is not None:
        return attempt.decreed_success
    if healer and name in healer.gifts:
        context.log(healer, Noted, f"has {name} as a gift, and needs no roll")
        return True
    vocation = healer.vocation if healer else "veterinarian"
    difficulty, bonus = attempt.difficulty, attempt.bonus
    if difficulty is None:
        difficulty = difficulty_for(vocation, name, rules)
    if difficulty is None:
        raise _no_set_difficulty()
    if bonus is None:
        bonus = healers_bonus(healer) if healer else 0
    target = at_least(difficulty - bonus, _task_basis(difficulty, bonus, vocation, attempt))
    return Roll(healer or patient, "task", D100, _task_stake(patient, name), target, about=patient)


def _take_effect(patient: Persona, name: str, context: Context) -> Persona:
    """A fix heals its dice, unstun wakes, stabilise stops the bleeding, and resuscitate brings HPS to 0.
    (Later book, Veterinarian: Tasks.)
    """
    treatment = tables.ALL_TREATMENTS[name]
    if treatment.arrests or treatment.ends:
        return _relieve(patient, treatment, context)
    if treatment.heals_to:
        return restore(patient, _short_of(patient, treatment.heals_to), f"from {name}", context)
    if name == "restore-attribute":
        return cures.restore_attribute(patient, context)
    if dice := treatment.heals:
        _warn_of_second_fix(patient, context)
        points = context.roll(patient, "healing", dice, "for healing").total
        return restore(replace(patient, since_fix=0), points, f"from the {name}", context)
    if name == "unstun":
        return _unstun(patient, context)
    if name == "stabilise":
        return context.settle(patient, replace(patient, stable_for=0))
    return restore(patient, -patient.hps, "from resuscitation", context)


def _short_of(patient: Persona, per_cent: int) -> int:
    return -(-patient.hpm * per_cent // 100) - patient.hps


def _unstun(patient: Persona, context: Context) -> Persona:
    """It ends shock, and any effect that has her out."""
    for effect in patient.effects:
        if effect.out:
            context.log(patient, Ended, effect, "is cleared")
    effects = tuple(effect for effect in patient.effects if not effect.out)
    return context.settle(patient, replace(patient, stunned_for=None, effects=effects))


def _relieve(patient: Persona, treatment: tables.Treatment, context: Context) -> Persona:
    kind, left = treatment.arrests or treatment.ends, {}
    for effect in cures.afflictions(patient, kind):
        left[effect] = cures.arrested(effect) if treatment.arrests else None
        context.log(patient, Ended, effect, "is arrested" if treatment.arrests else "is cured")
    effects = tuple(filter(None, (left.get(effect, effect) for effect in patient.effects)))
    relieved = context.settle(patient, replace(patient, effects=effects))
    if treatment.gives_back and (points := cures.lost_to(relieved, kind)):
        return restore(cures.with_loss_forgotten(relieved, kind), points, "from the cure", context)
    return relieved


def _repair(robot: Persona, mechanic: Persona | None, attempt: Operation, context: Context) -> Persona:
    """A mechanic can give a robot HPS back, at the risk of its free will.
    (Version 5, chapter 13: Robotic Healing; later book, Robot Damage: Healing and Repairs.)
    """
    dice = _read_repair(robot, mechanic, attempt)
    if dice.caution:
        context.log(None, Warned, dice.caution)
    points = context.roll(robot, "healing", dice, "for the repair").total
    robot = restore(robot, points, "from the repair", context)
    if not robot.free_will:
        return robot
    if _keeps_free_will(robot, attempt, context):
        context.log(robot, Noted, "keeps its free will")
        return robot
    context.log(robot, Noted, "has had its free will repaired away, and is now the referee's")
    return replace(robot, free_will=False, referee=True)


def _keeps_free_will(robot: Persona, attempt: Operation, context: Context) -> bool:
    """A repaired robot stays its own on d100 + control factor ≥ 84.
    (Our ruling, from the later book, Robot Control Factor: Make the Roll.)
    """
    if attempt.decreed_success is not None:
        return attempt.decreed_success
    difficulty = tables.FREE_WILL_DIFFICULTY if attempt.difficulty is None else attempt.difficulty
    factor, bonus = control_factor(robot), attempt.bonus or 0
    target = at_least(difficulty - factor - bonus, _free_will_basis(difficulty, factor, bonus))
    return context.check(Roll(robot, "free-will", D100, "to keep its free will", target))


# Refusals and wording.


def why_useless(patient: Persona, treatment: str) -> str | None:
    """Each treatment is for one state of hers. (Later book, Veterinarian.)"""
    if treatment == "repair":
        if patient.family != "robot":
            return "is not a robot"
    elif treatment in tables.OTHER_TREATMENTS:
        return _why_no_other(patient, tables.OTHER_TREATMENTS[treatment])
    elif helped := tables.TREATMENTS[treatment].helps_only:
        return None if status(patient) in helped else f"is {status(patient)}, not {' or '.join(helped)}"
    elif reason := why_beyond_aid(patient):
        return reason
    return f"already has all {patient.hpm} HPS" if patient.hps == patient.hpm else None


def _why_no_other(patient: Persona, treatment: tables.Treatment) -> str | None:
    if patient.family == "robot":
        return "is a robot, and needs a mechanic"
    if treatment.heals_to:
        if patient.scene_left is not None:
            return "is still in a fight. End the scene first"
        has_enough = _short_of(patient, treatment.heals_to) <= 0
        return f"has {treatment.heals_to}% already" if has_enough else why_beyond_aid(patient)
    if kind := treatment.arrests or treatment.ends:
        effects = cures.afflictions(patient, kind)
        effects = list(filter(cures.is_progressing, effects)) if treatment.arrests else effects
        has_some = effects or (treatment.gives_back and cures.lost_to(patient, kind))
        return None if has_some else f"has no {kind} at work in her"
    return None if patient.drained else "has had no attribute drained"


def trade_for(patient: Persona) -> str:
    """Whose work it is. (Later book, Task Rolls: Stay In Your Lane.)"""
    return "mechanic" if patient.family == "robot" else "veterinarian"


def read_treatment(text: str) -> str:
    """The book writes Poison Cure where we write cure-poison."""
    words = (
        text.lower().replace("stabilize", "stabilise").replace("_", " ").replace("-", " ").rstrip("%").split()
    )
    backwards = "-".join(reversed(words))
    return one_of(backwards if backwards in NAMES else "-".join(words), NAMES)


def _read_repair(robot: Persona, mechanic: Persona | None, attempt: Operation) -> Dice:
    if attempt.amount is None:
        way_out = "Say how many HPS the repair restores"
        raise Illegal(f"{way_out} (--amount).", on_page=f"{way_out}, under Amount.")
    if mechanic and mechanic.vocation != trade_for(robot):
        raise Illegal(f"{mechanic.name} is not a mechanic. Name one, or name nobody.")
    return parse_dice(attempt.amount, "To take points away, use hit.")


def _no_set_difficulty() -> Illegal:
    reason = "In this edition only a veterinarian, biologist or nomad has a set difficulty."
    return Illegal(
        f"{reason} For anyone else, give the difficulty (--difficulty) or the outcome (--outcome).",
        on_page=f"{reason} For anyone else, fill in Difficulty or Outcome.",
    )


def _warn_of_second_fix(patient: Persona, context: Context) -> None:
    """One fix a day is advice, so a second goes ahead. (Version 5, chapter 8: Veterinarian, Quick Fixes.)"""
    if patient.since_fix is not None and patient.since_fix < DAY:
        context.log(patient, Warned, "has had a fix within the last day; the book advises against a second")


def _task_stake(patient: Persona, name: str) -> str:
    if name in tables.OTHER_TREATMENTS:
        return f"to treat {patient.name}: {name}"
    if tables.TREATMENTS[name].heals:
        return f"to give {patient.name} a {name}"
    return f"to {name} {patient.name}"


def _task_basis(difficulty: int, bonus: int, vocation: str, attempt: Operation) -> str:
    whose = ""
    if attempt.difficulty is None and vocation != "veterinarian":
        whose = f" for {vocation or 'no vocation'}, not veterinarian"
    return f"difficulty {difficulty}{whose}; bonus {bonus:+}"


def _free_will_basis(difficulty: int, factor: int, bonus: int) -> str:
    basis = f"difficulty {difficulty}, control factor {factor}"
    return f"{basis}, bonus {bonus:+}" if bonus else basis


def _decree(treatment: str, attempt: Operation) -> str:
    if attempt.decreed_success is None:
        return ""
    if treatment == "repair":  # which always works: the outcome is about the robot's free will
        return f"free will {'kept' if attempt.decreed_success else 'lost'}, by the referee's word"
    return f"{attempt.outcome} by the referee's word"


class ExpTreatments(UnderRules, Treatments[Persona]):
    names = NAMES
    attempt_type = Operation
    read = staticmethod(read_treatment)
    why_useless = staticmethod(why_useless)

    def treat(
        self, patient: Persona, healer: Persona | None, attempt: Operation, context: Context
    ) -> Persona:
        return treat(patient, healer, attempt, self.rules, context)

    def options_for(self, patient: Persona) -> Mapping[str, Mapping[str, str]]:
        if patient.family != "robot":
            return {"bonus": {}, "difficulty": {}, "outcome": {"success": "", "failure": ""}}
        meanings = {"success": "it keeps its free will", "failure": "it is repaired, and loses its free will"}
        return {**super().options_for(patient), "outcome": meanings}

    def skill(self, healer: Persona, patient: Persona) -> int:
        return healer.level if healer.vocation == trade_for(patient) else 0
