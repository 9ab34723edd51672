"""Writing an export or a PDF: whole or not at all, and never over a campaign or a file of the user's own."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from time import strftime
from typing import BinaryIO

from sickbay.campaign.engine import Engine
from sickbay.campaign.new_files import cannot_write, new_file, unused_path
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


@contextmanager
def replacing(path: Path) -> Iterator[BinaryIO]:
    require_writable(path)
    draft = unused_path(path, f"draft-{os.getpid()}")
    with new_file(draft) as file:
        yield file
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
    engine.database.copy_to(path)
    return path
