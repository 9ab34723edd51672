"""The odds of a fight, against enumeration, the real commands, and arithmetic."""

from collections import Counter
from fractions import Fraction
from itertools import product
from random import Random

import icepool
import pytest
from random_play import RULE_SETS, attempt, effect_parts, fields, protection_parts, weapon_parts

from sickbay import Campaign
from sickbay.core.amounts import parse_dice
from sickbay.core.durations import parse_duration
from sickbay.mechanics import attacks
from sickbay.mechanics.blows import Threat
from sickbay.odds import enumeration
from sickbay.odds.outcomes import merged


def agrees(odds, chances):
    outcomes = odds["outcomes"]
    keys = {*outcomes, *chances}
    assert {key: outcomes.get(key, 0) for key in keys} == pytest.approx(
        {key: float(chances.get(key, 0)) for key in keys}, abs=1e-10
    )
    return True


def statuses(game, chances):
    return merged((game.status_of(one), chance) for one, chance in chances)


def protected(random, rules):
    """A campaign in which Bob, of any family, has up to three protections and may be hurt already."""
    campaign = Campaign.new(rules)
    bob = fields(random, rules, most=8)
    if bob.get("family") == "robot":  # whose malfunctions are slow to enumerate
        bob |= {"hpm": 9, "peripherals": [], **dict.fromkeys(("awe", "cha", "dex", "int", "pstr"), 1)}
    elif bob.get("family") == "anthro":
        bob["genus"] = random.choice(("feline", "florian"))
    campaign.add("Bob", bob)
    campaign.add("Ann", {"hpm": 20} if rules != "hyperlite" else {})
    if random.random() < 0.3 and bob.get("hpm", 2) > 1:
        campaign.hit("Bob", 1, seed=1)
    for name in ("bubble", "crust", "rind")[: random.randint(0, 3)]:
        campaign.apply("Bob", name, protection_parts(random, rules), seed=1)
    return campaign


def present(campaign):
    state = campaign._engine.state()
    return state.game, *state.characters


def through_the_rule(campaign, **terms):
    game, bob, ann = present(campaign)
    terms = game.attacks.terms_type(**terms)
    outcomes = enumeration.every_outcome(
        game, lambda context: attacks.attack(game, ann, ann.weapons[-1], bob, terms, context)
    )
    return statuses(game, outcomes)


@pytest.mark.parametrize("seed", range(60))
@pytest.mark.parametrize("rules", RULE_SETS)
def test_hits_through_protections(rules, seed):
    random = Random(f"hits {seed}")
    campaign = protected(random, rules)
    game, bob, _ = present(campaign)
    amount, kind = (
        random.choice(("3", "d6", "2d3", "2d4-3")),
        random.choice(("", "fire", "electrical", "poison")),
    )
    times, save, threat = random.randint(1, 3), {}, None
    if rules != "hyperlite" and random.random() < 0.5:
        intensity = random.choice(("2", "d4") if rules == "exp-classic" else ("15", "d4+25"))
        save = {"save": f"CON:{intensity}", "half": random.random() < 0.5}
        threat = Threat("CON", parse_dice(intensity), save["half"])
    if getattr(bob, "family", "") == "robot":
        amount, times = "d3", min(times, 2)
    chances = {bob: 1.0}
    for _ in range(times):
        chances = enumeration.after_a_hit(game, chances, parse_dice(amount), kind, threat)
    odds = campaign.odds_hit("Bob", amount, times=times, type=kind, **save)
    assert agrees(odds, statuses(game, chances.items()))


@pytest.mark.parametrize("seed", range(40))
@pytest.mark.parametrize("rules", RULE_SETS)
def test_attacks_against_every_way_that_the_whole_rule_can_go(rules, seed):
    random = Random(f"attacks {seed}")
    campaign = protected(random, rules)
    parts = weapon_parts(random, rules) | {"damage": random.choice(("2", "d3")), "burst": None}
    if getattr(present(campaign)[1], "family", "") == "robot":
        parts |= {"attacks": 1, "damage": "1", "force": "no", "effect": None}
    campaign.arm("Ann", "cudgel", {key: part for key, part in parts.items() if part is not None})
    if rules != "hyperlite":
        campaign.set("Ann", {"referee": seed % 3 == 0, "pstr": 2})
        campaign.house({"criticals": "off" if seed % 5 == 0 else "on"})
    weapon = present(campaign)[2].weapons[-1]
    bonus = random.choice((0, -1, 2) if rules == "hyperlite" else (0, -300, 200))
    non_lethal = rules != "hyperlite" and weapon.kind == "strike" and weapon.attacks == 1 and seed % 2 == 0
    odds = campaign.odds_attack("Ann", at="Bob", bonus=bonus, non_lethal=non_lethal)
    assert agrees(odds, through_the_rule(campaign, bonuses=(bonus,), non_lethal=non_lethal))


BRITTLE = {
    "family": "robot",
    "hpm": 5,
    "hps": 2,
    "con": 2,
    **dict.fromkeys(("awe", "cha", "dex", "int", "pstr"), 1),
}


@pytest.mark.parametrize(
    "effect",
    [
        "sting damage={intensity}d2 every=once half=yes save=CON intensity=d2",
        "sting damage=d2 every=once also='daze out=yes save=CON:1'",
        "sting damage={hps/2} every=once",
        "jinx con=-1 armour=1 save=CON:d2",
        "mend heal=d2 every=once",
        "jinx save=CON:2 also=dead",
        "daze out=yes for=d3u type=poison",
    ],
)
@pytest.mark.parametrize(
    ("bob", "weapon"),
    [
        ({"hpm": 5, "con": 2}, {"damage": 1, "attacks": 2}),
        ({"family": "alien", "hpm": 4, "con": 2}, {"attacks": 2}),
        (BRITTLE | {"hpm": 2}, {"damage": "d2"}),
        (BRITTLE | {"hps": 4}, {}),
    ],
)
def test_a_weapons_effect_against_every_way_that_the_whole_rule_can_go(bob, weapon, effect):
    campaign = Campaign.new("exp-classic", house={"criticals": "off"})
    campaign.add("Bob", bob), campaign.add("Ann")
    campaign.arm("Ann", "popgun", {"kind": "shoot", "effect": effect.replace("'", '"'), **weapon})
    assert agrees(campaign.odds_attack("Ann", at="Bob"), through_the_rule(campaign))


@pytest.mark.parametrize("target", ["hpm=40", "family=alien hpm=150", "family=robot hpm=40"])
def test_the_catalogues_most_tangled_weapons_are_answered(revised, target):
    revised("add Ann", f"add Bob {target}")
    radiating = () if "robot" in target else ("radiation-gun", "radiation-grenade", "fusion-grenade")
    for weapon in ("pin-grenade", "napalm-grenade", "fusion-rifle", "needler", "stun-rifle", *radiating):
        odds = revised(f"arm Ann {weapon}", "odds attack Ann --at Bob")
        assert sum(odds["outcomes"].values()) == pytest.approx(1)


def test_a_robots_saves_between_its_malfunctions_are_too_many(revised):
    revised("add Ann", "add Sal family=robot hpm=40", "arm Ann radiation-gun")
    assert "too large" in revised.refuses("odds attack Ann --at Sal")


@pytest.mark.parametrize("question", ["attack Ann --at Sal", "hit Sal 2 --times 2 --save CON:2"])
def test_a_kept_decay_table_is_not_given_away(classic, question):
    classic("house criticals=off", "add Ann", "arm Ann popgun kind=shoot damage=2 'effect=daze save=CON:2'")
    classic("add Sal " + " ".join(f"{key}={value}" for key, value in BRITTLE.items()))
    before = classic(f"odds {question}")["outcomes"]
    assert agrees(classic("decay Sal", f"odds {question}"), before)


@pytest.mark.parametrize("seed", range(50))
@pytest.mark.parametrize("rules", RULE_SETS)
def test_waits_with_effects(rules, seed):
    random, campaign = Random(f"waits {seed}"), Campaign.new(rules)
    bob = fields(random, rules, random.choice(("anthro", "alien")), most=6)
    bob.pop("age_unit", None)  # a short life's every check is slow to enumerate
    campaign.add("Bob", bob | {"resting": seed % 2 == 0})
    changes = [("hit", ("Bob", random.choice((0, 1, 2, 4))), {})]
    changes += [("apply", ("Bob", name, effect_parts(random, rules, "d2")), {}) for name in ("itch", "jinx")]
    for change in changes[: random.randint(2, 3)]:
        if attempt(campaign, change, seed=seed) and campaign.show("Bob")["status"] == "dead":
            campaign.undo()
    game, bob = present(campaign)
    is_endless = any(effect.every and (effect.left is None or effect.for_scene) for effect in bob.effects)
    span = "13s" if is_endless else random.choice(("13s", "2min", "2h", "9d", "5y"))
    chances = enumeration.after_time(game, bob, parse_duration(span).seconds, 0, game.status_of)
    assert agrees(campaign.odds_wait("Bob", span), chances)


def through_the_command(campaign, who, command):
    """The chance of each status, by giving the command again and again with every face of every die."""
    chances, paths = Counter(), [()]
    while paths:
        path, taken, chance = paths.pop(), [], Fraction(1)

        def decide(question, path=path, taken=taken):
            if "dice" not in question:
                return None
            faces = list(product(*(range(1, sides + 1) for sides in parse_dice(question["dice"]).sides)))
            if len(taken) >= len(path):
                paths.extend((*(face for face, _ in taken), other) for other in faces[1:])
            taken.append((path[len(taken)] if len(taken) < len(path) else faces[0], len(faces)))
            return "+".join(map(str, taken[-1][0]))

        campaign.decide = decide
        command()
        for _, ways in taken:
            chance /= ways
        chances[campaign.show(who)["status"]] += chance
        campaign.undo()
    return chances


def deciding(rules):
    campaign = Campaign.new(rules, decide=lambda question: campaign.decide(question))
    campaign.decide = lambda question: None
    return campaign


def test_an_exp_attack_against_the_command_with_every_roll_of_the_d1000():
    campaign = deciding("exp-revised")
    campaign.add("Ann", {"hpm": 9, "pstr": 2})
    campaign.add("Zog", {"family": "alien", "hpm": 5, "def": 500})
    campaign.apply("Zog", "bubble", {"absorbs": 2, "def": "+150"})
    campaign.arm("Ann", "cudgel", {"damage": 2, "accuracy": 20})
    odds = campaign.odds_attack("Ann", at="Zog", bonus=-70)
    assert agrees(
        odds, through_the_command(campaign, "Zog", lambda: campaign.attack("Ann", at="Zog", bonus=-70))
    )


def test_a_hyperlite_attack_against_the_command():
    campaign = deciding("hyperlite")
    campaign.add("Ann")
    campaign.add("Bob", {"str": 2, "agi": 3, "end": 2})
    campaign.apply("Bob", "bubble", {"absorbs": 2, "out": True, "armour": 1})
    campaign.arm("Ann", "cudgel", {"damage": "2d3", "attacks": 2})
    odds = campaign.odds_attack("Ann", at="Bob")
    assert agrees(odds, through_the_command(campaign, "Bob", lambda: campaign.attack("Ann", at="Bob")))


def test_a_wait_against_the_command():
    campaign = deciding("hyperlite")
    campaign.add("Bob", {"str": 1, "agi": 2, "end": 2})
    campaign.apply("Bob", "itch", {"damage": "d3", "for": "2r", "then": "daze out=yes for=d2r"})
    campaign.apply("Bob", "mend", {"heal": "d2", "every": "9s"})
    odds = campaign.odds_wait("Bob", "3r")
    assert agrees(odds, through_the_command(campaign, "Bob", lambda: campaign.wait("3r")))


class TestByArithmetic:
    def test_a_save_for_half_before_a_pool(self, classic):
        """He saves on 6 in 20, and dies of 5 past the pool: a 7 to 12 in full, and never of half."""
        classic("add Zog family=alien hpm=5", "apply Zog bubble absorbs=2")
        unharmed = Fraction(14, 20) * Fraction(2, 12) + Fraction(6, 20) * Fraction(4, 12)
        dead = Fraction(14, 20) * Fraction(6, 12)
        expected = {"healthy": unharmed, "dead": dead, "injured": 1 - unharmed - dead}
        assert agrees(classic("odds hit Zog d12 --save CON:5 --half"), expected)

    def test_a_save_that_needs_a_natural_20_and_more(self, revised):
        revised("add Zog family=alien hpm=5")
        saves = Fraction(1, 20) * Fraction(17, 20)
        assert agrees(revised("odds hit Zog 5 --save CON:35"), {"healthy": saves, "dead": 1 - saves})

    def test_criticals(self, exp):
        """530 to 989 deal 6. Ten faces multiply it by 1d4 and one by 4, and he dies of 18."""
        exp("add Ann", "add Zog family=alien hpm=18", "arm Ann cudgel damage=1")
        odds = exp("odds attack Ann --at Zog")
        assert agrees(odds, {"healthy": 0.529, "injured": 0.465, "dead": 0.006})
        assert odds["to_hit"] == pytest.approx(0.471)

    def test_a_burst(self, exp):
        """Five rolls each hit on 491 faces and land 0 to 3 rounds of 1. The sum meets the armour once."""
        exp("house criticals=off", "add Ann", "add Zog family=alien hpm=4", "apply Zog crust armour=2")
        exp("arm Ann sprayer damage=1 kind=shoot burst=yes")
        lands, expected = [1 - 0.491 * 3 / 4, *[0.491 / 4] * 3], Counter()
        for rounds in product(range(4), repeat=5):
            chance = 1
            for number in rounds:
                chance *= lands[number]
            expected["healthy" if sum(rounds) <= 2 else "injured" if sum(rounds) < 6 else "dead"] += chance
        assert agrees(exp("odds attack Ann --at Zog"), expected)

    def test_two_shots_of_a_stunning_weapon(self, classic):
        classic("house criticals=off", "add Ann", "add Zog family=alien hpm=4")
        classic("arm Ann popgun kind=shoot attacks=2 'effect=stun-pistol intensity=6'")
        stays_up = (1 - 0.491 * 15 / 20) ** 2
        assert agrees(classic("odds attack Ann --at Zog"), {"healthy": stays_up, "stunned": 1 - stays_up})

    def test_the_radiation_gun(self, classic):
        """Two shots, each of 3d8 d4s, halved on a save of 11 − the intensity in 20."""
        classic("house criticals=off", "add Ann", "add Zog family=alien hpm=40")
        classic("arm Ann radiation-gun")

        def dose(intensity):
            saves = icepool.d20 <= 11 - intensity
            return icepool.map(
                lambda saved, full: -(-full // 2) if saved else full, saves, intensity @ icepool.d4
            )

        total = 2 @ (icepool.d1000 >= 650 - 140).if_else((3 @ icepool.d8).map(dose), 0)
        expected = total.map(lambda points: "dead" if points >= 40 else "injured" if points else "healthy")
        assert agrees(
            classic("odds attack Ann --at Zog"), dict(zip(expected, expected.probabilities(), strict=True))
        )

    def test_six_dice_in_hyperlite(self, hyperlite):
        """Her first hit runs on from one ability to the next, so she is dying of 21 or more."""
        hyperlite("add Ann", "add Bob", "arm Ann cannon damage=6D")
        dying = (6 @ icepool.d6).probability(">=", 21)
        assert hyperlite("odds attack Ann --at Bob")["outcomes"]["dying"] == pytest.approx(float(dying))

    def test_a_pool_that_raises_the_defence_rating_until_it_is_empty(self, exp):
        exp("house criticals=off", "add Ann", "add Zog family=alien hpm=6 def=521")
        exp("apply Zog bubble absorbs=6 def=+200", "arm Ann cudgel damage=1 attacks=2")
        assert agrees(exp("odds attack Ann --at Zog"), {"dead": 0.4 * 0.6, "healthy": 1 - 0.4 * 0.6})

    def test_the_attackers_own_effects_count(self, exp):
        exp("add Ann", "add Bob", "arm Ann cudgel damage=1", "apply Ann jinx attack=-250 pstr=-4")
        assert exp("odds attack Ann --at Bob")["to_hit"] == pytest.approx(0.291)

    def test_a_fire_that_burns_twice(self, exp):
        exp("add Zog family=alien hpm=7", "apply Zog itch damage=1d4 for=2u")
        assert agrees(exp("odds wait Zog 1min"), {"dead": 3 / 16, "injured": 13 / 16})

    @pytest.mark.parametrize(("span", "status"), [("9s", "healthy"), ("10s", "stunned"), ("1y", "dead")])
    def test_what_follows_an_effect(self, hyperlite, span, status):
        hyperlite("add Ann", "apply Ann itch for=10s 'then=daze out=yes for=2d6w then=dead'")
        assert agrees(hyperlite(f"odds wait Ann {span}"), {status: 1})


@pytest.mark.parametrize(
    ("parts", "question"),
    [
        ("armour=1", "scrap Sal"),
        ("damage=1 every=1y", "lifespan Ann"),
        ("for=1y then=dead", "lifespan Ann"),
        ("damage=1d100 every=1h", "wait Ann 1y"),
    ],
)
def test_a_question_that_cannot_count_an_effect_is_refused_in_its_name(revised, parts, question):
    revised("add Sal family=robot", "add Ann genus=feline age=30 hpm=90000", f"apply Sal Ann jinx {parts}")
    assert "jinx" in revised.refuses(f"odds {question}")
