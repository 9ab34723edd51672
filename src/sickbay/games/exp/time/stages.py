"""The stages of a life: when each begins, and rolling them for an alien."""

from bisect import bisect_right
from functools import lru_cache

from sickbay.gamekit import SECONDS_IN, Character, Context, Dice, count
from sickbay.games.exp import tables
from sickbay.games.exp.persona import Persona, Stages
from sickbay.games.exp.tables import CATEGORIES, D100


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
def _life(stages: Stages | None, unit: str) -> tuple[tuple[int, ...], tuple[str, ...]]:
    """The age in seconds at which each category begins, and their names.

    A stage that does not begin before all the later ones is skipped.
    """
    starts = (0, *(round(first * SECONDS_IN[unit]) for first in stages or ()))
    lived = [at for at, start in enumerate(starts) if all(start < later for later in starts[at + 1 :])]
    return tuple(starts[at] for at in lived), tuple(CATEGORIES[at] for at in lived)


def category_at(persona: Persona, age: int) -> str:
    """Her age category at an age. (Later book, Health: Age Categories.)"""
    starts, names = _life(stages_of(persona), persona.age_unit)
    return names[place - 1] if (place := bisect_right(starts, age)) else CATEGORIES[0]


def present_stage(persona: Persona) -> tuple[str, int | None] | None:
    """Her category, and the seconds until the next. None if she does not age."""
    if (age := persona.age) is None or not (stages := stages_of(persona)):
        return None
    starts, names = _life(stages, persona.age_unit)
    place = bisect_right(starts, age)
    return names[place - 1], starts[place] - age if place < len(starts) else None


def category(persona: Persona) -> str | None:
    return stage[0] if (stage := present_stage(persona)) else None


def category_span(persona: Persona, name: str) -> tuple[int, int | None]:
    """The ages, in seconds, at which a category that she lives through begins and the next one does."""
    starts, names = _life(stages_of(persona), persona.age_unit)
    place = names.index(name)
    return starts[place], starts[place + 1] if starts[place + 1 :] else None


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


def doubt_about_age(persona: Persona, stated: str) -> str | None:
    if persona.age is None or (name := category(persona)) in (None, stated):
        return None
    age, expiry = age_in_words(persona, persona.age), category_span(persona, CATEGORIES[-1])[0]
    if persona.age >= 2 * expiry:
        return (
            f"is far past expiry at {age}, and will not live long once the clock moves. "
            "To stop that, set her age to none"
        )
    return f"is {name} at {age}, though the file says {stated}"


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
