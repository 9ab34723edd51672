"""XLSX and ODS. Calamine reads the cells, once a survey has found it safe to."""

import io
import zlib
from xml.etree.ElementTree import ParseError
from zipfile import BadZipFile, ZipFile

from python_calamine import CalamineError, CalamineWorkbook

from sickbay.core.errors import Malformed
from sickbay.core.fields import written
from sickbay.files.sources import Source
from sickbay.files.survey import survey

Grid = list[list[str]]
_UNREADABLE = (
    BadZipFile, CalamineError, ParseError, zlib.error,
    EOFError, LookupError, OSError, RuntimeError, ValueError,
)  # fmt: skip


def is_workbook(source: Source) -> bool:
    return source.content.startswith(b"PK\3\4")


def sheets(source: Source) -> dict[str, Grid]:
    try:
        with ZipFile(io.BytesIO(source.content)) as archive:
            errors = survey(source.name, archive)
        workbook = CalamineWorkbook.from_filelike(io.BytesIO(source.content))
        grids = {name: _grid(workbook, name) for name in workbook.sheet_names}
    except _UNREADABLE:
        raise Malformed(
            f"{source.name} is damaged, or is not an XLSX or ODS workbook. Save it again."
        ) from None
    for cell in errors:
        grid = grids.get(cell.sheet, [])
        if cell.row < len(grid) and cell.column < len(grid[cell.row]):
            grid[cell.row][cell.column] = cell.error
    return grids


def _grid(workbook: CalamineWorkbook, name: str) -> Grid:
    rows = workbook.get_sheet_by_name(name).to_python(skip_empty_area=False)
    return [[written(cell) for cell in row] for row in rows]
