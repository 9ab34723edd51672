"""The web table's peer: a bare page on the same stack, which only echoes. Prints its address."""

import asyncio
from collections.abc import AsyncIterator

from sse_starlette import EventSourceResponse
from starlette.applications import Starlette
from starlette.requests import Request
from starlette.responses import HTMLResponse, Response
from starlette.routing import Mount, Route
from starlette.staticfiles import StaticFiles

from sickbay.web import server

PAGE = """<!doctype html>
<script src="/static/vendor/htmx.min.js"></script><script src="/static/vendor/hx-sse.min.js"></script>
<form id="hit" hx-post="do/hit" hx-swap="none"><input id="amount" name="amount"></form>
<main hx-sse:connect="stream" hx-swap="innerMorph"></main>"""
listeners: set[asyncio.Queue[str]] = set()


async def page(request: Request) -> Response:
    return HTMLResponse(PAGE)


async def echo(request: Request) -> Response:
    amount = (await request.form())["amount"]
    for listener in listeners:
        listener.put_nowait(f"<p>{amount}</p>")
    return Response()


async def stream(request: Request) -> Response:
    async def messages() -> AsyncIterator[str]:
        listeners.add(queue := asyncio.Queue())
        try:
            yield "<p>ready</p>"
            while True:
                yield await queue.get()
        finally:
            listeners.discard(queue)

    return EventSourceResponse(messages(), sep="\n")


if __name__ == "__main__":
    static = Mount("/static", StaticFiles(packages=[("sickbay.web", "static")]))
    routes = [Route("/", page), Route("/do/hit", echo, methods=["POST"]), Route("/stream", stream), static]
    listener = server.listen([0], lan=False)
    print(f'{{"url": "http://127.0.0.1:{listener.getsockname()[1]}/"}}', flush=True)
    server.run(Starlette(routes=routes), listener)
