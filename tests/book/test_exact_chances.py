"""Odds that can be counted face by face. An alien knows no shock, and is dead at 0 HPS."""

import pytest


def chances(document):
    return pytest.approx({status: share for status, share in document["outcomes"].items() if share})


@pytest.fixture
def hunt(exp):
    """Ann hits Zog on 501 or more."""
    exp.add("Ann", "strike=100 fling=100 shoot=100")
    exp.add("Zog", "family=alien hpm=20 def=601")
    return exp


def test_past_max_only_the_eleven_criticals_hit(hunt):
    hunt.arm("Ann", "prod damage=2")
    hunt.set("Zog", "def=726")
    # 7 points kill at × 3 or × 4: half of the ten faces from 990, and the 1000.
    assert chances(hunt.odds_attack("Ann", at="Zog")) == {"healthy": 0.989, "injured": 0.005, "dead": 0.006}


def test_with_any_bonus_the_42_still_misses(hunt):
    hunt.arm("Ann", "prod damage=15")
    assert chances(hunt.odds_attack("Ann", at="Zog", bonus=900)) == {"healthy": 0.001, "dead": 0.999}


def test_a_burst_fails_only_if_no_roll_lands_a_round(hunt):
    hunt.arm("Ann", "sprayer damage=20 kind=shoot burst=yes")
    spared = (1 / 2 + 1 / 2 * 1 / 4) ** 5
    assert chances(hunt.odds_attack("Ann", at="Zog")) == {"healthy": spared, "dead": 1 - spared}


def test_a_grenade_goes_by_the_hex(hunt):
    hunt.arm("Ann", "petard damage=20 kind=area")
    assert chances(hunt.odds_attack("Ann", at="Zog")) == {"healthy": 0.441, "dead": 0.559}  # 442 or more


def test_two_attackers_share_the_work_of_emptying_a_pool(hunt):
    hunt.house("criticals=off")
    hunt.arm("Ann", "prod damage=10")
    hunt.add("Bob", like="Ann")
    hunt.apply("Zog", "force-field absorbs=15")
    assert chances(hunt.odds_attack(["Ann", "Bob"], at="Zog")) == {"healthy": 3 / 4, "injured": 1 / 4}


def test_only_a_bite_that_gets_through_can_poison(hunt):
    hunt.house("criticals=off")
    hunt.arm("Ann", "fang damage=1d4 force=no 'effect=itch type=poison damage=20 every=once'")
    hunt.apply("Zog", "crust armour=3 except=poison")
    assert chances(hunt.odds_attack("Ann", at="Zog")) == {"healthy": 7 / 8, "dead": 1 / 8}


def test_a_natural_20_and_its_second_die(revised):
    revised.add("Zog", "family=alien hpm=20")
    # 20 + 10 + 1 is five short, and 16 faces of the second die make that up.
    assert chances(revised.odds_hit("Zog", 38, save="CON:36", half=True)) == {"injured": 0.04, "dead": 0.96}


def test_a_hit_of_two_types_on_a_robot_behind_armour(exp):
    exp.add("Sal", "family=robot hpm=20")
    exp.apply("Sal", "crust armour=2")
    exp.apply("Sal", "rind armour=9 against=sharp")
    assert chances(exp.odds_hit("Sal", "1d6", type="sharp,poison")) == {"healthy": 1 / 3, "injured": 2 / 3}


def test_a_wait_counts_only_the_ticks_of_the_effects_own_time(hunt):
    hunt.initiative(rolls="initiative=1,20")
    hunt.apply("Zog", "itch damage=1d10 for=2u")  # in her own turn
    assert chances(hunt.odds_wait("Zog", "1min")) == {"injured": 0.99, "dead": 0.01}


def test_a_wounded_adventurer_hits_on_6_throws_of_36(hyperlite):
    hyperlite.add("Ann", "str=0/7")
    hyperlite.add("Bob")
    hyperlite.arm("Ann", "prod damage=7 needs=8")
    outcomes = hyperlite.odds_attack("Ann", at="Bob")
    assert chances(outcomes) == {"healthy": 30 / 36, "wounded": 6 / 36}  # 10 or more


def test_two_with_the_same_pool_each_have_their_odds(exp):
    """A d10 gets past a pool of 5 on half its faces, and kills on the 10."""
    for name in ("Zog", "Zig"):
        exp.add(name, "family=alien hpm=5")
        exp.apply(name, "bubble absorbs=5")
        assert chances(exp.odds_hit(name, "d10")) == {"healthy": 0.5, "injured": 0.4, "dead": 0.1}
