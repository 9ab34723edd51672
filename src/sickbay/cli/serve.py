"""The command that starts the web table."""

import os
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

import click

from sickbay.cli.console import Console, campaign_path
from sickbay.cli.options import command
from sickbay.core.words import harmless

if TYPE_CHECKING:
    from sickbay.web.addresses import Addresses


@command("serve\nserve --lan\nserve --url https://table.example.org")
@click.option("--port", type=click.IntRange(0, 65535), metavar="N", help="Else 8642, or any that is free.")
@click.option("--lan", is_flag=True, help="Let players' phones on the same network join.")
@click.option(
    "--url", metavar="URL", help="The address of your own proxy or tunnel, for players who are away."
)
@click.option("--no-browser", is_flag=True, help="Only print the referee's link.")
@click.option("--new-link", is_flag=True, help="Replace the referee's secret link, if it has got out.")
def serve(
    console: Console, port: int | None, lan: bool, url: str | None, no_browser: bool, new_link: bool
) -> None:
    """Open the web table: the referee's screen and the players' phones.

    Unless you name a campaign, it opens the one that was last open on the screen in this folder.
    """
    from sickbay.cli.command_bar import run_line
    from sickbay.web import server

    console.require_own_files()
    path, warnings = _to_open(console)
    announce = partial(_announce, console, path, warnings, no_browser)
    root = click.get_current_context().find_root().command
    server.serve(path, port, announce, partial(run_line, root), lan=lan, url=url, new_link=new_link)


def _to_open(console: Console) -> tuple[Path, list[str]]:
    """With a warning if the one that she left open has gone."""
    last = console.screens_campaign()
    if last and not os.path.exists(last):  # noqa: PTH110
        return console.path, [f"{last}, which was last open on the screen, is not there any more."]
    return last or console.path, []


def _announce(
    console: Console, path: Path, warnings: list[str], no_browser: bool, link: str, addresses: "Addresses"
) -> None:
    if not path.exists():
        which = f"There is no campaign at {path} yet. The page offers to start one."
    elif path == campaign_path(console.campaign):
        which = f"Opened {path}."
    else:
        which = f"Reopened {path}, which was last open on the screen. For another, give --campaign."
    can_join = addresses.lan or addresses.url
    phones = (
        "Players join by the QR codes under Players."
        if can_join
        else "To let players' phones join, add --lan."
    )
    warnings = [*warnings, addresses.links_changed] if addresses.links_changed else warnings
    console.show(
        lambda: {"url": link, "file": str(path), "warnings": warnings},
        lambda: [
            harmless(which),
            "The referee's link; keep it to yourself:",
            link,
            phones,
            "Ctrl-C stops the table.",
        ],
    )
    console.warn(warnings)
    if not no_browser:
        import threading
        import webbrowser

        threading.Thread(target=webbrowser.open, args=(link,), daemon=True).start()
