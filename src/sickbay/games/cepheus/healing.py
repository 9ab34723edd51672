"""Getting points back, or losing more: by aid, by first aid and surgery, and day by day."""

from typing import Annotated

from msgspec.structs import replace

from sickbay.gamekit import (
    HOUR,
    MINUTE,
    Altered,
    Attempt,
    Choice,
    Context,
    Event,
    Noted,
    Option,
    Roll,
    Tone,
    Treated,
    Treatments,
    Unhelped,
    count,
    d,
    rest_multiplier,
    shared_out,
    shifts,
)
from sickbay.games.cepheus import damage
from sickbay.games.cepheus.checks import effect_of, fatigue_dm, level_in, roll_for
from sickbay.games.cepheus.damage import named
from sickbay.games.cepheus.person import (
    MENTAL,
    PHYSICAL,
    Person,
    Three,
    dm,
    is_seriously_wounded,
    read_characteristic,
    scores,
    three,
    with_scores,
)

FULL_FIRST_AID, LATE_FIRST_AID = 5 * MINUTE, HOUR
ON_HERSELF = {"first-aid": -2, "surgery": -4}
CARE_ALONE = 2


def room(person: Person) -> dict[str, int]:
    return {name: most - now for name, now, most in zip(PHYSICAL, person.body, person.body_max, strict=True)}


def is_serious(person: Person) -> bool:
    return is_seriously_wounded(person.body, person.body_max)


def evenly(person: Person, points: int) -> dict[str, int]:
    """A point at a time to each damaged characteristic, with any odd ones to the lowest.
    (Personal Combat: Medical Care.)
    """
    shares, most, now = dict.fromkeys(PHYSICAL, 0), room(person), named(person.body)
    for _ in range(min(points, sum(most.values()))):
        name = min(
            (one for one in PHYSICAL if shares[one] < most[one]), key=lambda one: (shares[one], now[one])
        )
        shares[name] += 1
    return shares


def _usual_shares(person: Person, points: int) -> dict[str, int]:
    """Enough to wake her, then to end a serious wound if that can be done, and the rest to the lowest."""
    now, most = named(person.body), named(person.body_max)
    for left in range(points, 0, -1):
        hurt = [name for name in PHYSICAL if now[name] < most[name]]
        nearest = min(hurt, key=lambda name: most[name] - now[name])
        can_be_filled = len(hurt) == len(PHYSICAL) and most[nearest] - now[nearest] <= left
        now[
            nearest if can_be_filled and list(now.values()).count(0) < 2 else min(hurt, key=now.__getitem__)
        ] += 1
    return {name: now[name] - before for name, before in named(person.body).items()}


def _plus(person: Person, shares: dict[str, int]) -> Three:
    return three({name: score + shares[name] for name, score in named(person.body).items()})


def _restored(person: Person, body: Three, how: str, context: Context) -> Person:
    healed = replace(person, body=body)
    context.log(healed, Recovered, how, person.body, body)
    return context.settle(person, healed)


def recover(person: Person, points: int, how: str, context: Context) -> Person:
    """She shares the points as she likes. (Personal Combat: Injury and Recovery.)"""
    missing = room(person)
    if not (points := min(points, sum(missing.values()))):
        context.log(person, Noted, f"gains nothing {how}")
        return person
    hurt, now = tuple(name for name in PHYSICAL if missing[name]), named(person.body)
    choice = Choice(
        person,
        "recover",
        f"{count(points, 'point')} back: where to? Now "
        f"{', '.join(f'{name} {now[name]}/{now[name] + missing[name]}' for name in hurt)}.",
        hurt,
        "+".join(f"{name}:{share}" for name, share in _usual_shares(person, points).items() if share),
        lambda text: _plus(person, shared_out(text, points, missing, read_characteristic)),
        lambda body: damage.preview(person, body),
        matters=len(hurt) > 1 and points < sum(missing.values()),
        pool=points,
    )
    return _restored(person, context.choose(choice), how, context)


def has_care(person: Person) -> bool:
    """It takes a hospital and a doctor, and one characteristic at its maximum. (Personal Combat: Surgery.)"""
    return person.hospital and person.care is not None and not is_serious(person)


def in_an_active_day(person: Person) -> int:
    """1 + END DM. (Personal Combat: Natural Healing. Our ruling that a serious wound can only worsen.)"""
    return min(0, dm(person, "END")) if is_serious(person) else 1 + dm(person, "END")


def from_a_days_care(person: Person) -> int:
    """2 + END DM + the doctor's Medicine. (Personal Combat: Medical Care. Our ruling that it never harms.)"""
    return max(0, CARE_ALONE + dm(person, "END") + (person.care or 0)) if has_care(person) else 0


def heal_for_a_day(person: Person, context: Context, *, at_rest: bool) -> Person:
    """A day of rest gives 1D6 + END DM, or to the seriously wounded the DM alone. Below 0 it is a loss.
    (Personal Combat: Natural Healing, Medical Care. Our ruling that care comes on top, by the morning's DM.)
    """
    times = rest_multiplier(person.effects)
    person = _mind_healed(person, times, context)
    if person.body == person.body_max:
        return person
    points, cared = in_an_active_day(person), from_a_days_care(person) * times * at_rest
    if at_rest:
        points = dm(person, "END")
        points += 0 if is_serious(person) else context.roll(person, "healing", d(6), "for a day's rest").total
    if points < 0:
        context.log(person, Noted, "gets worse")
        person = damage.lose(person, -points, "", "wounds that got worse", context)
    elif points * times:
        person = recover(person, points * times, "from a day's rest" if at_rest else "in a day", context)
    if cared and not person.death and person.body != person.body_max:
        return _restored(person, _plus(person, evenly(person, cared)), "from medical care", context)
    return person


def _mind_healed(person: Person, points: int, context: Context) -> Person:
    """Each heals a point a day. (Personal Combat: Healing and Mental Characteristics.)"""
    healed = with_scores(person, {name: scores(person)[name] + points for name in MENTAL})
    if healed.mind == person.mind:
        return person
    context.log(healed, Altered, "clears her head", scores(person), scores(healed))
    return context.settle(person, healed)


class Operation(Attempt, frozen=True):
    bonus: Annotated[int | None, Option("Added to the roll; it may be negative.")] = None


def medicine_roll(patient: Person, healer: Person | None, attempt: Operation) -> Roll:
    """Medicine and EDU, and harder on herself. (Personal Combat: Medical Treatment; our ruling on EDU.)

    With nobody named it is her doctor's Medicine, or else level 0.
    """
    modifiers = [(patient.care or 0, "Medicine")]
    if healer:
        modifiers = [level_in("Medicine", healer.skills), (dm(healer, "EDU"), "EDU"), fatigue_dm(healer)]
        modifiers.append((ON_HERSELF[attempt.treatment] * (healer.id == patient.id), "on herself"))
    modifiers.append((attempt.bonus or 0, "bonus"))
    stake = f"for {attempt.treatment.replace('-', ' ')}"
    return roll_for(healer or patient, "task", stake, modifiers, about=patient)


class Medicine(Treatments[Person]):
    names = tuple(ON_HERSELF)
    attempt_type = Operation

    def why_useless(self, patient: Person, treatment: str) -> str | None:
        if patient.body == patient.body_max:
            return "is not wounded"
        if treatment == "first-aid":
            return None if patient.hurt_for is not None else "has had it, or was hurt over an hour ago"
        if not is_serious(patient):
            return "is not seriously wounded"
        return None if patient.hospital else "needs a hospital or sickbay for that (set hospital to yes)"

    def treat(self, patient: Person, healer: Person | None, attempt: Operation, context: Context) -> Person:
        """It restores twice the Effect; but late first aid only the Effect, and failed surgery takes that.
        (Personal Combat: Medical Treatment. Our ruling that first aid succeeds once for each injury.)
        """
        context.log(patient, Treated, attempt.treatment, healer)
        roll, decree = medicine_roll(patient, healer, attempt), attempt.decreed_success
        effect = effect_of(roll, context) if decree is None else 1 if decree else -1
        if attempt.treatment == "surgery":
            if effect < 0:
                return damage.lose(patient, -effect, "surgical", "failed surgery", context)
            return recover(patient, 2 * effect, f"from surgery, with Effect {effect}", context)
        if effect < 0:
            context.log(patient, Unhelped, roll.foregone is False)
            return patient
        is_late = (patient.hurt_for or 0) > FULL_FIRST_AID
        how = f"from {'late ' * is_late}first aid, with Effect {effect}"
        return recover(replace(patient, hurt_for=None), effect if is_late else 2 * effect, how, context)

    def label(self, treatment: str) -> str:
        return treatment.replace("-", " ").capitalize()

    def read(self, text: str) -> str:
        return super().read("-".join(text.replace("_", " ").split()))

    def skill(self, healer: Person, patient: Person) -> int:
        level = level_in("Medicine", healer.skills)[0]
        return 0 if level < 0 else 2 * level + 1 + (healer.id != patient.id)


class Recovered(Event, frozen=True):
    type = "healing"
    how: str
    before: Three
    after: Three

    @property
    def tone(self) -> Tone:
        return "good"

    def tell(self, name: str) -> str:
        points = count(sum(self.after) - sum(self.before), "point")
        return f"{name} gets {points} back {self.how}: {shifts(named(self.before), named(self.after))}."
