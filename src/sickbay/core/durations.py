"""Game time, always in whole seconds."""

import re

from sickbay.core import limits
from sickbay.core.errors import Malformed, OverLimit
from sickbay.core.words import count, quoted

UNIT = 2
ROUND = 6
MINUTE = 60
HOUR = 60 * MINUTE
DAY = 24 * HOUR
WEEK = 7 * DAY
YEAR = 365 * DAY
MONTH = YEAR // 12

_SPELLINGS = {
    1: "s sec secs second seconds",
    UNIT: "u unit units",
    ROUND: "r round rounds",
    MINUTE: "min mins minute minutes",
    HOUR: "h hr hrs hour hours",
    DAY: "d day days",
    WEEK: "w wk wks week weeks",
    MONTH: "mo mos month months",
    YEAR: "y yr yrs year years",
    10 * YEAR: "decade decades",
    100 * YEAR: "century centuries",
}
SECONDS_IN = {word: seconds for seconds, words in _SPELLINGS.items() for word in words.split()}
_SPOKEN = {"year": YEAR, "day": DAY, "hour": HOUR, "minute": MINUTE, "second": 1}
_PART = re.compile(r"([0-9]+)(?:\.([0-9]+))?\s*([a-z]+)\s*(?:[,+]\s*)?(?:and\s+)?")


def parse_duration(text: str) -> int:
    """Read `10min`, `3w` or `1 day 6 hours`."""
    if len(text) > limits.NOTATION_LENGTH:
        raise OverLimit(f"A duration is at most {limits.NOTATION_LENGTH} characters long.")
    cleaned = text.strip().lower()
    if not cleaned or _PART.sub("", cleaned):
        raise Malformed(
            f"{quoted(text)} is not a duration. Give a number and a unit, such as 5u, 2r, 10min, 3d or 4y; "
            "in the terminal, one with spaces needs quotes."
        )
    seconds = sum(_seconds(*part) for part in _PART.findall(cleaned))
    if seconds > limits.DURATION_YEARS * YEAR:
        raise OverLimit(f"A duration is at most {limits.DURATION_YEARS:,} years. Give a shorter one.")
    return seconds


def _seconds(whole: str, decimals: str, unit: str) -> int:
    if unit == "m":
        raise Malformed('"m" could be minutes or months. Write min or mo.')
    if unit not in SECONDS_IN:
        raise Malformed(f"{quoted(unit)} is not a unit of time. Use u, r, s, min, h, d, w, mo or y.")
    seconds, fraction = divmod(int(whole + decimals) * SECONDS_IN[unit], int("1" + "0" * len(decimals)))
    if fraction:
        raise Malformed(f"{whole}.{decimals}{unit} is not a whole number of seconds. Round it.")
    return seconds


def until_next(elapsed: int, period: int) -> int:
    """Seconds until a count that stands at `elapsed` next completes a full period."""
    return period - elapsed % period


def spoken(seconds: int) -> str:
    """A span rounded to its two largest units, such as "3 days 4 hours"."""
    fitting = [length for length in _SPOKEN.values() if length <= seconds]
    if len(fitting) > 2:
        seconds = (seconds + fitting[1] // 2) // fitting[1] * fitting[1]
    if WEEK <= seconds < YEAR and seconds % WEEK == 0:
        return count(seconds // WEEK, "week")
    parts = []
    for name, length in _SPOKEN.items():
        number, seconds = divmod(seconds, length)
        if number:
            parts.append(count(number, name))
    return " ".join(parts[:2]) or "no time"


def clock_face(seconds: int) -> str:
    years, rest = divmod(seconds, YEAR)
    days, rest = divmod(rest, DAY)
    day = f"Year {years + 1:,}, day {days + 1}" if years else f"Day {days + 1}"
    return f"{day}, {rest // HOUR:02}:{rest % HOUR // MINUTE:02}:{rest % MINUTE:02}"
