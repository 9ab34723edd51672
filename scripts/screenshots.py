"""Retake the manual's pictures. Usage: python -m scripts.screenshots (it needs Chromium on the path)"""

import json
import re
import shutil
import subprocess
import sys
from base64 import b64encode
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from urllib.request import urlopen

from playwright.sync_api import Browser, Page, sync_playwright

from sickbay import Campaign, QuestionOpen

IMAGES = Path(__file__).parents[1] / "docs" / "images"


@contextmanager
def table(rules: str) -> Iterator[tuple[Campaign, str]]:
    """The sample party, and the referee's link to it."""
    with TemporaryDirectory() as folder:
        sickbay = [sys.executable, "-m", "sickbay", "--campaign", path := Path(folder, "campaign.sickbay")]
        subprocess.run([*sickbay, "new", "--rules", rules, "--sample"], check=True, capture_output=True)
        serve = [*sickbay, "serve", "--json", "--no-browser", "--port", "0"]
        with subprocess.Popen(serve, stdout=subprocess.PIPE) as server, Campaign.open(path) as campaign:
            try:
                yield campaign, json.loads(server.stdout.readline())["url"]
            finally:
                server.terminate()


def opened(browser: Browser, link: str, width: int, height: int, scheme: str = "light") -> Page:
    page = browser.new_page(viewport={"width": width, "height": height}, color_scheme=scheme)
    with page.expect_response(lambda response: "/stream" in response.url):
        page.goto(link)
    return page


def first_phone(browser: Browser, link: str, scheme: str) -> Page:
    her_link = re.findall(r'href="(http[^"]+)"', urlopen(f"{link}players", b"").read().decode())[0]
    page = opened(browser, her_link, 360, 700, scheme)
    page.locator(".question").wait_for()
    return page


def exp_fight(browser: Browser) -> bytes:
    with table("exp-classic") as (campaign, link):
        campaign.add("Guard", {"hpm": "3d8+6"}, count=8, referee=True, seed=4)
        campaign.hit("Guard 1", 60, type="plasma")
        campaign.set("Guard 1", {"epitaph": "He only asked for their papers."})
        campaign.hit("Guard 2-4", "2d8", each=True, seed=2)
        campaign.hit("Bruna", "4d12+20", rolls={"damage": 46})
        campaign.hit("Ferrule", 20, type="electrical", rolls={"malfunction": 50, "severity": [6, 1]})
        campaign.wait("1min", seed=1)
        campaign.hit("Moss", 18, rolls={"shock": 77})

        screen = opened(browser, link, 1366, 768, "dark")
        screen.locator(".card", has_text="Tabitha").locator("input").click()
        screen.keyboard.type("4d12")
        screen.locator("#odds", has_text="stunned").wait_for()
        screen.screenshot(path=IMAGES / "referee.png", animations="disabled")

        with suppress(QuestionOpen):
            campaign.hit("Tabitha", 17, ask=True)
        return first_phone(browser, link, "dark").screenshot(animations="disabled")


def hyperlite_fight(browser: Browser) -> bytes:
    with table("hyperlite") as (campaign, link):
        campaign.hit("Ilse", 4)
        with suppress(QuestionOpen):
            campaign.hit("Ilse", "3D", rolls={"damage": "6+4+2"}, ask=True)
        return first_phone(browser, link, "light").screenshot(animations="disabled")


if __name__ == "__main__":
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        phones = (b64encode(fight(browser)).decode() for fight in (exp_fight, hyperlite_fight))
        frame = "margin: 12px; border: 6px solid #222; border-radius: 24px"
        pictures = "".join(f'<img style="{frame}" src="data:image/png;base64,{one}">' for one in phones)
        both = browser.new_page(viewport={"width": 792, "height": 736})
        both.set_content(f'<body style="margin: 0; display: flex">{pictures}')
        both.screenshot(path=IMAGES / "phones.png", omit_background=True)
