"""The parts of a game that read its referees' files, and fill their printed pages."""

from sickbay.core.character import C
from sickbay.core.parts.part import Part
from sickbay.core.rows import Importer, Row
from sickbay.core.sheet import Table


class Files(Part[C]):
    """Every game reads spreadsheets and its own exports. This adds to that."""

    def importers(self) -> tuple[Importer, ...]:
        """Its own kinds of text file, each of which gives rows of keys, as a spreadsheet does."""
        return ()

    def with_gear_from_notes(self, row: Row, /) -> Row:
        """A spreadsheet's row, with any weapons and effects that its unknown columns describe."""
        return row

    def doubt_about_age(self, character: C, stated_category: str, /) -> str | None:
        """A warning to follow her name, if a file puts her in a category of age that her numbers do not."""
        return None


class Paper(Part[C]):
    """Every game's health sheets can be printed. This adds to them."""

    def targets(self, character: C, /) -> Table | None:
        """Her own numbers to look up, on her sheet."""
        return None

    def reference_tables(self) -> tuple[Table, ...]:
        """For the referee's screen."""
        return ()
