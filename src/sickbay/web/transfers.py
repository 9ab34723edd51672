"""Files through the browser: import, export, backup and print."""

import shutil
from collections.abc import Callable
from pathlib import Path
from tempfile import mkdtemp
from time import strftime
from urllib.parse import quote

from msgspec.structs import replace
from starlette.background import BackgroundTask
from starlette.concurrency import run_in_threadpool
from starlette.responses import FileResponse, HTMLResponse, Response

from sickbay.campaign.engine import Engine
from sickbay.campaign.new_files import new_file
from sickbay.campaign.requests import Request
from sickbay.commands.importing import Import
from sickbay.core.asking import one_of
from sickbay.files import exporting
from sickbay.files.importing import gather, take_in
from sickbay.files.sample import sample_party
from sickbay.present import pages, pdf
from sickbay.web.campaigns import uploads
from sickbay.web.panels import kept_table
from sickbay.web.previews import MOST_LINES, preview
from sickbay.web.routing import Call, referee
from sickbay.web.templating import html, notice, render

_SUFFIXES = {"json": "json", "csv": "csv", "markdown": "md"}


@referee.post("sample")
async def sample(call: Call) -> Response:
    request = Request(id=call.request_id)
    await call.table.change(lambda engine: engine.do(sample_party(engine.state()), request))
    return notice()


@referee.post("import")
async def import_files(call: Call) -> Response:
    form, sources, game = call.form, await uploads(call), call.table.current.state.game
    encoding, dry_run = form.text("encoding") or None, form.flag("dry_run")
    gathered = await run_in_threadpool(
        gather, sources, game, update=form.flag("update"), bestiary=form.flag("bestiary"), encoding=encoding
    )
    request = Request(dry_run=dry_run, id=call.request_id if isinstance(gathered, Import) else None)
    outcome = await call.table.change(lambda engine: take_in(engine, gathered, request))
    if dry_run:
        return preview(outcome)
    lines = dict.fromkeys([*(line.text for line in outcome.command.lines), *outcome.warnings])
    return notice(*list(lines)[:MOST_LINES])


async def _download(call: Call, ending: str, write: Callable[[Engine, Path], list[str] | None]) -> Response:
    """By way of a file, which takes no memory and holds no lock while a slow link fetches it."""
    folder, attachment = Path(mkdtemp(prefix="sickbay-")), _attachment(call, ending)
    try:
        warnings = await call.table.read(lambda engine: write(engine, folder / "download"))
    except BaseException:
        shutil.rmtree(folder)
        raise
    tidy_up = BackgroundTask(shutil.rmtree, folder, ignore_errors=True)
    response = _unless_warned(call, warnings or []) or FileResponse(
        folder / "download", headers=attachment, media_type="application/octet-stream"
    )
    response.background = tidy_up
    return response


def _attachment(call: Call, ending: str) -> dict[str, str]:
    """Named after the campaign. Unless the name is plain it is percent-encoded, so that it stays text."""
    name = quote(plain := call.table.name + ending, safe="")
    value = f'filename="{name}"' if name == plain else f"filename*=utf-8''{name}"
    return {"Content-Disposition": f"attachment; {value}"}


def _unless_warned(call: Call, warnings: list[str]) -> Response | None:
    if not warnings or call.form.flag("anyway"):
        return None
    onward = f"?{call.request.url.query}&anyway=1"
    return html("message.html", message=" ".join(warnings), onward=onward, tries_again=False)


@referee.get("export")
async def export(call: Call) -> Response:
    form = one_of(call.form.text("format"), exporting.FORMATS)

    def write(engine: Engine, path: Path) -> list[str]:
        with new_file(path) as file:
            return exporting.export(engine, form, file)

    return await _download(call, f"-{strftime('%Y-%m-%d')}.{_SUFFIXES[form]}", write)


@referee.get("backup")
async def backup(call: Call) -> Response:
    ending = f"-{strftime('%Y-%m-%d-%H%M')}.sickbay"
    return await _download(call, ending, lambda engine, path: engine.database.copy_to(path))


@referee.get("print")
async def print_pages(call: Call) -> Response:
    """A PDF if a paper is named, and otherwise a page for the browser to print."""
    form, state = call.form, call.table.current.state
    if form.flag("command"):
        content = pages.report_pages(state, await kept_table(call))
    else:
        named = [state.find(id, exact=True) for id in form.ids()]
        content = await run_in_threadpool(pages.party_pages, state, named, form.text("only") or None)
    if not form.flag("paper"):
        titled = replace(content, title=f"{call.table.name} · {content.title}")
        page = await run_in_threadpool(render, "print.html", pages=titled)
        return HTMLResponse(pages.without_overrides(page))
    document, warnings = await run_in_threadpool(
        pdf.render, content, one_of(form.text("paper"), pages.PAPERS)
    )
    attachment = _attachment(call, ".pdf")
    return _unless_warned(call, warnings) or Response(
        document, media_type="application/pdf", headers=attachment
    )
