import html
import http.client
import json
import os
import re
import shutil
import sys
from contextlib import ExitStack, closing
from subprocess import PIPE, Popen
from urllib.parse import urlencode, urlsplit

import pytest
from playwright.sync_api import expect, sync_playwright
from web.forking import Forked

expect.set_options(timeout=15_000)

# The headless shell is the same engine without a window's furniture, so it opens a page for far less work.
CHROMIUMS = ("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome", "chrome")
NEEDLESS_FEATURES = ("WebUIOmniboxPopup", "WebUIOmniboxAimPopup", "SpareRendererForSitePerProcess")


class Server:
    """`sickbay serve` in a process of its own, on the campaign in the current folder. Loopback only."""

    def __init__(self):
        self.process, self.port = None, 0

    def start(self, *options, prelude="", afresh=False):
        """With `self.port` None, it picks its own port.

        `afresh` starts a new interpreter, for a test of how the process begins or ends, or of its memory.
        So does `prelude`, which is Python to run in it first.
        """
        port = [] if self.port is None else ["--port", str(self.port)]
        arguments = ["serve", "--no-browser", "--json", *port, *options]
        if prelude or afresh or sys.platform != "linux":
            program = ["-c", f"{prelude}\nimport sickbay.__main__"] if prelude else ["-m", "sickbay"]
            self.process = Popen([sys.executable, *program, *arguments], stdout=PIPE, stderr=PIPE, text=True)
        else:
            self.process = Forked(arguments)
        self.announced = json.loads(self.process.stdout.readline())
        self.link = self.announced["url"]
        self.port, self.referee = urlsplit(self.link).port, urlsplit(self.link).path
        return self

    def stop(self):
        if self.process and self.process.poll() is None:
            self.process.terminate()
            errors = self.process.communicate(timeout=20)[1]
            assert "Traceback" not in errors, errors[-600:]

    def connect(self, path, body=None, headers=None):
        connection = http.client.HTTPConnection("127.0.0.1", self.port, timeout=60)
        headers = {
            "HX-Request": "true",
            "Content-Type": "application/x-www-form-urlencoded",
            **(headers or {}),
        }
        body = urlencode(body, doseq=True) if isinstance(body, dict) else body
        connection.request(
            "GET" if body is None else "POST", path if path[:1] == "/" else self.referee + path, body, headers
        )
        return connection

    def ask(self, path, body=None, headers=None):
        """A GET, or with a body a POST. A path with no leading slash is below the referee's link."""
        with closing(self.connect(path, body, headers)) as connection:
            response = connection.getresponse()
            response.content = response.read()
            response.text = response.content.decode(errors="replace")
            return response

    def first_message(self, path):
        with closing(self.connect(path)) as connection:
            return b"".join(iter(connection.getresponse().readline, b"\n")).decode()

    def seats(self):
        """The path of each player's link, by her character's name."""
        found = re.findall(
            r'<summary>(.*?) (?:<|$).*?href="http://[^/]+(.*?)"', self.ask("players", {}).text, re.S
        )
        return {html.unescape(name): path for name, path in found}


@pytest.fixture
def server(sickbay):
    server = Server()
    yield server
    server.stop()


def launched(playwright, program):
    """A whole Chromium would load its address bar's pop-ups in every window, at the cost of a page."""
    browser = playwright.chromium.launch(executable_path=program)
    if "headless" in program:
        return browser
    with closing(browser):  # only one list of features counts, so ours must take in Playwright's
        line = browser.new_browser_cdp_session().send("SystemInfo.getInfo")["commandLine"]
    features = ",".join([*re.findall(r"--disable-features=(\S+)", line), *NEEDLESS_FEATURES])
    return playwright.chromium.launch(executable_path=program, args=[f"--disable-features={features}"])


@pytest.fixture(scope="session")
def chromium():
    found = os.environ.get("SICKBAY_CHROMIUM") or next(filter(None, map(shutil.which, CHROMIUMS)), None)
    if not found:
        missing = pytest.fail if os.environ.get("CI") else pytest.skip
        missing("The browser tests need Chromium on the PATH, or its path in SICKBAY_CHROMIUM.")
    with sync_playwright() as playwright, closing(launched(playwright, found)) as browser:
        yield browser


@pytest.fixture
def open_page(chromium, server):
    """Opens the referee's screen or a player's phone. A script error or a CSP report fails the test."""
    complaints = []

    def open_page(player=None, link=None, **settings):
        size = {"width": 360, "height": 740} if player else {"width": 1366, "height": 768}
        settings = {"viewport": size, "reduced_motion": "reduce", **settings}  # a gauge slides in 20 frames
        page = stack.enter_context(closing(chromium.new_context(**settings))).new_page()
        page.on("pageerror", lambda error: complaints.append(error))
        page.on(
            "console", lambda message: "Content Security" in message.text and complaints.append(message.text)
        )
        if player and not link:
            link = f"http://127.0.0.1:{server.port}{server.seats()[player]}"
        with page.expect_response(lambda response: "/stream" in response.url):
            page.goto(link or server.link)
        return page

    with ExitStack() as stack:
        yield open_page
    assert not complaints
