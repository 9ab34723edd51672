"""What only a workbook can hold: hidden parts, merged cells and number formats."""

import datetime
import io
import os
import subprocess
import sys
from pathlib import Path
from typing import NamedTuple
from zipfile import ZipFile

import openpyxl
import pytest
from odf import number, style, table, text
from odf.opendocument import OpenDocumentSpreadsheet
from openpyxl.worksheet.cell_range import CellRange

from sickbay.core.errors import OverLimit
from sickbay.files.sources import Source
from sickbay.files.workbooks import sheets


class Sheet(NamedTuple):
    rows: list
    merges: tuple = ()
    name: str = "Party"
    hidden: bool = False
    hidden_rows: tuple = ()
    hidden_columns: str = ""


class Formatted(NamedTuple):
    value: object
    code: str


def xlsx(*all_sheets):
    book, out = openpyxl.Workbook(), io.BytesIO()
    for one in all_sheets:
        sheet = book.create_sheet(one.name)
        sheet.sheet_state = "hidden" if one.hidden else "visible"
        for row, values in enumerate(one.rows, 1):
            for column, value in enumerate(values, 1):
                cell = sheet.cell(row, column)
                cell.value, cell.number_format = value if isinstance(value, Formatted) else (value, "General")
        sheet.merged_cells.ranges.update(map(CellRange, one.merges))  # merge_cells() would visit every cell
        for row in one.hidden_rows:
            sheet.row_dimensions[row].hidden = True
        for column in one.hidden_columns:
            sheet.column_dimensions[column].hidden = True
    book.save(out)
    return out.getvalue()


def ods(*all_sheets, column_style=None):
    book, out = OpenDocumentSpreadsheet(), io.BytesIO()
    book.styles.addElement(fraction := number.NumberStyle(name="N1"))
    fraction.addElement(number.Fraction())
    book.styles.addElement(style.Style(name="Parent", family="table-cell", datastylename="N1"))
    book.styles.addElement(style.Style(name="Fraction", family="table-cell", parentstylename="Parent"))
    book.automaticstyles.addElement(hidden := style.Style(name="Hidden", family="table"))
    hidden.addElement(style.TableProperties(display="false"))
    for one in all_sheets:
        sheet = table.Table(name=one.name, **({"stylename": "Hidden"} if one.hidden else {}))
        for letter in "ABCDE":
            column = table.TableColumn(visibility="collapse" if letter in one.hidden_columns else "visible")
            if column_style:
                column.setAttribute("defaultcellstylename", column_style)
            sheet.addElement(column)
        merges = {(area.min_row, area.min_col): area.size for area in map(CellRange, one.merges)}
        for row, values in enumerate(one.rows, 1):
            line = table.TableRow(visibility="filter" if row in one.hidden_rows else "visible")
            for column, value in enumerate(values, 1):
                line.addElement(cell := ods_cell(value))
                if size := merges.get((row, column)):
                    cell.setAttribute("numberrowsspanned", size["rows"])
                    cell.setAttribute("numbercolumnsspanned", size["columns"])
            sheet.addElement(line)
        book.spreadsheet.addElement(sheet)
    book.save(out)
    return out.getvalue()


def ods_cell(value):
    match value:
        case None:
            return table.CoveredTableCell()
        case str():
            cell = table.TableCell(valuetype="string")
            cell.addElement(text.P(text=value))
            return cell
        case Formatted(value, "0%"):
            return table.TableCell(valuetype="percentage", value=value)
        case Formatted(value, "h:mm"):
            return table.TableCell(valuetype="time", timevalue=f"PT{value:%HH%MM%SS}")
        case Formatted(value, "d-mmm"):
            return table.TableCell(valuetype="date", datevalue=value.isoformat())
        case Formatted(value, _):
            return table.TableCell(valuetype="float", value=value, stylename="Fraction")
    return table.TableCell(valuetype="float", value=value)


def with_xml_replaced(content, old, new):
    out = io.BytesIO()
    with ZipFile(io.BytesIO(content)) as before, ZipFile(out, "w") as after:
        for name in before.namelist():
            after.writestr(name, before.read(name).replace(old, new))
    return out.getvalue()


@pytest.fixture(params=[xlsx, ods])
def book(request):
    return request.param


def importing(content):
    Path("book").write_bytes(content)
    return "import book"


def imported(sickbay, content, *keys):
    """These values of each character, and the remarks."""
    result = sickbay(importing(content))
    remarks = [event["text"].rstrip(".") for event in result["events"] if event["type"] == "warning"]
    return [tuple(one[key] for key in ("name", *keys)) for one in result["characters"]], remarks


def test_a_hidden_sheet_is_skipped_and_named(classic, book):
    content = book(Sheet([["Name"], ["Ann"]]), Sheet([["Name"], ["Ogre"]], name="Foes", hidden=True))
    assert imported(classic, content) == ([("Ann",)], ['Skipped 1 hidden sheet in book: "Foes"'])


def test_a_workbook_with_nothing_in_sight_says_so(classic, book):
    assert "Unhide" in classic.refuses(importing(book(Sheet([["Name"], ["Ogre"]], hidden=True))))


def test_hidden_rows_and_columns_are_read_and_counted(classic, book):
    sheet = Sheet([["Name", "HPM"], ["Ann", 9], ["Bob", 8]], hidden_rows=(3, 4), hidden_columns="BD")
    found, (remark,) = imported(classic, book(sheet), "hps_max")
    assert found == [("Ann", 9), ("Bob", 8)]
    assert "1 hidden row and 1 hidden column" in remark


HEADER, _ = ["Name", "HPS", "HPM"], None
MERGED = {
    "down": Sheet([HEADER, ["Ann", 9, 9], ["Bob", 5, _]], ("C2:C3",)),
    "across": Sheet([HEADER, ["Ann", 9, _], ["Bob", 5, 9]], ("B2:C2",)),
    "over a hidden value": Sheet([HEADER, ["Ann", 9, 9], ["Bob", 5, 77]], ("C2:C3",)),
    "to the foot of the sheet": Sheet([HEADER, ["Ann", 9, 9], [], ["Bob", 5, _]], ("C2:XFD1048576",)),
    "a title": Sheet([["Character"], [], HEADER, ["Ann", 9, 9], ["Bob", 5, 9]], ("A1:C2",)),
    "a tall header": Sheet([HEADER, [], ["Ann", 9, 9], ["Bob", 5, 9]], ("A1:A2", "B1:B2", "C1:C2")),
    "a tall character": Sheet([HEADER, ["Ann", 9, 9], [], ["Bob", 5, 9]], ("A2:A3", "B2:B3", "C2:C3")),
    "a header in two tiers": Sheet(
        [["Name", "Health", _, "Notes"], [_, "HPS", "HPM"], ["Ann", 9, 9], ["Bob", 5, 9]],
        ("A1:A2", "B1:C1", "D1:D2"),
    ),
    "a wide column": Sheet(
        [["Referee", "Sam"], ["Name", _, "HPS", "HPM"], ["Ann", _, 9, 9], ["Bob", _, 5, 9]],
        ("A2:B2", "A3:B3", "A4:B4"),
    ),
}


@pytest.mark.parametrize("layout", MERGED)
def test_merged_cells_are_read_as_they_look(classic, book, layout):
    expected = [("Ann", 9, 9, ""), ("Bob", 5, 9, "")]
    assert imported(classic, book(MERGED[layout]), "hps", "hps_max", "notes") == (expected, [])


def test_a_merged_title_or_section_row_is_no_character(classic, book):
    sheet = Sheet([["Character"], ["Name"], ["Ann"], ["Foes"], ["Ogre"]], ("A1:C1", "A4:C4"))
    remark = 'Skipped 1 merged heading in book: "Foes"'
    assert imported(classic, book(sheet)) == ([("Ann",), ("Ogre",)], [remark])


def test_one_heading_over_two_columns_of_values_is_refused(classic, book):
    sheet = Sheet([["Name", "HPS", _], ["Ann", 9, 26]], ("B1:C1",))
    assert "means the same as column B" in classic.refuses(importing(book(sheet)))


def test_a_merged_text_counts_against_the_limit_in_every_cell(book):
    sheet = Sheet([["Name", "Notes"], ["Ann", "x" * 30_000], *[["Bob"]] * 3000], ("B2:B9999",))
    with pytest.raises(OverLimit, match="unpacked"):
        sheets(Source("book", book(sheet)), [])


@pytest.mark.parametrize(
    ("cell", "cause"),
    [
        (Formatted(1, "# ?/?"), "is a fraction"),
        (Formatted(1, "??/26"), "is a fraction"),
        (Formatted(1, "0%"), '"100%" is not a whole number'),
        (Formatted(datetime.time(9, 26), "h:mm"), '"09:26:00" is not a whole number'),
        (Formatted(datetime.date(2026, 9, 26), "d-mmm"), "is the date"),
    ],
)
def test_hit_points_that_the_spreadsheet_made_into_something_else(classic, book, cell, cause):
    assert cause in classic.refuses(importing(book(Sheet([["Name", "HPS"], ["Ann", cell]]))))


def test_a_fraction_by_formula_or_by_the_style_of_its_column(classic):
    sheet = Sheet([["Name", "HPS"], ["Ann", 1]])
    for content in (
        with_xml_replaced(xlsx(sheet), b"<v>1</v>", b"<f>26/26</f><v>1</v>"),
        with_xml_replaced(ods(sheet), b'office:value="1"', b'office:value="1" table:formula="of:=26/26"'),
        ods(sheet, column_style="Fraction"),
    ):
        assert "row 2, column B (HPS): is a fraction" in classic.refuses(importing(content))


def test_a_fraction_elsewhere_is_its_number_and_text_is_text(classic, book):
    half = Formatted(2.5, "# ?/?")
    sheet = Sheet([["Name", "Age", "HPS", "Loot"], ["Ann", half, "9/26", half]])
    assert imported(classic, book(sheet), "age", "hps", "notes")[0] == [("Ann", 2.5, 9, "Loot: 2.5")]


@pytest.mark.parametrize("code", ['0"/26"', r"0\%", "[$-409]0"])
def test_decoration_in_a_format_changes_nothing(classic, code):
    content = xlsx(Sheet([["Name", "HPM"], ["Ann", Formatted(9, code)]]))
    assert imported(classic, content, "hps_max")[0] == [("Ann", 9)]


def test_an_error_in_the_last_row_is_not_lost(classic):
    content = xlsx(Sheet([["Name"], ["Ann"], ["=A2"]]))
    assert "row 3" in classic.refuses(importing(content))


def test_a_panic_in_calamine_is_a_quiet_refusal(classic, capfd):
    content = xlsx(Sheet([["Name", "Age"], ["Ann", Formatted(-1e300, "d-mmm")]]))
    assert "is damaged" in classic.refuses(importing(content))
    os.write(2, b"heard again")
    assert capfd.readouterr().err == "heard again"


def test_without_calamine_only_workbooks_are_refused(classic):
    def run(content):
        program = "import sys; sys.modules['python_calamine'] = None; import sickbay.__main__"
        line = [sys.executable, "-c", program, *importing(content).split()]
        return subprocess.run(line, capture_output=True, encoding="utf-8")

    assert run(b"Name\nAnn").returncode == 0
    assert "Save the sheet as CSV" in run(xlsx(Sheet([["Name"], ["Bob"]]))).stderr
