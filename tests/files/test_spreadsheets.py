"""Rosters as people really save them."""

import csv
import datetime
import io

import openpyxl
import pytest
from odf import table, text
from odf.opendocument import OpenDocumentSpreadsheet

GRID = [
    ["name", "genus", "age", "mstr", "pstr", "hps", "hpm", "notes"],
    ["Zoë", "feline", 20.5, 8, 16, 9, 26, 'Owes "Moss" 1,200; pays\nnever'],
    ["K'tha", "", "", 12, 7, 30, 30, ""],
]
EXPECTED = [("Zoë", 20.5, 8, 16, 9, 26, GRID[1][-1]), ("K'tha", None, 12, 7, 30, 30, "")]


def delimited(grid=GRID, encoding="utf-8", **dialect):
    out = io.StringIO()
    csv.writer(out, **{"lineterminator": "\n", **dialect}).writerows(grid)
    return out.getvalue().encode(encoding)


def xlsx(**sheets):
    book, out = openpyxl.Workbook(), io.BytesIO()
    for title, grid in sheets.items():
        sheet = book.create_sheet(title)
        for row in grid:
            sheet.append(row)
    book.save(out)
    return out.getvalue()


def ods(grid):
    book, sheet, out = OpenDocumentSpreadsheet(), table.Table(name="Party"), io.BytesIO()
    for row in grid:
        sheet.addElement(line := table.TableRow())
        for value in row:
            kind = (
                {"valuetype": "string"} if isinstance(value, str) else {"valuetype": "float", "value": value}
            )
            line.addElement(cell := table.TableCell(**kind))
            for paragraph in str(value).splitlines():
                cell.addElement(text.P(text=paragraph))
    sheet.addElement(rest := table.TableRow(numberrowsrepeated=1_000_000))  # as LibreOffice pads a sheet
    rest.addElement(table.TableCell(numbercolumnsrepeated=16_384))
    book.spreadsheet.addElement(sheet)
    book.save(out)
    return out.getvalue()


def with_header(*headings):
    return [list(headings), *GRID[1:]]


UNTIDY = [["The party, by name"], [], ["", *GRID[0]], ["", *GRID[1]], [""] * 9, ["", *GRID[2]], []]
SAVED_AS = {
    "clean.csv": delimited(),
    "semicolons.csv": delimited(delimiter=";").replace(b"20.5", b"20,5"),
    "hint.csv": b"sep=;\n" + delimited(delimiter=";"),
    "tabs.tsv": delimited(delimiter="\t"),
    "bom.csv": delimited(encoding="utf-8-sig", lineterminator="\r\n", quoting=csv.QUOTE_ALL),
    "windows.csv": delimited(encoding="cp1252", lineterminator="\r\n"),
    "unicode.txt": delimited(encoding="utf-16", delimiter="\t", lineterminator="\r\n"),
    "untidy.csv": delimited(UNTIDY),
    "spaces.csv": delimited([[f" {cell} " for cell in row] for row in GRID]).replace(b"feline", b"FELINE"),
    "floats.csv": delimited().replace(b",16,", b",16.0,"),
    "scientific.csv": delimited().replace(b",16,", b",1.60E+01,").replace(b"20.5", b"2.05E+01"),
    "later-book.csv": delimited(with_header("NAME", "Genus", "Age", "MND", "STR", "HPS", "HPS Max", "Notes")),
    "long-names.csv": delimited(
        with_header(
            "Character", "genus", "Age (years)", "Mind", "Strength (STR)", "Hit Points", "MaxHP", "Note"
        )
    ),
    "out-of.csv": delimited()
    .replace(b"hps,hpm", b"Hit Points")
    .replace(b"9,26", b"9/26")
    .replace(b"30,30", b"30"),
    "book.xlsx": xlsx(Party=GRID),
    "untidy.xlsx": xlsx(Loot=[["Item", "Value"], ["Rifle", 3]], Party=UNTIDY),
    "book.ods": ods(GRID),
    "untidy.ods": ods(UNTIDY),
}


@pytest.mark.parametrize("name", SAVED_AS)
def test_any_way_of_saving_gives_the_same_roster(classic, importing, name):
    found = [
        (
            one["name"],
            one["age"],
            *list(one["attributes"].values())[-2:],
            one["hps"],
            one["hps_max"],
            one["notes"],
        )
        for one in classic(importing(SAVED_AS[name], name))["characters"]
    ]
    assert found == EXPECTED


def test_a_hyperlite_roster(hyperlite, importing):
    (ilse,) = hyperlite(importing("Name;Strength;AGI;End;Int;Medic;Age\nIlse;3/7;10;8;9;Medic-2;29"))[
        "characters"
    ]
    assert (hyperlite.health("Ilse"), hyperlite.scores("Ilse")) == (("injured", (3, 10, 8)), (7, 10, 8, 9))
    assert (ilse["medic"], ilse["age"]) == (2, 29)


@pytest.mark.parametrize("name", ["Жук", "紅狐", "é", "Müller"])
def test_a_short_utf_8_file_is_never_taken_for_a_windows_one(classic, importing, name):
    assert classic(importing(f"Name,HPM\r\n{name},12\r\n"))["characters"][0]["name"] == name


def test_a_windows_file_says_how_it_was_read_and_takes_another_encoding(classic, importing):
    line = importing("\n".join(["name", "Жук"]).encode("cp1251"))
    assert "--encoding" in classic(f"{line} --dry-run")["warnings"][0]
    assert classic(f"{line} --encoding cp1251")["characters"][0]["name"] == "Жук"


def test_unknown_columns_go_to_the_notes(classic, importing):
    done = classic(importing("Name,Player,Notes,Mutations\nAnn,Jo,Shy,Wings"))
    assert done["characters"][0]["notes"] == "Shy\nPlayer: Jo\nMutations: Wings"
    assert '"Player" and "Mutations" went to the notes' in done["warnings"][0]


def test_every_fault_is_told_at_once_with_file_row_and_column(classic, importing):
    importing(
        "Party\nName,CON,Age,HPS\nAnn,ten,20,9\nBob,9,forty,30/26\nann,9,9,9\n,9,9,2.5\nCy,9,9,30/26", "a.csv"
    )
    importing(xlsx(Party=[["Name", "Genus"], ["Dee", "florain"]]), "b.xlsx")
    faults = classic.refuses("import a.csv b.xlsx missing.csv").splitlines()[1:]
    assert sorted(fault.split(":")[0].strip() for fault in faults) == [
        "a.csv, row 3, column B (CON)",
        "a.csv, row 4, column C (Age)",
        "a.csv, row 5, column A (Name)",
        "a.csv, row 6, column A (Name)",
        "a.csv, row 6, column D (HPS)",
        "a.csv, row 7, column D (HPS)",
        "b.xlsx, row 2, column B (Genus)",
        "missing.csv cannot be read",
    ]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("Name,STR,Strength\nAnn,9,9", "means the same as column B"),
        ("Name,HPM\nAnn,1.000", "not a whole number"),
        ("Name,EXPS\nAnn,1.2E+06", "plain digits"),
        ('Name,Age\nAnn,"1,500"', "thousands or decimals"),
        ("Name,Age\nAnn,20,5", "lies past the header"),
        ('Name,Notes\nAnn,"Shy\nBob,Bold', "never closed"),
        ("Name,HPS\nAnn,26-Sep", "is the date"),
        ("Name,HPM\nAnn,9\nTotal,9", "row of totals"),
        ("Ann,9\nBob,9", "no header row"),
        ("Name,HPM\n", "no character below"),
        (b"Name\n\0\x81\xff", "not text"),
        (xlsx(Party=[["Name", "HPS"], ["Ann", datetime.date(2026, 9, 26)]]), "is the date"),
        (xlsx(Party=[["Name", "CON"], ["Ann", "#DIV/0!"]]), "holds the error #DIV/0!"),
        (xlsx(Party=[["Name", "CON"], ["Ann", "=1+1"]]), "Mend the formula"),
        (xlsx(Party=GRID)[:900], "damaged"),
        (b"\xd0\xcf\x11\xe0" + bytes(600), "old-style"),
    ],
    ids=lambda value: value if value[:4] not in ("Name", b"Name") and isinstance(value, str) else "",
)
def test_what_is_ambiguous_is_refused_with_its_cause(classic, importing, content, cause):
    assert cause in classic.refuses(importing(content))


def test_a_dry_run_shows_what_would_be_and_changes_nothing(classic, importing):
    assert [one["name"] for one in classic(importing(delimited()) + " --dry-run")["characters"]] == [
        "Zoë",
        "K'tha",
    ]
    assert (classic("show")["revision"], classic("show")["characters"]) == (0, [])


def test_a_name_already_there_needs_update_which_keeps_what_the_file_leaves_out(classic, importing):
    classic("add Ann con=14 hps=5/20")
    line = importing("Name,DEX,CON\nann,17,\nBob,9,9")
    assert "--update" in classic.refuses(line)
    ann, bob = classic(f"{line} --update")["characters"]
    assert (ann["id"], ann["hps"], ann["attributes"]["CON"], ann["attributes"]["DEX"], bob["id"]) == (
        1,
        5,
        14,
        17,
        2,
    )


def test_a_large_import_shows_progress_and_is_one_undo_step(classic, importing):
    status, _, err = classic.run(importing("\n".join(["name,hpm", *(f"Guard {n},9" for n in range(600))])))
    assert (status, "Importing" in err, len(classic("undo")["removed"])) == (0, True, 600)


def test_a_workbook_with_one_character_to_a_column(hyperlite, importing):
    hyperlite(importing(xlsx(Party=[["Name", "Ilse", "Tom"], ["STR", 3, 4], ["UPP", "4A9B65", 777777]])))
    assert (hyperlite.scores("Ilse"), hyperlite.health("Tom")) == ((4, 10, 9, 11), ("injured", (4, 7, 7)))
