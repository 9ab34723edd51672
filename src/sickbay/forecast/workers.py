"""Batches on every core.

multiprocessing would start each worker by running the user's own script again, or by forking a server
with its threads. These are plain interpreters that import Sickbay alone, on every system alike.
"""

import os
import pickle
import subprocess
import sys
from collections import deque
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from itertools import islice
from queue import SimpleQueue

from sickbay.core.errors import SickbayError
from sickbay.forecast.batches import Batch, Job
from sickbay.forecast.fight import Ending

_BATCHES_AHEAD = 3  # for each worker, so that none of them waits for the slowest


def every_core() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


class Workers:
    def __init__(self) -> None:
        self._processes: list[subprocess.Popen[bytes]] = []
        self._idle: SimpleQueue[subprocess.Popen[bytes]] = SimpleQueue()
        self._waiters = ThreadPoolExecutor(every_core())

    def start(self, cores: int) -> None:
        for _ in range(cores):
            process = subprocess.Popen(
                [sys.executable, "-P", "-m", "sickbay.forecast.worker"],
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=subprocess.DEVNULL,
                env={**os.environ, "PYTHONPATH": os.pathsep.join(map(os.path.abspath, sys.path))},
                start_new_session=True,  # Ctrl-C is for the one who asked
            )
            self._processes.append(process)

    def play(self, job: Job, batches: Iterator[Batch]) -> Iterator[tuple[Batch, list[Ending]]]:
        """In the order of the batches, which are taken only a few ahead."""
        asked = (self._waiters.submit(self._played, batch) for batch in batches)
        try:
            for process in self._processes:
                _send(job, process)
                self._idle.put(process)
            ahead = deque(islice(asked, len(self._processes) * _BATCHES_AHEAD))
            while ahead:
                yield ahead.popleft().result()
                ahead.extend(islice(asked, 1))
        except (EOFError, OSError, pickle.UnpicklingError):
            raise SickbayError("The forecast was cut short: one of its processes ended. Try again.") from None

    def _played(self, batch: Batch) -> tuple[Batch, list[Ending]]:
        """By whichever worker is free, since a laptop's cores are not all as fast."""
        process = self._idle.get()
        assert process.stdout
        try:
            _send(batch, process)
            return batch, pickle.load(process.stdout)
        finally:
            self._idle.put(process)

    def close(self) -> None:
        for process in self._processes:
            process.kill()
        self._waiters.shutdown(cancel_futures=True)
        for process in self._processes:
            with suppress(OSError), process:  # which closes its pipes, and waits for it
                pass


def _send(message: Job | Batch, process: subprocess.Popen[bytes]) -> None:
    assert process.stdin
    pickle.dump(message, process.stdin)
    process.stdin.flush()
