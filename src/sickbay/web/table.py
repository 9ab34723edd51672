"""The running table: the campaign's engine, the latest view of it, and the pages that are listening."""

import asyncio
from collections import Counter
from collections.abc import AsyncIterator, Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import asynccontextmanager, closing
from pathlib import Path
from secrets import compare_digest
from typing import TypeVar

from msgspec.structs import replace
from starlette.concurrency import run_in_threadpool

from sickbay.campaign import waiting
from sickbay.campaign.engine import Engine
from sickbay.campaign.links import Links, change_links, new_secret, read_links
from sickbay.campaign.requests import Asking, Request
from sickbay.campaign.state import Outcome
from sickbay.core.errors import Conflict, SickbayError
from sickbay.web.addresses import USUAL_PORT, Addresses
from sickbay.web.view import View, read_view

T = TypeVar("T")
LineRunner = Callable[[str, Engine, Request], tuple[Outcome | None, str]]
# All in seconds.
_WATCH_EVERY = 0.1
_PAGES_PATIENCE = 0.3
_SLOW_FROM = 0.5


def _no_campaign() -> Conflict:
    return Conflict("There is no campaign yet. Reload the page to start one.")


class Table:
    def __init__(
        self, path: Path, run_line: LineRunner, addresses: Addresses, *, new_link: bool = False
    ) -> None:
        self.path, self.run_line, self.addresses = path, run_line, addresses
        self.first_path = path  # `path` changes when another campaign is opened from the screen
        self.secret = new_secret()
        self.view: View | None = None
        self.phones: Counter[int] = Counter()  # open streams, by character
        self.changed = asyncio.Event()  # replaced by a fresh one each time that it is set
        self.is_slow = False  # a command has been running for long enough to say so
        self.trouble = ""  # why the file cannot be read just now, if it cannot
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
        return Asking(choosers=tuple(+self.phones), labels=self.current.state.game.labels.always_asked)

    async def read(self, use: Callable[[Engine], T]) -> T:
        """Through a connection of its own, so that looking never waits for a slow command, nor delays one."""
        path = self.path
        if not self._engine:
            raise _no_campaign()

        def open_and_use() -> T:
            with closing(Engine.open(path)) as engine:
                return use(engine)

        return await run_in_threadpool(open_and_use)

    async def preview(self, value: str, question_id: int) -> str:
        """What an answer would come to. One that is not valid is refused."""
        view = self.current
        return await run_in_threadpool(waiting.preview, view.state, *view.open.find(question_id), value)

    async def change(self, use: Callable[[Engine], T]) -> T:
        """Use the engine, then bring every page up to date, whether it was a success or not."""

        def use_and_look() -> T:
            if not self._engine:
                raise _no_campaign()
            self._notice_others()
            try:
                return use(self._engine)
            finally:
                self._look(self._engine)

        return await self._at_length(use_and_look)

    async def move_to(self, campaign: Callable[[], Engine]) -> None:
        """To one that is started or opened from the screen."""
        await self._at_length(lambda: self._take_up(campaign()))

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
            self._keep_links(engine, links)
        except SickbayError:
            engine.close()
            raise
        self.addresses = replace(self.addresses, links_changed=_why_links_changed(links, self.addresses))
        if self._engine:
            self._engine.close()
        self._engine, self._pulse, self.path = engine, None, engine.database.path or self.path
        self._look(engine)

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
            self.view = read_view(engine, self.view, others_wrote=pulse != self._pulse)
            self._pulse, self.trouble = pulse, ""

    def _notice_others(self) -> None:
        """The terminal, or any other program, may have changed or started the campaign."""
        if not (engine := self._engine):
            if self.path.exists():
                self._take_up(Engine.open(self.path))
            return
        with engine.reading() as store:
            if engine.database.pulse() == self._pulse:
                return
            found, had = read_links(engine), self.current
            went_back = store.head().revision < had.state.head.revision
        # A backup has been put in its place. The links that people hold stay good, and revoked ones dead.
        if went_back or not found.referee:
            self._keep_links(engine, had.links if found.referee in ("", self.secret) else found)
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


def _why_links_changed(links: Links, addresses: Addresses) -> str:
    last_port = links.port or USUAL_PORT
    if not links.players or last_port == addresses.port:
        return ""
    moved = f"The table is on port {addresses.port} now, not {last_port}"
    if addresses.url:
        return f"{moved}. Point your proxy or tunnel at that, or the players' links will not work."
    return f"{moved}, so the players' links have changed. Have them scan their codes again, under Players."
