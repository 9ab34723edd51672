"""The answer to a question of odds, and what every way of finding one shares."""

from collections import defaultdict
from collections.abc import Iterable
from contextvars import ContextVar
from threading import Event
from typing import Any, TypeVar

from msgspec import Struct

from sickbay.core.errors import OverLimit
from sickbay.core.fast_odds import Chances

T = TypeVar("T")
NEVER = "never"
# A server sets this event when whoever asked has gone, and long calculations then give up.
ASKER_HAS_LEFT: ContextVar[Event | None] = ContextVar("asker_has_left", default=None)


class Odds(Struct, frozen=True):
    title: str
    outcomes: Chances[str]  # statuses from best to worst, or numbers from low to high
    unit: str = ""  # what the numbers count; none for statuses
    mean: float | None = None

    def document(self) -> dict[str, Any]:
        return {"outcomes": self.outcomes, **({"mean": self.mean} if self.unit else {})}


def too_large(smaller: str) -> OverLimit:
    return OverLimit(f"That question is too large to answer exactly. Ask about {smaller}.")


def stop_if_unwanted() -> None:
    if (has_left := ASKER_HAS_LEFT.get()) and has_left.is_set():
        raise OverLimit("Nobody is waiting for those odds any more.")


def merged(weighted: Iterable[tuple[T, float]]) -> Chances[T]:
    chances: defaultdict[T, float] = defaultdict(float)
    for outcome, chance in weighted:
        chances[outcome] += chance
    return dict(chances)
