"""One edition's own words for what its game calls otherwise. JSON and answers keep the game's."""

import re
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import Any, TypeVar

from msgspec import Struct
from msgspec.structs import replace

from sickbay.core.errors import FaultsInFiles, SickbayError
from sickbay.core.fields import Field
from sickbay.core.game import Game

T = TypeVar("T")
_NOT_PROSE = {"name", "key", "fits", "options", "default", "fatal", "roll"}


def reworded(game: Game[Any], shown: T, name: str = "") -> T:
    """A text, or a sheet, table or record with texts in it. Her `name` is spared."""
    words = game.keys.own_words()
    if not words:
        return shown
    spared = f"{re.escape(name)}|" * any(word in name for word in words)
    result: T = _walked(shown, re.compile(rf"{spared}\b(?:{'|'.join(words)})\b"), words)
    return result


def own_key(game: Game[Any], key: str) -> str:
    """As this edition's referee types it."""
    return game.keys.own_words().get(key.upper(), key).lower()


@contextmanager
def refusals_reworded(game: Game[Any]) -> Iterator[None]:
    """One may name a score by its key too. What it quotes is left as it was typed."""
    try:
        yield
    except SickbayError as refusal:
        if (words := game.keys.own_words()) and not isinstance(refusal, FaultsInFiles):
            words = {**words, **{word.lower(): own.lower() for word, own in words.items()}}
            pattern = re.compile(rf'"[^"]*"|(?<![\w-])(?:{"|".join(words)})(?![\w-])')
            message, refusal.on_page = _walked((str(refusal), refusal.on_page), pattern, words)
            refusal.args = (message,)
        raise


def labelled(game: Game[Any], fields: Mapping[str, Field]) -> list[Field]:
    """Each once, as a form shows it."""
    return [replace(one, label=reworded(game, one.label)) for one in dict.fromkeys(fields.values())]


def _walked(shown: Any, pattern: re.Pattern[str], words: Mapping[str, str]) -> Any:
    if isinstance(shown, str):
        return pattern.sub(lambda found: words.get(found[0], found[0]), shown)
    if type(shown) is tuple:
        return tuple([_walked(one, pattern, words) for one in shown])
    if isinstance(shown, dict):
        return {key: _walked(one, pattern, words) for key, one in shown.items()}
    if isinstance(shown, Struct) and pattern.search(repr(shown)):
        prose = (key for key in shown.__struct_fields__ if key not in _NOT_PROSE)
        return replace(shown, **{key: _walked(getattr(shown, key), pattern, words) for key in prose})
    return shown
