"""How a long calculation learns that nobody wants its answer."""

from contextvars import ContextVar
from threading import Event

from sickbay.core.errors import OverLimit

# A server sets this event when whoever asked has gone or can wait no longer.
ASKER_HAS_LEFT: ContextVar[Event | None] = ContextVar("asker_has_left", default=None)


class Unwanted(OverLimit):
    """A calculation has given up, as it was told to."""


def stop_if_unwanted() -> None:
    if (has_left := ASKER_HAS_LEFT.get()) and has_left.is_set():
        raise Unwanted("Nobody is waiting for that answer any more.")
