"""Small helpers for reading and writing plain English."""

import re
import unicodedata
from collections.abc import Iterable, Mapping
from functools import lru_cache

DIRECTION_OVERRIDES = "\u202a\u202b\u202c\u202d\u202e\u2066\u2067\u2068\u2069"
CLOSING_QUOTES = {"“": "”", "‘": "’", "„": "“”", "”": "”", "«": "»"}
YES, NO = {"yes", "y", "true", "on", "1", "x"}, {"no", "n", "false", "off", "0"}
_STRAIGHT_QUOTES = str.maketrans("‘’‚‛ʼ′“”„‟«»", "''''''\"\"\"\"\"\"")
_HYPHENS = str.maketrans(dict.fromkeys("\u2010\u2011\u2012–—\u2015−\ufe58\ufe63\uff0d", "-"))


@lru_cache(maxsize=1024)
def fold(text: str) -> str:
    """Without the differences of letter case and spacing."""
    return " ".join(unicodedata.normalize("NFKC", text).casefold().split())


@lru_cache(maxsize=1024)
def name_key(name: str) -> str:
    """The form in which two names count as the same. Phones and word processors curl the quotes."""
    return fold(unquoted(name)).translate(_STRAIGHT_QUOTES)


def without_accents(text: str) -> str:
    return "".join(one for one in unicodedata.normalize("NFKD", text) if not unicodedata.combining(one))


def unquoted(text: str) -> str:
    """Without curly quotes round the whole of it, which a shell takes off only if they are straight."""
    text = text.strip()
    closers = CLOSING_QUOTES.get(text[:1], "")
    is_one_quotation = len(text) > 2 and text[-1] in closers and text[0] not in text[1:-1]
    return text[1:-1].strip() if is_one_quotation else text


def with_plain_minus(text: str) -> str:
    """Any dash as a minus."""
    return text.translate(_HYPHENS)


def harmless(text: str) -> str:
    """With whatever could steer a terminal, or turn its lines round, spelled out."""
    steering = f"[\x00-\x08\x0b-\x1f\x7f-\x9f{DIRECTION_OVERRIDES}]"
    return re.sub(steering, lambda match: ascii(match[0])[1:-1], text)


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
