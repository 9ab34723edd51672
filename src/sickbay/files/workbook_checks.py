"""A look through a workbook's XML for what calamine cannot see.

Calamine blanks a cell that holds an error, which would pass for a value left out, and gives 1 for both 26/26
and 100%. It also makes room for every cell up to the furthest, and copies a repeated text into each, so a
tiny file could exhaust the memory.
"""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from enum import Enum, auto
from pathlib import PurePosixPath
from typing import NamedTuple
from xml.etree.ElementTree import Element, iterparse
from zipfile import ZipFile

from sickbay.core import limits
from sickbay.core.errors import OverLimit
from sickbay.files.sources import too_large

_MOST_DEPTH = 100
_MOST_ELEMENTS_HELD = 1_000_000
_MOST_MERGES = 200_000
_ONE_OVER_ANOTHER = re.compile(r"(of:)?[=+\-\s]*[0-9]+\s*/\s*[0-9]+\s*")  # the formula =26/26


class Shown(Enum):
    """How a number is shown, where that changes what it means."""

    FRACTION = auto()
    PERCENTAGE = auto()


# Excel's built-in formats, which a file names by number alone.
_BUILT_IN_FORMATS = {"9": "0%", "10": "0.00%", "12": "# ?/?", "13": "# ??/??"}


class Area(NamedTuple):
    """A block of cells, counted from 0. `bottom` and `right` lie just past it."""

    top: int
    left: int
    bottom: int
    right: int

    @property
    def rows(self) -> range:
        return range(self.top, self.bottom)

    @property
    def columns(self) -> range:
        return range(self.left, self.right)


@dataclass
class SheetDetails:
    """What calamine leaves out of one sheet."""

    errors: list[tuple[Area, str]] = field(default_factory=list)
    numbers: list[tuple[Area, Shown]] = field(default_factory=list)
    merges: list[Area] = field(default_factory=list)
    hidden_rows: list[range] = field(default_factory=list)
    hidden_columns: list[range] = field(default_factory=list)
    height: int = 0
    width: int = 0


class Allowance:
    """Counts what a workbook would fill in memory, and refuses it on passing a limit."""

    def __init__(self, name: str) -> None:
        self._name = name
        self._cells = self._letters = self._merges = 0

    def take_cells(self, number: int) -> None:
        self._cells += number
        if self._cells > limits.WORKBOOK_CELLS:
            raise OverLimit(
                f"{self._name} spreads over more than {limits.WORKBOOK_CELLS:,} cells. Clear the far ones."
            )

    def take_letters(self, number: int) -> None:
        self._letters += number
        if self._letters > limits.UNPACKED_WORKBOOK_BYTES:
            raise too_large(f"{self._name}, unpacked,", limits.UNPACKED_WORKBOOK_BYTES)

    def take_merges(self, number: int) -> None:
        self._merges += number
        if self._merges > _MOST_MERGES:
            raise OverLimit(f"{self._name} has more than {_MOST_MERGES:,} merged cells. Unmerge them.")


def check(name: str, archive: ZipFile) -> dict[str, SheetDetails]:
    """The details of each sheet, by its name. Refuses a workbook that is past the limits."""
    Allowance(name).take_letters(sum(part.file_size for part in archive.infolist()))
    read = _ods_sheets if "content.xml" in archive.namelist() else _xlsx_sheets
    return defaultdict(SheetDetails, read(archive, Allowance(name)))


class _Cell(NamedTuple):
    """A cell that holds something, or a block of repeats of it."""

    area: Area
    letters: int
    error: str
    shown: Shown | None


def _add(cell: _Cell, sheet: SheetDetails, allowance: Allowance) -> None:
    area = cell.area
    height, width = max(sheet.height, area.bottom), max(sheet.width, area.right)
    allowance.take_cells(height * width - sheet.height * sheet.width)
    allowance.take_letters(cell.letters * len(area.rows) * len(area.columns))
    sheet.height, sheet.width = height, width
    if cell.error:
        sheet.errors.append((area, cell.error))
    elif cell.shown:
        sheet.numbers.append((area, cell.shown))


def _elements(archive: ZipFile, part: str, *tags: str) -> Iterator[Element]:
    """Each of these elements once it is whole, with namespaces dropped and the rest let go."""
    if part not in archive.namelist():
        return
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


# XLSX


def _xlsx_sheets(archive: ZipFile, allowance: Allowance) -> Iterator[tuple[str, SheetDetails]]:
    links = _elements(archive, "xl/_rels/workbook.xml.rels", "Relationship")
    parts = {
        link.get("Id"): archive.getinfo(str(PurePosixPath("xl", link.get("Target", ""))).lstrip("/")).filename
        for link in links
        if link.get("Type", "").endswith("sheet")
    }
    lengths = [len(_text(text)) for text in _elements(archive, "xl/sharedStrings.xml", "si")]
    styles = _xlsx_styles(archive)
    for entry in _elements(archive, "xl/workbook.xml", "sheet"):
        sheet, row = SheetDetails(), -1
        for element in _elements(archive, parts[entry.get("id")], "col", "row", "mergeCell"):
            hidden = element.get("hidden") in ("1", "true")
            if element.tag == "row":
                row = int(element.get("r", row + 2)) - 1
                if hidden:
                    sheet.hidden_rows.append(range(row, row + 1))
                for cell in _xlsx_cells(element, row, lengths, styles):
                    _add(cell, sheet, allowance)
            elif element.tag == "mergeCell":
                allowance.take_merges(1)
                sheet.merges.append(_xlsx_area(element.attrib["ref"]))
            elif hidden:
                sheet.hidden_columns.append(range(int(element.attrib["min"]) - 1, int(element.attrib["max"])))
        yield entry.get("name", ""), sheet


def _xlsx_styles(archive: ZipFile) -> dict[int, Shown | None]:
    codes, used = dict(_BUILT_IN_FORMATS), []
    for group in _elements(archive, "xl/styles.xml", "numFmts", "cellXfs"):
        if group.tag == "numFmts":
            codes |= {one.get("numFmtId", ""): one.get("formatCode", "") for one in group}
        else:
            used = [style.get("numFmtId", "") for style in group]
    shown = {number: _shown_by(code) for number, code in codes.items()}
    return {at: shown.get(number) for at, number in enumerate(used)}


def _shown_by(code: str) -> Shown | None:
    # What is quoted, escaped or bracketed is decoration, as in 0"/26".
    bare = re.sub(r'"[^"]*"|[\\_*].|\[[^][]*\]', "", code)
    if re.search(r"[?#0] */ *[?#0-9]", bare):
        return Shown.FRACTION
    return Shown.PERCENTAGE if "%" in bare else None


def _xlsx_cells(
    line: Element, row: int, lengths: list[int], styles: dict[int, Shown | None]
) -> Iterator[_Cell]:
    column = -1
    for cell in line:
        row, column = _xlsx_place(cell.attrib["r"]) if cell.get("r") else (row, column + 1)
        if not len(cell):
            continue
        value = cell.findtext("v", "")
        letters = lengths[int(value)] if value and cell.get("t") == "s" else 0
        divided = _ONE_OVER_ANOTHER.fullmatch(cell.findtext("f", ""))
        shown = Shown.FRACTION if divided else styles.get(int(cell.get("s") or 0))
        yield _Cell(Area(row, column, row + 1, column + 1), letters, _xlsx_error(cell, value), shown)


def _xlsx_error(cell: Element, value: str) -> str:
    if cell.get("t") == "e":
        return value
    # A formula that no spreadsheet has yet worked out has no value to read.
    return "#FORMULA?" if cell.find("f") is not None and not value and cell.get("t") != "str" else ""


def _xlsx_area(reference: str) -> Area:
    rows, columns = zip(*map(_xlsx_place, reference.split(":", 1)), strict=True)
    return Area(min(rows), min(columns), max(rows) + 1, max(columns) + 1)


def _xlsx_place(reference: str) -> tuple[int, int]:
    """B3 is (2, 1)."""
    place = re.fullmatch(r"([A-Z]{1,5})([1-9][0-9]*)", reference.upper())
    if not place:
        raise ValueError(reference)
    digits = (ord(letter) - ord("A") + 1 for letter in reversed(place[1]))
    return int(place[2]) - 1, sum(digit * 26**power for power, digit in enumerate(digits)) - 1


# ODS


def _ods_sheets(archive: ZipFile, allowance: Allowance) -> Iterator[tuple[str, SheetDetails]]:
    fractions = _ods_fraction_styles(archive)
    reader = _OdsSheet(fractions, allowance)
    tags = ("table", "table-column", "table-row", "table-cell", "covered-table-cell")
    for element in _elements(archive, "content.xml", *tags):
        match element.tag:
            case "table":
                yield element.get("name", ""), reader.details
                reader = _OdsSheet(fractions, allowance)
            case "table-column":
                reader.read_column(element)
            case "table-row":
                reader.end_row(element)
            case _:
                reader.read_cell(element)


def _ods_fraction_styles(archive: ZipFile) -> set[str]:
    """The names of the styles that show a fraction, themselves or through a style that they draw on."""
    names: set[str] = set()
    for part in ("styles.xml", "content.xml"):
        for element in _elements(archive, part, "number-style", "style", "table-row", "table-cell"):
            if element.tag.startswith("table"):  # styles come before all cells
                break
            drawn_on = {element.get("data-style-name") or element.get("parent-style-name")}
            drawn_on |= {_attributes(case).get("apply-style-name") for case in element.iter("map")}
            if element.find("fraction") is not None or drawn_on & names:
                names.add(element.get("name", ""))
            else:
                names.discard(element.get("name", ""))
    return names


class _OdsSheet:
    """ODS gives no cell its place: it is counted, over columns, cells and rows that may each repeat."""

    def __init__(self, fraction_styles: set[str], allowance: Allowance) -> None:
        self.details = SheetDetails()
        self._fraction_styles, self._allowance = fraction_styles, allowance
        self._row = self._column = self._columns_declared = 0
        self._fraction_columns: set[int] = set()
        # These wait for the end of their row, which says how often it repeats.
        self._cells: list[_Cell] = []
        self._merges: list[Area] = []

    def read_column(self, element: Element) -> None:
        first = self._columns_declared
        self._columns_declared += _count(element, "number-columns-repeated")
        if element.get("visibility", "visible") != "visible":
            self.details.hidden_columns.append(range(first, self._columns_declared))
        if element.get("default-cell-style-name") in self._fraction_styles:
            self._fraction_columns.update(range(first, min(self._columns_declared, limits.COLUMNS)))

    def read_cell(self, element: Element) -> None:
        row, first = self._row, self._column
        self._column += _count(element, "number-columns-repeated")
        if not len(element) and "value-type" not in element.attrib:
            return
        text, spaces = _text(element), sum(_count(run, "c") for run in element.iter("s"))
        error = text.strip() if element.get("value-type") == "error" else ""
        letters = len(text) + len(element.get("string-value", "")) + spaces
        height, width = _count(element, "number-rows-spanned"), _count(element, "number-columns-spanned")
        # Repeats may differ in their columns' styles, so they are taken singly as far as a roster reaches.
        for left in range(first, min(self._column, limits.COLUMNS)):
            area = Area(row, left, row + 1, left + 1)
            self._cells.append(_Cell(area, letters, error, self._shown(element, left)))
            if height > 1 or width > 1:
                self._merges.append(Area(row, left, row + height, left + width))
        if self._column > limits.COLUMNS:
            area = Area(row, max(first, limits.COLUMNS), row + 1, self._column)
            self._cells.append(_Cell(area, letters, error, None))

    def _shown(self, element: Element, column: int) -> Shown | None:
        style = element.get("style-name")
        styled = style in self._fraction_styles if style else column in self._fraction_columns
        if styled or _ONE_OVER_ANOTHER.fullmatch(element.get("formula", "")):
            return Shown.FRACTION
        return Shown.PERCENTAGE if element.get("value-type") == "percentage" else None

    def end_row(self, element: Element) -> None:
        times = _count(element, "number-rows-repeated")
        rows = range(self._row, self._row + times)
        if element.get("visibility", "visible") != "visible":
            self.details.hidden_rows.append(rows)
        for cell in self._cells:
            _add(cell._replace(area=cell.area._replace(bottom=rows.stop)), self.details, self._allowance)
        for merge in self._merges:
            self._allowance.take_merges(times)
            self.details.merges += [merge._replace(top=top, bottom=top + len(merge.rows)) for top in rows]
        self._row, self._column, self._cells, self._merges = rows.stop, 0, [], []


def _count(element: Element, attribute: str) -> int:
    return max(1, int(_attributes(element).get(attribute, 1)))
