"""One reading of the campaign, from which every open page is drawn. What has not changed is carried over."""

from collections.abc import Mapping

from msgspec import Struct

from sickbay.campaign import players
from sickbay.campaign.engine import Engine
from sickbay.campaign.links import Links, read_links
from sickbay.campaign.players import Glimpse, PlayersLog
from sickbay.campaign.questions import OpenQuestions
from sickbay.campaign.records import Excerpt
from sickbay.campaign.state import State
from sickbay.core.character import Character
from sickbay.core.game import Game
from sickbay.core.sheet import BodyPart, Sheet
from sickbay.mechanics.sheets import full_sheet

_COMMANDS_SHOWN = 15
_LINES_OF_A_COMMAND = 40
_COMMANDS_ON_A_PHONE = 8


class View(Struct, frozen=True, eq=False):
    state: State
    sheets: dict[int, Sheet]
    glimpses: dict[int, Glimpse | None]  # what other players see of each
    open: OpenQuestions
    to_undo: str | None
    to_redo: str | None
    log: list[Excerpt]  # newest first
    players_logs: dict[int, PlayersLog]  # of those with a link
    links: Links

    @property
    def by_id(self) -> dict[int, Character]:
        return self.state.roster.by_id

    @property
    def living(self) -> list[Sheet]:
        return [sheet for sheet in self.sheets.values() if sheet.grade != "dead"]

    @property
    def version(self) -> str:
        """It changes with anything that a refusal could have been about."""
        return f"{self.state.head.revision} {self.open.last_id} {len(self.open.questions)}"

    def seated(self) -> dict[int, str]:
        return self.links.seated(self.by_id)


def read_view(engine: Engine, last: View | None, *, others_wrote: bool) -> View:
    with engine.reading() as store:
        state, links = engine.state(), read_links(engine)
        sheets, glimpses, stale = _sheets(state, last)
        # After another program has written, this may even be another history under the same revisions.
        earlier = None if others_wrote else last
        known = {(one.command.revision, one.command.standing): one for one in earlier.log} if earlier else {}
        log = [
            known.get(key) or store.excerpt(key[0], _LINES_OF_A_COMMAND)
            for key in store.standings(_COMMANDS_SHOWN)
        ]
        kept = _unchanged_logs(earlier, state, log, stale) if earlier else {}
        return View(
            state=state,
            sheets=sheets,
            glimpses=glimpses,
            open=engine.open_questions(),
            to_undo=store.title(store.next_to_undo()),
            to_redo=store.title(store.next_to_redo()),
            log=log,
            players_logs={
                id: kept.get(id) or players.her_log(engine, id, _COMMANDS_ON_A_PHONE) for id in links.players
            },
            links=links,
        )


def _sheets(state: State, last: View | None) -> tuple[dict[int, Sheet], dict[int, Glimpse | None], list[int]]:
    """With the ids of those that had to be made afresh."""
    now, everyone = state.head.clock, state.roster.by_id
    if last and (last.state.game.title, last.state.head.house, last.state.head.clock) == (
        state.game.title, state.head.house, now
    ):  # fmt: skip
        before = last.by_id
        stale = [id for id, one in everyone.items() if (was := before.get(id)) is not one and was != one]
        if list(before) == list(everyone):
            sheets, glimpses = last.sheets.copy(), last.glimpses.copy()
        else:
            sheets = {
                id: last.sheets.get(id) or full_sheet(state.game, one, now) for id, one in everyone.items()
            }
            glimpses = {id: last.glimpses.get(id) for id in everyone}
    else:
        stale, sheets, glimpses = list(everyone), {}, {}
    for id in stale:
        sheets[id] = full_sheet(state.game, everyone[id], now)
        glimpses[id] = players.glimpse(state.game, everyone[id], now)
    return sheets, glimpses, stale


def _unchanged_logs(last: View, state: State, log: list[Excerpt], stale: list[int]) -> dict[int, PlayersLog]:
    """After just one new command, only those whom it concerns have anything new to read."""
    if state.head.revision == last.state.head.revision:
        return last.players_logs
    newest, everyone = log[0], state.roster.by_id
    is_next = newest.command.revision == state.head.revision == last.state.head.revision + 1
    is_whole = newest.total == len(newest.command.events)
    same_in_sight = len(everyone) == len(last.by_id) and all(
        id in last.by_id and last.by_id[id].visible == everyone[id].visible for id in stale
    )
    if not (is_next and is_whole and same_in_sight):
        return {}
    concerned = {event.character for event in newest.command.events}
    return {id: page for id, page in last.players_logs.items() if id not in concerned}


def bodies_of(game: Game[Character]) -> Mapping[str, tuple[BodyPart, ...]]:
    return game.locations.bodies if game.locations else {}
