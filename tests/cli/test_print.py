"""Pages to print."""

import sys
from functools import partial

import pytest
import typst
from pypdf import PdfReader

POINTS = {"a4": {595, 842}, "letter": {612, 792}}


def text_of(path):
    return " ".join(" ".join(page.extract_text().split()) for page in PdfReader(path).pages)


@pytest.mark.parametrize("paper", POINTS)
@pytest.mark.parametrize(
    ("rules", "says"),
    [("exp-classic", "CON + 3 × HPS"), ("exp-revised", "level ≥ 42"), ("hyperlite", "First strike")],
)
def test_the_referees_screen_is_one_page(sickbay, rules, says, paper):
    sickbay(f"new --rules {rules}", f"print --only screen --paper {paper}")
    (page,) = PdfReader("sickbay.pdf").pages
    assert {round(page.mediabox.width), round(page.mediabox.height)} == POINTS[paper]
    assert says in text_of("sickbay.pdf")


def test_a_health_sheet_has_her_targets_and_leaves_out_the_referees_own(classic):
    classic(
        "add Tabitha genus=feline age=20 con=11 hpm=26",
        "add Ogre --referee",
        "print --only sheets -o party.pdf",
    )
    text = text_of("party.pdf")
    for expected in (
        "Dead at -13",
        "14 17 20 23 26 29 32 35 38 41 44 47",
        "16 21 26 31",
        "every 10 units",
        "adult in 5 years",
    ):
        assert expected in text
    assert "Ogre" not in text


def test_names_are_printed_as_typed(classic):
    names = ["K'tha", "Zoë", "R2/D:4", "<b>Sal</b>", "[red]Sal", "=1+1", "#panic() $x$ *y*", "Ζωή Жук"]
    assert classic(*(["add", name, "hpm=5"] for name in names), "print")["warnings"] == []
    assert [name for name in names if name not in text_of("sickbay.pdf")] == []


def test_a_letter_that_no_font_has_is_named(classic):
    (warning,) = classic("add A\U0010fffd hpm=5", "print")["warnings"]
    assert "U+10FFFD" in warning


def test_a_decay_table_prints_as_it_is_kept(classic):
    table = classic(
        "add Sal family=robot hpm=2000 awe=99 cha=99 con=99 dex=99 int=99 pstr=99", "decay Sal --pdf sal.pdf"
    )
    assert f"Scrap at {table['scrap_at']}." in text_of("sal.pdf")


def test_without_typst_the_message_gives_the_command_and_nothing_is_rolled(classic, monkeypatch):
    classic("add Sal family=robot")
    monkeypatch.setitem(sys.modules, "typst", None)
    for line in ("print", "decay Sal --pdf sal.pdf"):
        assert "-m pip install typst" in classic.refuses(line)


def test_a_pdf_never_replaces_a_campaign(classic):
    assert "will not be replaced" in classic.refuses("print --output campaign.sickbay")


@pytest.mark.parametrize("rules", ["exp-classic", "exp-revised", "hyperlite"])
def test_our_own_pages_need_no_font_from_the_computer(sickbay, monkeypatch, rules):
    monkeypatch.setattr(typst, "compile", partial(typst.compile, ignore_system_fonts=True))
    sickbay(f"new --rules {rules} --sample")
    lines = ["print"] if rules == "hyperlite" else ["print", "decay Ferrule --pdf ferrule.pdf"]
    assert [sickbay.run(line)[::2] for line in lines] == [(0, "")] * len(lines)
