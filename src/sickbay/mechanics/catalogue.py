"""A game's ready-made effects and weapons, with a campaign's own, and the recipes that come from them."""

import re
import sys
from collections.abc import Callable, Iterator, Mapping
from functools import cache
from pathlib import Path
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from sickbay.core import limits
from sickbay.core.amounts import parse_dice
from sickbay.core.character import Character
from sickbay.core.durations import Duration
from sickbay.core.effect import DEATH, Recipe
from sickbay.core.errors import BadFields, Malformed, OverLimit, SickbayError
from sickbay.core.fields import Pairs, one_line, read_name
from sickbay.core.game import Game
from sickbay.core.specs import TAKES, Spec, read_spec
from sickbay.core.words import fold, quoted, unquoted
from sickbay.mechanics.blows import is_named_poison
from sickbay.mechanics.gear_keys import (
    LINKS,
    GearKind,
    filled_in,
    key_of,
    read_parts,
    slip_in_list,
    slip_in_type,
)

_ALWAYS_OVERRIDDEN = ("intensity", "secret")  # the rest reach a family's own parts only if it has them
_OF_ITS_SORT = ("kind", "type")  # so that the referee's own pistol still shoots


class Entry(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    name: str
    parts: Pairs = ()
    numbers: Pairs = ()
    families: tuple[tuple[str, Pairs | None], ...] = ()
    about: str = ""
    note: str = ""
    book: str = ""  # its place there; none for one made of keys
    is_kept: bool = False  # by the campaign
    aliases: tuple[str, ...] = ()
    everyday: tuple[str, ...] = ()  # words for it that only the picker knows, and so change no command
    innate: bool = False  # always at work in someone who has a mutation of that name

    @property
    def keys(self) -> str:
        """As they would be typed."""
        return str(Spec("", (*self.numbers, *self.parts))).strip()


def slug(name: str) -> str:
    """The form in which two names of effects or weapons count as the same."""
    return re.sub(r"[\s_-]+", "-", fold(unquoted(name)))


@cache
def _books_entries(folder: Path) -> dict[str, Entry]:
    import tomllib

    entries, taken = {}, set[str]()
    for path in sorted(folder.glob("*.toml")):
        for name, table in tomllib.loads(path.read_text(encoding="utf-8")).items():
            if not table.get("book"):
                raise ValueError(f"The catalogue's {name} is wrong: it lacks its place in the book.")
            entries[name] = entry = _entry(name, table)
            for one in (slug(name), *entry.aliases):
                if one in taken:
                    raise ValueError(f"The catalogue's {name} is wrong: the name {one} is used twice.")
                taken.add(one)
    return entries


def _entry(name: str, table: dict[str, str]) -> Entry:
    def words(key: str) -> list[str]:
        return [word.strip() for word in table.pop(key, "").split(",") if word.strip()]

    own = {family: table.pop(family) for family in list(table) if isinstance(table[family], dict)}
    return Entry(
        name=name,
        numbers=read_spec(table.pop("takes", "")).pairs,
        families=(*((key, tuple(dict(parts).items())) for key, parts in own.items()),  # type: ignore[arg-type]
                  *((family, None) for family in words("spares"))),
        about=table.pop("about", ""),
        note=table.pop("left", ""),
        book=table.pop("book"),
        aliases=tuple(map(slug, words("aliases"))),
        everyday=tuple(map(slug, words("everyday"))),
        innate=table.pop("innate", "") == "yes",
        parts=tuple(table.items()),
    )  # fmt: skip


def folder_of(game_type: type[Game[Character]]) -> Path:
    """Where its class is written, and so where its catalogue and its sample party are."""
    return Path(sys.modules[game_type.__module__].__file__ or "").parent


@cache
def _books(game_type: type[Game[Character]], kind: GearKind) -> dict[str, Entry]:
    """By every name that each goes by. They are the files in the game's folder, checked as they load."""
    folder = folder_of(game_type) / "catalogue"
    entries = _books_entries(folder / f"{kind}s")
    effects = _books_entries(folder / "effects")
    unchecked = Catalogue(game_type(), lambda wanted: entries if wanted == kind else effects, books=False)
    for entry in entries.values():
        try:
            unchecked.recipe(kind, Spec(entry.name))
        except SickbayError as fault:
            raise ValueError(f"The catalogue's {entry.name} is wrong: {fault}") from None
    return {alias: entry for entry in entries.values() for alias in entry.aliases} | entries


class Catalogue:
    """`kept` gives the campaign's own entries by their slugs. They go before the book's."""

    def __init__(
        self,
        game: Game[Character],
        kept: Callable[[GearKind], Mapping[str, Entry]] = lambda kind: {},
        *,
        books: bool = True,
    ) -> None:
        self._game, self._kept, self._has_books = game, kept, books
        self.cautions: list[str] = []

    def _by_name(self, kind: GearKind) -> Mapping[str, Entry]:
        books, kept = _books(type(self._game), kind) if self._has_books else {}, self._kept(kind)
        return {**books, **kept} if books and kept else books or kept

    def entries(self, kind: GearKind) -> list[Entry]:
        return [entry for name, entry in sorted(self._by_name(kind).items()) if name == slug(entry.name)]

    def find(self, kind: GearKind, name: str) -> Entry | None:
        return self._by_name(kind).get(slug(name))

    def is_in_the_book(self, kind: GearKind, spec: Spec) -> bool:
        return bool((entry := self._meant(kind, spec)) and entry.book)

    def _meant(self, kind: GearKind, spec: Spec) -> Entry | None:
        """Aliases are everyday words, so a knife or a paw with its own damage is the referee's own weapon."""
        entry = self.find(kind, spec.name)
        if kind != "weapon" or not entry or slug(spec.name) == slug(entry.name):
            return entry
        if not dict(self._keyed(kind, spec.pairs, entry.numbers)).get("damage"):
            return entry
        kept = (*_OF_ITS_SORT, *self._game.attacks.keys_of_its_sort)
        return Entry(one_line(read_name(spec.name)), tuple(one for one in entry.parts if one[0] in kept))

    def nearest(self, kind: GearKind, name: str, likeness: float = 0.8) -> str | None:
        from difflib import get_close_matches

        entries = self._by_name(kind)
        return next(
            (entries[near].name for near in get_close_matches(slug(name), entries, 1, likeness)), None
        )

    def merged(self, kind: GearKind, spec: Spec, *, afresh: bool = False) -> Entry:
        """The entry of that name with the keys in place of its own; or, with none, just the keys.

        A key with nothing after it takes that part away. `afresh` takes away all that are not given.
        """
        name = one_line(read_name(spec.name))
        entry = self._meant(kind, spec) or Entry(name)
        if afresh:
            entry = Entry(name, numbers=entry.numbers, note=entry.note) if entry.is_kept else Entry(name)
        given = dict(self._keyed(kind, spec.pairs, entry.numbers))
        if given.get("damage"):  # her own dice take the place of a key that picks among the book's
            given = dict.fromkeys(self._game.attacks.keys_for_damage if kind == "weapon" else (), "") | given
        numbers = tuple((key, given.pop(key, default) or default) for key, default in entry.numbers)

        def overridden(parts: Pairs, *, is_familys: bool = False) -> Pairs:
            own = dict(parts)
            own |= {key: given[key] for key in given if not is_familys or key in (*own, *_ALWAYS_OVERRIDDEN)}
            return tuple((key, text) for key, text in own.items() if text)

        families = tuple((key, own and overridden(own, is_familys=True)) for key, own in entry.families)
        return replace(entry, parts=overridden(entry.parts), numbers=numbers, families=families)

    def _keyed(self, kind: GearKind, pairs: Pairs, numbers: Pairs) -> Iterator[tuple[str, str]]:
        seen: dict[str, str] = {}
        for typed, text in pairs:
            key, text = key_of(self._game, kind, typed, numbers), text.strip()
            if seen.setdefault(key, text) != text or re.search(r"[^\w\s]", typed):
                raise BadFields({quoted(typed): f"give it once, as {key}=VALUE."})
            if key == "save" and ":" in text:
                text, _, intensity = map(str.strip, text.partition(":"))
                if seen.setdefault("intensity", intensity) != intensity:
                    raise BadFields({"intensity": "give it once, in the save or as intensity=VALUE."})
                yield "intensity", intensity
            yield key, text.strip()

    def recipe(self, kind: GearKind, spec: Spec, *, afresh: bool = False) -> Recipe:
        """Everything that follows from it is looked up and checked now, so that nothing fails later."""
        return self._recipe(kind, self.merged(kind, spec, afresh=afresh), (), [])

    def _following(self, spec: Spec) -> Entry:
        """It may state its numbers outright, as an export does for those that it has inherited."""
        entry = self.merged("effect", Spec(spec.name, tuple(pair for pair in spec.pairs if pair[0] != TAKES)))
        if TAKES not in dict(spec.pairs):
            return entry
        stated = read_spec(dict(spec.pairs)[TAKES])
        if stated.name:
            raise BadFields({TAKES: "give each number with its name, as in height=3."})
        names = dict(stated.pairs)
        return replace(entry, numbers=(*stated.pairs, *(one for one in entry.numbers if one[0] not in names)))

    def _recipe(
        self, kind: GearKind, entry: Entry, led_here: tuple[str, ...], all_linked: list[str]
    ) -> Recipe:
        if kind == "effect":
            if slug(entry.name) in led_here:
                raise Malformed(f"That would go round for ever: {' → '.join((*led_here, entry.name))}.")
            led_here = (*led_here, slug(entry.name))
        if len(all_linked) > limits.LINKED_EFFECTS:
            raise OverLimit(
                f"At most {limits.LINKED_EFFECTS} effects can follow from one. Shorten the chain."
            )

        def follower(part: str, text: str) -> Recipe:
            if part != "effect" and fold(text) == DEATH:
                return Recipe(DEATH)
            all_linked.append(text)
            spec = read_spec(text)
            self.warn_of_a_slip("effect", spec)
            # A later stage may keep the name, if it says for itself what follows it.
            is_next_stage = slug(spec.name) == slug(entry.name) and part in dict(spec.pairs)
            path = led_here[:-1] if is_next_stage and kind == "effect" else led_here
            return self._recipe("effect", self._following(spec), path, all_linked)

        def made_of(parts: Pairs) -> Recipe:
            read = read_parts(
                self._game, kind, tuple((key, filled_in(text, _stand_in)) for key, text in parts)
            )
            if read.get("for") == Duration(0) and "{" not in dict(parts)["for"]:
                raise BadFields(
                    {"for": "is no time at all. Give some, or leave it out to last until cleared."}
                )
            types = (read.get("type", ""), *read.get("against", ()), *read.get("except", ()))
            self.cautions += filter(None, (slip_in_type(self._game, one) for one in types if self._has_books))
            self.cautions += filter(None, [slip_in_list(self._game, types[1:])])
            own = tuple(pair for pair in parts if pair[0] not in LINKS)
            if (
                kind == "effect"
                and "damage" in read
                and "type" not in read
                and is_named_poison(self._game, entry.name)
            ):
                own += (("type", "poison"),)
            linked = tuple((key, follower(key, text)) for key, text in parts if key in LINKS)
            return Recipe(entry.name, own, entry.numbers, linked, note=entry.note)

        for _, text in entry.numbers:
            parse_dice(filled_in(text, _stand_in))
        intensity = tuple(pair for pair in entry.parts if pair[0] == "intensity")
        families = (
            (key, None if own is None else made_of(tuple(dict((*intensity, *own)).items())))
            for key, own in entry.families
        )
        return replace(made_of(entry.parts), families=tuple(families))

    def warn_of_a_slip(self, kind: GearKind, spec: Spec) -> None:
        """One with parts of its own is more likely meant as it is spelled."""
        likeness = 0.9 if dict(spec.pairs).keys() - {"intensity", "secret"} else 0.8
        is_unknown = self._has_books and not self.find(kind, spec.name)
        if is_unknown and (meant := self.nearest(kind, spec.name, likeness)):
            self.cautions.append(f"{quoted(spec.name)} is not in the catalogue, though {meant} is")


def _stand_in(name: str) -> int:
    """For every number in braces, when a recipe is only being checked."""
    return 12


def look_up(game: Game[Any], kind: GearKind, name: str) -> dict[str, str] | None:
    """For an importer: the keys of the game's own effect or weapon of that name, with its `name`."""
    entry = Catalogue(game).find(kind, name)
    return {**dict(entry.parts), "name": entry.name} if entry else None
