"""A Hyperlite character as keys and values: making her, overriding her, and writing her out."""

import re

from msgspec.structs import asdict, replace

from sickbay.core import common_fields, fields
from sickbay.core.character import SCENE_LENGTH, Character
from sickbay.core.context import Context
from sickbay.core.durations import YEAR
from sickbay.core.errors import BadFields, Malformed
from sickbay.core.events import Advised
from sickbay.core.fields import Field, Values, optional, whole, yes_or_no
from sickbay.core.words import listed, quoted
from sickbay.hyperlite.adventurer import (
    ABILITIES,
    FIRST_TEST_AGE,
    FULL_NAMES,
    MOST_ABILITY,
    OTHER_NAMES,
    Adventurer,
    fatal_number,
    maximums,
    scores,
    with_fitting_count,
)
from sickbay.hyperlite.ageing import TERM
from sickbay.hyperlite.healing import MOST_HOSPITAL_DICE

AVERAGE = 7
_KEYS = tuple(ability.lower() for ability in ABILITIES)
_COPIED = ("medic", "care", "hospital", "anagathics", "owed")
# Traveller's digits, in which one mark is one score. It skips I, which looks like 1. We stop at 20,
# since a later letter, such as X or N, is likelier to mark a score that nobody knows.
_DIGITS = "0123456789ABCDEFGHJKL"


def _score(text: str) -> int:
    is_letter = len(text) == 1 and text.upper() in _DIGITS
    return _DIGITS.index(text.upper()) if is_letter else whole(0, MOST_ABILITY)(text)


def _profile(text: str) -> tuple[int, ...]:
    """A UPP: STR, AGI, END and INT as a digit each. Hyperlite has no use for the two that may follow."""
    if not re.fullmatch(f"[{_DIGITS}]{{4}}(?:[0-9A-Z]{{2}}(?:-?[0-9A-Z])?)?", text.upper()):
        raise Malformed(
            f"{quoted(text)} is not a UPP. Give a digit for each score, kept as text, as in 4A9B65."
        )
    return tuple(map(_score, text[:4]))


def _level(highest: int) -> fields.Reader:
    """A skill or standard of care, as `2`, `Medic-2` or `no`."""

    def read(text: str) -> int:
        number = re.sub(r"^medic[- ]?", "", text.casefold())
        return 0 if number in ("", "no", "none", "off") else int(whole(0, highest)(number))

    return read


def _owed(text: str) -> tuple[tuple[int, int], ...]:
    runs = []
    for part in text.split(","):
        match = re.fullmatch(r"\s*([0-9]{1,9})(?: to ([0-9]{1,9}))?\s*", part)
        first, last = (int(match[1]), int(match[2] or match[1])) if match else (0, 0)
        if not FIRST_TEST_AGE <= first <= last or (first - FIRST_TEST_AGE) % TERM or (last - first) % TERM:
            raise Malformed(f"{quoted(text)} does not list ages for tests. Write it like 34, 42 to 50.")
        runs.append((first, (last - first) // TERM + 1))
    return tuple(runs)


def _score_field(ability: str) -> Field:
    key, aliases = ability.lower(), (FULL_NAMES[ability], *OTHER_NAMES[ability])
    return Field(key, ability, _score, aliases, rollable=True, out_of=f"{key}_max", group="Scores")


def _maximum_field(ability: str) -> Field:
    key, *others = names = (ability.lower(), FULL_NAMES[ability], *OTHER_NAMES[ability])
    aliases = (*(f"max_{name}" for name in names), *(f"{name}_max" for name in others), f"{key}_maximum")
    return Field(f"{key}_max", f"{ability} maximum", _score, aliases, rollable=True)


_ALL = (
    common_fields.NAME,
    *map(_score_field, ABILITIES),
    *map(_maximum_field, ABILITIES),
    Field("upp", "UPP", _profile, group=None),
    Field("medic", "Medic skill", _level(MOST_ABILITY), ("medic_skill",), rollable=True, group="Who"),
    *common_fields.AGES,
    Field("care", "Tending medic's level", _level(MOST_ABILITY), group="Care"),
    Field("hospital", "Hospital dice (0–6)", _level(MOST_HOSPITAL_DICE), group="Care"),
    yes_or_no("anagathics", "Anagathics", group="Care"),
    Field("owed", "Ages owed", lambda text: optional(_owed)(text) or ()),
    yes_or_no("in_scene", "Hit in this scene"),
    yes_or_no("rescued", "Rescued in this scene"),
    yes_or_no("near_death", "Saved from dying in this scene"),
    *common_fields.OTHERS,
)
FIELDS = fields.by_spelling(_ALL)


def create(blank: Character, values: Values, context: Context) -> Adventurer:
    values = _with_profile(values)
    if left_out := [key.upper() for key in _KEYS if key not in values and f"{key}_max" not in values]:
        context.log(blank, Advised(f"takes the average, {AVERAGE}, for {listed(left_out)}"))
    for key in _KEYS:
        values.setdefault(key, values.get(f"{key}_max", AVERAGE))
        values.setdefault(f"{key}_max", values[key])
    return override(
        Adventurer(**asdict(blank), body=(1, 1, 1), body_max=(1, 1, 1), wits=1, wits_max=1), values, context
    )


def _with_profile(values: Values) -> Values:
    """A UPP gives the maximums, and the scores too where they are not given beside it."""
    profile = dict(zip(_KEYS, values.get("upp", ()), strict=False))
    return {**profile, **{f"{key}_max": score for key, score in profile.items()}, **values}


def override(adventurer: Adventurer, values: Values, context: Context) -> Adventurer:
    values = _with_profile(values)
    changed = common_fields.with_common_values(_with_abilities(adventurer, values), values, YEAR)
    changed = replace(_with_scene(changed, values), **{key: values[key] for key in _COPIED if key in values})
    if (changed.care, changed.hospital) != (adventurer.care, adventurer.hospital):
        changed = replace(changed, cared_for=0)
    if changed.anagathics != adventurer.anagathics:
        changed = replace(changed, owing_for=0)
    if adventurer.body.count(0) > 1 >= changed.body.count(0):  # brought round
        changed = replace(changed, healing_for=0, cared_for=0)
    if adventurer.death and values.get("dead") is False:
        changed = replace(changed, dying_for=None)
    changed = with_fitting_count(changed)
    return replace(
        changed, death=common_fields.overridden_death(changed, values, fatal_number(changed), context.now)
    )


def _with_abilities(adventurer: Adventurer, values: Values) -> Adventurer:
    most = {key: values.get(f"{key}_max", maximums(adventurer)[key.upper()]) for key in _KEYS}
    now = {key: values.get(key, min(most[key], scores(adventurer)[key.upper()])) for key in _KEYS}
    if faults := {
        key: f"{now[key]} is above the maximum of {most[key]}. Raise {key}_max too, or give less."
        for key in _KEYS
        if now[key] > most[key]
    }:
        raise BadFields(faults)
    return replace(
        adventurer,
        body=(now["str"], now["agi"], now["end"]),
        body_max=(most["str"], most["agi"], most["end"]),
        wits=now["int"],
        wits_max=most["int"],
    )


def _with_scene(adventurer: Adventurer, values: Values) -> Adventurer:
    saved = values.get("near_death", adventurer.saved)
    rescued = values.get("rescued", adventurer.rescued or bool(values.get("near_death")))
    if not values.get("in_scene", adventurer.scene_left is not None or saved or rescued):
        return replace(adventurer, scene_left=None, saved=False, rescued=False)
    return replace(adventurer, scene_left=adventurer.scene_left or SCENE_LENGTH, saved=saved, rescued=rescued)


def values_of(adventurer: Adventurer) -> Values:
    everything = {
        **common_fields.common_values(adventurer, YEAR),
        **{ability.lower(): score for ability, score in scores(adventurer).items()},
        **{f"{ability.lower()}_max": maximum for ability, maximum in maximums(adventurer).items()},
        **{key: getattr(adventurer, key) for key in _COPIED},
        "owed": tuple(
            f"{first} to {first + TERM * (number - 1)}" if number > 1 else first
            for first, number in adventurer.owed
        ),
        "in_scene": adventurer.scene_left is not None,
        "rescued": adventurer.rescued,
        "near_death": adventurer.saved,
    }
    return {field.key: everything[field.key] for field in _ALL if field.key in everything}
