"""Experience points, EXPS, and the levels that they bring. (Later book, Experience; ours for version 5.)"""

from __future__ import annotations

import re
from bisect import bisect_left
from collections.abc import Sequence
from math import ceil
from typing import TYPE_CHECKING, NamedTuple

from msgspec.structs import replace

from sickbay.gamekit import Context, Event, Malformed, Tone, quoted
from sickbay.games.exp.fight.attack_table import KINDS, attack_table
from sickbay.games.exp.persona import Persona, before_her_losses

if TYPE_CHECKING:
    from fractions import Fraction


class Levels(NamedTuple):
    tops: tuple[int, ...]  # the most EXPS of levels 1 to 10
    per_later_level: int

    def level_for(self, exps: int) -> int:
        return 1 + bisect_left(self.tops, exps) + max(0, exps - self.tops[-1] - 1) // self.per_later_level

    def least_for(self, level: int) -> int:
        later = max(0, level - len(self.tops) - 1)
        return self.tops[level - later - 2] + 1 + later * self.per_later_level if level > 1 else 0


# fmt: off
# (Later book, each vocation's Experience Table; Alien Experience; Robotic Experience and Level Table.)
_QUICK =  Levels((1_250, 2_500,  5_000, 10_000, 20_000,
                  42_500,  70_000, 110_000, 220_000,   450_000), 230_000)
_STEADY = Levels((2_000, 4_000,  8_000, 18_000, 35_000,
                  70_000, 125_000, 250_000, 500_000,   800_000), 300_000)
_SPIES =  Levels((2_750, 5_500, 12_000, 24_000, 45_000,
                  95_000, 175_000, 350_000, 700_000, 1_000_000), 300_000)
_SLOW =   Levels((3_000, 6_000, 12_000, 24_000, 48_000,
                 100_000, 200_000, 400_000, 600_000,   850_000), 250_000)
ROBOTS = _STEADY

# (Later book, Experience: Vocation Combat Experience Table. Our ruling that it wins over their own pages.)
CALLINGS = {
    #                levels   per cent kept from a fight
    "biologist":    (_QUICK,  20),
    "knite":        (_SLOW,   75),
    "mechanic":     (_QUICK,  20),
    "mercenary":    (_STEADY, 100),
    "nomad":        (_QUICK,  80),
    "nothing":      (_SLOW,   10),
    "spie":         (_SPIES,  75),
    "veterinarian": (_QUICK,  10),
}
WITH_NO_VOCATION = {"anthro": CALLINGS["nothing"], "alien": (_STEADY, 100), "robot": (ROBOTS, 5)}
# fmt: on


def _calling(persona: Persona) -> tuple[Levels, int]:
    usual = WITH_NO_VOCATION[persona.family]
    return usual if persona.family == "robot" else CALLINGS.get(persona.vocation, usual)


def levels_of(persona: Persona) -> Levels:
    return _calling(persona)[0]


def ratio_in(text: str) -> Fraction:
    from fractions import Fraction  # slow to import, and few commands need it

    spelled = {"½": "1/2", "¼": "1/4", "¾": "3/4"}.get(text, text.replace(" ", ""))
    if not re.fullmatch(r"[0-9]{1,6}(/[1-9][0-9]{0,3})?|[0-9]{0,6}\.[0-9]{1,17}", spelled):
        raise Malformed(f"{quoted(text)} is not a Combat Ratio. Give one such as 5, 1/2 or 0.25.")
    return Fraction(spelled).limit_denominator(10_000)


def worth(foe: Persona, ratio: Fraction) -> Fraction:
    """(100 + her HPM) × her Combat Ratio. (Later book, Experience: Combat Ratio to EXPS.)"""
    return (100 + before_her_losses(foe).hpm) * ratio


def share_of(total: Fraction | int, persona: Persona, sharers: Sequence[Persona]) -> tuple[int, int]:
    """What she keeps of an even split, and what per cent that is. (Later book, Experience: Shares.)"""
    kept = _calling(persona)[1]
    return ceil(total / len(sharers) * kept / 100), kept


def awarded(persona: Persona, exps: int, basis: str, context: Context) -> Persona:
    """Her level follows her table, never falls, and gives no hit points. (Later book, Experience Points.)

    Our ruling that one with fewer EXPS than her level needs starts from that level's least.
    """
    levels = levels_of(persona)
    start = persona.exps if persona.family == "robot" else max(persona.exps, levels.least_for(persona.level))
    wiser = replace(persona, exps=start + exps, level=max(persona.level, levels.level_for(start + exps)))
    context.log(wiser, Awarded, exps, basis, persona, wiser)
    return replace(wiser, own_figures=_own_figures_in_step(persona, wiser))


def _own_figures_in_step(before: Persona, after: Persona) -> tuple[tuple[str, int | None], ...]:
    """A Skilled or Max of her own moves by the same step as the formula's."""
    was, now = (attack_table(replace(one, own_figures=(), effects=())) for one in (before, after))
    steps = {key: now[kind].skilled - was[kind].skilled for kind in KINDS for key in (kind, f"{kind}_max")}
    return tuple((key, None if own is None else own + steps.get(key, 0)) for key, own in before.own_figures)


def disagreement(persona: Persona) -> str | None:
    """To follow her name."""
    levels = levels_of(persona)
    if (level := levels.level_for(persona.exps)) == persona.level:
        return None
    needs = f"level {persona.level}, which begins at {levels.least_for(persona.level):,} EXPS"
    return f"is {needs}, but has the {persona.exps:,} of level {level}"


class Awarded(Event, frozen=True):
    type = "experience"
    exps: int
    basis: str
    before: Persona
    after: Persona

    @property
    def tone(self) -> Tone:
        return "good" if self.after.level > self.before.level else "plain"

    def tell(self, name: str) -> str:
        return self._words(name, self.basis)

    def tell_player(self, name: str) -> str:
        return self._words(name, "")  # since the sum would give away a foe's HPM

    def _words(self, name: str, basis: str) -> str:
        before, after = self.before, self.after
        start = after.exps - self.exps
        lifted = f", counted from the {start:,} of her level" if start > before.exps else ""
        level = f" She is now level {after.level}." if after.level > before.level else ""
        return f"{name} gains {self.exps:,} EXPS{basis}, and has {after.exps:,}{lifted}.{level}"
