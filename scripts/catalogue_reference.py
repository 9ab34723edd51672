"""Write docs/catalogue.md from EXP's catalogue. Usage: python -m scripts.catalogue_reference"""

from collections.abc import Iterator
from itertools import groupby
from pathlib import Path

from sickbay import games
from sickbay.mechanics.catalogue import Catalogue, Entry
from sickbay.mechanics.parts import Kind

PAGE = Path(__file__).parents[1] / "docs" / "catalogue.md"
_OPENING = Path(__file__).with_name("catalogue_opening.md")
_ONE_SECTION = dict.fromkeys(("Aquarian", "Florian", "Reptilian", "Ursidae"), "Anthros") | {
    "Armour Pre Rolls": "Armour",
    "Attack Types": "Mundane Equipment",
}


def _section(entry: Entry) -> str:
    page, _, _ = entry.book.partition(": ")
    return _ONE_SECTION.get(page, page)


def _does(entry: Entry) -> str:
    """An entry that does not explain itself shows its keys; one that does shows those meant to be given."""
    if not entry.about:
        return f"`{entry.keys}`"
    defaults = [
        f"`{key}={text}`" for key, text in (*entry.numbers, *entry.parts) if _is_asked_for(entry, key)
    ]
    return f"{entry.about} Unless given: {', '.join(defaults)}." if defaults else entry.about


def _is_asked_for(entry: Entry, key: str) -> bool:
    numbers = dict(entry.numbers)
    return key == "intensity" or (key in numbers and "{" not in numbers[key])


def _row(entry: Entry) -> str:
    also = f"<br>or {', '.join(entry.aliases)}" if entry.aliases else ""
    place = entry.book.removeprefix(f"{_section(entry)}: ")
    return f"| `{entry.name}`{also} | {_does(entry)} | {entry.note} | {place} |"


def _lines(kind: Kind) -> Iterator[str]:
    entries = Catalogue(games.load("exp-revised")).entries(kind)
    yield f"## {kind.title()}s"
    for section, of_it in groupby(sorted(entries, key=_section), _section):
        yield f"\n### {section}: {kind}s\n"
        yield "| Name | What it does | Left to you | In the book |\n|---|---|---|---|"
        yield from map(_row, of_it)
    yield ""


def reference() -> str:
    return "\n".join((_OPENING.read_text(encoding="utf-8"), *_lines("effect"), *_lines("weapon")))


if __name__ == "__main__":
    PAGE.write_text(reference(), encoding="utf-8", newline="\n")
