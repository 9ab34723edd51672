"""One reading of the campaign, from which every open page is drawn."""

from functools import lru_cache
from typing import Any

from msgspec import Struct

from sickbay.campaign.engine import Engine
from sickbay.campaign.links import Links, read_links
from sickbay.campaign.records import Command, Question, Record
from sickbay.campaign.state import State
from sickbay.core.game import Game
from sickbay.core.sheet import Sheet

_COMMANDS_SHOWN = 15
_EVENTS_FOR_A_PLAYER = 15


class View(Struct, frozen=True, eq=False):
    state: State
    by_id: dict[int, Any]
    sheets: dict[int, Sheet]
    question: Question | None
    to_undo: str | None
    to_redo: str | None
    log: list[Command]  # newest first
    own_events: dict[int, list[list[Record]]]  # of those with a link, by command, newest first
    links: Links

    def seated(self) -> dict[int, str]:
        """The links that work: a character who has left, or become the referee's, has none."""
        return {
            id: secret
            for id, secret in self.links.players.items()
            if id in self.by_id and not self.by_id[id].referee
        }


@lru_cache(maxsize=1024)
def _sheet(game: Game[Any], character: Any, now: int) -> Sheet:
    return game.sheet(character, now)


def read_view(engine: Engine, last: View | None) -> View:
    store = engine.store
    known = {(command.revision, command.standing): command for command in last.log} if last else {}
    with engine.database.transaction():
        state, links = engine.state(), read_links(engine)
        log = [known.get(key) or store.command(key[0]) for key in store.standings(_COMMANDS_SHOWN)]
        # After just one new command, only those whom it concerns have anything new to read.
        is_next = last and log and log[0].revision == state.head.revision == last.state.head.revision + 1
        kept = dict(last.own_events) if last and is_next else {}
        for event in log[0].events if kept else ():
            kept.pop(event.character or 0, None)

        def own_events(id: int) -> list[list[Record]]:
            return kept[id] if id in kept else store.standing_events(id, _EVENTS_FOR_A_PLAYER)

        return View(
            state=state,
            by_id={character.id: character for character in state.characters},
            sheets={c.id: _sheet(state.game, c, state.head.clock) for c in state.characters},
            question=engine.question(),
            to_undo=store.title(store.next_to_undo()),
            to_redo=store.title(store.next_to_redo()),
            log=log,
            own_events={id: own_events(id) for id in links.players},
            links=links,
        )
