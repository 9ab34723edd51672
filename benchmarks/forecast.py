"""A forecast of five against eight: an attack against the d20 package, two cores against one, and memory."""

import os
import shutil
import sys
from functools import partial
from itertools import count
from pathlib import Path
from tempfile import TemporaryDirectory
from time import perf_counter

from benchmarks.measure import SICKBAY, on_a_copy, process, report, report_peak, side_by_side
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
    if rules == "cepheus":
        campaign.add(
            "Crew", {"upp": "9A9777", "age": 30, "skills": "Slug Rifle-1", "weapons": "rifle"}, count=5
        )
        campaign.add(
            "Guard", {"age": 25, "skills": "Slug Pistol-0", "weapons": "revolver"}, count=8, referee=True
        )
        campaign.apply("Crew 1", "mesh")
        return campaign
    for name, fields in EXP_PARTY.items():
        campaign.add(name, fields)
    campaign.add("Guard", {"genus": "canine", "age": 25, "hpm": 25}, count=8, referee=True)
    campaign.arm(list(EXP_PARTY), "rifle", {"damage": "3d6", "kind": "shoot", "skilled": True, "attacks": 1})
    campaign.arm("Guard*", "pike", {"damage": "1d10"})
    campaign.apply("Moss", "force-field", {"absorbs": 25})
    return campaign


def an_attack(rules: str, *, is_a_firefight: bool = False, fights: int = 150) -> float:
    """With its share of initiative, the clock and all else that a fight costs.

    In a firefight both sides have the same figures as without, so that it lasts about as long.
    """
    with five_against_eight(rules) as campaign:
        if is_a_firefight:
            campaign.house({"ammo": "on"})
            gun = {
                "kind": "shoot",
                "range": 20,
                "decay": 10,
                "magazine": 10,
                "malfunction": "jam",
                "accuracy": 100,
            }
            campaign.arm(list(EXP_PARTY), "rifle", {**gun, "damage": "3d6", "skilled": True})
            campaign.arm("Guard*", "rifle", {**gun, "damage": "1d10+5"})
            campaign.set("*", {"cover": 33})
        state = campaign._engine.state()
    terms = state.game.attacks.terms_type(**{"range": 22} if is_a_firefight else {})
    fight = Fight(state.game, Setup(tuple(state.characters), 0, None, 300, "random", terms), "1")
    began = perf_counter()
    attacks = sum(fight.played().attacks for _ in range(fights))
    return (perf_counter() - began) / attacks


def first_answer(path: Path) -> float:
    """A new process, up to the first estimate that it could show."""
    program = (
        "import os, sys; from sickbay.cli import forecast, main;"
        "forecast._sharpened = lambda *given: os._exit(0); main()"
    )
    return process(sys.executable, "-c", program, "forecast", "--fair", "Raider", "--campaign", path)


def a_fair_fight(folder: Path) -> None:
    process(SICKBAY, "new", "--rules", "exp-classic", "--sample", "--campaign", path := folder / "sample")
    with Campaign.open(shutil.copy(path, found := folder / "found")) as campaign:
        size = campaign.forecast(fair="Raider", seed=1)["fair"]["count"]
        campaign.add("Raider", like="Raider", count=size, referee=True)
    seeds = count()
    pair = side_by_side(
        lambda: process(SICKBAY, "forecast", "--fair", "Raider", "--seed", next(seeds), "--campaign", path),
        lambda: process(SICKBAY, "forecast", "--seed", 1, "--campaign", found),
        7,
    )
    report(f"--fair for the sample party / a plain forecast of {size}", *pair, 0.5)
    pair = side_by_side(lambda: first_answer(path), on_a_copy(path, "hit", "Moss", "2d6"), 7)
    report("its first answer / hit, as processes", *pair, 10)


def run() -> None:
    for rules in games.BUILT_IN:
        pair = side_by_side(partial(an_attack, rules), d20_roll, ROUNDS)
        report(
            f'{rules}: an attack in a forecast / d20.roll("4d12")', *pair, None if rules == "cepheus" else 0.5
        )
    exp = partial(an_attack, "exp-classic")
    report(
        "an attack in cepheus / in exp-classic",
        *side_by_side(partial(an_attack, "cepheus"), exp, ROUNDS),
        1.25,
    )
    pair = side_by_side(partial(exp, is_a_firefight=True), exp, ROUNDS)
    report("an attack with range, cover and ammunition / without", *pair, 1.3)

    with TemporaryDirectory() as folder:
        a_fair_fight(Path(folder))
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
        for fights in (2_000, 40_000):
            report_peak(
                f"a forecast of {fights:,} fights, peak memory", [(*forecast, "--fights", fights)], None
            )
