"""Coverage-guided fuzzing of the parsers: any input must give a result or Sickbay's own error.

Usage: python -m scripts.fuzz TARGET [libFuzzer's options, such as -max_total_time=60]
It needs `pip install atheris`. The property tests use the same targets without it.
"""

import io
import sys
import zipfile
from collections.abc import Callable
from contextlib import closing, suppress
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

import openpyxl
from odf import table, text
from odf.opendocument import OpenDocumentSpreadsheet

from sickbay import Campaign, QuestionOpen, SickbayError
from sickbay.campaign.engine import Engine
from sickbay.campaign.requests import Request
from sickbay.core.amounts import parse_dice
from sickbay.core.dice import read_throw
from sickbay.core.durations import parse_duration, spoken
from sickbay.files import exporting
from sickbay.files.importing import gather, take_in
from sickbay.files.sources import Source


def dice(data: bytes) -> None:
    notation, _, typed = data.decode(errors="replace").partition("=")
    parsed = parse_dice(notation)
    assert parse_dice(str(parsed)) == parsed or len(str(parsed)) > len(notation)
    assert len(parsed.sides) <= read_throw(typed, parsed).natural <= sum(parsed.sides)


def duration(data: bytes) -> None:
    assert spoken(parse_duration(data.decode(errors="replace")).settled(lambda dice: max(0, dice.highest)))


def any_file(data: bytes) -> None:
    try:
        _import_and_play(data, "exp-revised")
    except SickbayError:
        _import_and_play(data, "hyperlite")


def _import_and_play(data: bytes, rules: str) -> None:
    """A refusal must leave nothing behind, and what is imported must show, export and play."""
    with closing(Engine.create(None, rules)) as engine:
        try:
            take_in(engine, gather([Source("file", data)], engine.state().game), Request(seed=1))
        except SickbayError:
            assert not engine.state().characters and not engine.state().head.revision
            raise
        campaign = Campaign(engine, None)
        assert campaign.show() and all(campaign.export(form) for form in exporting.FORMATS)
        for step in (campaign.answer, campaign.redo, partial(campaign.rest, "9d", seed=1), campaign.undo):
            with suppress(SickbayError, QuestionOpen):
                step()


def _parts(workbook: bytes) -> dict[str, bytes]:
    with zipfile.ZipFile(io.BytesIO(workbook)) as file:
        return {name: file.read(name) for name in file.namelist()}


def _workbook_target(workbook: bytes, part: str) -> tuple[Callable[[bytes], None], list[bytes]]:
    """Mutates the sheet's XML, since nearly any change to the zip itself only spoils its checksum."""
    parts = _parts(workbook)

    def target(data: bytes) -> None:
        with zipfile.ZipFile(out := io.BytesIO(), "w") as file:
            for name, content in {**parts, part: data}.items():
                file.writestr(name, content)
        any_file(out.getvalue())

    return target, [parts[part]]


def _xlsx() -> bytes:
    book, out = openpyxl.Workbook(), io.BytesIO()
    for row in (["Name", "STR", "Age", "Loot"], ["Ann", 9, 20.5, "#N/A"], ["Bob", "7", None, "=1+1"]):
        book.active.append(row)
    book.save(out)
    return out.getvalue()


def _ods() -> bytes:
    book, sheet, out = OpenDocumentSpreadsheet(), table.Table(name="A"), io.BytesIO()
    for words in ("Name", "Ann"):
        sheet.addElement(row := table.TableRow(numberrowsrepeated=1))
        row.addElement(cell := table.TableCell(valuetype="string", numbercolumnsrepeated=1))
        cell.addElement(text.P(text=words))
    book.spreadsheet.addElement(sheet)
    book.save(out)
    return out.getvalue()


def _exports(form: str) -> list[bytes]:
    exp, hyperlite = Campaign.new("exp-revised"), Campaign.new("hyperlite")
    exp.add("Ann", {"genus": "feline", "age": 71.99, "hps": "2/9", "stunned": True})
    exp.add("Zed", {"family": "alien", "stages": "1,2,3,4,5", "age_unit": "days", "age": 1}, seed=1)
    exp.add("Sal", {"family": "robot", "hpm": 2, "peripherals": "Arm,Lamp"}), exp.decay("Sal", seed=1)
    hyperlite.add("Ilse", {"str": "0/7", "age": 41.99, "owed": "34 to 38", "hospital": 2})
    for campaign in (exp, hyperlite):
        with suppress(QuestionOpen):
            campaign.hit(1, 1, request_id="a"), campaign.undo(), campaign.hit(1, "2d6", ask=True)
    return [exp.export(form), hyperlite.export(form)]


_RECORD = (
    b'{"Persona_Name":"Ann","FAMILY":"%b","FAMILY_TYPE":"PSH","AWE":9,"CHA":9,"CON":9,"DEX":9,"INT":9,"MND":9,'
    b'"STR":9,"HPM":"20","Age":19,"Age_Suffix":"Months","Level":2,"RP":true,"Peripherals":["Arm"],"Life_Stages":'
    b'{"Adol":[7,6],"Adult":[7,40],"Older":[43,50],"Aged":[51,60],"Life Span":[0,60]}}'
)
_LAYOUTS = (
    b'Party\nName;Hit Points;Lifespan\n"Ann";9/26;roll',
    b"Name,Ann,Bob\nSTR,7,B\nUPP,4A9B65,777777\nAge,3 months,40",
    b"```\n| Name | Family | Child | Adol | Adult | Older | Life Span |\n|-|-|\n|Zed|alien|1|2|3|4|5|\n```",
)
# Each target, with the inputs that it starts from.
TARGETS = {
    "dice": (dice, [b"4d12+3=1+2+3+4", b"d% - 1=00", b"2D=7", b"(2d6+3)/2+1d4x10=1+2+3"]),
    "duration": (duration, [b"1 day, 6 hours and 1.5min", b"10u", b"1d6+1 days 1:30", b"1 1/2 w 2d10y"]),
    "csv": (any_file, [*_exports("csv"), *_LAYOUTS]),
    "record": (any_file, [_RECORD % family for family in (b"Anthro", b"Alien", b"Robot")]),
    "campaign": (any_file, _exports("json")),
    "xlsx": _workbook_target(_xlsx(), "xl/worksheets/sheet1.xml"),
    "ods": _workbook_target(_ods(), "content.xml"),
    "zip": (any_file, [_xlsx(), _ods()]),
}


def survives(name: str, data: bytes) -> bool:
    """True for a result and False for a refusal. Anything else is a fault, and is raised."""
    try:
        TARGETS[name][0](data)
    except SickbayError:
        return False
    return True


if __name__ == "__main__":
    import atheris

    program, name, *options = sys.argv
    atheris.instrument_all()
    with TemporaryDirectory() as corpus:
        for number, seed in enumerate(TARGETS[name][1]):
            Path(corpus, str(number)).write_bytes(seed)
        atheris.Setup([program, corpus, *options], lambda data: survives(name, data))
        atheris.Fuzz()
