"""What happened, as typed data. Each event's `tell` is the one place where it becomes words."""

from typing import ClassVar, Literal

from msgspec import Struct

from sickbay.core.asking import Roll, worded
from sickbay.core.character import ON_HER_FEET, Character, Status, Statuses
from sickbay.core.dice import Throw
from sickbay.core.durations import spoken
from sickbay.core.words import count, shifts

Tone = Literal["plain", "roll", "good", "bad", "grave"]


class Event(Struct, frozen=True, gc=False):
    """A long wait makes many, and frozen data holds no cycles, so the collector is told to skip them."""

    type: ClassVar[str]
    for_players: ClassVar[bool] = True
    milestone: ClassVar[bool] = False  # told even in the summary of a long wait

    @property
    def tone(self) -> Tone:
        return "plain"

    @property
    def mentions(self) -> Character | None:
        """Another character whom the words name, or tell something of."""
        return None

    @property
    def is_for_players(self) -> bool:
        return self.for_players

    def tell(self, name: str) -> str:
        raise NotImplementedError

    def tell_player(self, name: str) -> str | None:
        """Other words for her own player, where the referee's would give something away."""
        return None


class Entry(Struct, frozen=True, gc=False):
    who: Character | None
    at: int
    event: Event


class Rolled(Event, frozen=True):
    type = "roll"
    roll: Roll
    throw: Throw

    @property
    def tone(self) -> Tone:
        return "roll"

    @property
    def mentions(self) -> Character | None:
        return None if self.roll.by_attacker else self.roll.about

    @property
    def passed(self) -> bool | None:
        return self.roll.target.met_by(self.throw.total) if self.roll.target else None

    @property
    def is_fumble(self) -> bool:
        """A failure so bad that the referee has something to decide."""
        return False

    def tell(self, name: str) -> str:
        roll, throw = self.roll, self.throw
        shown = str(throw.total)
        if not roll.dice.is_plain:
            shown += f" (rolled {throw})"
        elif len(throw.faces or ()) > 1 or roll.dice.modifier:
            shown += f" ({throw}{f', {roll.dice.modifier:+}' if roll.dice.modifier else ''})"
        opening = f"{name}: " if name else ""
        if not roll.target:
            return f"{opening}{roll.dice} {roll.stake} is {shown}."
        verdict = "Success" if self.passed else "Failure"
        return f"{opening}{roll.dice} is {shown}, needing {_need(roll)}. {verdict}."


class Foregone(Event, frozen=True):
    type = "foregone"
    roll: Roll
    passed: bool
    times: int = 1

    @property
    def mentions(self) -> Character | None:
        return self.roll.about

    @property
    def tone(self) -> Tone:
        return "roll"

    def tell(self, name: str) -> str:
        times = f", {count(self.times, 'time')} over" if self.times > 1 else ""
        verdict = "cannot fail" if self.passed else "cannot succeed"
        return f"{name}: {self.roll.dice} {verdict}, needing {_need(self.roll)}{times}. No roll."


class Tallied(Event, frozen=True):
    type = "tally"
    roll: Roll
    times: int
    passes: int

    def tell(self, name: str) -> str:
        rolls = f"{self.passes:,} of {self.times:,} rolls of {self.roll.dice}"
        return f"{name}: {rolls} succeed, needing {_need(self.roll)}."


def _need(roll: Roll) -> str:
    basis = (
        f" ({worded(roll.target.basis, roll.target.figures)})" if roll.target and roll.target.basis else ""
    )
    return f"{roll.target} {roll.stake}{basis}"


class StatusChanged(Event, frozen=True):
    type = "status"
    milestone = True
    before: Status
    after: Status
    statuses: Statuses

    @property
    def tone(self) -> Tone:
        best_to_worst = list(self.statuses)
        if best_to_worst.index(self.after) < best_to_worst.index(self.before):
            return "good"
        return "grave" if self.statuses[self.after] == "critical" else "bad"

    def tell(self, name: str) -> str:
        was, is_now = self.statuses[self.before], self.statuses[self.after]
        if was in ("dazed", "down") and is_now in ON_HER_FEET:
            return f"{name} comes round, {self.after}."
        if was == "dead":
            return f"{name} is back among the living, {self.after}."
        return f"{name} is {'now ' if self.tone == 'good' else ''}{self.after}."


class Died(Event, frozen=True):
    type = "death"
    milestone = True
    cause: str

    @property
    def tone(self) -> Tone:
        return "grave"

    def tell(self, name: str) -> str:
        return f"{name} is dead: {self.cause}."


class Altered(Event, frozen=True):
    """Some of her scores, by their labels, before and after."""

    type = "altered"
    why: str
    before: dict[str, int]
    after: dict[str, int]

    def tell(self, name: str) -> str:
        return f"{name} {self.why}: {shifts(self.before, self.after) or 'no change'}."


class Treated(Event, frozen=True):
    type = "treatment"
    treatment: str
    healer: Character | None
    means: str = ""

    @property
    def mentions(self) -> Character | None:
        return self.healer

    def tell(self, name: str) -> str:
        by = f" by {self.healer.name}" if self.healer else ""
        return f"{name} is treated{by}: {self.treatment}{f' ({self.means})' if self.means else ''}."


class Unhelped(Event, frozen=True):
    """By a treatment that failed."""

    type = "note"
    is_hopeless: bool

    def tell(self, name: str) -> str:
        prospect = (
            "It cannot work without a better healer or a bonus"
            if self.is_hopeless
            else "It may be tried again"
        )
        return f"{name} is no better. {prospect}."


class Noted(Event, frozen=True):
    """A remark that finishes a sentence which begins with her name."""

    type = "note"
    remark: str

    def tell(self, name: str) -> str:
        return f"{name} {self.remark}." if name else f"{self.remark}."


class Advised(Noted, frozen=True):
    """A remark for the referee alone."""

    type = "advice"
    for_players = False


class Hinted(Advised, frozen=True):
    """A whole sentence, which a summary tells once however many characters it comes up for."""

    def tell(self, name: str) -> str:
        return f"{self.remark}."


class Warned(Advised, frozen=True):
    type = "warning"


class TimePassed(Event, frozen=True):
    type = "time"
    seconds: int
    rest: bool
    cut_short: bool

    def tell(self, name: str) -> str:
        ending = ", until a status changes" if self.cut_short else ""
        return f"{'Rest' if self.rest else 'Time passes'}: {spoken(self.seconds)}{ending}."


class Edited(Advised, frozen=True):
    """The referee's own bookkeeping: adding, setting, removing, house rules."""

    type = "edit"
