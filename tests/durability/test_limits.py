"""Input past a stated limit is refused, in a process that is held to 512 MB."""

import io
import os
import subprocess
import sys
import zipfile
from pathlib import Path

import openpyxl
import pytest

MB = 2**20


def workbook(cells, spoil=lambda xml: xml):
    book, saved, out = openpyxl.Workbook(), io.BytesIO(), io.BytesIO()
    for place, value in cells.items():
        book.active[place] = value
    book.save(saved)
    with zipfile.ZipFile(saved) as old, zipfile.ZipFile(out, "w", zipfile.ZIP_DEFLATED) as new:
        for name in old.namelist():
            new.writestr(name, spoil(old.read(name)) if "sheet1" in name else old.read(name))
    return out.getvalue()


def open_document(rows):
    out = io.BytesIO()
    with zipfile.ZipFile(out, "w", zipfile.ZIP_DEFLATED) as file:
        file.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
        file.writestr("META-INF/manifest.xml", "<manifest/>")
        spaces = 'xmlns:table="t" xmlns:office="o" xmlns:text="x"'
        file.writestr("content.xml", f'<doc {spaces}><table:table table:name="A">{rows}</table:table></doc>')
    return out.getvalue()


def repeated(rows, columns, text="<text:p>x</text:p>"):
    return open_document(
        f'<table:table-row table:number-rows-repeated="{rows}"><table:table-cell office:value-type="string" '
        f'table:number-columns-repeated="{columns}">{text}</table:table-cell></table:table-row>'
    )


def within(padding):
    return lambda xml: xml.replace(b"</sheetData>", padding + b"</sheetData>")


def one_text_shared(letters, cells):
    out = io.BytesIO(workbook({}, lambda xml: SHEET % (b'<row><c t="s"><v>0</v></c></row>' * cells)))
    with zipfile.ZipFile(out, "a") as file:
        file.writestr("xl/sharedStrings.xml", f"<sst><si><t>{'x' * letters}</t></si></sst>")
    return out.getvalue()


SHEET = b"<worksheet><sheetData>%b</sheetData></worksheet>"
CAMPAIGN = b'{"format": "sickbay-campaign", "version": 1, "head": '
FILES = {
    "huge.csv": (4000 * MB, "limit of 10 MB"),
    "huge.json": (4000 * MB, "limit of 150 MB"),
    "large.json": (149 * MB, "limit of 10 MB"),
    "long.csv": (lambda: b"name\n" + b"x\n" * 5_000_000, "20,000"),
    "wide.csv": (lambda: b"name" + b",x" * 4_000_000, "200 columns"),
    "wide-row.csv": (lambda: b"name\nAnn" + b",xy" * 3_000_000, "past the header"),
    "cell.csv": (lambda: b"name\n" + b"x" * 9 * MB, "row 2, column A"),
    "nested.jsonl": (lambda: b'{"FAMILY": ' + b"[" * 5 * MB, "nested too deeply"),
    "many.jsonl": (
        lambda: b'{"FAMILY": "Robot", "Peripherals": [' + b"[]," * 3_000_000 + b"[]]}",
        "Peripherals",
    ),
    "nested.json": (lambda: CAMPAIGN + b"[" * 100 * MB, "damaged"),
    "many.json": (
        lambda: CAMPAIGN + b'{"rules": "hyperlite", "house": {}}, "history": [' + b"0," * 70 * MB + b"0]}",
        "more memory",
    ),
    "label.json": (
        lambda: b'{"format": "sickbay-campaign", "version": [' + b"[]," * 40 * MB + b"0]}",
        "damaged",
    ),
    "corner.xlsx": (lambda: workbook({"A1": "Name", "XFD1048576": 1}), "Clear the far ones"),
    "bomb.xlsx": (lambda: workbook({"A1": "Name"}, within(b" " * 200 * MB)), "unpacked"),
    "nested.xlsx": (lambda: workbook({"A1": "Name"}, within(b"<a>" * 5 * MB)), "damaged"),
    "crowded.xlsx": (lambda: workbook({"A1": "Name"}, within(b"<a/>" * 15 * MB)), "damaged"),
    "shared.xlsx": (lambda: one_text_shared(32_000, 50_000), "unpacked"),
    "repeated.ods": (lambda: repeated(1_000_000, 1000), "Clear the far ones"),
    "wordy.ods": (lambda: repeated(10_000, 100, f"<text:p>{'x' * 10_000}</text:p>"), "unpacked"),
    "spaces.ods": (lambda: repeated(1, 1, '<text:p><text:s text:c="2000000000"/></text:p>'), "unpacked"),
}


def capped(line):
    resource = pytest.importorskip("resource")
    if sys.platform == "darwin":
        pytest.skip("macOS does not enforce a cap on memory")
    done = subprocess.run(
        [sys.executable, "-m", "sickbay", *line.split()],
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_AS, (512 * MB, 512 * MB)),
        env={**os.environ, "OPENBLAS_NUM_THREADS": "1"},
        capture_output=True,
        encoding="utf-8",
    )
    assert (done.returncode, "Traceback" in done.stderr) == (2, False), done.stderr[-500:]
    return done.stderr


@pytest.mark.parametrize("name", FILES)
def test_an_enormous_or_deeply_nested_file(classic, name):
    content, cause = FILES[name]
    with Path(name).open("wb") as file:
        file.truncate(content) if isinstance(content, int) else file.write(content())
    try:
        assert cause in capped(f"import {name}")
    finally:
        Path(name).unlink()


@pytest.mark.parametrize(
    ("line", "limit"),
    [
        ("hit Ann 1001d6", "1,000 dice"),
        ("hit Ann d10001", "10,000 sides"),
        ("hit Ann 1000001", "1,000,000"),
        ("wait 1000001y", "1,000,000 years"),
        ("add Bob --count 1001", "1,000"),
        ("add Bob hpm=100001", "100,000"),
        ("add Bob notes=" + "x" * 10_001, "10,000"),
        ("rest 300y", "300,000 events"),
        ("odds hit Ann 100d10000 --times 1000", "too large"),
    ],
    ids=lambda text: text[:20],
)
def test_a_command(revised, line, limit):
    revised("add Ann hps=1/100000", "add Patient --count 5 hps=1/100000")
    assert limit in capped(line)
