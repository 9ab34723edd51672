"""The commands that only EXP has."""

from typing import TYPE_CHECKING, Annotated

from sickbay.gamekit import (
    Advised,
    Change,
    Draft,
    Figure,
    Illegal,
    Kept,
    Malformed,
    Noted,
    Option,
    OverLimit,
    Ref,
    Report,
    listed,
    one_of,
    with_gear_in_step,
)
from sickbay.games.exp import experience
from sickbay.games.exp.health import locations
from sickbay.games.exp.health.locations import FromBehind, Shot, Skilled, Snap
from sickbay.games.exp.persona import Persona, before_her_losses
from sickbay.games.exp.rules import rules_of

if TYPE_CHECKING:
    from fractions import Fraction

_MOST_AWARDED = 10**9


class Locate(Change, frozen=True):
    """Roll a hit location alone, as for a near miss. It changes nothing.

    The family is anthro, alien or robot.
    """

    called = "locate"
    section = "A fight"
    examples = ("locate anthro --skilled 150 --roll location=800",)
    always_kept = False
    without_campaign = "exp-revised"

    family: str
    snap: Snap = False
    back: FromBehind = False
    skilled: Skilled = None
    by: Annotated[Ref | None, Option("The attacker; only a mercenary, knite or spie may shift.")] = None

    def run(self, draft: Draft[Persona]) -> None:
        attacker = draft.helper(self.by)
        family = one_of(self.family, tuple(locations.DETAILED))
        draft.title = f"locate {family}"
        found = locations.locate(
            family, None, attacker, Shot(self.snap, self.back, self.skilled), draft.context
        )
        figure = Figure(family, found.reachable, found.location)
        draft.report = Report(document=found.document(), figure=figure, stands_alone=True)


class Decay(Change, frozen=True):
    """Show a robot's decay table. It is rolled once and kept, and later hits follow it."""

    called = "decay"
    section = "A fight"
    examples = ("decay Sal", "decay Sal --pdf sal.pdf")
    always_kept = False
    secret = True
    told_as = "its result"
    printable = True

    who: Ref
    reroll: Annotated[bool, Option("Roll a new table in place of the kept one.")] = False

    def run(self, draft: Draft[Persona]) -> None:
        from sickbay.games.exp.health import decay

        robot = draft.living(self.who)
        draft.title = f"decay table for {robot.name}"
        kept, rows = decay.decline(robot, rules_of(draft.game), draft.context, reroll=self.reroll)
        draft.put(kept)
        draft.report = Report(
            document=rows.document(), table=rows.table(), kept=Kept(self.called, robot.id, "reroll")
        )
        draft.context.log(kept, Noted, f"has a decay table: scrap at {rows.rows[-1].start} more damage")

    def looking_again(self) -> "Decay":
        return Decay(self.who)


class Award(Change, frozen=True):
    """Give experience: so many EXPS each, or a share of what some foes are worth.

    A foe is worth (100 + her HPM) × her Combat Ratio, which is her key cr unless it is given here.
    """

    called = "award"
    section = "Attacks and turns"
    examples = ("award Tabitha Moss --exps 200", 'award Tabitha Moss --for "Guard*" --ratio 1/2')
    rolls_dice = False

    who: tuple[Ref, ...]
    exps: Annotated[int | None, Option("For each of them.", has_own_limit=True, label="EXPS each")] = None
    foes: Annotated[
        tuple[Ref, ...],
        Option("A foe, dead or alive. Give it again for each.", flag="for", label="Or for beating"),
    ] = ()
    ratio: Annotated[
        str | None, Option("Their Combat Ratio.", "N", label="Combat Ratio, if not their own")
    ] = None

    def run(self, draft: Draft[Persona]) -> None:
        if (self.exps is None) == (not self.foes):
            raise Malformed("Give either so many EXPS, or the foes that they are for.")
        winners = draft.targets(self.who)
        draft.title = (
            f"award EXPS to {listed([*(one.name for one in winners[:4]), *['others'] * bool(winners[4:])])}"
        )
        for before, (exps, basis) in zip(winners, self._shares(winners, draft), strict=True):
            after = experience.awarded(before, exps, basis, draft.context)
            draft.put(with_gear_in_step(before, after, draft) if after.level > before.level else after)

    def _shares(self, winners: list[Persona], draft: Draft[Persona]) -> list[tuple[int, str]]:
        if self.exps is None:
            total = sum(self._worth(foe, winners, draft) for foe in draft.dead_or_alive(self.foes))
            shares = (experience.share_of(total, one, winners) for one in winners)
            among = f" ÷ {len(winners)}" if winners[1:] else ""
            return [(exps, f" ({kept}% of {_figure(total)}{among})") for exps, kept in shares]
        if self.ratio is not None:
            raise Malformed("A Combat Ratio is a foe's. Name the foes, or leave it out.")
        if not 0 <= self.exps <= _MOST_AWARDED:
            raise OverLimit(f"An award is from 0 to {_MOST_AWARDED:,} EXPS. To take some away, set her exps.")
        return [(self.exps, "")] * len(winners)

    def _worth(self, foe: Persona, winners: list[Persona], draft: Draft[Persona]) -> "Fraction":
        if any(one.id == foe.id for one in winners):
            raise Illegal(f"{foe.name} is named on both sides. Leave her out of one.")
        if not (typed := self.ratio or foe.combat_ratio):
            raise Illegal(
                f"{foe.name} has no Combat Ratio. Give --ratio, or set her cr.",
                on_page=f"{foe.name} has no Combat Ratio. Give one here, or on her sheet.",
            )
        worth = experience.worth(foe, ratio := experience.ratio_in(typed))
        sums = f"(100 + {before_her_losses(foe).hpm}) × {ratio}"
        draft.context.log(None, Advised, f"{foe.name} is worth {sums} = {_figure(worth)} EXPS")
        return worth


def _figure(exps: "Fraction | int") -> str:
    return f"{float(exps):,.2f}".rstrip("0").rstrip(".")
