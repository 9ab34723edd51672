"""XLSX and ODS. Calamine reads the cells, once the checks have found it safe to."""

import io
import os
import threading
import zlib
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from itertools import islice, product
from pathlib import Path
from xml.etree.ElementTree import ParseError
from zipfile import BadZipFile, ZipFile

from sickbay.core import limits
from sickbay.core.errors import FileProblem, Malformed
from sickbay.core.fields import written
from sickbay.core.words import count, listed, quoted
from sickbay.files.merged_cells import Grid, unmerge
from sickbay.files.sources import Source
from sickbay.files.workbook_checks import Allowance, Area, SheetDetails, Shown, check

# Comes before the number of a cell that may have been typed as 26/26, which nothing can now tell from 1.
FRACTION = "#FRACTION?"

_UNREADABLE = (
    BadZipFile, ParseError, zlib.error,
    EOFError, LookupError, OSError, OverflowError, RuntimeError, ValueError,
)  # fmt: skip
_MOST_NAMED = 10
_STANDARD_ERROR = 2
_standard_error_lock = threading.Lock()


def is_workbook(source: Source) -> bool:
    return source.content.startswith(b"PK\3\4")


def sheets(source: Source, remarks: list[str]) -> dict[str, Grid]:
    """The visible sheets that hold anything. What the referee might not expect goes into `remarks`."""
    try:
        with ZipFile(io.BytesIO(source.content)) as archive:
            details = check(source.name, archive)
        grids, hidden = _read(source, details)
    except _UNREADABLE:
        raise Malformed(
            f"{source.name} is damaged, or is not an XLSX or ODS workbook. Save it again."
        ) from None

    grids = {name: grid for name, grid in grids.items() if grid}
    if hidden and not grids:
        raise Malformed(f"{source.name} has only hidden sheets: {_some(hidden)}. Unhide the one to import.")
    if hidden:
        remarks.append(f"Skipped {count(len(hidden), 'hidden sheet')} in {source.name}: {_some(hidden)}")
    allowance = Allowance(source.name)
    for name, grid in grids.items():
        title = f"{source.name}, sheet {name}" if len(grids) > 1 else source.name
        if unseen := _hidden_lines(grid, details[name]):
            remarks.append(f"In {title}, {listed(unseen)} went in with the rest")
        if sections := unmerge(grid, details[name].merges, allowance):
            remarks.append(f"Skipped {count(len(sections), 'merged heading')} in {title}: {_some(sections)}")
    return grids


def _read(source: Source, details: dict[str, SheetDetails]) -> tuple[dict[str, Grid], list[str]]:
    """The visible sheets, and the names of the hidden ones."""
    try:
        # Not at the top: it fails to load on some Windows set-ups, which can still read other files.
        from python_calamine import CalamineError, CalamineWorkbook, SheetVisibleEnum
    except ImportError as error:
        raise FileProblem(
            f"{source.name} is a workbook, and python-calamine, which reads those, does not load on this "
            f"computer ({error}). Save the sheet as CSV, or reinstall python-calamine."
        ) from None

    grids, hidden = {}, []
    with _failures_as_value_errors(CalamineError):
        workbook = CalamineWorkbook.from_filelike(io.BytesIO(source.content))
        for sheet in workbook.sheets_metadata:
            if sheet.visible == SheetVisibleEnum.Visible:
                values = workbook.get_sheet_by_name(sheet.name).to_python(skip_empty_area=False)
                grids[sheet.name] = _as_text(values, details[sheet.name])
            else:
                hidden.append(sheet.name)
    return grids, hidden


@contextmanager
def _failures_as_value_errors(failure: type[Exception]) -> Iterator[None]:
    try:
        with _standard_error_muted():
            yield
    except BaseException as error:
        # A panic in Rust comes as a BaseException, of a class that cannot be imported.
        if isinstance(error, failure) or type(error).__name__ == "PanicException":
            raise ValueError from error
        raise


@contextmanager
def _standard_error_muted() -> Iterator[None]:
    """Rust reports a panic straight to the file descriptor, which all our threads share."""
    with _standard_error_lock, ExitStack() as undo:
        with suppress(OSError):  # a program without a console has none to mute
            original = os.dup(_STANDARD_ERROR)
            undo.callback(os.close, original)
            undo.callback(os.dup2, original, _STANDARD_ERROR)
            with Path(os.devnull).open("wb") as nowhere:
                os.dup2(nowhere.fileno(), _STANDARD_ERROR)
        yield


def _as_text(values: Sequence[Sequence[object]], details: SheetDetails) -> Grid:
    grid = [[written(value) for value in row] for row in values]
    for area, shown in details.numbers:
        for row, column in _places(area, grid):
            value = values[row][column]
            if isinstance(value, int | float) and not isinstance(value, bool):
                is_fraction = shown is Shown.FRACTION
                grid[row][column] = FRACTION + written(value) if is_fraction else f"{written(value * 100)}%"
    if details.errors:  # which may lie past the last value, where calamine stops
        width = max([details.width, *map(len, grid)])
        grid += [[] for _ in range(details.height - len(grid))]
        for line in grid:
            line += [""] * (width - len(line))
    for area, error in details.errors:
        for row, column in _places(area, grid):
            grid[row][column] = error
    return grid


def _places(area: Area, grid: Grid) -> Iterator[tuple[int, int]]:
    width = len(grid[0]) if grid else 0
    return product(range(len(grid))[area.top : area.bottom], range(width)[area.left : area.right])


def _hidden_lines(grid: Grid, details: SheetDetails) -> list[str]:
    """Hidden rows and columns are read like any other, since a filter hides those that it does not match."""
    if not (details.hidden_rows or details.hidden_columns):
        return []
    filled_rows = [any(row) for row in grid]
    filled_columns = [any(column) for column in islice(zip(*grid, strict=True), limits.COLUMNS)]
    hidden = {
        "hidden row": sum(sum(filled_rows[run.start : run.stop]) for run in details.hidden_rows),
        "hidden column": sum(sum(filled_columns[run.start : run.stop]) for run in details.hidden_columns),
    }
    return [count(number, noun) for noun, number in hidden.items() if number]


def _some(texts: list[str]) -> str:
    named = [quoted(text) for text in texts[:_MOST_NAMED]]
    if len(texts) > _MOST_NAMED:
        named.append(f"{len(texts) - _MOST_NAMED:,} more")
    return listed(named)
