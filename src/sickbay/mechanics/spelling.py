"""A character's gear in the words that make it again, whatever the catalogue has under the same names."""

from sickbay.core.character import Character, family_of
from sickbay.core.effect import Effect, Pairs, Recipe
from sickbay.core.fields import NOTHING, written
from sickbay.core.game import Game
from sickbay.core.specs import Spec, keys_of_recipe, spec_of_effect, spec_of_weapon, written_specs
from sickbay.core.weapon import Weapon
from sickbay.mechanics.catalogue import Catalogue, Entry, slug
from sickbay.mechanics.gear_keys import GearKind, fields_of

_UNSAID = (("kind", "strike"), ("attacks", "1"))  # what a weapon is without the key


def means_none(text: str) -> bool:
    return text in NOTHING or text.casefold() == "none"


class Speller:
    """Its words must also serve in another campaign, which has the book's entries but not this one's."""

    def __init__(self, game: Game[Character], catalogue: Catalogue) -> None:
        self._game, self._catalogue, self._book = game, catalogue, Catalogue(game)

    def cells(self, who: Character) -> dict[str, str]:
        return {
            "weapons": written_specs(self._weapon(one, who) for one in who.weapons),
            "effects": written_specs(self._effect(one, who) for one in who.effects),
        }

    def _entries(self, kind: GearKind, name: str) -> list[Entry]:
        return [entry for source in (self._book, self._catalogue) if (entry := source.find(kind, name))]

    def _weapon(self, weapon: Weapon, who: Character) -> Spec:
        keys, entries = dict(spec_of_weapon(self._game, weapon).pairs), self._entries("weapon", weapon.name)
        if weapon.effect:
            keys["effect"] = self._follower("effect", weapon.effect, "")
        usual = self._game.attacks.usual_values(who, from_the_book=bool(entries))
        keys |= {key: written(own) for key in usual if (own := getattr(weapon, key)) != usual[key]}
        parts = tuple(part for entry in entries for part in entry.parts if part not in _UNSAID)
        # Keys that no form shows are the book's own data, so they are left unsaid where they are unchanged.
        fields, books = (
            fields_of(self._game, "weapon"),
            entries[-1].parts if entries and not entries[-1].is_kept else (),
        )
        pairs = _with_the_rest_removed(keys, parts)
        return Spec(weapon.name, tuple(one for one in pairs if fields[one[0]].group or one not in books))

    def _effect(self, effect: Effect, who: Character) -> Spec:
        keys, family = dict(spec_of_effect(self._game, effect).pairs), family_of(who)
        if effect.then:
            keys["then"] = self._follower("then", effect.then, effect.name)
        if not keys and means_none(effect.name):
            keys["secret"] = "no"  # any key tells it from an empty cell
        entries = self._entries("effect", effect.name)
        parts = tuple(
            part for one in entries for part in (*one.parts, *(dict(one.families).get(family) or ()))
        )
        return Spec(effect.name, _with_the_rest_removed(keys, parts))

    def _follower(self, part: str, recipe: Recipe, after: str) -> str:
        """Keys that are the book's own are left unsaid, or they would reach a family's parts too."""
        keys, entries = dict(keys_of_recipe(recipe)), self._entries("effect", recipe.name)
        keys |= {link: self._follower(link, other, recipe.name) for link, other in recipe.linked}
        pairs = _with_the_rest_removed(keys, tuple(part for entry in entries for part in entry.parts))
        if entries and not entries[-1].is_kept:
            books = keys_of_recipe(Recipe(recipe.name, entries[-1].parts, entries[-1].numbers))
            pairs = tuple(pair for pair in pairs if pair not in books)
        if slug(recipe.name) == slug(after) and part not in dict(pairs):  # a later stage, and no loop
            pairs = (*pairs, (part, keys.get(part, "")))
        return str(Spec(recipe.name, pairs))


def _with_the_rest_removed(keys: dict[str, str], catalogues_parts: Pairs) -> Pairs:
    return tuple((keys | {key: "" for key, _ in catalogues_parts if key not in keys}).items())
