"""Moving time: for everyone, for the scene, or for one body alone."""

from sickbay.campaign.actions.base import Action
from sickbay.campaign.roster import Ref
from sickbay.campaign.work import Work, names_of
from sickbay.core import limits
from sickbay.core.durations import YEAR, parse_duration, spoken
from sickbay.core.errors import Illegal, OverLimit
from sickbay.core.events import Noted, TimePassed
from sickbay.core.timeline import pass_time


class Wait(Action, frozen=True):
    duration: str
    rest: bool = False
    who: tuple[Ref, ...] = ()  # a rest that names nobody is for everyone
    until_change: bool = False

    told_as = "passing time"

    def run(self, work: Work) -> None:
        turn, seconds, began = work.turn, parse_duration(self.duration), work.turn.now
        if began + seconds > limits.CLOCK_YEARS * YEAR:
            raise OverLimit(f"The campaign clock stops at {limits.CLOCK_YEARS:,} years.")
        everyone = work.everyone()
        named = work.targets(self.who) if self.who else []
        resting = {character.id for character in named or everyone if self.rest}
        verb, whom = "rest" if self.rest else "wait", f" for {names_of(named)}" if named else ""
        work.title = f"{verb} {spoken(seconds)}{whom}"

        later = pass_time(work.game, everyone, seconds, resting, turn, until_change=self.until_change)
        work.title = f"{verb} {spoken(turn.now - began)}{whom}"
        helped = {entry.who.id for entry in turn.entries if entry.who and entry.event.type == "healing"}
        for character in later:
            work.roster.put(character)
            in_vain = character.id in resting and character.id not in helped and not character.death
            if in_vain and (reason := work.game.why_unhealed(character)):
                turn.log(character, Noted(f"heals nothing: {'in stasis' if character.stasis else reason}"))
        turn.log(None, TimePassed(turn.now - began, self.rest, turn.now < began + seconds))


class EndScene(Action, frozen=True):
    def run(self, work: Work) -> None:
        work.title = "end the scene"
        work.turn.log(None, Noted("The scene ends"))
        for character in work.everyone():
            if not character.death:
                work.roster.put(work.game.end_scene(character, work.turn))


class Age(Action, frozen=True):
    who: Ref
    duration: str
    back: bool = False

    told_as = "passing time"

    def run(self, work: Work) -> None:
        character, seconds = work.living(self.who), parse_duration(self.duration)
        work.title = f"age {character.name} {'back ' * self.back}by {spoken(seconds)}"
        if self.back and character.age is not None and seconds > character.age:
            raise Illegal(f"{character.name} is only {spoken(character.age)} old. Go back less far.")
        work.turn.log(character, Noted(f"grows {'younger' if self.back else 'older'} by {spoken(seconds)}"))
        work.roster.put(work.game.age(character, -seconds if self.back else seconds, work.turn))
