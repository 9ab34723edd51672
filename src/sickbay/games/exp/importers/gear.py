"""What a file says that a persona has, in words, becomes weapons and effects where it gives the numbers."""

import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import pairwise
from typing import NamedTuple

from sickbay.core.errors import SickbayError
from sickbay.core.specs import Spec, written_specs
from sickbay.gamekit import Game, parse_dice
from sickbay.games.exp.fight.adjustments import ExpTerms
from sickbay.games.exp.fight.attack_table import KINDS
from sickbay.games.exp.fight.attacks import ROLLS_IN_A_BURST, reckoning
from sickbay.games.exp.importers.skills import with_skills
from sickbay.games.exp.persona import Armament, Persona
from sickbay.games.exp.tables import ATTRIBUTES
from sickbay.mechanics.attacks import weapon_for
from sickbay.mechanics.catalogue import Catalogue, Entry, slug
from sickbay.mechanics.gear_keys import GearKind

_DIE = r"\d*d\d+"
DICE = rf"\b{_DIE}(?: *[-+] *(?:{_DIE}|\d+\b))*"
_NOT_OF_DAMAGE = r" *(?:units?|min\w*|hours?|days?|hex\w*|h|intensity|shots|rounds)\b"
_IN_HER_FIGURES = ("def", "base_def", *map(str.lower, ATTRIBUTES))
_PROTECTIONS = {"absorbs", "armour", "times"}
_OF_SEVERAL_KINDS = ("absorption", "carapace", "spit-poison")  # the catalogue's is only the commonest
_ARMS = ("aerosol", "armament", "bomb", "grenade", "gun")


class Line(NamedTuple):
    name: str
    detail: str = ""

    def __str__(self) -> str:
        return f"{self.name} ({self.detail})" if self.name and self.detail else self.name or self.detail


class Gear:
    """One persona's. The figures in her file allow for all of it already, so nothing here moves them."""

    def __init__(self, game: Game[Persona]) -> None:
        self._game = game
        self._catalogue = Catalogue(game)  # type: ignore[arg-type]
        self._weapons: dict[str, Spec] = {}
        self._effects: dict[str, Spec] = {}
        self.skills: list[str] = []

    def add_natural_attack(self, kind: str, damage: str, attacks: str) -> None:
        """An alien's, whose dice are all of its damage."""
        self._arm(f"natural {kind}", damage=damage, kind=kind, attacks=attacks, force="no")

    def add_attack(self, line: Line, *other_names: str, **parts: str) -> None:
        """A robot's. The line's own kind and dice go before the catalogue's."""
        kind = next((word for word in _words(line.detail) if word in KINDS), "")
        thrown = [f"throwing {line.name}"] if kind == "fling" else []
        entry = self._find("weapon", [*thrown, *other_names, line.name])
        parts = {
            **_salvo(entry, _damage_in(line.detail), line.detail),
            "kind": kind,
            "skilled": "yes",
            **parts,
        }
        name = entry.name if entry else line.name.lower()
        if _is_a_ram(name) or re.search(r"(?i)\bto ram\b", line.detail):
            # A ram is Raw, and has no Force. (Later book, Combat and Robots: Attack Roll, Damage.)
            parts |= {"skilled": "no", "force": "no"}
        if line.name and (entry or parts["damage"]):
            self._arm(name, **parts)

    def add_defence(self, line: Line) -> None:
        entry = self._find("effect", [line.name, f"{line.detail} armour", line.detail])
        if not entry or _PROTECTIONS.isdisjoint(parts := dict(entry.parts)) or "for" in parts:
            return
        pool = re.search(r"(?i)(?<![\w.,])(\d{1,6}) *HPS", line.detail) if "absorbs" in parts else None
        if not pool:
            self._wear(entry)
            return
        # A robot's force fields add up. (Later book, Defensive Peripherals: Force Field.)
        earlier = dict(self._effects.pop(entry.name, Spec("")).pairs).get("absorbs", "0")
        self._wear(entry, absorbs=str(int(earlier) + int(pool[1])))

    def add_mutation(self, line: Line) -> None:
        """One that she must choose to use is no effect until the referee applies it."""
        if (effect := self._mutation("effect", line)) and effect.innate:
            self._wear(effect)
        stated = re.search(rf"(?i)({DICE}) +damage", line.detail)
        if weapon := self._mutation("weapon", line):
            self._arm(weapon.name, **_salvo(weapon, stated[1] if stated else "", line.detail), skilled="yes")

    def add_item(self, department: str, name: str, **parts: str) -> None:
        """Arms are held and armour is worn. All else, such as a drug, is only carried."""
        department = department.lower().removesuffix("s")
        names = (f"{name} {department}", name)
        if department in _ARMS and (entry := self._find("weapon", names)):
            self._arm(entry.name, **parts)
        elif department == "armour" and (entry := self._find("effect", names)):
            self._wear(entry, **parts)

    def cells(self, holder: Persona | None) -> dict[str, str]:
        """With her best weapon last, which is to say in her hand."""
        weapons = list(self._weapons.values())
        if holder:
            weapons.sort(key=lambda spec: self._worth(spec, holder))
        written = {"weapons": written_specs(weapons), "effects": written_specs(self._effects.values())}
        return with_skills(self._game, {key: text for key, text in written.items() if text}, self.skills)

    def _find(self, kind: GearKind, names: Iterable[str]) -> Entry | None:
        return next(filter(None, (self._catalogue.find(kind, name) for name in names)), None)

    def _mutation(self, kind: GearKind, line: Line) -> Entry | None:
        of_its_kind = self._find(kind, (f"{line.name} {phrase}" for phrase in _phrases(line.detail)))
        return of_its_kind or (
            None if slug(line.name) in _OF_SEVERAL_KINDS else self._find(kind, [line.name])
        )

    def _arm(self, name: str, **parts: str) -> None:
        self._weapons.setdefault(slug(name), Spec(name, tuple(part for part in parts.items() if part[1])))

    def _wear(self, entry: Entry, **parts: str) -> None:
        """Armour that does nothing but raise her Defence Rating has nothing left to do."""
        removed = {key: "" for key, _ in entry.parts if key in _IN_HER_FIGURES}
        if len(removed) < len(entry.parts):
            self._effects.setdefault(entry.name, Spec(entry.name, tuple((removed | parts).items())))

    def _worth(self, spec: Spec, holder: Persona) -> tuple[bool, bool, float]:
        """The damage in a unit; but a grenade or a ram is nobody's first resort."""
        with suppress(SickbayError):  # which is told when she is armed with it
            recipe = self._catalogue.recipe("weapon", spec)
            weapon = weapon_for(self._game, holder, recipe, from_the_book=False)
            assert isinstance(weapon, Armament)
            dice = parse_dice(weapon.damage or "0")
            force = reckoning(holder, weapon, holder, ExpTerms()).force
            rate = weapon.attacks / weapon.every * (ROLLS_IN_A_BURST if weapon.burst else 1)
            harm = rate * ((dice.lowest + dice.highest) / 2 + force)
            return weapon.kind != "area", not _is_a_ram(weapon.name), harm
        return False, False, 0


def _is_a_ram(name: str) -> bool:
    return slug(name).partition("-")[0] in ("ram", "ramming")


def _salvo(entry: Entry | None, dice: str, detail: str) -> dict[str, str]:
    """Where the catalogue counts a weapon's missiles, one die is each one's: "1d8 damage 11 quills"."""
    damage = dict(entry.parts).get("damage", "") if entry else ""
    if not (counted := re.fullmatch(r"\{(\w+)s\}d\d+", damage)):
        return {"damage": dice}
    missiles = f"{counted[1]}s"
    number = re.search(rf"(?i)(?<![\w.,])(\d{{1,3}}) +{missiles}?\b", detail)
    each = re.fullmatch(r"(?i)1?(d\d+)", dice)
    return {missiles: number[1] if number else "", "damage": f"{{{missiles}}}{each[1]}" if each else dice}


def _words(text: str) -> list[str]:
    return re.findall(r"[a-z]+", text.lower())


def _phrases(text: str) -> Iterator[str]:
    """Each pair of neighbouring words, either way round, and then each word."""
    words = _words(text)
    for first, second in pairwise(words):
        yield from (f"{first} {second}", f"{second} {first}")
    yield from words


def _damage_in(text: str) -> str:
    """The first dice that are not said to be of something else."""
    found = re.finditer(rf"(?i)({DICE})({_NOT_OF_DAMAGE})?", text)
    return next((dice[1] for dice in found if not dice[2]), "")
