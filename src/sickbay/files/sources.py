"""The files that an import is given, from a disk or an upload."""

import os
from pathlib import Path

from msgspec import Struct

from sickbay.core import limits
from sickbay.core.errors import FileProblem, Malformed, OverLimit
from sickbay.core.words import quoted

SUFFIXES = (".jsonl", ".json", ".txt", ".csv", ".tsv", ".xlsx", ".xlsm", ".ods")
_USUAL_ENCODINGS = ["utf_8", "utf_16", "utf_32", "cp1252"]


class Source(Struct, frozen=True):
    name: str
    content: bytes

    def text(self, encoding: str | None = None) -> tuple[str, str]:
        """Its text, and the encoding that it was read in."""
        from charset_normalizer import from_bytes

        known = [encoding] if encoding else _USUAL_ENCODINGS
        matches = from_bytes(self.content, cp_isolation=known, threshold=100, preemptive_behaviour=False)
        # Nearly any bytes are valid Windows-1252, and a roster has too few words to tell by their look.
        match = min(matches, key=lambda match: match.encoding == "cp1252", default=None)
        if match is None or "\0" in str(match):
            raise Malformed(
                f"{self.name} is not text. Save it as CSV UTF-8, or name its encoding (--encoding)."
            )
        return str(match), match.encoding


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
