"""A process that plays batches for another, until that one closes its input or is gone."""

import os
import pickle
import sys
from contextlib import suppress

from sickbay.forecast.batches import Job


def main() -> None:
    if sys.platform != "win32":
        os.nice(5)  # so that the table goes first
    with suppress(EOFError, OSError):
        job: Job = pickle.load(sys.stdin.buffer)
        game = job.game_type(job.house)
        while True:
            pickle.dump(job.play(game, pickle.load(sys.stdin.buffer)), sys.stdout.buffer)
            sys.stdout.buffer.flush()


if __name__ == "__main__":
    main()
