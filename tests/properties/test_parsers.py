"""Any input gives a result or our own error. `survives` raises on anything else."""

import csv
import io
import json
import shlex

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from scripts.fuzz import TARGETS, survives
from sickbay import games
from sickbay.core.amounts import parse_dice
from sickbay.core.durations import parse_duration
from sickbay.mechanics.gear_keys import fields_of

UNITS = {"s": 1, "u": 2, "r": 6, "min": 60, "h": 3600, "d": 86_400, "w": 604_800, "mo": 2_628_000}
KEYS = sorted({key for rules in games.BUILT_IN for key in games.load(rules).fields})
EDGES = [
    "",
    "0",
    "1",
    "-1",
    "99",
    "100000",
    "9" * 30,
    "2.5",
    "1/0",
    "0/0",
    "yes",
    "no",
    "roll",
    "9d9999",
    "none",
]
WORDS = ["robot", "alien", "feline", "seconds", "5,4,3,2,1", "0,0,0,0,0", "34 to 999999998", '"', "hidden"]
CELLS = st.sampled_from(EDGES + WORDS) | st.text(max_size=5)
JSON_VALUES = st.sampled_from(
    [
        None,
        True,
        0,
        -1,
        1,
        2,
        99,
        2**62,
        2**70,
        -(2**70),
        0.5,
        "",
        "x",
        "robot",
        "\0",
        [],
        [[]],
        [0],
        {},
        {"1": 1},
    ]
)


@pytest.mark.parametrize("target", TARGETS)
def test_the_fuzzers_starting_inputs_reach_a_result(target):
    assert survives(target, TARGETS[target][1][0])


@settings(max_examples=300)
@given(st.text("0123456789dD%+-−= .x²٣", max_size=14) | st.text())
def test_any_text_as_dice(text):
    assert survives("dice", text.encode()) in (True, False)


@settings(max_examples=300)
@given(st.text("0123456789 .,+-andymoinwhsur²", max_size=14) | st.text())
def test_any_text_as_a_duration(text):
    assert survives("duration", text.encode()) in (True, False)


@given(st.integers(1, 99), st.integers(1, 999), st.integers(-99, 99), st.sampled_from(["", " "]))
def test_well_formed_dice_are_read_as_written(number, sides, modifier, gap):
    dice = parse_dice(f"{number}d{sides}{gap}{'-' if modifier < 0 else '+'}{gap}{abs(modifier)}")
    assert (dice.sides, dice.modifier) == ((sides,) * number, modifier)


@given(st.lists(st.tuples(st.integers(0, 9999), st.sampled_from(sorted(UNITS))), min_size=1, max_size=5))
def test_a_duration_is_the_sum_of_its_parts(parts):
    text = " ".join(f"{number}{unit}" for number, unit in parts)
    assert parse_duration(text).seconds == sum(number * UNITS[unit] for number, unit in parts)


@settings(max_examples=200)
@given(st.dictionaries(st.sampled_from(KEYS), CELLS, max_size=4))
def test_any_cells_as_a_roster(cells):
    out, row = io.StringIO(), {"name": "Ann", **cells}
    csv.writer(out).writerows([row, row.values()])
    assert survives("csv", out.getvalue().encode()) in (True, False)


def places(value):
    keys = value if isinstance(value, dict) else range(len(value)) if isinstance(value, list) else ()
    for key in keys:
        yield value, key
        yield from places(value[key])


@settings(max_examples=200)
@pytest.mark.parametrize("target", ["record", "campaign"])
@given(st.data())
def test_any_value_anywhere_in_json(target, data):
    whole = json.loads(data.draw(st.sampled_from(TARGETS[target][1])))
    everywhere = list(places(whole))
    holder, key = everywhere[data.draw(st.integers(0, len(everywhere) - 1))]
    holder[key] = data.draw(JSON_VALUES)
    assert survives(target, json.dumps(whole).encode()) in (True, False)


@pytest.mark.parametrize("target", ["csv", "columns", "preroll", "record", "xlsx", "ods", "zip"])
@given(st.data())
def test_any_bytes_spliced_into_a_file(target, data):
    content = data.draw(st.sampled_from(TARGETS[target][1]))
    start = data.draw(st.integers(0, len(content)))
    spliced = (
        content[:start] + data.draw(st.binary(max_size=6)) + content[start + data.draw(st.integers(0, 9)) :]
    )
    assert survives(target, spliced) in (True, False)


GEAR_WORDS = ["2d6", "+1d4", "1/2", "2u", "scene", "once", "CON:12", "area", "{level}", "{HPM/0}", "burning"]


@settings(max_examples=60)
@pytest.mark.parametrize(("target", "kind"), [("apply", "effect"), ("arm", "weapon")])
@given(st.data())
def test_any_keys_on_an_effect_or_a_weapon(target, kind, data):
    keys = st.sampled_from(sorted(fields_of(games.load("exp-revised"), kind)))
    name = data.draw(st.sampled_from(["own", "stun-pistol", "burning", "axe"]))
    parts = data.draw(st.dictionaries(keys, st.sampled_from(GEAR_WORDS) | CELLS, max_size=3))
    line = shlex.join([name, *map("=".join, parts.items())])
    assert survives(target, line.encode()) in (True, False)
