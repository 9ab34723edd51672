"""Where attacks and protections meet Hyperlite's dice, first strike and wounds. (Life & Death.)"""

import pytest

from sickbay import SickbayError


@pytest.fixture
def pair(hyperlite):
    hyperlite.add("Ann")
    hyperlite.add("Bob", "str=20 agi=20 end=20")
    return hyperlite


@pytest.fixture
def struck(pair):
    """Bob's first strike is behind him, and he has 20, 20 and 19."""
    pair.hit("Bob", 1, choices="start=END")
    return pair


class TestTheRoll:
    @pytest.mark.parametrize(("hurt", "needs"), [(6, 7), (7, 9)])
    def test_only_a_0_costs_2_and_the_bonus_counts_beside_it(self, pair, hurt, needs):
        pair.arm("Ann", "prod damage=3 needs=8")
        pair.hit("Ann", hurt, choices="start=STR")
        pair.attack("Ann", at="Bob", bonus=1, rolls=f"attack={needs - 1}")
        assert pair.lost("Bob") == 0
        pair.attack("Ann", at="Bob", bonus=1, rolls=f"attack={needs}")
        assert pair.lost("Bob") == 3

    @pytest.mark.parametrize(
        ("needs", "rolls", "lost"), [(2, "", 3), (3, "attack=2", 0), (12, "attack=12", 3), (13, "", 0)]
    )
    def test_there_are_no_criticals_and_a_sure_thing_is_not_rolled(self, pair, needs, rolls, lost):
        pair.arm("Ann", f"prod damage=3 needs={needs}")
        pair.attack("Ann", at="Bob", rolls=rolls)
        assert pair.lost("Bob") == lost

    def test_a_wounded_target_is_no_easier_to_hit(self, pair):
        pair.arm("Ann", "prod damage=3 needs=8")
        pair.hit("Bob", 20, choices="start=STR")
        pair.attack("Ann", at="Bob", rolls="attack=7")
        assert pair.lost("Bob") == 20

    def test_the_wounded_have_their_turn_and_the_unconscious_have_none(self, pair):
        pair.arm("Ann", "prod damage=3")
        pair.initiative(["Bob", "Ann"])
        pair.hit("Ann", 13, choices="start=STR")
        assert pair.turns(2) == ["Ann", "Bob"]
        pair.hit("Ann", 1, choices="assign=AGI")
        assert pair.turns(1) == ["Bob"]
        with pytest.raises(SickbayError, match="unconscious"):
            pair.attack("Ann", at="Bob")

    def test_the_dying_are_dead_when_two_rounds_have_turned(self, pair):
        pair.initiative(["Bob", "Ann"])
        pair.hit("Ann", 21)
        pair.next()
        assert pair["Ann"]["status"] == "dying"
        pair.next()
        assert pair["Ann"]["status"] == "dead"


class TestTheDice:
    def test_only_the_first_of_two_attacks_is_the_first_strike(self, pair):
        pair.arm("Ann", "prod damage=2D attacks=2")
        pair.attack("Ann", at="Bob", rolls="damage=3+4,1+6", choices="start=AGI assign=STR+END")
        assert pair.health("Bob")[1] == (19, 13, 14)

    def test_after_one_that_armour_stopped_the_second_is(self, pair):
        pair.arm("Ann", "prod damage=2D attacks=2")
        pair.apply("Bob", "crust armour=3")
        pair.attack("Ann", at="Bob", rolls="damage=1+2,4+6", choices="start=AGI")
        assert pair.health("Bob")[1] == (20, 13, 20)

    @pytest.mark.parametrize(
        ("armour", "places", "left"),
        [(3, "STR+AGI", (19, 14, 19)), (4, "AGI", (20, 14, 19)), (5, "AGI", (20, 15, 19))],
    )
    def test_armour_around_the_first_dies_4(self, struck, armour, places, left):
        struck.apply("Bob", f"crust armour={armour}")
        struck.hit("Bob", "2D", rolls="damage=4+6", choices=f"assign={places}")
        assert struck.health("Bob")[1] == left

    def test_a_half_comes_off_the_dice_in_order(self, struck):
        struck.apply("Bob", "rind times=1/2")
        struck.hit("Bob", "3D", rolls="damage=5+4+6", choices="assign=STR+AGI")  # 15 → 8: 0, 2 and 6
        assert struck.health("Bob")[1] == (18, 14, 19)

    def test_a_plus_joins_the_first_die_and_a_pool_takes_from_it(self, struck):
        struck.apply("Bob", "bubble absorbs=3")
        struck.hit("Bob", "2D+2", rolls="damage=2+6", choices="assign=STR+AGI")  # 4 − 3, and 6
        assert struck.health("Bob")[1] == (19, 14, 19)

    def test_a_ticks_dice_are_placed_one_by_one(self, struck):
        struck.apply("Bob", "itch damage=2D")
        struck.wait("6s", rolls="damage=2+5", choices="assign=END+STR")
        assert struck.health("Bob")[1] == (15, 20, 17)

    def test_one_blast_is_a_first_strike_for_one_and_not_for_another(self, struck):
        struck.add("Cy")
        struck.arm("Ann", "petard damage=2D kind=area needs=8")
        places = "Bob:assign=STR+AGI Cy:start=END"
        struck.attack("Ann", at=["Bob", "Cy"], rolls="attack=8 damage=3+5", choices=places)
        assert struck.health("Bob")[1] == (17, 15, 19)
        assert struck.health("Cy") == ("wounded", (6, 7, 0))  # the eighth point runs on to STR

    def test_healing_passes_over_the_unconscious(self, pair):
        pair.hit("Ann", 14, choices="start=STR")
        pair.apply("Ann", "mend heal=1")
        pair.wait("1min")
        assert pair.health("Ann") == ("unconscious", (0, 0, 7))
