"""From the words of a line to a command's running. Misuse is raised as our own error."""

import re
from collections.abc import Iterator, Sequence

import click

from sickbay.cli.console import Console
from sickbay.core.errors import Malformed
from sickbay.core.words import CLOSING_QUOTES


def dispatch(root: click.Command, arguments: Sequence[str], console: Console) -> None:
    if any(re.search("[\ud800-\udfff]", argument) for argument in arguments):
        raise Malformed("An argument has bytes that are not text. Type it again.")
    words = list(_rejoined(arguments))
    try:
        with root.make_context("sickbay", list(words), obj=console) as context:
            root.invoke(context)
    except click.exceptions.Exit:
        pass
    except click.exceptions.NoArgsIsHelpError as bare:
        console.say([bare.format_message()])
    except click.ClickException as misuse:
        if isinstance(misuse, click.NoSuchOption) and (signed := _with_true_minus(words)) != words:
            dispatch(root, signed, console)
            return
        failed = getattr(misuse, "ctx", None)
        see = f"See: {failed.command_path if failed else 'sickbay'} --help"
        raise Malformed(f"{misuse.format_message()}\n{see}") from None


def _with_true_minus(words: list[str]) -> list[str]:
    """So that -5 is no option, and the command itself can say what to do in place of a negative number."""
    return [re.sub(r"^-(?=[0-9.(]|d[0-9%])", "−", word) for word in words]


def _rejoined(words: Sequence[str]) -> Iterator[str]:
    """A shell does not know curly quotes, so it splits “Old Tom” in two and leaves them on."""
    place = 0
    while place < len(words):
        key, opener, rest = _opened(words[place])
        closers = tuple(CLOSING_QUOTES.get(opener, ""))
        is_open = closers and not re.search(f"[{''.join(closers)}](?!\\w)", rest)
        last = next(
            (at for at in range(place + 1, len(words)) if is_open and words[at].endswith(closers)), place
        )
        yield words[place] if last == place else key + " ".join([rest, *words[place + 1 : last + 1]])[:-1]
        place = last + 1


def _opened(word: str) -> tuple[str, str, str]:
    """Any KEY= at its start, the next letter, and the rest."""
    key = re.match(r"(?:[\w+-]+=)?", word)
    assert key
    return key[0], word[key.end() : key.end() + 1], word[key.end() + 1 :]
