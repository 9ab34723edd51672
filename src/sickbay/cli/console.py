"""One run of the command line: its options, its campaign, and the person at the keyboard."""

import os
import sys
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import TextIO

import click
from msgspec import json

from sickbay.campaign.actions import AnyAction
from sickbay.campaign.answers import Asking, read_given
from sickbay.campaign.engine import Engine, Rest
from sickbay.campaign.pending import QuestionOpen, Request
from sickbay.campaign.records import Line, Question
from sickbay.campaign.state import Outcome
from sickbay.cli import terminal
from sickbay.core.errors import Illegal, Malformed, SickbayError
from sickbay.present import documents
from sickbay.present.documents import Document

DEFAULT_FILE = "campaign.sickbay"
_KEYS = "Enter: the computer decides this one.  -: the rest for this character.  *: all the rest."
_REST_KEYS: dict[str, Rest] = {"*": "all", "-": "hers"}


def campaign_path(option: str | None) -> Path:
    return Path(option or os.environ.get("SICKBAY_CAMPAIGN") or DEFAULT_FILE)


class Console:
    """The web table's command bar passes its own `door` and `asking`, and is never prompted."""

    def __init__(
        self, out: TextIO, err: TextIO, engine: Engine | None = None, asking: Asking | None = None
    ) -> None:
        self.out, self.err = out, err
        self.is_borrowed = engine is not None
        self.last_outcome: Outcome | None = None
        self._engine, self._asking = engine, asking or Asking()

        self.campaign: str | None = None
        self.json = False
        self.roll: tuple[str, ...] = ()
        self.choose: tuple[str, ...] = ()
        self.ask = False
        self.ask_for: tuple[str, ...] = ()
        self.seed: int | None = None
        self.if_revision: int | None = None
        self.request_id: str | None = None

    @property
    def path(self) -> Path:
        return campaign_path(self.campaign)

    @property
    def engine(self) -> Engine:
        self._engine = self._engine or Engine.open(self.path)
        return self._engine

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
        asking = (
            Asking(self.ask and not self.ask_for, self.ask_for) if self.ask or self.ask_for else self._asking
        )
        return Request(
            given=read_given(self.roll, self.choose),
            asking=asking,
            seed=self.seed,
            exact=self.json,
            if_revision=self.if_revision,
            id=self.request_id,
            dry_run=dry_run,
        )

    def say(self, lines: Iterable[str], *, err: bool = False) -> None:
        stream = self.err if err else self.out
        coloured = stream.isatty() and not os.environ.get("NO_COLOR") and os.environ.get("TERM") != "dumb"
        if text := "\n".join(lines):
            click.echo(text, stream, color=coloured)

    def show(self, document: Callable[[], Document], lines: Callable[[], Iterable[str]]) -> None:
        if self.json:
            click.echo(json.encode(document()).decode(), self.out)
        else:
            self.say(lines())

    def change(self, action: AnyAction) -> None:
        self.tell(self.carry_out(action))

    def carry_out(self, action: AnyAction) -> Outcome:
        request = self.request()
        try:
            return self.engine.do(action, request)
        except QuestionOpen as waiting:
            if self.json or self.is_borrowed or not sys.stdin.isatty():
                raise
            return self._converse(waiting.question)

    def tell(self, outcome: Outcome, more: Document | None = None) -> None:
        self.last_outcome = outcome
        self.show(lambda: documents.change(outcome) | (more or {}), lambda: terminal.report(outcome))
        self.warn(outcome.warnings)

    def warn(self, warnings: Iterable[str]) -> None:
        self.say((terminal.told(Line(f"Warning: {text}", "bad")) for text in warnings), err=True)

    def _converse(self, question: Question) -> Outcome:
        self.say([terminal.dim(_KEYS)])
        already_told: set[Line] = set()
        while True:
            self.say(
                [
                    *(terminal.told(line) for line in question.so_far if line not in already_told),
                    *terminal.question(question),
                ]
            )
            already_told = set(question.so_far)
            try:
                typed = click.prompt("", default="", show_default=False, prompt_suffix="> ").strip()
                rest = _REST_KEYS.get(typed)
                outcome = self.engine.answer(None if rest else typed, question.id, rest)
            except QuestionOpen as waiting:
                question = waiting.question
            except Malformed as fault:
                self.say([terminal.told(Line(str(fault), "bad"))], err=True)
            except click.Abort:
                self.engine.cancel(question.id)
                raise SickbayError("Stopped. Nothing was changed.") from None
            else:
                self.say([" "])
                return outcome
