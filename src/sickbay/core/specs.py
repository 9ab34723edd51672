"""Effects and weapons as they are typed: a name, then KEY=VALUE. Several are kept apart by semicolons.

A value with spaces stands in quotes. Quotes within quotes double at each depth, so an effect that follows
another may stand between spaced brackets instead: `a for=1u then=( b for=1u then="c for=1u" )`.
"""

import re
from collections.abc import Iterable, Mapping

from msgspec import Struct

from sickbay.core.character import C
from sickbay.core.durations import exactly
from sickbay.core.effect import Effect, Pairs, Recipe
from sickbay.core.fields import Field, written
from sickbay.core.game import Game
from sickbay.core.weapon import Weapon

TAKES = "takes"  # the key for all the numbers of an effect that follows another, or a weapon's
_QUOTED = r'"(?:[^"]|"")*"'
_WORD = re.compile(rf"(?:{_QUOTED}|[^\s;])+|[;\n]")
_KEY = re.compile(r"(?s)([\w-]+)=(.*)")
_OPENINGS, _CLOSING = ("then=(", "also=(", "effect=("), ")"


class Spec(Struct, frozen=True):
    name: str
    pairs: Pairs = ()

    def __str__(self) -> str:
        name = _quoted_if(r'[";=,]|[^\S ]|  |(?<!\S)[()](?!\S)', self.name)
        return " ".join([name, *(_pair(key, value) for key, value in self.pairs)])


def _pair(key: str, value: str) -> str:
    has_depth = '"' in value or any(opening in value for opening in _OPENINGS)
    bracketed = f"{key}=( {value} )"
    if has_depth and value.count('"') % 2 == 0 and _words(bracketed) == [bracketed]:
        return bracketed
    return f"{key}=" + _quoted_if(r'["\s;]|^\($', value)


def _quoted_if(pattern: str, text: str) -> str:
    return '"' + text.replace('"', '""') + '"' if re.search(pattern, text) else text


def _words(text: str) -> list[str]:
    """All that stands between a follower's brackets is one word."""
    words: list[str] = []
    opened: list[int] = []
    for word in _WORD.findall(text):
        if word in ";\n":
            opened.clear()
        elif words and words[-1].lower() in _OPENINGS and not _KEY.match(word):  # a name follows
            opened.append(len(words) - 1)
        words.append(word)
        if word == _CLOSING and opened:
            start = opened.pop()
            words[start:] = [" ".join(words[start:])]
    return words


def _bare(text: str) -> str:
    return text[1:-1].replace('""', '"') if re.fullmatch(_QUOTED, text) else text


def read_specs(text: str) -> tuple[Spec, ...]:
    """Names with no keys may also be kept apart by commas."""
    entries: list[list[str]] = [[]]
    for word in _words(text):
        if word in ";\n":
            entries.append([])
        else:
            entries[-1].append(word)
    specs: list[Spec] = []
    for words in filter(None, entries):
        if any(mark in word for word in words for mark in '="'):
            specs.append(_spec(words))
        else:
            specs += [Spec(name.strip()) for name in " ".join(words).split(",") if name.strip()]
    return tuple(specs)


def read_spec(text: str) -> Spec:
    is_bracketed = text.startswith("( ") and text.endswith(" )") and "=" in text
    return _spec(_words(text[1:-1] if is_bracketed else text))


def _spec(words: list[str]) -> Spec:
    """A word with no key belongs to what comes before it, as in `for=1d6 days`."""
    entries = [["", ""]]
    for word in words:
        if pair := _KEY.fullmatch(word):
            entries.append([pair[1], pair[2]])
        else:
            entries[-1][1] = f"{entries[-1][1]} {word}".strip()
    (_, name), *pairs = entries
    return Spec(_bare(name), tuple((key, _value(key, text)) for key, text in pairs))


def _value(key: str, text: str) -> str:
    is_bracketed = f"{key.lower()}=(" in _OPENINGS and text.startswith("( ") and text.endswith(" )")
    return text[2:-2] if is_bracketed else _bare(text)


def written_specs(specs: Iterable[Spec]) -> str:
    return "; ".join(map(str, specs))


def gear_cell(gear: Iterable[tuple[str, Mapping[str, object]]]) -> str:
    """For an importer: the cell of `weapons` or `effects`, from names and keys. None leaves a key out."""
    return written_specs(
        Spec(name, tuple((key, written(value)) for key, value in keys.items() if value is not None))
        for name, keys in gear
    )


def keys_of_recipe(recipe: Recipe) -> Pairs:
    """Its parts and its numbers, without the effects that it leads to."""
    numbers = ((TAKES, str(Spec("", recipe.numbers)).strip()),) if recipe.numbers else ()
    return (*numbers, *recipe.parts)


def spec_of_recipe(recipe: Recipe) -> Spec:
    linked = ((part, str(spec_of_recipe(other))) for part, other in recipe.linked)
    return Spec(recipe.name, (*keys_of_recipe(recipe), *linked))


def _multiplier(above: int, below: int) -> str:
    """A fraction takes three digits a side. One with more was typed as a decimal, such as 0.333."""
    return f"{above}/{below}".removesuffix("/1") if max(above, below) < 1_000 else f"{above / below:.3f}"


def spec_of_effect(game: Game[C], effect: Effect) -> Spec:
    """As it stands now, such that applying it makes it again."""
    above, below = effect.times
    # A list of types must have something to limit, even if that has come to nothing.
    says_times = above != below or ((effect.against or effect.excepted) and not effect.protects)
    parts = {
        "damage": effect.damage,
        "heal": effect.heal,
        "type": effect.type,
        "every": exactly(effect.every) if effect.every else "",
        "out": "yes" if effect.out else "",
        "absorbs": effect.absorbs or "",
        "armour": effect.armour or "",
        "times": _multiplier(above, below) if says_times else "",
        "against": ",".join(effect.against),
        "except": ",".join(effect.excepted),
        **{key: f"{amount:+}" for key, amount in effect.shifts},
        **{key: _figure(game.effects.by_key[key].field, figure) for key, figure in effect.figures},
        "for": "scene" if effect.for_scene else "" if effect.left is None else exactly(effect.left),
        "then": spec_of_recipe(effect.then) if effect.then else "",
        "secret": "yes" if effect.secret else "",
    }
    return Spec(effect.name, tuple((key, str(value)) for key, value in parts.items() if value != ""))


def _figure(field: Field, figure: int) -> str:
    return ("on" if figure else "off") if field.choices else str(figure)


def spec_of_weapon(game: Game[C], weapon: Weapon) -> Spec:
    parts = {
        "damage": weapon.damage,
        "type": weapon.type,
        "kind": "" if weapon.kind == "strike" else weapon.kind,
        "attacks": f"1/{weapon.every}" if weapon.every > 1 else weapon.attacks if weapon.attacks > 1 else "",
        **{key: written(value) for key, value in game.attacks.unusual_values(weapon).items()},
        "piercing": weapon.piercing or "",
        "magazine": written(weapon.magazine),
        "shots": "" if weapon.shots == weapon.magazine else written(weapon.shots),
        "spares": written(weapon.spares),
        "malfunction": weapon.malfunction or "",
        **{key: "yes" for key in ("daily", "jammed") if getattr(weapon, key)},
        "effect": spec_of_recipe(weapon.effect) if weapon.effect else "",
    }
    return Spec(weapon.name, tuple((key, str(value)) for key, value in parts.items() if value != ""))
