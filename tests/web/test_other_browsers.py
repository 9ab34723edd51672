"""One short fight with a phone, in the two engines that Chromium's tests say nothing about."""

from contextlib import ExitStack

import pytest
from web.drivers import Firefox, WebKit

# Selenium's own WebKitGTK class causes this warning.
pytestmark = pytest.mark.filterwarnings("ignore:setting remote_server_addr:DeprecationWarning")

TABITHA = ".card:has([data-name=Tabitha])"
COLOURS = "(style => `${style.color} on ${style.backgroundColor}`)(getComputedStyle(it))"
LIGHT = "rgb(18, 41, 47) on rgb(234, 241, 241)"
DARK = "rgb(228, 241, 241) on rgb(11, 23, 28)"


@pytest.fixture(params=[Firefox, WebKit])
def browser(request, server, tmp_path_factory):
    """Closes before the server does."""
    with ExitStack() as stack:
        yield request.param(tmp_path_factory.mktemp("browser"), stack)


def test_a_hit_a_roll_on_the_phone_and_undo(sickbay, server, browser):
    sickbay("new --rules exp-classic --sample")
    server.start()
    referee = browser.open(server.link, 1366, 768)
    phone = browser.open(f"http://127.0.0.1:{server.port}{server.seats()['Tabitha']}", 360, 740)
    referee.expect_text(TABITHA, "phone")  # so both streams are open

    referee.click("#real-dice")
    referee.expect("#real-dice", "it.getAttribute('aria-pressed')", "true")
    referee.click(f"{TABITHA} input")
    referee.type("#amount", "17")
    referee.expect_text("#odds", "injured 38.0% stunned 62.0%")
    referee.type("#amount", "\n")

    phone.expect_text(".question", "d100, 38 or less to stay up")
    phone.expect("html", "it.clientWidth <= 500")  # WebKit's window goes no narrower than about 450
    phone.expect("html", "it.scrollWidth <= it.clientWidth")
    phone.type(".question [name=value]", "39\n")
    referee.expect_text(TABITHA, "stunned rolls to wake in 10 units")
    phone.expect_text("#own .status", "stunned")
    assert sickbay.health("Tabitha") == ("stunned", 9)

    referee.click("#undo")
    referee.expect_text(TABITHA, "26/26")
    phone.expect_text("#own .status", "healthy")
    assert sickbay.health("Tabitha") == ("healthy", 26)

    for page in (referee, phone):
        page.expect("body", COLOURS, LIGHT)
        page.click("[data-theme-switch]")
        page.expect("body", COLOURS, DARK)
    assert not browser.script_errors()
