"""One fight, from the present to its end. Only whom to attack is decided here: the rest is the rules'."""

from bisect import insort
from collections.abc import Iterator
from heapq import nsmallest
from itertools import chain, repeat
from math import floor
from random import Random
from typing import Literal, NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from sickbay.core.character import Character, Status, side_of
from sickbay.core.durations import SECONDS_IN
from sickbay.core.game import Game
from sickbay.core.weapon import Terms, Weapon
from sickbay.forecast.arms import Arms, within_reach
from sickbay.forecast.meter import Metered
from sickbay.mechanics import ammunition, turns
from sickbay.mechanics.ammunition import Firing
from sickbay.mechanics.attacks import attack, attack_area, can_act
from sickbay.mechanics.timeline import Timeline
from sickbay.mechanics.turns import Order

Tactic = Literal["random", "weakest"]
CAUGHT_BY_AN_AREA = 3


class Setup(Struct, frozen=True):
    fighters: tuple[Character, ...]
    now: int
    order: Order | None  # if the fight is under way
    most_units: int
    tactic: Tactic
    terms: Terms | None = None


class Ending(NamedTuple):
    winner: str | None
    units: int
    attacks: int
    statuses: tuple[Status, ...]  # of the fighters, in their order


class Fight:
    """It can be played again and again. Fighters go by their places in the setup."""

    def __init__(self, game: Game[Character], setup: Setup, seed: str) -> None:
        self._game, self._setup, self._beat = game, setup, SECONDS_IN[game.beat]
        self._dice, self._context = Random(seed), Metered(game, f"{seed} rules", setup.now)
        self._terms = setup.terms or game.attacks.terms_type()
        self._barred = {
            weapon: self._out_of_reach(weapon)
            for weapon in {*chain(*(one.weapons for one in setup.fighters))}
        }
        self._barred = {weapon: places for weapon, places in self._barred.items() if places}
        self._counts_ammunition = ammunition.is_counted(game)
        self._place_of = {fighter.id: place for place, fighter in enumerate(setup.fighters)}
        self._sides = [side_of(fighter) for fighter in setup.fighters]
        horizon = setup.now + setup.most_units * self._beat
        # Whoever has nothing due before the horizon will not feel her age by then, so need not count it.
        due = {one.id for one in Timeline(game, setup.fighters, (), horizon, self._context).due()}
        fighters = [one if one.id in due else replace(one, age=None) for one in setup.fighters]
        if self._barred:
            fighters = [
                replace(one, weapons=within_reach(game, one, fighters, self._terms)) for one in fighters
            ]
        self._start = Timeline(game, fighters, (), horizon, self._context)
        self._standing_at_first = {fighter.id for fighter in setup.fighters if can_act(game, fighter)}
        places = sorted(self._place_of[id] for id in self._standing_at_first)
        self._foes_at_first = {side: [at for at in places if self._sides[at] != side] for side in self._sides}

    def _out_of_reach(self, weapon: Weapon) -> set[int]:
        why, fighters = self._game.attacks.why_out_of_reach, enumerate(self._setup.fighters)
        return {place for place, fighter in fighters if why(weapon, fighter, self._terms)}

    @property
    def work(self) -> int:
        """The events and dice of the latest one."""
        return self._context.logged + self._context.thrown

    def played(self) -> Ending:
        self._context.begin_a_fight(self._setup.now)
        self._timeline = self._start.again()
        self._fighters, self._standing = self._timeline.everyone, set(self._standing_at_first)
        self._foes = {side: foes[:] for side, foes in self._foes_at_first.items()}  # those on their feet
        self._ready_in: dict[int, int] = {}
        self._arms = (
            [Arms(self._game, one.weapons) for one in self._fighters] if self._counts_ammunition else []
        )
        self._unit = self._attacks = 0
        units = self._units()
        while all(self._foes.values()) and self._unit < self._setup.most_units:
            self._unit += 1
            self._context.look()
            self._play_a_unit(next(units))
        left = {self._sides[self._place_of[id]] for id in self._standing}
        winner = left.pop() if len(left) == 1 else None
        return Ending(winner, self._unit, self._attacks, tuple(map(self._game.status_of, self._fighters)))

    def _units(self) -> Iterator[Iterator[int]]:
        """The turns of each, by id."""
        game, context, order = self._game, self._context, self._setup.order
        is_standing = self._standing.__contains__
        if not any(fighter.weapons for fighter in self._fighters):
            yield from repeat(iter(()))  # only the clock can decide it
        if order:
            context.had_their_turn = self._had_their_turn = turns.had_their_turn(order)
            yield turns.turns_left(order, is_standing)
        while True:
            context.had_their_turn = self._had_their_turn = set()
            if turns.is_rolled_each_beat(game):  # nobody gets up within a unit, so the fallen need not roll
                rolling = [fighter for fighter in self._fighters if fighter.id in self._standing]
                order = Order(tuple(turns.rolled_places(game, rolling, context)))
            elif not order:
                order = Order(tuple(turns.rolled_places(game, self._fighters, context)))
            yield turns.every_turn(order, is_standing)

    def _play_a_unit(self, ids: Iterator[int]) -> None:
        game, context, timeline, fighters = self._game, self._context, self._timeline, self._fighters
        random = self._dice.random if self._setup.tactic == "random" else None
        arms, barred = self._arms, self._barred
        for id in ids:
            self._had_their_turn.add(id)
            place = self._place_of[id]
            attacker, foes = fighters[place], self._foes[self._sides[place]]
            if not attacker.weapons:
                continue
            weapon, firing, marks = attacker.weapons[-1], None, foes
            if arms:
                if not (in_hand := arms[place].for_this_turn()):
                    continue
                weapon, firing = in_hand
            if barred and not (marks := [at for at in foes if at not in barred.get(weapon, ())]):
                continue
            if weapon.every > 1 and not self._is_ready(place, weapon):
                continue
            self._attacks += weapon.attacks
            if weapon.kind == "area":
                self._attack_an_area(attacker, weapon, marks, firing)
            else:
                at = marks[floor(random() * len(marks))] if random else min(marks, key=self._points_left)
                before = timeline.ready_for_harm(at)
                after = attack(game, attacker, weapon, before, self._terms, context, firing)
                if after is before:
                    continue
                timeline.put(at, after)
                if can_act(game, after):
                    continue
                self._note_standing(at, is_up=False)
            if not foes:
                return
        for place in timeline.run_to(context.now + self._beat):
            self._note_standing(place, is_up=can_act(game, fighters[place]))

    def _is_ready(self, place: int, weapon: Weapon) -> bool:
        """A slow weapon fires in the first unit, and then whenever it can."""
        if self._ready_in.get(place, 0) > self._unit:
            return False
        self._ready_in[place] = self._unit + weapon.every
        return True

    def _attack_an_area(
        self, attacker: Character, weapon: Weapon, foes: list[int], firing: Firing | None
    ) -> None:
        if self._setup.tactic == "random":
            caught = self._dice.sample(foes, min(CAUGHT_BY_AN_AREA, len(foes)))
        else:
            caught = nsmallest(CAUGHT_BY_AN_AREA, foes, key=self._points_left)
        targets = [self._timeline.ready_for_harm(at) for at in caught]
        hurt = attack_area(self._game, attacker, weapon, targets, self._terms, self._context, firing)
        for at, target in zip(caught, hurt, strict=True):
            self._timeline.put(at, target)
            self._note_standing(at, is_up=can_act(self._game, target))

    def _points_left(self, place: int) -> int:
        return self._game.attacks.points_left(self._fighters[place])

    def _note_standing(self, place: int, *, is_up: bool) -> None:
        """She may have fallen, or got up."""
        id, her_side = self._fighters[place].id, self._sides[place]
        if is_up != (id in self._standing):
            self._standing ^= {id}
            for side, foes in self._foes.items():
                if side != her_side:
                    insort(foes, place) if is_up else foes.remove(place)
