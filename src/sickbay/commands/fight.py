"""Hits, healing, treatment, and attacks on attributes."""

from collections.abc import Callable
from functools import partial
from typing import Annotated

from sickbay.commands.declaration import Change, Option, Refs
from sickbay.commands.draft import Draft, names_of
from sickbay.commands.reading import read_damage, read_save, read_type
from sickbay.commands.roster import Ref
from sickbay.core.amounts import has_dice, parse_dice
from sickbay.core.character import Character
from sickbay.core.dice import Dice, Throw
from sickbay.core.errors import Illegal, Malformed
from sickbay.core.events import Noted
from sickbay.core.fields import one_line
from sickbay.core.game import OUTCOMES, Aim, Attempt
from sickbay.mechanics import blows
from sickbay.mechanics.blows import Blow

Each = Annotated[bool, Option("Roll for each target, not once for all.")]
DamageType = Annotated[str, Option("Such as fire or poison. Protections and some bodies heed it.", "TYPE")]
Snap = Annotated[bool, Option("Use the quick d10 table.")]
FromBehind = Annotated[bool, Option("From behind.")]
Skilled = Annotated[int | None, Option("The Skilled bonus by which the hit may shift.")]
Attacker = Annotated[Ref | None, Option("The attacker; only a mercenary, knite or spie may shift.")]


Saving = Annotated[str | None, Option("A saving roll against it, as in CON:12 (EXP).", "ATTRIBUTE:INTENSITY")]
Half = Annotated[bool, Option("A save halves it, where otherwise it stops it all.")]
NonLethal = Annotated[bool, Option("Meant to knock out, and not to kill (EXP).")]


def require_non_lethal_rule(draft: Draft[Character]) -> None:
    if not draft.game.has_non_lethal:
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
    locate: Annotated[bool, Option("Also roll where it lands (EXP). The next four imply this.")] = False
    snap: Snap = False
    back: FromBehind = False
    skilled: Skilled = None
    by: Attacker = None
    save: Saving = None
    half: Half = False
    non_lethal: NonLethal = False

    @property
    def aim(self) -> Aim | None:
        aim = Aim(self.snap, self.back, self.skilled)
        return aim if self.locate or self.by is not None or aim != Aim() else None

    def run(self, draft: Draft[Character]) -> None:
        _require_one_amount(self.who, draft, " A type of damage goes after --type.")
        game, context, aim = draft.game, draft.context, self.aim
        dice, targets = read_damage(self.amount, draft), draft.targets(self.who)
        kind, threat = read_type(self.type, targets, draft), read_save(self.save, draft, half=self.half)
        draft.title = f"hit {names_of(targets)} for {dice} {kind}".strip()
        if aim and not game.bodies:
            raise Illegal(f"{game.title} has no hit locations. Hit without one.")
        if self.non_lethal:
            require_non_lethal_rule(draft)
        attacker = draft.helper(self.by)
        locate = partial(game.locate, attacker=attacker, aim=aim, context=context) if aim else None
        save = threat.rolled(targets, kind, context) if threat else None

        def strike(target: Character, throw: Throw) -> None:
            draft.put(blows.land(game, target, Blow(throw, kind, save, self.non_lethal), context, locate))

        _throw_at(targets, dice, "damage", strike, draft, each=self.each, needs_faces=game.damage_needs_faces)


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
            draft.game.require_healable(target)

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
    """Give medicine, or repair a robot.

    \b
    EXP:        quick-fix strong-fix power-fix unstun stabilise resuscitate repair
                heal-50 heal-90 arrest-poison reverse-poison cure-poison
                arrest-radiation cure-radiation restore-attribute calm-frenzy
    Hyperlite:  attention
    """

    called = "treat"
    section = "A fight"
    examples = (
        "treat Tabitha stabilise --by Moss",
        "treat Sal repair --amount 10",
        "treat Ilse attention --gadget auto",
    )

    who: Ref
    treatment: str
    by: Annotated[Ref | None, Option("The healer, medic or mechanic.")] = None
    bonus: Annotated[int | None, Option("In EXP, in place of the healer's bonus for level.")] = None
    difficulty: Annotated[int | None, Option("In place of the book's (EXP).")] = None
    outcome: Annotated[str | None, Option("Decide it with no roll.", choices=OUTCOMES)] = None
    amount: Annotated[str | None, Option("The HPS that a repair restores.", "N")] = None
    gadget: Annotated[
        str | None, Option("Spares the test (auto), the move (free), both, or neither (plain).", "KIND")
    ] = None

    def run(self, draft: Draft[Character]) -> None:
        patient, healer = draft.living(self.who), draft.helper(self.by)
        draft.title = f"treat {patient.name}: {one_line(self.treatment)}"
        if self.amount is not None:
            draft.caution(parse_dice(self.amount, "To take points away, use hit.").caution)
        attempt = Attempt(self.treatment, self.bonus, self.difficulty, self.outcome, self.amount, self.gadget)
        draft.put(draft.game.treat(patient, healer, attempt, draft.context))


class Drain(Change, frozen=True):
    """Attack an attribute; in Hyperlite, its maximum."""

    called = "drain"
    section = "A fight"
    examples = ("drain Tabitha CON 1d4",)

    who: Ref
    attribute: str
    amount: str
    save: Saving = None
    half: Half = False

    def run(self, draft: Draft[Character]) -> None:
        target, attribute = draft.living(self.who), draft.game.attribute(self.attribute)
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
            draft.put(draft.game.drain(target, attribute, points, context))


class SavingRoll(Change, frozen=True):
    """Make a saving roll alone: CON against poison and radiation, MSTR against psionics (EXP).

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
            has_saved = draft.game.saves(target, save.attribute, save.intensity, "", context)
            context.log(target, Noted("saves" if has_saved else "fails to save"))

        context.each(targets, roll)
