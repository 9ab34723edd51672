"""Jinja, with everything escaped, and the few helpers that the templates use."""

from collections.abc import Callable
from typing import Any
from zlib import crc32

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup
from starlette.responses import HTMLResponse

from sickbay.core.character import NEEDING_ATTENTION
from sickbay.core.durations import clock_face
from sickbay.core.fields import written
from sickbay.present import drawing, figures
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
    NEEDING_ATTENTION=NEEDING_ATTENTION,
    gauge_of=drawing.gauge,
    parts_of=figures.parts_of,
    has_typst=has_typst,
)
_jinja.filters.update(clock_face=clock_face, written=written, mark=lambda value: crc32(str(value).encode()))


def render(template: str, **context: Any) -> Markup:
    return Markup(_jinja.get_template(template).render(context))


def macro(template: str, name: str) -> Callable[..., Markup]:
    found: Callable[..., Markup] = getattr(_jinja.get_template(template).module, name)
    return found


def html(template: str, status: int = 200, **context: Any) -> HTMLResponse:
    return HTMLResponse(render(template, **context), status)


def notice(*lines: str, tone: str = "plain", status: int = 200, **more: Any) -> HTMLResponse:
    return HTMLResponse(macro("parts.html", "notice")(lines, tone, **more), status)
