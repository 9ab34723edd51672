"""A Hyperlite character, and the status that follows from her abilities."""

from typing import Annotated

from msgspec import Meta
from msgspec.structs import replace

from sickbay.gamekit import (
    SECONDS_IN,
    Character,
    Seconds,
    Status,
    Statuses,
    Weapon,
    d,
    one_of,
    stunned_if_out,
)

D6, ROUND = d(6), SECONDS_IN["round"]
SEQUENCE = ("STR", "AGI", "END")
ABILITIES = (*SEQUENCE, "INT")
FULL_NAMES = {"STR": "strength", "AGI": "agility", "END": "endurance", "INT": "intelligence"}
OTHER_NAMES = {"STR": (), "AGI": ("dex", "dexterity"), "END": (), "INT": ()}  # Traveller's
MOST_ABILITY = 99
WOUNDED_PENALTY = 2
FIRST_TEST_AGE = 34
# Our ruling: the round after a character falls is the medic's chance.
TIME_TO_DIE = 2 * ROUND

STATUSES: Statuses = {
    "healthy": "well", "injured": "hurt", "wounded": "hampered", "stunned": "dazed",
    "unconscious": "down", "near-death": "critical", "dying": "critical", "dead": "dead",
}  # fmt: skip

Score = Annotated[int, Meta(ge=0, le=MOST_ABILITY)]
Body = tuple[Score, Score, Score]  # in the order of SEQUENCE
OwedRun = tuple[Annotated[int, Meta(ge=FIRST_TEST_AGE)], Annotated[int, Meta(ge=1)]]  # first age, how many


class Arm(Weapon, frozen=True, kw_only=True):
    needs: int | None = None  # to hit


class Adventurer(Character, frozen=True, kw_only=True, omit_defaults=True):
    body: Body
    body_max: Body
    wits: Score
    wits_max: Score
    medic: int = 0
    weapons: tuple[Arm, ...] = ()
    drained: tuple[tuple[str, int], ...] = ()  # from each maximum, which a copy of her has back

    dying_for: Seconds | None = None
    rescued: bool = False  # medical attention has succeeded in this scene
    saved: bool = False  # and it was from dying

    healing_for: Seconds = 0
    cared_for: Seconds = 0
    care: Annotated[int, Meta(ge=0, le=MOST_ABILITY)] = 0
    hospital: int = 0

    anagathics: bool = False
    owed: tuple[OwedRun, ...] = ()
    owing_for: Seconds = 0


def read_ability(text: str, options: tuple[str, ...] = SEQUENCE) -> str:
    meant = (name for name in ABILITIES if text.lower() in (FULL_NAMES[name], *OTHER_NAMES[name]))
    return one_of(next(meant, text), options)


def with_score(body: Body, place: int, score: int) -> Body:
    changed = list(body)
    changed[place] = score
    return changed[0], changed[1], changed[2]


def named(body: Body) -> dict[str, int]:
    return dict(zip(SEQUENCE, body, strict=True))


def scores(adventurer: Adventurer) -> dict[str, int]:
    return {**named(adventurer.body), "INT": adventurer.wits}


def maximums(adventurer: Adventurer) -> dict[str, int]:
    return {**named(adventurer.body_max), "INT": adventurer.wits_max}


def with_maximum(adventurer: Adventurer, ability: str, maximum: int) -> Adventurer:
    """A maximum is never below 0, and caps its score."""
    maximum = max(0, maximum)
    if ability == "INT":
        return replace(adventurer, wits_max=maximum, wits=min(adventurer.wits, maximum))
    place = SEQUENCE.index(ability)
    return replace(
        adventurer,
        body_max=with_score(adventurer.body_max, place, maximum),
        body=with_score(adventurer.body, place, min(adventurer.body[place], maximum)),
    )


def before_her_losses(adventurer: Adventurer) -> Adventurer:
    """With all that drains took. What age took stays lost."""
    for ability, points in adventurer.drained:
        adventurer = with_maximum(adventurer, ability, maximums(adventurer)[ability] + points)
    return adventurer


def status(adventurer: Adventurer) -> Status:
    """By how many abilities are at 0. (Life & Death: Injury.)"""
    return "dead" if adventurer.death else stunned_if_out(adventurer, bodily_status(adventurer), STATUSES)


def bodily_status(adventurer: Adventurer) -> Status:
    """One zero among STR, AGI and END wounds a character, two knock her out, and three leave her dying.
    (Life & Death: Injury, Injured, Near-death.)
    """
    match adventurer.body.count(0):
        case 0:
            return "healthy" if adventurer.body == adventurer.body_max else "injured"
        case 1:
            return "wounded"
        case 2:
            return "near-death" if adventurer.saved else "unconscious"
        case _:
            return "dying"


def fatal_number(adventurer: Adventurer) -> str | None:
    """A character is dead with all three at 0 for good, or after two rounds of dying.
    (Life & Death: Death, Injury; our ruling on the two rounds.)
    """
    if not any(adventurer.body_max):
        return "STR, AGI and END at 0 for good"
    if (adventurer.dying_for or 0) >= TIME_TO_DIE:
        return "STR, AGI and END at 0 for two rounds"
    return None


def with_fitting_count(adventurer: Adventurer) -> Adventurer:
    dying_for = None if any(adventurer.body) else adventurer.dying_for or 0
    return adventurer if dying_for == adventurer.dying_for else replace(adventurer, dying_for=dying_for)


def is_possible(adventurer: Adventurer) -> bool:
    within = all(score <= most for score, most in zip(adventurer.body, adventurer.body_max, strict=True))
    within &= all(ability in ABILITIES for ability, _ in adventurer.drained)
    return within
