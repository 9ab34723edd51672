"""Which campaign the referee's screen last had open. Its folder has a note, unless it was the usual one."""

import os
from contextlib import suppress
from pathlib import Path

USUAL_FILE = "campaign.sickbay"
_NOTE = ".sickbay-screen"


def note_opened(folder: Path, path: Path) -> None:
    """By its name alone where that will do, so that the folder can be moved."""
    is_here = os.path.realpath(path.parent) == os.path.realpath(folder)
    with suppress(OSError):  # a folder that cannot be written has no play to lose
        if os.path.realpath(path) == os.path.realpath(folder / USUAL_FILE):
            (folder / _NOTE).unlink(missing_ok=True)
        else:
            (folder / _NOTE).write_bytes(os.fsencode(path.name if is_here else path.resolve()))


def last_opened() -> Path | None:
    """In the current folder. None for the usual one. The file may have gone since."""
    try:
        name = os.fsdecode(Path(_NOTE).read_bytes())
    except OSError:
        return None
    return Path(name) if name else None
