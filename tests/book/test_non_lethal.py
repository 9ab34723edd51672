"""Non-lethal blows. (Non-Lethal Combat.)"""

import pytest

from sickbay import SickbayError


def pulled(fight, points, rolls, **terms):
    fight.hit("Ann", points, non_lethal=True, rolls=rolls, **terms)
    return fight.health("Ann")


@pytest.mark.parametrize(("points", "hps"), [(1, 999), (10, 999), (11, 998), (99, 990)])
def test_the_tenth_rounds_up(duel, points, hps):
    assert pulled(duel, points, "oops=100") == ("injured", hps)


def test_a_blow_of_100_is_always_lethal(duel):
    assert pulled(duel, 100, "") == ("injured", 900)


@pytest.mark.parametrize(("die", "status"), [(70, "injured"), (71, "stunned")])
def test_version_5s_shock_is_as_if_she_had_lost_it_all(classic, die, status):
    classic.add("Ann", "hpm=40")
    assert pulled(classic, 20, f"oops=21 shock={die}") == (status, 38)  # 10 + 3 × 20


@pytest.mark.parametrize(("die", "status"), [(12, "injured"), (11, "stunned")])
def test_socmobs_second_check_starts_from_38(revised, die, status):
    revised.add("Ann", "con=8 level=2 hpm=40")
    pulled(revised, 20, "oops=21 shock=12")
    assert pulled(revised, 18, f"oops=19 shock={die}") == (status, 36)  # 12 + 20 + 8 + 2 is 42


@pytest.mark.parametrize(
    ("points", "rolls", "status"), [(19, "shock=13", "injured"), (20, "", "stunned"), (21, "", "stunned")]
)
def test_she_rolls_only_if_a_point_would_be_left(classic, points, rolls, status):
    classic.add("Ann", "hpm=20")
    assert pulled(classic, points, f"oops=99 {rolls}")[0] == status  # 10 + 3 × 1


@pytest.mark.parametrize(
    ("hps", "health"), [(4, ("stunned", 1)), (3, ("unconscious", 0)), (2, ("dying", -1))]
)
def test_the_tenth_itself_can_fell_her(exp, hps, health):
    exp.add("Ann", f"hps={hps}/20")
    assert pulled(exp, 30, "oops=31") == health


def test_a_lethal_one_shocks_as_an_ordinary_hit_does(classic):
    classic.add("Ann", "hpm=40")
    assert pulled(classic, 21, "oops=21 shock=68") == ("stunned", 19)  # 10 + 3 × 19 is 67


def test_someone_whom_shock_has_stunned_rolls_no_more(exp):
    exp.add("Ann", "hps=15/20 stunned=yes")
    assert pulled(exp, 5, "oops=6") == ("stunned", 14)


def test_a_blow_that_is_wholly_stopped_asks_no_roll(exp):
    exp.add("Ann", "hpm=20")
    exp.apply("Ann", "bubble absorbs=31")
    assert (pulled(exp, 30, ""), exp.pools("Ann")) == (("healthy", 20), {"bubble": 1})


@pytest.mark.parametrize(("die", "hps"), [(22, 28), (23, 47)])
def test_a_robots_double_comes_before_the_oops_and_the_tenth(exp, die, hps):
    exp.add("Ann", "family=robot hpm=50")
    assert pulled(exp, 11, f"oops={die}", type="electrical") == ("injured", hps)


@pytest.mark.parametrize(("die", "lost"), [(52, 52), (53, 6)])
def test_a_critical_raises_the_chance_that_it_is_lethal(duel, die, lost):
    duel.arm("Ann", "pebble damage=10 kind=fling type=blunt")
    duel.attack("Ann", at="Bob", non_lethal=True, rolls=f"attack=1000 oops={die}")  # (10 + 3) × 4
    assert duel.lost("Bob") == lost


def test_a_sharp_strike_can_be_pulled_and_each_of_two_has_its_own_oops(duel):
    duel.arm("Ann", "prod damage=10 type=sharp attacks=2")
    duel.attack("Ann", at="Bob", non_lethal=True, rolls="attack=700,700 oops=16,15")
    assert duel.lost("Bob") == 2 + 15


@pytest.mark.parametrize(
    "weapon", ["mini-grenade", "flask damage=1 kind=fling type=fire", "sling damage=1 kind=fling burst=yes"]
)
def test_a_fling_that_is_not_blunt_and_a_burst_cannot_be_pulled(duel, weapon):
    duel.arm("Ann", weapon)
    with pytest.raises(SickbayError, match="non-lethal"):
        duel.attack("Ann", at="Bob", non_lethal=True)
