"""Commands that move time."""

import click

from sickbay.campaign.actions import Age, EndScene, Wait
from sickbay.cli.console import Console
from sickbay.cli.options import ROLLS, command, name_argument

_until_change = click.option("--until-change", is_flag=True, help="Stop as soon as anyone's status changes.")


@command('wait 10u\nwait "1 day 6 hours" --until-change\nwait 40y --ask-for Tabitha', ROLLS)
@click.argument("duration")
@_until_change
def wait(console: Console, duration: str, until_change: bool) -> None:
    """Let time pass for everyone. Durations look like 5u, 2r, 30s, 10min, 2h, 3d, 1w, 6mo, 4y."""
    console.change(Wait(duration, until_change=until_change))


@command("rest 3w\nrest 2d Tabitha Moss", ROLLS)
@click.argument("duration")
@name_argument("names", nargs=-1, metavar="[NAME]...")
@_until_change
def rest(console: Console, duration: str, names: tuple[str, ...], until_change: bool) -> None:
    """Let time pass, with those named at rest. Naming nobody rests them all."""
    console.change(Wait(duration, True, names, until_change))


@command("end-scene", ROLLS)
def end_scene(console: Console) -> None:
    """End the fight. The stunned wake, and in Hyperlite the hurt recover a little."""
    console.change(EndScene())


@command("age Tabitha 20y\nage Tabitha 5y --back", ROLLS)
@name_argument()
@click.argument("duration")
@click.option("--back", is_flag=True, help="Grow younger.")
def age(console: Console, name: str, duration: str, back: bool) -> None:
    """Change one character's biological age, with its effects. The clock stays."""
    console.change(Age(name, duration, back))
