"""What holds in any fight, with effects, attacks and turns in any sequence."""

import json
from collections import defaultdict
from random import Random

import pytest
from random_play import NAMES, RULE_SETS, SPANS, DiceBags, attempt, fight_command, fighting, present

from sickbay import Campaign
from sickbay.core.durations import parse_duration

pytestmark = pytest.mark.parametrize("rules", RULE_SETS)
ON_HER_FEET = ("healthy", "injured", "wounded")


def changes(seed, rules):
    """The campaign, each command that changed it, its document, and what was there before."""
    random, campaign = Random(f"fight steps {seed}"), fighting(seed, rules)
    for number in range(40):
        command, before, revision = (
            fight_command(random, rules),
            present(campaign),
            campaign.show()["revision"],
        )
        done = attempt(campaign, command, seed=number)
        if done and done["revision"] != revision:
            yield campaign, command, done, before
        else:
            assert present(campaign) == before


@pytest.mark.parametrize("seed", range(3))
def test_every_command_is_undone_and_redone_exactly(rules, seed):
    for campaign, _, _, before in changes(seed, rules):
        after = present(campaign)
        assert campaign.undo() and present(campaign) == before
        assert campaign.redo() and present(campaign) == after


@pytest.mark.parametrize("seed", range(3, 6))
def test_a_command_of_the_fight_gives_the_same_result_again_from_its_logged_rolls(rules, seed):
    for campaign, command, done, _ in changes(seed, rules):
        if command[0] not in ("apply", "attack", "hit", "initiative", "next"):
            continue
        after, rolls = present(campaign), defaultdict(list)
        for roll in (event["roll"] for event in done["events"] if "roll" in event):
            rolls[roll["label"]].append("+".join(map(str, roll["faces"])))
        campaign.undo()
        again = attempt(campaign, command, rolls=rolls, seed=999)
        assert (present(campaign), again["events"]) == (after, done["events"])


@pytest.mark.parametrize("seed", range(25))
def test_time_in_pieces_equals_the_same_time_in_one_step(rules, seed):
    random = Random(f"pieces with effects {seed}")
    whole, pieces = (fighting(seed, rules, commands=seed % 12, decide=DiceBags()) for _ in range(2))
    for one in whole.show()["characters"]:
        if one.get("age_unit") == "seconds":  # whose insights, rolled singly, are too many
            whole.set(one["id"], {"age_unit": "days"}), pieces.set(one["id"], {"age_unit": "days"})
    spans = [random.randint(1, 15), random.randint(1, 15)]
    spans += [parse_duration(random.choice(SPANS)).seconds + random.choice((0, 1, 7)) for _ in range(2)]
    way = random.choice(("wait", "rest"))
    getattr(whole, way)(f"{sum(spans)}s")
    for span in spans:
        getattr(pieces, way)(f"{span}s")
    assert present(pieces)[:3] == present(whole)[:3]


@pytest.mark.parametrize("seed", range(5))
def test_nobody_loses_a_turn_or_has_two_in_one_unit(rules, seed, tmp_path):
    """Whoever is in the order and on her feet for a whole unit has just one turn in it."""
    random, path = Random(f"turns {seed}"), tmp_path / "fight.sickbay"
    campaign, sturdy = Campaign.new(rules, path=path), {} if rules == "hyperlite" else {"hpm": 9}
    for name in (*NAMES, "Rat 1", "Rat 2"):
        campaign.add(name, sturdy | {"referee": name.startswith("Rat")})
    campaign.initiative(seed=seed)

    def able(shown):
        on_their_feet = {one["id"] for one in shown["characters"] if one["status"] in ON_HER_FEET}
        return on_their_feet & {*shown["order"]}

    shown = campaign.show()
    owed, had = able(shown), []
    for number in range(60):
        who = random.choice([one["id"] for one in shown["characters"]])
        match random.choice(["next"] * 6 + ["join", "leave", "die", "daze", "undo", "restart"]):
            case "next":
                had += filter(None, [shown["turn"]])
                campaign.next(seed=number)
            case "join":
                campaign.add(f"Rat {number + 3}", sturdy | {"referee": True})
                campaign.initiative(f"Rat {number + 3}", seed=number)
            case "leave" if len(shown["order"]) > 3:
                campaign.remove(who)
            case "die" if len(shown["order"]) > 3:
                attempt(campaign, ("set", (who, {"dead": True}), {}))
            case "daze":
                attempt(campaign, ("apply", (who, "daze", {"out": True, "for": "d12s"}), {}), seed=number)
            case "undo":
                campaign.next(seed=number), campaign.undo()
            case "restart":
                campaign.close()
                campaign = Campaign.open(path)
        before, shown = shown, campaign.show()
        assert len(had) == len(set(had))
        if shown["clock_seconds"] > before["clock_seconds"]:
            assert owed <= set(had)
            owed, had = able(shown), []
        owed &= able(shown)
    campaign.close()


@pytest.mark.parametrize("seed", range(2))
def test_no_player_reads_of_a_secret_effect_or_a_hidden_character(rules, seed):
    random, campaign = Random(f"secrets {seed}"), fighting(seed, rules)
    players = NAMES[1:]
    campaign.set(NAMES[0], {"referee": True, "visible": "hidden"})
    for name in players:
        campaign.set(name, {"visible": "full"})
    for number in range(60):
        method, arguments, keywords = fight_command(random, rules)
        if method == "apply":
            arguments = arguments[0], "unspoken", arguments[2] | {"secret": True}
        attempt(campaign, (method, arguments, keywords), seed=number)
        for name in players:
            seen = json.dumps([campaign.show(seen_by=name), campaign.log(seen_by=name)])
            assert "unspoken" not in seen and NAMES[0] not in seen and "Rat" not in seen.replace("Rating", "")
