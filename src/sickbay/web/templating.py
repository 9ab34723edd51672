"""Jinja, with everything escaped, and the few helpers that the templates use."""

from collections.abc import Callable
from typing import Any
from zlib import crc32

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup
from starlette.responses import HTMLResponse

from sickbay.campaign.last_opened import USUAL_FILE
from sickbay.campaign.questions import Waiting
from sickbay.commands import SHARED
from sickbay.core.character import NEEDING_ATTENTION
from sickbay.core.durations import clock_face
from sickbay.core.fields import written
from sickbay.core.words import YES, listed
from sickbay.mechanics.entry_words import label_of, note_in_words
from sickbay.mechanics.rewording import reworded
from sickbay.mechanics.turns import mob_of
from sickbay.present import drawing
from sickbay.present.pdf import has_typst

_jinja = Environment(
    loader=PackageLoader("sickbay.web"),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
    auto_reload=False,
)
_jinja.globals.update(
    options_of=lambda called, game: SHARED[called].parameters_in(game),
    NEEDING_ATTENTION=NEEDING_ATTENTION,
    USUAL_FILE=USUAL_FILE,
    YES=YES,
    gauge_of=drawing.gauge,
    has_typst=has_typst,
    label_of=label_of,
    mob_of=mob_of,
    root="../../",  # from a secret link to the top, which behind a proxy need not be /
)


def mark(value: object) -> int:
    """Short, and safe in an id or a header."""
    return crc32(str(value).encode())


def waiting_id(waiting: Waiting) -> str:
    return f"waiting-{mark((waiting.run.seed, waiting.command.called, min(waiting.subjects, default=0)))}"


def for_editing(value: object) -> str:
    """An age runs on by the second, but nobody wants to read it so. A box left alone is not sent back."""
    return written(round(value, 3) if isinstance(value, float) else value)


_jinja.filters.update(
    clock_face=clock_face,
    for_editing=for_editing,
    mark=mark,
    note_in_words=note_in_words,
    reworded=lambda shown, game: reworded(game, shown),
    listed=listed,
    waiting_id=waiting_id,
)


def render(template: str, **context: Any) -> Markup:
    return Markup(_jinja.get_template(template).render(context))


def macro(template: str, name: str) -> Callable[..., Markup]:
    found: Callable[..., Markup] = getattr(_jinja.get_template(template).module, name)
    return found


def html(template: str, status: int = 200, **context: Any) -> HTMLResponse:
    return HTMLResponse(render(template, **context), status)


def notice(*lines: str, tone: str = "plain", status: int = 200, **more: Any) -> HTMLResponse:
    return HTMLResponse(macro("parts.html", "notice")(lines, tone, **more), status)
