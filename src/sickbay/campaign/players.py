"""The one filter: all that a player may see.

Her phone, `show --as` and `log --as` are drawn from it alone.
"""

from collections.abc import Callable, Iterator
from contextlib import closing
from itertools import islice

from msgspec import Struct
from msgspec.structs import replace

from sickbay.campaign.engine import Engine
from sickbay.campaign.questions import OpenQuestions, Waiting
from sickbay.campaign.records import Line, Question, Record
from sickbay.campaign.state import State
from sickbay.campaign.store import LATEST
from sickbay.commands.roster import Ref, Roster
from sickbay.core.character import Character, Grade, Status
from sickbay.core.errors import Conflict, SickbayError
from sickbay.core.game import Game
from sickbay.core.gear_words import Badge
from sickbay.core.sheet import Bar, Sheet


class Glimpse(Struct, frozen=True, cache_hash=True):
    """Someone else. It has no id, since gaps among ids would count the hidden."""

    name: str
    status: Status | None = None
    grade: Grade | None = None
    condition: str = ""
    bars: tuple[Bar, ...] = ()
    effects: tuple[Badge, ...] = ()


class Turns(Struct, frozen=True):
    """The turn order by name, without the hidden. `turn` is None while it is one of theirs."""

    order: tuple[str, ...]
    turn: str | None


class Typed(Struct, frozen=True):
    """An answer of the player's own, which she may still take back."""

    question: int
    value: str


class Pause(Struct, frozen=True):
    """A command that the player has answered, and that now waits for others."""

    told: tuple[Line, ...]
    typed: Typed | None
    waiting_for: tuple[str, ...]


class PlayerView(Struct, frozen=True):
    """The character is her own, of whom a front end shows `sheet`, and never the notes or a secret effect."""

    game: Game[Character]
    clock: int
    character: Character
    others: tuple[Glimpse, ...]
    questions: tuple[Question, ...]
    pauses: tuple[Pause, ...]
    turns: Turns | None

    @property
    def sheet(self) -> Sheet:
        return for_players(self.game.full_sheet(self.character, self.clock))


class PlayersLog(Struct, frozen=True):
    commands: tuple[tuple[Record, ...], ...]  # newest first
    earlier: int | None  # the `before` of the page that precedes this one


def for_players(sheet: Sheet) -> Sheet:
    """Without secret effects, and without what the catalogue leaves to the referee."""
    if not sheet.effects and not sheet.weapons:
        return sheet
    return replace(
        sheet,
        effects=tuple(replace(badge, note="") for badge in sheet.effects if not badge.secret),
        weapons=tuple(replace(badge, note="") for badge in sheet.weapons),
        treatments=(),
    )


def turns_seen_by(id: int, state: State) -> Turns | None:
    """None outside a fight, and in one that only the hidden take part in."""
    order, everyone = state.order, state.roster.by_id
    fighters = (everyone[one] for one in order.ids) if order else ()
    names = {one.id: one.name for one in fighters if one.id == id or one.visible != "hidden"}
    return Turns(tuple(names.values()), names.get(order.turn or 0)) if order and names else None


def glimpse(character: Character, sheet: Callable[[Character], Sheet]) -> Glimpse | None:
    match character.visible:
        case "hidden":
            return None
        case "name":
            return Glimpse(character.name)
    shown = sheet(character)
    if character.visible == "status" or character.death:  # the cause of a death is for her own player alone
        return Glimpse(shown.name, shown.status, shown.grade)
    return Glimpse(
        shown.name, shown.status, shown.grade, shown.condition, shown.bars, for_players(shown).effects
    )


def view_of(engine: Engine, ref: Ref, *, exact: bool) -> PlayerView:
    with engine.reading():
        state, open = engine.state(), engine.open_questions()
    game, now, player = state.game, state.head.clock, state.find(ref, exact=exact)
    glimpses = (
        glimpse(one, lambda one: game.full_sheet(one, now)) for one in state.characters if one is not player
    )
    others = tuple(filter(None, glimpses))
    questions, pauses = her_questions(open, player.id), her_pauses(open, state, player.id)
    return PlayerView(game, now, player, others, questions, pauses, turns_seen_by(player.id, state))


def someone_in(view: PlayerView, ref: Ref, *, exact: bool) -> Glimpse | None:
    """None for the player's own character. The hidden are not found, nor offered as likely names."""
    if ref == view.character.id:
        return None
    # Ids below 0, so that no number that she tries can find anyone.
    stand_ins = [Character(id=-place, name=seen.name) for place, seen in enumerate(view.others, 1)]
    found = Roster([view.character, *stand_ins]).find(ref if isinstance(ref, str) else 0, exact=exact)
    return view.others[-found.id - 1] if found.id < 0 else None


def her_questions(open: OpenQuestions, id: int) -> tuple[Question, ...]:
    """Without their commands' titles, or the lines that are the referee's."""
    return tuple(
        replace(question, key="", fits="", title="", so_far=question.so_far_for_player, so_far_for_player=())
        for question in open.questions
        if question.character == id and question.for_player
    )


def her_pauses(open: OpenQuestions, state: State, id: int) -> tuple[Pause, ...]:
    return tuple(pause for waiting in open.waiting if (pause := _pause(waiting, state, id)))


def _pause(waiting: Waiting, state: State, id: int) -> Pause | None:
    def is_hers(question: Question | None) -> bool:
        return bool(question and question.character == id and question.for_player)

    def whose(question: Question) -> str:
        character = state.roster.by_id.get(question.character or 0)
        is_a_players = (
            character and question.for_player and not character.referee and character.visible != "hidden"
        )
        return question.name if is_a_players else "the referee"

    hers = [answer for answer in waiting.run.answers.values() if is_hers(answer.question)]
    if not hers or any(map(is_hers, waiting.questions)):
        return None
    last = max(hers, key=lambda answer: answer.number)
    typed = Typed(last.question.id, last.value) if last.question and last.value else None
    return Pause(waiting.told.get(id, ()), typed, tuple(dict.fromkeys(map(whose, waiting.questions))))


def log_of(
    engine: Engine, ref: Ref, who: Ref | None, limit: int, before: int | None, *, exact: bool
) -> PlayersLog:
    """A player's log holds nobody else's events, so that of someone else whom she sees is empty."""
    view = view_of(engine, ref, exact=exact)
    if who is not None and someone_in(view, who, exact=exact):
        return PlayersLog((), None)
    return her_log(engine, view.character.id, limit, before)


def her_log(engine: Engine, id: int, limit: int, before: int | None = None) -> PlayersLog:
    """What stands of her own events. One that tells of someone who is now hidden or gone is left out."""

    def may_see(record: Record) -> bool:
        other = everyone.get(record.mentions or id)
        return record.for_player and other is not None and (other.id == id or other.visible != "hidden")

    def seen(commands: Iterator[tuple[int, list[Record]]]) -> Iterator[tuple[int, tuple[Record, ...]]]:
        for revision, records in commands:
            if own := tuple(record.for_her_player for record in records if may_see(record)):
                yield revision, own

    with (
        engine.reading() as store,
        closing(store.standing_events(id, min(before or LATEST, LATEST))) as commands,
    ):
        everyone = engine.state().roster.by_id
        found = list(islice(seen(commands), min(limit, LATEST) + 1))
    page = found[:limit]
    return PlayersLog(tuple(records for _, records in page), page[-1][0] if page and found[limit:] else None)


def closed_question() -> SickbayError:
    """Stands for any refusal whose own words might name someone hidden."""
    return Conflict("That could not be answered from here. If it is still open, ask the referee.")
