"""The attack table and the Defence Rating. They follow her scores as they count now, and fractions round up.
(Later book, each family's Attack Table; Defence Rating. Our ruling that version 5 uses them too.)
"""

from functools import lru_cache
from typing import Literal, NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from sickbay.core.effect import shift_of
from sickbay.exp.persona import Attributes, Family, Persona, counted

Kind = Literal["strike", "fling", "shoot"]
KINDS: tuple[Kind, ...] = ("strike", "fling", "shoot")


class Row(Struct, frozen=True):
    skilled: int
    raw: int
    max: int | None
    force: int


class Training(NamedTuple):
    per_level: int
    raw: tuple[int, int, int]  # per cent of Skilled


# fmt: off
TRAINING = {
    #                        per level  Raw: strike, fling, shoot
    "mercenary":    Training(50,        (100, 100, 100)),
    "knite":        Training(30,        (25, 20, 30)),
    "nomad":        Training(30,        (25, 25, 25)),
    "spie":         Training(30,        (25, 25, 25)),
    "biologist":    Training(20,        (10, 10, 25)),
    "mechanic":     Training(20,        (10, 10, 25)),
    "veterinarian": Training(20,        (10, 10, 25)),
}
UNTRAINED =         Training(20,        (0, 0, 0))

# How far Max lies above Skilled, for strike, fling and shoot. A robot has no Max.
MAX_ABOVE_SKILLED = {"anthro": (625, 650, 675), "alien": (700, 750, 800)}
# fmt: on
ALIENS_DEFENCE = 650  # our ruling: the middle of 3d100+500
ROBOTS_DEFENCE = 700


def _up(above: int, below: int) -> int:
    return -(-above // below)


def _anthros_skill(scores: Attributes, level: int, vocation: str) -> tuple[int, int, int]:
    learned = TRAINING.get(vocation, UNTRAINED).per_level * level
    return (
        _up(3 * (scores.AWE + scores.INT), 2) + 2 * scores.DEX + 5 * scores.PSTR + learned,
        scores.AWE + 4 * scores.DEX + scores.INT + 2 * scores.PSTR + learned,
        scores.AWE + 9 * scores.DEX + scores.INT + scores.PSTR + learned,
    )


def _aliens_skill(scores: Attributes, level: int) -> tuple[int, int, int]:
    return 10 * (scores.PSTR + level), 10 * (scores.DEX + level), 10 * (scores.INT + level)


def _robots_skill(scores: Attributes, level: int, primes: tuple[int, int, int]) -> tuple[int, int, int]:
    return (
        5 * scores.DEX + 5 * scores.INT + (primes[0] + level) * scores.PSTR,
        5 * scores.AWE + 5 * scores.PSTR + (primes[1] + level) * scores.DEX,
        5 * scores.AWE + 5 * scores.DEX + (primes[2] + level) * scores.INT,
    )


def attack_table(persona: Persona) -> dict[Kind, Row]:
    scores = counted(persona) if persona.effects else persona.attributes
    primes = (persona.str_prime, persona.dex_prime, persona.int_prime) if persona.family == "robot" else None
    return _table(persona.family, scores, persona.level, persona.vocation, primes, persona.own_figures)


@lru_cache(maxsize=256)
def _table(
    family: Family,
    scores: Attributes,
    level: int,
    vocation: str,
    primes: tuple[int, int, int] | None,
    own_figures: tuple[tuple[str, int | None], ...],
) -> dict[Kind, Row]:
    """A figure of her own stands as it is, and Raw and Max follow her own Skilled."""
    if family == "anthro":
        skills, raw = _anthros_skill(scores, level, vocation), TRAINING.get(vocation, UNTRAINED).raw
        force = _up(scores.PSTR, 2), _up(scores.PSTR, 4), 0
    elif not primes:  # an alien; our ruling that the book's tables and example win over its prose
        skills, raw, force = _aliens_skill(scores, level), (10, 10, 10), (level, level, level)
    else:
        skills, raw, force = (
            _robots_skill(scores, level, primes),
            (0, 0, 0),
            (scores.PSTR, _up(scores.PSTR, 2), 0),
        )
    own, table = dict(own_figures), {}
    for place, kind in enumerate(KINDS):
        skilled = own.get(kind, skills[place]) or 0
        most = skilled + MAX_ABOVE_SKILLED[family][place] if family != "robot" else None
        table[kind] = Row(
            skilled,
            own.get(f"{kind}_raw", _up(skilled * raw[place], 100)) or 0,
            own.get(f"{kind}_max", most),
            own.get(f"{kind}_force", force[place]) or 0,
        )
    return table


def defence_rating(persona: Persona) -> int:
    """An anthro's is 500 + 6 × DEX. Armour raises it to the armour's own figure, and shifts come on top."""
    if persona.own_figures and (own := dict(persona.own_figures).get("def")) is not None:
        rating = own
    elif persona.family == "anthro":
        rating = 500 + 6 * (counted(persona) if persona.effects else persona.attributes).DEX
    else:
        rating = ALIENS_DEFENCE if persona.family == "alien" else ROBOTS_DEFENCE
    shift = 0
    for effect in persona.effects:
        for _, armours_own in effect.raises:
            rating = max(rating, armours_own)
        shift += shift_of("def", (effect,)) if effect.shifts else 0
    return rating + shift


def bare_defence(persona: Persona) -> int:
    return defence_rating(replace(persona, effects=()))
