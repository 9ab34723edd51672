"""The tables of a Markdown page, without the prose around them."""

import re
from collections.abc import Iterator
from itertools import chain, repeat

from sickbay.core.words import with_plain_minus
from sickbay.files.spreadsheets import Grid

_RULE = re.compile(r"(?=.*[|+])(?=.*[-=])[-=|+: \t]+")
_WHOLE_CELL_MARKS = (
    re.compile(r"\*([^*]+)\*|_([^_]+)_|`([^`]+)`"),
    re.compile(r"\[\[([^][|]+)\]\]|\[([^][]+)\]\([^():]*\)"),  # a link to another page of the same notebook
)


def tables(lines: list[str]) -> list[tuple[int, Grid]]:
    """Each, and how many lines lie above it. It begins over a rule, and takes rows of bars further down."""
    lines = [line.strip().lstrip("> ") for line in lines]
    filled = [at for at, line in enumerate(lines) if line]
    rules = {at for at in filled if _RULE.fullmatch(with_plain_minus(lines[at]))}
    found: list[dict[int, str]] = []
    for at, following in zip(filled, [*filled[1:], None], strict=False):
        line = lines[at]
        if "|" not in line or at in rules:
            continue
        runs_on = bool(found) and (at - 1 in found[-1] or at - 1 in rules)
        if following in rules and not runs_on:
            found.append({at: line})
        elif runs_on or (found and line.startswith("|")):
            found[-1][at] = line
    return [(min(table), _rows(table)) for table in found]


def _rows(table: dict[int, str]) -> Iterator[list[str]]:
    """With as many empty rows as keep the lines' numbers."""
    last = min(table) - 1
    for at, line in table.items():
        yield from chain(repeat([], at - last - 1), [_cells(line)])
        last = at


def _cells(line: str) -> list[str]:
    return [_plain(cell.strip()) for cell in re.split(r"(?<!\\)\|", line.removeprefix("|"))]


def _plain(cell: str) -> str:
    cell = re.sub(r"\*\*([^*]+)\*\*|__([^_]+)__", r"\1\2", cell)
    for marks in _WHOLE_CELL_MARKS:
        if match := marks.fullmatch(cell):
            cell = "".join(match.groups(""))
    return re.sub(r"\\([^\w\s]|_)", r"\1", re.sub(r"<br ?/?>", "\n", cell))
