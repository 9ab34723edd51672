"""Cost follows the events, not the span."""

from functools import partial
from pathlib import Path
from statistics import mean
from tempfile import TemporaryDirectory

from benchmarks.measure import on_a_copy, report, side_by_side, timed
from sickbay import Campaign, games

AGELESS = {
    "cannot fail": {"genus": "feline", "age": 65, "con": 40, "hpm": 50},
    "lives for seconds": {
        "family": "alien",
        "stages": "2,3,8,12,13",
        "age_unit": "seconds",
        "age": 2,
        "con": 40,
    },
    "lives 88,000 years": {"family": "alien", "stages": "900,4000,60000,85000,88001", "age": 20, "con": 25},
}


def crowd(rules: str, count: int, path: Path | None = None) -> Campaign:
    """Young adults, who nearly all live through every category and die of old age within the century."""
    campaign = Campaign.new(rules, path)
    own = {} if not rules.startswith("exp") else {"genus": "feline", "con": "2d6+8"}
    campaign.add("Guard", {"age": "1d20+18", **own}, count=count, seed=1)
    return campaign


def _century(rules: str, count: int) -> float:
    """The mean over 500 characters' worth, so that each size meets as much of the machine's noise."""
    return mean(timed(partial(crowd(rules, count).wait, "100y", seed=1)) for _ in range(500 // count))


def run() -> None:
    with TemporaryDirectory() as folder:
        for rules in games.BUILT_IN:
            path = Path(folder, f"{rules}.sickbay")
            crowd(rules, 50, path).close()
            pair = side_by_side(on_a_copy(path, "wait", "100y"), on_a_copy(path, "hit", "Guard 1", "2d6"), 11)
            report(f"{rules}: wait 100y for 50 / hit, as processes", *pair, 3)
            pair = side_by_side(partial(_century, rules, 500), partial(_century, rules, 50), 15)
            report(f"{rules}: 500 characters / 50, in memory", *pair, 12)

        for number, (who, fields) in enumerate(AGELESS.items()):
            path = Path(folder, f"{number}.sickbay")
            with Campaign.new("exp-classic", path) as campaign:
                campaign.add("Old", fields)
                events = len(campaign.wait("100000y", seed=1)["events"])
                campaign.undo()
            pair = side_by_side(on_a_copy(path, "wait", "100000y"), on_a_copy(path, "hit", "Old", 1), 5)
            report(f"wait 100000y, {who} ({events} events) / hit", *pair, None)
