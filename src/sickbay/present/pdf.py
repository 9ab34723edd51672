"""Pages to PDF, through Typst. All text goes in as data, so none of it can be markup."""

import re
import sys
from importlib.resources import files
from importlib.util import find_spec

from msgspec import json

from sickbay.core.errors import SickbayError
from sickbay.core.words import listed
from sickbay.present.pages import Pages


class MissingExtra(SickbayError):
    code = "missing-extra"


def has_typst() -> bool:
    return find_spec("typst") is not None


def require_typst() -> None:
    if not has_typst():
        python = f'"{sys.executable}"' if " " in sys.executable else sys.executable
        raise MissingExtra(
            f"PDFs need Typst, the optional extra sickbay[pdf]. Install it with:\n"
            f"  {python} -m pip install typst\n"
            "Or print from the web table, which needs nothing more."
        )


def render(pages: Pages, paper: str) -> tuple[bytes, list[str]]:
    """The PDF, and a warning if some letters have no font on this computer."""
    require_typst()
    import typst

    template = files("sickbay.present").joinpath("pages.typ").read_bytes()
    text = json.encode(pages).decode()

    def compiled(source: bytes, strict: bool, **inputs: str) -> bytes:
        # Only in PDF/A does Typst complain of a missing glyph, and not just drop it.
        return bytes(typst.compile(source, sys_inputs=inputs, pdf_standards=["a-2b"] if strict else []))

    inputs = {"pages": text, "paper": "us-letter" if paper == "letter" else paper}
    try:
        return compiled(template, True, **inputs), []
    except typst.TypstError as error:
        complaint = str(error)

    def is_missing(letter: str) -> bool:
        try:
            compiled(b"#sys.inputs.letter", True, letter=letter)
        except typst.TypstError:
            return True
        return False

    unusual = sorted(set(re.findall(r"[^\x00-\u017f]", text)))
    missing = [f"{letter} (U+{ord(letter):04X})" for letter in unusual[:300] if is_missing(letter)]
    warning = f"No font on this computer has {listed(missing)}. Install one, such as Noto, and print again."
    return compiled(template, False, **inputs), [
        warning if missing else f"Some text may be missing: {complaint}"
    ]
