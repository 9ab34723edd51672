"""The campaign's own effects, weapons and creatures, and what everyday words mean in the picker."""

from urllib.parse import urlencode

import pytest
from playwright.sync_api import expect
from web.pages import button, card, give, pick
from web.test_accessibility import findings


@pytest.fixture
def table(classic, server):
    classic("add Ann hpm=100")
    server.start()
    return classic


def library(page):
    button(page, "Fight").click()
    button(page, "Your creatures, effects and weapons…").click()


def own(table, kind="effects"):
    return {entry["name"]: entry["parts"] for entry in table(f"{kind} --own")[kind]}


def test_an_effect_is_made_edited_renamed_and_deleted_with_nobody_picked(table, open_page):
    referee = open_page()
    library(referee)
    button(referee, "New effect…").click()
    referee.get_by_label("Name").fill("poison")
    referee.get_by_label("Cannot act").check()
    referee.get_by_label("Every").fill("1u")
    button(referee, "Save").click()
    expect(referee.get_by_role("alert")).to_contain_text("Every: needs “Damage” or “Heals”")
    referee.get_by_label("Damage", exact=True).fill("2")
    button(referee, "Save").click()
    expect(referee.locator("#notice")).to_contain_text("takes the place of the book's poison")
    expect(referee.locator("#own-effects")).to_contain_text("Damage: 2 · Every: 1u · Cannot act")
    assert not findings(referee)

    button(referee, "Edit poison").click()
    expect(referee.get_by_label("Damage", exact=True)).to_have_value("2")
    referee.get_by_label("Cannot act").uncheck()
    referee.get_by_label("Name").fill("bile")
    button(referee, "Save").click()
    expect(button(referee, "Edit bile")).to_be_visible()
    assert own(table) == {"bile": {"damage": "2", "every": "1u"}}
    button(referee, "Delete bile").click()
    expect(button(referee, "Edit bile")).to_be_hidden()


def test_a_creature_is_made_and_edited_and_keeps_its_dice(table, open_page):
    table("weapon tusk damage=1d8")
    referee = open_page()
    library(referee)
    button(referee, "New creature…").click()
    referee.get_by_label("Name", exact=True).fill("Boar")
    referee.get_by_label("HPM").fill("4d8")
    referee.get_by_label("Weapons").fill("tusk")
    assert not findings(referee)
    button(referee, "Save").click()
    button(referee, "Edit Boar").click()
    expect(referee.get_by_label("HPM")).to_have_value("4d8")
    referee.get_by_label("Name", exact=True).fill("Hog")
    referee.locator("#panel").get_by_label("Level", exact=True).fill("3")
    button(referee, "Save").click()
    expect(referee.locator("#own-creatures b")).to_have_text(["Hog"])
    (hog,) = table("bestiary")["bestiary"]
    assert (hog["dice"], hog["level"], hog["weapons"][0]["damage"]) == ({"hpm": "4d8"}, 3, "d8")


@pytest.mark.parametrize(
    ("letters", "name"), [("poi damage=3", ""), ("aci damage=3", ""), ("vacuum damage=3", "vacuum")]
)
def test_your_own_takes_the_keys_and_the_tick_but_not_the_search(table, open_page, letters, name):
    referee, phone = open_page(), open_page("Ann")
    pick(referee, "Ann")
    button(referee, "Effect…").click()
    referee.locator("#wanted").fill(letters)
    referee.locator("#picker").get_by_label("Secret").check()
    button(referee, "Your own…").click()
    expect(referee.get_by_label("Name")).to_have_value(name)
    referee.get_by_label("Name").fill("vacuum")
    button(referee, "Apply it").click()
    expect(card(referee, "Ann")).to_contain_text("vacuum")
    assert [(one["does"], one["secret"]) for one in table.sheet("Ann")["effects"]] == [
        ("3 damage every unit", True)
    ]
    assert "vacuum" not in phone.content()


@pytest.mark.parametrize(
    ("letters", "name", "does"),
    [
        ("fire", "burning", "2d10 fire every unit"),
        ("burning 2d6", "burning", "2d6 fire every unit"),
        ("stunned", "stunned", "cannot act"),
        ("armour 3", "armour", "3 off each hit"),
        ("asleep", "asleep", "cannot act"),
        ("knocked out", "unconscious", "cannot act"),
    ],
)
def test_an_everyday_word_gives_what_it_means(table, server, letters, name, does):
    server.ask("give", {"kind": "effect", "who": 1, "wanted": letters})
    assert [(one["name"], one["does"]) for one in table.sheet("Ann")["effects"]] == [(name, does)]


@pytest.mark.parametrize("letters", ["cure", "antidote", "cure poison", "antitoxin"])
def test_a_cure_ends_a_poison(table, server, letters):
    table("apply Ann venom damage=1 type=poison")
    server.ask("give", {"kind": "effect", "who": 1, "wanted": letters})
    assert table.sheet("Ann")["effects"] == []


def test_a_fire_is_put_out(table, server):
    table("apply Ann burning")
    server.ask("give", {"kind": "effect", "who": 1, "wanted": "extinguish"})
    assert table.sheet("Ann")["effects"] == []


@pytest.mark.parametrize(
    ("letters", "cover"),
    [
        ("full cover", 100),
        ("total cover", 100),
        ("quarter cover", 25),
        ("no cover", 0),
        ("cover 75", 75),
        ("cover", 50),
    ],
)
def test_a_degree_of_cover_in_words_is_her_cover_and_no_tag(table, server, letters, cover):
    table("set Ann cover=33")
    server.ask("give", {"kind": "effect", "who": 1, "wanted": letters})
    assert (table.sheet("Ann")["cover"], table.sheet("Ann")["effects"]) == (cover, [])


def test_a_number_after_a_grenade_is_how_many_and_the_picker_says_so(table, server):
    wanted = {"kind": "weapon", "who": 1, "wanted": "fragmentation 3"}
    assert "As you typed it:</b> Shots left 3" in server.ask(f"matches?{urlencode(wanted)}").text
    server.ask("give", wanted)
    assert [(one["damage"], one["shots"]) for one in table.sheet("Ann")["weapons"]] == [("5d10", 3)]


@pytest.mark.parametrize(
    ("given", "defence"),
    [
        ({"wanted": "robot-increased-defence 120"}, 680),
        ({"wanted": "robot-increased-defence +120"}, 680),
        ({"wanted": "robot-increased-defence", "field.def": "120"}, 680),
        ({"wanted": "compucrafted-armour 700"}, 760),
    ],
)
def test_a_number_is_the_one_that_the_note_asks_for(table, server, given, defence):
    """With DEX 10 she has 560, of which 500 is the base."""
    server.ask("give", {"kind": "effect", "who": 1, **given})
    assert table.sheet("Ann")["combat"]["def"] == defence


@pytest.mark.parametrize(("kind", "letters"), [("effect", "trauma-heal 10"), ("weapon", "revolver 3")])
def test_a_number_that_could_be_either_of_two_is_not_guessed_at(table, server, kind, letters):
    refusal = server.ask("give", {"kind": kind, "who": 1, "wanted": letters})
    assert (refusal.status, "several numbers" in refusal.text) == (422, True)


def test_a_harm_is_not_taken_for_the_protection_from_it(table, server):
    server.ask("give", {"kind": "effect", "who": 1, "wanted": "cold"})
    assert [one["name"] for one in table.sheet("Ann")["effects"]] == ["cold"]


def test_a_number_that_fits_nothing_makes_no_tag(table, server):
    refusal = server.ask("give", {"kind": "effect", "who": 1, "wanted": "flak 5"})
    assert (refusal.status, "has no number" in refusal.text, table.sheet("Ann")["effects"]) == (422, True, [])


def test_a_card_shows_her_newest_effects(table, open_page):
    table(*(f"apply Ann mark{number}" for number in range(7)))
    referee = open_page()
    give(referee, "e", "fire", "Ann")
    expect(card(referee, "Ann").locator(".chip").last).to_contain_text("burning")
