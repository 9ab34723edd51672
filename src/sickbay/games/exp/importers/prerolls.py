"""The rulebook's ready-made personas, its pre-rolls: AsciiDoc pages of `:key: value` lines."""

import re
from collections import defaultdict
from collections.abc import Iterator
from functools import partial

from sickbay.core.errors import SickbayError
from sickbay.core.fields import NOTHING, key_form, written
from sickbay.gamekit import BadFields, Batch, Game, Importer, Row, fold, listed
from sickbay.games.exp.fight.attack_table import KINDS
from sickbay.games.exp.importers import printed
from sickbay.games.exp.importers.gear import DICE, Gear, Line
from sickbay.games.exp.keys import decay_words, fight_fields, stage_columns
from sickbay.games.exp.keys.fields import FIELDS
from sickbay.games.exp.persona import Persona
from sickbay.games.exp.tables import ALL_TREATMENTS, ATTRIBUTES

_KEY_LINE = re.compile(r"(?m)^[ \t]*:([\w-]+):(.*)$")
_COMMENT_BLOCK = re.compile(r"(?ms)^/{4,} *$.*?^/{4,} *$")
_NUMBERED = re.compile(
    r"(attack|defen[cs]e|mutation|peripheral|item|gift|interest|skill)_(\d+)(?:_desc|_xref)?"
)
_OF_A_DECAY_TABLE = re.compile(r"(ttl|awe|cha|con|dex|int|mnd|str|hpm|part)_\d+")
# What only lays out the page.
_NOT_ABOUT_HER = re.compile(
    r"(?:image|toy|date|pdf|jsonl?|record)_.*|player_name|gift_title|.*_xref"
    r"|(?:attack|defence|mutation|peripheral)(?:s|_type)"
)
_SCORES = ("hpm", *map(str.lower, ATTRIBUTES))
_STAGE_ENDS = ("child_age", "adol_age", "adult_age", "older_age", "life_span")
_OUR_CATEGORIES = {"youth": "adolescent", "adol": "adolescent", "older": "elder"}
_OUR_GIFTS = {"resuscitation": "resuscitate"}
# Items whose own pages give other figures than the catalogue's usual ones. (Later book, Pre Rolls.)
_READY_MADE = {
    "armour_force_field_1990_0830_1442_0042": {"absorbs": "75"},
    "armour_force_field_2_1990_0729_1442_0042": {"absorbs": "125"},
    "armaments_lite_solid": {"damage": "6d6"},
    "guns_flotto_lazer": {"accuracy": "+50"},
    "guns_gauss_pistol": {"damage": "5d10"},
}


def importer(game: Game[Persona]) -> Importer:
    return Importer("one of EXP's ready-made personas", is_preroll, partial(read_preroll, game))


def is_preroll(text: str) -> bool:
    keys = {key_form(key): value.strip().lower() for key, value in _key_lines(text)}
    is_labelled = keys.get("record_format", "").startswith("format_rp_") or keys.get("family") == "ai"
    return is_labelled or keys.keys() >= {"persona_name", "family", "hpm"}


def _key_lines(text: str) -> list[tuple[str, str]]:
    """A backslash at a line's end carries its value on to the next."""
    text = _COMMENT_BLOCK.sub("", re.sub(r"\r\n?", "\n", text))
    return _KEY_LINE.findall(re.sub(r" \\ *\n *", " ", text))


def read_preroll(game: Game[Persona], name: str, text: str, batch: Batch) -> None:
    page = _Page(name, text, Gear(game))
    if page.family == "ai":
        batch.remarks.append(f"Skipped {name}: it is an AI, which has no hit points")
    elif page.is_blank:
        batch.remarks.append(f"Skipped {name}: it is a blank form, with no name and no scores")
    else:
        batch.add(page.row())
        batch.faults += page.faults


def _printed_row(cells: dict[str, str]) -> decay_words.PrintedRow:
    figures = {key: int(text) for key, text in cells.items() if re.fullmatch("[0-9]{1,9}", text)}
    hpm, total, part = figures.pop("hpm", None), figures.pop("ttl", None), cells.get("part", "")
    attributes = {FIELDS[key].key.upper(): score for key, score in figures.items() if key != "part"}
    return decay_words.PrintedRow("" if part in NOTHING else part, attributes, hpm, total)


class _Page:
    """Each key is taken out of `_unread` as it is read, and those that are left go to her notes."""

    def __init__(self, name: str, text: str, gear: Gear) -> None:
        self._name, self._kit = name, gear
        self.faults: list[str] = []
        self._unread: dict[str, str] = {}
        self._cells: dict[str, str] = {}
        self._columns = {"name": "persona_name", "mstr": "mnd", "pstr": "str", "stages": "child_age"}
        self._notes: list[tuple[str, str]] = []
        self._warnings: list[str] = []
        self._decay_rows: list[dict[str, str]] = []
        for typed, spaced in _key_lines(text):
            key, value = key_form(typed), " ".join(spaced.split())
            if column := _OF_A_DECAY_TABLE.fullmatch(key):
                # Rows go by their order, since a page may give two the same number.
                if not self._decay_rows or column[1] in self._decay_rows[-1]:
                    self._decay_rows.append({})
                self._decay_rows[-1][column[1]] = value
            elif value and not _NOT_ABOUT_HER.fullmatch(key) and self._unread.setdefault(key, value) != value:
                self._fault(key, "is given twice, differently. Keep one, and one persona to a file.")
        self.family = fold(self._unread.get("family", ""))
        filled = {field.key for key in self._unread if (field := FIELDS.get(key))}
        self.is_blank = filled.isdisjoint(("name", *_SCORES))

    def row(self) -> Row:
        for key in ("description", "comments"):
            self._note(key.title(), self._unread.pop(key, ""))
        stated_category = self._unread.pop("age_cat", "") if self.family != "robot" else ""
        self._read_age_and_genus()
        self._read_natural_attacks()
        self._read_lists()
        self._read_known_keys()
        if self.family == "robot":
            self._read_decay_table()
        self._note("Also", "; ".join(self._the_rest()))
        holder = printed.sketch(self._cells)
        return Row(
            self._name,
            self._cells | printed.left_to_the_formulas(holder) | self._kit.cells(holder),
            self._columns,
            tuple(self._warnings),
            loose_notes=tuple(self._notes),
            is_referees=True,
            adds_gear=True,
            stated_category=_OUR_CATEGORIES.get(fold(stated_category), fold(stated_category)),
        )

    def _the_rest(self) -> Iterator[str]:
        for key, text in self._unread.items():
            if not key.endswith("_suffix"):
                unit = self._unread.get(f"{key}_suffix", "")
                yield f"{key.removeprefix('rp_fun_arc_').replace('_', ' ')}: {text} {unit}".strip()

    def _fault(self, key: str, message: str) -> None:
        self.faults.append(f"{self._name}, {key}: {message}")

    def _note(self, heading: str, text: str) -> None:
        if text:
            self._notes.append((heading, text))

    def _read_known_keys(self) -> None:
        for key, text in list(self._unread.items()):
            field = FIELDS.get(key)
            if not field or key in field.typed_as or (field.families and self.family not in field.families):
                continue
            if field.key in self._cells:
                self._fault(key, f"means the same as {self._columns.get(field.key, field.key)}. Keep one.")
            del self._unread[key]
            self._columns[field.key] = key
            if text not in NOTHING:
                self._cells[field.key] = text
            elif field.key in fight_fields.FIGURE_KEYS and field.key != "def":
                self._cells[field.key] = "none" if field.key.endswith("_max") else "0"
        for key in ("family", *_SCORES):
            if key not in self._cells and (key, self.family) != ("mstr", "robot"):
                self._fault(self._columns.get(key, key), "is missing.")

    def _read_age_and_genus(self) -> None:
        if self.family != "alien":
            age, unit = self._unread.get("age", ""), self._unread.pop("age_suffix", "years")
            if age[-1:].isdigit() and fold(unit) not in ("years", "year", *NOTHING):
                self._unread["age"] = f"{age} {unit}"
            return
        if genus := self._unread.pop("genus", ""):
            self._unread["alien_genus"] = genus
        given = {key: text for key in _STAGE_ENDS if (text := self._unread.pop(key, "-")) not in NOTHING}
        ages = {}
        for key in _STAGE_ENDS if given else ():
            try:
                ages[key] = stage_columns.read_stage_age(given[key])
            except (KeyError, SickbayError) as fault:
                self._fault(key, str(fault) if key in given else "is missing.")
        if len(ages) == len(_STAGE_ENDS):
            try:
                self._cells["stages"] = written(stage_columns.stages_ending_at(*ages.values()))
            except BadFields as fault:
                self._fault("child_age", fault.faults["child"])

    def _read_decay_table(self) -> None:
        rows = [_printed_row(cells) for cells in self._decay_rows]
        rows = [row for row in rows if any(row)]  # a form has blank ones
        if len(rows) < 2:
            return
        try:
            self._cells["decay_table"], slips = decay_words.from_a_page(rows)
        except SickbayError as fault:
            self._warnings.append(
                f"will roll a decay table, since its own cannot be read: {fault}".rstrip(".")
            )
            return
        if numbers := [*map(str, slips)]:
            self._warnings.append(
                f"keeps its printed decay table, but follows the rules where that strays from them, at "
                f"level{'s' * (len(numbers) > 1)} {listed(numbers)}"
            )

    def _read_natural_attacks(self) -> None:
        """Where Force is dice, they are a weapon's damage."""
        for kind in KINDS:
            rate = self._unread.pop(f"{kind}_freq", "0")
            if re.fullmatch(f"(?i){DICE}", dice := self._unread.get(f"{kind}_force", "")):
                self._kit.add_natural_attack(kind, dice, "" if rate in ("0", *NOTHING) else rate)
                self._unread[f"{kind}_force"] = "0"

    def _read_lists(self) -> None:
        lists = self._take_lists()
        for line in lists["attack"]:
            self._kit.add_attack(line, f"ram {line.name}")
        for line in lists["defence"]:
            self._kit.add_defence(line)
        for line in lists["mutation"]:
            self._kit.add_mutation(line)
        if self.family == "robot" and lists["peripheral"]:
            self._cells["peripherals"] = written([line.name or line.detail for line in lists["peripheral"]])
        for heading in ("attack", "defence", "mutation", "peripheral"):
            self._notes += [(heading.title(), str(line)) for line in lists[heading]]
        self._note("Items", ", ".join(self._read_items(lists["item"])))
        for heading in ("gift", "interest", "skill"):
            self._note(f"{heading.title()}s", ", ".join(map(str, lists[heading])))
        self._kit.skills += (line.name for line in lists["skill"])
        self._read_medicine(lists["gift"], lists["interest"])

    def _take_lists(self) -> defaultdict[str, list[Line]]:
        lists: defaultdict[str, list[Line]] = defaultdict(list)
        numbered = filter(None, map(_NUMBERED.fullmatch, self._unread))
        for heading, number in dict.fromkeys((key[1], key[2]) for key in numbered):
            texts = (self._unread.pop(f"{heading}_{number}{part}", "") for part in ("", "_desc"))
            if any(line := Line(*("" if text in NOTHING else text for text in texts))):
                lists[heading.replace("defense", "defence")].append(line)
        return lists

    def _read_items(self, lines: list[Line]) -> Iterator[str]:
        """Each is a page's name, such as toy_guns_needler_1990.adoc. It is yielded in plain words."""
        for line in lines:
            page = re.fullmatch(r"toy_(.*?)(?:\.adoc)?", line.name.lower())
            if not page:
                yield str(line)
            elif page[1] != "_null":
                department, _, name = re.sub(r"(?:_\d+)+$", "", page[1]).replace("_", " ").partition(" ")
                self._kit.add_item(department, name, **_READY_MADE.get(page[1], {}))
                yield str(Line(name, "; ".join(filter(None, (department, line.detail)))))

    def _read_medicine(self, gifts: list[Line], interests: list[Line]) -> None:
        names = (key_form(line.name).replace("_", "-") for line in gifts)
        if treatments := [ours for name in names if (ours := _OUR_GIFTS.get(name, name)) in ALL_TREATMENTS]:
            self._cells["gifts"] = written(treatments)
        for line in interests:
            if score := re.fullmatch(r"(?i)treatment(?: *- *(\d\d?))?", line.name):
                self._cells["interest"] = score[1] or "1"
