"""Who may use a route, and how a refusal reaches the page."""

from collections.abc import Awaitable, Callable
from urllib.parse import quote

from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import RedirectResponse, Response
from starlette.routing import Route

from sickbay.campaign.questions import InTheWay, QuestionOpen
from sickbay.core.errors import SickbayError
from sickbay.web.forms import Form
from sickbay.web.regions import players_version
from sickbay.web.table import StalePage, Table, drawn_for
from sickbay.web.templating import html, notice, waiting_id


class Call:
    def __init__(self, request: Request, form: Form, seat: int) -> None:
        self.request, self.form = request, form
        self.seat = seat  # the player's character; 0 for the referee
        self.table: Table = request.app.state.table

    @property
    def request_id(self) -> str | None:
        return self.request.headers.get("x-request-id")

    @property
    def edition(self) -> str | None:
        """That of the page which asks. A link or a stream has it in the address, as it can set no header."""
        return self.request.headers.get("x-edition", self.request.query_params.get("edition"))

    @property
    def is_stale(self) -> bool:
        return self.edition not in (None, self.table.edition)

    @property
    def version(self) -> str:
        """Of what this page shows. A refusal is taken off the page when that changes."""
        view = self.table.view
        return "" if not view else players_version(view, self.seat) if self.seat else view.version


Handler = Callable[[Call], Awaitable[Response]]


class Routes(list[Route]):
    """The routes behind one kind of secret link. `admit` gives the seat, or None to turn it away."""

    def __init__(self, prefix: str, admit: Callable[[Table, str], int | None]) -> None:
        self._prefix, self._admit = prefix, admit
        self.append(Route(f"/{prefix}/{{secret}}", _to_the_slash))

    def get(self, path: str) -> Callable[[Handler], Handler]:
        return self._add("GET", path)

    def post(self, path: str) -> Callable[[Handler], Handler]:
        return self._add("POST", path)

    def _seat(self, request: Request) -> int:
        seat = self._admit(request.app.state.table, request.path_params["secret"])
        if seat is None:
            raise HTTPException(404)
        return seat

    def _add(self, method: str, path: str) -> Callable[[Handler], Handler]:
        def register(handler: Handler) -> Handler:
            async def endpoint(request: Request) -> Response:
                table: Table = request.app.state.table
                seat = self._seat(request)
                if method == "GET" or seat:  # the referee's changes read the file for themselves
                    await table.catch_up()
                data = await request.form(max_fields=5_000) if method == "POST" else request.query_params
                call = Call(request, Form(data), seat)
                try:
                    call.seat = self._seat(request)  # the campaign may have changed meanwhile
                    drawn_for.set(call.edition)
                    if path != "stream":  # which reloads its page
                        table.require_edition(call.edition)
                    return await handler(call)
                except StalePage:
                    return _stale(request)
                except QuestionOpen as waiting:  # the questions themselves come by the stream
                    return notice() if seat else _waiting(waiting)
                except InTheWay as refusal:
                    return notice(tone="choice", status=409, in_the_way=refusal.waiting, version=call.version)
                except SickbayError as refusal:
                    is_typed_line = path == "line"
                    return refused(
                        request, str(refusal) if is_typed_line else refusal.on_page, 422, call.version
                    )
                finally:
                    await request.close()

            self.append(Route(f"/{self._prefix}/{{secret}}/{path}", endpoint, methods=[method]))
            return handler

        return register


async def _to_the_slash(request: Request) -> Response:
    """For a link that has lost its last slash. Relative, since a proxy can hide the address in use."""
    return RedirectResponse(f"./{quote(request.path_params['secret'], safe='')}/")


def _waiting(waiting: QuestionOpen) -> Response:
    """It names the command, so that its form can stay open until that lands."""
    response = notice()
    response.headers["X-Waiting"] = waiting_id(waiting.open.find(waiting.own[0].id)[0])
    return response


def _stale(request: Request) -> Response:
    message = (
        "The campaign was switched or restored after this page was drawn, so that was not done. "
        "Look at the table as it is now, and try again."
    )
    response = refused(request, message, 409, None, way_back="./")
    response.headers["X-Stale"] = "1"
    return response


def refused(
    request: Request, message: str, status: int, version: str | None = "", **on_a_page: str
) -> Response:
    if "hx-request" in request.headers:
        return notice(message, tone="refused", status=status, version=version)
    # A player may be back in a moment, as when the referee undoes her removal.
    tries_again = status == 404 and request.url.path.startswith("/player/")
    root = "../" * (request.url.path.count("/") - 1)
    return html("message.html", status, message=message, tries_again=tries_again, root=root, **on_a_page)


async def turned_away(request: Request, error: Exception) -> Response:
    return refused(request, "This link does not open the table just now. Ask the referee.", 404)


referee = Routes("referee", lambda table, secret: 0 if table.admits_referee(secret) else None)
player = Routes("player", Table.seat_of)
