"""Each figure about the future is the action's own."""

from itertools import product

import pytest

from sickbay.campaign.engine import Engine
from sickbay.cli.console import campaign_path
from sickbay.present.survival import survival_charts


def chart_of(id):
    engine = Engine.open(campaign_path(None))
    state = engine.state()
    engine.close()
    return survival_charts(state.game, state.roster.by_id[id])[0].summary


class TestTheOddsOfAMob:
    @pytest.fixture
    def raid(self, classic):
        """Each raider hits on 501 or more, for 5. Shock is off, so only the number of hits matters."""
        classic("house criticals=off shock=off", "add Moss hpm=15 def=501")
        classic("add Raider --count 4 --referee strike=0 strike_max=none hpm=9")
        classic("arm 'Raider*' club damage=5 force=no")
        return classic

    def test_alike(self, raid):
        odds = raid("odds attack 'Raider*' --at Moss")
        # 0, 1 or 2, 3 and 4 heads in four tosses.
        expected = {"healthy": 1 / 16, "injured": 10 / 16, "unconscious": 4 / 16, "dying": 1 / 16}
        assert (odds["outcomes"], odds["to_hit"]) == (pytest.approx(expected), pytest.approx(0.5))

    def test_unlike(self, raid):
        raid("set 'Raider 1' strike=250", "arm 'Raider 2' axe damage=10 force=no type=sharp")
        expected = dict.fromkeys(("healthy", "injured", "unconscious", "dying", "dead"), 0)
        for hits in product((0, 1), repeat=4):
            hps = 15 - 5 * sum(hits) - 5 * hits[1]
            status = {15: "healthy", 0: "unconscious", -5: "dying", -10: "dead"}.get(hps, "injured")
            expected[status] += (0.75 if hits[0] else 0.25) / 8
        odds = raid("odds attack 'Raider*' --at Moss")
        assert (odds["outcomes"], odds["to_hit"]) == (pytest.approx(expected), pytest.approx(2.25 / 4))

    def test_a_later_blow_can_stun_where_the_first_cannot(self, raid):
        raid("house shock=on", "set Moss hpm=14 con=10")
        assert "stunned" not in raid("odds attack 'Raider 1' --at Moss")["outcomes"]
        # The second hit takes 5 of her 9, and she stays up on 10 + 3 × 4.
        odds = raid("odds attack 'Raider 1-2' --at Moss")["outcomes"]
        assert odds["stunned"] == pytest.approx(0.25 * 0.78)

    def test_they_take_the_targets_in_turn(self, raid):
        raid("add Fern hpm=5 def=501")
        moss, fern = raid("odds attack 'Raider 1-3' --at Moss --at Fern")["targets"]
        assert (moss["name"], moss["outcomes"]) == ("Moss", pytest.approx({"healthy": 0.25, "injured": 0.75}))
        assert fern["outcomes"] == pytest.approx({"healthy": 0.5, "unconscious": 0.5})

    def test_a_referees_grenade_scores_no_critical_where_it_catches_a_player(self, raid):
        raid("house criticals=on", "arm 'Raider 1' bomb damage=4 kind=area")
        assert "dead" in raid("odds attack 'Raider 1' --at 'Raider 2'")["outcomes"]
        assert list(raid("odds attack 'Raider 1' --at 'Raider 2' --at Moss")["outcomes"]) == [
            "healthy",
            "injured",
        ]

    def test_an_attacker_who_may_be_hit_first_is_refused(self, raid):
        raid("arm 'Raider 1-2' bomb damage=4 kind=area")
        assert "may be hit before" in raid.refuses("odds attack 'Raider 1-2' --at 'Raider 2'")

    def test_poison_counts_only_where_damage_gets_through(self, raid):
        raid("apply Moss bubble absorbs=5", "arm 'Raider*' fangs damage=5 force=no 'effect=venom out=yes'")
        odds = raid("odds attack 'Raider 1-2' --at Moss")["outcomes"]
        assert odds == pytest.approx({"healthy": 0.75, "stunned": 0.25})


class TestTheChart:
    @pytest.mark.parametrize(
        ("effect", "blow"),
        [("prone", 39), ("force-field absorbs=30", 69), ("vest armour=4", 43), ("hide times=1/2", 77)],
    )
    def test_the_blow_that_kills(self, classic, effect, blow):
        classic("add Tabitha hpm=26", f"apply Tabitha {effect}")
        assert chart_of(1).startswith(f"One blow of {blow} or more leaves Tabitha dead.")

    def test_in_hyperlite(self, hyperlite):
        hyperlite("add Ilse", "apply Ilse vest armour=4 absorbs=3")
        assert chart_of(1) == "One blow of 28 or more leaves Ilse dying."


class TestTheSheet:
    @pytest.fixture
    def ann(self, revised):
        revised("add Ann hps=18/20")
        return revised

    def outlook(self, table):
        return table.sheet("Ann")["outlook"][0]

    def test_she_does_not_rest_to_full_health_while_she_drowns(self, ann):
        ann("apply Ann sinking for=1min 'then=smothered out=yes for=2min then=dead'")
        assert self.outlook(ann).startswith("dead in 3 minutes, from smothered")
        ann("clear Ann sinking", "apply Ann drowning")
        assert "drowning" in self.outlook(ann)
        assert "full health" not in ann.text("show Ann")

    def test_dice_leave_it_open(self, ann):
        ann("apply Ann burning")
        assert ann.sheet("Ann")["outlook"] == ["what comes next depends on her burning"]

    @pytest.mark.parametrize(
        ("effect", "told"),
        [
            ("prone for=1h", "full health in 2 days of rest"),
            ("knit heal=1 every=1h", "full health in 2 hours of rest"),
            ("knit heal=d4 every=1h", "how she mends depends on her knit"),
            ("tonic rest=2", "full health in 1 day of rest"),
            ("tonic rest=2 for=1h", "full health in 2 days of rest"),
            # Three points, the last at 3 hours, and then five days.
            ("ague damage=1 every=1h for=3h", "full health within 5 days 3 hours of rest"),
        ],
    )
    def test_her_mending(self, ann, effect, told):
        ann(f"apply Ann {effect}")
        assert self.outlook(ann) == told

    def test_the_dying_count_their_effects(self, ann):
        ann("set Ann hps=-1")
        assert ann.sheet("Ann")["condition"] == "dead in 9 minutes"
        ann("apply Ann acid damage=3")
        assert ann.sheet("Ann")["condition"] == "dead in 6 seconds"
        ann("apply Ann acid damage=d4")
        assert ann.sheet("Ann")["condition"] == "dead in 9 minutes, if her acid does not kill her first"

    def test_nothing_is_promised_in_stasis(self, ann):
        ann("set Ann stasis=yes")
        assert ann.sheet("Ann")["outlook"] == ["nothing changes while she is in stasis"]

    def test_waking_from_shock_does_not_end_an_effect(self, ann):
        ann("set Ann stunned=yes", "apply Ann daze out=yes")
        assert ann.sheet("Ann")["condition"].endswith("an effect also keeps her out")

    def test_the_blow_that_shocks_or_breaks_counts_protections(self, ann):
        ann("add Bot family=robot hpm=20", "apply Ann Bot shell absorbs=7 armour=2 times=1/2")
        assert "on a blow of 28 or more" in ann.text("show Ann")  # 7 + 2 + 19, which halves to 10 of her 18
        assert "malfunction on a blow of 48 or more" in ann.sheet("Bot")["outlook"]


class TestWhatIsSaid:
    def test_a_mobs_miss_does_not_call_the_wounded_unharmed(self, classic):
        classic("add Moss hps=16/31", "add Rat --count 2 --referee", "arm 'Rat*' bite damage=1")
        assert "Moss takes no harm" in classic("attack 'Rat*' --at Moss --roll attack=1,2")["summary"][0]

    def test_nobody_is_dying_after_she_is_dead(self, classic):
        classic("add Ann hpm=10", "set Ann hps=1")
        classic("apply Ann fire damage=2 for=1u", "apply Ann doom for=2u then=dead")
        assert not [line for line in classic("wait 1min")["summary"] if "dying" in line]

    def test_the_turn_order_leaves_out_the_dead(self, classic):
        classic("add Ann", "add Rat --count 3 --referee hpm=2 visible=status", "initiative Ann 'Rat*'")
        classic("hit 'Rat 3' 9", "add Bob")
        assert "Rat × 2" in classic("initiative")["summary"][0]
        assert "Rat 3" not in classic("show --as Ann")["order"]
        assert "Rat 3" not in classic.text("show").splitlines()[-1]

    def test_a_treatment_that_cannot_work_is_not_offered_again(self, classic):
        classic("add Ann hps=-1/20")
        assert "cannot work" in classic("treat Ann stabilise --difficulty 500")["summary"][-1]
        assert "tried again" in classic("treat Ann stabilise --roll task=1")["summary"][-1]

    def test_so_in_hyperlite(self, hyperlite):
        hyperlite("add Ann str=0/7 agi=0/7", "add Doc medic=1")
        assert "cannot work" in hyperlite("treat Ann attention --by Doc --bonus -20")["summary"][-1]

    @pytest.mark.parametrize(
        "line", ["apply Ann half-cover", "apply Ann 'armour 3' for=1h", "set Ann effects=flak"]
    )
    def test_a_plain_tag_says_that_it_changes_no_roll(self, table, line):
        assert "changes no roll" in table.text(line)
        assert "changes no roll" not in table.text("apply Ann vest armour=3")
