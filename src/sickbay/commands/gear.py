"""Effects and weapons: giving them, and taking them away."""

from collections.abc import Iterable, Sequence
from typing import Annotated, Any, TypeVar

from msgspec.structs import replace

from sickbay.commands import catalogues
from sickbay.commands.declaration import Change, Option, Refs
from sickbay.commands.draft import Draft, names_of
from sickbay.commands.reading import read_recipe, read_save, typed_ammunition
from sickbay.commands.wounding import Saving
from sickbay.core.character import Character
from sickbay.core.effect import Effect, Recipe
from sickbay.core.errors import Illegal
from sickbay.core.events import Advised, Noted
from sickbay.core.fields import Pairs, key_form
from sickbay.core.game import Game
from sickbay.core.specs import Spec, spec_of_weapon
from sickbay.core.weapon import Weapon
from sickbay.core.words import listed, quoted
from sickbay.mechanics import ammunition, attacks, effects
from sickbay.mechanics.catalogue import slug
from sickbay.mechanics.gear_keys import GearKind, fields_of, read_parts

Gear = TypeVar("Gear", Effect, Weapon)
Keep = Annotated[bool, Option("Add it to this campaign's catalogue.")]
_OUTDATED_BY = {"magazine": "shots", "daily": "spares"}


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
    listing = "Keys"

    who: Refs
    effect: str
    parts: Pairs = ()
    save: Saving = None
    keep: Keep = False
    afresh: catalogues.Afresh = False

    @classmethod
    def listed_in(cls, game: Game[Any]) -> Iterable[str]:
        return (field.key for field in fields_of(game, "effect").values())

    def run(self, draft: Draft[Character]) -> None:
        targets, threat = draft.targets(self.who), read_save(self.save, draft)
        spec = Spec(self.effect, (*self.parts, ("save", str(threat))) if threat else self.parts)
        recipe = _recipe("effect", spec, draft, keep=self.keep, afresh=self.afresh)
        draft.title = f"apply {recipe.name} to {names_of(targets)}"
        for target in targets if recipe.linked else ():
            effects.require_workable(draft.game, target, recipe)
        draft.note_who_has_acted()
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
        holders = [(one, one.effects) for one in draft.group(self.who)]
        try:
            found = held(self.effect, "effect", holders, draft)
        except Illegal as refusal:
            states = (one.key for one in draft.game.own_fields if one.befalls)
            if key := next(
                (one for one in states if key_form(self.effect) in (one, one.removesuffix("d"))), None
            ):
                raise Illegal(f"{refusal} Her key {key} is changed with set.") from None
            raise
        draft.title = f"clear {found[0][1].name} from {names_of([character for character, _ in found])}"
        for character, effect in found:
            draft.put(effects.end(character, effect, "is cleared", draft.context))


class Arm(Change, frozen=True):
    """Give characters a weapon: one from the catalogue, or a new one made of keys.

    The weapon given last is the one in her hand. To change hands, arm her with one that she has.
    """

    called = "arm"
    section = "Attacks and turns"
    examples = ("arm Tabitha stun-pistol", 'arm "Rat*" bite damage=1d4 attacks=2')
    listing = "Keys"
    rolls_dice = False

    who: Refs
    weapon: str
    parts: Pairs = ()
    keep: Keep = False
    afresh: catalogues.Afresh = False

    @classmethod
    def listed_in(cls, game: Game[Any]) -> Iterable[str]:
        return (field.key for field in fields_of(game, "weapon").values())

    def run(self, draft: Draft[Character]) -> None:
        holders, spec, recipe = draft.targets(self.who), Spec(self.weapon, self.parts), None
        is_catalogued = not self.afresh and draft.catalogue.is_in_the_book("weapon", spec)
        is_new = self.parts or self.keep or self.afresh
        for holder in holders:
            weapon = None if is_new else _named(self.weapon, "weapon", holder.weapons, draft)
            weapon = weapon or (None if self.keep or self.afresh else _recounted(holder, spec, draft))
            if not weapon:
                recipe = recipe or _recipe("weapon", spec, draft, keep=self.keep, afresh=self.afresh)
                weapon = attacks.weapon_for(draft.game, holder, recipe, from_the_book=is_catalogued)
                old = _named(weapon.name, "weapon", holder.weapons, draft)
                if old and (hers := () if self.afresh else _keys_that_stay(old, spec, draft.game)):
                    again = read_recipe("weapon", Spec(spec.name, (*hers, *spec.pairs)), draft)
                    weapon = attacks.weapon_for(draft.game, holder, again, from_the_book=is_catalogued)
                if old and not typed_ammunition(spec):
                    weapon = ammunition.as_it_stood(weapon, old)
                if weapon.effect and self.parts:
                    effects.require_workable(draft.game, holder, weapon.effect)
            draft.put(attacks.armed(holder, weapon))
            draft.context.log(holder, attacks.TookUp, draft.game, weapon)
            draft.title = f"arm {names_of(holders)} with {weapon.name}"
        if typed_ammunition(spec) and not ammunition.is_counted(draft.game):
            draft.caution(ammunition.NOT_COUNTED)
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
            draft.context.log(character, Noted, f"no longer has {weapon.name}")


def _recounted(holder: Character, spec: Spec, draft: Draft[Character]) -> Weapon | None:
    """Her weapon as it is but for its ammunition, if that is all that was given."""
    old, typed = _named(spec.name, "weapon", holder.weapons, draft), [key_form(key) for key, _ in spec.pairs]
    if not old or not set(typed) <= set(ammunition.KEYS) or any("{" in text for _, text in spec.pairs):
        return None
    entry = draft.catalogue.find("weapon", old.name)
    if old.shots is None and entry and not dict(entry.parts).keys().isdisjoint(ammunition.KEYS):
        return None  # it has yet to take the catalogue's count
    staying = set(ammunition.KEYS).difference(typed, map(_OUTDATED_BY.get, typed))
    hers = (pair for pair in spec_of_weapon(draft.game, old).pairs if pair[0] in staying)
    values = read_parts(draft.game, "weapon", (*hers, *(pair for pair in spec.pairs if pair[1])))
    return ammunition.recounted(old, values, typed)


def _keys_that_stay(old: Weapon, spec: Spec, game: Game[Character]) -> Pairs:
    """To change one key of her weapon neither loads it nor costs her her skill with it."""
    fields = fields_of(game, "weapon")
    typed = {fields[key].key for word, _ in spec.pairs if (key := key_form(word)) in fields}
    rivals = dict(game.attacks.keys_that_stay)
    if typed_ammunition(spec):
        rivals |= dict.fromkeys(set(ammunition.KEYS) - {"jammed"}, ())
        rivals |= {outdated: (key,) for key, outdated in _OUTDATED_BY.items()}
    staying = {key for key, others in rivals.items() if typed.isdisjoint((key, *others))}
    return tuple(pair for pair in spec_of_weapon(game, old).pairs if pair[0] in staying)


def _recipe(kind: GearKind, spec: Spec, draft: Draft[Character], *, keep: bool, afresh: bool) -> Recipe:
    recipe = read_recipe(kind, spec, draft, afresh=afresh)
    if not draft.catalogue.find(kind, spec.name):
        draft.caution(_likely_slip(kind, recipe, draft))
    if keep:
        catalogues.keep(kind, draft.catalogue.merged(kind, spec, afresh=afresh), draft)
    return recipe


def _likely_slip(kind: GearKind, recipe: Recipe, draft: Draft[Character]) -> str | None:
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
        draft.context.log(None, Advised, f"Left to you, for {recipe.name}: {recipe.note.removesuffix('.')}")


def _named(name: str, kind: GearKind, gear: Sequence[Gear], draft: Draft[Character]) -> Gear | None:
    """By its own name, or by another that the catalogue has for it."""
    by_slug = {slug(one.name): one for one in gear}
    if slug(name) in by_slug or not gear:
        return by_slug.get(slug(name))
    entry = draft.catalogue.find(kind, name)
    return by_slug.get(slug(entry.name)) if entry else None


def held(
    name: str, kind: GearKind, holders: Sequence[tuple[Character, Sequence[Gear]]], draft: Draft[Character]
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
