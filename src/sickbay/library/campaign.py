"""A campaign in the hands of a program: opening it, looking at it, its history and its files."""

import io
import warnings
from collections.abc import Callable, Mapping
from os import PathLike
from pathlib import Path
from threading import RLock
from typing import Any, Literal, Self, Unpack, cast

from sickbay import games
from sickbay.campaign import players, restoring
from sickbay.campaign.engine import Engine
from sickbay.campaign.log import Log
from sickbay.campaign.questions import QuestionOpen as Stopped
from sickbay.campaign.records import Question
from sickbay.campaign.state import Outcome
from sickbay.campaign.store import LATEST
from sickbay.commands import COMMANDS, SHARED
from sickbay.commands.declaration import Change, Command, Query, pairs_of
from sickbay.core.asking import one_of
from sickbay.core.character import Character
from sickbay.core.errors import Illegal, Malformed
from sickbay.core.fields import key_form
from sickbay.core.game import Game
from sickbay.core.words import listed, quoted
from sickbay.files import exporting, importing, saving
from sickbay.library.commands import Commands
from sickbay.library.fights import Fights
from sickbay.library.options import Document, Options, Several, Who, request_for, several
from sickbay.present import documents, pages, pdf, player_documents

File = str | PathLike[str]
Decide = Callable[[Document], int | str | None]
Paper = Literal["a4", "letter"]


class QuestionOpen(Exception):
    """Raised under `ask` or `ask_for`: nothing changes until `Campaign.answer` has settled the command's.

    `questions` is all that are open in the campaign, in the order asked, and `question` the first.
    """

    def __init__(self, question: Document, questions: list[Document] | None = None) -> None:
        super().__init__(question["text"])
        self.question = question
        self.questions = questions or [question]


class Campaign(Commands, Fights):
    """A campaign on disk or in memory. Get one from `new` or `open`; threads may share it.

    A character is named whole, ignoring case, or by `id`. A refusal raises `SickbayError` and changes
    nothing. `decide`, if given, is called with each question that `rolls` and `choices` leave; it returns
    an answer, or None for the computer's. It runs while the file is locked, so it should not wait on people.
    It may look at the campaign, but not change it.
    """

    def __init__(self, engine: Engine, decide: Decide | None) -> None:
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
        decide: Decide | None = None,
    ) -> Self:
        """Start a campaign: in memory, or at a path where no file is."""
        return cls(Engine.create(None if path is None else Path(path), rules, pairs_of(house or {})), decide)

    @classmethod
    def open(cls, path: File, *, decide: Decide | None = None) -> Self:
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

    # Looking.

    def show(self, who: Who | None = None, *, seen_by: Who | None = None) -> Document:
        """The whole roster, or one character. With `seen_by`, only what that character's phone is shown."""
        with self._lock:
            state = self._engine.state()
            view = None if seen_by is None else players.view_of(self._engine, seen_by, exact=True)
        if view:
            return player_documents.shown(view, who, exact=True)
        if who is None:
            return documents.campaign(state)
        return documents.character(state.game, state.find(who, exact=True), state.head.clock)

    def log(
        self,
        who: Who | None = None,
        *,
        limit: int | None = documents.LOG_PAGE,
        before: int | None = None,
        seen_by: Who | None = None,
    ) -> Document:
        """The events of the last `limit` commands (None: all) before a revision."""
        limit = LATEST if limit is None else max(0, limit)
        with self._lock:
            if seen_by is not None:
                return player_documents.log(
                    players.log_of(self._engine, seen_by, who, limit, before, exact=True)
                )
            log = Log(self._engine, who, limit=limit, before=before)
            return {"events": list(documents.logged_events(log)), "earlier": log.earlier}

    def run(self, name: str, /, **values: Any) -> Document:
        """Run any declared command, a game's own included: `run("hit", who="Ann", amount=5, seed=1)`.

        The values are its parameters, by the names that its typed method has, and for a change any `Options`.
        """
        with self._lock:
            declared = _declaration(name, self._engine.state().game)
        if issubclass(declared, Query):
            return self._look(declared.called, **values)
        keys = values.keys() & Options.__optional_keys__ - set(declared.__struct_fields__)
        return self._do(declared.called, cast("Options", {key: values.pop(key) for key in keys}), **values)

    # History and questions.

    def undo(self, **options: Unpack[Options]) -> Document:
        """Take back the last command."""
        return self._change(lambda: self._engine.step("undo", request_for(options)))

    def redo(self, **options: Unpack[Options]) -> Document:
        """Bring back what was undone, with the same rolls."""
        return self._change(lambda: self._engine.step("redo", request_for(options)))

    def pending(self) -> Document | None:
        """The first open question, if there is one."""
        return next(iter(self.questions()), None)

    def questions(self) -> list[Document]:
        """Every open question, in the order asked."""
        with self._lock:
            return [documents.question(asked) for asked in self._engine.open_questions().questions]

    def answer(
        self,
        value: int | str | None = None,
        *,
        rest: bool = False,
        question: int | None = None,
        **options: Unpack[Options],
    ) -> Document:
        """Answer a question, by default the first; with no value the computer does.

        It raises `QuestionOpen` again until the last of that command's questions is answered.
        """
        text = None if value is None else str(value)
        return self._change(
            lambda: self._engine.answer(text, question, "all" if rest else None, request_for(options))
        )

    def take_back(self, *, question: int | None = None, **options: Unpack[Options]) -> Document:
        """Take back an answer, by default the latest, and keep the others. Returns the questions now open."""
        with self._lock:
            return documents.questions(self._engine.take_back(question, request_for(options)))

    def cancel(self, *, question: int | None = None) -> None:
        """Drop a question, by default the first, and with it the command that asked."""
        with self._lock:
            self._engine.cancel(question)

    # Files.

    def import_files(
        self,
        *paths: File,
        update: bool = False,
        dry_run: bool = False,
        encoding: str | None = None,
        bestiary: bool = False,
        **options: Unpack[Options],
    ) -> Document:
        """Import persona records, spreadsheets or folders; or, into a new campaign, an exported one."""
        with self._lock:
            gathered = importing.gather(
                map(Path, paths),
                self._engine.state().game,
                update=update,
                bestiary=bestiary,
                encoding=encoding,
            )
            return self._change(
                lambda: importing.take_in(self._engine, gathered, request_for(options, dry_run))
            )

    def export(
        self, format: Literal["json", "csv", "markdown"] = "json", *, since: int = 0, bestiary: bool = False
    ) -> bytes:
        """The whole campaign, the roster, or the log from revision `since`, as the bytes of a file.

        With `bestiary`, a CSV holds the bestiary and not the roster.
        One that is too large to import again comes with a `UserWarning`.
        """
        with self._lock:
            for warning in exporting.export(
                self._engine, one_of(format, exporting.FORMATS), out := io.BytesIO(), since, bestiary=bestiary
            ):
                warnings.warn(warning, stacklevel=2)
        return out.getvalue()

    def backup(self, path: File | None = None) -> Path:
        """Make a safe copy, by default a dated one beside the campaign."""
        with self._lock:
            return saving.back_up(self._engine, None if path is None else Path(path))

    def restore(self, file: File, **options: Unpack[Options]) -> Document:
        """Put a backup in this campaign's place, and keep a dated copy of what it replaces."""
        with self._lock:
            self._engine.require_idle()
            database = self._engine.database
            database.require_open()
            if not database.file:
                raise Illegal("A campaign in memory has no file to replace. Use Campaign.open on the backup.")
            return self.restore_file(file, database.file, **options)

    @staticmethod
    def restore_file(file: File, over: File, **options: Unpack[Options]) -> Document:
        """As `restore`, for a campaign that cannot be opened because it is damaged or missing."""
        return restoring.restore(Path(over), Path(file), request_for(options)).document()

    def print(
        self,
        path: File,
        who: Several = (),
        *,
        only: Literal["sheets", "screen"] | None = None,
        paper: Paper = "a4",
    ) -> Document:
        """Write a PDF of health sheets and the referee's screen. Needs the `pdf` extra."""
        with self._lock:
            state = self._engine.state()
        named = [state.find(one, exact=True) for one in several(who)]
        return _printed(pages.party_pages(state, named, only), path, paper)

    def print_decay(self, path: File, who: Who, *, paper: Paper = "a4") -> Document:
        """Write a PDF of a robot's decay table, rolling one if it has none. Needs the `pdf` extra."""
        pdf.require_typst()
        saving.require_writable(Path(path))
        with self._lock:
            outcome = self._carry_out(self._declared("decay", who=who, reroll=False), {})
            content = pages.report_pages(self._engine.state(), outcome)
        return _printed(content, path, paper)

    def _do(self, called: str, options: Options, /, **values: object) -> Document:
        return self._change(lambda: self._carry_out(self._declared(called, **values), options))

    def _carry_out(self, command: Command, options: Options) -> Outcome:
        assert isinstance(command, Change)
        return self._engine.do(command, request_for(options))

    def _look(self, called: str, /, **values: object) -> Document:
        with self._lock:
            query, state = self._declared(called, **values), self._engine.state()
        assert isinstance(query, Query)
        return documents.answer(state.look(query, exact=True), state)

    def _declared(self, called: str, /, **values: object) -> Command:
        return (SHARED.get(called) or _declaration(called, self._engine.state().game)).from_python(values)

    def _change(self, through_the_engine: Callable[[], Outcome]) -> Document:
        with self._lock:
            try:
                return documents.change(through_the_engine())
            except Stopped as waiting:
                raise QuestionOpen(**documents.questions(waiting.open)) from None


def _declaration(name: str, game: Game[Character]) -> type[Command]:
    """It may be spelled as its method is."""
    for command in games.every_command(game):
        if key_form(command.called) == key_form(name):
            return command
    names = listed(command.called for command in (*COMMANDS, *game.commands))
    raise Malformed(f"There is no command called {quoted(name)}. This campaign has {names}.")


def _printed(content: pages.Pages, path: File, paper: str) -> Document:
    data, missing_letters = pdf.render(content, one_of(paper, pages.PAPERS))
    with saving.replacing(Path(path)) as file:
        file.write(data)
    return {"file": str(path), "warnings": missing_letters}
