"""The one door for every change: one command is one transaction."""

from pathlib import Path
from typing import Any, Literal, Self
from zlib import crc32

from msgspec import Struct, json
from msgspec.structs import replace

from sickbay import games
from sickbay.campaign import history
from sickbay.campaign.actions import AnyAction, Decay
from sickbay.campaign.actions.base import Pairs
from sickbay.campaign.answers import Asking, Decider
from sickbay.campaign.database import Database
from sickbay.campaign.draft import Progress
from sickbay.campaign.pending import Desk, Pending, QuestionOpen, Request, Run, read_desk, write_desk
from sickbay.campaign.records import Command, Head, Question, Receipt
from sickbay.campaign.roster import Ref
from sickbay.campaign.runner import Runner, with_whole_names
from sickbay.campaign.state import Outcome, State, read_state, with_house_rules
from sickbay.campaign.store import LATEST, Store
from sickbay.core.asking import Roll
from sickbay.core.dice import read_throw
from sickbay.core.errors import Conflict
from sickbay.core.fields import one_line

PLAIN = Request()
Rest = Literal["all", "hers"]


class LogPage(Struct, frozen=True):
    commands: list[Command]  # oldest first
    earlier: int | None  # the `before` of the page that precedes this one


class Engine:
    def __init__(self, database: Database) -> None:
        self.database = database
        self.store = Store(database)
        self.decider: Decider | None = None
        self.progress: Progress | None = None

    @classmethod
    def create(cls, path: Path | None, rules: str, house: Pairs = ()) -> Self:
        rules = games.rule_set(rules)
        return cls(Database.create(path, Head(rules, with_house_rules(rules, house).house)))

    @classmethod
    def open(cls, path: Path) -> Self:
        return cls(Database.open(path))

    def close(self) -> None:
        self.database.close()

    def state(self) -> State:
        with self.database.transaction():
            return read_state(self.store)

    def question(self) -> Question | None:
        with self.database.transaction():
            pending = read_desk(self.store).pending
        return pending.question if pending else None

    def log(
        self, who: Ref | None = None, *, limit: int, before: int | None = None, exact: bool = True
    ) -> LogPage:
        with self.database.transaction():
            id = None if who is None else self.state().find(who, exact=exact).id
            revisions = self.store.revisions(min(limit, LATEST) + 1, min(before or LATEST, LATEST), id)
            commands = [self.store.command(revision) for revision in reversed(revisions[:limit])]
        if id is not None:
            commands = [
                replace(
                    command,
                    summary=None,
                    events=tuple(e for e in command.events if e.character in (id, None)),
                )
                for command in commands
            ]
        return LogPage(commands, commands[0].revision if commands and len(revisions) > limit else None)

    def do(self, action: AnyAction, request: Request = PLAIN) -> Outcome:
        """Raises `QuestionOpen` if the action has to wait for a person."""
        with self.database.transaction(write=not request.dry_run):
            fingerprints = _fingerprints(request, action)
            if repeat := self._admit(request, fingerprints):
                # The history holds no reports, but a kept decay table can be read again.
                report = self.do(Decay(action.who)).report if isinstance(action, Decay) else None
                return replace(repeat, report=report)
            state = read_state(self.store)
            run = with_whole_names(Run(action=action, request=request, fingerprints=fingerprints), state)
            result = self._run(run, state, read_desk(self.store))
        return _finished(result)

    def answer(
        self,
        value: str | None,
        question_id: int | None = None,
        rest: Rest | None = None,
        request: Request = PLAIN,
    ) -> Outcome:
        """With no value the computer decides. `rest` leaves it all later questions too, or all of hers."""
        with self.database.transaction(write=True):
            fingerprints = _fingerprints(request, ("answer", value, question_id, rest))
            if repeat := self._admit(request, fingerprints):
                return repeat
            desk = read_desk(self.store)
            pending = desk.require_open(question_id)
            run = replace(
                pending.run,
                request=_continued(pending, request, rest),
                answered={**pending.run.answered, pending.key: (value or "").strip() or None},
                fingerprints=pending.run.fingerprints | fingerprints,
            )
            desk = Desk(last_id=desk.last_id)
            write_desk(self.store, desk)
            result = self._run(run, read_state(self.store), desk)
        return _finished(result)

    def preview(self, value: str, question_id: int) -> str:
        """What an answer to the open question would come to. One that is not valid is refused."""
        with self.database.transaction():
            pending = read_desk(self.store).require_open(question_id)
            stop = Runner(pending.run, read_state(self.store)).go()
        assert stop, "an action stops at the same question until it is answered"
        if isinstance(asked := stop.asked, Roll):
            return str(read_throw(value, asked.dice, needs_faces=asked.needs_faces).total)
        result = asked.read(value)
        return asked.preview(result) if asked.preview else ""

    def cancel(self, question_id: int | None = None) -> Question:
        with self.database.transaction(write=True):
            desk = read_desk(self.store)
            question = desk.require_open(question_id).question
            write_desk(self.store, Desk(last_id=desk.last_id))
        return question

    def step(self, direction: history.Direction, request: Request = PLAIN) -> Outcome:
        with self.database.transaction(write=True):
            fingerprints = _fingerprints(request, direction)
            if repeat := self._admit(request, fingerprints):
                return repeat
            command, cancelled = history.step(self.store, direction)
            receipt = Receipt(0, direction, command, self.store.head().revision)
            self._keep_receipts(fingerprints, receipt)
            return replace(
                history.outcome_of(self.store, receipt), warnings=(cancelled,) if cancelled else ()
            )

    def _admit(self, request: Request, fingerprints: dict[str, int]) -> Outcome | None:
        """The earlier reply to a repeated request. Refuses one that the campaign has moved past."""
        for request_id, fingerprint in fingerprints.items():
            receipt, pending = self.store.receipt(request_id), read_desk(self.store).pending
            waiting = pending.run.fingerprints if pending else {}
            earlier = receipt.fingerprint if receipt else waiting.get(request_id)
            if earlier is not None and earlier != fingerprint:
                raise Conflict("That request id was used for a different command. Give each request its own.")
            if receipt:
                return replace(history.outcome_of(self.store, receipt), repeated=True)
            if pending and earlier is not None:
                raise QuestionOpen(pending.question)
        revision = self.store.head().revision
        if request.if_revision not in (None, revision):
            raise Conflict(
                f"The campaign has moved on: it is at revision {revision}, not {request.if_revision}. "
                "Look at it again, then retry."
            )
        return None

    def _run(self, run: Run, state: State, desk: Desk) -> Outcome | Question:
        runner = Runner(run, state, self.decider, self.progress)
        if stop := runner.go():
            if desk.pending:
                waiting = f'"{desk.pending.question.title}" is waiting'
                raise Conflict(
                    f"{waiting}, and this would ask a question too. Answer or cancel that one first."
                )
            pending = runner.pending(stop, desk.last_id + 1)
            write_desk(self.store, Desk(pending, pending.question.id))
            return pending.question

        outcome = runner.outcome()
        revision = outcome.state.head.revision
        if revision == state.head.revision:
            return outcome
        cancelled = history.commit(self.store, state, outcome.state, outcome.command)
        self._keep_receipts(run.fingerprints, Receipt(0, "do", revision, revision))
        return replace(outcome, warnings=(*outcome.warnings, cancelled)) if cancelled else outcome

    def _keep_receipts(self, fingerprints: dict[str, int], receipt: Receipt) -> None:
        self.store.put_receipts((id, replace(receipt, fingerprint=mark)) for id, mark in fingerprints.items())


def _fingerprints(request: Request, content: Any) -> dict[str, int]:
    return {} if request.id is None else {one_line(request.id): crc32(json.encode(content))}


def _continued(pending: Pending, answer: Request, rest: Rest | None) -> Request:
    request, whose = pending.run.request, pending.question.character
    if rest == "all":
        request = replace(request, asking=Asking())
    elif rest == "hers" and whose is not None:
        request = replace(request, asking=replace(request.asking, spared=(*request.asking.spared, whose)))
    return request if answer.seed is None else replace(request, seed=answer.seed)


def _finished(result: Outcome | Question) -> Outcome:
    """Raised only now, so that the transaction which stored the question has been committed."""
    if isinstance(result, Question):
        raise QuestionOpen(result)
    return result
