"""The panels that open over the referee's roster."""

import segno
from markupsafe import Markup
from msgspec.structs import replace
from starlette.exceptions import HTTPException
from starlette.responses import Response

from sickbay.campaign.links import Links, change_links, new_secret
from sickbay.core.character import ON_HER_FEET
from sickbay.exp.game import Exp
from sickbay.web.network import lan_addresses
from sickbay.web.routing import Call, referee
from sickbay.web.templating import html

_PLAIN_PANELS = ("add", "time", "campaign", "shot", "keys")
_LOG_PAGE = 25


@referee.get("panel/sheet")
async def sheet(call: Call) -> Response:
    view = call.table.current
    character, game = view.state.find(call.form.id(), exact=True), view.state.game
    healers = [one for one in view.state.characters if game.status(one) in ON_HER_FEET and not one.stasis]
    skills = {
        one.id: game.skill_to_treat(one, character) for one in healers if one.referee == character.referee
    }
    return html(
        "panels/sheet.html",
        character=character,
        sheet=view.sheets[character.id],
        fields=[
            field
            for field in dict.fromkeys(game.fields.values())
            if not field.families or view.sheets[character.id].family in field.families
        ],
        values=game.values(character),
        healers=[view.sheets[one.id] for one in healers],
        likeliest=max(filter(skills.get, skills), key=skills.__getitem__, default=None),
        treatment_options=game.treatment_options(character),
    )


@referee.get("panel/log")
async def log(call: Call) -> Response:
    who, before = call.form.optional_id("who"), call.form.optional_id("before")
    page = await call.table.read(lambda engine: engine.log(who, limit=_LOG_PAGE, before=before))
    return html("panels/log.html", page=page, sheet=call.table.current.sheets.get(who or 0))


@referee.get("panel/{name}")
async def plain_panel(call: Call) -> Response:
    if (name := call.request.path_params["name"]) not in _PLAIN_PANELS:
        raise HTTPException(404)
    view = call.table.current
    game = view.state.game
    return html(
        f"panels/{name}.html",
        game=game,
        is_exp=isinstance(game, Exp),
        fields=list(dict.fromkeys(game.fields.values())),
        living=[sheet for sheet in view.sheets.values() if sheet.status != "dead"],
        path=call.table.path.resolve(),
    )


@referee.post("players")
async def players(call: Call) -> Response:
    """Gives each of the party a link if she has none, and a new one to her whose link is revoked."""
    table, revoked = call.table, call.form.optional_id("revoke")
    party = [c.id for c in table.current.state.characters if not c.referee and not c.death]

    def seat_the_party(links: Links) -> Links:
        kept = {id: secret for id, secret in links.players.items() if id != revoked}
        return replace(links, players={id: new_secret() for id in party} | kept)

    await table.change(lambda engine: change_links(engine, seat_the_party))
    addresses = lan_addresses() if table.lan else []
    address = (
        call.form.text("address")
        if call.form.text("address") in addresses
        else next(iter(addresses), "127.0.0.1")
    )
    links = {
        id: f"http://{address}:{call.request.url.port or 80}/player/{secret}/"
        for id, secret in table.current.seated().items()
    }
    seats = [(table.current.sheets[id], link, id in +table.phones) for id, link in links.items()]
    return html(
        "panels/players.html",
        seats=seats,
        lan=table.lan,
        addresses=addresses,
        address=address,
        revoked=revoked,
        qr_code=_qr_code,
    )


def _qr_code(link: str) -> Markup:
    return Markup(
        segno.make(link, error="l").svg_inline(omitsize=True, border=3, light="#fff", title="QR code")
    )
