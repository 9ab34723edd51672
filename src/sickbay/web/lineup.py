"""The turn order, and those who could attack, as the pages list them. A mob is listed as one."""

from collections import defaultdict
from collections.abc import Sequence
from itertools import groupby

from msgspec import Struct

from sickbay.campaign.players import Turns
from sickbay.campaign.state import State
from sickbay.commands.turns import mob_names
from sickbay.core.character import Character
from sickbay.mechanics.attacks import can_act, why_no_attack
from sickbay.mechanics.turns import Order, mob_of
from sickbay.web.view import View


class Slot(Struct, frozen=True):
    """A place in the turn order."""

    label: str
    has_turn: bool
    is_done: bool = False
    initiative: int = 0
    why_out: str = ""


class Attackers(Struct, frozen=True):
    """One character, or a mob that attacks in one action."""

    key: str
    label: str
    ids: tuple[int, ...]
    weapons: tuple[tuple[str, str], ...]  # names and labels; first, with no name, whatever is in hand


def turn_mark(order: Order | None) -> str:
    """It changes whenever the turn does."""
    return f"{order.unit} {order.turn or 0}" if order else ""


def _still_to_act(order: Order) -> list[int]:
    ids = order.ids
    return [id for id in ids[ids.index(order.turn) :] if id not in order.acted] if order.turn in ids else []


def slots(view: View, order: Order) -> tuple[Slot, ...]:
    game, everyone, to_act = view.state.game, view.by_id, set(_still_to_act(order))

    def run_of(id: int) -> tuple[int | str, bool]:
        mob = mob_of(everyone[id])
        return mob or id, id in to_act

    def slot(ids: list[int]) -> Slot:
        able = [everyone[id] for id in ids if can_act(game, everyone[id])]
        first, label = everyone[ids[0]], mob_names(able or [everyone[id] for id in ids])
        why_out = "" if able else (why_no_attack(game, first) or "").removeprefix("is ")
        return Slot(label, order.turn in ids, first.id not in to_act, totals[first.id], why_out)

    totals = {place.id: place.total for place in order.places}
    fighting_mobs = {mob_of(one) for id in order.ids if can_act(game, one := everyone[id])}

    def is_listed(one: Character) -> bool:
        is_left_behind = mob_of(one) and mob_of(one) in fighting_mobs and not can_act(game, one)
        return one.id == order.turn or not (one.death or is_left_behind)

    listed = (id for id in order.ids if is_listed(everyone[id]))
    return tuple(slot(list(ids)) for _, ids in groupby(listed, run_of))


def players_slots(state: State, turns: Turns) -> tuple[Slot, ...]:
    """From the names that the filter lets through, and with no totals, whose gaps would place the hidden."""
    seen = filter(None, map(state.roster.named, turns.order))
    runs = (list(run) for _, run in groupby(seen, lambda one: mob_of(one) or one.id))
    return tuple(Slot(mob_names(run), any(one.name == turns.turn for one in run)) for run in runs)


def in_turn(view: View, order: Order | None) -> Attackers | None:
    """Whoever has the turn, with those of her mob who have yet to act."""
    if not order or not order.turn:
        return None
    game, holder = view.state.game, view.by_id[order.turn]
    mob = mob_of(holder)
    mates = (one for id in _still_to_act(order) if mob_of(one := view.by_id[id]) == mob) if mob else ()
    return _together("turn", [one for one in mates if not why_no_attack(game, one)] or [holder], view)


def able_to_attack(view: View) -> tuple[Attackers, ...]:
    """Each mob as a whole comes before its members."""
    game, parties = view.state.game, defaultdict[int | str, list[Character]](list)
    for character in view.state.characters:
        if character.weapons and not why_no_attack(game, character):
            parties[mob_of(character) or character.id].append(character)
    found = []
    for mob, members in parties.items():
        found += [_together(f"mob {mob}", members, view)] if members[1:] else []
        found += [_together(str(one.id), [one], view) for one in members]
    return tuple(found)


def _together(key: str, members: Sequence[Character], view: View) -> Attackers:
    """Their weapons are those that they all have."""
    hers, *others = (view.sheets[one.id].weapons for one in members)
    shared = [badge for badge in hers if all(badge in theirs for theirs in others)]
    if any(theirs[:1] != hers[:1] for theirs in others):
        in_hand = "what each has in hand"
    else:
        in_hand = str(shared.pop(0)) if shared else "no weapon"
    weapons = (("", in_hand), *((badge.name, str(badge)) for badge in shared))
    return Attackers(key, mob_names(members), tuple(one.id for one in members), weapons)
