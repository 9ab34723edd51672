"""The JSON that `--json` prints and the library returns. Every key here is a promise."""

from collections.abc import Iterable, Iterator
from typing import Any

from msgspec.structs import asdict

from sickbay.campaign.questions import OpenQuestions
from sickbay.campaign.records import PastCommand, Question, Record
from sickbay.campaign.state import Outcome, State
from sickbay.commands.extras import ORDER, order_in
from sickbay.commands.report import Report
from sickbay.core.character import Character, in_units
from sickbay.core.errors import SickbayError, UnknownName
from sickbay.core.game import Game
from sickbay.mechanics.gear_words import gear_document
from sickbay.mechanics.outlook import prospects
from sickbay.mechanics.turns import Order

Document = dict[str, Any]
LOG_PAGE = 500  # commands


def character(game: Game[Character], who: Character, now: int) -> Document:
    (condition, outlook), year = prospects(game, who, now), game.ageing.year(who)
    return {
        "id": who.id,
        "name": who.name,
        "status": game.status_of(who),
        "condition": condition,
        **game.keys.document(who),
        "age": in_units(who.age, year),
        "calendar_age": in_units(who.calendar_age, year),
        "referee": who.referee,
        "visible": who.visible,
        "resting": who.resting,
        "stasis": who.stasis,
        "notes": who.notes,
        "epitaph": who.epitaph,
        "gift": who.gift,
        "death": {"at_seconds": who.death.at, "cause": who.death.cause} if who.death else None,
        "outlook": list(outlook),
        **gear_document(game, who),
    }


def campaign(state: State) -> Document:
    return {
        "rules": state.head.rules,
        "house": dict(state.game.house),
        "revision": state.head.revision,
        "clock_seconds": state.head.clock,
        "characters": [character(state.game, who, state.head.clock) for who in state.characters],
        **_turns(state.order),
    }


def _turns(order: Order | None) -> Document:
    if not order:
        return {"order": [], "turn": None, "holding": []}
    return {"order": order.ids, "turn": order.turn, "holding": list(order.holding)}


def event(record: Record) -> Document:
    document: Document = {
        "type": record.type,
        "character": record.character,
        "at_seconds": record.at_seconds,
        "text": record.text,
    }
    if roll := record.roll:
        document["roll"] = asdict(roll) | {"faces": roll.faces and list(roll.faces)}
    return document


def change(outcome: Outcome) -> Document:
    command, report, game, now = outcome.command, outcome.report, outcome.game, outcome.head.clock
    told = {
        "events": [event(record) for record in command.events],
        "summary": [line.text for line in command.summary or command.events],
        "warnings": list(outcome.warnings),
        **(report.document if report else {}),
    }
    if report and report.stands_alone:
        return told
    return {
        "revision": command.revision,
        "clock_seconds": now,
        "house": dict(game.house),
        "characters": [character(game, who, now) for who in outcome.changed],
        "removed": outcome.removed,
        **(_turns(order_in(outcome.extras)) if ORDER in outcome.extras else {}),
        **told,
    }


def answer(report: Report, state: State) -> Document:
    """To a command that only looks."""
    return report.document if report.stands_alone else {"revision": state.head.revision, **report.document}


def logged_events(commands: Iterable[PastCommand]) -> Iterator[Document]:
    for command in commands:
        standing = {"revision": command.revision, "undone": command.standing != "done"}
        yield from (event(record) | standing for record in command.events)


def question(asked: Question) -> Document:
    return {
        "id": asked.id,
        "character": asked.character,
        "label": asked.label,
        "text": f"{asked.name}: {asked.text}" if asked.name else asked.text,
        **({"dice": asked.dice} if asked.dice else {"options": list(asked.options)}),
        "default": asked.default,
    }


def questions(open: OpenQuestions) -> Document:
    every = [question(asked) for asked in open.questions]
    return {"question": every[0] if every else None, "questions": every}


def pending(open: OpenQuestions, revision: int) -> Document:
    answered = [question(asked) | {"answer": answer.value} for _, asked, answer in open.typed(revision)]
    return questions(open) | {"answered": answered}


def error(refusal: SickbayError) -> Document:
    candidates = {"candidates": refusal.candidates} if isinstance(refusal, UnknownName) else {}
    return {"error": {"code": refusal.code, "message": str(refusal), **candidates}}
