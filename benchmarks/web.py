"""From the referee's action to all phones updated, with 50 characters and 8 phones on loopback."""

import json
import os
import re
import shutil
import subprocess
import sys
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import ExitStack, closing, contextmanager
from http.client import HTTPConnection, HTTPResponse
from itertools import count
from pathlib import Path
from statistics import quantiles
from tempfile import TemporaryDirectory
from time import sleep
from urllib.parse import urlencode, urlsplit
from urllib.request import urlopen

import psutil
from playwright.sync_api import Browser, sync_playwright

from benchmarks.measure import SICKBAY, report, report_memory, timed
from sickbay import Campaign

PHONES, CHARACTERS, ROUNDS, ACTIONS = 8, 50, 300, 10_000
Action = Callable[[int], float]

_NOW = "performance.timeOrigin + performance.now()"
_WATCH = f"""() => {{
    window.updated = new Promise(done => new MutationObserver((_, observer) => {{
        observer.disconnect(); done({_NOW});
    }}).observe(document.querySelector("main"), {{subtree: true, childList: true, characterData: true}}));
}}"""
_HIT = f"""([who, amount]) => {{
    const box = document.querySelector(`#card-${{who}} input`);
    if (box) box.checked = true;
    document.querySelector("#amount").value = amount;
    const began = {_NOW};
    document.querySelector("#hit").requestSubmit();
    return began;
}}"""
_AIM = """() => {
    const attackers = document.querySelector("#attacker").value.split(" ");
    const boxes = [...document.querySelectorAll(".card input")];
    boxes.find(box => !attackers.includes(box.value)).click();
}"""
_ATTACK = f"""() => {{
    const began = {_NOW};
    document.querySelector("#attack").requestSubmit();
    return began;
}}"""


def _blow(number: int) -> tuple[int, int]:
    """Never the same amount twice running, so that the echo changes its page too."""
    return number % CHARACTERS + 1, number % 3 + 1


@contextmanager
def _serving(*command: object) -> Iterator[tuple[str, psutil.Process]]:
    with subprocess.Popen(list(map(str, command)), stdout=subprocess.PIPE) as child:
        try:
            yield json.loads(child.stdout.readline())["url"], psutil.Process(child.pid)
        finally:
            child.terminate()


class Wire:
    """Plain HTTP clients, which leave out the browsers' share of the time."""

    def __init__(self, link: str, stack: ExitStack) -> None:
        self.link, self._stack, self._ids = link, stack, count()
        self._referee = self._connect()
        self._streams: list[HTTPResponse] = []

    def _connect(self) -> HTTPConnection:
        return self._stack.enter_context(closing(HTTPConnection(urlsplit(self.link).netloc)))

    def post(self, path: str, **form: object) -> str:
        headers = {
            "Content-Type": "application/x-www-form-urlencoded",
            "X-Request-Id": f"{id(self)}-{next(self._ids)}",
        }
        self._referee.request("POST", urlsplit(self.link).path + path, urlencode(form).encode(), headers)
        response = self._referee.getresponse()
        assert response.status == 200
        return response.read().decode()

    def listen(self, link: str) -> None:
        connection = self._connect()
        connection.request("GET", link[link.index("/", 8) :])
        self._streams.append(connection.getresponse())
        self._next_message(self._streams[-1])

    def _next_message(self, stream: HTTPResponse) -> None:
        while not b"".join(iter(stream.readline, b"\n")).startswith(b"data: <"):
            pass  # a heartbeat

    def action(self, number: int) -> float:
        def hit_and_hear() -> None:
            self.post("do/hit", **dict(zip(("who", "amount"), _blow(number), strict=True)))
            for stream in self._streams:
                self._next_message(stream)

        return timed(hit_and_hear)


def _in_browser(
    browser: Browser, referee_link: str, phone_links: list[str], *, attacks: bool = False
) -> Action:
    def opened(link: str, width: int, height: int):
        page = browser.new_context(viewport={"width": width, "height": height}).new_page()
        with page.expect_response(lambda response: "/stream" in response.url):
            page.goto(link)
        return page

    referee, phones = opened(referee_link, 1366, 768), [opened(link, 360, 740) for link in phone_links]

    def action(number: int) -> float:
        sleep(0.25)  # all these pages share one machine's cores: let the last action's drawing end
        if attacks:
            referee.wait_for_function("() => !document.querySelector('.card input:checked')")
            referee.evaluate(_AIM)
            referee.locator("#attack-odds:not(.stale) .to-hit").wait_for()
        for phone in phones:
            phone.evaluate(_WATCH)
        began = referee.evaluate(_ATTACK if attacks else _HIT, list(_blow(number)))
        return (max(phone.evaluate("window.updated") for phone in phones) - began) / 1000

    return action


def _p95s(ours: Action, peer: Action, rounds: int) -> tuple[float, ...]:
    samples = [(ours(number), peer(number)) for number in range(rounds + 10)][10:]
    return tuple(quantiles(times, n=20)[-1] for times in zip(*samples, strict=True))


def _table(path: Path, characters: int, stack: ExitStack) -> tuple[str, psutil.Process]:
    with Campaign.new("exp-classic", path) as campaign:
        fields = {"genus": "feline", "age": 30, "hpm": 5000, "visible": "full"}
        campaign.add("Player", fields, count=PHONES)
        for mob in "Guard", "Rat":
            campaign.add(mob, fields, count=(characters - PHONES) // 2, referee=True)
    return stack.enter_context(
        _serving(SICKBAY, "serve", "--json", "--no-browser", "--port", 0, "--campaign", path)
    )


def _large_rosters(folder: Path) -> None:
    with ExitStack() as stack:
        wires = [Wire(_table(folder / str(size), size, stack)[0], stack) for size in (1100, 950)]
        for wire in wires:
            wire.listen(f"{wire.link}stream")
        pair = _p95s(*(wire.action for wire in wires), ROUNDS)
        report("p95 on the wire, 1,100 characters / 950", *pair, 1.5)


def _heavy_odds(folder: Path) -> None:
    with Campaign.new("hyperlite", path := folder / "odds") as campaign:
        campaign.add("Giant", dict.fromkeys(("str", "agi", "end"), 99), count=PHONES)
    with (
        _serving(SICKBAY, "serve", "--json", "--no-browser", "--port", 0, "--campaign", path) as (
            link,
            server,
        ),
        ThreadPoolExecutor(PHONES) as phones,
    ):
        urls = (f"{link}odds?who={who + 1}&amount=5D&times=20" for who in range(PHONES))
        asked, peak = [phones.submit(lambda url: urlopen(url).close(), url) for url in urls], 0
        while wait(asked, timeout=0.01).not_done:
            peak = max(peak, server.memory_info().rss)
        for request in asked:
            request.result()
    report_memory(f"server with {PHONES} heavy odds at once, peak memory", peak, 300)


def _phone_links(table: str, stack: ExitStack) -> list[str]:
    return re.findall(r'href="(http[^"]+)"', Wire(table, stack).post("players"))


@contextmanager
def _chromium() -> Iterator[Browser]:
    path = os.environ.get("SICKBAY_CHROMIUM") or shutil.which("chromium")
    with (
        sync_playwright() as playwright,
        closing(playwright.chromium.launch(executable_path=path)) as browser,
    ):
        yield browser


def _attacks(folder: Path, echo: str) -> None:
    """Every turn is played. Of ten actions, two are by a mob of 21, and one ends the unit."""
    with ExitStack() as stack:
        table, _ = _table(path := folder / "fight", CHARACTERS, stack)
        with Campaign.open(path) as campaign:
            campaign.arm(["Player*", "Guard*", "Rat*"], "pistol", {"damage": "1d4", "kind": "shoot"})
            campaign.initiative()
        browser = stack.enter_context(_chromium())
        ours = _in_browser(browser, table, _phone_links(table, stack), attacks=True)
        peer = _in_browser(browser, echo, [echo] * PHONES)
        report("p95 of an attack to all phones, in Chromium / echo page", *_p95s(ours, peer, ROUNDS // 3), 3)


def run() -> None:
    with TemporaryDirectory() as folder, ExitStack() as servers:
        _large_rosters(Path(folder))
        _heavy_odds(Path(folder))
        table, server = _table(Path(folder, "table"), CHARACTERS, servers)
        echo, _ = servers.enter_context(_serving(sys.executable, "-m", "benchmarks.echo"))
        phones = _phone_links(table, servers)

        _attacks(Path(folder), echo)
        with _chromium() as browser:
            ours, peer = _in_browser(browser, table, phones), _in_browser(browser, echo, [echo] * PHONES)
            report("p95 to all phones updated, in Chromium / echo page", *_p95s(ours, peer, ROUNDS // 3), 3)

        with ExitStack() as clients:
            ours, peer = Wire(table, clients), Wire(echo, clients)
            for phone in phones:
                ours.listen(f"{phone}stream")
                peer.listen(f"{echo}stream")
            ours.listen(f"{table}stream")
            peer.listen(f"{echo}stream")
            report(
                "p95 on the wire alone, with no browsers / echo page",
                *_p95s(ours.action, peer.action, ROUNDS),
                None,
            )

            peak = 0
            for number in range(ACTIONS):
                ours.action(number)
                if number % 100 == 0:
                    urlopen(
                        f"{table}charts?who={_blow(number // 100)[0]}"
                    ).close()  # so that numpy counts too
                    peak = max(peak, server.memory_info().rss)
            report_memory(f"server over {ACTIONS:,} actions, peak memory", peak, 150)
