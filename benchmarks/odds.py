"""Each question put to Sickbay and to icepool; then larger ones, against Sickbay's own usual size."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from time import perf_counter
from typing import NamedTuple

from icepool import d

from benchmarks import icepool_programs as peer
from benchmarks.measure import report, report_peak, side_by_side, timed
from sickbay import Campaign


class Question(NamedTuple):
    rules: str
    fields: dict[str, object]
    kind: str
    amount: str = ""
    times: int = 1

    def asker(self, path: Path | None = None) -> Callable[[], dict]:
        campaign = Campaign.new(self.rules, path)
        campaign.add("Ann", self.fields)
        ask = partial(getattr(campaign, f"odds_{self.kind}"), "Ann")
        return partial(ask, self.amount, times=self.times) if self.amount else ask

    def as_command(self, path: Path) -> tuple[object, ...]:
        self.asker(path)
        hits = (self.amount, "--times", self.times) if self.amount else ()
        return "odds", self.kind, "Ann", *hits, "--campaign", path


def _robot(scores: tuple[int, ...], hpm: int) -> Question:
    attributes = dict(zip(("awe", "cha", "con", "dex", "int", "pstr"), scores, strict=True))
    return Question("exp-classic", {"family": "robot", "hpm": hpm, **attributes}, "scrap")


def _feline(rules: str, score: int, con: int, hpm: int) -> Question:
    attributes = dict.fromkeys(("awe", "cha", "dex", "int", "mstr", "pstr"), score)
    return Question(rules, {"genus": "feline", "age": 65, "con": con, "hpm": hpm, **attributes}, "lifespan")


def _adventurer(score: int, *asked: object) -> Question:
    return Question("hyperlite", {"age": 30, "str": score, "agi": score, "end": score}, *asked)


# The question, icepool's program for it, and the least that we should beat it by if it is slow.
USUAL = {
    "ten 4d12 hits on HPM 200": (
        Question("exp-classic", {"con": 11, "hpm": 200}, "hit", "4d12", 10),
        lambda: peer.anthro_hits(11, 200, 4 @ d(12), 10),
        20,
    ),
    "three 3D hits on 12/12/12": (
        _adventurer(12, "hit", "3D", 3),
        lambda: peer.hyperlite_hits((12,) * 3, 3, 3),
        20,
    ),
    "scrap, HPM 8": (_robot((4, 5, 6, 6, 5, 4), 8), lambda: peer.scrap((4, 5, 6, 6, 5, 4), 8), 1000),
    "lifespan, exp-classic": (
        _feline("exp-classic", 12, 18, 30),
        lambda: peer.exp_lifespan(12, 18, 30, revised=False),
        20,
    ),
    "lifespan, exp-revised": (
        _feline("exp-revised", 12, 18, 30),
        lambda: peer.exp_lifespan(12, 18, 30, revised=True),
        20,
    ),
    "lifespan, hyperlite": (_adventurer(9, "lifespan"), lambda: peer.hyperlite_lifespan((9, 9, 9)), 20),
}
LARGE = {
    "a hundred 4d12 hits on HPM 2,000": (
        Question("exp-classic", {"con": 11, "hpm": 2000}, "hit", "4d12", 100),
        "ten 4d12 hits on HPM 200",
    ),
    "thirty 3D hits on 99/99/99": (_adventurer(99, "hit", "3D", 30), "three 3D hits on 12/12/12"),
    "scrap, HPM 80": (_robot((40, 50, 60, 60, 50, 40), 80), "scrap, HPM 8"),
    "scrap, HPM 2,000": (_robot((40, 50, 60, 60, 50, 40), 2000), "scrap, HPM 8"),
    "lifespan, exp-classic, scores of 120": (_feline("exp-classic", 120, 18, 300), "lifespan, exp-classic"),
    "lifespan, exp-revised, scores of 120": (_feline("exp-revised", 120, 180, 300), "lifespan, exp-revised"),
    "lifespan, hyperlite, scores of 90": (_adventurer(90, "lifespan"), "lifespan, hyperlite"),
}


def run() -> None:
    for title, (question, program, target) in USUAL.items():
        ask = question.asker()
        ours = median(timed(ask) for _ in range(11))
        began = perf_counter()
        answer = program()
        theirs, gap = perf_counter() - began, peer.disagreement(ask()["outcomes"], answer)
        met = gap < 1e-9 and (theirs < 0.5 or theirs / ours >= target)
        times = f"{ours * 1e3:6.1f} ms, icepool {theirs * 1e3:8,.0f} ms: {theirs / ours:7,.0f}× faster"
        verdict = f"target {f'{target:,}×' if theirs >= 0.5 else 'to agree'}: {'met' if met else 'MISSED'}"
        print(f"{title:<28} {times}, within {gap:.0e}  {verdict}", flush=True)

    for title, (question, usual) in LARGE.items():
        pair = (partial(timed, one.asker()) for one in (question, USUAL[usual][0]))
        report(f"{title} / usual size", *side_by_side(*pair, 5), None)

    with TemporaryDirectory() as folder:
        everything = enumerate(question for question, *_ in (USUAL | LARGE).values())
        commands = [question.as_command(Path(folder, f"{number}.sickbay")) for number, question in everything]
        report_peak("any of these as a process, peak memory", commands, 200)
