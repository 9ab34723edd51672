"""An attack: the d1000, criticals, bursts and Force. (Later book, Combat; our ruling for version 5.)"""

from collections.abc import Sequence
from functools import lru_cache
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from sickbay.gamekit import (
    Advised,
    Attacks,
    Context,
    Dice,
    Effect,
    Event,
    Fumble,
    Harm,
    Hinted,
    Illegal,
    Initiative,
    Noted,
    Rolled,
    Target,
    Throw,
    Tone,
    Values,
    Warned,
    at_least,
    d,
    parse_dice,
    repeated,
)
from sickbay.games.exp.fight import adjustments, weapons
from sickbay.games.exp.fight.adjustments import Distance, ExpTerms
from sickbay.games.exp.fight.attack_table import (
    AttackKind,
    Figures,
    attack_table,
    defence_rating,
    may_wear_armour,
    table_for_her_sheet,
)
from sickbay.games.exp.health.damage_types import TYPES, types_in
from sickbay.games.exp.persona import Armament, Persona, counted
from sickbay.games.exp.rules import Rules, UnderRules
from sickbay.games.exp.tables import D10, D20

D4, D1000 = d(4), d(1000)
AREAS_DEFENCE = 542
FUMBLE = 42
CRITICAL_FROM, PERFECT, PERFECT_MULTIPLIER = 990, 1000, 4
ROLLS_IN_A_BURST = 5
ROUNDS_THAT_LAND = Dice((4,), -1)
Verdict = Literal["miss", "fumble", "hit", "critical", "perfect"]
_MISSES = ("miss", "fumble")
_FUMBLE = Fumble()
SHOTS_IN_A_BURST = 15  # our ruling for the book's example, against its prose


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
    named: Sequence[tuple[int, str]]  # all that `minus` and `plus` are made of
    needs: Target

    def total(self, die: int) -> int:
        before_the_cap = die + self.skill + self.minus
        return (before_the_cap if self.most is None else min(before_the_cap, self.most)) + self.plus


def area_kind(weapon: Armament) -> AttackKind:
    """An area weapon is thrown as a fling, or launched as a shoot. (Later book, Area Attacks.)"""
    return "shoot" if weapon.launched else "fling"


def reckoning(attacker: Persona, weapon: Armament, target: Persona, terms: ExpTerms) -> Reckoning:
    """All that is added to her d1000, and what it must reach. (Later book, Attack Roll Adjustments.)"""
    if weapon.kind == "area":
        row, defence = (
            attack_table(attacker)[area_kind(weapon)],
            AREAS_DEFENCE if weapon.hex is None else weapon.hex,
        )
    else:
        row, defence = attack_table(attacker)[weapon.kind], defence_rating(target)
    cover = target.cover if terms.cover is None else terms.cover
    return _reckoning(row, weapon, terms, attacker.effects, cover, target.concealment, defence)


@lru_cache(maxsize=1024)
def _reckoning(
    row: Figures,
    weapon: Armament,
    terms: ExpTerms,
    her_effects: tuple[Effect, ...],
    cover: int,
    concealment: int,
    defence: int,
) -> Reckoning:
    """She hits on the Defence Rating or more. (Our ruling: the book has "higher" and "or equal".)"""
    named = adjustments.adjustments(weapon, terms, her_effects, cover, concealment)
    minus, plus = sum(min(0, amount) for amount, _ in named), sum(max(0, amount) for amount, _ in named)
    is_raw = terms.raw or not weapon.skilled
    skill = row.raw if is_raw else row.skilled
    lowest_hit = (
        PERFECT + 1 if row.max is not None and row.max + plus < defence else defence - plus - skill - minus
    )
    force = row.force if weapon.force and weapon.damage and weapon.kind != "area" else 0
    return Reckoning(is_raw, skill, minus, row.max, plus, defence, force, named, at_least(lowest_hit))


def verdict(die: int, lowest_hit: int, *, criticals: bool, may_be_critical: bool) -> Verdict:
    """A natural 42 misses, and 990 or more is a critical. (Later book, Critical Checks.)"""
    if criticals and die == FUMBLE:
        return "fumble"
    if criticals and die >= CRITICAL_FROM and may_be_critical:
        return "perfect" if die == PERFECT else "critical"
    return "hit" if die >= lowest_hit else "miss"


def may_be_critical(attacker: Persona, targets: Sequence[Persona]) -> bool:
    """Not for the referee's own against a player's. (Later book, Critical Checks.)"""
    return not attacker.referee or all(one.referee for one in targets)


def attack(
    attacker: Persona,
    weapon: Armament,
    targets: Sequence[Persona],
    terms: ExpTerms,
    rules: Rules,
    context: Context,
) -> Harm | Fumble | None:
    """Damage is the weapon's dice plus Force, and a critical multiplies both. (Our ruling on Force.)

    On full automatic, a roll that hits lands 1d4 − 1 rounds. (Later book, Attack Types: Flotto Attacks.)
    """
    sums, multiplier = reckoning(attacker, weapon, targets[0], terms), 1
    if not weapon.aerosol:
        die = context.roll_to_hit(
            attacker, targets[0], D1000, sums.needs, AttackRolled, sums, rules.criticals, targets
        ).total
        may_be = die >= CRITICAL_FROM and may_be_critical(attacker, targets)
        result = verdict(die, sums.needs.number, criticals=rules.criticals, may_be_critical=may_be)
        if targets[0].concealment == adjustments.WHOLLY and adjustments.is_aimed_from_afar(weapon):
            context.log(attacker, Advised, "fires blind, and what else that means is left to you")
        if result != "hit":
            if result in _MISSES:
                return _miss(attacker, weapon, sums, die, context, is_fumble=result == "fumble")
            multiplier = _multiplier(attacker, weapon, result, context)
    dice, rounds = parse_dice(weapon.damage or "0"), 1
    if weapon.burst:
        rounds = context.roll(attacker, "burst", ROUNDS_THAT_LAND, "for the rounds that land").total
        if not rounds:
            return None
        dice = repeated(dice, rounds)
    if weapon.on_a_hit:
        context.log(None, Hinted, _left_to_you(weapon, weapon.on_a_hit))
    throw, force = context.damage_by(attacker, targets[0], dice), rounds * sums.force
    if not force and (multiplier == 1 or not throw.total):
        return Harm(throw, 0, weapon.through_pools)
    rolled = throw.total or dice.value(throw.natural, throw.faces)  # Force can make up for a minus
    total = (rolled + force) * multiplier if rolled + force > 0 else 0
    context.log(attacker, Forced, rolled, force, multiplier, total)
    return Harm(Throw(throw.dice, throw.faces, throw.natural, total), 0, weapon.through_pools)


def _miss(
    attacker: Persona, weapon: Armament, sums: Reckoning, die: int, context: Context, *, is_fumble: bool
) -> Fumble | None:
    if weapon.kind == "area":
        where = adjustments.scatter(sums.total(die))
        context.log(attacker, Warned, f"throws wide: the {weapon.name} lands {where}. Hit whoever is there")
    if is_fumble and weapon.on_a_fumble:
        context.log(None, Warned, _left_to_you(weapon, weapon.on_a_fumble))
    return _FUMBLE if is_fumble else None


def _left_to_you(weapon: Armament, note: str) -> str:
    return f"Left to you, for {weapon.name}: {note.removesuffix('.')}"


def _multiplier(attacker: Persona, weapon: Armament, verdict: Verdict, context: Context) -> int:
    """1d4 for a critical, and 4 for a natural 1000."""
    if verdict == "critical" and weapon.damage:
        return context.roll(attacker, "critical", D4, "to multiply the damage").total
    return PERFECT_MULTIPLIER


class ExpAttacks(UnderRules, Attacks[Persona]):
    weapon_fields = weapons.FIELDS
    keys_of_its_sort = ("force",)
    keys_for_damage = ("power",)
    keys_that_stay = (("skill", ("skilled",)), ("power", ("damage", "powers")))
    terms_type, forecast_terms_type = ExpTerms, Distance
    why_out_of_reach = staticmethod(adjustments.why_out_of_reach)
    completed = staticmethod(weapons.completed)
    faults_in = staticmethod(weapons.faults_in)
    describe = staticmethod(weapons.describe)
    document = staticmethod(weapons.document)
    table = staticmethod(table_for_her_sheet)

    def attack(
        self,
        attacker: Persona,
        weapon: Armament,
        targets: Sequence[Persona],
        terms: ExpTerms,
        context: Context,
    ) -> Harm | Fumble | None:
        return attack(attacker, weapon, targets, terms, self.rules, context)

    def rolls_in_an_attack(self, weapon: Armament) -> int:
        return ROLLS_IN_A_BURST if weapon.burst else 1

    def shots_in_an_attack(self, weapon: Armament, terms: ExpTerms) -> int:
        return SHOTS_IN_A_BURST if weapon.burst else 1

    def reaching(
        self, target: Persona, weapon: Armament, harm: Harm, terms: ExpTerms, context: Context
    ) -> Harm:
        blast = harm.damage.total
        if (points := adjustments.past_cover(blast, weapon, target, terms)) == blast:
            return harm
        context.log(target, Noted, f"has {adjustments.cover_of(target, terms)}% cover: {blast} → {points}")
        return replace(harm, damage=replace(harm.damage, total=points))

    def doubt_about(self, weapon: Armament, targets: Sequence[Persona], terms: ExpTerms) -> str | None:
        if weapon.on_armour and any(map(may_wear_armour, targets)):
            return _left_to_you(weapon, weapon.on_armour)
        return adjustments.doubt_about(weapon, terms)

    def hits_without_a_roll(self, weapon: Armament) -> bool:
        return weapon.aerosol

    def require_possible(self, weapon: Armament, terms: ExpTerms) -> None:
        """Only strikes and blunt flings can be non-lethal. (Later book, Non-Lethal Combat.)"""
        adjustments.require_sound(terms)
        is_blunt = types_in(weapon.type).isdisjoint(set(TYPES) - {"blunt"})
        is_blunt_fling = weapon.kind == "fling" and is_blunt and not weapon.burst
        if terms.non_lethal and not (weapon.kind == "strike" or is_blunt_fling):
            raise Illegal(f"Only a strike or a blunt fling can be non-lethal, and {weapon.name} is neither.")

    def usual_values(self, holder: Persona, *, from_the_book: bool) -> Values:
        """Only an anthro takes to a weapon from the catalogue, but anyone is skilled with her own."""
        return {"skilled": holder.family == "anthro" or not from_the_book}

    def unusual_values(self, weapon: Armament) -> Values:
        return super().unusual_values(weapon) | (
            {"accuracy": f"{weapon.accuracy:+}"} if weapon.accuracy else {}
        )

    def points_left(self, persona: Persona) -> int:
        return persona.hps


class ExpInitiative(UnderRules, Initiative[Persona]):
    """Initiative is d20 + DEX, and in the later book + level. (Each book's chapter on Initiative.)"""

    dice, tie_dice = D20, D10

    def bonus(self, persona: Persona) -> int:
        dexterity = (counted(persona) if persona.effects else persona.attributes).DEX
        return dexterity + persona.level if self.rules.initiative_adds_level else dexterity

    def is_rolled_each_beat(self) -> bool:
        return self.rules.initiative_each_unit


# Wording.

_VERDICTS: dict[Verdict, str] = {
    "miss": "A miss",
    "fumble": "A natural 42 misses, and the weapon may have malfunctioned",
    "hit": "A hit",
    "critical": "A critical hit",
    "perfect": f"A critical hit, for × {PERFECT_MULTIPLIER}",
}


class AttackRolled(Rolled, frozen=True):
    sums: Reckoning
    criticals: bool
    targets: Sequence[Persona]

    @property
    def verdict(self) -> Verdict:
        attacker = self.roll.who
        assert isinstance(attacker, Persona)
        may_be = may_be_critical(attacker, self.targets)
        return verdict(
            self.throw.total, self.sums.needs.number, criticals=self.criticals, may_be_critical=may_be
        )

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
            *(f" − {-amount} {name}".rstrip() for amount, name in sums.named if amount < 0),
            f", capped at Max {sums.most}{',' * bool(sums.plus)}" if is_capped else "",
            *(f" + {amount} {name}".rstrip() for amount, name in sums.named if amount > 0),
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
