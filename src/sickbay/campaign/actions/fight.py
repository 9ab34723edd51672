"""Hits, healing, treatment and the tables that go with them."""

from collections.abc import Iterator
from typing import Any

from msgspec import Struct

from sickbay.campaign.actions.base import Action
from sickbay.campaign.draft import Draft, names_of
from sickbay.campaign.roster import Ref
from sickbay.core.asking import one_of
from sickbay.core.dice import Dice, Throw, parse_dice
from sickbay.core.errors import Illegal, Malformed
from sickbay.core.events import Noted
from sickbay.core.fields import one_line
from sickbay.core.game import Attempt
from sickbay.exp import decay, locations
from sickbay.exp.events import Located
from sickbay.exp.game import Exp


class Shot(Struct, frozen=True):
    """How a hit's location is to be rolled."""

    snap: bool = False
    back: bool = False
    skilled: int | None = None
    by: Ref | None = None

    def if_wanted(self, asked_for: bool) -> "Shot | None":
        """Saying anything about the shot also asks for its location."""
        return self if asked_for or self != Shot() else None

    def locate(self, family: str, target: Any, draft: Draft) -> Located:
        if self.skilled is not None and self.skilled < 0:
            raise Malformed("The Skilled bonus is 0 or more: it reaches both up and down the table.")
        attacker = None if self.by is None else draft.living(self.by)
        aim = locations.Aim(self.snap, self.back, self.skilled)
        return locations.locate(family, target, attacker, aim, draft.context)


def _exp(draft: Draft, feature: str) -> Exp:
    if not isinstance(draft.game, Exp):
        raise Illegal(f"{feature} belong to EXP, and this campaign plays {draft.game.title}.")
    return draft.game


def _throws(
    draft: Draft, targets: list[Any], dice: Dice, label: str, *, each: bool, needs_faces: bool = False
) -> Iterator[tuple[Any, Throw]]:
    """One roll for all the targets, or one for each."""

    def throw(who: Any) -> Throw:
        return draft.context.roll(who, label, dice, f"for {label}", needs_faces=needs_faces)

    shared = None if each or len(targets) == 1 else throw(None)
    return ((target, shared or throw(target)) for target in targets)


class Hit(Action, frozen=True):
    who: tuple[Ref, ...]
    amount: str
    kind: str = ""
    each: bool = False
    shot: Shot | None = None

    def run(self, draft: Draft) -> None:
        if self.who[-1:] in (("+",), ("-",)) and not draft.roster.named(str(self.who[-1])):
            raise Malformed('Put quotes round an amount with spaces, as in "5d8 + 10".')
        game, dice, kind = draft.game, draft.game.damage(self.amount), one_line(self.kind)
        targets = draft.targets(self.who)
        draft.title = f"hit {names_of(targets)} for {dice} {kind}".strip()
        if self.shot:
            _exp(draft, "Hit locations")
        for target, blow in _throws(
            draft, targets, dice, "damage", each=self.each, needs_faces=game.damage_needs_faces
        ):
            if self.shot:
                self.shot.locate(target.family, target, draft)
            if blow.total:
                draft.roster.put(game.hit(target, blow, kind, draft.context))
            else:
                draft.context.log(target, Noted("takes no damage"))


class Heal(Action, frozen=True):
    who: tuple[Ref, ...]
    amount: str
    each: bool = False

    def run(self, draft: Draft) -> None:
        dice, targets = parse_dice(self.amount), draft.targets(self.who)
        draft.title = f"heal {names_of(targets)} for {dice}"
        for target in targets:
            draft.game.require_healable(target)
        for target, throw in _throws(draft, targets, dice, "healing", each=self.each):
            draft.roster.put(draft.game.heal(target, throw.total, draft.context))


class Treat(Action, frozen=True):
    who: Ref
    attempt: Attempt
    by: Ref | None = None

    def run(self, draft: Draft) -> None:
        patient = draft.living(self.who)
        healer = None if self.by is None else draft.living(self.by)
        draft.title = f"treat {patient.name}: {one_line(self.attempt.treatment)}"
        draft.roster.put(draft.game.treat(patient, healer, self.attempt, draft.context))


class Drain(Action, frozen=True):
    who: Ref
    attribute: str
    amount: str

    def run(self, draft: Draft) -> None:
        target, attribute = draft.living(self.who), draft.game.attribute(self.attribute)
        dice = parse_dice(self.amount)
        draft.title = f"drain {target.name} of {dice} {attribute}"
        points = draft.context.roll(target, "damage", dice, f"for the {attribute} drained").total
        draft.roster.put(draft.game.drain(target, attribute, points, draft.context))


class Locate(Action, frozen=True):
    family: str
    shot: Shot = Shot()

    always_kept = False

    def run(self, draft: Draft) -> None:
        _exp(draft, "Hit locations")
        family = one_of(self.family, tuple(locations.DETAILED))
        draft.title = f"locate {family}"
        draft.report = self.shot.locate(family, None, draft)


class Decay(Action, frozen=True):
    who: Ref
    reroll: bool = False

    always_kept = False
    secret = True
    told_as = "its result"

    def run(self, draft: Draft) -> None:
        game, robot = _exp(draft, "Decay tables"), draft.living(self.who)
        draft.title = f"decay table for {robot.name}"
        kept, draft.report = decay.decline(robot, game.rules, draft.context, reroll=self.reroll)
        draft.roster.put(kept)
        draft.context.log(
            kept, Noted(f"has a decay table: scrap at {draft.report.rows[-1].start} more damage")
        )
