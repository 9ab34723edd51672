"""A weapon, as someone holds it."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

from sickbay.core import limits
from sickbay.core.effect import Recipe

Kind = Literal["strike", "fling", "shoot", "area"]
Few = Annotated[int, Meta(ge=1, le=limits.ATTACKS)]


class Weapon(Struct, frozen=True, kw_only=True, omit_defaults=True, forbid_unknown_fields=True, gc=False):
    name: str
    damage: str = ""
    type: str = ""
    kind: Kind = "strike"
    attacks: Few = 1
    every: Few = 1  # with 2, it attacks every other unit
    burst: bool = False
    accuracy: int = 0
    skilled: bool = True
    force: bool = True
    launched: bool = False
    aerosol: bool = False
    needs: int | None = None
    effect: Recipe | None = None
    note: str = ""


class Terms(Struct, frozen=True, gc=False):
    """What the referee says about an attack."""

    bonus: int = 0
    raw: bool = False
    non_lethal: bool = False
    locate: bool = False
