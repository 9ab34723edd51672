"""A Cepheus character, and the status that follows from her characteristics."""

from typing import Annotated

from msgspec import Meta
from msgspec.structs import replace

from sickbay.gamekit import Character, Seconds, Status, Statuses, Weapon, d, one_of, shift_of

TWO_DICE, TARGET = d(6, 2), 8
PHYSICAL, MENTAL = ("STR", "DEX", "END"), ("INT", "EDU", "SOC")
CHARACTERISTICS = (*PHYSICAL, *MENTAL)
FULL_NAMES = {
    "STR": "strength", "DEX": "dexterity", "END": "endurance",
    "INT": "intelligence", "EDU": "education", "SOC": "social_standing",
}  # fmt: skip
MOST_SCORE, HIGHEST_DM = 99, 9
FATIGUE_DM = -2
STATUSES: Statuses = {
    "healthy": "well", "wounded": "hurt", "seriously-wounded": "hampered", "stunned": "dazed",
    "unconscious": "down", "dead": "dead",
}  # fmt: skip

Score = Annotated[int, Meta(ge=0, le=MOST_SCORE)]
Three = tuple[Score, Score, Score]


class Arm(Weapon, frozen=True, kw_only=True):
    range_class: str = ""
    uses: str = ""  # the skill, or several of which the best counts
    skill: int | None = None  # in place of her level in that
    rates: str = ""  # the rounds that it can fire at once, as in 1/4/10
    strength: int = 0  # that it takes to use it easily


class Person(Character, frozen=True, kw_only=True, omit_defaults=True):
    body: Three
    body_max: Three
    mind: Three
    mind_max: Three
    skills: tuple[tuple[str, int], ...] = ()
    weapons: tuple[Arm, ...] = ()
    drained: tuple[tuple[str, int], ...] = ()  # from each maximum, which a copy of her has back
    cover: int = 0

    knocked_out: bool = False  # by something other than her wounds
    woken: bool = False  # with two characteristics at 0
    out_for: Seconds | None = None
    fatigued: bool = False
    stims: int = 0  # since she last slept
    slept_for: Seconds = 0

    hurt_for: Seconds | None = None  # while first aid can help
    active_for: Seconds = 0  # towards a day's healing
    rested_for: Seconds = 0
    hospital: bool = False
    care: int | None = None  # her doctor's Medicine

    anagathics_for: Seconds | None = None
    in_crisis: bool = False


def read_characteristic(text: str, options: tuple[str, ...] = PHYSICAL) -> str:
    meant = (name for name, full in FULL_NAMES.items() if text.strip().lower() == full)
    return one_of(next(meant, text), options)


def scores(person: Person) -> dict[str, int]:
    return dict(zip(CHARACTERISTICS, (*person.body, *person.mind), strict=True))


def maximums(person: Person) -> dict[str, int]:
    return dict(zip(CHARACTERISTICS, (*person.body_max, *person.mind_max), strict=True))


def three(named: dict[str, int], names: tuple[str, str, str] = PHYSICAL) -> Three:
    return named[names[0]], named[names[1]], named[names[2]]


def with_scores(person: Person, now: dict[str, int], most: dict[str, int] | None = None) -> Person:
    """With any of these in place of hers. A maximum caps its score."""
    most = maximums(person) | (most or {})
    now = {name: min(score, most[name]) for name, score in (scores(person) | now).items()}
    return replace(
        person, body=three(now), body_max=three(most), mind=three(now, MENTAL), mind_max=three(most, MENTAL)
    )


def counted(person: Person, name: str) -> int:
    """Her present score, with what powered armour or the like adds. (Equipment: Battle Dress.)"""
    place = CHARACTERISTICS.index(name)
    score = person.body[place] if place < len(PHYSICAL) else person.mind[place - len(PHYSICAL)]
    return max(0, score + shift_of(name.lower(), person.effects)) if person.effects else score


def modifier(score: int) -> int:
    """A third of the score, rounded down, less 2. (Character Creation: Characteristic Modifiers.)"""
    return min(HIGHEST_DM, score // 3 - 2)


def dm(person: Person, name: str) -> int:
    """It follows her present score. (Our ruling.)"""
    return modifier(counted(person, name))


def is_seriously_wounded(body: Three, most: Three) -> bool:
    """All three physical characteristics are damaged. (Personal Combat: Injury and Recovery.)"""
    return body[0] < most[0] and body[1] < most[1] and body[2] < most[2]


def is_unconscious(person: Person) -> bool:
    """With two characteristics at 0. (Personal Combat: Damage Results; our ruling against the prose.)"""
    return person.knocked_out or (person.body.count(0) > 1 and not person.woken)


def status(person: Person) -> Status:
    """By the table. (Personal Combat: Damage Results.)"""
    if is_unconscious(person):
        return "unconscious"
    if person.body == person.body_max:
        return "healthy"
    return "seriously-wounded" if is_seriously_wounded(person.body, person.body_max) else "wounded"


def fatal_number(person: Person) -> str | None:
    """All three at 0, or an ageing crisis. (Personal Combat: Damage; Character Creation: Aging Crisis.)"""
    if person.in_crisis and (lost := [name for name, most in maximums(person).items() if not most]):
        return f"{lost[0]} at 0"
    return None if any(person.body) else "STR, DEX and END at 0"


def is_hurt(person: Person) -> bool:
    return person.body != person.body_max or person.mind != person.mind_max


def with_fitting_counts(person: Person) -> Person:
    if is_unconscious(person) == (person.out_for is None):
        person = replace(person, out_for=0 if person.out_for is None else None)
    if person.woken and person.body.count(0) < 2:
        person = replace(person, woken=False)
    if not is_hurt(person) and (person.active_for or person.rested_for or person.hurt_for is not None):
        person = replace(person, hurt_for=None, active_for=0, rested_for=0)
    return person
