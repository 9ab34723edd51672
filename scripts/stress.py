"""Writers killed at random moments, and many writers at once. Usage: python -m scripts.stress [KILLS]

Every command hits two characters for 1, so a half-applied one would leave them unequal.
"""

import json
import sqlite3
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from functools import partial
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory
from urllib.request import Request, urlopen

from sickbay import Campaign

HPM = 100_000
SICKBAY = (sys.executable, "-m", "sickbay")
# It acknowledges each command only once the library has returned from it.
WRITER = """
import sys, sickbay
campaign = sickbay.Campaign.open(sys.argv[1])
while True:
    print(campaign.hit(["Ann", "Bob"], 1)["revision"], flush=True)
"""


def started(path: Path) -> Path:
    with Campaign.new("exp-classic", path) as campaign:
        campaign.add("Ann", {"hpm": HPM}), campaign.add("Bob", {"hpm": HPM})
    return path


def hits_in(path: Path) -> int:
    """How many hits the file holds, having checked that it is whole and agrees with its own history."""
    with Campaign.open(path) as campaign:
        roster, latest = campaign.show(), campaign.log(limit=1)["events"]
    hits = roster["revision"] - 2
    assert [one["hps"] for one in roster["characters"]] == [HPM - hits] * 2
    assert not hits or [event["revision"] for event in latest if event["type"] == "damage"] == [hits + 2] * 2
    with closing(sqlite3.connect(path)) as connection:
        assert connection.execute("PRAGMA integrity_check").fetchall() == [("ok",)]
        assert connection.execute("SELECT count(*) FROM commands").fetchone() == (hits + 2,)
    return hits


def kill_writers(path: Path, kills: int) -> tuple[int, int]:
    """Returns the hits that landed, and how many kills came in the middle of writing one."""
    random, mid_write, hits = Random(1), 0, 0
    for _ in range(kills):
        with subprocess.Popen([sys.executable, "-c", WRITER, path], stdout=subprocess.PIPE) as writer:
            first = writer.stdout.readline()
            time.sleep(random.uniform(0, 0.03))
            writer.kill()
            *acknowledged, _ = (first + writer.stdout.read()).split(b"\n")
        mid_write += Path(f"{path}-journal").exists()
        hits = hits_in(path)
        assert hits + 2 - int(acknowledged[-1]) in (0, 1)  # the last may have landed unacknowledged
    return hits, mid_write


def write_at_once(path: Path, writers: int, each: int) -> int:
    """Half at terminals and half on the web, with a backup now and then. Returns the hits that landed."""

    def at_a_terminal() -> None:
        subprocess.run(
            [*SICKBAY, "hit", "Ann", "Bob", "1", "--campaign", path], check=True, capture_output=True
        )

    def on_the_web(link: str) -> None:
        with urlopen(Request(f"{link}do/hit", b"who=1&who=2&amount=1", {"HX-Request": "true"})) as response:
            assert response.status == 200

    serve = [*SICKBAY, "serve", "--json", "--no-browser", "--port", "0", "--campaign", path]
    with subprocess.Popen(serve, stdout=subprocess.PIPE) as server, ThreadPoolExecutor(writers) as pool:
        try:
            ways = at_a_terminal, partial(on_the_web, json.loads(server.stdout.readline())["url"])
            for number, _ in enumerate(pool.map(lambda number: ways[number % 2](), range(writers * each))):
                if number % writers == 0:
                    with Campaign.open(path) as campaign:
                        assert hits_in(campaign.backup()) > number
        finally:
            server.terminate()
    return hits_in(path)


if __name__ == "__main__":
    kills = int(sys.argv[1]) if sys.argv[1:] else 500
    with TemporaryDirectory() as folder:
        hits, mid_write = kill_writers(started(Path(folder, "killed.sickbay")), kills)
        print(f"{kills} writers killed, {mid_write} in mid-write: the file is whole, with all {hits:,} hits.")
        hits = write_at_once(started(Path(folder, "shared.sickbay")), 12, 50)
        assert hits == 12 * 50
        print(f"12 writers at once, half on the web: all {hits} hits landed, and no lock failed.")
