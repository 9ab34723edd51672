"""Starting a campaign from the screen, opening another, and restoring. All lie in the folder of the first."""

import re
from collections.abc import AsyncIterator
from contextlib import ExitStack, asynccontextmanager, closing
from pathlib import Path
from tempfile import TemporaryDirectory

from starlette.concurrency import run_in_threadpool
from starlette.datastructures import UploadFile
from starlette.responses import Response

from sickbay import games
from sickbay.campaign.engine import Engine
from sickbay.campaign.new_files import new_file, unused_path
from sickbay.campaign.requests import Request
from sickbay.campaign.restoring import checked_copy
from sickbay.campaign.state import Outcome
from sickbay.core.errors import Conflict, FileProblem, Malformed, SickbayError
from sickbay.files.importing import Gathered, gather, take_in
from sickbay.files.sample import sample_party
from sickbay.files.sources import Source
from sickbay.web.previews import preview
from sickbay.web.routing import Call, referee
from sickbay.web.templating import html

_SUFFIX = ".sickbay"
_WINDOWS_DEVICES = re.compile(r"con|prn|aux|nul|com[0-9]|lpt[0-9]", re.IGNORECASE)


def others_beside(path: Path) -> list[str]:
    """The names of the other campaigns and backups in its folder."""
    return sorted(other.name for other in path.parent.glob(f"*{_SUFFIX}") if other.name != path.name)


async def uploads(call: Call, key: str = "files") -> list[Source]:
    files = (await call.request.form()).getlist(key)
    chosen = [file for file in files if isinstance(file, UploadFile) and file.filename]
    if not chosen:
        raise Malformed("No file is chosen. Choose one first.")
    return [Source(file.filename or "", await file.read(), uploaded=True) for file in chosen]


def _file_for(name: str, beside: Path) -> Path:
    stem = name.removesuffix(_SUFFIX).strip()
    if not re.fullmatch(r"\w[\w ()'’-]{0,59}", stem) or _WINDOWS_DEVICES.fullmatch(stem):
        raise Malformed("Give the campaign a name of up to 60 letters, digits, spaces and hyphens.")
    return beside.with_name(stem + _SUFFIX)


def _moved_on() -> Response:
    return Response(headers={"HX-Redirect": "./"})


@referee.get("start")
async def start_page(call: Call) -> Response:
    path = call.table.path.resolve()
    return html(
        "referee/start.html",
        rule_sets={name: game.title for name, game in games.every_game()},
        path=path,
        edition=call.table.edition,
        is_another=call.table.view is not None,
        others=others_beside(path),
    )


@referee.post("start")
async def start(call: Call) -> Response:
    table, rules, how = call.table, call.form.text("rules"), call.form.text("how")
    path = _file_for(call.form.text("name"), table.path) if table.view else table.path
    if table.view and path.exists():
        raise Conflict(f"There is already a campaign called {path.stem}. Give this one another name.")
    sources = await uploads(call) if how in ("import", "try") else []

    def tried() -> tuple[Gathered | None, Outcome | None]:
        """In memory first, so that a faulty file leaves no half-made campaign behind."""
        with closing(Engine.create(None, rules)) as trial:
            state = trial.state()
            gathered = (
                gather(sources, state.game) if sources else sample_party(state) if how == "sample" else None
            )
            return gathered, take_in(trial, gathered, Request(dry_run=True)) if gathered else None

    gathered, trial = await run_in_threadpool(tried)
    if trial and how == "try":
        return preview(trial)

    def make() -> Engine:
        engine = Engine.create(path, rules)
        if gathered:
            take_in(engine, gathered, Request())
        return engine

    await table.move_to(make)
    return _moved_on()


@referee.post("open")
async def open_another(call: Call) -> Response:
    """One from the folder, or one that is uploaded and kept there."""
    present = call.table.path.resolve()
    if call.form.flag("name"):
        other = _picked(call)
        await call.table.move_to(lambda: Engine.open(other))
    else:
        async with _uploaded(call) as (file, called):
            await call.table.move_to(lambda: _kept(file, called, present))
    return _moved_on()


@referee.post("restore")
async def restore(call: Call) -> Response:
    """From a backup in the folder, or one that is uploaded."""
    request = Request(id=call.request_id)
    if call.form.flag("name"):
        file = _picked(call)
        await call.table.restore(file, Path(file.name), request)
    else:
        async with _uploaded(call) as (file, called):
            await call.table.restore(file, called, request)
    return _moved_on()


def _picked(call: Call) -> Path:
    present, name = call.table.path.resolve(), call.form.text("name")
    if name not in others_beside(present):
        raise FileProblem("That campaign is no longer in the folder. Pick another.")
    return present.with_name(name)


@asynccontextmanager
async def _uploaded(call: Call) -> AsyncIterator[tuple[Path, Path]]:
    """A scratch file that holds it, and what it was called."""
    source, *_ = await uploads(call, "backup")
    with TemporaryDirectory(prefix="sickbay-") as folder:
        with new_file(path := Path(folder, "upload")) as file:
            file.write(source.content)
        yield path, Path(source.name)


def _kept(file: Path, called: Path, beside: Path) -> Engine:
    """Copied through SQLite, which clears any journal that an earlier file of that name has left."""
    stem = re.sub(r"[^\w ()-]", "", called.stem)[:50].strip(" ()-")
    path = _file_for(stem if stem and not _WINDOWS_DEVICES.fullmatch(stem) else "campaign", beside)
    path = unused_path(path, "copy") if path.exists() else path
    with ExitStack() as stack:
        try:
            checked = stack.enter_context(checked_copy(file, called))
        except SickbayError:
            raise Malformed(
                f"{called} is not a whole Sickbay campaign that this release can open. For a JSON export or "
                "a spreadsheet, start another campaign and import it."
            ) from None
        checked.database.copy_to(path)
    return Engine.open(path)
