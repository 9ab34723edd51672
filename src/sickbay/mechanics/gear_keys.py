"""The keys that effects and weapons are made of, and how each is read."""

import re
from collections.abc import Callable, Iterable, Mapping
from functools import lru_cache
from typing import Literal, get_args

from msgspec.structs import replace

from sickbay.core import limits
from sickbay.core.amounts import calculated, parse_dice
from sickbay.core.character import Character
from sickbay.core.durations import Duration, parse_duration
from sickbay.core.errors import BadFields, Malformed
from sickbay.core.fields import (
    Field,
    Pairs,
    Values,
    by_spelling,
    flag,
    key_form,
    keys_to_try,
    one_line,
    picked,
    read_fields,
    whole,
)
from sickbay.core.game import Game
from sickbay.core.weapon import WeaponKind
from sickbay.core.words import fold, quoted
from sickbay.mechanics import ammunition
from sickbay.mechanics.blows import each_type
from sickbay.mechanics.keying import values_of

GearKind = Literal["effect", "weapon"]
SCENE, ONCE = "scene", "once"
LINKS = ("then", "also", "effect")  # the parts that name another effect
# A key's group says where the web table offers it. Any other is under More, in the form for one's own.
FIRST = "First"  # in the picker, for a new one as well
NUMBERS = "Numbers"  # in the picker, for an entry that has it
USUAL = "Usual"  # in that form, as those above are too
_MOST_TYPES = 20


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
    types = tuple(dict.fromkeys(filter(None, (fold(one_line(one)) for one in each_type(text)))))
    if len(types) > _MOST_TYPES:
        raise Malformed(f"names over {_MOST_TYPES} types. Give fewer.")
    return types


def _attacks(text: str) -> tuple[int, int]:
    """So many attacks, in every so many units."""
    few, (above, slash, below) = whole(1, limits.ATTACKS), text.replace("½", "1/2").partition("/")
    if slash and above.strip() != "1":
        raise Malformed(f"{quoted(text)} is not a rate. Give a whole number, or one such as 1/2.")
    return few(above.strip()), few(below.strip()) if slash else 1


def _switch(key: str, label: str) -> Field:
    return Field(key, label, flag, choices=("no", "yes"), group=USUAL)


_DAMAGE = Field("damage", "Damage", parse_dice, ("dmg",), group=NUMBERS, example="2d6")
_TYPE = Field("type", "Type", one_line, group=USUAL, example="fire")
_EFFECTS = (
    Field("for", "Lasts for", _lasting, ("duration",), group=FIRST, example="1d6 {beat}s"),
    _DAMAGE,
    Field("heal", "Heals", parse_dice, ("heals", "healing"), group=NUMBERS, example="1d4"),
    Field("every", "Every", _interval, group=USUAL, example="{beat}, once"),
    _TYPE,
    Field("absorbs", "Absorbs", parse_dice, ("absorb",), group=NUMBERS, example="20"),
    Field("armour", "Armour", parse_dice, ("armor",), group=NUMBERS, example="3"),
    Field("times", "Multiplies by", _ratio, example="1/2"),
    Field("against", "Only against", _types, example="fire, cold"),
    Field("except", "Except against", _types),
    Field("then", "Then", str, example="dead"),
    replace(_switch("again", "Comes again"), group="More"),
    Field("also", "Also", str),
    Field("cures", "Cures", _types),
    _switch("secret", "Secret"),
    _switch("out", "Cannot act"),
)
_OF_A_SAVE = (
    Field("save", "Save on", str, group=USUAL, example="CON"),
    Field("intensity", "Intensity", parse_dice, group=NUMBERS, example="12"),
    _switch("half", "Half on a save"),
)
_WEAPONS = (
    replace(_DAMAGE, group=FIRST),
    _TYPE,
    picked("kind", "Kind", get_args(WeaponKind), group=USUAL),
    Field("attacks", "Attacks", _attacks, group=USUAL, example="2, or 1/2"),
    Field("effect", "Effect on a hit", str, group=USUAL),
    Field("piercing", "Ignores armour of", whole(0, 1_000_000)),
)


@lru_cache(maxsize=32)
def fields_of(game: Game[Character], kind: GearKind) -> Mapping[str, Field]:
    if kind == "weapon":
        return by_spelling(
            (*_WEAPONS, *game.attacks.weapon_fields, *(ammunition.FIELDS * ("ammo" in game.house)))
        )
    own = (one.field for one in game.effects.own_keys)
    return by_spelling((*_EFFECTS, *(_OF_A_SAVE if game.saves else ()), *own))


def key_of(game: Game[Character], kind: GearKind, typed: str, numbers: Pairs = ()) -> str:
    fields, key = fields_of(game, kind), key_form(typed)
    if key not in fields and key not in dict(numbers):
        keys = {name: name for name, _ in numbers} | {name: field.key for name, field in fields.items()}
        hint = keys_to_try(typed, keys, f"sickbay {'arm' if kind == 'weapon' else 'apply'} --help")
        raise BadFields({quoted(typed): f"no {kind} in {game.title} has such a key. {hint}"})
    return fields[key].key if key in fields else key


@lru_cache(maxsize=512)
def read_parts(game: Game[Character], kind: GearKind, parts: Pairs) -> Values:
    """The parts, once their braces are worked out. The result is shared, so it must not be changed."""
    values = read_fields(fields_of(game, kind), parts)
    if "damage" in values:
        game.wounds.require_usable(values["damage"], dict(parts)["damage"])
    faults = (
        _effects_faults(values)
        if kind == "effect"
        else game.attacks.faults_in(values) | ammunition.faults_in(values)
    )
    if faults:
        raise BadFields(faults, {key: field.label for key, field in fields_of(game, kind).items()})
    if "save" in values and game.saves:
        values["save"] = game.saves.attribute(values["save"])
    return values


def _effects_faults(values: Values) -> dict[str, str]:
    """Parts that make no sense together, and so are more likely a slip than a wish."""

    def has(*keys: str) -> bool:
        return any(key in values for key in keys)

    protects = has("absorbs", "armour", "times")
    faults = {
        "heal": has("heal") and has("damage") and "cannot go with `damage`. Make them two effects.",
        "every": has("every") and not has("damage", "heal") and "needs `damage` or `heal` to go with it.",
        "against": has("against") and not protects and "needs `absorbs`, `armour` or `times` to go with it.",
        "except": has("except") and not protects and "needs `absorbs`, `armour` or `times` to go with it.",
        "then": has("then") and not has("for") and "follows when the time runs out. Say when, with `for`.",
        "again": values.get("again") and (not has("for") or has("then")) and "needs `for`, and no `then`.",
        "save": has("save") and not has("intensity") and "needs an `intensity` to go with it.",
        "half": values.get("half") and not (has("save") and has("damage")) and "needs a `save` and `damage`.",
    }
    return {key: fault for key, fault in faults.items() if fault}


def slip_in_type(game: Game[Character], typed: str, also_known: Iterable[str] = ()) -> str | None:
    """A warning for a type of damage that is nearly a known one."""
    known = {*game.wounds.types, *also_known}
    for one in each_type(typed):
        if one and (words := game.wounds.names_of(one)).isdisjoint(known):
            from difflib import get_close_matches

            if meant := [near for word in sorted(words) for near in get_close_matches(word, known, 1, 0.8)]:
                return f"{quoted(one)} is no type that the rules know, though {meant[0]} is"
    return None


def slip_in_list(game: Game[Character], types: Iterable[str]) -> str | None:
    """A warning for a protection against `fire cold`, which is one type, and so covers neither."""
    for words in map(str.split, types):
        if words[1:] and all(word in game.wounds.types for word in words):
            return f"{quoted(' '.join(words))} is read as one type. For each of them, write {','.join(words)}"
    return None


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
        value = values_of(game, character).get(field.key) if field else None
        if not isinstance(value, int):
            raise Malformed(f"{quoted(name)}, in braces, is none of {character.name}'s numbers.")
        return value

    return number
