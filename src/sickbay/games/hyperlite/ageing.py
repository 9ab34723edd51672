"""Ageing tests, and the anagathics that put them off."""

from typing import NamedTuple

from msgspec.structs import replace

from sickbay.gamekit import (
    WEEK,
    YEAR,
    Ageing,
    Context,
    Illegal,
    Noted,
    Roll,
    Target,
    at_least,
    count,
    d,
    soonest,
    until_next,
)
from sickbay.games.hyperlite.adventurer import FIRST_TEST_AGE, Adventurer, OwedRun, maximums
from sickbay.games.hyperlite.injury import lose_for_good


class Test(NamedTuple):
    beat: int
    loss: int

    @property
    def target(self) -> Target:
        return at_least(self.beat + 1, f"beat {self.beat}")


TEST_DICE = d(6, 2)
TERM = 4
# fmt: off
# The number to beat on 2D, and the loss, from each age on. (Life & Death: Aging.)
TESTS_FROM_AGE = {
    34: {"STR": Test(7, 1), "AGI": Test(6, 1), "END": Test(7, 1)},
    50: {"STR": Test(8, 1), "AGI": Test(7, 1), "END": Test(8, 1)},
    66: {"STR": Test(8, 2), "AGI": Test(8, 2), "END": Test(8, 2), "INT": Test(6, 1)},
}
# fmt: on


def tests_at(years: int) -> dict[str, Test]:
    """The abilities that an age tests. (Life & Death: Aging.)"""
    return TESTS_FROM_AGE[max(first for first in TESTS_FROM_AGE if first <= years)]


def next_test_age(age: int) -> int:
    """Tests come at 34 and every four years after.
    (Life & Death: Aging.)

    In years, the first such age that lies after `age` seconds.
    """
    terms_begun = max(0, (age // YEAR - FIRST_TEST_AGE) // TERM + 1)
    return FIRST_TEST_AGE + TERM * terms_begun


def ages_owed(adventurer: Adventurer) -> int:
    """Those whose tests the drug has put off. (Life & Death: Anagathics.)"""
    return sum(number for _, number in adventurer.owed)


def is_paying(adventurer: Adventurer) -> bool:
    return bool(adventurer.owed) and not adventurer.anagathics


def next_ageing(adventurer: Adventurer) -> int | None:
    if adventurer.anagathics:
        return None
    return soonest(
        None if adventurer.age is None else next_test_age(adventurer.age) * YEAR - adventurer.age,
        until_next(adventurer.owing_for, WEEK) if adventurer.owed else None,
    )


def fewest_tests(adventurer: Adventurer, seconds: int) -> int:
    """The rolls that a span is sure to bring: an ability is tested until it is gone, however they fall."""
    if adventurer.age is None or adventurer.anagathics or adventurer.owed or 0 in adventurer.body:
        return 0
    ages = (next_test_age(adventurer.age + seconds) - next_test_age(adventurer.age)) // TERM
    worst_loss = max(test.loss for tests in TESTS_FROM_AGE.values() for test in tests.values())
    return sum(min(ages, maximum // worst_loss) for maximum in adventurer.body_max)


def add_years(adventurer: Adventurer, seconds: int, context: Context) -> Adventurer:
    """On anagathics a character still ages, but the tests on the way are owed.
    (Life & Death: Anagathics.)
    """
    if adventurer.age is None:
        return adventurer
    older = replace(adventurer, age=adventurer.age + seconds)
    first = next_test_age(adventurer.age)
    number = (next_test_age(adventurer.age + seconds) - first) // TERM
    if not adventurer.anagathics or not number:
        return older
    older = replace(older, owed=_with_run(older.owed, first, number))
    context.log(
        older, Noted, f"puts off {count(number, 'ageing test')} with anagathics: {ages_owed(older):,} owed"
    )
    return older


def pay_a_test(adventurer: Adventurer, context: Context) -> Adventurer:
    """Off anagathics, one owed age is tested each full week, oldest first. (Life & Death: Anagathics.)"""
    if not is_paying(adventurer) or adventurer.owing_for % WEEK:
        return adventurer
    (first, number), *others = adventurer.owed
    left = ((first + TERM, number - 1), *others) if number > 1 else tuple(others)
    return _make_tests(replace(adventurer, owed=left), first, context)


def feel_her_age(adventurer: Adventurer, context: Context) -> Adventurer:
    """She makes the tests that are due, or puts them off. (Life & Death: Aging, Anagathics.)"""
    age = adventurer.age
    if age is None or adventurer.anagathics or next_test_age(age - 1) * YEAR != age:
        return adventurer
    return _make_tests(adventurer, age // YEAR, context)


def _make_tests(adventurer: Adventurer, years: int, context: Context) -> Adventurer:
    """Each ability in the age's row loses its points for good unless 2D beats the target.
    (Life & Death: Aging.)
    """
    cause = "old age" if adventurer.age is None else f"old age, at {adventurer.age // YEAR}"
    for ability, test in tests_at(years).items():
        if adventurer.death or not maximums(adventurer)[ability]:
            continue
        if not context.check(
            Roll(adventurer, "ageing", TEST_DICE, f"to keep {ability} at {years}", test.target)
        ):
            adventurer = lose_for_good(adventurer, ability, test.loss, f"weakens at {years}", cause, context)
    return adventurer


def age_by(adventurer: Adventurer, seconds: int, context: Context) -> Adventurer:
    """Her age alone moves, with each test on the way. (Life & Death: Aging.)"""
    if adventurer.age is None:
        raise Illegal(f"{adventurer.name} has no age, and so does not age. Set her age first.")
    if seconds < 0:
        return _grow_younger(adventurer, adventurer.age + seconds)
    while seconds and not adventurer.death:
        step = min(seconds, next_ageing(replace(adventurer, owed=())) or seconds)
        adventurer = feel_her_age(add_years(adventurer, step, context), context)
        seconds -= step
    return adventurer


def _grow_younger(adventurer: Adventurer, age: int) -> Adventurer:
    """Tests owed for ages that now lie ahead are dropped, since they will come round again. (Our ruling.)"""
    runs = ((first, min(number, (next_test_age(age) - first) // TERM)) for first, number in adventurer.owed)
    return replace(adventurer, age=age, owed=tuple(run for run in runs if run[1] > 0))


def _with_run(owed: tuple[OwedRun, ...], first: int, number: int) -> tuple[OwedRun, ...]:
    """A run of ages that follows straight on from the last one joins it."""
    if owed:
        began, earlier = owed[-1]
        if began + TERM * earlier == first:
            return (*owed[:-1], (began, earlier + number))
    return (*owed, (first, number))


class HyperliteAgeing(Ageing[Adventurer]):
    add_years = staticmethod(add_years)
    age_by = staticmethod(age_by)
