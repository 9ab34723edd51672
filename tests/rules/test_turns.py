"""The turn order, and the clock that it drives. Each line is a new start of the program."""

import pytest


def order(terminal):
    shown = terminal("show")
    names = {one["id"]: one["name"] for one in shown["characters"]}
    return [names[id] for id in shown["order"]]


def turn(terminal, *lines):
    """Whose turn it is after these lines, and the clock."""
    shown = terminal(*lines, "show")
    names = {one["id"]: one["name"] for one in shown["characters"]}
    return names.get(shown["turn"]), shown["clock_seconds"]


def turns(terminal, how_many):
    return [turn(terminal, "next")[0] for _ in range(how_many)]


@pytest.fixture
def fight(table):
    """Ann, Bob, Cy and Di, whose scores keep them in that order however the dice fall."""
    table(f"add Cy {table.sturdy}", f"add Di {table.sturdy}", "arm Ann Bob Cy Di cudgel damage=1")
    if table.beat == 2:
        table("set Ann dex=100", "set Bob dex=70", "set Cy dex=40")
    table("initiative")
    return table


class TestInitiative:
    def test_the_highest_of_d20_and_dex_and_level_goes_first(self, revised):
        revised(
            "add Ann dex=12 level=4", "add Bob dex=20", "add Cy", "add Di dead=yes", "apply Cy knack dex=+2"
        )
        assert turn(revised) == (None, 0) and order(revised) == []
        assert "Ann (31)" in revised.text("initiative --roll initiative=15,9,19")
        assert order(revised) == ["Cy", "Ann", "Bob"]

    def test_ties_are_rolled_again_until_they_break(self, exp):
        exp("add Ann", "add Bob", "add Cy", "initiative --roll initiative=7,7,7 --roll tie=4,8,4,2,2,1,3")
        assert order(exp) == ["Bob", "Cy", "Ann"]

    def test_only_the_referees_numbered_copies_share_a_die(self, exp):
        exp("add Rat --count 3 --referee", "add Clone --count 2")
        assert len(exp.rolls("initiative --roll initiative=10,11,9")) == 3
        assert order(exp) == ["Clone 1", "Rat 1", "Rat 2", "Rat 3", "Clone 2"]

    def test_a_mob_keeps_roster_order_however_it_is_named(self, exp):
        exp("add Rat --count 3 --referee", "initiative 'Rat 3' 'Rat 1' 'Rat 2'")
        assert order(exp) == ["Rat 1", "Rat 2", "Rat 3"]

    def test_a_latecomer_takes_her_mobs_die(self, exp):
        exp("add Rat --count 2 --referee", "add Ann", "initiative --roll initiative=15,3")
        exp("add Rat --like 'Rat 1' --count 1")
        assert exp.rolls("initiative") == []
        assert order(exp) == ["Rat 1", "Rat 2", "Rat 3", "Ann"]

    @pytest.mark.parametrize(
        ("rule", "rolls", "after"), [("each-unit", "--roll initiative=1,20", "Bob"), ("once", "", "Ann")]
    )
    def test_it_is_rolled_each_unit_or_once(self, exp, rule, rolls, after):
        exp(f"house initiative={rule}", "add Ann", "add Bob", "initiative --roll initiative=20,1", "next")
        assert len(exp.rolls(f"next {rolls}")) == (2 if rolls else 0)
        assert turn(exp) == (after, 2)

    def test_in_hyperlite_it_is_the_order_of_the_names(self, hyperlite):
        hyperlite("add Ann", "add Bob", "add Cy")
        assert hyperlite.rolls("initiative Cy Ann") == []
        hyperlite("initiative Bob")
        assert turns(hyperlite, 4) == ["Ann", "Bob", "Cy", "Ann"]


class TestPassingTheTurn:
    def test_after_the_last_the_clock_moves_with_all_that_falls_due(self, fight):
        fight("apply Bob itch damage=3")
        assert turn(fight, "next", "next", "next") == ("Di", 0)
        assert (turn(fight, "next"), fight.lost("Bob")) == (("Ann", fight.beat), 3)

    def test_those_who_cannot_act_are_passed_over_until_they_can(self, fight):
        fight(f"apply Bob daze out=yes for={fight.beat}s", "set Di stasis=yes")
        assert turns(fight, 5) == ["Cy", "Ann", "Bob", "Cy", "Ann"]

    def test_with_nobody_able_each_next_is_one_unit(self, fight):
        fight(f"apply Ann Bob Cy Di daze out=yes for={2 * fight.beat}s")
        assert [turn(fight, "next") for _ in range(2)] == [(None, fight.beat), ("Bob", 2 * fight.beat)]

    def test_an_attack_passes_it_only_when_told_to(self, fight):
        assert turn(fight, "attack Ann --at Di") == ("Ann", 0)
        assert turn(fight, "attack Ann Bob --at Di --next") == ("Cy", 0)

    def test_someone_who_attacked_early_has_had_her_turn_for_that_unit_only(self, fight):
        assert turn(fight, "attack Ann Cy --at Di --next") == ("Bob", 0)
        assert turns(fight, 4) == ["Di", "Ann", "Bob", "Cy"]

    def test_a_turn_that_is_passed_unused_earns_a_warning(self, fight):
        assert "Ann had the turn" in fight.json("attack Cy --at Di --next")["warnings"][0]

    def test_a_slow_weapon_used_early_earns_a_warning(self, fight):
        fight("arm Ann cudgel damage=1 attacks=1/2")
        unit = ["next"] * 4
        assert fight("attack Ann --at Di", *unit, *unit, "attack Ann --at Di")["warnings"] == []
        assert "ready" in fight(*unit, "attack Ann --at Di")["warnings"][0]

    @pytest.mark.parametrize("line", ["end-scene", "wait 1h", "rest 1d"])
    def test_the_order_ends_with_the_scene(self, fight, line):
        fight("wait 59min")
        assert turn(fight)[0] == "Ann"
        assert (turn(fight, line)[0], order(fight)) == (None, [])
        assert "no turn order" in fight.refuses("next")
        assert "no turn order" in fight.refuses("attack Ann --at Bob --next")


class TestNoTurnIsLostOrRepeated:
    @pytest.mark.parametrize("change", ["remove {}", "set {} dead=yes"])
    @pytest.mark.parametrize(
        ("who", "after"),
        [
            ("Ann", ["Cy", "Di", "Bob", "Cy"]),
            ("Cy", ["Di", "Ann", "Bob", "Di"]),
            ("Di", ["Cy", "Ann", "Bob", "Cy"]),
        ],
    )
    def test_when_someone_else_goes(self, fight, change, who, after):
        assert turn(fight, "next", change.format(who)) == ("Bob", 0)
        assert turns(fight, 4) == after

    def test_when_she_whose_turn_it_is_is_removed(self, fight):
        assert turn(fight, "next", "remove Bob") == ("Cy", 0)
        assert turn(fight, "undo") == ("Bob", 0)

    def test_when_she_whose_turn_it_is_dies(self, fight):
        assert turn(fight, "next", "set Bob dead=yes", "next") == ("Cy", 0)

    def test_when_the_last_of_the_unit_is_removed_in_her_turn(self, fight):
        assert turn(fight, "next", "next", "next", "remove Di") == ("Ann", fight.beat)

    def test_when_someone_joins(self, fight):
        fight("next", f"add Eve {'dex=1 level=1' if fight.beat == 2 else ''}")
        assert order(fight) == ["Ann", "Bob", "Cy", "Di"]
        fight("initiative Eve" + (" --roll initiative=1" if fight.beat == 2 else ""))
        assert [turn(fight)[0], *turns(fight, 4)] == ["Bob", "Cy", "Di", "Eve", "Ann"]
        assert "already" in fight.refuses("initiative Eve")

    def test_someone_who_joins_above_the_turn_acts_from_the_next_unit(self, exp):
        exp("add Ann dex=40", "add Bob", "add Eve dex=70", "initiative Ann Bob", "initiative Eve")
        assert [turn(exp)[0], *turns(exp, 3)] == ["Ann", "Bob", "Eve", "Ann"]

    def test_on_undo_across_a_units_end(self, fight):
        fight("apply Bob itch damage=3", "next", "next", "next")
        before = fight("show")
        after = fight("attack Di --at Ann --next", "show")
        assert fight("undo", "show") | {"revision": 0} == before | {"revision": 0}
        assert fight("redo", "show") | {"revision": 0} == after | {"revision": 0}

    @pytest.mark.parametrize("line", ["next", "attack Ann --at Di --next"])
    def test_when_a_request_is_repeated(self, fight, line):
        first = fight(f"{line} --request-id once")
        assert fight(f"{line} --request-id once") == first
        assert turn(fight) == ("Bob", 0)

    def test_when_the_campaign_is_exported_and_imported(self, fight):
        fight("attack Ann Cy --at Di --next", "export --output all.json")
        fight("import all.json --campaign again.sickbay")
        shown = fight("next --campaign again.sickbay", "show --campaign again.sickbay")
        assert shown["turn"] == fight.sheet("Di")["id"]

    def test_while_the_units_end_waits_for_dice(self, exp):
        exp("add Ann", "add Bob", "initiative --roll initiative=20,1", "next")
        exp.asks("next --ask")
        exp.run("next --ask")
        exp.asks("answer 1")
        assert turn(exp) == ("Bob", 0)
        assert turn(exp, "answer 20") == ("Bob", 2)
        assert exp("pending")["questions"] == []
