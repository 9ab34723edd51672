"""Memory follows what is kept, and too much work is refused."""

import tracemalloc
from collections import Counter
from itertools import product

import pytest

from sickbay import Campaign, games
from sickbay.campaign import narration
from sickbay.campaign.abridging import Abridger
from sickbay.core import limits
from sickbay.core.asking import Computer, Roll, at_most
from sickbay.core.character import Character
from sickbay.core.context import Context
from sickbay.core.dice import Dice, d
from sickbay.core.events import Entry, Rolled
from sickbay.mechanics.keying import created
from sickbay.odds import enumeration


def test_a_storm_of_dice_is_refused(revised):
    revised("add Ann hpm=100000", "apply Ann wall armour=990000", "apply Ann storm damage=1000d1000")
    assert "over 2,000,000 dice" in revised.refuses("wait 2d")


def test_the_dice_of_every_target_count_together(revised, monkeypatch):
    monkeypatch.setattr(limits, "DICE_PER_COMMAND", 300)
    revised("add Rat --count 3 hpm=100000", "hit 'Rat*' 100d6 --each")
    assert "over 300 dice" in revised.refuses("hit 'Rat*' 101d6 --each")


def test_odds_of_many_effects_that_tick_together_are_refused(revised, monkeypatch):
    monkeypatch.setattr(enumeration, "_MOST_PATHS_THROUGH_TIME", 10_000)
    revised("add Ann hpm=100000", "apply Ann first damage=d6", "apply Ann second damage=d6")
    assert revised("odds wait Ann 1u")["outcomes"] == {"injured": pytest.approx(1)}
    revised(*(f"apply Ann {name} damage=d6" for name in ("third", "fourth", "fifth", "sixth")))
    assert "fewer effects" in revised.refuses("odds wait Ann 1u")


@pytest.mark.parametrize("sides", [(6,), (6, 6, 6), (4, 1, 10, 2)])
def test_the_ways_that_dice_can_fall(sides):
    every = product(*(range(1, top + 1) for top in sides))
    assert Dice(sides).ways() == Counter(map(sum, every))


def test_a_wait_ten_times_as_long_takes_no_more_memory():
    def peak(units):
        campaign = Campaign.new("exp-revised")
        campaign.add("Ann", {"hpm": 100_000})
        campaign.apply("Ann", "drip", {"damage": 1})
        tracemalloc.start()
        try:
            campaign.wait(f"{units}u")
            return tracemalloc.get_traced_memory()[1]
        finally:
            tracemalloc.stop()

    assert peak(2000) < 1.5 * peak(200)


def test_a_long_wait_keeps_its_ends_and_counts_the_middle(revised):
    revised("add Ann hpm=100000", "apply Ann drip damage=1", "apply Ann tag for=500u", "hit Ann 1")
    events = revised("wait 1000u")["events"]
    texts = [event["text"] for event in events]
    # Each tick is two events: its name, and its wound.
    assert texts[250:252] == ["Ann has 1,700 more events, left out here.", "Ann's tag runs out."]
    assert len(texts) == 250 + 2 + 50 + 1
    moments = [event["at_seconds"] for event in events]
    assert moments == sorted(moments)


def test_healing_that_is_left_out_of_the_log_still_counts_as_healing(revised):
    revised("add Ann hpm=100000", "apply Ann drip damage=1", "apply Ann balm heal=1 every=300u")
    texts = [event["text"] for event in revised("rest 500u")["events"]]
    assert revised.sheet("Ann")["hps"] == 100_000 - 500 + 1
    assert not [text for text in texts if "heal" in text]  # and so no "heals nothing"


def test_the_summary_counts_the_checks_that_are_left_out():
    game = games.load("hyperlite")
    ann = created(game, Character(id=1, name="Ann"), {}, Context(game, Computer(0)))
    abridger = Abridger([], most_held=300)
    for face in [1, 2, 3, 4, 5, 6] * 200:
        abridger.keep(Entry(ann, 0, Rolled(Roll(ann, "check", d(6), "", at_most(2)), d(6).throw(face))))
    [line] = narration.summary(game, abridger.told(), {1: ann}, {1: ann}, 0)
    assert (line.text, abridger.is_full) == ("Ann: passed 400 of 1,200 rolls.", False)
