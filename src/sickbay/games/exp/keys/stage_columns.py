"""An alien's stages as sheets give them, a column to each, become the first age of each stage."""

import re
from itertools import pairwise
from typing import NamedTuple

from sickbay.core.fields import age_number
from sickbay.core.words import with_plain_minus
from sickbay.gamekit import BadFields, Field, Malformed, Values, quoted
from sickbay.games.exp.persona import Stages

_SPELLINGS = {
    "child": ("child_age", "childhood"),
    "adol": ("adolescent", "adolescence", "youth", "adol_age"),
    "adult": ("adult_age", "adulthood"),
    "older": ("elder", "older_age"),
    "aged": (),
}


class Cell(NamedTuple):
    """A range such as 5-12, or a single age, which has no `last`."""

    first: float
    last: float | None = None


def read_stage_age(text: str) -> float:
    age = age_number(text.strip())
    return int(age) if age.is_integer() else age


def _read_cell(text: str) -> Cell:
    match = re.fullmatch(r">?([0-9., ]+)\+?|([0-9., ]+)(?:-|to)([0-9., ]+)", with_plain_minus(text))
    if not match:
        raise Malformed(f"{quoted(text)} is neither an age nor a range of ages, such as 5-12.")
    return Cell(*(read_stage_age(part) for part in match.groups() if part))


FIELDS = tuple(
    Field(key, key.title(), _read_cell, others, families=("alien",), group=None, or_notes=True)
    for key, others in _SPELLINGS.items()
)


def stages_in(values: Values) -> Stages | None:
    """None if no such column is given. As everywhere, she is past expiry one year after her life span."""
    cells: dict[str, Cell] = {key: values[key] for key in _SPELLINGS if key in values}
    if not cells:
        return None
    first_key, aged = next(iter(cells)), cells.get("aged")
    lifespan = values.get("lifespan") or (aged and aged.last)
    if not isinstance(lifespan, int | float) or not cells.keys() >= {"adol", "adult", "older"}:
        raise BadFields(
            {first_key: "needs the other stages with it: Child, Adol, Adult, Older and Life Span."}
        )
    return _rising((*_first_ages(cells, first_key), lifespan + 1), first_key)


def stages_ending_at(child: float, adolescent: float, adult: float, elder: float, lifespan: float) -> Stages:
    """As the book prints them: the age that ends one stage is the first of the next."""
    return _rising((child, adolescent, adult, elder, lifespan + 1), "child")


def _rising(stages: Stages, first_key: str) -> Stages:
    if any(later < earlier for earlier, later in pairwise(stages)):
        raise BadFields(
            {first_key: "the stages' ages do not rise. Give the age at which each ends, not its length."}
        )
    return stages


def _first_ages(cells: dict[str, Cell], first_key: str) -> tuple[float, float, float, float]:
    child, aged = cells.get("child"), cells.get("aged")
    adol, adult, older = cells["adol"], cells["adult"], cells["older"]
    if adol.last is not None and adult.last is not None and older.last is not None:
        # Some write 5-12, 13-152, and others 5-13, 13-153.
        after_older = aged.first if aged else older.last + (older.first > adult.last)
        return adol.first, adult.first, older.first, after_older
    if (adol.last, adult.last, older.last) == (None, None, None):
        if child and child.first and child.last is None:  # as in the book: the age at which each ends
            return child.first, adol.first, adult.first, older.first
        if aged:
            return adol.first, adult.first, older.first, aged.first
    raise BadFields(
        {
            first_key: "does not show whether the stages begin or end at these ages. Give each as a "
            "range, like 5-12."
        }
    )
