"""Seeded characters and commands, weighted towards the edges where the rules bite."""

from collections import defaultdict
from random import Random

from sickbay import Campaign, SickbayError
from sickbay.core.amounts import parse_dice

RULE_SETS = ("exp-classic", "exp-revised", "hyperlite")
NAMES = ("Ann", "Bob", "Cy")
SPANS = ("1s", "1r", "10u", "59s", "9min", "1h", "23h", "1d", "3d", "1w", "5w", "6mo", "1y", "4y", "30y")
_EXP_ATTRIBUTES = ("awe", "cha", "con", "dex", "int", "pstr")
_EXP_TREATMENTS = ("quick-fix", "unstun", "stabilise", "strong-fix", "resuscitate")


def fields(random, rules, family=None, most=16):
    if rules == "hyperlite":
        scores = {key: random.randint(1, most * 3 // 4) for key in ("str", "agi", "end", "int")}
        care = {"care": random.choice((0, 0, 2)), "hospital": random.choice((0, 0, 0, 3))}
        return {**scores, **care, "medic": 1, "age": random.choice((20, 33, 33.99, 49, 65, 69.5))}
    family = family or random.choice(("anthro", "anthro", "alien", "robot"))
    own = {
        "anthro": {"genus": "feline", "age": random.choice((4, 24.99, 44, 64, 66, 71, 72))},
        "alien": {
            "stages": random.choice(("2,3,8,12,13", "5,5,9,9,20")),
            "age": random.randint(0, 14),
            "age_unit": random.choice(("years", "years", "weeks", "days", "seconds")),
        },
        "robot": {
            "peripherals": ["Arm", "Lamp", "Urn"][: random.randint(0, 3)],
            "mstr": random.choice((0, 3)),
        },
    }
    scores = {key: random.randint(1 + most // 5, most) for key in _EXP_ATTRIBUTES}
    return {"family": family, "hpm": random.randint(1, most * 2), **scores, **own[family]}


def command(random, rules):
    """The name of a method of `Campaign`, its arguments, and its keyword arguments."""
    who, amount = random.choice(NAMES), random.choice(("1", "3", "d6", "2d6", "2d6-4", "3d6+1"))
    hit = ("hit", (who, amount), {"type": random.choice(("", "electrical"))})
    changes = [{"resting": True}, {"resting": False}, {"stasis": random.random() < 0.3}]
    if rules == "hyperlite":
        changes += [{"anagathics": random.random() < 0.6}, {"hospital": random.randint(0, 6)}, {"care": 1}]
        own = [
            ("treat", (who, "attention"), {"by": random.choice(NAMES)}),
            ("treat", (who, "attention"), {"gadget": "auto"}),
            ("drain", (who, random.choice(("str", "agi", "end")), "d4"), {}),
        ]
    else:
        own = [
            *(("treat", (who, random.choice(_EXP_TREATMENTS)), {}) for _ in range(2)),
            ("treat", (who, "stabilise"), {}),
            ("treat", (who, "repair"), {"amount": amount}),
            ("drain", (who, random.choice(_EXP_ATTRIBUTES), "d4"), {}),
            ("hit", (who, amount), {"locate": True}),
            ("decay", (who,), {}),
        ]
    return random.choice([
        *[hit] * 4,
        ("hit", (NAMES[:2], amount), {"each": random.random() < 0.5}),
        ("heal", (who, amount), {}),
        ("set", (who, random.choice(changes)), {}),
        ("wait", (random.choice(SPANS[:8]),), {}),
        ("rest", (random.choice(SPANS), random.choice(((), who))), {"until_change": random.random() < 0.3}),
        ("age", (who, random.choice(SPANS[-4:])), {"back": random.random() < 0.4}),
        ("end_scene", (), {}),
        *own,
    ])  # fmt: skip


def attempt(campaign, command, **options):
    """The command's document, or None if it is refused."""
    method, arguments, keywords = command
    try:
        return getattr(campaign, method)(*arguments, **keywords, **options)
    except SickbayError:
        return None


def played(seed, rules, commands=0, most=16, decide=None):
    """A campaign in memory, after some play. The same seed gives the same campaign."""
    random, campaign = Random(seed), Campaign.new(rules, decide=decide)
    for name in NAMES:
        campaign.add(name, fields(random, rules, most=most))
    for number in range(commands):
        attempt(campaign, command(random, rules), seed=seed * 1000 + number)
    return campaign


class DiceBags:
    """For `decide`: each character's rolls of each label come in a fixed order, whoever rolls between."""

    def __init__(self):
        self._drawn = defaultdict(int)

    def __call__(self, question):
        if "dice" not in question:
            return None
        bag = question["character"], question["label"]
        self._drawn[bag] += 1
        random = Random(f"{bag} {self._drawn[bag]}")
        return "+".join(str(random.randint(1, sides)) for sides in parse_dice(question["dice"]).sides)
