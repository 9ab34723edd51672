"""Each entry does what its page of the book says. The expected figures are in the text files beside this."""

import re
from pathlib import Path

import pytest

SECONDS = {"u": 2, "min": 60, "h": 3600, "d": 86400}
NOT_THE_ENTRYS_ROLLS = ("save", "attack", "burst")
SHORTER = {
    "cannot act": "out",
    "base Defence Rating ": "base=",
    "Defence Rating at least ": "def=",
    "Defence Rating ": "def",
    "attack rolls ": "attack",
    "−": "-",
    "× ": "×",
    r"(?<=[A-Z]) ": "",
    r"[;,()]|\b(damage|and|or|only|its|stage)\b": " ",
}


def rows(file):
    """Each entry's name, any keys to give it, and the words expected."""
    text = (Path(__file__).parent / file).read_text(encoding="utf-8")
    text = re.sub(r"for=(\d+)(\w+)", lambda time: f"for={int(time[1]) * SECONDS[time[2]]}", text)
    for spec, *words in (line.split() for line in text.splitlines() if line and line[0] != "#"):
        name, *keys = spec.split("/")
        yield name, dict(key.split("=") for key in keys), set(words)


def what_happened(outcome):
    """The dice, the saves and the types of damage."""
    for event in outcome["events"]:
        if (roll := event.get("roll")) and roll["label"] not in NOT_THE_ENTRYS_ROLLS:
            yield roll["dice"].replace("−", "-")
        if save := re.search(r"([A-Z]+) \d+ \+ level \d+ − intensity (\d+)", event["text"]):
            yield f"{save[1]}:{save[2]}"
        if hit := re.search(r"takes [\d,]+ (.*)damage", event["text"]):
            yield from hit[1].split()


def what_stays(sheet):
    if sheet["status"] == "dead":
        yield "dead"
    for effect in sheet["effects"]:
        if lasts := "scene" if effect["for_scene"] else effect["seconds_left"]:
            yield f"for={lasts}"
        does = effect["does"]
        for long, short in SHORTER.items():
            does = re.sub(long, short, does)
        yield from does.split()


def effect_in_words(table, name, keys, who="Subject"):
    outcome, sheet = table.apply(who, name, keys), table.show(who)
    table.undo()
    change = sheet["hps"] - table.show(who)["hps"]
    return {*what_happened(outcome), *what_stays(sheet), *[f"hps{change:+}"] * bool(change)}


def weapon_in_words(table, name, keys):
    taken_up = table.arm("Twin", name, keys)["summary"][0]
    outcome, sheet = table.attack("Twin", at="Subject", bonus=1000), table.show("Subject")
    (weapon,) = table.show("Twin")["weapons"]
    table.undo()
    table.undo()
    switches = {
        f"x{weapon['attacks']}": weapon["attacks"] != 1,
        f"{weapon['accuracy']:+}": weapon["accuracy"],
        "burst": weapon["burst"],
        "no-force": not weapon["force"],
    }
    kind = re.search(r"\((strike|fling|shoot|area|launched area|aerosol)\b", taken_up)[1].split()
    return {*kind, *filter(switches.get, switches), *what_happened(outcome), *what_stays(sheet)}


def test_every_effect_has_the_books_figures(table):
    expected = list(rows("effects.txt"))
    assert {name for name, _, _ in expected} == {entry["name"] for entry in table.effects()["effects"]}
    differences = {name: words ^ effect_in_words(table, name, keys) for name, keys, words in expected}
    assert {name: words for name, words in differences.items() if words} == {}


def test_every_weapon_has_the_books_figures(table):
    table.add("Twin", like="Subject")
    expected = list(rows("weapons.txt"))
    assert {name for name, _, _ in expected} == {entry["name"] for entry in table.weapons()["weapons"]}
    differences = {name: words ^ weapon_in_words(table, name, keys) for name, keys, words in expected}
    assert {name: words for name, words in differences.items() if words} == {}


@pytest.mark.parametrize(
    ("who", "name", "words"),
    [
        ("Robot", "stun-pistol", "2d8 hps-16"),
        ("Robot", "stun-rifle", "3d8 hps-24"),
        ("Robot", "variable-lazer-pistol-stun", "d10 hps-10"),
        ("Robot", "variable-lazer-rifle-stun", "2d10 hps-20"),
        ("Robot", "sonic-deafness", "4d8 CON:32"),
        ("Robot", "radiation", "CON:18 18d4 hps-72 radiation"),
        ("Robot", "rust", "10d10 hps-100 corrosive"),
        ("Robot", "corrosive-residue", "d8 for=16 2d10 corrosive every unit"),
        ("Robot", "common-combustion", "3d10 fire every unit"),
        ("Robot", "mental-blast", "2d4+1 hps-9"),
        ("Robot", "gyrokinesis", "attack-50 def-50"),
        ("Alien", "stun-pistol", "2d8 CON:16 3d10 for=60 out"),
        ("Alien", "necroprojection", "MSTR:12 hps-1800 psionic dead"),
    ],
)
def test_what_differs_by_family(table, who, name, words):
    assert effect_in_words(table, name, {}, who) == set(words.split())


@pytest.mark.parametrize(
    "name",
    [
        *("poison", "burning", "drowning", "hypoxia", "dysbaria", "anoxia", "ebullia", "decompression"),
        *("low-gravity-sickness", "death-gas", "tear-gas", "needler-paralysis", "beegun-sting", "death-ray"),
        *("spit-poison", "life-leech", "myokinesis", "necroprojection", "neuroemesis", "aisthoclasis-sight"),
        *("cryokinesis", "pyrokinesis-continued", "neuronegation", "seizure-projection"),
        *("seizure-projection-fit", "knite-pressure", "narcotic", "intumescent-strength", "toxin-cure"),
    ],
)
def test_what_is_nothing_to_a_robot(table, name):
    assert effect_in_words(table, name, {}, "Robot") == set()


@pytest.mark.parametrize(
    ("name", "attribute", "score", "becomes"),
    [
        ("intumescent-awareness", "AWE", 15, 23),  # the book's example
        ("intumescent-awareness", "AWE", 20, 30),
        ("intumescent-dexterity", "DEX", 3, 16),
        ("intumescent-dexterity", "DEX", 18, 25),
        ("intumescent-dexterity", "DEX", 27, 27),
        ("intumescent-strength", "PSTR", 21, 29),
        ("biorganic-brain-tissue", "INT", 3, 4),
        ("biorganic-brain-tissue", "INT", 24, 26),
        ("biorganic-pump", "CON", 18, 21),
    ],
)
def test_a_gain_keeps_within_the_books_limits(table, name, attribute, score, becomes):
    table.set("Subject", {attribute: score})
    table.apply("Subject", name)
    assert table.show("Subject")["attributes"][attribute] == becomes


@pytest.mark.parametrize(("strength", "restrictiveness"), [(4, 5), (11, 3), (24, 1), (25, 0), (33, 0)])
def test_strength_overcomes_restrictive_armour(table, strength, restrictiveness):
    table.set("Subject", {"pstr": strength})
    table.apply("Subject", "plate-armour")
    assert table.show("Subject")["combat"]["def"] == 500 + 200 + (6 - restrictiveness) * 14


@pytest.mark.parametrize(
    ("name", "strength", "rating"),  # at DEX 15: the suit's figure + (6 − restrictiveness) × 15
    [
        ("plastix-armour", 11, 890),
        ("plastix-armour", 4, 875),
        ("leather-armour", 11, 640),
        ("ballistic-armour", 4, 670),
        ("ballistic-armour", 11, 700),
        ("ballistic-armour", 15, 715),
        ("combat-armour", 9, 800),
        ("military-vac-suit", 11, 730),
        ("civilian-vac-suit", 11, 560),
        ("biorganic-hardening", 4, 690),
    ],
)
def test_artifact_armour_is_a_base_that_dexterity_adds_to(table, name, strength, rating):
    table.set("Subject", {"dex": 15, "pstr": strength})
    table.apply("Subject", name)
    assert table.show("Subject")["combat"]["def"] == rating


def test_ballistic_armour_hands_a_given_restriction_to_its_shell(table):
    table.apply("Subject", "ballistic-armour", {"restriction": 0})
    assert table.show("Subject")["combat"]["def"] == 625 + 6 * 14


@pytest.mark.parametrize("who", ["Subject", "Alien", "Robot"])
def test_a_turtle_shell_is_777_whoever_is_in_it(table, who):
    table.apply(who, "turtle-shell")
    assert table.show(who)["combat"]["def"] == 777


@pytest.mark.parametrize(("level", "bonus"), [(1, 40), (10, 400), (12, 400)])
def test_a_spies_defence_stops_with_the_books_table(table, level, bonus):
    table.set("Subject", {"level": level})
    table.apply("Subject", "martial-arts")
    assert table.show("Subject")["combat"]["def"] == 584 + bonus


@pytest.mark.parametrize(("level", "attacks"), [(1, 2), (2, 3), (3, 5), (4, 6), (6, 6)])
def test_a_frenzy_has_from_two_to_six_attacks(table, level, attacks):
    table.set("Subject", {"level": level})
    table.arm("Subject", "frenzy")
    assert table.show("Subject")["weapons"][0]["attacks"] == attacks


def test_a_mutants_poison_follows_her_level_and_not_her_targets(table):
    table.add("Mutant", {"level": 9})
    table.arm("Mutant", "radiating-eyes")
    assert "2d6+9" in what_happened(table.attack("Mutant", at="Subject"))
