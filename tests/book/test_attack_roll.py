"""One attack: the roll, Max, criticals, Force, and what a weapon delivers. (Combat; Critical Checks.)"""

import pytest

from sickbay import SickbayError


def dealt(fight, rolls, **terms):
    before = fight.lost("Bob")
    fight.attack("Ann", at="Bob", rolls=rolls, **terms)
    return fight.lost("Bob") - before


class TestMax:
    @pytest.mark.parametrize(("kind", "most"), [("strike", 745), ("fling", 750), ("shoot", 815)])
    def test_a_defence_equal_to_max_can_be_hit_and_one_above_cannot(self, duel, kind, most):
        duel.arm("Ann", f"prod damage=10 force=no kind={kind}")
        duel.set("Bob", f"def={most}")
        assert dealt(duel, "attack=989") == 10
        duel.set("Bob", f"def={most + 1}")
        assert (dealt(duel, "attack=989"), dealt(duel, "attack=989", bonus=1)) == (0, 10)

    def test_a_penalty_and_an_equal_bonus_do_not_cancel_at_max(self, duel):
        duel.arm("Ann", "prod damage=10 accuracy=-100")
        duel.set("Bob", "def=845")
        # 725 + 120 − 100 is Max, and 100 goes on top.
        assert [dealt(duel, f"attack={die}", bonus=100) for die in (724, 725)] == [0, 15]

    def test_two_effects_fall_each_on_its_own_side_of_max(self, duel):
        duel.arm("Ann", "prod damage=10")
        duel.apply("Ann", "jinx attack=-60")
        duel.apply("Ann", "knack attack=+40")
        duel.set("Bob", "def=785")
        assert [dealt(duel, f"attack={die}") for die in (684, 685)] == [0, 15]  # 685 + 120 − 60 = 745; + 40

    def test_so_does_each_of_several_bonuses(self, duel):
        duel.arm("Ann", "prod damage=10")
        duel.set("Bob", "def=845")
        bonuses = [-50, 50, -50, 50]  # 725 + 120 − 100 = 745; + 100
        assert [dealt(duel, f"attack={die}", bonus=bonuses) for die in (724, 725)] == [0, 15]

    def test_raw_has_the_same_max_as_skilled(self, duel):
        duel.set("Ann", "vocation=nomad")  # Skilled 130, Raw 33, Max 755
        duel.arm("Ann", "prod damage=10")
        duel.set("Bob", "def=755")
        assert [dealt(duel, f"attack={die}", raw=True) for die in (721, 722)] == [0, 15]

    def test_the_targets_own_attack_shift_and_the_attackers_defence_are_nothing_to_it(self, duel):
        duel.arm("Ann", "prod damage=10")
        duel.apply("Bob", "jinx attack=-250 def=+100")
        duel.apply("Ann", "crust def=+300")
        assert [dealt(duel, f"attack={die}") for die in (539, 540)] == [0, 15]  # 660 − 120

    def test_an_alien_has_raw_with_a_catalogue_weapon_and_adds_her_level_to_a_shoot(self, duel):
        duel.set("Ann", "family=alien level=3")  # shoot: Skilled 130, Raw 13
        duel.arm("Ann", "revolver")
        assert (dealt(duel, "attack=546"), dealt(duel, "attack=547 damage=9")) == (0, 12)


class TestCriticals:
    @pytest.fixture
    def armed(self, duel):
        duel.arm("Ann", "prod damage=1d8")
        return duel

    def test_only_the_natural_roll_counts(self, armed):
        assert dealt(armed, "attack=989 damage=4", bonus=11) == 9
        assert dealt(armed, "attack=990 critical=2 damage=4", bonus=-900) == 18  # (4 + 5) × 2
        assert [dealt(armed, f"attack={die} damage=4", bonus=999) for die in (1, 43)] == [9, 9]

    def test_it_multiplies_before_pool_armour_and_halving(self, armed):
        armed.apply("Bob", "bubble absorbs=7")
        armed.apply("Bob", "crust armour=6 times=1/2")
        assert dealt(armed, "attack=1000 damage=4") == 12  # ((4 + 5) × 4 − 7 − 6) ÷ 2 = 11.5

    def test_it_does_not_get_past_an_immunity(self, armed):
        armed.apply("Bob", "crust times=0")
        assert dealt(armed, "attack=1000 damage=4") == 0

    @pytest.mark.parametrize(
        ("attacker", "target", "points"),
        [
            ("referee=no", "referee=yes", 36),
            ("referee=no side=foes", "referee=no", 36),
            ("referee=yes side=party", "referee=no", 9),
            ("referee=yes", "referee=yes side=party", 36),
        ],
    )
    def test_it_goes_by_whose_they_are_and_not_by_side(self, armed, attacker, target, points):
        armed.set("Ann", attacker)
        armed.set("Bob", target)
        assert dealt(armed, "attack=1000 damage=4") == points

    def test_the_referees_995_against_a_player_is_a_number_under_max(self, armed):
        armed.set("Ann", "referee=yes")
        armed.set("Bob", "def=746")
        assert (dealt(armed, "attack=995"), dealt(armed, "attack=995 damage=4", bonus=1)) == (0, 9)

    def test_with_criticals_off_1000_can_miss(self, armed):
        armed.house("criticals=off")
        armed.set("Bob", "def=746")
        assert dealt(armed, "attack=1000") == 0

    def test_it_leaves_the_weapons_effect_as_it_is(self, duel):
        duel.arm("Ann", "prod damage=1 'effect=itch damage=7 every=once'")
        assert dealt(duel, "attack=1000") == 31  # (1 + 5) × 4 + 7

    def test_it_and_a_42_belong_to_one_of_several_attacks(self, duel):
        duel.arm("Ann", "prod damage=1d8 attacks=3")
        assert dealt(duel, "attack=1000,42,700 damage=2,3") == 36  # (2 + 5) × 4 + (3 + 5)


class TestDamage:
    @pytest.mark.parametrize(("damage", "points"), [("1d4-4", 2), ("1d4-6", 0), ("1d4-9", 0)])
    def test_force_is_added_before_a_roll_below_0_counts_as_0(self, duel, damage, points):
        duel.arm("Ann", f"prod damage={damage}")
        assert dealt(duel, "attack=700 damage=1") == points

    def test_force_follows_a_shift_and_is_doubled_with_the_rest_on_a_robot(self, duel):
        duel.set("Bob", "family=robot")
        duel.apply("Ann", "knack pstr=+5")
        duel.arm("Ann", "prod damage=3 type=electrical")
        assert dealt(duel, "attack=700") == 22  # (3 + 15 ÷ 2, rounded up) × 2

    def test_a_weapon_with_only_an_effect_has_no_force(self, duel):
        duel.arm("Ann", "prod effect=wobble")
        told = duel.attack("Ann", at="Bob", rolls="attack=700")["summary"]
        assert (duel.lost("Bob"), duel.seconds_left("Bob")) == (0, {"wobble": None})
        assert not [line for line in told if "Force" in line]

    def test_shock_goes_by_each_of_several_attacks(self, classic):
        classic.add("Ann")
        classic.add("Bob", "hpm=40")
        classic.arm("Ann", "prod damage=10 attacks=2")
        # 15 is not over half of 40, but is of 25. She stays up on 10 + 3 × 10.
        classic.attack("Ann", at="Bob", rolls="attack=700,700 shock=41")
        assert classic.health("Bob") == ("stunned", 10)

    def test_attacks_go_on_against_the_dying_and_stop_at_death(self, exp):
        exp.add("Ann")
        exp.add("Bob", "hps=5/20")
        exp.arm("Ann", "prod damage=5 force=no attacks=4")
        exp.attack("Ann", at="Bob", rolls="attack=700,700,700")  # 0, −5, and −10 is half her HPM
        assert exp.health("Bob") == ("dead", -10)

    def test_the_second_attack_meets_the_defence_that_the_first_left(self, duel):
        duel.arm("Ann", "prod damage=1 attacks=2 'effect=jinx dex=-5'")
        assert dealt(duel, "attack=440,410") == 12  # 560, and then 530


class TestAWeaponsEffect:
    def test_it_comes_after_the_damage(self, duel):
        duel.arm("Ann", "prod damage=1 attacks=2 'effect=jinx times=2'")
        assert dealt(duel, "attack=700,700") == 6 + 12

    def test_it_is_not_applied_to_someone_whom_the_blow_killed(self, revised):
        revised.add("Ann")
        revised.add("Bob", "family=alien hpm=6")
        revised.arm("Ann", "prod damage=1 effect=poison")
        revised.attack("Ann", at="Bob", rolls="attack=700")
        assert revised.health("Bob") == ("dead", 0)

    def test_each_attack_that_hits_asks_its_own_save(self, revised):
        revised.add_sturdy("Ann", "Bob")
        revised.arm("Ann", "prod damage=1 attacks=3 'effect=itch damage=20 every=once save=CON:18'")
        assert dealt(revised, "attack=700,1,700 save=7,6") == 6 + 6 + 20  # 18 − 10 − 1 is 7

    @pytest.mark.parametrize("guard", ["absorbs", "armour"])
    @pytest.mark.parametrize(("stops", "rolls", "points"), [(6, "", 0), (5, "damage=40 save=1", 41)])
    def test_a_bite_poisons_only_if_a_point_gets_through(self, revised, guard, stops, rolls, points):
        revised.add_sturdy("Ann", "Bob")
        revised.arm("Ann", "fang damage=1 type=sharp effect=poison")  # 1 + 5 Force
        revised.apply("Bob", f"crust {guard}={stops} against=sharp")
        assert dealt(revised, f"attack=700 {rolls}") == points

    def test_of_two_bites_only_the_one_past_the_field_poisons(self, revised):
        revised.add_sturdy("Ann", "Bob")
        revised.arm("Ann", "fang damage=1 attacks=2 effect=poison")
        revised.apply("Bob", "force-field absorbs=6")
        assert dealt(revised, "attack=700,700 damage=40 save=1") == 46

    def test_a_bite_that_she_is_immune_to_does_not_poison(self, duel):
        duel.arm("Ann", "fang damage=1 type=sharp effect=poison")
        duel.apply("Bob", "crust times=0 against=sharp")
        assert dealt(duel, "attack=700") == 0

    def test_a_poison_with_no_blow_before_it_passes_a_force_field(self, revised):
        revised.add_sturdy("Ann", "Bob")
        revised.arm("Ann", "spittle effect=poison")
        revised.apply("Bob", "force-field")
        assert dealt(revised, "attack=700 damage=40 save=1") == 40

    def test_an_effect_that_is_no_poison_comes_though_the_blow_is_stopped(self, duel):
        duel.arm("Ann", "prod damage=1 'effect=daze out=yes'")
        duel.apply("Bob", "crust armour=6")
        assert (dealt(duel, "attack=700"), duel["Bob"]["status"]) == (0, "stunned")

    @pytest.mark.parametrize("effect", ["venom damage=9", "wobble for=1u then=poison"])
    def test_her_own_venom_and_a_slow_poison_are_stopped_too(self, duel, effect):
        duel.arm("Ann", f"fang damage=1 'effect={effect}'")
        duel.apply("Bob", "crust armour=6")
        assert (dealt(duel, "attack=700"), list(duel.seconds_left("Bob"))) == (0, ["crust"])

    def test_a_critical_carries_the_poison_past_armour(self, duel):
        duel.arm("Ann", "fang damage=1 type=sharp 'effect=itch type=poison damage=50 every=once'")
        duel.apply("Bob", "crust armour=23 times=1/9 against=sharp")
        assert dealt(duel, "attack=1000") == 1 + 50  # (6 × 4 − 23) ÷ 9, rounded up

    def test_a_poisoned_bite_still_cuts_a_robot(self, duel):
        duel.set("Bob", "family=robot")
        duel.arm("Ann", "fang damage=1 type=sharp effect=poison")
        assert dealt(duel, "attack=700") == 6


class TestShiftingALocation:
    @pytest.fixture
    def mercenary(self, duel):
        duel.set("Ann", "vocation=mercenary")  # Skilled 150 for strike, 130 for fling
        return duel

    def reach(self, fight, **terms):
        fight.usual["side"] = 1
        fight.attack("Ann", at="Bob", locate=True, rolls="attack=700 location=800", **terms)
        return [option for one in fight.questions if one["label"] == "shift" for option in one["options"]]

    @pytest.mark.parametrize(("kind", "lowest"), [("strike", "Pectorals"), ("fling", "Hand")])
    def test_it_takes_the_skilled_of_the_weapons_kind(self, mercenary, kind, lowest):
        mercenary.arm("Ann", f"prod damage=1 kind={kind}")
        assert self.reach(mercenary)[0] == lowest  # Pectorals end at 650


class TestOnHerFeet:
    @pytest.mark.parametrize("state", ["hps=0", "hps=-1", "hps=-1 stable=yes", "hps=5 stunned=yes"])
    def test_she_attacks_at_1_hps_and_in_no_worse_state(self, duel, state):
        duel.arm("Ann", "prod damage=1")
        duel.set("Ann", "hps=1")
        assert dealt(duel, "attack=440") == 6
        duel.set("Ann", state)
        with pytest.raises(SickbayError, match="cannot attack"):
            duel.attack("Ann", at="Bob")

    def test_someone_felled_earlier_in_the_command_does_not_attack(self, duel):
        duel.arm(["Ann", "Bob"], "prod 'effect=daze out=yes'")
        duel.attack(["Ann", "Bob"], at=["Bob", "Ann"], rolls="attack=700")
        assert (duel["Ann"]["status"], duel["Bob"]["status"]) == ("healthy", "stunned")

    def test_those_of_a_mob_who_can_attack_take_the_targets_in_turn(self, duel):
        duel.add("Rat", "hpm=9", count=4, referee=True)
        duel.arm(["Rat 1", "Rat 2", "Rat 3", "Rat 4"], "fang damage=1d20 force=no")
        duel.apply("Rat 2", "daze out=yes")
        duel.attack("Rat*", at=["Ann", "Bob"], rolls="attack=700,700,700 damage=1,2,4")
        assert (duel.lost("Ann"), duel.lost("Bob")) == (1 + 4, 2)


@pytest.mark.parametrize(("weapon", "terms"), [("skilled=no", {}), ("", {"raw": True})])
def test_no_location_is_shifted_with_a_weapon_that_she_does_not_know(duel, weapon, terms):
    duel.usual["side"] = 1
    duel.set("Ann", "vocation=mercenary")
    duel.arm("Ann", f"prod damage=1 {weapon}")
    duel.attack("Ann", at="Bob", locate=True, rolls="attack=700 location=800", **terms)
    assert "shift" not in [one["label"] for one in duel.questions]
