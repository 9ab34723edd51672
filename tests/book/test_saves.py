"""Saving rolls. (Saving Rolls; Robots: Attribute Generation; version 5, chapter 16.)"""

import pytest


def lost_to(fight, save, rolls="", name="Ann", **terms):
    before = fight.lost(name)
    fight.hit(name, 9, save=save, rolls=rolls, **terms)
    return fight.lost(name) - before


def needed(document):
    return [event["roll"]["target"] for event in document["events"] if "roll" in event]


@pytest.fixture
def old(classic):
    classic.add_sturdy("Ann", fields="con=12 mstr=7 level=3")
    return classic


@pytest.fixture
def later(revised):
    revised.add_sturdy("Ann", fields="con=12 mstr=7 level=3")
    return revised


class TestVersion5:
    def test_the_mind_has_its_own_score(self, old):
        assert [lost_to(old, "MSTR:4", f"save={die}") for die in (6, 7)] == [0, 9]  # 7 + 3 − 4

    def test_the_last_chance_is_a_1_and_then_nothing_is_rolled(self, old):
        assert [lost_to(old, "CON:14", f"save={die}") for die in (1, 2)] == [0, 9]  # 12 + 3 − 14
        assert lost_to(old, "CON:15") == 9

    def test_a_20_is_only_a_bad_roll_and_then_nothing_is_rolled(self, old):
        old.set("Ann", "con=18")
        assert (lost_to(old, "CON:2", "save=20"), lost_to(old, "CON:1")) == (9, 0)  # 19, and 20


class TestTheLaterBook:
    def test_the_mind_has_its_own_score(self, later):
        assert [lost_to(later, "MSTR:12", f"save={die}") for die in (1, 2)] == [9, 0]  # 2 + 7 + 3

    def test_a_1_is_no_failure_by_itself(self, later):
        assert (lost_to(later, "CON:17", "save=1"), lost_to(later, "CON:16")) == (9, 0)  # 1 + 12 + 3

    @pytest.mark.parametrize(
        ("intensity", "rolls", "lost"),
        [
            (35, "save=20", 0),  # 20 + 12 + 3
            (36, "save=19", 9),
            (37, "save=20 critical=1", 9),
            (37, "save=20 critical=2", 0),
            (55, "save=20 critical=19", 9),
            (55, "save=20 critical=20", 0),
            (56, "", 9),  # a second 20 adds no third die, so nothing could save her
        ],
    )
    def test_a_natural_20(self, later, intensity, rolls, lost):
        assert lost_to(later, f"CON:{intensity}", rolls) == lost

    def test_a_20_that_is_one_short_is_sure_to_save(self, later):
        assert lost_to(later, "CON:36", "save=20") == 0

    def test_a_save_by_the_second_die_still_leaves_half(self, later):
        assert lost_to(later, "CON:40", "save=20 critical=5", half=True) == 5


class TestWhatASaveLeaves:
    @pytest.mark.parametrize(("points", "lost"), [(1, 1), (2, 1), (3, 2)])
    def test_a_half_rounds_up(self, later, points, lost):
        later.hit("Ann", points, save="CON:1", half=True)
        assert later.lost("Ann") == lost

    def test_its_half_is_rounded_apart_from_the_multipliers(self, later):
        later.apply("Ann", "jinx times=2")
        assert lost_to(later, "CON:1", half=True) == 10  # 9 → 5 → 10

    def test_it_spares_her_pool(self, later):
        later.apply("Ann", "bubble absorbs=20")
        lost_to(later, "CON:18", "save=3")
        assert later.pools("Ann") == {"bubble": 20}

    def test_it_stops_what_comes_with_an_effect_and_what_follows(self, later):
        later.apply("Ann", "itch for=1u then=dead also=wobble", save="CON:18", rolls="save=3")
        later.wait("1min")
        assert (later["Ann"]["status"], later.seconds_left("Ann")) == ("healthy", {})

    def test_with_half_it_stops_what_follows_too(self, later):
        later.apply("Ann", "itch damage=5 for=2u half=yes then=dead", save="CON:18", rolls="save=3")
        later.wait("1min")
        assert later.health("Ann") == ("injured", 1000 - 3 - 3)

    def test_it_is_made_before_the_effects_own_shift(self, later):
        later.apply("Ann", "jinx con=-5", save="CON:18", rolls="save=3")
        assert later["Ann"]["attributes"]["CON"] == 12

    def test_a_save_against_a_second_dose_leaves_the_first(self, later):
        later.apply("Ann", "daze out=yes for=5u")
        later.apply("Ann", "daze out=yes for=9u", save="CON:18", rolls="save=3")
        assert later.seconds_left("Ann") == {"daze": 10}

    def test_radiation_passes_a_force_field_and_meets_other_armour_after_the_half(self, later):
        later.apply("Ann", "force-field")
        later.apply("Ann", "crust armour=4")
        later.apply("Ann", "radiation", rolls="damage=45 save=3")
        assert (later.lost("Ann"), later.pools("Ann")) == (23 - 4, {"force-field": 50})


class TestRobots:
    @pytest.fixture
    def sal(self, exp):
        exp.add("Sal", "family=robot hpm=50 int=14 con=9 level=2")
        return exp

    def test_a_roll_of_the_mind_is_made_on_int_as_it_counts_now(self, sal):
        sal.apply("Sal", "jinx int=-3")
        intensity, target = (5, 8) if sal.rules == "exp-classic" else (20, 7)  # 11 + 2 − 5; 20 − 11 − 2
        assert needed(sal.save("Sal", f"MSTR:{intensity}", rolls="save=10")) == [target]

    def test_a_roll_of_con_is_still_on_con(self, sal):
        intensity, target = (5, 6) if sal.rules == "exp-classic" else (20, 9)  # 9 + 2 − 5; 20 − 9 − 2
        assert needed(sal.save("Sal", f"CON:{intensity}", rolls="save=10")) == [target]

    def test_an_attack_on_the_mind_does_nothing_and_asks_no_roll(self, sal):
        assert lost_to(sal, "MSTR:19", name="Sal", type="psionic", half=True) == 0

    def test_it_still_reaches_the_anthro_beside_her(self, sal):
        sal.add("Ann")
        sal.apply(["Sal", "Ann"], "daze out=yes type=psionic", save="MSTR:99")
        assert (sal["Sal"]["status"], sal["Ann"]["status"]) == ("healthy", "stunned")

    def test_a_stun_guns_points_have_no_type_and_meet_her_field(self, sal):
        sal.apply("Sal", "force-field absorbs=4")
        sal.apply("Sal", "stun-rifle", rolls="intensity=13")
        assert sal.health("Sal") == ("injured", 41)
