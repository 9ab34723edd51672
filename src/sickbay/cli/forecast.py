"""A forecast in the terminal: a line that sharpens while it runs, and then the picture."""

from collections.abc import Iterator
from contextlib import contextmanager, nullcontext, suppress
from shutil import get_terminal_size
from threading import Event, Timer

from click import style

from sickbay.cli import terminal
from sickbay.cli.console import Console
from sickbay.cli.terminal import bold, columns, dim
from sickbay.commands.report import Report
from sickbay.core.character import Grade
from sickbay.core.common_fields import UNDECIDED
from sickbay.core.errors import OverLimit
from sickbay.core.stopping import ASKER_HAS_LEFT, Unwanted
from sickbay.core.words import harmless
from sickbay.forecast.estimates import Estimate, Fate, Forecast
from sickbay.present import forecasts
from sickbay.present.forecasts import points, share

_CELLS = 20
_SHADES: dict[Grade, str] = {
    "well": "█", "hurt": "█", "hampered": "█", "dazed": "▓", "down": "▓", "critical": "▒", "dead": "░",
}  # fmt: skip
_SECONDS_IN_THE_COMMAND_BAR = 2  # which has no Stop


def watched(estimates: Iterator[Report], console: Console) -> Report:
    """The last estimate, or the one that there is at Ctrl-C or at the command bar's deadline."""
    with _deadline(_SECONDS_IN_THE_COMMAND_BAR) if console.is_borrowed else nullcontext():
        try:
            first = next(estimates)
        except Unwanted:
            raise OverLimit(
                f"The command bar gives a forecast {_SECONDS_IN_THE_COMMAND_BAR} seconds, and this one had "
                "no figures by then. Press Fight, then Forecast the fight, or give fewer --units."
            ) from None
        return _sharpened(first, estimates, console)


@contextmanager
def _deadline(seconds: float) -> Iterator[None]:
    is_up = Event()
    timer, token = Timer(seconds, is_up.set), ASKER_HAS_LEFT.set(is_up)
    timer.start()
    try:
        yield
    finally:
        timer.cancel()
        ASKER_HAS_LEFT.reset(token)


def _sharpened(latest: Report, later: Iterator[Report], console: Console) -> Report:
    is_watched, width = console.err.isatty(), get_terminal_size().columns - 1
    try:
        with suppress(KeyboardInterrupt, Unwanted):
            while latest.forecast and latest.forecast.progress < 1:
                if is_watched:
                    console.write(f"\r{_progress(latest.forecast)[:width]:<{width}}", err=True)
                latest = next(later)
    finally:
        if is_watched:
            console.write(f"\r{'':<{width}}\r", err=True)
    return latest


def _progress(forecast: Forecast) -> str:
    done = int(_CELLS * forecast.progress)
    if forecast.fair:
        figures = forecasts.fairest(forecast)
    elif forecast.mob:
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

    def margin(estimate: Estimate) -> str:
        return dim(forecasts.margin_of_losses(estimate, side)) if forecast.fair else ""

    rows = [
        (str(size), share(one.wins[side]), _bar(one.wins[side]), f"{share(one.losses[side])} {margin(one)}")
        for size, one in forecast.sizes
    ]
    header = tuple(map(bold, (forecast.mob, "", f"{side} wins", "someone dead or dying")))
    return columns([header, *rows], right=(0, 1))
