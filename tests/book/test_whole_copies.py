"""A copy is the original as she was before any fight."""

import pytest


def test_a_copy_has_the_scores_beneath_a_timed_shift_and_keeps_an_endless_one_once(exp):
    exp.add("Ann", "dex=12 pstr=12")
    exp.apply("Ann", "jinx dex=-4 for=1h")
    exp.apply("Ann", "knack pstr=+3")
    exp.add("Twin", like="Ann")
    assert [exp["Twin"]["attributes"][key] for key in ("DEX", "PSTR")] == [12, 15]


@pytest.mark.parametrize("state", ["hps=0", "hps=-3", "hps=-3 stable=yes", "hps=3 stunned=yes"])
def test_a_copy_of_the_fallen_is_unhurt(exp, state):
    exp.add("Ann", f"hpm=20 {state}")
    exp.add("Twin", like="Ann")
    assert exp.health("Twin") == ("healthy", 20)


def test_a_copy_has_the_same_weapon_in_her_hand(duel):
    duel.arm("Ann", "prod damage=1")
    duel.arm("Ann", "fang damage=20")
    duel.arm("Ann", "prod")
    duel.add("Twin", like="Ann")
    duel.attack("Twin", at="Bob", rolls="attack=700")
    assert duel.lost("Bob") == 6


def test_an_endless_tick_starts_its_count_afresh(game):
    game.add_sturdy("Ann")
    game.apply("Ann", "itch damage=1 every=10s")
    game.wait("9s")
    game.add("Twin", like="Ann")
    game.wait("9s")
    assert (game.lost("Ann"), game.lost("Twin")) == (1, 0)


class TestScores:
    def test_every_drain_is_given_back_and_the_original_keeps_hers(self, exp):
        exp.add("Ann", "dex=15")
        exp.drain("Ann", "DEX", 3)
        exp.drain("Ann", "DEX", 4)
        exp.add("Twin", like="Ann")
        assert [exp[name]["combat"]["def"] for name in ("Ann", "Twin")] == [548, 590]  # 500 + 6 × 8, 6 × 15

    def test_a_drain_past_0_gives_back_no_more_than_she_had(self, exp):
        exp.add("Ann", "con=7 hpm=20")
        exp.drain("Ann", "CON", 12)
        exp.add("Twin", like="Ann")
        assert (exp["Twin"]["attributes"]["CON"], exp.health("Twin")) == (7, ("healthy", 20))

    def test_a_drain_that_was_cured_is_not_given_back_twice(self, exp):
        exp.add("Ann", "dex=15")
        exp.drain("Ann", "DEX", 3)
        exp.treat("Ann", "restore-attribute", outcome="success")
        exp.add("Twin", like="Ann")
        assert exp["Twin"]["attributes"]["DEX"] == 15

    def test_nor_is_one_that_the_referee_mended(self, exp):
        exp.add("Ann", "dex=15")
        exp.drain("Ann", "DEX", 3)
        exp.set("Ann", "dex=15")
        exp.add("Twin", like="Ann")
        assert exp["Twin"]["attributes"]["DEX"] == 15

    def test_a_copy_of_a_copy_gains_nothing_more_and_a_key_is_final(self, exp):
        exp.add("Ann", "dex=15")
        exp.drain("Ann", "DEX", 3)
        exp.add("Twin", like="Ann")
        exp.add("Triplet", like="Twin")
        exp.add("Cousin", "dex=9", like="Ann")
        assert [exp[name]["attributes"]["DEX"] for name in ("Triplet", "Cousin")] == [15, 9]

    def test_a_robots_malfunctions_are_undone(self, revised):
        revised.add("Sal", "family=robot hpm=20 awe=9 dex=1")
        revised.hit("Sal", 20, rolls="malfunction=1 severity=6,6")  # HPM 18, AWE 7, and DEX stops at 0
        revised.add("Twin", like="Sal")
        assert revised["Sal"]["status"] == "dead"
        assert revised.health("Twin") == ("healthy", 20)
        assert [revised["Twin"]["attributes"][key] for key in ("AWE", "DEX")] == [9, 1]

    def test_so_are_two_in_one_hit_and_the_peripheral_that_one_took(self, revised):
        revised.add("Sal", "family=robot hpm=20 peripherals=drill")
        revised.hit("Sal", 38, rolls="malfunction=60,20 severity=6")  # HPM 18 and then 16, and INT 8
        revised.add("Twin", like="Sal")
        assert (revised.health("Twin"), revised["Twin"]["attributes"]["INT"]) == (("healthy", 20), 10)
        assert [revised[name]["peripherals"] for name in ("Sal", "Twin")] == [[], ["drill"]]

    def test_what_age_took_stays_lost(self, revised):
        revised.add("Ann", "genus=feline age=44 dex=15")
        revised.drain("Ann", "DEX", 3)
        revised.age("Ann", "1y")  # an elder loses 2 of DEX and a tenth of HPM
        revised.add("Twin", like="Ann")
        assert (revised.health("Twin"), revised["Twin"]["attributes"]["DEX"]) == (("healthy", 18), 13)

    def test_a_hyperlite_maximum_that_was_drained_is_given_back(self, hyperlite):
        hyperlite.add("Ann", "str=9 agi=8 end=7")
        hyperlite.drain("Ann", "STR", 4)
        hyperlite.hit("Ann", 3)
        hyperlite.add("Twin", like="Ann")
        assert hyperlite.health("Twin") == ("healthy", (9, 8, 7))


class TestEffects:
    @pytest.fixture
    def ann(self, game):
        game.add_sturdy("Ann")
        game.apply("Ann", "bubble absorbs=9")
        return game

    def test_an_emptied_pool_is_full_but_one_that_had_an_end_is_gone(self, ann):
        ann.apply("Ann", "glimmer absorbs=2 for=1h")
        ann.hit("Ann", 11)
        ann.add("Twin", like="Ann")
        assert (ann.pools("Ann"), ann.pools("Twin")) == ({}, {"bubble": 9})

    def test_one_that_was_cleared_stays_gone(self, ann):
        ann.clear("Ann", "bubble")
        ann.add("Twin", like="Ann")
        assert ann.pools("Twin") == {}

    def test_a_pool_that_was_emptied_and_given_again_is_there_once(self, ann):
        ann.hit("Ann", 9)
        ann.apply("Ann", "bubble absorbs=4")
        ann.add("Twin", like="Ann")
        ann.hit("Twin", 10)
        assert ann.lost("Twin") == 6

    def test_and_once_that_is_cleared_it_stays_gone(self, ann):
        ann.hit("Ann", 9)
        ann.apply("Ann", "bubble absorbs=4")
        ann.clear("Ann", "bubble")
        ann.add("Twin", like="Ann")
        assert ann.pools("Twin") == {}

    @pytest.mark.parametrize("death", ["a hit", "a tick", "an effect's end", "the referee"])
    def test_armour_outlasts_any_death(self, ann, death):
        ann.apply("Ann", "crust armour=3")
        if death == "a hit":
            ann.hit("Ann", 2000)
        elif death == "the referee":
            ann.set("Ann", "dead=yes")
        else:
            ann.apply("Ann", "itch for=1min " + ("damage=2000" if death == "a tick" else "then=dead"))
        ann.wait("2min")
        ann.add("Twin", like="Ann")
        ann.hit("Twin", 13)
        assert (ann["Ann"]["status"], ann.lost("Twin")) == ("dead", 1)  # 13 − 9 − 3
        assert ann.seconds_left("Twin") == {"crust": None}

    def test_the_bestiary_keeps_her_whole_too(self, ann):
        ann.hit("Ann", 12)
        ann.bestiary(keep="Ann")
        ann.remove("Ann")
        ann.add("Twin", like="Ann")
        assert (ann.lost("Twin"), ann.pools("Twin")) == (0, {"bubble": 9})


def test_a_copy_of_a_robot_lacks_the_level_that_damage_gave(revised):
    revised.add("Sal", "family=robot hpm=200")
    revised.hit("Sal", 101)  # 2,020 EXPS
    revised.add("Twin", like="Sal")
    assert (revised["Sal"]["level"], revised["Twin"]["level"]) == (2, 1)
