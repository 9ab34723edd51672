"""Moving time: for everyone, for the scene, or for one body alone."""

from sickbay.campaign.actions.base import Action
from sickbay.campaign.draft import Draft, names_of
from sickbay.campaign.roster import Ref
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

    def run(self, draft: Draft) -> None:
        context, seconds, began = draft.context, parse_duration(self.duration), draft.context.now
        if began + seconds > limits.CLOCK_YEARS * YEAR:
            raise OverLimit(f"The campaign clock stops at {limits.CLOCK_YEARS:,} years.")
        everyone = draft.everyone()
        named = draft.targets(self.who) if self.who else []
        resting = {character.id for character in named or everyone if self.rest}
        verb, whom = "rest" if self.rest else "wait", f" for {names_of(named)}" if named else ""
        draft.title = f"{verb} {spoken(seconds)}{whom}"

        later = pass_time(draft.game, everyone, seconds, resting, context, until_change=self.until_change)
        draft.title = f"{verb} {spoken(context.now - began)}{whom}"
        helped = {entry.who.id for entry in context.entries if entry.who and entry.event.type == "healing"}
        for character in later:
            draft.roster.put(character)
            in_vain = character.id in resting and character.id not in helped and not character.death
            if in_vain and (reason := draft.game.why_unhealed(character)):
                context.log(character, Noted(f"heals nothing: {'in stasis' if character.stasis else reason}"))
        context.log(None, TimePassed(context.now - began, self.rest, context.now < began + seconds))


class EndScene(Action, frozen=True):
    def run(self, draft: Draft) -> None:
        draft.title = "end the scene"
        draft.context.log(None, Noted("The scene ends"))
        for character in draft.everyone():
            if not character.death:
                draft.roster.put(draft.game.end_scene(character, draft.context))


class Age(Action, frozen=True):
    who: Ref
    duration: str
    back: bool = False

    told_as = "passing time"

    def run(self, draft: Draft) -> None:
        character, seconds = draft.living(self.who), parse_duration(self.duration)
        draft.title = f"age {character.name} {'back ' * self.back}by {spoken(seconds)}"
        if self.back and character.age is not None and seconds > character.age:
            raise Illegal(f"{character.name} is only {spoken(character.age)} old. Go back less far.")
        draft.context.log(
            character, Noted(f"grows {'younger' if self.back else 'older'} by {spoken(seconds)}")
        )
        draft.roster.put(draft.game.age(character, -seconds if self.back else seconds, draft.context))
