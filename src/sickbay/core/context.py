"""All that a rule may touch besides its character: the answers, the moment and the log."""

from collections.abc import Callable, Iterable, Sequence
from typing import TypeVar

from sickbay.core import limits
from sickbay.core.asking import Answerer, Choice, Roll, Unanswered
from sickbay.core.character import Character, Status, Statuses
from sickbay.core.dice import Dice, Throw
from sickbay.core.errors import Malformed, OverLimit
from sickbay.core.events import Died, Entry, Event, Foregone, Rolled, StatusChanged, Tallied

T = TypeVar("T")


class Context:
    """It counts every event, and keeps the first `most_kept` of them."""

    __slots__ = ("answers", "entries", "logged", "most_kept", "now")

    def __init__(self, answers: Answerer, now: int = 0, most_kept: int = limits.EVENTS_PER_COMMAND) -> None:
        self.answers = answers
        self.now = now
        self.entries: list[Entry] = []
        self.logged = 0
        self.most_kept = most_kept

    def log(self, who: Character | None, event: Event) -> None:
        self.logged += 1
        if self.logged <= self.most_kept:
            self.entries.append(Entry(who, self.now, event))
        else:
            self.require_room(0)

    def require_room(self, more_events: int) -> None:
        if self.logged + more_events > limits.EVENTS_PER_COMMAND:
            raise OverLimit(
                f"That comes to over {limits.EVENTS_PER_COMMAND:,} events at once. Do it in smaller steps."
            )

    def log_status(self, who: Character, before: Status, after: Status, statuses: Statuses) -> None:
        if before != after:
            self.log(who, Died(who.death.cause) if who.death else StatusChanged(before, after, statuses))

    def each(self, subjects: Iterable[T], rule: Callable[[T], object]) -> None:
        """Play a rule for each, none of whom depends on another. So all their questions are asked at once."""
        is_waiting = False
        for subject in subjects:
            try:
                rule(subject)
            except Unanswered:
                is_waiting = True
        if is_waiting:
            raise Unanswered

    def roll(
        self, who: Character | None, label: str, dice: Dice, stake: str, *, needs_faces: bool = False
    ) -> Throw:
        if not dice.sides:
            return dice.throw(0, ())
        needs_faces = len(dice.sides) > 1 and (needs_faces or dice.needs_faces)
        return self.throw(Roll(who, label, dice, stake, None, needs_faces))

    def damage_by(
        self, attacker: Character, targets: Sequence[Character], dice: Dice, needs_faces: bool = False
    ) -> Throw:
        """Damage that the attacker rolls herself."""
        if not dice.sides:
            return dice.throw(0, ())
        needs_faces = len(dice.sides) > 1 and (needs_faces or dice.needs_faces)
        return self.throw(Roll(attacker, "damage", dice, "for damage", None, needs_faces, targets[0], True))

    def check(self, roll: Roll) -> bool:
        """A check that cannot fail, or cannot pass, is logged and not rolled."""
        assert roll.target
        if (foregone := roll.foregone) is None:
            return roll.target.met_by(self.throw(roll).total)
        self.log(roll.who, Foregone(roll, foregone))
        return foregone

    def tally(self, roll: Roll, times: int) -> int:
        """How many of a long run of one check pass, logged as one event."""
        if (foregone := roll.foregone) is not None:
            self.log(roll.who, Foregone(roll, foregone, times))
            return times if foregone else 0
        passes = self.answers.passes(roll, times)
        self.log(roll.who, Tallied(roll, times, passes))
        return passes

    def choose(self, choice: Choice[T]) -> T:
        answer = self.answers.choose(choice)
        try:
            return choice.read(answer)
        except Malformed as fault:
            raise Malformed(f"Choice {choice.label}: {fault}") from None

    def throw(self, roll: Roll) -> Throw:
        throw = self.answers.roll(roll)
        self.log(roll.who, Rolled(roll, throw))
        return throw


class Unlogged(Context):
    """For playing a rule many times over, where only how it ends matters."""

    def __init__(self, answers: Answerer, now: int = 0) -> None:
        super().__init__(answers, now)
        self.throw = answers.roll  # type: ignore[method-assign]

    def log(self, who: Character | None, event: Event) -> None:
        pass

    def log_status(self, who: Character, before: Status, after: Status, statuses: Statuses) -> None:
        pass
