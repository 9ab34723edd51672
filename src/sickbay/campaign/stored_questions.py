"""The open questions in the file. In a long run of answers, each adds a row of only what it changed."""

from collections import defaultdict
from collections.abc import Iterable

from msgspec import Struct
from msgspec.structs import replace

from sickbay.campaign.questions import Answer, OpenQuestions, Waiting
from sickbay.campaign.records import Line, Question
from sickbay.campaign.requests import Asking
from sickbay.campaign.store import Store

QUESTIONS = "questions"  # the key under which they are kept, apart from the history
_ADVANCES = "questions+"  # and how the keys of the rows since then begin


class Advance(Struct, frozen=True):
    """What one answer did to a command that is still waiting."""

    place: int  # of the command, among those that wait
    key: str
    answer: Answer
    asking: Asking
    fingerprints: dict[str, int]
    reworded: tuple[Question, ...]  # those that are new, or not as they were
    still_open: tuple[int, ...]
    told: dict[int, tuple[Line, ...]]
    trail: int | None
    last_id: int


def write(store: Store, open: OpenQuestions) -> None:
    store.drop_asides(_ADVANCES)
    store.put_aside(QUESTIONS, open)


def write_advance(
    store: Store, open: OpenQuestions, before: Waiting, after: Waiting, key: str, fingerprints: dict[str, int]
) -> None:
    asked = {question.id: question for question in before.questions}
    advance = Advance(
        next(place for place, one in enumerate(open.waiting) if one is after),
        key,
        after.run.answers[key],
        after.run.request.asking,
        fingerprints,
        tuple([question for question in after.questions if question != asked.get(question.id)]),
        tuple([question.id for question in after.questions]),
        {id: lines for id, lines in after.told.items() if lines is not before.told.get(id)},
        after.trail,
        open.last_id,
    )
    store.put_aside(f"{_ADVANCES}{open.answers_given:020}", advance)


def read(store: Store) -> OpenQuestions:
    open = store.aside(QUESTIONS, OpenQuestions) or OpenQuestions()
    if not (advances := store.asides(_ADVANCES, Advance)):
        return open
    by_place = defaultdict[int, list[Advance]](list)
    for advance in advances:
        by_place[advance.place].append(advance)
    waiting = tuple(
        _advanced(one, by_place[place]) if place in by_place else one
        for place, one in enumerate(open.waiting)
    )
    last = advances[-1]
    return replace(open, waiting=waiting, last_id=last.last_id, answers_given=last.answer.number)


def _advanced(waiting: Waiting, advances: Iterable[Advance]) -> Waiting:
    run, asked = waiting.run, {question.id: question for question in waiting.questions}
    answers, fingerprints, told = dict(run.answers), dict(run.fingerprints), dict(waiting.told)
    reopened = set(run.reopened)
    for last in advances:
        answers[last.key] = last.answer
        reopened.discard(last.key)
        fingerprints |= last.fingerprints
        told |= last.told
        asked |= {question.id: question for question in last.reworded}
    run = replace(
        run,
        request=replace(run.request, asking=last.asking),
        answers=answers,
        reopened=frozenset(reopened),
        fingerprints=fingerprints,
    )
    questions = tuple(asked[id] for id in last.still_open)
    return replace(waiting, run=run, questions=questions, told=told, trail=last.trail)
