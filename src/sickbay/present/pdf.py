"""Pages to PDF, through Typst. All text goes in as data, so none of it can be markup.

Typst holds a whole document in memory, at about a megabyte a sheet. So a long one is set in batches, and
these are joined.
"""

import io
import re
import sys
from collections.abc import Callable, Iterable, Iterator
from importlib.util import find_spec
from pathlib import Path
from typing import Final

from msgspec import json
from msgspec.structs import replace

from sickbay.core.errors import SickbayError
from sickbay.core.words import listed
from sickbay.present.pages import HealthSheet, Pages, without_overrides

_TEMPLATE = Path(__file__).with_name("pages.typ")  # by path, as Typst cannot query a source given as bytes
_STRICT: Final = "a-2b"  # only in PDF/A does Typst complain of a missing glyph, and not just drop it
_PACKAGES = ("typst", "pypdf")
# Memory is reckoned in tick boxes. A batch must fill more than a page, which holds under 1,500.
_BOXES_PER_BATCH = 8_000
_BOXES_FOR_REST_OF_SHEET = 100
_COMPILATIONS_REMEMBERED = 10  # by Typst's cache, which has no other way to be emptied
_MOST_LETTERS_TRIED = 300


class MissingExtra(SickbayError):
    code = "missing-extra"


def has_typst() -> bool:
    return all(map(find_spec, _PACKAGES))


def require_typst() -> None:
    if not has_typst():
        python = f'"{sys.executable}"' if " " in sys.executable else sys.executable
        raise MissingExtra(
            f"PDFs need Typst and pypdf, the optional extra sickbay[pdf]. Install them with:\n"
            f"  {python} -m pip install {' '.join(_PACKAGES)}\n"
            "Or print from the web table, which needs nothing more."
        )
    try:
        import typst  # noqa: F401
    except ImportError as error:
        raise MissingExtra(f"Typst does not load here ({error}). Print from the web table.") from None


def render(
    pages: Pages, paper: str, progress: Callable[[int], None] | None = None
) -> tuple[bytes, list[str]]:
    """The PDF, and a warning if some letters have no font. `progress` is told of each few sheets done."""
    require_typst()
    report = progress or (lambda sheets: None)
    press = _Press(paper)
    if _batch_size(pages.sheets) == len(pages.sheets):
        document = press.typeset(pages, tagged=True)
        report(len(pages.sheets))
    else:
        document = _joined(_batches(pages, press, report), pages.title)
    return document, press.warnings()


class _Press:
    """Typst with our template. It notes what it could not print."""

    def __init__(self, paper: str) -> None:
        import typst

        self._fonts = typst.Fonts()
        self._compiler = typst.Compiler(_TEMPLATE, font_paths=self._fonts)
        self._paper = "us-letter" if paper == "letter" else paper
        self._complaint = ""
        self._suspects: set[str] = set()

    def typeset(self, pages: Pages, *, continued: bool = False, tagged: bool = False) -> bytes:
        """Tags, which are for screen readers, would not survive the joining of batches."""
        import typst

        text = without_overrides(json.encode(pages).decode())
        inputs = {"pages": text, "paper": self._paper, "continued": json.encode(continued).decode()}
        try:
            document = self._compiler.compile(sys_inputs=inputs, pdf_tags=tagged, pdf_standards=_STRICT)
        except typst.TypstError as error:
            self._complaint = str(error)
            self._suspects.update(re.findall(r"[^\x00-\u017f]", text))
            document = self._compiler.compile(sys_inputs=inputs, pdf_tags=tagged)
        assert isinstance(document, bytes)
        return document

    def page_of_each_sheet(self) -> list[int]:
        """In what was last typeset, counted from 1."""
        return json.decode(self._compiler.query("<sheet-pages>", field="value", one=True), type=list[int])

    def free_memory(self) -> None:
        import typst

        for _ in range(_COMPILATIONS_REMEMBERED + 1):
            typst.compile(b"", font_paths=self._fonts)

    def warnings(self) -> list[str]:
        if not self._complaint:
            return []
        tried = sorted(self._suspects)[:_MOST_LETTERS_TRIED]
        missing = [f"{letter} (U+{ord(letter):04X})" for letter in tried if not self._has_font(letter)]
        if not missing:
            return [f"Some text may be missing: {self._complaint}"]
        return [
            f"No font on this computer has {listed(missing)}. Install one, such as Noto, and print again."
        ]

    def _has_font(self, letter: str) -> bool:
        import typst

        source, inputs = b"#sys.inputs.letter", {"letter": letter}
        try:
            typst.compile(source, font_paths=self._fonts, sys_inputs=inputs, pdf_standards=_STRICT)
        except typst.TypstError:
            return False
        return True


def _batch_size(sheets: tuple[HealthSheet, ...]) -> int:
    boxes = 0
    for size, sheet in enumerate(sheets, 1):
        boxes += _BOXES_FOR_REST_OF_SHEET + sum(len(track.boxes) for track in sheet.tracks)
        if boxes >= _BOXES_PER_BATCH:
            return size
    return len(sheets)


def _batches(pages: Pages, press: _Press, report: Callable[[int], None]) -> Iterator[tuple[bytes, slice]]:
    """Each batch's PDF, and which of its pages to keep."""
    waiting, continued = pages.sheets, False
    while (size := _batch_size(waiting)) < len(waiting):
        batch = Pages(pages.title, pages.footer, waiting[:size])
        document = press.typeset(batch, continued=continued)
        # Its last page may have room left, so the sheets on it are set again to open the next batch.
        page_numbers = press.page_of_each_sheet()
        done = page_numbers.index(page_numbers[-1])
        press.free_memory()
        yield document, slice(page_numbers[-1] - 1)
        report(done)
        waiting, continued = waiting[done:], True
    yield press.typeset(replace(pages, sheets=waiting), continued=continued), slice(None)
    report(len(waiting))


def _joined(batches: Iterable[tuple[bytes, slice]], title: str) -> bytes:
    from pypdf import PdfReader, PdfWriter

    writer, out = PdfWriter(), io.BytesIO()
    writer.pdf_header = "%PDF-1.7"
    writer.add_metadata({"/Title": title, "/Author": "Sickbay"})
    for document, kept in batches:
        for page in PdfReader(io.BytesIO(document)).pages[kept]:
            writer.add_page(page)
    writer.write(out)
    return out.getvalue()
