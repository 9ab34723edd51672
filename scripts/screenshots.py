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
        campaign.add("Raider", {"visible": "status"}, like="Raider", count=5, referee=True)
        campaign.add("Toll Warden", like="Toll Warden", referee=True)
        campaign.hit("Raider 1", 60, type="plasma")
        campaign.set("Raider 1", {"epitaph": "He only wanted their boots."})
        campaign.house({"ammo": "on"})
        campaign.set("Raider 4", {"cover": 50})
        campaign.apply("Moss", "force-field", {"absorbs": 30})
        campaign.apply("Raider 3", "burning", rolls={"duration": 4})
        campaign.hit("Ferrule", 20, type="electrical", rolls={"malfunction": 50, "severity": [6, 1]})
        campaign.hit("Bruna", "4d12+20", rolls={"damage": 46, "shock": 90})
        dice = {
            "K'tha": 20,
            "Raider 2": 19,
            "Tabitha": 11,
            "Toll Warden": 9,
            "Ferrule": 5,
            "Moss": 4,
            "Bruna": 3,
        }
        campaign.initiative(rolls={f"{name}:initiative": die for name, die in dice.items()})
        campaign.attack("K'tha", at="Raider 2", next=True, rolls={"attack": 744, "damage": 7})
        campaign.attack("Raider 2-5", at=["Moss", "K'tha"], next=True, seed=3)

        screen = opened(browser, link, 1366, 768, "dark")
        screen.locator(".card", has_text="Raider 4").locator("input").click(position={"x": 20, "y": 12})
        screen.locator("#attack-odds .to-hit").wait_for()
        screen.screenshot(path=IMAGES / "referee.png", animations="disabled")

        with suppress(QuestionOpen):
            campaign.attack("Tabitha", at="Raider 4", next=True, ask=True)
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
