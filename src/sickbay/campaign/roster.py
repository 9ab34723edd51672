"""Finding characters by what the referee types."""

import re
from collections.abc import Iterable
from typing import Any

from sickbay.core.errors import AmbiguousName, UnknownName
from sickbay.core.words import fold, listed, quoted

Ref = str | int  # a name, or an id
_MOST_LISTED = 12


class Roster:
    def __init__(self, characters: Iterable[Any]) -> None:
        self.by_id = {character.id: character for character in characters}
        self._ids = {fold(character.name): id for id, character in self.by_id.items()}

    def named(self, name: str) -> Any | None:
        return self.by_id.get(self._ids.get(fold(name), 0))

    def put(self, character: Any) -> None:
        if old := self.by_id.get(character.id):
            del self._ids[fold(old.name)]
        self.by_id[character.id] = character
        self._ids[fold(character.name)] = character.id

    def remove(self, character: Any) -> None:
        del self.by_id[character.id], self._ids[fold(character.name)]

    def find(self, ref: Ref, *, exact: bool) -> Any:
        """By id or whole name; else, unless `exact`, by a unique prefix."""
        if isinstance(ref, int):
            if ref not in self.by_id:
                raise UnknownName("That character is not on the roster. Pick another.", [])
            return self.by_id[ref]
        if character := self.named(ref):
            return character
        begun = self._beginning(fold(ref)) if ref.strip() else []
        if len(begun) == 1 and not exact:
            return begun[0]
        if begun:
            names = [character.name for character in begun]
            if len(names) == 1:
                raise UnknownName(f"{quoted(ref)} is only part of a name. Give it whole: {names[0]}.", names)
            raise AmbiguousName(f"{quoted(ref)} could be {_some(names, 'or')}. Say which.", names)
        raise self._unknown(ref)

    def find_group(self, ref: Ref, *, exact: bool) -> list[Any]:
        """Also `Guard*` for all the living whose names begin so, and `Guard 2-5` for a run of copies."""
        if isinstance(ref, str) and not self.named(ref):
            if ref.endswith("*") and (living := [c for c in self._beginning(fold(ref[:-1])) if not c.death]):
                return living
            if run := re.fullmatch(r"(.*\S) +([0-9]{1,5})-([0-9]{1,5})", ref):
                copies = [self.named(f"{run[1]} {number}") for number in range(int(run[2]), int(run[3]) + 1)]
                if living := [copy for copy in copies if copy and not copy.death]:
                    return living
        return [self.find(ref, exact=exact)]

    def last_number_of(self, name: str) -> int:
        """The highest N among those called "NAME N"."""
        stem = f"{fold(name)} "
        endings = (other.removeprefix(stem) for other in self._ids if other.startswith(stem))
        return max((int(ending) for ending in endings if re.fullmatch("[0-9]+", ending)), default=0)

    def _beginning(self, prefix: str) -> list[Any]:
        return [
            self.by_id[id] for id in sorted(id for name, id in self._ids.items() if name.startswith(prefix))
        ]

    def _unknown(self, name: str) -> UnknownName:
        from difflib import get_close_matches

        opening = f"Nobody is called {quoted(name)}."
        if not self.by_id:
            return UnknownName(f"{opening} The roster is empty: use add or import.", [])
        wanted = fold(name)[:100]
        alike = [other for other in self._ids if wanted and wanted in other] or get_close_matches(
            wanted, self._ids
        )
        if names := [self.by_id[self._ids[other]].name for other in alike]:
            return UnknownName(f"{opening} Did you mean {_some(names, 'or')}?", names)
        names = [character.name for character in self.by_id.values()]
        return UnknownName(f"{opening} The roster has {_some(names, 'and')}.", names)


def _some(names: list[str], last: str) -> str:
    others = [f"{len(names) - _MOST_LISTED:,} more"] if len(names) > _MOST_LISTED else []
    return listed(names[:_MOST_LISTED] + others, last)
