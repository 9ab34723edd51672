"""The catalogue's picker, by which the referee gives effects and weapons, and sets cover."""

from starlette.concurrency import run_in_threadpool
from starlette.responses import Response

from sickbay.commands.bookkeeping import SetEach
from sickbay.commands.gear import Apply, Arm
from sickbay.core.asking import Computer
from sickbay.core.errors import Malformed
from sickbay.core.fields import key_form
from sickbay.core.specs import read_spec
from sickbay.mechanics.ammunition import is_counted
from sickbay.mechanics.catalogue import Entry
from sickbay.mechanics.entry_words import in_words, keys_named_in, left_to_the_referee
from sickbay.mechanics.gear_keys import FIRST, NUMBERS, fields_of
from sickbay.web.library import entry_form, kind_of
from sickbay.web.playing import carry_out
from sickbay.web.routing import Call, referee
from sickbay.web.search import EVERYDAY, Found, as_meant, is_called, positions, search
from sickbay.web.templating import html


async def _found(call: Call) -> Found:
    state, kind = call.table.current.state, kind_of(call)
    catalogue = state.draft(Computer(0), exact=True).catalogue
    entries = await run_in_threadpool(catalogue.entries, kind)  # its files are read on first use
    if kind == "effect":
        entries += [one for one in (*EVERYDAY, *positions(state.game)) if not catalogue.find(kind, one.name)]
    return search(entries, call.form.text("wanted"), call.form.text("entry"))


@referee.get("matches")
async def matches(call: Call) -> Response:
    game, kind, found = call.table.current.state.game, kind_of(call), await _found(call)
    fields, numbers, about, left = fields_of(game, kind), {}, "", ""
    if entry := found.chosen:
        # A part with braces follows from other numbers, so it is those that get a box.
        parts = {key: text for key, text in entry.parts if "{" not in text}
        plain = {key: text for key, text in parts.items() if fields[key].group in (FIRST, NUMBERS)}
        blanks = (field.key for field in fields.values() if entry is found.as_typed and field.group == FIRST)
        options = (one.key for one in fields.values() if one.shown_with in parts)
        numbers = {key: text for key, text in entry.numbers if "{" not in text} | plain
        named = [key for key in keys_named_in(entry.note) if key in fields] + ["shots"] * (
            "magazine" in parts and is_counted(game)
        )
        numbers |= {key: parts.get(key, "") for key in (*blanks, *options, *named) if key not in numbers}
        numbers |= {key: text for key, text in found.pairs if key in numbers}
        about, left = in_words(game, kind, entry), left_to_the_referee(game, kind, entry)
    return html(
        "referee/matches.html",
        game=game,
        kind=kind,
        found=found,
        numbers=numbers,
        fields=fields,
        about=about,
        left=left,
    )


@referee.post("give")
async def give(call: Call) -> Response:
    """It searches for itself, so that Enter need not wait for the list."""
    found, kind, who = await _found(call), kind_of(call), call.form.ids()
    if not (entry := found.chosen):
        raise Malformed(f"No {kind} is chosen. Type a few letters of its name.")
    if found.fault:
        raise Malformed(found.fault)
    typed = dict(found.pairs) | {key: as_meant(entry, key, text) for key, text in call.form.pairs()}
    if found.tags_fault and kind == "effect" and not any(typed.values()):
        raise Malformed(found.tags_fault)
    if entry in positions(call.table.current.state.game):
        ((key, usual),) = entry.numbers
        return await carry_out(call, SetEach(who, ((key, typed.get(key, usual)),)))
    pairs = tuple((dict(entry.parts if entry in EVERYDAY else ()) | typed).items())
    return await carry_out(call, (Arm if kind == "weapon" else Apply)(who, entry.name, pairs))


@referee.get("panel/own")
async def own(call: Call) -> Response:
    """It starts from what is typed and ticked in the picker, and from the chosen entry if it is hers."""
    found, spec = await _found(call), read_spec(call.form.text("wanted"))
    fields = fields_of(call.table.current.state.game, kind_of(call))
    chosen = found.chosen or Entry("")
    is_named = chosen is not found.as_typed and is_called(chosen, spec.name)  # else they are only a search
    entry = chosen if chosen.is_kept else Entry(spec.name if is_named else "")
    pairs = ((key_form(key), text) for key, text in (*found.pairs, *call.form.pairs()))
    typed = {fields[key].key if key in fields else key: text for key, text in pairs}
    return entry_form(call, entry, typed, is_for_giving=True)
