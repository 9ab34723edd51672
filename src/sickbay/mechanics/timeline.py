"""The clock jumps from one due moment to the next, so a century costs what its events cost."""

from collections.abc import Container, Sequence
from heapq import heappop, heappush
from typing import Generic, Self

from sickbay.core.asking import Unanswered
from sickbay.core.character import C, with_calendar_moved
from sickbay.core.context import Context
from sickbay.core.game import Game
from sickbay.mechanics import ticking

Due = tuple[int, bool, int]  # when; whether it comes after all else at that moment; and whose place


def pass_time(
    game: Game[C],
    roster: Sequence[C],
    seconds: int,
    resting: Container[int],
    context: Context,
    *,
    until_change: bool = False,
) -> list[C]:
    """Move `context.now` on, and everyone with it. `resting` holds the ids that a `rest` names."""
    if not seconds:
        return list(roster)
    end = context.now + seconds
    timeline = Timeline(game, roster, resting, end, context)
    if not until_change:
        context.require_room(
            sum(game.time.fewest_events(one, seconds) for one in timeline.due() if not one.effects)
        )
    timeline.run_to(end, until_change=until_change)
    return [timeline.caught_up(place) for place in range(len(roster))]


class Timeline(Generic[C]):
    """Characters on the clock, up to a `horizon`.

    Each is left as she is until something is due for her, or somebody asks for her to be `caught_up`.
    """

    def __init__(
        self, game: Game[C], roster: Sequence[C], resting: Container[int], horizon: int, context: Context
    ) -> None:
        self._game, self._horizon, self._context = game, horizon, context
        self.everyone = [
            one if one.death or one.stasis else game.time.begin_span(one, one.resting or one.id in resting)
            for one in roster
        ]
        self._as_at = [context.now] * len(roster)
        self._next: list[Due | None] = [None] * len(roster)  # so that an outdated entry in the queue is known
        self._queue: list[Due] = []
        self._unscheduled = set[int]()
        for place in range(len(roster)):
            self._schedule(place)

    def again(self) -> Self:
        """One that starts where this one stands, and leaves it there."""
        other = object.__new__(type(self))
        other._game, other._horizon, other._context = self._game, self._horizon, self._context
        other.everyone, other._as_at, other._next = self.everyone[:], self._as_at[:], self._next[:]
        other._queue, other._unscheduled = self._queue[:], set(self._unscheduled)
        return other

    def due(self) -> list[C]:
        return [self.everyone[place] for _, _, place in self._queue]

    def caught_up(self, place: int) -> C:
        character, seconds = self.everyone[place], self._context.now - self._as_at[place]
        if seconds and not character.death:
            if character.stasis:
                character = with_calendar_moved(character, seconds)
            else:
                character = ticking.drift(self._game, character, seconds, self._context)
            self.everyone[place], self._as_at[place] = character, self._context.now
        return character

    def ready_for_harm(self, place: int) -> C:
        """Caught up, or as good as. A count that falls due past the horizon may as well stand still.

        That does not hold for an effect's idle ticks, which a wound may set to work.
        """
        character = self.everyone[place]
        if self._next[place] or (character.effects and any(effect.every for effect in character.effects)):
            return self.caught_up(place)
        self._as_at[place] = self._context.now
        return character

    def put(self, place: int, character: C) -> None:
        """Someone who was ready for harm, and has then been changed."""
        self.everyone[place] = character
        self._unscheduled.add(place)

    def run_to(self, end: int, *, until_change: bool = False) -> list[int]:
        """Returns the places of those to whom something happened."""
        game, context, queue, touched = self._game, self._context, self._queue, []
        while self._unscheduled:
            self._schedule(self._unscheduled.pop())
        last_call, is_waiting, context.had_their_turn = (end, False), False, ()  # the unit is over
        while queue and queue[0][:2] <= last_call:
            now, at_once, place = due = heappop(queue)
            if due is not self._next[place]:
                continue
            context.now, before = now, self.everyone[place]
            try:
                after = ticking.advance(game, before, now - self._as_at[place], context)
            except Unanswered:
                # The others go on to their own questions, unless this answer may stop the clock here.
                is_waiting, last_call = True, (now, at_once) if until_change else last_call
                continue
            if at_once and after == before:
                raise RuntimeError(
                    f"{game.title}: next_due is 0 for {before.name}, and fall_due changes nothing."
                )
            if until_change and game.status_of(before) != game.status_of(after):
                end, last_call = now, (now, at_once)
            self.everyone[place], self._as_at[place] = after, now
            self._schedule(place)
            touched.append(place)
        if is_waiting:
            raise Unanswered
        context.now = end
        return touched

    def _schedule(self, place: int) -> None:
        character, now, self._next[place] = self.everyone[place], self._context.now, None
        if character.death or character.stasis:
            return
        due_in = ticking.next_due(self._game, character, self._horizon - now, self._context)
        if due_in is not None and now + due_in <= self._horizon:
            # What is due "as soon as time passes" comes after all else at this moment.
            self._next[place] = due = (now + max(0, due_in), due_in <= 0, place)
            heappush(self._queue, due)
