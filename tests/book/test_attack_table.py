"""The attack table and the Defence Rating. (Each family's Attack Table; Defence Rating; Armour.)"""

import pytest

UNEVEN = "awe=7 dex=11 int=14 pstr=17 level=3"  # no two alike, so that no score can stand in for another


def table_of(fight, name):
    """Skilled, Raw, Max and Force, for strike, fling and shoot."""
    combat = fight[name]["combat"]
    figures = ("skilled", "raw", "max", "force")
    return [tuple(combat[kind][figure] for figure in figures) for kind in ("strike", "fling", "shoot")]


def defence(fight, name):
    return fight[name]["combat"]["def"]


def test_an_anthro(exp):
    exp.add("Ann", f"{UNEVEN} vocation=knite")
    assert table_of(exp, "Ann") == [
        (229, 58, 854, 9),  # 10.5 + 22 + 21 + 85 + 90 = 228.5; 25% is 57.25; 17 ÷ 2
        (189, 38, 839, 5),  # 7 + 44 + 14 + 34 + 90; 20% is 37.8; 17 ÷ 4
        (227, 69, 902, 0),  # 7 + 99 + 14 + 17 + 90; 30% is 68.1
    ]


def test_an_alien_whose_vocation_counts_for_nothing(exp):
    exp.add("Zog", f"{UNEVEN} family=alien hpm=9 vocation=mercenary")
    # 10 × (17 + 3), 10 × (11 + 3) and 10 × (14 + 3)
    assert table_of(exp, "Zog") == [(200, 20, 900, 3), (140, 14, 890, 3), (170, 17, 970, 3)]


def test_a_robot_with_three_different_primes(exp):
    exp.add("Sal", f"{UNEVEN} family=robot hpm=9 str_prime=4 dex_prime=2 int_prime=3")
    assert table_of(exp, "Sal") == [
        (244, 0, None, 17),  # 55 + 70 + (4 + 3) × 17
        (175, 0, None, 9),  # 35 + 85 + (2 + 3) × 11
        (174, 0, None, 0),  # 35 + 55 + (3 + 3) × 14
    ]


def test_two_halves_in_skilled_make_one_whole(exp):
    exp.add("Ann", "awe=11 int=11")
    assert table_of(exp, "Ann")[0][0] == 123  # 16.5 + 20 + 16.5 + 50 + 20


@pytest.mark.parametrize(("pstr", "forces"), [(1, [1, 1]), (11, [6, 3]), (12, [6, 3]), (13, [7, 4])])
def test_force_steps_up_just_past_a_whole_number(revised, pstr, forces):
    revised.add("Ann", f"pstr={pstr}")
    assert [row[3] for row in table_of(revised, "Ann")[:2]] == forces


def test_a_typed_figure_ignores_a_shift_that_moves_the_others(exp):
    exp.add("Ann", "vocation=spie strike=200 def=600")
    exp.apply("Ann", "knack pstr=+6 dex=+5")
    # Force is 16 ÷ 2. Fling is 10 + 60 + 10 + 32 + 30, and 25% of it is 35.5.
    assert table_of(exp, "Ann")[:2] == [(200, 50, 825, 8), (142, 36, 792, 4)]
    assert defence(exp, "Ann") == 600


def test_a_typed_0_is_a_figure(exp):
    exp.add("Ann", "vocation=mercenary strike=0 strike_force=0 fling_raw=0")
    assert table_of(exp, "Ann")[:2] == [(0, 0, 625, 0), (130, 0, 780, 3)]  # 10 + 40 + 10 + 20 + 50


def test_an_aliens_raw_and_max_follow_a_typed_skilled(exp):
    exp.add("Zog", "family=alien hpm=9 shoot=101")
    assert table_of(exp, "Zog")[2] == (101, 11, 901, 1)


def test_a_robot_that_damage_brings_to_level_2_attacks_better(exp):
    exp.add("Sal", "family=robot hpm=500")
    exp.hit("Sal", 100)  # 2,000 EXPS, one short of level 2
    assert table_of(exp, "Sal")[0][0] == 120  # 50 + 50 + (1 + 1) × 10
    exp.hit("Sal", 1)
    assert table_of(exp, "Sal")[0][0] == 130


@pytest.mark.parametrize(("family", "rating"), [("anthro", 506), ("alien", 650), ("robot", 700)])
def test_only_an_anthros_defence_follows_dex_which_a_shift_stops_at_1(exp, family, rating):
    exp.add("Ann", f"family={family} hpm=9 dex=15")
    exp.apply("Ann", "jinx dex=-20")
    assert defence(exp, "Ann") == rating


@pytest.mark.parametrize(("figure", "rating"), [(559, 560), (560, 560), (561, 561)])
def test_a_figure_for_defence_never_lowers_it(revised, figure, rating):
    revised.add("Ann")
    revised.apply("Ann", f"crust def={figure}")
    assert defence(revised, "Ann") == rating


def test_shifts_of_defence_add_up_on_the_highest_figure_in_any_order(exp):
    exp.add("Ann")
    for effect in ("jinx def=-30", "crust def=700", "rind def=625", "glimmer def=+100"):
        exp.apply("Ann", effect)
    assert defence(exp, "Ann") == 770


class TestArtifactArmour:
    """Its figure replaces the base 500. Each point of DEX gives 6, less the armour's restrictiveness, of
    which every full 5 of PSTR cancels one.
    """

    @pytest.mark.parametrize(
        ("armour", "pstr", "rating"),
        [
            ("plastix-armour", 4, 875),  # 800 + (6 − 1) × 15
            ("plastix-armour", 5, 890),  # 800 + 6 × 15
            ("plastix-armour", 25, 890),  # restrictiveness stops at 0
            ("concussion-armour", 9, 685),  # 625 + (6 − 2) × 15
            ("concussion-armour", 10, 700),  # 625 + (6 − 1) × 15
            ("concussion-armour", 15, 715),
        ],
    )
    def test_strength_overcomes_restrictiveness(self, revised, armour, pstr, rating):
        revised.add("Ann", f"dex=15 pstr={pstr}")
        revised.apply("Ann", armour)
        assert defence(revised, "Ann") == rating

    def test_a_shield_comes_on_top(self, exp):
        exp.add("Ann", "dex=15 pstr=11")
        exp.apply("Ann", "plastix-blocker")
        exp.apply("Ann", "plastix-armour")
        assert defence(exp, "Ann") == 965  # 800 + 90 + 75

    def test_it_follows_her_dex_after_she_has_put_it_on(self, exp):
        exp.add("Ann", "dex=15 pstr=11")
        exp.apply("Ann", "plastix-armour")
        exp.drain("Ann", "DEX", 3)
        exp.apply("Ann", "jinx dex=-2")
        assert defence(exp, "Ann") == 860  # 800 + 6 × 10

    @pytest.mark.parametrize(("family", "base", "rating"), [("alien", 700, 700), ("robot", 650, 700)])
    def test_it_adds_no_dex_for_other_families_and_never_lowers(self, exp, family, base, rating):
        exp.add("Ann", f"family={family} dex=15")
        exp.apply("Ann", f"crust base_def={base}")
        assert defence(exp, "Ann") == rating

    def test_of_two_suits_only_the_better_counts(self, exp):
        exp.add("Ann", "dex=15")
        exp.apply("Ann", "crust base_def=700")
        exp.apply("Ann", "rind base_def=625")
        assert defence(exp, "Ann") == 790  # 700 + 6 × 15

    def test_spent_ballistic_armour_keeps_its_rating(self, exp):
        exp.add_sturdy("Ann", fields="dex=15 pstr=15")
        exp.apply("Ann", "ballistic-armour absorbs=100")
        exp.hit("Ann", 101, type="ballistic")
        assert (exp.lost("Ann"), defence(exp, "Ann")) == (1, 715)  # 625 + 6 × 15
