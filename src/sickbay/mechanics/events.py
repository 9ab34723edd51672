"""What effects and protections do, and the words for it."""

from sickbay.core.effect import Effect
from sickbay.core.events import Event, Rolled, Tone
from sickbay.core.gear_words import time_left, what_it_does
from sickbay.core.words import listed


class AboutAnEffect(Event, frozen=True):
    effect: Effect

    @property
    def is_for_players(self) -> bool:
        return not self.effect.secret


class Attached(AboutAnEffect, frozen=True):
    type = "effect"
    beat: str
    replaced: bool

    def tell(self, name: str) -> str:
        time, does = time_left(self.effect, self.beat), what_it_does(self.effect, self.beat)
        afresh, lasting = " afresh" if self.replaced else "", f" for {time}" if time else ""
        return f"{name} has {self.effect.name}{afresh}{lasting}{does and ': '}{does}."


class RolledInSecret(Rolled, frozen=True):
    """A secret effect's duration, pool or shift."""

    for_players = False


class Ticked(AboutAnEffect, frozen=True):
    type = "tick"

    def tell(self, name: str) -> str:
        return f"{name}'s {self.effect.name} {'hurts' if self.effect.damage else 'heals'}."


class Ended(AboutAnEffect, frozen=True):
    type = "effect-end"
    milestone = True
    how: str  # "runs out"

    def tell(self, name: str) -> str:
        return f"{name}'s {self.effect.name} {self.how}."


class Absorbed(AboutAnEffect, frozen=True):
    type = "absorbed"
    points: int
    through: int

    @property
    def tone(self) -> Tone:
        return "good"

    def tell(self, name: str) -> str:
        left = (self.effect.absorbs or 0) - self.points
        pool = f"has {left} left" if left else "is used up"
        through = f"; {self.through} gets through" if self.through else ""
        return f"{name}'s {self.effect.name} absorbs {self.points}, and {pool}{through}."


class Armoured(AboutAnEffect, frozen=True):
    type = "armour"
    before: int
    after: int

    def tell(self, name: str) -> str:
        return (
            f"{name}'s {self.effect.name} takes {self.before - self.after} off: {self.before} → {self.after}."
        )


class Multiplied(Event, frozen=True):
    type = "multiplied"
    effects: tuple[Effect, ...]
    by_nature: bool
    kind: str
    factor: str
    before: int
    after: int

    @property
    def is_for_players(self) -> bool:
        return not any(effect.secret for effect in self.effects)

    def tell(self, name: str) -> str:
        causes = [*(["by nature"] if self.by_nature else []), *(f"from {one.name}" for one in self.effects)]
        if self.factor == "0":
            return f"{name} is immune to {self.kind or 'that'}, {listed(causes)}."
        damage = f"{self.kind} damage".strip()
        return f"{name} takes {damage} × {self.factor}, {listed(causes)}: {self.before} → {self.after}."


class Halved(Event, frozen=True):
    type = "halved"
    before: int
    after: int

    def tell(self, name: str) -> str:
        return f"{name} saves, and takes half: {self.before} → {self.after}."
