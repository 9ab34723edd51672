"""What every request must pass, and every response carries."""

import re

from starlette.datastructures import Headers, MutableHeaders
from starlette.responses import PlainTextResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from sickbay.core import limits
from sickbay.web.addresses import Addresses

_FORM_BYTES = limits.MEGABYTE
_UPLOADS = ("/import", "/start", "/open", "/restore")
_HEADERS = {
    "Content-Security-Policy": "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; "
    "connect-src 'self'; form-action 'self'; base-uri 'none'; frame-ancestors 'none'",
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",  # the secret is in the address
    "Cross-Origin-Resource-Policy": "same-origin",
    "X-Sickbay": "1",  # by which a page tells our replies from a proxy's own
}


class Guard:
    def __init__(self, app: ASGIApp, addresses: Addresses) -> None:
        self._app, self._addresses = app, addresses
        self._known_hosts: set[str] = set()

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            await self._app(scope, receive, send)
            return

        async def send_guarded(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                headers.update(_HEADERS)
                headers["Cache-Control"] = "no-cache" if scope["path"].startswith("/static/") else "no-store"
            await send(message)

        await (self._refusal(scope) or self._app)(scope, receive, send_guarded)

    def _refusal(self, scope: Scope) -> PlainTextResponse | None:
        headers = Headers(scope=scope)
        host = headers.get("host", "").lower()
        # A page elsewhere can point a name of its own at this machine; that name shows in Host.
        if not self._is_known(_name_in(host)):
            return PlainTextResponse(
                "This table does not answer to that address. Use the link that it gave.", 400
            )
        if "origin" in headers and not self._addresses.is_own_page(headers["origin"].lower(), host):
            return PlainTextResponse("Only the table's own pages may do that.", 403)
        if "transfer-encoding" in headers:
            return PlainTextResponse("A request must state its length.", 411)
        most = limits.UPLOAD_BYTES if scope["path"].endswith(_UPLOADS) else _FORM_BYTES
        if int(headers.get("content-length", 0)) > most:
            return PlainTextResponse(
                f"That is over {most // limits.MEGABYTE} MB. Use the terminal for it.", 413
            )
        return None

    def _is_known(self, name: str) -> bool:
        if name not in self._known_hosts and self._addresses.answers_to(name):
            self._known_hosts.add(name)
        return name in self._known_hosts


def _name_in(host: str) -> str:
    match = re.fullmatch(r"(?:\[([0-9a-f:]+)\]|([^:\[\]]+))(?::[0-9]+)?", host)
    return match[1] or match[2] if match else ""
