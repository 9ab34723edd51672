"""Write docs/catalogue.md from the games' catalogues. Usage: python -m scripts.catalogue_reference"""

from collections.abc import Iterator
from itertools import groupby
from pathlib import Path

from sickbay import games
from sickbay.core.game import Game
from sickbay.mechanics.catalogue import Catalogue, Entry
from sickbay.mechanics.entry_words import keys_to_type, left_to_the_referee
from sickbay.mechanics.gear_keys import GearKind

PAGE = Path(__file__).parents[1] / "docs" / "catalogue.md"
_OPENINGS = {"exp-revised": "catalogue_opening.md", "cepheus": "catalogue_of_cepheus.md"}
_ONE_SECTION = dict.fromkeys(("Aquarian", "Florian", "Reptilian", "Ursidae"), "Anthros") | {
    "Armour Pre Rolls": "Armour",
    "Attack Types": "Mundane Equipment",
}


def _section(entry: Entry) -> str:
    page, _, _ = entry.book.partition(": ")
    return _ONE_SECTION.get(page, page)


def _does(game: Game, kind: GearKind, entry: Entry) -> str:
    """An entry that does not explain itself shows its keys; one that does shows those meant to be given."""
    if not entry.about:
        return f"`{keys_to_type(game, kind, entry)}`"
    defaults = [
        f"`{key}={text}`" for key, text in (*entry.numbers, *entry.parts) if _is_asked_for(entry, key)
    ]
    return f"{entry.about} Unless given: {', '.join(defaults)}." if defaults else entry.about


def _is_asked_for(entry: Entry, key: str) -> bool:
    numbers = dict(entry.numbers)
    return key == "intensity" or (key in numbers and "{" not in numbers[key])


def _row(game: Game, kind: GearKind, entry: Entry) -> str:
    also = f"<br>or {', '.join(entry.aliases)}" if entry.aliases else ""
    place = entry.book.removeprefix(f"{_section(entry)}: ")
    left = left_to_the_referee(game, kind, entry)
    return f"| `{entry.name}`{also} | {_does(game, kind, entry)} | {left} | {place} |"


def _lines(game: Game, kind: GearKind) -> Iterator[str]:
    entries = Catalogue(game).entries(kind)
    yield f"## {kind.title()}s"
    for section, of_it in groupby(sorted(entries, key=_section), _section):
        yield f"\n### {section}: {kind}s\n"
        yield "| Name | What it does | Left to you | In the book |\n|---|---|---|---|"
        yield from (_row(game, kind, entry) for entry in of_it)
    yield ""


def _part(rules: str) -> str:
    game, opening = games.load(rules), Path(__file__).with_name(_OPENINGS[rules]).read_text(encoding="utf-8")
    return "\n".join((opening, *_lines(game, "effect"), *_lines(game, "weapon")))


def reference() -> str:
    return "\n".join(map(_part, _OPENINGS))


if __name__ == "__main__":
    PAGE.write_text(reference(), encoding="utf-8", newline="\n")
