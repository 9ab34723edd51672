"""XLSX and ODS. Calamine reads the cells; a survey of the XML first covers what it cannot see.

Calamine blanks a cell that holds an error, which would pass for a value left out. It also makes room for
every cell up to the furthest, so one stray value in a far corner could exhaust the memory.
"""

import io
import re
import zlib
from collections.abc import Iterator
from pathlib import PurePosixPath
from xml.etree.ElementTree import Element, ParseError, iterparse
from zipfile import BadZipFile, ZipFile

from python_calamine import CalamineError, CalamineWorkbook

from sickbay.core import limits
from sickbay.core.errors import Malformed, OverLimit
from sickbay.core.fields import written
from sickbay.files.sources import Source, too_large

Cell = tuple[str, int, int, str]  # sheet, row, column, and its error if it has one
_MOST_CELLS = 4_000_000
_MOST_DEPTH = 100
_UNREADABLE = (
    BadZipFile,
    CalamineError,
    ParseError,
    LookupError,
    ValueError,
    RuntimeError,
    EOFError,
    zlib.error,
)


def is_workbook(source: Source) -> bool:
    return source.content.startswith(b"PK\3\4")


def sheets(source: Source) -> dict[str, list[list[str]]]:
    try:
        errors = _survey(source)
        workbook = CalamineWorkbook.from_filelike(io.BytesIO(source.content))
        grids = {
            name: [
                [written(cell) for cell in row]
                for row in workbook.get_sheet_by_name(name).to_python(skip_empty_area=False)
            ]
            for name in workbook.sheet_names
        }
    except _UNREADABLE:
        raise Malformed(
            f"{source.name} is damaged, or is not an XLSX or ODS workbook. Save it again."
        ) from None
    for sheet, row, column, error in errors:
        if row < len(grids.get(sheet, ())) and column < len(grids[sheet][row]):
            grids[sheet][row][column] = error
    return grids


def _survey(source: Source) -> list[Cell]:
    with ZipFile(io.BytesIO(source.content)) as archive:
        if sum(part.file_size for part in archive.infolist()) > limits.UNPACKED_WORKBOOK_BYTES:
            raise too_large(f"{source.name}, unpacked,", limits.UNPACKED_WORKBOOK_BYTES)
        errors = []
        extents: dict[str, tuple[int, int]] = {}
        for cell in _ods_cells(archive) if "content.xml" in archive.namelist() else _xlsx_cells(archive):
            sheet, row, column, error = cell
            rows, columns = extents.get(sheet, (0, 0))
            if row >= rows or column >= columns:
                extents[sheet] = max(rows, row + 1), max(columns, column + 1)
                if sum(rows * columns for rows, columns in extents.values()) > _MOST_CELLS:
                    raise OverLimit(
                        f"{source.name} spreads over {_MOST_CELLS:,} cells or more. Clear the far ones."
                    )
            if error:
                errors.append(cell)
    return errors


def _elements(archive: ZipFile, part: str, *tags: str) -> Iterator[Element]:
    """Each of these elements once it is whole, with namespaces dropped and the rest let go."""
    depth = held = 0
    for moment, element in iterparse(archive.open(part), ("start", "end")):
        element.tag = element.tag.rpartition("}")[2]
        depth += 1 if moment == "start" else -1
        held += moment == "start"
        if depth > _MOST_DEPTH or held > _MOST_CELLS // 4:
            raise ValueError
        if moment == "end" and element.tag in tags:
            element.attrib = {name.rpartition("}")[2]: value for name, value in element.attrib.items()}
            yield element
            held -= sum(1 for _ in element.iter()) - 1
            element.clear()


def _xlsx_cells(archive: ZipFile) -> Iterator[Cell]:
    links = {
        link.get("Id"): link.get("Target", "")
        for link in _elements(archive, "xl/_rels/workbook.xml.rels", "Relationship")
    }
    parts = {
        sheet.get("name", ""): links[sheet.get("id")]
        for sheet in _elements(archive, "xl/workbook.xml", "sheet")
    }
    for name, part in parts.items():
        row = -1
        for line in _elements(archive, str(PurePosixPath("xl", part)).lstrip("/"), "row"):
            row, column = int(line.get("r", row + 2)) - 1, -1
            for cell in line:
                column += 1
                if place := re.fullmatch(r"([A-Z]+)([0-9]+)", cell.get("r", "").upper()):
                    row, column = int(place[2]) - 1, _column_number(place[1])
                if len(cell):
                    # A formula that no spreadsheet has yet worked out has no value to read.
                    unworked = (
                        cell.find("f") is not None and not cell.findtext("v") and cell.get("t") != "str"
                    )
                    error = cell.findtext("v") if cell.get("t") == "e" else "#FORMULA?" if unworked else ""
                    yield name, row, column, error or ""


def _column_number(letters: str) -> int:
    return (
        sum((ord(letter) - ord("A") + 1) * 26**power for power, letter in enumerate(reversed(letters[:5])))
        - 1
    )


def _ods_cells(archive: ZipFile) -> Iterator[Cell]:
    row = column = 0
    found: list[tuple[int, int, str]] = []
    in_row: list[tuple[int, str]] = []
    for element in _elements(
        archive, "content.xml", "table", "table-row", "table-cell", "covered-table-cell"
    ):
        if element.tag == "table":
            yield from ((element.get("name", ""), *cell) for cell in found)
            row, found = 0, []
        elif element.tag == "table-row":
            row += int(element.get("number-rows-repeated", 1))
            found += [(row - 1, *cell) for cell in in_row if cell[1] or cell is in_row[-1]]
            column, in_row = 0, []
            element.clear()
        else:
            column += int(element.get("number-columns-repeated", 1))
            if len(element) or "value-type" in element.attrib:
                is_error = element.get("value-type") == "error"
                in_row.append((column - 1, "".join(element.itertext()).strip() if is_error else ""))
