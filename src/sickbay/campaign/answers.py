"""The table's answers. When they run out the action stops, and is run again later with one more."""

import re
from collections import Counter, deque
from collections.abc import Callable, Iterable
from typing import Any

from msgspec import Struct

from sickbay.campaign.records import Question
from sickbay.core.asking import CHOICE_LABELS, ROLL_LABELS, Choice, Computer, Roll
from sickbay.core.character import Character
from sickbay.core.dice import Throw, read_throw
from sickbay.core.errors import Malformed
from sickbay.core.words import fold, listed, quoted

# What a character's own player may be asked. All else is the referee's.
PLAYERS_LABELS = frozenset({
    "shock", "recovery", "task", "stable", "healing", "malfunction", "severity", "control", "peripheral",
    "free-will", "ageing", "insight", "lose", "shift", "start", "assign", "restore", "recover",
})  # fmt: skip

Asked = Roll | Choice[Any]
Decider = Callable[[Question], str | None]


class Given(Struct, frozen=True):
    """One `--roll` or `--choose`. With no name, it is for whoever comes to that label first."""

    name: str
    label: str
    values: tuple[str, ...]


class Asking(Struct, frozen=True):
    """Which rolls and choices go to people, and not to the computer."""

    everything: bool = False
    names: tuple[str, ...] = ()  # everything about these characters
    choosers: tuple[int, ...] = ()  # the choices of these characters
    labels: tuple[str, ...] = ()
    spared: tuple[int, ...] = ()  # those whose players have left the rest to the computer

    def wants(self, who: Character | None, label: str) -> bool:
        if who and label in PLAYERS_LABELS:
            if who.id in self.spared:
                return False
            if who.id in self.choosers and label in CHOICE_LABELS:
                return True
        return self.everything or label in self.labels or bool(who and fold(who.name) in self.names)


def read_given(rolls: Iterable[str], choices: Iterable[str]) -> tuple[Given, ...]:
    return (
        *(_read_one(text, "--roll", ROLL_LABELS, "shock=39") for text in rolls),
        *(_read_one(text, "--choose", CHOICE_LABELS, "start=AGI") for text in choices),
    )


def _read_one(text: str, option: str, labels: tuple[str, ...], example: str) -> Given:
    # From the right, because a name may hold any of these marks.
    front, equals, values = text.rpartition("=")
    name, _, label = front.rpartition(":")
    if not equals or not all(value.strip() for value in values.split(",")):
        raise Malformed(f"{option} takes [NAME:]LABEL=VALUE, as in {example}, not {quoted(text)}.")
    label = fold(label).replace("_", "-").replace("aging", "ageing")
    if label not in labels:
        raise Malformed(f"{quoted(label)} is not a label for {option}. Use {listed(labels, 'or')}.")
    if labels is ROLL_LABELS and not re.fullmatch(r"[0-9+,\s]+", values):
        raise Malformed(f"Roll {label}: {quoted(values)} is not a roll. Give a total (11) or faces (4+4+3).")
    return Given(name.strip(), label, tuple(value.strip() for value in values.split(",")))


class Stopped(Exception):
    """The action needs an answer that nobody has given yet."""

    def __init__(self, key: str, asked: Asked) -> None:
        self.key = key
        self.asked = asked


class Answers:
    """Answers come from what was typed, then what was answered before, then a person or the computer."""

    def __init__(
        self,
        given: Iterable[Given],
        answered: dict[str, str | None],
        asking: Asking,
        computer: Computer,
        decider: Decider | None = None,
    ) -> None:
        self.answered = dict(answered)  # None leaves that one to the computer
        self._asking, self._computer, self._decider = asking, computer, decider
        self._occurrences: Counter[tuple[str, str]] = Counter()
        self._given: dict[tuple[str, str], deque[str]] = {}
        self._names = {"": ""}
        for one in given:
            self._names.setdefault(fold(one.name), f"{one.name}:")
            self._given.setdefault((fold(one.name), one.label), deque()).extend(one.values)

    def roll(self, roll: Roll) -> Throw:
        key, text = self._answer(roll)
        if text is None:
            throw = self._computer.roll(roll)
            self.answered[key] = str(throw)  # so that a re-run never re-rolls it
            return throw
        try:
            return read_throw(text, roll.dice, needs_faces=roll.needs_faces)
        except Malformed as fault:
            raise Malformed(f"Roll {roll.label}: {fault}") from None

    def choose(self, choice: Choice[Any]) -> str:
        return self._answer(choice)[1] or choice.default

    def attends(self, who: Character, label: str) -> bool:
        typed = self._given.get((fold(who.name), label)) or self._given.get(("", label))
        return bool(typed or self._decider) or self._asking.wants(who, label)

    def passes(self, roll: Roll, times: int) -> int:
        key = self._key(roll.who, f"{times} of {roll.label}")
        self.answered[key] = self.answered.get(key) or str(self._computer.passes(roll, times))
        return int(self.answered[key] or 0)

    def unused(self) -> list[str]:
        """A warning for each thing typed that was never needed."""
        return [
            f"{self._names[name]}{label}={','.join(left)} was not needed, and is unused."
            + " Targets share one roll, unless you give --each." * bool(name and label == "damage")
            for (name, label), left in self._given.items()
            if left
        ]

    def _key(self, who: Character | None, label: str) -> str:
        name = who.name if who else ""
        self._occurrences[name, label] += 1
        return f"{label} {self._occurrences[name, label]} {name}"

    def _answer(self, asked: Asked) -> tuple[str, str | None]:
        key = self._key(asked.who, asked.label)
        if self._given:
            for name in (*(fold(whose.name) for whose in (asked.who, asked.about) if whose), ""):
                if typed := self._given.get((name, asked.label)):
                    return key, typed.popleft()
        if key in self.answered:
            return key, self.answered[key]
        if isinstance(asked, Choice) and not asked.matters:
            return key, None
        if self._asking.wants(asked.who, asked.label):
            raise Stopped(key, asked)
        if self._decider:
            self.answered[key] = self._decider(question_for(asked))
        return key, self.answered.get(key)


def question_for(asked: Asked) -> Question:
    who = asked.who
    whose: dict[str, Any] = {
        "character": who.id if who else None,
        "name": who.name if who else "",
        "label": asked.label,
        "text": str(asked),
        "for_player": _is_for_player(asked),
    }
    if isinstance(asked, Roll):
        return Question(**whose, dice=str(asked.dice))
    shown = (asked.default,) if asked.pips or asked.pool else asked.options
    return Question(
        **whose,
        options=asked.options,
        default=asked.default,
        previews={answer: asked.preview(asked.read(answer)) for answer in shown} if asked.preview else {},
        pips=asked.pips,
        pool=asked.pool,
        figure=asked.figure,
    )


def _is_for_player(asked: Asked) -> bool:
    if not asked.who or asked.label not in PLAYERS_LABELS:
        return False
    if asked.about and asked.about.id == asked.who.id:
        return asked.label != "shift"  # which is the attacker's to choose, never the target's
    return not asked.about or asked.about.visible != "hidden"
