"""Putting the table on a port."""

import os
import socket
from collections.abc import Callable, Sequence
from contextlib import suppress
from pathlib import Path

import uvicorn
from starlette.applications import Starlette
from starlette.routing import Mount
from starlette.staticfiles import StaticFiles
from starlette.types import ASGIApp

from sickbay.core.errors import Conflict
from sickbay.web import chances, panels, phones, playing, transfers  # noqa: F401 (each adds its routes)
from sickbay.web.guard import Guard
from sickbay.web.routing import player, referee, turned_away
from sickbay.web.table import LineRunner, Table


def application(table: Table) -> ASGIApp:
    app = Starlette(
        routes=[*referee, *player, Mount("/static", StaticFiles(packages=[("sickbay.web", "static")]))],
        exception_handlers={404: turned_away},
        lifespan=lambda app: table.running(),
    )
    app.state.table = table
    return Guard(app, lan=table.lan)


def listen(ports: Sequence[int], *, lan: bool) -> socket.socket:
    """On the first of these ports that is free."""
    reason = ""
    for port in ports:
        try:
            listener = socket.create_server(("0.0.0.0" if lan else "127.0.0.1", port))
        except OSError as error:
            reason = os.strerror(error.errno or 0)
        else:
            # Small messages must not wait for the last one's acknowledgement.
            listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            return listener
    raise Conflict(f"Port {ports[-1]} cannot be used: {reason}. Give another with --port.")


def run(app: ASGIApp, listener: socket.socket) -> None:
    # No access log: every address holds a secret.
    config = uvicorn.Config(
        app,
        log_level="error",
        access_log=False,
        ws="none",
        proxy_headers=False,
        server_header=False,
        timeout_graceful_shutdown=2,
    )
    with suppress(KeyboardInterrupt):
        uvicorn.Server(config).run([listener])


def serve(
    path: Path,
    ports: Sequence[int],
    announce: Callable[[str], None],
    run_line: LineRunner,
    *,
    lan: bool,
    new_link: bool,
) -> None:
    with listen(ports, lan=lan) as listener:
        table = Table(path, run_line, lan=lan, new_link=new_link)
        announce(f"http://127.0.0.1:{listener.getsockname()[1]}/referee/{table.secret}/")
        run(application(table), listener)
