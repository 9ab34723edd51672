"""Columns that belong to one game: Traveller's digits, and EXP's stages, peripherals and genera."""

import pytest

STAGES = "Name,Family,Age,Child,Adol,Adult,Older,Life Span\nZed,alien,42,"


@pytest.mark.parametrize(
    "content",
    [
        "Name,UPP\nIlse,4A9B65",
        "Name,upp\nIlse,4a9b",
        "Name,UPP\nIlse,4A9B65-7",
        "Name,Ilse\nUPP,4A9B65",
        "Name,STR,DEX,END,INT\nIlse,4,10,9,11",
        "Name,Strength,Dexterity,Endurance,Intelligence\nIlse,4,A,9,b",
    ],
)
def test_travellers_scores(hyperlite, importing, content):
    (ilse,) = hyperlite(importing(content))["characters"]
    assert (hyperlite.scores("Ilse"), ilse["status"], ilse["notes"]) == ((4, 10, 9, 11), "healthy", "")


def test_a_score_beside_a_upp_is_what_she_has_left(hyperlite, importing):
    hyperlite(importing("Name,UPP,STR,DEX\nIlse,4A9B65,2,9/A"))
    assert (hyperlite.health("Ilse"), hyperlite.scores("Ilse")) == (("injured", (2, 9, 9)), (4, 10, 9, 11))


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("Name,UPP\nIlse,77777", "not a UPP"),
        ("Name,UPP\nIlse,7.89E+12", "kept as text"),
        ("Name,UPP\nIlse,XXXXXX", "not a UPP"),
        ("Name,STR\nIlse,X", "not a whole number"),
        ("Name,DEX,AGI\nIlse,7,8", "means the same as column B"),
    ],
)
def test_what_is_no_traveller_score_is_refused(hyperlite, importing, content, cause):
    assert cause in hyperlite.refuses(importing(content))


@pytest.mark.parametrize(
    ("cells", "stages"),
    [
        ("11,17,92,143,150", [11, 17, 92, 143, 151]),
        ("0.4,2.8,17,38,40", [0.4, 2.8, 17, 38, 41]),
        ("0-4,5-12,13-152,153-196,200", [5, 13, 153, 197, 201]),
        ("0–5,5–13,13 to 153,153–197,0-200", [5, 13, 153, 197, 201]),
    ],
)
def test_an_aliens_stages_are_read_and_never_rolled(exp, importing, cells, stages):
    done = exp(importing(STAGES + cells))
    assert (done["characters"][0]["stages"], done["characters"][0]["notes"]) == (stages, "")
    assert "stages" not in [event["roll"]["label"] for event in done["events"] if "roll" in event]


@pytest.mark.parametrize(
    ("cells", "cause"),
    [
        ("11,17,92,143,", "needs the other stages"),
        ("11,6,75,51,150", "do not rise"),
        ("0,5,13,153,200", "begin or end"),
        ("0-4,5-Dec,13-152,153-196,200", 'column E (Adol): "5-Dec"'),
        ("11 yrs,17 yrs,92 yrs,143 yrs,150", 'column D (Child): "11 yrs"'),
    ],
)
def test_stages_that_cannot_be_read_are_refused(classic, importing, cells, cause):
    assert cause in classic.refuses(importing(STAGES + cells))


def test_an_anthros_child_is_a_note(classic, importing):
    assert classic(importing("Name,Child\nAnn,Tim"))["characters"][0]["notes"] == "Child: Tim"


@pytest.mark.parametrize("cell", ["Drill; Lamp", '"Drill, Lamp"', '"Drill\nLamp"', "Drill;Lamp;"])
def test_peripherals_are_told_apart(classic, importing, cell):
    (sal,) = classic(importing(f"Name,Family,Peripherals\nSal,robot,{cell}"))["characters"]
    assert sal["peripherals"] == ["Drill", "Lamp"]


def test_a_genus_outside_the_table_is_kept_and_she_does_not_age(exp, importing):
    done = exp(importing("Name,Genus,Age\nAnn,Generica,20"))
    assert (done["characters"][0]["genus"], "does not age" in done["warnings"][0]) == ("Generica", True)
    assert exp.rolls("wait 200y") == []


def test_a_near_miss_for_a_genus_is_refused(exp, importing):
    assert "Did you mean florian?" in exp.refuses(importing("Name,Genus\nAnn,florain"))


def test_dashes_for_a_robots_mind_mean_none(exp, importing):
    (sal,) = exp(importing("Name,Family,Genus,MND,Age\nSal,robot,--,--,--"))["characters"]
    assert (sal["status"], sal["attributes"]["MSTR"], sal["age"]) == ("healthy", 0, None)


def test_a_column_for_another_family_is_not_passed_over_in_silence(classic, importing):
    done = classic(importing("Name,Family,Age,Age Suffix\nAnn,anthro,30,months\nBob,anthro,9,months"))
    (warning,) = done["warnings"]
    assert '"Age Suffix" is for aliens only' in warning


@pytest.mark.parametrize(
    "content",
    [
        "Name,Family,Age,Age Unit\nZed,\uff21lien,3,months",
        '{"Persona_Name": "Zed", "FAMILY": "\uff21lien", "Age": 3, "Age_Suffix": "months", "AWE": 9, '
        '"CHA": 9, "CON": 9, "DEX": 9, "INT": 9, "MSTR": 9, "PSTR": 9, "HPM": 9}',
    ],
    ids=["sheet", "record"],
)
def test_a_family_in_wide_letters_keeps_its_own_columns(classic, importing, content):
    (zed,) = classic(importing(content))["characters"]
    assert (zed["family"], zed["age"], zed["age_unit"]) == ("alien", 3, "months")
