"""Rules of the fight, each with a value that is worked out from the book, where it meets another rule.

Only the public library is used, on campaigns in memory. Every die is given: one that the rules ask for and
the test lacks fails it, and so does one that is left over.

An average anthro of level 1 has Skilled 120, 100 and 140 for strike, fling and shoot, Max 745, 750 and 815,
Force 5, 3 and 0, and a Defence Rating of 560.
"""

import shlex
from functools import partial

import pytest

from sickbay import Campaign

EDITIONS = ("exp-classic", "exp-revised")


def keys(text):
    return dict(word.split("=", 1) for word in shlex.split(text))


class Fight:
    """A campaign whose keys, `rolls` and `choices` are written as in the terminal: "attack=700,1 damage=3".

    `usual` has the dice that come up the same every time, for rolls that a test is not about.
    """

    def __init__(self, rules):
        self.campaign = Campaign.new(rules, decide=self._decide)
        self.rules, self.usual, self.questions = rules, {}, []
        self.is_exp = rules in EDITIONS
        self.beat = 2 if self.is_exp else 6

    def _decide(self, question):
        self.questions.append(question)
        assert "dice" not in question or question["label"] in self.usual, f"No die for: {question['text']}"
        return self.usual.get(question["label"])

    def _run(self, command, /, *arguments, **options):
        options |= {key: keys(options[key]) for key in ("rolls", "choices") if key in options}
        document = getattr(self.campaign, command)(*arguments, **options)
        assert not [text for text in document.get("warnings", ()) if "unused" in text]
        return document

    def __getattr__(self, command):
        return partial(self._run, command)

    def __getitem__(self, name):
        return self.campaign.show(name)

    def house(self, rules):
        self.campaign.house(keys(rules))

    def add(self, name, fields="", **options):
        """In EXP she has 20 HPS, unless it is said otherwise."""
        given = keys(fields)
        if self.is_exp and "like" not in options and "hps" not in given:
            given.setdefault("hpm", 20)
        return self._run("add", name, given, **options)

    def set(self, name, fields):
        return self.campaign.set(name, keys(fields))

    def apply(self, who, effect, **options):
        name, _, parts = effect.partition(" ")
        return self._run("apply", who, name, keys(parts), **options)

    def arm(self, who, weapon):
        name, _, parts = weapon.partition(" ")
        return self.campaign.arm(who, name, keys(parts))

    def add_sturdy(self, *names, fields=""):
        """Too sturdy for a hit of under 90 to do more than take points."""
        for name in names:
            self.add(name, f"{'hpm=1000' if self.is_exp else 'str=90 agi=90 end=90'} {fields}")

    def lost(self, name):
        sheet = self[name]
        if self.is_exp:
            return sheet["hps_max"] - sheet["hps"]
        return sum(sheet["maximums"].values()) - sum(sheet["attributes"].values())

    def health(self, name):
        """Her status, with her HPS or, in Hyperlite, her STR, AGI and END."""
        sheet = self[name]
        return sheet["status"], sheet["hps"] if self.is_exp else tuple(sheet["attributes"].values())[:3]

    def seconds_left(self, name):
        return {effect["name"]: effect["seconds_left"] for effect in self[name]["effects"]}

    def runs_out_in(self, seconds, name, effect):
        """Lets that time pass, and says whether the effect lasted until its very end and no longer."""
        self.wait(f"{seconds - 1}s")
        has_lasted = effect in self.seconds_left(name)
        self.wait("1s")
        return has_lasted and effect not in self.seconds_left(name)

    def pools(self, name):
        return {effect["name"]: effect["absorbs"] for effect in self[name]["effects"] if effect["absorbs"]}

    def _names(self, ids):
        return [self[id]["name"] if id else None for id in ids]

    def order(self):
        return self._names(self.campaign.show()["order"])

    def turn(self):
        return self._names([self.campaign.show()["turn"]])[0]

    def turns(self, how_many):
        """Who has the turn after each of so many passes."""
        return [self.next() and self.turn() for _ in range(how_many)]


@pytest.fixture
def classic():
    return Fight("exp-classic")


@pytest.fixture
def revised():
    return Fight("exp-revised")


@pytest.fixture
def hyperlite():
    return Fight("hyperlite")


@pytest.fixture
def cepheus():
    return Fight("cepheus")


@pytest.fixture(params=EDITIONS)
def exp(request):
    return Fight(request.param)


@pytest.fixture(params=[*EDITIONS, "hyperlite"])
def game(request):
    return Fight(request.param)


@pytest.fixture
def duel(exp):
    exp.add_sturdy("Ann", "Bob")
    return exp
