"""What every server would otherwise do for itself. Only the process that they fork from imports this."""

import gc
import mimetypes
from importlib import import_module

from sickbay import games
from sickbay.mechanics.catalogue import _books
from sickbay.web.templating import _jinja

for module in (
    "sickbay.cli.process",
    "sickbay.cli.command_bar",
    "sickbay.web.server",
    "sickbay.cli.forecast",
    "sickbay.files.exporting",
    "sickbay.files.importing",
    "sickbay.forecast.sharpening",
    "sickbay.games.exp.odds.hits",
    "sickbay.games.exp.odds.time",
    "sickbay.games.hyperlite.odds.hits",
    "sickbay.games.hyperlite.odds.time",
    "encodings.idna",
    "anyio._backends._asyncio",
    "uvicorn.lifespan.on",
    "uvicorn.protocols.http.auto",
):
    import_module(module)
for rules in games.BUILT_IN:
    for kind in ("effect", "weapon"):
        _books(type(games.load(rules)), kind)
for template in _jinja.list_templates():
    _jinja.get_template(template)
mimetypes.init()
gc.freeze()
