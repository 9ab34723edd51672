"""One pure step: from a state, a command and its answers to an outcome, or to the questions still open."""

from collections import defaultdict

from msgspec.structs import replace

from sickbay.campaign import narration
from sickbay.campaign.answers import Answers, Asked, Decider, is_attackers, question_for
from sickbay.campaign.questions import Run, StoredCommand, Waiting
from sickbay.campaign.records import Head, Line, PastCommand, Question
from sickbay.campaign.state import Outcome, State
from sickbay.commands.declaration import Change
from sickbay.commands.draft import Progress
from sickbay.core import limits
from sickbay.core.asking import Unanswered
from sickbay.core.events import Entry, Warned

_LINES_SO_FAR = 4
# Past this many events, a wait is first played through just counting them, in case it is over the limit.
_KEPT_ON_TRIAL = 50_000


class Runner:
    """Runs a command as far as its answers go. It changes nothing, and needs no file."""

    def __init__(
        self,
        state: State,
        command: Change,
        run: Run,
        decider: Decider | None = None,
        progress: Progress | None = None,
        *,
        keeps_rolls: bool = False,
    ) -> None:
        self._state, self.command = state, command
        most_kept = _KEPT_ON_TRIAL if command.told_as == "passing time" else limits.EVENTS_PER_COMMAND
        while True:
            self.answers = Answers(
                run, state.game.labels, state.head.last_id, decider, keeps_rolls=keeps_rolls
            )
            self._draft = draft = state.draft(self.answers, exact=run.request.exact)
            draft.resolved.update(run.resolved)
            draft.progress, draft.context.most_kept = progress, most_kept
            try:  # noqa: SIM105 (suppress costs more, and this is every command's path)
                command.run(draft)
            except Unanswered:
                pass
            self.run = run = replace(run, answers=self.answers.known, resolved=draft.resolved)
            if draft.context.logged <= most_kept:
                break
            most_kept = limits.EVENTS_PER_COMMAND

    def waiting(self) -> Waiting | None:
        """With its questions not yet numbered."""
        if not self.answers.open:
            return None
        entries: defaultdict[int | None, list[Entry]] = defaultdict(list)
        for entry in self._draft.context.entries:
            entries[entry.who.id if entry.who else None].append(entry)
        answered = {answer.question.character for answer in self.run.answers.values() if answer.question}
        return Waiting(
            command=StoredCommand.of(self.command),
            run=self.run,
            title=self._draft.title,
            questions=tuple(self._question(key, asked, entries) for key, asked in self.answers.open.items()),
            subjects=frozenset(self._draft.subjects),
            consulted=frozenset(self._draft.consulted),
            uses_the_order=self._draft.extras.has_used_the_order,
            trail=self.answers.trail,
            told={id: self._for_player(entries[id]) for id in answered if id is not None},
        )

    def _question(self, key: str, asked: Asked, entries: dict[int | None, list[Entry]]) -> Question:
        question = question_for(asked, self._state.game.labels)
        subject = asked.who if is_attackers(asked) else asked.about or asked.who
        latest = [*entries[None][-1:], *entries[subject.id][-_LINES_SO_FAR:]] if subject else entries[None]
        return replace(
            question,
            key=key,
            title=self._draft.title,
            so_far=tuple(Line(narration.tell(entry), entry.event.tone) for entry in latest[-_LINES_SO_FAR:]),
            so_far_for_player=self._for_player(entries[question.character]) if asked.who else (),
            for_player=question.for_player and not self.command.secret,
        )

    def _for_player(self, entries: list[Entry]) -> tuple[Line, ...]:
        records = (narration.record(entry, secret=self.command.secret) for entry in entries[-_LINES_SO_FAR:])
        return tuple(record.for_her_player.line for record in records if record.for_player)

    def outcome(self) -> Outcome:
        draft, before, command = self._draft, self._state, self.command
        was, entries = before.roster.by_id, draft.context.entries
        changes = {id: now for id, now in sorted(draft.changed.items()) if now != was.get(id)}
        changed = [now for now in changes.values() if now]
        extras = draft.extras.changes
        is_change = command.always_kept or bool(changes or extras) or draft.game.house != before.game.house
        revision = before.head.revision + (is_change and not self.run.request.dry_run)
        summary, told = None, entries
        match command.told_as:
            case _ if draft.folded:
                summary = narration.unfolded(entries, draft.folded)
            case "passing time":
                after = {id: draft.changed.get(id) or was[id] for id in sorted(draft.subjects)}
                summary = narration.summary(draft.game, entries, was, after, before.head.clock)
                told = narration.abridged(entries)
            case "arrivals" if len(changed) > 1:
                summary = narration.arrivals(entries)
            case "its result":
                summary = (Line(narration.tell(entries[-1])),)
        events = tuple([narration.record(entry, secret=command.secret) for entry in told])
        warnings = [narration.tell(entry) for entry in entries if isinstance(entry.event, Warned)]
        return Outcome(
            head=Head(before.head.rules, draft.game.house, draft.context.now, revision, draft.last_id),
            game=draft.game,
            command=PastCommand(revision, draft.title, "done", summary, events),
            changed=changed,
            removed=[id for id, now in changes.items() if not now],
            previous={id: was[id] for id in changes if id in was},
            extras=extras,
            warnings=(*warnings, *self.answers.unused()),
            report=draft.report,
        )
