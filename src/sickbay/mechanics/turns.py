"""The turn order: who goes first, whose turn it is, and who is next."""

import re
from collections.abc import Callable, Collection, Iterator, Sequence
from functools import lru_cache
from operator import attrgetter

from msgspec import Struct
from msgspec.structs import replace

from sickbay.core.asking import Roll
from sickbay.core.character import C, Character
from sickbay.core.context import Context
from sickbay.core.dice import D10, D20
from sickbay.core.game import Game

Party = int | str  # those who roll as one: a character by her id, or a mob by its name
_NUMBERED = re.compile(r"(.+) [0-9]+")
_roster_order = attrgetter("id")


class Place(Struct, frozen=True, array_like=True, gc=False):
    id: int
    die: int = 0
    total: int = 0


class Order(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    places: tuple[Place, ...]
    turn: int | None = None  # None once the unit has nobody left to act
    acted: tuple[int, ...] = ()  # those further down who have had their turn early, with a mob
    unit: int = 1
    ready_in: dict[int, int] = {}  # the unit in which someone's slow weapon can next attack

    @property
    def ids(self) -> list[int]:
        return [place.id for place in self.places]


@lru_cache(maxsize=1024)
def _stem(name: str) -> str | None:
    return numbered[1] if (numbered := _NUMBERED.fullmatch(name)) else None


def mob_of(character: Character) -> str | None:
    """A mob is numbered copies of the referee's own, such as Guard 1 to Guard 8."""
    return _stem(character.name) if character.referee else None


def rolled_places(
    game: Game[C], fighters: Sequence[C], context: Context, dice: dict[Party, int] | None = None
) -> list[Place]:
    """Highest first, on d20 and the game's bonus. A mob shares one die, and keeps its order.

    `dice` has those of mobs that have rolled already.
    """
    if not fighters or game.initiative_bonus(fighters[0]) is None:
        return [Place(fighter.id) for fighter in fighters]
    parties: dict[Party, list[C]] = {}
    for fighter in fighters:
        parties.setdefault((fighter.referee and _stem(fighter.name)) or fighter.id, []).append(fighter)
    known = dice or {}
    level: dict[int, dict[Party, list[Place]]] = {}  # by their total

    def roll(party: Party) -> None:
        members = parties[party]
        members.sort(key=_roster_order)
        stake = f"for the initiative of every {party}" if members[1:] else "for initiative"
        die = known.get(party) or context.throw(Roll(members[0], "initiative", D20, stake)).total
        for member in members:
            total = die + (game.initiative_bonus(member) or 0)
            if total not in level:
                level[total] = {party: [Place(member.id, die, total)]}
            else:
                level[total].setdefault(party, []).append(Place(member.id, die, total))

    def break_tie(total: int) -> None:
        level[total] = {party: level[total][party] for party in _untied(list(level[total]), parties, context)}

    context.each(parties, roll)
    totals = sorted(level, reverse=True)
    context.each([total for total in totals if len(level[total]) > 1], break_tie)
    return [place for total in totals for places in level[total].values() for place in places]


def _untied(tied: list[Party], parties: dict[Party, list[C]], context: Context) -> list[Party]:
    """Those who tie roll a d10 each, and again if need be."""
    by_face: dict[int, list[Party]] = {}

    def roll(party: Party) -> None:
        face = context.throw(Roll(parties[party][0], "tie", D10, "to break a tie")).total
        by_face.setdefault(face, []).append(party)

    context.each(tied, roll)
    ranks = (by_face[face] for face in sorted(by_face, reverse=True))
    return [party for rank in ranks for party in (_untied(rank, parties, context) if rank[1:] else rank)]


def joined(
    game: Game[C], order: Order, present: Sequence[C], newcomers: Sequence[C], context: Context
) -> Order:
    """A newcomer takes her mob's die if it has one, and goes after anyone she ties with. (Our ruling.)"""
    dice: dict[Party, int] = {
        mob: place.die
        for place, fighter in zip(order.places, present, strict=True)
        if (mob := mob_of(fighter))
    }
    places = [*order.places, *rolled_places(game, newcomers, context, dice)]
    mobs = {fighter.id: mob_of(fighter) or fighter.id for fighter in (*present, *newcomers)}
    firsts: dict[tuple[int, Party], int] = {}
    for at, place in enumerate(places):
        firsts.setdefault((place.total, mobs[place.id]), at)
    if game.initiative_bonus(newcomers[0]) is not None:
        places.sort(key=lambda place: (-place.total, firsts[place.total, mobs[place.id]]))
    return replace(order, places=tuple(places))


def next_unit(game: Game[C], order: Order, living: Sequence[C], context: Context) -> Order:
    """The dead drop out, and the others roll again unless the order stands for the whole fight."""
    if game.rolls_initiative_again:
        places = rolled_places(game, living, context)
    else:
        ids = {fighter.id for fighter in living}
        places = [place for place in order.places if place.id in ids]
    ready_in = {id: unit for id, unit in order.ready_in.items() if unit > order.unit + 1}
    return Order(tuple(places), None, (), order.unit + 1, ready_in)


def at_first_turn(order: Order, can_act: Callable[[int], bool]) -> Order:
    return replace(order, turn=next(every_turn(order, can_act), None))


def passed(order: Order, can_act: Callable[[int], bool], also_done: Collection[int] = ()) -> Order:
    later, done = _from_the_turn(order)[1:], {*order.acted, *also_done}
    turn = next(_able(later, done, can_act), None)
    return replace(order, turn=turn, acted=tuple(id for id in later if id in done))


def every_turn(order: Order, can_act: Callable[[int], bool]) -> Iterator[int]:
    """Of a unit that is about to begin."""
    return _able(order.ids, (), can_act)


def turns_left(order: Order, can_act: Callable[[int], bool]) -> Iterator[int]:
    """In this unit, the present one included. Each is looked at only as her turn comes."""
    return _able(_from_the_turn(order), order.acted, can_act)


def _from_the_turn(order: Order) -> list[int]:
    ids = order.ids
    return ids[ids.index(order.turn) :] if order.turn in ids else []


def _able(ids: list[int], done: Collection[int], can_act: Callable[[int], bool]) -> Iterator[int]:
    """The turn goes to the next who can act, and has not acted already."""
    return filter(can_act, [id for id in ids if id not in done] if done else ids)


def without(order: Order, gone: Collection[int], can_act: Callable[[int], bool]) -> Order:
    """If it was the turn of one who has left, it is now the next one's."""
    if order.turn in gone:
        order = passed(order, can_act, gone)
    return replace(order, places=tuple(place for place in order.places if place.id not in gone))
