"""Who may use a route, and how a refusal reaches the page."""

import re
from collections.abc import Awaitable, Callable

from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from sickbay.campaign.pending import QuestionOpen
from sickbay.core.errors import SickbayError
from sickbay.web.forms import Form
from sickbay.web.table import Table
from sickbay.web.templating import html, notice

_FLAG = re.compile(r" \(--[a-z ]+\)")  # in a message, it is for the terminal and the command bar


class Call:
    def __init__(self, request: Request, form: Form, seat: int) -> None:
        self.request, self.form = request, form
        self.seat = seat  # the player's character; 0 for the referee
        self.table: Table = request.app.state.table

    @property
    def request_id(self) -> str | None:
        return self.request.headers.get("x-request-id")


Handler = Callable[[Call], Awaitable[Response]]


class Routes(list[Route]):
    """The routes behind one kind of secret link. `admit` gives the seat, or None to turn it away."""

    def __init__(self, prefix: str, admit: Callable[[Table, str], int | None]) -> None:
        self._prefix, self._admit = prefix, admit

    def get(self, path: str) -> Callable[[Handler], Handler]:
        return self._add("GET", path)

    def post(self, path: str) -> Callable[[Handler], Handler]:
        return self._add("POST", path)

    def _add(self, method: str, path: str) -> Callable[[Handler], Handler]:
        def register(handler: Handler) -> Handler:
            async def endpoint(request: Request) -> Response:
                table: Table = request.app.state.table
                seat = self._admit(table, request.path_params["secret"])
                if seat is None:
                    raise HTTPException(404)
                if method == "GET" or seat:  # the referee's changes read the file for themselves
                    await table.catch_up()
                data = await request.form(max_fields=5_000) if method == "POST" else request.query_params
                try:
                    return await handler(Call(request, Form(data), seat))
                except QuestionOpen:
                    return notice()  # the question itself comes by the stream
                except SickbayError as refusal:
                    return refused(
                        request, str(refusal) if path == "line" else _FLAG.sub("", str(refusal)), 422
                    )
                finally:
                    await request.close()

            self.append(Route(f"/{self._prefix}/{{secret}}/{path}", endpoint, methods=[method]))
            return handler

        return register


def refused(request: Request, message: str, status: int) -> Response:
    if "hx-request" in request.headers:
        return notice(message, tone="refused", status=status)
    return html("message.html", status, message=message)


async def turned_away(request: Request, error: Exception) -> Response:
    message = "This link does not open the table. Ask the referee, whose own link is in the terminal."
    return refused(request, message, 404)


referee = Routes("referee", lambda table, secret: 0 if table.admits_referee(secret) else None)
player = Routes("player", Table.seat_of)
