"""Effects and weapons as they are typed: a name, then KEY=VALUE. Several are kept apart by semicolons."""

import re
from collections.abc import Iterable

from msgspec import Struct

from sickbay.core.durations import exactly
from sickbay.core.effect import Effect, Pairs, Recipe
from sickbay.core.weapon import Weapon

TAKES = "takes"  # the key for all the numbers of an effect that follows another, or a weapon's
_QUOTED = r'"(?:[^"]|"")*"'
_WORD = re.compile(rf"(?:{_QUOTED}|[^\s;])+|[;\n]")


class Spec(Struct, frozen=True):
    name: str
    pairs: Pairs = ()

    def __str__(self) -> str:
        pairs = (f"{key}={_guarded(value, ' ;')}" for key, value in self.pairs)
        return " ".join([_guarded(self.name, ";=,"), *pairs])


def _guarded(text: str, marks: str) -> str:
    return '"' + text.replace('"', '""') + '"' if re.search(f'["{marks}]', text) else text


def _bare(text: str) -> str:
    return text[1:-1].replace('""', '"') if re.fullmatch(_QUOTED, text) else text


def read_specs(text: str) -> tuple[Spec, ...]:
    """Names with no keys may also be kept apart by commas."""
    entries: list[list[str]] = [[]]
    for word in _WORD.findall(text):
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
    return _spec(_WORD.findall(text))


def _spec(words: list[str]) -> Spec:
    """A word with no key belongs to what comes before it, as in `for=1d6 days`."""
    entries = [["", ""]]
    for word in words:
        if pair := re.fullmatch(r"(?s)([\w-]+)=(.*)", word):
            entries.append([pair[1], pair[2]])
        else:
            entries[-1][1] = f"{entries[-1][1]} {word}".strip()
    (_, name), *pairs = entries
    return Spec(_bare(name), tuple((key, _bare(value)) for key, value in pairs))


def written_specs(specs: Iterable[Spec]) -> str:
    return "; ".join(map(str, specs))


def keys_of_recipe(recipe: Recipe) -> Pairs:
    """Its parts and its numbers, without the effects that it leads to."""
    numbers = ((TAKES, str(Spec("", recipe.numbers)).strip()),) if recipe.numbers else ()
    return (*numbers, *recipe.parts)


def spec_of_recipe(recipe: Recipe) -> Spec:
    linked = ((part, str(spec_of_recipe(other))) for part, other in recipe.linked)
    return Spec(recipe.name, (*keys_of_recipe(recipe), *linked))


def spec_of_effect(effect: Effect) -> Spec:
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
        "times": f"{above}/{below}".removesuffix("/1") if says_times else "",
        "against": ",".join(effect.against),
        "except": ",".join(effect.excepted),
        **{key: f"{amount:+}" for key, amount in effect.shifts},
        **dict(effect.raises),
        "rest": "" if effect.rest == 1 else str(effect.rest),
        "shock": "" if effect.shock else "off",
        "for": "scene" if effect.for_scene else "" if effect.left is None else exactly(effect.left),
        "then": spec_of_recipe(effect.then) if effect.then else "",
        "secret": "yes" if effect.secret else "",
    }
    return Spec(effect.name, tuple((key, str(value)) for key, value in parts.items() if value != ""))


def spec_of_weapon(weapon: Weapon) -> Spec:
    parts = {
        "damage": weapon.damage,
        "type": weapon.type,
        "kind": "" if weapon.kind == "strike" else weapon.kind,
        "attacks": f"1/{weapon.every}" if weapon.every > 1 else weapon.attacks if weapon.attacks > 1 else "",
        "accuracy": f"{weapon.accuracy:+}" if weapon.accuracy else "",
        "needs": "" if weapon.needs is None else weapon.needs,
        **{key: "yes" for key in ("burst", "launched", "aerosol") if getattr(weapon, key)},
        **{key: "no" for key in ("skilled", "force") if not getattr(weapon, key)},
        "effect": spec_of_recipe(weapon.effect) if weapon.effect else "",
    }
    return Spec(weapon.name, tuple((key, str(value)) for key, value in parts.items() if value != ""))
