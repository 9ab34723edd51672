"""What an import would do."""

from starlette.responses import Response

from sickbay.campaign.state import Outcome
from sickbay.commands.enlisting import differences
from sickbay.mechanics.keying import values_of
from sickbay.mechanics.sheets import full_sheet
from sickbay.web.templating import html

MOST_LINES = 200
_MOST_PREVIEWED = 100


def preview(outcome: Outcome) -> Response:
    game, rows = outcome.game, []
    for now in outcome.changed[:_MOST_PREVIEWED]:
        was = outcome.previous.get(now.id)
        changes = differences(game, values_of(game, was), values_of(game, now)) if was else None
        rows.append((full_sheet(game, now, outcome.head.clock), changes))
    updated = len(outcome.previous)
    return html(
        "import_preview.html",
        rows=rows,
        added=len(outcome.changed) - updated,
        updated=updated,
        warnings=outcome.warnings[:MOST_LINES],
    )
