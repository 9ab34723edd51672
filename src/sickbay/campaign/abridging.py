"""What is kept of a long wait. The rest is only counted as it goes by, so it takes no memory."""

from collections import Counter, defaultdict, deque
from operator import itemgetter

from sickbay.core.events import Entry, Event, Hinted, Noted, Rolled, Tallied, Warned
from sickbay.core.words import count

# Of one character's events in one command, the log keeps this many from the start and from the end.
_KEPT_FIRST, _KEPT_LAST = 250, 50

Numbered = tuple[int, Entry]


class LeftOut(Noted, frozen=True):
    """It stands for the middle of a very long life."""

    passes: int
    checks: int


def checks_in(event: Event) -> tuple[int, int]:
    """How many were passed, and of how many."""
    if isinstance(event, Rolled):
        return (int(bool(event.passed)), 1) if event.roll.target else (0, 0)
    if isinstance(event, Tallied):
        return event.passes, event.times
    return (event.passes, event.checks) if isinstance(event, LeftOut) else (0, 0)


class _Rest:
    """One character's events past her first ones: the latest, and a count of the others."""

    def __init__(self) -> None:
        self.types: set[str] = set()
        self.latest: deque[Numbered] = deque()
        self._first_dropped: Numbered | None = None
        self._dropped = self._passes = self._checks = 0

    def drop_one(self) -> None:
        oldest = self.latest.popleft()
        passes, checks = checks_in(oldest[1].event)
        self._first_dropped = self._first_dropped or oldest
        self._dropped += 1
        self._passes += passes
        self._checks += checks

    def told(self) -> list[Numbered]:
        if not self._first_dropped:
            return list(self.latest)
        number, first = self._first_dropped
        note = LeftOut(f"has {count(self._dropped, 'more event')}, left out here", self._passes, self._checks)
        return [(number, Entry(first.who, first.at, note)), *self.latest]


class Abridger:
    """Milestones and warnings always stay, and a hint stays once. Past `most_held` it holds no more.

    A command reads `sure` while it runs, so that gets at least one of each type of event that she has had.
    """

    def __init__(self, sure: list[Entry], most_held: int) -> None:
        self._sure, self._room = sure, most_held
        self._staying: list[Numbered] = []
        self._number = 0
        self._hints: set[Hinted] = set()
        self._seen: Counter[int] = Counter()
        self._rests: defaultdict[int, _Rest] = defaultdict(_Rest)

    @property
    def is_full(self) -> bool:
        return self._room < 0

    def keep(self, entry: Entry) -> None:
        if self._room < 0:
            return
        event = entry.event
        self._number += 1
        if isinstance(event, Hinted):
            if event in self._hints:
                return
            self._hints.add(event)
        elif entry.who:
            self._seen[entry.who.id] += 1
            if self._seen[entry.who.id] > _KEPT_FIRST and not (event.milestone or isinstance(event, Warned)):
                self._keep_for_now(self._rests[entry.who.id], entry)
                return
        self._room -= 1
        self._sure.append(entry)
        self._staying.append((self._number, entry))

    def _keep_for_now(self, rest: _Rest, entry: Entry) -> None:
        if entry.event.type not in rest.types:
            rest.types.add(entry.event.type)
            self._sure.append(entry)
        rest.latest.append((self._number, entry))
        if len(rest.latest) > _KEPT_LAST:
            rest.drop_one()
        else:
            self._room -= 1

    def told(self) -> list[Entry]:
        rests = (numbered for rest in self._rests.values() for numbered in rest.told())
        return [entry for _, entry in sorted([*self._staying, *rests], key=itemgetter(0))]
