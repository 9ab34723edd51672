"""Where damage goes, and what armour does about it."""

from collections.abc import Iterator
from functools import lru_cache

from msgspec.structs import replace

from sickbay.gamekit import (
    Altered,
    Choice,
    Context,
    Drains,
    Effect,
    Event,
    Noted,
    Tone,
    Wounds,
    figures_of,
    shifts,
)
from sickbay.games.cepheus.checks import check_on
from sickbay.games.cepheus.person import (
    CHARACTERISTICS,
    PHYSICAL,
    Person,
    Three,
    is_seriously_wounded,
    is_unconscious,
    maximums,
    read_characteristic,
    status,
    with_scores,
)

END = PHYSICAL.index("END")
# Our ruling that what she wears is no help against these.
FROM_WITHIN = frozenset(
    ("poison", "disease", "drug", "radiation", "suffocation", "hunger", "heat", "cold", "falling")
)
_OTHER_WORDS = {
    "poison": ("poisons", "poisoned", "venom", "toxin", "toxic"),
    "disease": ("diseases", "infection", "illness", "sickness"),
    "drug": ("drugs", "overdose"),
    "radiation": ("rads",),
    "suffocation": ("vacuum", "drowning", "asphyxiation", "choking"),
    "hunger": ("starvation", "thirst", "dehydration"),
    "cold": ("freezing", "frost"),
    "falling": ("fall",),
    "laser": ("lasers", "lazer"),
}
_TYPE_MEANT = {word: name for name, words in _OTHER_WORDS.items() for word in words}


@lru_cache(maxsize=16_384)
def _taking(body: Three, place: int, points: int) -> tuple[Three, int]:
    """And the points that are over."""
    left, taken = list(body), min(points, body[place])
    left[place] -= taken
    return (left[0], left[1], left[2]), points - taken


def _endings(body: Three, points: int) -> Iterator[Three]:
    if not points or not any(body):
        yield body
    for place in range(3) if points else ():
        if body[place]:
            yield from _endings(*_taking(body, place, points))


def _preference(body: Three, most: Three) -> tuple[int, ...]:
    """The fewest zeros, no serious wound, and then the most that she could take next."""
    return -body.count(0), not is_seriously_wounded(body, most), sum(body) - min(body), body[END], body[1]


@lru_cache(maxsize=16_384)
def _best_place(body: Three, most: Three, points: int) -> int:
    """The computer chooses so as to keep her on her feet. (Our ruling.)"""
    return max(
        (place for place in range(3) if body[place]),
        key=lambda place: max(_preference(end, most) for end in _endings(*_taking(body, place, points))),
    )


def lose(person: Person, points: int, what: str, cause: str, context: Context) -> Person:
    """Someone who is undamaged takes it on END. Else she chooses, and chooses again for what is over.
    (Personal Combat: Damage.)
    """
    body, most, left = person.body, person.body_max, points
    if body == most:
        body, left = _taking(body, END, left)
    while left and any(body):
        place = context.choose_or(_best_place(body, most, left), _placing, person, body, left)
        body, left = _taking(body, place, left)
    hurt = replace(person, body=body, woken=False, out_for=None)
    context.log(hurt, Damaged, points, what, person.body, body)
    return context.settle(person, hurt, cause)


def hit(person: Person, points: int, kind: str, names: frozenset[str], context: Context) -> Person:
    """A laser wears ablat down, a stun does no damage, and all else wounds. (Personal Combat: Damage.)"""
    if "laser" in names and person.effects:
        person = ablated(person, context)
    if "stun" in names:
        return _stunned(person, points, context)
    return lose(replace(person, hurt_for=0), points, kind, "wounds", context)


def _stunned(person: Person, points: int, context: Context) -> Person:
    """It does no damage, but knocks her out unless she passes an END check, less the damage.
    (Equipment: Grenades, Stun.)
    """
    if context.check(check_on(person, "END", "save", "to stay conscious", (-points, "stun"))):
        return person
    return knocked_out(person, context)


def knocked_out(person: Person, context: Context) -> Person:
    """She is out until she passes a check. (Personal Combat: Unconsciousness.)"""
    return context.settle(person, replace(person, knocked_out=True, woken=False, out_for=None))


def fatigued(person: Person, context: Context) -> Person:
    """Fatigue on top of fatigue knocks her out. (Personal Combat: Fatigue.)"""
    context.log(person, Noted, "is fatigued again" if person.fatigued else "is fatigued: −2 to all checks")
    tired = replace(person, fatigued=True, slept_for=0)
    return knocked_out(tired, context) if person.fatigued and not is_unconscious(person) else tired


def armour_against(effect: Effect, names: frozenset[str]) -> int:
    """Some armour has another figure against lasers. (Equipment: Armor.)"""
    if "laser" in names:
        return next(iter(figures_of("laser_armour", (effect,))), effect.armour)
    is_worn = not (effect.against or figures_of("inward", (effect,)))
    return 0 if is_worn and not FROM_WITHIN.isdisjoint(names) else effect.armour


def ablated(person: Person, context: Context) -> Person:
    """Each laser hit takes a point off ablat's figure against lasers. (Equipment: Ablat.)"""

    def burnt(effect: Effect) -> Effect:
        figures = dict(effect.figures)
        if not (figures.get("ablates") and figures.get("laser_armour")):
            return effect
        figures["laser_armour"] -= 1
        if not effect.secret:
            context.log(
                person, Noted, f"has {figures['laser_armour']} left of her {effect.name} against lasers"
            )
        return replace(effect, figures=tuple(figures.items()))

    return replace(person, effects=tuple(map(burnt, person.effects)))


class CepheusWounds(Wounds[Person]):
    types = (
        "laser",
        "stun",
        "bludgeoning",
        "piercing",
        "slashing",
        "energy",
        "fire",
        "acid",
        *sorted(FROM_WITHIN),
    )

    def names_of(self, kind: str) -> frozenset[str]:
        return _names_of(self, kind)

    def type_meant(self, word: str) -> str:
        return _TYPE_MEANT.get(word, word)

    def stopped(self, person: Person, kind: str, context: Context) -> Person:
        return ablated(person, context) if "laser" in self.names_of(kind) else person


@lru_cache(maxsize=256)
def _names_of(wounds: CepheusWounds, kind: str) -> frozenset[str]:
    """A laser is an energy weapon too. (Equipment: Ranged Weapons.)"""
    names = Wounds.names_of(wounds, kind)
    names |= frozenset(map(wounds.type_meant, names))
    return names | {"energy"} if "laser" in names else names


class CepheusDrains(Drains[Person]):
    """Permanent damage comes off the maximum. (Equipment: Anti-Radiation Drugs.)"""

    attributes = CHARACTERISTICS

    def drain(self, person: Person, attribute: str, points: int, context: Context) -> Person:
        before, drained = maximums(person)[attribute], dict(person.drained)
        if taken := min(points, before):
            drained[attribute] = drained.get(attribute, 0) + taken
        lessened = replace(
            with_scores(person, {}, {attribute: before - taken}), drained=tuple(drained.items())
        )
        key = f"maximum {attribute}"
        context.log(lessened, Altered, "is drained", {key: before}, {key: before - taken})
        return context.settle(person, lessened, "permanent damage")


# Wording.


def named(body: Three) -> dict[str, int]:
    return dict(zip(PHYSICAL, body, strict=True))


def preview(person: Person, body: Three) -> str:
    result = status(replace(person, body=body, woken=False)) if any(body) else "dead"
    return f"{', '.join(f'{name} {score}' for name, score in named(body).items())}: {result}"


def _placing(person: Person, body: Three, points: int) -> Choice[int]:
    options = tuple(name for name, score in named(body).items() if score)

    def outcome(place: int) -> str:
        after, over = _taking(body, place, points)
        return (
            f"{PHYSICAL[place]} 0, and {over} more to place"
            if over and any(after)
            else preview(person, after)
        )

    return Choice(
        person,
        "assign",
        f"which characteristic takes the {points}? Now {preview(person, body).partition(':')[0]}.",
        options,
        PHYSICAL[_best_place(body, person.body_max, points)],
        lambda text: PHYSICAL.index(read_characteristic(text, options)),
        outcome,
        matters=len(set(_endings(body, points))) > 1,
    )


class Damaged(Event, frozen=True):
    type = "damage"
    points: int
    what: str
    before: Three
    after: Three

    @property
    def tone(self) -> Tone:
        return "bad"

    def tell(self, name: str) -> str:
        damage = f"{self.what} damage".strip()
        return f"{name} takes {self.points:,} {damage}: {shifts(named(self.before), named(self.after))}."
