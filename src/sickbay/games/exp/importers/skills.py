"""A file's weapon skills, such as Rifle-4, go to the weapons that they name. (Later book, Weapon Skills.)"""

import re
from collections.abc import Iterable

from sickbay.core.specs import Spec, read_specs, written_specs
from sickbay.core.words import with_plain_minus
from sickbay.gamekit import Game
from sickbay.games.exp.persona import Persona
from sickbay.mechanics.catalogue import Catalogue

_LEVEL = re.compile(r"(.*?)[- ]*([0-9]{1,2})?")
_OTHER_WORDS = {"sotto": "semi auto", "flotto": "full auto", "laser": "lazer"}


def with_skills(game: Game[Persona], cells: dict[str, str], skills: Iterable[str]) -> dict[str, str]:
    """A level that the cell gives a weapon itself stands."""
    levels = [*map(_read, skills)]
    if not levels or "weapons" not in cells:
        return cells
    catalogue = Catalogue(game)  # type: ignore[arg-type]

    def skilled(spec: Spec) -> Spec:
        entry = catalogue.find("weapon", spec.name)
        *others, sort = _words(entry.name if entry else spec.name) or [""]
        fitting = [level for words, level in levels if sort in words and words <= {*others, sort}]
        if not fitting or not dict(spec.pairs).keys().isdisjoint(("skill", "skilled")):
            return spec
        return Spec(spec.name, (*spec.pairs, ("skill", str(max(fitting)))))

    before = read_specs(cells["weapons"])
    after = tuple(map(skilled, before))
    return cells if after == before else cells | {"weapons": written_specs(after)}


def _read(skill: str) -> tuple[set[str], int]:
    """From "Rifle-4", or "Pistol, lazer", which is level 1."""
    match = _LEVEL.fullmatch(" ".join(with_plain_minus(skill).split()))
    assert match
    return set(_words(match[1])), int(match[2] or 1)


def _words(text: str) -> list[str]:
    return " ".join(_OTHER_WORDS.get(word, word) for word in re.findall(r"[a-z]+", text.lower())).split()
