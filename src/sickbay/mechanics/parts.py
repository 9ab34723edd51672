"""The keys that effects and weapons are made of, and how each is read."""

import re
from collections.abc import Callable, Iterable, Mapping
from functools import lru_cache
from typing import Literal, get_args

from msgspec import Struct
from msgspec.structs import replace

from sickbay.core import limits
from sickbay.core.amounts import calculated, parse_dice
from sickbay.core.character import Character
from sickbay.core.dice import Dice
from sickbay.core.durations import Duration, parse_duration
from sickbay.core.errors import BadFields, Malformed
from sickbay.core.fields import (
    Field,
    Pairs,
    Values,
    by_spelling,
    flag,
    key_form,
    one_line,
    picked,
    read_fields,
    whole,
)
from sickbay.core.game import Game
from sickbay.core.weapon import Kind as WeaponKind
from sickbay.core.words import fold, listed, quoted, with_plain_minus

Kind = Literal["effect", "weapon"]
SCENE, ONCE = "scene", "once"
LINKS = ("then", "also", "effect")  # the parts that name another effect
_MOST_TYPES = 20


class Shift(Struct, frozen=True):
    dice: Dice
    sign: int  # 0 raises the score to that figure


def _lasting(text: str) -> Duration | str:
    return SCENE if fold(text) == SCENE else parse_duration(text, sums_first=False)


def _interval(text: str) -> int | str:
    if fold(text) == ONCE:
        return ONCE
    duration = parse_duration(text if re.search(r"\d", text) else f"1 {text}", sums_first=False)
    if duration.rolled or not duration.seconds:
        raise Malformed(f"{quoted(text)} is no interval. Give a fixed time such as 1u or 10min, or once.")
    return duration.seconds


def _ratio(text: str) -> tuple[int, int]:
    from fractions import Fraction

    spelled = {"½": "1/2", "¼": "1/4", "¾": "3/4"}.get(text, text.lstrip("x×*"))
    if not re.fullmatch(r"\d{1,3}(/[1-9]\d{0,2})?|\d{0,3}\.\d{1,3}", spelled):
        raise Malformed(f"{quoted(text)} is not a multiplier. Give one such as 2, 1/2 or 0, below 1,000.")
    return Fraction(spelled).as_integer_ratio()


def _types(text: str) -> tuple[str, ...]:
    types = tuple(dict.fromkeys(filter(None, (fold(one_line(one)) for one in re.split("[,;]", text)))))
    if len(types) > _MOST_TYPES:
        raise Malformed(f"names over {_MOST_TYPES} types. Give fewer.")
    return types


def _signed(text: str) -> Shift:
    text = with_plain_minus(text)
    if text[:1] not in ("+", "-"):
        raise Malformed(f"{quoted(text)} does not say which way to shift it. Write +{text} or -{text}.")
    return Shift(parse_dice(text[1:]), 1 if text[0] == "+" else -1)


def _signed_or_raised(text: str) -> Shift:
    return Shift(parse_dice(text), 0) if text[:1].isdigit() else _signed(text)


def _attacks(text: str) -> tuple[int, int]:
    """So many attacks, in every so many units."""
    few, (above, slash, below) = whole(1, limits.ATTACKS), text.replace("½", "1/2").partition("/")
    if slash and above.strip() != "1":
        raise Malformed(f"{quoted(text)} is not a rate. Give a whole number, or one such as 1/2.")
    return few(above.strip()), few(below.strip()) if slash else 1


def _switch(key: str, label: str, *aliases: str) -> Field:
    return Field(key, label, flag, aliases, choices=("no", "yes"))


_DAMAGE, _TYPE = Field("damage", "Damage", parse_dice, ("dmg",)), Field("type", "Type", one_line)
_EFFECTS = (
    Field("for", "Lasts for", _lasting, ("duration",)),
    _DAMAGE,
    Field("heal", "Heals", parse_dice, ("heals", "healing")),
    Field("every", "Every", _interval),
    _TYPE,
    Field("absorbs", "Absorbs", parse_dice, ("absorb",)),
    Field("armour", "Armour", parse_dice, ("armor",)),
    Field("times", "Multiplies by", _ratio),
    Field("against", "Only against", _types),
    Field("except", "Except against", _types),
    Field("then", "Then", str),
    Field("also", "Also", str),
    Field("cures", "Cures", _types),
    _switch("secret", "Secret"),
)
_EFFECTS_OF_SOME_GAMES = {
    "out": (_switch("out", "Cannot act"),),
    "rest": (Field("rest", "Natural healing ×", whole(0, 100)),),
    "shock": (Field("shock", "Shock rolls", flag, choices=("on", "off")),),
    "def": (Field("def", "Defence Rating", _signed_or_raised, ("ar",)),),
    "attack": (Field("attack", "Attack rolls", _signed),),
    "save": (
        Field("save", "Save on", str),
        Field("intensity", "Intensity", parse_dice),
        _switch("half", "Half on a save"),
    ),
}
_WEAPONS = (
    _DAMAGE,
    _TYPE,
    picked("kind", "Kind", get_args(WeaponKind)),
    Field("attacks", "Attacks", _attacks),
    Field("effect", "Effect on a hit", str),
)
_WEAPONS_OF_SOME_GAMES = by_spelling((
    Field("accuracy", "Accuracy", whole(-10_000, 10_000)),
    Field("needs", "Needs", whole(-100, 100)),
    _switch("burst", "Full automatic"),
    _switch("launched", "Launched"),
    _switch("aerosol", "Aerosol"),
    Field("skilled", "Skilled", flag, choices=("yes", "no")),
    Field("force", "Adds Force", flag, choices=("yes", "no")),
))  # fmt: skip


@lru_cache(maxsize=32)
def fields_of(game: Game[Character], kind: Kind) -> Mapping[str, Field]:
    if kind == "weapon":
        return by_spelling((*_WEAPONS, *(_WEAPONS_OF_SOME_GAMES[key] for key in game.weapon_parts)))
    shifts = (game.fields[key] for key in game.shiftable)
    return by_spelling((
        *_EFFECTS,
        *(field for key in game.effect_parts for field in _EFFECTS_OF_SOME_GAMES[key]),
        *(replace(field, read=_signed, rollable=False) for field in shifts),
    ))  # fmt: skip


def key_of(game: Game[Character], kind: Kind, typed: str, numbers: Pairs = ()) -> str:
    fields, key = fields_of(game, kind), key_form(typed)
    if key not in fields and key not in dict(numbers):
        known = listed((*dict(numbers), *dict.fromkeys(field.key for field in fields.values())))
        raise BadFields({quoted(typed): f"no {kind} in {game.title} has such a key. The keys are {known}."})
    return fields[key].key if key in fields else key


@lru_cache(maxsize=512)
def read_parts(game: Game[Character], kind: Kind, parts: Pairs) -> Values:
    """The parts, once their braces are worked out. The result is shared, so it must not be changed."""
    values = read_fields(fields_of(game, kind), parts)
    if "damage" in values:
        game.require_usable(values["damage"], dict(parts)["damage"])
    if faults := _effects_faults(values) if kind == "effect" else _weapons_faults(values):
        raise BadFields(faults)
    if "save" in values:
        values["save"] = game.attribute(values["save"])
    return values


def _effects_faults(values: Values) -> dict[str, str]:
    """Parts that make no sense together, and so are more likely a slip than a wish."""

    def has(*keys: str) -> bool:
        return any(key in values for key in keys)

    protects = has("absorbs", "armour", "times")
    faults = {
        "heal": has("heal") and has("damage") and "cannot go with damage. Make them two effects.",
        "every": has("every") and not has("damage", "heal") and "needs damage or heal to go with it.",
        "against": has("against") and not protects and "needs absorbs, armour or times to go with it.",
        "except": has("except") and not protects and "needs absorbs, armour or times to go with it.",
        "then": has("then") and not has("for") and "follows when the time runs out. Say when, with for.",
        "save": has("save") and not has("intensity") and "needs an intensity, as in CON:12.",
        "half": values.get("half") and not (has("save") and has("damage")) and "needs a save and damage.",
    }
    return {key: fault for key, fault in faults.items() if fault}


def _weapons_faults(values: Values) -> dict[str, str]:
    is_area = values.get("kind") == "area"
    faults = {
        "launched": values.get("launched") and not is_area and "is for kind=area.",
        "aerosol": values.get("aerosol") and not is_area and "is for kind=area.",
        "burst": values.get("burst") and is_area and "cannot go with kind=area.",
    }
    return {key: fault for key, fault in faults.items() if fault}


def slip_in_type(game: Game[Character], typed: str, also_known: Iterable[str] = ()) -> str | None:
    """A warning for a type of damage that is nearly a known one."""
    words, known = game.types_in(typed), {*game.damage_types, *also_known}
    if not typed or not words.isdisjoint(known):
        return None
    from difflib import get_close_matches

    meant = [near for word in sorted(words) for near in get_close_matches(word, known, 1, 0.8)]
    return f"{quoted(typed)} is no type that the rules know, though {meant[0]} is" if meant else None


def filled_in(text: str, number: Callable[[str], int]) -> str:
    """With each pair of braces worked out: {MSTR/2}d6 is 4d6 for an MSTR of 8."""

    def worked_out(braces: re.Match[str]) -> str:
        return str(calculated(re.sub(r"[A-Za-z_]{2,}", lambda name: str(max(0, number(name[0]))), braces[1])))

    return re.sub(r"\b0d\d+", "0", re.sub(r"\{([^{}]*)\}", worked_out, text)) if "{" in text else text


def numbers_of(game: Game[Character], character: Character, own: Mapping[str, int]) -> Callable[[str], int]:
    """What the names in braces stand for: the entry's own numbers, then the character's."""

    def number(name: str) -> int:
        if name.lower() in own:
            return own[name.lower()]
        field = game.fields.get(name.lower())
        value = game.values(character).get(field.key) if field else None
        if not isinstance(value, int):
            raise Malformed(f"{quoted(name)}, in braces, is none of {character.name}'s numbers.")
        return value

    return number
