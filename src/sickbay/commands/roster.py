"""Finding characters by what the referee types."""

import re
from collections.abc import Callable, Iterable
from typing import Generic, Self

from sickbay.core.character import C, Ref
from sickbay.core.errors import AmbiguousName, UnknownName
from sickbay.core.words import fold, listed, name_key, quoted, unquoted, with_plain_minus, without_accents

_MOST_LISTED = 12
_RUN_OF_COPIES = re.compile(r"(.*\S) +([0-9]{1,5})-([0-9]{1,5})")


class Roster(Generic[C]):
    def __init__(self, characters: Iterable[C] = ()) -> None:
        self.by_id: dict[int, C] = {}
        # An older campaign may have both K'tha and K’tha, so a name can stand for several.
        self._ids: dict[str, tuple[int, ...]] = {}
        for character in characters:
            self.put(character)

    def copy(self) -> Self:
        copy = type(self)()
        copy.by_id, copy._ids = self.by_id.copy(), self._ids.copy()
        return copy

    def named(self, name: str) -> C | None:
        """Whoever has this whole name. Between two that differ only in their quotes, the spelling decides."""
        found = [self.by_id[id] for id in self._ids.get(name_key(name), ())]
        if len(found) > 1:
            return next((one for one in found if fold(one.name) == fold(name)), found[0])
        return found[0] if found else None

    def put(self, character: C) -> None:
        old = self.by_id.get(character.id)
        self.by_id[character.id] = character
        if old and old.name == character.name:
            return
        if old:
            self._forget(old)
        key = name_key(character.name)
        self._ids[key] = (*self._ids.get(key, ()), character.id)

    def remove(self, id: int) -> None:
        if character := self.by_id.pop(id, None):
            self._forget(character)

    def update(self, changed: Iterable[C], removed: Iterable[int]) -> None:
        """Ids only grow, so their order is the roster's; but undo can bring back an early one."""
        for id in removed:
            self.remove(id)
        is_in_order = True
        for character in changed:
            if character.id not in self.by_id and character.id < next(reversed(self.by_id), 0):
                is_in_order = False
            self.put(character)
        if not is_in_order:
            self.by_id = dict(sorted(self.by_id.items()))

    def _forget(self, character: C) -> None:
        key = name_key(character.name)
        if others := tuple(id for id in self._ids.pop(key) if id != character.id):
            self._ids[key] = others

    def find(self, ref: Ref, *, exact: bool) -> C:
        """By id or whole name; else, unless `exact`, by a unique prefix, and at last without the accents."""
        if isinstance(ref, int):
            if ref not in self.by_id:
                raise UnknownName("That character is not on the roster. Pick another.", [])
            return self.by_id[ref]
        if character := self.named(ref):
            return character
        wanted = name_key(ref)
        fitting = self._where(lambda name: _begins(name, wanted))
        if not fitting and not exact:
            bare = without_accents(wanted)
            fitting = self._where(lambda name: without_accents(name) == bare)
            fitting = fitting or self._where(lambda name: _begins(without_accents(name), bare))
        names = [character.name for character in fitting]
        if len(fitting) > 1:
            raise AmbiguousName(f"{quoted(ref)} could be {_some(names, 'or')}. Say which.", names)
        if not fitting:
            raise self._unknown(ref)
        if exact:
            raise UnknownName(f"{quoted(ref)} is only part of a name. Give it whole: {names[0]}.", names)
        return fitting[0]

    def group(self, ref: Ref) -> list[C]:
        """Dead or alive: for `Guard*` all whose names begin so, and for `Guard 2-5` that run of copies."""
        if isinstance(ref, int) or self.named(ref):
            return []
        text = unquoted(ref)
        if text.endswith("*"):
            stem = name_key(text[:-1])
            return self._where(lambda name: name.startswith(stem))
        if run := _RUN_OF_COPIES.fullmatch(with_plain_minus(text)):
            stem = text[: run.end(1)]
            copies = (self.named(f"{stem} {number}") for number in range(int(run[2]), int(run[3]) + 1))
            return [copy for copy in copies if copy]
        return []

    def find_group(self, ref: Ref, *, exact: bool) -> list[C]:
        """One character, or the living of a group."""
        members = self.group(ref)
        if members and all(member.death for member in members):
            raise UnknownName(
                f"All of {quoted(str(ref))} are dead, and a group means the living. To clear them away, "
                "use remove --dead.",
                [member.name for member in members],
            )
        return [member for member in members if not member.death] or [self.find(ref, exact=exact)]

    def last_number_of(self, name: str) -> int:
        """The highest N among those called "NAME N"."""
        stem = f"{name_key(name)} "
        endings = (other.removeprefix(stem) for other in self._ids if other.startswith(stem))
        return max((int(ending) for ending in endings if re.fullmatch("[0-9]+", ending)), default=0)

    def _where(self, fits: Callable[[str], bool]) -> list[C]:
        ids = (id for name, ids in self._ids.items() if fits(name) for id in ids)
        return [self.by_id[id] for id in sorted(ids)]

    def _unknown(self, name: str) -> UnknownName:
        from difflib import get_close_matches

        opening = f"Nobody is called {quoted(name)}."
        if not self.by_id:
            return UnknownName(f"{opening} The roster is empty: use add or import.", [])
        wanted = name_key(name)[:100]
        alike = [other for other in self._ids if wanted and wanted in other]
        alike = alike or get_close_matches(wanted, self._ids)
        if names := [self.by_id[id].name for other in alike for id in self._ids[other]]:
            return UnknownName(f"{opening} Did you mean {_some(names, 'or')}?", names)
        names = [character.name for character in self.by_id.values()]
        return UnknownName(f"{opening} The roster has {_some(names, 'and')}.", names)


def _begins(name: str, prefix: str) -> bool:
    """A prefix never ends inside a number, so that Guard 1 is never Guard 10."""
    if not prefix or not name.startswith(prefix):
        return False
    return not (prefix[-1].isdigit() and re.match(r"[.,]?\d", name[len(prefix) :]))


def _some(names: list[str], last: str) -> str:
    others = [f"{len(names) - _MOST_LISTED:,} more"] if len(names) > _MOST_LISTED else []
    return listed(names[:_MOST_LISTED] + others, last)
