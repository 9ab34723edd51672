"""Range bands, and how hard each is for each class of weapon. (Personal Combat: Range.)"""

import re
from functools import lru_cache

from sickbay.gamekit import Malformed, fold, listed, one_of, quoted

_: None = None  # out of reach
# fmt: off
BANDS = {
    # the most metres
    "personal": 1.5, "close": 3, "short": 12, "medium": 50, "long": 250, "very-long": 500, "distant": None,
}
DIFFICULTIES = {
    #                  personal  close  short  medium  long  very long  distant
    "close-quarters": (0,        -2,    _,     _,      _,    _,         _),
    "extended-reach": (-2,       0,     _,     _,      _,    _,         _),
    "thrown":         (_,        0,     -2,    -2,     _,    _,         _),
    "pistol":         (-2,       0,     0,     -2,     -4,   _,         _),
    "rifle":          (-4,       -2,    0,     0,      0,    -2,        -4),
    "shotgun":        (-2,       0,     -2,    -2,     -4,   _,         _),
    "assault-weapon": (-2,       0,     0,     0,      -2,   -4,        -6),
    "rocket":         (-4,       -2,    -2,    0,      0,    -2,        -4),
}
# fmt: on
MELEE_CLASSES = ("close-quarters", "extended-reach")


def _hyphenated(text: str) -> str:
    return "-".join(fold(text).replace("_", " ").split())


def read_class(text: str) -> str:
    return one_of(_hyphenated(text), tuple(DIFFICULTIES))


@lru_cache(maxsize=64)
def band_of(text: str) -> str:
    """By its name, or by metres. Our ruling that 3 and 12, which are in two bands, are in the nearer."""
    if _hyphenated(text) in BANDS:
        return _hyphenated(text)
    if not (match := re.fullmatch(r"([0-9]{1,9}(?:\.[0-9]{1,9})?) ?(?:m|metres?|meters?)?", fold(text))):
        raise Malformed(f"{quoted(text)} is not a range. Give metres, or {listed(BANDS, 'or')}.")
    metres = float(match[1])
    if metres == BANDS["personal"]:
        return "close"
    return next(band for band, most in BANDS.items() if most is None or metres <= most)


def range_dm(range_class: str, distance: str | None) -> int | None:
    """None where it cannot reach. Our ruling that with no range, or no class, the difficulty is Average."""
    if distance is None or not range_class:
        return 0
    return DIFFICULTIES[range_class][list(BANDS).index(band_of(distance))]
