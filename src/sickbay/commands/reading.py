"""What the commands of a fight are given: damage, its type, a saving roll, an effect or a weapon."""

from collections.abc import Iterable

from sickbay.commands.draft import Draft
from sickbay.core.amounts import parse_dice
from sickbay.core.character import Character
from sickbay.core.dice import Dice
from sickbay.core.effect import Recipe
from sickbay.core.errors import Illegal, Malformed
from sickbay.core.fields import key_form, one_line
from sickbay.core.specs import Spec
from sickbay.core.words import quoted
from sickbay.mechanics import ammunition
from sickbay.mechanics.blows import Threat
from sickbay.mechanics.gear_keys import GearKind, slip_in_type


def read_damage(amount: str, draft: Draft[Character]) -> Dice:
    dice = parse_dice(amount, "To give points back, use heal.")
    draft.game.wounds.require_usable(dice, amount)
    draft.caution(dice.caution)
    return dice


def read_type(text: str, targets: Iterable[Character], draft: Draft[Character]) -> str:
    if kind := text and one_line(text):
        effects = (effect for target in targets for effect in target.effects)
        named = (one for effect in effects for one in (*effect.against, *effect.excepted))
        draft.caution(slip_in_type(draft.game, kind, named))
    return kind


def read_save(text: str | None, draft: Draft[Character], *, half: bool = False) -> Threat | None:
    """From ATTRIBUTE:INTENSITY."""
    if text is None:
        if half:
            raise Malformed("Half damage is what a save leaves. Give the save too.")
        return None
    if not (saves := draft.game.saves):
        raise Illegal(f"{draft.game.title} has no saving rolls. Leave the save out.")
    attribute, colon, intensity = text.partition(":")
    if not colon or not intensity.strip():
        raise Malformed(
            f"{quoted(text)} is not a save. Give an attribute and an intensity, as in {saves.as_typed}."
        )
    dice = parse_dice(intensity.strip())
    draft.caution(dice.caution)
    return Threat(saves.attribute(attribute.strip()), dice, half)


def read_recipe(kind: GearKind, spec: Spec, draft: Draft[Character], *, afresh: bool = False) -> Recipe:
    catalogue = draft.catalogue
    catalogue.cautions.clear()
    recipe = catalogue.recipe(kind, spec, afresh=afresh)
    if kind == "effect" and not afresh:
        catalogue.warn_of_a_slip(kind, spec)
    elif kind == "weapon" and not (spec.pairs or afresh) and not catalogue.find(kind, spec.name):
        meant = catalogue.nearest(kind, spec.name)
        way_out = f"Did you mean {meant}?" if meant else "To make it, give its damage, as in damage=2d6."
        raise Malformed(f"{quoted(spec.name)} is not in the catalogue of weapons. {way_out}")
    for caution in catalogue.cautions:
        draft.caution(caution)
    return recipe


def typed_ammunition(spec: Spec) -> bool:
    return any(key_form(key) in ammunition.KEYS for key, text in spec.pairs if text)
