"""The JSON that `--json` prints and the library returns. Every key here is a promise."""

from typing import Any

from msgspec import to_builtins

from sickbay.campaign.engine import LogPage
from sickbay.campaign.records import Question, Record
from sickbay.campaign.state import Outcome, State
from sickbay.core.errors import SickbayError, UnknownName
from sickbay.exp.events import Located

Document = dict[str, Any]
LOG_PAGE = 500  # commands


def character(state: State, who: Any) -> Document:
    game = state.game
    values, sheet = game.values(who), game.sheet(who, state.head.clock)
    return {
        "id": who.id,
        "name": who.name,
        "status": sheet.status,
        "condition": sheet.condition,
        **game.document(who),
        "age": values.get("age"),
        "calendar_age": values.get("calendar_age"),
        **{
            key: values[key]
            for key in ("referee", "visible", "resting", "stasis", "notes", "epitaph", "gift")
        },
        "death": {"at_seconds": who.death.at, "cause": who.death.cause} if who.death else None,
        "outlook": list(sheet.outlook),
    }


def campaign(state: State) -> Document:
    return {
        "rules": state.head.rules,
        "house": state.game.house,
        "revision": state.head.revision,
        "clock_seconds": state.head.clock,
        "characters": [character(state, who) for who in state.characters],
    }


def event(record: Record) -> Document:
    document = {
        "type": record.type,
        "character": record.character,
        "at_seconds": record.at_seconds,
        "text": record.text,
    }
    if record.roll:
        faces = record.roll.faces
        return {**document, "roll": {**to_builtins(record.roll), "faces": faces and list(faces)}}
    return document


def change(outcome: Outcome) -> Document:
    told = {
        "events": [event(record) for record in outcome.command.events],
        "summary": [line.text for line in outcome.command.lines],
        "warnings": list(outcome.warnings),
        **(outcome.report.document() if outcome.report else {}),
    }
    if isinstance(outcome.report, Located):  # which may have been rolled with no campaign at all
        return told
    return {
        "revision": outcome.command.revision,
        "clock_seconds": outcome.state.head.clock,
        "house": outcome.state.game.house,
        "characters": [character(outcome.state, who) for who in outcome.changed],
        "removed": outcome.removed,
        **told,
    }


def log(page: LogPage) -> Document:
    events = [
        {**event(record), "revision": command.revision, "undone": command.standing != "done"}
        for command in page.commands
        for record in command.events
    ]
    return {"events": events, "earlier": page.earlier}


def question(asked: Question) -> Document:
    return {
        "id": asked.id,
        "character": asked.character,
        "label": asked.label,
        "text": f"{asked.name}: {asked.text}" if asked.name else asked.text,
        **({"dice": asked.dice} if asked.dice else {"options": list(asked.options)}),
        "default": asked.default,
    }


def error(refusal: SickbayError) -> Document:
    candidates = {"candidates": refusal.candidates} if isinstance(refusal, UnknownName) else {}
    return {"error": {"code": refusal.code, "message": str(refusal), **candidates}}
