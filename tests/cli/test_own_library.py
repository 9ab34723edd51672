"""Making, changing, renaming and deleting the campaign's own effects, weapons and creatures."""

import pytest


def own(table, kind="effects"):
    return {entry["name"]: entry["parts"] for entry in table(f"{kind} --own")[kind]}


def test_an_effect_from_first_to_last(classic):
    classic("effect acid damage=1d4 for=3u out=yes", "effect acid out= for=2u")
    assert own(classic) == {"acid": {"damage": "1d4", "for": "2u"}}
    classic("effect acid armour=2 --afresh --rename bile")
    assert own(classic) == {"bile": {"armour": "2"}}
    classic("add Ann hpm=20", "apply Ann bile", "effect bile --drop", "hit Ann 5")
    assert (own(classic), classic.health("Ann")[1]) == ({}, 17)
    classic("undo", "undo")
    assert list(own(classic)) == ["bile"]


def test_the_books_entry_is_replaced_with_a_warning_and_comes_back(classic):
    assert "takes the place of the book's" in classic("weapon sword damage=9")["warnings"][0]
    assert classic("add Ann", "arm Ann sword")["characters"][0]["weapons"][0]["damage"] == "9"
    classic("weapon sword --drop", "disarm Ann sword")
    assert classic("arm Ann sword")["characters"][0]["weapons"][0]["damage"] == "d8"


def test_a_weapon_follows_its_effect_to_a_new_name_and_keeps_it_from_deletion(classic):
    classic("effect itch for=3u", "weapon nettle 'effect=itch for=9u'", "effect itch --rename rash")
    assert own(classic, "weapons") == {"nettle": {"effect": "rash for=9u"}}
    assert "part of nettle" in classic.refuses("effect rash --drop")


def test_a_creature_keeps_its_dice_through_an_edit(classic):
    classic("creature Rat hpm=2d6 'weapons=bite damage=1d4'", "creature Rat level=2 --rename Vole")
    classic("add Vole --like Vole --count 2 --roll create=3,11")
    assert [(one["hps"], one["level"]) for one in classic("show")["characters"]] == [(3, 2), (11, 2)]
    assert classic("creature Vole --drop", "bestiary")["bestiary"] == []


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("effect itch", "Nothing would change"),
        ("effect sting --drop", "no effect of its own"),
        ("effect itch for=1u --drop", "one or the other"),
        ("effect itch --rename ache", "has its own ache already"),
        ("effect itch then=itch", "for ever"),
        ("weapon stick kind=strike", "needs damage or an effect"),
        ("creature Rat --rename Vole", "has Vole already"),
        ("creature Rat hpm=ten", "ten"),
    ],
)
def test_a_slip_changes_nothing(classic, line, cause):
    classic("effect itch for=3u", "effect ache for=3u", "creature Rat hpm=2", "creature Vole hpm=3")
    assert cause in classic.refuses(line)


def test_a_magazine_says_how_to_have_it_counted(classic):
    assert "ammo=on" in classic("weapon gun damage=1 magazine=3")["warnings"][0]
