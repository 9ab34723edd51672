"""What time does to a Hyperlite character, in the order that it falls due."""

from msgspec.structs import replace

from sickbay.core.character import later
from sickbay.core.context import Context
from sickbay.core.durations import soonest
from sickbay.hyperlite import ageing, healing, treatment
from sickbay.hyperlite.adventurer import TIME_TO_DIE, Adventurer, settle


def begin_span(adventurer: Adventurer, resting: bool) -> Adventurer:
    """A patient in hospital is resting, and a change of rest starts her week of care again. (Our ruling.)"""
    resting = resting or bool(adventurer.hospital)
    return adventurer if resting == adventurer.at_rest else replace(adventurer, at_rest=resting, cared_for=0)


def next_for_wounds(adventurer: Adventurer) -> int | None:
    if treatment.care_will_revive(adventurer):
        return 0
    return soonest(
        None if adventurer.dying_for is None else TIME_TO_DIE - adventurer.dying_for,
        adventurer.scene_left,
        healing.next_healing(adventurer),
    )


def next_due(adventurer: Adventurer) -> int | None:
    return soonest(next_for_wounds(adventurer), ageing.next_ageing(adventurer))


def advance(adventurer: Adventurer, seconds: int, context: Context) -> Adventurer:
    if not seconds:
        return treatment.bring_round(adventurer, treatment.kind_of_care(adventurer), context)
    adventurer = replace(
        ageing.add_years(adventurer, seconds, context),
        calendar_age=later(adventurer.calendar_age, seconds),
        scene_left=later(adventurer.scene_left, -seconds),
        dying_for=later(adventurer.dying_for, seconds),
        healing_for=adventurer.healing_for + seconds,
        cared_for=adventurer.cared_for + seconds,
        owing_for=adventurer.owing_for + seconds if ageing.is_paying(adventurer) else 0,
    )
    # Her scene's own end comes before anything else that is due then. (Our ruling.)
    return healing.end_scene(adventurer, context) if adventurer.scene_left == 0 else adventurer


def after_effects(adventurer: Adventurer, context: Context) -> Adventurer:
    for step in (_die, healing.heal_weekly, ageing.pay_a_test, ageing.feel_her_age):
        adventurer = step(adventurer, context)
        if adventurer.death:
            break
    return adventurer


def _die(adventurer: Adventurer, context: Context) -> Adventurer:
    return adventurer if adventurer.dying_for is None else settle(adventurer, adventurer, "wounds", context)
