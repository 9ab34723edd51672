"""The events that a span is sure to bring, by which one that is too long is refused before it starts.

Too high a count would refuse a span that fits.
"""

import pytest

from sickbay import games
from sickbay.games.exp.persona import Attributes, Persona
from sickbay.games.hyperlite.adventurer import Adventurer

DAY = 86_400
YEAR = 365 * DAY
CAT = {"genus": "feline", "at_rest": True}  # she is elder from 45, and aged from 65


@pytest.mark.parametrize(
    ("rules", "state", "seconds", "events"),
    [
        ("exp-classic", {"hps": -12, "dying_for": 0}, 7 * 60 + 59, 7),  # a point a minute
        ("exp-classic", {"hps": -12, "dying_for": 0}, DAY, 15),  # and dead at −27
        ("exp-revised", {"hps": 11}, 9 * DAY, 0),
        ("exp-revised", {"hps": 54, "at_rest": True}, 9 * DAY, 0),
        ("exp-revised", {"hps": 11, "at_rest": True}, 10 * DAY - 1, 9),
        ("exp-revised", {"hps": 11, "at_rest": True}, YEAR, 43),
        ("exp-classic", {"hps": 11, "at_rest": True}, YEAR, 21),  # at most 2 a day
        ("exp-classic", {"hps": 11, "at_rest": True, "family": "alien"}, YEAR, 21),
        ("exp-revised", {"hps": 11, "age": 30 * YEAR, **CAT}, YEAR, 43),
        ("exp-revised", {"hps": 11, "age": 45 * YEAR - 6 * DAY, **CAT}, YEAR, 5),  # then her HPM changes
        ("exp-revised", {"hps": 11, "age": 45 * YEAR - 6 * DAY - 1, **CAT}, YEAR, 6),
        ("exp-revised", {"hps": 11, "age": 66 * YEAR, **CAT}, YEAR, 0),  # old age may kill her first
        ("exp-revised", {"hps": 11, "age": 80 * YEAR, **CAT}, YEAR, 0),
    ],
)
def test_a_personas_losses_of_blood_and_days_of_healing(rules, state, seconds, events):
    ann = Persona(id=1, name="Ann", attributes=Attributes(*[10] * 7), hpm=54, **state)
    assert games.load(rules).time.fewest_events(ann, seconds) == events


@pytest.mark.parametrize(
    ("state", "years", "rolls"),
    [
        ({}, 2, 0),
        ({}, 3, 3),  # STR, AGI and END at 34
        ({}, 11, 3 + 3 + 2),  # END 5 is counted for only two, at the worst loss of 2
        ({}, 900, 6 + 4 + 2),
        ({"age": None}, 900, 0),
        ({"anagathics": True}, 900, 0),
        ({"owed": ((34, 1),)}, 900, 0),
        ({"body": (13, 0, 5)}, 900, 0),
    ],
)
def test_an_adventurers_ageing_tests(state, years, rolls):
    whole = {"age": 31 * YEAR, "body": (13, 8, 5), "body_max": (13, 8, 5), "wits": 7, "wits_max": 7}
    ilse = Adventurer(id=1, name="Ilse", **whole | state)
    assert games.load("hyperlite").time.fewest_events(ilse, years * YEAR) == rolls
