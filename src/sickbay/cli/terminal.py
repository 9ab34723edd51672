"""How things look in a terminal. Colour only repeats what the words say."""

import re
from collections.abc import Iterable, Sequence
from itertools import takewhile
from typing import Any

from click import style, unstyle
from msgspec.structs import replace

from sickbay.campaign.engine import LogPage
from sickbay.campaign.records import Line, Question
from sickbay.campaign.state import Outcome, State
from sickbay.core.character import BEST_TO_WORST, NEEDING_ATTENTION
from sickbay.core.durations import clock_face
from sickbay.core.sheet import Bar, Sheet, Table
from sickbay.core.words import count
from sickbay.exp.decay import Decline

_STATUS_COLOURS = {
    "healthy": "green", "injured": "cyan", "wounded": "yellow", "stunned": "yellow", "unconscious": "magenta",
    "stable": "magenta", "near-death": "red", "dying": "bright_red", "dead": "bright_black",
}  # fmt: skip
_TONES: dict[str, dict[str, Any]] = {
    "roll": {"fg": "cyan"},
    "good": {"fg": "green"},
    "bad": {"fg": "yellow"},
    "grave": {"fg": "bright_red", "bold": True},
}
_MOST_ROWS_AFTER_A_COMMAND = 40


def safe(text: str) -> str:
    """Users' text must not steer the terminal."""
    return re.sub(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]", lambda match: ascii(match[0])[1:-1], text)


def dim(text: str) -> str:
    return style(safe(text), dim=True) if text else ""


def bold(text: str) -> str:
    return style(safe(text), bold=True)


def told(line: Line) -> str:
    return style(safe(line.text), **_TONES.get(line.tone, {}))


def width(text: str) -> int:
    bare = unstyle(text)
    if max(bare, default="") < "\u0300" or re.fullmatch(r"[\x20-\x7e→−–█░▒►]*", bare):
        return len(bare)
    from wcwidth import wcswidth  # slow to import, and most names have no need of it

    return max(0, int(wcswidth(bare)))


def columns(rows: Sequence[Sequence[str]], right: Iterable[int] = ()) -> list[str]:
    widths = [max(map(width, column)) for column in zip(*rows, strict=True)]
    flush_right = set(right)

    def padded(place: int, cell: str) -> str:
        padding = " " * (widths[place] - width(cell))
        return padding + cell if place in flush_right else cell + padding

    return ["  ".join(padded(at, cell) for at, cell in enumerate(row) if widths[at]).rstrip() for row in rows]


def table(shown: Table) -> list[str]:
    rows = [[bold(cell) for cell in shown.header], *([safe(cell) for cell in row] for row in shown.rows)]
    return [bold(shown.title), *columns(rows, right=range(len(shown.header) - 1)), "", dim(shown.note)]


def _gauge(bar: Bar, colour: str, cells: int) -> str:
    """Below zero it fills again, towards the death line."""
    share, mark = (
        (bar.value / bar.floor, "▒") if bar.floor and bar.value < 0 else (bar.value / (bar.maximum or 1), "█")
    )
    filled = 0 if share <= 0 else cells if share >= 1 else min(cells - 1, max(1, round(share * cells)))
    return style(mark * filled, fg=colour) + style("░" * (cells - filled), dim=True)


def _state_in_words(sheet: Sheet) -> str:
    words = f"{sheet.status}: {sheet.condition}" if sheet.condition else sheet.status
    coloured = style(safe(words), fg=_STATUS_COLOURS[sheet.status], bold=sheet.status == "dying")
    return f"{coloured} {dim('(' + ', '.join(sheet.tags) + ')')}" if sheet.tags else coloured


def roster(sheets: Sequence[Sheet], *, described: bool = False) -> list[str]:
    rows = []
    for sheet in sheets:
        row = [bold(sheet.name)]
        for bar in sheet.bars:
            several = len(sheet.bars) > 1
            gauge = _gauge(
                replace(bar, value=0) if sheet.status == "dead" else bar,
                _STATUS_COLOURS[sheet.status],
                5 if several else 12,
            )
            row += [f"{dim(bar.label)} {gauge}" if several else gauge, f"{bar.value}/{bar.maximum}"]
        rows.append([*row, dim(sheet.family) if described else "", _state_in_words(sheet)])
    return columns(rows, right=range(2, len(rows[0]) - 2, 2)) if rows else []


def sheets_of(state: State, characters: Iterable[Any]) -> list[Sheet]:
    return [state.game.sheet(character, state.head.clock) for character in characters]


def campaign(state: State) -> list[str]:
    heading = f"{bold(state.game.title)}  {clock_face(state.head.clock)}"
    if not state.characters:
        return [heading, "", "Nobody is here yet. Try: sickbay add NAME, or sickbay import FILE"]
    groups = {
        "Party": [c for c in state.characters if not c.death and not c.referee],
        "Referee's": [c for c in state.characters if not c.death and c.referee],
        "Dead": [c for c in state.characters if c.death],
    }
    rows = iter(roster(sheets_of(state, (c for group in groups.values() for c in group)), described=True))
    lines = [heading]
    for title, group in groups.items():
        if group:
            lines += ["", dim(title), *(f"  {next(rows)}" for _ in group)]
    return lines


def sheet(state: State, character: Any) -> list[str]:
    (shown,) = sheets_of(state, [character])
    facts = [
        *shown.facts,
        *(("Next" if not place else "", line) for place, line in enumerate(shown.outlook)),
        *([("Could help", ", ".join(shown.treatments))] if shown.treatments else []),
        (
            "Others see",
            {"hidden": "nothing", "status": "status only", "full": "everything"}[character.visible],
        ),
        *(("Notes" if not place else "", line) for place, line in enumerate(character.notes.splitlines())),
    ]
    return [
        *roster([shown]),
        *([dim(shown.description)] if shown.description else []),
        "",
        "  ".join(f"{dim(name)} {score}" for name, score in shown.attributes),
        "",
        *columns([(dim(label), safe(text)) for label, text in facts]),
    ]


def report(done: Outcome) -> list[str]:
    return table(done.report.table()) if isinstance(done.report, Decline) else _account(done)


def _account(done: Outcome) -> list[str]:
    command, warned = done.command, set(done.warnings)
    lines = [told(line) for line in command.lines if line.text not in warned]
    if command.summary:
        if deaths := sum(1 for _ in takewhile(lambda line: line.tone == "grave", command.summary)):
            lines.insert(deaths, "To take that back: sickbay undo")
        if any(event.roll for event in command.events) and len(command.events) > len(command.summary):
            lines.append(dim("Every roll is in: sickbay log"))
    rows = _who_to_watch(done)
    return (
        [dim("This request was carried out before.")] * done.repeated + lines + (["", *rows] if rows else [])
    )


def _who_to_watch(done: Outcome) -> list[str]:
    """Those whom the command touched and whoever needs attention: the worst last, nearest the prompt."""
    game = done.state.game
    touched = {event.character for event in done.command.events}
    for now in done.changed:
        was = done.previous.get(now.id)
        if not was or game.status(was) != game.status(now) or game.figures(was) != game.figures(now):
            touched.add(now.id)
    shown = [c for c in done.state.characters if c.id in touched or game.status(c) in NEEDING_ATTENTION]
    shown.sort(key=lambda character: BEST_TO_WORST.index(game.status(character)))
    rows = roster(sheets_of(done.state, shown[-_MOST_ROWS_AFTER_A_COMMAND:]))
    if len(shown) > len(rows):
        rows.insert(0, dim(f"{count(len(shown) - len(rows), 'other')} in: sickbay show"))
    return rows


def log(page: LogPage) -> list[str]:
    lines = [dim(f"Earlier: sickbay log --before {page.earlier}")] if page.earlier else []
    for command in page.commands:
        standing = "" if command.standing == "done" else " (undone)"
        lines.append(f"{dim(f'#{command.revision}')} {bold(command.title)}{standing}")
        moment = None
        for event in command.events:
            stamp = clock_face(event.at_seconds)
            text = dim(event.text) if standing else told(Line(event.text, event.tone))
            lines.append(f"  {dim(stamp) if stamp != moment else ' ' * len(stamp)}  {text}")
            moment = stamp
    return lines or ["Nothing has happened yet."]


def question(asked: Question) -> list[str]:
    opening = f"{asked.name}: " if asked.name else ""
    lines = [bold(f"{opening}{'roll ' if asked.dice else ''}{asked.text}")]
    if asked.pips or asked.pool:
        return [
            *lines,
            f"  like {asked.default} {dim('(the default: ' + asked.previews[asked.default or ''] + ')')}",
        ]
    options = [
        (
            f"  {safe(option)}",
            dim(asked.previews.get(option, "")),
            "(default)" if option == asked.default else "",
        )
        for option in asked.options
    ]
    return lines + (columns(options) if options else [])


def open_question(asked: Question) -> list[str]:
    how = dim("Go on with: sickbay answer VALUE (no value: the computer decides), or sickbay cancel")
    return [safe(f"Waiting: {asked.title}"), *map(told, asked.so_far), *question(asked), how]
