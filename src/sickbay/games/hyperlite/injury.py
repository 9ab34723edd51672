"""Applying damage: the first strike, whole dice after it, and overflow down the sequence."""

import re
from functools import lru_cache, partial
from itertools import compress

from msgspec.structs import replace

from sickbay.gamekit import (
    Altered,
    Choice,
    Context,
    Dice,
    Drains,
    Malformed,
    OverLimit,
    Throw,
    Wounds,
    count,
    listed,
    quoted,
)
from sickbay.games.hyperlite.adventurer import (
    ABILITIES,
    SEQUENCE,
    Adventurer,
    Body,
    maximums,
    read_ability,
    status,
    with_maximum,
)
from sickbay.games.hyperlite.events import Injured

MOST_DAMAGE_DICE = 100
Placing = tuple[Body, tuple[str, ...]]


@lru_cache(maxsize=4_096)
def pips_of(faces: tuple[int, ...], modifier: int) -> tuple[int, ...]:
    """A plain number is one die, a plus joins the first die, and a minus comes off the dice in order.
    (Our ruling.)
    """
    pips = []
    for face in faces or (0,):
        pips.append(max(0, face + modifier))
        modifier = min(0, face + modifier)
    return tuple(pips)


def pips_thrown(blow: Throw) -> tuple[int, ...]:
    """Whatever multiplying or dividing adds or takes away counts as a plus or a minus. (Our ruling.)"""
    return pips_of(blow.faces or (), blow.total - blow.natural)


@lru_cache(maxsize=16_384)
def spill(body: Body, place: int, points: int) -> Body:
    """Points that an ability cannot take run on down the sequence. (Life & Death: Applying Damage.)"""
    left = list(body)
    for step in range(3):
        taken = min(points, left[(place + step) % 3])
        left[(place + step) % 3] -= taken
        points -= taken
    return left[0], left[1], left[2]


@lru_cache(maxsize=4_096)
def preference(body: Body) -> tuple[int, ...]:
    """The fewest zeros; then the highest lowest ability, middle ability, STR and AGI. (Our ruling.)"""
    lowest, middle, _ = sorted(body)
    return -body.count(0), lowest, middle, body[0], body[1]


def placings(body: Body, pips: tuple[int, ...]) -> dict[Body, tuple[str, ...]]:
    """Every result that these dice can have, each with one way of placing them."""
    results: dict[Body, tuple[str, ...]] = {body: ()}
    for points in pips:
        before, results = results, {}
        for state, abilities in before.items():
            for place, ability in enumerate(SEQUENCE):
                results.setdefault(spill(state, place, points), (*abilities, ability))
    return results


def injure(
    adventurer: Adventurer, blow: Throw, kind: str, context: Context, *, fresh_rescue: bool
) -> Adventurer:
    """A scene's first hit all starts on one ability; in later hits the player places each whole die.
    (Life & Death: Applying Damage.)
    """
    first_strike = adventurer.scene_left is None
    thrown = (blow.total,) if first_strike else pips_thrown(blow)
    pips = tuple(filter(None, thrown))  # an emptied die is not assigned
    best = _best_placing(adventurer.body, pips)[0]
    body, abilities = context.choose_or(best, _placing_choice, adventurer, thrown, first_strike)
    hurt = replace(
        adventurer,
        body=body,
        healing_for=0,
        cared_for=0,
        rescued=adventurer.rescued and not fresh_rescue,
    )
    context.log(hurt, _injured, blow.total, kind, pips, (body, abilities), adventurer)
    return context.settle(adventurer, hurt, "wounds")


def lose_for_good(
    adventurer: Adventurer, ability: str, points: int, why: str, cause: str, context: Context
) -> Adventurer:
    """A lasting loss comes off the ability's maximum. (Life & Death: Aging.)"""
    before = maximums(adventurer)[ability]
    lessened = with_maximum(adventurer, ability, before - points)
    key = f"maximum {ability}"
    context.log(lessened, Altered, why, {key: before}, {key: maximums(lessened)[ability]})
    return context.settle(adventurer, lessened, cause)


def drain(adventurer: Adventurer, ability: str, points: int, context: Context) -> Adventurer:
    """The points come off her maximum too. (Our ruling, after Life & Death: Aging.)"""
    drained = dict(adventurer.drained)
    if taken := min(points, maximums(adventurer)[ability]):
        drained[ability] = drained.get(ability, 0) + taken
    noted = replace(adventurer, drained=tuple(drained.items()))
    return lose_for_good(noted, ability, points, "is drained", "ability drain", context)


class HyperliteDrains(Drains[Adventurer]):
    attributes = ABILITIES
    drain = staticmethod(drain)


class HyperliteWounds(Wounds[Adventurer]):
    usual_damage = "2D or 7"
    needs_faces = True

    def require_usable(self, damage: Dice, as_typed: str) -> None:
        _require_placeable(damage, as_typed)

    def why_beyond_aid(self, adventurer: Adventurer) -> str | None:
        if adventurer.body.count(0) < 2:
            return None
        way_out = "Treat her with medical attention first"
        return f"is {status(adventurer)}, and only the injured and wounded heal. {way_out}"


# Refusals and wording.


def _require_placeable(dice: Dice, amount: str) -> None:
    if len(dice.sides) > MOST_DAMAGE_DICE:
        raise OverLimit(f"A Hyperlite hit has at most {MOST_DAMAGE_DICE} dice.")
    if not dice.sides and "+" in amount:
        message = (
            f"{quoted(amount)} could be the faces of dice, which are placed one by one. Hit for "
            f"{amount.count('+') + 1}D and give those as real dice (--roll), or for {dice} as a single die."
        )
        raise Malformed(message, on_page=message.replace(" (--roll)", ""))


def _placing_choice(adventurer: Adventurer, thrown: tuple[int, ...], first_strike: bool) -> Choice[Placing]:
    pips = tuple(filter(None, thrown))
    (_, abilities), matters = _best_placing(adventurer.body, pips)
    return Choice(
        adventurer,
        "start" if first_strike else "assign",
        _stake(adventurer.body, pips, first_strike),
        SEQUENCE,
        "+".join(abilities),
        partial(place_dice, adventurer.body, thrown),
        lambda placing: preview(adventurer, placing[0]),
        matters=matters,
        pips=() if first_strike else pips,
    )


@lru_cache(maxsize=16_384)
def _best_placing(body: Body, pips: tuple[int, ...]) -> tuple[Placing, bool]:
    """And whether any other comes to something else."""
    results = placings(body, pips)
    best = max(results, key=preference)
    return (best, results[best]), len(results) > 1


def _stake(body: Body, pips: tuple[int, ...], first_strike: bool) -> str:
    if first_strike:
        return f"first strike of {pips[0]}: which ability does it start on?"
    return f"where to put the {listed(map(str, pips))}? Now {_in_words(body)}."


@lru_cache(maxsize=256)
def _abilities_in(text: str) -> tuple[str, ...]:
    return tuple(read_ability(part) for part in re.split(r"\s*\+\s*|\s+", text.strip()))


def place_dice(body: Body, thrown: tuple[int, ...], text: str) -> Placing:
    """An ability may be named for an emptied die too, and is passed over. (Life & Death: Applying Damage.)"""
    abilities, pips = _abilities_in(text), tuple(filter(None, thrown))
    if len(abilities) == len(thrown):
        abilities = tuple(compress(abilities, thrown))
    if len(abilities) != len(pips):
        example = "+".join(SEQUENCE[place % 3] for place in range(len(pips)))
        raise Malformed(
            f"{quoted(text)} should name {count(len(pips), 'ability', 'abilities')}, as in {example}."
        )
    for ability, points in zip(abilities, pips, strict=True):
        body = spill(body, SEQUENCE.index(ability), points)
    return body, abilities


def _injured(points: int, kind: str, pips: tuple[int, ...], placing: Placing, before: Adventurer) -> Injured:
    body, abilities = placing
    how = ", ".join(f"{points} on {ability}" for points, ability in zip(pips, abilities, strict=True))
    return Injured(
        points,
        kind,
        f"first strike, on {abilities[0]}" if before.scene_left is None else how,
        before.body,
        body,
    )


def preview(adventurer: Adventurer, body: Body) -> str:
    return f"{_in_words(body)}: {status(replace(adventurer, body=body))}"


def _in_words(body: Body) -> str:
    return ", ".join(f"{ability} {score}" for ability, score in zip(SEQUENCE, body, strict=True))
