"""The commands that only EXP has."""

from typing import Annotated

from sickbay.commands.declaration import Change, Option
from sickbay.commands.draft import Draft
from sickbay.commands.fight import Attacker, FromBehind, Skilled, Snap
from sickbay.commands.report import Figure, Kept, Report
from sickbay.commands.roster import Ref
from sickbay.core.asking import one_of
from sickbay.core.character import Character
from sickbay.core.events import Noted
from sickbay.core.game import Aim
from sickbay.exp import decay, locations
from sickbay.exp.game import Exp


class Locate(Change, frozen=True):
    """Roll a hit location alone, as for a near miss. It changes nothing.

    The family is anthro, alien or robot.
    """

    called = "locate"
    section = "A fight"
    examples = ("locate anthro --skilled 150 --roll location=800",)
    always_kept = False
    without_campaign = "exp-revised"

    family: str
    snap: Snap = False
    back: FromBehind = False
    skilled: Skilled = None
    by: Attacker = None

    def run(self, draft: Draft[Character]) -> None:
        attacker = draft.playing(Exp, "Hit locations").helper(self.by)
        family = one_of(self.family, tuple(locations.DETAILED))
        draft.title = f"locate {family}"
        found = locations.locate(
            family, None, attacker, Aim(self.snap, self.back, self.skilled), draft.context
        )
        figure = Figure(family, found.reachable, found.location)
        draft.report = Report(document=found.document(), figure=figure, stands_alone=True)


class Decay(Change, frozen=True):
    """Show a robot's decay table. It is rolled once and kept, and later hits follow it."""

    called = "decay"
    section = "A fight"
    examples = ("decay Sal", "decay Sal --pdf sal.pdf")
    always_kept = False
    secret = True
    told_as = "its result"
    printable = True

    who: Ref
    reroll: Annotated[bool, Option("Roll a new table in place of the kept one.")] = False

    def run(self, draft: Draft[Character]) -> None:
        exp = draft.playing(Exp, "Decay tables")
        robot = exp.living(self.who)
        exp.title = f"decay table for {robot.name}"
        kept, rows = decay.decline(robot, exp.game_as(Exp).rules, exp.context, reroll=self.reroll)
        exp.put(kept)
        exp.report = Report(
            document=rows.document(), table=rows.table(), kept=Kept(self.called, robot.id, "reroll")
        )
        exp.context.log(kept, Noted(f"has a decay table: scrap at {rows.rows[-1].start} more damage"))

    def looking_again(self) -> "Decay":
        return Decay(self.who)


COMMANDS = (Locate, Decay)
