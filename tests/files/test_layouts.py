"""Rosters that are not a plain row to each character: columns, labels, Markdown and other programs' files."""

from pathlib import Path

import pytest

PARTY = [("Ilse", (3, 11, 9, 7)), ("Tom", (4, 6, 8, 7))]
ROWS = "Name,STR,AGI,END\nIlse,3,11,9\nTom,4,6,8\n"
SCORES = "STR,3,4\nAGI,11,6\nEND,9,8\n"
TABLE = "| Name | STR | AGI | END |\n|:--|--:|---|---|\n| Ilse | 3 | 11 | 9 |\n| Tom | 4 | 6 | 8 |\n"
LABELS = "Name: Ilse\nSTR: 3\nAGI: 11\nEND: 9\n\nName: Tom\nSTR: 4\nAGI: 6\nEND: 8\n"
LAID_OUT = {
    "columns": f"Name,Ilse,Tom\n{SCORES}",
    "columns, empty corner": f",Ilse,Tom\n{SCORES}",
    "columns, named corner": f"Score,Ilse,Tom\n{SCORES}",
    "columns, title": f",The party\n\nName,Ilse,Tom\n{SCORES}",
    "columns, corner above the names": f"Stat,PC 1,PC 2\nName,Ilse,Tom\n{SCORES}",
    "columns, names last": f"{SCORES}Name,Ilse,Tom",
    "columns, Markdown": "| | Ilse | Tom |\n|-|-|-|\n| **STR** | 3 | 4 |\n|AGI|11|6|\n|END|9|8|",
    "colons": ROWS.replace(",", ":"),
    "colons and spaces": ROWS.replace(",", ": "),
    "bars": ROWS.replace(",", "|"),
    "labels": LABELS,
    "labels, title": f"# The party\n\n{LABELS}",
    "labels, bullets": "".join(f"- {line}\n" for line in LABELS.splitlines() if line),
    "table": TABLE,
    "table, prose": f'# Party\n\nHere, by name, is "the party":\n{TABLE}\nEither | or.',
    "table, fenced": f"```markdown\n{TABLE}```",
    "table, quoted": "".join(f"> {line}\n" for line in TABLE.splitlines()),
    "table, double-spaced": TABLE.replace("\n", "\n\n"),
    "table, title with a bar": f"Party | Thursday\n{TABLE}",
    "table, long dashes": TABLE.replace("--", "—"),
    "table, no outer bars": "Name | STR | AGI | END\n-|-|-|-\nIlse | 3 | 11 | 9\nTom | 4 | 6 | 8",
    "table, emphasis": TABLE.replace("Ilse", "_Ilse_").replace("Tom", "***Tom***").replace("3", "**3**/3"),
    "table, links": TABLE.replace("Ilse", "[[Ilse]]").replace("Tom", "[Tom](tom.md)"),
    "table, boxed": "+---+\n" + TABLE.replace("|:--|--:|---|---|", "+===+") + "+---+",
    "fenced": f"```csv\n{ROWS}```\n",
    "fenced, prose": f'Here is "the" party:\r\n```csv\r\n{ROWS}```\r\nEnjoy!',
    "fenced, quoted cells": "Sure:\n~~~\n" + ROWS.replace("Ilse", '"Ilse"') + "~~~\nEnjoy!",
    "fenced, twice": "```\nName,STR,AGI,END\nIlse,3,11,9\n```\nand\n```\nName;END;AGI;STR\nTom;8;6;4\n```",
    "closing fence only": f"{ROWS}```",
    "opening fence only": f"```csv\n{ROWS}",
    "title in braces": f"{{The party}}\n{ROWS}",
    "full-width heading": ROWS.replace("STR", "\uff33\uff34\uff32"),
}


def party(done):
    return [(one["name"], tuple(one["attributes"].values())) for one in done["characters"]]


@pytest.mark.parametrize("layout", LAID_OUT)
def test_any_layout_gives_the_same_party(hyperlite, importing, layout):
    done = hyperlite(importing(LAID_OUT[layout]))
    assert (party(done), done["warnings"]) == (PARTY, [])
    assert {one["notes"] for one in done["characters"]} == {""}


@pytest.mark.parametrize(
    "notes", [TABLE, f"```\n{ROWS}```", f"Before her wound\n{LABELS}"], ids=["table", "fence", "labels"]
)
def test_a_layout_inside_someones_notes_is_only_notes(hyperlite, importing, notes):
    (ann,) = hyperlite(importing(f'Name,Notes\nAnn,"{notes}"'))["characters"]
    assert (ann["name"], ann["notes"]) == ("Ann", notes.strip())


def test_only_the_first_colon_ends_a_label(hyperlite, importing):
    (ilse,) = hyperlite(importing('Name: Ilse\nSTR: 3\nNotes: "Wake me at 6:30'))["characters"]
    assert ilse["notes"] == '"Wake me at 6:30'


def test_a_row_above_the_names_is_not_lost(hyperlite, importing):
    done = hyperlite(importing(f"Player,Jo,Sam\nName,Ilse,Tom\n{SCORES}"))
    assert [one["notes"] for one in done["characters"]] == ["Player: Jo", "Player: Sam"]


@pytest.mark.parametrize(
    "content",
    ["Name,STR\nDex,3\nCy,4\nMo,5\nAl,6", "Name,Best,STR\nDex,STR,3\nCy,AGI,4\nMo,END,5\nAl,INT,6"],
    ids=["a name", "a column"],
)
def test_headings_down_the_side_by_chance_do_not_turn_the_sheet(hyperlite, importing, content):
    found = [(name, scores[0]) for name, scores in party(hyperlite(importing(content)))]
    assert found == [("Dex", 3), ("Cy", 4), ("Mo", 5), ("Al", 6)]


def test_a_table_without_names_is_skipped_with_a_line(hyperlite, importing):
    done = hyperlite(importing(f"{TABLE}\n| Item | Cost |\n|-|-|\n| Rifle | 3 |"))
    assert (party(done), "no Name column" in done["warnings"][0]) == (PARTY, True)


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (f"Ilse,Tom\n{SCORES}", "no row of names"),
        ("Ilse,Tom,Name\n3,4,STR\n11,6,AGI", "headings down column C"),
        ("Name,Dex,Tom\nSTR,3,4\nEND,5,6", "both along the top and down the side"),
        ("Name,Ilse\nSTR,9 (+1)\nAGI,7 (+0)", 'column B, row 2 (STR): "9 (+1)"'),
        ("Name: Ilse, STR: 3\nName: Tom, STR: 5", "has colons"),
        ("Name STR\nIlse 3", "commas, semicolons or tabs"),
        ("Prose\n\n" + TABLE.replace("11", "ten"), "row 5, column C (AGI)"),
        ("Prose\n```\n" + ROWS.replace("11", "ten") + "```", "row 4, column C (AGI)"),
        ('[{"name": "Ilse", "str": 3}]', "some other program's JSON"),
        ('{\n  "name": "Ilse",\n  "system": {}\n}', "some other program's JSON"),
        ("\n", "is empty"),
        ("```\n```\n" * 1_001, "over 1,000 tables"),
    ],
    ids=lambda value: value[:24],
)
def test_what_cannot_be_read_is_refused_with_its_cause(hyperlite, importing, content, cause):
    assert cause in hyperlite.refuses(importing(content))


@pytest.mark.parametrize("around", ["[{}]", "```json\n{}\n```"])
def test_a_wrapped_persona_record_is_not_called_another_programs(classic, importing, around):
    record = around.format('{"Persona_Name": "Ann", "FAMILY": "Anthro"}')
    assert "whole persona record" in classic.refuses(importing(record, "ann.json"))


def test_a_published_alien_keeps_her_scores_and_stages(classic, generator_records):
    path = Path(generator_records.parent, "personas", "rp_alien_tubius_dumbus.adoc")
    (alien,) = classic(["import", str(path)])["characters"]
    assert (alien["stages"], alien["category"]) == ([11, 17, 92, 143, 151], "adult")
    assert classic.scores("Tubius Dumbus") == (13, 11, 10, 16, 2, 4, 18, 86)
