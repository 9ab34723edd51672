"""Shots, reloads and jams. None of it counts unless the game has the house rule `ammo`, and that is on.

(EXP's later book, Guns; Attack Types. Our ruling that other games may use it.)
"""

from collections.abc import Container
from typing import Any

from msgspec.structs import replace

from sickbay.core.character import C, Character
from sickbay.core.context import Context
from sickbay.core.durations import HOUR
from sickbay.core.events import Event, Noted
from sickbay.core.fields import Field, Values, flag, picked, whole
from sickbay.core.game import Game
from sickbay.core.weapon import Terms, Weapon
from sickbay.core.words import count

REST_FOR_DAILY_SHOTS = 8 * HOUR
NOT_COUNTED = "Ammunition is not being counted. Turn that on with the house rule ammo=on"
_MOST = 1_000_000
_MALFUNCTIONS = {
    "misfire": "misfires",
    "charge": "misfires, and loses another shot",
    "drain": "misfires, and loses all its shots",
    "jam": "jams, and will not fire until it is reloaded",
}
FIELDS = (
    Field("magazine", "Magazine", whole(1, _MOST), example="10"),
    Field("shots", "Shots left", whole(0, _MOST)),
    Field("spares", "Spare magazines", whole(0, _MOST)),
    Field("daily", "Shots return with rest", flag, choices=("no", "yes")),
    picked("malfunction", "Malfunction", tuple(_MALFUNCTIONS)),
    Field("jammed", "Jammed", flag, choices=("no", "yes"), group=None),
)
KEYS = tuple(field.key for field in FIELDS)


def is_counted(game: Game[Any]) -> bool:
    return game.house.get("ammo") == "on"


def faults_in(values: Values) -> dict[str, str]:
    magazine, shots = values.get("magazine"), values.get("shots")
    faults = {
        "shots": magazine and shots and shots > magazine and f"is more than its magazine of {magazine}.",
        "spares": "spares" in values
        and (not magazine or values.get("daily"))
        and "needs a magazine to reload.",
        "daily": values.get("daily") and not (magazine or shots) and "needs shots, for the uses in a day.",
    }
    return {key: fault for key, fault in faults.items() if fault}


def loaded(values: Values) -> Values:
    """A new weapon's attributes. It is full, unless its shots are given."""
    magazine = values.get("magazine", values.get("shots") if values.get("daily") else None)
    shots = values.get("shots", magazine)
    supply = magazine or shots, values.get("spares")
    return {key: values[key] for key in KEYS if key in values} | {
        "magazine": magazine,
        "shots": shots,
        "supply": supply,
    }


def recounted(weapon: Weapon, values: Values, changed: Container[str]) -> Weapon:
    """A copy is still supplied as she was at first, but for what has been changed."""
    none: Values = {"spares": None, "daily": False, "malfunction": None, "jammed": False}
    new = replace(weapon, **none | loaded(values))
    shots = new.supply[0] if new.magazine or "shots" in changed or "magazine" in changed else weapon.supply[0]
    spares = new.spares if "spares" in changed or "daily" in changed else weapon.supply[1]
    return replace(new, supply=(shots, spares))


def as_new(weapon: Weapon) -> Weapon:
    shots, spares = weapon.supply
    return replace(weapon, shots=shots, spares=spares, jammed=False, rested=0)


def as_it_stood(weapon: Weapon, old: Weapon) -> Weapon:
    """Changing some other key of a weapon does not load it."""
    if old.shots is None and not old.jammed:
        return weapon
    return replace(weapon, **{key: getattr(old, key) for key in (*KEYS, "rested", "supply")})


def shots_in_words(weapon: Weapon) -> str:
    if weapon.shots is None:
        return "jammed" * weapon.jammed
    shots = f"{weapon.shots} of {weapon.magazine} shots" if weapon.magazine else f"{weapon.shots} left"
    spares = "" if weapon.spares is None else count(weapon.spares, "spare")
    return ", ".join(filter(None, ("jammed" * weapon.jammed, shots + " today" * weapon.daily, spares)))


class Firing:
    """A weapon while it is in use. `weapon` is as it then stands."""

    __slots__ = ("_first", "cost", "is_stopped", "jammed", "shots", "spares")

    def __init__(self, game: Game[Any], weapon: Weapon, terms: Terms | None = None) -> None:
        self._first = weapon
        self.cost = game.attacks.shots_in_an_attack(weapon, terms or game.attacks.terms_type())
        self.shots, self.spares, self.jammed = weapon.shots, weapon.spares, weapon.jammed
        self.is_stopped = False  # for this turn

    @property
    def weapon(self) -> Weapon:
        return replace(self._first, shots=self.shots, spares=self.spares, jammed=self.jammed)

    @property
    def can_fire(self) -> bool:
        return not self.jammed and (self.shots is None or self.shots >= self.cost)

    @property
    def attacks_in_it(self) -> int:
        """This turn, if nothing malfunctions."""
        most = self._first.attacks
        return most if self.shots is None else min(most, self.shots // self.cost)

    def why_unable(self) -> str | None:
        """To follow her name."""
        name, way_out = self._first.name, " Reload it." if self.can_reload else ""
        if self.can_fire:
            return None
        if self.jammed:
            return f"has a jammed {name}.{way_out}"
        if self.shots:
            return f"has {count(self.shots, 'shot')} in her {name}, and a burst takes {self.cost}.{way_out}"
        return f"has no shots left in her {name}.{way_out or ' They return with rest.' * self._first.daily}"

    def fire(self, holder: Character, attacks_left: int, context: Context) -> bool:
        """Spend what one attack takes, if she can still make it."""
        if self.is_stopped:
            return False
        if self.shots is not None:
            if self.shots < self.cost:
                self.is_stopped = True
                context.log(holder, RanDry, self._first.name, attacks_left)
                return False
            self.shots -= self.cost
        return True

    def fumble(self, holder: Character, context: Context) -> None:
        """A malfunction ends her attacks for the turn. (Our ruling.)"""
        if not (malfunction := self._first.malfunction):
            return
        self.is_stopped, self.jammed = True, malfunction == "jam"
        if self.shots and malfunction in ("charge", "drain"):
            self.shots = self.shots - 1 if malfunction == "charge" else 0
        context.log(holder, Malfunctioned, self._first.name, malfunction)

    @property
    def can_be_filled(self) -> bool:
        first = self._first
        return bool(first.magazine) and not first.daily and self.spares != 0 and self.shots != first.magazine

    @property
    def can_reload(self) -> bool:
        return self.jammed or self.can_be_filled

    def reload(self) -> None:
        """It is filled from a spare, if she has one. Clearing a jam takes none."""
        if self.can_be_filled:
            self.shots, self.spares = self._first.magazine, self.spares and self.spares - 1
        self.jammed = False


def firing(game: Game[Any], weapon: Weapon, terms: Terms | None = None) -> Firing | None:
    """None where there is nothing to count."""
    has_a_count = weapon.shots is not None or weapon.malfunction or weapon.jammed
    return Firing(game, weapon, terms) if has_a_count and is_counted(game) else None


def holding(character: C, weapon: Weapon) -> C:
    """With that in place of her weapon of the same name."""
    weapons = tuple(weapon if one.name == weapon.name else one for one in character.weapons)
    return replace(character, weapons=weapons)


# Daily shots.


def _awaits_rest(weapon: Weapon) -> bool:
    return weapon.daily and weapon.shots != weapon.magazine


def next_return(character: Character) -> int | None:
    due = [REST_FOR_DAILY_SHOTS - weapon.rested for weapon in character.weapons if _awaits_rest(weapon)]
    return min(due) if due and character.at_rest else None


def rested(character: C, seconds: int, context: Context) -> C:
    """Daily shots come back after eight hours of unbroken rest."""
    for weapon in character.weapons:
        if _awaits_rest(weapon):
            so_far = weapon.rested + seconds if character.at_rest else 0
            if so_far >= REST_FOR_DAILY_SHOTS:
                weapon, so_far = replace(weapon, shots=weapon.magazine), 0
                context.log(character, Noted, f"has all her uses of {weapon.name} again")
            character = holding(character, replace(weapon, rested=so_far))
    return character


class RanDry(Event, frozen=True):
    type = "ammunition"
    weapon: str
    attacks_lost: int

    def tell(self, name: str) -> str:
        return f"{name}'s {self.weapon} runs out, and she loses {count(self.attacks_lost, 'attack')}."


class Malfunctioned(Event, frozen=True):
    type = "ammunition"
    weapon: str
    malfunction: str

    def tell(self, name: str) -> str:
        return f"{name}'s {self.weapon} {_MALFUNCTIONS[self.malfunction]}."
