"""Files through the browser: starting a campaign, import, export, backup and print."""

from contextlib import closing
from pathlib import Path
from time import strftime

from starlette.concurrency import run_in_threadpool
from starlette.datastructures import UploadFile
from starlette.responses import Response

from sickbay.campaign.actions import Decay, Import
from sickbay.campaign.engine import Engine
from sickbay.campaign.pending import Request
from sickbay.campaign.state import Outcome
from sickbay.core.asking import one_of
from sickbay.core.errors import Illegal, Malformed
from sickbay.files import exporting
from sickbay.files.importing import gather, take_in
from sickbay.files.sample import sample_party
from sickbay.files.sources import Source
from sickbay.present import pages, pdf
from sickbay.web.routing import Call, referee
from sickbay.web.templating import html, notice

_SUFFIXES = {"json": "json", "csv": "csv", "markdown": "md"}


async def _uploads(call: Call) -> list[Source]:
    uploads = [
        file
        for file in (await call.request.form()).getlist("files")
        if isinstance(file, UploadFile) and file.filename
    ]
    if not uploads:
        raise Malformed("No file is chosen. Choose one or more first.")
    return [Source(file.filename or "", await file.read()) for file in uploads]


@referee.post("start")
async def start(call: Call) -> Response:
    rules, how = call.form.text("rules"), call.form.text("how")
    sources = await _uploads(call) if how == "import" else []

    def make(path: Path) -> Engine:
        # Tried in memory first, so that a faulty file leaves no half-made campaign behind.
        with closing(Engine.create(None, rules)) as trial:
            state = trial.state()
            gathered = (
                gather(sources, state.game) if sources else sample_party(state) if how == "sample" else None
            )
            if gathered:
                take_in(trial, gathered, Request(dry_run=True))
        engine = Engine.create(path, rules)
        if gathered:
            take_in(engine, gathered, Request())
        return engine

    await call.table.start(make)
    return Response(headers={"HX-Refresh": "true"})


@referee.post("sample")
async def sample(call: Call) -> Response:
    await call.table.change(
        lambda engine: engine.do(sample_party(engine.state()), Request(id=call.request_id))
    )
    return notice()


@referee.post("import")
async def import_files(call: Call) -> Response:
    form, sources, game = call.form, await _uploads(call), call.table.current.state.game
    encoding, dry_run = form.text("encoding") or None, form.flag("dry_run")
    gathered = await run_in_threadpool(gather, sources, game, update=form.flag("update"), encoding=encoding)
    request = Request(dry_run=dry_run, id=call.request_id if isinstance(gathered, Import) else None)
    outcome: Outcome = await call.table.change(lambda engine: take_in(engine, gathered, request))
    lines = dict.fromkeys([*(line.text for line in outcome.command.lines), *outcome.warnings])
    return notice(*(["This is a dry run: nothing was imported."] if dry_run else []), *lines)


def _download(content: bytes, name: str, media_type: str = "application/octet-stream") -> Response:
    """The name is ours alone, so that no text of a user's is ever in a header."""
    return Response(
        content, media_type=media_type, headers={"Content-Disposition": f'attachment; filename="{name}"'}
    )


@referee.get("export")
async def export(call: Call) -> Response:
    form = one_of(call.form.text("format"), exporting.FORMATS)
    content = await call.table.read(lambda engine: exporting.export(engine, form))
    return _download(content, f"campaign-{strftime('%Y-%m-%d')}.{_SUFFIXES[form]}")


@referee.get("backup")
async def backup(call: Call) -> Response:
    content = await call.table.read(lambda engine: engine.database.image())
    return _download(content, f"campaign-{strftime('%Y-%m-%d-%H%M')}.sickbay")


@referee.get("print")
async def print_pages(call: Call) -> Response:
    """A PDF if a paper is named, and otherwise a page for the browser to print."""
    form, state = call.form, call.table.current.state
    if form.flag("decay"):
        outcome = await call.table.read(
            lambda engine: engine.do(Decay(form.id("decay")), Request(dry_run=True))
        )
        if outcome.changed:
            raise Illegal("That robot's decay table is not rolled yet. Open it from the robot's sheet first.")
        content = pages.decay_pages(outcome.state, outcome.report)
    else:
        content = pages.party_pages(
            state, [state.find(id, exact=True) for id in form.ids()], form.text("only") or None
        )
    if not form.flag("paper"):
        return html("print.html", pages=content)
    document, warnings = await run_in_threadpool(
        pdf.render, content, one_of(form.text("paper"), pages.PAPERS)
    )
    if warnings and not form.flag("anyway"):
        return html(
            "message.html", message=" ".join(warnings), onward=f"print?{call.request.url.query}&anyway=1"
        )
    return _download(document, "sickbay.pdf", "application/pdf")
