"""A grid of cells, as a referee lays it out, becomes rows of our keys."""

import csv
import io
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import islice

from sickbay.campaign.actions.importing import Row
from sickbay.core import limits
from sickbay.core.character import BEST_TO_WORST
from sickbay.core.errors import Malformed, OverLimit
from sickbay.core.fields import Field, key_form
from sickbay.core.words import listed, quoted
from sickbay.files.batch import Batch

Fields = Mapping[str, Field]
Numbered = tuple[int, list[str]]

FORMULA_START = re.compile(r"'*[=+\-@\t\r]")
_HEADER_WITHIN = 50  # rows that are not empty
_NOTHING = {"-", "--", "–", "—", "n/a", "N/A"}
_WORDS = ("name", "notes", "epitaph", "gift", "cause")
_DATE = re.compile(r"[0-9]{4}-[0-9]{2}-[0-9]{2}.*|[0-9]{1,2}[-. ]+[A-Za-z]{3}|[A-Za-z]{3}[-. ]+[0-9]{1,2}")
_SPREADSHEET_ERROR = re.compile(r"#[A-Z/0]+[!?]|#N/A|Err:[0-9]+")


def column_letters(place: int) -> str:
    earlier, letter = divmod(place, 26)
    return (column_letters(earlier - 1) if earlier else "") + chr(ord("A") + letter)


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
    for number, row in enumerate(grid, 1):
        if any(row) and "".join(row).strip():
            yield (
                number,
                [cell.strip() for cell in row[: limits.COLUMNS]]
                + (["…"] if any(row[limits.COLUMNS :]) else []),
            )


def _field_for(heading: str, fields: Fields) -> Field | None:
    if len(heading) > limits.NAME_LENGTH:
        return None
    if both := re.fullmatch(r"(.+)\((.+)\)", heading):  # as in "Strength (STR)"
        long, short = (fields.get(key_form(part)) for part in both.groups())
        if long and long is short:
            return long
    return fields.get(key_form(heading)) or fields.get(
        key_form(re.sub("(?<=[a-zA-Z])(?=M[a-z])", " ", heading))
    )


def _sense(cells: list[str], fields: Fields) -> int:
    keys = {field.key for cell in cells if (field := _field_for(cell, fields))}
    return len(keys) if "name" in keys else 0


class _Layout:
    """What one header says about the rows below it."""

    def __init__(self, name: str, header: Numbered, fields: Fields, batch: Batch) -> None:
        number, self._headings = header
        self._name, self._batch = name, batch
        if len(self._headings) > limits.COLUMNS:
            raise OverLimit(f"{name} has over {limits.COLUMNS} columns. Delete those that are not needed.")
        self._fields = [_field_for(heading, fields) for heading in self._headings]
        self._columns: dict[str, str] = {}
        for place, field in enumerate(self._fields):
            if field and (first := self._columns.setdefault(field.key, self._column(place))) != self._column(
                place
            ):
                self._fault(number, place, f"means the same as {first}. Rename or delete one of them.")
        unknown = [
            quoted(text)
            for text, field in zip(self._headings, self._fields, strict=True)
            if text and not field
        ]
        if unknown := [text for text in unknown if text.lower() != '"status"']:
            batch.remarks.append(f"In {name}, {listed(unknown)} went to the notes")

    def _column(self, place: int) -> str:
        heading = self._headings[place] if place < len(self._headings) else ""
        return f"column {column_letters(place)}" + (f" ({heading})" if heading else "")

    def _fault(self, number: int, place: int, message: str) -> None:
        self._batch.faults.append(f"{self._name}, row {number}, {self._column(place)}: {message}")

    def read(self, number: int, row: list[str]) -> None:
        if row == self._headings:  # repeated, as at the top of a printed page
            return
        if any(row[len(self._headings) :]):
            self._fault(
                number,
                len(self._headings),
                "lies past the header. Put quotes round text with separators in it.",
            )
        family = next(
            (
                cell.lower()
                for field, cell in zip(self._fields, row, strict=False)
                if field and field.key == "family"
            ),
            "",
        )
        cells, notes, status = {}, [], ""
        for place, (heading, field, cell) in enumerate(zip(self._headings, self._fields, row, strict=False)):
            if not cell or (cell in _NOTHING and not (field and field.key in _WORDS)):
                continue
            if cell.startswith("'") and FORMULA_START.match(
                cell
            ):  # the mark that keeps text from being a formula
                cell = cell[1:]
            if not field and heading.lower() == "status" and cell.lower() in BEST_TO_WORST:
                status = cell.lower()
            elif not field or (family and field.families and family not in field.families):
                notes.append(f"{heading}: {cell}" if heading else cell)
            elif _SPREADSHEET_ERROR.fullmatch(cell):
                self._fault(number, place, f"holds the error {cell}. Mend the formula, or type the value.")
            elif field.out_of and _DATE.fullmatch(cell):
                self._fault(
                    number,
                    place,
                    f"is the date {cell}. Format the column as text, and type it like 9/26 again.",
                )
            else:
                cells[field.key] = cell
        if cells.get("name", "").lower().rstrip(":") in ("total", "totals", "sum", "average"):
            self._batch.faults.append(f"{self._name}, row {number}: looks like a row of totals. Delete it.")
            return
        bare = len(cells) == 1 and not notes and len(self._columns) > 1
        if notes:
            cells["notes"] = "\n".join(filter(None, [cells.get("notes"), *notes]))
        warnings = (f"has only a name in row {number}; if that is a heading, remove it",) if bare else ()
        self._batch.add(Row(f"{self._name}, row {number}", cells, self._columns, warnings, status))
