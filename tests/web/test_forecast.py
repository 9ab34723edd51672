"""The referee's forecast, in real Chromium."""

import time
from contextlib import closing
from pathlib import Path

import pytest
from playwright.sync_api import expect
from web.pages import button
from web.test_accessibility import findings


@pytest.fixture
def brawl(classic, server):
    """Ann goes first and kills a rat a unit. Every rat left then bites off a third of her HPS."""
    classic(
        "house criticals=off",
        "add '<b>Ann' family=alien hpm=30 dex=40 strike=2000",
        "add Rat --count 2 --referee family=alien hpm=10 strike=2000",
        "arm '<b>Ann' 'Rat*' fang damage=10 force=no",
    )
    server.start()
    return classic


def forecast(page):
    button(page, "Fight").click()
    button(page, "Forecast the fight").click()
    return page.locator("#forecast-picture")


@pytest.mark.parametrize("width", [1366, 320])
def test_the_picture_follows_its_form_and_the_campaign(brawl, open_page, width):
    referee = open_page(viewport={"width": width, "height": 768})
    picture = forecast(referee)
    referee.get_by_label("Question").select_option("stand")
    expect(picture).to_contain_text("Who wins")
    expect(button(referee, "Again")).to_be_visible()
    expect(picture).to_contain_text("100% party")
    expect(picture.locator(".fates li").first).to_have_text("<b>Ann injured 100%")
    expect(picture).to_contain_text("Nobody flees")
    assert not findings(referee)

    referee.get_by_label("Question").select_option("vary")
    referee.get_by_label("To", exact=True).fill("4")
    expect(picture.locator("tbody td:nth-child(2)")).to_have_text(["100%", "100%", "0%", "0%"])
    assert not findings(referee)

    brawl("hit '<b>Ann' 20")
    expect(picture.locator("tbody td:nth-child(2)")).to_have_text(["100%", "0%", "0%", "0%"])
    referee.get_by_label("To", exact=True).fill("99")
    expect(picture).to_have_text("The number of sizes must be from 1 to 50.")


def test_the_first_offer_is_a_fair_fight_which_runs_to_its_end_and_can_be_brought_in(brawl, open_page):
    brawl("bestiary --keep 'Rat 1'", "creature 'Rat 1' --rename Rat", "remove 'Rat*'")
    referee = open_page()
    expect(forecast(referee)).to_contain_text("A fair fight is Rat × 2")
    expect(button(referee, "Again")).to_be_visible()
    assert not findings(referee)
    button(referee, "Bring in 2").click()
    expect(referee.locator(".mob .name")).to_have_text(["Rat 1", "Rat 2"])


def test_those_brought_in_are_hidden_and_make_up_for_the_fled_and_the_fallen(brawl, open_page):
    brawl(
        "add 'Rat 3' --like 'Rat 1'",
        "set 'Rat*' visible=name",
        "initiative",
        "leave 'Rat 2'",
        "hit 'Rat 3' 10",
    )
    referee = open_page()
    picture = forecast(referee)
    referee.get_by_label("Question").select_option("fair")
    referee.get_by_label("Risk").fill("10%")
    expect(picture).to_contain_text("A fair fight is Rat × 2, at a risk of 10%")
    button(referee, "Bring in 1 more").click()
    expect(referee.locator("#card-5")).to_contain_text("Rat 4")
    assert brawl.sheet("Rat 4")["visible"] == "hidden"


def workers_of(server):
    threads = Path(f"/proc/{server.process.pid}/task").glob("*/children")
    return [child for thread in threads for child in thread.read_text().split()]


def until(is_so):
    for _ in range(300):
        if is_so():
            return True
        time.sleep(0.1)
    return False


@pytest.mark.skipif(not Path("/proc/self/task").is_dir(), reason="it looks for processes in /proc")
@pytest.mark.parametrize("leaving", ["Stop", "Close", "the page"])
def test_the_table_plays_on_and_a_forecast_that_nobody_watches_stops(brawl, server, open_page, leaving):
    brawl("set '<b>Ann' hpm=3000 hps=3000 strike=100", "set 'Rat*' strike=100")
    referee, phone = open_page(), open_page("<b>Ann")
    picture = forecast(referee)
    referee.get_by_label("Question").select_option("vary")
    referee.get_by_label("To", exact=True).fill("50")
    assert until(lambda: workers_of(server))
    referee.locator("#line").fill("hit <b>Ann 7")
    referee.keyboard.press("Enter")
    expect(phone.locator("body")).to_contain_text("2993/3000")
    expect(picture).to_contain_text("so far")
    assert until(lambda: workers_of(server))

    referee.close() if leaving == "the page" else button(referee, leaving).click()
    assert until(lambda: not workers_of(server))
    if leaving == "Stop":
        expect(picture).to_contain_text("so far")


def test_a_player_has_no_forecast(brawl, server):
    [link] = server.seats().values()
    assert [server.ask(link + path).status for path in ("forecast", "forecast/pictures")] == [404, 404]


# Fights crawl until they are hurried, and leave word of how far they are.
ENDLESS = """
import time
from pathlib import Path
from sickbay.cli import forecast
from sickbay.forecast.fight import Fight
forecast._SECONDS_IN_THE_COMMAND_BAR = 600
play, played = Fight._play_a_unit, Fight.played
def slowly(fight, ids):
    Path("fighting").touch()
    time.sleep(0 if Path("hurry").exists() else 0.05)
    play(fight, ids)
def noted(fight):
    try:
        return played(fight)
    finally:
        Path("ended").touch()
Fight._play_a_unit, Fight.played = slowly, noted
"""


@pytest.fixture
def stalemate(classic, server):
    classic("add Ann hpm=30", "add Rat --referee", "arm Ann Rat fang damage=1", "apply Ann Rat ward times=0")
    server.start(prelude=ENDLESS)
    return classic


def test_a_forecast_in_the_command_bar_holds_up_no_change(stalemate, server):
    with closing(server.connect("line", {"line": "forecast --units 10000 --fights 1"})) as forecasting:
        assert until(Path("fighting").exists)
        server.ask("line", {"line": "set Ann hps=7"})
        assert (stalemate.sheet("Ann")["hps"], Path("ended").exists()) == (7, False)
        Path("hurry").touch()
        assert "undecided" in forecasting.getresponse().read().decode()


def test_a_closed_panel_stops_in_mid_fight(stalemate, server):
    with closing(server.connect("forecast/pictures?units=10000")):
        assert until(Path("fighting").exists)
    assert until(Path("ended").exists)
