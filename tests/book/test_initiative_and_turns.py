"""Initiative, and how turns meet the time of an effect. (Initiative; version 5's prose on it.)"""

import pytest

NAMES = ("Ann", "Bob", "Cy")


class TestInitiative:
    def test_level_counts_only_in_the_later_book(self, exp):
        exp.add("Ann", "level=3")
        exp.add("Bob", "dex=11")
        exp.initiative(rolls="initiative=10,10")  # 20 against 21, or with levels 23 against 22
        assert exp.order() == (["Bob", "Ann"] if exp.rules == "exp-classic" else ["Ann", "Bob"])

    def test_in_version_5_unequal_levels_still_tie(self, classic):
        classic.add("Ann", "level=9")
        classic.add("Bob")
        classic.initiative(rolls="initiative=10,10 tie=4,8")
        assert classic.order() == ["Bob", "Ann"]

    def test_a_tie_is_of_totals_and_its_die_is_only_a_decimal_place(self, exp):
        for name, dex in zip(NAMES, (10, 12, 11), strict=True):
            exp.add(name, f"dex={dex}")
        exp.initiative(rolls="initiative=12,10,12 tie=1,10")  # 22, 22 and 23
        assert exp.order() == ["Cy", "Bob", "Ann"]

    def test_a_natural_20_adds_no_die(self, revised):
        revised.add("Ann")
        revised.add("Bob", "dex=30")
        revised.initiative(rolls="initiative=20,1")  # 31 against 32
        assert revised.order() == ["Bob", "Ann"]

    def test_a_mob_breaks_a_tie_with_one_die_and_two_mobs_roll_apart(self, exp):
        exp.add("Rat", count=2, referee=True)
        exp.add("Bat", count=2, referee=True)
        exp.initiative(rolls="initiative=7,7 tie=3,4")
        assert exp.order() == ["Bat 1", "Bat 2", "Rat 1", "Rat 2"]

    def test_a_latecomer_goes_after_someone_she_ties_with(self, exp):
        for name in NAMES:
            exp.add(name)
        exp.initiative(["Bob", "Cy"], rolls="initiative=9,8")
        exp.initiative("Ann", rolls="initiative=9")
        assert exp.order() == ["Bob", "Ann", "Cy"]

    def test_a_shift_that_ends_with_the_unit_is_gone_for_the_next_roll(self, exp):
        exp.add("Ann")
        exp.add("Bob")
        exp.apply("Ann", "knack dex=+5 for=1u")
        exp.initiative(rolls="initiative=10,11")
        assert exp.order() == ["Ann", "Bob"]
        exp.next()
        exp.next(rolls="initiative=10,11")
        assert exp.order() == ["Bob", "Ann"]

    def test_the_dying_roll_and_are_passed_over_and_the_newly_dead_do_not_roll(self, exp):
        exp.add("Ann", "hps=-1/20")
        exp.add("Bob")
        exp.add("Cy", "family=alien hpm=1")
        exp.apply("Cy", "itch damage=1")
        exp.initiative(rolls="initiative=20,10,1")
        assert [exp.turn(), *exp.turns(1)] == ["Bob", "Cy"]
        exp.next(rolls="initiative=20,10")
        assert (exp.order(), exp.turn()) == (["Ann", "Bob"], "Bob")


@pytest.fixture
def fight(game):
    """It is Bob's turn, after Ann's and before Cy's, and they keep that order."""
    game.usual["initiative"] = 10
    for name, dex in zip(NAMES, (13, 12, 11), strict=True):
        game.add_sturdy(name, fields=f"dex={dex}" if game.is_exp else "")
    game.initiative()
    game.next()
    return game


class TestThePresentUnit:
    """It does not count against an effect on someone whose turn in it has begun or gone by."""

    @pytest.mark.parametrize(
        ("victim", "beats", "turns"),
        [
            ("Ann", 1, "Cy Bob Cy Ann"),
            ("Ann", 2, "Cy Bob Cy Bob Cy Ann"),
            ("Bob", 1, "Cy Ann Cy Ann Bob"),
            ("Cy", 1, "Ann Bob Cy"),
            ("Cy", 2, "Ann Bob Ann Bob Cy"),
        ],
    )
    def test_a_stun_costs_a_turn_for_each_of_its_units(self, fight, victim, beats, turns):
        fight.apply(victim, f"daze out=yes for={beats * fight.beat}s")
        assert fight.turns(len(turns.split())) == turns.split()

    @pytest.mark.parametrize("victim", NAMES)
    def test_the_number_of_ticks_is_the_same_wherever_she_stands(self, fight, victim):
        fight.apply(victim, f"itch damage=1 for={2 * fight.beat}s")
        fight.turns(12)
        assert (fight.lost(victim), fight.seconds_left(victim)) == (2, {})

    def test_the_ticks_are_as_many_if_the_fight_ends_first(self, fight):
        fight.apply("Ann", f"itch damage=1 for={2 * fight.beat}s")
        fight.end_scene()
        fight.wait("1min")
        assert fight.lost("Ann") == 2

    @pytest.mark.parametrize(("beats", "ticks"), [(1, 0), (2, 1), (3, 1)])
    def test_it_does_not_fill_an_interval_that_was_cut_short(self, fight, beats, ticks):
        fight.apply("Ann", f"itch damage=1 every={2 * fight.beat}s for={beats * fight.beat}s")
        fight.turns(14)
        assert fight.lost("Ann") == ticks

    def test_a_second_dose_in_the_same_unit_adds_no_tick(self, fight):
        for _ in range(2):
            fight.apply("Ann", f"itch damage=1 every={fight.beat}s for=1d4min", rolls="duration=1")
        fight.wait("2min")
        assert fight.lost("Ann") == 60 // fight.beat

    def test_someone_who_was_passed_over_has_had_her_turn(self, fight):
        fight.apply("Ann", "swoon out=yes")
        fight.turns(2)  # Bob is the first to act in the second unit
        fight.apply("Ann", f"daze out=yes for={fight.beat}s")
        fight.clear("Ann", "swoon")
        assert fight.turns(4) == ["Cy", "Bob", "Cy", "Ann"]

    def test_someone_who_attacked_early_has_had_her_turn(self, fight):
        fight.usual["attack"] = 1
        fight.arm(["Ann", "Cy"], "prod damage=1")
        fight.turns(2)
        fight.attack(["Ann", "Cy"], at="Bob", next=True)
        fight.apply("Cy", f"daze out=yes for={fight.beat}s")
        assert fight.turns(5) == ["Ann", "Bob", "Ann", "Bob", "Cy"]

    def test_one_area_weapon_costs_each_of_its_victims_one_turn(self, fight):
        fight.usual["attack"] = 700
        fight.arm("Bob", f"petard kind=area 'effect=daze out=yes for={fight.beat}s'")
        fight.attack("Bob", at=["Ann", "Cy"], next=True)
        assert [fight.turn(), *fight.turns(2)] == ["Bob", "Cy", "Ann"]

    def test_it_counts_for_someone_outside_the_order(self, fight):
        fight.add("Di")
        fight.apply("Di", f"daze out=yes for={fight.beat}s")
        fight.turns(2)
        assert fight["Di"]["status"] == "healthy"

    def test_what_follows_at_a_units_end_has_just_its_own_time(self, fight):
        fight.apply("Cy", f"wobble for={fight.beat}s 'then=daze out=yes for={fight.beat}s'")
        assert fight.turns(6) == ["Cy", "Ann", "Bob", "Ann", "Bob", "Cy"]


class TestPassing:
    def test_someone_roused_before_her_place_comes_has_her_turn(self, fight):
        fight.apply(["Ann", "Cy"], "daze out=yes")
        fight.clear(["Ann", "Cy"], "daze")
        assert fight.turns(2) == ["Cy", "Ann"]

    def test_someone_who_dies_at_the_units_end_has_no_turn_in_the_next(self, fight):
        fight.apply("Cy", f"wobble for={fight.beat}s then=dead")
        assert fight.turns(4) == ["Cy", "Ann", "Bob", "Ann"]

    def test_the_clock_moves_for_those_outside_the_order(self, fight):
        fight.add_sturdy("Di")
        fight.apply("Di", "itch damage=1")
        fight.turns(5)  # into the third unit
        assert (fight.lost("Di"), fight.show()["clock_seconds"]) == (2, 2 * fight.beat)
