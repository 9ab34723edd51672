"""Records saved by the persona generator that EXP's author publishes."""

import re
from contextlib import suppress
from functools import partial
from typing import Any

from msgspec import DecodeError, json

from sickbay.core.errors import SickbayError
from sickbay.core.fields import age_number, written
from sickbay.gamekit import SECONDS_IN, YEAR, Batch, Game, Importer, Malformed, Row, fold, quoted
from sickbay.games.exp.importers import printed
from sickbay.games.exp.importers.gear import Gear
from sickbay.games.exp.importers.generator_gear import read_gear
from sickbay.games.exp.keys.fields import FIELDS
from sickbay.games.exp.persona import Persona

# Our key, and the names that it goes by in a record.
_NEEDED = {
    "name": ("Persona_Name",),
    "family": ("FAMILY",),
    **{key: (key.upper(),) for key in ("awe", "cha", "con", "dex", "int", "hpm")},
    "mstr": ("MSTR", "MND"),
    "pstr": ("PSTR", "STR"),
}
_OPTIONAL = {"level": ("Level",), "exps": ("EXPS",), "vocation": ("Vocation",), "referee": ("RP",)}
# An updated record gains every other family's keys, so only FAMILY says which of them count.
_BY_FAMILY: dict[str, dict[str, tuple[str, ...]]] = {
    "anthro": {"genus": ("FAMILY_TYPE", "Anthro_Type"), "age": ("Age",)},
    "alien": {"age": ("Age",), "age_unit": ("Age_Suffix", "Alien_Age_Suffix")},
    "robot": {"int_prime": ("INT_Prime",), "peripherals": ("Peripherals",)},
}
_STAGES = ("Adol", "Adult", "Older", "Aged")
_PRIMES = {"dex_prime": "DEX_Prime", "str_prime": "PSTR_Prime"}
_IF_DEAD = "The generator allows a score that the rules do not. To keep her alive"


def importer(game: Game[Persona]) -> Importer:
    return Importer("an EXP persona record", is_record, partial(read_record, game), is_json=True)


def is_record(text: str) -> bool:
    """One inside a list, a fence or comments counts too, so that its refusal is about the record."""
    return bool(re.match(r"\s*(?:[\[{#]|//|```)", text) and re.search(r'"(?:FAMILY|Persona_Name)"\s*:', text))


def read_record(game: Game[Persona], name: str, text: str, batch: Batch) -> None:
    record = _current_snapshot(name, text)
    family = fold(str(record.get("FAMILY")))
    if family == "toy" or str(record.get("Bin")).lower() == "true":
        batch.remarks.append(f"Skipped {name}: it is {'a toy' if family == 'toy' else 'in the bin'}")
        return
    if "FAMILY" not in record:
        raise Malformed(f"{name}, FAMILY: is missing.")

    cells, columns = {}, {"stages": "Life_Stages"}
    for key, spellings in (_NEEDED | _OPTIONAL | _BY_FAMILY.get(family, {})).items():
        columns[key] = next(
            (spelling for spelling in spellings if record.get(spelling) is not None), spellings[0]
        )
        if (value := record.get(columns[key])) is not None:
            cells[key] = (
                written(tuple(value)) if key == "peripherals" and isinstance(value, list) else str(value)
            )
        elif key in _NEEDED and key != "name":
            batch.faults.append(f"{name}, {columns[key]}: is missing.")
    if not isinstance(record.get("Persona_Name", ""), str | int):
        batch.faults.append(f"{name}, Persona_Name: is not text.")

    warnings = []
    try:
        if family == "anthro" and "age" in cells:
            cells["age"] = _in_years(cells["age"], str(record.get("Age_Suffix") or "years"))
        elif family == "alien" and record.get("Life_Stages"):
            cells["stages"] = _stages(record["Life_Stages"])
            if SECONDS_IN.get(unit := cells.get("age_unit", "").lower(), YEAR) < YEAR:
                warnings.append(
                    f"ages by the {unit.rstrip('s')}, and may soon die of it. To stop that, set her "
                    f"age to none"
                )
        elif family == "alien":
            warnings.append(
                "has no life stages in the file, and will not age until you set stages or lifespan"
            )
    except Malformed as fault:
        batch.faults.append(f"{name}, {fault}")

    gear = Gear(game)
    notes = read_gear(record, family, gear)
    for key, spelling in ({"def": "AR"} | (_PRIMES if family == "robot" else {})).items():
        if _is_figure(key, text := written(record.get(spelling)).strip()):
            cells[key] = text
        elif text:
            notes.append((spelling, text))
            warnings.append(
                f"has {quoted(text)} for {spelling}, which is no such figure, and went to her notes"
            )
    holder = printed.sketch(cells)
    cells |= printed.left_to_the_formulas(holder) | gear.cells(holder)
    batch.add(
        Row(name, cells, columns, tuple(warnings), loose_notes=tuple(notes), if_dead=_IF_DEAD, adds_gear=True)
    )


def _is_figure(key: str, text: str) -> bool:
    with suppress(SickbayError):
        return isinstance(FIELDS[key].read(text), int)
    return False


def _current_snapshot(name: str, text: str) -> dict[str, Any]:
    """Each line is a whole snapshot, and the last is current; but an editor may have spread one over many."""
    last_line = text.strip().replace("\r", "\n").rpartition("\n")[2].strip()
    try:
        return json.decode(last_line if last_line.startswith("{") else text, type=dict[str, Any])
    except (DecodeError, RecursionError) as error:
        reason = "it is nested too deeply" if isinstance(error, RecursionError) else error
        raise Malformed(
            f"{name} does not end with a whole persona record: {reason}. Save it again."
        ) from None


def _in_years(age: str, suffix: str) -> str:
    unit = SECONDS_IN.get(suffix.strip().lower())
    if not unit:
        raise Malformed(f"Age_Suffix: {quoted(suffix)} is not a unit of time, such as years or months.")
    try:
        return age if unit == YEAR else written(age_number(age.strip()) * unit / YEAR)
    except Malformed:
        return age  # to be refused, with its field, like any other


def _stages(ranges: Any) -> str:
    try:
        spans = [ranges[stage] for stage in (*_STAGES, "Life Span")]
        if not all(isinstance(span, list) for span in spans):
            raise TypeError
        return ",".join(map(str, [*(span[0] for span in spans[:-1]), int(spans[-1][1]) + 1]))
    except (LookupError, TypeError, ValueError):
        raise Malformed(
            f"Life_Stages: needs a range, like [5, 12], for {', '.join(_STAGES)} and Life Span."
        ) from None
