"""Immunity, the save, pools, armour and multipliers, where one meets the next."""

import pytest


@pytest.fixture
def ann(game):
    game.add_sturdy("Ann")
    return game


class TestEachStep:
    @pytest.mark.parametrize(("points", "lost", "pools"), [(9, 0, {"bubble": 1}), (10, 0, {}), (11, 1, {})])
    def test_a_pool_of_10(self, ann, points, lost, pools):
        ann.apply("Ann", "bubble absorbs=10")
        ann.hit("Ann", points)
        assert (ann.lost("Ann"), ann.pools("Ann")) == (lost, pools)

    @pytest.mark.parametrize(("points", "lost"), [(4, 0), (5, 0), (6, 3)])
    def test_a_weakness_multiplies_only_what_gets_past_armour(self, ann, points, lost):
        ann.apply("Ann", "jinx times=3")
        ann.apply("Ann", "crust armour=5")
        ann.hit("Ann", points)
        assert ann.lost("Ann") == lost

    def test_neither_armour_nor_a_half_spares_a_pool(self, ann):
        ann.apply("Ann", "crust armour=5 times=1/2")
        ann.apply("Ann", "bubble absorbs=10")
        ann.hit("Ann", 4)
        assert ann.pools("Ann") == {"bubble": 6}

    def test_an_older_pool_of_another_type_is_passed_over(self, ann):
        for pool in ("rind absorbs=9 against=cold", "bubble absorbs=3", "glimmer absorbs=9 against=fire"):
            ann.apply("Ann", pool)
        ann.hit("Ann", 5, type="fire")
        assert ann.pools("Ann") == {"rind": 9, "glimmer": 7}

    @pytest.mark.parametrize(("points", "lost"), [(1, 1), (4, 1), (5, 2)])
    def test_two_halves_are_a_quarter_rounded_up(self, ann, points, lost):
        ann.apply("Ann", "rind times=1/2")
        ann.apply("Ann", "crust times=1/2")
        ann.hit("Ann", points)
        assert ann.lost("Ann") == lost

    def test_an_emptied_pool_halves_that_hit_and_takes_its_other_parts_with_it(self, ann):
        ann.apply("Ann", "bubble absorbs=3 times=1/2 out=yes")
        ann.hit("Ann", 10)
        assert (ann.lost("Ann"), ann["Ann"]["status"]) == (4, "injured")  # 7 ÷ 2

    def test_healing_does_not_fill_a_pool_and_armour_does_not_lessen_healing(self, ann):
        ann.hit("Ann", 9)
        ann.apply("Ann", "bubble absorbs=9 armour=2 times=1/2")
        ann.hit("Ann", 4)
        ann.heal("Ann", 6)
        assert (ann.lost("Ann"), ann.pools("Ann")) == (3, {"bubble": 5})

    def test_all_five_steps_in_one_hit(self, revised):
        revised.add_sturdy("Fern", fields="genus=florian")
        revised.apply("Fern", "rind times=1/3 armour=2")
        revised.apply("Fern", "bubble absorbs=5")
        revised.hit("Fern", 27, type="fire", save="CON:18", half=True, rolls="save=7")
        assert revised.lost("Fern") == 5  # 27 → 14 → 9 → 7, and × 2/3 is 4.67


class TestTheBodysOwn:
    def test_a_pool_takes_the_damage_before_it_is_doubled(self, exp):
        exp.add("Sal", "family=robot hpm=50")
        exp.apply("Sal", "force-field absorbs=10")
        exp.hit("Sal", 13, type="electrical")
        assert (exp.lost("Sal"), exp["Sal"]["exps"]) == (6, 120)  # 20 EXPS for each HPS taken

    def test_a_robots_immunity_spares_her_pool(self, exp):
        exp.add("Sal", "family=robot hpm=50")
        exp.apply("Sal", "bubble absorbs=10")
        exp.hit("Sal", 4, type="poison", save="CON:18")
        assert exp.pools("Sal") == {"bubble": 10}

    def test_an_immunity_beats_a_weakness(self, exp):
        exp.add_sturdy("Fern", fields="genus=florian")
        exp.apply("Fern", "crust times=0 against=fire")
        exp.hit("Fern", 9, type="fire")
        assert exp.lost("Fern") == 0

    @pytest.mark.parametrize(("points", "rolls", "hps"), [(5, "", 10), (6, "shock=35", 8)])
    def test_shock_goes_by_the_doubled_damage(self, classic, points, rolls, hps):
        classic.add("Fern", "genus=florian hpm=20")
        classic.hit("Fern", points, type="cold", rolls=rolls)  # she stays up on 10 + 3 × 8
        assert classic.health("Fern") == ("stunned" if rolls else "injured", hps)

    def test_a_drain_meets_no_protection(self, exp):
        exp.add("Ann")
        exp.apply("Ann", "bubble absorbs=9 armour=9 times=0")
        exp.drain("Ann", "DEX", 3)
        assert (exp["Ann"]["attributes"]["DEX"], exp.pools("Ann")) == (7, {"bubble": 9})

    def test_bleeding_meets_no_protection(self, exp):
        exp.add("Ann", "hps=-1/20")
        exp.apply("Ann", "bubble absorbs=9 armour=9")
        exp.wait("2min")
        assert (exp.health("Ann"), exp.pools("Ann")) == (("dying", -3), {"bubble": 9})


class TestSeveralTypes:
    """A protection must cover them all, and a weakness only one."""

    @pytest.mark.parametrize(
        ("part", "lost"), [("times=0", 0), ("absorbs=4", 6), ("armour=3", 7), ("times=1/2", 5)]
    )
    def test_a_protection_counts_only_if_it_covers_all(self, game, part, lost):
        limits = {"Ann": "against=fire,cold", "Bob": "against=fire", "Cy": "except=cold", "Di": "except=gas"}
        for name, limit in limits.items():
            game.add_sturdy(name)
            game.apply(name, f"crust {part} {limit}")
        game.hit(list(limits), 10, type="fire,cold")
        assert [game.lost(name) for name in limits] == [lost, 10, 10, lost]

    @pytest.mark.parametrize("limit", ["against=cold", "against=fire,cold", "except=fire"])
    def test_a_weakness_to_any_counts_once(self, ann, limit):
        ann.apply("Ann", f"jinx times=2 {limit}")
        ann.hit("Ann", 10, type="fire,cold")
        assert ann.lost("Ann") == 20

    def test_one_effects_weakness_counts_where_its_armour_does_not(self, ann):
        ann.apply("Ann", "jinx times=2 armour=3 against=cold")
        ann.hit("Ann", 10, type="fire,cold")
        assert ann.lost("Ann") == 20

    @pytest.mark.parametrize(
        ("body", "types", "lost"),
        [
            ("family=robot", "poison,electrical", 20),
            ("family=robot", "electrical,disintegration", 20),
            ("family=robot", "poison,venom", 0),
            ("family=robot", "poison gas", 0),
            ("family=robot", "poison,gas", 10),
            ("genus=florian", "sharp,fire", 20),
            ("genus=florian", "fire,cold", 20),
        ],
    )
    def test_the_bodys_own(self, revised, body, types, lost):
        revised.add_sturdy("Ann", fields=body)
        revised.hit("Ann", 10, type=types)
        assert revised.lost("Ann") == lost

    @pytest.mark.parametrize("word", ["poison", "gas"])
    def test_either_word_covers_a_type_of_two_words(self, ann, word):
        ann.apply("Ann", f"crust armour=3 against={word}")
        ann.hit("Ann", 10, type="poison gas")
        assert ann.lost("Ann") == 7

    def test_a_force_field_lets_by_a_hit_that_is_partly_poison(self, duel):
        duel.apply("Bob", "force-field")
        duel.hit("Bob", 10, type="sharp,poison")
        assert (duel.lost("Bob"), duel.pools("Bob")) == (10, {"force-field": 50})

    def test_a_weapon_and_a_tick_may_have_several_too(self, duel):
        duel.set("Bob", "family=robot")
        duel.arm("Ann", "fang damage=1 type=sharp,poison")
        duel.attack("Ann", at="Bob", rolls="attack=700")
        duel.apply("Bob", "itch damage=10 type=poison,electrical for=1u")
        duel.wait("1u")
        assert duel.lost("Bob") == 6 + 20


class TestAHitThatLeavesNothing:
    @pytest.mark.parametrize(("points", "status"), [(5, "stable"), (6, "dying")])
    def test_it_leaves_the_stable_stable(self, exp, points, status):
        exp.add("Ann", "hps=-1/20 stable=yes")
        exp.apply("Ann", "crust armour=5")
        exp.hit("Ann", points)
        assert exp["Ann"]["status"] == status

    @pytest.mark.parametrize(("points", "seconds"), [(5, 600), (6, 3600)])
    def test_it_does_not_prolong_the_scene(self, ann, points, seconds):
        ann.usual["healing"] = 1  # Hyperlite's, at the scene's end
        ann.apply("Ann", "crust armour=5 for=scene")
        ann.wait("50min")
        ann.hit("Ann", points)
        assert ann.runs_out_in(seconds, "Ann", "crust")


def test_a_poison_that_comes_with_a_stopped_bites_effect_is_stopped(revised):
    revised.add_sturdy("Ann", "Bob")
    revised.arm("Ann", "fang damage=1 'effect=wobble also=poison'")
    revised.apply("Bob", "force-field")
    revised.attack("Ann", at="Bob", rolls="attack=700")
    assert revised.lost("Bob") == 0
