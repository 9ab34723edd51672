"""Actors from Foundry's Twodsix system, by the file's own figures."""

import re
from contextlib import suppress
from functools import partial
from typing import Any

from msgspec import DecodeError, Struct, ValidationError, convert, json

from sickbay.gamekit import Batch, Game, Importer, Malformed, OverLimit, Row, fold, gear_cell, listed, quoted
from sickbay.games.cepheus.attacks import BURSTS
from sickbay.games.cepheus.importers.equipment import namesake, worth_in_hand
from sickbay.games.cepheus.person import Person
from sickbay.games.cepheus.ranges import DIFFICULTIES

_KEYS = {
    "strength": "str", "dexterity": "dex", "endurance": "end",
    "intelligence": "int", "education": "edu", "socialStanding": "soc",
}  # fmt: skip
_OF_OTHER_EDITIONS = ("lifeblood", "stamina")
_CLASSES = {name.replace("-", ""): name for name in DIFFICULTIES}
Figure = int | str | None
Notes = list[tuple[str, str]]


class Characteristic(Struct):
    value: int = 0
    damage: int | None = 0


class Age(Struct):
    value: Figure = None


class Sheet(Struct):
    characteristics: dict[str, Characteristic]
    age: Age | None = None


class Item(Struct):
    name: str
    type: str
    system: dict[str, Any] = {}

    def text(self, key: str) -> str:
        return str(self.system.get(key) or "").strip()

    def number(self, key: str) -> int:
        """Foundry keeps some as text."""
        if not re.fullmatch(r"[-+]?[0-9]{0,6}", text := self.text(key).removesuffix(".0")):
            raise Malformed(f"{self.name} has {quoted(text)} for {key}, which is not a whole number.")
        return int(text.rstrip("+-") or 0)

    @property
    def is_carried(self) -> bool:
        return self.system.get("equipped", "equipped") in ("equipped", True)


class Actor(Struct):
    name: str
    system: Sheet
    items: list[Item] = []


def importer(game: Game[Person]) -> Importer:
    return Importer("an actor from Foundry's Twodsix", is_one, partial(read, game), is_json=True)


def is_one(text: str) -> bool:
    """A ship or a folder counts too, so that it is skipped and not refused."""
    is_a_folder = '"sorting"' in text and re.search(r'"type"\s*:\s*"Actor"', text)
    is_twodsix = re.search(r'"socialStanding"|twodsix|"type"\s*:\s*"traveller"', text)
    return bool(re.match(r"\s*(?:[\[{]|```|//)", text) and (is_a_folder or is_twodsix))


def read(game: Game[Person], name: str, text: str, batch: Batch) -> None:
    for document in _documents(name, text):
        called = f"{name} ({document.get('name') or 'nameless'})"
        if (kind := document.get("type")) != "traveller":
            batch.remarks.append(
                f"Skipped {called}: it is {'a folder' if kind == 'Actor' else f'of type {kind}'}"
            )
            continue
        try:
            batch.add(_row(game, called, convert(document, Actor, strict=False)))
        except (ValidationError, Malformed) as fault:
            batch.faults.append(f"{called} is not a whole Twodsix actor: {str(fault).removesuffix('.')}.")


def _documents(name: str, text: str) -> list[dict[str, Any]]:
    """One, a list of them, or one to a line as in an older compendium."""
    text = re.sub(r"(?m)^```.*", "", text)  # as pasted from a chat
    with suppress(DecodeError, RecursionError):
        return json.Decoder(dict[str, Any]).decode_lines(text)
    try:
        return json.decode(text, type=list[dict[str, Any]])
    except (DecodeError, RecursionError):
        raise Malformed(f"{name} is cut short or is not whole JSON. Export it from Foundry again.") from None


def _row(game: Game[Person], source: str, actor: Actor) -> Row:
    scores, lacking, notes = actor.system.characteristics, Notes(), Notes()
    if missing := [name for name in _KEYS if name not in scores]:
        raise Malformed(f"it lacks {listed(missing)}")
    cells = {
        key: f"{max(0, scores[name].value - (scores[name].damage or 0))}/{scores[name].value}"
        for name, key in _KEYS.items()
    }
    for name in _OF_OTHER_EDITIONS:
        if (pool := scores.get(name)) and pool.value:
            lacking.append((name.title(), f"{pool.value - (pool.damage or 0)}/{pool.value}"))
    skills = (item for item in actor.items if item.type == "skills" and item.number("value") >= 0)
    weapons = [(item, _weapon(game, item, lacking)) for item in actor.items if item.type == "weapon"]
    weapons.sort(key=lambda pair: (pair[0].is_carried, _worth(pair[1])))
    armour = [item for item in actor.items if item.type == "armor"]
    cells |= {
        "name": actor.name,
        "age": str(actor.system.age.value or "") if actor.system.age else "",
        "skills": "; ".join(
            f"{item.name.replace(',', '')}-{item.number('value')}"
            for item in skills
            if item.name != "Untrained"
        ),
        "weapons": gear_cell(_with_own_names(weapons)),
        "effects": gear_cell((item.name, _armour(item, lacking)) for item in armour if item.is_carried),
    }
    stowed = [f"{item.name} {item.number('armor')}" for item in armour if not item.is_carried]
    others = [item.name for item in actor.items if item.type not in ("skills", "weapon", "armor")]
    notes += [
        (heading, ", ".join(names))
        for heading, names in (("Not worn", stowed), ("Also has", others))
        if names
    ]
    warnings = [
        f"has what this edition lacks in her notes: {listed(fold(what) for what, _ in lacking)}"
    ] * bool(lacking)
    warnings += [f"is not wearing {listed(stowed)}, which is in her notes"] * bool(stowed)
    cells = {key: cell for key, cell in cells.items() if cell}
    columns = {key: name for name, key in _KEYS.items()}
    return Row(source, cells, columns, tuple(warnings), loose_notes=(*lacking, *notes), adds_gear=True)


def _worth(keys: dict[str, Any]) -> tuple[bool, int]:
    with suppress(Malformed, OverLimit):  # which is told when she is armed with it
        return worth_in_hand(keys["damage"], is_a_blast=keys["kind"] == "area")
    return False, 0


def _with_own_names(weapons: list[tuple[Item, dict[str, Any]]]) -> list[tuple[str, dict[str, Any]]]:
    """Two of one name that differ are two weapons."""
    named: dict[str, dict[str, Any]] = {}
    for number, (item, keys) in enumerate(weapons, 1):
        named[item.name if named.get(item.name, keys) == keys else f"{item.name} {number}"] = keys
    return list(named.items())


def _weapon(game: Game[Person], item: Item, lacking: Notes) -> dict[str, Any]:
    books, band = namesake(game, item.name, is_armour=False) or {}, item.text("rangeBand")
    own_class = _CLASSES.get(re.sub(r"[\W_]", "", fold(band)))
    if not own_class and re.search("[0-9]", reach := band or item.text("range")) and reach != "0":
        lacking.append((f"{item.name}'s range", reach))
    rates = item.text("rateOfFire")
    has_bursts = "/" in rates and set(rates.split("/")) <= {"0", *map(str, BURSTS)}
    if not has_bursts and rates not in ("", "0", "1"):
        lacking.append((f"{item.name}'s rate of fire", rates))
    if modifier := item.number("skillModifier"):
        lacking.append((f"{item.name}'s bonus to hit", f"{modifier:+}"))
    kind, sort = _kind(item, books), fold(item.text("damageType")).removesuffix("none")
    size, left, bonus = item.number("magazineSize"), item.number("ammo"), item.number("damageBonus")
    return {
        "damage": item.text("damage") + f"{bonus:+}" * bool(bonus),
        "type": "laser" if "laser" in fold(item.name) else sort or None,
        "kind": kind,
        "range_class": own_class
        or books.get("range_class")
        or ("thrown" if kind in ("fling", "area") else None),
        "uses": item.text("associatedSkillName") or books.get("uses"),
        "rates": rates if has_bursts else None,
        "piercing": item.number("armorPiercing") or None,
        "magazine": max(size, left) or None,
        "shots": left if size else max(1, item.number("quantity")) if kind == "area" and not left else None,
    }


def _kind(item: Item, books: dict[str, str]) -> str:
    sort = fold(item.text("weaponType"))
    if sort == "thrown" or fold(item.text("rangeBand")).startswith("thrown"):
        is_a_blast = books.get("kind") == "area" or "radius" in item.text("target")
        return "area" if is_a_blast else "fling"
    is_ranged = sort == "ranged" or (sort != "melee" and (item.number("ammo") or item.number("magazineSize")))
    return books.get("kind") or ("shoot" if is_ranged else "strike")


def _armour(item: Item, lacking: Notes) -> dict[str, Any]:
    """Its second figure is against lasers, if it says so. With no first figure, it is for lasers alone."""
    second = item.system.get("secondaryArmor")
    other = Item(item.name, "", second if isinstance(second, dict) else {})
    first, against_lasers = item.number("armor"), re.search("laser|energy", other.text("protectionTypes"))
    if other.number("value") and not against_lasers:
        lacking.append((f"{item.name}'s second figure", other.text("value")))
    lasers = other.number("value") if against_lasers else None
    if lasers and not first:
        return {"armour": lasers, "against": "laser"}
    return {"armour": first or None, "laser_armour": lasers or None}
