"""Full automatic fire: five rolls, 1d4 − 1 rounds for each that hits, and one hit. (Attack Types: Flotto.)"""

import pytest


def fired(fight, rolls, **terms):
    fight.attack("Ann", at="Bob", rolls=rolls, **terms)
    return fight.lost("Bob")


def test_the_books_example_of_2_0_and_3_rounds_is_10d10(duel):
    duel.arm("Ann", "sprayer damage=2d10 kind=shoot burst=yes")
    rolls = "attack=420,419,420,1,900 burst=3,1,4 damage=40,60"  # the most that 4d10 and 6d10 can show
    assert fired(duel, rolls) == 100


def test_five_hits_may_land_no_round_and_then_bring_no_effect(duel):
    duel.arm("Ann", "sprayer damage=2d10 burst=yes effect=wobble")
    assert (fired(duel, "attack=700,700,700,700,1000 burst=1,1,1,1,1"), duel.seconds_left("Bob")) == (0, {})


def test_each_round_has_its_force(duel):
    duel.arm("Ann", "sprayer damage=1d6 kind=fling burst=yes")
    assert fired(duel, "attack=700,700,1,1,1 burst=4,3 damage=10,7") == 32  # 10 + 7 + 5 rounds × 3


def test_each_round_has_the_plus_of_its_dice(duel):
    duel.arm("Ann", "sprayer damage=1d6+2 kind=shoot burst=yes")
    assert fired(duel, "attack=700,1,1,1,1 burst=4 damage=10") == 16  # 10 + 3 × 2


def test_a_critical_multiplies_the_force_of_its_own_rounds_alone(duel):
    duel.set("Ann", "family=alien level=2")  # Force 2, even for a shoot
    duel.arm("Ann", "sprayer damage=5 kind=shoot burst=yes")
    assert fired(duel, "attack=700,1000,1,1,1 burst=4,3") == 77  # 3 × 7 + 2 × 7 × 4


def test_accuracy_and_a_bonus_count_on_all_five_rolls(duel):
    duel.arm("Ann", "sprayer damage=1 kind=shoot burst=yes accuracy=+50")
    # 560 − 140 − 50 + 20 is 390.
    assert fired(duel, "attack=389,390,389,389,390 burst=2,3", bonus=-20) == 3


def test_a_42_costs_only_its_own_roll(duel):
    duel.arm("Ann", "sprayer damage=1 kind=shoot burst=yes")
    assert fired(duel, "attack=42,43,41,42,1 burst=2,2,2", bonus=900) == 3


def test_a_half_is_rounded_once_for_the_whole_burst(duel):
    duel.arm("Ann", "sprayer damage=3 kind=shoot burst=yes")
    duel.apply("Bob", "rind times=1/2")
    assert fired(duel, "attack=700,700,700,1,1 burst=2,2,2") == 5  # 9 ÷ 2


@pytest.mark.parametrize(
    ("rolls", "health"), [("burst=3,3", ("injured", 20)), ("burst=3,4 shock=56", ("stunned", 15))]
)
def test_shock_goes_by_all_the_rounds_together(classic, rolls, health):
    classic.add("Ann")
    classic.add("Bob", "hpm=40")
    classic.arm("Ann", "sprayer damage=5 kind=shoot burst=yes")
    fired(classic, f"attack=700,700,1,1,1 {rolls}")  # 20 is just half; after 25 she needs 10 + 3 × 15
    assert classic.health("Bob") == health


def test_all_five_are_rolled_though_the_first_would_kill(exp):
    exp.add("Ann")
    exp.add("Bob", "hpm=10")
    exp.arm("Ann", "sprayer damage=20 kind=shoot burst=yes")
    assert fired(exp, "attack=700,1,1,1,700 burst=2,2") == 40


def test_its_effect_comes_once(duel):
    duel.arm("Ann", "sprayer damage=1 kind=shoot burst=yes 'effect=itch damage=100 every=once'")
    assert fired(duel, "attack=700,700,1,1,1 burst=4,4") == 106


def test_two_bursts_are_two_hits(duel):
    duel.arm("Ann", "sprayer damage=5 kind=shoot burst=yes attacks=2")
    duel.apply("Bob", "crust armour=4")
    assert fired(duel, "attack=700,700,1,1,1,1,1,1,1,700 burst=2,2,4") == (10 - 4) + (15 - 4)
