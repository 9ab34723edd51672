"""Seeded characters and commands, weighted towards the edges where the rules bite."""

from collections import defaultdict
from random import Random

from msgspec import json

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


def protection_parts(random, rules):
    parts = random.choice([
        *({"absorbs": random.randint(1, 6)} for _ in range(2)),
        {"absorbs": random.randint(1, 6), "armour": 1},
        {"absorbs": random.randint(1, 6), "times": random.choice(("1/2", "2"))},
        {"absorbs": random.randint(1, 6), "out": True},
        {"armour": random.randint(1, 2)},
        {"times": random.choice(("1/2", "2/3", "2", "0"))},
    ])  # fmt: skip
    parts |= random.choice(({}, {}, {}, {"against": "fire"}, {"except": "fire,poison"}))
    if rules != "hyperlite":
        parts |= random.choice(
            ({}, {}, {"con": "+3"}, {"con": "-2", "dex": "-3"}, {"shock": "off"}, {"def": "+90"})
        )
    return parts


def effect_parts(random, rules, dice="d4"):
    """Whatever does damage comes to an end, so that long waits stay short."""
    kind, brief = random.choice(("", "fire", "poison")), random.choice(("7s", "12s", "20s"))
    lasting = random.choice(({}, {"for": "scene"}, {"for": brief}, {"for": "1h"}, {"for": f"{dice}d"}))
    parts = random.choice([
        {"damage": dice, "type": kind, "for": brief, "every": random.choice(("6s", "5s"))},
        {"damage": 1, "every": "1d", "for": "3d"},
        {"damage": dice, "type": kind, "every": "once"},
        {"heal": 1, "every": random.choice(("3s", "1min", "1d")), **lasting},
        {"out": True, **lasting},
        {"rest": random.choice((0, 2)), **lasting},
        *(protection_parts(random, rules) | lasting for _ in range(2)),
    ])  # fmt: skip
    if "for" in parts and random.random() < 0.3:
        parts["then"] = random.choice(
            ("dead", f"daze out=yes for={dice}min", f"sting damage={dice} every=once")
        )
    return parts


def weapon_parts(random, rules):
    parts = {
        "damage": random.choice(("2", "d6", "2d4")),
        "type": random.choice(("", "fire", "electrical")),
        "kind": random.choice(("strike", "strike", "shoot", "area")),
        "attacks": random.choice((1, 2, "1/2")),
        "effect": random.choice(
            ("", "", "daze out=yes for=d2min", "rind armour=1", "sting damage=1 every=once")
        ),
    }
    if rules == "hyperlite":
        return parts | {"needs": random.choice(("", 7))}
    return parts | {"burst": parts["kind"] == "shoot" and random.random() < 0.5, "accuracy": 100}


def fight_command(random, rules):
    """As `command`, but mostly about effects, attacks and turns."""
    who, other, third = random.sample(NAMES, 3)
    name = random.choice(("itch", "jinx", "bubble"))
    save = {} if rules == "hyperlite" else {"save": "CON:d20"}
    return random.choice([
        *(("apply", (who, name, effect_parts(random, rules)), {}) for _ in range(2)),
        ("apply", ((who, other), name, effect_parts(random, rules)), {"keep": True, **save}),
        ("clear", (NAMES, name), {}),
        ("arm", ((who, other), "cudgel", weapon_parts(random, rules)), {}),
        ("disarm", (who, "cudgel"), {}),
        ("attack", (who,), {"at": other, "non_lethal": bool(save) and random.random() < 0.3}),
        ("attack", ((who, other),), {"at": third, "next": True}),
        ("attack", ((who, "Rat*"),), {"at": (other, third)}),
        ("hit", ((who, other), "d6"), {"half": bool(save), **save}),
        ("initiative", (random.choice(((), (who, other))),), {}),
        *[("next", (), {})] * 3,
        ("add", ("Rat",), {"like": who, "count": 2, "referee": True}),
        ("remove", ("Rat 1",), {}),
        ("bestiary", (), {random.choice(("keep", "drop")): who}),
        *(command(random, rules) for _ in range(3)),
    ])  # fmt: skip


def attempt(campaign, command, **options):
    """The command's document, or None if it is refused."""
    method, arguments, keywords = command
    try:
        return getattr(campaign, method)(*arguments, **keywords, **options)
    except SickbayError:
        return None


def present(campaign):
    """All that the rules keep, the counts that no sheet shows included: an export, less its long history."""
    state = campaign._engine.state()
    return json.decode(json.encode((state.head.clock, state.head.house, [*state.characters], state.extras)))


def played(seed, rules, commands=0, most=16, decide=None):
    """A campaign in memory, after some play. The same seed gives the same campaign."""
    random, campaign = Random(seed), Campaign.new(rules, decide=decide)
    for name in NAMES:
        campaign.add(name, fields(random, rules, most=most))
    for number in range(commands):
        attempt(campaign, command(random, rules), seed=seed * 1000 + number)
    return campaign


def fighting(seed, rules, commands=0, decide=None):
    """As `played`, but sturdier, armed, and with effects."""
    random, campaign = Random(f"fight {seed}"), played(seed, rules, most=30, decide=decide)
    for name in NAMES:
        campaign.arm(name, "cudgel", weapon_parts(random, rules))
        attempt(campaign, ("apply", (name, "glimmer", effect_parts(random, rules)), {}), seed=seed)
    for number in range(commands):
        attempt(campaign, fight_command(random, rules), seed=seed * 1000 + number)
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
