"""A printed decay table, in words such as `Brain INT-2; Peripherals`, and as the rolls behind it."""

import re
from collections.abc import Iterator, Mapping, Sequence
from itertools import pairwise
from typing import NamedTuple

from sickbay.core.fields import free_text, key_form
from sickbay.core.words import with_plain_minus
from sickbay.gamekit import Malformed, listed, quoted
from sickbay.games.exp.health.robots import next_hpm
from sickbay.games.exp.persona import KeptMalfunction, KeptRoll
from sickbay.games.exp.tables import MALFUNCTIONS, SEVERITY, System

_FACE_FOR_SYSTEM = {system: face for face, system in MALFUNCTIONS.items() if not system.referee_picks}
_FACE_FOR_LOSS = {points: face for face, (_, points) in SEVERITY.items()}
_LOSS = re.compile(r"([A-Za-z]+) ?-(\d{1,4})\b")


class Failure(NamedTuple):
    system: System
    losses: dict[str, int]

    def __str__(self) -> str:
        return " ".join([self.system.name, *(f"{name}-{lost}" for name, lost in self.losses.items() if lost)])


def read_table(text: str) -> str:
    """In its one spelling."""
    return "; ".join(map(str, _failures(text)))


def kept_rolls(table: str) -> tuple[KeptMalfunction, ...]:
    """A table does not say which peripheral is lost, or what the control factor gains: those are rolled."""
    return tuple(
        KeptMalfunction((
            KeptRoll("malfunction", 100, _FACE_FOR_SYSTEM[system]),
            *(KeptRoll(name, 6, _FACE_FOR_LOSS[losses.get(name, 0)]) for name in system.attributes),
        ))
        for system, losses in _failures(table)
    )  # fmt: skip


def _system(text: str) -> System:
    """Pages shorten the names, as in Power or Articulation."""
    for system in _FACE_FOR_SYSTEM:
        if len(spelled := key_form(text)) > 3 and key_form(system.name).startswith(spelled):
            return system
    known = listed((system.name for system in _FACE_FOR_SYSTEM), "or")
    raise Malformed(f"{quoted(text)} is not a system of a robot. Give {known}.")


def _failures(table: str) -> Iterator[Failure]:
    if table.casefold() == "none":
        return
    for row in filter(str.strip, with_plain_minus(free_text(table)).split(";")):
        system = _system(_LOSS.sub("", row).strip())
        losses = {name.upper(): int(lost) for name, lost in _LOSS.findall(row)}
        if not (losses.keys() <= set(system.attributes) and set(losses.values()) <= _FACE_FOR_LOSS.keys()):
            harmed = listed(system.attributes) or "no attribute"
            raise Malformed(
                f"{quoted(row.strip())} cannot happen: {system.name} harms {harmed}, and a loss is at most "
                f"{max(_FACE_FOR_LOSS)}."
            )
        yield Failure(system, losses)


class PrintedRow(NamedTuple):
    """A page may leave out any figure."""

    part: str
    attributes: Mapping[str, int]
    hpm: int | None
    total: int | None  # the damage at which the row ends


def from_a_page(rows: Sequence[PrintedRow]) -> tuple[str, list[int]]:
    """The table that comes nearest to these rows, of which the first is the whole robot.

    Also returns the numbers of the rows that the rules could not have given.
    """
    scores, failures, slips = dict(rows[0].attributes), [], []
    for number, (above, row) in enumerate(pairwise(rows), 1):
        system, losses = _system(row.part), {}
        for name in system.attributes:
            if name in scores and name in row.attributes:
                losses[name] = max(0, min(scores[name] - row.attributes[name], max(_FACE_FOR_LOSS)))
                scores[name] -= losses[name]
        failures.append(Failure(system, losses))
        if _is_a_slip(above, row, system):
            slips.append(number)
    return "; ".join(map(str, failures)), slips


def _is_a_slip(above: PrintedRow, row: PrintedRow, system: System) -> bool:
    if above.hpm and row.hpm and row.hpm != next_hpm(above.hpm):
        return True
    if above.total and row.total and row.hpm and row.total != above.total + row.hpm:
        return True
    return any(
        was - row.attributes.get(name, was) not in (_FACE_FOR_LOSS if name in system.attributes else (0,))
        for name, was in above.attributes.items()
    )
