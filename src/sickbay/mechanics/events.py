"""What effects and protections do, and the words for it."""

from typing import Any

from msgspec.structs import replace

from sickbay.core.effect import Effect
from sickbay.core.events import Event, Rolled, Tone
from sickbay.core.game import Game
from sickbay.core.words import count, listed
from sickbay.mechanics.gear_words import time_left, what_it_does
from sickbay.mechanics.secrets import known_effect

PLAIN_TAG = "a plain tag, which changes no roll"


class AboutAnEffect(Event, frozen=True):
    effect: Effect

    @property
    def is_for_players(self) -> bool:
        return not self.effect.secret


class Attached(AboutAnEffect, frozen=True):
    type = "effect"
    game: Game[Any]
    replaced: Effect | None

    def tell(self, name: str) -> str:
        return self._words(name, self.effect, is_afresh=bool(self.replaced))

    def tell_player(self, name: str) -> str:
        is_afresh = bool(self.replaced and not self.replaced.secret)
        return self._words(name, known_effect(self.effect), is_afresh=is_afresh)

    def _words(self, name: str, effect: Effect, *, is_afresh: bool) -> str:
        counted = replace(effect, left=effect.left - effect.overtime) if effect.left else effect
        lasting = f" for {time}" if (time := time_left(counted, self.game.beat)) else ""
        lasting += f" after this {self.game.beat}" if effect.overtime else ""
        does = what_it_does(self.game, effect) or PLAIN_TAG
        return f"{name} has {effect.name}{' afresh' if is_afresh else ''}{lasting}: {does}."


class RolledInSecret(Rolled, frozen=True):
    """A secret effect's duration, pool or shift."""

    for_players = False


class Ticked(AboutAnEffect, frozen=True):
    type = "tick"

    def tell(self, name: str) -> str:
        return f"{name}'s {self.effect.name} {'hurts' if self.effect.damage else 'heals'}."


class Stopped(AboutAnEffect, frozen=True):
    """Ticks that could not get through, and so were not rolled."""

    type = "stopped"
    times: int
    protections: tuple[Effect, ...]  # none, where it is her own nature

    def tell(self, name: str) -> str:
        causes = listed(one.name for one in self.protections) or "nature"
        return f"{self._no_damage(name)}, because of her {causes}."

    def tell_player(self, name: str) -> str | None:
        return f"{self._no_damage(name)}." if any(one.secret for one in self.protections) else None

    def _no_damage(self, name: str) -> str:
        times = f", {count(self.times, 'time')} over" if self.times > 1 else ""
        return f"{name}'s {self.effect.name} does no damage{times}"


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
    passes_through: bool

    @property
    def tone(self) -> Tone:
        return "good"

    def tell(self, name: str) -> str:
        left = (self.effect.absorbs or 0) - self.points
        pool = f"has {left} left" if left else "is used up"
        if self.passes_through:
            return f"{name}'s {self.effect.name} loses {self.points}, and {pool}, but stops none of it."
        through = f"; {self.through} gets through" if self.through else ""
        return f"{name}'s {self.effect.name} absorbs {self.points}, and {pool}{through}."


class Armoured(AboutAnEffect, frozen=True):
    type = "armour"
    before: int
    after: int
    pierced: int

    def tell(self, name: str) -> str:
        armour = f"{name}'s {self.effect.name}" + f", pierced for {self.pierced}," * bool(self.pierced)
        return f"{armour} takes {self.before - self.after} off: {self.before} → {self.after}."


class Multiplied(Event, frozen=True):
    type = "multiplied"
    effects: tuple[Effect, ...]
    by_nature: bool
    kind: str
    factor: str
    before: int
    after: int
    of_a_secret: bool = False

    @property
    def is_for_players(self) -> bool:
        return not self.of_a_secret and not any(effect.secret for effect in self.effects)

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
