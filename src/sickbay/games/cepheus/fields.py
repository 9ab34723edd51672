"""A Cepheus character as keys and values: making her, overriding her, and writing her out."""

import re

from msgspec.structs import asdict, replace

from sickbay.gamekit import (
    AGES,
    DAY,
    YEAR,
    Advised,
    BadFields,
    Character,
    Context,
    Field,
    Keys,
    Malformed,
    Noted,
    Values,
    Warned,
    listed,
    marked_scores,
    optional,
    picked,
    quoted,
    whole,
    yes_or_no,
)
from sickbay.games.cepheus import ageing
from sickbay.games.cepheus.attacks import COVER, read_cover
from sickbay.games.cepheus.checks import read_skills, skills_like
from sickbay.games.cepheus.healing import FULL_FIRST_AID
from sickbay.games.cepheus.person import (
    CHARACTERISTICS,
    FULL_NAMES,
    MOST_SCORE,
    PHYSICAL,
    Person,
    is_unconscious,
    maximums,
    scores,
    with_scores,
)

AVERAGE = 7
_HIGHEST_LONE_MARK = 20  # a later letter by itself, such as X or N, is likelier to mean that nobody knows
_FIRST_AID = {"none": None, "full": 0, "late": FULL_FIRST_AID + 1}
_COPIED = ("skills", "cover", "hospital", "care", "fatigued", "stims")


def _score(text: str) -> int:
    marked = marked_scores(text, _HIGHEST_LONE_MARK) if len(text) == 1 else None
    return marked[0] if marked else whole(0, MOST_SCORE)(text)


def _profile(text: str) -> tuple[int, ...]:
    """Six marks, and perhaps a seventh for psionics. (Character Creation: The Universal Persona Profile.)"""
    if not re.fullmatch(r"\w{6}(?:[-–]\w)?", text) or not (marked := marked_scores(text[:6])):
        raise Malformed(f"{quoted(text)} is not a UPP. Give six marks, kept as text, as in 786A9A.")
    return marked


def _care(text: str) -> int | None:
    level = re.sub(r"^medic(ine)?[- ]?", "", text.casefold())
    return None if level in ("", "no", "none", "off", "-") else whole(0, 20)(level)


def _score_field(name: str) -> Field:
    key, aliases = name.lower(), (FULL_NAMES[name], *["social"] * (name == "SOC"))
    return Field(key, name, _score, aliases, rollable=True, out_of=f"{key}_max", group="Scores")


def _maximum_field(name: str) -> Field:
    key, full = name.lower(), FULL_NAMES[name]
    return Field(
        f"{key}_max", f"{name} maximum", _score, (f"max_{key}", f"{full}_max", f"max_{full}"), rollable=True
    )


OWN_FIELDS = (
    *map(_score_field, CHARACTERISTICS),
    *map(_maximum_field, CHARACTERISTICS),
    Field("upp", "UPP", _profile, stands_for=tuple(map(str.lower, CHARACTERISTICS)), group=None),
    Field(
        "skills",
        "Skills",
        read_skills,
        ("skill",),
        group="Who",
        example="Slug Rifle-2, Medicine-1",
        words=True,
    ),
    *AGES,
    Field("cover", "Cover, per cent", read_cover, group="Position", example="50", or_notes=True),
    yes_or_no("hospital", "In a hospital or sickbay", group="Care"),
    Field("care", "Her doctor's Medicine", _care, group="Care"),
    yes_or_no("anagathics", "Anagathics", group="Care"),
    Field("anagathic_years", "Years on anagathics", optional(whole(0, 10**9)), group="State"),
    yes_or_no("fatigued", "Fatigued"),
    Field("stims", "Stims since she slept", whole(0, 10**6), group="State"),
    yes_or_no("unconscious", "Unconscious"),
    picked("first_aid", "First aid that can help", tuple(_FIRST_AID), group="State", or_notes=True),
)


def _with_profile(values: Values, before: Person | None) -> Values:
    """A UPP gives the maximums, and the scores too where they are not given beside it."""
    marks = dict(zip(CHARACTERISTICS, values.get("upp", ()), strict=False))
    most = {f"{name.lower()}_max": mark for name, mark in marks.items()}
    now = {name.lower(): _as_hurt(before, name, mark) if before else mark for name, mark in marks.items()}
    return now | most | values


def _as_hurt(person: Person, name: str, maximum: int) -> int:
    """To correct a UPP heals no wound, and neither fells nor wakes her."""
    score, damage = scores(person)[name], maximums(person)[name] - scores(person)[name]
    return min(maximum, max(1, maximum - damage)) if score or not damage else 0


def _first_aid(person: Person) -> str:
    return "none" if person.hurt_for is None else "late" if person.hurt_for > FULL_FIRST_AID else "full"


def _with_characteristics(person: Person, values: Values) -> Person:
    before = maximums(person)
    most = {name: values.get(f"{name.lower()}_max", before[name]) for name in CHARACTERISTICS}
    now = {name: values[name.lower()] for name in CHARACTERISTICS if name.lower() in values}
    if faults := {
        name.lower(): f"{score} is above its maximum of {most[name]}. Raise that too, or give less."
        for name, score in now.items()
        if score > most[name]
    }:
        raise BadFields(faults)
    drained = tuple(one for one in person.drained if most[one[0]] == before[one[0]])
    return replace(with_scores(person, now, most), drained=drained)


def _with_state(before: Person, person: Person, values: Values) -> Person:
    """Wounds that the referee sets are fresh ones."""
    if sum(person.body_max) - sum(person.body) > sum(before.body_max) - sum(before.body):
        person = replace(person, hurt_for=0, woken=False)
    if values.get("first_aid", _first_aid(person)) != _first_aid(person):
        person = replace(person, hurt_for=_FIRST_AID[values["first_aid"]])
    if values.get("unconscious", is_unconscious(person)) != is_unconscious(person):
        is_out = values["unconscious"]
        person = replace(person, knocked_out=is_out and person.body.count(0) < 2, woken=not is_out)
    return replace(person, in_crisis=person.in_crisis and 0 in maximums(person).values())


def _with_anagathics(person: Person, values: Values, context: Context) -> Person:
    """To stop them is to roll on the ageing table at once. (Character Creation: Anagathics.)"""
    years, was_taking = values.get("anagathic_years"), person.anagathics_for is not None
    if values.get("anagathics", was_taking or years is not None):
        is_as_it_was = years in (None, (person.anagathics_for or 0) // YEAR)
        return replace(
            person, anagathics_for=person.anagathics_for or 0 if is_as_it_was else (years or 0) * YEAR
        )
    person = replace(person, anagathics_for=None)
    if not was_taking or person.age is None or person.death:
        return person
    context.log(person, Noted, "stops her anagathics, and feels the shock")
    return ageing.make_the_roll(person, context)


class CepheusKeys(Keys[Person]):
    def create(self, blank: Character, values: Values, context: Context) -> Person:
        values, keys = _with_profile(values, None), [name.lower() for name in CHARACTERISTICS]
        if left_out := [key.upper() for key in keys if key not in values and f"{key}_max" not in values]:
            context.log(blank, Advised, f"takes the average, {AVERAGE}, for {listed(left_out)}")
        for key in keys:
            if values.get(key) == 0 and f"{key}_max" not in values and key.upper() in PHYSICAL:
                raise BadFields({key: f"0 cannot stand for the maximum as well. Write it like 0/{AVERAGE}."})
            values.setdefault(f"{key}_max", values.get(key, AVERAGE))
            values.setdefault(key, values[f"{key}_max"])
        unformed = Person(
            **asdict(blank), body=(1, 1, 1), body_max=(1, 1, 1), mind=(1, 1, 1), mind_max=(1, 1, 1)
        )
        return self.override(unformed, values, context)

    def override(self, person: Person, values: Values, context: Context) -> Person:
        values = _with_profile(values, person)
        for name, _ in values.get("skills", ()):
            if name not in dict(person.skills) and (meant := skills_like(name)):
                context.log(
                    person, Warned, f"has {name}, which no rule reads. It may be {listed(meant, 'or')}"
                )
        changed = replace(
            _with_characteristics(person, values), **{key: values[key] for key in _COPIED if key in values}
        )
        return _with_anagathics(_with_state(person, changed, values), values, context)

    def values(self, person: Person) -> Values:
        return {
            **{name.lower(): score for name, score in scores(person).items()},
            **{f"{name.lower()}_max": most for name, most in maximums(person).items()},
            **{key: getattr(person, key) for key in _COPIED},
            "skills": tuple(f"{name}-{level}" for name, level in person.skills),
            "anagathics": person.anagathics_for is not None,
            "anagathic_years": None if person.anagathics_for is None else person.anagathics_for // YEAR,
            "unconscious": is_unconscious(person) and not person.death,
            "first_aid": _first_aid(person),
        }

    def values_for_a_copy(self, person: Person) -> Values:
        """Each maximum goes under its characteristic's own key, so that `str=9` gives a copy both."""
        drained, most = dict(person.drained), maximums(person)
        whole_again = {name.lower(): most[name] + drained.get(name, 0) for name in CHARACTERISTICS}
        lifted = {key: max(1, score) for key, score in whole_again.items() if key.upper() in PHYSICAL}
        return whole_again | lifted | {"skills": self.values(person)["skills"]}

    def fatal_keys(self, person: Person) -> tuple[str, ...]:
        lost = [name.lower() for name, most in maximums(person).items() if not most and person.in_crisis]
        return tuple(f"{key}_max" for key in lost) or ("end",)

    def is_possible(self, person: Person) -> bool:
        most = maximums(person)
        return (
            all(score <= most[name] for name, score in scores(person).items())
            and all(name in most and 0 < most[name] + points <= MOST_SCORE for name, points in person.drained)
            and person.cover in COVER
            and max(person.active_for, person.rested_for) < DAY
            and min(person.stims, person.care or 0) >= 0
        )

    def document(self, person: Person) -> Values:
        return {
            "attributes": scores(person),
            "base_attributes": scores(person),
            "maximums": maximums(person),
            **{key: getattr(person, key) for key in ("cover", "hospital", "care", "fatigued")},
            "skills": dict(person.skills),
            "anagathics": person.anagathics_for is not None,
        }

    def figures(self, person: Person) -> dict[str, object]:
        return {"age": None if person.age is None else person.age // YEAR, **shown_scores(person)}


def shown_scores(person: Person) -> dict[str, str]:
    most = maximums(person)
    return {
        name: f"{now}/{most[name]}" if now < most[name] else str(now) for name, now in scores(person).items()
    }
