"""One hit: as a whole process against a bare Python, and in memory against the d20 package."""

import sys
from pathlib import Path
from tempfile import TemporaryDirectory
from timeit import timeit

import d20

from benchmarks.measure import on_a_copy, process, report, report_peak, side_by_side
from sickbay import Campaign, games
from sickbay.core.amounts import parse_dice
from sickbay.core.asking import Computer
from sickbay.core.character import Character
from sickbay.core.context import Context


def run() -> None:
    with TemporaryDirectory() as folder:
        path = Path(folder, "party.sickbay")
        with Campaign.new("exp-classic", path) as campaign:
            campaign.add("Guard", {"hpm": 40}, count=33)
        hit = ("hit", "Guard 1", "4d12")
        pair = side_by_side(on_a_copy(path, *hit), lambda: process(sys.executable, "-c", "pass"), 31)
        report("sickbay hit / python -c pass", *pair, 10)
        report_peak("sickbay hit, peak memory", [(*hit, "--campaign", path)], 60)

    game, computer = games.load("exp-classic"), Computer(1)
    # At 36 HPS, most blows of 4d12 take over half and leave her alive, so most need the shock roll.
    victim = game.create(
        Character(id=1, name="Tabitha"), {"con": 11, "hpm": 36}, Context(computer), age_adjust=False
    )

    def whole_hit() -> None:
        context = Context(computer)
        game.hit(victim, context.roll(victim, "damage", parse_dice("4d12"), "for damage"), "", context)

    pair = side_by_side(
        lambda: timeit(whole_hit, number=2000) / 2000,
        lambda: timeit(lambda: d20.roll("4d12"), number=2000) / 2000,
        31,
    )
    report('a whole hit in memory / d20.roll("4d12")', *pair, 1)
