"""Pages to print."""

import io
import re
import subprocess
import sys
from contextlib import closing
from functools import partial
from pathlib import Path

import pytest
import typst
from pypdf import PdfReader

from sickbay.campaign.engine import Engine
from sickbay.present import pdf
from sickbay.present.pages import party_pages

POINTS = {"a4": {595, 842}, "letter": {612, 792}}


def text_of(path):
    return " ".join(" ".join(page.extract_text().split()) for page in PdfReader(path).pages)


@pytest.mark.parametrize("paper", POINTS)
@pytest.mark.parametrize(
    ("rules", "says"),
    [
        ("exp-classic", "CON + 3 × HPS"),
        ("exp-revised", "level ≥ 42"),
        ("hyperlite", "First strike"),
        ("cepheus", "2D6 − terms"),
    ],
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


@pytest.mark.parametrize("package", ["typst", "pypdf"])
def test_without_the_extra_the_message_gives_the_command_and_nothing_is_rolled(classic, monkeypatch, package):
    classic("add Sal family=robot")
    monkeypatch.setitem(sys.modules, package, None)
    for line in ("print", "decay Sal --pdf sal.pdf"):
        assert "-m pip install typst pypdf" in classic.refuses(line)


def test_a_pdf_never_replaces_a_campaign(classic):
    assert "will not be replaced" in classic.refuses("print --output campaign.sickbay")


@pytest.mark.parametrize("rules", ["exp-classic", "exp-revised", "hyperlite", "cepheus"])
def test_our_own_pages_need_no_font_from_the_computer(sickbay, monkeypatch, rules):
    monkeypatch.setattr(typst, "Fonts", partial(typst.Fonts, include_system_fonts=False))
    sickbay(f"new --rules {rules} --sample")
    lines = ["print", "decay Ferrule --pdf ferrule.pdf"] if rules.startswith("exp") else ["print"]
    assert [sickbay.run(line)[::2] for line in lines] == [(0, "")] * len(lines)


def test_a_sheet_has_its_tags(hyperlite):
    hyperlite("add Ann str=10/12 resting=yes stasis=yes hospital=2", "print --only sheets")
    assert "resting · in stasis · hospital 2D" in text_of("sickbay.pdf")


def test_batches_give_the_pages_and_the_warning_of_one_long_run(classic, monkeypatch):
    classic("add Ann --count 25 --seed 1", "add B\U0010fffd hpm=400", "add Cy --count 25 --seed 2")
    with closing(Engine.open(Path("campaign.sickbay"))) as engine:
        pages = party_pages(engine.state())

    def printed(boxes_per_batch):
        monkeypatch.setattr(pdf, "_BOXES_PER_BATCH", boxes_per_batch)
        steps = []
        document, warnings = pdf.render(pages, "a4", steps.append)
        reader = PdfReader(io.BytesIO(document))
        return steps, ([page.extract_text() for page in reader.pages], reader.metadata.title, warnings)

    (one_step, whole), (steps, batched) = printed(1_000_000), printed(1_500)
    assert batched == whole
    assert len(steps) > 2
    assert [sum(steps)] == one_step == [51]


@pytest.mark.skipif(sys.platform != "linux", reason="reads the peak of memory as Linux gives it")
def test_a_crowd_is_printed_in_little_memory(classic):
    classic("add Ann --count 500 --seed 1")  # over 500 MB if set in one run, or if Typst's cache is kept
    program = (
        "import atexit; atexit.register(lambda: print(open('/proc/self/status').read())); "
        "import sickbay.__main__"
    )
    done = subprocess.run(
        [sys.executable, "-c", program, "print"], capture_output=True, text=True, check=True
    )
    assert int(re.search(r"VmHWM:\s*(\d+) kB", done.stdout)[1]) < 350_000


def test_a_sheet_has_her_gear_and_side_but_no_secret(classic):
    classic(
        "add Ann dex=15 side=rebels",
        "arm Ann pike2 damage=2d6 attacks=2",
        "apply Ann ward absorbs=12",
        "apply Ann curse secret=yes",
        "print --only sheets",
    )
    text = text_of("sickbay.pdf")
    expected = ("Defence Rating 590", "pike2 2d6 strike, 2 attacks a unit", "ward 12 left", "Side rebels")
    assert ([part for part in expected if part not in text], "curse" in text) == ([], False)


def test_only_an_armed_persona_has_her_attack_table(classic):
    classic("add Zed family=alien pstr=12 dex=9 int=7 level=2", "print --only sheets")
    assert "Strike" not in text_of("sickbay.pdf")
    classic("arm Zed axe", "print --only sheets")
    assert "Strike 140 14 840 2 Fling 110 11 860 2 Shoot 90 9 890 2" in text_of("sickbay.pdf")


def test_the_most_gear_still_fits_a_page(classic):
    weapons = "; ".join(f"blade{number} damage=1d6" for number in range(50))
    effects = "; ".join(f"ward{number} armour=1" for number in range(50))
    classic(["add", "Ann", "hpm=60", f"weapons={weapons}", f"effects={effects}"], "print --only sheets")
    assert (len(PdfReader("sickbay.pdf").pages), "ward49" in text_of("sickbay.pdf")) == (1, True)


@pytest.mark.parametrize(
    ("rules", "has", "lacks"),
    [
        ("exp-classic", ("d20 ≤ attribute + level", "990–999", "cure-poison 126", "each unit"), "failing 20"),
        ("exp-revised", ("d20 + attribute + level ≥", "failing 20", "nothing +20"), "twice as hard"),
        ("exp-revised --house criticals=off --house initiative=once", ("level, once",), "Critical "),
        ("exp-classic --house shock=off", ("A hit, in order",), "Recovery time"),
        ("hyperlite", ("2D + bonus ≥", "A hit, in order"), "Save"),
    ],
)
def test_the_screen_has_the_fight_as_this_table_plays_it(sickbay, rules, has, lacks):
    sickbay(f"new --rules {rules}", "print --only screen --paper letter")
    text = text_of("sickbay.pdf")
    assert [part for part in has if part not in text] == []
    assert (lacks in text, len(PdfReader("sickbay.pdf").pages)) == (False, 1)


@pytest.mark.parametrize("override", "\u202b\u202e\u2067")
def test_a_direction_override_turns_nothing_round(classic, override):
    classic("add Ann hpm=5", "hit Ann 50", ["set", "Ann", "epitaph=Gone, 1 2 3!"], "print Ann -o plain.pdf")
    printed = classic(["set", "Ann", f"epitaph=Gone,{override} 1 2 3!"], "print Ann -o steered.pdf")
    plain, steered = (PdfReader(name).pages[0] for name in ("plain.pdf", "steered.pdf"))
    assert "Gone, 1 2 3!" in text_of("steered.pdf")
    assert (steered.get_contents().get_data(), printed["warnings"]) == (plain.get_contents().get_data(), [])
