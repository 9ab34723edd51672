"""The names that entries go by, and the checks on a game's catalogue as it loads."""

from collections import Counter

import pytest

from scripts import catalogue_reference
from sickbay import Campaign, games
from sickbay.mechanics.catalogue import Catalogue

PLAIN_TAGS = (
    *("prone", "blind", "deaf", "hidden", "slow", "haste", "stunned", "asleep", "grappled", "invisible"),
    *("cover", "shield", "fire", "falling", "concussion", "combat", "smoke", "bleeding", "frozen", "flying"),
)


@pytest.mark.parametrize(
    ("typed", "name"),
    [
        ("mutant's force field", "force-field-generation"),
        ("Force Field", "force-field"),
        ("vacuum", "ebullia"),
        ("no air", "anoxia"),
        ("heavy gravity", "extreme-gravity"),
        ("on fire", "burning"),
        ("ablative", "ablative-armour"),
        ("ballistic armor", "ballistic-armour"),
        ("concussion armour", "concussion-armour"),
    ],
)
def test_an_effect_answers_to_its_obvious_name(table, typed, name):
    assert any(f" has {name}" in line for line in table.apply("Subject", typed)["summary"])


@pytest.mark.parametrize(
    ("typed", "name"),
    [
        ("knife", "dagger"),
        ("punch", "fist"),
        ("pistol", "semi-auto-pistol"),
        ("rifle", "bolt-action-rifle"),
        ("laser", "lazer-pistol"),
        ("laser rifle", "lazer-rifle"),
        ("grenade", "fragmentation-grenade"),
    ],
)
def test_a_weapon_answers_to_its_obvious_name(table, typed, name):
    table.arm("Subject", typed)
    assert table.show("Subject")["weapons"][0]["name"] == name


def test_everyday_words_are_left_for_the_referees_own_tags(table):
    for tag in PLAIN_TAGS:
        table.apply("Subject", tag)
    assert {one["name"]: one["does"] for one in table.show("Subject")["effects"]} == dict.fromkeys(
        PLAIN_TAGS, ""
    )


@pytest.mark.parametrize("kind", ["effect", "weapon"])
def test_no_name_is_used_twice(kind):
    entries = Catalogue(games.load("exp-classic")).entries(kind)
    uses = Counter(name for entry in entries for name in (entry.name, *entry.aliases))
    assert [name for name, times in uses.items() if times > 1] == []


def test_the_reference_has_not_drifted():
    page = catalogue_reference.PAGE.read_text(encoding="utf-8")
    assert page == catalogue_reference.reference(), "run: make docs"


@pytest.mark.parametrize(
    "parts",
    ['damage = "lots"', 'colour = "red"', 'damage = "1"\nevery = "0s"', 'for = "1h"\nthen = "draught"'],
)
def test_a_broken_entry_is_refused_by_name(parts, tmp_path, monkeypatch):
    effects = tmp_path / "cinder" / "catalogue" / "effects"
    effects.mkdir(parents=True)
    (effects / "weather.toml").write_text(f'[draught]\nbook = "Weather: Wind"\n{parts}\n')
    (tmp_path / "cinder" / "__init__.py").touch()
    (tmp_path / "cinder" / "game.py").write_text("from ember.game import Ember\nclass Cinder(Ember): ...\n")
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.setitem(games.RULE_SETS, "cinder", ("cinder", "Cinder"))
    with Campaign.new("cinder") as campaign, pytest.raises(ValueError, match="draught is wrong"):
        campaign.effects()
