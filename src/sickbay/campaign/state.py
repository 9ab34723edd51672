"""The campaign as it stands, and what a command comes to."""

from collections.abc import Collection, Generator

from msgspec import Raw, Struct

from sickbay import games
from sickbay.campaign.records import Head, PastCommand
from sickbay.commands.declaration import Query
from sickbay.commands.draft import Draft
from sickbay.commands.extras import Extras, Stored, order_in
from sickbay.commands.report import Report
from sickbay.commands.roster import Roster
from sickbay.core.asking import Answerer, Computer
from sickbay.core.character import Character, Death, Ref
from sickbay.core.context import Context
from sickbay.core.durations import spoken
from sickbay.core.errors import FileProblem
from sickbay.core.game import Game
from sickbay.core.parts.keys import Migration
from sickbay.core.words import quoted
from sickbay.mechanics.rewording import refusals_reworded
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
        context = Context(self.game, answers, self.head.clock)
        return Draft(self.game, self.roster, Extras(self.extras), self.head.last_id, context, exact=exact)

    def look(self, query: Query, *, exact: bool) -> Report:
        query.require_offered_by(self.game)
        with refusals_reworded(self.game):
            return query.answer(self.draft(Computer(0), exact=exact))

    def estimates(self, query: Query, *, exact: bool) -> Generator[Report, None, None]:
        query.require_offered_by(self.game)
        with refusals_reworded(self.game):
            yield from query.estimates(self.draft(Computer(0), exact=exact))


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
    bystanders: Collection[int] = ()  # those who only attacked
    repeated: bool = False
    began: int | None = None  # the clock before it

    def grave_news(self) -> list[str]:
        """Of those whom it has left dead or dying, as they are at its end."""
        game, news = self.game, []
        for now in self.changed:
            was, status = self.previous.get(now.id), game.status_of(now)
            if was and game.status_of(was) != status and game.statuses[status] in ("dead", "critical"):
                news.append(self._death(now.name, now.death) if now.death else f"{now.name} is {status}.")
        return news

    def _death(self, name: str, death: Death) -> str:
        began = death.at if self.began is None else self.began
        when = f" after {spoken(death.at - began)}" if death.at > began else ""
        return f"{name} is dead{when}: {death.cause}."


def game_of(head: Head) -> Game[Character]:
    return games.load(head.rules, tuple((key, str(value)) for key, value in head.house.items()), head.package)


def migrations_due(head: Head) -> tuple[Migration, ...]:
    """Those of its game that its characters have yet to go through. A game that is missing is refused."""
    game = games.load(head.rules, (), head.package)
    if head.game_format > len(game.migrations) + 1:
        raise FileProblem(
            f"This campaign was saved by a newer release of {game.title}. "
            f"Upgrade {quoted(head.package) if head.package else 'Sickbay'} to open it."
        )
    return game.migrations[head.game_format - 1 :]
