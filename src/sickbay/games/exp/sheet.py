"""How a persona reads at a glance, and what comes next for her."""

from msgspec.structs import asdict, replace

from sickbay.gamekit import (
    DAY,
    Bar,
    Button,
    Game,
    Paper,
    Prospects,
    Sheet,
    Table,
    Values,
    count,
    least_blow,
    listed,
    spoken,
    until_next,
)
from sickbay.games.exp.experience import ROBOTS, ratio_in
from sickbay.games.exp.fight import attack_table as fighting
from sickbay.games.exp.health import damage, healing, robots
from sickbay.games.exp.health.treatment import healers_bonus
from sickbay.games.exp.persona import Persona, counted, death_line, scores
from sickbay.games.exp.rules import Rules, UnderRules, rules_of
from sickbay.games.exp.tables import ATTRIBUTES, UNIT
from sickbay.games.exp.time import ageing, stages

_DECAY = Button("decay", "Decay table", "Rolled once, then kept.")


def sheet(game: Game[Persona], persona: Persona, plain: Sheet) -> Sheet:
    family = "" if persona.genus and persona.family == "anthro" else persona.family
    kind = (persona.genus, family, persona.vocation)
    return replace(
        plain,
        family=persona.family,
        description=f"{' '.join(filter(None, kind))}, level {persona.level}",
        attributes=tuple((name, _score(persona, name)) for name in ATTRIBUTES),
        facts=tuple(_facts(game, persona, rules_of(game))),
        tags=_tags(persona),
        can_age=persona.family != "robot",
        buttons=(_DECAY,) if persona.family == "robot" and not persona.death else (),
    )


def _tags(persona: Persona) -> tuple[str, ...]:
    hidden = {"cover": persona.cover, "concealment": persona.concealment}
    tags = [f"{what} {share}%" for what, share in hidden.items() if share and not persona.death]
    return (*tags, *(() if persona.free_will else ("no free will",)))


def _score(persona: Persona, name: str) -> str:
    """A shifted one shows the score beneath it too."""
    now, beneath = counted(persona)[name], persona.attributes[name]
    return str(now) if now == beneath else f"{now}/{beneath}"


def prospects(game: Game[Persona], persona: Persona, now: int) -> Prospects:
    rules = rules_of(game)
    later = _wear(game, persona) if persona.family == "robot" else _ageing(persona, rules)
    return Prospects(_condition(persona, rules), _healing(persona, now, rules), tuple(later))


def figures(persona: Persona) -> dict[str, object]:
    age = None if persona.age is None else persona.age // stages.year_of(persona)
    first = {"age": age, "category": stages.category(persona), "HPS": persona.hps, "HPM": persona.hpm}
    return {**first, **scores(persona)}


def bar(persona: Persona) -> Bar:
    floor = death_line(persona) if persona.family == "anthro" else 0
    to_come = tuple(robots.hpm_stages(persona.hpm)) if persona.family == "robot" else ()
    return Bar("HPS", persona.hps, persona.hpm, floor, to_come)


def _condition(persona: Persona, rules: Rules) -> str:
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


def _facts(game: Game[Persona], persona: Persona, rules: Rules) -> list[tuple[str, str]]:
    facts = []
    if persona.age is not None:
        biological = stages.age_in_words(persona, persona.age)
        calendar = stages.age_in_words(persona, persona.calendar_age or 0)
        age = ", ".join(filter(None, (biological, stages.category(persona))))
        facts.append(("Age", age if biological == calendar else f"{age} ({calendar} by the calendar)"))
    if persona.family == "robot":
        facts += [
            ("Control factor", str(robots.control_factor(persona))),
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
            blow = least_blow(game, persona, persona.hps - left)
            facts += [("Shock roll", f"on a blow of {blow} or more")] if blow else []
        facts.append(("Death line", f"{death_line(persona)} HPS"))
    facts.append(("EXPS", f"{persona.exps:,}"))
    if persona.combat_ratio and persona.referee:
        facts.append(("Combat Ratio", persona.combat_ratio))
    return facts


def _wear(game: Game[Persona], robot: Persona) -> list[str]:
    to_next_level = max(1, ROBOTS.least_for(robot.level + 1) - robot.exps)
    lines = [f"level {robot.level + 1} in {to_next_level:,} EXPS"]
    if (blow := least_blow(game, robot, robot.hps)) == robot.hps:
        return [f"malfunction after {robot.hps} more damage", *lines]
    return [f"malfunction on a blow of {blow} or more", *lines] if blow else lines


def _healing(persona: Persona, now: int, rules: Rules) -> tuple[str, ...]:
    if not healing.heals_naturally(persona):
        return ()
    seconds = healing.rest_to_full_health(persona, now, rules)
    span = count(seconds // DAY, "day") if seconds % DAY == 0 else spoken(seconds)
    return (f"full health in {span} of rest",)


def _ageing(persona: Persona, rules: Rules) -> list[str]:
    name = stages.category(persona)
    if persona.age is None or name is None:
        return [f"does not age: {stages.why_ageless(persona)}"]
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
        "exps": persona.exps,
        "cr": float(ratio_in(persona.combat_ratio)) if persona.combat_ratio else None,
        "vocation": persona.vocation or None,
        "category": stages.category(persona),
        "age_unit": persona.age_unit,
        "combat": {
            "def": fighting.defence_rating(persona),
            **{kind: asdict(row) for kind, row in fighting.attack_table(persona).items()},
        },
        "cover": persona.cover,
        "concealment": persona.concealment,
        "interest": persona.interest,
        "expertise": persona.expertise,
        "gifts": list(persona.gifts),
        **own,
    }


class ExpPaper(UnderRules, Paper[Persona]):
    def targets(self, persona: Persona) -> Table | None:
        from sickbay.games.exp import reference_tables

        return reference_tables.targets(persona, self.rules)

    def reference_tables(self) -> tuple[Table, ...]:
        from sickbay.games.exp import reference_tables

        return reference_tables.reference_tables(self.rules)
