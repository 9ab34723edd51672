"""The stages of a life: when each begins, and rolling them for an alien."""

from functools import lru_cache

from sickbay.core.character import Character
from sickbay.core.context import Context
from sickbay.core.dice import D100, Dice
from sickbay.core.durations import SECONDS_IN
from sickbay.core.words import count
from sickbay.exp import tables
from sickbay.exp.persona import Persona, Stages
from sickbay.exp.tables import CATEGORIES


def year_of(persona: Persona) -> int:
    """A short-lived alien ages by a smaller unit, which stands for her year.
    (Later book, Health: Extreme Life Spans.)

    In seconds.
    """
    return SECONDS_IN[persona.age_unit]


def stages_of(persona: Persona) -> Stages | None:
    """An anthro's categories go by her genus, and an alien has her own.
    (Version 5, chapter 13: Aging; later book, Health: Aging.)
    """
    return tables.GENUS_STAGES.get(persona.genus or "") if persona.family == "anthro" else persona.stages


@lru_cache(maxsize=256)
def _starts(stages: Stages | None, year: int) -> tuple[int, ...]:
    """The age in seconds at which each category begins."""
    return (0, *(round(first * year) for first in stages or ()))


def category_at(persona: Persona, age: int) -> str:
    """The last stage to have begun, which skips any that does not begin before the next."""
    starts = _starts(stages_of(persona), year_of(persona))
    for place in range(len(starts) - 1, 0, -1):
        if starts[place] <= age:
            return CATEGORIES[place]
    return CATEGORIES[0]


def category(persona: Persona) -> str | None:
    return None if persona.age is None or why_ageless(persona) else category_at(persona, persona.age)


def category_span(persona: Persona, name: str) -> tuple[int, int | None]:
    """The ages, in seconds, at which a category of hers begins and the next one does."""
    starts = _starts(stages_of(persona), year_of(persona))
    place = CATEGORIES.index(name)
    return starts[place], min(starts[place + 1 :], default=None)


def roll_lifespan(alien: Character, context: Context) -> int:
    """A d100 picks the dice that give an alien's life span. (Later book, Alien Lifespan: Total Life Span.)"""
    while True:
        row = tables.look_up(
            tables.LIFESPANS, context.roll(alien, "lifespan", D100, "for the life span").total
        )
        if row:
            return (
                row.base + context.roll(alien, "lifespan", row.dice, _lifespan_stake(row)).total * row.times
            )


def roll_stages(alien: Character, lifespan: int, context: Context) -> Stages:
    """Four stages take rolled shares of the life span, and the elder has what is left.
    (Later book, Alien Lifespan: Alien Life Stages; our ruling that a share is at least 1.)
    """
    child, adolescent, adult, aged = (
        max(
            1, lifespan * context.roll(alien, "stages", dice, f"for the {name} per cent of life").total // 100
        )
        for name, dice in tables.STAGE_SHARES.items()
    )
    # A short span may have no room for every share: adulthood gives way first, then the last stages.
    youth = min(lifespan, child + adolescent)
    prime = min(lifespan, youth + max(1, min(adult, lifespan - youth - aged)))
    return child + 1, youth + 1, prime + 1, max(prime, lifespan - aged) + 1, lifespan + 1


# Wording.


def age_in_words(persona: Persona, seconds: int) -> str:
    return count(seconds // year_of(persona), persona.age_unit.removesuffix("s"))


def why_ageless(persona: Persona) -> str | None:
    if persona.family == "robot":
        return "is a robot"
    if persona.age is None:
        return "has no age"
    if stages_of(persona):
        return None
    if persona.family != "anthro":
        return "has no stages"
    return (
        f"is of the genus {persona.genus}, which the book has no ages for"
        if persona.genus
        else "has no genus"
    )


def _lifespan_stake(row: tables.Lifespan) -> str:
    base = f"{row.base} + " if row.base else ""
    return f"for the life span ({base}{Dice(row.dice.sides, times=row.times)})"
