"""A forecast in the terminal: a line that sharpens while it runs, and then the picture."""

from collections.abc import Iterator
from contextlib import suppress
from shutil import get_terminal_size
from time import monotonic

from click import style

from sickbay.cli import terminal
from sickbay.cli.console import Console
from sickbay.cli.terminal import bold, columns, dim
from sickbay.commands.report import Report
from sickbay.core.character import Grade
from sickbay.core.common_fields import UNDECIDED
from sickbay.core.words import harmless
from sickbay.forecast.estimates import Estimate, Fate, Forecast
from sickbay.present import forecasts
from sickbay.present.forecasts import points, share

_CELLS = 20
_SHADES: dict[Grade, str] = {
    "well": "█", "hurt": "█", "hampered": "█", "dazed": "▓", "down": "▓", "critical": "▒", "dead": "░",
}  # fmt: skip
_SECONDS_IN_THE_COMMAND_BAR = 2  # which holds up the table, and has no Stop


def watched(latest: Report, later: Iterator[Report], console: Console) -> Report:
    """The last estimate, or the one that there is at Ctrl-C."""
    is_watched, began, width = console.err.isatty(), monotonic(), get_terminal_size().columns - 1
    with suppress(KeyboardInterrupt):
        while latest.forecast and latest.forecast.progress < 1:
            if is_watched:
                console.write(f"\r{_progress(latest.forecast)[:width]:<{width}}", err=True)
            if console.is_borrowed and monotonic() - began > _SECONDS_IN_THE_COMMAND_BAR:
                break
            latest = next(later)
    if is_watched:
        console.write(f"\r{'':<{width}}\r", err=True)
    return latest


def _progress(forecast: Forecast) -> str:
    done = int(_CELLS * forecast.progress)
    if forecast.mob:
        figures = "  ".join(f"{size}: {share(one.wins[forecast.side])}" for size, one in forecast.sizes)
    else:
        figures = "  ".join(
            f"{side} {share(part)}" for side, part in forecast.estimates[0].wins.items() if part
        )
    return harmless(f"{'█' * done}{'░' * (_CELLS - done)} {points(forecast.margin)}  {figures}")


def picture(forecast: Forecast) -> list[str]:
    if forecast.mob:
        body = [*_curve(forecast), "", harmless(forecasts.fairest(forecast))]
    else:
        estimate = forecast.estimates[0]
        body = [*_wins(estimate), "", *_fates(estimate, forecast), "", forecasts.length(forecast)]
    return [*body, forecasts.basis(forecast), "", *map(dim, forecast.assumptions)]


def _bar(part: float) -> str:
    filled = round(_CELLS * part)
    return "█" * filled + style("░" * (_CELLS - filled), dim=True)


def _wins(estimate: Estimate) -> list[str]:
    rows = [
        (
            harmless(side),
            share(part),
            _bar(part),
            "" if side == UNDECIDED else f"someone dead or dying in {share(estimate.losses[side])}",
        )
        for side, part in estimate.wins.items()
        if part or side != UNDECIDED
    ]
    return [bold("Who wins"), *columns(rows, right=(1,))]


def _fates(estimate: Estimate, forecast: Forecast) -> list[str]:
    def row(fate: Fate) -> tuple[str, str, str]:
        bar, so_far, drawn = "", 0.0, 0
        for status, part in fate.outcomes.items():
            so_far += part
            cells, grade = round(_CELLS * so_far) - drawn, forecast.grades[status]
            bar, drawn = bar + style(_SHADES[grade] * cells, fg=terminal.COLOURS[grade]), drawn + cells
        return (
            harmless(fate.name),
            bar,
            ", ".join(f"{one} {share(part)}" for one, part in fate.outcomes.items()),
        )

    return [bold("How each ends"), *columns([row(fate) for fate in estimate.fates])]


def _curve(forecast: Forecast) -> list[str]:
    side = forecast.side
    rows = [
        (str(size), share(one.wins[side]), _bar(one.wins[side]), share(one.losses[side]))
        for size, one in forecast.sizes
    ]
    header = tuple(map(bold, (forecast.mob, "", f"{side} wins", "someone dead or dying")))
    return columns([header, *rows], right=(0, 1))
