"""The answer to a question of odds, and what every way of finding one shares."""

from collections import defaultdict
from collections.abc import Iterable
from typing import Any, TypeVar

from msgspec import Struct

from sickbay.core.character import Character
from sickbay.core.effect import Effect
from sickbay.core.errors import Illegal, OverLimit
from sickbay.core.parts.odds import Chances
from sickbay.core.stopping import ASKER_HAS_LEFT as ASKER_HAS_LEFT
from sickbay.core.stopping import stop_if_unwanted as stop_if_unwanted
from sickbay.core.words import listed

T = TypeVar("T")
NEVER = "never"


class Odds(Struct, frozen=True):
    title: str
    outcomes: Chances[str]  # statuses from best to worst, or numbers from low to high
    unit: str = ""  # what the numbers count; none for statuses
    mean: float | None = None
    to_hit: float | None = None  # for attacks: the mean chance that one hits
    attacks: int = 0
    to_hit_varies: bool = False

    def document(self) -> dict[str, Any]:
        to_hit = {} if self.to_hit is None else {"to_hit": self.to_hit}
        return {"outcomes": self.outcomes, **({"mean": self.mean} if self.unit else {}), **to_hit}


class EffectBears(Illegal):
    """The odds cannot count an effect, and will not ignore it."""

    def __init__(self, character: Character, effects: Iterable[Effect], why: str) -> None:
        names = listed(effect.name for effect in effects)
        super().__init__(f"Those odds depend on {character.name}'s {names}. {why}")


def too_large(smaller: str) -> OverLimit:
    return OverLimit(f"That question is too large to answer exactly. Ask about {smaller}.")


def merged(weighted: Iterable[tuple[T, float]]) -> Chances[T]:
    chances: defaultdict[T, float] = defaultdict(float)
    for outcome, chance in weighted:
        chances[outcome] += chance
    return dict(chances)
