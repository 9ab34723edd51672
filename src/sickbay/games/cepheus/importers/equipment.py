"""A list of equipment, of which the catalogue's weapons and armour become gear."""

import re
from collections.abc import Iterable

from msgspec.structs import replace

from sickbay.gamekit import Game, Row, fold, gear_cell, listed, look_up, parse_dice, read_list
from sickbay.games.cepheus.person import Person

_HEADINGS = ("equipment", "gear", "possessions", "armour", "armor")
_NUMBER = re.compile(r"\(\s*[x×]\s*([0-9]{1,3})\s*\)|^([0-9]{1,3}) ?[x×]? | [x×]([0-9]{1,3})$")


def namesake(game: Game[Person], name: str, *, is_armour: bool) -> dict[str, str] | None:
    """It may be plural, have remarks in brackets, or have "armour" after it."""
    bare = " ".join(re.sub(r"\([^()]*\)|^an? ", "", _NUMBER.sub("", fold(name))).strip(". ").split())
    spellings = (bare, bare.removesuffix("s"), re.sub(r" armou?r$", "", bare))
    found = filter(None, (look_up(game, "effect" if is_armour else "weapon", one) for one in spellings))
    return next((keys for keys in found if not is_armour or ("armour" in keys and "for" not in keys)), None)


def worth_in_hand(damage: str, *, is_a_blast: bool) -> tuple[bool, int]:
    """A grenade is nobody's first resort."""
    return not is_a_blast, parse_dice(damage or "0").highest


def gear_in(game: Game[Person], items: Iterable[str]) -> tuple[dict[str, str], list[str]]:
    """The cells, with her best weapon in her hand, and any warning. She wears one armour, and reflec with it.
    (Equipment: Armor.)
    """
    weapons, armours = dict[str, dict[str, str]](), dict[str, dict[str, str]]()
    shots: dict[str, int] = {}
    for item in items:
        if armour := namesake(game, item, is_armour=True):
            armours[armour["name"]] = armour
        elif weapon := namesake(game, item, is_armour=False):
            weapons[weapon["name"]] = weapon
            if "shots" in weapon:
                number = int("".join(found.groups(""))) if (found := _NUMBER.search(fold(item))) else 1
                shots[weapon["name"]] = shots.get(weapon["name"], 0) + number
    suits = sorted(
        (name for name in armours if "against" not in armours[name]),
        key=lambda name: int(armours[name]["armour"]),
    )
    held = sorted(
        weapons,
        key=lambda name: worth_in_hand(
            weapons[name].get("damage", ""), is_a_blast=weapons[name]["kind"] == "area"
        ),
    )
    cells = {
        "weapons": gear_cell((name, {"shots": shots.get(name)}) for name in held),
        "effects": gear_cell((name, {}) for name in armours if name not in suits[:-1]),
    }
    warnings = [f"wears {suits[-1]}, and only carries {listed(suits[:-1])}"] if suits[1:] else []
    return {key: cell for key, cell in cells.items() if cell}, warnings


def with_equipment(game: Game[Person], row: Row) -> Row:
    """The cells stay in her notes as well, since they hold more than gear."""
    items = (
        item for heading, cell in row.loose_notes if fold(heading) in _HEADINGS for item in read_list(cell)
    )
    found, warnings = gear_in(game, items)
    cells = {key: f"{cell}; {row.cells[key]}" if key in row.cells else cell for key, cell in found.items()}
    adds_gear = bool(found) and row.cells.keys().isdisjoint(("weapons", "effects"))
    return replace(row, cells=row.cells | cells, warnings=(*row.warnings, *warnings), adds_gear=adds_gear)
