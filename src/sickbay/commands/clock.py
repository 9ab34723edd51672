"""Moving time: for everyone, for the scene, or for one body alone."""

from collections.abc import Container
from typing import Annotated

from sickbay.commands.declaration import Change, Option, Refs
from sickbay.commands.draft import Draft, names_of
from sickbay.core import limits
from sickbay.core.character import SCENE_LENGTH, Character, Ref
from sickbay.core.durations import YEAR, clock_face, read_date, spoken
from sickbay.core.errors import Illegal, OverLimit
from sickbay.core.events import Advised, Edited, Noted, TimePassed
from sickbay.mechanics import effects
from sickbay.mechanics.timeline import pass_time

UntilChange = Annotated[bool, Option("Stop as soon as anyone's status changes.")]


class Wait(Change, frozen=True):
    """Let time pass for everyone.

    Durations look like 5u, 2r, 30s, 10min, 2h, 3d, 1w, 6mo, 4y, 1:30 or "1d6 days".
    """

    called = "wait"
    section = "Time"
    examples = ("wait 10u", 'wait "1 day 6 hours" --until-change', "wait 40y --ask-for Tabitha")
    told_as = "passing time"

    duration: str
    until_change: UntilChange = False

    def run(self, draft: Draft[Character]) -> None:
        _pass_time(draft, self.duration, None, self.until_change)


class Rest(Change, frozen=True):
    """Let time pass, with those named at rest. Naming nobody rests them all."""

    called = "rest"
    section = "Time"
    examples = ("rest 3w", "rest 2d Tabitha Moss")
    told_as = "passing time"

    duration: str
    who: Refs = ()
    until_change: UntilChange = False

    def run(self, draft: Draft[Character]) -> None:
        _pass_time(draft, self.duration, self.who, self.until_change)


def _pass_time(draft: Draft[Character], duration: str, resters: Refs | None, until_change: bool) -> None:
    """`resters` is None for a wait, and empty for a rest of everyone."""
    context, began, is_rest = draft.context, draft.context.now, resters is not None
    everyone = draft.everyone()
    draft.title = verb = "rest" if is_rest else "wait"
    seconds = draft.seconds(duration, "To go back in time, undo.")
    named = draft.targets(resters) if resters else []
    resting = {character.id for character in named or everyone} if is_rest else set()
    whom = f" for {names_of(named)}" if named else ""
    draft.title = f"{verb} {spoken(seconds)}{whom}"

    later = let_time_pass(draft, seconds, resting, until_change=until_change)
    draft.title = f"{verb} {spoken(context.now - began)}{whom}"
    helped = {entry.who.id for entry in context.entries if entry.who and entry.event.type == "healing"}
    for character in later:
        in_vain = character.id in resting and character.id not in helped and not character.death
        if in_vain and (reason := draft.game.time.why_unhealed(character)):
            context.log(character, Noted, f"heals nothing: {'in stasis' if character.stasis else reason}")
    if context.now - began >= SCENE_LENGTH:
        _end_the_fight(draft)
    context.log(None, TimePassed, context.now - began, is_rest, context.now < began + seconds)


def let_time_pass(
    draft: Draft[Character], seconds: int, resting: Container[int] = (), *, until_change: bool = False
) -> list[Character]:
    if draft.context.now + seconds > limits.CLOCK_YEARS * YEAR:
        raise OverLimit(f"The campaign clock stops at {limits.CLOCK_YEARS:,} years.")
    later = pass_time(
        draft.game, draft.everyone(), seconds, resting, draft.context, until_change=until_change
    )
    for character in later:
        draft.put(character)
    return later


def _end_the_fight(draft: Draft[Character]) -> None:
    """The dead lose their cover too, or an attack on one would tell a player that she is dead."""
    for character in draft.everyone():
        if (in_the_open := draft.game.time.without_position(character)) != character:
            draft.put(in_the_open)
    if draft.extras.order:
        draft.extras.order = None
        draft.context.log(None, Advised, "The turn order ends")


class SetClock(Change, frozen=True):
    """Set the clock's date. No time passes, so nobody bleeds, heals or ages.

    A part of the date that is left out stays as it is.
    """

    called = "set-clock"
    section = "Time"
    examples = ('set-clock "Year 1105, day 200, 08:00"', "set-clock 21:30")
    rolls_dice = False

    date: str

    def run(self, draft: Draft[Character]) -> None:
        draft.context.now = read_date(self.date, draft.context.now)
        draft.title = f"set the clock to {clock_face(draft.context.now)}"
        draft.context.log(None, Edited, f"The clock is set to {clock_face(draft.context.now)}")


class EndScene(Change, frozen=True):
    """End the fight and its turn order. The stunned may wake, or the hurt recover a little."""

    called = "end-scene"
    section = "Time"
    examples = ("end-scene",)

    def run(self, draft: Draft[Character]) -> None:
        draft.title = "end the scene"
        draft.context.log(None, Noted, "The scene ends")
        living = (character for character in draft.everyone() if not character.death)
        draft.context.each(living, lambda one: draft.put(effects.end_scene(draft.game, one, draft.context)))
        _end_the_fight(draft)


class Age(Change, frozen=True):
    """Change one character's biological age, with its effects. The clock stays."""

    called = "age"
    section = "Time"
    examples = ("age Tabitha 20y", "age Tabitha 2d10y", "age Tabitha 5y --back")
    told_as = "passing time"

    who: Ref
    duration: str
    back: Annotated[bool, Option("Grow younger.")] = False

    def run(self, draft: Draft[Character]) -> None:
        character = draft.living(self.who)
        draft.title = f"age {character.name} back" if self.back else f"age {character.name}"
        seconds = draft.seconds(
            self.duration, "To grow younger, give the span and ask to go back.", character
        )
        draft.title += f" by {spoken(seconds)}"
        if self.back and character.age is not None and seconds > character.age:
            raise Illegal(f"{character.name} is only {spoken(character.age)} old. Go back less far.")
        if not self.back and (character.age or 0) + seconds > limits.CLOCK_YEARS * YEAR:
            raise OverLimit(f"An age is at most {limits.CLOCK_YEARS:,} years.")
        draft.context.log(
            character, Noted, f"grows {'younger' if self.back else 'older'} by {spoken(seconds)}"
        )
        draft.put(draft.game.ageing.age_by(character, -seconds if self.back else seconds, draft.context))
