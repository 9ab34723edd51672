"""Forecasts of fights small enough to solve exactly, here, with none of Sickbay's code.

An alien knows no shock and dies at 0 HPS, so with fixed damage she is just a number of hits to spare.
"""

from functools import cache
from itertools import product

import pytest

FIGHTS = 3_000


def about(share):
    """Within four standard errors."""
    return pytest.approx(share, abs=4 * (share * (1 - share) / FIGHTS) ** 0.5)


def alien(name, hits, chance, dex=10, side="party"):
    """Against a Defence Rating of 1,001, each point of Skilled is one face of the d1000."""
    return (
        f"add {name} family=alien hpm={10 * hits} dex={dex} level=1 def=1001 side={side} "
        f"strike={round(1000 * chance)} strike_max=none",
        f"arm {name} stinger damage=10 force=no",
    )


def duel(first_share, mine, hers):
    """My chance to win, and the mean length. Each is the hits that she can take, and her chance to hit."""

    @cache
    def from_here(my_hits, her_hits):
        if not my_hits or not her_hits:
            return float(not her_hits), 0
        wins = units = still = 0
        for i_go_first, i_hit, she_hits in product((True, False), repeat=3):
            weight = (
                (first_share if i_go_first else 1 - first_share)
                * (mine[1] if i_hit else 1 - mine[1])
                * (hers[1] if she_hits else 1 - hers[1])
            )
            left = my_hits - she_hits, her_hits - i_hit
            if left == (0, 0):  # but the slower is dead before her turn
                left = (1, 0) if i_go_first else (0, 1)
            if not i_hit and not she_hits:
                still += weight
            else:
                wins, units = wins + weight * from_here(*left)[0], units + weight * from_here(*left)[1]
        return wins / (1 - still), (units + 1) / (1 - still)

    return from_here(mine[0], hers[0])


def test_a_duel_with_initiative_every_unit(exp):
    exp("house criticals=off", *alien("Ann", 2, 0.6, dex=15), *alien("Grub", 2, 0.7, side="foes"))
    gaps = [mine + 5 - hers for mine, hers in product(range(1, 21), repeat=2)]
    wins, units = duel((sum(gap > 0 for gap in gaps) + gaps.count(0) / 2) / 400, (2, 0.6), (2, 0.7))
    forecast = exp(f"forecast --fights {FIGHTS} --seed 1")
    assert forecast["wins"] == {"party": about(wins), "foes": about(1 - wins), "undecided": 0}
    assert forecast["losses"] == {"party": forecast["wins"]["foes"], "foes": forecast["wins"]["party"]}
    assert forecast["units"] == pytest.approx(units, abs=0.08)
    assert forecast["characters"][0]["outcomes"]["dead"] == about(1 - wins)


def test_it_starts_from_the_present_wounds_and_pools(classic):
    classic("house criticals=off", *alien("Ann", 3, 0.5, dex=40), *alien("Grub", 1, 0.5, side="foes"))
    classic("hit Ann 20", "apply Grub shell absorbs=10")
    assert classic(f"forecast --fights {FIGHTS} --seed 2")["wins"]["party"] == about(
        duel(1, (1, 0.5), (2, 0.5))[0]
    )


def one_against_many(hits, foes, tactic):
    """She goes first and hits 80% of the time. Each foe then hits her 25% of the time."""

    @cache
    def wins(hits, foes):
        if not foes or hits <= 0:
            return float(hits > 0)
        targets = [foes.index(min(foes))] if tactic == "weakest" else range(len(foes))
        struck = [(*foes[:at], foes[at] - 1, *foes[at + 1 :]) for at in targets]
        total = still = 0
        for share, left in [(0.2, foes), *((0.8 / len(struck), tuple(filter(None, one))) for one in struck)]:
            for blows in product((0, 1), repeat=len(left)):
                weight = share * 0.25 ** sum(blows) * 0.75 ** blows.count(0)
                if left == foes and not any(blows):
                    still += weight
                else:
                    total += weight * wins(hits - sum(blows), left)
        return total / (1 - still)

    return wins(hits, foes)


@pytest.mark.parametrize("tactic", ["random", "weakest"])
def test_the_tactic_picks_the_target(classic, tactic):
    classic("house criticals=off", *alien("Ann", 2, 0.8, dex=40))
    classic(*alien("Big", 4, 0.25, side="foes"), *alien("Small", 1, 0.25, side="foes"))
    forecast = classic(f"forecast --fights {FIGHTS} --seed 3 --tactic {tactic}")
    assert forecast["wins"]["party"] == about(one_against_many(2, (4, 1), tactic))


def test_each_size_of_a_mob(classic):
    classic("house criticals=off", *alien("Ann", 2, 0.8, dex=40), *alien("'Grub 1'", 1, 0.25, side="foes"))
    sizes = classic(f"forecast --fights {FIGHTS} --seed 4 --vary Grub=1-4")["sizes"]
    assert {size["count"]: size["wins"]["party"] for size in sizes} == {
        count: about(one_against_many(2, (1,) * count, "random")) for count in (1, 2, 3, 4)
    }


def test_a_hyperlite_duel(hyperlite):
    """2D makes 9 or more in 10 throws of 36, and 7 or more in 21. Either gun kills outright."""
    hyperlite("add Ilse", "add Raider --referee", "arm Ilse gun damage=40D needs=9")
    hyperlite("arm Raider gun damage=40D needs=7")
    wins, rounds = duel(1, (1, 10 / 36), (1, 21 / 36))
    forecast = hyperlite(f"forecast --fights {FIGHTS} --seed 5")
    assert (forecast["wins"]["party"], forecast["units"]) == (about(wins), pytest.approx(rounds, abs=0.06))


def test_a_slow_weapon_fires_in_the_first_unit_and_every_other(classic):
    classic("house criticals=off", *alien("Ann", 1, 1), *alien("Grub", 3, 0, side="foes"))
    classic("arm Ann prod damage=10 force=no attacks=1/2")
    forecast = classic("forecast --fights 20")
    assert (forecast["wins"]["party"], forecast["units"]) == (1, 5)


def test_an_area_weapon_catches_three(classic):
    classic("house criticals=off", "add Ann family=alien fling=1000 fling_max=none")
    classic("add Grub --count 5 --referee family=alien hpm=10", "arm Ann bomb damage=10 kind=area")
    forecast = classic(f"forecast --fights {FIGHTS} --units 1 --seed 6")
    assert [one["outcomes"]["dead"] for one in forecast["characters"][1:]] == [about(3 / 5)] * 5


def test_the_clock_runs_on_in_a_fight(classic):
    classic("add Ann", "add Grub --referee family=alien hpm=10", "apply Grub acid damage=3")
    forecast = classic("forecast --fights 20")
    assert (forecast["wins"]["party"], forecast["units"]) == (1, 4)


def test_it_goes_on_from_the_present_turn(classic):
    classic("house criticals=off", *alien("Ann", 1, 1, dex=40), *alien("Grub", 1, 1, side="foes"))
    assert classic("initiative", "forecast --fights 20")["wins"]["party"] == 1
    assert classic("next", "forecast --fights 20")["wins"]["foes"] == 1
