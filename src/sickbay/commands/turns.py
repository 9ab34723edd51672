"""The turn order, and the clock that it drives."""

from collections.abc import Callable, Collection, Sequence
from itertools import groupby
from typing import Annotated

from msgspec.structs import replace

from sickbay.commands.clock import let_time_pass
from sickbay.commands.declaration import Change, Option, Refs
from sickbay.commands.draft import Draft, names_of
from sickbay.core.character import Character, Ref
from sickbay.core.durations import SECONDS_IN
from sickbay.core.errors import Illegal, Malformed
from sickbay.core.events import Advised, Noted, TimePassed
from sickbay.core.parts.fighting import INITIATIVE
from sickbay.mechanics import turns
from sickbay.mechanics.attacks import can_act, why_unable
from sickbay.mechanics.turns import Order

WholeMob = Annotated[bool, Option("With all of her mob who have yet to act.")]


class Initiative(Change, frozen=True):
    """Start the turn order for those named, or for all the living. Once there is one, they join it.

    Its options rearrange the order. None of them gives anyone a second turn, or takes the present one away.
    """

    called = "initiative"
    section = "Attacks and turns"
    examples = (
        "initiative",
        'initiative Tabitha "Guard*" --roll Tabitha:initiative=14',
        "initiative Moss --before Tabitha",
    )

    who: Refs = ()
    now: Annotated[bool, Option("Someone who is holding acts now.")] = False
    again: Annotated[bool, Option("Roll their places afresh, as for a mistyped die.")] = False
    before: Annotated[Ref | None, Option("Move them there, until initiative is next rolled.")] = None
    after: Annotated[Ref | None, Option("Or there.")] = None

    def run(self, draft: Draft[Character]) -> None:
        wishes = sum((self.now, self.again, self.before is not None, self.after is not None))
        if wishes > 1:
            raise Malformed("Now, again, before and after cannot go together. Give one of them.")
        order = self._rearranged(draft) if wishes else self._joined(draft)
        if not self.now:
            _tell_the_order(order, draft)
        keep_order(order, draft)

    def _joined(self, draft: Draft[Character]) -> Order:
        game, context, order = draft.game, draft.context, draft.extras.order
        living = [id for id, character in draft.roster.by_id.items() if not character.death]
        if not living:
            raise Illegal("Nobody living is on the roster, so there are no turns to take.")
        present = set(order.ids if order else ())
        away = set(order.left if order and not self.who else ())
        passed_over = present | away
        newcomers = [one for one in draft.helpers(self.who or living) if one.id not in passed_over]
        if not newcomers and away.intersection(living):
            raise Illegal("Only those who left the fight are outside it. Name any who come back.")
        if not newcomers:
            raise Illegal("They are all in the turn order already. Pass the turn, or end the scene.")
        draft.title = f"initiative for {names_of(newcomers)}"
        with draft.folding():
            if order:
                return turns.joined(game, order, [*map(draft.latest, order.ids)], newcomers, context)
            places = tuple(turns.rolled_places(game, newcomers, context))
        # The order must not tell the players that someone whom they know only by name is dead.
        dead = (id for id, one in draft.roster.by_id.items() if one.death and one.visible == "name")
        fallen = {} if self.who else {id: at for at, id in enumerate(dead, len(places))}
        return turns.at_first_turn(Order(places, fallen=fallen), able(draft))

    def _rearranged(self, draft: Draft[Character]) -> Order:
        order = the_order(draft)
        named = _in_the_order(self.who, order, draft)
        if self.now:
            return _jumped_in(named, order, draft)
        if not self.again:
            return _moved(
                named, self.after if self.before is None else self.before, self.before is None, draft
            )
        if not draft.game.initiative:
            raise Illegal(
                f"{draft.game.title} has no roll for initiative. Move them before or after someone."
            )
        draft.title = f"initiative again for {mob_names(named)}"
        with draft.folding():
            return turns.rolled_again(
                draft.game, order, [*map(draft.latest, order.ids)], named, draft.context
            )


def _in_the_order(refs: Refs, order: Order, draft: Draft[Character]) -> list[Character]:
    """A group means those of it who are."""
    named, present = draft.helpers(refs), set(order.ids)
    alone = {draft.helpers([ref])[0].id for ref in refs if not draft.roster.group(ref)}
    found = [one for one in named if one.id in present]
    for one in named:
        if one.id not in present and (one.id in alone or not found):
            raise Illegal(f"{one.name} is not in the turn order. She joins it by rolling initiative.")
    return found


def _jumped_in(named: list[Character], order: Order, draft: Draft[Character]) -> Order:
    for one in named:
        if reason := why_unable(draft.game, one) or ("is not holding" if one.id not in order.holding else ""):
            raise Illegal(f"{one.name} {reason}, and so cannot act now.")
    draft.title = f"{mob_names(named)} to act now"
    return turns.jumped_in(order, [one.id for one in named])


def _moved(named: list[Character], other: Ref | None, is_after: bool, draft: Draft[Character]) -> Order:
    assert other is not None
    order, ids = the_order(draft), [one.id for one in named]
    others = {one.id for one in _in_the_order((other,), order, draft)}.difference(ids)
    if not (line := [id for id in order.ids if id in others]):
        raise Illegal("Nobody can be moved beside herself. Name someone else in the order.")
    beside = line[-1] if is_after else line[0]
    draft.title = f"move {mob_names(named)} {'after' if is_after else 'before'} {draft.latest(beside).name}"
    return turns.moved(order, ids, beside, after=is_after)


class Next(Change, frozen=True):
    """Pass the turn. After the last, the clock moves one unit or round, and the order begins again."""

    called = "next"
    section = "Attacks and turns"
    examples = ("next", "next --mob")

    mob: WholeMob = False

    def run(self, draft: Draft[Character]) -> None:
        draft.title, order = "next turn", the_order(draft)
        pass_the_turn(order, draft, with_her_mob(order, draft.latest) if self.mob else ())


class Hold(Change, frozen=True):
    """The one whose turn it is waits. When the others have acted, those who hold go, the lowest first."""

    called = "hold"
    section = "Attacks and turns"
    examples = ("hold",)
    rolls_dice = False

    mob: WholeMob = False

    def run(self, draft: Draft[Character]) -> None:
        order, is_able = the_order(draft), able(draft)
        if not order.turn:
            raise Illegal("It is nobody's turn, so there is none to hold. Pass to the next.")
        holder = draft.latest(order.turn)
        has_held = f"has held once in this {draft.game.beat}" if holder.id in order.have_held else None
        if reason := why_unable(draft.game, holder) or has_held:
            raise Illegal(f"{holder.name} {reason}, and cannot hold. She acts now, or passes.")
        mates = with_her_mob(order, draft.latest) if self.mob else [holder.id]
        ids = [id for id in mates if is_able(id) and id not in order.have_held]
        draft.title = f"hold for {mob_names([*map(draft.latest, ids)])}"
        for id in ids:
            draft.context.log(draft.latest(id), Noted, "holds her turn")
        draft.bystanders = set(ids)
        keep_order(turns.held(order, ids, is_able), draft)


class Leave(Change, frozen=True):
    """Take characters out of the fight, as when they flee. They stay on the roster, and in time.

    They come back by `initiative NAME`.
    """

    called = "leave"
    section = "Attacks and turns"
    examples = ('leave "Guard 3"',)

    who: Refs

    def run(self, draft: Draft[Character]) -> None:
        leavers = _in_the_order(self.who, order := the_order(draft), draft)
        draft.title = f"leave for {names_of(leavers)}"
        for one in leavers:
            draft.context.log(one, Noted, "leaves the fight")
        ids = [one.id for one in leavers]
        drop_out(set(ids), replace(order, left=(*order.left, *ids)), draft)


def with_her_mob(order: Order, find: Callable[[int], Character]) -> list[int]:
    """Whoever has the turn, and those of her mob who have yet to act. Holders go along only with a holder."""
    if not order.turn or not (mob := turns.mob_of(find(order.turn))):
        return [order.turn] if order.turn else []
    waiting = (*turns.to_come(order), *(order.holding if order.turn in order.have_held else ()))
    return [order.turn, *(id for id in waiting if turns.mob_of(find(id)) == mob)]


def drop_out(gone: Collection[int], order: Order, draft: Draft[Character]) -> None:
    (go_on if order.turn in gone else keep_order)(turns.without(order, gone, able(draft)), draft)


def the_order(draft: Draft[Character]) -> Order:
    if not (order := draft.extras.order):
        raise Illegal(
            "There is no turn order. Start one with: sickbay initiative",
            on_page="There is no turn order. Roll initiative first.",
        )
    return order


def able(draft: Draft[Character]) -> Callable[[int], bool]:
    return lambda id: id in draft.roster.by_id and can_act(draft.game, draft.latest(id))


def pass_the_turn(order: Order, draft: Draft[Character], also_done: Collection[int] = ()) -> None:
    go_on(turns.passed(order, able(draft), also_done), draft)


def use_their_turns(actors: Sequence[Character], draft: Draft[Character]) -> None:
    """At the end of a unit it stops short of asking for initiative, so that what they did is seen first."""
    order, ids = the_order(draft), {actor.id for actor in actors}
    if order.turn and order.turn not in ids and able(draft)(order.turn):
        keep_order(turns.excused(order, ids), draft)
        return
    order = turns.passed(order, able(draft), ids)
    is_asked = not order.turn and any(
        draft.context.is_attended(draft.latest(id), INITIATIVE) for id in order.ids
    )
    (keep_order if is_asked and turns.is_rolled_each_beat(draft.game) else go_on)(order, draft)


def go_on(order: Order, draft: Draft[Character]) -> None:
    """After the last turn, the clock moves and the order begins again."""
    if order.turn is None and order.places:
        game, context, seconds = draft.game, draft.context, SECONDS_IN[draft.game.beat]
        context.log(None, TimePassed, seconds, False, False)
        let_time_pass(draft, seconds)
        living = [fighter for id in sorted(order.ids) if not (fighter := draft.latest(id)).death]
        with draft.folding():
            order = turns.at_first_turn(turns.next_unit(game, order, living, context), able(draft))
        _tell_the_order(order, draft)
    keep_order(order, draft)


def keep_order(order: Order, draft: Draft[Character]) -> None:
    """Keep the order, and say whose turn it is. One with nobody left in it is over."""
    draft.extras.order = order if order.places else None
    if order.turn:
        remark = f"It is {draft.latest(order.turn).name}'s turn"
    elif order.places:
        remark = f"Nobody is left to act in this {draft.game.beat}"
    else:
        remark = "The turn order ends, with nobody left in it"
    draft.context.log(None, Advised, remark)


def _tell_the_order(order: Order, draft: Draft[Character]) -> None:
    if order.places:
        fighters = ((who, place) for place in order.places if not (who := draft.latest(place.id)).death)
        runs = groupby(
            fighters, lambda pair: (turns.mob_of(pair[0]) or pair[0].id, pair[1].die and pair[1].total)
        )
        told = (
            mob_names([who for who, _ in run]) + (f" ({total})" if total else "") for (_, total), run in runs
        )
        draft.context.log(None, Advised, f"{draft.game.beat.title()} {order.unit}: {', '.join(told)}")


def mob_names(fighters: Sequence[Character]) -> str:
    mobs = {turns.mob_of(fighter) for fighter in fighters}
    is_one_mob = len(fighters) > 1 and len(mobs) == 1 and None not in mobs
    return f"{mobs.pop()} × {len(fighters)}" if is_one_mob else names_of(fighters)
