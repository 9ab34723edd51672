"""Each question of odds, against the action itself played many times."""

from collections import Counter
from collections.abc import Iterator
from math import log

from sickbay.checker.table import SPANS, Move, Table, attempt, characters, move
from sickbay.library.campaign import Campaign

SAMPLES = 400
_ONE_IN = 10**7  # how seldom, at most, a right figure is taken for a wrong one
_MOST_TARGETS = 5


def faults(table: Table) -> Iterator[str]:
    everyone, answered = [one.id for one in characters(table.party())], 0
    for target in table.random.sample(everyone, min(_MOST_TARGETS, len(everyone))):
        attacker = table.random.choice([id for id in everyone if id != target])
        campaign = table.party(target, attacker)
        for action in _actions(table, campaign, target, attacker):
            question = Move(f"odds {action.command}", {"who": target} | action.values)
            if odds := attempt(campaign, question):
                answered += 1
                yield from _disagreements(table, campaign, target, action, odds["outcomes"])
    if not answered:
        yield "Every question of odds was refused, so none could be checked."


def _actions(table: Table, campaign: Campaign, target: int, attacker: int) -> Iterator[Move]:
    """It readies the campaign for each: she is whole at first, then protected, and then hurt."""
    victim = next(one for one in characters(campaign) if one.id == target)
    yield move("hit", who=target, amount=table.damage(victim, 0.7))
    attempt(campaign, move("apply", who=target, effect="trial vest", parts={"armour": 2}))
    yield move("attack", who=attacker, at=target)
    attempt(campaign, move("hit", who=target, amount=table.damage(victim, 0.6)), seed=table.seed())
    yield move("hit", who=target, amount=table.damage(victim, 0.3))
    campaign.remove(attacker)
    attempt(campaign, move("set", who=target, fields={"resting": "yes"}))
    yield move("wait", duration=table.random.choice(SPANS[1:-1]))


def _disagreements(
    table: Table, campaign: Campaign, target: int, action: Move, chances: dict[str, float]
) -> Iterator[str]:
    seen, revision = Counter[str](), campaign.show()["revision"]
    for _ in range(SAMPLES):
        if not (done := attempt(campaign, action, seed=table.seed())):
            yield f"{action} has odds, but is refused."
            return
        (victim,) = (one for one in characters(campaign) if one.id == target)
        seen[table.game.status_of(victim)] += 1
        if done["revision"] != revision:
            revision = campaign.undo()["revision"]
    for status in table.game.statuses:
        chance, share = chances.get(status, 0), seen[status] / SAMPLES
        if _is_beyond_luck(chance, share):
            yield (
                f"The odds of {action} give {victim.name} {chance:.1%} to be {status}, "
                f"but she was in {share:.1%} of {SAMPLES} plays."
            )


def _is_beyond_luck(chance: float, share: float) -> bool:
    """By Chernoff's bound, which holds for rare outcomes too."""
    divergence = 0.0
    for expected, found in ((chance, share), (1 - chance, 1 - share)):
        if found and expected <= 0:
            return True
        divergence += found * log(found / expected) if found else 0
    return SAMPLES * divergence > log(2 * _ONE_IN)
