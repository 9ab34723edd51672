"""A grid of cells, as a referee lays it out, becomes rows of our keys."""

import csv
import io
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from decimal import Decimal
from itertools import islice
from typing import NamedTuple

from sickbay.campaign.actions.importing import Row
from sickbay.core import limits
from sickbay.core.character import BEST_TO_WORST
from sickbay.core.errors import Malformed, OverLimit
from sickbay.core.fields import Field, key_form
from sickbay.core.words import listed, quoted
from sickbay.files.batch import Batch
from sickbay.files.workbooks import FRACTION

Fields = Mapping[str, Field]
Numbered = tuple[int, list[str]]

FORMULA_START = re.compile(r"'*[=+\-@\t\r]")
_HEADER_WITHIN = 50  # rows that are not empty
_NOTHING = {"-", "--", "–", "—", "n/a", "N/A"}
_TOTALS = ("total", "totals", "sum", "average")
_WORDS = ("name", "notes", "epitaph", "gift", "cause")
_DATE = re.compile(r"[0-9]{4}-[0-9]{2}-[0-9]{2}.*|[0-9]{1,2}[-. ]+[A-Za-z]{3}|[A-Za-z]{3}[-. ]+[0-9]{1,2}")
_SPREADSHEET_ERROR = re.compile(r"#[A-Z/0]+[!?]|#N/A|Err:[0-9]+")


def read_delimited(name: str, text: str, fields: Fields, batch: Batch) -> bool:
    """The separator is the one under which the header makes most sense."""

    def sense(separator: str) -> int:
        opening = _filled(csv.reader(io.StringIO(text[:100_000], newline=""), delimiter=separator))
        return max((_sense(cells, fields) for _, cells in islice(opening, _HEADER_WITHIN)), default=0)

    reader = csv.reader(
        io.StringIO(text, newline=""), delimiter=max(",;\t|", key=sense), skipinitialspace=True
    )
    if not _quotes_close(text, reader.dialect.delimiter):
        raise Malformed(f"{name} has a quotation mark that is never closed. Close it, or take it out.")
    try:
        return read_grid(name, reader, fields, batch)
    except csv.Error as error:
        raise Malformed(f"{name}, line {reader.line_num}: {error}. Check its quotation marks.") from None


def _quotes_close(text: str, separator: str) -> bool:
    """An open quotation would silently swallow every row after it."""
    if '"' not in text:
        return True
    try:
        *_, last = csv.reader(
            io.StringIO(f"{text}\nend", newline=""), delimiter=separator, skipinitialspace=True
        )
    except csv.Error:
        return False
    return last == ["end"]


def read_grid(name: str, grid: Iterable[Sequence[str]], fields: Fields, batch: Batch) -> bool:
    """Returns whether the grid had a header, and so was a roster."""
    rows = _filled(grid)
    opening = list(islice(rows, _HEADER_WITHIN))
    senses = [min(2, _sense(cells, fields)) for _, cells in opening]
    if not any(senses):
        return False
    header_at = senses.index(max(senses))
    layout = _Layout(name, opening[header_at], fields, batch)
    for body in (opening[header_at + 1 :], rows):
        for number, cells in body:
            layout.read(number, cells)
    return True


def _filled(grid: Iterable[Sequence[str]]) -> Iterator[Numbered]:
    """The rows that are not empty. One more cell stands for all that lie past the limit."""
    for number, row in enumerate(grid, 1):
        if any(row) and "".join(row).strip():
            beyond = ["…"] if any(row[limits.COLUMNS :]) else []
            yield number, [cell.strip() for cell in row[: limits.COLUMNS]] + beyond


def _field_for(heading: str, fields: Fields) -> Field | None:
    if len(heading) > limits.NAME_LENGTH:
        return None
    if both := re.fullmatch(r"(.+)\((.+)\)", heading):  # as in "Strength (STR)"
        long, short = (fields.get(key_form(part)) for part in both.groups())
        if long and long is short:
            return long
    letters = key_form(heading).replace("_", "")  # so that "MaxHP" is "Max HP"
    return next((field for spelling, field in fields.items() if spelling.replace("_", "") == letters), None)


def _sense(cells: list[str], fields: Fields) -> int:
    """How much a row looks like a header: its known columns, if the name is one."""
    keys = {field.key for cell in cells if (field := _field_for(cell, fields))}
    return len(keys) if "name" in keys else 0


class _Column(NamedTuple):
    place: str  # as a fault names it
    heading: str
    field: Field | None

    @property
    def key(self) -> str:
        return self.field.key if self.field else ""

    @property
    def is_status(self) -> bool:
        """An export has the status for people to read. It follows from the numbers, so it is only checked."""
        return self.heading.lower() == "status"

    def fault_in(self, cell: str) -> str | None:
        if _SPREADSHEET_ERROR.fullmatch(cell):
            return f"holds the error {cell}. Mend the formula, or type the value."
        if self.field and self.field.out_of and _DATE.fullmatch(cell):
            return f"is the date {cell}. Format the column as text, and type it like 9/26 again."
        if cell.startswith(FRACTION):
            return (
                f"is a fraction, which the spreadsheet keeps only as {cell.removeprefix(FRACTION)}. "
                "Format the column as text, and type it like 9/26 again."
            )
        return None

    def applies_to(self, family: str) -> bool:
        return bool(self.field and (not family or not self.field.families or family in self.field.families))


class _Layout:
    """What one header says about the rows below it."""

    def __init__(self, name: str, header: Numbered, fields: Fields, batch: Batch) -> None:
        number, self._headings = header
        self._name, self._batch = name, batch
        if len(self._headings) > limits.COLUMNS:
            raise OverLimit(f"{name} has over {limits.COLUMNS} columns. Delete those that are not needed.")
        self._columns = [
            _Column(_place(at, heading), heading, _field_for(heading, fields))
            for at, heading in enumerate(self._headings)
        ]
        self._places: dict[str, str] = {}
        for column in self._columns:
            if column.key and (first := self._places.setdefault(column.key, column.place)) != column.place:
                self._fault(number, column.place, f"means the same as {first}. Rename or delete one of them.")
        if unknown := [
            one.heading for one in self._columns if one.heading and not (one.key or one.is_status)
        ]:
            batch.remarks.append(f"In {name}, {listed(map(quoted, unknown))} went to the notes")

    def _fault(self, number: int, place: str, message: str) -> None:
        self._batch.faults.append(f"{self._name}, row {number}, {place}: {message}")

    def read(self, number: int, row: list[str]) -> None:
        if row == self._headings:  # repeated, as at the top of a printed page
            return
        if any(row[len(self._columns) :]):
            advice = "lies past the header. Put quotes round text with separators in it."
            self._fault(number, _place(len(self._columns)), advice)
        filled = [
            (column, _unguarded(cell))
            for column, cell in zip(self._columns, row, strict=False)
            if cell and (cell not in _NOTHING or column.key in _WORDS)
        ]
        family = next((cell.lower() for column, cell in filled if column.key == "family"), "")
        cells, notes, status = {}, [], ""
        for column, cell in filled:
            if not (column.applies_to(family) and column.field and column.field.out_of):
                cell = cell.removeprefix(FRACTION)
            if column.is_status and cell.lower() in BEST_TO_WORST:
                status = cell.lower()
            elif not column.applies_to(family):
                notes.append(f"{column.heading}: {cell}" if column.heading else cell)
            elif fault := column.fault_in(cell):
                self._fault(number, column.place, fault)
            else:
                cells[column.key] = cell if column.key in _WORDS else _in_plain_digits(cell)

        source = f"{self._name}, row {number}"
        if cells.get("name", "").lower().rstrip(":") in _TOTALS and not status:
            self._batch.faults.append(f"{source}: looks like a row of totals. Delete it.")
            return
        if notes:
            cells["notes"] = "\n".join(filter(None, [cells.get("notes"), *notes]))
        bare = len(filled) == 1 < len(self._places)
        warnings = (f"has only a name in row {number}; if that is a heading, remove it",) if bare else ()
        self._batch.add(Row(source, cells, self._places, warnings, status))


def _place(at: int, heading: str = "") -> str:
    return f"column {_letters(at)}" + (f" ({heading})" if heading else "")


def _letters(at: int) -> str:
    earlier, letter = divmod(at, 26)
    return (_letters(earlier - 1) if earlier else "") + chr(ord("A") + letter)


def _unguarded(cell: str) -> str:
    """Without the apostrophe that keeps text from being a formula."""
    return cell[1:] if cell.startswith("'") and FORMULA_START.match(cell) else cell


def _in_plain_digits(cell: str) -> str:
    """4.0E+01 is 40. But 1.2E+06 may have been rounded for show, so it is left to be refused."""
    match = re.fullmatch(r"-?[0-9](?:\.([0-9]+))?[eE]\+?([0-9]{1,2})", cell)
    return f"{Decimal(cell):f}" if match and int(match[2]) <= len(match[1] or "") else cell
