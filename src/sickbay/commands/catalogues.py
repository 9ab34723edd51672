"""The catalogues of effects and weapons: listing them, and keeping the campaign's own entries."""

from collections import Counter
from typing import Annotated, ClassVar

from msgspec.structs import replace

from sickbay.commands.declaration import Change, Option, Query
from sickbay.commands.draft import Draft
from sickbay.commands.reading import typed_ammunition
from sickbay.commands.report import Report, in_own_words
from sickbay.core.character import Character
from sickbay.core.errors import BadFields, Conflict, Illegal, Malformed, UnknownName
from sickbay.core.events import Edited
from sickbay.core.fields import Pairs, one_line, read_name
from sickbay.core.game import Game
from sickbay.core.sheet import Table
from sickbay.core.specs import Spec, read_spec
from sickbay.core.words import count, listed, quoted
from sickbay.mechanics import ammunition
from sickbay.mechanics.catalogue import Catalogue, Entry, slug
from sickbay.mechanics.entry_words import in_words, keys_to_type, left_to_the_referee
from sickbay.mechanics.gear_keys import LINKS, GearKind

Afresh = Annotated[bool, Option("It has just these keys, and none from an entry of its name.")]
KINDS: tuple[GearKind, ...] = ("effect", "weapon")
_MOST_AT_A_GLANCE = 40


class _Listing(Query, frozen=True):
    kind: ClassVar[GearKind]

    word: str = ""
    own: Annotated[bool, Option("Only this campaign's own.")] = False

    def answer(self, draft: Draft[Character]) -> Report:
        game, kind, wanted = draft.game, self.kind, slug(self.word)
        every = [entry for entry in draft.catalogue.entries(kind) if entry.is_kept or not self.own]
        entries = [
            entry
            for entry in every
            if any(wanted in slug(text) for text in (entry.name, *entry.aliases, entry.about, entry.keys))
        ] or [entry for entry in every if wanted in slug(_section(entry))]
        rows = tuple(
            (entry.name, entry.about or keys_to_type(game, kind, entry), _place(entry)) for entry in entries
        )
        if len(entries) == 1:
            left = left_to_the_referee(game, kind, entries[0])
            note = (
                f"Keys: {keys_to_type(game, kind, entries[0]) or 'none'}"
                + f"\nLeft to you: {left}" * bool(left)
            )
        elif every:
            note = "" if entries else f"No {kind} has {quoted(self.word)} in it."
        else:
            whose = "This campaign has no" if self.own else f"{game.title} has no ready-made"
            note = f"{whose} {kind}s{' of its own' * self.own}. Make one with: sickbay {kind} NAME KEY=VALUE"
        is_long = not (self.word or self.own) and len(entries) > _MOST_AT_A_GLANCE
        report = Report(
            document={self.called: [_document(entry, game, kind) for entry in entries]},
            table=Table("", (), rows, note),
            contents=self._contents(entries) if is_long else None,
        )
        return in_own_words(report, game)

    def _contents(self, entries: list[Entry]) -> Table:
        sections = Counter(map(_section, entries))
        rows = tuple((section, count(number, self.kind)) for section, number in sorted(sections.items()))
        note = f"To see some, give a word from a name, or a section: sickbay {self.examples[1]}"
        return Table("", (), rows, note)


def _place(entry: Entry) -> str:
    return "this campaign" if entry.is_kept else entry.book


def _section(entry: Entry) -> str:
    return _place(entry).partition(": ")[0]


def _document(entry: Entry, game: Game[Character], kind: GearKind) -> dict[str, object]:
    return {
        "name": entry.name,
        "parts": dict((*entry.numbers, *entry.parts)),
        "about": entry.about,
        "left_to_the_referee": left_to_the_referee(game, kind, entry),
        "book": entry.book or None,
        "kept": entry.is_kept,
    }


class Effects(_Listing, frozen=True):
    """List the catalogue of effects, or those with a word in them."""

    called = "effects"
    section = "Effects"
    examples = ("effects", "effects poison")
    kind = "effect"


class Weapons(_Listing, frozen=True):
    """List the catalogue of weapons, or those with a word in them."""

    called = "weapons"
    section = "Attacks and turns"
    examples = ("weapons", "weapons grenade")
    kind = "weapon"


class _Keeping(Change, frozen=True):
    kind: ClassVar[GearKind]
    rolls_dice = False
    secret = True

    name: str
    parts: Pairs = ()
    afresh: Afresh = False
    rename: Annotated[str | None, Option("Call it this from now on.", "NAME")] = None
    drop: Annotated[bool, Option("Delete it. Those who have it keep it.")] = False

    def run(self, draft: Draft[Character]) -> None:
        name = one_line(read_name(self.name))
        if self.drop:
            if self.parts or self.afresh or self.rename is not None:
                raise Malformed("What is to be deleted cannot be changed too. Give one or the other.")
            self._drop(self._own(name, draft), draft)
            return
        if not (self.parts or self.afresh or self.rename is not None):
            raise Malformed(f"Nothing would change. Give its keys, as in: sickbay {self.examples[0]}")
        old = None if self.rename is None else self._own(name, draft)
        entry = draft.catalogue.merged(self.kind, Spec(name, self.parts), afresh=self.afresh)
        if old and self.rename is not None:
            entry = self._renamed(old, replace(entry, name=one_line(read_name(self.rename))), draft)
        keep(self.kind, entry, draft)
        if typed_ammunition(Spec(name, self.parts)) and not ammunition.is_counted(draft.game):
            draft.caution(ammunition.NOT_COUNTED)
        draft.title = f"keep the {self.kind} {entry.name}"

    def _own(self, name: str, draft: Draft[Character]) -> Entry:
        own = draft.extras.entries(self.kind)
        if slug(name) not in own:
            names = [entry.name for entry in own.values()]
            it_has = f"It has {listed(names[:12])}." if names else "It has none."
            raise UnknownName(
                f"This campaign has no {self.kind} of its own called {quoted(name)}. {it_has}", names
            )
        return own[slug(name)]

    def _drop(self, entry: Entry, draft: Draft[Character]) -> None:
        is_back = Catalogue(draft.game).find(self.kind, entry.name)
        if self.kind == "effect" and not is_back and (users := _leading_to(entry, draft)):
            names = listed(one.name for _, one in users)
            raise Illegal(f"{entry.name} is part of {names}. Change or delete that first.")
        draft.extras.drop_entry(self.kind, entry)
        draft.title = f"delete the {self.kind} {entry.name}"
        remark = f"This campaign no longer has its own {entry.name}" + ", and the book's is back" * bool(
            is_back
        )
        draft.context.log(None, Edited, remark)

    def _renamed(self, old: Entry, new: Entry, draft: Draft[Character]) -> Entry:
        """The entries that lead to it go on doing so."""
        if slug(new.name) != slug(old.name) and slug(new.name) in draft.extras.entries(self.kind):
            raise Conflict(f"This campaign has its own {new.name} already. Pick another name.")
        draft.extras.drop_entry(self.kind, old)
        for kind, user in _leading_to(old, draft) if self.kind == "effect" else ():
            parts = tuple(
                (key, str(Spec(new.name, read_spec(text).pairs)) if _names(key, text, old) else text)
                for key, text in user.parts
            )
            draft.extras.keep_entry(kind, replace(user, parts=parts))
        return new


def _names(key: str, text: str, effect: Entry) -> bool:
    return key in LINKS and slug(read_spec(text).name) == slug(effect.name)


def _leading_to(effect: Entry, draft: Draft[Character]) -> list[tuple[GearKind, Entry]]:
    every = ((kind, entry) for kind in KINDS for entry in draft.extras.entries(kind).values())
    return [
        pair for pair in every if pair[1] != effect and any(_names(*part, effect) for part in pair[1].parts)
    ]


def keep(kind: GearKind, entry: Entry, draft: Draft[Character]) -> None:
    """In place of any namesake, of which the referee is told. It is checked as it will be used."""
    entry, was_own = (
        replace(entry, about="", aliases=(), everyday=(), is_kept=True),
        slug(entry.name) in draft.extras.entries(kind),
    )
    draft.extras.keep_entry(kind, entry)
    catalogue = Catalogue(draft.game, draft.extras.entries)
    recipe = catalogue.recipe(kind, Spec(entry.name))
    if kind == "weapon" and "damage" not in dict(recipe.parts) and not recipe.linked:
        raise BadFields({"damage": "a weapon needs damage or an effect."}, {"damage": "Damage"})
    for caution in catalogue.cautions:
        draft.caution(caution)
    if not was_own and (books := Catalogue(draft.game).find(kind, entry.name)):
        draft.caution(
            f"{entry.name} now takes the place of the book's {books.name}. Deleting it brings that back"
        )
    now = "has changed its" if was_own else "now has the"
    draft.context.log(
        None, Edited, f"This campaign {now} {kind} {entry.name} ({in_words(draft.game, kind, entry)})"
    )


class KeepEffect(_Keeping, frozen=True):
    """Make, change, rename or delete one of this campaign's own effects. Its keys are those of `apply`."""

    called = "effect"
    section = "Effects"
    examples = ("effect acid damage=1d4 for=3u", "effect acid --rename bile", "effect bile --drop")
    kind = "effect"


class KeepWeapon(_Keeping, frozen=True):
    """Make, change, rename or delete one of this campaign's own weapons. Its keys are those of `arm`."""

    called = "weapon"
    section = "Attacks and turns"
    examples = ("weapon harpoon damage=2d6 kind=fling", "weapon harpoon --drop")
    kind = "weapon"
