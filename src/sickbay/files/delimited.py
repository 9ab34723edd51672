"""A table kept as text, with separators, labels or in Markdown, becomes a grid of cells."""

import csv
import io
import re
from collections.abc import Iterator
from contextlib import suppress
from itertools import pairwise
from typing import TYPE_CHECKING

from sickbay.core import limits
from sickbay.core.errors import Malformed, OverLimit
from sickbay.core.rows import Batch
from sickbay.files import markdown, strangers
from sickbay.files.spreadsheets import Fields, Grid, best_sense, read_grid

if TYPE_CHECKING:
    from _csv import Reader

_SPREADSHEET_SEPARATORS, _OTHER_SEPARATORS = ",;\t", "|:"
_OPENING = 100_000  # letters, within which the header lies
_MOST_TABLES = 1_000
_FENCE = re.compile(r"(?:`{3,}|~{3,})\s*[\w+-]*")
_LABELLED = re.compile(r"(?:[-*•] |:)?([^:]*):(.*)")


def read_delimited(name: str, text: str, fields: Fields, batch: Batch) -> bool:
    """Returns whether the text had a header, and so was a roster."""
    may_be_markdown = "|" in text or "```" in text or "~~~" in text
    loose = _outside_cells(text, fields) if may_be_markdown else []
    tables, fences = (
        markdown.tables(loose),
        [at for at, line in enumerate(loose) if _FENCE.fullmatch(line.strip())],
    )
    if len(tables) + len(fences) // 2 > _MOST_TABLES:
        raise OverLimit(
            f"{name} has over {_MOST_TABLES:,} tables and code blocks. Put the characters in one."
        )
    found = [read_grid(name, table, fields, batch, above) for above, table in tables]
    if not any(found):  # a sheet with bars may have a row of dashes, which only looks like a rule
        found = [
            read_grid(name, _grid(name, part, fields, above), fields, batch, above)
            for above, part in _fenced(text, fences)
        ]
    if any(found) and not all(found):
        batch.remarks.append(f"Skipped the parts of {name} that have no Name column")
    return any(found)


def _grid(name: str, text: str, fields: Fields, lines_above: int) -> Grid:
    loose = "".join(_outside_cells(_opening(text), fields))
    separator, sense = max(
        _best_separator(text, _SPREADSHEET_SEPARATORS, fields),
        _best_separator(loose, _OTHER_SEPARATORS, fields),
        key=lambda found: found[1],
    )
    is_labelled = best_sense(_labelled(loose), fields) >= max(2, sense + (separator != ":"))
    if is_labelled or separator == ":":
        strangers.refuse_nesting(name, _lines(text))
    if is_labelled:
        return _labelled(text)
    if separator == ":" and sense < 2:
        raise Malformed(
            f"{name} has colons, but does not show which words are headings. Save it as CSV, a row to each "
            "character."
        )
    if sense and not _quotes_close(text, separator):
        raise Malformed(f"{name} has a quotation mark that is never closed. Close it, or take it out.")
    return _separated(name, text, separator, lines_above)


def _opening(text: str) -> str:
    return text.lstrip("\n")[:_OPENING]


def _best_separator(text: str, among: str, fields: Fields) -> tuple[str, int]:
    """The one under which the header makes most sense, and how much."""
    senses = ((one, best_sense(_reader(_opening(text), one), fields)) for one in among)
    return max(senses, key=lambda found: found[1])


def _reader(text: str, separator: str) -> "Reader":
    csv.field_size_limit(max(csv.field_size_limit(), limits.ROSTER_FILE_BYTES))  # gear may be long
    return csv.reader(io.StringIO(text, newline=""), delimiter=separator, skipinitialspace=True)


def _lines(text: str) -> list[str]:
    """As the reader counts them: `splitlines` also breaks at marks that notes may hold."""
    return list(io.StringIO(text, newline=""))


def _separated(name: str, text: str, separator: str, lines_above: int) -> Iterator[list[str]]:
    reader = _reader(text, separator)
    try:
        yield from reader
    except csv.Error as error:
        line = lines_above + reader.line_num
        raise Malformed(f"{name}, line {line}: {error}. Check its quotation marks.") from None


def _labelled(text: str) -> Iterator[list[str]]:
    """Lines like `Name: Ann`. Only the first colon parts them, since notes may have more."""
    for line in _lines(text):
        if line.startswith(("//", "#", "=")):  # a comment or a title
            yield []
        else:
            match = _LABELLED.fullmatch(line.strip())
            yield list(match.groups()) if match else ["", line]


def _quotes_close(text: str, separator: str) -> bool:
    """An open quotation would silently swallow every row after it."""
    if '"' not in text:
        return True
    try:
        *_, last = _reader(f"{text}\nend", separator)
    except csv.Error:
        return False
    return last == ["end"]


def _outside_cells(text: str, fields: Fields) -> list[str]:
    """Its lines, left empty within a cell of several lines, where a table or a label is someone's notes."""
    lines, (separator, sense) = _lines(text), _best_separator(text, _SPREADSHEET_SEPARATORS, fields)
    reader, first = _reader(text if sense else "", separator), 0
    with suppress(csv.Error):  # which is told when the rows are read
        for _ in reader:
            if reader.line_num > first + 1:
                lines[first : reader.line_num] = [""] * (reader.line_num - first)
            first = reader.line_num
    return lines


def _fenced(text: str, fences: list[int]) -> list[tuple[int, str]]:
    """A chat puts code fences round a table, and prose round those. Each part, after how many lines."""
    if not fences:
        return [(0, text)]
    lines = _lines(text)
    spans = list(pairwise([-1, *fences, len(lines)]))
    if len(fences) % 2 == 0:  # else one was not copied, and there is no telling inside from outside
        spans = spans[1::2]
    return [(top + 1, part) for top, bottom in spans if (part := "".join(lines[top + 1 : bottom])).strip()]
