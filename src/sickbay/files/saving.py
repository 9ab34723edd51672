"""Writing an export or a PDF: whole or not at all, and never over a campaign or a file of the user's own."""

import os
from pathlib import Path
from time import strftime

from sickbay.campaign.database import cannot_write, unused_path, write_new_file
from sickbay.campaign.engine import Engine
from sickbay.core.errors import Conflict, FileProblem, Illegal

# How the PDFs, and the exports of each format, begin.
_OUR_OPENINGS = (b"%PDF", b'{"format":"sickbay-campaign"', "\ufeffname,status".encode(), b"# Campaign log: ")


def require_writable(path: Path) -> None:
    try:
        if path.is_file() and not _may_be_replaced(path):
            raise Conflict(
                f"{path} is not an earlier export or PDF, and will not be replaced. Name another file."
            )
        is_folder = path.exists() and not path.is_file()
        if is_folder or not path.parent.is_dir() or not os.access(path.parent, os.W_OK):
            raise FileProblem(
                f"{path} cannot be written. Name a file, in a folder that exists and is not read-only."
            )
    except OSError as error:
        raise cannot_write(path, error) from None


def _may_be_replaced(path: Path) -> bool:
    with path.open("rb") as file:
        opening = file.read(100)
    return not opening or opening.startswith(_OUR_OPENINGS)


def save(path: Path, content: bytes) -> None:
    require_writable(path)
    draft = unused_path(path, f"draft-{os.getpid()}")
    write_new_file(draft, content)
    try:
        draft.replace(path)
    except OSError as error:
        draft.unlink()
        raise cannot_write(path, error) from None


def back_up(engine: Engine, path: Path | None = None) -> Path:
    """By default beside the campaign, with the date and time in its name."""
    if path is None:
        if engine.database.path is None:
            raise Illegal("A campaign in memory has no folder of its own. Name the file for its backup.")
        path = unused_path(engine.database.path, strftime("%Y-%m-%d-%H%M"))
    write_new_file(path, engine.database.image())
    return path
