"""One run of the command line: its options, its campaign, and the person at the keyboard."""

import errno
import os
import re
import sys
from collections.abc import Callable, Iterable
from functools import cached_property
from itertools import islice
from pathlib import Path
from typing import TextIO

import click
from msgspec import json

from sickbay.campaign.engine import Engine
from sickbay.campaign.last_opened import USUAL_FILE, last_opened
from sickbay.campaign.questions import QuestionOpen
from sickbay.campaign.records import Line, Question
from sickbay.campaign.requests import PLAIN, Asking, Request, read_given
from sickbay.campaign.state import Outcome
from sickbay.campaign.waiting import Rest
from sickbay.cli import terminal
from sickbay.commands.declaration import Change
from sickbay.core.errors import Conflict, Illegal, Malformed, SickbayError
from sickbay.core.words import DIRECTION_OVERRIDES
from sickbay.present import documents
from sickbay.present.documents import Document

DEFAULT_FILE = USUAL_FILE
_KEYS = (
    "Enter: the computer decides this one.  -: the rest for this character.  *: all the rest.  <: go back."
)
_REST_KEYS: dict[str, Rest] = {"*": "all", "-": "hers"}
_LINES_AT_ONCE = 1_000


class OutputFailed(Exception):
    def __init__(self, error: OSError) -> None:
        self.reason = error.strerror or "it is closed"
        self.is_closed_pipe = error.errno in (errno.EPIPE, errno.EINVAL)  # the second is Windows' word for it


def campaign_path(option: str | None) -> Path:
    return Path(option or os.environ.get("SICKBAY_CAMPAIGN") or DEFAULT_FILE)


def escaped_json(text: str) -> str:
    """JSON leaves these letters as they are, but they can steer a terminal."""
    return re.sub(f"[\x7f-\x9f{DIRECTION_OVERRIDES}]", lambda match: f"\\u{ord(match[0]):04x}", text)


class Console:
    """The web table's command bar passes its own `engine` and the `usual` request, and is never prompted."""

    def __init__(
        self, out: TextIO, err: TextIO, engine: Engine | None = None, usual: Request = PLAIN
    ) -> None:
        self.out, self.err = out, err
        self.is_borrowed = engine is not None
        self.last_outcome: Outcome | None = None
        self.meant_a_change = False
        self.wrote_a_file = False
        self.is_ending = False
        self._engine, self._usual = engine, usual

        self.campaign: str | None = None
        self.json = False
        self.roll: tuple[str, ...] = ()
        self.choose: tuple[str, ...] = ()
        self.ask = False
        self.ask_for: tuple[str, ...] = ()
        self.seed: int | None = None
        self.if_revision: int | None = None
        self.request_id: str | None = usual.id

    @cached_property
    def path(self) -> Path:
        """The first use of it warns if the referee is likely to mean another."""
        if (other := self.screens_campaign()) and os.path.exists(other):  # noqa: PTH110
            told = f"This uses {DEFAULT_FILE}, but the web table last had {other} open."
            self.warn([f'{told} For that one, give --campaign "{other}".'])
        return campaign_path(self.campaign)

    def screens_campaign(self) -> Path | None:
        """The one that the web table last had open, if that is not the usual one and she has named none."""
        return None if self.campaign or os.environ.get("SICKBAY_CAMPAIGN") else last_opened()

    @property
    def engine(self) -> Engine:
        self._engine = self._engine or Engine.open(self.path)
        return self._engine

    @property
    def has_saved(self) -> bool:
        database = self._engine and self._engine.database
        return self.wrote_a_file or bool(database and database.path and database.changes_saved)

    def use(self, engine: Engine) -> None:
        self.close()
        self._engine = engine

    def close(self) -> None:
        if self._engine and not self.is_borrowed:
            self._engine.close()

    def require_own_files(self) -> None:
        if self.is_borrowed:
            raise Illegal(
                "The command bar cannot reach this computer's files. Use the Campaign menu for that."
            )

    def request(self, *, dry_run: bool = False) -> Request:
        self.meant_a_change = True
        asks = self.ask or self.ask_for
        return Request(
            given=read_given(self.roll, self.choose),
            asking=Asking(self.ask and not self.ask_for, self.ask_for) if asks else self._usual.asking,
            seed=self.seed,
            exact=self.json,
            if_revision=self.if_revision,
            id=self.request_id,
            dry_run=dry_run,
            spares_questions=self._usual.spares_questions,
        )

    def write(self, text: str | bytes, *, err: bool = False) -> None:
        stream = self.err if err else self.out
        coloured = stream.isatty() and not os.environ.get("NO_COLOR") and os.environ.get("TERM") != "dumb"
        try:
            click.echo(text, stream, nl=False, color=coloured)
        except OSError as error:
            raise OutputFailed(error) from None

    def say(self, lines: Iterable[str], *, err: bool = False) -> None:
        lines = iter(lines)
        while some := list(islice(lines, _LINES_AT_ONCE)):
            self.write("\n".join([*some, ""]), err=err)

    def show(self, document: Callable[[], Document], lines: Callable[[], Iterable[str]]) -> None:
        self.say([escaped_json(json.encode(document()).decode())] if self.json else lines())

    def show_long(self, key: str, items: Iterable[Document], others: Document) -> None:
        """A JSON document with one list that may be too long to hold."""
        items, separator = iter(items), ""
        self.write(f'{{"{key}":[')
        while some := list(islice(items, _LINES_AT_ONCE)):
            self.write(separator + escaped_json(json.encode(some).decode()[1:-1]))
            separator = ","
        self.say([f"],{json.encode(others).decode()[1:]}"])

    def warn(self, warnings: Iterable[str]) -> None:
        self.say((terminal.told(Line(f"Warning: {text}", "bad")) for text in warnings), err=True)

    def tell(self, outcome: Outcome, more: Document | None = None) -> None:
        self.last_outcome = outcome
        self.show(
            lambda: documents.change(outcome) | (more or {}),
            lambda: terminal.outcome(outcome, self.engine.state()),
        )
        self.warn(outcome.warnings)

    def carry_out(self, command: Change) -> Outcome:
        request = self.request()
        try:
            return self.engine.do(command, request)
        except QuestionOpen as waiting:
            if self.json or self.is_borrowed or not (sys.stdin and sys.stdin.isatty()):
                raise
            return self._converse(waiting)

    def _converse(self, waiting: QuestionOpen) -> Outcome:
        """One question at a time. Phones may be answering the others meanwhile."""
        self.say([terminal.dim(_KEYS)])
        command = waiting.open.find(waiting.own[0].id)[0].command
        already_told, typed_ids = set[Line](), list[int]()
        while own := next(
            (one for one in self.engine.open_questions().waiting if one.command == command), None
        ):
            question = own.questions[0]
            self.say(terminal.told(line) for line in question.so_far if line not in already_told)
            self.say(terminal.question(question))
            already_told.update(question.so_far)
            try:
                outcome = self._prompt(question, typed_ids)
            except QuestionOpen:
                continue
            except (Malformed, Conflict) as fault:
                self.say([terminal.told(Line(str(fault), "bad"))], err=True)
                continue
            if outcome:
                self.say([""])
                return outcome
        raise Conflict("That command was finished or cancelled from elsewhere. See which: sickbay log")

    def _prompt(self, question: Question, typed_ids: list[int]) -> Outcome | None:
        try:
            typed = click.prompt("", default="", show_default=False, prompt_suffix="> ").strip()
        except click.Abort:
            self.engine.cancel(question.id)
            raise SickbayError("Stopped: not saved.") from None
        if typed == "<":
            self.engine.take_back(typed_ids.pop() if typed_ids else question.id)
            return None
        rest = _REST_KEYS.get(typed)
        try:
            return self.engine.answer(None if rest else typed, question.id, rest)
        except QuestionOpen:
            typed_ids += [question.id] if typed and not rest else []
            raise
