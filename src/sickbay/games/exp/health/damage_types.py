"""The types of damage, and what each kind of body makes of them."""

import re
from functools import lru_cache

from sickbay.gamekit import Wounds, fold
from sickbay.games.exp.persona import Persona, status

# Each type, and the beginnings of the words that mean it.
_SPELLINGS = {
    "electrical": r"elec\b|electr|lightning",
    "disintegration": r"disint",
    "poison": r"poison|toxi[cn]|venom",
    "fire": r"fires?\b|flam(e|ing)|napalm",
    "heat": r"heat\b",
    "cold": r"cold\b|frost|freez",
    "corrosive": r"corros|acid",
    "radiation": r"radiation|radioactiv|rads?\b",
    "gas": r"gas(es)?\b",
    "psionic": r"psion|psi\b",
    "lazer": r"la[sz]ers?\b",
}
TYPES = (
    *_SPELLINGS, "blunt", "sharp", "ballistic", "explosive", "sonic", "plasma", "falling", "suffocation"
)  # fmt: skip

# (Version 5, chapter 13: Robotic Damage; later book, Robot Damage: Attack Types; Anthros: Florian.)
DOUBLED_FOR_ROBOTS = ("electrical", "disintegration")
NOTHING_TO_ROBOTS = ("poison", "psionic")  # (Later book, Robots: Attribute Generation, for the second.)
DOUBLED_FOR_FLORIANS = ("fire", "heat", "cold", "corrosive")


@lru_cache(maxsize=256)
def types_in(kind: str) -> frozenset[str]:
    meant = (name for name, begins in _SPELLINGS.items() if re.search(rf"(?<![\w-])({begins})", fold(kind)))
    return frozenset((fold(kind), *re.findall(r"[\w-]+", fold(kind)), *meant))


def type_meant(word: str) -> str:
    meant = (name for name, begins in _SPELLINGS.items() if re.match(begins, word) and " " not in word)
    return next(meant, word)


def bodys_multiplier(persona: Persona, types: frozenset[str]) -> int:
    """A robot takes double from electrical and disintegration damage, and nothing from poison or an
    attack on the mind. A florian takes double from fire, heat, cold and corrosives.
    (Version 5, chapter 13: Robotic Damage; later book, Anthros: Florian.)
    """
    if persona.family == "robot":
        return (
            0 if not types.isdisjoint(NOTHING_TO_ROBOTS) else 1 if types.isdisjoint(DOUBLED_FOR_ROBOTS) else 2
        )
    return 2 if persona.genus == "florian" and not types.isdisjoint(DOUBLED_FOR_FLORIANS) else 1


def why_beyond_aid(persona: Persona) -> str | None:
    """Aid does nothing for a robot, nor for the dying until they are stabilised.
    (Version 5, chapter 13: Robotic Healing, Anthro Death; our ruling for the dying in the later book.)
    """
    if persona.family == "robot":
        return "is a robot, and robots do not heal. Use the repair treatment"
    if status(persona) == "dying":
        return "is dying, and cannot be healed until stabilised. Use the stabilise treatment first"
    return None


class ExpWounds(Wounds[Persona]):
    usual_damage = "17 or 4d12"
    types = TYPES
    names_of = staticmethod(types_in)
    type_meant = staticmethod(type_meant)
    multiplier = staticmethod(bodys_multiplier)
    why_beyond_aid = staticmethod(why_beyond_aid)
