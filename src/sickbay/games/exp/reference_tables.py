"""EXP on paper, written out from the tables that the rules use."""

from itertools import groupby

from msgspec.structs import replace

from sickbay.gamekit import Roll, Table, count, listed, spoken
from sickbay.games.exp import tables
from sickbay.games.exp.fight import attacks
from sickbay.games.exp.health import damage, damage_types, locations, robots, saves
from sickbay.games.exp.persona import Persona
from sickbay.games.exp.rules import Rules
from sickbay.games.exp.tables import UNIT, bands
from sickbay.games.exp.time import ageing

_MOST_COLUMNS = 20


def span(first: int, last: int) -> str:
    return str(first) if first == last else f"{first}–{last}"


def targets(persona: Persona, rules: Rules) -> Table | None:
    """An anthro's shock and recovery numbers by the HPS left, or a robot's falling HPM."""
    if persona.family == "robot":
        to_come = [str(hpm) for hpm in robots.hpm_stages(persona.hpm)][:_MOST_COLUMNS] or ["scrap"]
        header = ("Malfunction", *(str(persona.malfunctions + n) for n in range(1, len(to_come) + 1)))
        return Table("", header, (("New HPM", *to_come),))
    if persona.family != "anthro" or not rules.shock:
        return None

    def needs(hps: int) -> tuple[str, str]:
        left = replace(persona, hps=hps)
        return _needed(damage.shock_roll(left, rules)), _needed(damage.recovery_roll(left, rules))

    highest = max(1, damage.most_left_by_a_shock(persona.hpm))
    columns = [(need, list(same)) for need, same in groupby(range(1, highest + 1), needs)]
    shock, recovery = damage.shock_roll(persona, rules), damage.recovery_roll(persona, rules)
    sign = "≥" if rules.d20_checks else "≤"
    return Table(
        "",
        ("HPS left", *(span(same[0], same[-1]) for _, same in columns)),
        (
            (f"Stays up: {shock.dice} {sign}", *(need[0] for need, _ in columns)),
            (f"Wakes: {recovery.dice} {sign}", *(need[1] for need, _ in columns)),
        ),
        "Roll for shock when one blow takes more than half the HPS. If stunned, roll to wake every "
        f"{count(damage.recovery_time(persona) // UNIT, 'unit')}. ✓ needs no roll; – cannot be made.",
    )


def _needed(roll: Roll) -> str:
    assert roll.target
    return {True: "✓", False: "–", None: str(roll.target.number)}[roll.foregone]


def reference_tables(rules: Rules) -> tuple[Table, ...]:
    return (
        _attacks(rules),
        _hit_in_order(rules),
        _wounds(rules),
        *([_recovery_times()] if rules.shock else []),
        _treatments(rules),
        _other_treatments(rules),
        _malfunctions(rules),
        _genera(),
        _age_effects(rules),
        _snap_locations(),
        _anthro_locations(),
        _other_locations(),
    )


def _attacks(rules: Rules) -> Table:
    when = "each unit" if rules.initiative_each_unit else "once"
    criticals = (
        (
            "Critical",
            f"{span(attacks.CRITICAL_FROM, attacks.PERFECT - 1)} hits for damage × {attacks.D4}, and "
            f"{attacks.PERFECT} for × {attacks.PERFECT_MULTIPLIER}; never the referee's own on a player's. "
            f"{attacks.FUMBLE} misses.",
        ),
    )
    rows = (
        ("Initiative", f"d20 + DEX{' + level' * rules.initiative_adds_level}, {when}. Ties: d10."),
        ("To hit", "d1000 + Skilled (or Raw) ≥ Defence Rating. Minuses, then the Max, then pluses."),
        *(criticals if rules.criticals else ()),
        ("Damage", "The weapon's dice + Force."),
        ("Full auto", f"{attacks.ROLLS_IN_A_BURST} rolls; each hit lands d4 − 1 rounds."),
        ("Area", f"Hits on {attacks.AREAS_DEFENCE}, without Force."),
    )
    return Table("Turns and attacks", (), rows)


def _hit_in_order(rules: Rules) -> Table:
    again = " A failing 20 adds a d20." if rules.d20_checks and rules.criticals else ""
    rows = (
        ("1 Immune", f"Robots to {listed(damage_types.NOTHING_TO_ROBOTS)}."),
        ("2 Save", f"{saves.formula(rules)}.{again} CON for poison and radiation, MSTR for psionics."),
        ("3 Pools", "Such as a force field, oldest first."),
        ("4 Armour", "Comes off the hit."),
        (
            "5 Multiply",
            f"× 2 for robots: {', '.join(damage_types.DOUBLED_FOR_ROBOTS)}. "
            f"Florians: {', '.join(damage_types.DOUBLED_FOR_FLORIANS)}.",
        ),
    )
    return Table("A hit, in order", (), rows, "Fractions round up. What is left is the hit.")


def _wounds(rules: Rules) -> Table:
    rows = []
    if rules.shock:
        stays_up, wakes = damage.shock_formulas(rules)
        rows += [
            ("Shock", f"One blow takes over half the HPS. Stays up on {stays_up}."),
            ("Stunned", f"Each recovery time, wakes on {wakes}; and when the scene ends."),
        ]
    daily = (
        "Each day, −1 HPS unless d20 ≤ CON."
        if rules.daily_stable_roll
        else "No bleeding, no natural healing."
    )
    faster = f", then 2 from day {rules.faster_rest_from_day}" if rules.faster_rest_from_day else ""
    rows += [
        ("0 HPS", "Unconscious, not bleeding."),
        ("Dying", f"Below 0: −1 HPS per {spoken(damage.bleeding_time(rules))}. Dead at −½ HPM."),
        ("Stable", daily),
        ("Rest", f"1 HPS each full, unbroken day{faster}."),
        ("Aliens", "No shock; dead at 0. Heal 1 HPS a day, 2 at rest."),
    ]
    return Table(
        "Wounds",
        (),
        tuple(rows),
        "Any attribute at 0 kills, except an anthro's CHA, and the MSTR of a robot that never had any.",
    )


def _recovery_times() -> Table:
    def con(lowest: int, highest: int) -> str:
        if highest == max(tables.RECOVERY_UNITS_BY_CON):
            return f"{span(lowest, highest)}+"
        return span(lowest, highest)

    cells = [
        (con(lowest, highest), str(units)) for lowest, highest, units in bands(tables.RECOVERY_UNITS_BY_CON)
    ]
    rows = tuple((*cells[row], *cells[row + 5], *cells[row + 10]) for row in range(5))
    return Table("Recovery time", ("CON", "Units") * 3, rows, f"A unit is {UNIT} seconds.")


def _treatments(rules: Rules) -> Table:
    bonus = ", ".join(f"×{times} from level {lowest}" for lowest, _, times in bands(tables.BONUS_PER_LEVEL))
    cost = rules.failed_stabilise_costs
    note = (
        f"d100 + bonus ≥ difficulty. The bonus is the healer's level, {bonus}; plus her interest, and "
        f"expertise × level.{f' A failed stabilise costs {cost} HPS.' if cost else ''}"
    )
    return Table("Treatments", ("", "Vet", ""), _difficulties(tables.TREATMENTS), note)


def _other_treatments(rules: Rules) -> Table:
    extras = ", ".join(f"{vocation} +{extra}" for vocation, extra in tables.EXTRA_DIFFICULTY.items())
    harder = (
        f"harder without a vet: {extras}, others +{tables.EXTRA_DIFFICULTY_OTHERWISE}"
        if rules.untrained_may_treat
        else f"twice as hard for a {listed(tables.FIRST_AIDERS, 'or')}"
    )
    rows = _difficulties(tables.OTHER_TREATMENTS)
    return Table("Other treatments", ("", "Vet", ""), rows, f"Every treatment is {harder}.")


def _difficulties(treatments: dict[str, tables.Treatment]) -> tuple[tuple[str, ...], ...]:
    return tuple((name, str(row.difficulty), row.effect) for name, row in treatments.items())


def _malfunctions(rules: Rules) -> Table:
    def harm(system: tables.System) -> str:
        attributes = "all" if system.attributes == tables.ATTRIBUTES else ", ".join(system.attributes)
        control = "; CF + d6" if system.adds_control and rules.malfunctions_add_control else ""
        return "loses one" if system.loses_peripheral else attributes + control

    severity = ", ".join(
        f"{span(low, high)} costs {points}" for low, high, (_, points) in bands(tables.SEVERITY)
    )
    return Table(
        "Robot malfunctions",
        ("d100", "System", "Harms"),
        tuple(
            (span(low, high), system.name, harm(system)) for low, high, system in bands(tables.MALFUNCTIONS)
        ),
        f"At 0 HPS: HPM −10%, one malfunction, and the rest carries over. Each attribute, d6: {severity}. "
        f"{tables.EXPS_PER_HPS} EXPS for each HPS taken.",
    )


def _genera() -> Table:
    rows = tuple((genus.title(), *map(str, firsts)) for genus, firsts in tables.GENUS_STAGES.items())
    return Table("First age of each category", ("Genus", "Adol.", "Adult", "Elder", "Aged", "Expiry"), rows)


def _signed(change: int) -> str:
    return f"{change:+}".replace("-", "−") if change else "0"


def _age_effects(rules: Rules) -> Table:
    rows = tuple(
        (name.title(), *map(_signed, row[:-1]), f"{_signed(row[-1])}%")
        for name, row in tables.AGE_EFFECTS.items()
    )
    how = "Apply the new row." if rules.cumulative_ageing else "Apply the new row minus the old."
    losses = f"{count(rules.aged_losses, 'loss', 'losses')}, of a point or of {rules.aged_hpm_loss}% HPM"
    changes, left = ageing.FAILED_EXPIRY if rules.expiry_is_rolled else ageing.CERTAIN_EXPIRY
    cost = f"−1 {listed(changes) if rules.expiry_is_rolled else 'on every attribute'}, HPM −{100 - left}%"
    check = ageing.check_formula(rules)
    rolled = f"each birthday, {check} or {cost}; after a pass, {ageing.INSIGHT_FORMULA}"
    expiry = rolled if rules.expiry_is_rolled else f"each half year, {cost}"
    note = f"{how} Aged: each later birthday, {check} or {losses}. Past expiry: {expiry}."
    return Table("Age effects", ("", *tables.ATTRIBUTES, "HPM"), rows, note)


def _snap_locations() -> Table:
    def named(place: locations.Place) -> str:
        return f"{place.front} ({place.back})" if place.back else place.front

    rows = tuple(
        (span(lowest, highest), *(named(table[highest]) for table in locations.SNAP.values()))
        for lowest, highest, _ in bands(locations.SNAP["anthro"])
    )
    return Table("Snap hit location", ("d10", "Anthro (back)", "Alien", "Robot"), rows)


def _anthro_locations() -> Table:
    kinds = {2: "pair", 3: "three", 1: "center", 0: ""}
    rows = tuple(
        (span(lowest, highest), place.front, place.back, kinds[len(place.sides or ())])
        for lowest, highest, place in bands(locations.DETAILED["anthro"])
    )
    pair, three = (
        ", ".join(f"{span(lowest, highest)} {side}" for lowest, highest, side in bands(sides))
        for sides in (locations.PAIR, locations.THREE)
    )
    return Table(
        "Anthro hit location", ("d1000", "Front", "Back", "Side"), rows, f"d10. Pair: {pair}. Three: {three}."
    )


def _other_locations() -> Table:
    aliens, bots = (
        [(span(lowest, highest), place.front) for lowest, highest, place in bands(locations.DETAILED[family])]
        for family in ("alien", "robot")
    )
    return Table(
        "Alien and robot hit location",
        ("d100", "Alien", "d100", "Robot"),
        tuple((*alien, *robot) for alien, robot in zip(aliens, bots, strict=True)),
        f"A proficient {listed(locations.SHIFTERS, 'or')} may shift the roll by the Skilled bonus; "
        "on these two tables, by a tenth of it.",
    )
