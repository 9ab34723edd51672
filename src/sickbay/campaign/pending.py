"""A stopped action and its open question, kept apart from the history."""

from collections.abc import Iterable

from msgspec import Struct
from msgspec.structs import replace

from sickbay.campaign.actions import AnyAction
from sickbay.campaign.answers import Asking, Given
from sickbay.campaign.records import Question
from sickbay.campaign.store import Store
from sickbay.core.errors import Conflict


class QuestionOpen(Exception):
    """Not a refusal: the action is waiting for an answer."""

    def __init__(self, question: Question) -> None:
        super().__init__(question.text)
        self.question = question


class Request(Struct, frozen=True, kw_only=True):
    """How an action is to be carried out."""

    given: tuple[Given, ...] = ()
    asking: Asking = Asking()
    seed: int | None = None
    exact: bool = False  # whole names only
    if_revision: int | None = None
    id: str | None = None
    dry_run: bool = False


class Run(Struct, frozen=True, kw_only=True):
    """All that is needed to run an action from the top and come to the same place."""

    action: AnyAction
    request: Request
    answered: dict[str, str | None] = {}
    resolved: dict[str, tuple[int, ...]] = {}
    fingerprints: dict[str, int] = {}  # of each request with an id that has had a hand in it


class Pending(Struct, frozen=True):
    run: Run
    key: str
    question: Question
    involved: frozenset[int]


class Desk(Struct, frozen=True):
    """There is one question at a time. `last_id` only grows, so a late answer cannot land on the next."""

    pending: Pending | None = None
    last_id: int = 0
    why_cancelled: str = ""

    def require_open(self, question_id: int | None = None) -> Pending:
        if not self.pending:
            raise Conflict(f"No question is open. {self.why_cancelled}".strip())
        if question_id is not None and question_id != self.pending.question.id:
            raise Conflict("That question is closed, and another is open now. Look at it before you answer.")
        return self.pending


def read_desk(store: Store) -> Desk:
    return store.aside("desk", Desk) or Desk()


def write_desk(store: Store, desk: Desk) -> None:
    store.put_aside("desk", desk)


def cancel_if_outdated(
    store: Store, changed: Iterable[tuple[int, str]], other_change: str | None
) -> str | None:
    """An action resumes only on what it started from. Returns why it was cancelled, if it was."""
    desk = read_desk(store)
    if not desk.pending:
        return None
    names = [f"{name} changed" for id, name in changed if id in desk.pending.involved]
    if not (reason := other_change or next(iter(names), None)):
        return None
    why = f'"{desk.pending.question.title}" was cancelled, because {reason} while it waited. Give it again.'
    write_desk(store, replace(desk, pending=None, why_cancelled=why))
    return why
