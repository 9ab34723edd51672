"""What happens to a waiting command: it is answered, has an answer taken back, or is overtaken by another."""

from typing import Literal

from msgspec.structs import replace

from sickbay.campaign.questions import Answer, InTheWay, Landed, OpenQuestions, Run, Waiting
from sickbay.campaign.records import Question
from sickbay.campaign.requests import NOBODY
from sickbay.campaign.runner import Runner
from sickbay.campaign.state import Outcome, State
from sickbay.commands.extras import ORDER
from sickbay.core.asking import Roll
from sickbay.core.dice import read_throw
from sickbay.core.errors import Conflict, SickbayError

Rest = Literal["all", "hers"]


def answered(
    run: Run, question: Question, value: str | None, number: int, rest: Rest | None, *, from_a_phone: bool
) -> Run:
    asking, reopened = run.request.asking, run.reopened - {question.key}
    if rest == "all":
        asking, reopened = NOBODY, frozenset()
    elif rest == "hers" and question.character is not None:
        asking = replace(asking, spared=(*asking.spared, question.character))
    brief = replace(question, so_far=(), so_far_for_player=(), previews={})
    answers = {**run.answers, question.key: Answer(value, question.fits, brief, number, from_a_phone)}
    return replace(run, request=replace(run.request, asking=asking), answers=answers, reopened=reopened)


def reseeded(state: State, asker: Waiting, seed: int | None) -> Run:
    """A new seed is for the rolls to come, so those that the computer has made are written down first."""
    if seed is None or seed == asker.run.seed:
        return asker.run
    return replace(
        Runner(state, asker.command.loaded(state.game), asker.run, keeps_rolls=True).run, seed=seed
    )


def taken_back(open: OpenQuestions, revision: int, question_id: int | None) -> tuple[Waiting | Landed, Run]:
    found = [typed for typed in open.typed(revision) if question_id in (None, typed[1].id)]
    if not found:
        raise Conflict(
            "There is no such answer to take back. That works while its command is waiting, or just after."
        )
    owner, question, _ = found[-1]
    answers = {key: answer for key, answer in owner.run.answers.items() if key != question.key}
    return owner, replace(owner.run, answers=answers, reopened=owner.run.reopened | {question.key})


def preview(state: State, asker: Waiting, question: Question, value: str) -> str:
    asked = Runner(state, asker.command.loaded(state.game), asker.run).answers.open.get(question.key)
    if asked is None:
        raise Conflict("That question is closed.")
    if isinstance(asked, Roll):
        return str(read_throw(value, asked.dice, needs_faces=asked.needs_faces).total)
    result = asked.read(value)
    return asked.preview(result) if asked.preview else ""


def require_apart(asker: Waiting, others: OpenQuestions, state: State) -> None:
    """Commands may wait side by side, so long as neither can change what the other is asking about."""
    if in_the_way := [other for other in others.waiting if asker.uses_the_order and other.uses_the_order]:
        raise InTheWay(
            f'"{in_the_way[0].title}" is waiting, and needs the turn order too. Answer or cancel it first.',
            in_the_way,
        )
    if in_the_way := [other for other in others.waiting if asker.shares_with(other)]:
        name = state.find(min(asker.shares_with(in_the_way[0])), exact=True).name
        raise InTheWay(
            f'"{in_the_way[0].title}" is waiting, and this would ask a question that involves {name} too. '
            "Answer or cancel that one first.",
            in_the_way,
        )


def reviewed(
    open: OpenQuestions, before: State, state: State, change: Outcome
) -> tuple[OpenQuestions, list[tuple[Waiting, str]]]:
    """The open questions after a change, and any commands that had to be cancelled, each with why."""
    cancellations = []
    for asker in open.waiting:
        result = _after_change(asker, before, state, change)
        if isinstance(result, str):
            why = f'"{asker.title}" was cancelled, because {result} while it waited. Give it again.'
            cancellations.append((asker, why))
            open = replace(open.without(asker), why_cancelled=why)
        elif result is not asker:
            open = open.with_waiting(result, asker)
    return open, cancellations


def _after_change(asker: Waiting, before: State, state: State, change: Outcome) -> Waiting | str:
    """The command as it now waits, or what overtook it.

    An edit that has no bearing on it costs it nothing.
    """
    if before.head.clock != state.head.clock:
        return "the clock moved"
    if before.game.house != state.game.house:
        return "the house rules changed"
    if asker.uses_the_order and ORDER in change.extras:
        return "the turn order changed"
    game, involved = state.game, asker.subjects | asker.consulted
    touched = [was for was in change.previous.values() if was.id in involved]
    if not touched and not change.extras.keys() - {ORDER}:
        return asker
    for was in touched:
        now = state.roster.by_id.get(was.id)
        is_hurt = now and (game.status_of(was), game.bars(was)) != (game.status_of(now), game.bars(now))
        if not now or (is_hurt and was.id in asker.subjects):
            return f"{was.name} changed"
    try:
        again = Runner(state, asker.command.loaded(state.game), asker.run).waiting()
    except SickbayError:
        again = None
    if again and asker.trail in (None, again.trail):
        return again
    return f"{touched[0].name} changed" if touched else "the catalogue or the bestiary changed"
