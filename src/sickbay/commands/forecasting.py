"""The `forecast` command: who would fight, and what the forecast takes for granted."""

import os
import re
from collections import deque
from collections.abc import Generator, Sequence
from contextlib import closing
from typing import TYPE_CHECKING, Annotated

from msgspec.structs import replace

from sickbay.commands.bestiary import original_for
from sickbay.commands.declaration import Option, Query, Refs
from sickbay.commands.draft import Draft, names_of
from sickbay.commands.edits import enlist
from sickbay.commands.report import Report
from sickbay.core import limits
from sickbay.core.asking import one_of
from sickbay.core.character import Character, side_of
from sickbay.core.common_fields import UNDECIDED
from sickbay.core.errors import Illegal, Malformed, OverLimit
from sickbay.core.words import count, name_key, quoted, unquoted, with_plain_minus
from sickbay.mechanics import turns
from sickbay.mechanics.attacks import can_act
from sickbay.mechanics.turns import Order

if TYPE_CHECKING:
    from sickbay.forecast.estimates import Forecast

TACTICS = {"random": "a foe at random", "weakest": "the weakest foe"}


class MakeForecast(Query, frozen=True):
    """Play the fight many times from where it stands, and estimate how it ends. It changes nothing.

    With no names it takes those in the turn order, or else all the living. Ctrl-C keeps what there is.
    """

    called = "forecast"
    section = "Attacks and turns"
    examples = ("forecast", 'forecast Tabitha Moss "Guard*" --tactic weakest', 'forecast --vary "Guard=2-12"')

    who: Refs = ()
    fights: Annotated[int | None, Option("Else until every margin is a point or less.")] = None
    units: Annotated[int, Option("After which a fight is undecided; else 300.")] = 300
    tactic: Annotated[str, Option("Whom each attacks.", choices=tuple(TACTICS))] = "random"
    vary: Annotated[str | None, Option("Repeat it for each size of a mob.", "MOB=A-B")] = None
    seed: Annotated[int | None, Option("Make the result repeatable.")] = None

    def answer(self, draft: Draft[Character]) -> Report:
        return deque(self.estimates(draft), maxlen=1).pop()

    def estimates(self, draft: Draft[Character]) -> Generator[Report, None, None]:
        from sickbay.forecast.fight import Setup  # only a forecast pays for these
        from sickbay.forecast.sharpening import forecasts

        _require_within("fights", 1 if self.fights is None else self.fights, limits.FIGHTS)
        _require_within(f"{draft.game.beat}s", self.units, limits.UNITS_IN_A_FIGHT)
        tactic, last_id = one_of(self.tactic, tuple(TACTICS)), draft.last_id
        fighters, order = self._fighters(draft)
        mob, counts, parties = _varied(self.vary, fighters, draft) if self.vary else ("", (), [fighters])
        for party in parties:
            _require_a_fight(party)
        setups = [
            Setup(tuple(party), draft.context.now, None if mob else order, self.units, tactic)  # type: ignore[arg-type]
            for party in parties
        ]
        sides = [side_of(fighter) for fighter in fighters if not _is_of(mob, fighter)]
        about = {
            "assumptions": _assumptions(tactic, setups[0].order is not None, draft.game.beat),
            "grades": dict(draft.game.statuses),
            "beat": draft.game.beat,
            "mob": mob,
            "counts": counts,
            "side": "party" if "party" in sides else sides[0],
        }
        seed = int.from_bytes(os.urandom(7)) if self.seed is None else self.seed
        with closing(forecasts(draft.game, setups, self.fights, seed, last_id)) as sharpening:
            for forecast in sharpening:
                forecast = replace(forecast, **about)
                warnings = _warnings(forecast, parties[0], self.units, draft)
                document = forecast.document() | {"warnings": list(warnings)}
                yield Report(document=document, forecast=forecast, warnings=warnings)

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


def _is_of(mob: str, fighter: Character) -> bool:
    return bool(mob and re.fullmatch(rf"{re.escape(name_key(mob))}( [0-9]+)?", name_key(fighter.name)))


def _varied(
    text: str, fighters: list[Character], draft: Draft[Character]
) -> tuple[str, tuple[int, ...], list[list[Character]]]:
    """The mob's name, its sizes, and the fighters for each. One that is not there may be in the bestiary."""
    typed, _, span = text.rpartition("=")
    mob = unquoted(typed).removesuffix("*").strip()
    sizes = re.fullmatch(r"\s*([0-9]{1,9})\s*(?:(?:-|\.\.|to)\s*([0-9]{1,9})\s*)?", with_plain_minus(span))
    if not mob or not sizes or not 1 <= int(sizes[1]) <= int(sizes[2] or sizes[1]):
        raise Malformed(f'{quoted(text)} is not a mob and its sizes. Write it like "Guard=2-12", from 1 up.')
    counts = range(int(sizes[1]), int(sizes[2] or sizes[1]) + 1)
    _require_within("sizes", len(counts), limits.SIZES_OF_A_MOB)
    members, others = (
        [one for one in fighters if _is_of(mob, one)],
        [one for one in fighters if not _is_of(mob, one)],
    )
    if len(others) + counts[-1] > limits.FIGHTERS:
        raise OverLimit(f"A forecast takes at most {limits.FIGHTERS} fighters. Give smaller sizes.")
    if not others:
        raise Illegal(f"There is nobody for {quoted(mob)} to fight. Add or name the other side too.")
    first = members[0] if members else original_for(mob, draft)
    mob = re.sub(" [0-9]+$", "", first.name)
    last = draft.roster.last_number_of(mob)
    copies = [
        enlist(draft, f"{mob} {last + 1 + more}", (), like=first) for more in range(counts[-1] - len(members))
    ]
    parties = []
    for size in counts:
        left_out = {member.id for member in members[size:]}
        parties.append(
            [one for one in fighters if one.id not in left_out] + copies[: max(0, size - len(members))]
        )
    return mob, tuple(counts), parties


def _assumptions(tactic: str, is_under_way: bool, beat: str) -> tuple[str, ...]:
    return (
        f"Each {beat}, everyone who can act attacks {TACTICS[tactic]} with the weapon in her hand.",
        "An area weapon catches up to three, and nothing runs out of ammunition.",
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
    if not any(estimate.units for estimate in estimates):
        warnings.append("The fight is over already: no two sides have anyone on her feet.")
    return tuple(warnings)
