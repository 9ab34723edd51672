"""A table kept as text, with separators or in Markdown, becomes a grid of cells."""

import csv
import io
import re
from collections.abc import Iterator
from itertools import groupby

from sickbay.core.errors import Malformed
from sickbay.core.rows import Batch
from sickbay.files.spreadsheets import Fields, best_sense, read_grid

_SEPARATORS = ",;\t|:"
_FENCE = re.compile(r"^[ \t]*(?:```|~~~)[`~]*[ \t]*[\w+-]*[ \t]*(?=\r?$)", re.MULTILINE)
_RULE_UNDER_HEADER = re.compile(r"(?=.*\|)(?=.*-)[-|: \t]+")


def read_delimited(name: str, text: str, fields: Fields, batch: Batch) -> bool:
    """Returns whether the text had a header, and so was a roster."""
    if tables := list(_markdown_tables(text)):
        return sum(read_grid(name, table, fields, batch) for table in tables) > 0
    if _FENCE.match(text.lstrip()) or len(_FENCE.findall(_unquoted_part(text))) > 1:
        text = _inside_fences(text)

    # The separator is the one under which the header makes most sense.
    separator = max(_SEPARATORS, key=lambda one: best_sense(_reader(text[:100_000], one), fields))
    if not _quotes_close(text, separator):
        raise Malformed(f"{name} has a quotation mark that is never closed. Close it, or take it out.")
    reader = csv.reader(io.StringIO(text, newline=""), delimiter=separator, skipinitialspace=True)
    try:
        return read_grid(name, reader, fields, batch)
    except csv.Error as error:
        raise Malformed(f"{name}, line {reader.line_num}: {error}. Check its quotation marks.") from None


def _reader(text: str, separator: str) -> Iterator[list[str]]:
    return csv.reader(io.StringIO(text, newline=""), delimiter=separator, skipinitialspace=True)


def _quotes_close(text: str, separator: str) -> bool:
    """An open quotation would silently swallow every row after it."""
    if '"' not in text:
        return True
    try:
        *_, last = _reader(f"{text}\nend", separator)
    except csv.Error:
        return False
    return last == ["end"]


def _unquoted_part(text: str) -> str:
    """Up to the first quotation mark or header, after which a fence or a table may be someone's notes."""
    return text.partition('"')[0]


def _inside_fences(text: str) -> str:
    """A chat puts code fences round a table, and prose round those. Lines keep their numbers."""
    pieces = _FENCE.split(text)
    return "".join(piece if place % 2 else "\n" * piece.count("\n") for place, piece in enumerate(pieces))


def _markdown_tables(text: str) -> Iterator[list[list[str]]]:
    """Each table, below as many empty rows as keep its lines' numbers. The prose between is left out."""
    if "|" not in text or text.startswith("name,status,"):  # our own export, whose notes may hold a table
        return
    for _, block in groupby(enumerate(text.splitlines()), lambda line: "|" in line[1]):
        (first, header), *others = block
        if others and _RULE_UNDER_HEADER.fullmatch(others[0][1]) and "|" in header:
            yield [*[[]] * first, _cells(header), [], *(_cells(line) for _, line in others[1:])]


def _cells(line: str) -> list[str]:
    cells = re.split(r"(?<!\\)\|", line.strip().removeprefix("|"))
    plain = (re.sub(r"^(\*\*|__|\*|`)(.+)\1$", r"\2", cell.strip()) for cell in cells)
    return [re.sub(r"\\([^\w\s])", r"\1", re.sub(r"<br ?/?>", "\n", cell)) for cell in plain]
