"""One hit: as a whole process against a bare Python, and in memory against the d20 package."""

import sys
from pathlib import Path
from tempfile import TemporaryDirectory
from timeit import timeit

import d20

from benchmarks.measure import Timed, on_a_copy, process, report, report_peak, side_by_side
from sickbay import Campaign, games
from sickbay.core.amounts import parse_dice
from sickbay.core.asking import Computer
from sickbay.core.character import Character
from sickbay.core.context import Context
from sickbay.mechanics.keying import created

ROUNDS = 31
# At 36 HPS, most blows of 4d12 take over half and leave her alive, so most need the shock roll.
VICTIM = {"con": 11, "hpm": 36}


def run() -> None:
    with TemporaryDirectory() as folder:
        hit = ("hit", "Guard 1", "4d12")
        for rules in games.BUILT_IN:
            with Campaign.new(rules, path := Path(folder, rules)) as campaign:
                campaign.add("Guard", {"hpm": 40} if rules.startswith("exp") else {}, count=33)
            pair = side_by_side(on_a_copy(path, *hit), lambda: process(sys.executable, "-c", "pass"), ROUNDS)
            report(f"{rules}: sickbay hit / python -c pass", *pair, 10)
        report_peak("sickbay hit, peak memory", [(*hit, "--campaign", path)], 60)

    report('the rule alone / d20.roll("4d12")', *side_by_side(_rule_alone, d20_roll, ROUNDS), 1)
    report(
        'a whole Campaign.hit in memory / d20.roll("4d12")',
        *side_by_side(_hits_among(20), d20_roll, ROUNDS),
        None,
    )
    pair = side_by_side(_hits_among(2000), _hits_among(20), ROUNDS)
    report("Campaign.hit on a roster of 2,000 / of 20", *pair, 1.5)


def d20_roll() -> float:
    return timeit(lambda: d20.roll("4d12"), number=2000) / 2000


def _rule_alone() -> float:
    game, computer = games.load("exp-classic"), Computer(1)
    victim = created(game, Character(id=1, name="Tabitha"), VICTIM, Context(game, computer))

    def hit() -> None:
        context = Context(game, computer)
        game.hit(victim, context.roll(victim, "damage", parse_dice("4d12"), "for damage"), "", context)

    return timeit(hit, number=2000) / 2000


def _hits_among(characters: int) -> Timed:
    """With its history, its words and its reply, on someone tough enough to take a long run of them."""
    campaign = Campaign.new("exp-classic")
    for mob in "Guard", "Rat":
        campaign.add(mob, {"hpm": 100_000}, count=characters // 2)

    def hits() -> float:
        campaign.set("Guard 7", {"hps": 100_000})
        return timeit(lambda: campaign.hit("Guard 7", "4d12"), number=500) / 500

    return hits
