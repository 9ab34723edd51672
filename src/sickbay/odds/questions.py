"""The questions of odds, each sent to the fastest exact way that the game has of answering it."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from msgspec.structs import replace

from sickbay.core import limits
from sickbay.core.character import C, Character, Status
from sickbay.core.dice import Dice, Throw
from sickbay.core.durations import YEAR, Duration
from sickbay.core.effect import Effect, Effects
from sickbay.core.errors import Illegal, OverLimit
from sickbay.core.fast_odds import Chances, Saving
from sickbay.core.game import Game
from sickbay.core.weapon import Terms, Weapon
from sickbay.core.words import count
from sickbay.mechanics.blows import Threat, protection
from sickbay.odds import attacks, enumeration
from sickbay.odds.outcomes import NEVER, EffectBears, Odds, merged, too_large

_HORIZON = 10_000 * YEAR
_MOST_STEPS = 30_000
_MOST_PATHS = 200_000
_MOST_AT_THE_TABLE = 40_000  # fewer for an attack or a save, whose odds the web table asks for unbidden
_MOST_SPANS = 100
_NOTHING = Dice(()).throw(0, ())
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
        chances = game.fast_odds().after_hits(character, dice, times, kind, saving)
        if chances is None:
            budget = enumeration.Budget(
                _MOST_AT_THE_TABLE if threat else _MOST_PATHS, "fewer hits, or fewer dice"
            )
            states = {game.fast_odds().unforeseen(character): 1.0}
            for _ in range(times):
                states = enumeration.after_a_hit(game, states, dice, kind, threat, budget)
            chances = merged((game.status(one), chance) for one, chance in states.items())
    title = f"{character.name} after {count(times, 'hit')} of {dice} {kind}".strip()
    return _of_statuses(title + (f", saving on {threat}" if threat else ""), chances, game)


def attack(game: Game[C], attacker: C, weapon: Weapon, target: C, terms: Terms) -> Odds:
    _require_alive(target)
    if attacker.id == target.id and weapon.kind != "area":
        raise Illegal(f"{attacker.name} cannot attack herself. Pick another target.")
    smaller = "a weapon with fewer dice or attacks"
    for_dice, budget = (
        enumeration.Budget(_MOST_PATHS, smaller),
        enumeration.Budget(_MOST_AT_THE_TABLE, smaller),
    )
    known: dict[Effects, Chances[Throw | None]] = {}

    def harms_to(one: C) -> Chances[Throw | None]:
        """Between two attacks, only a change in her effects can make her easier to hit."""
        effects = tuple(replace(effect, absorbs=None, left=None) for effect in one.effects)
        if effects not in known:
            known[effects] = attacks.harms(game, attacker, weapon, one, terms, for_dice)
        return known[effects]

    def or_nothing(one: C) -> Chances[Throw]:
        return merged((harm or _NOTHING, chance) for harm, chance in harms_to(one).items())

    with _naming(target, protection(game, target, weapon.type).effects):
        is_plain = not weapon.effect and not terms.non_lethal
        fast = game.fast_odds()
        chances = fast.after_attacks(target, or_nothing, weapon.attacks, weapon.type) if is_plain else None
        if chances is None:
            chances = attacks.after_attacks(game, attacker, weapon, target, terms, harms_to, budget)
    odds = _of_statuses(f"{target.name} after {attacker.name} attacks with {weapon.name}", chances, game)
    return replace(odds, to_hit=min(1.0, sum(chance for harm, chance in harms_to(target).items() if harm)))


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
    budget, fast = enumeration.Budget(_MOST_STEPS, "a shorter time"), game.fast_odds()
    spans = {0: 1.0} if character.stasis else _spans(duration)
    with _naming(character, [effect for effect in character.effects if effect.every or effect.left]):
        chances = merged(
            (status, chance * odds)
            for seconds, chance in spans.items()
            for status, odds in enumeration.after_time(
                game, character, seconds, now, game.status, fast, budget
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
    if (chances := game.fast_odds().damage_to_scrap(character)) is None:
        raise Illegal(f"{character.name} is not a robot, nor anything else that wears out. Try: odds hit")
    if bearing := [effect for effect in character.effects if effect.protects]:
        raise EffectBears(character, bearing, "Ask for the odds of some hits instead, or clear that first.")
    return _of_numbers(f"Further damage at which {character.name} is scrap", chances, 1, "damage")


def lifespan(game: Game[C], character: C) -> Odds:
    _require_alive(character)
    if bearing := [effect for effect in character.effects if effect.damage or effect.then]:
        raise EffectBears(character, bearing, "Ask for the odds of a wait instead, or clear that first.")
    life = game.fast_odds().lifespan(character, _HORIZON)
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
