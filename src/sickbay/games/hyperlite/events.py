"""What happens to Hyperlite characters, and the words for it."""

from sickbay.gamekit import Event, Tone, count, shifts
from sickbay.games.hyperlite.adventurer import Body, named


class Injured(Event, frozen=True):
    type = "damage"
    points: int
    kind: str
    how: str
    before: Body
    after: Body

    @property
    def tone(self) -> Tone:
        return "bad"

    def tell(self, name: str) -> str:
        changes = shifts(named(self.before), named(self.after)) or "nothing left to lose"
        damage = f"{self.points} {self.kind + ' ' if self.kind else ''}damage"
        return f"{name} takes {damage} ({self.how}): {changes}."


class Recovered(Event, frozen=True):
    type = "healing"
    how: str
    before: Body
    after: Body

    @property
    def tone(self) -> Tone:
        return "good"

    def tell(self, name: str) -> str:
        points = count(sum(self.after) - sum(self.before), "point")
        return f"{name} gets {points} back {self.how}: {shifts(named(self.before), named(self.after))}."
