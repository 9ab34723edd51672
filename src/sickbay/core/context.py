"""All that a rule may touch besides its character: the answers, the moment and the log.

A rule hands over the makings of each roll and event, and a context builds only what it will keep.
"""

from collections.abc import Callable, Container, Iterable
from typing import TYPE_CHECKING, Any, Concatenate, ParamSpec, TypeVar

from msgspec.structs import replace

from sickbay.core import limits
from sickbay.core.asking import Answerer, Choice, Computer, Roll, Target, Unanswered, at_least, worded
from sickbay.core.character import C, Character, Death
from sickbay.core.dice import Dice, Throw
from sickbay.core.errors import Malformed, OverLimit
from sickbay.core.events import Died, Entry, Event, Foregone, Rolled, StatusChanged, Tallied

if TYPE_CHECKING:
    from sickbay.core.game import Game

T = TypeVar("T")
Makings = ParamSpec("Makings")
Telling = Callable[Concatenate[Roll, Throw, Makings], Rolled]


class Context:
    """It counts every event and every die against the limits. `keep` decides what stays in `entries`."""

    __slots__ = ("answers", "entries", "game", "had_their_turn", "keep", "logged", "now", "thrown")

    def __init__(self, game: "Game[Any]", answers: Answerer, now: int = 0) -> None:
        self.game, self.answers, self.now = game, answers, now
        self.entries: list[Entry] = []
        self.keep: Callable[[Entry], None] = self.entries.append
        self.had_their_turn: Container[int] = ()  # by id, those whose turn in this unit has begun or gone by
        self.logged = self.thrown = 0

    # Telling.

    def log(
        self,
        who: Character | None,
        event: Callable[Makings, Event],
        /,
        *makings: Makings.args,
        **more: Makings.kwargs,
    ) -> None:
        """Tell of an event, given as its class and its fields: `log(who, Noted, "wakes")`."""
        self.logged += 1
        if self.logged > limits.EVENTS_PER_COMMAND:
            self.require_room(0)
        if isinstance(made := event(*makings, **more), Rolled):
            self.thrown += len(made.roll.dice.sides)
            if self.thrown > limits.DICE_PER_COMMAND:
                raise OverLimit(
                    f"That comes to over {limits.DICE_PER_COMMAND:,} dice at once. "
                    "Do it in smaller steps, or with fewer dice."
                )
        self.keep(Entry(who, self.now, made))

    def settle(self, before: C, after: C, cause: str = "") -> C:
        """Close a change: her counts and her death follow her numbers, and a new status is logged."""
        after = self.game.time.with_fitting_counts(after)
        if fatal := self.game.fatal_number(after):
            after = replace(after, death=Death(self.now, f"{cause} ({fatal})" if cause else fatal))
        self.log_status(before, after)
        return after

    def log_status(self, before: Character, after: Character) -> None:
        was, status = self.game.status_of(before), self.game.status_of(after)
        if was != status and after.death:
            self.log(after, Died, after.death.cause)
        elif was != status:
            self.log(after, StatusChanged, was, status, self.game.statuses)

    def require_room(self, more_events: int) -> None:
        if self.logged + more_events > limits.EVENTS_PER_COMMAND:
            raise OverLimit(
                f"That comes to over {limits.EVENTS_PER_COMMAND:,} events at once. Do it in smaller steps."
            )

    # Asking.

    def roll(
        self,
        who: Character | None,
        label: str,
        dice: Dice,
        stake: str,
        *figures: object,
        needs_faces: bool = False,
    ) -> Throw:
        """Roll for an amount. `stake` says what for, as in "for healing", with {} for each of `figures`."""
        if not dice.sides:
            return dice.throw(0, ())
        needs_faces = len(dice.sides) > 1 and (needs_faces or dice.needs_faces)
        return self.throw(Roll(who, label, dice, worded(stake, figures), needs_faces=needs_faces), Rolled)

    def check(self, roll: Roll) -> bool:
        """Whether a roll meets its target. One that cannot fail, or cannot pass, is logged and not rolled."""
        assert roll.target
        if (foregone := roll.foregone) is None:
            return roll.target.met_by(self.throw(roll, Rolled).total)
        self.log(roll.who, Foregone, roll, foregone)
        return foregone

    def throw(
        self, roll: Roll, told: Telling[Makings], /, *makings: Makings.args, **more: Makings.kwargs
    ) -> Throw:
        """A roll whose total matters, as for a margin. `told` is `Rolled`, or a subclass with its fields."""
        throw = self.answers.roll(roll)
        self.log(roll.who, told, roll, throw, *makings, **more)
        return throw

    def roll_to_hit(
        self,
        attacker: Character,
        target: Character,
        dice: Dice,
        needs: int | Target,
        told: Telling[Makings],
        /,
        *makings: Makings.args,
        **more: Makings.kwargs,
    ) -> Throw:
        """As `throw`. She `needs` a target, or so much or more, which her player is not told."""
        target_number = needs if isinstance(needs, Target) else at_least(needs)
        roll = Roll(attacker, "attack", dice, "to attack", target_number, about=target, by_attacker=True)
        return self.throw(roll, told, *makings, **more)

    def damage_by(self, attacker: Character, target: Character, dice: Dice) -> Throw:
        """Damage that the attacker rolls herself."""
        if not dice.sides:
            return dice.throw(0, ())
        needs_faces = len(dice.sides) > 1 and (self.game.wounds.needs_faces or dice.needs_faces)
        roll = Roll(
            attacker, "damage", dice, "for damage", needs_faces=needs_faces, about=target, by_attacker=True
        )
        return self.throw(roll, Rolled)

    def tally(self, roll: Roll, times: int) -> int:
        """How many of a long run of one check pass, as one event. It must bear on nobody's status."""
        if (foregone := roll.foregone) is not None:
            self.log(roll.who, Foregone, roll, foregone, times)
            return times if foregone else 0
        passes = self.answers.passes(roll, times)
        self.log(roll.who, Tallied, roll, times, passes)
        return passes

    def is_attended(self, who: Character, label: str) -> bool:
        """Whether a person wants to make these rolls one by one, so that they must not be tallied."""
        return self.answers.attends(who, label)

    def choose(self, choice: Choice[T]) -> T:
        """What the answer reads as. The computer, the odds and a forecast all take the default."""
        answer = self.answers.choose(choice)
        try:
            return choice.read(answer)
        except Malformed as fault:
            raise Malformed(f"Choice {choice.label}: {fault}") from None

    def choose_or(
        self,
        usual: T,
        choice: Callable[Makings, Choice[T]],
        /,
        *makings: Makings.args,
        **more: Makings.kwargs,
    ) -> T:
        """As `choose`, for a choice that comes with every blow. `usual` is what its default reads as."""
        return self.choose(choice(*makings, **more))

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


_COMPUTER = Computer(0)


class Unlogged(Context):
    """For playing a rule where only how it ends matters. A subclass says how the dice `fall`."""

    __slots__ = ()

    def __init__(self, game: "Game[Any]", now: int = 0) -> None:
        super().__init__(game, _COMPUTER, now)

    def fall(self, label: str, dice: Dice, needs_faces: bool = False, target: Target | None = None) -> Throw:
        return dice.throw(len(dice.sides), (1,) * len(dice.sides))

    def log(self, *makings: Any, **more: Any) -> None:
        pass

    def log_status(self, before: Character, after: Character) -> None:
        pass

    def roll(
        self,
        who: Character | None,
        label: str,
        dice: Dice,
        stake: str,
        *figures: object,
        needs_faces: bool = False,
    ) -> Throw:
        return self.fall(label, dice, needs_faces) if dice.sides else dice.throw(0, ())

    def throw(self, roll: Roll, /, *makings: Any, **more: Any) -> Throw:
        return self.fall(roll.label, roll.dice, roll.needs_faces, roll.target)

    def roll_to_hit(
        self, attacker: Character, target: Character, dice: Dice, needs: Any, /, *makings: Any, **more: Any
    ) -> Throw:
        return self.fall("attack", dice, False, needs if type(needs) is Target else Target(needs, True))

    def damage_by(self, attacker: Character, target: Character, dice: Dice) -> Throw:
        return self.fall("damage", dice, self.game.wounds.needs_faces) if dice.sides else dice.throw(0, ())

    def tally(self, roll: Roll, times: int) -> int:
        return times if roll.foregone else 0

    def choose_or(self, usual: T, /, *makings: Any, **more: Any) -> T:
        return usual
