"""The command that starts the web table."""

import io
import shlex
from functools import partial

import click

from sickbay.campaign.answers import Asking
from sickbay.campaign.engine import Engine
from sickbay.campaign.state import Outcome
from sickbay.cli.console import Console
from sickbay.cli.options import command
from sickbay.core.errors import Malformed

_USUAL_PORT = 8642


@command("serve\nserve --lan")
@click.option(
    "--port", type=click.IntRange(0, 65535), metavar="N", help=f"Else {_USUAL_PORT}, or any that is free."
)
@click.option("--lan", is_flag=True, help="Let players' phones on the same network join.")
@click.option("--no-browser", is_flag=True, help="Only print the referee's link.")
@click.option("--new-link", is_flag=True, help="Replace the referee's secret link, if it has got out.")
def serve(console: Console, port: int | None, lan: bool, no_browser: bool, new_link: bool) -> None:
    """Open the web table: the referee's screen and the players' phones."""
    from sickbay.web import server

    console.require_own_files()
    ports = (_USUAL_PORT, 0) if port is None else (port,)
    announce = partial(_announce, console, lan, no_browser)
    server.serve(console.path, ports, announce, run_line, lan=lan, new_link=new_link)


def _announce(console: Console, lan: bool, no_browser: bool, link: str) -> None:
    phones = (
        "Players join by the QR codes under Players." if lan else "To let players' phones join, add --lan."
    )
    console.show(
        lambda: {"url": link},
        lambda: ["The referee's link; keep it to yourself:", link, phones, "Ctrl-C stops the table."],
    )
    if not no_browser:
        import threading
        import webbrowser

        threading.Thread(target=webbrowser.open, args=(link,), daemon=True).start()


def run_line(line: str, engine: Engine, asking: Asking, request_id: str | None) -> tuple[Outcome | None, str]:
    """A line from the web table's command bar: what it changed, and what the terminal would have shown."""
    from sickbay.cli.app import dispatch

    # An apostrophe inside a word belongs to a name, like K'tha.
    lexer = shlex.shlex(line, posix=True)
    lexer.whitespace_split, lexer.commenters = True, ""
    lexer.quotes = "\"'" if " '" in line or "='" in line else '"'
    try:
        words = list(lexer)
    except ValueError:
        raise Malformed("A quotation mark is never closed. Close it, or take it out.") from None
    shown = io.StringIO()
    console = Console(shown, shown, engine, asking)
    console.request_id = request_id
    dispatch(words[1:] if words[:1] == ["sickbay"] else words, console)
    return console.last_outcome, shown.getvalue()
