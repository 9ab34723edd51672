"""Playing batch after batch until the estimates are sharp enough."""

from collections.abc import Generator, Iterator, Sequence
from contextlib import closing
from time import monotonic

from sickbay.core.character import Character
from sickbay.core.errors import SickbayError
from sickbay.core.game import Game
from sickbay.forecast.batches import Batch, Job, Played
from sickbay.forecast.estimates import ENOUGH, MOST_NEEDED, Forecast, Tally
from sickbay.forecast.fight import Setup
from sickbay.forecast.workers import Workers, usable_cores

_TOO_FEW_TO_SHARE = 8  # batches, which are over soon after workers would have started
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
            if isinstance(endings, SickbayError):
                raise endings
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
) -> Generator[tuple[Batch, Played], None, None]:
    """The first here, so that figures come at once, and a small question starts no process."""
    first = next(batches)
    endings = job.play(game, first)
    yield first, endings
    assert not isinstance(endings, SickbayError), "the first batch is always needed"
    with closing(Workers(game, job)) as workers:
        if most_fights * len(job.setups) > _TOO_FEW_TO_SHARE * len(endings):
            workers.start(usable_cores())
        yield from workers.play(batches)
