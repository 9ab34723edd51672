"""A grid of cells, as a referee lays it out, becomes rows of our keys."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from decimal import Decimal
from itertools import chain, islice, pairwise, zip_longest
from typing import NamedTuple

from sickbay.core import limits
from sickbay.core.amounts import has_dice, parse_dice
from sickbay.core.errors import Malformed, OverLimit, SickbayError
from sickbay.core.fields import NOTHING, Field, key_form
from sickbay.core.rows import Batch, Row
from sickbay.core.words import fold, listed, quoted
from sickbay.files.species import Species
from sickbay.files.workbooks import FRACTION

Fields = Mapping[str, Field]
Grid = Iterable[Sequence[str]]
Numbered = tuple[int, list[str]]

FORMULA_START = re.compile(r"'*[=+\-@\t\r]")
_HEADER_WITHIN = 50  # rows that are not empty
_LISTS = ("weapons", "effects")
_TOTALS = ("total", "totals", "sum", "average")
_CORNER = re.compile(r"|(?:stat|score|attribute|characteristic)s?|abilit(?:y|ies)")
_DATE = re.compile(r"[0-9]{4}-[0-9]{2}-[0-9]{2}.*|[0-9]{1,2}[-. ]+[A-Za-z]{3}|[A-Za-z]{3}[-. ]+[0-9]{1,2}")
_SPREADSHEET_ERROR = re.compile(r"#[A-Z/0]+[!?]|#N/A|Err:[0-9]+")


def read_grid(name: str, grid: Grid, fields: Fields, batch: Batch, lines_above: int = 0) -> bool:
    """Returns whether the grid had a header, and so was a roster."""
    rows = _filled(grid, lines_above)
    opening = list(islice(rows, _HEADER_WITHIN))
    senses = [_sense(cells, fields) for _, cells in opening]
    across = max(senses, default=0)
    down, key_column = _sense_down(opening, fields, needs_name=across > 0)
    if down - 1 == across > 1:  # as when a character is called Dex
        raise Malformed(
            f"{name} has headings both along the top and down the side, so it may have a character to a row "
            "or to a column. Rename anyone whose name is also a heading."
        )
    if down > across:
        _read_columns(name, list(chain(opening, rows)), key_column, fields, batch)
    elif across:
        header_at = next(at for at, sense in enumerate(senses) if sense >= min(2, across))
        number, headings = opening[header_at]
        _refuse_scores_as_names(name, headings, opening[header_at + 1 :], fields)
        places = [f"column {_letters(at)}" for at in range(len(headings) + 1)]
        layout = _Layout(name, f"row {number}", headings, places, fields, batch)
        for number, cells in chain(opening[header_at + 1 :], rows):
            layout.read(f"row {number}", cells)
    return bool(down or across)


def best_sense(grid: Grid, fields: Fields) -> int:
    """How many keys its header has, whether that runs across or down."""
    opening = list(islice(_filled(grid), _HEADER_WITHIN))
    return max([_sense_down(opening, fields)[0], *(_sense(cells, fields) for _, cells in opening)])


def _refuse_scores_as_names(name: str, headings: list[str], rows: list[Numbered], fields: Fields) -> None:
    """Headings down the side are looked for only on the left, and elsewhere would pass for characters."""
    keys = [field.key if (field := _field_for(heading, fields)) else "" for heading in headings]
    at = keys.index("name")
    below = (_field_for(cells[at], fields) for _, cells in rows if cells[at:])
    if len({field.key for field in below if field and field.group == "Scores"}) > len(set(keys) - {""}):
        raise Malformed(
            f"{name} has its headings down column {_letters(at)}. Move them to column A, with the characters "
            "to their right."
        )


def _read_columns(name: str, rows: list[Numbered], key_column: int, fields: Fields, batch: Batch) -> None:
    """One character to a column. Each row of names begins a block of its own."""
    if any(len(row) > limits.COLUMNS for _, row in rows):
        raise _too_wide(name)
    rows = [(number, row[key_column:]) for number, row in rows if any(row[key_column + 1 :])]
    for block in _blocks(name, rows, fields):
        headings, *characters = map(list, zip_longest(*(cells for _, cells in block), fillvalue=""))
        places = [f"row {number}" for number, _ in block]
        layout = _Layout(name, f"column {_letters(key_column)}", headings, places, fields, batch)
        for at, cells in enumerate(characters, key_column + 1):
            if any(cells):
                layout.read(f"column {_letters(at)}", cells)


def _blocks(name: str, rows: list[Numbered], fields: Fields) -> list[list[Numbered]]:
    """Each begins with its row of names."""
    keys = [field.key if (field := _field_for(cells[0], fields)) else "" for _, cells in rows]
    first_key = next((at for at, key in enumerate(keys) if key), 0)
    corners = [at for at in range(first_key) if _CORNER.fullmatch(key_form(rows[at][1][0]))]
    starts = [at for at, key in enumerate(keys) if key == "name"] or corners[-1:]
    if not starts or (len(starts) > 1 and first_key < starts[0]):
        raise Malformed(
            f"{name} seems to have one character to a column, but row {rows[first_key][0]} has no row of "
            "names above it. Add one that begins with Name."
        )
    blocks = [rows[start:end] for start, end in pairwise([*starts, len(rows)])]
    for block in blocks:
        number, (_, *names) = block[0]
        block[0] = number, ["Name", *names]
    if len(blocks) == 1:  # a row above the names is theirs too, unless it is a title
        for key, (number, (heading, *cells)) in zip(keys, rows[: starts[0]], strict=False):
            if key or (_taken(cells) == _taken(names) and not _CORNER.fullmatch(key_form(heading))):
                blocks[0].append((number, [heading, *cells]))
    return blocks


def _taken(cells: list[str]) -> list[int]:
    return [at for at, cell in enumerate(cells) if cell]


def _filled(grid: Grid, lines_above: int = 0) -> Iterator[Numbered]:
    """The rows that are not empty. One more cell stands for all that lie past the limit."""
    for number, row in enumerate(grid, lines_above + 1):
        if any(row) and "".join(row).strip():
            beyond = ["…"] if any(row[limits.COLUMNS :]) else []
            yield number, [cell.strip() for cell in row[: limits.COLUMNS]] + beyond


def _field_for(heading: str, fields: Fields) -> Field | None:
    if not heading or len(heading) > limits.NAME_LENGTH:
        return None
    heading = fold(heading)
    if both := re.fullmatch(r"(.+)\((.+)\)", heading):  # as in "Strength (STR)"
        long, short = (fields.get(key_form(part)) for part in both.groups())
        if long and long is short:
            return long
    letters = key_form(heading).replace("_", "")  # so that "MaxHP" is "Max HP"
    spelled = (field for spelling, field in fields.items() if spelling.replace("_", "") == letters)
    return next((field for field in spelled if letters not in field.typed_as), None)


def _sense(cells: list[str], fields: Fields) -> int:
    """How much a row looks like a header: its known columns, if the name is one."""
    keys = {field.key for cell in cells if (field := _field_for(cell, fields))}
    return len(keys) if "name" in keys else 0


def _sense_down(opening: list[Numbered], fields: Fields, *, needs_name: bool = False) -> tuple[int, int]:
    """How much one of the first columns looks like a header, and which: its keys with values beside them."""

    def sense(at: int) -> int:
        rows = [cells[at:] for _, cells in opening if any(cells[at + 1 :])]
        beside = [(field, cells) for heading, *cells in rows if (field := _field_for(heading, fields))]
        # Two scores down the side are no names, even if what stands beside them cannot be read.
        if len({field.key for field, _ in beside if field.group == "Scores"}) < 2:
            beside = [(field, cells) for field, cells in beside if any(fits(field, cell) for cell in cells)]
        keys = {field.key for field, _ in beside}
        if needs_name and "name" not in keys:  # a roster's own column, such as each one's best score
            return 0
        return len(keys) if len(keys) > 1 or (keys - {"name"} and opening[0][1][at:][:1] == [""]) else 0

    return max(((sense(at), at) for at in range(4)), key=lambda found: found[0])


def fits(field: Field, cell: str) -> bool:
    with suppress(SickbayError):
        score = cell.partition("/")[0].strip() if field.out_of else cell
        is_figure = (field.rollable and has_dice(cell)) or cell.startswith(FRACTION)
        return bool(cell) and (is_figure or field.read(score) is not None or field.or_notes)
    return False


def _always_fits(field: Field, cell: str) -> bool:
    """However its dice fall, if it has any."""
    with suppress(SickbayError):
        dice = parse_dice(cell) if field.rollable and has_dice(cell) else None
        for text in (str(dice.lowest), str(dice.highest)) if dice else (_in_plain_digits(cell),):
            field.read(text)
        return True
    return False


class _Column(NamedTuple):
    """A key's cells, which in a sheet with one character to a column are really a row."""

    place: str  # as a fault names it
    heading: str
    field: Field | None

    @property
    def key(self) -> str:
        return self.field.key if self.field else ""

    @property
    def has_words(self) -> bool:
        return bool(self.field and self.field.words)

    @property
    def is_status(self) -> bool:
        """An export has the status for people to read. It follows from the numbers, so it is only checked."""
        return self.heading.lower() == "status"

    @property
    def gives_way(self) -> bool:
        """Whether its heading has other uses, so that it may stand beside another with the same key."""
        return bool(self.field and (self.field.group in ("Fight", "Medicine") or self.field.gives_way))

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

    def choice(self, cell: str) -> str:
        """As its field will read it, however it is spelled."""
        return str(self.field.read(cell)) if self.field and fits(self.field, cell) else cell

    def is_for(self, family: str) -> bool:
        """Where no family is given, another family's key is a slip, unless its heading has other uses."""
        families = self.field.families if self.field else ()
        return not families or family in families or not (family or self.gives_way)

    def takes(self, cell: str, family: str) -> bool:
        if not (field := self.field) or not self.is_for(family):
            return False
        if self.gives_way:
            return not _SPREADSHEET_ERROR.fullmatch(cell) and _always_fits(field, cell)
        return not field.or_notes or bool(family and field.families) or fits(field, cell)


Filled = list[tuple[_Column, str]]


class _Layout:
    """What one header says about the characters that follow it."""

    def __init__(
        self, name: str, where: str, headings: list[str], places: list[str], fields: Fields, batch: Batch
    ) -> None:
        self._name, self._headings, self._batch, self._past_the_header = name, headings, batch, places[-1]
        if len(headings) > limits.COLUMNS:
            raise _too_wide(name)
        self._columns = [
            _Column(f"{place} ({heading})" if heading else place, heading, _field_for(heading, fields))
            for place, heading in zip(places, headings, strict=False)
        ]
        self._places: dict[str, str] = {}
        self._strays: set[str] = set()
        for column in self._columns:
            first = self._places.setdefault(column.key, column.place) if column.key else column.place
            if first != column.place and not column.gives_way:
                self._fault(where, column.place, f"means the same as {first}. Rename or delete one of them.")
        self._species = Species(fields, [one.key or one.heading for one in self._columns])
        unknown = [one.heading for one in self._columns if one.heading and not (one.key or one.is_status)]
        if unknown := [heading for heading in unknown if heading not in self._species.headings]:
            batch.remarks.append(
                f"In {name}, {listed(map(quoted, dict.fromkeys(unknown)))} went to the notes"
            )

    def _fault(self, where: str, place: str, message: str) -> None:
        self._batch.faults.append(f"{self._name}, {where}, {place}: {message}")

    def _remark_on_stray(self, column: _Column, cell: str, family: str) -> None:
        """A known heading looks as if it were read: an anthro's Age Suffix of months, say."""
        if not (column.field or column.heading in self._species.headings) or column.place in self._strays:
            return
        self._strays.add(column.place)
        if column.field and column.field.families and family not in column.field.families:
            owners = listed(f"{family}s" for family in column.field.families)
            what = f"{quoted(column.heading)} is for {owners} only, and went to others' notes"
        else:
            what = f"{quoted(cell)} under {quoted(column.heading)} went to the notes, as did any like it"
        self._batch.remarks.append(f"In {self._name}, {what}")

    def _take_species(self, filled: Filled) -> tuple[dict[str, str], Filled, tuple[str, ...]]:
        """The keys that it gives, the cells still to be read, and any warning."""
        found, used, warnings = self._species.read({one.key or one.heading: cell for one, cell in filled})
        return found, [pair for pair in filled if (pair[0].key or pair[0].heading) not in used], warnings

    def read(self, where: str, row: list[str]) -> None:
        if row == self._headings:  # repeated, as at the top of a printed page
            return
        if any(row[len(self._columns) :]):
            advice = "lies past the header. Put quotes round text with separators in it."
            self._fault(where, self._past_the_header, advice)
        filled = [
            (column, _unguarded(cell))
            for column, cell in zip(self._columns, row, strict=False)
            if cell and (cell not in NOTHING or column.has_words)
        ]
        cells, filled, warnings = self._take_species(filled)
        family = next((column.choice(cell) for column, cell in filled if column.key == "family"), "")
        family = family or cells.get("family", "")
        status = next((cell for column, cell in filled if column.is_status), "")
        notes = []
        for column, cell in filled:
            if not (column.field and column.field.out_of):
                cell = cell.removeprefix(FRACTION)
            if column.is_status:
                continue
            if column.key in _LISTS and column.key in cells:
                # The first column's goes last, which is in her hand.
                cells[column.key] = f"{cell}; {cells[column.key]}"
            elif column.key in cells or not column.takes(cell, family):
                notes.append((column.heading, cell))
                self._remark_on_stray(column, cell, family)
            elif status and column.has_words:  # an export's text is as it was typed, even "#N/A"
                cells[column.key] = cell
            elif fault := column.fault_in(cell):
                self._fault(where, column.place, fault)
            else:
                cells[column.key] = cell if column.has_words else _in_plain_digits(cell)

        source = f"{self._name}, {where}"
        if cells.get("name", "").lower().rstrip(":") in _TOTALS and not status:
            self._batch.faults.append(f"{source}: looks like a {where.split()[0]} of totals. Delete it.")
            return
        if len(filled) == 1 < len(self._places) and len(cells) < 2:
            warnings += (f"has only a name in {where}; if that is a heading, remove it",)
        self._batch.add(Row(source, cells, self._places, warnings, status, tuple(notes)))


def _too_wide(name: str) -> OverLimit:
    return OverLimit(
        f"{name} has over {limits.COLUMNS} columns or headings. Delete those that are not needed."
    )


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
