"""The campaign going out: whole as JSON, the roster or the bestiary as CSV, the log as Markdown."""

import csv
import io
import re
from functools import cache
from typing import BinaryIO

from sickbay.campaign.engine import Engine
from sickbay.campaign.log import Log
from sickbay.commands.extras import Extras
from sickbay.core import limits
from sickbay.core.character import Character
from sickbay.core.durations import clock_face
from sickbay.core.errors import Malformed
from sickbay.core.fields import Field, Values, written
from sickbay.core.words import DIRECTION_OVERRIDES
from sickbay.files.archive import write_archive
from sickbay.files.spreadsheets import FORMULA_START
from sickbay.mechanics.catalogue import Catalogue
from sickbay.mechanics.keying import values_of
from sickbay.mechanics.spelling import Speller

FORMATS = ("json", "csv", "markdown")
_ONLY_IF_USED = ("Fight", "Medicine", None)  # groups of columns that a table may well do without
_MOST_TO_IMPORT = {"json": limits.CAMPAIGN_JSON_BYTES, "csv": limits.ROSTER_FILE_BYTES}


def export(engine: Engine, form: str, out: BinaryIO, since: int = 0, *, bestiary: bool = False) -> list[str]:
    """Returns a warning if what was written is too large to import again."""
    if since and form != "markdown":
        raise Malformed("--since is for the Markdown log. Give --format markdown with it.")
    if bestiary and form != "csv":
        raise Malformed(
            "--bestiary is for a CSV. Give --format csv with it; the JSON has the bestiary anyway."
        )
    if form == "markdown":
        _write_recap(engine, out, since)
        return []
    if form == "csv":
        _write_sheet(engine, out, bestiary=bestiary)
    else:
        write_archive(engine, out)
    if out.tell() <= (most := _MOST_TO_IMPORT[form]):
        return []
    return [
        f"This export is over the {most // limits.MEGABYTE} MB that can be imported again. "
        "For a copy that you can go back to, make a backup."
    ]


def _write_sheet(engine: Engine, out: BinaryIO, *, bestiary: bool) -> None:
    """With a byte-order mark, without which Excel misreads accents."""
    state = engine.state()
    game, fields, extras = state.game, state.game.fields, Extras(state.extras)
    characters = extras.creatures(game.character_type) if bestiary else state.characters
    speller = Speller(game, Catalogue(game, cache(extras.entries)))

    def cells(who: Character) -> Values:
        if who.template:  # whose figures are those of just one roll
            return {"name": who.name, "referee": who.referee, "visible": who.visible, **dict(who.template)}
        return {**values_of(game, who), **speller.cells(who)}

    rows = [{"status": game.status_of(who), **cells(who)} for who in characters]
    used = {
        key for row in rows for key in row if key == "status" or _is_worth_a_column(fields[key], row[key])
    }
    keys = dict.fromkeys(("name", "status", *(field.key for field in fields.values() if field.key in used)))
    text = io.StringIO()
    writer = csv.writer(text)
    writer.writerow(keys)
    writer.writerows([_cell(row.get(key)) for key in keys] for row in rows)
    out.write(text.getvalue().encode("utf-8-sig"))


def _is_worth_a_column(field: Field, value: object) -> bool:
    """A figure of her own may be 0, which for the other keys means that there is none."""
    return field.group not in _ONLY_IF_USED or bool(value) or (field.group == "Fight" and value == 0)


def _cell(value: object) -> str:
    text = written(value)
    return f"'{text}" if not isinstance(value, int) and FORMULA_START.match(text) else text


def _write_recap(engine: Engine, out: BinaryIO, since: int) -> None:
    """What stands of the history, from revision `since` on."""
    out.write(f"# Campaign log: {engine.state().game.title}\n".encode())
    day = None
    for command in Log(engine):
        if command.standing != "done" or command.revision < since or not command.events:
            continue
        today, _, time = clock_face(command.events[-1].at_seconds).rpartition(", ")
        lines = ["", f"## {today}"] if today != day else []
        lines += ["", f"**{time}: {_as_text(command.title)}**", ""]
        lines += [f"- {_as_text(line.text)}" for line in command.lines]
        out.write("\n".join([*lines, ""]).encode())
        day = today


def _as_text(text: str) -> str:
    text = re.sub(f"[\x00-\x1f\x7f-\x9f{DIRECTION_OVERRIDES}]", " ", text)
    return re.sub(r"[\\`*_\[\]<>&~|]|^[-+#]|(?<=^\d)[.)]|(?<=^\d\d)[.)]", r"\\\g<0>", text)
