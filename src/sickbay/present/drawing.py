"""The geometry of a health bar, in hundredths of its width."""

from msgspec import Struct

from sickbay.core.sheet import Bar

_SIDE_SHARE = 28  # of the width: the run below zero, or the stages still to come
_MOST_STAGES = 14


class Span(Struct, frozen=True):
    kind: str  # track, fill, under, bleed or stage
    x: float
    width: float


def gauge(bar: Bar) -> list[Span]:
    """Left of the zero mark lies the way to death: an anthro's negative HPS, or a robot's decay."""
    zero = _SIDE_SHARE if bar.floor or bar.stages else 0
    spans = [Span("track", zero, 100 - zero)]
    if bar.value > 0:
        spans.append(Span("fill", zero, max(1.5, round((100 - zero) * bar.value / bar.maximum, 1))))
    if bar.floor:
        lost = round((zero - 1) * min(1, max(0, bar.value / bar.floor)), 1)
        spans += [Span("under", 0, zero - 1), Span("bleed", round(zero - 1 - lost, 1), lost)]
    stages = bar.stages[:_MOST_STAGES]
    edge = float(zero)
    for hpm in stages:
        width = zero * hpm / sum(stages)
        edge -= width
        spans.append(Span("stage", round(max(0, edge), 2), round(width * 0.7, 2)))
    return [span for span in spans if span.width]
