"""Every kind of file comes to one stream of rows, and so to one validation."""

from collections.abc import Callable

from msgspec import Struct

from sickbay.core import limits
from sickbay.core.errors import OverLimit


class Row(Struct, frozen=True):
    """One character. `columns` gives the file's own name for each key, for pointing at faults."""

    source: str
    cells: dict[str, str]
    columns: dict[str, str]
    warnings: tuple[str, ...] = ()
    stated_status: str = ""  # which only an export has
    loose_notes: tuple[tuple[str, str], ...] = ()  # heading and cell, where no key takes them
    if_dead: str = ""  # why the file may hold someone whom the rules find dead
    is_referees: bool = False  # if she is new, and the cells do not say
    adds_gear: bool = False  # the file cannot know what play has given her, so an update takes nothing away
    stated_category: str = ""  # of her age, to be checked

    def fault(self, key: str, message: str) -> str:
        return f"{self.source}, {self.columns.get(key, key)}: {message}"


class Batch(Struct):
    rows: list[Row] = []
    faults: list[str] = []
    remarks: list[str] = []

    def add(self, row: Row) -> None:
        if len(self.rows) >= limits.ROSTER:
            raise OverLimit(
                f"That is over {limits.ROSTER:,} characters, more than a roster holds. Import fewer."
            )
        self.rows.append(row)


class Importer(Struct, frozen=True):
    """A kind of text file that belongs to one game."""

    what: str  # "an EXP persona record"
    recognises: Callable[[str], bool]
    read: Callable[[str, str, Batch], None]  # the file's name, and its text
    is_json: bool = False
