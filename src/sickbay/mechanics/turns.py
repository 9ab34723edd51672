"""The turn order: who goes first, whose turn it is, and who is next.

(EXP's later book, Initiative: Waited Actions. Our ruling that other games hold their turns alike.)
"""

import re
from collections.abc import Callable, Collection, Iterator, Sequence
from functools import lru_cache
from heapq import merge
from operator import attrgetter

from msgspec import Struct
from msgspec.structs import replace

from sickbay.core.character import C, Character
from sickbay.core.context import Context
from sickbay.core.game import Game
from sickbay.core.parts.fighting import INITIATIVE, TIE, Initiative

Party = int | str  # those who roll as one: a character by her id, or a mob by its name
_NUMBERED = re.compile(r"(.+) [0-9]+")
_roster_order = attrgetter("id")


class Place(Struct, frozen=True, array_like=True, gc=False):
    id: int
    die: int = 0  # 0 for one who was moved here, and so has her neighbour's total
    total: int = 0


class Order(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    places: tuple[Place, ...]
    turn: int | None = None  # None once the unit has nobody left to act
    queue: tuple[int, ...] | None = None  # those whose turns follow; if None, all further down but `acted`
    acted: tuple[int, ...] = ()  # those who have had their turn, wherever they stand or come back in
    holding: tuple[int, ...] = ()
    have_held: tuple[int, ...] = ()  # in this unit, and so cannot again
    unit: int = 1
    ready_in: dict[int, int] = {}  # the unit in which someone's slow weapon can next attack
    fallen: dict[int, int] = {}  # where each of the dead stood when she dropped out
    left: tuple[int, ...] = ()  # those who have left the fight, and come back only by name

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
    """Best first, on the game's dice and bonus. A mob shares one die, and keeps its order.

    `dice` has those of mobs that have rolled already.
    """
    if not (rule := game.initiative):
        return [Place(fighter.id) for fighter in fighters]
    parties: dict[Party, list[C]] = {}
    for fighter in fighters:
        parties.setdefault((fighter.referee and _stem(fighter.name)) or fighter.id, []).append(fighter)
    known = dice or {}
    level: dict[int, dict[Party, list[Place]]] = {}  # by their total

    def roll(party: Party) -> None:
        members, stake = parties[party], "for initiative"
        if len(members) > 1:
            members.sort(key=_roster_order)
            stake = "for the initiative of every {}"
        die = (
            known[party]
            if party in known
            else context.roll(members[0], INITIATIVE, rule.dice, stake, party).total
        )
        for member in members:
            total = die + rule.bonus(member)
            if total not in level:
                level[total] = {party: [Place(member.id, die, total)]}
            else:
                level[total].setdefault(party, []).append(Place(member.id, die, total))

    def break_tie(total: int) -> None:
        level[total] = {
            party: level[total][party] for party in _untied(rule, list(level[total]), parties, context)
        }

    context.each(parties, roll)
    totals = sorted(level, reverse=not rule.lowest_first)
    context.each([total for total in totals if len(level[total]) > 1], break_tie)
    return [place for total in totals for places in level[total].values() for place in places]


def _untied(
    rule: Initiative[C], tied: list[Party], parties: dict[Party, list[C]], context: Context
) -> list[Party]:
    """Those who tie roll the game's dice for that, and again if need be; or else go by their precedence."""
    if not (dice := rule.tie_dice):
        return sorted(tied, key=lambda party: (-rule.precedence(parties[party][0]), parties[party][0].id))
    by_face: dict[int, list[Party]] = {}

    def roll(party: Party) -> None:
        face = context.roll(parties[party][0], TIE, dice, "to break a tie").total
        by_face.setdefault(face, []).append(party)

    context.each(tied, roll)
    ranks = (by_face[face] for face in sorted(by_face, reverse=True))
    return [
        party for rank in ranks for party in (_untied(rule, rank, parties, context) if rank[1:] else rank)
    ]


def joined(
    game: Game[C], order: Order, present: Sequence[C], newcomers: Sequence[C], context: Context
) -> Order:
    """A newcomer takes her mob's die if it has one, and goes after anyone she ties with. (Our ruling.)

    She has a turn in this unit if her place has yet to come, and she has not had one.
    """
    dice: dict[Party, int] = {
        mob: place.die
        for place, fighter in zip(order.places, present, strict=True)
        if place.die and (mob := mob_of(fighter))
    }
    places = _merged(
        game, order.places, rolled_places(game, newcomers, context, dice), (*present, *newcomers)
    )
    ids = {one.id for one in newcomers}
    after = replace(order, places=places, left=tuple(id for id in order.left if id not in ids))
    due = ids.intersection(_further_down(after)).difference(order.acted)
    return replace(after, queue=_queued(after, to_come(order), due))


def rolled_again(
    game: Game[C], order: Order, present: Sequence[C], named: Sequence[C], context: Context
) -> Order:
    ids = {one.id for one in named}
    others = [place for place in order.places if place.id not in ids]
    return _rearranged(order, _merged(game, others, rolled_places(game, named, context), present), ids)


def moved(order: Order, ids: Sequence[int], beside: int, *, after: bool) -> Order:
    others = [place for place in order.places if place.id not in ids]
    at = next(at for at, place in enumerate(others) if place.id == beside)
    theirs = (Place(id, 0, others[at].total) for id in ids)
    return _rearranged(order, (*others[: at + after], *theirs, *others[at + after :]), set(ids))


def _merged(
    game: Game[C], places: Sequence[Place], new: Sequence[Place], fighters: Sequence[C]
) -> tuple[Place, ...]:
    """The new ones go by their totals, and beside any of their mob who have the same."""
    mobs = {fighter.id: mob_of(fighter) or fighter.id for fighter in fighters}
    last_mate = {(place.total, mobs[place.id]): at for at, place in enumerate(places)}
    sign = 1 if game.initiative and game.initiative.lowest_first else -1
    numbered = [
        *enumerate(places),
        *((last_mate.get((one.total, mobs[one.id]), len(places)), one) for one in new),
    ]
    if game.initiative:
        numbered.sort(key=lambda pair: (sign * pair[1].total, pair[0]))
    return tuple(place for _, place in numbered)


def _rearranged(order: Order, places: tuple[Place, ...], ids: set[int]) -> Order:
    """A move gives nobody another turn, and takes none away."""
    after, queue = replace(order, places=places), to_come(order)
    return replace(
        after, queue=_queued(after, [id for id in queue if id not in ids], ids.intersection(queue))
    )


def _queued(order: Order, queue: Sequence[int], more: Collection[int]) -> tuple[int, ...]:
    """With each of `more` ahead of the first who stands below her."""
    place_of = {id: at for at, id in enumerate(order.ids)}
    return tuple(merge(queue, sorted(more, key=place_of.__getitem__), key=place_of.__getitem__))


def is_rolled_each_beat(game: Game[C]) -> bool:
    return bool(game.initiative and game.initiative.is_rolled_each_beat())


def next_unit(game: Game[C], order: Order, living: Sequence[C], context: Context) -> Order:
    """The dead drop out, and the others roll again unless the order stands for the whole fight."""
    if is_rolled_each_beat(game):
        places = rolled_places(game, living, context)
    else:
        ids = {fighter.id for fighter in living}
        places = [place for place in order.places if place.id in ids]
    ready_in = {id: unit for id, unit in order.ready_in.items() if unit > order.unit + 1}
    staying = {place.id for place in places}
    fallen = {id: at for at, id in enumerate(with_the_fallen(order)) if id not in staying}
    return Order(tuple(places), unit=order.unit + 1, ready_in=ready_in, fallen=fallen, left=order.left)


def with_the_fallen(order: Order) -> list[int]:
    """The order for those who may not know who has died."""
    ids = order.ids
    for id, at in order.fallen.items():
        if id not in ids:
            ids.insert(at, id)
    return ids


def to_come(order: Order) -> Sequence[int]:
    """Those whose turns follow the present one, but for any who are holding."""
    if order.queue is not None:
        return order.queue
    return [id for id in _further_down(order) if id not in order.acted]


def _further_down(order: Order) -> list[int]:
    ids = order.ids
    return ids[ids.index(order.turn) + 1 :] if order.turn in ids else []


def _holders(order: Order) -> list[int]:
    """They get their turns when the others have acted, the lowest first."""
    holding = set(order.holding)
    return [id for id in reversed(order.ids) if id in holding] if holding else []


def had_their_turn(order: Order) -> set[int]:
    """In this unit, the present one included."""
    return set(order.ids).difference(to_come(order), order.holding)


def at_first_turn(order: Order, can_act: Callable[[int], bool]) -> Order:
    return replace(order, turn=next(every_turn(order, can_act), None))


def excused(order: Order, ids: Collection[int]) -> Order:
    """They have had their turn early."""
    gone = set(ids)
    return replace(
        order,
        queue=tuple(id for id in to_come(order) if id not in gone),
        holding=tuple(id for id in order.holding if id not in gone),
    )


def passed(order: Order, can_act: Callable[[int], bool], also_done: Collection[int] = ()) -> Order:
    """The turn goes to the next who can act. One who cannot loses hers, even if she has held it."""
    order = excused(order, also_done)
    waiting = [*to_come(order), *_holders(order)]
    at = next((at for at, id in enumerate(waiting) if can_act(id)), len(waiting))
    return replace(excused(order, waiting[: at + 1]), turn=waiting[at] if waiting[at:] else None)


def held(order: Order, ids: Sequence[int], can_act: Callable[[int], bool]) -> Order:
    """The one whose turn it is waits, with any of her mob."""
    order = excused(order, ids)
    return passed(replace(order, holding=(*order.holding, *ids), have_held=(*order.have_held, *ids)), can_act)


def jumped_in(order: Order, ids: Sequence[int]) -> Order:
    """Some who are holding act now, and the one who had the turn goes next."""
    order, (first, *others) = excused(order, ids), ids
    return replace(order, turn=first, queue=(*others, *filter(None, [order.turn]), *to_come(order)))


def every_turn(order: Order, can_act: Callable[[int], bool]) -> Iterator[int]:
    """Of a unit that is about to begin."""
    return filter(can_act, order.ids)


def turns_left(order: Order, can_act: Callable[[int], bool]) -> Iterator[int]:
    """In this unit, the present one included. Each is looked at only as her turn comes."""
    return filter(can_act, [order.turn, *to_come(order), *_holders(order)] if order.turn else [])


def without(order: Order, gone: Collection[int], can_act: Callable[[int], bool]) -> Order:
    """If it was the turn of one who has left, it is now the next one's."""
    acted = (*order.acted, *sorted(had_their_turn(order).intersection(gone).difference(order.acted)))
    order = passed(order, can_act, gone) if order.turn in gone else excused(order, gone)
    places = tuple(place for place in order.places if place.id not in gone)
    fallen = {id: at for id, at in order.fallen.items() if id not in gone}
    return replace(order, places=places, acted=acted, fallen=fallen)
