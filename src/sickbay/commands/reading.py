"""What the commands of a fight are given: damage, its type, a saving roll, an effect or a weapon."""

from collections.abc import Iterable

from sickbay.commands.draft import Draft
from sickbay.core.amounts import parse_dice
from sickbay.core.character import Character
from sickbay.core.dice import Dice
from sickbay.core.effect import Recipe
from sickbay.core.errors import Illegal, Malformed
from sickbay.core.fields import one_line
from sickbay.core.specs import Spec
from sickbay.core.words import quoted
from sickbay.mechanics.blows import Threat
from sickbay.mechanics.parts import Kind, slip_in_type


def read_damage(amount: str, draft: Draft[Character]) -> Dice:
    dice = parse_dice(amount, "To give points back, use heal.")
    draft.game.require_usable(dice, amount)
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
            raise Malformed("Half damage is what a save leaves. Give the save too, as in CON:12.")
        return None
    if "save" not in draft.game.effect_parts:
        raise Illegal(f"{draft.game.title} has no saving rolls. Leave the save out.")
    attribute, colon, intensity = text.partition(":")
    if not colon or not intensity.strip():
        raise Malformed(f"{quoted(text)} is not a save. Give an attribute and an intensity, as in CON:12.")
    dice = parse_dice(intensity.strip())
    draft.caution(dice.caution)
    return Threat(draft.game.attribute(attribute.strip()), dice, half)


def read_recipe(kind: Kind, spec: Spec, draft: Draft[Character]) -> Recipe:
    catalogue = draft.catalogue
    catalogue.cautions.clear()
    recipe = catalogue.recipe(kind, spec)
    if kind == "effect":
        catalogue.mind_a_slip(kind, spec)
    elif not spec.pairs and not catalogue.find(kind, spec.name):
        meant = catalogue.nearest(kind, spec.name)
        way_out = f"Did you mean {meant}?" if meant else "To make it, give its damage, as in damage=2d6."
        raise Malformed(f"{quoted(spec.name)} is not in the catalogue of weapons. {way_out}")
    for caution in catalogue.cautions:
        draft.caution(caution)
    return recipe
