"""The campaign as it stands, and as a command leaves it."""

from functools import lru_cache
from typing import Any

from msgspec import Struct

from sickbay import games
from sickbay.campaign.records import Command, Head
from sickbay.campaign.roster import Ref, Roster
from sickbay.campaign.store import Store
from sickbay.core.fields import read_fields
from sickbay.core.game import Game


class State(Struct, frozen=True):
    head: Head
    game: Game[Any]
    characters: list[Any]

    def find(self, ref: Ref, *, exact: bool) -> Any:
        return Roster(self.characters).find(ref, exact=exact)


class Outcome(Struct, frozen=True, kw_only=True):
    state: State
    command: Command
    changed: list[Any]
    removed: list[int]
    previous: dict[int, Any] = {}  # by id, as they were before
    warnings: tuple[str, ...] = ()
    report: Any = None
    repeated: bool = False


def read_state(store: Store) -> State:
    head = store.head()
    game = game_of(head)
    return State(head, game, store.characters(game.character_type))


def game_of(head: Head) -> Game[Any]:
    return with_house_rules(head.rules, tuple((key, str(value)) for key, value in head.house.items()))


@lru_cache(maxsize=16)
def with_house_rules(rules: str, house: tuple[tuple[str, str], ...]) -> Game[Any]:
    game = games.load(rules)
    return game.with_house(read_fields(game.house_fields, house))
