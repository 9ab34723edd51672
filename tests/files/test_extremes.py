"""Within the stated sizes, whatever is exported imports again, and a CSV grows no faster than its gear."""

import json
import random
from itertools import pairwise
from pathlib import Path

import pytest

from sickbay.core import limits

MARKS = ['"', '""', ";", ",", "=", " ", "  ", "(", ")", " ( ", " ) ", "'", "|", "é", "🐺", "\xa0", "then=( "]
NO_KEY = [mark for mark in MARKS if "=" not in mark]
LONGEST_DICE = "+".join(f"{number}d{1000 + number}" for number in range(21, 41))
KEYS = [
    ["times=999"],
    ["times=0.333", "against=fire,cold"],
    ["times=998.999"],
    ["times=1/999", "except=gas"],
    ["absorbs=1000000", "armour=1000000"],
    [f"damage={LONGEST_DICE}", "every=1000000y"],
    ["heal=1d6x999/7x998/11", "every=9s"],
    ["damage=(1d6+2)/2", "type=odd (very)", "secret=yes"],
    [],
]


def words(rng, length, marks=MARKS):
    text = "".join(rng.choice([*marks, "ab", "c"]) for _ in range(length))
    return f"x{text[: length - 2]}z"


def quoted(text):
    return '"' + text.replace('"', '""') + '"'


def some_keys(rng):
    return [f"{key}={quoted(value)}" for key, value in (one.split("=") for one in rng.choice(KEYS))]


def chain(rng, links):
    """As it is typed in brackets. It is built from the last link."""
    text = ""
    for link in range(links):
        name = quoted(f"{link}{words(rng, rng.choice([3, limits.NAME_LENGTH - 2]))}")
        follows = [f"{rng.choice(['then', 'then', 'also'])}=( {text} )"] if text else []
        text = " ".join([name, *some_keys(rng), "for=3u", *follows])
    return text


def gear(rng, how_many, keys, part):
    for at in range(how_many):
        links = limits.LINKED_EFFECTS if at % 10 == 0 else rng.randint(1, 2)
        yield " ".join([quoted(f"{at}{words(rng, 98)}"), *keys(), f"{part}=( {chain(rng, links)} )"])


def characters(sickbay, flags=""):
    return json.loads(sickbay.text(f"export {flags}"))["characters"]


def through(sickbay, rules, form):
    sickbay(f"export --output out.{form}", f"new --rules {rules} --campaign {form}")
    sickbay(f"import out.{form} --campaign {form}")
    return characters(sickbay, f"--campaign {form}")


@pytest.mark.parametrize(("seed", "rules"), list(enumerate(["exp-classic", "exp-revised", "hyperlite"])))
def test_the_largest_character_comes_back_from_both_exports(sickbay, seed, rules):
    rng = random.Random(seed)
    notes = words(rng, limits.TEXT_LENGTH, [*MARKS, "\n", "\t", "```\n", "\nName: Bo\n"])
    most = "str=99 agi=99 end=99 int=99" if rules == "hyperlite" else "hpm=100000 con=9999 level=1000000"
    lasts = ["for=1000000y", "for=31536000001s", "for=scene"]
    effects = "; ".join(gear(rng, limits.EFFECTS, lambda: [*some_keys(rng), rng.choice(lasts)], "then"))
    weapons = "; ".join(gear(rng, limits.WEAPONS, lambda: ["damage=100d6", "attacks=20"], "effect"))
    if rules == "hyperlite":  # whose damage is in six-sided dice
        effects, weapons = (text.replace("damage=", "heal=") for text in (effects, weapons))
        weapons = weapons.replace("heal=100d6", "damage=100d6")
    keys = [*most.split(), "age=99999999", f"notes={notes}", f"effects={effects}", f"weapons={weapons}"]
    sickbay(f"new --rules {rules}", ["add", words(rng, limits.NAME_LENGTH, NO_KEY), *keys])
    (ann,) = before = characters(sickbay)
    assert (len(ann["effects"]), len(ann["weapons"])) == (limits.EFFECTS, limits.WEAPONS)
    assert through(sickbay, rules, "csv") == before
    assert through(sickbay, rules, "json") == before


@pytest.mark.parametrize("rules", ["exp-classic", "exp-revised", "hyperlite"])
def test_the_figures_left_by_the_largest_blow_come_back(sickbay, rules):
    others = [] if rules == "hyperlite" else ["add Sal family=robot hpm=20", "add Zed family=alien hpm=20"]
    multipliers = "; ".join(f"frail-{at} times=999" for at in range(limits.EFFECTS))
    sickbay(f"new --rules {rules}", "add Ann", *others)
    for one in characters(sickbay):
        sickbay(["set", one["name"], f"effects={multipliers}"], ["hit", one["name"], str(limits.AMOUNT)])
    sheet = sickbay.text("export --format csv")
    assert through(sickbay, rules, "json") == characters(sickbay)
    through(sickbay, rules, "csv")
    assert sickbay.text("export --format csv --campaign csv") == sheet


def test_each_link_of_a_chain_adds_as_much_to_a_csv_as_the_last(classic):
    classic("add Ann")
    sizes, follower = [], "dead"
    for link in range(10, 10 + limits.LINKED_EFFECTS):
        follower = f"stage-{link} for=1u then=( {follower} )"
        classic(["apply", "Ann", "fever", "for=1u", f"then={follower}"], "export --output out.csv")
        sizes.append(Path("out.csv").stat().st_size)
    assert {later - size for size, later in pairwise(sizes[1:])} == {len("stage-10 for=1u then=(  )")}
    assert through(classic, "exp-classic", "csv") == characters(classic)


def test_a_chain_in_quotes_within_quotes_as_released_versions_wrote_it(classic, importing):
    cell = 'a for=6s then="b for=1u then=""( for=2u then=""""d for=3u"""""""; e for=2s then=( secret=yes'
    classic(importing(f"name,status,effects\nAnn,healthy,{quoted(cell)}"))
    first, second = characters(classic)[0]["effects"]
    names, link = [], first["then"]
    while link:
        names.append(link["name"])
        link = dict(link.get("linked", ())).get("then")
    assert (names, second["then"]["name"], second["secret"]) == (["b", "(", "d"], "(", True)
