"""The web table's command bar takes the terminal's lines."""

import io
import shlex

import click

from sickbay.campaign.engine import Engine
from sickbay.campaign.requests import Request
from sickbay.campaign.state import Outcome
from sickbay.cli.console import Console
from sickbay.cli.dispatch import dispatch
from sickbay.core.errors import Malformed

_MOST_SHOWN = 200_000  # letters


class _Shown(io.StringIO):
    def write(self, text: str) -> int:
        if self.tell() > _MOST_SHOWN:
            raise _TooLong
        return super().write(text)


class _TooLong(Exception):
    pass


def run_line(root: click.Command, line: str, engine: Engine, usual: Request) -> tuple[Outcome | None, str]:
    """What the line changed, and what the terminal would have shown."""
    # An apostrophe inside a word belongs to a name, like K'tha.
    lexer = shlex.shlex(line, posix=True)
    lexer.whitespace_split, lexer.commenters = True, ""
    lexer.quotes = "\"'" if " '" in line or "='" in line else '"'
    try:
        words = list(lexer)
    except ValueError:
        raise Malformed("A quotation mark is never closed. Close it, or take it out.") from None
    shown = _Shown()
    console = Console(shown, shown, engine, usual)
    try:
        dispatch(root, words[1:] if words[:1] == ["sickbay"] else words, console)
    except _TooLong:
        return console.last_outcome, f"{shown.getvalue()[:_MOST_SHOWN]}\n… The rest is too long to show here."
    return console.last_outcome, shown.getvalue()
