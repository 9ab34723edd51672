"""The one filter: all that a player may see.

Her phone, `show --as` and `log --as` are drawn from it alone.
"""

from bisect import bisect
from collections import defaultdict
from collections.abc import Iterator, Mapping
from contextlib import closing
from functools import lru_cache
from itertools import islice

from msgspec import Struct
from msgspec.structs import replace

from sickbay.campaign.engine import Engine
from sickbay.campaign.questions import OpenQuestions, Waiting
from sickbay.campaign.records import Line, Question, Record
from sickbay.campaign.state import State
from sickbay.campaign.store import LATEST
from sickbay.commands.roster import Roster
from sickbay.core.character import Character, Grade, Ref, Status
from sickbay.core.errors import Conflict, SickbayError
from sickbay.core.game import Game
from sickbay.core.sheet import Badge, Bar, Sheet
from sickbay.mechanics.secrets import as_known
from sickbay.mechanics.sheets import full_sheet
from sickbay.mechanics.turns import Order, mob_of, with_the_fallen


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
    holding: tuple[str, ...] = ()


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
    """The character is her own, as she knows her. A front end shows `sheet`, and never the notes."""

    game: Game[Character]
    clock: int
    character: Character
    others: tuple[Glimpse, ...]
    questions: tuple[Question, ...]
    pauses: tuple[Pause, ...]
    turns: Turns | None

    @property
    def sheet(self) -> Sheet:
        return players_sheet(self.game, self.character, self.clock)


class PlayersLog(Struct, frozen=True):
    commands: tuple[tuple[Record, ...], ...]  # newest first
    earlier: int | None  # the `before` of the page that precedes this one


def state_known_to(id: int, state: State) -> State:
    """All that her questions about the future may go by."""
    own = state.roster.by_id.get(id)
    return State(state.head, state.game, Roster([as_known(state.game, own)] if own else []), {})


@lru_cache(maxsize=64)
def players_sheet(game: Game[Character], character: Character, now: int) -> Sheet:
    """Without her secrets, and without what is left to the referee."""
    sheet = full_sheet(game, as_known(game, character), now)
    return replace(
        sheet,
        effects=tuple(replace(badge, note="") for badge in sheet.effects if not badge.secret),
        weapons=tuple(replace(badge, note="") for badge in sheet.weapons),
        treatments=(),
    )


def turns_seen_by(id: int, state: State) -> Turns | None:
    """None outside a fight, and in one that only the hidden take part in.

    The dead drop out of it, but for those of whom the players know only the name.
    """
    if not (order := state.order):
        return None

    def is_listed(one: Character) -> bool:
        visible = "full" if one.id == id else one.visible
        is_fighting = one.id in places and (not one.death or one.id == order.turn)
        return visible == "name" or (visible != "hidden" and is_fighting)

    places = set(order.ids)
    names = {one.id: one.name for one in _line_up(order, state.roster.by_id) if is_listed(one)}
    holding = tuple(names[id] for id in order.holding if id in names)
    return Turns(tuple(names.values()), names.get(order.turn or 0), holding) if names else None


def _line_up(order: Order, everyone: Mapping[int, Character]) -> list[Character]:
    """With the fallen, of whom a mob's stay among their mates, as they would if they lived."""
    ids, places = [id for id in with_the_fallen(order) if id in everyone], set(order.ids)
    mobs = defaultdict[str | None, list[int]](list)
    for id in sorted(order.ids) if order.fallen else ():
        mobs[mob_of(everyone[id])].append(id)
    for id in sorted(order.fallen.keys() & set(ids) - places):
        if (mob := mob_of(everyone[id])) and (mates := mobs[mob]):
            ids.remove(id)
            before = bisect(mates, id)
            ids.insert(ids.index(mates[before - 1]) + 1 if before else ids.index(mates[0]), id)
            mates.insert(before, id)
    return [everyone[id] for id in ids]


def glimpse(game: Game[Character], character: Character, now: int) -> Glimpse | None:
    match character.visible:
        case "hidden":
            return None
        case "name":
            return Glimpse(character.name)
    if character.visible == "status" or character.death:  # the cause of a death is for her own player alone
        return Glimpse(character.name, game.status_of(character), game.grade(character))
    shown = players_sheet(game, character, now)
    return Glimpse(shown.name, shown.status, shown.grade, shown.condition, shown.bars, shown.effects)


def view_of(engine: Engine, ref: Ref, *, exact: bool) -> PlayerView:
    with engine.reading():
        state, open = engine.state(), engine.open_questions()
    game, now, player = state.game, state.head.clock, state.find(ref, exact=exact)
    glimpses = (glimpse(game, one, now) for one in state.characters if one is not player)
    others = tuple(filter(None, glimpses))
    questions, pauses = her_questions(open, player.id), her_pauses(open, state, player.id)
    return PlayerView(
        game, now, as_known(game, player), others, questions, pauses, turns_seen_by(player.id, state)
    )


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


def to_take_back(open: OpenQuestions, revision: int, id: int) -> tuple[Typed, ...]:
    """Her latest from her phone in each command that waits, or in one that her answer has just finished."""
    typed, hers = open.typed(revision), dict[int, Typed]()
    for owner, question, answer in typed:
        is_open = isinstance(owner, Waiting) or answer.number == max(
            one.number for one in owner.run.answers.values()
        )
        if is_open and answer.from_a_phone and answer.value and question.character == id:
            hers[owner.run.seed] = Typed(question.id, answer.value)
    return tuple(hers.values())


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
    """What stands of her own events. One that tells of someone who is now hidden or gone is left out.

    A `before` below 0 skips so many of her latest commands. That is what `earlier` gives, since a revision
    would count the secret ones.
    """
    skipped, before = (min(-before, LATEST), None) if before and before < 0 else (0, before)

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
        found = list(islice(islice(seen(commands), skipped, None), min(limit, LATEST) + 1))
    page, earlier = found[:limit], None
    if page and found[limit:]:
        earlier = page[-1][0] if before else -skipped - limit
    return PlayersLog(tuple(records for _, records in page), earlier)


def closed_question() -> SickbayError:
    """Stands for any refusal whose own words might name someone hidden."""
    return Conflict("That could not be answered from here. If it is still open, ask the referee.")
