"""Each question put to Sickbay and to icepool, at its usual size and at ten times that."""

import multiprocessing
from collections.abc import Callable
from functools import partial
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from time import perf_counter
from typing import NamedTuple

import numpy  # noqa: F401 (loaded off the clock, as icepool is)
from icepool import d

from benchmarks import icepool_programs as peer
from benchmarks.measure import report_peak
from sickbay import Campaign

PATIENCE = 60  # seconds, after which icepool is stopped
ROUNDS = 5  # icepool sits out the rest once its runs add up to PATIENCE


class Question(NamedTuple):
    title: str
    rules: str
    fields: dict[str, object]
    kind: str
    program: Callable[[], dict[str, float]]
    hits: tuple[str, int] | None = None

    def asker(self, path: Path | None = None) -> Callable[[], dict]:
        campaign = Campaign.new(self.rules, path)
        campaign.add("Ann", self.fields)
        ask = partial(getattr(campaign, f"odds_{self.kind}"), "Ann")
        return partial(ask, self.hits[0], times=self.hits[1]) if self.hits else ask

    def as_command(self, path: Path) -> tuple[object, ...]:
        self.asker(path)
        hits = (self.hits[0], "--times", self.hits[1]) if self.hits else ()
        return "odds", self.kind, "Ann", *hits, "--campaign", path


def _anthro_hits(times: int, hpm: int) -> Question:
    title, program = f"{times} hits of 4d12, HPM {hpm}", partial(peer.anthro_hits, 11, hpm, 4 @ d(12), times)
    return Question(title, "exp-classic", {"con": 11, "hpm": hpm}, "hit", program, ("4d12", times))


def _hyperlite_hits(times: int, score: int) -> Question:
    title, fields = f"{times} hits of 3D, scores of {score}", dict.fromkeys(("str", "agi", "end"), score)
    program = partial(peer.hyperlite_hits, (score,) * 3, 3, times)
    return Question(title, "hyperlite", fields, "hit", program, ("3D", times))


def _scrap(scale: int, hpm: int) -> Question:
    scores = {"awe": 4, "cha": 5, "con": 6, "dex": 6, "int": 5, "pstr": 4}
    scores = {name: scale * score for name, score in scores.items()}
    title, fields = (
        f"scrap, scores of {4 * scale}-{6 * scale}, HPM {hpm}",
        {"family": "robot", "hpm": hpm, **scores},
    )
    return Question(title, "exp-classic", fields, "scrap", partial(peer.scrap, tuple(scores.values()), hpm))


def _exp_lifespan(rules: str, score: int, hpm: int) -> Question:
    scores = dict.fromkeys(("awe", "cha", "dex", "int", "mstr", "pstr"), score)
    fields = {"genus": "feline", "age": 65, "con": 18, "hpm": hpm, **scores}
    program = partial(peer.exp_lifespan, score, 18, hpm, revised=rules == "exp-revised")
    return Question(f"lifespan, {rules}, scores of {score}", rules, fields, "lifespan", program)


def _hyperlite_lifespan(score: int) -> Question:
    fields = {"age": 30, **dict.fromkeys(("str", "agi", "end"), score)}
    program = partial(peer.hyperlite_lifespan, (score,) * 3)
    return Question(f"lifespan, hyperlite, scores of {score}", "hyperlite", fields, "lifespan", program)


QUESTIONS = (
    *(_anthro_hits(10, 200), _anthro_hits(100, 2000)),
    *(_hyperlite_hits(3, 12), _hyperlite_hits(30, 99)),
    *(_scrap(1, 8), _scrap(10, 80), _scrap(10, 2000)),
    *(_exp_lifespan("exp-classic", 12, 30), _exp_lifespan("exp-classic", 120, 300)),
    *(_exp_lifespan("exp-revised", 12, 30), _exp_lifespan("exp-revised", 120, 300)),
    *(_hyperlite_lifespan(9), _hyperlite_lifespan(90)),
)


Run = tuple[dict[str, float], float]  # an answer, and the seconds that it took


def _sickbay(number: int) -> Run:
    ask = QUESTIONS[number].asker()
    began = perf_counter()
    return ask()["outcomes"], perf_counter() - began


def _icepool(number: int) -> Run:
    began = perf_counter()
    return QUESTIONS[number].program(), perf_counter() - began


def _afresh(side: Callable[[int], Run], number: int) -> Run:
    """In a new interpreter, since both sides remember sums of dice. Its start-up is not timed."""
    with multiprocessing.get_context("spawn").Pool(1) as pool:
        return pool.apply_async(side, (number,)).get(PATIENCE)


def _race(number: int) -> tuple[float, float, float | None]:
    """Both medians and the gap between the answers. They take turns, so that a busy moment falls on both."""
    ours, theirs, gap = [], [], None
    for _ in range(ROUNDS):
        answer, seconds = _afresh(_sickbay, number)
        ours.append(seconds)
        if sum(theirs) < PATIENCE:
            try:
                other, seconds = _afresh(_icepool, number)
                gap = peer.disagreement(answer, other)
            except multiprocessing.TimeoutError:
                seconds = PATIENCE
            theirs.append(seconds)
    return median(ours), median(theirs), gap


def _compare(number: int, question: Question) -> str:
    ours, theirs, gap = _race(number)
    met = (gap or 0) < 1e-9
    over, agreement = (">", "stopped") if gap is None else (" ", f"within {gap:.0e}")
    times = (
        f"{ours * 1e3:6.1f} ms, icepool {over}{theirs * 1e3:7,.1f} ms: {over}{theirs / ours:6,.1f}× as fast"
    )
    return f"{question.title:<38} {times}, {agreement}  target to agree: {'met' if met else 'MISSED'}"


def run() -> None:
    for number, question in enumerate(QUESTIONS):
        print(_compare(number, question), flush=True)
    with TemporaryDirectory() as folder:
        commands = [one.as_command(Path(folder, str(number))) for number, one in enumerate(QUESTIONS)]
        report_peak("any of these as a process, peak memory", commands, 200)
