"""The command that only Ember has."""

from typing import Annotated

from ember.flame import feed
from ember.keeper import Keeper
from sickbay.gamekit import Change, Draft, Option, Ref, d


class Kindle(Change, frozen=True):
    """Feed a keeper's flame by a d6."""

    called = "kindle"
    section = "A fight"
    examples = ("kindle Ada --oil",)

    who: Ref
    oil: Annotated[bool, Option("Oil doubles the roll.")] = False

    def run(self, draft: Draft[Keeper]) -> None:
        keeper = draft.living(self.who)
        draft.title = f"kindle {keeper.name}"
        points = draft.context.roll(keeper, "healing", d(6), "for kindling").total
        draft.put(feed(keeper, points * 2 if self.oil else points, draft.context))
