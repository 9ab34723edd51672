"""From format 1 to format 2. It works on plain JSON, so that later changes to the code cannot alter it.

The characters are the same in both. What is new is many waiting commands in place of one, commands whose
parameters are flat, events that say whom else they mention, and a table for the turn order and the like.
"""

import os
import sqlite3
from collections import defaultdict
from typing import Any
from zlib import crc32

from msgspec import json

from sickbay.campaign import format_2
from sickbay.commands.declaration import Change

Json = dict[str, Any]
_SHOT = {"snap": False, "back": False, "skilled": None, "by": None}
_ATTEMPT = ("treatment", "bonus", "difficulty", "outcome", "amount", "gadget")
_CHOICES = ("system", "lose", "shift", "start", "assign", "restore", "recover")
_ADDED_SINCE = ("save", "half", "non_lethal", "like", "bestiary")
_ROW = ("source", "cells", "columns", "warnings", "stated_status")


def migrate(connection: sqlite3.Connection) -> None:
    connection.execute("CREATE TABLE extras (key TEXT PRIMARY KEY, value TEXT NOT NULL) WITHOUT ROWID")
    connection.execute("UPDATE asides SET key = 'links' WHERE key = 'seating'")
    for (desk,) in connection.execute("SELECT value FROM asides WHERE key = 'desk'").fetchall():
        roster = [json.decode(state) for (state,) in connection.execute("SELECT state FROM characters")]
        questions = json.encode(open_questions(json.decode(desk), roster)).decode()
        connection.execute("UPDATE asides SET key = 'questions', value = ? WHERE key = 'desk'", (questions,))
    mark_mentions(connection)


def open_questions(desk: Json, roster: list[Json]) -> Json:
    pending = desk.get("pending")
    return {
        "waiting": [_waiting(pending, {one["name"]: one["id"] for one in roster})] if pending else [],
        "last_id": desk.get("last_id", 0),
        "why_cancelled": desk.get("why_cancelled", ""),
    }


def _waiting(pending: Json, ids: dict[str, int]) -> Json:
    old, question = pending["run"], pending["question"]
    called, arguments = _flattened(old["action"])
    refs = arguments.get("who", [])
    subjects = [
        id for ref in (refs if isinstance(refs, list) else [refs]) for id in old["resolved"][repr(ref)]
    ]

    def key(old_key: str) -> str:
        """From "LABEL N NAME" to "N LABEL ID", with the patient's or the target's id after a helper's."""
        words = old_key.split(" ", 4 if old_key[0].isdigit() else 2)  # a tally's label is "TIMES of LABEL"
        label, number, name = " ".join(words[:-2]), int(words[-2]), words[-1]
        whose = str(ids[name]) if name in ids else f"new {name}" if name else ""
        if label in ("task", "shift") and arguments.get("by") is not None and subjects:
            subject, number = subjects[number - 1], 1
            whose += f" {subject}" if str(subject) != whose else ""
        return f"{number} {label} {whose}"

    request = old["request"]
    given = [
        one | {"is_choice": one["label"] in _CHOICES, "id": ids.get(one["name"])} for one in request["given"]
    ]
    run = {
        "request": request | {"given": given},
        "seed": int.from_bytes(os.urandom(7)) if request["seed"] is None else request["seed"],
        "may_ask": True,
        "answers": {key(old_key): {"value": value} for old_key, value in old["answered"].items()},
        "resolved": old["resolved"],
        "fingerprints": old["fingerprints"],
    }
    needs_faces = question["text"].endswith("face by face")
    return {
        "command": {"called": called, "arguments": arguments},
        "run": run,
        "title": question["title"],
        "questions": [question | {"key": key(pending["key"]), "needs_faces": needs_faces}],
        "subjects": pending["involved"],
    }


def _flattened(action: Json) -> tuple[str, Json]:
    old = dict(action)
    match kind := old.pop("type"):
        case "hit":
            shot = old.pop("shot")
            return kind, {"type": old.pop("kind"), "locate": shot is not None, **old, **(shot or {})}
        case "locate":
            return kind, {"family": old["family"], **old["shot"]}
        case "treat":
            return kind, {"who": old["who"], "by": old["by"], **old["attempt"]}
        case "add":
            return kind, {"fields": old.pop("pairs"), **old, "count": old["count"] and str(old["count"])}
        case "set":
            return kind, {"who": old["who"][0], "fields": old["pairs"]}
        case "wait":
            return "rest" if old.pop("rest") else kind, old
        case "endscene":
            return "end-scene", old
        case _:
            return kind, old


def fingerprint(command: Change) -> int:
    """As format 1 marked this command, to know a request that is repeated after an upgrade."""
    new = format_2.arguments(command)
    if new is None or any([new.pop(key, None) for key in _ADDED_SINCE]):  # noqa: C419 (every one must be taken out)
        return -1
    shot = {key: new.get(key) for key in _SHOT}
    match kind := command.called:
        case "hit":
            aimed = new["locate"] or shot != _SHOT
            old = [new["who"], new["amount"], new["type"], new["each"], shot if aimed else None]
            new = dict(zip(("who", "amount", "kind", "each", "shot"), old, strict=True))
        case "locate":
            new = {"family": new["family"], "shot": shot}
        case "treat":
            new = {"who": new["who"], "attempt": {key: new[key] for key in _ATTEMPT}, "by": new["by"]}
        case "add":
            count = int(new["count"]) if (new["count"] or "").isdecimal() else new["count"]
            new = {
                "pairs" if key == "fields" else key: value for key, value in (new | {"count": count}).items()
            }
        case "set":
            new = {"who": [new["who"]], "pairs": new["fields"]}
        case "house":
            new = {"pairs": new["rules"]}
        case "remove" if not new["dead"]:
            new = {"who": new["who"]}
        case "wait" | "rest":
            old = [new["duration"], kind == "rest", new.get("who", []), new["until_change"]]
            kind, new = "wait", dict(zip(("duration", "rest", "who", "until_change"), old, strict=True))
        case "import":
            new["rows"] = [_old_row(row) for row in new["rows"]]
    return crc32(json.encode({"type": kind.replace("-", ""), **new}))


def _old_row(row: Json) -> Json:
    loose = [f"{heading}: {cell}" if heading else cell for heading, cell in row["loose_notes"]]
    if loose:
        row["cells"]["notes"] = "\n".join(filter(None, [row["cells"].get("notes"), *loose]))
    return {key: row[key] for key in _ROW}


def mark_mentions(connection: sqlite3.Connection) -> None:
    """Only a treatment mentioned another character, and only its words say who the healer was."""
    query = """SELECT revision, character, record FROM events WHERE record LIKE '{"type":"treatment"%'"""
    treatments = connection.execute(query).fetchall()
    if not treatments:
        return
    ever_called = defaultdict(set)
    for (after,) in connection.execute("SELECT after FROM commands"):
        for id, character in json.decode(after)["characters"].items():
            if character:
                ever_called[character["name"]].add(int(id))
    for revision, patient, treatment in treatments:
        by = json.decode(treatment)["text"].partition(" is treated by ")[2]
        named = (ever_called.get(by[:end], ()) for end in range(len(by), 0, -1) if by.startswith(": ", end))
        healer = max(next(filter(None, named), ()), default=patient)
        events = connection.execute(
            "SELECT place, record FROM events WHERE revision = ?", (revision,)
        ).fetchall()
        for place, text in events:
            record = json.decode(text)
            other = healer if record["type"] == "treatment" else patient
            if record["character"] not in (other, None):
                marked = json.encode(record | {"mentions": other}).decode()
                update = "UPDATE events SET record = ? WHERE revision = ? AND place = ?"
                connection.execute(update, (marked, revision, place))
