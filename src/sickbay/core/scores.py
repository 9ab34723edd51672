"""Reading small scores: each as one mark, or some points shared among them."""

import re
from collections.abc import Callable, Mapping

from sickbay.core.errors import Malformed
from sickbay.core.words import count, quoted

_MARKS = "0123456789ABCDEFGHJKLMNPQRSTUVWXYZ"  # without I and O, which look like digits


def marked_scores(text: str, highest: int = len(_MARKS) - 1) -> tuple[int, ...] | None:
    """A score from each mark, as in a UPP, where A is 10. None if any is no such mark, or is too high."""
    marks = _MARKS[: highest + 1]
    return tuple(map(marks.index, text.upper())) if set(text.upper()) <= set(marks) else None


def shared_out(text: str, points: int, room: Mapping[str, int], read: Callable[[str], str]) -> dict[str, int]:
    """The answer to a `Choice` that has a `pool`, as in STR:2+END:3. `read` gives a word's key."""
    shares = dict.fromkeys(room, 0)
    for part in text.split("+"):
        match = re.fullmatch(r"\s*([a-zA-Z]+)\s*(?::\s*([0-9]{1,4})\s*)?", part)
        if not match:
            raise Malformed(f"{quoted(text)} does not share out points. Write it like STR:2+END:3.")
        name = read(match[1])
        shares[name] += int(match[2]) if match[2] else points
        if shares[name] > room[name]:
            raise Malformed(f"{name} has room for {count(room[name], 'point')}. Put the rest elsewhere.")
    if (placed := sum(shares.values())) != points:
        raise Malformed(f"That places {count(placed, 'point')}. Place exactly {points}.")
    return shares
