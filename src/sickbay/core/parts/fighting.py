"""The parts of a game that make its fight: its effects' keys, its attacks and its initiative."""

from abc import abstractmethod
from collections.abc import Sequence
from functools import cached_property
from typing import Any, ClassVar, get_args, get_type_hints

from msgspec import Struct
from msgspec.structs import fields

from sickbay.core.amounts import parse_dice
from sickbay.core.asking import Labels
from sickbay.core.character import C
from sickbay.core.context import Context
from sickbay.core.dice import Dice
from sickbay.core.effect import Effect
from sickbay.core.errors import Malformed
from sickbay.core.fields import Field, Values, flag, whole, written
from sickbay.core.parts.part import Part
from sickbay.core.sheet import Table
from sickbay.core.weapon import Harm, Result, Terms, Weapon
from sickbay.core.words import quoted, with_plain_minus

ATTACK, INITIATIVE, TIE = "attack", "initiative", "tie"  # the labels of those rolls, in every game


class EffectKey(Struct, frozen=True):
    """One of a game's own keys for effects. Its field reads a `Shift`, or a figure, which may be dice."""

    field: Field
    words: str = ""  # for a figure, with {} in its place
    shifted: str = ""  # what a shift is of
    usual: int | None = None  # the figure that is as good as none
    shows: bool = False  # on her sheet at once, so that it is no secret even when its effect is
    at_once: bool = False  # it does not stay on her, but is handed to `act` as the effect takes hold


class Shift(Struct, frozen=True):
    dice: Dice
    sign: int


def shift(
    key: str,
    label: str,
    *aliases: str,
    words: str = "",
    or_at_least: bool = False,
    shows: bool = True,
    example: str = "",
) -> EffectKey:
    """A key such as dex=-4, which rules read with `shift_of`. With `or_at_least`, dex=15 is a figure."""

    def read(text: str) -> Shift | Dice:
        text = with_plain_minus(text)
        if or_at_least and text[:1].isdigit():
            return parse_dice(text)
        if text[:1] not in ("+", "-"):
            raise Malformed(f"{quoted(text)} does not say which way to shift it. Write +{text} or -{text}.")
        return Shift(parse_dice(text[1:]), 1 if text[0] == "+" else -1)

    field = Field(key, label, read, aliases, example=example)
    return EffectKey(field, f"{label} at least {{}}" * or_at_least, words or label, shows=shows)


AMMO = Field("ammo", "Count ammunition", lambda text: "on" if flag(text) else "off", choices=("off", "on"))
REST = EffectKey(Field("rest", "Natural healing ×", whole(0, 100)), "natural healing × {}", usual=1)


class Effects(Part[C]):
    """Every game's effects can tick, protect and stun. This adds the keys that only its own rules read."""

    own_keys: ClassVar[tuple[EffectKey, ...]] = ()

    def act(self, character: C, key: str, figure: int, context: Context, /) -> C:
        """Carry out a key that is `at_once`, on someone living. Any dice are rolled, and a switch is 1."""
        return character

    def armour_against(self, effect: Effect, names: frozenset[str], /) -> int:
        """What an effect that has armour takes off the one type of damage that has these names."""
        return effect.armour

    @cached_property
    def by_key(self) -> dict[str, EffectKey]:
        return {one.field.key: one for one in self.own_keys}


class Attacks(Part[C]):
    """The roll to hit, and what a weapon is. By default every attack hits."""

    labels = Labels(players_rolls=(ATTACK,))
    weapon_fields: ClassVar[tuple[Field, ...]] = ()  # each key is an attribute of the game's own weapon
    keys_of_its_sort: ClassVar[tuple[str, ...]] = ()  # kept from a catalogue's namesake by one's own weapon
    keys_for_damage: ClassVar[tuple[str, ...]] = ()  # which pick a catalogue's dice, unless some are typed
    # Those that outlast arming her afresh with other keys, each with the keys that take its place.
    keys_that_stay: ClassVar[tuple[tuple[str, tuple[str, ...]], ...]] = ()
    terms_type: ClassVar[type[Terms]] = Terms
    forecast_terms_type: ClassVar[type[Terms]] = Terms  # a base of that, with the options of a whole fight

    def attack(
        self, attacker: C, weapon: Any, targets: Sequence[C], terms: Any, context: Context, /
    ) -> Result:
        """One roll to hit, and the damage that follows; None or a `Fumble` for a miss. It changes nobody.

        The attacker is on her feet. Only an area weapon has several targets. `terms` is of `terms_type`.
        """
        return Harm(context.damage_by(attacker, targets[0], parse_dice(weapon.damage or "0")))

    def rolls_in_an_attack(self, weapon: Any, /) -> int:
        """So many calls of `attack` together make one hit, as in a burst."""
        return 1

    def shots_in_an_attack(self, weapon: Any, terms: Any, /) -> int:
        """What one attack spends, in a game whose `house_rules` have `AMMO`."""
        return 1

    def reaching(self, target: C, weapon: Any, harm: Harm, terms: Any, context: Context, /) -> Harm:
        """What reaches one target of an area weapon's harm, before her protections. It rolls nothing."""
        return harm

    def why_out_of_reach(self, weapon: Any, target: C, terms: Any, /) -> str | None:
        """Why no attack can be made on her, to follow "since"; None if one can."""
        return None

    def doubt_about(self, weapon: Any, targets: Sequence[C], terms: Any, /) -> str | None:
        """A warning before the roll: of terms that do nothing, or of something left to the referee."""
        return None

    def hits_without_a_roll(self, weapon: Any, /) -> bool:
        """So that a bonus earns a warning."""
        return type(self).attack is Attacks.attack

    def require_possible(self, weapon: Any, terms: Any, /) -> None:
        """Raise `Illegal` for terms that this weapon cannot be used on."""

    def faults_in(self, values: Values, /) -> dict[str, str]:
        """Among a weapon's keys, those that make no sense together, each with why."""
        return {}

    def completed(self, values: Values, /) -> Values:
        """A weapon's keys, with any that follow from the others."""
        return values

    def usual_values(self, holder: C, /, *, from_the_book: bool) -> Values:
        """For any keys that were left out, where they depend on who holds it."""
        return {}

    def describe(self, weapon: Any, /) -> tuple[str, ...]:
        """Its kind, and then a few words for each of its own keys that is worth any."""
        own = self.unusual_values(weapon).items()
        return weapon.kind, *(key if value is True else f"{key} {written(value)}" for key, value in own)

    def document(self, weapon: Any, /) -> Values:
        """The game's own keys in its JSON."""
        return {field.key: getattr(weapon, field.key) for field in self.weapon_fields}

    def table(self, character: C, /) -> Table | None:
        """Her figures for a fight, which her sheet has once she is armed."""
        return None

    def points_left(self, character: C, /) -> int:
        """By which a forecast tells who is weakest."""
        return sum(bar.value for bar in self.game.bars(character))

    @cached_property
    def weapon_type(self) -> type[Weapon]:
        """Whatever the game's character says that her `weapons` are."""
        weapon_type: type[Weapon] = get_args(get_type_hints(self.game.character_type)["weapons"])[0]
        return weapon_type

    @cached_property
    def _defaults(self) -> Values:
        return {field.name: field.default for field in fields(self.weapon_type)}

    def unusual_values(self, weapon: Any, /) -> Values:
        """Its own keys that are not at their defaults, as a spreadsheet has them."""
        own = ((field.key, getattr(weapon, field.key)) for field in self.weapon_fields)
        return {key: value for key, value in own if value != self._defaults[key]}


class Initiative(Part[C]):
    """Who goes first: the highest on `dice` plus her bonus. Without this part, turns go round the table."""

    labels = Labels(players_rolls=(INITIATIVE, TIE))
    dice: ClassVar[Dice]
    lowest_first: ClassVar[bool] = False
    tie_dice: ClassVar[Dice | None] = None  # rolled by those who tie, until they do not

    @abstractmethod
    def bonus(self, character: C, /) -> int:
        """What she adds to the dice."""

    def precedence(self, character: C, /) -> int:
        """With no `tie_dice`, a tie goes to whoever has more of this, and then by the roster's order."""
        return 0

    def is_rolled_each_beat(self) -> bool:
        """Or else once for the fight."""
        return False
