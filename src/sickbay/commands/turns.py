"""The turn order, and the clock that it drives."""

from collections.abc import Callable, Collection, Sequence
from itertools import groupby

from sickbay.commands.clock import let_time_pass
from sickbay.commands.declaration import Change, Refs
from sickbay.commands.draft import Draft, names_of
from sickbay.core.character import Character
from sickbay.core.durations import SECONDS_IN
from sickbay.core.errors import Illegal
from sickbay.core.events import Advised, TimePassed
from sickbay.mechanics import turns
from sickbay.mechanics.attacks import can_act
from sickbay.mechanics.turns import Order


class Initiative(Change, frozen=True):
    """Start the turn order for those named, or for all the living. Once there is one, they join it."""

    called = "initiative"
    section = "Attacks and turns"
    examples = ("initiative", 'initiative Tabitha "Guard*" --roll Tabitha:initiative=14')

    who: Refs = ()

    def run(self, draft: Draft[Character]) -> None:
        game, context, order = draft.game, draft.context, draft.extras.order
        living = [id for id, character in draft.roster.by_id.items() if not character.death]
        if not living:
            raise Illegal("Nobody living is on the roster, so there are no turns to take.")
        present = set(order.ids if order else ())
        newcomers = [one for one in draft.helpers(self.who or living) if one.id not in present]
        if not newcomers:
            raise Illegal("They are all in the turn order already. Pass the turn, or end the scene.")
        draft.title = f"initiative for {names_of(newcomers)}"
        with draft.folding():
            if order:
                order = turns.joined(game, order, [draft.latest(id) for id in order.ids], newcomers, context)
            else:
                order = turns.at_first_turn(
                    Order(tuple(turns.rolled_places(game, newcomers, context))), able(draft)
                )
        _tell_the_order(order, draft)
        settle(order, draft)


class Next(Change, frozen=True):
    """Pass the turn. After the last, the clock moves one unit or round, and the order begins again."""

    called = "next"
    section = "Attacks and turns"
    examples = ("next",)

    def run(self, draft: Draft[Character]) -> None:
        draft.title = "next turn"
        pass_the_turn(the_order(draft), draft)


def the_order(draft: Draft[Character]) -> Order:
    if not (order := draft.extras.order):
        raise Illegal(
            "There is no turn order, and so no turn to pass. Start one with: sickbay initiative",
            on_page="There is no turn order, and so no turn to pass. Roll initiative first.",
        )
    return order


def able(draft: Draft[Character]) -> Callable[[int], bool]:
    return lambda id: id in draft.roster.by_id and can_act(draft.game, draft.latest(id))


def pass_the_turn(order: Order, draft: Draft[Character], also_done: Collection[int] = ()) -> None:
    order = turns.passed(order, able(draft), also_done)
    if order.turn is None:
        game, context, seconds = draft.game, draft.context, SECONDS_IN[draft.game.beat]
        context.log(None, TimePassed(seconds, False, False))
        let_time_pass(draft, seconds)
        living = [fighter for id in sorted(order.ids) if not (fighter := draft.latest(id)).death]
        with draft.folding():
            order = turns.at_first_turn(turns.next_unit(game, order, living, context), able(draft))
        _tell_the_order(order, draft)
    settle(order, draft)


def settle(order: Order, draft: Draft[Character]) -> None:
    """Keep the order, and say whose turn it is. One with nobody left in it is over."""
    draft.extras.order = order if order.places else None
    if order.turn:
        remark = f"It is {draft.latest(order.turn).name}'s turn"
    elif order.places:
        remark = f"Nobody is left to act in this {draft.game.beat}"
    else:
        remark = "The turn order ends, with nobody left in it"
    draft.context.log(None, Advised(remark))


def _tell_the_order(order: Order, draft: Draft[Character]) -> None:
    if order.places:
        fighters = ((draft.latest(place.id), place) for place in order.places)
        runs = groupby(
            fighters, lambda pair: (turns.mob_of(pair[0]) or pair[0].id, pair[1].die and pair[1].total)
        )
        told = (
            mob_names([who for who, _ in run]) + (f" ({total})" if total else "") for (_, total), run in runs
        )
        draft.context.log(None, Advised(f"{draft.game.beat.title()} {order.unit}: {', '.join(told)}"))


def mob_names(fighters: Sequence[Character]) -> str:
    mobs = {turns.mob_of(fighter) for fighter in fighters}
    is_one_mob = len(fighters) > 1 and len(mobs) == 1 and None not in mobs
    return f"{mobs.pop()} × {len(fighters)}" if is_one_mob else names_of(fighters)
