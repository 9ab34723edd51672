"""Timing two things against each other, and saying how that compares with a target."""

import shutil
import subprocess
import sys
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path
from time import perf_counter

SICKBAY = shutil.which("sickbay", path=Path(sys.executable).parent) or "sickbay"
Timed = Callable[[], float]
# Measured from a small parent, because a child's peak counts the memory that it was forked with.
_PEAK = (
    "import resource, subprocess as s, sys;"
    "assert s.run(sys.argv[2:], stdout=s.DEVNULL, stderr=s.DEVNULL).returncode == int(sys.argv[1]);"
    "print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss"
    " * (1 if sys.platform == 'darwin' else 1024))"
)


def timed(work: Callable[[], object]) -> float:
    began = perf_counter()
    work()
    return perf_counter() - began


def process(*command: object, status: int = 0) -> float:
    def run() -> None:
        done = subprocess.run(list(map(str, command)), capture_output=True)
        assert done.returncode == status, done.stderr

    return timed(run)


def on_a_copy(campaign: Path, *arguments: object) -> Timed:
    """A whole `sickbay` process, each time on the campaign as it first was."""

    def once() -> float:
        copy = shutil.copy(campaign, campaign.with_suffix(".copy"))
        return process(SICKBAY, *arguments, "--campaign", copy)

    return once


def side_by_side(ours: Timed, peer: Timed, rounds: int) -> tuple[float, float]:
    """They take turns, so that a busy moment falls on both. This is the round with the median ratio."""
    pairs = [(ours(), peer()) for _ in range(rounds)]
    return sorted(pairs, key=lambda pair: pair[0] / pair[1])[rounds // 2]


def _duration(seconds: float) -> str:
    return f"{seconds * 1e6:.1f} µs" if seconds < 1e-3 else f"{seconds * 1e3:,.1f} ms"


def _verdict(figure: float, target: float | None, unit: str) -> str:
    return "" if target is None else f"target {target:g}{unit}: {'met' if figure <= target else 'MISSED'}"


def report(what: str, ours: float, peer: float, target: float | None) -> None:
    times = f"{_duration(ours):>11} / {_duration(peer):>11}"
    print(f"{what:<58} {times} = {ours / peer:5.2f}×  {_verdict(ours / peer, target, '×')}", flush=True)


def report_memory(what: str, size_in_bytes: int, target_mb: int | None) -> None:
    megabytes = size_in_bytes / 2**20
    print(f"{what:<58} {megabytes:8.1f} MB  {_verdict(megabytes, target_mb, ' MB')}", flush=True)


def report_peak(
    what: str, commands: Iterable[Sequence[object]], target_mb: int | None, status: int = 0
) -> None:
    """The most that any of these `sickbay` processes takes. Windows has no `resource` to ask."""
    if sys.platform != "win32":
        lines = ([sys.executable, "-c", _PEAK, str(status), SICKBAY, *map(str, one)] for one in commands)
        report_memory(what, max(int(subprocess.check_output(line)) for line in lines), target_mb)
