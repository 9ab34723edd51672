"""Keeping the dice of a malfunction, so that a hit follows the robot's decay table."""

from msgspec.structs import replace

from sickbay.gamekit import Choice, Context, Dice, one_of
from sickbay.games.exp.persona import KeptMalfunction, KeptRoll, Persona
from sickbay.games.exp.tables import MALFUNCTIONS, System

_PICKABLE = {system.name: system for system in MALFUNCTIONS.values() if not system.referee_picks}


class Draws:
    """The dice of one malfunction: those that a decay table kept, and fresh ones where it has none."""

    def __init__(self, kept: KeptMalfunction | None = None) -> None:
        self.kept = kept or KeptMalfunction()

    def roll(
        self, robot: Persona, label: str, dice: Dice, stake: str, context: Context, about: str = ""
    ) -> int:
        purpose, sides = about or label, dice.sides[0]
        for roll in self.kept.rolls:
            if (roll.purpose, roll.sides) == (purpose, sides) and 1 <= roll.face <= sides:
                return roll.face
        face = context.roll(robot, label, dice, stake).total
        self.kept = replace(self.kept, rolls=(*self.kept.rolls, KeptRoll(purpose, sides, face)))
        return face

    def referees_pick(self, robot: Persona, context: Context) -> System | None:
        pick = self.kept.referees_pick
        if pick is None:
            options = ("none", *_PICKABLE)
            stake = "the referee's own malfunction: which system fails?"
            pick = context.choose(
                Choice(robot, "system", stake, options, "none", lambda x: one_of(x, options))
            )
            self.kept = replace(self.kept, referees_pick=pick)
        return _PICKABLE.get(pick)
