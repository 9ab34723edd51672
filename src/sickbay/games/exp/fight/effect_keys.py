"""The keys that only EXP's effects have."""

from sickbay.gamekit import REST, EffectKey, Effects, Field, flag, parse_dice, shift
from sickbay.games.exp.persona import Persona
from sickbay.games.exp.tables import ATTRIBUTES, OTHER_NAMES


class ExpEffects(Effects[Persona]):
    own_keys = (
        shift("def", "Defence Rating", "ar", or_at_least=True, shows=False, example="+100"),
        EffectKey(Field("base_def", "Base Defence Rating", parse_dice), "base Defence Rating {}"),
        shift("attack", "Attack rolls", words="attack rolls", shows=False, example="-250"),
        REST,
        EffectKey(Field("shock", "Shock rolls", flag, choices=("on", "off")), "no shock rolls", usual=1),
        *(shift(name.lower(), name, *OTHER_NAMES[name]) for name in ATTRIBUTES),
    )
