"""The attack table and the Defence Rating. They follow her scores as they count now, and fractions round up.
(Later book, each family's Attack Table; Defence Rating. Our ruling that version 5 uses them too.)
"""

from functools import lru_cache
from typing import Literal, NamedTuple

from msgspec import Struct
from msgspec.structs import astuple, replace

from sickbay.gamekit import Table, shift_of
from sickbay.games.exp.persona import Attributes, Family, Persona, counted

AttackKind = Literal["strike", "fling", "shoot"]
KINDS: tuple[AttackKind, ...] = ("strike", "fling", "shoot")


class Figures(Struct, frozen=True, cache_hash=True):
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
# Our ruling for an alien: the middle of 3d100+500.
BASE_DEFENCE = {"anthro": 500, "alien": 650, "robot": 700}
DEFENCE_PER_DEX = 6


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


def attack_table(persona: Persona) -> dict[AttackKind, Figures]:
    """By her scores as they count now, with any figures of her own.
    (Later book, each family's Attack Table.)
    """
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
) -> dict[AttackKind, Figures]:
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
        table[kind] = Figures(
            skilled,
            own.get(f"{kind}_raw", _up(skilled * raw[place], 100)) or 0,
            own.get(f"{kind}_max", most),
            own.get(f"{kind}_force", force[place]) or 0,
        )
    return table


def defence_rating(persona: Persona) -> int:
    """An anthro's is 500 + 6 × DEX, and artifact armour's figure takes the place of the 500.
    (Later book, Defence Rating; Armour: Parameters. Our ruling that armour never lowers it.)

    An effect may also raise it to a figure, and shifts come on top.
    """
    for_dex = 0
    if persona.family == "anthro":
        for_dex = DEFENCE_PER_DEX * (counted(persona) if persona.effects else persona.attributes).DEX
    own = dict(persona.own_figures).get("def") if persona.own_figures else None
    rating, shift = BASE_DEFENCE[persona.family] + for_dex if own is None else own, 0
    for effect in persona.effects:
        for key, figure in effect.figures:
            if key in ("def", "base_def"):
                rating = max(rating, figure + for_dex if key == "base_def" else figure)
        shift += shift_of("def", (effect,)) if effect.shifts else 0
    return rating + shift


def may_wear_armour(persona: Persona) -> bool:
    return defence_rating(persona) > defence_rating(replace(persona, effects=(), own_figures=()))


def bare_defence(persona: Persona) -> int:
    """Before any armour or effect. (Later book, Defence Rating.)"""
    return defence_rating(replace(persona, effects=()))


def table_for_her_sheet(persona: Persona) -> Table:
    rows = (
        (kind.title(), *("–" if figure is None else str(figure) for figure in astuple(row)))
        for kind, row in attack_table(persona).items()
    )
    title = f"Defence Rating {defence_rating(persona)}"
    return Table(title, ("", "Skilled", "Raw", "Max", "Force"), tuple(rows))
