"""All formats come to one stream of rows, and so to one validation."""

from msgspec import Struct

from sickbay.campaign.actions.importing import Row
from sickbay.core import limits
from sickbay.core.errors import OverLimit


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
