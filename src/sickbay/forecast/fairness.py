"""The most of a mob that a party can face. It doubles and then halves its way there, and plays each size only
until it is plain which side of the risk that lies on.
"""

from collections import Counter, defaultdict, deque
from collections.abc import Generator, Iterator, Sequence
from contextlib import closing
from math import log
from time import monotonic

from sickbay.core.character import Character
from sickbay.core.errors import SickbayError
from sickbay.core.game import Game
from sickbay.forecast.batches import Batch, Job, Played
from sickbay.forecast.estimates import Fair, Forecast, Tally
from sickbay.forecast.fight import Setup
from sickbay.forecast.workers import Workers, usable_cores

# Wald's sequential test, which errs once in a hundred about a size that lies two points from the risk.
_NEAR, _SURE = 0.02, log(99)
_MOST_FOR_A_SIZE = 3_000  # fights; one that is still open then is too near to tell
_LEAST_FOR_THE_ANSWER = 400  # so that its figures are worth showing
_ROUGH = 300  # a size that takes more is worth other cores
_SECONDS_BETWEEN_ESTIMATES = 0.2


def is_within(losses: int, fights: int, risk: float, most_fights: int) -> bool | None:
    """Whether the chance of a loss is at most the risk; None while that is open."""
    if fights >= most_fights or risk == 1 or (losses and not risk):
        return losses <= risk * fights
    low, high = max(risk - _NEAR, 1e-4), min(risk + _NEAR, 1 - 1e-4)
    evidence = losses * log(high / low) + (fights - losses) * log((1 - high) / (1 - low))
    return losses <= risk * fights if abs(evidence) >= _SURE else None


class _Search:
    """A size's fights are counted only while it is the one in question, so the seed alone decides."""

    def __init__(
        self, game: Game[Character], job: Job, side: str, risk: float, most_fights: int, last_id: int
    ) -> None:
        self._game, self._job, self._last_id = game, job, last_id
        self._side, self._risk, self._most_fights = side, risk, most_fights
        self._tallies: dict[int, Tally] = {}
        self._uncounted = defaultdict[int, deque[Played]](deque)
        self._asked = Counter[int]()
        self.fair, self._too_many = 0, len(job.setups) + 1
        self.size: int | None = 1  # the one in question

    def batches(self) -> Iterator[Batch]:
        while size := self.size:
            self._asked[size] += 1
            yield Batch(size - 1, self._asked[size])

    @property
    def is_rough(self) -> bool:
        return self.size not in self._tallies or self._tallies[self.size].fights < _ROUGH

    def take(self, batch: Batch, played: Played) -> None:
        self._uncounted[batch.setup + 1].append(played)
        while (size := self.size) and self._uncounted[size]:
            if isinstance(endings := self._uncounted[size].popleft(), SickbayError):
                raise endings
            if size not in self._tallies:
                self._tallies[size] = Tally(self._game, self._job.setups[size - 1].fighters, self._last_id)
            self._tallies[size].add(endings[: self._most_fights - self._tallies[size].fights])
            self._move_on()

    def _verdict(self, size: int) -> bool | None:
        tally = self._tallies.get(size)
        return (
            is_within(tally.losses(self._side), tally.fights, self._risk, self._most_fights)
            if tally
            else None
        )

    def _move_on(self) -> None:
        self.fair, self._too_many = 0, len(self._job.setups) + 1
        while self._too_many - self.fair > 1:
            is_open_ended = self._too_many > len(self._job.setups)
            size = (
                min(2 * self.fair or 1, self._too_many - 1)
                if is_open_ended
                else (self.fair + self._too_many) // 2
            )
            if (verdict := self._verdict(size)) is None:
                self.size = size
                return
            self.fair, self._too_many = (size, self._too_many) if verdict else (self.fair, size)
        least = min(_LEAST_FOR_THE_ANSWER, self._most_fights)
        self.size = self.fair if self.fair and self._tallies[self.fair].fights < least else None

    def forecast(self) -> Forecast:
        """Until it is over, the count is the best guess so far."""
        estimates = {size: self._tallies[size].estimate() for size in sorted(self._tallies)}
        count, progress = self.fair, 1.0
        if self.size:
            count = (
                self.size
                if self.size in estimates and estimates[self.size].losses[self._side] <= self._risk
                else count
            )
            progress = min(0.95, sum(one.fights for one in estimates.values()) / (1.5 * _MOST_FOR_A_SIZE))
        fair = Fair(count, self._risk, is_capped=count == len(self._job.setups))
        return Forecast(tuple(estimates.values()), progress, counts=tuple(estimates), fair=fair)


def fair_forecasts(
    game: Game[Character],
    setups: Sequence[Setup],
    side: str,
    risk: float,
    fights: int | None,
    seed: int,
    last_id: int,
) -> Generator[Forecast, None, None]:
    """`setups` are for each size from 1 up. Closing it stops the work."""
    job = Job(type(game), game.house, tuple(setups), seed)
    search = _Search(game, job, side, risk, min(fights or _MOST_FOR_A_SIZE, _MOST_FOR_A_SIZE), last_id)
    told_at, batches = monotonic(), search.batches()
    with closing(Workers(game, job)) as workers:
        workers.start(usable_cores())
        while search.size:
            # Workers take batches ahead, which are wasted when the search moves on, as at first it soon does.
            for batch, played in (
                [(one := next(batches), job.play(game, one))] if search.is_rough else workers.play(batches)
            ):
                search.take(batch, played)
                if not search.size:
                    break
                if monotonic() - told_at >= _SECONDS_BETWEEN_ESTIMATES:
                    yield search.forecast()
                    told_at = monotonic()
    yield search.forecast()
