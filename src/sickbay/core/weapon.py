"""A weapon as someone holds it, the terms of an attack with it, and what that deals."""

from typing import Annotated, Literal

from msgspec import Meta, Struct
from msgspec.structs import force_setattr, replace

from sickbay.core import limits
from sickbay.core.dice import Throw
from sickbay.core.durations import Seconds
from sickbay.core.effect import Points, Recipe

WeaponKind = Literal["strike", "fling", "shoot", "area"]
Malfunction = Literal["misfire", "charge", "drain", "jam"]
Few = Annotated[int, Meta(ge=1, le=limits.ATTACKS)]


class Weapon(
    Struct,
    frozen=True,
    kw_only=True,
    omit_defaults=True,
    forbid_unknown_fields=True,
    gc=False,
    cache_hash=True,
):
    """A game's own adds an attribute, with a default, for each of its `weapon_fields`."""

    name: str
    damage: str = ""
    type: str = ""
    kind: WeaponKind = "strike"
    attacks: Few = 1
    every: Few = 1  # with 2, it attacks every other unit
    effect: Recipe | None = None
    note: str = ""
    piercing: Points = 0
    formula: Recipe | None = None  # where its numbers come from hers

    # Its ammunition, which counts only under the house rule. With no `shots`, it never runs out.
    magazine: Points | None = None
    shots: Points | None = None
    spares: Points | None = None  # None is no limit
    daily: bool = False
    malfunction: Malfunction | None = None
    jammed: bool = False
    rested: Seconds = 0  # towards the return of its daily shots
    supply: tuple[Points | None, Points | None] = (None, None)  # the shots and spares that a copy has


class Terms(Struct, frozen=True, gc=False, cache_hash=True):
    """What the referee says about an attack. A game's own adds fields that have an `Option`."""

    bonuses: tuple[int, ...] = ()
    non_lethal: bool = False
    locate: bool = False
    unaware: bool = False  # she cannot tell that a target is dead, and so attacks on


class Harm(Struct, frozen=True, gc=False):
    """What an attack that has hit deals, before any protection."""

    damage: Throw
    least: int = 0  # so many of its points get past any armour
    through_pools: bool = False  # they lose the damage, and stop none of it
    fumbled: bool = False  # by a later roll of the same burst

    def __post_init__(self) -> None:
        if self.damage.total < 0:  # a penalty never heals
            force_setattr(self, "damage", replace(self.damage, total=0))


class Fumble(Struct, frozen=True):
    """A miss so bad that the weapon has its `malfunction`, where ammunition is counted."""

    fumbled: bool = True

    def __bool__(self) -> Literal[False]:
        return False


Result = Harm | Fumble | None  # of a roll to hit
