"""The keys that only Cepheus Engine's effects have."""

from msgspec.structs import replace

from sickbay.gamekit import (
    REST,
    Altered,
    Context,
    EffectKey,
    Effects,
    Field,
    Noted,
    flag,
    parse_dice,
    shift,
    whole,
)
from sickbay.games.cepheus import damage
from sickbay.games.cepheus.person import FULL_NAMES, PHYSICAL, Person, scores, with_scores


def _at_once(key: str, label: str) -> EffectKey:
    return EffectKey(Field(key, label, flag, choices=("no", "yes")), at_once=True)


def _mental_damage(name: str) -> EffectKey:
    return EffectKey(
        Field(f"{name.lower()}_damage", f"Damage to {name}", parse_dice, example="1d6"), at_once=True
    )


def _stimulated(person: Person, context: Context) -> Person:
    """It ends her fatigue for a point of damage, and one more each time until she sleeps.
    (Equipment: Stim Drugs.)
    """
    context.log(person, Noted, "is no longer fatigued" if person.fatigued else "has no fatigue to be rid of")
    if not person.fatigued:
        return person
    brisk = replace(person, fatigued=False, stims=person.stims + 1, slept_for=0)
    return damage.lose(brisk, brisk.stims, "drug", "stim drugs", context)


def _dulled(person: Person, name: str, points: int, context: Context) -> Person:
    """INT and EDU can be damaged too. (Personal Combat: Healing and Mental Characteristics.)"""
    dulled = with_scores(person, {name: max(0, scores(person)[name] - points)})
    context.log(dulled, Altered, f"takes {points} damage", scores(person), scores(dulled))
    return context.settle(person, dulled)


class CepheusEffects(Effects[Person]):
    own_keys = (
        EffectKey(
            Field("laser_armour", "Armour against lasers", whole(0, 1_000), ("laser_armor",)),
            "{} against lasers",
        ),
        EffectKey(Field("ablates", "Lasers wear it down", flag, choices=("no", "yes")), "ablates", usual=0),
        EffectKey(
            Field("inward", "Its armour is not worn", flag, choices=("no", "yes")),
            "against any harm",
            usual=0,
        ),
        shift("attack", "Attack rolls", words="attack rolls", shows=False, example="-2"),
        shift("initiative", "Initiative", words="initiative", shows=False, example="+4"),
        *(shift(name.lower(), f"{name}, for checks", FULL_NAMES[name], words=name) for name in PHYSICAL),
        REST,
        _at_once("fatigue", "Fatigues"),
        _at_once("stim", "Ends fatigue, at a cost"),
        _at_once("knock_out", "Knocks out"),
        _mental_damage("INT"),
        _mental_damage("EDU"),
    )
    armour_against = staticmethod(damage.armour_against)

    def act(self, person: Person, key: str, figure: int, context: Context) -> Person:
        rules = {"fatigue": damage.fatigued, "stim": _stimulated, "knock_out": damage.knocked_out}
        if key in rules:
            return rules[key](person, context)
        return _dulled(person, key.removesuffix("_damage").upper(), figure, context)
