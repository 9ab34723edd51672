"""A look through a workbook's XML for what calamine cannot see.

Calamine blanks a cell that holds an error, which would pass for a value left out. It also makes room for
every cell up to the furthest, and copies a repeated text into each, so a tiny file could exhaust the memory.
"""

import re
from collections.abc import Iterator
from pathlib import PurePosixPath
from typing import NamedTuple
from xml.etree.ElementTree import Element, iterparse
from zipfile import ZipFile

from sickbay.core import limits
from sickbay.core.errors import OverLimit
from sickbay.files.sources import too_large

_MOST_DEPTH = 100
_MOST_ELEMENTS_HELD = 1_000_000
_SHARED_TEXTS = "xl/sharedStrings.xml"


class Cell(NamedTuple):
    """For a run of repeated cells, it is the last, with the letters of them all."""

    sheet: str
    row: int
    column: int
    letters: int
    error: str


def survey(name: str, archive: ZipFile) -> list[Cell]:
    """The cells that hold errors. Refuses a workbook that is past the limits."""
    unpacked = too_large(f"{name}, unpacked,", limits.UNPACKED_WORKBOOK_BYTES)
    if sum(part.file_size for part in archive.infolist()) > limits.UNPACKED_WORKBOOK_BYTES:
        raise unpacked
    errors, letters, area = [], 0, 0
    extents: dict[str, tuple[int, int]] = {}
    for cell in _ods_cells(archive) if "content.xml" in archive.namelist() else _xlsx_cells(archive):
        rows, columns = extents.get(cell.sheet, (0, 0))
        extents[cell.sheet] = more_rows, more_columns = max(rows, cell.row + 1), max(columns, cell.column + 1)
        area += more_rows * more_columns - rows * columns
        letters += cell.letters
        if area > limits.WORKBOOK_CELLS:
            raise OverLimit(
                f"{name} spreads over more than {limits.WORKBOOK_CELLS:,} cells. Clear the far ones."
            )
        if letters > limits.UNPACKED_WORKBOOK_BYTES:
            raise unpacked
        if cell.error:
            errors.append(cell)
    return errors


def _elements(archive: ZipFile, part: str, *tags: str) -> Iterator[Element]:
    """Each of these elements once it is whole, with namespaces dropped and the rest let go."""
    depth = held = 0
    for moment, element in iterparse(archive.open(part), ("start", "end")):
        element.tag = element.tag.rpartition("}")[2]
        depth += 1 if moment == "start" else -1
        held += moment == "start"
        if depth > _MOST_DEPTH or held > _MOST_ELEMENTS_HELD:
            raise ValueError
        if moment == "end" and element.tag in tags:
            element.attrib = _attributes(element)
            yield element
            held -= sum(1 for _ in element.iter()) - 1
            element.clear()


def _attributes(element: Element) -> dict[str, str]:
    return {name.rpartition("}")[2]: value for name, value in element.attrib.items()}


def _text(element: Element) -> str:
    return "".join(element.itertext())


def _xlsx_cells(archive: ZipFile) -> Iterator[Cell]:
    links = _elements(archive, "xl/_rels/workbook.xml.rels", "Relationship")
    targets = {link.get("Id"): str(PurePosixPath("xl", link.get("Target", ""))).lstrip("/") for link in links}
    parts = {
        one.get("name", ""): targets[one.get("id")] for one in _elements(archive, "xl/workbook.xml", "sheet")
    }
    texts = _elements(archive, _SHARED_TEXTS, "si") if _SHARED_TEXTS in archive.namelist() else ()
    lengths = [len(_text(text)) for text in texts]
    for sheet, part in parts.items():
        row = -1
        for line in _elements(archive, part, "row"):
            row, column = int(line.get("r", row + 2)) - 1, -1
            for cell in line:
                column += 1
                if place := re.fullmatch(r"([A-Z]+)([0-9]+)", cell.get("r", "").upper()):
                    row, column = int(place[2]) - 1, _column_number(place[1])
                if len(cell):
                    value = cell.findtext("v", "")
                    letters = lengths[int(value)] if value and cell.get("t") == "s" else 0
                    yield Cell(sheet, row, column, letters, _xlsx_error(cell, value))


def _xlsx_error(cell: Element, value: str) -> str:
    if cell.get("t") == "e":
        return value
    # A formula that no spreadsheet has yet worked out has no value to read.
    return "#FORMULA?" if cell.find("f") is not None and not value and cell.get("t") != "str" else ""


def _column_number(letters: str) -> int:
    digits = (ord(letter) - ord("A") + 1 for letter in reversed(letters[:5]))
    return sum(digit * 26**power for power, digit in enumerate(digits)) - 1


def _ods_cells(archive: ZipFile) -> Iterator[Cell]:
    row = column = 0
    in_sheet: list[Cell] = []
    in_row: list[Cell] = []
    for element in _elements(
        archive, "content.xml", "table", "table-row", "table-cell", "covered-table-cell"
    ):
        if element.tag == "table":
            yield from (cell._replace(sheet=element.get("name", "")) for cell in in_sheet)
            row, in_sheet = 0, []
        elif element.tag == "table-row":
            times = _count(element, "number-rows-repeated")
            row += times
            in_sheet += [cell._replace(row=row - 1, letters=0) for cell in in_row if cell.error]
            if in_row:
                in_sheet.append(
                    Cell("", row - 1, in_row[-1].column, times * sum(c.letters for c in in_row), "")
                )
            column, in_row = 0, []
        else:
            times = _count(element, "number-columns-repeated")
            column += times
            if len(element) or "value-type" in element.attrib:
                text, spaces = _text(element), sum(_count(run, "c") for run in element.iter("s"))
                error = text.strip() if element.get("value-type") == "error" else ""
                letters = len(text) + len(element.get("string-value", "")) + spaces
                in_row.append(Cell("", 0, column - 1, times * letters, error))


def _count(element: Element, attribute: str) -> int:
    return max(1, int(_attributes(element).get(attribute, 1)))
