"""The ageing table, its crisis, and anagathics."""

from collections import defaultdict
from functools import partial

from msgspec.structs import replace

from sickbay.gamekit import (
    YEAR,
    Ageing,
    Altered,
    Choice,
    Context,
    Hinted,
    Illegal,
    Lifespan,
    Noted,
    Roll,
    Rolled,
    at_least,
    later,
)
from sickbay.games.cepheus.person import (
    MENTAL,
    PHYSICAL,
    TWO_DICE,
    Person,
    maximums,
    read_characteristic,
    with_scores,
)

ADULT, FIRST_ROLL, TERM = 18, 34, 4
# fmt: off
# (Character Creation: Aging Table.)
LOSSES = {
    # total  physical   mental
    -6:     ((2, 2, 2), (1,)),
    -5:     ((2, 2, 2), ()),
    -4:     ((2, 2, 1), ()),
    -3:     ((2, 1, 1), ()),
    -2:     ((1, 1, 1), ()),
    -1:     ((1, 1),    ()),
    0:      ((1,),      ()),
    1:      ((),        ()),
}
# fmt: on
_NEGLIGIBLE = 1e-13
_PAID_FOR = (
    "Care that saves her from a crisis costs Cr10,000 × 1D6. If she pays, undo, and set her hospital to yes"
)


def next_roll_at(age: int) -> int:
    """At 34, and at the end of each term after. (Character Creation: Aging.) Both are in seconds."""
    return (FIRST_ROLL + TERM * max(0, (age // YEAR - FIRST_ROLL) // TERM + 1)) * YEAR


def next_ageing(person: Person) -> int | None:
    return None if person.age is None else next_roll_at(person.age) - person.age


def terms(person: Person) -> tuple[int, int]:
    """Those that she has lived, and the whole ones on anagathics. (Character Creation: Aging, Anagathics.)"""
    return max(0, ((person.age or 0) // YEAR - ADULT) // TERM), (person.anagathics_for or 0) // (TERM * YEAR)


def _row(total: int) -> tuple[tuple[int, ...], tuple[int, ...]]:
    return LOSSES[max(min(LOSSES), min(max(LOSSES), total))]


def _usual(most: dict[str, int], options: tuple[str, ...]) -> str:
    return max(options, key=most.__getitem__)


def make_the_roll(person: Person, context: Context) -> Person:
    """2D6, less her terms, plus those on anagathics. (Character Creation: Aging, Anagathics.)"""
    lived, spared = terms(person)
    basis = f"1 with − {lived} terms" + f" + {spared} on anagathics" * bool(spared)
    roll = Roll(person, "ageing", TWO_DICE, "to be no weaker", at_least(1 + lived - spared, basis))
    before = maximums(person)
    most = dict(before)
    total = context.throw(roll, Rolled).total - lived + spared
    for group, losses in zip((PHYSICAL, MENTAL), _row(total), strict=True):
        options: tuple[str, ...] = group
        for at, loss in enumerate(losses):
            name = _usual(most, options)
            if losses[at:] != (loss,) * len(options):  # else they all lose the same
                name = context.choose(_choice(person, dict(most), options, loss))
            most[name] = max(0, most[name] - loss)
            options = tuple(one for one in options if one != name)
    return _weakened(person, before, most, context) if most != before else person


def _weakened(person: Person, before: dict[str, int], most: dict[str, int], context: Context) -> Person:
    """One that age takes to 0 kills her, unless she has care, which leaves it at 1.
    (Character Creation: Aging Crisis. Our ruling that she has it if she is in hospital.)
    """
    lost = [name for name, score in most.items() if before[name] and not score]
    older = with_scores(person, {}, most | dict.fromkeys(lost, 1) if person.hospital else most)
    context.log(older, Altered, "weakens with age", before, maximums(older))
    if lost and person.hospital:
        context.log(older, Noted, "comes through an ageing crisis, for Cr10,000 × 1D6")
    elif lost:
        context.log(None, Hinted, _PAID_FOR)
    cause = f"an ageing crisis, at {(person.age or 0) // YEAR}"
    return context.settle(person, replace(older, in_crisis=bool(lost) and not person.hospital), cause)


def _choice(person: Person, most: dict[str, int], options: tuple[str, ...], loss: int) -> Choice[str]:
    return Choice(
        person,
        "lose",
        f"which characteristic loses {loss} to age?",
        options,
        _usual(most, options),
        partial(read_characteristic, options=options),
        lambda name: f"{most[name]} → {max(0, most[name] - loss)}",
        kills=lambda name: 0 < most[name] <= loss and not person.hospital,
    )


def feel_her_age(person: Person, context: Context) -> Person:
    """She rolls as each term ends. (Character Creation: Aging.)"""
    is_due = person.age is not None and next_roll_at(person.age - 1) == person.age
    return make_the_roll(person, context) if is_due else person


class CepheusAgeing(Ageing[Person]):
    def add_years(self, person: Person, seconds: int, context: Context) -> Person:
        return replace(
            person, age=later(person.age, seconds), anagathics_for=later(person.anagathics_for, seconds)
        )

    def age_by(self, person: Person, seconds: int, context: Context) -> Person:
        if seconds < 0 or person.age is None:
            return super().age_by(person, seconds, context)
        while seconds and not person.death:
            step = min(seconds, next_ageing(person) or seconds)
            person, seconds = feel_her_age(self.add_years(person, step, context), context), seconds - step
        return person


def lifespan(person: Person, seconds: int) -> Lifespan:
    """By the table, with the computer's choices. It is her maximums that age, so wounds are left aside.
    (Character Creation: Aging Table.)
    """
    if person.age is None:
        raise Illegal(f"{person.name} has no age, and so does not age. Set her age first.")
    if person.hospital:
        return Lifespan({}, 1.0, YEAR, "years")
    deaths, alive = dict[int, float](), {tuple(maximums(person).items()): 1.0}
    age = next_roll_at(person.age)
    while age <= person.age + seconds and sum(alive.values()) > _NEGLIGIBLE:
        lived, spared = terms(
            replace(person, age=age, anagathics_for=later(person.anagathics_for, age - person.age))
        )
        before, alive = alive, defaultdict(float)
        for state, chance in before.items():
            for dice, ways in TWO_DICE.ways().items():
                if (after := _aged(dict(state), dice - lived + spared)) is None:
                    deaths[age] = deaths.get(age, 0) + chance * ways / 36
                else:
                    alive[after] += chance * ways / 36
        age += TERM * YEAR
    return Lifespan(deaths, sum(alive.values()), YEAR, "years")


def _aged(most: dict[str, int], total: int) -> tuple[tuple[str, int], ...] | None:
    """None for a crisis."""
    for group, losses in zip((PHYSICAL, MENTAL), _row(total), strict=True):
        for name, loss in zip(sorted(group, key=most.__getitem__, reverse=True), losses, strict=False):
            if 0 < most[name] <= loss:
                return None
            most[name] = max(0, most[name] - loss)
    return tuple(most.items())
