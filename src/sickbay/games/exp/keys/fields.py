"""A persona as keys and values: making her, overriding her, and writing her out."""

import re
from collections.abc import Mapping
from typing import get_args

from msgspec.structs import asdict, replace

from sickbay.core import fields
from sickbay.core.character import in_units
from sickbay.core.common_fields import age_in_seconds, every_field
from sickbay.core.fields import any_whole
from sickbay.gamekit import (
    AGES,
    SCENE_LENGTH,
    SECONDS_IN,
    Advised,
    BadFields,
    Character,
    Context,
    Dice,
    Field,
    Keys,
    Malformed,
    OverLimit,
    Values,
    Warned,
    d,
    listed,
    number,
    one_of,
    optional,
    quoted,
    whole,
    yes_or_no,
)
from sickbay.games.exp import sheet
from sickbay.games.exp.experience import ROBOTS, disagreement
from sickbay.games.exp.health import cures
from sickbay.games.exp.keys import decay_words, fight_fields, stage_columns
from sickbay.games.exp.persona import (
    MOST_ATTRIBUTE,
    MOST_GROWN_HPM,
    MOST_HPM,
    AgeUnit,
    Attributes,
    Family,
    Persona,
    before_her_losses,
    fatal_number,
    fatal_scores,
    is_possible,
    scores,
)
from sickbay.games.exp.rules import rules_of
from sickbay.games.exp.tables import ATTRIBUTES, GENUS_STAGES, OTHER_NAMES
from sickbay.games.exp.time import stages

AVERAGE = 10
MOST_PERIPHERALS = 100
_LONGEST_LIFE = 10**9
_OTHER_GENERA = {"psh": "purestrain", "pure strain": "purestrain", "insectiod": "insectoid"}
_OTHER_VOCATIONS = {"vet": "veterinarian", "alien": "", "robot": "", "none": ""}
_HPM_NAMES = ("hps_max", "max_hps", "hp_max", "max_hp", "hit_points_max", "max_hit_points", "hps_maximum")
_HPS_NAMES = ("hp", "hit_points", "hitpoints", "hps_total", "current_hps", "current_hp")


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


def _percentage(text: str) -> int:
    return whole(0, 100)(text.removesuffix("%").strip() or "0")


def _attribute(name: str) -> Field:
    key, others = name.lower(), OTHER_NAMES[name]
    field = number(
        key, name, -MOST_ATTRIBUTE, MOST_ATTRIBUTE, *others, group="Scores", read_exported=any_whole
    )
    return replace(field, read=optional(field.read)) if name == "MSTR" else field  # a robot may have none


_ANTHRO, _ALIEN, _ROBOT = ("anthro",), ("alien",), ("robot",)
_GROWN, _GROWN_HPM = whole(0, fields.MOST_EXPORTED), whole(0, MOST_GROWN_HPM)
OWN_FIELDS = (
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
    number("level", "Level", 1, 1_000_000, "lvl", group="Who", read_exported=whole(1, fields.MOST_EXPORTED)),
    *AGES,
    number(
        "hps",
        "HPS",
        -10_000_000,
        MOST_HPM,
        *_HPS_NAMES,
        out_of="hpm",
        group="Scores",
        read_exported=whole(-fields.MOST_EXPORTED, fields.MOST_EXPORTED),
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
    Field(
        "decay_table",
        "Decay table",
        decay_words.read_table,
        ("demolition_table",),
        families=_ROBOT,
        group=None,
        gives_way=True,
    ),
    *fight_fields.FIELDS,
    Field("cover", "Cover, per cent", _percentage, group="Position", example="50", or_notes=True),
    Field("concealment", "Concealment, per cent", _percentage, group="Position", example="50", or_notes=True),
    yes_or_no("free_will", "Free will", "robot"),
    yes_or_no("stunned", "Stunned", "anthro"),
    yes_or_no("stable", "Stable", "anthro"),
)
FIELDS = every_field(OWN_FIELDS)
_COPIED = (
    "family", "genus", "vocation", "level", "hps", "hpm", "stages", "age_unit",
    "exps", "int_prime", "control_bonus", "malfunctions", "peripherals", "free_will", "decay_table",
    "cover", "concealment", *fight_fields.COPIED,
)  # fmt: skip
_EARNED = ("exps", "malfunctions", "control_bonus")


def create(blank: Character, values: Values, context: Context) -> Persona:
    values = {key: value for key, value in values.items() if key != "mstr" or value is not None}
    family = values.get("family", "anthro")
    averages = {name.lower(): AVERAGE for name in ATTRIBUTES if name.lower() not in values}
    if family == "robot" and averages.pop("mstr", None):
        values = {"mstr": 0, **values}
    if averages:
        context.log(blank, Advised, f"takes the average, {AVERAGE}, for {listed(map(str.upper, averages))}")
    values = {**averages, **values}

    if "hpm" not in values:
        if values.get("hps", 1) < 1:
            raise BadFields({"hps": f"{values['hps']} cannot stand for the maximum as well. Give hpm too."})
        values["hpm"] = values.get("hps") or _roll_hpm(blank, family, values["con"], context)
    values.setdefault("hps", values["hpm"])
    unformed = Persona(
        **asdict(blank), family=family, attributes=Attributes(0, 0, 0, 0, 0, 0, 0), hpm=1, hps=1
    )
    return override(unformed, values, context)


def _roll_hpm(who: Character, family: Family, con: int, context: Context) -> int:
    """An anthro has her CON, and a d8 for every two points of it. A medium alien has a d8 for each point.
    (Later book, Anthro Hit Points; Alien Hit Points.)

    A robot's goes by its series, which we are not told, so the anthro's stands as a guess.
    """
    if not 1 <= con <= 2_000:
        raise BadFields({"hpm": f"cannot be rolled from CON {con}. Give it."})
    dice = d(8, con) if family == "alien" else Dice(d(8, (con + 1) // 2).sides, con)
    hpm = context.roll(who, "create", dice, "for HPM").total
    if family == "robot":
        context.log(
            who,
            Warned,
            f"has an HPM of {hpm} as a guess, since a robot's depends on its series. Set the right one",
        )
    return hpm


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
        persona = _in_another_unit(persona, values)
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
        levels_by_damage=persona.levels_by_damage if values.get("level") in (None, persona.level) else 0,
        drained=tuple(
            one for one in persona.drained if values.get(one[0].lower()) in (None, scores(persona)[one[0]])
        ),
        lost_peripherals=persona.lost_peripherals
        if values.get("peripherals") in (None, persona.peripherals)
        else (),
        **{key: values[key] for key in _COPIED if key in values},
    )
    changed = cures.with_losses_capped(_with_possible_hps(changed, values))
    changed = fight_fields.with_own_figures(changed, values)
    if changed.decay_table != persona.decay_table:
        changed = replace(changed, decay=decay_words.kept_rolls(changed.decay_table)[changed.malfunctions :])
    changed = (
        _with_robots_numbers(changed, values) if changed.family == "robot" else _with_state(changed, values)
    )
    if changed.family == "robot" and changed.hps <= 0 and not (persona.death or values.get("dead")):
        raise BadFields({"hps": "a working robot has 1 or more, since it malfunctions at 0. Hit it instead."})
    if changed.genus and changed.genus != persona.genus and changed.genus not in GENUS_STAGES:
        context.log(changed, Warned, f"does not age: the book has no ages for the genus {changed.genus}")
    return changed


def _in_another_unit(persona: Persona, values: Values) -> Persona:
    old, new = stages.year_of(persona), SECONDS_IN[values["age_unit"]]
    ages = {key: getattr(persona, key) for key in ("age", "calendar_age") if key not in values}
    return replace(
        persona, **{key: age_in_seconds(key, in_units(age, old), new) for key, age in ages.items()}
    )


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
        combat_ratio=persona.combat_ratio,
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
    return persona


def _with_robots_numbers(robot: Persona, values: Values) -> Persona:
    if "exps" in values and "level" not in values:
        robot = replace(robot, level=max(robot.level, ROBOTS.level_for(robot.exps)))
    elif "level" in values and "exps" not in values and ROBOTS.level_for(robot.exps) != robot.level:
        robot = replace(robot, exps=ROBOTS.least_for(robot.level))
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
    return {
        **{name.lower(): score for name, score in asdict(persona.attributes).items()},
        **{key: getattr(persona, key) for key in _COPIED},
        **fight_fields.own_figures(persona),
        "alien_genus": persona.genus,
        "stunned": alive and persona.stunned_for is not None,
        "stable": alive and persona.stable_for is not None,
    }


class ExpKeys(Keys[Persona]):
    create = staticmethod(create)
    override = staticmethod(override)
    values = staticmethod(values_of)
    implied_values = staticmethod(fight_fields.present_figures)
    is_possible = staticmethod(is_possible)
    document = staticmethod(sheet.document)
    figures = staticmethod(sheet.figures)

    def doubt_after_set(self, persona: Persona, values: Values) -> str | None:
        return None if values.keys().isdisjoint(("level", "exps")) else disagreement(persona)

    def values_for_a_copy(self, persona: Persona) -> Values:
        values = super().values_for_a_copy(before_her_losses(persona))
        return {key: value for key, value in values.items() if key not in _EARNED}

    def own_words(self) -> Mapping[str, str]:
        return {"MSTR": "MND", "PSTR": "STR"} if rules_of(self.game).says_mnd_and_str else {}

    def fatal_keys(self, persona: Persona) -> tuple[str, ...]:
        return tuple(name.lower() for name in fatal_scores(persona))
