"""Writing a command into the history, and stepping back and forth through it.

The history keeps results, not commands to replay: undo puts back the before, and redo the after.
"""

from collections.abc import Mapping
from typing import Any, Literal

from msgspec import Raw, json
from msgspec.structs import replace

from sickbay.campaign.pending import cancel_if_outdated
from sickbay.campaign.records import Command, Receipt, Record, Snapshot
from sickbay.campaign.state import Outcome, State, read_state
from sickbay.campaign.store import ABSENT, Store, decoded
from sickbay.core.errors import Illegal

Direction = Literal["undo", "redo"]


def snapshots(before: State, after: State) -> tuple[Snapshot, Snapshot]:
    was, now = ({character.id: character for character in state.characters} for state in (before, after))
    touched = sorted(id for id in was.keys() | now.keys() if was.get(id) != now.get(id))

    def of(state: State, characters: Mapping[int, Any]) -> Snapshot:
        states = {id: Raw(json.encode(characters.get(id))) for id in touched}
        return Snapshot(state.head.clock, state.head.house, states)

    return of(before, was), of(after, now)


def commit(store: Store, before: State, after: State, command: Command) -> str | None:
    """Returns why the open question had to be cancelled, if it had."""
    was, now = snapshots(before, after)
    store.drop_undone()
    store.append(command, was, now)
    store.put_head(after.head)
    store.put_characters(now.characters)
    return _cancel_question(store, before, was, now)


def step(store: Store, direction: Direction) -> tuple[int, str | None]:
    """Returns the command that was undone or redone, and why a question was cancelled, if one was."""
    revision = store.next_to_undo() if direction == "undo" else store.next_to_redo()
    if revision is None:
        raise Illegal(f"There is nothing to {direction}.")
    before, after = store.snapshots(revision)
    was, now = (after, before) if direction == "undo" else (before, after)
    state = read_state(store)
    store.put_standing(revision, "undone" if direction == "undo" else "done")
    store.put_head(replace(state.head, clock=now.clock, house=now.house, revision=state.head.revision + 1))
    store.put_characters(now.characters)
    return revision, _cancel_question(store, state, was, now)


def _cancel_question(store: Store, state: State, was: Snapshot, now: Snapshot) -> str | None:
    changed = (
        (character.id, character.name) for character in state.characters if character.id in now.characters
    )
    others = {"the clock moved": was.clock != now.clock, "the house rules changed": was.house != now.house}
    return cancel_if_outdated(store, changed, next((why for why, applies in others.items() if applies), None))


def outcome_of(store: Store, receipt: Receipt) -> Outcome:
    """The reply to a request, from the history alone."""
    state = read_state(store)
    before, after = store.snapshots(receipt.command)
    was, now = (after, before) if receipt.kind == "undo" else (before, after)
    if receipt.kind == "do":
        command = store.command(receipt.command)
    else:
        title = f"{receipt.kind} {store.title(receipt.command)}"
        text = f"{receipt.kind.title()}ne: {store.title(receipt.command)}."
        command = Command(
            receipt.revision, title, "done", None, (Record(receipt.kind, None, now.clock, text),)
        )
    kind = state.game.character_type
    return Outcome(
        state=state,
        command=command,
        changed=[decoded(character, kind) for character in now.characters.values() if character != ABSENT],
        previous={
            id: decoded(character, kind) for id, character in was.characters.items() if character != ABSENT
        },
        removed=[id for id, character in now.characters.items() if character == ABSENT],
    )
