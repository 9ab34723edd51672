"""Every change goes through here: one command is one transaction, around one pure step."""

import os
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Self
from zlib import crc32

from msgspec import json
from msgspec.structs import replace

from sickbay import games
from sickbay.campaign import history, stored_questions, waiting
from sickbay.campaign.answers import Decider
from sickbay.campaign.database import Database
from sickbay.campaign.questions import InTheWay, Landed, OpenQuestions, QuestionOpen, Run, Waiting
from sickbay.campaign.records import Head, Receipt
from sickbay.campaign.requests import NOBODY, PLAIN, Request
from sickbay.campaign.runner import Runner
from sickbay.campaign.state import Outcome, State, game_of
from sickbay.campaign.store import Store
from sickbay.campaign.waiting import Rest
from sickbay.commands.declaration import Change
from sickbay.commands.draft import Progress
from sickbay.commands.extras import with_changes
from sickbay.commands.roster import Roster
from sickbay.core.errors import Conflict
from sickbay.core.fields import Pairs, one_line

# The campaigns that each thread is in the middle of changing. Only `decide` can get at one meanwhile.
_CHANGING: set[tuple[int, object]] = set()


class Engine:
    """It keeps the present in memory, and reads it again only when someone else has written to the file."""

    _state: State
    _open: OpenQuestions

    def __init__(self, database: Database) -> None:
        self.database = database
        self.decider: Decider | None = None
        self.progress: Progress | None = None
        self._read_at: object = None
        self._copy: State | None = None
        self._stopped: list[Runner] = []  # of the waiting commands that were last run here

    @classmethod
    def create(cls, path: Path | None, rules: str, house: Pairs = ()) -> Self:
        rules = games.rule_set(rules)
        game = games.load(rules, house)
        head = Head(rules, game.house, game_format=len(game.migrations) + 1, package=games.package_of(rules))
        return cls(Database.create(path, head))

    @classmethod
    def open(cls, path: Path) -> Self:
        return cls(Database.open(path))

    def close(self) -> None:
        self.require_idle()
        self.database.close()

    # Transactions.

    @contextmanager
    def reading(self) -> Iterator[Store]:
        with self.database.transaction():
            yield self._caught_up()

    @contextmanager
    def writing(self, *, locks: bool = True) -> Iterator[Store]:
        self.require_idle()
        mark = threading.get_ident(), self.database.identity
        _CHANGING.add(mark)
        try:
            with self.database.transaction(write=locks):
                yield self._caught_up()
        finally:
            _CHANGING.discard(mark)

    def require_idle(self) -> None:
        if (threading.get_ident(), self.database.identity) in _CHANGING:
            raise Conflict(
                "The campaign cannot be changed from inside decide, since the command that asked is not "
                "finished. Return the answer, and make the change afterwards."
            )

    def _caught_up(self) -> Store:
        store, pulse = self.database.store, self.database.pulse()
        if pulse != self._read_at:
            head = store.head()
            game = game_of(head)
            roster = Roster(store.characters(game.character_type))
            self._state, self._copy = State(head, game, roster, store.extras()), None
            self._open = stored_questions.read(store)
            self._read_at = pulse
        return store

    def forget(self) -> None:
        """For one who has written to the store directly."""
        self._read_at = None

    # Looking.

    def state(self) -> State:
        """A copy, which later commands leave as it is."""
        with self.reading():
            self._copy = self._copy or replace(self._state, roster=self._state.roster.copy())
            return self._copy

    def open_questions(self) -> OpenQuestions:
        with self.reading():
            return self._open

    def has_seen(self, request_id: str | None) -> bool:
        """Whether a request of this id has been carried out, or is waiting."""
        with self.reading() as store:
            is_waiting = any(request_id in one.run.fingerprints for one in self._open.waiting)
            return request_id is not None and (is_waiting or store.receipt(request_id) is not None)

    # Changing.

    def do(self, command: Change, request: Request = PLAIN) -> Outcome:
        """Raises `QuestionOpen` if the command has to wait for people."""
        with self.writing(locks=not request.dry_run) as store:
            fingerprints = _fingerprints(request, (command.called, command))
            if repeat := self._admit(store, request, fingerprints, command):
                again = command.looking_again()
                return (
                    replace(repeat, report=self._runner(again, request, {}).outcome().report)
                    if again
                    else repeat
                )
            result = self._settle(store, self._runner(command, request, fingerprints))
        return _finished(result)

    def answer(
        self,
        value: str | None,
        question_id: int | None = None,
        rest: Rest | None = None,
        request: Request = PLAIN,
    ) -> Outcome:
        """With no value the computer decides.

        `rest` leaves it the command's other questions, or all of hers.
        """
        with self.writing() as store:
            fingerprints = _fingerprints(request, ("answer", value, question_id, rest))
            if repeat := self._admit(store, request, fingerprints):
                return repeat
            asker, question = self._open.find(question_id)
            number = self._open.answers_given + 1
            run = waiting.reseeded(self._state, asker, request.seed)
            typed = (value or "").strip() or None
            run = waiting.answered(run, question, typed, number, rest, from_a_phone=request.from_a_phone)
            run = replace(run, fingerprints=run.fingerprints | fingerprints)
            runner = next((one for one in self._stopped if one.run is asker.run), None)
            self._stopped = [one for one in self._stopped if one is not runner]
            result: Outcome | QuestionOpen
            if runner and rest != "all" and not self.decider and runner.go_on(self._state, run, question):
                still = runner.waiting()
                assert still, "a command that goes on has a step that is stopped"
                open = replace(self._open, answers_given=number).with_waiting(still, asker)
                after = open.waiting_with(run)
                stored_questions.write_advance(store, open, asker, after, question.key, fingerprints)
                self._open = open
                result = self._stop(runner)
            else:
                runner = Runner(self._state, asker.command.loaded(self._state.game), run, self.decider)
                self._put_open(store, replace(self._open, answers_given=number))
                result = self._settle(store, runner, asker)
        return _finished(result)

    def take_back(self, question_id: int | None = None, request: Request = PLAIN) -> OpenQuestions:
        """Ask again for an answer that was typed, by default the latest.

        If its command has landed, undo that.
        """
        with self.writing() as store:
            self._admit(store, request, {})
            owner, run = waiting.taken_back(self._open, self._state.head.revision, question_id)
            if isinstance(owner, Landed):
                self._step(store, "undo")
            runner = Runner(self._state, owner.command.loaded(self._state.game), run, self.decider)
            if not runner.answers.open:
                raise Conflict("That answer is no longer used, so there is nothing to take back.")
            self._settle(store, runner, owner if isinstance(owner, Waiting) else None)
            return self._open

    def cancel(self, question_id: int | None = None) -> Waiting:
        """Drop the command that asked a question, by default the first."""
        with self.writing() as store:
            asker, _ = self._open.find(question_id)
            self._put_open(store, replace(self._open.without(asker), why_cancelled=""))
            self.database.changes_saved += 1
        return asker

    def step(self, direction: history.Direction, request: Request = PLAIN) -> Outcome:
        with self.writing() as store:
            fingerprints = _fingerprints(request, direction)
            return self._admit(store, request, fingerprints) or self._step(
                store, direction, fingerprints, spares_questions=request.spares_questions
            )

    def _step(
        self,
        store: Store,
        direction: history.Direction,
        fingerprints: dict[str, int] | None = None,
        *,
        spares_questions: bool = False,
    ) -> Outcome:
        receipt = history.step(store, self._state, direction)
        _keep_receipts(store, fingerprints or {}, receipt)
        outcome = history.outcome_of(store, self._state, receipt)
        return self._move_on(store, outcome, spares_questions=spares_questions)

    def _runner(self, command: Change, request: Request, fingerprints: dict[str, int]) -> Runner:
        state = self._state
        run = Run(
            request=request.settled(
                state.roster, state.game.labels, about_newcomers=command.told_as == "arrivals"
            ),
            seed=int.from_bytes(os.urandom(7)) if request.seed is None else request.seed,
            may_ask=request.asking != NOBODY,
            fingerprints=fingerprints,
        )
        return Runner(state, command, run, self.decider, self.progress)

    def _admit(
        self, store: Store, request: Request, fingerprints: dict[str, int], command: Change | None = None
    ) -> Outcome | None:
        """The earlier reply to a repeated request. Refuses one that the campaign has moved past."""
        for request_id, fingerprint in fingerprints.items():
            asker = next((one for one in self._open.waiting if request_id in one.run.fingerprints), None)
            if asker:
                _require_same(asker.run.fingerprints[request_id], fingerprint, command)
                raise QuestionOpen(self._open, asker.questions)
            if receipt := store.receipt(request_id):
                _require_same(receipt.fingerprint, fingerprint, command)
                return replace(history.outcome_of(store, self._state, receipt), repeated=True)
        revision = self._state.head.revision
        if request.if_revision not in (None, revision):
            raise Conflict(
                f"The campaign has moved on: it is at revision {revision}, not {request.if_revision}. "
                "Look at it again, then retry.",
                on_page="Something else has just changed. Look at the log, then try again.",
            )
        return None

    def _settle(self, store: Store, runner: Runner, earlier: Waiting | None = None) -> Outcome | QuestionOpen:
        """Keep a command that is finished, or its questions if it is not."""
        if asker := runner.waiting():
            waiting.require_apart(asker, self._open.without(earlier) if earlier else self._open, self._state)
            self._put_open(store, self._open.with_waiting(asker, earlier))
            return self._stop(runner)
        outcome = runner.outcome()
        revision, is_kept = outcome.head.revision, outcome.head.revision != self._state.head.revision
        if earlier:
            landed = Landed(earlier.command, runner.run, revision) if is_kept else None
            self._put_open(store, replace(self._open.without(earlier), landed=landed))
        if not is_kept:
            return outcome
        history.commit(store, self._state, outcome)
        _keep_receipts(store, runner.run.fingerprints, Receipt(0, "do", revision, revision))
        return self._move_on(
            store, outcome, spares_questions=runner.run.request.spares_questions and not earlier
        )

    def _stop(self, runner: Runner) -> QuestionOpen:
        """Keep its place, for the next answer."""
        runs = {id(one.run) for one in self._open.waiting}
        self._stopped = [one for one in (*self._stopped, runner) if id(one.run) in runs]
        return QuestionOpen(self._open, self._open.waiting_with(runner.run).questions)

    def _move_on(self, store: Store, outcome: Outcome, *, spares_questions: bool = False) -> Outcome:
        """Bring the present in memory, and the waiting commands, up to a change that has been written."""
        self.database.changes_saved += 1
        before, roster = self._state, self._state.roster
        roster.update(outcome.changed, outcome.removed)
        extras = with_changes(before.extras, outcome.extras)
        self._state, self._copy = State(outcome.head, outcome.game, roster, extras), None
        if not self._open.waiting:
            return outcome
        reviewed, cancellations = waiting.reviewed(self._open, before, self._state, outcome)
        if cancellations and spares_questions:
            raise InTheWay("That would cancel a command that is waiting.", [one for one, _ in cancellations])
        self._put_open(store, reviewed)
        return replace(outcome, warnings=(*outcome.warnings, *(why for _, why in cancellations)))

    def _put_open(self, store: Store, open: OpenQuestions) -> None:
        if open is not self._open:
            stored_questions.write(store, open)
            self._open = open


def _fingerprints(request: Request, content: object) -> dict[str, int]:
    return {} if request.id is None else {one_line(request.id): crc32(json.encode(content))}


def _require_same(earlier: int, fingerprint: int, command: Change | None) -> None:
    if earlier != fingerprint:
        from sickbay.campaign import format_1, format_2

        if not command or earlier not in (format_1.fingerprint(command), format_2.fingerprint(command)):
            raise Conflict("That request id was used for a different command. Give each request its own.")


def _keep_receipts(store: Store, fingerprints: dict[str, int], receipt: Receipt) -> None:
    if fingerprints:
        store.put_receipts((id, replace(receipt, fingerprint=mark)) for id, mark in fingerprints.items())


def _finished(result: Outcome | QuestionOpen) -> Outcome:
    """Raised only now, so that the transaction which stored the questions has been committed."""
    if isinstance(result, QuestionOpen):
        raise result
    return result
