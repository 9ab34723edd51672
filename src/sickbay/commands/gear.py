"""Effects and weapons: giving them, taking them away, and listing their catalogues."""

from collections.abc import Sequence
from typing import Annotated, ClassVar, TypeVar

from msgspec.structs import replace

from sickbay.commands.declaration import Change, Option, Query, Refs
from sickbay.commands.draft import Draft, names_of
from sickbay.commands.fight import Saving
from sickbay.commands.reading import read_recipe, read_save
from sickbay.commands.report import Report
from sickbay.core.character import Character
from sickbay.core.effect import Effect, Recipe
from sickbay.core.errors import Illegal
from sickbay.core.events import Advised, Edited, Noted
from sickbay.core.fields import Pairs
from sickbay.core.gear_words import weapon_badge
from sickbay.core.sheet import Table
from sickbay.core.specs import Spec
from sickbay.core.weapon import Weapon
from sickbay.core.words import listed, quoted
from sickbay.mechanics import attacks, effects
from sickbay.mechanics.catalogue import Entry, slug
from sickbay.mechanics.parts import Kind

Gear = TypeVar("Gear", Effect, Weapon)
Keep = Annotated[bool, Option("Add it to this campaign's catalogue.")]


class Apply(Change, frozen=True):
    """Put an effect on characters: one from the catalogue, or a new one made of keys.

    Keys override the catalogue's. A name with no keys that is not in the catalogue is a plain tag.
    """

    called = "apply"
    section = "Effects"
    examples = (
        "apply Tabitha force-field absorbs=30",
        "apply Moss Bruna poison intensity=12",
        'apply "Guard*" smoke attack=-250 for=2d6u --keep',
    )
    lists_keys = "effect"

    who: Refs
    effect: str
    parts: Pairs = ()
    save: Saving = None
    keep: Keep = False

    def run(self, draft: Draft[Character]) -> None:
        targets, threat = draft.targets(self.who), read_save(self.save, draft)
        spec = Spec(self.effect, (*self.parts, ("save", str(threat))) if threat else self.parts)
        recipe = _recipe("effect", spec, draft, keep=self.keep)
        draft.title = f"apply {recipe.name} to {names_of(targets)}"
        for target in targets if recipe.linked else ():
            effects.require_workable(draft.game, target, recipe)
        effects.apply(draft.game, targets, recipe, draft.context, draft.put)
        _tell_what_is_left(recipe, draft)


class Clear(Change, frozen=True):
    """End an effect. Nothing follows from it."""

    called = "clear"
    section = "Effects"
    examples = ("clear Tabitha burning",)
    rolls_dice = False

    who: Refs
    effect: str

    def run(self, draft: Draft[Character]) -> None:
        found = held(self.effect, "effect", [(one, one.effects) for one in draft.group(self.who)], draft)
        draft.title = f"clear {found[0][1].name} from {names_of([character for character, _ in found])}"
        for character, effect in found:
            draft.put(effects.end(draft.game, character, effect, "is cleared", draft.context))


class Arm(Change, frozen=True):
    """Give characters a weapon: one from the catalogue, or a new one made of keys.

    The weapon given last is the one in her hand. To change hands, arm her with one that she has.
    """

    called = "arm"
    section = "Attacks and turns"
    examples = ("arm Tabitha stun-pistol", 'arm "Rat*" bite damage=1d4 attacks=2')
    lists_keys = "weapon"
    rolls_dice = False

    who: Refs
    weapon: str
    parts: Pairs = ()
    keep: Keep = False

    def run(self, draft: Draft[Character]) -> None:
        holders, spec, recipe = draft.targets(self.who), Spec(self.weapon, self.parts), None
        is_catalogued = draft.catalogue.is_in_the_book("weapon", spec)
        for holder in holders:
            weapon = None if self.parts or self.keep else _named(self.weapon, "weapon", holder.weapons, draft)
            if not weapon:
                recipe = recipe or _recipe("weapon", spec, draft, keep=self.keep)
                weapon = attacks.weapon_for(draft.game, holder, recipe, is_her_own=not is_catalogued)
                if weapon.effect and self.parts:
                    effects.require_workable(draft.game, holder, weapon.effect)
            draft.put(attacks.armed(holder, weapon))
            badge = weapon_badge(weapon, draft.game.beat)
            draft.context.log(holder, Noted(f"takes up {badge} ({badge.does})"))
            draft.title = f"arm {names_of(holders)} with {weapon.name}"
        if recipe:
            _tell_what_is_left(recipe, draft)


class Disarm(Change, frozen=True):
    """Take a weapon away."""

    called = "disarm"
    section = "Attacks and turns"
    examples = ("disarm Tabitha stun-pistol",)
    rolls_dice = False

    who: Refs
    weapon: str

    def run(self, draft: Draft[Character]) -> None:
        found = held(self.weapon, "weapon", [(one, one.weapons) for one in draft.group(self.who)], draft)
        draft.title = f"disarm {names_of([character for character, _ in found])} of {found[0][1].name}"
        for character, weapon in found:
            draft.put(
                replace(character, weapons=tuple(one for one in character.weapons if one is not weapon))
            )
            draft.context.log(character, Noted(f"no longer has {weapon.name}"))


def _recipe(kind: Kind, spec: Spec, draft: Draft[Character], *, keep: bool) -> Recipe:
    recipe = read_recipe(kind, spec, draft)
    if not draft.catalogue.find(kind, spec.name):
        draft.caution(_likely_slip(kind, recipe, draft))
    if keep:
        entry = draft.catalogue.merged(kind, spec)
        draft.extras.keep_entry(kind, replace(entry, about="", aliases=(), is_kept=True))
        draft.context.log(None, Edited(f"This campaign's catalogue of {kind}s now has {entry.name}"))
    return recipe


def _likely_slip(kind: Kind, recipe: Recipe, draft: Draft[Character]) -> str | None:
    """In one that is made of keys."""
    if someone := draft.roster.named(recipe.name):
        return f"{someone.name} is on the roster, but is taken here as the name of the {kind}"
    parts = dict(recipe.parts)
    protects = parts.keys() & {"absorbs", "armour", "times"}
    if protects and "type" in parts and parts.keys().isdisjoint(("damage", "against", "except")):
        return f"{recipe.name} counts against every type of damage. To limit it, give against={parts['type']}"
    uses_it = "save" in parts or recipe.linked or any("intensity" in text.lower() for text in parts.values())
    if "intensity" in parts and not uses_it:
        return f"{recipe.name} has an intensity but no save. For one, give save=CON or the like"
    return None


def _tell_what_is_left(recipe: Recipe, draft: Draft[Character]) -> None:
    if recipe.note:
        draft.context.log(None, Advised(f"Left to you, for {recipe.name}: {recipe.note.removesuffix('.')}"))


def _named(name: str, kind: Kind, gear: Sequence[Gear], draft: Draft[Character]) -> Gear | None:
    """By its own name, or by another that the catalogue has for it."""
    by_slug = {slug(one.name): one for one in gear}
    if slug(name) in by_slug or not gear:
        return by_slug.get(slug(name))
    entry = draft.catalogue.find(kind, name)
    return by_slug.get(slug(entry.name)) if entry else None


def held(
    name: str, kind: Kind, holders: Sequence[tuple[Character, Sequence[Gear]]], draft: Draft[Character]
) -> list[tuple[Character, Gear]]:
    """Those who have it, of whom there must be some. Outside JSON, the beginning of its name will do."""
    names = list(dict.fromkeys(one.name for _, gear in holders for one in gear))
    begun: list[str] = [one for one in names if slug(name) and slug(one).startswith(slug(name))]
    for wanted in (name, *(begun if len(begun) == 1 and not draft.exact else ())):
        found = [(who, one) for who, gear in holders if (one := _named(wanted, kind, gear, draft))]
        if found:
            return found
    whom = f"{holders[0][0].name} has no" if len(holders) == 1 else "None of them has any"
    raise Illegal(f"{whom} {kind} called {quoted(name)}." + (f" Say {listed(names, 'or')}." if names else ""))


class _Listing(Query, frozen=True):
    kind: ClassVar[Kind]

    word: str = ""

    def answer(self, draft: Draft[Character]) -> Report:
        every, wanted = draft.catalogue.entries(self.kind), slug(self.word)
        entries = [
            entry
            for entry in every
            if any(wanted in slug(text) for text in (entry.name, *entry.aliases, entry.about, entry.keys))
        ]
        rows = tuple(
            (entry.name, entry.about or entry.keys, "this campaign" if entry.is_kept else entry.book)
            for entry in entries
        )
        if len(entries) == 1:
            note = f"Keys: {entries[0].keys or 'none'}" + (
                f"\nLeft to you: {entries[0].note}" * bool(entries[0].note)
            )
        elif every:
            note = "" if entries else f"No {self.kind} has {quoted(self.word)} in it."
        else:
            note = f"{draft.game.title} has no ready-made {self.kind}s. Make one with keys, and --keep it."
        return Report(document={self.called: [*map(_document, entries)]}, table=Table("", (), rows, note))


def _document(entry: Entry) -> dict[str, object]:
    return {
        "name": entry.name,
        "parts": dict((*entry.numbers, *entry.parts)),
        "about": entry.about,
        "left_to_the_referee": entry.note,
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
