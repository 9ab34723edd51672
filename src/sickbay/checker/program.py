"""`python -m sickbay.gamekit RULES`."""

import click

from sickbay.checker import verdicts
from sickbay.core.errors import SickbayError
from sickbay.core.words import harmless


@click.command()
@click.argument("rules")
@click.option("--seed", default=0, help="Another seed plays other commands.")
def main(rules: str, seed: int) -> None:
    """Check the installed rule set RULES by seeded play. The exit status is 1 if it has faults."""
    is_sound = True
    try:
        for title, faults in verdicts(rules, seed):
            click.echo(f"{'FAILED' if faults else 'passed'}  {title}")
            for fault in faults:
                click.echo(f"        {harmless(fault)}")
            is_sound &= not faults
    except SickbayError as refusal:
        raise click.UsageError(str(refusal)) from None
    raise SystemExit(0 if is_sound else 1)
