"""The estimates on the way to a forecast, from batches whose endings are given."""

from itertools import count

import pytest

from sickbay import games
from sickbay.forecast import batches, sharpening
from sickbay.forecast.fight import Ending, Setup
from sickbay.games.hyperlite.adventurer import Adventurer

FIGHTERS = tuple(
    Adventurer(id=id, name=side, side=side, body=(7, 7, 7), body_max=(7, 7, 7), wits=7, wits_max=7)
    for id, side in enumerate(("party", "foes"), 1)
)
WON, LOST = Ending("party", 2, 3, ("healthy", "dead")), Ending("foes", 6, 11, ("dying", "injured"))


@pytest.fixture
def estimates(monkeypatch):
    """Every estimate, where each batch of a size comes out alike, and the clock reads as given."""

    def run(*batch_by_size, fights=None, clock=None):
        readings = clock or count()
        monkeypatch.setattr(sharpening, "monotonic", lambda: next(readings))
        monkeypatch.setattr(sharpening, "usable_cores", lambda: 0)
        monkeypatch.setattr(batches.Job, "play", lambda job, game, batch: batch_by_size[batch.setup])
        setups = [Setup(FIGHTERS, 0, None, 300, "random")] * len(batch_by_size)
        return list(sharpening.forecasts(games.load("hyperlite"), setups, fights, 1, 2))

    return run


def test_progress_is_the_share_of_the_fights_asked_for_and_the_last_batch_is_cut_short(estimates):
    told = estimates([WON, LOST, WON], fights=11)
    assert [(one.fights, one.progress) for one in told] == [(3, 3 / 11), (6, 6 / 11), (9, 9 / 11), (11, 1)]
    assert [one.document()["finished"] for one in told] == [False, False, False, True]


def test_every_figure_is_a_share_or_a_mean_of_the_endings(estimates):
    document = estimates([WON, WON, LOST, Ending(None, 10, 0, ("injured", "injured"))], fights=8)[
        -1
    ].document()
    assert document["wins"] == {"party": 0.5, "foes": 0.25, "undecided": 0.25}
    assert document["losses"] == {"party": 0.25, "foes": 0.5}
    assert (document["units"], document["attacks"]) == (20 / 4, 17 / 4)
    assert [list(one["outcomes"].items()) for one in document["characters"]] == [
        [("healthy", 0.5), ("injured", 0.25), ("dying", 0.25)],
        [("injured", 0.5), ("dead", 0.5)],
    ]


def test_an_even_chance_takes_9_600_fights_and_progress_keeps_step(estimates):
    """Its margin is Z ÷ 2√(n + Z²), which is a point at n = 9,599.8."""
    told = estimates([WON, LOST] * 600)
    assert [one.fights for one in told] == list(range(1_200, 9_601, 1_200))
    assert [one.progress for one in told] == pytest.approx([step / 8 for step in range(1, 9)], abs=0.001)
    assert told[-1].progress == 1


def test_a_sure_thing_takes_381(estimates):
    """Its margin is Z² ÷ (n + Z²), which is a point at n = 380.3."""
    assert estimates([WON] * 127)[-1].fights == 381
    assert estimates([WON] * 190)[-1].fights == 570


def test_the_size_with_the_fewest_fights_goes_next(estimates):
    told = estimates([WON] * 5, [LOST] * 2, fights=10)
    played = [[size.fights for size in one.estimates] for one in told]
    assert played == [[5], [5, 2], [5, 4], [5, 6], [10, 6], [10, 8], [10, 10]]
    assert [one.progress for one in told] == pytest.approx([0.25, 0.35, 0.45, 0.55, 0.8, 0.9, 1])


def test_the_first_estimate_comes_at_once_and_the_others_a_fifth_of_a_second_apart(estimates):
    """The clock is read at the start, after each batch, and again after each estimate."""
    clock = iter([50, 50.01, 50.01, 50.1, 50.2, 50.22, 50.22, 50.4, 50.5, 50.5])
    assert [one.fights for one in estimates([WON], fights=7, clock=clock)] == [1, 4, 6, 7]
