"""Game time, always in whole seconds."""

import re
import unicodedata
from collections.abc import Callable
from typing import Annotated

from msgspec import Meta, Struct

from sickbay.core import limits
from sickbay.core.amounts import has_dice, parse_dice
from sickbay.core.dice import Dice
from sickbay.core.errors import Malformed, OverLimit
from sickbay.core.words import count, quoted, unquoted, with_plain_minus

Seconds = Annotated[int, Meta(ge=0, le=2**62)]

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
_OTHER_NAMES = {
    UNIT: "unit", ROUND: "round", WEEK: "week", MONTH: "month", 10 * YEAR: "decade", 100 * YEAR: "centuries"
}  # fmt: skip
_AND = r"\s*(?:[,+]\s*)?(?:and\s+)?"
_CLOCK_PART = re.compile(r"([0-9]+):([0-5][0-9])(?::([0-5][0-9]))?(?:\s*(?:h|hrs?|hours?)\b)?" + _AND)
_NUMBER_PART = re.compile(r"((?:[0-9]+\s+)?[0-9]+/[0-9]+|[0-9]*\.[0-9]+|[0-9]+)\s*([a-z]+)" + _AND)
_DICE_PART = re.compile(
    r"(?P<dice>[-+*/x×()0-9 ]*?(?:d[0-9%]|[0-9]d(?=[-+*/x×) ]))[-+*/x×()0-9d% ]*?)"
    r"(?P<gap>\s*)(?P<unit>(?![xd][-+0-9%(]|x )[a-z]+)" + _AND
)
_DAYS_AND_MORE = re.compile(r"([0-9]+)d(\s*\+\s*|\s+|)([0-9]+)")


class Duration(Struct, frozen=True):
    """Some seconds, and so many more for each point that some dice come to."""

    seconds: int
    rolled: tuple[tuple[Dice, int], ...] = ()
    caution: str | None = None

    def __str__(self) -> str:
        names = {**{length: name for name, length in _SPOKEN.items()}, **_OTHER_NAMES}
        rolled = [f"{dice} {names[unit]}" + ("" if unit == 100 * YEAR else "s") for dice, unit in self.rolled]
        return " and ".join(rolled + ([spoken(self.seconds)] if self.seconds or not rolled else []))

    def settled(self, roll: Callable[[Dice], int]) -> int:
        return self.seconds + sum(roll(dice) * unit for dice, unit in self.rolled)


def parse_duration(text: str, if_negative: str = "", *, sums_first: bool = True) -> Duration:
    """Read `10min`, `1 day 6 hours`, `½ day`, `1:30`, `1d6 days` or `2d10y`.

    `1d6h` can be dice, or a day and six hours. With `sums_first` it is the sum, and carries a caution.
    """
    if len(text) > limits.NOTATION_LENGTH:
        raise OverLimit(f"A duration is at most {limits.NOTATION_LENGTH} characters long.")
    left = _with_plain_fractions(with_plain_minus(unquoted(text))).lower().strip()
    if left.startswith("-"):
        raise Malformed(f"{quoted(text)} is negative, and a duration is 0 or more. {if_negative}".strip())
    seconds, rolled, caution = 0, [], None
    while True:
        part = _dice_part(left)
        if part and (days := _DAYS_AND_MORE.fullmatch(part["dice"])) and _is_a_sum(part, days, sums_first):
            if not seconds and not days[2].isspace():
                caution = _not_dice(part, days)
            part = None
        if part:
            rolled.append((parse_dice(part["dice"].strip()), _length_of(part["unit"])))
        elif part := _CLOCK_PART.match(left):
            seconds += int(part[1]) * HOUR + int(part[2]) * MINUTE + int(part[3] or 0)
        elif part := _NUMBER_PART.match(left):
            seconds += _seconds(part[1], part[2])
        else:
            raise _not_a_duration(text)
        if not (left := left[part.end() :]):
            break
    duration = Duration(seconds, tuple(rolled), caution)
    if duration.settled(lambda dice: dice.highest) > limits.DURATION_YEARS * YEAR:
        raise OverLimit(f"A duration is at most {limits.DURATION_YEARS:,} years. Give a shorter one.")
    return duration


def _with_plain_fractions(text: str) -> str:
    """1½ as 1 1/2."""
    plain = re.sub("[¼-¾⅐-⅞]", lambda match: f" {unicodedata.normalize('NFKC', match[0])}", text)
    return plain.replace("\u2044", "/")


def _dice_part(text: str) -> re.Match[str] | None:
    part = _DICE_PART.match(text)
    return part if part and has_dice(part["dice"]) else None


def _is_a_sum(part: re.Match[str], days: re.Match[str], sums_first: bool) -> bool:
    """`1d 6h` is. `1d+6h` and `1d6h` may be, since days come before a smaller unit; `1d6 h` is dice."""
    if days[2].isspace():
        return True
    return sums_first and bool(days[2] or not part["gap"]) and _length_of(part["unit"]) < DAY


def _not_dice(part: re.Match[str], days: re.Match[str]) -> str:
    dice = f"{days[1]}d6+{days[3]}" if days[2] else part["dice"]
    meaning = f"{count(int(days[1]), 'day')} and {spoken(int(days[3]) * _length_of(part['unit']))}"
    return f'{quoted(part[0].strip())} is read as {meaning}. For dice, write "{dice} {part["unit"]}"'


def _not_a_duration(text: str) -> Malformed:
    return Malformed(
        f"{quoted(text)} is not a duration. Give a number and a unit, such as 5u, 2r, 10min, 3d, 4y or "
        '"1d6 days"; in the terminal, one with spaces needs quotes.',
        on_page=f"{quoted(text)} is not a duration. Give a number and a unit, such as 10 min, 3 days "
        f"or 1d6 weeks.",
    )


def _length_of(unit: str) -> int:
    if unit == "m":
        raise Malformed('"m" could be minutes or months. Write min or mo.')
    if unit not in SECONDS_IN:
        raise Malformed(f"{quoted(unit)} is not a unit of time. Use u, r, s, min, h, d, w, mo or y.")
    return SECONDS_IN[unit]


def _seconds(number: str, unit: str) -> int:
    if "/" in number:
        *whole, above, below = map(int, re.findall("[0-9]+", number))
        above += sum(whole) * below
    else:
        above, below = int(number.replace(".", "")), 10 ** len(number.partition(".")[2])
    if not below or above * _length_of(unit) % below:
        raise Malformed(f"{number} {unit} is not a whole number of seconds. Round it.")
    return above * _length_of(unit) // below


def until_next(elapsed: int, period: int) -> int:
    """Seconds until a count that stands at `elapsed` next completes a full period."""
    return period - elapsed % period


def soonest(*due_in: int | None) -> int | None:
    first = None
    for seconds in due_in:
        if seconds is not None and (first is None or seconds < first):
            first = seconds
    return first


def exactly(seconds: int) -> str:
    """A span as it may be typed, in the largest unit that divides it: "90s", "2h"."""
    units = {"y": YEAR, "d": DAY, "h": HOUR, "min": MINUTE, "s": 1}
    return next(f"{seconds // length}{unit}" for unit, length in units.items() if seconds % length == 0)


def spoken_in_beats(seconds: int, beat: str) -> str:
    """Up to a minute, a fight counts in its units or rounds."""
    return count(-(-seconds // SECONDS_IN[beat]), beat) if seconds <= MINUTE else spoken(seconds)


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


def read_date(text: str, now: int) -> int:
    """Read `Year 3, day 12, 08:00` as `clock_face` writes it. A part that is left out stays as it is now."""
    spelled = " ".join(
        re.sub(r"(?<=\d),(?=\d{3}\b)", "", unquoted(text)[:100]).lower().replace(",", " ").split()
    )
    match = re.fullmatch(
        r"(?:year ?(\d+) ?)?(?:day ?(\d+)\b ?)?(?:([01]?\d|2[0-3]):([0-5]\d)(?::([0-5]\d))?)?", spelled
    )
    if not match or not spelled:
        raise Malformed(
            f'{quoted(text)} is not a date. Write it like "Year 3, day 12, 08:00", or any part of that.'
        )
    year, day = int(match[1] or now // YEAR + 1), int(match[2] or now % YEAR // DAY + 1)
    if not (1 <= year <= limits.CLOCK_YEARS and 1 <= day <= YEAR // DAY):
        raise Malformed(f"Years run from 1 to {limits.CLOCK_YEARS:,}, and days from 1 to {YEAR // DAY}.")
    time = int(match[3]) * HOUR + int(match[4]) * MINUTE + int(match[5] or 0) if match[3] else now % DAY
    return (year - 1) * YEAR + (day - 1) * DAY + time
