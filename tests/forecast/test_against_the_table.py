"""A forecast's fight and the same fight played with `attack` and `next`, on the very same dice."""

import re
from collections import Counter
from random import Random

import pytest

from sickbay import Campaign
from sickbay.core.asking import Computer
from sickbay.core.context import Context
from sickbay.forecast import fight

ON_HER_FEET = {"healthy", "injured", "wounded"}


class OwnDice(Computer):
    """Each character has her own dice for each kind of roll, so it is all one who is asked first."""

    def __init__(self, seed):
        super().__init__()
        self.seed, self.made = seed, Counter()

    def faces(self, who, label, sides):
        self.made[who, label] += 1
        dice = Random(f"{self.seed} {who} {label} {self.made[who, label]}")
        return [dice.randint(1, top) for top in sides]

    def roll(self, roll):
        faces = self.faces(roll.who and roll.who.id, roll.label, roll.dice.sides)
        return roll.dice.throw(sum(faces), tuple(faces))

    def decide(self, question):
        if "dice" not in question:
            return None
        terms = re.findall(r"(\d*)[dD](\d*)", question["dice"])
        sides = [int(top or 6) for number, top in terms for _ in range(int(number or 1))]
        return "+".join(map(str, self.faces(question["character"], question["label"], sides)))


class WithOwnDice(Context):
    """In place of a forecast's context, whose dice do not know who rolls them."""

    def begin_a_fight(self, now):
        self.now = now

    def look(self):
        pass


def exp_fight(table):
    table.house({"initiative": "once"})  # else the table would have the fallen roll, too
    table.add("Ann", {"genus": "feline", "age": 20, "vocation": "mercenary", "level": 3, "hpm": 40})
    table.add("Moss", {"genus": "florian", "age": 88, "level": 5, "hpm": 35})
    table.add("Tin", {"family": "robot", "hpm": 45, "pstr": 14})
    table.add("Guard", {"hpm": 30, "level": 6}, count=4, referee=True)
    table.add("Grub", {"family": "alien", "hpm": 40, "level": 8}, referee=True)
    table.arm("Ann", "spitter", {"damage": "1d6", "kind": "shoot", "burst": True})
    table.arm("Moss", "stun-pistol")
    table.arm("Tin", "prongs", {"damage": "1d4", "attacks": 2})
    table.arm("Guard*", "cudgel", {"damage": "2d6", "accuracy": 300, "attacks": 2})
    table.arm("Grub", "breath", {"damage": "1d6", "type": "fire", "effect": "burning"})
    table.apply("Moss", "force-field", {"absorbs": 15})
    table.apply("Grub", "knitting", {"heal": "1d3", "every": "2u"})
    table.hit("Ann", 6)


def hyperlite_fight(table):
    table.add("Crew", {"str": 9, "agi": 10, "end": 9}, count=2)
    table.add("Raider", count=3, referee=True)
    table.arm("Crew*", "rifle", {"damage": "3D", "needs": 7})
    table.arm("Raider*", "pistol", {"damage": "2D", "needs": 7})
    table.apply("Crew 1", "vest", {"armour": 2})
    table.apply("Raider 1", "acid", {"damage": "1D", "for": "6s"})


def points_left(sheet):
    return sheet["hps"] if "hps" in sheet else sum(sheet["attributes"][key] for key in ("STR", "AGI", "END"))


def play_by_hand(table):
    """The sides that are left standing, and everyone's status."""
    table.initiative()
    while True:
        shown = table.show()
        standing = [one for one in shown["characters"] if one["status"] in ON_HER_FEET]
        sides = {one["side"] for one in standing}
        if len(sides) < 2:
            return sides, [one["status"] for one in shown["characters"]]
        [attacker] = (one for one in standing if one["id"] == shown["turn"])
        target = min((one for one in standing if one["side"] != attacker["side"]), key=points_left)
        [hurt] = table.attack(attacker["id"], at=target["id"])["characters"] or [target]
        if hurt["status"] in ON_HER_FEET or len({one["side"] for one in standing if one != target}) > 1:
            table.next()


@pytest.mark.parametrize("rules", ["exp-classic", "exp-revised", "hyperlite"])
def test_the_same_dice_give_the_same_end(rules, monkeypatch):
    winners = set()
    for seed in range(20):
        dice = OwnDice(seed)
        with Campaign.new(rules, decide=dice.decide) as table:
            (hyperlite_fight if rules == "hyperlite" else exp_fight)(table)
            monkeypatch.setattr(
                fight, "Metered", lambda game, _, now, seed=seed: WithOwnDice(game, OwnDice(seed), now)
            )
            monkeypatch.setattr("sickbay.forecast.batches._TURNS_IN_A_BATCH", 1)
            forecast = table.forecast(fights=1, tactic="weakest")
            dice.made.clear()
            sides, statuses = play_by_hand(table)
        assert [list(one["outcomes"]) for one in forecast["characters"]] == [[one] for one in statuses], seed
        assert forecast["wins"][next(iter(sides), "undecided")] == 1
        winners |= sides
    assert winners == {"party", "foes"}
