"""The text's own way of writing a character down. (Character Creation: Universal Character Format.)"""

import re
from functools import partial

from msgspec.structs import replace

from sickbay.gamekit import Batch, Game, Importer, Row, quoted, read_list
from sickbay.games.cepheus.checks import A_SKILL
from sickbay.games.cepheus.importers.equipment import with_equipment
from sickbay.games.cepheus.person import Person

_LONGEST_FIRST_LINE = 200
# Pasting may lose the tabs, so that a name runs straight into the UPP.
_FIRST_LINE = re.compile(
    r"(?P<name>.+?)(?:[ ,]+(?:UPP:? ?)?|(?<=[a-z)]))(?P<upp>[0-9A-Z]{6}(?:[-–][0-9A-Z])?|(?<= )[0-9a-f]{6})"
    r"[ ,]*(?i:age):? ?(?P<age>[0-9]{1,4})\.?(?: (?P<rest>.*))?"
)
_MEANT_AS_ONE = re.compile(r"(?i:\bage):? ?[0-9]+$|.\b(?=(?:[A-F]*[0-9]){3})[0-9A-F]{6}$")
_CAREER = re.compile(r"(?i)\([0-9]+ terms?\b|(?:^| )[KM]?Cr ?[0-9][0-9,.]*$")


def importer(game: Game[Person]) -> Importer:
    return Importer("Cepheus Engine's character format", is_one, partial(read, game))


def _lines(text: str) -> list[str]:
    """Without any marks of a quotation or a fence, as from a forum or a chat."""
    return [" ".join(line.replace("**", "").split()).strip("> `") for line in text.splitlines()]


def _first_line(line: str) -> re.Match[str] | None:
    return _FIRST_LINE.fullmatch(line) if len(line) <= _LONGEST_FIRST_LINE else None


def is_one(text: str) -> bool:
    """A spreadsheet or JSON may have such a line in a cell, but it has a heading or a bracket first."""
    lines = [line for line in _lines(text) if line]
    has_a_heading = any(re.match(r'(?i)[\[{]|(?:.*[ ,;|"])?name[ ,;|"]', line) for line in lines[:1])
    return not (has_a_heading and not _first_line(lines[0])) and any(map(_first_line, lines))


def read(game: Game[Person], name: str, text: str, batch: Batch) -> None:
    blocks: list[tuple[str, re.Match[str], list[str]]] = []
    for number, line in enumerate(_lines(text), 1):
        if first := _first_line(line):
            blocks.append((f"{name}, line {number}", first, []))
        elif _MEANT_AS_ONE.search(line[-_LONGEST_FIRST_LINE:]) and not _CAREER.search(line):
            example = "Bruce Ayala 786A9A Age 38"
            batch.faults.append(
                f"{name}, line {number}: {quoted(line)} should be a name, a UPP and an age, as in {example}."
            )
        elif line and blocks:
            blocks[-1][2].append(line)
        elif line:
            batch.remarks.append(f"In {name}, {quoted(line)} comes before any character, and was skipped")
    for source, first, lines in blocks:
        batch.add(replace(with_equipment(game, _row(source, first, lines)), adds_gear=True))


def _is_of_skills(line: str) -> bool:
    items = read_list(line.removesuffix("."))
    return (
        2
        * sum(
            bool(A_SKILL.fullmatch(item) and re.search(r"[-\u2010-\u2014−] ?[0-9]$", item)) for item in items
        )
        >= len(items)
        > 0
    )


def _row(source: str, first: re.Match[str], lines: list[str]) -> Row:
    """The skills may run over several lines. All that is neither they nor a career is taken as equipment."""
    skills, equipment, notes = "", "", [("", first["rest"])] if first["rest"] else []
    for line in (re.sub(r"(?i)^(?:skills|equipment): *", "", line) for line in lines):
        if _CAREER.search(line) and not skills:
            notes.append(("Career", line))
        elif _is_of_skills(line) and not equipment:
            skills += f"{', ' if skills[-1:].isdigit() else ' '}{line}"
        else:
            equipment += f"{' ' if equipment.endswith(',') else ', '}{line}"
    notes += [("Equipment", equipment.strip(", "))] if equipment else []
    notes += [("Psionic Strength", first["upp"][7:])] if first["upp"][7:] else []
    cells = {
        "name": first["name"].strip(),
        "upp": first["upp"],
        "age": first["age"],
        "skills": skills.strip(),
    }
    columns = {"name": "the name", "upp": "the UPP", "age": "the age", "skills": "the skills"}
    return Row(source, {key: cell for key, cell in cells.items() if cell}, columns, loose_notes=tuple(notes))
