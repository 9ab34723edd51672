"""What time does to a persona, in the order that it falls due."""

from msgspec.structs import replace

from sickbay.gamekit import DAY, Context, Prospects, Time, later, soonest, until_next
from sickbay.games.exp import sheet
from sickbay.games.exp.health import damage, healing
from sickbay.games.exp.persona import Persona, death_line, with_fitting_counts
from sickbay.games.exp.rules import Rules, UnderRules
from sickbay.games.exp.time import ageing, stages


def begin_span(persona: Persona, resting: bool) -> Persona:
    """Any time not spent resting starts the count of rest again.
    (Version 5, chapter 13: Anthro Healing; later book, Health: Healing.)
    """
    return replace(persona, at_rest=resting, rested_for=persona.rested_for if resting else 0)


def next_for_wounds(persona: Persona, now: int, rules: Rules) -> int | None:
    stunned_for = persona.stunned_for
    if stunned_for is None and persona.hps > 0 and not persona.at_rest and persona.family != "alien":
        return None  # the usual case in a fight, where no count is running
    return soonest(
        _next(persona.dying_for, damage.bleeding_time(rules)),
        None if stunned_for is None else until_next(stunned_for, damage.recovery_time(persona)),
        _next(persona.stable_for, DAY) if rules.daily_stable_roll else None,
        healing.next_healing(persona, now),
    )


def next_due(persona: Persona, left: int, rules: Rules, context: Context) -> int | None:
    for_wounds = next_for_wounds(persona, context.now, rules)
    return (
        for_wounds
        if persona.age is None
        else soonest(for_wounds, ageing.next_ageing(persona, left, rules, context))
    )


def fewest_events(persona: Persona, seconds: int, rules: Rules) -> int:
    """The days of healing, or the losses of blood, that are sure to come before age can change anything."""
    if persona.age is not None and (name := stages.category(persona)):
        ends = stages.category_span(persona, name)[1]
        seconds = 0 if name in ageing.DECLINE or ends is None else min(seconds, ends - persona.age - 1)
    if persona.dying_for is not None:
        return min(seconds // damage.bleeding_time(rules), persona.hps - death_line(persona))
    if healing.next_healing(persona, 0) is None:
        return 0
    most_in_a_day = healing.gain_on_day_of_rest(persona, seconds, rules)
    if persona.family == "alien":
        most_in_a_day += 1
    return min(seconds // DAY, (persona.hpm - persona.hps) // most_in_a_day)


def drift(persona: Persona, seconds: int) -> Persona:
    return replace(
        persona,
        stunned_for=later(persona.stunned_for, seconds),
        dying_for=later(persona.dying_for, seconds),
        stable_for=later(persona.stable_for, seconds),
        since_fix=later(persona.since_fix, seconds),
        rested_for=persona.rested_for + seconds if persona.at_rest else 0,
    )


def fall_due(persona: Persona, rules: Rules, context: Context) -> Persona:
    """Bleeding, waking, the daily roll, healing, and then ageing. (Our ruling on the order.)"""
    for step in (_bleed, _wake, _hold_steady, healing.heal_naturally, ageing.feel_her_age):
        persona = step(persona, rules, context)
        if persona.death:
            break
    return persona


def _bleed(persona: Persona, rules: Rules, context: Context) -> Persona:
    """The dying lose 1 HPS each full minute.
    (Version 5, chapter 13: Anthro Death; later book, Health: Death.)
    """
    if _completes(persona.dying_for, damage.bleeding_time(rules)):
        return damage.bleed(persona, 1, context)
    return persona


def _wake(persona: Persona, rules: Rules, context: Context) -> Persona:
    """The stunned roll to wake after each recovery time. (Version 5, chapter 13: Recovery Roll.)"""
    may_roll = persona.stunned_for and _completes(persona.stunned_for, damage.recovery_time(persona))
    if may_roll and context.check(damage.recovery_roll(persona, rules)):
        return damage.wake(persona, context)
    return persona


def _hold_steady(persona: Persona, rules: Rules, context: Context) -> Persona:
    """A stable anthro who fails her daily roll loses 1 HPS. (Version 5, chapter 13: Anthro Death.)"""
    must_roll = rules.daily_stable_roll and _completes(persona.stable_for, DAY)
    if must_roll and not context.check(damage.stable_roll(persona)):
        return damage.bleed(persona, 1, context)
    return persona


def _next(count: int | None, period: int) -> int | None:
    return None if count is None else until_next(count, period)


def _completes(count: int | None, period: int) -> bool:
    return bool(count and count % period == 0)


class ExpTime(UnderRules, Time[Persona]):
    with_fitting_counts = staticmethod(with_fitting_counts)
    begin_span = staticmethod(begin_span)
    drift = staticmethod(drift)
    why_unhealed = staticmethod(healing.why_unhealed)

    def next_due(self, persona: Persona, left: int, context: Context) -> int | None:
        return next_due(persona, left, self.rules, context)

    def fall_due(self, persona: Persona, seconds: int, context: Context) -> Persona:
        return fall_due(persona, self.rules, context)

    def without_position(self, persona: Persona) -> Persona:
        return replace(persona, cover=0, concealment=0) if persona.cover or persona.concealment else persona

    def end_scene(self, persona: Persona, context: Context) -> Persona:
        return damage.end_scene(self.without_position(persona), context)

    def prospects(self, persona: Persona, now: int) -> Prospects:
        return sheet.prospects(self.game, persona, now)

    def fewest_events(self, persona: Persona, seconds: int) -> int:
        return fewest_events(persona, seconds, self.rules)
