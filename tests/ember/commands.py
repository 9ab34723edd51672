"""The command that only Ember has."""

from typing import Annotated

from ember.game import D6, Ember
from sickbay.commands.declaration import Change, Option
from sickbay.commands.draft import Draft
from sickbay.commands.roster import Ref
from sickbay.core.character import Character


class Kindle(Change, frozen=True):
    """Feed a keeper's flame by a d6."""

    called = "kindle"
    section = "A fight"
    examples = ("kindle Ada --oil",)

    who: Ref
    oil: Annotated[bool, Option("Oil doubles the roll.")] = False

    def run(self, draft: Draft[Character]) -> None:
        ember = draft.playing(Ember, "Flames")
        keeper = ember.living(self.who)
        ember.title = f"kindle {keeper.name}"
        points = ember.context.roll(keeper, "healing", D6, "for kindling").total
        ember.put(ember.game.heal(keeper, points * (2 if self.oil else 1), ember.context))


COMMANDS = (Kindle,)
