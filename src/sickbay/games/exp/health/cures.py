"""What a veterinarian can do about poison, radiation and drained attributes. (Later book, Veterinarian.)"""

from msgspec.structs import replace

from sickbay.gamekit import Altered, Choice, Context, Effect, figures_of, one_of
from sickbay.games.exp.health.damage_types import types_in
from sickbay.games.exp.persona import Persona, scores
from sickbay.games.exp.tables import OTHER_SPELLINGS


def with_loss_noted(persona: Persona, points: int, kind: str) -> Persona:
    """So that a cure can give back what poison or radiation took."""
    types = types_in(kind)
    if "poison" in types:
        return replace(
            persona, lost_to_poison=min(persona.lost_to_poison + points, persona.hpm - persona.hps)
        )
    if "radiation" in types:
        lost = min(persona.lost_to_radiation + points, persona.hpm - persona.hps)
        return replace(persona, lost_to_radiation=lost)
    return persona


def with_losses_capped(persona: Persona) -> Persona:
    """Healing mends other wounds first. (Our ruling.)"""
    if not persona.lost_to_poison and not persona.lost_to_radiation:
        return persona
    return replace(
        persona, lost_to_poison=lost_to(persona, "poison"), lost_to_radiation=lost_to(persona, "radiation")
    )


def lost_to(persona: Persona, kind: str) -> int:
    noted = persona.lost_to_poison if kind == "poison" else persona.lost_to_radiation
    return min(noted, persona.hpm - persona.hps)


def with_loss_forgotten(persona: Persona, kind: str) -> Persona:
    return replace(persona, lost_to_poison=0) if kind == "poison" else replace(persona, lost_to_radiation=0)


def afflictions(persona: Persona, kind: str) -> list[Effect]:
    """Her effects of that type, or of that name."""
    return [effect for effect in persona.effects if kind in types_in(effect.type) or kind == effect.name]


def is_progressing(effect: Effect) -> bool:
    return bool(effect.damage or effect.then)


def arrested(effect: Effect) -> Effect | None:
    """It does no more damage and leads to nothing worse, but the rest of it stays, if there is any.
    (Later book, Veterinarian.)
    """
    still = replace(effect, damage="", every=0, since_tick=0, then=None)
    return still if still.out or still.shifts or still.protects or figures_of("rest", (still,)) else None


def restore_attribute(persona: Persona, context: Context) -> Persona:
    """One attribute gets back all that was drained from it, but nothing that age took.
    (Later book, Veterinarian; our ruling on age.)
    """
    drained = dict(persona.drained)
    names = tuple(drained)
    attribute = context.choose(
        Choice(
            persona,
            "restore",
            "which attribute is restored?",
            names,
            max(names, key=drained.__getitem__),
            lambda text: one_of(OTHER_SPELLINGS.get(text.upper(), text), names),
            lambda name: f"{persona.attributes[name]} → {persona.attributes[name] + drained[name]}",
            matters=len(names) > 1,
        )
    )
    attributes = persona.attributes.plus({attribute: drained.pop(attribute)})
    restored = replace(persona, attributes=attributes, drained=tuple(drained.items()))
    context.log(restored, Altered, "is restored", scores(persona), scores(restored))
    return restored
