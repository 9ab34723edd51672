"""The campaign's own creatures, effects and weapons: their list, and the form for each."""

from collections.abc import Mapping

from markupsafe import Markup
from msgspec.structs import replace
from starlette.responses import HTMLResponse, Response

from sickbay.commands.bestiary import sturdiness
from sickbay.commands.catalogues import KINDS, KeepEffect, KeepWeapon
from sickbay.commands.creatures import KeepCreature
from sickbay.commands.declaration import Change
from sickbay.commands.extras import Extras
from sickbay.commands.roster import Roster
from sickbay.core.character import Character, family_of
from sickbay.core.errors import Conflict
from sickbay.core.fields import Field
from sickbay.mechanics.catalogue import Catalogue, Entry, slug
from sickbay.mechanics.entry_words import in_words
from sickbay.mechanics.gear_keys import FIRST, NUMBERS, USUAL, GearKind, fields_of
from sickbay.mechanics.keying import values_of
from sickbay.mechanics.rewording import labelled
from sickbay.mechanics.spelling import Speller
from sickbay.web import live
from sickbay.web.playing import carry_out
from sickbay.web.routing import Call, referee
from sickbay.web.templating import html, render


def kind_of(call: Call) -> GearKind:
    return "weapon" if call.form.text("kind") == "weapon" else "effect"


def _extras(call: Call) -> Extras:
    return Extras(call.table.current.state.extras)


def _creatures(call: Call) -> Roster[Character]:
    kept = _extras(call).creatures(call.table.current.state.game.character_type)
    return Roster(replace(creature, id=id) for id, creature in enumerate(kept))


def _listing(call: Call) -> Markup:
    view, extras = call.table.current, _extras(call)
    game = view.state.game
    return render(
        "panels/library.html",
        living=view.living,
        creatures=[(one.name, sturdiness(one, game)) for one in _creatures(call).by_id.values()],
        entries={
            kind: [(one.name, in_words(game, kind, one)) for _, one in sorted(extras.entries(kind).items())]
            for kind in KINDS
        },
    )


@referee.get("library")
async def library(call: Call) -> Response:
    return HTMLResponse(_listing(call))


def entry_form(call: Call, entry: Entry, typed: Mapping[str, str], *, is_for_giving: bool) -> Response:
    """Every part that it has gets a box, even one that a new entry is not offered."""
    view, kind = call.table.current, kind_of(call)
    game, values = view.state.game, {**dict((*entry.numbers, *entry.parts)), **typed}
    numbers = [Field(key, key.capitalize(), str, group=USUAL) for key, _ in entry.numbers]
    fields = [one for one in labelled(game, fields_of(game, kind)) if one.group or one.key in values]
    return html(
        "panels/own.html",
        kind=kind,
        game=game,
        name=entry.name,
        is_kept=entry.is_kept,
        values=values,
        usual=[one for one in (*numbers, *fields) if one.group in (FIRST, NUMBERS, USUAL)],
        others=[one for one in fields if one.group not in (FIRST, NUMBERS, USUAL)],
        living=view.living if is_for_giving else None,
        picked=call.form.ids(),
    )


@referee.get("library/entry")
async def edit_entry(call: Call) -> Response:
    entry = _extras(call).entries(kind_of(call)).get(slug(call.form.text("name")), Entry(""))
    return entry_form(call, entry, {}, is_for_giving=False)


@referee.post("library/entry")
async def save_entry(call: Call) -> Response:
    form, kind = call.form, kind_of(call)
    old, name = form.text("name"), form.text("rename")
    _require_free(name, is_taken=not old and slug(name) in _extras(call).entries(kind))
    command = KeepWeapon if kind == "weapon" else KeepEffect
    return await _saved(call, command(old or name, form.pairs(), afresh=True, rename=name if old else None))


@referee.get("library/creature")
async def edit_creature(call: Call) -> Response:
    game, creature = call.table.current.state.game, _creatures(call).named(call.form.text("name"))
    fields, values = labelled(game, game.fields), None
    if creature:
        gear = Speller(game, Catalogue(game, _extras(call).entries)).cells(creature)
        values = dict(creature.template) or values_of(game, creature) | gear
        fields = [one for one in fields if not one.families or family_of(creature) in one.families]
    return html("panels/creature.html", name=creature.name if creature else "", fields=fields, values=values)


@referee.post("library/creature")
async def save_creature(call: Call) -> Response:
    old, name = call.form.text("name"), call.form.text("rename")
    _require_free(name, is_taken=not old and bool(_creatures(call).named(name)))
    return await _saved(call, KeepCreature(old or name, call.form.pairs(), rename=name if old else None))


def _require_free(name: str, *, is_taken: bool) -> None:
    if is_taken:
        raise Conflict(f"You have your own {name} already. Pick another name, or go back and edit that one.")


async def _saved(call: Call, command: Change) -> Response:
    """The list takes the form's place."""
    reply = await carry_out(call, command)
    return HTMLResponse(bytes(reply.body).decode() + live.swap("panel", _listing(call), "innerHTML"))
