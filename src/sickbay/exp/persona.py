"""A persona, and the status that follows from her numbers."""

from collections.abc import Mapping
from functools import lru_cache
from typing import Annotated, Literal

from msgspec import Meta, Struct
from msgspec.structs import asdict, astuple, replace

from sickbay.core.character import Character, Death, Status, Statuses
from sickbay.core.context import Context
from sickbay.core.durations import Seconds
from sickbay.core.effect import keep_her_out, shift_of
from sickbay.exp.tables import ATTRIBUTES

MOST_HPM = 100_000
MOST_GROWN_HPM = 100 * MOST_HPM  # ageing can raise it
MOST_ATTRIBUTE = 9_999

STATUSES: Statuses = {
    "healthy": "well", "injured": "hurt", "stunned": "dazed", "unconscious": "down", "stable": "down",
    "dying": "critical", "dead": "dead",
}  # fmt: skip

Family = Literal["anthro", "alien", "robot"]
AgeUnit = Literal["years", "months", "weeks", "days", "hours", "minutes", "seconds"]
StageAge = int | float
Stages = tuple[StageAge, StageAge, StageAge, StageAge, StageAge]


class Attributes(Struct, frozen=True, cache_hash=True, gc=False):
    AWE: int
    CHA: int
    CON: int
    DEX: int
    INT: int
    MSTR: int
    PSTR: int

    def __getitem__(self, name: str) -> int:
        score: int = getattr(self, name)
        return score

    def plus(self, changes: Mapping[str, int]) -> "Attributes":
        return replace(self, **{name: self[name] + change for name, change in changes.items()})


class KeptRoll(Struct, frozen=True, array_like=True):
    """One die of a decay table. `sides` tells when a change to the robot has outdated it."""

    purpose: str
    sides: int
    face: int


class KeptMalfunction(Struct, frozen=True, omit_defaults=True):
    rolls: tuple[KeptRoll, ...] = ()
    referees_pick: str | None = None


class Persona(Character, frozen=True, kw_only=True, omit_defaults=True):
    family: Family = "anthro"
    attributes: Attributes
    hpm: Annotated[int, Meta(ge=0, le=MOST_GROWN_HPM)]
    hps: int
    level: Annotated[int, Meta(ge=1)] = 1
    vocation: str = ""

    genus: str | None = None
    stages: Stages | None = None
    age_unit: AgeUnit = "years"

    stunned_for: Seconds | None = None
    dying_for: Seconds | None = None
    stable_for: Seconds | None = None
    rested_for: Seconds = 0
    since_fix: Seconds | None = None

    # What a veterinarian could give back.
    lost_to_poison: int = 0
    lost_to_radiation: int = 0
    drained: tuple[tuple[str, int], ...] = ()

    interest: int = 0
    expertise: int = 0
    gifts: tuple[str, ...] = ()
    own_figures: tuple[tuple[str, int | None], ...] = ()  # in place of the attack table's, by key

    exps: int = 0
    dex_prime: int = 1
    str_prime: int = 1
    int_prime: int = 1
    control_bonus: int = 0
    control_offset: int = 0  # how far a control factor of its own lies from the formula's
    malfunctions: int = 0
    had_mstr: bool = False
    free_will: bool = True
    peripherals: tuple[str, ...] = ()
    decay: tuple[KeptMalfunction, ...] = ()


def counted(persona: Persona) -> Attributes:
    """Her attributes as they count now. Shifts are summed, stop at 1, and spare a score of 0 or less."""
    attributes = persona.attributes
    for effect in persona.effects:
        if effect.shifts:
            break
    else:
        return attributes
    named = zip(ATTRIBUTES, astuple(attributes), strict=True)
    return Attributes(
        *[
            max(1, score + shift_of(name.lower(), persona.effects)) if score > 0 else score
            for name, score in named
        ]
    )


def scores(persona: Persona) -> dict[str, int]:
    return {**asdict(persona.attributes), "HPM": persona.hpm, "HPS": persona.hps}


def death_line(persona: Persona) -> int:
    """An anthro is dead at minus half her HPM: 2 × HPS ≤ −HPM.
    (Version 5, chapter 13: Anthro Death; later book, Health: Death; our ruling that version 5's −26 of 54 is
    a slip.)
    """
    return -persona.hpm // 2


def is_vital(persona: Persona, attribute: str) -> bool:
    """A persona needs every attribute, but for an anthro's CHA and the MSTR that a robot never had.
    (Version 5, chapter 13: Anthro Death, Alien Death; later book, Health: Death.)
    """
    if attribute == "CHA":
        return persona.family != "anthro"
    return attribute != "MSTR" or persona.family != "robot" or persona.had_mstr


@lru_cache(maxsize=256)
def _used_up(attributes: Attributes) -> tuple[str, ...]:
    return tuple(name for name in ATTRIBUTES if attributes[name] <= 0)


def fatal_scores(persona: Persona) -> dict[str, int]:
    """A persona dies with her HPM or a vital attribute at 0, or with her HPS at her family's limit.
    (Version 5, chapter 13: Anthro Death, Alien Death, Robotic Death; later book, Health: Death, HPM Rounds
    Down.)
    """
    fatal = {"HPM": persona.hpm} if persona.hpm <= 0 else {}
    for name in _used_up(persona.attributes):
        if is_vital(persona, name):
            fatal[name] = persona.attributes[name]
    if persona.hps <= 0 and persona.hps <= (death_line(persona) if persona.family == "anthro" else 0):
        fatal["HPS"] = persona.hps
    return fatal


def fatal_number(persona: Persona) -> str | None:
    """The first of them in words, such as "CON at 0"."""
    for name, score in fatal_scores(persona).items():
        return f"{name} at {score}"
    return None


def status(persona: Persona) -> Status:
    """Below 0 HPS an anthro is dying until stabilised, and at exactly 0 she is only unconscious.
    (Version 5, chapter 13: Anthro Death; later book, Health: Death; our ruling on 0 HPS.)
    """
    if persona.death:
        return "dead"
    if persona.hps < 0:
        return "dying" if persona.stable_for is None else "stable"
    if persona.hps == 0:
        return "unconscious"
    if persona.stunned_for is not None or (persona.effects and keep_her_out(persona.effects)):
        return "stunned"
    return "healthy" if persona.hps == persona.hpm and not persona.malfunctions else "injured"


def with_fitting_counts(persona: Persona) -> Persona:
    """Start the counts that her HPS calls for, and stop those that it rules out."""
    if persona.hps > 0 and persona.dying_for is None and persona.stable_for is None:
        return persona
    below_zero = persona.hps < 0
    stable_for = persona.stable_for if below_zero else None
    return replace(
        persona,
        stunned_for=persona.stunned_for if persona.hps > 0 else None,
        dying_for=(persona.dying_for or 0) if below_zero and stable_for is None else None,
        stable_for=stable_for,
    )


def is_possible(persona: Persona) -> bool:
    within = persona.hps <= persona.hpm and all(0 <= age < 2**62 for age in persona.stages or ())
    settled = (
        not fatal_number(persona) and persona == with_fitting_counts(persona) and persona.scene_left != 0
    )
    return within and (persona.death is not None or settled)


def settle(before: Persona, after: Persona, cause: str, context: Context) -> Persona:
    """Close a change: her counts and her death follow her numbers, and a new status is logged."""
    after = with_fitting_counts(after)
    if fatal_scores(after):
        after = replace(after, death=Death(context.now, f"{cause} ({fatal_number(after)})"))
    context.log_status(after, status(before), status(after), STATUSES)
    return after
