"""The questions of odds, each sent to the fastest exact way that the game has of answering it."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from msgspec.structs import replace

from sickbay.core import limits
from sickbay.core.character import C, Character, Status
from sickbay.core.dice import Dice
from sickbay.core.durations import YEAR, Duration
from sickbay.core.effect import Effect
from sickbay.core.errors import Illegal, OverLimit
from sickbay.core.game import Game
from sickbay.core.parts.odds import Chances, Saving
from sickbay.core.weapon import Terms
from sickbay.core.words import count
from sickbay.mechanics.attacks import Plan
from sickbay.mechanics.blows import Threat, protection
from sickbay.odds import attacks, enumeration
from sickbay.odds.outcomes import NEVER, EffectBears, Odds, merged, too_large

_HORIZON = 10_000 * YEAR
_MOST_STEPS = 30_000
_MOST_PATHS = 200_000
_MOST_AT_THE_TABLE = 40_000  # fewer for an attack or a save, whose odds the web table asks for unbidden
_MOST_SPANS = 100
_DUST = 1e-12  # what rounding can leave over, where the true chance is 0


def hit(
    game: Game[C], character: C, dice: Dice, times: int = 1, kind: str = "", threat: Threat | None = None
) -> Odds:
    _require_alive(character)
    if not 1 <= times <= limits.HITS_IN_ODDS:
        raise OverLimit(f"The number of hits must be from 1 to {limits.HITS_IN_ODDS:,}.")
    saving = (
        Saving[C](lambda one: enumeration.chance_to_save(game, one, threat), threat.half) if threat else None
    )
    with _naming(character, protection(game, character, kind).effects):
        chances = game.odds.after_hits(character, dice, times, kind, saving)
        if chances is None:
            budget = enumeration.Budget(
                _MOST_AT_THE_TABLE if threat else _MOST_PATHS, "fewer hits, or fewer dice"
            )
            states = {game.odds.unforeseen(character): 1.0}
            for _ in range(times):
                states = enumeration.after_a_hit(game, states, dice, kind, threat, budget)
            chances = merged((game.status_of(one), chance) for one, chance in states.items())
    title = f"{character.name} after {count(times, 'hit')} of {dice} {kind}".strip()
    return _of_statuses(title + (f", saving on {threat}" if threat else ""), chances, game)


def attack(game: Game[C], plans: Sequence[Plan[C]], target: C, terms: Terms, title: str) -> Odds:
    """`plans` are those that are aimed at her."""
    smaller = "fewer attackers" if plans[1:] else "a weapon with fewer dice or attacks"
    onslaught = attacks.Onslaught(game, plans, target, terms, enumeration.Budget(_MOST_PATHS, smaller))
    bearing = {one.name: one for plan in plans for one in protection(game, target, plan.weapon.type).effects}
    with _naming(target, list(bearing.values())):
        chances = onslaught.statuses(
            enumeration.Budget(_MOST_PATHS if plans[1:] else _MOST_AT_THE_TABLE, smaller)
        )
    to_hit = onslaught.chances_to_hit()
    varies = max(to_hit) - min(to_hit) > _DUST
    mean = sum(to_hit) / len(to_hit) if varies else to_hit[0]
    return replace(_of_statuses(title, chances, game), to_hit=mean, attacks=len(to_hit), to_hit_varies=varies)


@contextmanager
def _naming(character: Character, bearing: Sequence[Effect]) -> Iterator[None]:
    """A question that is too large says which effects had a part in it."""
    try:
        yield
    except OverLimit as refusal:
        if not bearing:
            raise
        raise EffectBears(character, bearing, str(refusal)) from None


def wait(game: Game[C], character: C, duration: Duration, now: int) -> Odds:
    _require_alive(character)
    budget, fast = enumeration.Budget(_MOST_STEPS, "a shorter time"), game.odds
    spans = {0: 1.0} if character.stasis else _spans(duration)
    with _naming(character, [effect for effect in character.effects if effect.every or effect.left]):
        chances = merged(
            (status, chance * odds)
            for seconds, chance in spans.items()
            for status, odds in enumeration.after_time(
                game, character, seconds, now, game.status_of, fast, budget
            ).items()
        )
    return _of_statuses(f"{character.name} after {duration}", chances, game)


def _spans(duration: Duration) -> Chances[int]:
    """How long it may turn out to be, in seconds."""
    spans = {duration.seconds: 1.0}
    for dice, unit in duration.rolled:
        if len(spans) * (sum(dice.sides) - len(dice.sides) + 1) > _MOST_SPANS:
            raise too_large("a time with fewer or smaller dice")
        totals = merged((throw.total, chance) for throw, chance in enumeration.throws(dice))
        spans = merged(
            (span + total * unit, chance * odds)
            for span, chance in spans.items()
            for total, odds in totals.items()
        )
    return spans


def scrap(game: Game[C], character: C) -> Odds:
    _require_alive(character)
    if (chances := game.odds.damage_to_scrap(character)) is None:
        raise Illegal(f"{character.name} is not a robot, nor anything else that wears out. Try: odds hit")
    if bearing := [effect for effect in character.effects if effect.protects]:
        raise EffectBears(character, bearing, "Ask for the odds of some hits instead, or clear that first.")
    return _of_numbers(f"Further damage at which {character.name} is scrap", chances, 1, "damage")


def lifespan(game: Game[C], character: C) -> Odds:
    _require_alive(character)
    if bearing := [effect for effect in character.effects if effect.damage or effect.then]:
        raise EffectBears(character, bearing, "Ask for the odds of a wait instead, or clear that first.")
    life = game.odds.lifespan(character, _HORIZON)
    title = f"Age at which {character.name} dies of old age"
    return _of_numbers(title, life.deaths, life.year, life.unit, life.outlives)


def _require_alive(character: Character) -> None:
    if character.death:
        raise Illegal(f"{character.name} is dead, so there are no odds to give.")


def _of_statuses(title: str, chances: Chances[Status], game: Game[C]) -> Odds:
    possible = (status for status in game.statuses if chances.get(status, 0) > 0)
    return Odds(title, {status: min(1.0, float(chances[status])) for status in possible})


def _of_numbers(title: str, chances: Chances[int], per_unit: int, unit: str, never: float = 0) -> Odds:
    possible = [
        (number / per_unit, min(1.0, chance)) for number, chance in sorted(chances.items()) if chance > 0
    ]
    outcomes = merged((f"{number:.4f}".rstrip("0").rstrip("."), chance) for number, chance in possible)
    mean = sum(number * chance for number, chance in possible) / sum(outcomes.values()) if possible else None
    return Odds(title, outcomes | ({NEVER: min(1.0, never)} if never > _DUST else {}), unit, mean)
