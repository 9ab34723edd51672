"""Telling what is not a roster. A few lines of almost any text can pass for a header and its rows."""

import re
from collections.abc import Iterable, Sequence
from itertools import islice, pairwise
from pathlib import PurePath

from sickbay.core.errors import Malformed
from sickbay.core.rows import Row
from sickbay.files.spreadsheets import Fields, fits

_YAML, _SETTINGS, _XML, _HTML = "YAML", "a TOML or INI file", "XML", "a web page"
_CODE, _LOG, _PROSE = "source code", "a log", "prose"
_LINES_JUDGED, _LETTERS_JUDGED = 200, 300
_FEW_ROWS = 3  # that lack a name by a slip

_BY_SUFFIX = {
    f".{suffix}": kind
    for kind, suffixes in {
        _YAML: "yaml yml",
        _SETTINGS: "toml ini cfg conf",
        _XML: "xml svg",
        _HTML: "html htm",
        _CODE: "py js ts c h cpp cs java go rs rb lua php pl sh sql css",
        _LOG: "log",
    }.items()
    for suffix in suffixes.split()
}
_BY_OPENING = {
    _HTML: re.compile(r"(?i)<(?:!doctype html|(?:html|head|body|table|div|pre|meta)[\s>])"),
    _XML: re.compile(r"<\?xml|<[\w:-]+(?: [^<>]*)?>\s*<"),
    _CODE: re.compile(r"#!/|<\?php"),
    "a word processor's document": re.compile(r"\{\\rtf"),
}
# Each holds if it finds half of the lines.
_BY_LINES = {
    _LOG: re.compile(
        r"^\W?\d[-\d/:.,TZ+ ]{7,}\W*[A-Z]{4,8}\b[] :]|^\w{3} +\d+ \d\d:\d\d:\d\d |:\d\d [-+]\d{4}\]"
    ),
    _SETTINGS: re.compile(r"^\[+[^][,]+\]+$|^[\w.-]+ ?= ?[^;(]*$"),
    _CODE: re.compile(
        r"^(?:def|class|import|from|return|if|for|const|let|var|function|sub|use) "
        r"|^[]})]|[{(\[]$|\);$"
        r"|^#(?:include|define|if|endif)|^/?\*[* /]?$|^/\*|^[^;]*[=($*][^;]*;$"
        r"|^[\w.]+(?:\(| [-+]?= )|^['\"]\w+['\"],$"
    ),
    _PROSE: re.compile(r"^(?:[^\s,;|]+ ){4}"),
}
_LABEL = re.compile(r"([ \t]*(?:- +)?)([\w -]+):(?: +(.*))?")
_INLINE_MAPPING = re.compile(
    r"(?i)[\s-]*(?:(?!notes?:|comments:)[\w -]+: *)?(?:\[ *)?\{ *[\"']?[\w -]+[\"']? *:"
)
_NO_NAME = re.compile(r"[={}<>]|^[]\[()\"'`;:#/*-]+$|[;:(\[]$|\w\(|^(?:\S+ ){7}|^(?:\S+ ){3}.*[a-z]{3}[.!?]$")


class NotARoster(Malformed):
    """The whole file is of another kind, so the faults in its rows are beside the point."""


def _refusal(name: str, kind: str) -> NotARoster:
    return NotARoster(
        f"{name} looks like {kind}, not a roster. Save the characters as CSV, a row to each, under a header "
        "with a Name column."
    )


def refuse_nesting(name: str, lines: Iterable[str]) -> None:
    """Blocks of `Name: Ann` lines are flat. In a nest, a name may be her ship's or a career's."""
    depths = set()
    for line in (line[:_LETTERS_JUDGED].rstrip() for line in lines):
        if (label := _LABEL.fullmatch(line)) and label[2].strip().lower() == "name" and label[3]:
            depths.add(len(label[1]))
        if _INLINE_MAPPING.match(line) or (depths and max(depths) > min(depths) + 1):
            raise _refusal(name, "YAML with entries inside entries")


def refuse_stranger(name: str, text: str, rows: Sequence[Row], fields: Fields) -> None:
    """`rows` are what came of reading it as a roster. One with a score is a character in any file."""
    unscored = [row for row in rows if not _has_a_score(row, fields)]
    if rows and not unscored:
        return
    kind, labelled_as = _kind_of(text), _BY_SUFFIX.get(PurePath(name).suffix.lower())
    odd = sum(bool(_NO_NAME.search(row.cells.get("name", "")[:_LETTERS_JUDGED])) for row in unscored)
    nameless = sum("name" not in row.cells for row in unscored)
    if not rows:
        is_stranger = bool(kind or labelled_as)
    elif nameless > _FEW_ROWS and 2 * (nameless + odd) > len(rows):
        is_stranger = True
    elif kind not in (None, _PROSE):
        is_stranger = bool(odd) or len(unscored) == len(rows)
    else:
        is_stranger = bool(odd) and (bool(labelled_as) or (len(unscored) == len(rows) <= 3 * odd))
    if is_stranger:
        raise _refusal(name, labelled_as or kind or "prose or code")


def _has_a_score(row: Row, fields: Fields) -> bool:
    """Or any other cell that is more than words."""
    return bool(row.stated_status) or any(
        not fields[key].words and fits(fields[key], cell) for key, cell in row.cells.items()
    )


def _kind_of(text: str) -> str | None:
    filled = (line[:_LETTERS_JUDGED].rstrip() for line in text.splitlines() if line.strip())
    lines = list(islice(filled, _LINES_JUDGED))
    for kind, opening in _BY_OPENING.items():
        if opening.match("\n".join(lines[:2]).lstrip()):
            return kind
    lines = [line for line in lines if not line.lstrip().startswith(("# ", "##", "//", "; "))]
    labels = [_LABEL.fullmatch(line) for line in lines]
    is_nested = any(
        above and below and not above[3] and len(below[1]) > len(above[1])
        for above, below in pairwise(labels)
    )
    if is_nested and 2 * sum(map(bool, labels)) >= len(lines):
        return _YAML
    for kind, pattern in _BY_LINES.items():
        if 2 * sum(bool(pattern.search(line.strip())) for line in lines) >= len(lines) > 0:
            return kind
    return None
