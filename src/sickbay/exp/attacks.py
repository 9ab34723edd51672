"""An attack: the d1000, criticals, bursts and Force. (Later book, Combat; our ruling for version 5.)"""

from collections.abc import Sequence
from typing import Literal

from msgspec import Struct

from sickbay.core.amounts import parse_dice, repeated
from sickbay.core.asking import Roll, Target
from sickbay.core.context import Context
from sickbay.core.dice import Dice, Throw, d
from sickbay.core.errors import Illegal
from sickbay.core.events import Event, Rolled, Tone, Warned
from sickbay.core.game import Aim
from sickbay.core.weapon import Terms, Weapon
from sickbay.exp.attack_table import Kind, attack_table, defence_rating
from sickbay.exp.damage_types import types_in
from sickbay.exp.locations import SHIFTERS
from sickbay.exp.persona import Persona, counted
from sickbay.exp.rules import Rules

D4, D1000 = d(4), d(1000)
AREAS_DEFENCE = 542
FUMBLE = 42
CRITICAL_FROM, PERFECT, PERFECT_MULTIPLIER = 990, 1000, 4
ROLLS_IN_A_BURST = 5
ROUNDS_THAT_LAND = Dice((4,), -1)
Verdict = Literal["miss", "fumble", "hit", "critical", "perfect"]
_MISSES = ("miss", "fumble")


class Reckoning(Struct, frozen=True, gc=False):
    """The minuses come off before the total is capped at Max, and the pluses are added after.
    (Later book, Attack Table Details: Max.)
    """

    is_raw: bool
    skill: int
    minus: int
    most: int | None
    plus: int
    defence: int
    force: int

    def total(self, die: int) -> int:
        before_the_cap = die + self.skill + self.minus
        return (before_the_cap if self.most is None else min(before_the_cap, self.most)) + self.plus

    @property
    def lowest_hit(self) -> int:
        """She hits on the Defence Rating or more. (Our ruling: the book has "higher" and "or equal".)"""
        if self.most is not None and self.most + self.plus < self.defence:
            return PERFECT + 1
        return self.defence - self.plus - self.skill - self.minus


def area_kind(weapon: Weapon) -> Kind:
    """An area weapon is thrown as a fling, or launched as a shoot. (Later book, Area Attacks.)"""
    return "shoot" if weapon.launched else "fling"


def reckoning(attacker: Persona, weapon: Weapon, target: Persona, terms: Terms) -> Reckoning:
    kind = weapon.kind if weapon.kind != "area" else area_kind(weapon)
    row, is_raw = attack_table(attacker)[kind], terms.raw or not weapon.skilled
    minus = plus = 0
    if terms.bonus or weapon.accuracy or attacker.effects:
        shifts = [amount for effect in attacker.effects for key, amount in effect.shifts if key == "attack"]
        for adjustment in (terms.bonus, weapon.accuracy, *shifts):
            if adjustment < 0:
                minus += adjustment
            else:
                plus += adjustment
    skill = row.raw if is_raw else row.skilled
    if weapon.kind == "area":
        return Reckoning(is_raw, skill, minus, row.max, plus, AREAS_DEFENCE, 0)
    force = row.force if weapon.force and weapon.damage else 0
    return Reckoning(is_raw, skill, minus, row.max, plus, defence_rating(target), force)


def harm_done(
    attacker: Persona,
    weapon: Weapon,
    targets: Sequence[Persona],
    terms: Terms,
    rules: Rules,
    context: Context,
) -> Throw | None:
    """Damage is the weapon's dice plus Force, and a critical multiplies both. (Our ruling on Force.)

    On full automatic, a roll that hits lands 1d4 − 1 rounds. (Later book, Attack Types: Flotto Attacks.)
    """
    sums = reckoning(attacker, weapon, targets[0], terms)
    result = "hit" if weapon.aerosol else _roll_to_hit(attacker, targets, sums, rules, context)
    multiplier = 1 if result == "hit" else _multiplier(attacker, weapon, result, context)
    if not multiplier:
        return None
    dice, rounds = parse_dice(weapon.damage or "0"), 1
    if weapon.burst:
        rounds = context.roll(attacker, "burst", ROUNDS_THAT_LAND, "for the rounds that land").total
        if not rounds:
            return None
        dice = repeated(dice, rounds)
    throw, force = context.damage_by(attacker, targets, dice), rounds * sums.force
    if not force and (multiplier == 1 or not throw.total):
        return throw
    rolled = throw.total or dice.value(throw.natural, throw.faces)  # Force can make up for a minus
    total = (rolled + force) * multiplier if rolled + force > 0 else 0
    context.log(attacker, Forced(rolled, force, multiplier, total))
    return Throw(throw.dice, throw.faces, throw.natural, total)


def _roll_to_hit(
    attacker: Persona, targets: Sequence[Persona], sums: Reckoning, rules: Rules, context: Context
) -> Verdict:
    """A natural 42 misses, and 990 or more is a critical, but not for the referee's own against a player's.
    (Later book, Critical Checks.)
    """
    lowest_hit = sums.lowest_hit
    roll = Roll(attacker, "attack", D1000, "to attack", Target(lowest_hit, True, ""), False, targets[0], True)
    throw = context.answers.roll(roll)
    die = throw.total
    verdict: Verdict = "hit" if die >= lowest_hit else "miss"
    if die == FUMBLE and rules.criticals:
        verdict = "fumble"
    elif (
        die >= CRITICAL_FROM
        and rules.criticals
        and (not attacker.referee or all(one.referee for one in targets))
    ):
        verdict = "perfect" if die == PERFECT else "critical"
    context.log(attacker, AttackRolled(roll, throw, sums, verdict))
    return verdict


def _multiplier(attacker: Persona, weapon: Weapon, verdict: Verdict, context: Context) -> int:
    """0 for a miss, 1d4 for a critical and 4 for a natural 1000."""
    if verdict in _MISSES:
        if weapon.kind == "area":
            wide = f"throws wide. Say where the {weapon.name} fell, and hit whoever is there"
            context.log(attacker, Warned(wide))
        return 0
    if verdict == "critical" and weapon.damage:
        return context.roll(attacker, "critical", D4, "to multiply the damage").total
    return PERFECT_MULTIPLIER


def aim_of(attacker: Persona, weapon: Weapon) -> Aim:
    """One who may shift a hit does it by her own Skilled. (Later book, Hit Location Shifting.)"""
    if attacker.vocation not in SHIFTERS or weapon.kind == "area":
        return Aim()
    return Aim(skilled=max(0, attack_table(attacker)[weapon.kind].skilled))


def initiative_bonus(persona: Persona) -> int:
    """Initiative is d20 + DEX + level. (Later book, Initiative.)"""
    return (counted(persona) if persona.effects else persona.attributes).DEX + persona.level


# Refusals and wording.


def require_possible(weapon: Weapon, terms: Terms) -> None:
    """Only strikes and blunt flings can be non-lethal. (Later book, Non-Lethal Combat.)"""
    can_be_gentle = weapon.kind == "strike" or (
        weapon.kind == "fling" and "sharp" not in types_in(weapon.type)
    )
    if terms.non_lethal and not can_be_gentle:
        raise Illegal(f"Only a strike or a blunt fling can be non-lethal, and {weapon.name} is neither.")


_VERDICTS: dict[Verdict, str] = {
    "miss": "A miss",
    "fumble": "A natural 42 misses, and the weapon may have malfunctioned",
    "hit": "A hit",
    "critical": "A critical hit",
    "perfect": f"A critical hit, for × {PERFECT_MULTIPLIER}",
}


class AttackRolled(Rolled, frozen=True):
    sums: Reckoning
    verdict: Verdict

    @property
    def passed(self) -> bool:
        return self.verdict not in _MISSES

    @property
    def is_fumble(self) -> bool:
        return self.verdict == "fumble"

    def tell(self, name: str) -> str:
        return (
            f"{name}: {self._sum()}, against Defence Rating {self.sums.defence}. {_VERDICTS[self.verdict]}."
        )

    def tell_player(self, name: str) -> str:
        return f"{name}: {self._sum()}. {_VERDICTS[self.verdict]}."

    def _sum(self) -> str:
        sums, die = self.sums, self.throw.total
        is_capped = sums.most is not None and die + sums.skill + sums.minus > sums.most
        steps = (
            f"d1000 is {die} + {sums.skill} {'Raw' if sums.is_raw else 'Skilled'}",
            f" − {-sums.minus}" if sums.minus else "",
            f", capped at Max {sums.most}" if is_capped else "",
            f" + {sums.plus}" if sums.plus else "",
        )
        return "".join(steps) + ("" if is_capped and not sums.plus else f" = {sums.total(die)}")


class Forced(Event, frozen=True):
    type = "force"
    rolled: int
    force: int
    multiplier: int
    total: int

    @property
    def tone(self) -> Tone:
        return "roll"

    def tell(self, name: str) -> str:
        added = f"{self.rolled} + {self.force} Force" if self.force else str(self.rolled)
        if self.multiplier > 1:
            added = f"({added}) × {self.multiplier}" if self.force else f"{added} × {self.multiplier}"
        return f"{name}: the damage is {added} = {self.total}."
