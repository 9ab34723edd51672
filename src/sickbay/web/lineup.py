"""The turn order, and those who could attack, as the pages list them. A mob is listed as one."""

from collections import defaultdict
from collections.abc import Sequence
from itertools import groupby
from typing import NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from sickbay.campaign.players import Turns
from sickbay.campaign.state import State
from sickbay.commands.turns import mob_names, with_her_mob
from sickbay.core.character import Character
from sickbay.mechanics.ammunition import firing, shots_in_words
from sickbay.mechanics.attacks import can_act, why_no_attack
from sickbay.mechanics.turns import Order, mob_of, to_come
from sickbay.web.view import View


class Slot(Struct, frozen=True):
    """A place in the turn order."""

    label: str
    has_turn: bool
    is_done: bool = False
    initiative: int = 0
    why_out: str = ""
    is_holding: bool = False
    ids: tuple[int, ...] = ()  # for the referee alone


class Offer(NamedTuple):
    """A weapon in the bar's list. The first has no name, and is whatever is in hand."""

    name: str
    label: str
    can_reload: bool = False
    can_fire: bool = True


class Attackers(Struct, frozen=True):
    """One character, or a mob that attacks in one action."""

    key: str
    label: str
    ids: tuple[int, ...]
    weapons: tuple[Offer, ...]


def turn_mark(order: Order | None) -> str:
    """It changes whenever the turn does."""
    if not order:
        return ""
    return f"{order.unit} {order.turn or 0}" + " held" * (order.turn in order.have_held)


def slots(view: View, order: Order) -> tuple[Slot, ...]:
    game, everyone, holding = view.state.game, view.by_id, set(order.holding)
    to_act = {order.turn, *to_come(order), *holding} if order.turn else set()

    def run_of(id: int) -> tuple[int | str, bool, bool]:
        return mob_of(everyone[id]) or id, id in to_act, id in holding

    def slot(ids: list[int]) -> Slot:
        able = [everyone[id] for id in ids if can_act(game, everyone[id])]
        first, label = everyone[ids[0]], mob_names(able or [everyone[id] for id in ids])
        why_out = "" if able else (why_no_attack(game, first) or "").removeprefix("is ")
        is_done, total = first.id not in to_act, totals[first.id]
        return Slot(label, order.turn in ids, is_done, total, why_out, first.id in holding, tuple(ids))

    totals = {place.id: place.die and place.total for place in order.places}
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
    return tuple(
        Slot(
            mob_names(run),
            any(one.name == turns.turn for one in run),
            is_holding=run[0].name in turns.holding,
        )
        for run in runs
    )


def in_turn(view: View, order: Order | None) -> Attackers | None:
    """Whoever has the turn, with those of her mob who have yet to act; or nobody, if she has fallen."""
    if not order or not order.turn:
        return None
    game, holder = view.state.game, view.by_id[order.turn]
    mates = map(view.by_id.__getitem__, with_her_mob(order, view.by_id.__getitem__))
    ready = [one for one in mates if not why_no_attack(game, one)] or [holder] * can_act(game, holder)
    return _together("turn", ready, view) if ready else None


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
    """Their weapons are those that they all have, however many shots each has left."""
    game = view.state.game
    hers, *others = ([replace(badge, shots="") for badge in view.sheets[one.id].weapons] for one in members)

    def offer(name: str, label: str) -> Offer:
        held = (one for member in members for one in (member.weapons if name else member.weapons[-1:]))
        weapons = [one for one in held if name in ("", one.name)]
        firings = [*filter(None, (firing(game, one) for one in weapons))]
        shots = {shots_in_words(one.weapon) for one in firings}
        label += f", {shots.pop()}" if len(shots) == 1 and "" not in shots else ""
        can_fire = not firings or len(firings) < len(weapons) or any(one.can_fire for one in firings)
        return Offer(name, label, any(one.can_reload for one in firings), can_fire)

    shared = [badge for badge in hers if all(badge in theirs for theirs in others)]
    if any(theirs[:1] != hers[:1] for theirs in others):
        in_hand = "what each has in hand"
    else:
        in_hand = str(shared.pop(0)) if shared else "no weapon"
    weapons = (offer("", in_hand), *(offer(badge.name, str(badge)) for badge in shared))
    return Attackers(key, mob_names(members), tuple(one.id for one in members), weapons)
