"""How long an effect lasts when it comes in mid-unit, or comes again."""

import pytest


def left(table, name="Ann"):
    return [effect["seconds_left"] for effect in table.sheet(name)["effects"]]


@pytest.fixture
def fight(table):
    """Ann has the turn, and Bob goes after her, in every unit."""
    if table.beat == 2:
        table("house initiative=once", "initiative --roll Ann:initiative=20 --roll Bob:initiative=1")
    else:
        table("initiative")
    return table


class TestThePresentUnit:
    def test_a_stun_from_the_last_actor_costs_its_victim_one_turn(self, fight):
        fight(f"arm Bob prod 'effect=daze out=yes for={fight.beat}s'", "next")
        sure = "--bonus 5000 --roll attack=500" if fight.beat == 2 else ""
        assert fight(f"attack Bob --at Ann --next {sure}")["turn"] == 2
        assert fight.health("Ann")[0] == "stunned"
        assert fight("next")["turn"] == 1

    def test_it_counts_against_someone_who_has_yet_to_act(self, fight):
        fight(f"apply Bob daze out=yes for={fight.beat}s")
        assert fight("next")["clock_seconds"] == fight.beat  # he lost this turn
        assert left(fight, "Bob") == []

    @pytest.mark.parametrize(("name", "lasts"), [("Ann", 4), ("Bob", 3)])
    @pytest.mark.parametrize(("every", "ticks"), [(1, 3), (2, 1), (3, 1), (4, 0)])
    def test_the_number_of_ticks_stays_the_same(self, fight, name, lasts, every, ticks):
        fight(f"apply {name} acid damage=5 every={every * fight.beat}s for={3 * fight.beat}s")
        assert left(fight, name) == [lasts * fight.beat]
        fight("wait 1min")
        assert fight.lost(name) == 5 * ticks

    def test_what_follows_begins_between_units_and_gets_no_more(self, fight):
        fight(f"apply Ann first for={fight.beat}s 'then=second for={fight.beat}s'", *["next"] * 4)
        assert left(fight) == [fight.beat]

    def test_a_forecast_counts_it(self, hyperlite):
        # Bob, who goes last, stuns Ann in round 1 and from then on. So she strikes once, and cannot fell him.
        hyperlite("add Ann", "add Bob --referee", "add Cy", "arm Ann pin damage=8")
        hyperlite("arm Bob prod 'effect=daze out=yes for=1r'", "set Cy str=90/90 agi=90/90 end=90/90")
        forecast = hyperlite("forecast --fights 1 --units 5 --tactic weakest")
        assert forecast["characters"][1]["outcomes"] == {"wounded": 1.0}


class TestAgain:
    def test_it_keeps_the_count_towards_its_next_tick(self, table):
        for _ in range(4):
            table(f"apply Ann venom damage=4 every={2 * table.beat}s", f"wait {table.beat}s")
        assert table.lost("Ann") == 8

    def test_a_rolled_time_never_shortens_it(self, exp):
        exp("add Ann hpm=200", "apply Ann burning --roll duration=9", "apply Ann burning --roll duration=1")
        assert left(exp) == [18]
        exp("apply Ann burning --roll duration=10")
        assert left(exp) == [20]

    def test_a_time_that_the_referee_gives_does(self, table):
        table("apply Ann daze for=1h", "apply Ann daze for=1min")
        assert left(table) == [60]

    @pytest.mark.parametrize(("first", "then"), [("for=1h", 3600), ("for=1s", 60), ("", None)])
    def test_a_weapon_never_does(self, hyperlite, first, then):
        hyperlite("add Ann", "add Bob", f"apply Ann daze {first}", "arm Bob prod 'effect=daze for=1min'")
        hyperlite("attack Bob --at Ann")
        assert left(hyperlite) == [then]


def test_ticks_that_armour_stops_are_in_the_log(table):
    table("apply Ann vest armour=3", f"apply Ann sparks damage=3 for={4 * table.beat}s", "wait 1min")
    assert "Ann's sparks does no damage, 4 times over, because of her vest." in table.text("log")
    assert table.lost("Ann") == 0


def test_ticks_are_told_as_stopped_only_until_the_armour_goes(table):
    table(
        f"apply Ann vest armour=3 for={3 * table.beat}s", f"apply Ann sparks damage=3 for={4 * table.beat}s"
    )
    table("wait 1min")
    # The vest is the older, so it has gone when the third tick comes.
    assert "does no damage, 2 times over" in table.text("log")
    assert table.lost("Ann") == 6


def test_removing_the_last_in_the_order_on_her_turn_begins_the_next_unit(fight):
    removed = fight("next", "remove Bob")
    assert (removed["turn"], removed["clock_seconds"]) == (1, fight.beat)


def test_ones_own_venom_is_a_poison(classic):
    classic("add Tin family=robot hpm=40", "apply Tin snake-venom damage=4 for=3u", "wait 3u")
    assert classic.sheet("Tin")["hps"] == 40
