"""Getting points back: at the scene's end, by aid, and week by week."""

import re

from msgspec.structs import replace

from sickbay.core.asking import Choice
from sickbay.core.context import Context
from sickbay.core.dice import D6, d
from sickbay.core.durations import WEEK, soonest, spoken, until_next
from sickbay.core.effect import rest_multiplier
from sickbay.core.errors import Illegal, Malformed
from sickbay.core.events import Noted
from sickbay.core.words import count, quoted
from sickbay.hyperlite.adventurer import (
    SEQUENCE,
    Adventurer,
    Body,
    bodily_status,
    maximums,
    read_ability,
    scores,
    settle,
    status,
    with_score,
)
from sickbay.hyperlite.events import Recovered
from sickbay.hyperlite.injury import preview

MOST_HOSPITAL_DICE = 6


def missing(adventurer: Adventurer) -> int:
    return sum(adventurer.body_max) - sum(adventurer.body)


def can_heal(adventurer: Adventurer) -> bool:
    """Only the injured and the wounded heal. (Life & Death: Recovery, Natural Healing.)"""
    return bodily_status(adventurer) in ("injured", "wounded") and missing(adventurer) > 0


def default_recovery(adventurer: Adventurer, points: int) -> Body:
    """One at a time to the lowest ability that is below its maximum, ties in sequence order."""
    body = adventurer.body
    for _ in range(points):
        score, place = min((score, at) for at, score in enumerate(body) if score < adventurer.body_max[at])
        body = with_score(body, place, score + 1)
    return body


def recover(adventurer: Adventurer, points: int, how: str, context: Context) -> Adventurer:
    """Points that come back go to hurt abilities, as the player likes, up to their maximums.
    (Life & Death: Recovery.)
    """
    points = min(points, missing(adventurer))
    if not points:
        context.log(adventurer, Noted("gains nothing"))
        return adventurer
    body = context.choose(_recovery_choice(adventurer, points))
    healed = replace(adventurer, body=body)
    context.log(healed, Recovered(how, adventurer.body, body))
    return settle(adventurer, healed, "", context)


def restorable(adventurer: Adventurer) -> tuple[str, ...]:
    """The abilities at 0 that are not so for good."""
    return tuple(
        name for at, name in enumerate(SEQUENCE) if adventurer.body_max[at] > adventurer.body[at] == 0
    )


def end_scene(adventurer: Adventurer, context: Context) -> Adventurer:
    """When her scene ends a wounded character's 0 becomes 1, and the injured and wounded get 1D back.
    (Life & Death: Recovery; our ruling that the unconscious get nothing.)
    """
    if adventurer.scene_left is None:
        return adventurer
    after = replace(adventurer, scene_left=None, rescued=False, saved=False)
    if bodily_status(after) == "wounded" and restorable(after):
        after = replace(after, body=with_score(after.body, after.body.index(0), 1))
        context.log(after, Recovered("as the scene ends", adventurer.body, after.body))
    after = settle(adventurer, after, "", context)
    if not can_heal(after):
        return after
    return recover(
        after, context.roll(after, "healing", D6, "for recovery").total, "after the scene", context
    )


def extra_dice(resting: bool, care: int, hospital: int) -> int:
    """On top of the weekly 1D, rest adds a die and a medic one for each level; a hospital gives its own dice
    in all if that is more, and never over 6D.
    (Life & Death: Natural Healing, Medical Care; our ruling on hospitals.)
    """
    if hospital:
        return min(MOST_HOSPITAL_DICE, max(hospital, 1 + extra_dice(True, care, 0))) - 1
    return care + 1 if resting else care


def _her_extra_dice(adventurer: Adventurer) -> int:
    return extra_dice(adventurer.at_rest, adventurer.care, adventurer.hospital)


def next_healing(adventurer: Adventurer) -> int | None:
    if not can_heal(adventurer) or not rest_multiplier(adventurer.effects):
        return None
    cared = until_next(adventurer.cared_for, WEEK) if _her_extra_dice(adventurer) else None
    return soonest(until_next(adventurer.healing_for, WEEK), cared)


def dice_due_in(adventurer: Adventurer, seconds: int) -> int:
    """Dice due at the same moment are one roll."""
    dice = 0
    if _is_whole_weeks(adventurer.healing_for + seconds):
        dice += 1
    if _is_whole_weeks(adventurer.cared_for + seconds):
        dice += _her_extra_dice(adventurer)
    return dice


def _is_whole_weeks(seconds: int) -> bool:
    return seconds > 0 and seconds % WEEK == 0


def heal_weekly(adventurer: Adventurer, context: Context) -> Adventurer:
    """Each full week heals 1D, and each full week of care its extra dice.
    (Life & Death: Natural Healing, Medical Care.)
    """
    times = rest_multiplier(adventurer.effects)
    if not (dice := dice_due_in(adventurer, 0)) or not times or not can_heal(adventurer):
        return adventurer
    points = context.roll(adventurer, "healing", d(6, dice), "for a week's healing").total
    return recover(adventurer, points * times, "in a week", context)


# Refusals and wording.


def require_healable(adventurer: Adventurer) -> None:
    if adventurer.body.count(0) > 1:
        raise Illegal(
            f"{adventurer.name} is {status(adventurer)}, and only the injured and wounded heal. "
            "Treat her with medical attention first."
        )


def why_unhealed(adventurer: Adventurer) -> str | None:
    if not missing(adventurer):
        return None
    if (seconds := next_healing(adventurer)) is None:
        return (
            "something keeps her from healing" if can_heal(adventurer) else "it takes medical attention first"
        )
    return f"healing comes by the full week ({spoken(seconds)} to go)"


def _recovery_choice(adventurer: Adventurer, points: int) -> Choice[Body]:
    gains = [
        after - before
        for before, after in zip(adventurer.body, default_recovery(adventurer, points), strict=True)
    ]
    hurt = tuple(name for at, name in enumerate(SEQUENCE) if adventurer.body[at] < adventurer.body_max[at])
    now = ", ".join(f"{name} {scores(adventurer)[name]}/{maximums(adventurer)[name]}" for name in hurt)
    return Choice(
        adventurer,
        "recover",
        f"{count(points, 'point')} back: where to? Now {now}.",
        hurt,
        "+".join(f"{ability}:{gain}" for ability, gain in zip(SEQUENCE, gains, strict=True) if gain),
        lambda text: _shared_out(adventurer, points, text),
        lambda body: preview(adventurer, body),
        matters=len(hurt) > 1 and points < missing(adventurer),
        pool=points,
    )


def _shared_out(adventurer: Adventurer, points: int, text: str) -> Body:
    body = adventurer.body
    for part in text.split("+"):
        match = re.fullmatch(r"\s*([a-zA-Z]+)\s*(?::\s*([0-9]{1,4})\s*)?", part)
        if not match:
            raise Malformed(f"{quoted(text)} does not share out points. Write it like STR:2+END:3.")
        place = SEQUENCE.index(read_ability(match[1]))
        body = with_score(body, place, body[place] + (int(match[2]) if match[2] else points))
        if body[place] > adventurer.body_max[place]:
            room = adventurer.body_max[place] - adventurer.body[place]
            raise Malformed(f"{SEQUENCE[place]} has room for {count(room, 'point')}. Put the rest elsewhere.")
    if (placed := sum(body) - sum(adventurer.body)) != points:
        raise Malformed(f"That places {count(placed, 'point')}. Place exactly {points}.")
    return body
