"""Starting a campaign, and looking at it."""

import click

from sickbay import games
from sickbay.campaign.engine import Engine
from sickbay.cli import terminal
from sickbay.cli.console import Console
from sickbay.cli.options import command, name_argument, read_pairs, seen_by_option
from sickbay.core.words import harmless
from sickbay.mechanics.sheets import full_sheet
from sickbay.present import documents


def rule_sets() -> list[tuple[str, str]]:
    """Each with its title, or with why it cannot be played."""

    def title(rules: str) -> str:
        try:
            return games.load(rules).title
        except games.Unavailable as fault:
            return str(fault)

    return [(rules, title(rules)) for rules in games.rule_sets()]


@command(
    f"new --rules {next(games.rule_sets())} --sample",
    more_help=lambda: ["Rule sets:", *(f"  {line}" for line in terminal.columns(rule_sets()))],
)
@click.option("--rules", required=True, metavar="SET", help="One of the rule sets above.")
@click.option("--house", multiple=True, metavar="KEY=VALUE", help="A house rule; see: sickbay house --help.")
@click.option("--sample", is_flag=True, help="Start with the sample party.")
def new(console: Console, rules: str, house: tuple[str, ...], sample: bool) -> None:
    """Start a campaign, never over an existing file."""
    console.require_own_files()
    console.meant_a_change = True
    console.use(Engine.create(console.path, rules, read_pairs(house)))
    console.wrote_a_file = True
    if sample:
        from sickbay.files.sample import sample_party

        console.engine.do(sample_party(console.engine.state()))
    state = console.engine.state()
    console.show(
        lambda: {**documents.campaign(state), "events": []},
        lambda: [harmless(f"Started {console.path}."), "", *terminal.campaign(state)],
    )


@command("show\nshow Tabitha\nshow --as Moss")
@name_argument("who", required=False, metavar="[NAME]")
@seen_by_option
def show(console: Console, who: str | None, seen_by: str | None) -> None:
    """Show the roster, or one character's sheet."""
    if seen_by is not None:
        _show_as(console, seen_by, who)
        return
    state = console.engine.state()
    if who is not None:
        game, character, now = state.game, state.find(who, exact=console.json), state.head.clock
        console.show(
            lambda: documents.character(game, character, now),
            lambda: terminal.sheet(full_sheet(game, character, now), character),
        )
        return
    console.show(lambda: documents.campaign(state), lambda: terminal.campaign(state))
    for waiting in () if console.json else console.engine.open_questions().waiting:
        console.say(["", harmless(f'"{waiting.title}" is waiting for an answer: sickbay pending')])


def _show_as(console: Console, seen_by: str, who: str | None) -> None:
    from sickbay.campaign.players import view_of
    from sickbay.cli import as_a_player
    from sickbay.present import player_documents

    view = view_of(console.engine, seen_by, exact=console.json)
    console.show(lambda: player_documents.shown(view, who, exact=True), lambda: as_a_player.shown(view, who))
