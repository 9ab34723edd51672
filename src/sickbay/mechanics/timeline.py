"""The clock jumps from one due moment to the next, so a century costs what its events cost."""

import heapq
from collections.abc import Container, Sequence

from sickbay.core.asking import Unanswered
from sickbay.core.character import C, with_calendar_moved
from sickbay.core.context import Context
from sickbay.core.game import Game
from sickbay.mechanics import ticking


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
    start, end = context.now, context.now + seconds
    everyone = list(roster)
    if not seconds:
        return everyone
    brought_up_to: dict[int, int] = {}
    queue: list[tuple[int, bool, int]] = []

    def schedule(place: int) -> None:
        brought_up_to[place] = context.now
        character = everyone[place]
        due_in = None if character.death else ticking.next_due(game, character, end - context.now, context)
        if due_in is not None:
            # What is due "as soon as time passes" comes after all else at this moment.
            heapq.heappush(queue, (context.now + max(0, due_in), due_in <= 0, place))

    for place, character in enumerate(roster):
        if not character.death and not character.stasis:
            everyone[place] = game.begin_span(character, character.resting or character.id in resting)
            schedule(place)

    if not until_change:
        due = (everyone[place] for _, _, place in queue)
        context.require_room(sum(game.fewest_events(one, seconds) for one in due if not one.effects))

    last_call, is_waiting = (end, False), False
    while queue and queue[0][:2] <= last_call:
        context.now, at_once, place = heapq.heappop(queue)
        before = everyone[place]
        try:
            everyone[place] = ticking.advance(game, before, context.now - brought_up_to[place], context)
        except Unanswered:
            # The others go on to their own questions, unless this answer may stop the clock here.
            is_waiting, last_call = True, (context.now, at_once) if until_change else last_call
            continue
        if at_once and everyone[place] == before:
            raise RuntimeError(f"{game.title}: next_due is 0 for {before.name}, and advance changes nothing.")
        if until_change and game.status(before) != game.status(everyone[place]):
            end, last_call = context.now, (context.now, at_once)
        schedule(place)
    if is_waiting:
        raise Unanswered

    context.now = end
    for place, character in enumerate(everyone):
        if character.death:
            continue
        if character.stasis:
            everyone[place] = with_calendar_moved(character, end - start)
        elif brought_up_to[place] < end:
            everyone[place] = ticking.advance(game, character, end - brought_up_to[place], context)
    return everyone
