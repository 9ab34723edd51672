"""The table's answers to what the rules ask. Where they run out, that character's part of a command stops."""

from collections import defaultdict, deque
from collections.abc import Callable
from typing import Any, NamedTuple
from zlib import crc32

from sickbay.campaign.questions import Answer, Run
from sickbay.campaign.records import Question
from sickbay.core.asking import Choice, Computer, Labels, Roll, Unanswered
from sickbay.core.character import Character
from sickbay.core.dice import Throw, read_throw
from sickbay.core.errors import Malformed
from sickbay.core.words import name_key

Asked = Roll | Choice[Any]
Decider = Callable[[Question], str | None]


class Tape(NamedTuple):
    """What one step of a command has asked."""

    series: list[str]
    marks: list[bytes]  # as they went into the trail
    opened: list[str]


class Answers:
    """From what was typed, then what was answered before, then a person or the computer.

    Each answer, and each roll of the computer's, hangs on its question's key and not on what came before.
    That is why the order in which people answer makes no difference.
    """

    def __init__(
        self,
        run: Run,
        labels: Labels,
        last_id: int,
        decider: Decider | None = None,
        *,
        keeps_rolls: bool = False,
    ) -> None:
        self.known = dict(run.answers)
        self.open: dict[str, Asked] = {}
        self.trail = 0
        self.tape: Tape | None = None
        self._run, self._labels, self._last_id = run, labels, last_id
        self._decider, self._keeps_rolls = decider, keeps_rolls
        self._computer = Computer(run.seed)
        self._occurrences: dict[str, int] = defaultdict(int)
        self._given: dict[tuple[int | str, str], deque[str]] = {}
        self._names: dict[int | str, str] = {"": ""}
        for one in run.request.given:
            whose = one.id or name_key(one.name)
            self._names.setdefault(whose, f"{one.name}:")
            self._given.setdefault((whose, one.label), deque()).extend(one.values)

    def roll(self, roll: Roll) -> Throw:
        key, text = self._answer(roll)
        if text is None:
            throw = self._computer_at(key).roll(roll)
            if self._keeps_rolls:
                earlier = self.known.get(key)
                self.known[key] = Answer(str(throw), fits(roll), None, earlier.number if earlier else 0)
            return throw
        try:
            return read_throw(text, roll.dice, needs_faces=roll.needs_faces)
        except Malformed as fault:
            raise Malformed(f"Roll {roll.label}: {fault}") from None

    def choose(self, choice: Choice[Any]) -> str:
        return self._answer(choice)[1] or choice.default

    def attends(self, who: Character, label: str) -> bool:
        typed = any(self._given.get((whose, label)) for whose in (who.id, name_key(who.name), ""))
        return bool(typed or self._decider) or self._run.request.asking.wants(who, label, self._labels)

    def passes(self, roll: Roll, times: int) -> int:
        key = self._key(roll, f"{times} of {roll.label}")
        if (known := self.known.get(key)) and known.value:
            return int(known.value)
        passes = self._computer_at(key).passes(roll, times)
        if self._keeps_rolls:
            self.known[key] = Answer(str(passes))
        return passes

    def unused(self) -> list[str]:
        """A warning for each thing typed that was never needed."""
        warnings = []
        for (whose, label), left in self._given.items():
            if left:
                why = (
                    " Targets share one roll, unless you give --each." if whose and label == "damage" else ""
                )
                warnings.append(
                    f"{self._names[whose]}{label}={','.join(left)} was not needed, and is unused.{why}"
                )
        return warnings

    def rewind(self, tape: Tape) -> None:
        for series in tape.series:
            self._occurrences[series] -= 1
        for key in tape.opened:
            del self.open[key]

    def go_on_with(self, run: Run) -> None:
        """The same run, with more answers."""
        self._run, self.known = run, run.answers

    def _computer_at(self, key: str) -> Computer:
        if self._run.may_ask:
            self._computer.reseed(f"{self._run.seed} {key}")
        return self._computer

    def _key(self, asked: Asked, label: str) -> str:
        whose = self._mark(asked.who)
        if asked.about and asked.who and asked.about.id != asked.who.id:
            whose += f" {self._mark(asked.about)}"
        self._occurrences[series := f"{label} {whose}"] += 1
        if self.tape:
            self.tape.series.append(series)
        return f"{self._occurrences[series]} {series}"

    def _mark(self, who: Character | None) -> str:
        """A newcomer goes by her name, since her id is not settled until she joins."""
        if who is None:
            return ""
        return str(who.id) if who.id <= self._last_id else f"new {who.name}"

    def _answer(self, asked: Asked) -> tuple[str, str | None]:
        if not (self._run.may_ask or self._given or self._decider):
            return "", None
        key = self._key(asked, asked.label)
        if self._run.may_ask:
            target = asked.target.number if isinstance(asked, Roll) and asked.target else None
            self.trail = crc32(mark := f"{key} {fits(asked)} {target}".encode(), self.trail)
            if self.tape:
                self.tape.marks.append(mark)
        if typed := self._typed(asked):
            return key, typed
        if (known := self.known.get(key)) and known.fits in ("", fits(asked)):
            return key, known.value
        if isinstance(asked, Choice) and not asked.matters:
            return key, None
        asking = self._run.request.asking
        is_wanted = asking.wants(asked.who, asked.label, self._labels, by_attacker=is_attackers(asked))
        if is_wanted or key in self._run.reopened:
            self.open[key] = asked
            if self.tape:
                self.tape.opened.append(key)
            raise Unanswered
        if not self._decider:
            return key, None
        self.known[key] = Answer(self._decider(question_for(asked, self._labels)), fits(asked))
        return key, self.known[key].value

    def _typed(self, asked: Asked) -> str | None:
        if not self._given:
            return None
        subject = asked.about or asked.who
        for who in (*filter(None, (asked.who, asked.about)), None):
            for whose in (who.id, name_key(who.name)) if who else ("",):
                if values := self._given.get((whose, asked.label)):
                    if self.open and who is not subject:
                        raise Unanswered  # someone earlier, who is still waiting, may come to it first
                    return values.popleft()
        return None


def fits(asked: Asked) -> str:
    if isinstance(asked, Roll):
        return str(asked.dice)
    outcome = asked.preview(asked.read(asked.default)) if asked.preview else ""
    return f"{asked.options} {asked.pips} {asked.pool} {outcome}"


def is_attackers(asked: Asked) -> bool:
    """An attacker's roll is her player's to make, and tells nothing of the target."""
    return isinstance(asked, Roll) and asked.by_attacker


def question_for(asked: Asked, labels: Labels) -> Question:
    who, about = asked.who, None if is_attackers(asked) else asked.about
    is_players = is_attackers(asked) or (
        bool(who) and labels.is_players(asked.label) and not (isinstance(asked, Choice) and asked.for_referee)
    )
    withheld = bool(is_players and who and about and about.id != who.id and about.visible == "hidden")
    common: dict[str, Any] = {
        "fits": fits(asked),
        "character": who.id if who else None,
        "name": who.name if who else "",
        "label": asked.label,
        "text": str(asked),
        "for_player": is_players and not withheld,
        "withheld": withheld,
    }
    if isinstance(asked, Roll):
        return Question(**common, dice=str(asked.dice), needs_faces=asked.needs_faces)
    shown = (asked.default,) if asked.pips or asked.pool else asked.options
    return Question(
        **common,
        options=asked.options,
        default=asked.default,
        previews={answer: asked.preview(asked.read(answer)) for answer in shown} if asked.preview else {},
        fatal=tuple(answer for answer in shown if asked.kills and asked.kills(asked.read(answer))),
        pips=asked.pips,
        pool=asked.pool,
        figure=asked.figure,
    )
