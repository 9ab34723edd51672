"""A UPP or a file that corrects someone who is already in the campaign."""

from pathlib import Path

import pytest


@pytest.fixture
def table(sickbay):
    sickbay("new --rules cepheus")
    return sickbay


def body(sheet):
    return [*zip(sheet["attributes"].values(), sheet["maximums"].values(), strict=True)][:3]


def updated(table, name, first, then):
    for text, flag in ((first, ""), (then, "--update")):
        Path(name).write_text(text, encoding="utf-8")
        reply = table(f"import {name} {flag}")
    return " ".join(reply["warnings"])


@pytest.mark.parametrize("rules", ["cepheus", "hyperlite"])
@pytest.mark.parametrize("mark", [5, 9])
def test_a_copy_that_is_given_a_upp_is_whole(sickbay, rules, mark):
    upp = str(mark) * 6
    sickbay(f"new --rules {rules}", "add Ann upp=777777", f"add Bo --like Ann upp={upp}")
    sickbay("creature Rat str=7", f"creature Rat upp={upp}", "add Vole --like Rat")
    assert body(sickbay.sheet("Bo")) == body(sickbay.sheet("Vole")) == [(mark, mark)] * 3


def test_a_corrected_upp_keeps_her_wounds(table):
    table("add Ann str=2/7 dex=0/7 end=4/7", "set Ann upp=489777")
    assert body(table.sheet("Ann")) == [(1, 4), (0, 8), (6, 9)]


def test_a_lone_score_that_changes_may_have_meant_her_maximum(table):
    sheet = "Name,STR,DEX,END\nZed,{},7,7\n".format
    assert "STR 6 from the file, with no change of maximum" in updated(table, "a.csv", sheet(7), sheet(6))


def test_armour_that_the_file_no_longer_has_earns_a_warning(table):
    text = "Ann 777777 Age 30\nMedicine-1\nRifle, {}\n".format
    assert "still has mesh, which the file lacks" in updated(table, "a.txt", text("Mesh"), text("Cloth"))
