"""What is exported imports again, or says that it will not."""

from pathlib import Path

import pytest

from sickbay.files import exporting

STEERING = "red\x1b[31m \u202eturned\x9b\rover"


@pytest.fixture(params=["csv", "json"])
def comes_back(sickbay, request):
    """Takes a character through an export into a new campaign, and returns her sheet there."""

    def through(name):
        rules, file = sickbay("export")["head"]["rules"], f"out.{request.param}"
        sickbay(f"export --output {file}", f"new --rules {rules} --campaign other")
        assert sickbay(f"import {file} --campaign other")["warnings"] == []
        assert sickbay.text("export --format csv --campaign other") == sickbay.text("export --format csv")
        return sickbay(f"show {name} --campaign other")

    return through


@pytest.mark.parametrize("rules", ["exp-classic", "hyperlite"])
def test_an_age_past_the_limit(sickbay, comes_back, rules):
    sickbay(f"new --rules {rules}", "add Ann age=100000000 stasis=yes", "wait 1000000y")
    assert comes_back("Ann")["calendar_age"] == 101_000_000


def test_a_mind_that_ageing_took_past_the_limit(classic, comes_back):
    classic("add Ann genus=feline age=24 mstr=9999 con=99 dex=99 pstr=99 hpm=99", "wait 30y")
    assert comes_back("Ann")["attributes"]["MSTR"] == classic.sheet("Ann")["attributes"]["MSTR"] > 9_999


def test_a_long_cause_of_death(classic, comes_back):
    cause = "a fall, " * 30 + "at last"
    Path("dead.csv").write_text(f'name,status,dead,cause\nAnn,dead,yes,"{cause}"', encoding="utf-8")
    classic("import dead.csv")
    assert comes_back("Ann")["death"]["cause"] == cause


@pytest.mark.parametrize("notes", [STEERING, "#N/A", "```\n| Name | STR |\n|-|-|\n| Bob | 1 |\n```"])
def test_awkward_notes(classic, comes_back, notes):
    classic(["add", "Ann", f"notes={notes}"])
    assert comes_back("Ann")["notes"] == notes


def test_a_peripheral_with_marks_of_its_own(classic, comes_back):
    classic(["add", "Sal", "family=robot", 'peripherals="Saw; rusty, 6""", Lamp'])
    assert comes_back("Sal")["peripherals"] == ['Saw; rusty, 6"', "Lamp"]


@pytest.mark.parametrize("form", ["json", "csv"])
def test_an_export_too_large_to_import_points_to_backup(classic, monkeypatch, form):
    classic("add Ann")
    assert classic(f"export --output out.{form}")["warnings"] == []
    monkeypatch.setitem(exporting._MOST_TO_IMPORT, form, Path(f"out.{form}").stat().st_size - 1)
    assert "backup" in classic(f"export --output out.{form}")["warnings"][0]
    status, out, err = classic.run(f"export --format {form}")
    assert (status, "backup" in out, "backup" in err) == (0, False, True)


@pytest.mark.parametrize("form", ["csv", "json", "markdown"])
@pytest.mark.parametrize("flags", ["", "--json"])
def test_notes_cannot_steer_the_terminal_through_an_export(classic, form, flags):
    classic("add Ann", ["set", "Ann", f"notes={STEERING}"])
    shown = classic.text(f"export --format {form} {flags}").replace("\r\n", "\n")
    assert ("turned" in shown, set(shown) & set("\x1b\u202e\x9b\r")) == (True, set())


def test_a_csv_that_was_spelled_out_says_so(classic):
    classic(["add", "Ann", f"notes={STEERING}"])
    assert "--output" in classic.run("export --format csv")[2]
