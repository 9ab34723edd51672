"""The public library: all that the terminal does, returning the documents that `--json` prints."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from os import PathLike
from pathlib import Path
from threading import RLock
from typing import Any, Literal, Self, TypedDict, Unpack

from sickbay.campaign import actions
from sickbay.campaign.actions.base import Pairs
from sickbay.campaign.answers import Asking, read_given
from sickbay.campaign.engine import Engine
from sickbay.campaign.pending import QuestionOpen as Stopped
from sickbay.campaign.pending import Request
from sickbay.campaign.records import Question
from sickbay.campaign.roster import Roster
from sickbay.campaign.state import Outcome, State
from sickbay.campaign.store import LATEST
from sickbay.core.asking import one_of
from sickbay.core.errors import SickbayError
from sickbay.core.fields import written
from sickbay.core.game import Attempt
from sickbay.files import exporting, importing, saving
from sickbay.odds import questions
from sickbay.present import documents, pages, pdf

__all__ = ["Campaign", "Options", "QuestionOpen", "SickbayError"]

Document = dict[str, Any]
Who = str | int
File = str | PathLike[str]
Answers = Mapping[str, int | str | Sequence[int | str]]
Paper = Literal["a4", "letter"]


class Options(TypedDict, total=False):
    """The keyword arguments that every change takes, each like the flag of the same name.

    `rolls` and `choices` map `"label"` or `"Name:label"` to one value or a list: `{"shock": 39}`.
    """

    rolls: Answers
    choices: Answers
    ask: bool
    seed: int
    if_revision: int
    request_id: str


class QuestionOpen(Exception):
    """Raised under `ask=True`: nothing changes until `Campaign.answer` has settled `question`."""

    def __init__(self, question: Document) -> None:
        super().__init__(question["text"])
        self.question = question


class Campaign:
    """A campaign on disk or in memory. Get one from `new` or `open`; threads may share it.

    A character is named whole, ignoring case, or by `id`. A refusal raises `SickbayError` and changes
    nothing. `decide`, if given, is called with each question that `rolls` and `choices` leave; it returns
    an answer, or None for the computer's. It runs while the file is locked, so it should not wait on people.
    """

    def __init__(self, engine: Engine, decide: Callable[[Document], int | str | None] | None) -> None:
        def decider(question: Question) -> str | None:
            answer = decide(documents.question(question)) if decide else None
            return None if answer is None else str(answer)

        self._engine, self._lock = engine, RLock()
        engine.decider = decider if decide else None

    @classmethod
    def new(
        cls,
        rules: str,
        path: File | None = None,
        *,
        house: Mapping[str, object] | None = None,
        decide: Callable[[Document], int | str | None] | None = None,
    ) -> Self:
        """Start a campaign: in memory, or at a path where no file is."""
        return cls(Engine.create(None if path is None else Path(path), rules, _pairs(house or {})), decide)

    @classmethod
    def open(cls, path: File, *, decide: Callable[[Document], int | str | None] | None = None) -> Self:
        """Open a campaign file. The terminal and the web table may use it at the same time."""
        return cls(Engine.open(Path(path)), decide)

    def close(self) -> None:
        """Let go of the file. Every change is already saved."""
        with self._lock:
            self._engine.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        self.close()

    def show(self, who: Who | None = None) -> Document:
        """The whole roster, or one character."""
        if who is None:
            with self._lock:
                return documents.campaign(self._engine.state())
        return documents.character(*self._subject(who))

    def log(
        self, who: Who | None = None, *, limit: int | None = documents.LOG_PAGE, before: int | None = None
    ) -> Document:
        """The events of the last `limit` commands (None: all) before a revision."""
        with self._lock:
            return documents.log(
                self._engine.log(who, limit=LATEST if limit is None else max(0, limit), before=before)
            )

    def house(self, rules: Mapping[str, object], **options: Unpack[Options]) -> Document:
        """Change house rules. `show()["house"]` has the present ones."""
        return self._do(actions.House(_pairs(rules)), options)

    def add(
        self,
        name: str,
        fields: Mapping[str, object] | None = None,
        *,
        count: int | None = None,
        referee: bool = False,
        age_adjust: bool = False,
        **options: Unpack[Options],
    ) -> Document:
        """Add a character, or `count` numbered copies. `fields` has the keys of the `add` command."""
        return self._do(actions.Add(name, _pairs(fields or {}), count, referee, age_adjust), options)

    def set(self, who: Who, fields: Mapping[str, object], **options: Unpack[Options]) -> Document:
        """Override any fields."""
        return self._do(actions.Set((who,), _pairs(fields)), options)

    def remove(self, who: Who | Iterable[Who], **options: Unpack[Options]) -> Document:
        """Take characters off the roster."""
        return self._do(actions.Remove(_several(who)), options)

    def hit(
        self,
        who: Who | Iterable[Who],
        amount: int | str,
        *,
        type: str = "",
        each: bool = False,
        locate: bool = False,
        snap: bool = False,
        back: bool = False,
        skilled: int | None = None,
        by: Who | None = None,
        **options: Unpack[Options],
    ) -> Document:
        """Deal damage to one character or several."""
        shot = actions.Shot(snap, back, skilled, by)
        return self._do(actions.Hit(_several(who), str(amount), type, each, shot.if_wanted(locate)), options)

    def heal(
        self, who: Who | Iterable[Who], amount: int | str, *, each: bool = False, **options: Unpack[Options]
    ) -> Document:
        """Heal by drug or device."""
        return self._do(actions.Heal(_several(who), str(amount), each), options)

    def treat(
        self,
        who: Who,
        treatment: str,
        *,
        by: Who | None = None,
        bonus: int | None = None,
        difficulty: int | None = None,
        outcome: Literal["success", "failure"] | None = None,
        amount: int | str | None = None,
        gadget: str | None = None,
        **options: Unpack[Options],
    ) -> Document:
        """Give medicine, or repair a robot."""
        attempt = Attempt(
            treatment, bonus, difficulty, outcome, None if amount is None else str(amount), gadget
        )
        return self._do(actions.Treat(who, attempt, by), options)

    def drain(self, who: Who, attribute: str, amount: int | str, **options: Unpack[Options]) -> Document:
        """Attack an attribute; in Hyperlite, its maximum."""
        return self._do(actions.Drain(who, attribute, str(amount)), options)

    def locate(
        self,
        family: str,
        *,
        snap: bool = False,
        back: bool = False,
        skilled: int | None = None,
        by: Who | None = None,
        **options: Unpack[Options],
    ) -> Document:
        """Roll a hit location in an EXP campaign. It changes nothing."""
        return self._do(actions.Locate(family, actions.Shot(snap, back, skilled, by)), options)

    def decay(self, who: Who, *, reroll: bool = False, **options: Unpack[Options]) -> Document:
        """A robot's decay table: rolled once, then kept."""
        return self._do(actions.Decay(who, reroll), options)

    def wait(self, duration: str, *, until_change: bool = False, **options: Unpack[Options]) -> Document:
        """Let time pass for everyone."""
        return self._do(actions.Wait(str(duration), until_change=until_change), options)

    def rest(
        self,
        duration: str,
        who: Who | Iterable[Who] = (),
        *,
        until_change: bool = False,
        **options: Unpack[Options],
    ) -> Document:
        """Let time pass with those named at rest; naming nobody rests them all."""
        return self._do(actions.Wait(str(duration), True, _several(who), until_change), options)

    def end_scene(self, **options: Unpack[Options]) -> Document:
        """End the fight."""
        return self._do(actions.EndScene(), options)

    def age(self, who: Who, duration: str, *, back: bool = False, **options: Unpack[Options]) -> Document:
        """Change one character's biological age, with its effects."""
        return self._do(actions.Age(who, str(duration), back), options)

    def undo(self, **options: Unpack[Options]) -> Document:
        """Take back the last command."""
        return self._change(lambda: self._engine.step("undo", _request(options)))

    def redo(self, **options: Unpack[Options]) -> Document:
        """Bring back what was undone, with the same rolls."""
        return self._change(lambda: self._engine.step("redo", _request(options)))

    def pending(self) -> Document | None:
        """The open question, if there is one."""
        with self._lock:
            question = self._engine.question()
        return documents.question(question) if question else None

    def answer(
        self,
        value: int | str | None = None,
        *,
        rest: bool = False,
        question: int | None = None,
        **options: Unpack[Options],
    ) -> Document:
        """Answer the open question; with no value the computer does. It may raise the next one."""
        text = None if value is None else str(value)
        return self._change(
            lambda: self._engine.answer(text, question, "all" if rest else None, _request(options))
        )

    def cancel(self) -> None:
        """Drop the open question, and with it the command that asked."""
        with self._lock:
            self._engine.cancel()

    def odds_hit(self, who: Who, amount: int | str, *, times: int = 1, type: str = "") -> Document:
        """The exact chance of each status after some hits."""
        state, character = self._subject(who)
        return questions.hit(state.game, character, str(amount), times, type).document()

    def odds_wait(self, who: Who, duration: str) -> Document:
        """The exact chance of each status after some time."""
        state, character = self._subject(who)
        return questions.wait(state.game, character, str(duration), state.head.clock).document()

    def odds_scrap(self, who: Who) -> Document:
        """The exact chance of each total of further damage at which a robot is scrap."""
        state, character = self._subject(who)
        return questions.scrap(state.game, character).document()

    def odds_lifespan(self, who: Who) -> Document:
        """The exact chance of each age at death, from ageing alone."""
        state, character = self._subject(who)
        return questions.lifespan(state.game, character).document()

    def import_files(
        self,
        *paths: File,
        update: bool = False,
        dry_run: bool = False,
        encoding: str | None = None,
        **options: Unpack[Options],
    ) -> Document:
        """Import persona records, spreadsheets or folders; or, into a new campaign, an exported one."""
        with self._lock:
            gathered = importing.gather(
                map(Path, paths), self._engine.state().game, update=update, encoding=encoding
            )
            return self._change(lambda: importing.take_in(self._engine, gathered, _request(options, dry_run)))

    def export(self, format: Literal["json", "csv", "markdown"] = "json", *, since: int = 0) -> bytes:
        """The whole campaign, the roster, or the log from revision `since`, as the bytes of a file."""
        with self._lock:
            return exporting.export(self._engine, one_of(format, exporting.FORMATS), since)

    def backup(self, path: File | None = None) -> Path:
        """Make a safe copy, by default a dated one beside the campaign."""
        with self._lock:
            return saving.back_up(self._engine, None if path is None else Path(path))

    def print(
        self,
        path: File,
        who: Who | Iterable[Who] = (),
        *,
        only: Literal["sheets", "screen"] | None = None,
        paper: Paper = "a4",
    ) -> Document:
        """Write a PDF of health sheets and the referee's screen. Needs the `pdf` extra."""
        with self._lock:
            state = self._engine.state()
        named = [Roster(state.characters).find(one, exact=True) for one in _several(who)]
        return _printed(pages.party_pages(state, named, only), path, paper)

    def print_decay(self, path: File, who: Who, *, paper: Paper = "a4") -> Document:
        """Write a PDF of a robot's decay table, rolling one if it has none. Needs the `pdf` extra."""
        pdf.require_typst()
        saving.require_writable(Path(path))
        with self._lock:
            outcome = self._engine.do(actions.Decay(who), Request(exact=True))
        return _printed(pages.decay_pages(outcome.state, outcome.report), path, paper)

    def _subject(self, who: Who) -> tuple[State, Any]:
        with self._lock:
            state = self._engine.state()
        return state, state.find(who, exact=True)

    def _do(self, action: actions.AnyAction, options: Options) -> Document:
        return self._change(lambda: self._engine.do(action, _request(options)))

    def _change(self, through_the_door: Callable[[], Outcome]) -> Document:
        with self._lock:
            try:
                return documents.change(through_the_door())
            except Stopped as waiting:
                raise QuestionOpen(documents.question(waiting.question)) from None


def _printed(content: pages.Pages, path: File, paper: str) -> Document:
    data, warnings = pdf.render(content, one_of(paper, pages.PAPERS))
    saving.save(Path(path), data)
    return {"file": str(path), "warnings": warnings}


def _several(who: Who | Iterable[Who]) -> tuple[Who, ...]:
    return (who,) if isinstance(who, str | int) else tuple(who)


def _pairs(fields: Mapping[str, object]) -> Pairs:
    return tuple(
        (key, written(tuple(value) if isinstance(value, list) else value)) for key, value in fields.items()
    )


def _request(options: Options, dry_run: bool = False) -> Request:
    if unknown := options.keys() - Options.__annotations__.keys():
        raise TypeError(f"unexpected keyword argument {unknown.pop()!r}")

    def typed(answers: Answers) -> list[str]:
        listed = {key: [value] if isinstance(value, str | int) else value for key, value in answers.items()}
        return [f"{key}={','.join(map(str, values))}" for key, values in listed.items() if values]

    return Request(
        given=read_given(typed(options.get("rolls", {})), typed(options.get("choices", {}))),
        asking=Asking(everything=options.get("ask", False)),
        seed=options.get("seed"),
        exact=True,
        if_revision=options.get("if_revision"),
        id=options.get("request_id"),
        dry_run=dry_run,
    )
