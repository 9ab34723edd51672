"""A character's whole sheet."""

from msgspec.structs import replace

from sickbay.core.character import C, Character
from sickbay.core.durations import clock_face
from sickbay.core.game import Game
from sickbay.core.parts.health import Treatments
from sickbay.core.sheet import Sheet
from sickbay.mechanics.gear_words import effect_badge, weapon_badge
from sickbay.mechanics.outlook import prospects
from sickbay.mechanics.rewording import reworded


def full_sheet(game: Game[C], character: C, now: int) -> Sheet:
    """The game's own sheet, with all that any game's has."""
    status, (condition, outlook) = game.status_of(character), prospects(game, character, now)
    age = () if character.age is None else (("Age", f"{character.age // game.ageing.year(character):,}"),)
    plain = Sheet(
        id=character.id,
        name=character.name,
        status=status,
        grade=game.statuses[status],
        bars=game.bars(character),
        attributes=_scores(game, character),
        facts=age,
    )
    own, treatments = game.sheet(character, plain), None if character.death else game.treatments
    tags = {"resting": character.resting, "in stasis": character.stasis}
    whole = replace(
        own,
        condition=condition,
        outlook=outlook,
        facts=(*_memorial(character), *own.facts),
        tags=(*(tag for tag, applies in tags.items() if applies and not character.death), *own.tags),
        treatments=useful_treatments(treatments, character) if treatments else (),
        effects=tuple(effect_badge(game, effect) for effect in character.effects),
        weapons=tuple(weapon_badge(game, weapon) for weapon in reversed(character.weapons)),
        attack_table=game.attacks.table(character) if character.weapons else None,
    )
    return reworded(game, whole)


def _scores(game: Game[C], character: C) -> tuple[tuple[str, str], ...]:
    """Her numbers, but for those that are out of a maximum, which her bars are taken to show."""
    fields = [field for field in game.own_fields if field.rollable and hasattr(character, field.key)]
    in_bars = {key for field in fields if field.out_of for key in (field.key, field.out_of)}
    return tuple((one.label, str(getattr(character, one.key))) for one in fields if one.key not in in_bars)


def useful_treatments(treatments: Treatments[C], patient: C) -> tuple[str, ...]:
    return tuple(name for name in treatments.names if not treatments.why_useless(patient, name))


def _memorial(character: Character) -> list[tuple[str, str]]:
    death = character.death
    died = f"{clock_face(death.at)}: {death.cause}" if death else ""
    facts = {"Died": died, "Epitaph": character.epitaph, "Dying gift": character.gift}
    return [(label, text) for label, text in facts.items() if text]
