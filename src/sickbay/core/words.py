"""Small helpers for reading and writing plain English."""

import unicodedata
from collections.abc import Iterable, Mapping
from functools import lru_cache


@lru_cache(maxsize=1024)
def fold(text: str) -> str:
    """The form in which two names count as the same."""
    return " ".join(unicodedata.normalize("NFKC", text).casefold().split())


def quoted(text: str) -> str:
    """Someone's input, short enough and safe to repeat in a message."""
    shown = "".join(letter if letter.isprintable() else ascii(letter)[1:-1] for letter in text[:60])
    return f'"{shown}…"' if len(text) > 60 else f'"{shown}"'


def count(number: int, noun: str, plural: str = "") -> str:
    return f"{number:,} {noun if number == 1 else plural or noun + 's'}"


def listed(items: Iterable[str], last: str = "and") -> str:
    *others, final = list(items) or [""]
    return f"{', '.join(others)} {last} {final}" if others else final


def shifts(before: Mapping[str, object], after: Mapping[str, object]) -> str:
    """What differs, as in "DEX 21 → 19, PSTR 12 → 11"."""
    return ", ".join(
        f"{key} {before[key]} → {now}" for key, now in after.items() if before.get(key, now) != now
    )
