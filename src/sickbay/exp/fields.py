"""A persona as keys and values: making her, overriding her, and writing her out."""

import re
from typing import get_args

from msgspec.structs import asdict, replace

from sickbay.core import common_fields, fields
from sickbay.core.asking import one_of
from sickbay.core.character import SCENE_LENGTH, Character, in_units
from sickbay.core.context import Context
from sickbay.core.dice import Dice, d
from sickbay.core.durations import SECONDS_IN
from sickbay.core.errors import BadFields, Malformed, OverLimit
from sickbay.core.events import Advised, Warned
from sickbay.core.fields import Field, Values, any_whole, number, optional, whole, yes_or_no
from sickbay.core.words import listed, quoted
from sickbay.exp import cures, fight_fields, robots, stage_columns, stages
from sickbay.exp.persona import (
    MOST_ATTRIBUTE,
    MOST_GROWN_HPM,
    MOST_HPM,
    AgeUnit,
    Attributes,
    Family,
    Persona,
    fatal_number,
    with_fitting_counts,
)
from sickbay.exp.tables import ATTRIBUTES, GENUS_STAGES

AVERAGE = 10
MOST_PERIPHERALS = 100
_LONGEST_LIFE = 10**9
_OTHER_NAMES = {
    "AWE": ("awareness",),
    "CHA": ("charisma",),
    "CON": ("constitution",),
    "DEX": ("dexterity",),
    "INT": ("intelligence",),
    "MSTR": ("mnd", "mind", "mental_strength"),
    "PSTR": ("str", "strength", "physical_strength"),
}
_OTHER_GENERA = {"psh": "purestrain", "pure strain": "purestrain", "insectiod": "insectoid"}
_OTHER_VOCATIONS = {"vet": "veterinarian", "alien": "", "robot": "", "none": ""}
_HPM_NAMES = ("hps_max", "max_hps", "hp_max", "max_hp", "hit_points_max", "max_hit_points", "hps_maximum")
_HPS_NAMES = ("hp", "hit_points", "hitpoints", "hps_total", "current_hps", "current_hp")


def read_attribute(text: str) -> str:
    spelled = fields.key_form(text)
    return one_of(next((name for name in ATTRIBUTES if spelled in _OTHER_NAMES[name]), text), ATTRIBUTES)


def _genus(text: str) -> str:
    """One outside the book's table is kept as written, unless it looks like a slip for one inside."""
    spelled = _OTHER_GENERA.get(text.casefold(), text.casefold())
    if spelled in GENUS_STAGES:
        return spelled
    from difflib import get_close_matches

    meant = get_close_matches(spelled, GENUS_STAGES, 1, 0.8) or [
        genus
        for genus in GENUS_STAGES
        if genus in spelled or (len(spelled) > 2 and genus.startswith(spelled))
    ]
    if meant:
        raise Malformed(f"{quoted(text)} is not a genus of the book's. Did you mean {meant[0]}?")
    return fields.one_line(text)


def _vocation(text: str) -> str:
    vocation = fields.one_line(text).lower()
    return _OTHER_VOCATIONS.get(vocation, vocation)


def _age_unit(text: str) -> str:
    units: tuple[str, ...] = get_args(AgeUnit)
    return one_of(
        next((unit for unit in units if SECONDS_IN[unit] == SECONDS_IN.get(text.lower())), text), units
    )


def _stages(text: str) -> tuple[float, ...]:
    parts = re.split(r"\s*[,;]\s*|\s+", text)
    if len(parts) != 5:
        raise Malformed(
            f"{quoted(text)} is not five ages. Give the first age of adolescent, adult, elder, aged and "
            "past-expiry, as in 5,13,153,197,201."
        )
    ages = tuple(map(stage_columns.read_stage_age, parts))
    if max(ages) > _LONGEST_LIFE + 1:
        raise Malformed(f"{quoted(text)} is out of range. A life span is at most {_LONGEST_LIFE:,}.")
    return ages


def _lifespan(text: str) -> int | str:
    from_birth = re.sub(r"^0 ?[-–] ?", "", text)  # as the generator writes it: 0-200
    return "roll" if text.casefold() == "roll" else whole(1, _LONGEST_LIFE)(from_birth)


def _peripherals(text: str) -> tuple[str, ...]:
    names = [] if text.casefold() == "none" else fields.read_list(text)
    if len(names) > MOST_PERIPHERALS:
        raise OverLimit(f"A robot has at most {MOST_PERIPHERALS} peripherals.")
    return tuple(map(fields.one_line, names))


def _attribute(name: str) -> Field:
    key, others = name.lower(), _OTHER_NAMES[name]
    field = number(
        key, name, -MOST_ATTRIBUTE, MOST_ATTRIBUTE, *others, group="Scores", read_exported=any_whole
    )
    return replace(field, read=optional(field.read)) if name == "MSTR" else field  # a robot may have none


_ANTHRO, _ALIEN, _ROBOT = ("anthro",), ("alien",), ("robot",)
_GROWN, _GROWN_HPM = whole(0, 2**62), whole(0, MOST_GROWN_HPM)
_ALL = (
    common_fields.NAME,
    fields.picked("family", "Family", get_args(Family), group="Who"),
    Field(
        "genus",
        "Genus",
        optional(_genus),
        ("anthro_type",),
        families=_ANTHRO,
        suggestions=tuple(GENUS_STAGES),
        group="Who",
    ),
    Field("alien_genus", "Genus", optional(fields.one_line), families=_ALIEN, group=None, gives_way=True),
    Field("vocation", "Vocation", _vocation, ("class",), group="Who"),
    number("level", "Level", 1, 1_000_000, "lvl", group="Who", read_exported=whole(1, 2**40)),
    *common_fields.AGES,
    number(
        "hps",
        "HPS",
        -10_000_000,
        MOST_HPM,
        *_HPS_NAMES,
        out_of="hpm",
        group="Scores",
        read_exported=any_whole,
    ),
    number("hpm", "HPM", 0, MOST_HPM, *_HPM_NAMES, group="Scores", read_exported=_GROWN_HPM),
    *map(_attribute, ATTRIBUTES),
    Field("stages", "Stages", optional(_stages), ("life_stages",), families=_ALIEN),
    Field("lifespan", "Life span (or “roll”)", _lifespan, ("life_span",), families=_ALIEN, rollable=True),
    *stage_columns.FIELDS,
    Field("age_unit", "Age unit", _age_unit, ("age_suffix",), get_args(AgeUnit), _ALIEN, or_notes=True),
    number("exps", "EXPS", 0, 10**12, "experience", "xp", read_exported=_GROWN),
    number("int_prime", "INT prime", 1, 4, families=_ROBOT),
    number("control_bonus", "Control bonus", 0, MOST_ATTRIBUTE, families=_ROBOT, read_exported=_GROWN),
    number("malfunctions", "Malfunctions", 0, MOST_ATTRIBUTE, families=_ROBOT, read_exported=_GROWN),
    Field("peripherals", "Peripherals", _peripherals, families=_ROBOT),
    *fight_fields.FIELDS,
    yes_or_no("free_will", "Free will", "robot"),
    yes_or_no("stunned", "Stunned", "anthro"),
    yes_or_no("stable", "Stable", "anthro"),
    *common_fields.OTHERS,
)
FIELDS = fields.by_spelling(_ALL)
_COPIED = (
    "family", "genus", "vocation", "level", "hps", "hpm", "stages", "age_unit",
    "exps", "int_prime", "control_bonus", "malfunctions", "peripherals", "free_will", *fight_fields.COPIED,
)  # fmt: skip


def create(blank: Character, values: Values, context: Context) -> Persona:
    values = {key: value for key, value in values.items() if key != "mstr" or value is not None}
    family = values.get("family", "anthro")
    averages = {name.lower(): AVERAGE for name in ATTRIBUTES if name.lower() not in values}
    if family == "robot" and averages.pop("mstr", None):
        values = {"mstr": 0, **values}
    if averages:
        context.log(blank, Advised(f"takes the average, {AVERAGE}, for {listed(map(str.upper, averages))}"))
    values = {**averages, **values}

    if "hpm" not in values:
        if values.get("hps", 1) < 1:
            raise BadFields({"hps": f"{values['hps']} cannot stand for the maximum as well. Give hpm too."})
        values["hpm"] = values.get("hps") or _roll_hpm(blank, values["con"], context)
    values.setdefault("hps", values["hpm"])
    unformed = Persona(
        **asdict(blank), family=family, attributes=Attributes(0, 0, 0, 0, 0, 0, 0), hpm=1, hps=1
    )
    return override(unformed, values, context)


def _roll_hpm(who: Character, con: int, context: Context) -> int:
    if not 1 <= con <= 2_000:
        raise BadFields({"hpm": f"cannot be rolled from CON {con}. Give it."})
    return context.roll(who, "create", Dice(d(8, (con + 1) // 2).sides, con), "for HPM").total


def override(persona: Persona, values: Values, context: Context) -> Persona:
    if values.get("family", persona.family) != persona.family:
        persona = _as_family(persona, values["family"])
    _require_own_keys(persona, values)
    if "mstr" in values and values["mstr"] is None:
        if persona.family != "robot":
            raise BadFields({"mstr": "only a robot can do without it. Give a number."})
        persona, values = replace(persona, had_mstr=False), {**values, "mstr": 0}
    if "alien_genus" in values:  # which is any word, and says nothing of how she ages
        persona = replace(persona, genus=values["alien_genus"])
    if "age_unit" in values:  # her age keeps its number
        year = stages.year_of(persona)
        ages = {"age": in_units(persona.age, year), "calendar_age": in_units(persona.calendar_age, year)}
        values = {**{key: age for key, age in ages.items() if age is not None}, **values}
    if given_stages := stage_columns.stages_in(values):
        values = {**values, "stages": given_stages}
    elif "lifespan" in values and not (persona.stages and values["lifespan"] == persona.stages[-1] - 1):
        lifespan = (
            stages.roll_lifespan(persona, context) if values["lifespan"] == "roll" else values["lifespan"]
        )
        values = {**values, "stages": stages.roll_stages(persona, lifespan, context)}

    given = {name: values[name.lower()] for name in ATTRIBUTES if name.lower() in values}
    changed = replace(
        persona,
        attributes=replace(persona.attributes, **given),
        drained=tuple(
            one for one in persona.drained if values.get(one[0].lower()) in (None, persona.attributes[one[0]])
        ),
        **{key: values[key] for key in _COPIED if key in values},
    )
    changed = common_fields.with_common_values(changed, values, stages.year_of(changed))
    changed = cures.with_losses_capped(_with_possible_hps(changed, values))
    changed = fight_fields.with_own_figures(changed, values)
    changed = (
        _with_robots_numbers(changed, values) if changed.family == "robot" else _with_state(changed, values)
    )
    changed = replace(
        changed, death=common_fields.overridden_death(changed, values, fatal_number(changed), context.now)
    )
    if changed.family == "robot" and changed.hps <= 0 and not (persona.death or values.get("dead")):
        raise BadFields({"hps": "a working robot has 1 or more, since it malfunctions at 0. Hit it instead."})
    if changed.genus and changed.genus != persona.genus and changed.genus not in GENUS_STAGES:
        context.log(changed, Warned(f"does not age: the book has no ages for the genus {changed.genus}"))
    return changed


def _as_family(persona: Persona, family: Family) -> Persona:
    """Drop all that belonged to her old family."""
    kept = {key: getattr(persona, key) for key in Character.__struct_fields__}
    return Persona(
        **kept,
        family=family,
        attributes=persona.attributes,
        hpm=persona.hpm,
        hps=persona.hps,
        level=persona.level,
        exps=persona.exps,
        vocation=persona.vocation,
        own_figures=persona.own_figures,
    )


def _require_own_keys(persona: Persona, values: Values) -> None:
    faults = {
        key: f"is for {listed(family + 's' for family in FIELDS[key].families)} only, and the family here is "
        f"{persona.family}. Leave it out, or give the family."
        for key in values
        if FIELDS[key].families and persona.family not in FIELDS[key].families
    }
    if "lifespan" in values and values.get("stages"):
        faults["lifespan"] = "rolls the stages, which are also given. Keep one of the two."
    if faults:
        raise BadFields(faults)


def _with_possible_hps(persona: Persona, values: Values) -> Persona:
    if values.get("hpm") == 0 and not values.get("dead"):
        raise BadFields({"hpm": "must be 1 or more for anyone alive."})
    if "hps" in values and persona.hps > persona.hpm:
        raise BadFields(
            {"hps": f"{persona.hps} is above the HPM of {persona.hpm}. Raise hpm too, or give less."}
        )
    return replace(persona, hps=min(persona.hps, persona.hpm))


def _with_state(persona: Persona, values: Values) -> Persona:
    if values.get("stunned"):
        if persona.hps < 1:
            raise BadFields({"stunned": "takes 1 HPS or more. Set hps too."})
        persona = replace(
            persona, stunned_for=persona.stunned_for or 0, scene_left=persona.scene_left or SCENE_LENGTH
        )
    elif "stunned" in values:
        persona = replace(persona, stunned_for=None)
    if values.get("stable"):
        if persona.hps >= 0:
            raise BadFields({"stable": "is for someone below 0 HPS. Set hps too."})
        persona = replace(persona, stable_for=persona.stable_for or 0)
    elif "stable" in values:
        persona = replace(persona, stable_for=None)
    return with_fitting_counts(persona)


def _with_robots_numbers(robot: Persona, values: Values) -> Persona:
    if "exps" in values and "level" not in values:
        robot = replace(robot, level=max(robot.level, robots.level_for(robot.exps)))
    elif "level" in values and "exps" not in values and robots.level_for(robot.exps) != robot.level:
        robot = replace(robot, exps=robots.first_exps_of(robot.level))
    if "control_factor" in values:
        robot = fight_fields.with_own_control_factor(robot, values["control_factor"])
    # The referee may bring back a robot that lost its MSTR as one that does without.
    had_mstr = robot.attributes.MSTR != 0 or (robot.had_mstr and values.get("dead") is not False)
    robot = replace(robot, had_mstr=had_mstr)
    restarted = replace(robot, hps=robot.hpm)
    mended = robot.hps == 0 and "hps" not in values and not fatal_number(restarted)
    return restarted if mended else robot


def values_of(persona: Persona) -> Values:
    alive = persona.death is None
    everything = {
        **common_fields.common_values(persona, stages.year_of(persona)),
        **{name.lower(): score for name, score in asdict(persona.attributes).items()},
        **{key: getattr(persona, key) for key in _COPIED},
        **fight_fields.own_figures(persona),
        "alien_genus": persona.genus,
        "stunned": alive and persona.stunned_for is not None,
        "stable": alive and persona.stable_for is not None,
    }
    own = (field.key for field in _ALL if not field.families or persona.family in field.families)
    return {key: everything[key] for key in own if key in everything}
