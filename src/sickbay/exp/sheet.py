"""How a persona reads at a glance, and what comes next for her."""

from msgspec.structs import asdict, astuple

from sickbay.core.durations import DAY, UNIT, spoken, until_next
from sickbay.core.fields import Values
from sickbay.core.sheet import Bar, Button, Sheet, Table, common_tags, memorial
from sickbay.core.words import count, listed
from sickbay.exp import ageing, damage, healing, robots, stages
from sickbay.exp import attack_table as fighting
from sickbay.exp.persona import STATUSES, Persona, counted, death_line, scores, status
from sickbay.exp.rules import Rules
from sickbay.exp.tables import ATTRIBUTES
from sickbay.exp.treatment import healers_bonus, useful_treatments

_DECAY = Button("decay", "Decay table", "Rolled once, then kept.")


def sheet(persona: Persona, now: int, rules: Rules) -> Sheet:
    family = "" if persona.genus and persona.family == "anthro" else persona.family
    kind = (persona.genus, family, persona.vocation)
    condition, outlook = prospects(persona, now, rules)
    return Sheet(
        id=persona.id,
        name=persona.name,
        family=persona.family,
        description=f"{' '.join(filter(None, kind))}, level {persona.level}",
        status=status(persona),
        grade=STATUSES[status(persona)],
        condition=condition,
        bars=(bar(persona),),
        attributes=tuple((name, _score(persona, name)) for name in ATTRIBUTES),
        facts=(*memorial(persona), *_facts(persona, rules)),
        outlook=outlook,
        tags=common_tags(persona) + (() if persona.free_will else ("no free will",)),
        treatments=useful_treatments(persona),
        can_age=persona.family != "robot",
        buttons=(_DECAY,) if persona.family == "robot" and not persona.death else (),
    )


def _score(persona: Persona, name: str) -> str:
    """A shifted one shows the score beneath it too."""
    now, beneath = counted(persona)[name], persona.attributes[name]
    return str(now) if now == beneath else f"{now}/{beneath}"


def attack_table(persona: Persona) -> Table:
    rows = (
        (kind.title(), *("–" if figure is None else str(figure) for figure in astuple(row)))
        for kind, row in fighting.attack_table(persona).items()
    )
    title = f"Defence Rating {fighting.defence_rating(persona)}"
    return Table(title, ("", "Skilled", "Raw", "Max", "Force"), tuple(rows))


def prospects(persona: Persona, now: int, rules: Rules) -> tuple[str, tuple[str, ...]]:
    outlook = () if persona.death else (*_healing(persona, now, rules), *_ageing(persona, rules))
    return _condition(persona, rules), outlook


def figures(persona: Persona) -> dict[str, object]:
    age = None if persona.age is None else persona.age // stages.year_of(persona)
    first = {"age": age, "category": stages.category(persona), "HPS": persona.hps, "HPM": persona.hpm}
    return {**first, **scores(persona)}


def bar(persona: Persona) -> Bar:
    floor = death_line(persona) if persona.family == "anthro" else 0
    to_come = tuple(robots.hpm_stages(persona.hpm)) if persona.family == "robot" else ()
    return Bar("HPS", persona.hps, persona.hpm, floor, to_come)


def _condition(persona: Persona, rules: Rules) -> str:
    if persona.death:
        return persona.death.cause
    if persona.stasis:
        return "" if persona.hps == persona.hpm else "paused"
    if persona.dying_for is not None:
        period = damage.bleeding_time(rules)
        left = (persona.hps - death_line(persona) - 1) * period + until_next(persona.dying_for, period)
        return f"dead in {spoken(left)}"
    if persona.stable_for is not None:
        if not rules.daily_stable_roll:
            return "not bleeding; needs aid to heal"
        return f"needs aid to heal; may lose 1 HPS in {spoken(until_next(persona.stable_for, DAY))}"
    if persona.stunned_for is not None:
        if damage.recovery_roll(persona, rules).foregone is False:
            return "too weak to roll; wakes when the scene ends"
        units = -(-until_next(persona.stunned_for, damage.recovery_time(persona)) // UNIT)
        return f"rolls to wake in {count(units, 'unit')}"
    if persona.hps == 0:
        return "not bleeding; wakes at 1 HPS"
    return count(persona.malfunctions, "malfunction") if persona.malfunctions else ""


def _facts(persona: Persona, rules: Rules) -> list[tuple[str, str]]:
    facts = []
    if persona.age is not None:
        biological = stages.age_in_words(persona, persona.age)
        calendar = stages.age_in_words(persona, persona.calendar_age or 0)
        age = ", ".join(filter(None, (biological, stages.category(persona))))
        facts.append(("Age", age if biological == calendar else f"{age} ({calendar} by the calendar)"))
    if persona.family == "robot":
        facts += [
            ("Control factor", str(robots.control_factor(persona))),
            ("EXPS", f"{persona.exps:,}"),
            ("Peripherals", ", ".join(persona.peripherals) or "none"),
        ]
    if persona.interest or persona.expertise or persona.gifts:
        gifts = f"; no roll for {listed(persona.gifts)}" if persona.gifts else ""
        facts.append(("Treats at", f"{healers_bonus(persona):+}{gifts}"))
    if persona.family == "anthro" and not persona.death:
        roll = damage.recovery_roll(persona, rules)
        if persona.stunned_for is not None and roll.foregone is not False:
            facts.append(("Wakes on", f"{roll.dice}, {roll.target}"))
        elif damage.can_be_shocked(persona, rules) and (left := damage.most_left_by_a_shock(persona.hps)) > 0:
            facts.append(("Shock roll", f"on a blow of {persona.hps - left} or more"))
        facts.append(("Death line", f"{death_line(persona)} HPS"))
    return facts


def _healing(persona: Persona, now: int, rules: Rules) -> list[str]:
    if persona.family == "robot":
        to_next_level = max(1, robots.first_exps_of(persona.level + 1) - persona.exps)
        return [
            f"malfunction after {persona.hps} more damage",
            f"level {persona.level + 1} in {to_next_level:,} EXPS",
        ]
    if not healing.heals_naturally(persona):
        return []
    seconds = healing.rest_to_full_health(persona, now, rules)
    return [
        f"full health in {count(seconds // DAY, 'day') if seconds % DAY == 0 else spoken(seconds)} of rest"
    ]


def _ageing(persona: Persona, rules: Rules) -> list[str]:
    name = stages.category(persona)
    if persona.age is None or name is None:
        return [] if persona.family == "robot" else [f"does not age: {stages.why_ageless(persona)}"]
    lines = []
    if name in ageing.DECLINE:
        what = "ageing check" if ageing.ageing_roll(persona, name, rules) else "weakens again"
        lines.append(
            f"{what} in {spoken(until_next(persona.age, ageing.check_period(persona, name, rules)))}"
        )
    if (ends := stages.category_span(persona, name)[1]) is not None:
        lines.append(f"{stages.category_at(persona, ends)} in {spoken(ends - persona.age)}")
    return lines


def document(persona: Persona) -> Values:
    own: Values = {"genus": persona.genus}
    if persona.family == "alien":
        own |= {"stages": list(persona.stages) if persona.stages else None}
    elif persona.family == "robot":
        own = {
            "exps": persona.exps,
            "control_factor": robots.control_factor(persona),
            "free_will": persona.free_will,
            "primes": {"DEX": persona.dex_prime, "INT": persona.int_prime, "PSTR": persona.str_prime},
            "peripherals": list(persona.peripherals),
            "malfunctions": persona.malfunctions,
        }
    return {
        "attributes": asdict(counted(persona)),
        "base_attributes": asdict(persona.attributes),
        "family": persona.family,
        "hps": persona.hps,
        "hps_max": persona.hpm,
        "level": persona.level,
        "vocation": persona.vocation or None,
        "category": stages.category(persona),
        "age_unit": persona.age_unit,
        "combat": {
            "def": fighting.defence_rating(persona),
            **{kind: asdict(row) for kind, row in fighting.attack_table(persona).items()},
        },
        "interest": persona.interest,
        "expertise": persona.expertise,
        "gifts": list(persona.gifts),
        **own,
    }
