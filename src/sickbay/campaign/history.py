"""Writing a command into the history, and stepping back and forth through it.

The history keeps results, not commands to replay: undo puts back the before, and redo the after. Where
time only moved a character's counts, it keeps just by how much.
"""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from functools import cache
from typing import Literal

from msgspec import Raw, json
from msgspec.structs import astuple, fields, replace

from sickbay.campaign.records import Drift, PastCommand, Receipt, Record, Snapshot
from sickbay.campaign.state import Outcome, State, game_of
from sickbay.campaign.store import Store, decoded
from sickbay.commands.extras import ABSENT
from sickbay.core.character import Character
from sickbay.core.errors import Illegal

Direction = Literal["undo", "redo"]
Moved = tuple[tuple[str, int], ...]


def commit(store: Store, state: State, outcome: Outcome) -> None:
    before, after, was = state.head, outcome.head, outcome.previous
    now = _encoded(outcome.changed) | dict.fromkeys(outcome.removed, ABSENT)
    whole, drifted = dict(now), defaultdict[Moved, list[int]](list)
    for character in outcome.changed if after.clock != before.clock else ():
        if character.id in was and (
            moved := _moved(was[character.id], character, after.clock - before.clock)
        ):
            drifted[moved].append(character.id)
            del whole[character.id]
    drifts = tuple(Drift(tuple(ids), dict(moved)) for moved, ids in drifted.items())
    extras_before = {key: state.extras.get(key, ABSENT) for key in outcome.extras}
    store.drop_undone()
    store.append(
        outcome.command,
        Snapshot(
            before.clock, before.house, {id: Raw(json.encode(was.get(id))) for id in whole}, (), extras_before
        ),
        Snapshot(after.clock, after.house, whole, drifts, outcome.extras),
    )
    store.put_head(after)
    store.put_characters(now)
    store.put_extras(outcome.extras)


def _encoded(characters: Iterable[Character]) -> dict[int, Raw]:
    return {character.id: Raw(json.encode(character)) for character in characters}


def _moved(was: Character, now: Character, seconds: int) -> Moved:
    """The counts that ran up or down by these seconds, if nothing else changed."""
    moved, unstored = [], _unstored(type(now))
    for field, old, new in zip(now.__struct_fields__, astuple(was), astuple(now), strict=True):
        if old != new:
            if (
                type(old) is not int
                or type(new) is not int
                or abs(new - old) != seconds
                or new == unstored.get(field)
            ):
                return ()
            moved.append((field, new - old))
    return tuple(moved)


@cache
def _unstored(kind: type[Character]) -> dict[str, int]:
    """A count at its default is not stored, and a migration takes one that is missing for 0."""
    return {
        field.name: field.default for field in fields(kind) if type(field.default) is int and field.default
    }


def undrifted(after: Snapshot, characters: Mapping[int, Character]) -> dict[int, Character]:
    """Those of `characters` who drifted, as they were before."""
    return {
        id: replace(one, **{field: getattr(one, field) - seconds for field, seconds in drift.moved.items()})
        for drift in after.drifts
        for id in drift.ids
        if (one := characters.get(id))
    }


def step(store: Store, state: State, direction: Direction) -> Receipt:
    revision = store.next_to_undo() if direction == "undo" else store.next_to_redo()
    if revision is None:
        raise Illegal(f"There is nothing to {direction}.")
    before, after = store.snapshots(revision)
    if after.drifts:  # which can be worked back from the present only while the command stands
        before, after = _whole(before, after, state.roster.by_id)
        store.put_snapshots(revision, before, after)
    now = before if direction == "undo" else after
    store.put_standing(revision, "undone" if direction == "undo" else "done")
    store.put_head(replace(state.head, clock=now.clock, house=now.house, revision=state.head.revision + 1))
    store.put_characters(now.characters)
    store.put_extras(now.extras)
    return Receipt(0, direction, revision, state.head.revision + 1)


def _whole(before: Snapshot, after: Snapshot, then: Mapping[int, Character]) -> tuple[Snapshot, Snapshot]:
    """Without drifts. `then` is the roster just after the command."""
    was = undrifted(after, then)
    return (
        replace(before, characters=before.characters | _encoded(was.values())),
        replace(after, characters=after.characters | _encoded(then[id] for id in was), drifts=()),
    )


def present_in(snapshot: Snapshot, kind: type[Character]) -> dict[int, Character]:
    return {id: decoded(state, kind) for id, state in sorted(snapshot.characters.items()) if state != ABSENT}


def _roster_after(revision: int, store: Store, state: State) -> dict[int, Character]:
    """By working back through the commands that stand after it."""
    characters = dict(state.roster.by_id)
    for before, after in store.standing_snapshots_after(revision):
        characters |= present_in(before, state.game.character_type) | undrifted(after, characters)
    return characters


def outcome_of(store: Store, state: State, receipt: Receipt) -> Outcome:
    """The reply to a request, from the history alone."""
    before, after = store.snapshots(receipt.command)
    if after.drifts:
        before, after = _whole(before, after, _roster_after(receipt.command, store, state))
    was, now = (after, before) if receipt.kind == "undo" else (before, after)
    if receipt.kind == "do":
        command = store.command(receipt.command)
    else:
        title = store.title(receipt.command)
        told = Record(receipt.kind, None, now.clock, f"{receipt.kind.title()}ne: {title}.")
        command = PastCommand(receipt.revision, f"{receipt.kind} {title}", "done", None, (told,))
    head, kind = replace(state.head, clock=now.clock, house=now.house), state.game.character_type
    return Outcome(
        head=replace(head, revision=receipt.revision),
        game=game_of(head),
        command=command,
        changed=list(present_in(now, kind).values()),
        previous=present_in(was, kind),
        extras={key: value.copy() for key, value in now.extras.items()},
        removed=sorted(id for id, character in now.characters.items() if character == ABSENT),
    )
