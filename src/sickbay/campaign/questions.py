"""Commands that wait for people, and their open questions. They are kept apart from the history."""

from collections.abc import Iterator
from typing import Any

from msgspec import Struct, convert, json
from msgspec.structs import replace

from sickbay import games
from sickbay.campaign.records import Line, Question
from sickbay.campaign.requests import Request
from sickbay.commands.declaration import Change
from sickbay.commands.importing import Import
from sickbay.core.character import Character
from sickbay.core.errors import Conflict, Malformed
from sickbay.core.game import Game
from sickbay.core.words import quoted


class Answer(Struct, frozen=True, omit_defaults=True):
    value: str | None  # None leaves it to the computer
    fits: str = ""  # as in its question; empty fits any
    question: Question | None = None  # if a person was asked
    number: int = 0  # among all that people have answered in this campaign
    from_a_phone: bool = False


class Run(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """All that is needed, besides its command, to run one from the top and come to the same place."""

    request: Request
    seed: int
    may_ask: bool = False  # and so each roll of the computer's is seeded apart from the others
    answers: dict[str, Answer] = {}  # by their questions' keys
    reopened: frozenset[str] = frozenset()  # the keys of answers that have been taken back
    resolved: dict[str, tuple[int, ...]] = {}
    fingerprints: dict[str, int] = {}  # of each request with an id that has had a hand in it

    def typed(self) -> Iterator[tuple[Question, Answer]]:
        """The answers that can be taken back."""
        return ((one.question, one) for one in self.answers.values() if one.question and one.value)


class StoredCommand(Struct, frozen=True):
    called: str
    arguments: dict[str, Any]

    @classmethod
    def of(cls, command: Change) -> "StoredCommand":
        """Just as it will be read back, so that the two are equal. A game's options stand among the rest."""
        arguments = json.decode(json.encode(command))
        return cls(command.called, dict(arguments.pop("options", ())) | arguments)

    def loaded(self, game: Game[Character]) -> Change:
        declared = Import if self.called == Import.called else games.command(self.called, game)
        if not declared or not issubclass(declared, Change):
            raise Malformed(f"{quoted(self.called)} is not a command that this Sickbay knows.")
        return convert(json.decode(json.encode(declared.of(self.arguments))), declared)


class Waiting(Struct, frozen=True, kw_only=True):
    command: StoredCommand
    run: Run
    title: str
    questions: tuple[Question, ...]
    subjects: frozenset[int]
    consulted: frozenset[int] = frozenset()
    uses_the_order: bool = False
    trail: int | None = None  # a checksum of all that it has asked, to tell whether an edit bears on it
    told: dict[int, tuple[Line, ...]] = {}  # to each player who has answered, what has come of it so far

    def shares_with(self, other: "Waiting") -> frozenset[int]:
        """Those whom one of the two may change, and the other changes or depends on."""
        return self.subjects & (other.subjects | other.consulted) | other.subjects & self.consulted


class Landed(Struct, frozen=True):
    """The latest command that people answered, so that even its last die can be taken back."""

    command: StoredCommand
    run: Run
    revision: int


class OpenQuestions(Struct, frozen=True, omit_defaults=True):
    waiting: tuple[Waiting, ...] = ()
    last_id: int = 0  # it only grows, so a late answer cannot land on a newer question
    answers_given: int = 0
    why_cancelled: str = ""
    landed: Landed | None = None

    @property
    def questions(self) -> list[Question]:
        """In the order asked."""
        return sorted((asked for one in self.waiting for asked in one.questions), key=lambda asked: asked.id)

    def find(self, question_id: int | None = None) -> tuple[Waiting, Question]:
        """Without an id, the first."""
        if not self.waiting:
            raise Conflict(f"No question is open. {self.why_cancelled}".strip())
        wanted = self.questions[0].id if question_id is None else question_id
        for waiting in self.waiting:
            for question in waiting.questions:
                if question.id == wanted:
                    return waiting, question
        closed = "That question is closed, and another is open now. Look at it before you answer."
        raise Conflict(f"{closed} {self.why_cancelled}".strip())

    def typed(self, revision: int) -> list[tuple[Waiting | Landed, Question, Answer]]:
        """Every answer that can be taken back while the campaign is at this revision, the latest last."""
        landed = [self.landed] if self.landed and self.landed.revision == revision else []
        owners: list[Waiting | Landed] = [*self.waiting, *landed]
        found = ((owner, *typed) for owner in owners for typed in owner.run.typed())
        return sorted(found, key=lambda one: one[2].number)

    def waiting_with(self, run: Run) -> Waiting:
        return next(one for one in self.waiting if one.run is run)

    def without(self, waiting: Waiting) -> "OpenQuestions":
        return replace(self, waiting=tuple(one for one in self.waiting if one is not waiting))

    def with_waiting(self, waiting: Waiting, earlier: Waiting | None = None) -> "OpenQuestions":
        """A question that the `earlier` state of this command had open keeps its id."""
        ids = {question.key: question.id for question in earlier.questions} if earlier else {}
        last_id, numbered = self.last_id, []
        for question in waiting.questions:
            if question.key not in ids:
                last_id = ids[question.key] = last_id + 1
            numbered.append(replace(question, id=ids[question.key]))
        waiting = replace(waiting, questions=tuple(numbered))
        if earlier:
            all_waiting = tuple(waiting if one is earlier else one for one in self.waiting)
        else:
            all_waiting = (*self.waiting, waiting)
        return replace(self, waiting=all_waiting, last_id=last_id)


class InTheWay(Conflict):
    """A command cannot go ahead while these others wait."""

    def __init__(self, message: str, waiting: list[Waiting]) -> None:
        super().__init__(message)
        self.waiting = waiting


class QuestionOpen(Exception):
    """Not a refusal: the command is waiting for answers. `own` is those of the questions that are its."""

    def __init__(self, open: OpenQuestions, own: tuple[Question, ...]) -> None:
        super().__init__(own[0].text)
        self.open, self.own = open, own
