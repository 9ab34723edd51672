"""A hit in its order, saving rolls, non-lethal blows, and the effects whose figures are fixed."""

import pytest


def pools(terminal, name):
    return {one["name"]: one["absorbs"] for one in terminal.sheet(name)["effects"]}


def labels(terminal, line):
    return [label for label, _, _ in terminal.rolls(line)]


class TestTheOrderOfAHit:
    def test_pools_go_oldest_first_then_armour_then_multipliers(self, table):
        table("apply Ann rind times=1/2", "apply Ann crust armour=3")
        table("apply Ann bubble absorbs=5", "apply Ann glimmer absorbs=6", "hit Ann 7")
        assert pools(table, "Ann") == {"rind": None, "crust": None, "glimmer": 4}
        steps = [event["type"] for event in table("hit Ann 20")["events"]]
        assert steps[:3] == ["absorbed", "armour", "multiplied"]
        assert table.lost("Ann") == 7  # (20 − 4 − 3) ÷ 2, rounded up

    def test_the_multipliers_are_taken_together_and_rounded_once(self, table):
        table("apply Ann rind times=1/3", "apply Ann crust times=1/2", "apply Ann jinx times=4", "hit Ann 7")
        assert table.lost("Ann") == 5

    def test_armours_add_up(self, table):
        table("apply Ann rind armour=2", "apply Ann crust armour=3", "hit Ann 4", "hit Ann 9")
        assert table.lost("Ann") == 4

    def test_a_pool_lends_its_armour_to_the_hit_that_empties_it_and_no_later(self, table):
        table("apply Ann bubble absorbs=5 armour=2", "hit Ann 10", "hit Ann 10")
        assert table.lost("Ann") == 3 + 10

    @pytest.mark.parametrize("part", ["absorbs=50", "armour=50", "times=0"])
    @pytest.mark.parametrize(("limit", "lost"), [("against", 2 + 4), ("except", 1 + 8)])
    def test_against_and_except_go_by_type(self, table, part, limit, lost):
        table(f"apply Ann crust {part} {limit}=fire,cold")
        table("hit Ann 1 --type Fire", "hit Ann 2", "hit Ann 4 --type sonic", "hit Ann 8 --type cold")
        assert table.lost("Ann") == lost

    def test_immunity_ends_it_before_the_save_and_the_pools(self, classic):
        classic("add Ann hpm=20", "apply Ann bubble absorbs=9", "apply Ann crust times=0 against=fire")
        assert labels(classic, "hit Ann 15 --type fire --save CON:5 --locate") == []
        assert (classic.health("Ann"), pools(classic, "Ann")["bubble"]) == (("healthy", 20), 9)

    def test_the_save_comes_before_the_pool(self, classic):
        classic(
            "add Ann hpm=40", "apply Ann bubble absorbs=10", "hit Ann 27 --save CON:5 --half --roll save=1"
        )
        assert classic.health("Ann") == ("injured", 40 - (14 - 10))

    def test_shock_goes_by_what_is_left(self, exp):
        exp("add Ann hpm=20", "apply Ann crust armour=9")
        assert (labels(exp, "hit Ann 19"), exp.health("Ann")) == ([], ("injured", 10))

    def test_a_hit_that_leaves_nothing_changes_only_the_pools(self, revised):
        revised("add Ann hps=-1/20 stable=yes", "add Bob hps=5/20", "apply Ann Bob bubble absorbs=9")
        revised("rest 23h", "hit Ann Bob 4", "rest 1h")
        assert (revised.health("Ann"), revised.health("Bob")) == (("stable", -1), ("injured", 6))

    def test_what_is_shared_is_rolled_first_and_then_the_rest_for_each(self, classic):
        classic("add Ann hpm=30", "add Bob hpm=30")
        line = "hit Ann Bob 2d10 --save CON:1d4 --non-lethal --snap --roll damage=20 --roll save=20,20"
        rolled = [label for label in labels(classic, f"{line} --roll oops=99,99") if label != "side"]
        assert rolled == ["intensity", "damage", *["save", "location", "oops", "shock"] * 2]


class TestHyperlitesDice:
    @pytest.fixture
    def ann(self, hyperlite):
        hyperlite("add Ann str=20 agi=20 end=20", "hit Ann 1 --choose start=END")
        return hyperlite

    def test_points_come_off_in_order_and_an_emptied_die_is_not_assigned(self, ann):
        ann("apply Ann crust armour=3", "hit Ann 3D --roll damage=2+5+6 --choose assign=STR+AGI")
        assert ann.health("Ann")[1] == (16, 14, 19)

    def test_extra_points_join_the_first_die(self, ann):
        ann("apply Ann jinx times=2", "hit Ann 2D --roll damage=2+5 --choose assign=STR+AGI")
        assert ann.health("Ann")[1] == (11, 15, 19)

    def test_a_hit_that_leaves_nothing_is_no_first_strike(self, hyperlite):
        hyperlite("add Ann", "apply Ann bubble absorbs=4", "hit Ann 4")
        assert hyperlite.asks("hit Ann 2D --roll damage=2+3 --ask")["label"] == "start"


class TestTheBodysOwn:
    @pytest.mark.parametrize(
        ("body", "doubled", "nothing"),
        [
            ("family=robot", {"electrical", "disintegration"}, {"poison"}),
            ("genus=florian", {"fire", "heat", "cold", "corrosive", "acid"}, set()),
            ("genus=feline", set(), set()),
            ("family=alien", set(), set()),
        ],
    )
    def test_each_type(self, exp, body, doubled, nothing):
        exp(f"add Ann {body} hpm=100")
        for kind in "electrical disintegration poison radiation fire heat cold corrosive acid gas".split():  # noqa: SIM905
            lost = 100 - exp(f"hit Ann 3 --type {kind}", "show Ann")["hps"]
            assert lost == (6 if kind in doubled else 0 if kind in nothing else 3), kind
            exp("set Ann hps=100")

    def test_it_is_one_of_the_multipliers(self, exp):
        exp("add Fern genus=florian hpm=40", "apply Fern rind times=1/2 armour=2", "hit Fern 9 --type fire")
        assert exp.health("Fern")[1] == 33

    def test_a_type_that_is_nearly_a_known_one_earns_a_warning(self, exp):
        assert (
            "electrical" in exp("add Sal family=robot hpm=20", "hit Sal 3 --type electircal")["warnings"][0]
        )
        assert exp.health("Sal")[1] == 17
        assert exp("hit Sal 3 --type custard")["warnings"] == []


class TestSavingRolls:
    @pytest.mark.parametrize(("roll", "hps"), [(7, 40), (8, 30)])
    def test_version_5_rolls_under_and_equal_succeeds(self, classic, roll, hps):
        classic("add Ann con=12 level=3 hpm=40", f"hit Ann 10 --save CON:8 --roll save={roll}")
        assert classic.health("Ann")[1] == hps

    @pytest.mark.parametrize(("intensity", "hps"), [(26, 40), (27, 30)])
    def test_the_later_books_example_comes_to_26(self, revised, intensity, hps):
        revised("add Ann con=12 level=3 hpm=40", f"hit Ann 10 --save CON:{intensity} --roll save=11")
        assert revised.health("Ann")[1] == hps

    @pytest.mark.parametrize(("more", "hps"), [(4, 40), (3, 30)])
    def test_a_natural_20_that_would_fail_adds_another_d20(self, revised, more, hps):
        revised("add Ann hpm=40", f"hit Ann 10 --save MSTR:35 --roll save=20 --roll critical={more}")
        assert revised.health("Ann")[1] == hps

    def test_no_more_is_rolled_for_a_20_that_succeeds_or_without_criticals(self, revised):
        revised("add Ann")
        assert labels(revised, "save Ann CON:31 --roll save=20") == ["save"]
        revised("house criticals=off")
        assert labels(revised, "save Ann CON:32") == []

    def test_an_intensity_is_rolled_once_for_all(self, classic):
        classic("add Ann con=14", "add Bob")
        assert classic.rolls("save Ann Bob con:2d6 --roll intensity=7") == [
            ("intensity", "2d6", None),
            ("save", "d20", 8),
            ("save", "d20", 4),
        ]

    @pytest.mark.parametrize(("flag", "roll", "left"), [("", 1, 10), ("--half", 1, 7), ("--half", 20, 5)])
    def test_a_drain(self, classic, flag, roll, left):
        classic("add Ann", f"drain Ann DEX 5 --save CON:5 {flag} --roll save={roll}")
        assert classic.sheet("Ann")["attributes"]["DEX"] == left

    def test_half_of_an_effect_is_half_of_each_tick_and_no_more(self, classic):
        classic(
            "add Ann hpm=40", "apply Ann itch damage=1d6 for=2u out=yes half=yes --save CON:5 --roll save=1"
        )
        assert classic.health("Ann") == ("healthy", 40)
        classic("wait 1min --roll damage=5,2")
        assert classic.health("Ann") == ("injured", 36)

    @pytest.mark.parametrize(
        ("line", "told"),
        [
            ("save Ann CON", "CON:12"),
            ("save Ann LUCK:3", "AWE, CHA, CON"),
            ("save Ann CON:-3", "negative"),
            ("hit Ann 3 --half", "Give the save"),
        ],
    )
    def test_slips(self, exp, line, told):
        exp("add Ann")
        assert told in exp.refuses(line)


class TestNonLethalBlows:
    @pytest.mark.parametrize(("shock", "status"), [(12, "injured"), (8, "stunned")])
    def test_the_books_example(self, revised, shock, status):
        revised("add Socmob con=8 level=2 hpm=40")
        revised(f"hit Socmob 20 --non-lethal --roll oops=21 --roll shock={shock}")
        assert revised.health("Socmob") == (status, 38)

    def test_a_roll_of_its_damage_or_less_makes_it_an_ordinary_hit(self, exp):
        exp("add Ann hpm=40", "hit Ann 20 --non-lethal --roll oops=20")
        assert exp.health("Ann") == ("injured", 20)

    def test_even_a_small_blow_calls_for_a_shock_roll(self, classic):
        classic("add Ann hpm=20")
        assert classic.rolls("hit Ann 1 --non-lethal --roll oops=2")[1] == ("shock", "d100", 10 + 3 * 19)
        assert classic.health("Ann")[1] == 19

    def test_with_nothing_left_she_is_stunned_without_a_roll(self, exp):
        exp("add Ann hpm=21")
        assert labels(exp, "hit Ann 21 --non-lethal --roll oops=99") == ["oops"]
        assert exp.health("Ann") == ("stunned", 18)

    @pytest.mark.parametrize(
        "setting",
        ["set Ann family=alien", "set Ann family=robot", "house shock=off", "apply Ann knack shock=off"],
    )
    def test_without_shock_only_the_tenth_is_lost(self, exp, setting):
        exp("add Ann hpm=21", setting, "hit Ann 31 --non-lethal --roll oops=99")
        assert exp.health("Ann") == ("injured", 17)

    def test_protections_come_first(self, exp):
        exp("add Ann hpm=200", "apply Ann crust armour=25")
        assert exp.rolls("hit Ann 35 --non-lethal --roll oops=11") == [("oops", "d100", 10)]
        assert exp.health("Ann")[1] == 199


class TestTheFixedEntries:
    @pytest.fixture
    def party(self, classic):
        classic("add Ann con=20 hpm=200", "add Zog family=alien con=20 hpm=200")
        classic("add Sal family=robot con=20 hpm=200")
        return classic

    def health(self, party):
        return [party.health(name) for name in ("Ann", "Zog", "Sal")]

    def test_poison(self, party):
        rolls = party.rolls("apply Ann Zog Sal poison --roll damage=45 --roll save=3,4")
        assert rolls == [("damage", "18d4", None), ("save", "d20", 3), ("save", "d20", 3)]
        assert self.health(party) == [("healthy", 200), ("injured", 155), ("healthy", 200)]
        assert pools(party, "Zog") == {}

    def test_radiation(self, party):
        rolls = party.rolls("apply Ann Zog Sal radiation intensity=12 --roll damage=27 --roll save=9,10,10")
        assert rolls[0] == ("damage", "12d4", None)
        assert [hps for _, hps in self.health(party)] == [186, 173, 173]

    @pytest.mark.parametrize(
        ("name", "intensity", "duration", "seconds"),
        [("stun-pistol", "2d8", "3d10", 6), ("stun-rifle", "3d8", "d3", 180)],
    )
    def test_stun_guns(self, party, name, intensity, duration, seconds):
        line = f"apply Ann Zog Sal {name} --roll intensity=13 --roll save=8,9 --roll duration=3"
        assert [dice for _, dice, _ in party.rolls(line)] == [intensity, "d20", "d20", duration]
        assert self.health(party) == [("healthy", 200), ("stunned", 200), ("injured", 187)]
        assert party("wait 1h --until-change")["clock_seconds"] == seconds

    def test_a_force_field(self, party):
        party("apply Ann force-field", "apply Zog force-field absorbs=30")
        party(*(f"hit Ann 1 --type {kind}" for kind in ("gas", "poison", "radiation", "psionic", "fire")))
        assert (party.health("Ann")[1], pools(party, "Ann")) == (196, {"force-field": 49})
        assert pools(party, "Zog") == {"force-field": 30}

    def test_burning(self, party):
        party("set Ann genus=florian")
        assert party.rolls("apply Ann Sal burning --roll duration=2") == [("duration", "d10", None)]
        assert party.rolls("wait 1min --roll damage=20,3") == [("damage", "2d10", None)] * 2
        assert self.health(party) == [("injured", 154), ("healthy", 200), ("healthy", 200)]
