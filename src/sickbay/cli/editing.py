"""Commands that start a campaign and keep its roster."""

import click

from sickbay import games
from sickbay.campaign.actions import Add, House, Remove, Set
from sickbay.campaign.engine import Engine
from sickbay.cli import terminal
from sickbay.cli.console import Console
from sickbay.cli.options import FOR_BOTS, NUMBER, ROLLS, command, name_argument, read_pairs
from sickbay.present import documents


@command("new --rules exp-classic\nnew --rules hyperlite --house rescues=unlimited --sample")
@click.option("--rules", required=True, type=click.Choice(list(games.RULE_SETS), case_sensitive=False))
@click.option("--house", multiple=True, metavar="KEY=VALUE", help="A house rule; see: sickbay house --help.")
@click.option("--sample", is_flag=True, help="Start with the sample party.")
def new(console: Console, rules: str, house: tuple[str, ...], sample: bool) -> None:
    """Start a campaign, never over an existing file."""
    console.require_own_files()
    console.use(Engine.create(console.path, rules, read_pairs(house)))
    if sample:
        from sickbay.files.sample import sample_party

        console.engine.do(sample_party(console.engine.state()))
    state = console.engine.state()
    console.show(
        lambda: {**documents.campaign(state), "events": []},
        lambda: [terminal.safe(f"Started {console.path}."), "", *terminal.campaign(state)],
    )


@command("house\nhouse shock=off bleed_units=5", FOR_BOTS)
@click.argument("pairs", nargs=-1, metavar="[KEY=VALUE]...")
def house(console: Console, pairs: tuple[str, ...]) -> None:
    """Show or change the house rules.

    \b
    EXP:        shock=on|off  bleed_units=N  ageing=relative|cumulative
    Hyperlite:  rescues=once|unlimited
    """
    if pairs:
        console.change(House(read_pairs(pairs)))
        return
    state = console.engine.state()
    rows = [
        (f"{key}={value}", terminal.dim(state.game.house_fields[key].label))
        for key, value in state.game.house.items()
    ]
    console.show(
        lambda: {"revision": state.head.revision, "house": state.game.house}, lambda: terminal.columns(rows)
    )


_KEYS = """
    \b
    EXP:        family genus awe cha con dex int mstr pstr hpm hps level vocation
      aliens:   stages lifespan age_unit
      robots:   exps int_prime peripherals free_will control_bonus malfunctions
      anthros:  stunned stable
    Hyperlite:  str agi end int, str_max and so on, medic care hospital
                anagathics owed in_scene rescued near_death
    Both:       age calendar_age resting stasis visible referee notes
                dead cause epitaph gift
"""


@command("add Tabitha genus=feline age=20 con=11 hpm=26\nadd Guard --count 8 --referee hpm=4d8", ROLLS)
@click.argument("name")
@click.argument("pairs", nargs=-1, metavar="[KEY=VALUE]...")
@click.option("--count", type=NUMBER, metavar="N", help='Add N copies: "NAME 1", "NAME 2" and so on.')
@click.option("--referee", is_flag=True, help="One of the referee's own, hidden from players at first.")
@click.option("--age-adjust", is_flag=True, help="Apply the age category's effects once (EXP).")
def add(
    console: Console, name: str, pairs: tuple[str, ...], count: int | None, referee: bool, age_adjust: bool
) -> None:
    """Add a character. Numbers may be dice; an attribute left out is the average."""
    console.change(Add(name, read_pairs(pairs), count, referee, age_adjust))


@command('set Tabitha hps=12 stunned=no\nset "Guard*" visible=status', FOR_BOTS, name="set")
@name_argument()
@click.argument("pairs", nargs=-1, required=True, metavar="KEY=VALUE...")
def set_(console: Console, name: str, pairs: tuple[str, ...]) -> None:
    """Override any field, the name too. There are no ageing effects; the status follows."""
    console.change(Set((name,), read_pairs(pairs)))


for _with_keys in (add, set_):
    _with_keys.help = f"{(_with_keys.help or '').strip()}\n{_KEYS}"


@command('remove "Guard 3"', FOR_BOTS)
@name_argument("names", nargs=-1, required=True, metavar="NAME...")
def remove(console: Console, names: tuple[str, ...]) -> None:
    """Take characters off the roster."""
    console.change(Remove(names))


@command("show\nshow Tabitha")
@name_argument(required=False)
def show(console: Console, name: str | None) -> None:
    """Show the roster, or one character's sheet."""
    state = console.engine.state()
    if name is not None:
        character = state.find(name, exact=console.json)
        console.show(lambda: documents.character(state, character), lambda: terminal.sheet(state, character))
        return
    console.show(lambda: documents.campaign(state), lambda: terminal.campaign(state))
    if not console.json and (question := console.engine.question()):
        console.say(["", terminal.safe(f'"{question.title}" is waiting for an answer: sickbay pending')])
