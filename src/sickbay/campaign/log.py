"""Reading the history, a little at a time, so that no length of it fills the memory or holds the lock."""

from collections.abc import Iterator

from msgspec.structs import replace

from sickbay.campaign.engine import Engine
from sickbay.campaign.records import PastCommand
from sickbay.campaign.store import LATEST
from sickbay.core.character import Ref

_EVENTS_AT_ONCE = 2_000
_COMMANDS_AT_ONCE = 500


class Log:
    """The last `limit` commands before a revision, or one character's part in them, oldest first."""

    def __init__(
        self,
        engine: Engine,
        who: Ref | None = None,
        *,
        limit: int = LATEST,
        before: int | None = None,
        exact: bool = True,
    ) -> None:
        self._engine = engine
        with engine.reading() as store:
            state = engine.state()
            self._id = None if who is None else state.find(who, exact=exact).id
            self._before = min(before or LATEST, state.head.revision + 1)
            self._after = store.revision_back(min(limit, LATEST), self._before, self._id) or 0
            first = store.revisions_after(self._after, 1, self._id) if self._after and limit else []
        self.earlier = first[0] if first else None  # the `before` of the page that precedes this one

    def __iter__(self) -> Iterator[PastCommand]:
        after = self._after
        while commands := self._next(after):
            yield from map(self._her_part, commands) if self._id else commands
            after = commands[-1].revision

    def _next(self, after: int) -> list[PastCommand]:
        commands, events = [], 0
        with self._engine.reading() as store:
            for revision in store.revisions_after(after, _COMMANDS_AT_ONCE, self._id):
                if revision >= self._before or events > _EVENTS_AT_ONCE:
                    break
                commands.append(store.command(revision))
                events += len(commands[-1].events)
        return commands

    def _her_part(self, command: PastCommand) -> PastCommand:
        events = tuple(event for event in command.events if event.character in (self._id, None))
        return replace(command, summary=None, events=events)
