"""Skills, and the check of 2D6 against 8 that attacks, medicine and saves all are."""

import re
from collections.abc import Iterable
from functools import lru_cache

from sickbay.gamekit import Context, Malformed, Roll, Rolled, Saves, at_least, fold, quoted, read_list
from sickbay.games.cepheus.person import CHARACTERISTICS, FATIGUE_DM, TARGET, TWO_DICE, Person, dm

Skills = tuple[tuple[str, int], ...]
Modifiers = Iterable[tuple[int, str]]  # each with its name
UNSKILLED = -3
JACK = "Jack-of-All-Trades"
# (Skills: Gun Combat, Melee Combat.)
CASCADES = {
    "Gun Combat": ("Archery", "Energy Pistol", "Energy Rifle", "Shotgun", "Slug Pistol", "Slug Rifle"),
    "Melee Combat": ("Natural Weapons", "Bludgeoning Weapons", "Piercing Weapons", "Slashing Weapons"),
}
_READ_BY_RULES = (*CASCADES, *sum(CASCADES.values(), ()), "Athletics", "Heavy Weapons", "Medicine", JACK)
_OTHER_NAMES = {"medic": "Medicine", "medical": "Medicine", "jot": JACK, "jackotrades": JACK}
_MOST_SKILLS = 200
A_SKILL = re.compile(r"([^\W\d][^=]{0,79}?)(?: ?[-\u2010-\u2014−:] ?| )([0-9]{1,2})")


def _letters(name: str) -> str:
    return re.sub(r"[\W_]", "", fold(name))


def skill_called(text: str) -> str:
    """The text's spelling of one that the rules read. "Gun Combat (Slug Rifle)" is the specialty."""
    known = {_letters(name).removesuffix("s"): name for name in _READ_BY_RULES}
    for words in (text.partition("(")[2], text.partition(":")[2], text):
        if name := known.get(_letters(words).removesuffix("s")) or _OTHER_NAMES.get(_letters(words)):
            return name
    return " ".join(text.split())


def skills_like(name: str) -> list[str]:
    """Those that the rules read, for which this is likely a slip or a short name."""
    if name in _READ_BY_RULES:
        return []
    from difflib import get_close_matches

    return get_close_matches(name.title(), _READ_BY_RULES, 1, 0.85) or [
        known for known in _READ_BY_RULES if name.title() in known.split()
    ]


def read_skills(text: str) -> Skills:
    skills: dict[str, tuple[str, int]] = {}
    for item in () if fold(text) in ("none", "-") else read_list(text):
        if not (match := A_SKILL.fullmatch(item.removesuffix("."))):
            raise Malformed(f"{quoted(item)} is not a skill with its level. Write it like Slug Rifle-2.")
        name, level = skill_called(match[1]), int(match[2])
        if re.search(r"[-–][0-9] ", name):
            raise Malformed(f"{quoted(item)} looks like several skills. Put commas between them.")
        if skills.setdefault(fold(name), (name, level))[1] != level:
            raise Malformed(f"{name} is given twice, differently. Keep one.")
    if len(skills) > _MOST_SKILLS:
        raise Malformed(f"lists over {_MOST_SKILLS} skills. Give fewer.")
    return tuple(skills.values())


@lru_cache(maxsize=512)
def level_in(name: str, skills: Skills) -> tuple[int, str]:
    """With what it goes by. One specialty gives level 0 in its cascade's others, and she has −3 with none,
    less a point for each level of Jack of All Trades.
    (Character Creation: Cascade Skills; Skills: Untrained and Zero-Level Skills, Jack-of-All-Trades.)
    """
    hers = {fold(own): level for own, level in skills}
    cascade = next((group for group, members in CASCADES.items() if name in (group, *members)), name)
    for own in (name, cascade):
        if fold(own) in hers:
            return hers[fold(own)], own
    if any(fold(member) in hers for member in CASCADES.get(cascade, ())):
        return 0, cascade
    return min(0, UNSKILLED + hers.get(fold(JACK), 0)), "unskilled"


def fatigue_dm(person: Person) -> tuple[int, str]:
    """−2 to all checks. (Personal Combat: Fatigue.)"""
    return FATIGUE_DM * person.fatigued, "fatigue"


def in_words(modifiers: Modifiers) -> str:
    return "".join(
        f" {'+' if amount > 0 else '−'} {abs(amount)} {name}" for amount, name in modifiers if amount
    )


def roll_for(
    who: Person,
    label: str,
    stake: str,
    modifiers: Modifiers,
    needs: int = TARGET,
    about: Person | None = None,
) -> Roll:
    """2D6 and her DMs must come to 8. (Skills: Skill Checks.)"""
    named = list(modifiers)
    basis = f"{needs} with{in_words(named)}" if any(amount for amount, _ in named) else ""
    return Roll(
        who, label, TWO_DICE, stake, at_least(needs - sum(one for one, _ in named), basis), about=about
    )


def effect_of(roll: Roll, context: Context) -> int:
    """By how much it passes, or below 0 fails. (Skills: Degrees of Success.)"""
    assert roll.target
    return context.throw(roll, Rolled).total - roll.target.number


def check_on(
    person: Person, name: str, label: str, stake: str, *more: tuple[int, str], needs: int = TARGET
) -> Roll:
    """A check of a characteristic alone. (Skills: Characteristic Checks.)"""
    return roll_for(person, label, stake, ((dm(person, name), name), fatigue_dm(person), *more), needs)


class CepheusSaves(Saves[Person]):
    """A save's intensity is what the check must come to: 10 for a DM of −2. (Environments and Hazards.)"""

    attributes = CHARACTERISTICS
    example = "END:8"

    def saves(self, person: Person, attribute: str, intensity: int, against: str, context: Context) -> bool:
        stake = f"to resist {against}" if against else "to save"
        return context.check(check_on(person, attribute, "save", stake, needs=intensity))
