"""The command that starts the web table."""

from functools import partial
from typing import TYPE_CHECKING

import click

from sickbay.cli.console import Console
from sickbay.cli.options import command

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
    """Open the web table: the referee's screen and the players' phones."""
    from sickbay.cli.command_bar import run_line
    from sickbay.web import server

    console.require_own_files()
    root, announce = click.get_current_context().find_root().command, partial(_announce, console, no_browser)
    server.serve(console.path, port, announce, partial(run_line, root), lan=lan, url=url, new_link=new_link)


def _announce(console: Console, no_browser: bool, link: str, addresses: "Addresses") -> None:
    can_join = addresses.lan or addresses.url
    phones = (
        "Players join by the QR codes under Players."
        if can_join
        else "To let players' phones join, add --lan."
    )
    warnings = [addresses.links_changed] if addresses.links_changed else []
    console.show(
        lambda: {"url": link, "warnings": warnings},
        lambda: ["The referee's link; keep it to yourself:", link, phones, "Ctrl-C stops the table."],
    )
    console.warn(warnings)
    if not no_browser:
        import threading
        import webbrowser

        threading.Thread(target=webbrowser.open, args=(link,), daemon=True).start()
