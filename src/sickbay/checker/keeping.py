"""Whatever play makes is kept: by the history, and by both exports."""

from collections.abc import Iterator

from sickbay.checker.table import Table, attempt, characters, doing, stored, take_in
from sickbay.core.errors import SickbayError
from sickbay.library.campaign import Campaign
from sickbay.library.options import Document

_CAMPAIGNS = 8
_MOVES = 20


def faults_in_history(table: Table) -> Iterator[str]:
    for _ in range(_CAMPAIGNS // 2):
        campaign = table.party()
        for one in table.moves(campaign, _MOVES):
            before, revision, seed = _present(campaign), campaign.show()["revision"], table.seed()
            attempt(campaign, one, seed=seed)
            after = _present(campaign)
            if campaign.show()["revision"] == revision:
                if after != before:
                    yield f"{one} changes a character in place. A rule returns a new one."
                continue
            campaign.undo()
            if _present(campaign) != before:
                yield f"Undo does not take back all of {one}. A rule keeps nothing outside the character."
            attempt(campaign, one, seed=seed)
            if _present(campaign) != after:
                yield f"{one} ends otherwise with the same seed. A rule rolls only through its context."


def _present(campaign: Campaign) -> tuple[Document, list[Document]]:
    return stored(campaign), _shown(campaign)


def _shown(campaign: Campaign) -> list[Document]:
    with doing("show"):
        shown: list[Document] = campaign.show()["characters"]
    return shown


def faults_in_exports(table: Table) -> Iterator[str]:
    for number in range(_CAMPAIGNS):
        campaign = table.played(_MOVES * number // 4)
        for form, view in (("json", _shown), ("csv", lambda one: _in_a_spreadsheet(table, one))):
            copy = Campaign.new(table.rules)
            try:
                with doing("export"):
                    take_in(copy, f"export.{form}", campaign.export("csv" if form == "csv" else "json"))
            except SickbayError as refusal:
                yield f"Its {form.upper()} export does not import: {refusal}"
                continue
            for ours, theirs in zip(view(campaign), view(copy), strict=True):
                for key in (key for key in ours if ours[key] != theirs.get(key)):
                    yield (
                        f"{ours['name']}'s {key} is {ours[key]!r}, but comes back from the "
                        f"{form.upper()} export as {theirs.get(key)!r}."
                    )


def _in_a_spreadsheet(table: Table, campaign: Campaign) -> list[Document]:
    """What a row must keep. It need not keep a count of seconds."""
    game = table.game
    return [
        {"name": one.name, "status": game.status_of(one), "health": game.bars(one), **game.keys.values(one)}
        for one in characters(campaign)
    ]
