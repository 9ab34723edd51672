"""The attacks, defences and mutations of a record from the persona generator, which it keeps as prose."""

import re
from typing import Any

from sickbay.core.fields import written
from sickbay.games.exp.fight.attack_table import KINDS
from sickbay.games.exp.importers.gear import DICE, Gear, Line

_NUMBERS = ("one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
_NATURAL = re.compile(rf"({'|'.join(_NUMBERS)}) ({'|'.join(KINDS)}) attacks? \(({DICE})\)")
_SLOW = re.compile("(?i)alternat|every other")
_KINDS_BY_TYPE = {f"type {letter}": kind for letter, kind in zip("abc", KINDS, strict=True)}
_BUILT_IN = re.compile(rf"(?i)(ram|strike|fling) *(\w*) *: *([^(]+?) *\(({DICE})\).*")
# What each power does to a weapon's damage and adds to its attack roll, as the line goes on to say.
_POWERS = {"electro": ("{}+2d8", ""), "inertia": ("({})x3+10", ""), "vibro": ("{}+20", "+100")}


def read_gear(record: dict[str, Any], family: str, gear: Gear) -> list[tuple[str, str]]:
    """Adds to the gear what it can. Returns all of it as notes, since it says more than numbers hold."""
    notes = []
    if family == "alien":
        notes += [("Attack", text) for text in [_read_natural_attacks(record, gear)] if text]
    elif family == "robot":
        for text in _texts(record.get("Attacks")):
            if not add_built_in(text, gear):
                sort, name = _line(text)  # as in "Gun: Needler"
                gear.add_attack(Line(name or sort), f"{name} {sort}")
            notes.append(("Attack", text))
        for text in _texts(record.get("Defences")):
            gear.add_defence(_line(text))
            notes.append(("Defence", text))
    mutations = record.get("Mutations")
    kinds = mutations if isinstance(mutations, dict) else dict.fromkeys(_texts(mutations))
    for name, kind in kinds.items():
        gear.add_mutation(line := Line(name, written(kind)))
        notes.append(("Mutation", str(line)))
    return notes


def _texts(value: object) -> list[str]:
    """A list that was edited in the generator's menu has become one string."""
    items = value if isinstance(value, list) else [value]
    return [text for item in items if isinstance(item, str) and (text := " ".join(item.split()))]


def _line(text: str) -> Line:
    name, _, detail = text.partition(":")
    return Line(name.strip(), detail.strip())


def _read_natural_attacks(record: dict[str, Any], gear: Gear) -> str:
    """Returns them in words. The older format has a key for each part."""
    told = written(record.get("Attack_Desc")).strip()
    if not add_natural_attacks(told, gear) and "Attack_Type" in record:
        number, damage, type = (
            written(record.get(key)).strip() for key in ("Attacks", "Damage", "Attack_Type")
        )
        if (kind := _KINDS_BY_TYPE.get(type[:6].lower())) and re.fullmatch(DICE, damage):
            gear.add_natural_attack(kind, damage, "1/2" if _SLOW.search(told) or number == "0" else number)
        return f"{type}, {damage}, {number} {told}".strip()
    return told


def add_natural_attacks(text: str, gear: Gear) -> bool:
    """Returns whether it reads like "Two strike attacks (4d10) every unit"."""
    found = _NATURAL.findall(text.lower())
    for number, kind, damage in found:
        gear.add_natural_attack(
            kind, damage, "1/2" if _SLOW.search(text) else str(_NUMBERS.index(number) + 1)
        )
    return bool(found)


def add_built_in(text: str, gear: Gear) -> bool:
    """Returns whether it reads like "Ram: Edge (1d8)" or "Strike Vibro: Mace (1d6); +100,+20 DMG"."""
    if not (match := _BUILT_IN.fullmatch(text)):
        return False
    kind, power, name, dice = (part.lower() for part in match.groups())
    if kind == "ram":
        gear.add_attack(Line(f"ram {name}", dice))
    else:
        damage, accuracy = _POWERS.get(power, ("{}", ""))
        gear.add_attack(Line(f"{power} {name}".strip(), kind), damage=damage.format(dice), accuracy=accuracy)
    return True
