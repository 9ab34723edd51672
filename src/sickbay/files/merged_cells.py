"""A merged cell keeps its value in its first corner. This gives the value to the cells it was meant for."""

from itertools import pairwise

from sickbay.core.common_fields import NAME
from sickbay.core.fields import key_form
from sickbay.files.workbook_checks import Allowance, Area

Grid = list[list[str]]
_MOST_HEADER_ROWS = 4


def unmerge(grid: Grid, merges: list[Area], allowance: Allowance) -> list[str]:
    """Changes the grid. Returns the section headings that it took out from among the characters."""
    merges = _within(grid, merges, allowance)
    if not merges:
        return []
    alone_in_row = {at for at, row in enumerate(grid) if len(row) - row.count("") == 1}
    banners = {merge.top: merge for merge in merges if len(merge.columns) > 1 and merge.top in alone_in_row}

    named = [at for at, row in enumerate(grid) if any(map(_is_name_heading, row))]
    if not named:
        return []
    header_at = next((at for at in named if at not in banners), named[0])
    # A value that is just as wide as its heading only fills a wide column.
    wide_columns = {merge.columns for merge in merges if merge.top == header_at}

    sections = []
    for at, banner in banners.items():
        if at > header_at and banner.columns not in wide_columns:
            sections.append(grid[at][banner.left])
            grid[at][banner.left] = ""
        elif at < header_at:  # a title
            grid[at][banner.left] = ""

    merges = [merge for merge in merges if merge.bottom > header_at and grid[merge.top][merge.left]]
    headers = {merge.rows for merge in merges if _is_name_heading(grid[merge.top][merge.left])}
    _spread(grid, merges, header_at, allowance)
    for rows in headers:
        if len(rows) <= _MOST_HEADER_ROWS:
            _flatten_header(grid, rows)
    return sections


def _within(grid: Grid, merges: list[Area], allowance: Allowance) -> list[Area]:
    """The merges that start in the grid, cut to its height, and cleared of the values that they hide."""
    kept = []
    for merge in merges:
        if merge.top >= len(grid) or merge.left >= len(grid[0]):
            continue
        merge = merge._replace(bottom=min(merge.bottom, len(grid)))
        columns = range(merge.left, min(merge.right, len(grid[0])))
        allowance.take_cells(len(merge.rows) * len(columns))
        value = grid[merge.top][merge.left]
        for row in merge.rows:
            for column in columns:
                grid[row][column] = ""
        grid[merge.top][merge.left] = value
        if value:
            kept.append(merge)
    return kept


def _is_name_heading(cell: str) -> bool:
    return bool(cell) and key_form(cell) in (NAME.key, *NAME.aliases)


def _spread(grid: Grid, merges: list[Area], header_at: int, allowance: Allowance) -> None:
    # A row or column with no value of its own is only there to give its neighbour room.
    used_rows = {at for at, row in enumerate(grid) if any(row)}
    used_columns = {at for row in grid[header_at:] for at, cell in enumerate(row) if cell}
    for merge in merges:
        value = grid[merge.top][merge.left]
        rows = used_rows.intersection(merge.rows)
        columns = used_columns.intersection(merge.columns[: len(grid[0]) - merge.left])
        allowance.take_letters(len(value) * len(rows) * len(columns))
        for row in rows:
            for column in columns:
                grid[row][column] = value


def _flatten_header(grid: Grid, rows: range) -> None:
    """Where Name stands beside "Scores" over "CON" and "DEX", each column's lowest heading counts."""
    for upper, lower in pairwise(rows):
        grid[lower] = [below or above for above, below in zip(grid[upper], grid[lower], strict=True)]
        grid[upper] = [""] * len(grid[upper])
