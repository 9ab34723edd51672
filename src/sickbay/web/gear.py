"""Giving effects and weapons: the catalogue's picker, and the form for one of the referee's own."""

from starlette.concurrency import run_in_threadpool
from starlette.responses import Response

from sickbay.commands.gear import Apply, Arm
from sickbay.core.asking import Computer
from sickbay.core.errors import Malformed
from sickbay.core.specs import read_spec
from sickbay.mechanics.parts import Kind, fields_of
from sickbay.web.playing import carry_out
from sickbay.web.routing import Call, referee
from sickbay.web.search import Found, search
from sickbay.web.templating import html

_NUMBERS = ("intensity", "absorbs", "armour", "damage", "heal", "for", "accuracy", "needs")
_NUMBERS_OF_A_NEW_ONE: dict[Kind, tuple[str, ...]] = {"effect": ("for",), "weapon": ("damage", "needs")}
_SHORT_FORM = (
    *("for", "damage", "heal", "every", "type", "absorbs", "armour", "out", "save", "intensity", "half"),
    *("secret", "kind", "attacks", "accuracy", "needs", "effect"),
)


def _kind(call: Call) -> Kind:
    return "weapon" if call.form.text("kind") == "weapon" else "effect"


async def _found(call: Call) -> Found:
    catalogue = call.table.current.state.draft(Computer(0), exact=True).catalogue
    entries = await run_in_threadpool(catalogue.entries, _kind(call))  # its files are read on first use
    return search(entries, call.form.text("wanted"), call.form.text("entry"))


@referee.get("matches")
async def matches(call: Call) -> Response:
    kind, found = _kind(call), await _found(call)
    fields, numbers = fields_of(call.table.current.state.game, kind), {}
    if entry := found.chosen:
        # A part with braces follows from other numbers, so it is those that get a box.
        plain = {key: text for key, text in entry.parts if key in _NUMBERS and "{" not in text}
        blanks = (key for key in _NUMBERS_OF_A_NEW_ONE[kind] if entry is found.as_typed and key in fields)
        numbers = dict(entry.numbers) | plain | dict.fromkeys(blanks, "")
        numbers |= {key: text for key, text in found.pairs if key in numbers}
    return html("referee/matches.html", kind=kind, found=found, numbers=numbers, fields=fields)


@referee.post("give")
async def give(call: Call) -> Response:
    """It searches for itself, so that Enter need not wait for the list."""
    found, command = await _found(call), Arm if _kind(call) == "weapon" else Apply
    if not found.chosen:
        raise Malformed(f"No {_kind(call)} is chosen. Type a few letters of its name.")
    pairs = tuple((dict(found.pairs) | dict(call.form.pairs())).items())
    return await carry_out(call, command(call.form.ids(), found.chosen.name, pairs))


@referee.get("panel/own")
async def own(call: Call) -> Response:
    view, kind = call.table.current, _kind(call)
    fields = dict.fromkeys(fields_of(view.state.game, kind).values())
    return html(
        "panels/own.html",
        kind=kind,
        beat=view.state.game.beat,
        name=read_spec(call.form.text("wanted")).name,
        usual=[field for field in fields if field.key in _SHORT_FORM],
        others=[field for field in fields if field.key not in _SHORT_FORM],
        living=view.living,
        picked=call.form.ids(),
    )
