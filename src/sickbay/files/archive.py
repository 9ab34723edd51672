"""The whole campaign as JSON, history included, and its exact restoration."""

from collections.abc import Iterator
from typing import Any

from msgspec import DecodeError, Raw, Struct, json
from msgspec.structs import replace

from sickbay.campaign import schema
from sickbay.campaign.engine import Engine
from sickbay.campaign.pending import Desk, read_desk, write_desk
from sickbay.campaign.records import Command, Head, Receipt, Record, Snapshot
from sickbay.campaign.state import Outcome, State, game_of
from sickbay.campaign.store import ABSENT, LATEST, decoded
from sickbay.core import limits
from sickbay.core.errors import Conflict, Malformed, OverLimit, SickbayError
from sickbay.core.fields import read_name
from sickbay.core.game import Game
from sickbay.core.words import count, fold
from sickbay.files.sources import Source

FORMAT = "sickbay-campaign"


class Step(Struct, frozen=True):
    command: Command
    before: Snapshot
    after: Snapshot


class Archive(Struct, frozen=True):
    format: str
    version: int
    head: Head
    characters: list[Raw]
    history: list[Raw]  # each a Step, decoded one at a time to spare memory
    receipts: dict[str, Receipt]
    desk: Desk


class _Label(Struct):
    format: str = ""
    version: int = 0


def write_archive(engine: Engine) -> bytes:
    store = engine.store
    with engine.database.transaction():
        state = engine.state()
        steps = (Step(store.command(at), *store.snapshots(at)) for at in reversed(store.revisions(LATEST)))
        archive = Archive(
            FORMAT,
            schema.VERSION,
            state.head,
            [Raw(json.encode(character)) for character in state.characters],
            [Raw(json.encode(step)) for step in steps],
            store.receipts(),
            read_desk(store),
        )
    return json.encode(archive) + b"\n"


def read_archive(source: Source) -> Archive | None:
    """None if the file does not claim to be one."""
    if not any(FORMAT.encode(encoding) in source.content for encoding in ("utf-8", "utf-16-le", "utf-16-be")):
        return None
    # A large one stays as UTF-8 bytes: as text it would take twice the memory again.
    content = source.content if len(source.content) > limits.ROSTER_FILE_BYTES else source.text()[0].encode()
    if not content[:100].lstrip().startswith(b"{"):
        return None
    try:
        label = json.decode(content, type=_Label)
        if label.format != FORMAT:
            return None
        if label.version > schema.VERSION:
            raise Malformed(
                f"{source.name} was exported by a newer Sickbay (format {label.version}). Upgrade first."
            )
        return json.decode(content, type=Archive)
    except (DecodeError, RecursionError, UnicodeError) as error:
        raise Malformed(f"{source.name} is a damaged campaign export: {error}. Export it again.") from None
    except MemoryError:
        raise OverLimit(
            f"{source.name} needs more memory than there is. Use a backup file instead."
        ) from None


def restore(engine: Engine, archive: Archive, *, dry_run: bool = False) -> Outcome:
    store = engine.store
    with engine.database.transaction(write=not dry_run):
        if store.head().revision:
            raise Conflict(
                "That file is a whole campaign, and this one has a history. Import it into a new one."
            )
        try:
            game = game_of(archive.head)
            characters = [_verified(game, archive.head, state) for state in archive.characters]
            _require_one_roster(characters, archive.desk)
            for step in _steps(archive, game):
                if not dry_run:
                    store.append(step.command, step.before, step.after)
        except (DecodeError, RecursionError, UnicodeError, SickbayError) as error:
            if isinstance(error, SickbayError) and error.code == "file":
                raise
            raise Malformed(f"That campaign export is damaged, and nothing was imported: {error}") from None
        if not dry_run:
            store.put_head(archive.head)
            store.put_characters({character.id: Raw(json.encode(character)) for character in characters})
            store.put_receipts(archive.receipts.items())
            write_desk(store, archive.desk)
    extent = f"{count(len(characters), 'character')}, {count(len(archive.history), 'command')}"
    text = f"Restored {game.title}: {extent}."
    command = Command(
        archive.head.revision, "restore", "done", None, (Record("restore", None, archive.head.clock, text),)
    )
    return Outcome(
        state=State(archive.head, game, characters), command=command, changed=characters, removed=[]
    )


def _require_one_roster(characters: list[Any], desk: Desk) -> None:
    ids = {character.id for character in characters}
    _require(len(ids) == len({fold(one.name) for one in characters}) == len(characters) <= limits.ROSTER)
    named = desk.pending.run.resolved.values() if desk.pending else ()
    _require(all(group and ids.issuperset(group) for group in named))


def _steps(archive: Archive, game: Game[Any]) -> Iterator[Step]:
    revisions = {0}
    for text in archive.history:
        step = decoded(text, Step)
        _require(step.command.revision not in revisions and step.command.revision <= archive.head.revision)
        _require(all(abs(event.character or 0) <= archive.head.last_id for event in step.command.events))
        revisions.add(step.command.revision)
        for snapshot in (step.before, step.after):
            game_of(replace(archive.head, house=snapshot.house))
            for id, state in snapshot.characters.items():
                _require(0 < id <= archive.head.last_id)
                _require(state == ABSENT or _verified(game, archive.head, state).id == id)
        yield step
    _require(all(receipt.command and receipt.command in revisions for receipt in archive.receipts.values()))


def _verified(game: Game[Any], head: Head, state: Raw) -> Any:
    character = decoded(state, game.character_type)
    _require(0 < character.id <= head.last_id and read_name(character.name) == character.name)
    _require(game.is_possible(character))
    return character


def _require(holds: bool) -> None:
    if not holds:
        raise Malformed("its characters or its history do not add up.")
