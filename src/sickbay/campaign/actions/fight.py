"""Hits, healing, treatment and the tables that go with them."""

from collections.abc import Iterator
from typing import Any

from msgspec import Struct

from sickbay.campaign.actions.base import Action
from sickbay.campaign.roster import Ref
from sickbay.campaign.work import Work, names_of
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

    def locate(self, family: str, target: Any, work: Work) -> Located:
        if self.skilled is not None and self.skilled < 0:
            raise Malformed("The Skilled bonus is 0 or more: it reaches both up and down the table.")
        attacker = None if self.by is None else work.living(self.by)
        aim = locations.Aim(self.snap, self.back, self.skilled)
        return locations.locate(family, target, attacker, aim, work.turn)


def _exp(work: Work, feature: str) -> Exp:
    if not isinstance(work.game, Exp):
        raise Illegal(f"{feature} belong to EXP, and this campaign plays {work.game.title}.")
    return work.game


def _throws(
    work: Work, targets: list[Any], dice: Dice, label: str, *, each: bool, needs_faces: bool = False
) -> Iterator[tuple[Any, Throw]]:
    """One roll for all the targets, or one for each."""

    def throw(who: Any) -> Throw:
        return work.turn.roll(who, label, dice, f"for {label}", needs_faces=needs_faces)

    shared = None if each or len(targets) == 1 else throw(None)
    return ((target, shared or throw(target)) for target in targets)


class Hit(Action, frozen=True):
    who: tuple[Ref, ...]
    amount: str
    kind: str = ""
    each: bool = False
    shot: Shot | None = None

    def run(self, work: Work) -> None:
        if self.who[-1:] in (("+",), ("-",)) and not work.roster.named(str(self.who[-1])):
            raise Malformed('Put quotes round an amount with spaces, as in "5d8 + 10".')
        game, dice, kind = work.game, work.game.damage(self.amount), one_line(self.kind)
        targets = work.targets(self.who)
        work.title = f"hit {names_of(targets)} for {dice} {kind}".strip()
        if self.shot:
            _exp(work, "Hit locations")
        for target, blow in _throws(
            work, targets, dice, "damage", each=self.each, needs_faces=game.damage_needs_faces
        ):
            if self.shot:
                self.shot.locate(target.family, target, work)
            if blow.total:
                work.roster.put(game.hit(target, blow, kind, work.turn))
            else:
                work.turn.log(target, Noted("takes no damage"))


class Heal(Action, frozen=True):
    who: tuple[Ref, ...]
    amount: str
    each: bool = False

    def run(self, work: Work) -> None:
        dice, targets = parse_dice(self.amount), work.targets(self.who)
        work.title = f"heal {names_of(targets)} for {dice}"
        for target in targets:
            work.game.require_healable(target)
        for target, throw in _throws(work, targets, dice, "healing", each=self.each):
            work.roster.put(work.game.heal(target, throw.total, work.turn))


class Treat(Action, frozen=True):
    who: Ref
    attempt: Attempt
    by: Ref | None = None

    def run(self, work: Work) -> None:
        patient = work.living(self.who)
        healer = None if self.by is None else work.living(self.by)
        work.title = f"treat {patient.name}: {one_line(self.attempt.treatment)}"
        work.roster.put(work.game.treat(patient, healer, self.attempt, work.turn))


class Drain(Action, frozen=True):
    who: Ref
    attribute: str
    amount: str

    def run(self, work: Work) -> None:
        target, attribute = work.living(self.who), work.game.attribute(self.attribute)
        dice = parse_dice(self.amount)
        work.title = f"drain {target.name} of {dice} {attribute}"
        points = work.turn.roll(target, "damage", dice, f"for the {attribute} drained").total
        work.roster.put(work.game.drain(target, attribute, points, work.turn))


class Locate(Action, frozen=True):
    family: str
    shot: Shot = Shot()

    always_kept = False

    def run(self, work: Work) -> None:
        _exp(work, "Hit locations")
        family = one_of(self.family, tuple(locations.DETAILED))
        work.title = f"locate {family}"
        work.report = self.shot.locate(family, None, work)


class Decay(Action, frozen=True):
    who: Ref
    reroll: bool = False

    always_kept = False
    secret = True
    told_as = "its result"

    def run(self, work: Work) -> None:
        game, robot = _exp(work, "Decay tables"), work.living(self.who)
        work.title = f"decay table for {robot.name}"
        kept, work.report = decay.decline(robot, game.rules, work.turn, reroll=self.reroll)
        work.roster.put(kept)
        work.turn.log(kept, Noted(f"has a decay table: scrap at {work.report.rows[-1].start} more damage"))
