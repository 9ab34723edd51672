"""A persona, and the status that follows from her numbers."""

from collections.abc import Mapping
from functools import lru_cache
from typing import Annotated, Literal

from msgspec import Meta, Struct
from msgspec.structs import asdict, astuple, replace

from sickbay.gamekit import Character, Seconds, Status, Statuses, Weapon, shift_of, stunned_if_out
from sickbay.games.exp.tables import ATTRIBUTES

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


class Armament(Weapon, frozen=True, kw_only=True):
    burst: bool = False
    accuracy: int = 0
    skilled: bool = True
    force: bool = True
    launched: bool = False
    aerosol: bool = False
    hex: int | None = None  # the Defence Rating of the place that an area weapon is aimed at
    range: int | None = None  # hexes
    decay: int | None = None  # for each hex beyond that
    skill: int | None = None
    power: str = ""
    powers: str = ""  # its five damages
    through_pools: bool = False
    through_cover: bool = False
    # What is left to the referee, by when she is told.
    on_a_fumble: str = ""
    on_a_hit: str = ""
    on_armour: str = ""


class Persona(Character, frozen=True, kw_only=True, omit_defaults=True):
    family: Family = "anthro"
    attributes: Attributes
    hpm: Annotated[int, Meta(ge=0, le=MOST_GROWN_HPM)]
    hps: int
    weapons: tuple[Armament, ...] = ()
    level: Annotated[int, Meta(ge=1)] = 1
    vocation: str = ""

    genus: str | None = None
    stages: Stages | None = None
    age_unit: AgeUnit = "years"

    cover: int = 0  # per cent
    concealment: int = 0

    stunned_for: Seconds | None = None
    dying_for: Seconds | None = None
    stable_for: Seconds | None = None
    rested_for: Seconds = 0
    since_fix: Seconds | None = None

    # What a veterinarian could give back.
    lost_to_poison: int = 0
    lost_to_radiation: int = 0
    drained: tuple[tuple[str, int], ...] = ()  # for a robot, also what malfunctions took, its HPM included

    interest: int = 0
    expertise: int = 0
    gifts: tuple[str, ...] = ()
    own_figures: tuple[tuple[str, int | None], ...] = ()  # in place of the attack table's, by key

    exps: int = 0
    combat_ratio: str = ""  # a fraction
    levels_by_damage: int = 0  # a robot's, which a copy of it lacks
    dex_prime: int = 1
    str_prime: int = 1
    int_prime: int = 1
    control_bonus: int = 0
    control_offset: int = 0  # how far a control factor of its own lies from the formula's
    malfunctions: int = 0
    had_mstr: bool = False
    free_will: bool = True
    peripherals: tuple[str, ...] = ()
    lost_peripherals: tuple[str, ...] = ()
    decay: tuple[KeptMalfunction, ...] = ()
    decay_table: str = ""  # a printed one, from its first row, so that a copy has it too


def counted(persona: Persona) -> Attributes:
    """Her attributes as they count now. Shifts are summed, stop at 1, and spare a score of 0 or less.
    (Our ruling.)
    """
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


def with_losses_noted(before: Persona, after: Persona) -> Persona:
    """So that a veterinarian can give a drained score back, and a copy be whole."""
    drained, now = dict(before.drained), scores(after)
    for name, score in scores(before).items():
        if name != "HPS" and now[name] < score:
            drained[name] = drained.get(name, 0) + score - now[name]
    in_order = (
        sorted(drained.items()) if after.family == "robot" else drained.items()
    )  # so that the odds merge
    return replace(after, drained=tuple(in_order))


def before_her_losses(persona: Persona) -> Persona:
    """With all that drains and malfunctions took, and no level that damage gave. What age took stays lost."""
    lost = dict(persona.drained)
    return replace(
        persona,
        level=max(1, persona.level - persona.levels_by_damage),
        hpm=persona.hpm + lost.pop("HPM", 0),
        attributes=persona.attributes.plus(lost),
        peripherals=(*persona.peripherals, *persona.lost_peripherals),
    )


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
    """The first of them in words, such as "CON at 0". (Later book, Health: Death.)"""
    for name, score in fatal_scores(persona).items():
        return f"{name} at {score}"
    return None


def status(persona: Persona) -> Status:
    """By her numbers, and any effect that keeps her from acting. (Later book, Health: Damage, Death.)"""
    return "dead" if persona.death else stunned_if_out(persona, bodily_status(persona), STATUSES)


def bodily_status(persona: Persona) -> Status:
    """Below 0 HPS an anthro is dying until stabilised, and at exactly 0 she is only unconscious.
    (Version 5, chapter 13: Anthro Death; later book, Health: Death; our ruling on 0 HPS.)
    """
    if persona.hps < 0:
        return "dying" if persona.stable_for is None else "stable"
    if persona.hps == 0:
        return "unconscious"
    if persona.stunned_for is not None:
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
    within &= all(name in (*ATTRIBUTES, "HPM") for name, _ in persona.drained)
    return within
