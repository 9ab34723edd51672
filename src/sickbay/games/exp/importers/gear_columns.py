"""A spreadsheet's columns of attacks, defences and mutations, written as the book or the generator would."""

import re

from msgspec.structs import replace

from sickbay.core.fields import key_form, read_list
from sickbay.gamekit import Game, Row
from sickbay.games.exp.fight.attack_table import KINDS
from sickbay.games.exp.importers import generator_gear, printed
from sickbay.games.exp.importers.gear import DICE, Gear, Line
from sickbay.games.exp.importers.skills import with_skills
from sickbay.games.exp.persona import Persona

_HEADING = re.compile(r"(attack|defen[cs]e|mutation)s?(?:_?\d+)?")
_SKILLS = re.compile(r"(?:weapon_)?skills?(?:_?\d+)?")
_DETAIL = re.compile(rf"(?i)[:(]|{DICE}")


def with_gear(game: Game[Persona], row: Row) -> Row:
    """The cells stay in her notes as well, since they say more than numbers hold."""
    gear, loose = Gear(game), {key_form(heading): cell for heading, cell in row.loose_notes}
    for kind in KINDS:
        if re.fullmatch(DICE, dice := loose.get(f"{kind}_force", "").lower()):
            gear.add_natural_attack(kind, dice, loose.get(f"{kind}_freq", "").lstrip("0"))
    for key, cell in loose.items():
        if heading := _HEADING.fullmatch(key):
            _read(heading[1], cell, loose.get(f"{key}_desc"), gear)
    gear.skills = [one for key, cell in loose.items() if _SKILLS.fullmatch(key) for one in _skills(key, cell)]
    row = replace(row, cells=with_skills(game, row.cells, gear.skills))
    if not gear.cells(None):
        return row
    found = gear.cells(printed.sketch(row.cells))
    cells = {key: f"{text}; {row.cells[key]}" if key in row.cells else text for key, text in found.items()}
    return replace(
        row, cells=row.cells | cells, adds_gear=row.cells.keys().isdisjoint(("weapons", "effects"))
    )


def _skills(key: str, cell: str) -> list[str]:
    """A numbered column has one, which may have a comma in it."""
    return [cell] if key[-1].isdigit() else read_list(cell)


def _read(heading: str, cell: str, detail: str | None, gear: Gear) -> None:
    if heading == "attack" and generator_gear.add_natural_attacks(cell, gear):
        return
    for text in [cell] if detail else read_list(cell):
        line = Line(cell, detail) if detail else _line(text)
        if heading == "mutation":
            gear.add_mutation(line)
        elif heading != "attack":
            gear.add_defence(line)
        elif not generator_gear.add_built_in(text, gear):
            gear.add_attack(line, f"ram {line.name}")


def _line(text: str) -> Line:
    """From "Bite 1d6", "Bite (1d6)" or "Bite: 1d6"."""
    at = detail.start() if (detail := _DETAIL.search(text)) else len(text)
    return Line(text[:at].strip(". "), text[at:].strip(":() "))
