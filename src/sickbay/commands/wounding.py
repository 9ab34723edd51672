"""Hits, healing, treatment, and attacks on attributes."""

from collections.abc import Callable, Iterable
from typing import Annotated, Any

from sickbay.commands.declaration import Change, Option, Options, OptionsType, Refs
from sickbay.commands.draft import Draft, names_of
from sickbay.commands.reading import read_damage, read_save, read_type
from sickbay.core.amounts import has_dice, parse_dice
from sickbay.core.character import Character, Ref
from sickbay.core.dice import Dice, Throw
from sickbay.core.errors import Illegal, Malformed
from sickbay.core.events import Noted
from sickbay.core.fields import one_line
from sickbay.core.game import Game
from sickbay.core.parts.health import OUTCOMES, Locations
from sickbay.mechanics import blows
from sickbay.mechanics.attacks import why_unable
from sickbay.mechanics.blows import Blow
from sickbay.mechanics.sheets import useful_treatments

Each = Annotated[bool, Option("Roll for each target, not once for all.")]
DamageType = Annotated[
    str, Option("Such as fire, or sharp,poison. Protections and some bodies heed it.", "TYPE", is_a_list=True)
]
Attacker = Annotated[Ref | None, Option("The attacker, who may have a say in where it lands.")]
Saving = Annotated[str | None, Option("A saving roll against it, as in CON:12.", "ATTRIBUTE:INTENSITY")]
Half = Annotated[bool, Option("A save halves it, where otherwise it stops it all.")]
NonLethal = Annotated[bool, Option("Meant to knock out, and not to kill.")]


def locations_of(game: Game[Character]) -> Locations[Character]:
    if not game.locations:
        raise Illegal(f"{game.title} has no hit locations. Leave that out.")
    return game.locations


def require_non_lethal_rule(draft: Draft[Character]) -> None:
    if not draft.game.non_lethal:
        raise Illegal(f"{draft.game.title} has no non-lethal blows. Hit in the ordinary way.")


class Hit(Change, frozen=True):
    """Deal damage: a whole number, or dice such as 4d12, 2D+1 or 1d6x10.

    "Guard*" means every living guard, and "Guard 1-4" a run of them.
    """

    called = "hit"
    section = "A fight"
    examples = (
        "hit Tabitha 17 --roll shock=39",
        'hit "Guard 1-4" Sal 4d12 --type electrical --each',
        "hit Moss 6d4 --type radiation --save CON:14 --half",
    )

    who: Refs
    amount: str
    type: DamageType = ""
    each: Each = False
    locate: Annotated[bool, Option("Also roll where it lands. --by and a game's own options imply this.")] = (
        False
    )
    by: Attacker = None
    save: Saving = None
    half: Half = False
    non_lethal: NonLethal = False
    options: Options = ()

    @classmethod
    def options_type(cls, game: Game[Any]) -> OptionsType | None:
        return game.locations.aim_type if game.locations else None

    def _locator(self, draft: Draft[Character]) -> Callable[[Character], None] | None:
        if not (self.locate or self.by is not None or self.options):
            return None
        locations = locations_of(draft.game)
        attacker, aim = draft.helper(self.by), self.with_options(locations.aim_type, draft.game)
        return lambda target: locations.locate(target, attacker, aim, draft.context)

    def run(self, draft: Draft[Character]) -> None:
        _require_one_amount(self.who, draft, " A type of damage goes after --type.")
        game, context = draft.game, draft.context
        dice, targets = read_damage(self.amount, draft), draft.targets(self.who)
        kind, threat = read_type(self.type, targets, draft), read_save(self.save, draft, half=self.half)
        draft.title = f"hit {names_of(targets)} for {dice} {kind}".strip()
        locate = self._locator(draft)
        if self.non_lethal:
            require_non_lethal_rule(draft)
        save = threat.rolled(targets, kind, context) if threat else None

        def strike(target: Character, throw: Throw) -> None:
            draft.put(blows.land(game, target, Blow(throw, kind, save, self.non_lethal), context, locate))

        _throw_at(targets, dice, "damage", strike, draft, each=self.each, needs_faces=game.wounds.needs_faces)


class Heal(Change, frozen=True):
    """Heal by drug, device or mutation."""

    called = "heal"
    section = "A fight"
    examples = ("heal Tabitha 2d6",)

    who: Refs
    amount: str
    each: Each = False

    def run(self, draft: Draft[Character]) -> None:
        _require_one_amount(self.who, draft)
        dice, targets = parse_dice(self.amount, "To take points away, use hit."), draft.targets(self.who)
        draft.caution(dice.caution)
        draft.title = f"heal {names_of(targets)} for {dice}"
        for target in targets:
            if reason := draft.game.wounds.why_beyond_aid(target):
                raise Illegal(f"{target.name} {reason}.")

        def heal(target: Character, throw: Throw) -> None:
            draft.put(draft.game.heal(target, throw.total, draft.context))

        _throw_at(targets, dice, "healing", heal, draft, each=self.each)


def _require_one_amount(names: Refs, draft: Draft[Character], or_else: str = "") -> None:
    """In the terminal, the first words of an amount with spaces arrive as names."""
    for name in names[1:]:
        if isinstance(name, str) and (name in ("+", "-") or has_dice(name)) and not draft.roster.named(name):
            raise Malformed(f'Put quotes round an amount with spaces, as in "5d8 + 10".{or_else}')


def _throw_at(
    targets: list[Character],
    dice: Dice,
    label: str,
    rule: Callable[[Character, Throw], None],
    draft: Draft[Character],
    *,
    each: bool,
    needs_faces: bool = False,
) -> None:
    """One roll for all the targets, or one for each."""

    def throw(who: Character | None) -> Throw:
        return draft.context.roll(who, label, dice, f"for {label}", needs_faces=needs_faces)

    shared = None if each or len(targets) == 1 else throw(None)
    draft.context.each(targets, lambda target: rule(target, shared or throw(target)))


class Treat(Change, frozen=True):
    """Give medicine, or make a repair."""

    called = "treat"
    section = "A fight"
    examples = ("treat Tabitha stabilise --by Moss", "treat Tabitha unstun --outcome success")
    listing = "Treatments"

    who: Ref
    treatment: str
    by: Annotated[Ref | None, Option("The healer, medic or mechanic.")] = None
    outcome: Annotated[str | None, Option("Decide it with no roll.", choices=OUTCOMES)] = None
    options: Options = ()

    @classmethod
    def listed_in(cls, game: Game[Any]) -> Iterable[str]:
        return game.treatments.names if game.treatments else ()

    @classmethod
    def options_type(cls, game: Game[Any]) -> OptionsType | None:
        return game.treatments.attempt_type if game.treatments else None

    def run(self, draft: Draft[Character]) -> None:
        game, patient, healer = draft.game, draft.living(self.who), draft.helper(self.by)
        draft.title = f"treat {patient.name}: {one_line(self.treatment)}"
        if not (treatments := game.treatments):
            raise Illegal(f"{game.title} has no treatments. Use heal.")
        name = treatments.read(self.treatment)
        attempt = self.with_options(treatments.attempt_type, game, treatment=name, outcome=self.outcome)
        if reason := treatments.why_useless(patient, name):
            useful = ", ".join(useful_treatments(treatments, patient))
            others = f" What could help: {useful or 'nothing just now'}." if treatments.names[1:] else ""
            raise Illegal(f"No use in {name}: {patient.name} {reason}.{others}")
        if healer and (reason := why_unable(game, healer)):
            raise Illegal(
                f"{healer.name} {reason}, and a healer must be conscious and able to act. Name another."
            )
        draft.put(treatments.treat(patient, healer, attempt, draft.context))


class Drain(Change, frozen=True):
    """Attack an attribute, which loses those points for good."""

    called = "drain"
    section = "A fight"
    examples = ("drain Tabitha CON 1d4",)
    listing = "Attributes"

    who: Ref
    attribute: str
    amount: str
    save: Saving = None
    half: Half = False

    @classmethod
    def listed_in(cls, game: Game[Any]) -> Iterable[str]:
        return game.drains.attributes if game.drains else ()

    def run(self, draft: Draft[Character]) -> None:
        target, drains = draft.living(self.who), draft.game.drains
        if not drains:
            raise Illegal(f"{draft.game.title} has no attributes to drain. Set the score instead.")
        attribute = drains.attribute(self.attribute)
        field = draft.game.fields[attribute.lower()]
        example = f'set "{target.name}" {field.out_of or field.key}+=2'
        way_out = f"To give points back, edit her score, or give a command, as in: {example}"
        dice = parse_dice(self.amount, way_out)
        draft.caution(dice.caution)
        draft.title = f"drain {target.name} of {dice} {attribute}"
        context, threat = draft.context, read_save(self.save, draft, half=self.half)
        save = threat.rolled([target], "", context) if threat else None
        rolled = context.roll(target, "damage", dice, f"for the {attribute} drained").total
        points = blows.after_save(draft.game, target, rolled, save, context) if save else rolled
        if points is not None:
            draft.put(drains.drain(target, attribute, points, context))


class SavingRoll(Change, frozen=True):
    """Make a saving roll alone, as against poison.

    The save is written ATTRIBUTE:INTENSITY. The intensity may be dice, rolled once for all.
    """

    called = "save"
    section = "Effects"
    examples = ("save Tabitha CON:14", 'save "Guard*" MSTR:3d6')

    who: Refs
    save: str

    def run(self, draft: Draft[Character]) -> None:
        context, threat, targets = draft.context, read_save(self.save, draft), draft.targets(self.who)
        assert threat
        draft.title = f"save {names_of(targets)} on {threat}"
        save = threat.rolled(targets, "", context)

        def roll(target: Character) -> None:
            has_saved = blows.saves(draft.game, target, save.attribute, save.intensity, "", context)
            context.log(target, Noted, "saves" if has_saved else "fails to save")

        context.each(targets, roll)
