"""Range, cover and skill, and all else that adjusts an attack roll. (Later book, Attack Roll Adjustments.)"""

from typing import Annotated

from sickbay.gamekit import Effect, Illegal, Option, Terms
from sickbay.games.exp.health.damage_types import types_in
from sickbay.games.exp.persona import Armament, Persona

# fmt: off
HIDDEN = (
    # per cent, at least    cover   concealment
    (90,                    -450,   -80),
    (75,                    -220,   -60),
    (66,                    -175,   -40),
    (50,                    -125,   -20),
    (33,                    -80,    0),
)
SCATTER = (
    # total, at least   hexes
    (500,               "1d3 − 1 hexes from the target hex"),
    (350,               "1d3 hexes from the target hex"),
    (100,               "1d4 hexes from the target hex"),
    (10,                "1d6 hexes from the thrower"),
    (1,                 "1d4 hexes from the thrower"),
)
# fmt: on
WHOLLY = 100
PER_SKILL_LEVEL = 42


class Distance(Terms, frozen=True):
    range: Annotated[int | None, Option("In hexes. Without it, everyone is in range.", "HEXES")] = None


class ExpTerms(Distance, frozen=True):
    raw: Annotated[bool, Option("Use Raw in place of Skilled.")] = False
    cover: Annotated[
        int | None, Option("In place of the target's own, as for a shot from the flank.", "PERCENT")
    ] = None


def require_sound(terms: ExpTerms) -> None:
    if terms.range is not None and terms.range < 0:
        raise Illegal("A range is 0 hexes or more.")
    if terms.cover is not None and not 0 <= terms.cover <= WHOLLY:
        raise Illegal("Cover is a percentage, from 0 to 100.")


def cover_of(target: Persona, terms: ExpTerms) -> int:
    return target.cover if terms.cover is None else terms.cover


def is_aimed_from_afar(weapon: Armament) -> bool:
    """Only these meet cover and concealment. An area weapon is aimed at a hex. (Later book, Area Attacks.)"""
    return weapon.kind in ("fling", "shoot")


def hexes_beyond(weapon: Armament, terms: ExpTerms) -> int:
    """A strike takes no notice of the range."""
    if terms.range is None or weapon.range is None or weapon.kind == "strike":
        return 0
    return max(0, terms.range - weapon.range)


def for_being_hidden(cover: int, concealment: int) -> tuple[int, int]:
    """Our ruling that both count, and that whole concealment counts as 90%."""
    return (
        next((penalty for least, penalty, _ in HIDDEN if cover >= least), 0),
        next((penalty for least, _, penalty in HIDDEN if concealment >= least), 0),
    )


def adjustments(
    weapon: Armament, terms: ExpTerms, her_effects: tuple[Effect, ...], cover: int, concealment: int
) -> list[tuple[int, str]]:
    """Each with its name. A level of skill above the first adds 42. (Later book, Weapon Skills.)"""
    every = [(bonus, "bonus") for bonus in terms.bonuses]
    if terms.range and weapon.decay:
        every.append((-weapon.decay * hexes_beyond(weapon, terms), "range"))
    if is_aimed_from_afar(weapon) and (cover or concealment):
        every += zip(for_being_hidden(cover, concealment), ("cover", "concealment"), strict=True)
    if weapon.accuracy:
        every.append((weapon.accuracy, "accuracy"))
    if weapon.skill and not terms.raw:
        every.append((PER_SKILL_LEVEL * (weapon.skill - 1), "skill"))
    for effect in her_effects:
        name = "" if effect.secret else effect.name
        every += [(amount, name) for key, amount in effect.shifts if key == "attack"]
    return every


def why_out_of_reach(weapon: Armament, target: Persona, terms: ExpTerms) -> str | None:
    """Our ruling that a weapon with no decay goes no further than its range."""
    if hexes_beyond(weapon, terms) and (weapon.decay is None or weapon.aerosol):
        return f"{weapon.name} reaches only {weapon.range} {'hex' if weapon.range == 1 else 'hexes'}"
    if is_aimed_from_afar(weapon) and cover_of(target, terms) == WHOLLY:
        return f"{target.name} is wholly behind cover"
    return None


def doubt_about(weapon: Armament, terms: ExpTerms) -> str | None:
    if terms.range is not None and weapon.range is None and weapon.kind != "strike":
        return f"{weapon.name} has no range, so it is taken to be within it. To give it one, arm with range=N"
    return None


def past_cover(points: int, weapon: Armament, target: Persona, terms: ExpTerms) -> int:
    """Cover takes its percentage off a blast, and what is left rounds up. (Later book, Area Attacks.)"""
    if weapon.through_cover or "explosive" not in types_in(weapon.type):
        return points
    return -(-points * (WHOLLY - cover_of(target, terms)) // WHOLLY)


def scatter(total: int) -> str:
    """Where a grenade that missed has landed. (Later book, Area Attacks: Miss Result.)"""
    return next((hexes for least, hexes in SCATTER if total >= least), SCATTER[-1][1])
