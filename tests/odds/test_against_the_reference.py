"""Each fast path against every answer in turn through the real rules, on small seeded cases."""

from random import Random

import pytest
from msgspec.structs import replace
from random_play import RULE_SETS, fields, played

from sickbay import Campaign
from sickbay.core.amounts import parse_dice
from sickbay.core.durations import YEAR, parse_duration
from sickbay.odds import enumeration
from sickbay.odds.outcomes import merged


def agrees(odds, chances):
    outcomes = odds["outcomes"]
    keys = {*outcomes, *chances}
    assert sum(outcomes.values()) == pytest.approx(1, abs=1e-9)
    return {key: outcomes.get(key, 0) for key in keys} == pytest.approx(
        {key: chances.get(key, 0) for key in keys}, abs=1e-10
    )


def living(campaign):
    state = campaign._engine.state()
    return [(state.game, one, state.head.clock) for one in state.characters if not one.death]


def after_hits(game, character, amount, times, kind=""):
    chances = {character: 1.0}
    for _ in range(times):
        chances = enumeration.after_a_hit(game, chances, parse_dice(amount), kind)
    return merged((game.status_of(one), chance) for one, chance in chances.items())


@pytest.mark.parametrize("seed", range(30))
@pytest.mark.parametrize("rules", RULE_SETS)
def test_hits_on_the_living(rules, seed):
    random, campaign = Random(seed), played(seed, rules, commands=seed % 6)
    if rules != "hyperlite" and seed % 7 == 0:
        campaign.house({"shock": "off"})
    for game, character, _ in living(campaign):
        if getattr(character, "family", "") != "robot":
            amount, times = (
                random.choice(("0", "4", "d6", "2d4+1", "2d4-3", "d3+d8", "d40")),
                random.randint(1, 3),
            )
            odds = campaign.odds_hit(character.id, amount, times=times)
            assert agrees(odds, after_hits(game, character, amount, times))


def frail_robot(seed):
    """Of the later book, whose malfunctions roll the fewest dice."""
    random, campaign = Random(seed), Campaign.new("exp-revised")
    scores = dict(
        zip(("awe", "cha", "con", "dex", "int", "pstr"), random.sample((1, 1, 1, 1, 2, 3), 6), strict=True)
    )
    hpm = random.randint(2, 4)
    campaign.add(
        "Sal", {"family": "robot", "hps": f"{random.randint(1, hpm)}/{hpm}", "mstr": int(seed == 1), **scores}
    )
    return campaign, *living(campaign)[0][:2]


@pytest.mark.parametrize("seed", range(6))
def test_hits_on_a_robot(seed):
    campaign, game, sal = frail_robot(seed)
    amount, times, kind = [("d3-1", 2, ""), ("d2", 1, "electrical")][seed % 2]
    assert agrees(
        campaign.odds_hit("Sal", amount, times=times, type=kind), after_hits(game, sal, amount, times, kind)
    )


@pytest.mark.parametrize("seed", range(6))
def test_scrap(seed):
    campaign, game, sal = frail_robot(seed)
    working, chances = {sal: 1.0}, {}
    for total in range(1, 11):
        after = enumeration.after_a_hit(game, working, parse_dice("1"), "")
        chances[str(total)] = sum(chance for one, chance in after.items() if one.death)
        working = {one: chance for one, chance in after.items() if not one.death}
    assert agrees(campaign.odds_scrap("Sal"), chances)


@pytest.mark.parametrize("seed", range(40))
@pytest.mark.parametrize("rules", RULE_SETS)
def test_waits(rules, seed):
    random, campaign = Random(seed), played(seed, rules, commands=seed % 8, most=8)
    for game, character, now in living(campaign):
        # The reference stops at every birthday, however short her years are.
        longest = 100 * parse_duration(f"1 {getattr(character, 'age_unit', 'years')}").seconds
        spans = ("7s", "90s", "5min", "2h", "4d", "15d", "5y", "9y")
        span = random.choice([span for span in spans if parse_duration(span).seconds <= longest])
        seconds = 0 if character.stasis else parse_duration(span).seconds
        chances = enumeration.after_time(game, character, seconds, now, game.status_of)
        assert agrees(campaign.odds_wait(character.id, span), chances)


@pytest.mark.parametrize("span", ["3d", "40d", "2y"])
def test_waits_while_stable_across_a_birthday(span):
    campaign = Campaign.new("exp-classic")
    campaign.add("Ann", {"genus": "feline", "age": 44.95, "con": 19, "hps": "-1/12", "stable": True})
    ((game, ann, now),) = living(campaign)
    chances = enumeration.after_time(game, ann, parse_duration(span).seconds, now, game.status_of)
    assert agrees(campaign.odds_wait("Ann", span), chances)


@pytest.mark.parametrize("seed", range(12))
@pytest.mark.parametrize("rules", RULE_SETS)
def test_lifespans(rules, seed):
    random, campaign = Random(seed), Campaign.new(rules)
    own = {"age_unit": "years"} if seed % 2 and rules != "hyperlite" else {}
    campaign.add(
        "Ann",
        fields(random, rules, "alien" if own else "anthro", most=5 if rules == "hyperlite" else 9) | own,
    )
    ((game, ann, _),) = living(campaign)

    def age_at_death(one):
        return f"{one.age / YEAR:g}" if one.death else "later"

    chances = enumeration.after_time(game, replace(ann, calendar_age=None), 150 * YEAR, 0, age_at_death)
    assert chances.pop("later", 0) < 1e-10
    assert agrees(campaign.odds_lifespan("Ann"), chances)
