"""The names that entries go by, and the checks on a game's catalogue as it loads."""

import pytest

from scripts import catalogue_reference
from sickbay import Campaign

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


def test_the_reference_has_not_drifted():
    page = catalogue_reference.PAGE.read_text(encoding="utf-8")
    assert page == catalogue_reference.reference(), "run: make docs"


@pytest.mark.parametrize(
    ("lines", "told"),
    [
        ('book = "Wind"\ndamage = "lots"', "lots"),
        ('book = "Wind"\ncolour = "red"', "colour"),
        ('book = "Wind"\ndamage = "1"\nevery = "0s"', "no interval"),
        ('book = "Wind"\nfor = "1h"\nthen = "draught"', "for ever"),
        ('damage = "1"', "place in the book"),
        ('book = "Wind"\naliases = "Cold Snap"', "cold-snap is used twice"),
        ('book = "Wind"\naliases = "frost"', "frost is used twice"),
    ],
)
def test_a_broken_entry_is_refused_by_name(lines, told, tmp_path, monkeypatch, install):
    name = tmp_path.name.lower()  # a game is loaded only once, so each case needs its own
    effects = tmp_path / name / "catalogue" / "effects"
    effects.mkdir(parents=True)
    (effects / "weather.toml").write_text(
        f'[frost]\nbook = "Ice"\naliases = "cold-snap"\n[draught]\n{lines}\n'
    )
    (tmp_path / name / "__init__.py").touch()
    (tmp_path / name / "game.py").write_text("from ember.game import Ember\nclass Cinder(Ember): ...\n")
    monkeypatch.syspath_prepend(tmp_path)
    install("cinder", **{name: f"{name}.game:Cinder"})
    with Campaign.new(name) as campaign, pytest.raises(ValueError, match=f"draught is wrong.*{told}"):
        campaign.effects()
