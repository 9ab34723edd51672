"""Compare the catalogue's ranges, magazines, powers and malfunctions with the book's own pages.

    python -m scripts.check_guns FOLDER

FOLDER is `modules` in a copy of the later EXP book, which is not ours to ship.
"""

import re
import sys
from collections.abc import Iterator
from pathlib import Path

from sickbay import games
from sickbay.core.amounts import parse_dice
from sickbay.mechanics.catalogue import Catalogue, Entry

Figures = dict[str, object]
PAGES = {"Guns": "guns", "Grenades": "grenades", "Aerosols": "aerosols", "Armaments": "armaments"}
BY_STRENGTH = {"STR": "{PSTR}", "1/2 STR": "{PSTR/2}", "1/4 STR": "{PSTR/4}", "2 h per STR": "{PSTR*2}"}
# The first that fits what the book says of a malfunction. All else is a misfire.
MALFUNCTIONS = {
    "drain": r"all remaining|drain",
    "misfire": r"not (a )?jam",
    "jam": r"jam|manually removed|shuts down",
    "charge": r"loss of a charge",
}


def sections(folder: Path, page: str) -> dict[str, str]:
    parts = re.split(r"(?m)^=== ", (folder / "hardware/pages" / f"{page}.adoc").read_text(encoding="utf-8"))
    return {part.partition("\n")[0].strip().lower(): part for part in parts}


def parameter(section: str, name: str) -> str:
    return found[1].strip() if (found := re.search(rf"(?m)^{name}::(.*)", section)) else ""


def reach(text: str) -> Figures:
    hexes, _, decay = (part.strip(" -)") for part in text.partition("("))
    number = re.fullmatch(r"(\d+) ?h?(ex)?", hexes)
    return {"range": number[1] if number else BY_STRENGTH.get(hexes), "decay": decay.strip("-") or None}


def of_a_gun(section: str) -> Figures:
    said = " ".join(line for line in section.splitlines() if "malfunction" in line.lower())
    spans = re.findall(r"(\d+)-(\d+)", parameter(section, "Damage"))
    return {
        "magazine": parameter(section, "Magazine").split()[0],
        "malfunction": next(
            (kind for kind, sign in MALFUNCTIONS.items() if re.search(sign, said)), "misfire"
        ),
        "powers": [(int(low), int(high)) for low, high in reversed(spans)] if len(spans) == 5 else None,
    }


def mundane_reaches(folder: Path) -> Iterator[tuple[set[str], Figures]]:
    """Each row's words, and its figures."""
    for kind in ("fling", "shoot"):
        text = (folder / "hardware/partials" / f"mundane_{kind}_weapons.adoc").read_text(encoding="utf-8")
        cells = re.findall(r"(?m)^\|(?!=)(.*)", text)
        for name, _, hexes, decay, _ in zip(*[iter(cells)] * 5, strict=True):
            yield set(re.findall("[a-z]+", name.lower())), reach(f"{hexes.strip()} ({decay.strip()})")


def in_the_catalogue(entry: Entry) -> Figures:
    parts: Figures = dict(entry.parts)
    if "powers" in parts:
        parts["powers"] = [parse_dice(dice).span for dice in str(parts["powers"]).split(", ")]
    return parts


def in_the_book(entry: Entry, folder: Path) -> Figures:
    page, _, heading = entry.book.partition(": ")
    if heading in ("Fling Weapons", "Shoot Weapons"):
        words = set(entry.name.split("-")) - {"throwing", "thrown"}
        return next((figures for name, figures in mundane_reaches(folder) if words <= name), {})
    if page not in PAGES or dict(entry.parts).get("kind", "strike") == "strike":
        return {}
    section = sections(folder, PAGES[page])[heading.lower()]
    return reach(parameter(section, "Range")) | (of_a_gun(section) if page == "Guns" else {})


def main(folder: Path) -> int:
    checked = wrong = 0
    for entry in Catalogue(games.load("exp-revised")).entries("weapon"):
        ours = in_the_catalogue(entry)
        for key, theirs in in_the_book(entry, folder).items():
            checked += theirs is not None
            if ours.get(key) != theirs:
                wrong += 1
                print(f"{entry.name}, {key}: {ours.get(key)} here, and {theirs} in the book")
    print(f"{checked} figures checked, and {wrong} differ.")
    return 1 if wrong else 0


if __name__ == "__main__":
    sys.exit(main(Path(sys.argv[1])))
