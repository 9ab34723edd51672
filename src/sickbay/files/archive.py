"""The whole campaign as JSON, history included, and its exact restoration."""

from collections.abc import Iterable, Iterator
from typing import Any, BinaryIO

from msgspec import DecodeError, Raw, Struct, convert, json, to_builtins
from msgspec.structs import replace

from sickbay.campaign import format_2, history, schema, stored_questions
from sickbay.campaign.engine import Engine
from sickbay.campaign.questions import OpenQuestions
from sickbay.campaign.records import Head, PastCommand, Receipt, Record, Snapshot
from sickbay.campaign.rewriting import Rewriter
from sickbay.campaign.state import Outcome, game_of, migrations_due
from sickbay.campaign.store import Store, decoded
from sickbay.commands.extras import ABSENT, ORDER, order_in
from sickbay.core import limits
from sickbay.core.character import Character
from sickbay.core.errors import Conflict, FileProblem, Malformed, OverLimit, SickbayError
from sickbay.core.fields import one_line
from sickbay.core.game import Game
from sickbay.core.words import count, fold
from sickbay.files.soundness import require, verify_character, verify_extras
from sickbay.files.sources import Source

FORMAT = "sickbay-campaign"


class Step(Struct, frozen=True):
    command: PastCommand
    before: Snapshot
    after: Snapshot


class Archive(Struct, frozen=True):
    format: str
    version: int
    head: Head
    characters: list[Raw]
    history: list[Raw]  # each a Step, decoded one at a time to spare memory
    receipts: dict[str, Receipt]
    desk: dict[str, Any]  # the open questions, in the shape of its version
    extras: dict[str, Raw] = {}


class _Label(Struct):
    format: str = ""
    version: int = 0


def write_archive(engine: Engine, out: BinaryIO) -> None:
    """A command at a time, so that it takes no more memory for a long history."""

    def write_all(opening: bytes, items: Iterable[bytes]) -> None:
        out.write(opening)
        for place, item in enumerate(items):
            out.write(b"," + item if place else item)

    with engine.reading() as store:
        state = engine.state()
        label = json.encode(
            {
                "format": FORMAT,
                "version": schema.VERSION,
                "head": state.head,
                "extras": dict(sorted(state.extras.items())),
            }
        )
        write_all(label[:-1] + b',"characters":[', map(json.encode, state.characters))
        write_all(b'],"history":[', map(json.encode, _stored_steps(store)))
        write_all(b'],"receipts":{', (json.encode({id: receipt})[1:-1] for id, receipt in store.receipts()))
        desk = to_builtins(engine.open_questions(), str_keys=True, order="deterministic")
        out.write(b'},"desk":' + json.encode(desk) + b"}\n")


def _stored_steps(store: Store) -> Iterator[Step]:
    last = 0
    while revisions := store.revisions_after(last, 1_000):
        yield from (Step(store.command(revision), *store.snapshots(revision)) for revision in revisions)
        last = revisions[-1]


def read_archive(source: Source) -> Archive | None:
    """None if the file does not claim to be one."""
    content = source.content
    if len(content) <= limits.ROSTER_FILE_BYTES:  # a larger one would take twice the memory again as text
        try:
            content = source.text()[0].encode()
        except Malformed:
            return None
    if not content[:100].lstrip().startswith(b"{") or FORMAT.encode() not in content:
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
    with engine.writing(locks=not dry_run) as store:
        if store.head().revision:
            raise Conflict(
                "That file is a whole campaign, and this one has a history. Import it into a new one."
            )
        try:
            archive = _up_to_date(archive)
            game = game_of(archive.head)
            characters = [_verified(game, archive.head, state) for state in archive.characters]
            open = _open_questions(archive)
            _require_one_roster(characters, open, game)
            _require_undoable(archive, game, {character.id: character for character in characters})
            verify_extras(archive.extras, game)
            for step in _steps(archive, game):
                if not dry_run:
                    store.append(step.command, step.before, step.after)
        except FileProblem:
            raise
        except (SickbayError, LookupError, RecursionError, TypeError, ValueError, AttributeError) as error:
            raise Malformed(f"That campaign export is damaged, and nothing was imported: {error}") from None
        if not dry_run:
            store.put_head(archive.head)
            store.put_characters({character.id: Raw(json.encode(character)) for character in characters})
            store.put_extras(archive.extras)
            store.put_receipts(archive.receipts.items())
            stored_questions.write(store, open)
            if archive.version == 1:
                from sickbay.campaign import format_1

                format_1.mark_mentions(engine.database.connection)
            engine.database.changes_saved += 1
            engine.forget()
    extent = f"{count(len(characters), 'character')}, {count(len(archive.history), 'command')}"
    told = Record("restore", None, archive.head.clock, f"Restored {game.title}: {extent}.")
    command = PastCommand(archive.head.revision, "restore", "done", None, (told,))
    return Outcome(head=archive.head, game=game, command=command, changed=characters, removed=[])


def _up_to_date(archive: Archive) -> Archive:
    """With its characters in the present format, and in their game's."""
    own = migrations_due(archive.head)
    if archive.version == schema.VERSION and not own:
        return archive
    roster = {json.decode(stored)["id"]: stored for stored in archive.characters} if own else None
    rewriter = Rewriter([*([format_2.character] if archive.version < 3 else ()), *own], roster)
    steps = (decoded(text, Step) for text in reversed(archive.history))
    history = [
        Raw(json.encode(Step(one.command, *rewriter.steps(one.command.standing, one.before, one.after))))
        for one in steps
    ]
    return replace(
        archive,
        head=replace(archive.head, game_format=archive.head.game_format + len(own)),
        characters=[*map(rewriter.character, archive.characters)],
        extras=rewriter.extras(archive.extras),
        history=history[::-1],
    )


def _open_questions(archive: Archive) -> OpenQuestions:
    if archive.version > 1:
        return convert(archive.desk, OpenQuestions, str_keys=True)
    from sickbay.campaign import format_1

    roster = [json.decode(character) for character in archive.characters]
    return convert(format_1.open_questions(archive.desk, roster), OpenQuestions, str_keys=True)


def _require_one_roster(characters: list[Character], open: OpenQuestions, game: Game[Character]) -> None:
    ids = {character.id for character in characters}
    require(len(ids) == len({fold(one.name) for one in characters}) == len(characters) <= limits.ROSTER)
    for waiting in open.waiting:
        waiting.command.loaded(game)
        require(bool(waiting.questions) and ids >= waiting.subjects | waiting.consulted)
        require(all(group and ids.issuperset(group) for group in waiting.run.resolved.values()))
    if open.landed:
        open.landed.command.loaded(game)


def _require_undoable(archive: Archive, game: Game[Character], characters: dict[int, Character]) -> None:
    """Working back through the commands that stand must leave characters who could have been stored."""
    order = order_in(archive.extras)
    require(not order or characters.keys() >= set(order.ids))
    for text in reversed(archive.history):
        step = decoded(text, Step)
        require(not step.before.drifts and (step.command.standing == "done" or not step.after.drifts))
        if step.command.standing == "done":
            require(all(id in characters for drift in step.after.drifts for id in drift.ids))
            for id, earlier in history.undrifted(step.after, characters).items():
                characters[id] = _verified(game, archive.head, Raw(json.encode(earlier)))
            for id, state in step.before.characters.items():
                if state == ABSENT:
                    require(characters.pop(id, None) is not None)
            characters |= history.present_in(step.before, game.character_type)
            order = order_in(step.before.extras) if ORDER in step.before.extras else order
            require(not order or characters.keys() >= set(order.ids))


def _steps(archive: Archive, game: Game[Character]) -> Iterator[Step]:
    revisions = {0}
    for text in archive.history:
        step = decoded(text, Step)
        require(step.command.revision not in revisions and step.command.revision <= archive.head.revision)
        require(all(abs(event.character or 0) <= archive.head.last_id for event in step.command.events))
        revisions.add(step.command.revision)
        for snapshot in (step.before, step.after):
            game_of(replace(archive.head, house=snapshot.house))
            verify_extras(snapshot.extras, game)
            for id, state in snapshot.characters.items():
                require(0 < id <= archive.head.last_id)
                require(state == ABSENT or _verified(game, archive.head, state).id == id)
        yield step
    require(all(receipt.command and receipt.command in revisions for receipt in archive.receipts.values()))


def _verified(game: Game[Character], head: Head, state: Raw) -> Character:
    character = decoded(state, game.character_type)
    require(0 < character.id <= head.last_id and one_line(character.name) == character.name != "")
    verify_character(character, game)
    return character
