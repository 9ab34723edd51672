"""What holds after every command of any sequence."""

from collections import defaultdict
from random import Random

import pytest
from random_play import RULE_SETS, SPANS, DiceBags, attempt, command, fields, played, present

from sickbay import Campaign
from sickbay.core.durations import parse_duration

BEST_TO_WORST = "healthy injured wounded stunned unconscious stable near-death dying dead".split()  # noqa: SIM905
SEEDS = range(12)


def is_abridged(done):
    """The log of a very long life does not have every roll to type in again."""
    return any(event["type"] == "tally" or "left out here" in event["text"] for event in done["events"])


def steps(seed, rules):
    """The campaign and its next command, forty times."""
    random, campaign = Random(f"steps {seed}"), played(seed, rules)
    return ((campaign, command(random, rules)) for _ in range(40))


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("rules", RULE_SETS)
class TestEveryCommand:
    def test_leaves_whole_scores_within_their_maximums_and_the_dead_dead(self, rules, seed):
        dead = set()
        for campaign, next_command in steps(seed, rules):
            attempt(campaign, next_command, seed=seed)
            for one in campaign.show()["characters"]:
                scores = one.get("maximums") or {"hps": one["hps_max"]}
                now = {**one, **one["attributes"]}
                assert all(
                    type(now[key]) is type(most) is int and now[key] <= most for key, most in scores.items()
                )
                assert one["status"] == "dead" or one["id"] not in dead
                dead |= {one["id"]} if one["status"] == "dead" else set()

    def test_leaves_nobody_whom_healing_would_make_worse(self, rules, seed):
        for campaign, next_command in steps(seed, rules):
            attempt(campaign, next_command, seed=seed)
            for one in campaign.show()["characters"]:
                if attempt(campaign, ("heal", (one["id"], "d6"), {}), seed=seed):
                    after = campaign.show(one["id"])["status"]
                    assert BEST_TO_WORST.index(after) <= BEST_TO_WORST.index(one["status"])
                    campaign.undo()

    def test_is_undone_and_redone_exactly_or_is_refused_with_no_change(self, rules, seed):
        for campaign, next_command in steps(seed, rules):
            whole, before, revision = campaign.export(), present(campaign), campaign.show()["revision"]
            done = attempt(campaign, next_command, seed=seed)
            if not done or done["revision"] == revision:
                assert campaign.export() == whole
                continue
            after = present(campaign)
            assert campaign.undo() and present(campaign) == before
            assert campaign.redo() and present(campaign) == after

    def test_gives_the_same_result_again_from_its_logged_rolls(self, rules, seed):
        for campaign, next_command in steps(seed, rules):
            revision = campaign.show()["revision"]
            done = attempt(campaign, next_command, seed=seed)
            if not done or done["revision"] == revision or is_abridged(done):
                continue
            after, rolls = present(campaign), defaultdict(list)
            for roll in (event["roll"] for event in done["events"] if "roll" in event):
                rolls[roll["label"]].append("+".join(map(str, roll["faces"])))
            campaign.undo()
            again = attempt(campaign, next_command, rolls=rolls, seed=seed + 1)
            assert (present(campaign), again["events"]) == (after, done["events"])


@pytest.mark.parametrize("seed", range(60))
@pytest.mark.parametrize("rules", RULE_SETS)
def test_time_in_pieces_equals_the_same_time_in_one_step(rules, seed):
    random = Random(f"pieces {seed}")
    whole, pieces = (played(seed, rules, commands=seed % 12, decide=DiceBags()) for _ in range(2))
    # Under `decide` every insight is rolled singly: too many for an undying alien who counts in seconds.
    for one in whole.show()["characters"]:
        if one.get("age_unit") == "seconds":
            whole.set(one["id"], {"age_unit": "days"}), pieces.set(one["id"], {"age_unit": "days"})
    spans = [parse_duration(random.choice(SPANS)).seconds + random.choice((0, 0, 1, 7)) for _ in range(4)]
    way = random.choice(("wait", "rest"))
    getattr(whole, way)(f"{sum(spans)}s")
    for span in spans:
        getattr(pieces, way)(f"{span}s")
    assert present(pieces) == present(whole)


@pytest.mark.parametrize("seed", range(40))
@pytest.mark.parametrize("rules", RULE_SETS[:2])
def test_hits_through_a_kept_decay_table_equal_hits_with_its_rolls_typed_in(rules, seed):
    random = Random(seed)
    robot = fields(random, rules, "robot") | {"hpm": random.randint(5, 40), "mstr": 0}
    kept, typed = Campaign.new(rules), Campaign.new(rules)
    kept.add("Sal", robot), typed.add("Sal", robot)
    rolls = defaultdict(list)
    for event in kept.decay("Sal", seed=seed)["events"]:
        if roll := event.get("roll"):
            rolls[roll["label"]].append(roll["total"])

    while kept.show("Sal")["status"] != "dead":
        other = random.choice(
            [("treat", ("Sal", "repair"), {"amount": 4}), ("drain", ("Sal", "DEX", 1), {}), None]
        )
        if other:
            attempt(kept, other, seed=seed), attempt(typed, other, seed=seed)
        if kept.show("Sal")["status"] == "dead":
            break
        blow, rows = random.randint(1, 25), kept.decay("Sal")["rows"]
        assert not [event for event in kept.hit("Sal", blow)["events"] if "roll" in event]
        for event in typed.hit("Sal", blow, rolls=rolls)["events"]:
            if roll := event.get("roll"):
                rolls[roll["label"]].pop(0)

        sal = kept.show("Sal")
        row = [row for row in rows if row["from"] <= blow][-1]
        assert sal == typed.show("Sal")
        assert (sal["hps_max"], sal["attributes"]) == (row["hps_max"], row["attributes"])
        assert sal["hps"] == (row["until"] - blow if row["until"] else 0)
