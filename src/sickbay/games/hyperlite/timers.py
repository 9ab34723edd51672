"""What time does to a Hyperlite character, in the order that it falls due."""

from msgspec.structs import replace

from sickbay.gamekit import Context, Time, later, soonest
from sickbay.games.hyperlite import ageing, healing, sheet, treatment
from sickbay.games.hyperlite.adventurer import TIME_TO_DIE, Adventurer, with_fitting_count


def next_for_wounds(adventurer: Adventurer) -> int | None:
    if treatment.care_will_revive(adventurer):
        return 0
    return soonest(
        None if adventurer.dying_for is None else TIME_TO_DIE - adventurer.dying_for,
        healing.next_healing(adventurer),
    )


def next_due(adventurer: Adventurer, left: int, context: Context) -> int | None:
    return soonest(next_for_wounds(adventurer), ageing.next_ageing(adventurer))


def drift(adventurer: Adventurer, seconds: int) -> Adventurer:
    return replace(
        adventurer,
        dying_for=later(adventurer.dying_for, seconds),
        healing_for=adventurer.healing_for + seconds,
        cared_for=adventurer.cared_for + seconds,
        owing_for=adventurer.owing_for + seconds if ageing.is_paying(adventurer) else 0,
    )


def fall_due(adventurer: Adventurer, seconds: int, context: Context) -> Adventurer:
    """Dying, healing, and then ageing. (Our ruling on the order.)"""
    if not seconds:
        return treatment.bring_round(adventurer, treatment.kind_of_care(adventurer), context)
    for step in (_die, healing.heal_weekly, ageing.pay_a_test, ageing.feel_her_age):
        adventurer = step(adventurer, context)
        if adventurer.death:
            break
    return adventurer


def _die(adventurer: Adventurer, context: Context) -> Adventurer:
    return adventurer if adventurer.dying_for is None else context.settle(adventurer, adventurer, "wounds")


class HyperliteTime(Time[Adventurer]):
    with_fitting_counts = staticmethod(with_fitting_count)
    begin_span = staticmethod(healing.begin_span)
    next_due = staticmethod(next_due)
    drift = staticmethod(drift)
    fall_due = staticmethod(fall_due)
    end_scene = staticmethod(healing.end_scene)
    prospects = staticmethod(sheet.prospects)
    why_unhealed = staticmethod(healing.why_unhealed)
    fewest_events = staticmethod(ageing.fewest_tests)
