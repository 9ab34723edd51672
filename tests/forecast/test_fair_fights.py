"""How many make a fair fight, where the answer can be worked out.

Ann goes first and kills a rat in each unit, and one bite kills her. So n rats bite n(n − 1) ÷ 2 times.
"""

import pytest
from forecast.test_solved_fights import alien

from sickbay.forecast.fairness import is_within


def risk(rats, bite=0.04):
    return 1 - (1 - bite) ** (rats * (rats - 1) // 2)


@pytest.fixture
def cellar(revised):
    revised("house criticals=off initiative=once", *alien("Ann", 1, 1, dex=40))
    revised(*alien("Rat", 1, 0.04, side="foes"), "bestiary --keep Rat", "remove Rat")
    return revised


def test_it_is_the_most_within_the_risk(cellar):
    assert risk(4) < 0.25 < risk(5)
    forecast = cellar("forecast --fair Rat --seed 1")
    fair, sizes = forecast["fair"], {size["count"]: size for size in forecast["sizes"]}
    assert (fair["count"], fair["capped"]) == (4, False)
    assert fair["losses"]["party"] == pytest.approx(risk(4), abs=0.06)
    assert (fair["wins"], fair["losses"]) == (sizes[4]["wins"], sizes[4]["losses"])
    assert list(sizes) == [1, 2, 4, 5, 6, 8]
    assert forecast["fights"] == sum(size["fights"] for size in sizes.values())
    assert sizes[4]["fights"] >= 400 > sizes[8]["fights"]


def test_every_seed_agrees_where_no_size_is_near_the_risk(cellar):
    assert risk(2) + 0.02 < 0.08 < risk(3) - 0.02
    assert {cellar(f"forecast --fair Rat --risk 8 --seed {seed}")["fair"]["count"] for seed in range(5)} == {
        2
    }


def test_no_risk_at_all_allows_only_a_rat_that_never_bites(cellar):
    assert cellar("forecast --fair Rat --risk 0 --seed 1 --fights 200")["fair"]["count"] == 1


def test_one_may_be_too_many(cellar):
    cellar(*alien("Wolf", 1, 0.6, dex=90, side="foes"))
    fair = cellar("forecast --fair Wolf --seed 1")["fair"]
    assert fair == {"count": 0, "wins": None, "losses": None, "capped": False}
    assert "Even one Wolf is" in cellar.text("forecast --fair Wolf --seed 1")


def test_the_limit_on_fighters_may_come_first(cellar):
    fair = cellar("forecast --fair Rat --risk 100 --fights 1 --units 1 --seed 1")["fair"]
    assert (fair["count"], fair["capped"]) == (199, True)


def test_a_mob_on_the_roster_is_played_unhurt(cellar):
    cellar("add Rat --like Rat --count 7", "hit 'Rat 1-6' 10")
    assert cellar("forecast --fair Rat --seed 1")["fair"]["count"] == 4


def test_only_the_players_need_be_named_and_other_foes_are_told_of(cellar):
    cellar(*alien("Bat", 1, 0, side="foes"))
    alone, with_a_bat = (cellar(f"forecast {who} --vary Rat=1-2 --fights 5") for who in ("Ann", ""))
    assert [size["units"] for size in alone["sizes"]][:1] == [1]
    assert "Also fighting against party: Bat." in set(with_a_bat["assumptions"]) - set(alone["assumptions"])


def test_vary_says_when_no_size_is_close(cellar):
    assert "None of these is close" in cellar.text("forecast --vary Rat=1-2 --fights 50 --seed 1")


@pytest.mark.parametrize(
    "flags",
    ["--risk 10", "--fair Rat --risk 101", "--fair Rat --risk -1", "--fair Rat --vary Rat=1-2", "--fair Elk"],
)
def test_a_slip_is_refused(cellar, flags):
    assert cellar.refuses(f"forecast {flags}")


@pytest.mark.parametrize(
    ("losses", "fights", "verdict"),
    [
        *((0, 86, None), (0, 87, True)),  # ln 99 ÷ ln(77/73) is 86.1
        *((28, 28, None), (29, 29, False)),  # ln 99 ÷ ln(27/23) is 28.7
        *((750, 2_999, None), (750, 3_000, True), (751, 3_000, False)),
    ],
)
def test_a_size_is_settled_at_odds_of_99_to_1(losses, fights, verdict):
    assert is_within(losses, fights, 0.25, 3_000) is verdict


@pytest.mark.parametrize("rules", ["hyperlite", "cepheus"])
def test_in_the_other_games(sickbay, rules):
    """Each blow lands, and she goes first. One rat never strikes, and a second one kills her."""
    sure = "skill=20" * (rules == "cepheus")
    sickbay(f"new --rules {rules}", f"add Ann 'weapons=axe damage=99 {sure}' {sure and 'dex=60'}")
    sickbay(f"add Rat --referee 'weapons=axe damage=99 {sure}'")
    assert sickbay("forecast --fair Rat --seed 1")["fair"]["count"] == 1


def test_it_warns_of_a_size_at_which_the_party_lives_but_loses(cellar):
    cellar(*alien("Wasp", 1, 1, dex=90, side="foes"), "arm Wasp sting 'effect=daze out=yes'")
    assert "mostly fails to win" in cellar("forecast --fair Wasp --fights 2")["warnings"][0]


@pytest.fixture
def bunker(revised):
    """Ann's gun cannot miss, but has no shot at the guards."""
    revised("house criticals=off", "add Ann shoot=2000", "arm Ann gun damage=100 kind=shoot")
    revised("add Guard --count 2 --referee hpm=10 cover=100")
    return revised


def test_a_hurt_one_is_played_unhurt_behind_her_own_cover(bunker):
    bunker("hit 'Guard*' 1")
    forecast = bunker("forecast --vary Guard=2-2 --fights 20 --units 5")
    assert forecast["sizes"][0]["wins"]["party"] == 0
    assert "No weapon that can be fired at a foe, and so no attacks: Ann." in forecast["warnings"]


@pytest.mark.parametrize("question", ["--vary Guard=2-3", "--fair Guard"])
def test_it_warns_that_new_copies_stand_in_the_open(bunker, question):
    warnings = bunker(f"forecast {question} --fights 5 --units 3")["warnings"]
    assert "Each new Guard in this forecast has no cover." in warnings


def test_it_warns_of_someone_whose_only_gun_is_spent(bunker):
    bunker("house ammo=on", "set 'Guard*' cover=0", "arm Ann gun damage=1 magazine=6 shots=0 spares=0")
    assert "no attacks: Ann." in " ".join(bunker("forecast --fights 5 --units 3")["warnings"])
    bunker("arm Ann gun spares=1")
    assert "no attacks: Ann." not in " ".join(bunker("forecast --fights 5 --units 3")["warnings"])
