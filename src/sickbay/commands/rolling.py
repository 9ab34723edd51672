"""The `roll` command."""

from sickbay.commands.declaration import ANY_RULES, Change
from sickbay.commands.draft import Draft
from sickbay.commands.report import Report
from sickbay.core.amounts import parse_dice
from sickbay.core.character import Character
from sickbay.core.events import Noted


class RollDice(Change, frozen=True):
    """Roll any amount, such as 3d6+2. It changes nothing."""

    called = "roll"
    section = "Attacks and turns"
    examples = ("roll 3d6+2",)
    always_kept = False
    secret = True
    without_campaign = ANY_RULES

    dice: str

    def run(self, draft: Draft[Character]) -> None:
        dice = parse_dice(self.dice)
        draft.caution(dice.caution)
        draft.title = f"roll {dice}"
        throw = draft.context.roll(None, "roll", dice, "for the referee")
        if not dice.sides:
            draft.context.log(None, Noted, f"That is {throw.total}, with no dice")
        total = dice.value(throw.natural, throw.faces)
        if total < 0:
            draft.context.log(None, Noted, f"As a sum, that is {total}")
        faces = None if throw.faces is None else list(throw.faces)
        draft.report = Report(document={"total": total, "faces": faces}, stands_alone=True)
