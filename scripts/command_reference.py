"""Write docs/commands.md from the commands' own help. Usage: python -m scripts.command_reference"""

import inspect
from collections.abc import Iterator
from pathlib import Path

import click

from sickbay.cli.app import sections
from sickbay.cli.options import SHARED, TerminalCommand

PAGE = Path(__file__).parents[1] / "docs" / "commands.md"
_OPENING = """# Commands

`make docs` writes this page. `sickbay COMMAND --help` explains each flag, lists a game's keys, and has examples.

## What every command takes

| You give | It looks like |
|---|---|
| A name | The whole name in any letter case, with straight or curly quotes. Except with `--json`, a prefix that only one name has will do, and so will `Zoe` for Zoë. A prefix never ends inside a number, so `Guard 1` is never Guard 10. |
| A group | `"Guard*"` for every living guard, `"Guard 2-5"` for a run of them |
| An amount | `17`, `4d12`, `2D`, `2D6+1`, `d%`, `"5d8 + 10"`, `1d6x10`, `"(2d6+3)/2"`. A fraction rounds up, and any dash is a minus. `d66` is one die of 66 sides, and earns a warning. |
| A duration | `5u`, `2r`, `30s`, `10min`, `2h`, `3d`, `1w`, `6mo`, `4y`, `"1 day 6 hours"`, `.5h`, `"½ day"`, or `1:30` for hours and minutes |
| A duration in dice | `"1d6 days"`, `2d10y` (roll `duration`). Below a day the unit needs a space, as in `"1d6 h"`, because `1d6h` is a day and six hours. |
| An age | `37`, `"37 years"`, `"3 months"`. `unknown`, `--` and nothing all mean that she has none. |
| A roll | The total before any modifier (`11`), or the faces (`4+4+3`). `00` is 100, and `000` is 1000. |

Each game's page names the *label* of each roll and choice.
"""  # noqa: E501 (the rows of a table)


def _fenced(formatter: click.HelpFormatter) -> str:
    return f"```text\n{formatter.getvalue().strip()}\n```\n"


def _entries(command: click.Command, path: str) -> Iterator[str]:
    if isinstance(command, click.Group):
        for name, one in command.commands.items():
            yield from _entries(one, f"{path} {name}")
        return
    assert isinstance(command, TerminalCommand)
    context = click.Context(command, info_name=path)
    _, *arguments = command.collect_usage_pieces(context)
    records = (one.get_help_record(context) for one in command.params if one not in SHARED)
    flags = [flag for flag, _ in filter(None, records) if flag.startswith("--")]
    summary = " ".join(inspect.cleandoc(command.help or "").partition("\n\n")[0].split())
    yield f"- `{' '.join((path, *arguments))}` {summary}" + f" `{' '.join(flags)}`" * bool(flags)


def reference() -> str:
    context, shared = click.Context(click.Command("sickbay")), click.HelpFormatter(width=100)
    shared.write_dl([record for option in SHARED if (record := option.get_help_record(context))])
    parts = [_OPENING, _fenced(shared)]
    for title, commands in sections():
        parts += [f"## {title}\n", *(entry for one in commands for entry in _entries(one, str(one.name))), ""]
    return "\n".join(parts)


if __name__ == "__main__":
    PAGE.write_text(reference(), encoding="utf-8", newline="\n")
