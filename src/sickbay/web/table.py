"""The running table: the campaign's engine, the latest view of it, and the pages that are listening."""

import asyncio
from collections import Counter
from collections.abc import AsyncIterator, Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import asynccontextmanager, closing
from contextvars import ContextVar
from pathlib import Path
from secrets import compare_digest
from typing import TypeVar
from zlib import crc32

from msgspec.structs import replace
from starlette.concurrency import run_in_threadpool

from sickbay.campaign import restoring, waiting
from sickbay.campaign.engine import Engine
from sickbay.campaign.last_opened import note_opened
from sickbay.campaign.links import (
    LINKS,
    Links,
    carried_over,
    change_links,
    ended,
    new_secret,
    read_links,
    warnings_of_ended,
)
from sickbay.campaign.requests import Asking, Request
from sickbay.campaign.state import Outcome
from sickbay.core.errors import Conflict, SickbayError
from sickbay.core.words import harmless
from sickbay.web.addresses import USUAL_PORT, Addresses
from sickbay.web.view import View, read_view

T = TypeVar("T")
LineRunner = Callable[[str, Engine, Request], tuple[Outcome | None, str]]
# All in seconds.
_WATCH_EVERY = 0.1
_PAGES_PATIENCE = 0.3
_SLOW_FROM = 0.5
# The edition that the page behind this request was drawn for. A program that names none is not checked.
drawn_for: ContextVar[str | None] = ContextVar("drawn_for", default=None)


class StalePage(Exception):
    """A request from a page of another edition, whose ids may be other characters' and questions'."""


def _no_campaign() -> Conflict:
    return Conflict("There is no campaign yet. Reload the page to start one.")


class Table:
    def __init__(
        self, path: Path, run_line: LineRunner, addresses: Addresses, *, new_link: bool = False
    ) -> None:
        self.path, self.run_line, self.addresses = path, run_line, addresses
        self._folder = path.parent  # `path` changes when another campaign is opened from the screen
        self.secret = new_secret()
        self.view: View | None = None
        self.phones: Counter[int] = Counter()  # open streams, by character
        self.changed = asyncio.Event()  # replaced by a fresh one each time that it is set
        self.is_slow = False  # a command has been running for long enough to say so
        self.trouble = ""  # why the file cannot be read just now, if it cannot
        self.edition = (
            ""  # of the campaign: it changes with the file, and when the file's history is replaced
        )
        self._news: tuple[tuple[str, int], list[str]] = (("", 0), [])  # with the moment that it is about
        self._engine: Engine | None = None
        self._pulse: object = None
        self._changes_under_way = 0
        # SQLite blocks, so it has a thread; just one, so that the engine has one user at a time.
        self._worker = ThreadPoolExecutor(1)
        if path.exists():
            engine = Engine.open(path)
            self.secret = (not new_link and read_links(engine).referee) or self.secret
            self._take_up(engine)

    @property
    def current(self) -> View:
        if not self.view:
            raise _no_campaign()
        return self.view

    @property
    def name(self) -> str:
        return harmless(self.path.stem.encode(errors="replace").decode())

    @property
    def news(self) -> list[str]:
        """Of the last restoring, until play goes on. It has to outlast the reload that it causes."""
        moment, lines = self._news
        return lines if moment == self._moment() else []

    def _moment(self) -> tuple[str, int]:
        return self.edition, self.current.state.head.revision

    def require_edition(self, edition: str | None) -> None:
        if edition not in (None, self.edition):
            raise StalePage

    def admits_referee(self, secret: str) -> bool:
        return compare_digest(secret.encode(), self.secret.encode())

    def seat_of(self, secret: str) -> int | None:
        seated = self.view.seated() if self.view else {}
        return next(
            (id for id, hers in seated.items() if compare_digest(secret.encode(), hers.encode())), None
        )

    def asking(self) -> Asking:
        """Real dice ask for everything. Otherwise people get only the choices that they are there to make."""
        if self.current.links.real_dice:
            return Asking(everything=True)
        state, choosers = self.current.state, set(+self.phones)
        if self.current.links.referee_chooses:
            choosers.update(one.id for one in state.characters if not one.referee)
        return Asking(choosers=tuple(sorted(choosers)), labels=state.game.labels.always_asked)

    async def read(self, use: Callable[[Engine], T]) -> T:
        """Through a connection of its own, so that looking never waits for a slow command, nor delays one."""
        path, edition = self.path, drawn_for.get()
        if not self._engine:
            raise _no_campaign()

        def open_and_use() -> T:
            with closing(Engine.open(path)) as engine:
                if edition is not None and edition != _edition(engine):
                    raise StalePage
                return use(engine)

        return await run_in_threadpool(open_and_use)

    async def preview(self, value: str, question_id: int) -> str:
        """What an answer would come to. One that is not valid is refused."""
        view = self.current
        return await run_in_threadpool(waiting.preview, view.state, *view.open.find(question_id), value)

    async def change(self, use: Callable[[Engine], T]) -> T:
        """Use the engine, then bring every page up to date, whether it was a success or not."""

        edition = drawn_for.get()

        def use_and_look() -> T:
            if not (engine := self._engine):
                raise _no_campaign()
            self._notice_others()
            self.require_edition(edition)
            engine.database.before_writing = None if edition is None else self._require_not_replaced
            try:
                return use(engine)
            finally:
                engine.database.before_writing = None
                self._look(engine)

        return await self._at_length(use_and_look)

    def _require_not_replaced(self) -> None:
        """A backup may have been restored while the command waited for the lock."""
        assert self._engine
        if (self._engine.database.store.aside(LINKS, Links) or Links()).edition != self.current.links.edition:
            raise StalePage

    async def move_to(self, campaign: Callable[[], Engine]) -> None:
        """To one that is started or opened from the screen."""
        edition = drawn_for.get()

        def move() -> None:
            self._notice_trouble_too()
            self.require_edition(edition)
            self._take_up(campaign())

        await self._at_length(move)

    async def restore(self, file: Path, called: Path, request: Request) -> None:
        """The campaign's own file may be damaged or missing."""
        edition = drawn_for.get()

        def put_in_place() -> None:
            self._notice_trouble_too()
            self.require_edition(edition)
            had = self.current
            restored = restoring.restore(self.path, file, request, called=called)
            self._notice_others()
            self._tell_of_replacing(had, *restored.summary)

        await self._at_length(put_in_place)

    async def _at_length(self, job: Callable[[], T]) -> T:
        def say_so() -> None:
            self.is_slow = True
            self.tell_pages()

        loop = asyncio.get_running_loop()
        timer = loop.call_later(_SLOW_FROM, say_so)
        self._changes_under_way += 1
        try:
            return await loop.run_in_executor(self._worker, job)
        finally:
            timer.cancel()
            self._changes_under_way -= 1
            self.is_slow = self.is_slow and self._changes_under_way > 0
            self.tell_pages()

    def tell_pages(self) -> None:
        listened_for, self.changed = self.changed, asyncio.Event()
        listened_for.set()

    @asynccontextmanager
    async def running(self) -> AsyncIterator[None]:
        watcher = asyncio.create_task(self._watch())
        try:
            yield
        finally:
            watcher.cancel()
            self._worker.shutdown()
            if self._engine:
                self._engine.close()

    def _take_up(self, engine: Engine) -> None:
        try:
            engine.state()  # a damaged file is refused before anything is written to it
            links = read_links(engine)
            # One that has never been on a screen may be a new file under an old name.
            self._keep_links(engine, links if links.referee else replace(links, edition=new_secret()))
        except SickbayError:
            engine.close()
            raise
        self.addresses = replace(self.addresses, links_changed=_why_links_changed(links, self.addresses))
        if self._engine:
            self._engine.close()
        self._engine, self._pulse, self.path = engine, None, engine.database.path or self.path
        self._news = self._news[0], []
        self._look(engine)
        note_opened(self._folder, self.path)

    def _keep_links(self, engine: Engine, links: Links) -> None:
        revoked = links.revoked | self.view.links.revoked if self.view else links.revoked
        players = {id: secret for id, secret in links.players.items() if secret not in revoked}
        links = replace(
            links, referee=self.secret, port=self.addresses.port, players=players, revoked=revoked
        )
        if links != read_links(engine):
            change_links(engine, lambda _: links)

    def _look(self, engine: Engine) -> None:
        with engine.reading():
            pulse = engine.database.pulse()
            had, others_wrote = self.view, pulse != self._pulse
            is_replaced = had and self._pulse is not None and others_wrote and _is_replaced(engine, had)
            if not is_replaced:
                self.view = read_view(engine, had, others_wrote=others_wrote)
                self.edition = _edition(engine)
                self._pulse, self.trouble = pulse, ""
                return
        self._take_in_replacement(engine, self.current)

    def _take_in_replacement(self, engine: Engine, had: View) -> None:
        """A backup has been put in the file's place, by `restore` or by hand."""
        found = read_links(engine)
        links = carried_over(had.links, had.by_id, found, engine.state().roster.by_id)
        is_by_hand = found.edition in ("", had.links.edition)
        self._keep_links(engine, replace(links, edition=new_secret()) if is_by_hand else links)
        self._pulse = None
        self._look(engine)
        self._tell_of_replacing(had, f"Another copy has taken the place of {self.name}, and this is it.")

    def _tell_of_replacing(self, had: View, *lines: str) -> None:
        names = ended(had.links, had.by_id, self.current.links, self.current.by_id)
        self._news = self._moment(), [*lines, *warnings_of_ended(names)]

    def _notice_others(self) -> None:
        """The terminal, or any other program, may have changed or started the campaign."""
        if not (engine := self._engine):
            if self.path.exists():
                self._take_up(Engine.open(self.path))
            return
        with engine.reading():
            if engine.database.pulse() == self._pulse:
                return
        self._look(engine)

    def _notice_trouble_too(self) -> None:
        try:
            self._notice_others()
            self.trouble = ""
        except SickbayError as trouble:
            self.trouble = trouble.on_page

    async def catch_up(self) -> None:
        """A page that cannot have the very latest at once gets the last view, and the rest by its stream."""
        if self._changes_under_way:
            return
        seen = self.view, self.trouble
        job = asyncio.get_running_loop().run_in_executor(self._worker, self._notice_trouble_too)
        job.add_done_callback(lambda _: self.tell_pages() if (self.view, self.trouble) != seen else None)
        await asyncio.wait([job], timeout=_PAGES_PATIENCE)

    async def _watch(self) -> None:
        while True:
            await asyncio.sleep(_WATCH_EVERY)
            await self.catch_up()


def _edition(engine: Engine) -> str:
    with engine.reading() as store:
        return str(
            crc32(ascii((engine.database.file, store.head().rules, read_links(engine).edition)).encode())
        )


def _is_replaced(engine: Engine, had: View) -> bool:
    """Play only ever adds to the history, even when it undoes."""
    with engine.reading() as store:
        found = read_links(engine)
        return (
            not found.referee
            or found.edition != had.links.edition
            or store.head().revision < had.state.head.revision
            or any(store.title(one.command.revision) != one.command.title for one in had.log[:1])
        )


def _why_links_changed(links: Links, addresses: Addresses) -> str:
    last_port = links.port or USUAL_PORT
    if not links.players or last_port == addresses.port:
        return ""
    moved = f"The table is on port {addresses.port} now, not {last_port}"
    if addresses.url:
        return f"{moved}. Point your proxy or tunnel at that, or the players' links will not work."
    return f"{moved}, so the players' links have changed. Have them scan their codes again, under Players."
