"""`import --update` never takes away what play gave without saying so."""

import pytest


def updated(sickbay, line):
    done = sickbay(f"{line} --update")
    return sickbay.sheet("Ann"), [text for text in done["warnings"] if text.startswith("Ann")]


def test_an_unknown_column_is_added_to_her_notes_once(classic, importing):
    classic("add Ann notes=Shy")
    for _ in range(2):
        ann, warnings = updated(classic, importing("Name,Player\nAnn,Jo"))
        assert (ann["notes"], warnings) == ("Shy\nPlayer: Jo", [])


def test_columns_with_one_heading_do_not_replace_each_other(classic, importing):
    classic(importing("Name,Item\nAnn,Rope"))
    assert (
        updated(classic, importing("Name,Item,Item\nAnn,Rope,Lamp"))[0]["notes"] == "Item: Rope\nItem: Lamp"
    )


@pytest.mark.parametrize(
    ("content", "notes"),
    [("Name,Mutations\nAnn,Wings", "Mutations: Wings"), ("Name,Notes\nAnn,Bold", "Bold")],
)
def test_notes_that_give_way_are_named(classic, importing, content, notes):
    classic("add Ann 'notes=Mutations: Wings, Tail'")
    ann, (warning,) = updated(classic, importing(content))
    assert (ann["notes"], '"Mutations: Wings, Tail"' in warning) == (notes, True)


@pytest.mark.parametrize("content", ["Name,Level,HPM\nAnn,1,20", "Name,Level,HPS\nAnn,1,5/20"])
def test_winding_back_a_level_or_hpm_is_told_and_can_be_undone(exp, importing, content):
    exp("add Ann level=3 hps=5/30")
    (warning,) = updated(exp, importing(content))[1]
    assert "level 3 → 1, hpm 30 → 20" in warning
    exp("undo")
    assert (exp.sheet("Ann")["level"], exp.sheet("Ann")["hps_max"]) == (3, 30)


def test_a_wound_or_a_gain_is_no_winding_back(classic, importing):
    classic("add Ann level=3 hpm=30")
    assert updated(classic, importing("Name,Level,HPS\nAnn,4,5/35"))[1] == []


def test_a_upp_that_lowers_a_maximum_is_told(hyperlite, importing):
    hyperlite("add Ann str=9")
    assert "9 → 7" in updated(hyperlite, importing("Name,UPP\nAnn,777777"))[1][0]


def test_the_life_span_that_she_has_does_not_roll_her_stages_again(classic, importing):
    classic("add Ann family=alien stages=20,40,100,150,201")
    assert updated(classic, importing("Name,Life Span\nAnn,200"))[0]["stages"] == [20, 40, 100, 150, 201]
