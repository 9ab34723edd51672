"""Commands for a fight."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

import click

from sickbay.campaign.actions import Decay, Drain, Heal, Hit, Locate, Shot, Treat
from sickbay.campaign.engine import Engine
from sickbay.campaign.pending import QuestionOpen
from sickbay.cli.console import Console
from sickbay.cli.files import paper_option, write_pdf
from sickbay.cli.options import FOR_DICE, NUMBER, ROLLS, by_option, command, name_argument
from sickbay.core.errors import Illegal
from sickbay.core.game import OUTCOMES, Attempt

_each = click.option("--each", is_flag=True, help="Roll for each target, not once for all.")


def _shot_options(function: Callable[..., None]) -> Callable[..., None]:
    for option in (
        by_option("The attacker; only a mercenary, knite or spie may shift."),
        click.option(
            "--skilled", type=NUMBER, metavar="N", help="The Skilled bonus by which the hit may shift."
        ),
        click.option("--back", is_flag=True, help="From behind."),
        click.option("--snap", is_flag=True, help="Use the quick d10 table."),
    ):
        function = option(function)
    return function


@command('hit Tabitha 17 --roll shock=39\nhit "Guard 1-4" Sal 4d12 --type electrical --each', ROLLS)
@name_argument("names", nargs=-1, required=True, metavar="NAME...")
@click.argument("amount")
@click.option(
    "--type",
    "kind",
    default="",
    metavar="TYPE",
    help="Robots take double from electrical and disintegration.",
)
@_each
@click.option("--locate", is_flag=True, help="Also roll where it lands (EXP). The next four imply this.")
@_shot_options
def hit(
    console: Console, names: tuple[str, ...], amount: str, kind: str, each: bool, locate: bool, **aim: Any
) -> None:
    """Deal damage: a whole number, or dice such as 4d12 or 2D+1.

    "Guard*" means every living guard, and "Guard 1-4" a run of them.
    """
    console.change(Hit(names, amount, kind, each, Shot(**aim).if_wanted(locate)))


@command("heal Tabitha 2d6", ROLLS)
@name_argument("names", nargs=-1, required=True, metavar="NAME...")
@click.argument("amount")
@_each
def heal(console: Console, names: tuple[str, ...], amount: str, each: bool) -> None:
    """Heal by drug, device or mutation."""
    console.change(Heal(names, amount, each))


@command(
    "treat Tabitha stabilise --by Moss\ntreat Sal repair --amount 10\ntreat Ilse attention --gadget auto",
    ROLLS,
)
@name_argument()
@click.argument("treatment")
@by_option("The healer, medic or mechanic.")
@click.option("--bonus", type=NUMBER, metavar="N", help="In EXP, in place of the healer's bonus for level.")
@click.option("--difficulty", type=NUMBER, metavar="N", help="In place of the book's (EXP).")
@click.option("--outcome", type=click.Choice(OUTCOMES), help="Decide it with no roll.")
@click.option("--amount", metavar="N", help="The HPS that a repair restores.")
@click.option(
    "--gadget", metavar="KIND", help="Spares the test (auto), the move (free), both, or neither (plain)."
)
def treat(
    console: Console,
    name: str,
    treatment: str,
    by: str | None,
    bonus: int | None,
    difficulty: int | None,
    outcome: str | None,
    amount: str | None,
    gadget: str | None,
) -> None:
    """Give medicine, or repair a robot.

    \b
    EXP:        quick-fix strong-fix power-fix unstun stabilise resuscitate repair
    Hyperlite:  attention
    """
    console.change(Treat(name, Attempt(treatment, bonus, difficulty, outcome, amount, gadget), by))


@command("drain Tabitha CON 1d4", ROLLS)
@name_argument()
@click.argument("attribute")
@click.argument("amount")
def drain(console: Console, name: str, attribute: str, amount: str) -> None:
    """Attack an attribute; in Hyperlite, its maximum."""
    console.change(Drain(name, attribute, amount))


@command("locate anthro --skilled 150 --roll location=800", FOR_DICE)
@click.argument("family", metavar="anthro|alien|robot")
@_shot_options
def locate(console: Console, family: str, **aim: Any) -> None:
    """Roll a hit location alone, as for a near miss. It changes nothing."""
    # A campaign is needed only to name the attacker, check its revision, or keep a question open.
    keeps_question = console.ask and console.path.exists()
    if aim["by"] or console.if_revision is not None or keeps_question or console.is_borrowed:
        console.change(Locate(family, Shot(**aim)))
        return
    console.use(Engine.create(None, "exp-revised"))
    try:
        console.change(Locate(family, Shot(**aim)))
    except QuestionOpen as waiting:
        advice = (
            f"Give it with {'--roll' if waiting.question.dice else '--choose'} {waiting.question.label}=…"
        )
        raise Illegal(
            f"There is no terminal to ask at, and no campaign to keep the question. {advice}"
        ) from None


@command("decay Sal\ndecay Sal --pdf sal.pdf", ROLLS)
@name_argument()
@click.option("--reroll", is_flag=True, help="Roll a new table in place of the kept one.")
@click.option(
    "--pdf", type=click.Path(path_type=Path), metavar="FILE", help="Also write it as a page to print."
)
@paper_option
def decay(console: Console, name: str, reroll: bool, pdf: Path | None, paper: str) -> None:
    """Show a robot's decay table. It is rolled once and kept, and later hits follow it."""
    if not pdf:
        console.change(Decay(name, reroll))
        return
    from sickbay.files.saving import require_writable
    from sickbay.present import pages
    from sickbay.present import pdf as printer

    console.require_own_files()
    printer.require_typst()
    require_writable(pdf)
    outcome = console.carry_out(Decay(name, reroll))
    write_pdf(console, pages.decay_pages(outcome.state, outcome.report), pdf, paper)
    console.tell(outcome)
