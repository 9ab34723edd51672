"""The running table: the campaign's door, the latest view of it, and the pages that are listening."""

import asyncio
from collections import Counter
from collections.abc import AsyncIterator, Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import asynccontextmanager, suppress
from pathlib import Path
from secrets import compare_digest
from typing import TypeVar

from msgspec.structs import replace

from sickbay.campaign.answers import Asking
from sickbay.campaign.engine import Engine
from sickbay.campaign.links import change_links, new_secret, read_links
from sickbay.campaign.state import Outcome
from sickbay.core.errors import Conflict, SickbayError
from sickbay.web.view import View, read_view

T = TypeVar("T")
LineRunner = Callable[[str, Engine, Asking, str | None], tuple[Outcome | None, str]]
_WATCH_EVERY = 0.1  # seconds


def _no_campaign() -> Conflict:
    return Conflict("There is no campaign yet. Reload the page to start one.")


class Table:
    def __init__(self, path: Path, run_line: LineRunner, *, lan: bool, new_link: bool = False) -> None:
        self.path, self.run_line, self.lan = path, run_line, lan
        self.secret = new_secret()
        self.view: View | None = None
        self.phones: Counter[int] = Counter()  # open streams, by character
        self.changed = asyncio.Event()  # replaced by a fresh one each time that it is set
        self._engine: Engine | None = None
        self._pulse = 0
        # SQLite blocks, so it has a thread; just one, so that the door has one user at a time.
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
        return Asking(choosers=tuple(+self.phones), labels=("shift",))

    async def read(self, use: Callable[[Engine], T]) -> T:
        if not self._engine:
            raise _no_campaign()
        return await asyncio.get_running_loop().run_in_executor(self._worker, use, self._engine)

    async def change(self, use: Callable[[Engine], T]) -> T:
        """Use the door, then bring every page up to date, whether it was a success or not."""

        def use_and_look(engine: Engine) -> T:
            try:
                return use(engine)
            finally:
                self._look(engine)

        try:
            return await self.read(use_and_look)
        finally:
            self.tell_pages()

    async def start(self, make: Callable[[Path], Engine]) -> None:
        await asyncio.get_running_loop().run_in_executor(self._worker, lambda: self._take_up(make(self.path)))
        self.tell_pages()

    def tell_pages(self) -> None:
        waiting, self.changed = self.changed, asyncio.Event()
        waiting.set()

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
        engine.state()  # a damaged file is refused before anything is written to it
        if read_links(engine).referee != self.secret:
            change_links(engine, lambda links: replace(links, referee=self.secret))
        self._engine = engine
        self._look(engine)

    def _look(self, engine: Engine) -> None:
        with engine.database.transaction():
            pulse = engine.database.pulse()
            self.view = read_view(engine, self.view)
            self._pulse = pulse

    def _notice_others(self) -> bool:
        """Whether the terminal, or any other program, has changed or started the campaign."""
        seen = self.view
        if not self._engine and self.path.exists():
            self._take_up(Engine.open(self.path))
        elif self._engine and self._engine.database.pulse() != self._pulse:
            self._look(self._engine)
        return self.view is not seen

    async def catch_up(self) -> None:
        with suppress(SickbayError):  # the next action will say what is wrong with the file
            if await asyncio.get_running_loop().run_in_executor(self._worker, self._notice_others):
                self.tell_pages()

    async def _watch(self) -> None:
        while True:
            await asyncio.sleep(_WATCH_EVERY)
            await self.catch_up()
