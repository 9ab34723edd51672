"""A command that waits in the middle of its steps, kept so that an answer plays only the step that asked.

This only finds the next questions. What lands is always a whole run from the top.
"""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import NamedTuple
from zlib import crc32

from sickbay.campaign.answers import Answers, Tape
from sickbay.campaign.questions import Run
from sickbay.commands.draft import Draft
from sickbay.commands.steps import Step, Steps, side_by_side
from sickbay.core.asking import Unanswered
from sickbay.core.character import Character
from sickbay.core.events import Entry

ByCharacter = defaultdict[int | None, list[Entry]]


def _whose(entry: Entry) -> int | None:
    return entry.who.id if entry.who else None


def by_character(entries: Iterable[Entry]) -> ByCharacter:
    found: ByCharacter = defaultdict(list)
    for entry in entries:
        found[_whose(entry)].append(entry)
    return found


class _Attempt(NamedTuple):
    """What must be taken back before a step that stopped is tried again."""

    before: dict[int, Character]
    entries: list[Entry]
    tape: Tape


class Bookmark:
    def __init__(self, draft: Draft[Character], answers: Answers) -> None:
        self._draft, self._answers = draft, answers
        self.can_go_on = False
        self.touched: set[int] = set()  # whom the latest answer may have had a bearing on
        self._stopped: dict[int, _Attempt] = {}
        self._asked_in: dict[str, int] = {}  # the place of each question's step

    def play(self, steps: Sequence[Step]) -> None:
        """In place of `side_by_side`."""
        self._changed = {id for step in steps for id in step.changes}
        if any(id in self._changed for step in steps for id in step.reads):
            side_by_side(steps)  # one that is tried again would see what later ones had done
            return
        self._steps, self._order = steps, Steps(steps)
        self.entries = by_character(self._draft.context.entries)
        self._trail_before, self._marks = self._answers.trail, [b""] * len(steps)
        self.can_go_on = True
        self._order.begin(self._attempt)
        if self._order.unfinished:
            raise Unanswered
        self.can_go_on = False

    def go_on(self, run: Run, key: str) -> bool:
        """With the answer to one question. False if the command must be run from the top after all."""
        answers, context, place = self._answers, self._draft.context, self._asked_in[key]
        self._take_back(self._stopped.pop(place))
        answers.go_on_with(run)
        context.entries.clear()
        context.logged = context.thrown = 0  # the whole run is held to the limits
        self.touched = set()
        self._order.go_on([place], self._attempt)
        answers.open = {
            key: answers.open[key] for key in sorted(answers.open, key=self._asked_in.__getitem__)
        }
        answers.trail = crc32(b"".join(self._marks), self._trail_before)
        return self.can_go_on and self._order.unfinished > 0

    def _attempt(self, place: int) -> None:
        step, draft = self._steps[place], self._draft
        first, before = len(draft.context.entries), {id: draft.latest(id) for id in step.changes}
        self._answers.tape = tape = Tape([], [], [])
        try:
            step.play()
        except Unanswered:
            self._stopped[place] = _Attempt(before, draft.context.entries[first:], tape)
            self._asked_in.update(dict.fromkeys(tape.opened, place))
            raise
        finally:
            self._answers.tape = None
            self._marks[place] = b"".join(tape.marks)
            self._file(step, draft.context.entries[first:])

    def _file(self, step: Step, entries: list[Entry]) -> None:
        """Its events must stay the last of each character's, if they are to be taken back."""
        involved = {*step.reads, *step.changes}
        self.touched |= involved
        for entry in entries:
            self.entries[whose := _whose(entry)].append(entry)
            if whose not in involved and not self._changed <= involved:
                self.can_go_on = False

    def _take_back(self, attempt: _Attempt) -> None:
        self._draft.changed.update(attempt.before)
        self._answers.rewind(attempt.tape)
        for entry in attempt.entries:
            self.entries[_whose(entry)].pop()
