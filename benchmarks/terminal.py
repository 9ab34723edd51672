"""One hit: as a whole process against a bare Python, and in memory against the d20 package."""

import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory
from timeit import timeit

import d20

from benchmarks.measure import SICKBAY, on_a_copy, process, report, report_memory, side_by_side
from sickbay import Campaign, games
from sickbay.core.asking import Computer
from sickbay.core.character import Character
from sickbay.core.dice import parse_dice
from sickbay.core.turn import Turn

# Measured from a small parent, because a child's peak counts the memory that it was forked with.
_PEAK = (
    "import resource, subprocess, sys; subprocess.run(sys.argv[1:], check=True, capture_output=True);"
    "print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss"
    " * (1 if sys.platform == 'darwin' else 1024))"
)


def run() -> None:
    with TemporaryDirectory() as folder:
        path = Path(folder, "party.sickbay")
        with Campaign.new("exp-classic", path) as campaign:
            campaign.add("Guard", {"hpm": 40}, count=33)
        hit = ("hit", "Guard 1", "4d12")
        pair = side_by_side(on_a_copy(path, *hit), lambda: process(sys.executable, "-c", "pass"), 31)
        report("sickbay hit / python -c pass", *pair, 10)
        if sys.platform != "win32":
            peak = subprocess.check_output([sys.executable, "-c", _PEAK, SICKBAY, *hit, "--campaign", path])
            report_memory("sickbay hit, peak memory", int(peak), 60)

    game, computer = games.load("exp-classic"), Computer(1)
    # At 36 HPS, most blows of 4d12 take over half and leave her alive, so most need the shock roll.
    victim = game.create(
        Character(id=1, name="Tabitha"), {"con": 11, "hpm": 36}, Turn(computer), age_adjust=False
    )

    def whole_hit() -> None:
        turn = Turn(computer)
        game.hit(victim, turn.roll(victim, "damage", parse_dice("4d12"), "for damage"), "", turn)

    pair = side_by_side(
        lambda: timeit(whole_hit, number=2000) / 2000,
        lambda: timeit(lambda: d20.roll("4d12"), number=2000) / 2000,
        31,
    )
    report('a whole hit in memory / d20.roll("4d12")', *pair, 1)
