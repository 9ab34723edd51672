"""The files that an import is given, from a disk or an upload."""

import codecs
import os
from pathlib import Path

from msgspec import Struct

from sickbay.core import limits
from sickbay.core.errors import FileProblem, Malformed, OverLimit
from sickbay.core.words import quoted

SUFFIXES = (".jsonl", ".json", ".txt", ".adoc", ".csv", ".tsv", ".xlsx", ".xlsm", ".ods")
_USUAL_ENCODINGS = ["utf-8", "cp1252"]  # where there is no byte-order mark


class Source(Struct, frozen=True):
    name: str
    content: bytes
    uploaded: bool = False

    @property
    def name_its_encoding(self) -> str:
        return "fill in Encoding" if self.uploaded else "name its encoding (--encoding)"

    def text(self, encoding: str | None = None) -> tuple[str, str]:
        """Its text, and the encoding that it was read in."""
        if encoding:
            try:
                return self.content.decode(encoding).removeprefix("\ufeff"), encoding
            except ValueError:
                raise self._not_text(f"text in {encoding}") from None
        from bs4.dammit import UnicodeDammit

        read = UnicodeDammit(self.content, user_encodings=_USUAL_ENCODINGS)
        read_as, marked = read.original_encoding or "", read.detector.sniffed_encoding
        if read.contains_replacement_characters or read_as not in ([marked] if marked else _USUAL_ENCODINGS):
            raise self._not_text(f"text in {marked}, as it is marked" if marked else "text")
        return read.unicode_markup or "", read_as

    def _not_text(self, what: str) -> Malformed:
        return Malformed(f"{self.name} is not {what}. Save it as CSV UTF-8, or {self.name_its_encoding}.")


def read_encoding(name: str) -> str:
    try:
        "".encode(name)  # which refuses a codec that is not for text, such as hex
        return codecs.lookup(name).name
    except (LookupError, ValueError):
        raise Malformed(
            f"{quoted(name)} is not an encoding that Sickbay knows. Name one such as utf-8, cp1251 or "
            f"shift_jis."
        ) from None


def files_in(path: Path) -> list[Path]:
    """A folder stands for the files below it, but for hidden ones and a spreadsheet's locks."""
    if not os.path.isdir(path):  # noqa: PTH112 (Path.is_dir raises on a name that is too long)
        return [path]
    return [
        inside
        for inside in sorted(path.rglob("*"))
        if inside.suffix.lower() in SUFFIXES
        and inside.is_file()
        and not any(part.startswith((".", "~$")) for part in inside.relative_to(path).parts)
    ]


def read_file(path: Path) -> Source:
    name = os.fsencode(path).decode(errors="replace")
    most = limits.CAMPAIGN_JSON_BYTES if path.suffix.lower() == ".json" else limits.ROSTER_FILE_BYTES
    try:
        with path.open("rb") as file:
            # A pipe has no size, so the read is bounded too.
            content = b"" if path.stat().st_size > most else file.read(path.stat().st_size or most + 1)
            if len(content) > most or file.read(1):
                raise too_large(name, most)
    except (OSError, ValueError) as error:
        reason = getattr(error, "strerror", None) or quoted(str(error))
        raise FileProblem(f"{name} cannot be read: {reason}. Check the name.") from None
    return Source(name, content)


def too_large(name: str, most: int) -> OverLimit:
    return OverLimit(
        f"{name} is over the limit of {most // limits.MEGABYTE} MB. Split it into smaller files."
    )
