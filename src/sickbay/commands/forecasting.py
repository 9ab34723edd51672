"""The `forecast` command: who would fight, and what the forecast takes for granted."""

import os
from collections import deque
from collections.abc import Generator, Sequence
from contextlib import closing
from typing import TYPE_CHECKING, Annotated, Any

from msgspec.structs import asdict, replace

from sickbay.commands.declaration import Option, Options, OptionsType, Query, Refs
from sickbay.commands.draft import Draft, names_of
from sickbay.commands.mobs import Mob, read_sizes
from sickbay.commands.report import Report
from sickbay.core import limits
from sickbay.core.asking import one_of
from sickbay.core.character import Character, side_of
from sickbay.core.common_fields import UNDECIDED
from sickbay.core.errors import Illegal, Malformed, OverLimit
from sickbay.core.game import Game
from sickbay.core.words import count
from sickbay.mechanics import ammunition, turns
from sickbay.mechanics.attacks import can_act
from sickbay.mechanics.turns import Order

if TYPE_CHECKING:
    from sickbay.forecast.estimates import Forecast

USUAL_RISK = 25
TACTICS = {"random": "a foe at random", "weakest": "the weakest foe"}


class MakeForecast(Query, frozen=True):
    """Play the fight many times from where it stands, and estimate how it ends. It changes nothing.

    With no names it takes those in the turn order, or else all the living. Ctrl-C keeps what there is.
    """

    called = "forecast"
    section = "Attacks and turns"
    examples = (
        "forecast",
        "forecast --fair Guard",
        'forecast Tabitha Moss --vary "Guard=2-12" --tactic weakest',
    )

    who: Refs = ()
    fights: Annotated[
        int | None, Option("Else until every margin is a point or less.", has_own_limit=True)
    ] = None
    units: Annotated[int, Option("After which a fight is undecided; else 300.", has_own_limit=True)] = 300
    tactic: Annotated[str, Option("Whom each attacks.", choices=tuple(TACTICS))] = "random"
    vary: Annotated[str | None, Option("Repeat it for each size of a mob.", "MOB=A-B")] = None
    fair: Annotated[str | None, Option("Find the most of a mob that the party can face.", "MOB")] = None
    risk: Annotated[
        int | None, Option("For that, the chance of anyone ending dead or dying; else 25.", "PERCENT")
    ] = None
    seed: Annotated[int | None, Option("Make the result repeatable.")] = None
    options: Options = ()

    @classmethod
    def options_type(cls, game: Game[Any]) -> OptionsType:
        return game.attacks.forecast_terms_type

    def answer(self, draft: Draft[Character]) -> Report:
        return deque(self.estimates(draft), maxlen=1).pop()

    def estimates(self, draft: Draft[Character]) -> Generator[Report, None, None]:
        from sickbay.forecast.arms import is_armed_in_vain  # only a forecast pays for these
        from sickbay.forecast.fairness import fair_forecasts
        from sickbay.forecast.fight import Setup
        from sickbay.forecast.sharpening import forecasts

        _require_within("fights", 1 if self.fights is None else self.fights, limits.FIGHTS)
        _require_within(f"{draft.game.beat}s", self.units, limits.UNITS_IN_A_FIGHT)
        tactic, last_id = one_of(self.tactic, tuple(TACTICS)), draft.last_id
        fighters, order = self._fighters(draft)
        mob, counts, parties = self._at_each_size(fighters, draft)
        for party in (parties[0], parties[-1]):
            _require_a_fight(party)
        rules = draft.game.attacks
        terms = rules.terms_type(**asdict(self.with_options(rules.forecast_terms_type, draft.game)))
        for fighter in parties[-1]:
            for weapon in fighter.weapons[-1:]:
                rules.require_possible(weapon, terms)
                draft.caution(rules.doubt_about(weapon, (), terms))
        if idle := [one for one in parties[0] if is_armed_in_vain(draft.game, one, parties[0], terms)]:
            draft.caution(f"No weapon that can be fired at a foe, and so no attacks: {names_of(idle)}")
        doubts = [f"{doubt}." for doubt in draft.cautions]
        setups = [
            Setup(tuple(party), draft.context.now, None if mob else order, self.units, tactic, terms)  # type: ignore[arg-type]
            for party in parties
        ]
        sides = [side_of(fighter) for fighter in (mob.others if mob else fighters)]
        side = "party" if "party" in sides else sides[0]
        about = {
            "assumptions": (
                *_assumptions(tactic, setups[0].order is not None, draft.game),
                *_of_a_mob(mob, side),
            ),
            "grades": dict(draft.game.statuses),
            "beat": draft.game.beat,
            "mob": mob.name if mob else "",
            "original": mob.original.name if mob else "",
            "side": side,
        }
        seed = int.from_bytes(os.urandom(7)) if self.seed is None else self.seed
        if self.fair is None:
            sharpening = forecasts(draft.game, setups, self.fights, seed, last_id)
        else:
            risk = (USUAL_RISK if self.risk is None else self.risk) / 100
            sharpening = fair_forecasts(draft.game, setups, side, risk, self.fights, seed, last_id)
        with closing(sharpening):
            for forecast in sharpening:
                forecast = replace(forecast, **about, counts=forecast.counts or tuple(counts))
                warnings = (*doubts, *_warnings(forecast, parties[0], self.units, draft))
                document = forecast.document() | {"warnings": list(warnings)}
                yield Report(document=document, forecast=forecast, warnings=warnings)

    def _at_each_size(
        self, fighters: list[Character], draft: Draft[Character]
    ) -> tuple[Mob | None, Sequence[int], list[list[Character]]]:
        if self.risk is not None and (self.fair is None or not 0 <= self.risk <= 100):
            raise Malformed("A risk is a percentage from 0 to 100, and is for finding a fair fight.")
        if self.fair is not None:
            if self.vary or not self.fair.strip("* "):
                raise Malformed("A fair fight is found for one mob, with no sizes. Give just its name.")
            mob = Mob(self.fair, fighters, draft)
            counts = range(1, max(1, limits.FIGHTERS - len(mob.others)) + 1)
            return mob, counts, mob.afresh(counts)
        if not self.vary:
            return None, (), [fighters]
        typed, counts = read_sizes(self.vary)
        if len((mob := Mob(typed, fighters, draft)).others) + counts[-1] > limits.FIGHTERS:
            raise OverLimit(f"A forecast takes at most {limits.FIGHTERS} fighters. Give smaller sizes.")
        return mob, counts, mob.as_it_stands(counts)

    def _fighters(self, draft: Draft[Character]) -> tuple[list[Character], Order | None]:
        """With the turn order, if they are all in it."""
        order, living = draft.extras.order, [one for one in draft.roster.by_id.values() if not one.death]
        present = set(order.ids if order else ())
        fighters = (
            draft.helpers(self.who) if self.who else [one for one in living if one.id in present] or living
        )
        if not order or not present.issuperset(one.id for one in fighters):
            return fighters, None
        left_out = present - {one.id for one in fighters}
        return fighters, turns.without(order, left_out, lambda id: can_act(draft.game, draft.latest(id)))


def _require_within(what: str, number: int, most: int) -> None:
    if not 1 <= number <= most:
        raise OverLimit(f"The number of {what} must be from 1 to {most:,}.")


def _require_a_fight(fighters: Sequence[Character]) -> None:
    if len(fighters) > limits.FIGHTERS:
        raise OverLimit(f"A forecast takes at most {limits.FIGHTERS} fighters. Name fewer.")
    if not fighters:
        raise Illegal("Nobody living is on the roster, so there is no fight to forecast.")
    if len(sides := {side_of(fighter) for fighter in fighters}) < 2:
        raise Illegal(
            f"There is only one side ({sides.pop()}), so there is no fight to forecast. "
            "Add some foes as the referee's own, or set someone's side."
        )


def _of_a_mob(mob: Mob | None, side: str) -> tuple[str, ...]:
    if not mob:
        return ()
    allies = [one for one in mob.others if side_of(one) != side]
    return (
        f"Every {mob.name} starts unhurt.",
        *[f"Also fighting against {side}: {names_of(allies)}."] * bool(allies),
    )


def _assumptions(tactic: str, is_under_way: bool, game: Game[Any]) -> tuple[str, ...]:
    supplies = "nothing runs out of ammunition"
    if ammunition.is_counted(game):
        supplies = "whoever runs out reloads, or else takes up another weapon"
    return (
        f"Each {game.beat}, everyone who can act attacks {TACTICS[tactic]} with the weapon in her hand.",
        f"An area weapon catches up to three, and {supplies}.",
        "Nobody flees, moves or is treated.",
        f"It starts from the present wounds and effects{', and the present turn' if is_under_way else ''}.",
    )


def _warnings(
    forecast: "Forecast", fighters: Sequence[Character], units: int, draft: Draft[Character]
) -> tuple[str, ...]:
    warnings = []
    if unarmed := [fighter for fighter in fighters if not fighter.weapons]:
        names = ", ".join(fighter.name for fighter in unarmed) if len(unarmed) < 13 else names_of(unarmed)
        warnings.append(f"No weapon, and so no attacks: {names}.")
    estimates = forecast.estimates
    if any(one.wins[UNDECIDED] > 0.5 and one.units > units / 2 for one in estimates):
        warnings.append(f"Most fights are still undecided after {count(units, draft.game.beat)}.")
    if (fair := forecast.at_the_fair_size) and fair.wins.get(forecast.side, 0) < 0.5:
        warnings.append(
            f"At that size {forecast.side} mostly fails to win, though it comes out alive. "
            "Vary the size to see where it wins."
        )
    if not any(estimate.units for estimate in estimates):
        warnings.append("The fight is over already: no two sides have anyone on her feet.")
    return tuple(warnings)
