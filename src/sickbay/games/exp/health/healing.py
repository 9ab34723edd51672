"""Getting HPS back, by aid and by rest."""

from msgspec.structs import replace

from sickbay.gamekit import DAY, Context, Noted, rest_multiplier, soonest, spoken, until_next
from sickbay.games.exp.events import Healed
from sickbay.games.exp.health.cures import with_losses_capped
from sickbay.games.exp.persona import Persona
from sickbay.games.exp.rules import Rules


def restore(persona: Persona, points: int, how: str, context: Context) -> Persona:
    """No healing takes a persona past her HPM.
    (Version 5, chapter 13: Healing; later book, Health: Healing.)
    """
    healed = with_losses_capped(replace(persona, hps=min(persona.hpm, persona.hps + points)))
    if healed.hps == persona.hps:
        context.log(persona, Noted, f"gains nothing, and stays at {persona.hps} of {persona.hpm} HPS")
        return persona
    context.log(healed, Healed, how, persona.hps, healed.hps, healed.hpm)
    return context.settle(persona, healed)


def heals_naturally(persona: Persona) -> bool:
    """Anthros and aliens mend by themselves, but not below 0 HPS; robots never do.
    (Version 5, chapter 13: Healing; later book, Health: Healing.)
    """
    return (
        persona.family != "robot" and 0 <= persona.hps < persona.hpm and rest_multiplier(persona.effects) > 0
    )


def gain_on_day_of_rest(persona: Persona, day: int, rules: Rules) -> int:
    """A full day of rest heals 1 HPS; in version 5 an anthro heals 2 from the eighth day in a row.
    (Version 5, chapter 13: Anthro Healing; later book, Health: Healing; our ruling that a night's sleep is 24
    hours of rest.)
    """
    faster_from = rules.faster_rest_from_day if persona.family == "anthro" else None
    return 2 if faster_from and day >= faster_from else 1


def next_healing(persona: Persona, now: int) -> int | None:
    if not heals_naturally(persona):
        return None
    return soonest(
        until_next(persona.rested_for, DAY) if persona.at_rest else None,
        until_next(now, DAY) if persona.family == "alien" else None,
    )


def heal_naturally(persona: Persona, rules: Rules, context: Context) -> Persona:
    """Rest heals as each full day of it ends, and an alien also gains 1 HPS every midnight.
    (Version 5, chapter 13: Anthro Healing, Alien Healing; later book, Health: Healing.)
    """
    if not heals_naturally(persona):
        return persona
    overnight = 1 if persona.family == "alien" and context.now % DAY == 0 else 0
    day, into_day = divmod(persona.rested_for, DAY)
    times = rest_multiplier(persona.effects)
    if day and not into_day:
        points = overnight + gain_on_day_of_rest(persona, day, rules)
        return restore(persona, points * times, f"on day {day} of rest", context)
    return restore(persona, overnight * times, "overnight", context) if overnight else persona


def rest_to_full_health(persona: Persona, now: int, rules: Rules) -> int:
    """Seconds of unbroken rest until she is at her HPM."""
    day, missing = (
        persona.rested_for // DAY,
        -((persona.hps - persona.hpm) // rest_multiplier(persona.effects)),
    )
    day_ends_in = until_next(persona.rested_for, DAY)
    midnight_in = until_next(now, DAY)
    if persona.family == "alien":
        # Her two daily points take turns, the sooner one first.
        days, second_of_the_day = divmod(missing - 1, 2)
        return days * DAY + sorted((day_ends_in, midnight_in))[second_of_the_day]
    days = 0
    while missing > 0 and day + days < (rules.faster_rest_from_day or 0):
        days += 1
        missing -= gain_on_day_of_rest(persona, day + days, rules)
    days += max(0, -(-missing // gain_on_day_of_rest(persona, day + days + 1, rules)))  # at a steady rate now
    return day_ends_in + (days - 1) * DAY


# Refusals and wording.


def why_unhealed(persona: Persona) -> str | None:
    if persona.hps >= persona.hpm:
        return None
    if persona.family == "robot":
        return "robots do not heal"
    if persona.hps < 0:
        return "rest does nothing below 0 HPS"
    if not heals_naturally(persona):
        return "something keeps her from healing"
    return f"it takes a full day of unbroken rest ({spoken(until_next(persona.rested_for, DAY))} to go)"
