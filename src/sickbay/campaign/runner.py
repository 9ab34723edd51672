"""One pure step: from a state, a command and its answers to an outcome, or to the questions still open."""

from contextlib import suppress
from functools import partial
from itertools import islice

from msgspec.structs import replace

from sickbay.campaign import narration
from sickbay.campaign.abridging import Abridger
from sickbay.campaign.answers import Answers, Asked, Decider, is_attackers, question_for
from sickbay.campaign.questions import Run, StoredCommand, Waiting
from sickbay.campaign.records import Line, PastCommand, Question
from sickbay.campaign.resuming import Bookmark, ByCharacter, by_character
from sickbay.campaign.state import Outcome, State
from sickbay.commands.declaration import Change
from sickbay.commands.draft import Progress
from sickbay.commands.report import in_own_words
from sickbay.core import limits
from sickbay.core.asking import Unanswered
from sickbay.core.events import Entry
from sickbay.mechanics.rewording import refusals_reworded, reworded

_LINES_SO_FAR = 4
# A wait that keeps more events than this is first played through just counting, in case it is over the limit.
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
        command.require_offered_by(state.game)
        self._state, self.command = state, command
        for most_held in (_KEPT_ON_TRIAL, limits.EVENTS_PER_COMMAND):
            self.answers = Answers(
                run, state.game.labels, state.head.last_id, decider, keeps_rolls=keeps_rolls
            )
            self._draft = draft = state.draft(self.answers, exact=run.request.exact)
            draft.resolved.update(run.resolved)
            draft.progress, abridger = progress, None
            if command.told_as == "passing time":
                abridger = Abridger(draft.context.entries, most_held)
                draft.context.keep = abridger.keep
            self._bookmark = None
            # Typed rolls are used up in order, and a decider's answers are written down as they come.
            if run.may_ask and not (run.request.given or decider or keeps_rolls):
                self._bookmark = Bookmark(draft, self.answers)
                draft.side_by_side = self._bookmark.play
            with suppress(Unanswered), refusals_reworded(state.game):
                command.run(draft)
            self.run = run = replace(run, answers=self.answers.known, resolved=draft.resolved)
            if not (abridger and abridger.is_full):
                break
        self._entries = abridger.told() if abridger else draft.context.entries
        self._worded: dict[str, tuple[Asked, Question]] = {}
        self._told: dict[int, tuple[Line, ...]] = {}
        answered = (answer.question.character for answer in run.answers.values() if answer.question)
        self._to_tell = {id for id in answered if id is not None}

    def go_on(self, state: State, run: Run, answered: Question) -> bool:
        """With one more answer, from where it stopped. After False it is of no more use."""
        bookmark = self._bookmark
        if not (bookmark and bookmark.can_go_on and state is self._state and run.seed == self.run.seed):
            return False
        if not bookmark.go_on(run, answered.key):
            return False
        self.run = run
        self._to_tell.update(id for id in bookmark.touched if id in self._told)
        if answered.character is not None:
            self._to_tell.add(answered.character)
        return True

    def waiting(self) -> Waiting | None:
        """With its questions not yet numbered."""
        if not self.answers.open:
            return None
        bookmark = self._bookmark
        entries = bookmark.entries if bookmark and bookmark.can_go_on else by_character(self._entries)
        for key, asked in self.answers.open.items():
            if key not in self._worded or self._worded[key][0] is not asked:
                self._worded[key] = asked, self._question(key, asked, entries)
        self._told = self._told | {id: self._for_player(entries[id]) for id in self._to_tell}
        self._to_tell = set()
        return Waiting(
            command=StoredCommand.of(self.command),
            run=self.run,
            title=self._draft.title,
            questions=tuple([self._worded[key][1] for key in self.answers.open]),
            subjects=frozenset(self._draft.subjects),
            consulted=frozenset(self._draft.consulted),
            uses_the_order=self._draft.extras.has_used_the_order,
            trail=self.answers.trail,
            told=self._told,
        )

    def _question(self, key: str, asked: Asked, entries: ByCharacter) -> Question:
        game = self._state.game
        question = question_for(asked, game.labels)
        subject = asked.who if is_attackers(asked) else asked.about or asked.who
        latest = [*entries[None][-1:], *entries[subject.id][-_LINES_SO_FAR:]] if subject else entries[None]
        question = replace(
            question,
            key=key,
            spelled={one: word for one, word in game.keys.own_words().items() if one in question.options},
            title=self._draft.title,
            so_far=tuple(Line(narration.tell(entry), entry.event.tone) for entry in latest[-_LINES_SO_FAR:]),
            so_far_for_player=self._for_player(entries[question.character]) if asked.who else (),
            for_player=question.for_player and not self.command.secret,
        )
        return reworded(game, question, question.name)

    def _for_player(self, entries: list[Entry]) -> tuple[Line, ...]:
        records = (narration.record(entry, secret=self.command.secret) for entry in reversed(entries))
        latest = islice((record for record in records if record.for_player), _LINES_SO_FAR)
        return tuple(record.for_her_player.line for record in latest)[::-1]

    def outcome(self) -> Outcome:
        draft, before, command = self._draft, self._state, self.command
        was, entries = before.roster.by_id, self._entries
        changes = {id: now for id, now in sorted(draft.changed.items()) if now != was.get(id)}
        changed = [now for now in changes.values() if now]
        extras = draft.extras.changes
        is_change = command.always_kept or bool(changes or extras) or draft.game.house != before.game.house
        revision = before.head.revision + (is_change and not self.run.request.dry_run)
        summary = None
        match command.told_as:
            case _ if draft.folded:
                summary = narration.unfolded(entries, draft.folded)
            case "passing time":
                after = {id: draft.changed.get(id) or was[id] for id in sorted(draft.subjects)}
                summary = narration.summary(draft.game, entries, was, after, before.head.clock)
            case "arrivals" if len(changed) > 1:
                summary = narration.arrivals(entries)
            case "its result":
                summary = (Line(narration.tell(entries[-1])),)
        events = tuple([narration.record(entry, secret=command.secret) for entry in entries])
        warnings = (*narration.warnings(entries), *self.answers.unused())
        if draft.game.keys.own_words():
            names = (entry.who.name if entry.who else "" for entry in entries)
            events = tuple(map(partial(reworded, draft.game), events, names))
            draft.title, summary, warnings = reworded(draft.game, (draft.title, summary, warnings))
        return Outcome(
            head=replace(
                before.head,
                house=draft.game.house,
                clock=draft.context.now,
                revision=revision,
                last_id=draft.last_id,
            ),
            game=draft.game,
            command=PastCommand(revision, draft.title, "done", summary, events),
            changed=changed,
            removed=[id for id, now in changes.items() if not now],
            previous={id: was[id] for id in changes if id in was},
            extras=extras,
            began=before.head.clock,
            warnings=warnings,
            report=draft.report and in_own_words(draft.report, draft.game),
            bystanders=draft.bystanders,
        )
