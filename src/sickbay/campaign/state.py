"""The campaign as it stands, and what a command comes to."""

from collections.abc import Collection, Generator

from msgspec import Raw, Struct

from sickbay import games
from sickbay.campaign.records import Head, PastCommand
from sickbay.commands.declaration import Query
from sickbay.commands.draft import Draft
from sickbay.commands.extras import Extras, Stored, order_in
from sickbay.commands.report import Report
from sickbay.commands.roster import Ref, Roster
from sickbay.core.asking import Answerer, Computer
from sickbay.core.character import Character
from sickbay.core.context import Context
from sickbay.core.game import Game
from sickbay.mechanics.turns import Order


class State(Struct, frozen=True, eq=False):
    head: Head
    game: Game[Character]
    roster: Roster[Character]
    extras: Stored

    @property
    def order(self) -> Order | None:
        return order_in(self.extras)

    @property
    def characters(self) -> Collection[Character]:
        return self.roster.by_id.values()

    def find(self, ref: Ref, *, exact: bool) -> Character:
        return self.roster.find(ref, exact=exact)

    def draft(self, answers: Answerer, *, exact: bool) -> Draft[Character]:
        context = Context(answers, self.head.clock)
        return Draft(self.game, self.roster, Extras(self.extras), self.head.last_id, context, exact=exact)

    def look(self, query: Query, *, exact: bool) -> Report:
        return query.answer(self.draft(Computer(0), exact=exact))

    def estimates(self, query: Query, *, exact: bool) -> Generator[Report, None, None]:
        return query.estimates(self.draft(Computer(0), exact=exact))


class Outcome(Struct, frozen=True, kw_only=True):
    head: Head
    game: Game[Character]
    command: PastCommand
    changed: list[Character]  # in roster order
    removed: list[int]
    previous: dict[int, Character] = {}  # of those changed or removed, as they were before
    extras: dict[str, Raw] = {}  # those that changed
    warnings: tuple[str, ...] = ()
    report: Report | None = None
    repeated: bool = False


def game_of(head: Head) -> Game[Character]:
    return games.load(head.rules, tuple((key, str(value)) for key, value in head.house.items()))
