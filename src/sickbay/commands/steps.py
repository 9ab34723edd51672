"""Parts of a command that go ahead side by side, but for those that involve someone whose fate is open."""

from collections.abc import Callable, Iterable, Sequence
from heapq import heappop, heappush
from typing import NamedTuple

from sickbay.core.asking import Unanswered


class Step(NamedTuple):
    """Playing it leaves no trace but its events and what it puts in the draft, so it can be tried again."""

    reads: tuple[int, ...]  # ids
    changes: tuple[int, ...]
    play: Callable[[], None]


class Steps:
    """Each goes by its place, and waits for the last one before it that changes anyone whom it involves."""

    def __init__(self, steps: Sequence[Step]) -> None:
        self._followers: list[list[int]] = [[] for _ in steps]
        self._awaited: list[int] = []
        last_to_change: dict[int, int] = {}
        for place, step in enumerate(steps):
            earlier = {last_to_change[id] for id in (*step.reads, *step.changes) if id in last_to_change}
            for one in earlier:
                self._followers[one].append(place)
            self._awaited.append(len(earlier))
            last_to_change.update(dict.fromkeys(step.changes, place))
        self.unfinished = len(steps)

    def begin(self, attempt: Callable[[int], None]) -> None:
        self.go_on((place for place, awaited in enumerate(self._awaited) if not awaited), attempt)

    def go_on(self, places: Iterable[int], attempt: Callable[[int], None]) -> None:
        """Try these, and then in order all that they set free."""
        free = sorted(places)
        while free:
            try:
                attempt(place := heappop(free))
            except Unanswered:
                continue
            self.unfinished -= 1
            for follower in self._followers[place]:
                self._awaited[follower] -= 1
                if not self._awaited[follower]:
                    heappush(free, follower)


def side_by_side(steps: Sequence[Step]) -> None:
    order = Steps(steps)
    order.begin(lambda place: steps[place].play())
    if order.unfinished:
        raise Unanswered
