"""What time does to a Cepheus character: waking, sleeping off fatigue, healing and ageing."""

from msgspec.structs import replace

from sickbay.gamekit import (
    DAY,
    HOUR,
    MINUTE,
    YEAR,
    Context,
    Noted,
    Prospects,
    Roll,
    Time,
    later,
    rest_multiplier,
    soonest,
    spoken,
    until_next,
)
from sickbay.games.cepheus import ageing, healing
from sickbay.games.cepheus.checks import check_on
from sickbay.games.cepheus.person import Person, dm, is_hurt, with_fitting_counts

A_NIGHTS_SLEEP = 6 * HOUR  # our ruling, for stim drugs


def waking_roll(person: Person, failures: int) -> Roll:
    """An END check each minute, with +1 for each that she has failed. (Personal Combat: Unconsciousness.)"""
    return check_on(person, "END", "recovery", "to wake", (failures, "for earlier tries"))


def rest_needed(person: Person) -> int:
    """3 − her END DM hours ends fatigue. (Personal Combat: Fatigue.) It is in seconds."""
    return max(0, 3 - dm(person, "END")) * HOUR


def _next_day(person: Person) -> int | None:
    return DAY - (person.rested_for if person.at_rest else person.active_for) if is_hurt(person) else None


def _wake(person: Person, context: Context) -> Person:
    if not person.out_for or person.out_for % MINUTE:
        return person
    if not context.check(waking_roll(person, person.out_for // MINUTE - 1)):
        return person
    return context.settle(person, replace(person, knocked_out=False, woken=True))


def _sleep(person: Person, context: Context) -> Person:
    if not (person.fatigued and person.at_rest and person.slept_for >= rest_needed(person)):
        return person
    context.log(person, Noted, "is rested, and no longer fatigued")
    return replace(person, fatigued=False)


def _heal(person: Person, context: Context) -> Person:
    if _next_day(person) != 0:
        return person
    morning = replace(person, rested_for=0) if person.at_rest else replace(person, active_for=0)
    return healing.heal_for_a_day(morning, context, at_rest=person.at_rest)


class CepheusTime(Time[Person]):
    with_fitting_counts = staticmethod(with_fitting_counts)

    def begin_span(self, person: Person, resting: bool) -> Person:
        """A rest that falls short of a full day counts towards an active one. (Our ruling.)"""
        if resting or not person.at_rest:
            return replace(person, at_rest=resting)
        active_for = min(DAY - 1, person.active_for + person.rested_for)
        return replace(person, at_rest=False, active_for=active_for, rested_for=0, slept_for=0)

    def next_due(self, person: Person, left: int, context: Context) -> int | None:
        is_sleeping_it_off = person.fatigued and person.at_rest
        return soonest(
            None if person.out_for is None else until_next(person.out_for, MINUTE),
            max(1, rest_needed(person) - person.slept_for) if is_sleeping_it_off else None,
            _next_day(person),
            ageing.next_ageing(person),
        )

    def drift(self, person: Person, seconds: int) -> Person:
        healed, hurt_for = seconds * is_hurt(person), later(person.hurt_for, seconds)
        slept_for = person.slept_for + seconds if person.at_rest and (person.fatigued or person.stims) else 0
        return replace(
            person,
            out_for=later(person.out_for, seconds),
            hurt_for=None if hurt_for and hurt_for > healing.LATE_FIRST_AID else hurt_for,
            active_for=person.active_for + healed * (not person.at_rest),
            rested_for=person.rested_for + healed * person.at_rest,
            slept_for=slept_for,
            stims=0 if slept_for >= A_NIGHTS_SLEEP else person.stims,
        )

    def fall_due(self, person: Person, seconds: int, context: Context) -> Person:
        for step in (_wake, _sleep, _heal, ageing.feel_her_age):
            if (person := step(person, context)).death:
                break
        return person

    def without_position(self, person: Person) -> Person:
        return replace(person, cover=0)

    def end_scene(self, person: Person, context: Context) -> Person:
        return self.without_position(person)

    def prospects(self, person: Person, now: int) -> Prospects:
        later_on = [
            f"rested after {spoken(max(1, rest_needed(person) - person.slept_for))} of rest"
        ] * person.fatigued
        if person.age is not None:
            at = ageing.next_roll_at(person.age)
            later_on.append(f"ageing roll at {at // YEAR}, in {spoken(at - person.age)}")
        return Prospects(_condition(person), _mending(person), tuple(later_on))

    def why_unhealed(self, person: Person) -> str | None:
        if person.body == person.body_max:
            return None
        if healing.is_serious(person) and dm(person, "END") < 1:
            return "the seriously wounded need surgery"
        return "healing comes by the full day, and goes by her END DM"


def _condition(person: Person) -> str:
    if person.out_for is not None:
        return "paused" if person.stasis else f"rolls to wake in {spoken(until_next(person.out_for, MINUTE))}"
    return "1.5 metres a round, and no minor action" if healing.is_serious(person) else ""


def _mending(person: Person) -> tuple[str, ...]:
    if person.body == person.body_max:
        return ("her mind heals a point a day",) * is_hurt(person)
    lines, endurance = [], dm(person, "END")
    if person.hurt_for is not None:
        is_late = person.hurt_for > healing.FULL_FIRST_AID
        left = (healing.LATE_FIRST_AID if is_late else healing.FULL_FIRST_AID) - person.hurt_for
        lines.append(f"{'late' if is_late else 'full'} first aid for {spoken(left)} more")
    times = rest_multiplier(person.effects)
    resting = f"{endurance:+}" if healing.is_serious(person) else f"1D6{endurance:+}".removesuffix("+0")
    cared = f", and {care} from care" if (care := healing.from_a_days_care(person)) else ""
    day = f"a day of rest heals {resting}{cared}; an active day, {healing.in_an_active_day(person):+}"
    lines.append(day.replace("-", "−") + f"; any gain × {times}" * (times != 1))
    return (*lines, *["she needs surgery"] * healing.is_serious(person))
