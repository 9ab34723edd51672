"""Gear whose numbers come from its owner's, such as a mutation's damage, when she has grown."""

from collections.abc import Iterator
from contextlib import suppress
from typing import Any, TypeVar

from msgspec.structs import replace

from sickbay.commands.draft import Draft
from sickbay.core.character import C
from sickbay.core.context import Unlogged
from sickbay.core.effect import Effect, Figures, Recipe
from sickbay.core.errors import SickbayError
from sickbay.core.events import Noted
from sickbay.core.specs import Spec
from sickbay.core.weapon import Weapon
from sickbay.mechanics import attacks, effects
from sickbay.mechanics.gear_words import weapon_badge, what_it_does
from sickbay.mechanics.secrets import known_effect, known_weapon

Gear = TypeVar("Gear", Effect, Weapon)
_POINTS = ("absorbs", "capacity", "armour", "shots", "magazine")


def with_gear_in_step(before: C, after: C, draft: Draft[C]) -> C:
    """Her weapons, and her effects that have no end, move as far as their formulas do between the two."""
    game, context = draft.game, draft.context
    weapons = tuple(_in_step(one, before, after, draft) for one in after.weapons)
    lasting = tuple(_in_step(one, before, after, draft) if one.left is None else one for one in after.effects)
    for weapon in weapons:
        if weapon not in after.weapons:
            context.log(after, Noted, f"now has {weapon_badge(game, known_weapon(weapon))}")
    for effect in lasting:
        if effect not in after.effects and not effect.secret:
            context.log(after, Noted, f"now has {effect.name}: {what_it_does(game, known_effect(effect))}")
    return replace(after, weapons=weapons, effects=lasting)


def _in_step(gear: Gear, before: C, after: C, draft: Draft[C]) -> Gear:
    """Gear that has not kept its formula, as from a spreadsheet, goes by its namesake's in the catalogue."""
    kind: Any = "weapon" if isinstance(gear, Weapon) else "effect"
    with suppress(SickbayError):  # which leaves it as it is
        recipe = gear.formula or draft.catalogue.recipe(kind, Spec(gear.name))
        old, new = (_made(gear, recipe, owner, draft) for owner in (before, after))
        if old and new:
            return replace(gear, **dict(_changes(gear, old, new)))
    return gear


def _made(like: Gear, recipe: Recipe, owner: C, draft: Draft[C]) -> Gear | None:
    game, context = draft.game, Unlogged(draft.game)
    if isinstance(like, Weapon):
        return attacks.weapon_for(game, owner, recipe, from_the_book=True)  # type: ignore[return-value]
    dose = effects.worked_out(game, owner, recipe, effects.SharedRolls([owner], context))
    return effects.made(game, dose, context) if dose else None


def _changes(gear: Gear, old: Gear, new: Gear) -> Iterator[tuple[str, object]]:
    """A figure that is not the formula's is her own, and stays. What a pool holds moves with its size."""
    for key in gear.__struct_fields__:
        own, was, now = getattr(gear, key), getattr(old, key), getattr(new, key)
        if was == now or key == "left":
            continue
        if key in ("shifts", "figures"):
            yield key, _stepped(own, was, now)
        elif key in _POINTS and own is not None and _is_the_formulas(key, gear, old):
            yield key, max(own + (now or 0) - (was or 0), int(key != "shots" and own > 0))
        elif key not in _POINTS and (gear.formula or own == was):
            yield key, now


def _is_the_formulas(key: str, gear: Gear, old: Gear) -> bool:
    whole = {"absorbs": "capacity", "shots": "magazine"}.get(key, key)
    return bool(gear.formula) or getattr(gear, whole) == getattr(old, whole)


def _stepped(own: Figures, was: Figures, now: Figures) -> Figures:
    return tuple((key, figure + dict(now).get(key, 0) - dict(was).get(key, 0)) for key, figure in own)
