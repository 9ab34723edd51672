"""What stays on a character and follows her clock."""

import pytest


def effects(terminal, name):
    return [(one["name"], one["seconds_left"], one["absorbs"]) for one in terminal.sheet(name)["effects"]]


def names(terminal, name):
    return [one["name"] for one in terminal.sheet(name)["effects"]]


class TestApplying:
    def test_a_name_alone_is_a_tag_that_lasts_until_cleared(self, table):
        assert table("apply Ann wobble")["warnings"] == []
        table("end-scene", "wait 100y")
        assert effects(table, "Ann") == [("wobble", None, None)]
        table("clear Ann wobble")
        assert effects(table, "Ann") == []
        assert "no effect called" in table.refuses("clear Ann wobble")

    def test_a_tag_that_is_nearly_in_the_catalogue_earns_a_warning(self, exp):
        assert "force-field" in exp("add Ann", "apply Ann force-feild")["warnings"][0]
        assert effects(exp, "Ann") == [("force-feild", None, None)]

    def test_applying_it_again_replaces_it_and_makes_it_her_newest(self, table):
        table("apply Ann bubble absorbs=9 for=60s", "apply Ann wobble", "hit Ann 4", "wait 7s")
        assert effects(table, "Ann") == [("bubble", 53, 5), ("wobble", None, None)]
        table("apply Ann Bubble absorbs=3")
        assert effects(table, "Ann") == [("wobble", None, None), ("Bubble", None, 3)]

    def test_each_target_has_her_own_copy_and_her_own_duration(self, table):
        table("apply Ann Bob bubble absorbs=9 for=3d10u --roll duration=4,30", "hit Ann 2")
        assert effects(table, "Ann") + effects(table, "Bob") == [("bubble", 8, 7), ("bubble", 60, 9)]

    def test_a_kept_effect_serves_as_one_from_the_catalogue(self, table):
        table("apply Ann bubble absorbs=9 for=1min --keep", "apply Bob bubble absorbs=4")
        assert effects(table, "Bob") == [("bubble", 60, 4)]
        assert [one["kept"] for one in table("effects bubble")["effects"] if one["name"] == "bubble"] == [
            True
        ]
        table("undo", "undo", "apply Bob bubble")
        assert effects(table, "Bob") == [("bubble", None, None)]

    @pytest.mark.parametrize(
        ("line", "name", "place"),
        [("effects radiation", "radiation", "Saving Rolls"), ("weapons stun", "stun-pistol", "Guns")],
    )
    def test_a_catalogue_lists_the_entries_with_a_word_and_their_places(self, exp, line, name, place):
        kind = line.split()[0]
        found = {one["name"]: one["book"] for one in exp(line)[kind]}
        assert found[name].startswith(place)
        assert found.keys() < {one["name"] for one in exp(kind)[kind]}

    def test_a_key_with_nothing_after_it_takes_that_part_away(self, exp):
        exp("add Ann", "apply Ann burning for=")
        assert effects(exp, "Ann") == [("burning", None, None)]

    def test_braces_are_worked_out_for_each_target_and_round_up(self, exp):
        exp("add Ann mstr=9", "add Bob mstr=4 level=3", "apply Ann Bob bubble absorbs={MSTR/2+level}")
        assert effects(exp, "Ann") + effects(exp, "Bob") == [("bubble", None, 6), ("bubble", None, 5)]

    def test_also_brings_another_with_it_and_cures_ends_by_name_or_type(self, table):
        table("apply Ann itch damage=1 type=poison also=wobble", "apply Ann glimmer")
        assert names(table, "Ann") == ["itch", "wobble", "glimmer"]
        table("apply Ann mend cures=poison,wobble")
        assert names(table, "Ann") == ["glimmer"]

    def test_death_ends_them_all(self, table):
        table("apply Ann wobble", "set Ann dead=yes", "set Ann dead=no")
        assert effects(table, "Ann") == []


class TestTheClock:
    def test_damage_comes_at_each_full_interval_and_at_the_end(self, table):
        table("wait 1s", f"apply Ann itch damage=1d6 for={3 * table.beat}s", f"wait {table.beat - 1}s")
        assert table.lost("Ann") == 0
        table("wait 1s --roll damage=5", "wait 1min --roll damage=1,2")
        assert (table.lost("Ann"), effects(table, "Ann")) == (8, [])

    def test_an_interval_that_is_cut_short_does_nothing(self, table):
        table("apply Ann itch damage=3 every=10s for=29s", "wait 1min")
        assert table.lost("Ann") == 6

    def test_once_comes_at_once_and_leaves_only_its_other_parts(self, table):
        table("apply Ann itch damage=7 every=once", "apply Ann mend heal=2 every=once armour=1", "wait 1min")
        assert (table.lost("Ann"), names(table, "Ann")) == (5, ["mend"])

    def test_a_tick_meets_her_protections(self, table):
        table("apply Ann bubble absorbs=4", "apply Ann crust armour=1 against=fire")
        table("apply Ann itch damage=3 type=fire every=1s for=3s", "wait 1min")
        assert table.lost("Ann") == 0 + (2 - 1) + (3 - 1)

    def test_a_tick_can_shock_and_the_save_is_made_only_once(self, classic):
        classic("add Ann hpm=20", "apply Ann itch damage=11 --save CON:5 --roll save=20")
        assert classic.rolls("wait 1u --roll shock=38") == [("shock", "d100", 37)]
        assert classic.health("Ann") == ("stunned", 9)

    def test_healing_stops_at_full_health_and_a_century_of_it_is_one_step(self, table):
        table("hit Ann 5", "apply Ann mend heal=2 every=1s", "wait 2s")
        assert table.lost("Ann") == 1
        table("wait 1s", "end-scene")
        assert [event["type"] for event in table("wait 100y")["events"]] == ["time"]
        assert table.lost("Ann") == 0

    def test_healing_passes_over_robots_and_the_dying(self, exp):
        exp("add Sal family=robot hps=5/20", "add Ann hps=-1/20", "apply Sal Ann mend heal=3", "wait 10u")
        assert (exp.health("Sal")[1], exp.health("Ann")) == (5, ("dying", -1))
        exp("treat Ann stabilise --outcome success", "wait 1u")
        assert exp.health("Ann") == ("injured", 2)

    def test_stasis_pauses_them(self, table):
        table("apply Ann itch damage=1 every=10s for=30s", "wait 15s", "set Ann stasis=yes", "wait 1y")
        assert (table.lost("Ann"), effects(table, "Ann")) == (1, [("itch", 15, None)])
        table("set Ann stasis=no", "wait 5s")
        assert table.lost("Ann") == 2

    def test_then_follows_when_time_runs_out_but_not_when_it_is_cleared(self, table):
        table("apply Ann Bob itch for=10s 'then=daze out=yes for=5s then=dead'", "wait 9s", "clear Bob itch")
        table("wait 5s")
        assert (table.health("Ann")[0], effects(table, "Ann")) == ("stunned", [("daze", 1, None)])
        table("wait 1s")
        assert (table.health("Ann")[0], table.health("Bob")[0]) == ("dead", "healthy")

    def test_an_emptied_pool_ends_without_its_then(self, table):
        table("apply Ann bubble absorbs=3 for=10s then=dead", "hit Ann 3", "wait 1min")
        assert (table.health("Ann")[0], effects(table, "Ann")) == ("healthy", [])

    @pytest.mark.parametrize(("first", "second", "lost"), [("itch", "crust", 0), ("crust", "itch", 5)])
    def test_of_those_due_together_the_oldest_comes_first(self, table, first, second, lost):
        parts = {"itch": "damage=5 every=10s for=10s", "crust": "times=0 for=10s"}
        table(*(f"apply Ann {name} {parts[name]}" for name in (first, second)), "wait 10s")
        assert table.lost("Ann") == lost

    def test_they_come_before_bleeding(self, classic):
        classic("add Ann hps=-9/20", "apply Ann itch damage=1 type=fire every=1min", "wait 1min")
        assert "fire" in classic.sheet("Ann")["death"]["cause"]

    def test_they_come_after_her_scenes_own_end(self, classic):
        classic("add Ann hpm=20", "hit Ann 11 --roll shock=100", "apply Ann itch damage=5 every=1h")
        classic("wait 1h --roll shock=100 --roll recovery=" + ",".join(["100"] * 179))
        assert classic.health("Ann") == ("stunned", 4)

    def test_wait_stops_where_an_effect_changes_a_status(self, table):
        table("apply Ann daze out=yes for=17s")
        assert table("wait 1h --until-change")["clock_seconds"] == 17


class TestForTheScene:
    def test_it_ends_with_the_scene_and_its_then_follows(self, table):
        table("apply Ann glimmer for=scene then=wobble", "end-scene")
        assert names(table, "Ann") == ["wobble"]

    @pytest.mark.parametrize("meanwhile", [[], ["wait 50min", "hit Ann 1"]])
    def test_it_ends_an_hour_after_her_last_hit(self, table, meanwhile):
        table("apply Ann glimmer for=scene", *meanwhile, "wait 3599s")
        assert names(table, "Ann") == ["glimmer"]
        table("wait 1s")
        assert names(table, "Ann") == []

    def test_its_own_hit_puts_the_end_off_too(self, table):
        table("hit Ann 1", "wait 50min", "apply Ann glimmer for=scene damage=1 every=once", "wait 59min")
        assert names(table, "Ann") == ["glimmer"]


class TestOut:
    def test_the_end_of_the_scene_does_not_wake_her(self, table):
        table("apply Ann daze out=yes", "end-scene")
        assert table.rolls("wait 1d") == []
        assert table.health("Ann")[0] == "stunned"

    @pytest.mark.parametrize("family", ["anthro", "alien", "robot"])
    def test_it_stuns_any_family_and_unstun_clears_it(self, exp, family):
        exp(f"add Ann family={family} hpm=20", "apply Ann daze out=yes", "apply Ann wobble")
        assert exp.health("Ann") == ("stunned", 20)
        exp("treat Ann unstun --outcome success")
        assert (exp.health("Ann"), names(exp, "Ann")) == (("healthy", 20), ["wobble"])

    def test_she_still_makes_shock_rolls_and_waking_from_shock_leaves_her_out(self, classic):
        classic("add Ann hpm=20", "apply Ann daze out=yes", "hit Ann 11 --roll shock=100")
        classic("wait 10u --roll recovery=1")
        assert classic.health("Ann") == ("stunned", 9)
        classic("clear Ann daze")
        assert classic.health("Ann") == ("injured", 9)

    def test_a_worse_status_shows_instead(self, hyperlite):
        hyperlite("add Ann", "apply Ann daze out=yes", "hit Ann 7")
        assert hyperlite.health("Ann")[0] == "stunned"
        hyperlite("hit Ann 7")
        assert hyperlite.health("Ann")[0] == "unconscious"

    def test_setting_stunned_to_no_says_what_still_keeps_her_out(self, exp):
        assert "daze" in exp("add Ann", "apply Ann daze out=yes", "set Ann stunned=no")["warnings"][0]


class TestShifts:
    def test_they_are_summed_and_stop_at_1(self, exp):
        exp("add Ann cha=0", "apply Ann jinx dex=-30 con=-4 cha=+5", "apply Ann knack dex=+5 con=+1")
        ann = exp.sheet("Ann")
        assert [ann["attributes"][key] for key in ("DEX", "CON", "CHA")] == [1, 7, 0]
        assert [ann["base_attributes"][key] for key in ("DEX", "CON", "CHA")] == [10, 10, 0]
        assert ann["status"] == "healthy"

    def test_set_drain_and_a_spreadsheet_use_the_score_beneath(self, exp):
        exp("add Ann con=13", "apply Ann knack con=+20", "set Ann con+=1", "drain Ann CON 3")
        assert exp.sheet("Ann")["attributes"]["CON"] == 31
        heading, row = (line.split(",") for line in exp.text("export --format csv").splitlines())
        assert row[[one.lower() for one in heading].index("con")] == "11"
        exp("drain Ann CON 11")
        assert exp.health("Ann")[0] == "dead"

    def test_shock_and_saves_use_the_shifted_score(self, classic):
        classic("add Ann hpm=20", "apply Ann jinx con=-4")
        assert classic.rolls("save Ann CON:2") == [("save", "d20", 6 + 1 - 2)]
        assert classic.rolls("hit Ann 11") == [("shock", "d100", 6 + 3 * 9)]

    def test_ageing_checks_use_the_score_beneath(self, classic):
        classic("add Ann genus=feline age=66 con=12", "apply Ann knack con=+9")
        assert classic.rolls("wait 1y --roll ageing=3") == [("ageing", "3d10", 12)]

    def test_a_malfunction_harms_the_score_beneath(self, revised):
        revised("add Sal family=robot hpm=10 dex=2", "apply Sal knack dex=+9")
        revised("hit Sal 10 --roll malfunction=50 --roll severity=6,1")
        assert revised.health("Sal")[0] == "dead"

    def test_the_defence_rating_is_raised_and_then_shifted(self, exp):
        def defence(line):
            exp(line)
            return exp.sheet("Ann")["combat"]["def"]

        lines = ("add Ann", "apply Ann rind def=540", "apply Ann crust def=625", "apply Ann glimmer def=+100")
        assert [*map(defence, lines), defence("apply Ann knack dex=+20")] == [560, 560, 625, 725, 780]

    def test_shock_can_be_off_for_her(self, exp):
        exp("add Ann hpm=20", "apply Ann knack shock=off")
        assert exp.rolls("hit Ann 19") == []
        assert exp.health("Ann") == ("injured", 1)


class TestRest:
    def test_it_multiplies_the_points_of_each_day(self, classic):
        classic("add Ann hps=1/90", "add Zog family=alien hps=1/90", "apply Ann Zog knack rest=2", "rest 8d")
        assert (classic.health("Ann")[1], classic.health("Zog")[1]) == (1 + 2 * (7 + 2), 1 + 2 * (8 + 8))

    def test_it_multiplies_the_points_of_each_week(self, hyperlite):
        hyperlite("add Ann str=1/30", "apply Ann knack rest=3", "wait 1w --roll healing=4")
        assert hyperlite.health("Ann")[1][0] == 13

    def test_it_leaves_aid_alone(self, table):
        table("hit Ann 9", "apply Ann knack rest=2", "heal Ann 3")
        assert table.lost("Ann") == 6


class TestSlips:
    @pytest.mark.parametrize(
        ("parts", "told"),
        [
            ("colour=red", "They are all in"),
            ("damage=1 every=0s", "no interval"),
            ("damage=1 every=1d4u", "no interval"),
            ("every=1u", "needs damage or heal"),
            ("damage=1 heal=1", "two effects"),
            ("for=0s", "no time"),
            ("for=soon", "soon"),
            ("then=dead", "Say when"),
            ("for=1u then=itch", "for ever"),
            ("for=1u 'then=daze for=1u then=itch'", "for ever"),
            ("also=itch", "for ever"),
            ("for=1u 'then=daze colour=red'", "They are all in"),
            ("for=1u 'then=daze damage={luck}'", "luck"),
            ("for=1u 'then=daze for=1u then=\"jinx damage={luck}\"'", "luck"),
            ("against=fire", "needs absorbs"),
            ("times=-1", "not a multiplier"),
            ("times=1/0", "not a multiplier"),
            ("absorbs=-5", "negative"),
            ("armour=1 armor=2", "once"),
            ("out=perhaps", "perhaps"),
        ],
    )
    def test_a_bad_part_is_refused(self, table, parts, told):
        assert told in table.refuses(f"apply Ann itch {parts} --keep")

    @pytest.mark.parametrize(
        "line",
        [
            *(f"apply Ann itch {part}" for part in ("dex=-4", "def=+1", "attack=-9", "shock=off")),
            "apply Ann itch --save END:5",
            "hit Ann 3 --save END:5",
            "drain Ann END 1 --save END:5",
            "hit Ann 3 --non-lethal",
            "save Ann END:5",
        ],
    )
    def test_a_part_that_the_game_lacks_is_refused(self, hyperlite, line):
        hyperlite("add Ann")
        assert "Hyperlite" in hyperlite.refuses(line)

    def test_a_shift_must_say_which_way(self, exp):
        exp("add Ann")
        assert "+4 or -4" in exp.refuses("apply Ann jinx dex=4")

    def test_two_intensities_are_refused(self, exp):
        exp("add Ann")
        assert "once" in exp.refuses("apply Ann poison intensity=5 --save CON:3")

    def test_what_would_follow_is_checked_before_it_can_stop_the_clock(self, exp):
        exp("add Ann")
        assert "1,000 dice" in exp.refuses("apply Ann itch for=1u 'then=poison intensity=2000'")

    def test_fifty_effects_are_the_most(self, hyperlite):
        hyperlite("add Ann", *(f"apply Ann tag{number}" for number in range(50)), "apply Ann tag7 armour=1")
        assert "50 effects" in hyperlite.refuses("apply Ann wobble")

    def test_twenty_effects_are_the_most_that_follow_from_one(self, hyperlite):
        hyperlite("add Ann", "apply Ann link0 --keep")
        hyperlite(*(f"apply Ann link{last + 1} for=1u then=link{last} --keep" for last in range(20)))
        assert "At most 20" in hyperlite.refuses("apply Ann itch for=1u then=link20")

    def test_the_dead_take_none(self, table):
        table("set Bob dead=yes")
        assert "Bob is dead" in table.refuses("apply Ann Bob wobble")

    @pytest.mark.parametrize("line", ["apply Ann Bob", "apply Ann Bob armour=2", "arm Ann Bob damage=2"])
    def test_a_name_where_the_effect_or_weapon_should_be_earns_a_warning(self, table, line):
        assert "roster" in table(line)["warnings"][0]

    def test_type_where_against_was_meant_earns_a_warning(self, table):
        assert "against=fire" in table("apply Ann crust type=fire times=1/2")["warnings"][0]
        assert table("apply Ann crust type=fire damage=1 armour=1")["warnings"] == []

    def test_an_intensity_that_nothing_uses_earns_a_warning(self, exp):
        assert "save" in exp("add Ann", "apply Ann itch damage=1 intensity=12")["warnings"][0]
        assert exp("apply Ann itch damage={intensity} intensity=2")["warnings"] == []
