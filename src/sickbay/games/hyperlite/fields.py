"""A Hyperlite character as keys and values: making her, overriding her, and writing her out."""

import re
from collections.abc import Callable

from msgspec.structs import asdict, replace

from sickbay.gamekit import (
    AGES,
    SCENE_LENGTH,
    Advised,
    BadFields,
    Character,
    Context,
    Field,
    Keys,
    Malformed,
    Values,
    listed,
    marked_scores,
    optional,
    quoted,
    whole,
    yes_or_no,
)
from sickbay.games.hyperlite import sheet
from sickbay.games.hyperlite.adventurer import (
    ABILITIES,
    FIRST_TEST_AGE,
    FULL_NAMES,
    MOST_ABILITY,
    OTHER_NAMES,
    Adventurer,
    before_her_losses,
    is_possible,
    maximums,
    scores,
)
from sickbay.games.hyperlite.ageing import TERM
from sickbay.games.hyperlite.healing import MOST_HOSPITAL_DICE

AVERAGE = 7
_KEYS = tuple(ability.lower() for ability in ABILITIES)
_COPIED = ("medic", "care", "hospital", "anagathics", "owed")
# A later letter, such as X or N, is likelier to mark a score that nobody knows.
_HIGHEST_MARK = 20


def _score(text: str) -> int:
    marked = marked_scores(text, _HIGHEST_MARK) if len(text) == 1 else None
    return marked[0] if marked else whole(0, MOST_ABILITY)(text)


def _profile(text: str) -> tuple[int, ...]:
    """A UPP: STR, AGI, END and INT as a digit each. Hyperlite has no use for the two that may follow."""
    is_whole = re.fullmatch(".{4}(?:[0-9A-Z]{2}(?:-?[0-9A-Z])?)?", text.upper())
    if not is_whole or not (scores := marked_scores(text[:4], _HIGHEST_MARK)):
        raise Malformed(
            f"{quoted(text)} is not a UPP. Give a digit for each score, kept as text, as in 4A9B65."
        )
    return scores


def _level(highest: int) -> Callable[[str], int]:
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


OWN_FIELDS = (
    *map(_score_field, ABILITIES),
    *map(_maximum_field, ABILITIES),
    Field("upp", "UPP", _profile, stands_for=tuple(_KEYS), group=None),
    Field("medic", "Medic skill", _level(MOST_ABILITY), ("medic_skill",), rollable=True, group="Who"),
    *AGES,
    Field("care", "Tending medic's level", _level(MOST_ABILITY), group="Care"),
    Field("hospital", "Hospital dice (0–6)", _level(MOST_HOSPITAL_DICE), group="Care"),
    yes_or_no("anagathics", "Anagathics", group="Care"),
    Field("owed", "Ages owed", lambda text: optional(_owed)(text) or ()),
    yes_or_no("in_scene", "Hit in this scene"),
    yes_or_no("rescued", "Rescued in this scene"),
    yes_or_no("near_death", "Saved from dying in this scene"),
)


def create(blank: Character, values: Values, context: Context) -> Adventurer:
    values = _with_profile(values)
    if left_out := [key.upper() for key in _KEYS if key not in values and f"{key}_max" not in values]:
        context.log(blank, Advised, f"takes the average, {AVERAGE}, for {listed(left_out)}")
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
    changed = _with_abilities(adventurer, values)
    changed = replace(_with_scene(changed, values), **{key: values[key] for key in _COPIED if key in values})
    if (changed.care, changed.hospital) != (adventurer.care, adventurer.hospital):
        changed = replace(changed, cared_for=0)
    if changed.anagathics != adventurer.anagathics:
        changed = replace(changed, owing_for=0)
    if adventurer.body.count(0) > 1 >= changed.body.count(0):  # brought round
        changed = replace(changed, healing_for=0, cared_for=0)
    if adventurer.death and values.get("dead") is False:
        changed = replace(changed, dying_for=None)
    return changed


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
        drained=tuple(
            one for one in adventurer.drained if most[one[0].lower()] == maximums(adventurer)[one[0]]
        ),
    )


def _with_scene(adventurer: Adventurer, values: Values) -> Adventurer:
    saved = values.get("near_death", adventurer.saved)
    rescued = values.get("rescued", adventurer.rescued or bool(values.get("near_death")))
    if not values.get("in_scene", adventurer.scene_left is not None or saved or rescued):
        return replace(adventurer, scene_left=None, saved=False, rescued=False)
    return replace(adventurer, scene_left=adventurer.scene_left or SCENE_LENGTH, saved=saved, rescued=rescued)


def values_of(adventurer: Adventurer) -> Values:
    return {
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


class HyperliteKeys(Keys[Adventurer]):
    create = staticmethod(create)
    override = staticmethod(override)
    values = staticmethod(values_of)
    is_possible = staticmethod(is_possible)
    document = staticmethod(sheet.document)
    figures = staticmethod(sheet.figures)

    def values_for_a_copy(self, adventurer: Adventurer) -> Values:
        """Each maximum goes under its ability's own key, so that `str=9` gives a copy both."""
        values = super().values_for_a_copy(before_her_losses(adventurer))
        return {key.removesuffix("_max"): value for key, value in values.items() if key != "owed"}

    def fatal_keys(self, adventurer: Adventurer) -> tuple[str, ...]:
        return "str", "str_max"
