"""Making a file: never over an existing one, and never half of one."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO

from sickbay.core.errors import Conflict, FileProblem


def unused_path(beside: Path, tag: str) -> Path:
    path, number = beside.with_name(f"{beside.stem}-{tag}{beside.suffix}"), 1
    while path.exists():
        number += 1
        path = beside.with_name(f"{beside.stem}-{tag}-{number}{beside.suffix}")
    return path


@contextmanager
def new_file(path: Path) -> Iterator[BinaryIO]:
    """If anything goes wrong before it is on the disk, it is taken away again."""
    try:
        file = path.open("xb")
    except FileExistsError:
        raise Conflict(f"{path} already exists, and will not be replaced. Name another file.") from None
    except OSError as error:
        raise cannot_write(path, error) from None
    try:
        with file:
            yield file
            file.flush()
            os.fsync(file.fileno())
    except BaseException as error:
        path.unlink()
        if isinstance(error, OSError):
            raise cannot_write(path, error) from None
        raise


def cannot_write(path: Path, error: OSError) -> FileProblem:
    return FileProblem(f"{path} cannot be written: {error.strerror}. Check the folder, or name another.")
