"""Putting the table on a port."""

import asyncio
import logging
import mimetypes
import os
import socket
from collections.abc import Callable, Sequence
from contextlib import suppress
from pathlib import Path

import uvicorn
from sse_starlette.sse import SendTimeoutError
from starlette.applications import Starlette
from starlette.requests import ClientDisconnect
from starlette.routing import Mount
from starlette.staticfiles import StaticFiles
from starlette.types import ASGIApp

from sickbay.campaign.connections import stop_waiting_for_locks
from sickbay.core.errors import Conflict
from sickbay.web import (  # noqa: F401
    answering,
    campaigns,
    chances,
    forecasts,
    gear,
    panels,
    phones,
    playing,
    transfers,
)
from sickbay.web.addresses import USUAL_PORT, Addresses, read_url
from sickbay.web.guard import Guard
from sickbay.web.routing import player, referee, turned_away
from sickbay.web.table import LineRunner, Table

# Windows takes these from its registry, where .js can be text/plain, and a browser then will not run it.
_MEDIA_TYPES = {".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml"}
_DROPOUTS = (ClientDisconnect, SendTimeoutError)


def application(table: Table) -> ASGIApp:
    for suffix, media_type in _MEDIA_TYPES.items():
        mimetypes.add_type(media_type, suffix)
    app = Starlette(
        routes=[*referee, *player, Mount("/static", StaticFiles(packages=[("sickbay.web", "static")]))],
        exception_handlers={404: turned_away},
        lifespan=lambda app: table.running(),
    )
    app.state.table = table
    return Guard(app, table.addresses)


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


class _Server(uvicorn.Server):
    def is_news(self, record: logging.LogRecord) -> bool:
        """It is no fault that a phone has dropped out, or that stopping cuts a request short."""
        error = record.exc_info and record.exc_info[1]
        is_dropout = error and not BaseExceptionGroup("", [error]).split(_DROPOUTS)[1]
        return not is_dropout and not self.should_exit

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        stop_waiting_for_locks()
        await super().shutdown(sockets)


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
    server = _Server(config)
    logging.getLogger("uvicorn.error").addFilter(server.is_news)
    # Windows' own kind of event loop closes the port for good when one connection fails as it is accepted.
    with suppress(KeyboardInterrupt), asyncio.Runner(loop_factory=asyncio.SelectorEventLoop) as runner:
        runner.run(server.serve([listener]))


def serve(
    path: Path,
    port: int | None,
    announce: Callable[[str, Addresses], None],
    run_line: LineRunner,
    *,
    lan: bool,
    url: str | None,
    new_link: bool,
) -> None:
    url = None if url is None else read_url(url)
    with listen((USUAL_PORT, 0) if port is None else (port,), lan=lan) as listener:
        table = Table(path, run_line, Addresses(listener.getsockname()[1], lan, url), new_link=new_link)
        announce(f"{table.addresses.own}/referee/{table.secret}/", table.addresses)
        run(application(table), listener)
