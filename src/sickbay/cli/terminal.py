"""How things look in a terminal. Colour only repeats what the words say."""

import re
from collections.abc import Collection, Iterable, Iterator, Sequence
from itertools import takewhile
from typing import Any

from click import style, unstyle
from msgspec.structs import replace

from sickbay.campaign.questions import OpenQuestions
from sickbay.campaign.records import Line, PastCommand, Question, Record
from sickbay.campaign.state import Outcome, State
from sickbay.commands.report import Report
from sickbay.core.character import VISIBILITIES, Character, Grade, Status
from sickbay.core.durations import clock_face
from sickbay.core.events import Warned
from sickbay.core.parts.fighting import INITIATIVE, TIE
from sickbay.core.sheet import Badge, Bar, Sheet, Table
from sickbay.core.words import count, harmless
from sickbay.mechanics.sheets import full_sheet
from sickbay.odds.outcomes import Odds

COLOURS: dict[Grade, str] = {
    "well": "green", "hurt": "cyan", "hampered": "yellow", "dazed": "yellow", "down": "magenta",
    "critical": "bright_red", "dead": "bright_black",
}  # fmt: skip
_TONES: dict[str, dict[str, Any]] = {
    "roll": {"fg": "cyan"},
    "good": {"fg": "green"},
    "bad": {"fg": "yellow"},
    "grave": {"fg": "bright_red", "bold": True},
}
_MOST_ROWS_AFTER_A_COMMAND = 40
_BAR_CELLS = 30


def dim(text: str) -> str:
    return style(harmless(text), dim=True) if text else ""


def bold(text: str) -> str:
    return style(harmless(text), bold=True)


def told(line: Line) -> str:
    return style(harmless(line.text), **_TONES.get(line.tone, {}))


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
    header = [[bold(cell) for cell in shown.header]] if shown.header else []
    rows = [*header, *([harmless(cell) for cell in row] for row in shown.rows)]
    lines = [bold(shown.title)] if shown.title else []
    lines += columns(rows, right=range(len(shown.header) - 1))
    return [*lines, "", dim(shown.note)] if shown.note else lines


def chart(odds: Odds) -> list[str]:
    from sickbay.present.chances import bins, one_in, percent

    rows = bins(odds)
    longest = max(chance for _, chance in rows) if odds.unit else 1
    bars = [
        (outcome, percent(chance), "█" * round(_BAR_CELLS * chance / longest) or "▏", dim(one_in(chance)))
        for outcome, chance in rows
    ]
    each = (
        f", for each of {odds.attacks} attacks{' on average' * odds.to_hit_varies}"
        if odds.attacks > 1
        else ""
    )
    hits = ["", f"Chance to hit: {percent(odds.to_hit)}{each}"] if odds.to_hit is not None else []
    mean = ["", f"Mean: {odds.mean:,.1f} {odds.unit}"] if odds.mean is not None else []
    return [bold(odds.title), *columns(bars, right=(0, 1) if odds.unit else (1,)), *mean, *hits]


def report(shown: Report) -> list[str]:
    charts = [line for odds in shown.odds for line in ("", *chart(odds))]
    charts += map(dim, shown.remarks)
    return charts[1:] or (table(shown.table) if shown.table else [])


def _gauge(bar: Bar, colour: str, cells: int) -> str:
    """Below zero it fills again, towards the death line."""
    share, mark = (
        (bar.value / bar.floor, "▒") if bar.floor and bar.value < 0 else (bar.value / (bar.maximum or 1), "█")
    )
    filled = 0 if share <= 0 else cells if share >= 1 else min(cells - 1, max(1, round(share * cells)))
    return style(mark * filled, fg=colour) + style("░" * (cells - filled), dim=True)


def state_in_words(status: Status, grade: Grade, condition: str, tags: Sequence[str] = ()) -> str:
    words = f"{status}: {condition}" if condition else status
    coloured = style(harmless(words), fg=COLOURS[grade], bold=grade == "critical")
    return f"{coloured} {dim('(' + ', '.join(tags) + ')')}" if tags else coloured


def badges(effects: Sequence[Badge]) -> str:
    return " ".join(style(harmless(f"[{badge}]"), fg="blue", dim=badge.secret) for badge in effects)


def turn_order(names: Sequence[str], turn: str | None, holding: Collection[str | None]) -> str:
    told = (
        bold(f"►{name}") if name == turn else harmless(name) + " (holding)" * (name in holding)
        for name in names
    )
    return f"{dim('Turn order')}  {', '.join(told)}"


def roster(sheets: Sequence[Sheet], *, described: bool = False) -> list[str]:
    rows = []
    for sheet in sheets:
        row = [bold(sheet.name)]
        for bar in sheet.bars:
            several = len(sheet.bars) > 1
            gauge = _gauge(
                replace(bar, value=0) if sheet.grade == "dead" else bar,
                COLOURS[sheet.grade],
                5 if several else 12,
            )
            row += [f"{dim(bar.label)} {gauge}" if several else gauge, f"{bar.value}/{bar.maximum}"]
        state = state_in_words(sheet.status, sheet.grade, sheet.condition, sheet.tags)
        rows.append(
            [*row, dim(sheet.family) if described else "", f"{state} {badges(sheet.effects)}".strip()]
        )
    return columns(rows, right=range(2, len(rows[0]) - 2, 2)) if rows else []


def campaign(state: State) -> list[str]:
    heading = f"{bold(state.game.title)}  {clock_face(state.head.clock)}"
    if not state.characters:
        return [heading, "", "Nobody is here yet. Try: sickbay add NAME, or sickbay import FILE"]
    groups = {
        "Party": [c for c in state.characters if not c.death and not c.referee],
        "Referee's": [c for c in state.characters if not c.death and c.referee],
        "Dead": [c for c in state.characters if c.death],
    }
    sheets = [full_sheet(state.game, c, state.head.clock) for group in groups.values() for c in group]
    rows = iter(roster(sheets, described=True))
    lines = [heading]
    for title, group in groups.items():
        if group:
            lines += ["", dim(title), *(f"  {next(rows)}" for _ in group)]
    if order := state.order:
        fighters = (state.roster.by_id[id] for id in order.ids)
        names = {one.id: one.name for one in fighters if not one.death or one.id == order.turn}
        lines += [
            "",
            turn_order(list(names.values()), names.get(order.turn or 0), {*map(names.get, order.holding)}),
        ]
    return lines


def sheet(shown: Sheet, for_referee: Character | None = None) -> list[str]:
    """Only with the character herself does it have the parts that are the referee's."""
    facts = [
        *_labelled("In hand", map(_in_full, shown.weapons[:1])),
        *_labelled("Also has", map(_in_full, shown.weapons[1:])),
        *_labelled("Effects", map(_in_full, shown.effects)),
        *shown.facts,
        *_labelled("Next", shown.outlook),
    ]
    if for_referee:
        facts += [("Could help", ", ".join(shown.treatments))] if shown.treatments else []
        facts += [("Others see", VISIBILITIES[for_referee.visible])]
        facts += _labelled("Notes", for_referee.notes.splitlines())
    scores = "  ".join(f"{dim(name)} {score}" for name, score in shown.attributes)
    return [
        *roster([replace(shown, effects=())]),
        *([dim(shown.description)] if shown.description else []),
        *(["", scores] if scores else []),
        *(["", *table(shown.attack_table)] if shown.attack_table else []),
        "",
        *columns([(dim(label), harmless(text)) for label, text in facts]),
    ]


def _in_full(badge: Badge) -> str:
    details = "; ".join(filter(None, (badge.does, "secret" if badge.secret else "")))
    return f"{badge}{details and f' ({details})'}{badge.note and f'. {badge.note}'}"


def _labelled(label: str, lines: Iterable[str]) -> list[tuple[str, str]]:
    return [("" if place else label, line) for place, line in enumerate(lines)]


def outcome(done: Outcome, state: State) -> list[str]:
    if done.report and (shown := report(done.report)):
        return shown
    command = done.command
    warned = {*done.warnings, *(event.text for event in command.events if event.type == Warned.type)}
    lines = [told(line) for line in command.lines if line.text not in warned]
    if command.summary:
        if deaths := sum(1 for _ in takewhile(lambda line: line.tone == "grave", command.summary)):
            lines.insert(deaths, "To take that back: sickbay undo")
        if any(event.roll for event in command.events) and len(command.events) > len(command.summary):
            lines.append(dim("Every roll is in: sickbay log"))
    if done.repeated:
        lines.insert(0, dim("This request was carried out before."))
    rows = _who_to_watch(done, state)
    return [*lines, "", *rows] if rows else lines


def _who_to_watch(done: Outcome, state: State) -> list[str]:
    """Those whom the command touched, and the dying if the clock moved: the worst last, by the prompt."""
    game, best_to_worst = done.game, list(done.game.statuses)
    touched = {event.character for event in done.command.events if not _is_for_the_order(event)}.difference(
        done.bystanders
    )
    for now in done.changed:
        was = done.previous.get(now.id)
        if (
            not was
            or game.status_of(was) != game.status_of(now)
            or game.keys.figures(was) != game.keys.figures(now)
        ):
            touched.add(now.id)
    # A dry run's characters are not in the campaign, and a repeated request's may have changed since.
    everyone = state.roster.by_id | ({} if done.repeated else {now.id: now for now in done.changed})
    has_moved = done.began not in (None, done.head.clock)
    shown = [c for c in everyone.values() if c.id in touched or (has_moved and game.grade(c) == "critical")]
    shown.sort(key=lambda character: best_to_worst.index(game.status_of(character)))
    rows = roster([full_sheet(game, one, done.head.clock) for one in shown[-_MOST_ROWS_AFTER_A_COMMAND:]])
    if len(shown) > len(rows):
        rows.insert(0, dim(f"{count(len(shown) - len(rows), 'other')} in: sickbay show"))
    return rows


def _is_for_the_order(event: Record) -> bool:
    return bool(event.roll and event.roll.label in (INITIATIVE, TIE))


def log(commands: Iterable[PastCommand], earlier: int | None) -> Iterator[str]:
    if earlier:
        yield dim(f"Earlier: sickbay log --before {earlier}")
    command = None
    for command in commands:
        standing = "" if command.standing == "done" else " (undone)"
        yield f"{dim(f'#{command.revision}')} {bold(command.title)}{standing}"
        moment = None
        for event in command.events:
            stamp = clock_face(event.at_seconds)
            text = dim(event.text) if standing else told(event.line)
            yield f"  {dim(stamp) if stamp != moment else ' ' * len(stamp)}  {text}"
            moment = stamp
    if not command:
        yield "Nothing has happened yet."


def question(asked: Question, *, numbered: bool = False) -> list[str]:
    opening = (f"[{asked.id}] " if numbered else "") + (f"{asked.name}: " if asked.name else "")
    heading = bold(f"{opening}{'roll ' if asked.dice else ''}{asked.text}")
    if asked.pips or asked.pool:
        return [
            heading,
            f"  like {asked.default} {dim('(the default: ' + asked.previews[asked.default or ''] + ')')}",
        ]
    options = [
        (
            f"  {harmless(asked.spelled.get(option, option))}",
            dim(asked.previews.get(option, "")),
            told(Line("kills", "grave")) if option in asked.fatal else "",
            "(default)" if option == asked.default else "",
        )
        for option in asked.options
    ]
    return [heading, *columns(options)]


def waiting(open: OpenQuestions) -> Iterator[str]:
    if not open.waiting:
        yield "No question is open."
        return
    several = len(open.questions) > 1
    for asker in open.waiting:
        yield harmless(f"Waiting: {asker.title}")
        already_told: set[Line] = set()
        for asked in sorted(asker.questions, key=lambda asked: asked.id):
            yield from (told(line) for line in asked.so_far if line not in already_told)
            yield from question(asked, numbered=several)
            already_told.update(asked.so_far)
        for asked, answer in asker.run.typed():
            yield dim(f"Answered [{asked.id}] {asked.name or 'for all'}, {asked.label}: {answer.value}")
    which = " [--question ID]" if several else ""
    yield dim(f"Go on with: sickbay answer VALUE{which} (no value: the computer decides), or sickbay cancel")
