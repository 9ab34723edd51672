"""Effects on the clock, where they meet stasis, the scene, death, rest and one another."""

import pytest


@pytest.fixture
def ann(game):
    game.add_sturdy("Ann")
    return game


class TestTicks:
    @pytest.mark.parametrize(("seconds", "lost"), [(29, 2), (30, 3), (31, 3)])
    def test_the_last_comes_only_if_its_interval_is_full(self, ann, seconds, lost):
        ann.apply("Ann", f"itch damage=1 every=10s for={seconds}s")
        ann.wait("1min")
        assert ann.lost("Ann") == lost

    def test_the_last_comes_before_what_follows(self, ann):
        ann.apply("Ann", "itch damage=5 every=10s for=10s 'then=crust times=0'")
        ann.wait("10s")
        assert ann.lost("Ann") == 5

    def test_what_follows_counts_from_the_moment_that_the_first_ran_out(self, ann):
        ann.apply("Ann", "wobble for=7s 'then=itch damage=1 every=10s for=30s'")
        ann.wait("26s")  # a tick at 17, and the next at 27
        assert (ann.lost("Ann"), ann.seconds_left("Ann")) == (1, {"itch": 11})

    def test_they_keep_their_beat_while_an_immunity_stops_them(self, ann):
        ann.apply("Ann", "crust times=0 against=fire for=25s")
        ann.apply("Ann", "itch damage=1 type=fire every=10s")
        ann.wait("29s")
        assert ann.lost("Ann") == 0
        ann.wait("1s")
        assert ann.lost("Ann") == 1

    def test_healing_keeps_its_beat_while_she_is_whole(self, ann):
        ann.apply("Ann", "mend heal=2 every=10s")
        ann.wait("27s")
        ann.hit("Ann", 5)
        ann.wait("3s")
        assert ann.lost("Ann") == 3

    def test_those_that_armour_would_stop_still_wear_a_pool_down(self, ann):
        ann.apply("Ann", "crust armour=5")
        ann.apply("Ann", "bubble absorbs=10")
        ann.apply("Ann", "itch damage=3 every=10s")
        ann.wait("30s")
        assert ann.pools("Ann") == {"bubble": 1}

    @pytest.mark.parametrize(("first", "second", "lost"), [("itch", "mend", 0), ("mend", "itch", 3)])
    def test_harm_and_healing_at_one_moment_go_oldest_first(self, ann, first, second, lost):
        parts = {"itch": "itch damage=3 every=10s", "mend": "mend heal=3 every=10s"}
        ann.apply("Ann", parts[first])
        ann.apply("Ann", parts[second])
        ann.wait("10s")
        assert ann.lost("Ann") == lost

    def test_one_that_kills_ends_the_rest_before_they_act(self, exp):
        exp.add("Zog", "family=alien hpm=6")
        exp.apply("Zog", "itch damage=3")
        exp.apply("Zog", "mend heal=1d4 every=2u")
        exp.wait("1min")
        assert (exp.health("Zog"), exp.seconds_left("Zog")) == (("dead", 0), {})

    def test_one_makes_the_stable_dying_again(self, exp):
        exp.add("Ann", "hps=-1/20 stable=yes")
        exp.apply("Ann", "itch damage=1 for=1u")
        exp.wait("62s")  # the tick at 2 seconds, and a minute's bleeding from then
        assert exp.health("Ann") == ("dying", -3)

    def test_one_restarts_the_count_of_her_rest(self, exp):
        exp.add("Ann", "hps=20/40")
        exp.apply("Ann", "itch damage=1 every=1h for=1h")
        exp.rest("24h")
        assert exp.health("Ann")[1] == 19
        exp.rest("1h")
        assert exp.health("Ann")[1] == 20

    def test_healing_wakes_the_unconscious_but_not_the_stunned(self, exp):
        exp.add("Ann", "hps=0/20")
        exp.add("Bob", "hps=5/20 stunned=yes")
        exp.apply(["Ann", "Bob"], "mend heal=1")
        exp.wait("1u")
        assert (exp.health("Ann"), exp.health("Bob")) == (("injured", 1), ("stunned", 6))

    def test_a_poison_that_ticks_takes_no_hold_on_a_robot(self, exp):
        exp.add("Sal", "family=robot")
        exp.apply("Sal", "itch damage=1 type=poison out=yes for=1u then=dead")
        exp.wait("1min")
        assert exp.health("Sal") == ("healthy", 20)

    def test_burning_meets_a_force_field_and_then_a_florians_double(self, exp):
        exp.add_sturdy("Fern", fields="genus=florian")
        exp.apply("Fern", "force-field absorbs=10")
        exp.apply("Fern", "burning", rolls="duration=2")
        exp.wait("1min", rolls="damage=7,8")
        assert exp.lost("Fern") == 10  # (8 − 3) × 2


class TestApplyingAgain:
    def test_it_keeps_the_count_and_takes_the_new_damage(self, ann):
        ann.apply("Ann", "itch damage=1 every=10s")
        ann.wait("9s")
        ann.apply("Ann", "itch damage=4 every=10s")
        ann.wait("1s")
        assert ann.lost("Ann") == 4
        ann.wait("9s")
        assert ann.lost("Ann") == 4

    def test_clearing_it_first_starts_the_count_afresh(self, ann):
        ann.apply("Ann", "itch damage=1 every=10s")
        ann.wait("9s")
        ann.clear("Ann", "itch")
        ann.apply("Ann", "itch damage=1 every=10s")
        ann.wait("9s")
        assert ann.lost("Ann") == 0

    def test_a_count_that_is_past_the_new_interval_brings_the_next_tick_within_it(self, ann):
        ann.apply("Ann", "itch damage=1 every=1min")
        ann.wait("50s")
        ann.apply("Ann", "itch damage=1 every=10s")
        ann.wait("10s")
        assert ann.lost("Ann") == 1

    @pytest.mark.parametrize(("die", "seconds"), [(3, 8), (4, 8), (5, 10)])
    def test_a_rolled_duration_never_shortens_the_time_left(self, ann, die, seconds):
        ann.apply("Ann", "wobble for=1d10u", rolls="duration=9")
        ann.wait("10s")  # 4 units are left
        ann.apply("Ann", "wobble for=1d10u", rolls=f"duration={die}")
        assert ann.seconds_left("Ann") == {"wobble": seconds}

    def test_a_typed_duration_does(self, ann):
        ann.apply("Ann", "wobble for=1d10u", rolls="duration=9")
        ann.apply("Ann", "wobble for=2s")
        assert ann.seconds_left("Ann") == {"wobble": 2}

    @pytest.mark.parametrize(("had", "has"), [("for=9s", 10), ("for=11s", 11), ("", None)])
    @pytest.mark.parametrize("kind", ["strike", "area"])
    def test_one_from_a_weapon_does_not(self, duel, kind, had, has):
        duel.apply("Bob", f"wobble {had}")
        duel.arm("Ann", f"prod kind={kind} 'effect=wobble for=10s'")
        duel.attack("Ann", at="Bob", rolls="attack=700")
        assert duel.seconds_left("Bob") == {"wobble": has}

    def test_what_comes_with_a_weapons_effect_does_not_either(self, duel):
        duel.apply("Bob", "wobble for=1min")
        duel.arm("Ann", """prod 'effect=jinx dex=-1 also="wobble for=2s"'""")
        duel.attack("Ann", at="Bob", rolls="attack=700")
        assert duel.seconds_left("Bob")["wobble"] == 60

    def test_a_shorter_dose_brings_its_own_damage_for_the_longer_time(self, ann):
        ann.apply("Ann", "itch damage=1 every=2s for=1d10u", rolls="duration=9")
        ann.apply("Ann", "itch damage=3 every=2s for=1d10u", rolls="duration=1")
        ann.wait("1min")
        assert ann.lost("Ann") == 9 * 3

    def test_its_pool_armour_and_shift_are_not_added_to_the_old(self, duel):
        for _ in range(2):
            duel.apply("Ann", "crust absorbs=5 armour=2 dex=-3")
        assert duel["Ann"]["attributes"]["DEX"] == 7
        duel.hit("Ann", 10)
        assert duel.lost("Ann") == 3

    def test_the_old_ones_then_does_not_follow(self, ann):
        ann.apply("Ann", "wobble for=10s then=dead")
        ann.apply("Ann", "wobble for=20s")
        ann.wait("1min")
        assert ann["Ann"]["status"] == "healthy"


class TestTheSceneAndStasis:
    def test_the_scenes_end_spares_timed_and_endless_effects(self, ann):
        for effect in ("glimmer for=scene", "wobble for=10s", "crust armour=1"):
            ann.apply("Ann", effect)
        ann.end_scene()
        assert ann.seconds_left("Ann") == {"wobble": 10, "crust": None}

    def test_the_scenes_end_spares_someone_in_stasis(self, ann):
        ann.add_sturdy("Bob")
        ann.apply(["Ann", "Bob"], "glimmer for=scene then=dead")
        ann.set("Ann", "stasis=yes")
        ann.end_scene()
        assert (ann["Ann"]["status"], ann["Bob"]["status"]) == ("healthy", "dead")
        assert "glimmer" in ann.seconds_left("Ann")

    def test_stasis_holds_the_scenes_hour_and_what_follows(self, ann):
        ann.apply("Ann", "glimmer for=scene")
        ann.apply("Ann", "wobble for=11min then=dead")
        ann.wait("10min")
        ann.set("Ann", "stasis=yes")
        ann.wait("1d")
        ann.set("Ann", "stasis=no")
        assert ann.seconds_left("Ann")["wobble"] == 60
        ann.clear("Ann", "wobble")
        assert ann.runs_out_in(3000, "Ann", "glimmer")

    def test_another_characters_hit_does_not_prolong_her_scene(self, ann):
        ann.add_sturdy("Bob")
        ann.apply("Ann", "glimmer for=scene")
        ann.wait("50min")
        ann.hit("Bob", 1)
        assert ann.runs_out_in(600, "Ann", "glimmer")

    def test_one_applied_late_ends_an_hour_after_her_last_hit(self, ann):
        ann.usual["healing"] = 1  # Hyperlite's, at the scene's end
        ann.hit("Ann", 1)
        ann.wait("50min")
        ann.apply("Ann", "glimmer for=scene")
        assert ann.runs_out_in(600, "Ann", "glimmer")


class TestOutAndShifts:
    def test_she_is_out_until_the_last_of_two_ends(self, ann):
        ann.apply("Ann", "daze out=yes for=20s")
        ann.apply("Ann", "swoon out=yes for=10s")
        ann.wait("19s")
        assert ann["Ann"]["status"] == "stunned"
        ann.wait("1s")
        assert ann["Ann"]["status"] == "healthy"

    def test_a_shock_outlasts_the_effect(self, classic):
        classic.add("Ann", "hpm=20")
        classic.apply("Ann", "daze out=yes for=1u")
        classic.hit("Ann", 11, rolls="shock=38")  # 10 + 3 × 9 is 37
        classic.wait("9u")
        assert classic["Ann"]["status"] == "stunned"

    def test_unstun_ends_shock_and_every_effect_that_keeps_her_out(self, exp):
        exp.add("Ann", "hps=9/20 stunned=yes")
        exp.apply("Ann", "daze out=yes for=1h then=dead")
        exp.apply("Ann", "swoon out=yes")
        exp.treat("Ann", "unstun", outcome="success")
        assert (exp.health("Ann"), exp.seconds_left("Ann")) == (("injured", 9), {})

    def test_shifted_con_sets_the_time_and_the_number_to_wake(self, classic):
        classic.add("Ann", "hps=4/20 stunned=yes")
        classic.apply("Ann", "knack con=+11")  # CON 21 rolls every 5 units, and wakes on 21 + 5 × 4
        classic.wait("10u", rolls="recovery=42,41")
        assert classic["Ann"]["status"] == "injured"

    @pytest.mark.parametrize(("shift", "score"), [(-8, 2), (-9, 1), (-10, 1)])
    def test_a_shift_stops_at_1(self, revised, shift, score):
        revised.add("Ann")
        revised.apply("Ann", f"jinx con={shift}")
        assert (revised["Ann"]["attributes"]["CON"], revised["Ann"]["status"]) == (score, "healthy")

    def test_a_drain_under_a_shift_kills_only_at_0_beneath(self, exp):
        exp.add("Ann")
        exp.apply("Ann", "jinx dex=-8")
        exp.drain("Ann", "DEX", 9)
        assert (exp["Ann"]["attributes"]["DEX"], exp["Ann"]["status"]) == (1, "healthy")

    def test_two_multipliers_of_rest_multiply_and_stop_at_hpm(self, exp):
        exp.add("Ann", "hps=10/20")
        exp.apply("Ann", "knack rest=2")
        exp.apply("Ann", "glimmer rest=3")
        exp.rest("1d")
        assert exp.health("Ann")[1] == 16
        exp.rest("1d")
        assert exp.health("Ann")[1] == 20
