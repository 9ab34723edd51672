"""Grenades and aerosols: one roll at the hex, and one for damage. (Area of Effect Attacks.)"""

import pytest

BOTH = ["Bob", "Cy"]


@pytest.fixture
def crowd(duel):
    duel.add_sturdy("Cy")
    duel.arm("Ann", "petard damage=3d6 kind=area")
    return duel


def thrown(fight, rolls, at=BOTH, **terms):
    fight.attack("Ann", at=at, rolls=rolls, **terms)
    return [fight.lost(name) for name in BOTH]


class TestTheHex:
    def test_a_target_who_is_easier_to_hit_than_the_hex_does_not_help(self, crowd):
        crowd.set("Bob", "def=100")
        assert thrown(crowd, "attack=441") == [0, 0]  # 441 + 100 is one short of 542

    def test_raw_accuracy_and_effects_count(self, crowd):
        crowd.set("Ann", "vocation=nomad")  # fling: Skilled 110, Raw 28
        crowd.arm("Ann", "petard damage=9 kind=area skilled=no accuracy=+14")
        crowd.apply("Ann", "jinx attack=-100")
        assert [thrown(crowd, f"attack={die}") for die in (599, 600)] == [[0, 0], [9, 9]]

    @pytest.mark.parametrize(("most", "points"), [(541, 0), (542, 9)])
    def test_so_does_max(self, crowd, most, points):
        crowd.set("Ann", f"fling_max={most}")
        crowd.arm("Ann", "petard damage=9 kind=area")
        assert thrown(crowd, "attack=989") == [points] * 2

    def test_a_launched_one_has_no_force_even_from_an_alien(self, crowd):
        crowd.set("Ann", "family=alien level=4 int=6")  # shoot: Skilled 100, Force 4
        crowd.arm("Ann", "petard damage=9 kind=area launched=yes")
        assert [thrown(crowd, f"attack={die}") for die in (441, 442)] == [[0, 0], [9, 9]]

    def test_the_rocket_launchers_600_is_its_own(self, crowd):
        crowd.arm("Ann", "rocket-launcher")
        assert thrown(crowd, "attack=359", bonus=100) == [0, 0]  # 600 − 140 − 100 is 360
        assert thrown(crowd, "attack=360 damage=30", bonus=100) == [30, 30]
        assert thrown(crowd, "attack=442 damage=3", weapon="petard") == [33, 33]

    @pytest.mark.parametrize("rating", [300, 600])
    def test_a_hex_of_its_own_may_be_easier_or_harder(self, crowd, rating):
        crowd.arm("Ann", f"petard damage=9 kind=area hex={rating}")
        assert [thrown(crowd, f"attack={rating - skill}") for skill in (101, 100)] == [[0, 0], [9, 9]]

    def test_a_42_misses_everyone_and_a_miss_brings_no_effect(self, crowd):
        crowd.arm("Ann", "petard damage=9 kind=area effect=wobble")
        assert (thrown(crowd, "attack=42", bonus=900), crowd.seconds_left("Bob")) == ([0, 0], {})

    def test_an_aerosol_minds_no_penalty(self, crowd):
        crowd.arm("Ann", "sprayer damage=9 kind=area aerosol=yes")
        crowd.apply("Ann", "jinx attack=-900")
        assert thrown(crowd, "") == [9, 9]


class TestCriticals:
    def test_a_players_is_rolled_once_for_all(self, crowd):
        crowd.set("Bob", "referee=yes")
        assert thrown(crowd, "attack=990 critical=3 damage=7") == [21, 21]

    def test_the_referees_own_score_one_on_a_group_of_her_own(self, crowd):
        for name in ("Ann", *BOTH):
            crowd.set(name, "referee=yes")
        assert thrown(crowd, "attack=1000 damage=7") == [28, 28]

    @pytest.mark.parametrize("at", [BOTH, BOTH[::-1]])
    def test_but_none_on_a_player_who_stands_among_them(self, crowd, at):
        for name in ("Ann", "Bob"):
            crowd.set(name, "referee=yes")
        thrown(crowd, "attack=1000 damage=7", at)
        assert crowd.lost("Cy") == 7


class TestWhatEachSuffers:
    def test_each_body_and_pool_meets_the_whole_roll(self, crowd):
        crowd.arm("Ann", "petard damage=3d6 kind=area type=fire")
        crowd.apply("Bob", "bubble absorbs=10")
        crowd.set("Cy", "genus=florian")
        assert thrown(crowd, "attack=700 damage=13") == [3, 26]

    def test_its_effect_shares_intensity_and_damage_but_not_the_save(self, revised):
        revised.add_sturdy("Ann", *BOTH)
        revised.arm("Ann", "petard damage=2 kind=area 'effect=radiation intensity=3d6'")
        # 15 − 10 − 1 is 4, and half of 27 is 14.
        assert thrown(revised, "attack=700 intensity=15 damage=27 save=4,3") == [2 + 14, 2 + 27]

    def test_its_effect_passes_over_those_whom_the_blast_killed(self, exp):
        exp.add("Ann")
        exp.add("Bob", "family=alien hpm=9")
        exp.add("Cy", "family=alien hpm=10")
        exp.arm("Ann", "petard damage=9 kind=area 'effect=wobble for=1d6u'")
        thrown(exp, "attack=700 duration=3")
        assert (exp.health("Bob"), exp.seconds_left("Bob")) == (("dead", 0), {})
        assert (exp.health("Cy"), exp.seconds_left("Cy")) == (("injured", 1), {"wobble": 6})

    def test_its_effect_does_the_dead_no_more_damage(self, exp):
        exp.add("Ann")
        exp.add("Bob", "hpm=10")
        exp.add_sturdy("Cy")
        exp.arm("Ann", "petard damage=15 kind=area 'effect=itch damage=4 every=once'")
        assert thrown(exp, "attack=700") == [15, 19]

    def test_its_poison_reaches_only_those_whom_its_damage_did(self, revised):
        revised.add_sturdy("Ann", *BOTH)
        revised.arm("Ann", "petard damage=9 kind=area type=sharp effect=poison")
        revised.apply("Bob", "force-field absorbs=9")
        revised.apply("Cy", "force-field absorbs=8")
        assert thrown(revised, "attack=700 damage=40 save=1") == [0, 41]

    def test_a_second_blast_catches_only_the_living(self, crowd):
        crowd.set("Bob", "hpm=10")
        crowd.arm("Ann", "petard damage=15 kind=area attacks=2")
        assert thrown(crowd, "attack=700,700") == [15, 30]

    def test_among_several_attackers_it_hits_all_and_the_next_takes_her_own_target(self, crowd):
        crowd.add("Di")
        crowd.arm("Di", "prod damage=100")
        crowd.attack(["Ann", "Di"], at=BOTH, rolls="attack=700,700 damage=7")
        assert [crowd.lost(name) for name in BOTH] == [7, 112]
