"""Getting points back: at the scene's end, by aid, and week by week."""

from msgspec.structs import replace

from sickbay.gamekit import (
    REST,
    WEEK,
    Choice,
    Context,
    Effects,
    Noted,
    count,
    d,
    rest_multiplier,
    shared_out,
    soonest,
    spoken,
    until_next,
)
from sickbay.games.hyperlite.adventurer import (
    D6,
    SEQUENCE,
    Adventurer,
    Body,
    bodily_status,
    maximums,
    read_ability,
    scores,
    with_score,
)
from sickbay.games.hyperlite.events import Recovered
from sickbay.games.hyperlite.injury import preview

MOST_HOSPITAL_DICE = 6


def missing(adventurer: Adventurer) -> int:
    return sum(adventurer.body_max) - sum(adventurer.body)


def can_heal(adventurer: Adventurer) -> bool:
    """Only the injured and the wounded heal. (Life & Death: Recovery, Natural Healing.)"""
    return bodily_status(adventurer) in ("injured", "wounded") and missing(adventurer) > 0


def default_recovery(adventurer: Adventurer, points: int) -> Body:
    """One at a time to the lowest ability that is below its maximum, ties in sequence order. (Our ruling.)"""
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
        context.log(adventurer, Noted, "gains nothing")
        return adventurer
    body = context.choose(_recovery_choice(adventurer, points))
    healed = replace(adventurer, body=body)
    context.log(healed, Recovered, how, adventurer.body, body)
    return context.settle(adventurer, healed)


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
    after = replace(adventurer, rescued=False, saved=False)
    if bodily_status(after) == "wounded" and restorable(after):
        after = replace(after, body=with_score(after.body, after.body.index(0), 1))
        context.log(after, Recovered, "as the scene ends", adventurer.body, after.body)
    after = context.settle(adventurer, after)
    if not can_heal(after):
        return after
    return recover(
        after, context.roll(after, "healing", D6, "for recovery").total, "after the scene", context
    )


def begin_span(adventurer: Adventurer, resting: bool) -> Adventurer:
    """A patient in hospital is resting, and a change of rest starts her week of care again. (Our ruling.)"""
    resting = resting or bool(adventurer.hospital)
    return adventurer if resting == adventurer.at_rest else replace(adventurer, at_rest=resting, cared_for=0)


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


class HyperliteEffects(Effects[Adventurer]):
    own_keys = (REST,)


# Refusals and wording.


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
    room = {name: maximums(adventurer)[name] - scores(adventurer)[name] for name in SEQUENCE}
    shares, (strength, agility, endurance) = shared_out(text, points, room, read_ability), adventurer.body
    return strength + shares["STR"], agility + shares["AGI"], endurance + shares["END"]
