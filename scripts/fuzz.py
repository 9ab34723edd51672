"""Coverage-guided fuzzing of the parsers: any input must give a result or Sickbay's own error.

Usage: python -m scripts.fuzz TARGET [libFuzzer's options, such as -max_total_time=60]
It needs `pip install atheris`. The property tests use the same targets without it.
"""

import gc
import io
import sys
import zipfile
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager, suppress
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from types import FunctionType

import click
import openpyxl
from odf import table, text
from odf.opendocument import OpenDocumentSpreadsheet

from sickbay import Campaign, QuestionOpen, SickbayError
from sickbay.campaign.engine import Engine
from sickbay.campaign.requests import Request
from sickbay.cli.app import sickbay as terminal
from sickbay.cli.command_bar import run_line
from sickbay.core.amounts import parse_dice
from sickbay.core.dice import read_throw
from sickbay.core.durations import parse_duration, spoken
from sickbay.core.errors import OverLimit
from sickbay.files import exporting
from sickbay.files.importing import gather, take_in
from sickbay.files.sources import Source
from sickbay.mechanics.keying import values_of


def dice(data: bytes) -> None:
    notation, _, typed = data.decode(errors="replace").partition("=")
    parsed = parse_dice(notation)
    assert parse_dice(str(parsed)) == parsed or len(str(parsed)) > len(notation)
    assert len(parsed.sides) <= read_throw(typed, parsed).natural <= sum(parsed.sides)


def duration(data: bytes) -> None:
    assert spoken(parse_duration(data.decode(errors="replace")).settled(lambda dice: max(0, dice.highest)))


def any_file(data: bytes) -> None:
    for rules in ("exp-revised", "hyperlite"):
        with suppress(SickbayError):
            return _import_and_play(data, rules)
    return _import_and_play(data, "cepheus")


def _import_and_play(data: bytes, rules: str) -> None:
    """A refusal must leave nothing behind, and what is imported must show, export and play."""
    with closing(Engine.create(None, rules)) as engine:
        try:
            _import(data, engine)
        except SickbayError:
            assert not engine.state().characters and not engine.state().head.revision
            raise
        campaign = Campaign(engine, None)
        with _never_refused():
            assert campaign.show() and all(campaign.export(form) for form in exporting.FORMATS)
        ids = [one.id for one in engine.state().characters]
        for step in (
            campaign.answer,
            campaign.redo,
            partial(campaign.attack, ids[:1], at=ids[-1:], seed=1),
            partial(campaign.next, seed=1),
            partial(campaign.rest, "9d", seed=1),
            campaign.undo,
        ):
            with suppress(SickbayError, QuestionOpen):
                step()


def _import(data: bytes, engine: Engine) -> None:
    take_in(engine, gather([Source("file", data)], engine.state().game), Request(seed=1))


@contextmanager
def _never_refused() -> Iterator[None]:
    try:
        yield
    except SickbayError as refusal:
        raise AssertionError(f"What was accepted is refused later: {refusal}") from None


def typed(opening: str, data: bytes) -> None:
    """The rest of a line. What it leaves must come back from both exports, and never stop the clock."""
    rules = "hyperlite" if data.startswith(b" ") else "exp-revised"
    with _imported(_FIGHTERS[rules], rules) as engine:
        campaign = Campaign(engine, None)
        before = campaign.export()
        try:
            run_line(terminal, opening + data.decode(errors="replace"), engine, Request(seed=1))
        except (SickbayError, click.ClickException, click.exceptions.Exit) as refusal:
            assert campaign.export() == before
            raise SickbayError(str(refusal)) from None
        if campaign.pending():
            return
        with _never_refused():
            with _imported(campaign.export(), rules) as again:
                assert Campaign(again, None).export() == campaign.export()
            with _imported(campaign.export("csv"), rules) as again:
                assert _gear(again) == _gear(engine)
        with suppress(SickbayError):
            campaign.attack("Ann", at="Foe", seed=1)
        with _never_refused(), suppress(OverLimit):
            campaign.wait("30s", seed=1)


@contextmanager
def _imported(data: bytes, rules: str) -> Iterator[Engine]:
    with closing(Engine.create(None, rules)) as engine:
        _import(data, engine)
        yield engine


def _gear(engine: Engine) -> list[object]:
    state = engine.state()
    return [
        values_of(state.game, who)[key] for who in state.characters for key in ("weapons", "effects", "notes")
    ]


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
    exp.set("Zed", {"side": "swarm", "def": 600, "strike_max": "none", "weapons": "axe; stun-pistol"})
    exp.apply("Zed", "ward", {"absorbs": 9, "dex": "+1", "for": "9u", "then": "fall height=1d6"}, keep=True)
    exp.arm("Sal", "dart", {"damage": "1d4", "effect": "ward"}, keep=True), exp.bestiary(keep="Zed")
    hyperlite.arm("Ilse", "pistol", {"damage": "3D", "needs": 7})
    hyperlite.apply("Ilse", "vest", {"armour": 2, "against": "fire"})
    for campaign in (exp, hyperlite):
        campaign.initiative(seed=1)
        with suppress(QuestionOpen):
            campaign.hit(1, 1, request_id="a"), campaign.undo(), campaign.hit(1, "2d6", ask=True)
    return [exp.export(form), hyperlite.export(form)]


_RECORD = (
    b'{"Persona_Name":"Ann","FAMILY":"%b","FAMILY_TYPE":"PSH","AWE":9,"CHA":9,"CON":9,"DEX":9,"INT":9,"MND":9,'
    b'"STR":9,"HPM":"20","Age":19,"Age_Suffix":"Months","Level":2,"RP":true,"Peripherals":["Arm"],"Life_Stages":'
    b'{"Adol":[7,6],"Adult":[7,40],"Older":[43,50],"Aged":[51,60],"Life Span":[0,60]},"AR":"700",'
    b'"Mutations":{"Carapace":"total","Heat Generation":null},"Defences":["Force Field: 25 HPS"],'
    b'"Attacks":["Ram: Edge (1d8)","Strike Vibro: Mace (2d6)","Gun: Needler"],"DEX_Prime":2,'
    b'"Attack_Desc":"Two strike attacks (4d10) every unit."}'
)
_LAYOUTS = (
    b'Party\nName;Hit Points;Lifespan\n"Ann";9/26;roll',
    b"Name,Ann,Bob\nSTR,7,B\nUPP,4A9B65,777777\nAge,3 months,40",
    b"```\n| Name | Family | Child | Adol | Adult | Older | Life Span |\n|-|-|\n|Zed|alien|1|2|3|4|5|\n```",
)
_GEAR_COLUMNS = (
    b"Name,Family,AR,Side,DEX Prime,strike_skill,Fling Max,strike_force,strike_freq,Control Factor,Gifts\n"
    b"Sal,robot,910,bank,3,77,none,2,,9,\nZed,alien,3d100+500,,,,800,3d10,2,,quick-fix",
    b'Name,Weapons,Effects\nAnn,"axe; dart damage=1d4 effect=""poison intensity=3""",force-field absorbs=2d6',
    b'Name,Attacks,Defences,Mutations\nAnn,"Sting (shoot, 2d4), Axe",Force Field: 30 HPS,Regeneration',
)
_PREROLL = (
    b":persona_name: Pim\n:family: %b\n:genus: Feline\n:age: 9\n:age_suffix: months\n:age_cat: Adult\n"
    b":awe: 9\n:cha: 9\n:con: 9\n:dex: 9\n:int: 9\n:mnd: %b\n:str: 9\n:hpm: 30\n"
    b":level: 2\n:def: 600\n:strike_max: --\n%b"
)
_PREROLLS = (
    (b"Anthro", b"9", b":item_1: toy_guns_needler.adoc\n:item_2: toy_armour_force_field_1990.adoc\n"
     b":mutation_1: Electrocusis\n:mutation_1_desc: 1d10 + 9 damage\n:gift_1: Quick Fix\n"
     b":interest_1: Treatment-2"),
    (b"Alien", b"9", b":child_age: 0.5\n:adol_age: 2\n:adult_age: 9\n:older_age: 18\n:life_span: 20\n"
     b":fling_force: 2d8\n:fling_freq: 2"),
    (b"Robot", b"--", b":int_prime: 3\n:control_factor: 15\n:attack_1: Jet\n"
     b":attack_1_desc: Fling; 2d4 damage\n"
     b":defence_1: Force Field\n:defence_1_desc: 75 HPS\n:peripheral_1: Urn\n:peripheral_1_desc: tea"),
)  # fmt: skip
_FIGHTERS = {
    "exp-revised": b"name,family,hpm,side,weapons\nAnn,anthro,40,party,axe\nFoe,robot,40,foes,ram damage=2d6",
    "hyperlite": b"name,side,weapons\nAnn,party,axe damage=2D\nFoe,foes,axe damage=2D",
}
# A line that begins with a space is played in Hyperlite.
_EFFECTS = (
    b"rot damage=1d4 every=2u type=fire for=3d10u 'then=fall height=2d6' secret=yes --save CON:2d8 half=yes",
    b"ward absorbs={HPM/2} armour=1d4 times=1/2 against=fire,cold except=gas for=scene then=dead --keep",
    b"daze out=yes dex=-1d4 def=625 attack=-250 rest=2 shock=off also=burning",
    b"ebb for=2u 'then=ebb for=1u then='",
    b"poison intensity=12 cures=fire",
    b"fall height={level*2}",
    b" salve heal=1D every=1r for=2r 'then=ache damage=1D every=once'",
)
_WEAPONS = (
    b"dart damage=1d4+{level} type=sharp kind=fling attacks=1/2 accuracy=-20 --keep",
    b"needle 'effect=poison intensity=3'",
    b"gun damage=2d6 kind=shoot burst=yes skilled=no force=no attacks=2 'effect=ache for=2u then=burning'",
    b"gas kind=area launched=yes aerosol=no 'effect=fall takes=height=3'",
    b"launchable-quills-poisonous quills=3 venom={CON}",
    b" pistol damage=3D needs=7 'effect=ache damage=1D for=2r'",
)
# Each target, with the inputs that it starts from.
TARGETS = {
    "dice": (dice, [b"4d12+3=1+2+3+4", b"d% - 1=00", b"2D=7", b"(2d6+3)/2+1d4x10=1+2+3"]),
    "duration": (duration, [b"1 day, 6 hours and 1.5min", b"10u", b"1d6+1 days 1:30", b"1 1/2 w 2d10y"]),
    "csv": (any_file, [*_exports("csv"), *_LAYOUTS]),
    "columns": (any_file, list(_GEAR_COLUMNS)),
    "preroll": (any_file, [_PREROLL % parts for parts in _PREROLLS]),
    "apply": (partial(typed, "apply Ann Foe "), list(_EFFECTS)),
    "arm": (partial(typed, "arm Ann "), list(_WEAPONS)),
    "save": (partial(typed, "hit Ann Foe 3d6 --save "), [b"CON:12", b"mind:2d8+1 --half --type poison"]),
    "vary": (
        partial(typed, "forecast --fights 1 --units 1 --vary "),
        [b"Foe=2-3", b"'ann*=1 to 2'", b" Foe=2"],
    ),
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
    # Only our own code, since instrumenting every library takes minutes.
    for one in gc.get_objects():
        if type(one) is FunctionType and str(one.__module__).startswith("sickbay"):
            atheris.instrument_func(one)
    with TemporaryDirectory() as corpus, atheris.instrument_imports(include=["sickbay"]):
        for number, seed in enumerate(TARGETS[name][1]):
            Path(corpus, str(number)).write_bytes(seed)
        atheris.Setup([program, corpus, *options], lambda data: survives(name, data))
        atheris.Fuzz()
