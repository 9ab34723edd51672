"""Forecasts of fights that can go only one way, so that every figure can be counted out."""

import pytest


@pytest.fixture
def arena(revised):
    revised.house("criticals=off shock=off")
    return revised


def enter(fight, name, fields, weapon=""):
    """She hits on any roll, and has no Force. A DEX that is 20 higher always goes first."""
    sure = " ".join(f"{kind}=1000 {kind}_max=none {kind}_force=0" for kind in ("strike", "fling"))
    fight.add(name, f"def=500 {sure} {fields}" if fight.is_exp else fields)
    if weapon:
        fight.arm(name, f"prod {weapon}")


def forecast(fight, **terms):
    return fight.forecast(**{"fights": 8, "seed": 1} | terms)


def fates(document):
    """Each one's status at the end, which must be the same in every fight."""
    assert all(list(one["outcomes"].values()) == [1] for one in document["characters"])
    return [next(iter(one["outcomes"])) for one in document["characters"]]


class TestFigures:
    def test_a_loss_is_someone_dying_or_dead(self, arena):
        enter(arena, "Ann", "hpm=9", "damage=10 kind=area")
        for name, hpm in (("Bob", 10), ("Cy", 9), ("Di", 6)):  # left at 0, at −1, and at −4 of 6
            enter(arena, name, f"hpm={hpm} side={name.lower()}s")
        enter(arena, "Eve", "hps=-1/9 stable=yes side=eves")
        enter(arena, "Flo", "hps=1/9 side=flos")
        arena.apply("Flo", "daze out=yes")
        result = forecast(arena)
        assert fates(result) == ["healthy", "unconscious", "dying", "dead", "stable", "stunned"]
        assert result["losses"] == {"party": 0, "bobs": 0, "cys": 1, "dis": 1, "eves": 0, "flos": 0}

    def test_the_winners_may_have_losses_and_two_count_as_one_fight(self, arena):
        enter(arena, "Ann", "hpm=9", "damage=10")
        for name in ("Bob", "Cy"):
            enter(arena, name, "hps=-1/20")
        enter(arena, "Rat", "hpm=10 side=foes")
        result = forecast(arena)
        assert result["wins"] == {"party": 1, "foes": 0, "undecided": 0}
        assert result["losses"] == {"party": 1, "foes": 0}

    def test_in_hyperlite_the_wounded_fight_on_and_the_dying_are_lost(self, hyperlite):
        enter(hyperlite, "Ann", "str=50", "damage=10")
        enter(hyperlite, "Rat", "str=0/7 agi=5 end=5 side=foes", "damage=1")
        hyperlite.initiative(["Rat", "Ann"])
        result = forecast(hyperlite)
        assert (fates(result), result["losses"]) == (["injured", "dying"], {"party": 0, "foes": 1})

    @pytest.mark.parametrize(("most", "winner"), [(2, "undecided"), (3, "party")])
    def test_a_fight_may_be_won_in_the_last_unit_allowed(self, arena, most, winner):
        enter(arena, "Ann", "hpm=9", "damage=5 attacks=2")
        enter(arena, "Rat", "hpm=30 side=foes")
        result = forecast(arena, units=most)
        assert (result["wins"][winner], result["units"], result["attacks"]) == (1, most, 2 * most)

    def test_it_is_undecided_when_both_fall_at_once(self, arena):
        enter(arena, "Ann", "hpm=6")
        enter(arena, "Rat", "hpm=6 side=foes")
        arena.apply(["Ann", "Rat"], "itch damage=3")
        result = forecast(arena)
        assert (result["wins"]["undecided"], result["units"]) == (1, 2)

    def test_a_sure_thing_has_the_margin_of_its_wilson_interval(self, arena):
        enter(arena, "Ann", "hpm=9", "damage=10")
        enter(arena, "Rat", "hpm=10 side=foes")
        assert forecast(arena, fights=100)["margin"] == pytest.approx(3.8415 / 103.8415, abs=1e-5)


class TestTargets:
    @pytest.mark.parametrize(
        ("points", "caught"),
        [
            (("hpm=30", "hps=20/90", "hpm=21", "hpm=20"), [1]),
            (("hpm=30", "hps=0/20", "hpm=29", "hpm=31"), [2]),
        ],
    )
    def test_the_weakest_is_the_first_on_her_feet_with_the_fewest_points(self, arena, points, caught):
        enter(arena, "Ann", "hpm=1", "'effect=daze out=yes'")
        for number, hers in enumerate(points):
            enter(arena, f"Rat {number}", f"{hers} side=foes")
        foes = fates(forecast(arena, units=1, tactic="weakest"))[1:]
        assert [number for number, fate in enumerate(foes) if fate == "stunned"] == caught

    def test_an_area_weapon_catches_the_three_weakest(self, arena):
        enter(arena, "Ann", "hpm=1", "damage=1 kind=area")
        for number, hpm in enumerate((50, 30, 20, 30, 10, 30)):
            enter(arena, f"Rat {number}", f"hpm={hpm} side=foes")
        foes = fates(forecast(arena, units=1, tactic="weakest"))[1:]
        assert [number for number, fate in enumerate(foes) if fate == "injured"] == [1, 2, 4]

    def test_in_hyperlite_her_points_are_str_agi_and_end_together(self, hyperlite):
        enter(hyperlite, "Ann", "", "'effect=daze out=yes'")
        enter(hyperlite, "Rat", "str=1 agi=9 end=9 int=1 side=foes")
        enter(hyperlite, "Bat", "str=6 agi=6 end=6 int=12 side=foes")
        assert fates(forecast(hyperlite, units=1, tactic="weakest")) == ["healthy", "healthy", "stunned"]

    def test_no_blow_is_wasted_on_the_fallen_and_a_third_side_is_a_foe_too(self, arena):
        enter(arena, "Ann", "hpm=9", "damage=10")
        for name, side in (("Rat", "foes"), ("Bat", "foes"), ("Cat", "strays")):
            enter(arena, name, f"hpm=10 side={side}")
        result = forecast(arena)
        assert (fates(result), result["units"]) == (["healthy", *["unconscious"] * 3], 3)


class TestTurns:
    def test_she_uses_the_weapon_in_her_hand_and_the_felled_do_not_strike_back(self, arena):
        enter(arena, "Ann", "hpm=9 dex=30", "damage=1")
        arena.arm("Ann", "fang damage=10")
        enter(arena, "Bob", "hpm=11 side=foes")
        enter(arena, "Rat", "hpm=10 side=foes", "damage=99")
        assert fates(forecast(arena, units=1, tactic="weakest")) == ["healthy", "healthy", "unconscious"]

    def test_level_decides_who_is_first_only_in_the_later_book(self, exp):
        exp.house("criticals=off")
        enter(exp, "Ann", "hpm=10 dex=30", "damage=10")
        enter(exp, "Rat", "hpm=10 level=41 side=foes", "damage=10")  # 30 against 10, or 31 against 51
        assert forecast(exp)["wins"]["party" if exp.rules == "exp-classic" else "foes"] == 1

    @pytest.mark.parametrize("initiative", ["each-unit", "once"])
    def test_someone_who_wakes_joins_in(self, arena, initiative):
        arena.house(f"initiative={initiative}")
        enter(arena, "Ann", "hpm=9", "damage=10")
        enter(arena, "Bob", "hpm=9")
        enter(arena, "Rat", "hpm=10 side=foes")
        arena.apply("Ann", "daze out=yes for=2u")
        result = forecast(arena)
        assert (result["wins"]["party"], result["units"]) == (1, 3)

    def test_the_dying_bleed_while_it_lasts(self, arena):
        enter(arena, "Ann", "hpm=9", "damage=1")
        enter(arena, "Bob", "hps=-9/20")
        enter(arena, "Cy", "hps=-8/20")
        enter(arena, "Rat", "hpm=31 side=foes")  # she falls just after the first minute
        assert fates(forecast(arena)) == ["healthy", "dead", "dying", "unconscious"]

    def test_a_stun_from_the_last_to_act_costs_its_victim_her_next_turn(self, arena):
        enter(arena, "Ann", "hpm=9 dex=30", "damage=1")
        enter(arena, "Bob", "hpm=99 dex=60")
        enter(arena, "Rat", "hpm=2 side=foes", "attacks=1/9 'effect=daze out=yes for=1u'")
        result = forecast(arena, tactic="weakest")
        assert (result["wins"]["party"], result["units"]) == (1, 3)  # she strikes in the first and third

    def test_a_stun_from_the_first_to_act_costs_her_only_this_turn(self, arena):
        enter(arena, "Ann", "hpm=9", "damage=1")
        enter(arena, "Bob", "hpm=99")
        enter(arena, "Rat", "hpm=2 dex=30 side=foes", "attacks=1/9 'effect=daze out=yes for=1u'")
        assert forecast(arena, tactic="weakest")["units"] == 3  # she strikes in the second and third

    def test_a_turn_that_went_by_before_the_forecast_counts_as_had(self, arena):
        enter(arena, "Ann", "hpm=9 dex=30", "damage=1")
        enter(arena, "Bob", "hpm=99 dex=60")
        enter(arena, "Rat", "hpm=1 side=foes", "attacks=1/9 'effect=daze out=yes for=1u'")
        arena.initiative(rolls="initiative=1,1,1")
        arena.turns(2)
        assert forecast(arena, tactic="weakest")["units"] == 3  # she is out for all the second

    def test_what_follows_at_a_units_end_has_just_its_own_time(self, arena):
        enter(arena, "Ann", "hpm=9", "damage=1")
        enter(arena, "Bob", "hpm=9")
        enter(arena, "Rat", "hpm=2 side=foes")
        arena.apply("Ann", "wobble for=1u 'then=daze out=yes for=1u'")
        assert forecast(arena)["units"] == 3  # she strikes in the first and third

    def test_a_mob_is_played_unhurt_and_made_up_with_copies_of_its_first(self, arena):
        enter(arena, "Ann", "hpm=9", "damage=10")
        enter(arena, "Rat 1", "hps=10/30 side=foes")
        enter(arena, "Rat 2", "hpm=20 side=foes")
        sizes = forecast(arena, vary="Rat=1-3")["sizes"]
        assert [(size["count"], size["units"]) for size in sizes] == [(1, 3), (2, 3 + 2), (3, 3 + 2 + 3)]
