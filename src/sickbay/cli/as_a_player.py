"""A player's phone, as a terminal shows it."""

from collections.abc import Iterator

from sickbay.campaign.players import Glimpse, PlayersLog, PlayerView, someone_in
from sickbay.cli import terminal
from sickbay.core.durations import clock_face
from sickbay.core.words import harmless, listed


def shown(view: PlayerView, who: str | None) -> Iterator[str]:
    if who is not None and (other := someone_in(view, who, exact=False)):
        yield from _others((other,))
        return
    if who is None:
        yield from (clock_face(view.clock), "")
    yield from terminal.sheet(view.sheet)
    if who is not None:
        return
    if view.others:
        yield from ("", terminal.dim("The others"), *(f"  {line}" for line in _others(view.others)))
    if view.turns:
        yield from ("", terminal.turn_order(view.turns.order, view.turns.turn, view.turns.holding))
    for asked in view.questions:
        yield from ("", *map(terminal.told, asked.so_far), *terminal.question(asked))
    for pause in view.pauses:
        yield from (
            "",
            *map(terminal.told, pause.told),
            harmless(f"Waiting for {listed(pause.waiting_for)}."),
        )


def _others(others: tuple[Glimpse, ...]) -> list[str]:
    def cells(seen: Glimpse) -> tuple[str, ...]:
        bars = "  ".join(f"{terminal.dim(bar.label)} {bar.value}/{bar.maximum}" for bar in seen.bars)
        state = (
            terminal.state_in_words(seen.status, seen.grade, seen.condition)
            if seen.status and seen.grade
            else ""
        )
        return terminal.bold(seen.name), bars, f"{state} {terminal.badges(seen.effects)}".strip()

    return terminal.columns([cells(seen) for seen in others])


def log(page: PlayersLog) -> list[str]:
    lines = [terminal.dim(f"Earlier: add --before {page.earlier}")] if page.earlier else []
    lines += [terminal.told(record.line) for records in reversed(page.commands) for record in records]
    return lines or ["Nothing has happened yet."]
