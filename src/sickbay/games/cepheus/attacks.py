"""Initiative, and an attack with its Effect. (Personal Combat.)"""

import re
from collections.abc import Sequence
from functools import lru_cache
from typing import Annotated

from sickbay.gamekit import (
    Attacks,
    Context,
    Dice,
    Event,
    Field,
    Harm,
    Illegal,
    Initiative,
    Malformed,
    Option,
    Rolled,
    Table,
    Terms,
    Throw,
    Tone,
    Values,
    Warned,
    listed,
    parse_dice,
    quoted,
    read_list,
    shift_of,
    whole,
)
from sickbay.games.cepheus.checks import Skills, fatigue_dm, in_words, level_in, skill_called
from sickbay.games.cepheus.person import TARGET, TWO_DICE, Arm, Person, counted, dm, modifier
from sickbay.games.cepheus.ranges import BANDS, DIFFICULTIES, MELEE_CLASSES, band_of, range_dm, read_class

EFFECT_PAST_ARMOUR = 6
# fmt: off
BURSTS = {
    # rounds  attack DM  extra damage
    1:       (0,         "0"),
    3:       (1,         "1"),
    4:       (1,         "1d6"),
    10:      (2,         "2d6"),
    20:      (3,         "3d6"),
    100:     (4,         "4d6"),
}
COVER = {0: 0, 25: 0, 50: -1, 75: -2, 100: -4}
# fmt: on


class Distance(Terms, frozen=True):
    range: Annotated[
        str | None,
        Option(
            "A band's name, or metres. Without it, the difficulty is Average.",
            "BAND",
            suggestions=tuple(BANDS),
        ),
    ] = None


class CepheusTerms(Distance, frozen=True):
    cover: Annotated[
        int | None, Option("In place of the target's own, as for a shot from the flank.", "PERCENT")
    ] = None
    burst: Annotated[int | None, Option("Fire so many rounds, for the extra damage.", "ROUNDS")] = None
    spray: Annotated[bool, Option("Take a burst's DM in place of its damage.")] = False


def read_cover(text: str) -> int:
    quarters = {"": "0", "none": "0", "1/4": "25", "1/2": "50", "half": "50", "3/4": "75", "full": "100"}
    share = quarters.get(text.lower(), text.removesuffix("%").strip())
    if share not in map(str, COVER):
        raise Malformed(f"{quoted(text)} is not a degree of cover. Give {listed(map(str, COVER), 'or')}.")
    return int(share)


def _rates(text: str) -> str:
    rates = re.split(r" */ *", text)
    if not set(rates) <= {"0", *map(str, BURSTS)} or set(rates) == {"0"}:
        raise Malformed(
            f"{quoted(text)} is not a rate of fire. Give one such as 1/4, of {listed(map(str, BURSTS))}."
        )
    return "/".join(rates)


@lru_cache(maxsize=64)
def rates_of(rates: str) -> list[int]:
    return sorted({*map(int, (rates or "1").split("/"))} - {0})


def rounds_fired(weapon: Arm, terms: CepheusTerms) -> int:
    """One that cannot fire singly uses its least burst, as does a spray. (Our ruling.)"""
    rates = rates_of(weapon.rates)
    return terms.burst or (next((rate for rate in rates if rate > 1), 1) if terms.spray else rates[0])


@lru_cache(maxsize=512)
def _skill(uses: str, kind: str, skills: Skills) -> tuple[int, str]:
    """What is thrown takes Athletics. (Personal Combat: Attack.)"""
    usual = {"strike": "Melee Combat", "shoot": "Gun Combat"}.get(kind, "Athletics")
    return max(level_in(name, skills) for name in read_list(uses) or [usual])


def her_modifiers(attacker: Person, weapon: Arm) -> list[tuple[int, str]]:
    """Her skill, and DEX, or in melee the better of STR and DEX. A heavy gun takes 1 off for each point of
    STR that she lacks. (Personal Combat: Attack; Equipment: Heavy Weapons.)
    """
    skill = (
        _skill(weapon.uses, weapon.kind, attacker.skills) if weapon.skill is None else (weapon.skill, "skill")
    )
    strength, dexterity = attacker.body[:2]
    if attacker.effects:
        strength, dexterity = counted(attacker, "STR"), counted(attacker, "DEX")
    is_stronger = weapon.kind == "strike" and strength > dexterity
    every = [skill, (modifier(strength), "STR") if is_stronger else (modifier(dexterity), "DEX")]
    if attacker.fatigued:
        every.append(fatigue_dm(attacker))
    if strength < weapon.strength:
        every.append((strength - weapon.strength, "too heavy"))
    for effect in attacker.effects:
        if effect.shifts:
            every.append((shift_of("attack", (effect,)), "" if effect.secret else effect.name))
    return every


def _circumstances(weapon: Arm, targets: Sequence[Person], terms: CepheusTerms) -> list[tuple[int, str]]:
    """Cover counts against ranged attacks, and our ruling is that a blast's is the least among its targets.
    (Personal Combat: Range, Cover, Burst Fire.)
    """
    every = [(bonus, "bonus") for bonus in terms.bonuses]
    if terms.range is not None:
        every.append((range_dm(weapon.range_class, terms.range) or 0, f"{band_of(terms.range)} range"))
    if weapon.kind != "strike":
        every.append(
            (COVER[min([one.cover for one in targets]) if terms.cover is None else terms.cover], "cover")
        )
    if terms.spray:
        every.append((BURSTS[rounds_fired(weapon, terms)][0], "spray"))
    return every


@lru_cache(maxsize=256)
def _damage_dice(damage: str, rounds: int) -> Dice:
    """With the extra damage of a burst. (Personal Combat: Burst Fire.)"""
    return parse_dice(f"{damage}+{BURSTS[rounds][1]}" if damage and rounds > 1 else damage or "0")


def attack(
    attacker: Person, weapon: Arm, targets: Sequence[Person], terms: CepheusTerms, context: Context
) -> Harm | None:
    """2D6 and her DMs against 8. The Effect adds to the damage, and with 6 or more a point gets past armour.
    A grenade or a rocket adds none. (Personal Combat: Attack, Damage, Armor, Thrown Weapons.)
    """
    modifiers = her_modifiers(attacker, weapon) + _circumstances(weapon, targets, terms)
    needs = TARGET - sum([amount for amount, _ in modifiers])
    effect = context.roll_to_hit(attacker, targets[0], TWO_DICE, needs, AttackRolled, modifiers).total - needs
    if effect < 0:
        if weapon.kind == "area":  # our ruling for the rocket's 6 − Effect, against the grenade's 6 + Effect
            context.log(
                attacker,
                Warned,
                f"misses by {6 - effect} metres with the {weapon.name}. Hit whoever is there",
            )
        return None
    rounds = rounds_fired(weapon, terms) if weapon.rates and not terms.spray else 1
    throw = context.damage_by(attacker, targets[0], _damage_dice(weapon.damage, rounds))
    if weapon.kind == "area" or not weapon.damage or not effect:
        return Harm(throw)
    rolled, least = (
        throw.total or throw.dice.value(throw.natural, throw.faces),
        int(effect >= EFFECT_PAST_ARMOUR),
    )
    total = max(least, rolled + effect)
    context.log(attacker, EffectAdded, rolled, effect, total)
    return Harm(Throw(throw.dice, throw.faces, throw.natural, total), least)


class CepheusAttacks(Attacks[Person]):
    weapon_fields = (
        Field(
            "range_class", "Range class", read_class, ("range", "class"), tuple(DIFFICULTIES), group="Usual"
        ),
        Field(
            "uses",
            "Skill that it takes",
            lambda text: ", ".join(map(skill_called, read_list(text))),
            example="Slug Rifle",
        ),
        Field("skill", "Level, in place of hers", whole(-3, 20)),
        Field("rates", "Rate of fire", _rates, ("rof",), example="1/4"),
        Field("strength", "STR that it takes", whole(0, 99)),
    )
    keys_of_its_sort = ("range_class", "uses")
    keys_that_stay = (("skill", ()),)
    terms_type, forecast_terms_type = CepheusTerms, Distance
    attack = staticmethod(attack)
    shots_in_an_attack = staticmethod(rounds_fired)

    def require_possible(self, weapon: Arm, terms: CepheusTerms) -> None:
        if terms.range is not None:
            band_of(terms.range)
        if terms.cover is not None:
            read_cover(str(terms.cover))
        rates = rates_of(weapon.rates)
        if terms.burst not in (None, *rates) or (terms.spray and rounds_fired(weapon, terms) == 1):
            can = f"{listed(map(str, rates), 'or')} rounds at once" if rates[-1] > 1 else "no bursts"
            raise Illegal(f"The {weapon.name} fires {can}.")
        if weapon.kind == "area" and (terms.burst or 1) > rates[0] and not terms.spray:
            raise Illegal(f"The {weapon.name} has no burst for damage. Fire several as a spray.")

    def why_out_of_reach(self, weapon: Arm, target: Person, terms: CepheusTerms) -> str | None:
        if terms.range is None or range_dm(weapon.range_class, terms.range) is not None:
            return None
        return f"the {weapon.name} is of no use at {band_of(terms.range)} range"

    def doubt_about(self, weapon: Arm, targets: Sequence[Person], terms: CepheusTerms) -> str | None:
        if weapon.kind == "strike" and weapon.range_class not in ("", *MELEE_CLASSES):
            return (
                f"{weapon.name} is played as a melee weapon, whatever its class. Arm with kind=shoot or fling"
            )
        if terms.range is None or weapon.range_class:
            return None
        return f"{weapon.name} has no range class, so the difficulty is Average. Arm with range_class=CLASS"

    def describe(self, weapon: Arm) -> tuple[str, ...]:
        return (
            weapon.kind,
            weapon.range_class and f"{weapon.range_class} class",
            weapon.rates and f"fires {weapon.rates}",
            weapon.uses if weapon.skill is None else f"skill {weapon.skill}",
            f"takes STR {weapon.strength}" * bool(weapon.strength),
        )

    def document(self, weapon: Arm) -> Values:
        return {key: None if value == "" else value for key, value in super().document(weapon).items()}

    def table(self, person: Person) -> Table:
        """What the dice must show, before cover and the like."""

        def row(weapon: Arm) -> tuple[str, ...]:
            known = (amount for amount, name in her_modifiers(person, weapon) if name)  # so with no secret
            needs, by_band = TARGET - sum(known), (range_dm(weapon.range_class, band) for band in BANDS)
            return weapon.name, *("–" if one is None else f"{needs - one}+" for one in by_band)

        header = ("", "Pers.", "Close", "Short", "Med.", "Long", "V. long", "Dist.")
        return Table("To hit on 2D6", header, tuple(map(row, reversed(person.weapons))))

    def points_left(self, person: Person) -> int:
        return sum(person.body)


class CepheusInitiative(Initiative[Person]):
    """2D6 + DEX DM, once for the fight, and a tie goes to the higher DEX. (Personal Combat: Initiative.)"""

    dice = TWO_DICE

    def bonus(self, person: Person) -> int:
        return dm(person, "DEX") + shift_of("initiative", person.effects)

    def precedence(self, person: Person) -> int:
        return counted(person, "DEX")


# Wording.


class AttackRolled(Rolled, frozen=True):
    modifiers: Sequence[tuple[int, str]]

    def tell(self, name: str) -> str:
        dice = self.throw.total
        total = dice + sum(amount for amount, _ in self.modifiers)
        faces = f" ({self.throw})" if self.throw.faces else ""
        sums = f"{in_words(self.modifiers).rstrip()} = {total}" if in_words(self.modifiers) else ""
        verdict = f"A hit, with Effect {total - TARGET}" if total >= TARGET else "A miss"
        return f"{name}: 2d6 is {dice}{faces}{sums}, against {TARGET}. {verdict}."


class EffectAdded(Event, frozen=True):
    type = "force"
    rolled: int
    effect: int
    total: int

    @property
    def tone(self) -> Tone:
        return "roll"

    def tell(self, name: str) -> str:
        return f"{name}: the damage is {self.rolled} + {self.effect} Effect = {self.total}."
