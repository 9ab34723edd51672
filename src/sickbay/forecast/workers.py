"""Batches on several cores. Any batch that no worker can play is played in the asking process.

These are plain interpreters that import Sickbay alone. docs/forecast.md says why they are no library's pool.
"""

import os
import pickle
import subprocess
import sys
from collections import deque
from collections.abc import Iterator
from concurrent.futures import Future, wait
from contextlib import suppress
from itertools import islice
from queue import SimpleQueue
from threading import Thread

from sickbay.core import limits
from sickbay.core.character import Character
from sickbay.core.game import Game
from sickbay.core.stopping import stop_if_unwanted
from sickbay.forecast.batches import READY, Batch, Job, Played

_BATCHES_AHEAD = 3  # for each worker, so that none of them waits for the slowest
_SECONDS_BETWEEN_LOOKS = 0.05

Process = subprocess.Popen[bytes]
Task = tuple[Batch, Future[Played | None]]


def usable_cores() -> int:
    """Python itself heeds PYTHON_CPU_COUNT only from 3.13."""
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    with suppress(ValueError):
        if (stated := int(os.environ.get("PYTHON_CPU_COUNT", ""))) > 0:
            cores = stated
    return min(cores, limits.WORKERS)


def _launched() -> Process:
    """Ctrl-C is for the one who asked, so it has a process group of its own.

    It stays in the session, because Linux shares the processor among sessions before it looks at `nice`.
    """
    flags = 0
    if sys.platform == "win32":
        flags = subprocess.CREATE_NEW_PROCESS_GROUP | subprocess.BELOW_NORMAL_PRIORITY_CLASS
    return subprocess.Popen(
        [sys.executable or "", "-P", "-m", "sickbay.forecast.worker"],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=subprocess.DEVNULL,
        env={**os.environ, "PYTHONPATH": os.pathsep.join(map(os.path.abspath, sys.path))},
        process_group=0,
        creationflags=flags,
    )


class Workers:
    def __init__(self, game: Game[Character], job: Job) -> None:
        self._game, self._job = game, job
        self._processes: list[Process] = []
        self._ready: set[Process] = set()
        self._tasks: SimpleQueue[Task | None] = SimpleQueue()

    def start(self, number: int) -> None:
        with suppress(OSError, RuntimeError):  # no interpreter, or no room for a process or a thread
            for _ in range(number):
                self._processes.append(process := _launched())
                Thread(target=self._tend, args=(process,), daemon=True).start()

    def play(self, batches: Iterator[Batch]) -> Iterator[tuple[Batch, Played]]:
        """In the order of the batches, which are taken only a few ahead."""
        ahead: deque[Task] = deque()
        while True:
            for batch in islice(batches, max(0, len(self._ready) * _BATCHES_AHEAD - len(ahead))):
                ahead.append((batch, Future()))
                self._tasks.put(ahead[-1])
            if ahead:
                batch, reply = ahead.popleft()
                yield batch, self._awaited(reply) or self._job.play(self._game, batch)
            elif here := next(batches, None):
                yield here, self._job.play(self._game, here)
            else:
                return

    def _awaited(self, reply: Future[Played | None]) -> Played | None:
        while True:
            stop_if_unwanted()
            if wait([reply], _SECONDS_BETWEEN_LOOKS if self._ready else 0).done:
                return reply.result()
            if not self._ready:
                return None

    def _tend(self, process: Process) -> None:
        """Give a worker a batch whenever it is free, since a laptop's cores are not all as fast."""
        assert process.stdout
        task = None
        # Whatever goes wrong, its batch is played by the asker, where a fault in the rules shows as itself.
        with suppress(Exception), process:
            try:
                if any(line.endswith(READY) for line in process.stdout):
                    _send(self._job, process)
                    self._ready.add(process)
                    while task := self._tasks.get():
                        _send(task[0], process)
                        task[1].set_result(pickle.load(process.stdout))
            finally:
                self._ready.discard(process)
                if task:
                    task[1].set_result(None)
                process.kill()

    def close(self) -> None:
        for process in self._processes:
            process.kill()
            self._tasks.put(None)
        for process in self._processes:
            process.wait()


def _send(message: Job | Batch, process: Process) -> None:
    assert process.stdin
    pickle.dump(message, process.stdin)
    process.stdin.flush()
