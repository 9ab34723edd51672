"""Running an action on a working copy, as far as its answers go."""

from msgspec.structs import replace

from sickbay.campaign import narration
from sickbay.campaign.answers import Answers, Decider, Stopped, question_for
from sickbay.campaign.draft import Draft, Progress
from sickbay.campaign.pending import Pending, Run
from sickbay.campaign.records import Command, Line
from sickbay.campaign.roster import Roster
from sickbay.campaign.state import Outcome, State
from sickbay.core.asking import Computer
from sickbay.core.context import Context
from sickbay.core.events import Warned
from sickbay.core.words import fold

_LINES_SO_FAR = 4


def with_whole_names(run: Run, state: State) -> Run:
    """Settle who the names in `--roll`, `--choose` and `--ask-for` mean, before anything is rolled."""
    request, roster = run.request, Roster(state.characters)

    def whole(name: str) -> str:
        is_newcomer = run.action.told_as == "arrivals"
        return name if not name or is_newcomer else roster.find(name, exact=request.exact).name

    given = tuple(replace(one, name=whole(one.name)) for one in request.given)
    asking = replace(request.asking, names=tuple(fold(whole(name)) for name in request.asking.names))
    return replace(run, request=replace(request, given=given, asking=asking))


class Runner:
    def __init__(
        self, run: Run, state: State, decider: Decider | None = None, progress: Progress | None = None
    ) -> None:
        request = run.request
        # A resumed action must not start the same sequence of rolls over again.
        resumed = request.seed is not None and run.answered
        seed = f"{request.seed}/{len(run.answered)}" if resumed else request.seed
        self._run, self._before = run, state
        self._answers = Answers(request.given, run.answered, request.asking, Computer(seed), decider)
        context = Context(self._answers, state.head.clock)
        self._draft = Draft(
            state.game, Roster(state.characters), state.head.last_id, context, exact=request.exact
        )
        self._draft.resolved.update(run.resolved)
        self._draft.progress = progress

    def go(self) -> Stopped | None:
        try:
            self._run.action.run(self._draft)
        except Stopped as stop:
            return stop
        return None

    def pending(self, stop: Stopped, question_id: int) -> Pending:
        draft, question = self._draft, question_for(stop.asked)
        latest = [narration.record(entry, secret=False) for entry in draft.context.entries[-_LINES_SO_FAR:]]
        question = replace(
            question,
            id=question_id,
            title=draft.title,
            so_far=tuple(Line(record.text, record.tone) for record in latest),
            so_far_for_player=tuple(
                Line(record.text, record.tone)
                for record in latest
                if record.for_player and record.character == question.character
            ),
            for_player=question.for_player and not self._run.action.secret,
        )
        run = replace(self._run, answered=self._answers.answered, resolved=draft.resolved)
        return Pending(run, stop.key, question, frozenset(draft.involved))

    def outcome(self) -> Outcome:
        draft, before, action = self._draft, self._before, self._run.action
        was, now, entries = {c.id: c for c in before.characters}, draft.roster.by_id, draft.context.entries
        changed = [character for id, character in now.items() if character != was.get(id)]
        is_kept = not self._run.request.dry_run and (action.always_kept or bool(changed))
        head = replace(
            before.head,
            house=draft.game.house,
            clock=draft.context.now,
            revision=before.head.revision + is_kept,
            last_id=draft.last_id,
        )
        summary, told = None, entries
        match action.told_as:
            case "passing time":
                summary = narration.summary(draft.game, entries, was, now, before.head.clock)
                told = narration.abridged(entries)
            case "arrivals" if len(changed) > 1:
                summary = narration.arrivals(entries)
            case "its result":
                summary = (Line(narration.tell(entries[-1])),)
        events = tuple(narration.record(entry, secret=action.secret) for entry in told)
        return Outcome(
            state=State(head, draft.game, list(now.values())),
            command=Command(head.revision, draft.title, "done", summary, events),
            changed=changed,
            previous=was,
            removed=[id for id in was if id not in now],
            warnings=(
                *(narration.tell(entry) for entry in entries if isinstance(entry.event, Warned)),
                *self._answers.unused(),
            ),
            report=draft.report,
        )
