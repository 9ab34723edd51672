"""Keeping a page up to date: its regions are drawn afresh, and only those that differ are sent."""

from collections.abc import AsyncIterator, Callable, Hashable, Iterator
from contextlib import AbstractContextManager, nullcontext
from functools import partial

from markupsafe import Markup
from msgspec import Struct
from sse_starlette import EventSourceResponse, ServerSentEvent

from sickbay.web.table import Table

_HEARTBEAT = 5  # seconds; a page that misses two says that it is offline
# With CRLF, a read that ends between the two makes the page's parser see a blank line, and so half a message.
_message = partial(ServerSentEvent, sep="\n")


class Tiles(Struct, frozen=True):
    """A region of many parts. While `layout` stays the same, each part is sent alone when it changes."""

    layout: Hashable
    parts: dict[str, Markup]  # by the id of its outermost element
    whole: Callable[[], Markup]

    def __html__(self) -> str:
        return self.whole()


Regions = dict[str, Markup | Tiles]


def swap(id: str, html: Markup | Tiles, how: str = "innerMorph") -> str:
    return f'<hx-partial hx-target="#{id}" hx-swap="{how}">{html.__html__()}</hx-partial>'


def _differences(sent: Regions, now: Regions) -> Iterator[str]:
    for id, region in now.items():
        last = sent.get(id)
        if isinstance(region, Tiles) and isinstance(last, Tiles) and region.layout == last.layout:
            for key, html in region.parts.items():
                if html is not last.parts[key] and html != last.parts[key]:
                    yield swap(key, html, "outerMorph")
        elif region != last:
            yield swap(id, region)


def stream(
    table: Table, draw: Callable[[], Regions | None], presence: AbstractContextManager[None] | None = None
) -> EventSourceResponse:
    """It opens with every region, so a page that slept catches up. None from `draw` reloads the page."""

    async def messages() -> AsyncIterator[ServerSentEvent]:
        sent: Regions = {}
        with presence or nullcontext():
            while True:
                changed = table.changed
                if (now := draw()) is None:
                    yield _message("", event="reload")
                    return
                if html := "".join(_differences(sent, now)):
                    yield _message(html)
                sent = now
                await changed.wait()

    return EventSourceResponse(
        messages(),
        ping=_HEARTBEAT,
        ping_message_factory=lambda: _message("", event="heartbeat"),
        send_timeout=30,
        sep="\n",
    )


def one_after_another(pieces: AsyncIterator[str]) -> EventSourceResponse:
    """Each replaces the one before. The page is told of the end, or it would ask for them all again."""

    async def messages() -> AsyncIterator[ServerSentEvent]:
        async for piece in pieces:
            yield _message(piece)
        yield _message("end", event="end")

    return EventSourceResponse(messages(), send_timeout=30, sep="\n")
