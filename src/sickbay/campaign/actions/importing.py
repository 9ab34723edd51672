"""Rows from any kind of file become characters here, all or none."""

from msgspec import Struct

from sickbay.campaign.actions.base import Action
from sickbay.campaign.actions.editing import enlist, override
from sickbay.campaign.draft import Draft
from sickbay.core import limits
from sickbay.core.errors import BadFields, Malformed, OverLimit, SickbayError
from sickbay.core.events import Warned
from sickbay.core.fields import read_fields, read_name
from sickbay.core.words import count, fold

_MOST_FAULTS_TOLD = 500


class Row(Struct, frozen=True):
    """One character. `columns` gives the file's own name for each key, for pointing at faults."""

    source: str
    cells: dict[str, str]
    columns: dict[str, str]
    warnings: tuple[str, ...] = ()
    stated_status: str = ""

    def fault(self, key: str, message: str) -> str:
        return f"{self.source}, {self.columns.get(key, key)}: {message}"


class Import(Action, frozen=True):
    rows: tuple[Row, ...]
    faults: tuple[str, ...] = ()  # found in reading the files, to be told with those found here
    remarks: tuple[str, ...] = ()
    update: bool = False

    secret = True
    told_as = "arrivals"

    def run(self, draft: Draft) -> None:
        if len(self.rows) > limits.ROSTER:
            raise OverLimit(f"A roster holds at most {limits.ROSTER:,} characters. Import fewer.")
        draft.title = f"import {count(len(self.rows), 'character')}"
        faults = list(self.faults)
        first_seen: dict[str, str] = {}
        for row in self.rows:
            if draft.progress:
                draft.progress()
            faults += self._take(row, first_seen, draft)
        if faults:
            untold = [f"… and {len(faults) - _MOST_FAULTS_TOLD:,} more."] * (len(faults) > _MOST_FAULTS_TOLD)
            heading = f"Nothing was imported. Mend {count(len(faults), 'fault')} and try again:"
            raise Malformed("\n  ".join([heading, *faults[:_MOST_FAULTS_TOLD], *untold]))
        for remark in self.remarks:
            draft.context.log(None, Warned(remark))

    def _take(self, row: Row, first_seen: dict[str, str], draft: Draft) -> list[str]:
        faults = {}
        try:
            name = read_name(row.cells.get("name", ""))
            if (first := first_seen.setdefault(fold(name), row.source)) is not row.source:
                raise Malformed(f"{name} is also in {first}. Rename one, or leave it out.")
            if draft.roster.named(name) and not self.update:
                raise Malformed(
                    f"{name} is already on the roster. Rename her, or update from the file (--update)."
                )
        except SickbayError as fault:
            faults["name"] = str(fault)
            name = f"\0{draft.last_id}"  # a stand-in, so that the row's other faults are found too
        try:
            self._apply(name, row, draft)
        except BadFields as fault:
            faults |= fault.faults
        return [row.fault(key, message) for key, message in faults.items()]

    def _apply(self, name: str, row: Row, draft: Draft) -> None:
        cells = {key: text for key, text in row.cells.items() if key != "name"}
        if draft.roster.named(name):
            override(draft, draft.find(name), read_fields(draft.game.fields, cells.items()))
        else:
            enlist(draft, name, tuple(cells.items()))
        character = draft.roster.named(name)
        for warning in row.warnings:
            draft.context.log(character, Warned(warning))
        if row.stated_status and row.stated_status != (status := draft.game.status(character)):
            draft.context.log(
                character, Warned(f"is {status} by the numbers, though the file says {row.stated_status}")
            )
