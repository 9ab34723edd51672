"""A forecast of five against eight: an attack against the d20 package, two cores against one, and memory."""

import os
from pathlib import Path
from tempfile import TemporaryDirectory
from time import perf_counter

from benchmarks.measure import SICKBAY, process, report, report_peak, side_by_side
from benchmarks.terminal import d20_roll
from sickbay import Campaign, games
from sickbay.forecast.fight import Fight, Setup

ROUNDS = 15
EXP_PARTY = {
    "Tabitha": {"genus": "feline", "age": 20, "vocation": "mercenary", "level": 3, "hpm": 46, "dex": 15},
    "Moss": {"genus": "florian", "age": 88, "vocation": "veterinarian", "level": 5, "hpm": 41},
    "Bruna": {"genus": "ursidae", "age": 62, "vocation": "mechanic", "level": 2, "hpm": 54, "pstr": 18},
    "K'tha": {"family": "alien", "stages": "5,13,153,197,201", "age": 40, "level": 2, "hpm": 38},
    "Ferrule": {"family": "robot", "hpm": 32, "pstr": 14},
}


def five_against_eight(rules: str, path: Path | None = None) -> Campaign:
    campaign = Campaign.new(rules, path)
    if rules == "hyperlite":
        campaign.add("Crew", {"str": 9, "agi": 10, "end": 9, "age": 30}, count=5)
        campaign.add("Guard", {"age": 25}, count=8, referee=True)
        campaign.arm("Crew*", "rifle", {"damage": "3D", "needs": 7})
        campaign.arm("Guard*", "pistol", {"damage": "2D", "needs": 8})
        return campaign
    for name, fields in EXP_PARTY.items():
        campaign.add(name, fields)
    campaign.add("Guard", {"genus": "canine", "age": 25, "hpm": 25}, count=8, referee=True)
    campaign.arm(list(EXP_PARTY), "rifle", {"damage": "3d6", "kind": "shoot", "skilled": True, "attacks": 1})
    campaign.arm("Guard*", "pike", {"damage": "1d10"})
    campaign.apply("Moss", "force-field", {"absorbs": 25})
    return campaign


def an_attack(rules: str, count: int = 150) -> float:
    """With its share of initiative, the clock and all else that a fight costs."""
    with five_against_eight(rules) as campaign:
        state = campaign._engine.state()
    fight = Fight(state.game, Setup(tuple(state.characters), 0, None, 300, "random"), "1")
    began = perf_counter()
    attacks = sum(fight.played().attacks for _ in range(count))
    return (perf_counter() - began) / attacks


def run() -> None:
    for rules in games.RULE_SETS:
        pair = side_by_side(lambda rules=rules: an_attack(rules), d20_roll, ROUNDS)
        report(f'{rules}: an attack in a forecast / d20.roll("4d12")', *pair, 1)

    with TemporaryDirectory() as folder:
        five_against_eight("exp-classic", path := Path(folder, "fight")).close()
        forecast = ("forecast", "--seed", 1, "--campaign", path)
        pair = side_by_side(
            lambda: process(SICKBAY, *forecast, "--fights", 50),
            lambda: process(SICKBAY, "show", *forecast[3:]),
            7,
        )
        report("the first 50 fights / show, as processes", *pair, None)
        if hasattr(os, "sched_setaffinity") and len(cores := os.sched_getaffinity(0)) > 1:

            def on(how_many: int) -> float:
                os.sched_setaffinity(0, sorted(cores)[:how_many])
                try:
                    return process(SICKBAY, *forecast)
                finally:
                    os.sched_setaffinity(0, cores)

            two, one = side_by_side(lambda: on(2), lambda: on(1), 9)
            report(
                f"a whole forecast on two cores / one (so {one / two:.2f}× as fast)",
                two,
                one,
                round(1 / 1.7, 3),
            )
        for count in (2_000, 40_000):
            report_peak(
                f"a forecast of {count:,} fights, peak memory", [(*forecast, "--fights", count)], None
            )
