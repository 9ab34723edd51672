"""What many fights come to, and how sure that is."""

from collections import Counter
from collections.abc import Iterable
from math import sqrt
from typing import Any

from msgspec import Struct

from sickbay.core.character import Character, Grade, Status, side_of
from sickbay.core.common_fields import UNDECIDED
from sickbay.core.game import Game

Shares = dict[str, float]
ENOUGH = 0.01  # the margin at which a forecast is finished
_Z = 1.959964  # for 95%
MOST_NEEDED = 9_600  # fights, for that margin on an even chance


def margin_of(share: float, fights: int) -> float:
    """To the farther end of the Wilson interval, which is not 0 for what has yet to come up."""
    spread = _Z * sqrt(share * (1 - share) / fights + (_Z / (2 * fights)) ** 2)
    return (spread + _Z**2 / fights * abs(0.5 - share)) / (1 + _Z**2 / fights)


class Fate(Struct, frozen=True):
    id: int | None  # none for a copy that is made up for the forecast
    name: str
    side: str
    outcomes: dict[Status, float]  # from best to worst


class Estimate(Struct, frozen=True):
    fights: int
    margin: float
    wins: Shares
    losses: Shares
    fates: tuple[Fate, ...]
    units: float
    attacks: float

    def document(self) -> dict[str, Any]:
        return {
            "fights": self.fights,
            "margin": self.margin,
            "wins": self.wins,
            "losses": self.losses,
            "characters": [
                {"id": fate.id, "name": fate.name, "side": fate.side, "outcomes": fate.outcomes}
                for fate in self.fates
            ],
            "units": self.units,
            "attacks": self.attacks,
        }


class Fair(Struct, frozen=True):
    """The most of a mob that can be faced within a risk."""

    count: int
    risk: float
    is_capped: bool  # by the limit on fighters


class Forecast(Struct, frozen=True):
    """An estimate for each size of a mob; or just one, with no mob."""

    estimates: tuple[Estimate, ...]
    progress: float  # from 0 to 1
    assumptions: tuple[str, ...] = ()
    grades: dict[Status, Grade] = {}
    beat: str = ""
    mob: str = ""
    original: str = ""  # whom its copies are made of
    counts: tuple[int, ...] = ()
    side: str = ""  # whose chances against the mob are wanted
    fair: Fair | None = None

    @property
    def fights(self) -> int:
        return sum(estimate.fights for estimate in self.estimates)

    @property
    def margin(self) -> float:
        """Of a fair size, only its own: the others were played just enough to rule them out."""
        return max(
            estimate.margin
            for estimate in ([self.at_the_fair_size] if self.at_the_fair_size else self.estimates)
        )

    @property
    def at_the_fair_size(self) -> Estimate | None:
        return dict(self.sizes).get(self.fair.count) if self.fair else None

    @property
    def sizes(self) -> list[tuple[int, Estimate]]:
        return list(zip(self.counts, self.estimates, strict=False))

    def document(self) -> dict[str, Any]:
        said: dict[str, Any] = {"finished": self.progress == 1, "assumptions": list(self.assumptions)}
        if not self.mob:
            return self.estimates[0].document() | said
        sizes = [{"count": count, **estimate.document()} for count, estimate in self.sizes]
        if fair := self.fair:
            found = self.at_the_fair_size
            figures = {"wins": found and found.wins, "losses": found and found.losses}
            said["fair"] = {"count": fair.count, **figures, "capped": fair.is_capped}
        return {"fights": self.fights, "margin": self.margin, "mob": self.mob, "sizes": sizes, **said}


class Tally:
    """It keeps counts, and no fight."""

    def __init__(self, game: Game[Character], fighters: Iterable[Character], last_id: int) -> None:
        self._statuses, self._fighters, self._last_id = game.statuses, tuple(fighters), last_id
        self._lost = {status for status, grade in game.statuses.items() if grade in ("critical", "dead")}
        self._places = {side_of(fighter): list[int]() for fighter in self._fighters}
        for place, fighter in enumerate(self._fighters):
            self._places[side_of(fighter)].append(place)
        self.fights = self._units = self._attacks = 0
        self._wins, self._losses = Counter[str | None](), Counter[str]()
        self._fates = [Counter[Status]() for _ in self._fighters]

    def add(self, endings: Iterable[tuple[str | None, int, int, tuple[Status, ...]]]) -> None:
        winners, units, attacks, statuses = zip(*endings, strict=True)
        self.fights += len(winners)
        self._units += sum(units)
        self._attacks += sum(attacks)
        self._wins.update(winners)
        by_fighter = list(zip(*statuses, strict=True))
        for fate, hers in zip(self._fates, by_fighter, strict=True):
            fate.update(hers)
        for side, places in self._places.items():
            by_fight = zip(*(by_fighter[place] for place in places), strict=True)
            self._losses[side] += len(winners) - sum(map(self._lost.isdisjoint, by_fight))

    @property
    def margin(self) -> float:
        """The widest is that of the share nearest to a half."""
        counts = {*self._wins.values(), *self._losses.values()}.union(*(one.values() for one in self._fates))
        return max(margin_of(count / self.fights, self.fights) for count in counts)

    def losses(self, side: str) -> int:
        return self._losses[side]

    def estimate(self) -> Estimate:
        fights = self.fights
        fates = (
            Fate(
                fighter.id if fighter.id <= self._last_id else None,
                fighter.name,
                side_of(fighter),
                {status: fate[status] / fights for status in self._statuses if fate[status]},
            )
            for fighter, fate in zip(self._fighters, self._fates, strict=True)
        )
        return Estimate(
            fights,
            self.margin,
            {side: self._wins[side] / fights for side in self._places}
            | {UNDECIDED: self._wins[None] / fights},
            {side: self._losses[side] / fights for side in self._places},
            tuple(fates),
            self._units / fights,
            self._attacks / fights,
        )
