"""Running an action on a working copy, as far as its answers go."""

from msgspec.structs import replace

from sickbay.campaign import account
from sickbay.campaign.pending import Pending, Run
from sickbay.campaign.records import Command, Line
from sickbay.campaign.roster import Roster
from sickbay.campaign.script import Decider, Script, Stopped, question_for
from sickbay.campaign.state import Outcome, State
from sickbay.campaign.work import Progress, Work
from sickbay.core.asking import Computer
from sickbay.core.events import Warned
from sickbay.core.turn import Turn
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
        self._script = Script(request.given, run.answered, request.asking, Computer(seed), decider)
        turn = Turn(self._script, state.head.clock)
        self._work = Work(state.game, Roster(state.characters), state.head.last_id, turn, exact=request.exact)
        self._work.resolved.update(run.resolved)
        self._work.progress = progress

    def go(self) -> Stopped | None:
        try:
            self._run.action.run(self._work)
        except Stopped as stop:
            return stop
        return None

    def pending(self, stop: Stopped, question_id: int) -> Pending:
        work, question = self._work, question_for(stop.asked)
        latest = [account.record(entry, secret=False) for entry in work.turn.entries[-_LINES_SO_FAR:]]
        question = replace(
            question,
            id=question_id,
            title=work.title,
            so_far=tuple(Line(record.text, record.tone) for record in latest),
            so_far_for_player=tuple(
                Line(record.text, record.tone)
                for record in latest
                if record.for_player and record.character == question.character
            ),
            for_player=question.for_player and not self._run.action.secret,
        )
        run = replace(self._run, answered=self._script.answered, resolved=work.resolved)
        return Pending(run, stop.key, question, frozenset(work.involved))

    def outcome(self) -> Outcome:
        work, before, action = self._work, self._before, self._run.action
        was, now, entries = {c.id: c for c in before.characters}, work.roster.by_id, work.turn.entries
        changed = [character for id, character in now.items() if character != was.get(id)]
        is_kept = not self._run.request.dry_run and (action.always_kept or bool(changed))
        head = replace(
            before.head,
            house=work.game.house,
            clock=work.turn.now,
            revision=before.head.revision + is_kept,
            last_id=work.last_id,
        )
        summary, told = None, entries
        match action.told_as:
            case "passing time":
                summary = account.summary(work.game, entries, was, now, before.head.clock)
                told = account.abridged(entries)
            case "arrivals" if len(changed) > 1:
                summary = account.arrivals(entries)
            case "its result":
                summary = (Line(account.tell(entries[-1])),)
        events = tuple(account.record(entry, secret=action.secret) for entry in told)
        return Outcome(
            state=State(head, work.game, list(now.values())),
            command=Command(head.revision, work.title, "done", summary, events),
            changed=changed,
            previous=was,
            removed=[id for id in was if id not in now],
            warnings=(
                *(account.tell(entry) for entry in entries if isinstance(entry.event, Warned)),
                *self._script.unused(),
            ),
            report=work.report,
        )
