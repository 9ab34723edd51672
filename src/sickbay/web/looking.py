"""A question in the command bar is answered aside, so that nobody's change waits for it."""

from threading import Lock

from sickbay import games
from sickbay.campaign.engine import Engine
from sickbay.campaign.requests import Request
from sickbay.commands.declaration import Query
from sickbay.web.table import Table

_ONE_AT_A_TIME = Lock()  # since a heavy question takes much memory


def only_looks(line: str) -> bool:
    words = [word.strip("\"'") for word in line.split() if word != "sickbay" and not word.startswith("-")]
    declared = games.command(" ".join(words[:1])) or games.command(" ".join(words[:2]))
    return bool(declared and issubclass(declared, Query))


async def answer_to(line: str, table: Table) -> str:
    def look(engine: Engine) -> str:
        with _ONE_AT_A_TIME:
            return table.run_line(line, engine, Request(exact=True))[1]

    return await table.read(look)
