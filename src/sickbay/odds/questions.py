"""The four questions, each sent to the fastest exact way of answering it."""

from functools import partial
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from sickbay.core.character import BEST_TO_WORST
from sickbay.core.durations import YEAR, parse_duration, spoken
from sickbay.core.errors import Illegal, OverLimit
from sickbay.core.fields import one_line
from sickbay.core.game import Game
from sickbay.core.words import count
from sickbay.exp import stages
from sickbay.exp.game import Exp
from sickbay.exp.persona import with_fitting_counts
from sickbay.odds import exp_hits, exp_time, hyperlite_hits, hyperlite_time, reference
from sickbay.odds.reference import Chances
from sickbay.odds.scrap import damage_to_scrap

MOST_HITS = 1_000
NEVER = "never"
_HORIZON = 10_000 * YEAR
_MOST_STEPS = 30_000
_DUST = 1e-12  # what rounding can leave over, where the true chance is 0


class Odds(Struct, frozen=True):
    title: str
    outcomes: Chances[str]  # statuses from best to worst, or numbers from low to high
    unit: str = ""  # what the numbers count; none for statuses
    mean: float | None = None

    def document(self) -> dict[str, Any]:
        return {"outcomes": self.outcomes, **({"mean": self.mean} if self.unit else {})}


def hit(game: Game[Any], character: Any, amount: str, times: int = 1, kind: str = "") -> Odds:
    _require_alive(character)
    dice, kind = game.damage(amount), one_line(kind)
    if not 1 <= times <= MOST_HITS:
        raise OverLimit(f"The number of hits must be from 1 to {MOST_HITS:,}.")
    if isinstance(game, Exp):
        chances = exp_hits.after_hits(character, dice, times, kind, game.rules)
    else:
        chances = hyperlite_hits.after_hits(character, dice, times)
    return _of_statuses(f"{character.name} after {count(times, 'hit')} of {dice} {kind}".strip(), chances)


def wait(game: Game[Any], character: Any, duration: str, now: int) -> Odds:
    _require_alive(character)
    seconds = parse_duration(duration)
    fast_paths: dict[str, Any] = {"finish": hyperlite_time.finish_by_ageing}
    if isinstance(game, Exp):
        fast_paths = {
            "finish": partial(exp_time.finish_by_ageing, rules=game.rules),
            "leap": partial(exp_time.leap_while_stable, rules=game.rules),
        }
    lived = 0 if character.stasis else seconds
    chances = reference.after_time(
        game, character, lived, now, game.status, most_steps=_MOST_STEPS, **fast_paths
    )
    return _of_statuses(f"{character.name} after {spoken(seconds)}", chances)


def scrap(game: Game[Any], character: Any) -> Odds:
    _require_alive(character)
    if not isinstance(game, Exp) or character.family != "robot":
        raise Illegal(f"{character.name} is not a robot. Try: odds hit")
    return _of_numbers(
        f"Further damage at which {character.name} is scrap", damage_to_scrap(character), 1, "damage"
    )


def lifespan(game: Game[Any], character: Any) -> Odds:
    _require_alive(character)
    is_exp = isinstance(game, Exp)
    if reason := stages.why_ageless(character) if is_exp else "has no age" * (character.age is None):
        raise Illegal(f"{character.name} {reason}, and so does not age.")
    title = f"Age at which {character.name} dies of old age"
    if not isinstance(game, Exp):
        deaths, outlives = hyperlite_time.deaths_by_age(character, _HORIZON)
        return _of_numbers(title, deaths, YEAR, "years", outlives)
    unwounded = with_fitting_counts(replace(character, hps=character.hpm))
    deaths, living = exp_time.grow_old(unwounded, _HORIZON, game.rules)
    return _of_numbers(title, deaths, stages.year_of(character), character.age_unit, sum(living.values()))


def _require_alive(character: Any) -> None:
    if character.death:
        raise Illegal(f"{character.name} is dead, so there are no odds to give.")


def _of_statuses(title: str, chances: Chances[str]) -> Odds:
    return Odds(
        title,
        {status: min(1.0, float(chances[status])) for status in BEST_TO_WORST if chances.get(status, 0) > 0},
    )


def _of_numbers(title: str, chances: Chances[int], per_unit: int, unit: str, never: float = 0) -> Odds:
    possible = [
        (number / per_unit, min(1.0, chance)) for number, chance in sorted(chances.items()) if chance > 0
    ]
    outcomes = reference.merged(
        (f"{number:.4f}".rstrip("0").rstrip("."), chance) for number, chance in possible
    )
    mean = sum(number * chance for number, chance in possible) / sum(outcomes.values()) if possible else None
    return Odds(title, outcomes | ({NEVER: min(1.0, never)} if never > _DUST else {}), unit, mean)
