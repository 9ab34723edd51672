"""A process that plays batches for another, until that one closes its input or is gone."""

import os
import pickle
import sys
from contextlib import suppress

from sickbay.forecast.batches import READY, Job


def main() -> None:
    if sys.platform != "win32":
        with suppress(OSError):
            os.nice(5)  # so that the table goes first
    replies = os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)  # whatever else is printed stays out of the replies
    with suppress(EOFError, OSError):
        replies.write(READY)
        replies.flush()
        job: Job = pickle.load(sys.stdin.buffer)
        game = job.game_type(job.house)
        while True:
            pickle.dump(job.play(game, pickle.load(sys.stdin.buffer)), replies)
            replies.flush()


if __name__ == "__main__":
    main()
