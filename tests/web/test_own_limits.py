"""A number past its own limit is told that limit, however far past it is and wherever it is given."""

import pytest

from sickbay import Campaign, SickbayError

FAR = (-(10**20), -1, 1_000_001, 10**20)


@pytest.fixture
def pair(revised):
    revised("add Ann", "add Rat --referee")
    return revised


@pytest.mark.parametrize(
    ("line", "call", "limit"),
    [
        ("forecast --fights", lambda table, n: table.forecast(fights=n), "from 1 to 1,000,000"),
        ("forecast --units", lambda table, n: table.forecast(units=n), "from 1 to 10,000"),
        ("odds hit Ann 3 --times", lambda table, n: table.odds_hit("Ann", 3, times=n), "from 1 to 1,000"),
        ("add Bat --count", lambda table, n: table.add("Bat", count=n), "from 1 to 1,000"),
        (
            "locate anthro --skilled",
            lambda table, n: table.locate("anthro", skilled=n),
            "from 0 to 1,000,000",
        ),
    ],
)
def test_in_the_terminal_and_the_library(pair, line, call, limit):
    for number in FAR:
        with Campaign.open("campaign.sickbay") as table, pytest.raises(SickbayError, match=limit) as refusal:
            call(table, number)
        assert pair.refuses(f"{line}={number}") == str(refusal.value)


def test_a_number_with_no_limit_of_its_own_keeps_the_general_one(pair):
    assert "-1,000,000 to 1,000,000" in pair.refuses("treat Ann quick-fix --bonus 1000001")


def test_on_the_web(pair, server):
    server.start()
    for number in FAR:
        assert "from 1 to 1,000,000" in server.ask(f"forecast/pictures?fights={number}").text
        assert "from 1 to 1,000." in server.ask("do/odds/hit", {"who": 1, "amount": 3, "times": number}).text
