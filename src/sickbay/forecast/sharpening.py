"""Playing batch after batch until the estimates are sharp enough."""

from collections.abc import Generator, Iterator, Sequence
from contextlib import closing
from itertools import islice
from time import monotonic

from sickbay.core.character import Character
from sickbay.core.game import Game
from sickbay.forecast.batches import Batch, Job
from sickbay.forecast.estimates import ENOUGH, MOST_NEEDED, Forecast, Tally
from sickbay.forecast.fight import Ending, Setup
from sickbay.forecast.workers import Workers, every_core

_PLAYED_HERE = 4  # batches, in about the time that workers take to start
_SECONDS_BETWEEN_ESTIMATES = 0.2


def forecasts(
    game: Game[Character], setups: Sequence[Setup], fights: int | None, seed: int, last_id: int
) -> Generator[Forecast, None, None]:
    """Each sharper than the last. The final one depends on the seed alone. Closing it stops the work."""
    job = Job(type(game), game.house, tuple(setups), seed)
    tallies = [Tally(game, setup.fighters, last_id) for setup in setups]
    progress = [0.0] * len(setups)

    asked, played_out = [0] * len(setups), [0] * len(setups)  # batches

    def fights_asked(at: int) -> float:
        return asked[at] * (tallies[at].fights / played_out[at] if played_out[at] else 1)

    def batches() -> Iterator[Batch]:
        """The size with the fewest fights goes next, so that the whole curve sharpens together."""
        while unfinished := [at for at, done in enumerate(progress) if done < 1]:
            at = min(unfinished, key=fights_asked)
            asked[at] += 1
            yield Batch(at, asked[at])

    told_at = monotonic() - _SECONDS_BETWEEN_ESTIMATES
    with closing(_played(game, job, batches(), fights or MOST_NEEDED)) as played:
        for (at, _), endings in played:
            if progress[at] == 1:
                continue
            tally = tallies[at]
            played_out[at] += 1
            tally.add(endings[: fights - tally.fights] if fights else endings)
            # A margin shrinks with the square root of the number of fights.
            done = tally.fights / fights if fights else min(1, (ENOUGH / tally.margin) ** 2)
            progress[at] = max(progress[at], done)
            if min(progress) == 1:
                break
            if monotonic() - told_at >= _SECONDS_BETWEEN_ESTIMATES:
                yield Forecast(
                    tuple(one.estimate() for one in tallies if one.fights), sum(progress) / len(progress)
                )
                told_at = monotonic()
    yield Forecast(tuple(tally.estimate() for tally in tallies), 1)


def _played(
    game: Game[Character], job: Job, batches: Iterator[Batch], most_fights: int
) -> Generator[tuple[Batch, list[Ending]], None, None]:
    """The first here, so that figures come at once, and a small question starts no process."""
    first = next(batches)
    endings = job.play(game, first)
    yield first, endings
    is_large = most_fights * len(job.setups) > 2 * _PLAYED_HERE * len(endings)
    with closing(Workers()) as workers:
        workers.start(every_core() if is_large else 0)
        for batch in islice(batches, _PLAYED_HERE - 1 if is_large else None):
            yield batch, job.play(game, batch)
        yield from workers.play(job, batches)
