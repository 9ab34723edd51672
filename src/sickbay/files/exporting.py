"""The campaign going out: whole as JSON, the roster as CSV, the log as Markdown."""

import csv
import io
import re

from sickbay.campaign.engine import Engine
from sickbay.campaign.store import LATEST
from sickbay.core.durations import clock_face
from sickbay.core.errors import Malformed
from sickbay.core.fields import written
from sickbay.files.archive import write_archive
from sickbay.files.spreadsheets import FORMULA_START

FORMATS = ("json", "csv", "markdown")


def roster_csv(engine: Engine) -> bytes:
    """With a byte-order mark, without which Excel misreads accents."""
    state = engine.state()
    rows = [{"status": state.game.status(who), **state.game.values(who)} for who in state.characters]
    used = {key for row in rows for key in row}
    keys = dict.fromkeys(
        ("name", "status", *(field.key for field in state.game.fields.values() if field.key in used))
    )
    out = io.StringIO()
    writer = csv.writer(out)
    writer.writerow(keys)
    writer.writerows([_cell(row.get(key)) for key in keys] for row in rows)
    return out.getvalue().encode("utf-8-sig")


def _cell(value: object) -> str:
    text = written(value)
    return f"'{text}" if not isinstance(value, int) and FORMULA_START.match(text) else text


def recap(engine: Engine, since: int = 0) -> bytes:
    """What stands of the history, from revision `since` on."""
    with engine.database.transaction():
        title, page = engine.state().game.title, engine.log(limit=LATEST)
    lines, day = [f"# Campaign log: {title}"], None
    for command in page.commands:
        if command.standing != "done" or command.revision < since or not command.events:
            continue
        today, _, time = clock_face(command.events[-1].at_seconds).rpartition(", ")
        if today != day:
            lines += ["", f"## {today}"]
        day = today
        lines += ["", f"**{time}: {_as_text(command.title)}**", ""]
        lines += [f"- {_as_text(line.text)}" for line in command.lines]
    return "\n".join([*lines, ""]).encode()


def _as_text(text: str) -> str:
    text = re.sub(r"[\x00-\x1f\x7f-\x9f]", " ", text)
    return re.sub(r"[\\`*_\[\]<>&~|]|^[-+#]|(?<=^\d)[.)]|(?<=^\d\d)[.)]", r"\\\g<0>", text)


def export(engine: Engine, form: str, since: int = 0) -> bytes:
    if since and form != "markdown":
        raise Malformed("--since is for the Markdown log. Give --format markdown with it.")
    if form == "markdown":
        return recap(engine, since)
    return roster_csv(engine) if form == "csv" else write_archive(engine)
