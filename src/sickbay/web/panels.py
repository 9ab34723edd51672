"""The panels that open over the referee's roster. Each fetches itself again when the campaign changes."""

from functools import lru_cache

import segno
from markupsafe import Markup
from msgspec.structs import replace
from starlette.exceptions import HTTPException
from starlette.responses import Response

from sickbay import games
from sickbay.campaign.engine import Engine
from sickbay.campaign.links import Links, change_links, new_secret
from sickbay.campaign.records import Excerpt
from sickbay.campaign.requests import Request
from sickbay.campaign.state import Outcome
from sickbay.campaign.store import LATEST
from sickbay.commands.bestiary import sturdiness
from sickbay.commands.declaration import Change, ParameterKind
from sickbay.commands.extras import Extras
from sickbay.commands.report import Kept, Report
from sickbay.commands.wounding import Treat
from sickbay.core.character import ON_HER_FEET
from sickbay.core.durations import clock_face
from sickbay.core.errors import Illegal, SickbayError
from sickbay.mechanics.keying import values_of
from sickbay.mechanics.rewording import labelled
from sickbay.mechanics.sheets import full_sheet
from sickbay.web.campaigns import others_beside
from sickbay.web.routing import Call, referee
from sickbay.web.templating import html

_PLAIN_PANELS = ("add", "time", "campaign", "shot", "keys")
_COMMANDS_TO_A_PAGE = 25
_EVENTS_OF_EACH = 30
_EVENTS_OF_ONE = 300
_MOST_HEALERS = 100


@referee.get("panel/sheet")
async def sheet(call: Call) -> Response:
    view = call.table.current
    character, game = view.state.find(call.form.id(), exact=True), view.state.game
    shown = view.sheets[character.id]
    up = [one for one in view.state.characters if game.grade(one) in ON_HER_FEET and not one.stasis]
    treatments, allies = game.treatments, [one for one in up if one.referee == character.referee]
    skills = {one.id: treatments.skill(one, character) for one in allies} if treatments else {}
    healers = up if len(up) <= _MOST_HEALERS else [one for one in up if skills.get(one.id) or not one.referee]
    return html(
        "panels/sheet.html",
        game=game,
        character=character,
        sheet=shown,
        fields=[
            one for one in labelled(game, game.fields) if not one.families or shown.family in one.families
        ],
        values=values_of(game, character),
        is_armed=any(one.weapons for one in view.state.characters),
        healers=[view.sheets[one.id] for one in healers],
        likeliest=max(filter(skills.get, skills), key=skills.__getitem__, default=None),
        treatment_switches=[one.key for one in Treat.parameters_in(game) if one.kind is ParameterKind.FLAG],
        treatment_options=treatments.options_for(character) if treatments else {},
    )


@referee.get("panel/log")
async def log(call: Call) -> Response:
    """Some commands with the first events of each, or with `command` a stretch of one command's events."""
    who, before, only = (call.form.optional_id(key) for key in ("who", "before", "command"))
    start = call.form.optional_id("start") or 0

    def read(engine: Engine) -> tuple[list[Excerpt], bool]:
        with engine.database.transaction():
            store = engine.database.store
            if only:
                return [store.excerpt(only, _EVENTS_OF_ONE, start, who)] if store.title(only) else [], False
            edge = store.revision_back(_COMMANDS_TO_A_PAGE, before or LATEST, who)
            revisions = [
                at
                for at in store.revisions_after(edge or 0, _COMMANDS_TO_A_PAGE, who)
                if at < (before or LATEST)
            ]
            return [
                store.excerpt(at, _EVENTS_OF_EACH, 0, who) for at in reversed(revisions)
            ], edge is not None

    excerpts, has_earlier = await call.table.read(read)
    return html(
        "panels/log.html",
        excerpts=excerpts,
        has_earlier=has_earlier,
        only=only,
        page=_EVENTS_OF_ONE,
        who=who or "",
        sheet=call.table.current.sheets.get(who or 0),
        query=call.request.url.query,
    )


async def kept_table(call: Call) -> Outcome:
    """A character's kept table, such as a robot's decay, with nothing rolled or changed."""
    game = call.table.current.state.game
    declared = games.command(call.form.text("command"), game)
    if not declared or not issubclass(declared, Change) or not declared.printable:
        raise HTTPException(404)
    command = call.form.command(declared, game)
    outcome = await call.table.read(lambda engine: engine.do(command, Request(exact=True, dry_run=True)))
    if outcome.changed:
        raise Illegal(
            "That table is not all rolled, as things now stand. Open it from the sheet to roll the rest."
        )
    return outcome


@referee.get("panel/report")
async def report(call: Call) -> Response:
    try:
        return html("panels/report.html", report=(await kept_table(call)).report, why="")
    except SickbayError as refusal:
        blank = Report(document={}, kept=Kept(call.form.text("command"), call.form.id(), ""))
        return html("panels/report.html", report=blank, why=refusal.on_page)


@referee.get("panel/fight")
async def fight(call: Call) -> Response:
    view = call.table.current
    state, game, order = view.state, view.state.game, view.state.order
    fighting = set(order.ids if order else ())
    return html(
        "panels/fight.html",
        game=game,
        order=order,
        living=view.living,
        everyone=list(view.sheets.values()),
        party=[one.id for one in state.characters if not one.referee and not one.death],
        own_commands=[one for one in game.commands if one.section == "Attacks and turns"],
        outside=[sheet for sheet in view.living if sheet.id not in fighting],
        creatures=[
            (
                creature,
                full_sheet(game, creature, 0),
                sturdiness(creature, game),
                state.roster.named(creature.name),
            )
            for creature in Extras(state.extras).creatures(game.character_type)
        ],
    )


@referee.get("panel/{name}")
async def plain_panel(call: Call) -> Response:
    if (name := call.request.path_params["name"]) not in _PLAIN_PANELS:
        raise HTTPException(404)
    view, path = call.table.current, call.table.path.resolve()
    return html(
        f"panels/{name}.html",
        game=view.state.game,
        fields=labelled(view.state.game, view.state.game.fields),
        living=view.living,
        date=clock_face(view.state.head.clock),
        path=path,
        others=others_beside(path) if name == "campaign" else (),
    )


@referee.get("players")
@referee.post("players")
async def players(call: Call) -> Response:
    """Gives each of the party a link if she has none, and a new one to her whose link is revoked."""
    table, revoked = call.table, call.form.optional_id("revoke") if call.request.method == "POST" else None
    party = [one.id for one in table.current.state.characters if not one.referee and not one.death]

    def seat_the_party(links: Links) -> Links:
        kept = {id: secret for id, secret in links.players.items() if id != revoked}
        dead = links.revoked | {secret for id, secret in links.players.items() if id == revoked}
        return replace(links, players={id: new_secret() for id in party} | kept, revoked=dead)

    if revoked or not table.current.links.players.keys() >= set(party):
        await table.change(lambda engine: change_links(engine, seat_the_party))
    ways_in, chosen = table.addresses.for_players(), call.form.text("address")
    address = chosen if chosen in ways_in else next(iter(ways_in), table.addresses.own)
    seats = [
        (table.current.sheets[id], f"{address}/player/{secret}/", id in +table.phones)
        for id, secret in sorted(table.current.seated().items())
    ]
    return html(
        "panels/players.html",
        seats=seats,
        links=table.current.links,
        addresses=table.addresses,
        ways_in=ways_in,
        address=address,
        revoked=revoked or call.form.optional_id("revoked"),
        qr_code=_qr_code,
    )


@lru_cache(maxsize=64)
def _qr_code(link: str) -> Markup:
    return Markup(
        segno.make(link, error="l").svg_inline(omitsize=True, border=3, light="#fff", title="QR code")
    )
