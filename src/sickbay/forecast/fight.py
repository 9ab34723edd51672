"""One fight, from the present to its end. Only whom to attack is decided here: the rest is the rules'."""

from collections.abc import Iterator
from heapq import nsmallest
from random import Random
from typing import Generic, Literal, NamedTuple

from msgspec import Struct

from sickbay.core.asking import Computer
from sickbay.core.character import C, Character, Status, side_of
from sickbay.core.context import Unlogged
from sickbay.core.durations import SECONDS_IN
from sickbay.core.game import Game
from sickbay.core.weapon import Terms
from sickbay.mechanics import attacks, turns
from sickbay.mechanics.timeline import Timeline
from sickbay.mechanics.turns import Order

Tactic = Literal["random", "weakest"]
CAUGHT_BY_AN_AREA = 3
_NO_TERMS = Terms()


class Setup(Struct, frozen=True):
    fighters: tuple[Character, ...]
    now: int
    order: Order | None  # if the fight is under way
    most_units: int
    tactic: Tactic


class Ending(NamedTuple):
    winner: str | None
    units: int
    attacks: int
    statuses: tuple[Status, ...]  # of the fighters, in their order


def fights(game: Game[Character], setup: Setup, seed: str) -> Iterator[Ending]:
    """Without end."""
    dice, context = Random(seed), Unlogged(Computer(f"{seed} rules"), setup.now)
    horizon = setup.now + setup.most_units * SECONDS_IN[game.beat]
    start = Timeline(game, setup.fighters, (), horizon, context)
    while True:
        context.now = setup.now
        yield _Fight(game, setup, start.again(), dice, context).played()


class _Fight(Generic[C]):
    """Fighters go by their places in the setup."""

    def __init__(
        self, game: Game[C], setup: Setup, timeline: Timeline[C], dice: Random, context: Unlogged
    ) -> None:
        self._game, self._setup, self._timeline, self._dice, self._context = (
            game,
            setup,
            timeline,
            dice,
            context,
        )
        self._fighters = timeline.everyone
        self._place_of = {fighter.id: place for place, fighter in enumerate(self._fighters)}
        self._sides = [side_of(fighter) for fighter in self._fighters]
        self._standing = {one.id for one in self._fighters if attacks.can_act(game, one)}
        self._foes: dict[str, list[int]] = {}  # of each side that has anyone on her feet
        self._ready_in: dict[int, int] = {}
        self._attacks = 0
        self._take_sides()

    def played(self) -> Ending:
        game, context, order = self._game, self._context, self._setup.order
        can_act, beat, unit = self._standing.__contains__, SECONDS_IN[game.beat], 0
        while len(self._foes) > 1 and unit < self._setup.most_units:
            unit += 1
            if unit > 1 or not order:
                order = turns.at_first_turn(self._order_after(order), can_act)
            for id in turns.turns_left(order, can_act):
                self._take_turn(self._place_of[id], unit)
                if len(self._foes) < 2:
                    break
            else:
                for place in self._timeline.run_to(context.now + beat):
                    self._mind(self._fighters[place])
        winner = next(iter(self._foes)) if len(self._foes) == 1 else None
        return Ending(winner, unit, self._attacks, tuple(map(game.status, self._fighters)))

    def _order_after(self, order: Order | None) -> Order:
        game, rolling = self._game, self._fighters
        if game.rolls_initiative_again:  # nothing gets anyone up within a unit, so the fallen need not roll
            rolling = [fighter for fighter in rolling if fighter.id in self._standing]
        if order:
            return turns.next_unit(game, order, rolling, self._context)
        return Order(tuple(turns.rolled_places(game, rolling, self._context)))

    def _take_turn(self, place: int, unit: int) -> None:
        game, timeline, attacker = self._game, self._timeline, self._fighters[place]
        if not attacker.weapons:
            return
        weapon, foes = attacker.weapons[-1], self._foes[self._sides[place]]
        if weapon.every > 1:
            if self._ready_in.get(place, 0) > unit:
                return
            self._ready_in[place] = unit + weapon.every
        self._attacks += weapon.attacks
        if weapon.kind == "area":
            caught = self._several_of(foes)
            targets = [timeline.caught_up(at) for at in caught]
            hurt = attacks.attack_area(game, attacker, weapon, targets, _NO_TERMS, self._context)
            for at, target in zip(caught, hurt, strict=True):
                timeline.put(at, target)
                self._mind(target)
            return
        if self._setup.tactic == "random":
            at = foes[int(self._dice.random() * len(foes))]
        else:
            at = min(foes, key=self._points_left)
        before = timeline.caught_up(at)
        if (target := attacks.attack(game, attacker, weapon, before, _NO_TERMS, self._context)) is not before:
            timeline.put(at, target)
            self._mind(target)

    def _several_of(self, foes: list[int]) -> list[int]:
        if self._setup.tactic == "random":
            return self._dice.sample(foes, min(CAUGHT_BY_AN_AREA, len(foes)))
        return nsmallest(CAUGHT_BY_AN_AREA, foes, key=self._points_left)

    def _points_left(self, place: int) -> int:
        return self._game.points_left(self._fighters[place])

    def _mind(self, fighter: C) -> None:
        """She may have fallen, or got up."""
        if attacks.can_act(self._game, fighter) != (fighter.id in self._standing):
            self._standing ^= {fighter.id}
            self._take_sides()

    def _take_sides(self) -> None:
        sides, places = self._sides, sorted(map(self._place_of.__getitem__, self._standing))
        self._foes = {
            side: [place for place in places if sides[place] != side] for side in {sides[at] for at in places}
        }
