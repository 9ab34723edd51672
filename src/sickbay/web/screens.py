"""The live regions of the referee's screen and of a player's phone."""

import re
from collections import defaultdict
from functools import lru_cache
from typing import Any

from markupsafe import Markup

from sickbay.campaign.records import Command, Line
from sickbay.core.durations import clock_face
from sickbay.web.filter import Glimpse, PlayerView
from sickbay.web.live import Regions, Tiles
from sickbay.web.templating import macro
from sickbay.web.view import View

_REFEREE, _PLAYER = "referee/regions.html", "player/regions.html"
_SMALLEST_MOB = 2
_LINES_OF_AN_ENTRY = 40
Group = tuple[str, str, tuple[int, ...]]  # kind, title, ids


@lru_cache(maxsize=1024)
def _drawn(template: str, name: str, *arguments: Any) -> Markup:
    """Most of a page is as it was a moment ago."""
    return macro(template, name)(*arguments)


def _groups(view: View) -> tuple[Group, ...]:
    """The party, the referee's own, each mob of numbered copies, and the dead."""
    living = [character for character in view.state.characters if not character.death]
    copies: defaultdict[str, list[int]] = defaultdict(list)
    for character in living:
        if numbered := re.fullmatch(r"(.+) [0-9]+", character.name):
            copies[numbered[1]].append(character.id)
    mobs = [("mob", stem, tuple(ids)) for stem, ids in copies.items() if len(ids) >= _SMALLEST_MOB]
    in_mobs = {id for _, _, ids in mobs for id in ids}
    groups = (
        ("cards", "Party", tuple(c.id for c in living if not c.referee and c.id not in in_mobs)),
        ("cards", "Referee's", tuple(c.id for c in living if c.referee and c.id not in in_mobs)),
        *mobs,
        ("memorial", "Memorial", tuple(c.id for c in view.state.characters if c.death)),
    )
    return tuple(group for group in groups if group[2])


def _roster(view: View, at_phones: frozenset[int]) -> Tiles:
    groups = _groups(view)
    cards = {
        f"card-{id}": _drawn(_REFEREE, "card", view.sheets[id], kind, view.by_id[id].visible, id in at_phones)
        for kind, _, ids in groups
        for id in ids
    }
    return Tiles(groups, cards, lambda: macro(_REFEREE, "roster")(groups, cards))


def _log_entry(command: Command) -> Markup:
    lines = command.lines
    return _drawn(
        _REFEREE,
        "entry",
        command.revision,
        command.title,
        command.standing,
        lines[:_LINES_OF_AN_ENTRY],
        len(command.events),
    )


@lru_cache(maxsize=1)
def referee_regions(view: View, at_phones: frozenset[int]) -> Regions:
    head = view.state.head
    latest = view.log[0].lines[:8] if view.log and view.log[0].revision == head.revision else ()
    return {
        "clock": Markup.escape(clock_face(head.clock)),
        "steps": macro(_REFEREE, "steps")(view.to_undo, view.to_redo, head.revision, view.question),
        "dice": _drawn(_REFEREE, "dice", view.links.real_dice),
        "roster": _roster(view, at_phones),
        "question": macro("question.html", "question")(
            view.question, True, view.question and view.question.character in at_phones
        ),
        "log": Markup().join(map(_log_entry, view.log)) or _drawn(_REFEREE, "empty_log"),
        "announcer": _announcement(latest or (Line(f"Undo now takes back: {view.to_undo or 'nothing'}."),)),
    }


def _announcement(lines: tuple[Line, ...]) -> Markup:
    return Markup.escape(" ".join(line.text for line in lines))


@lru_cache(maxsize=1)
def _company_rows(company: tuple[Glimpse, ...]) -> dict[str, Markup]:
    return {
        f"other-{place}": _drawn(_PLAYER, "other", place, glimpse) for place, glimpse in enumerate(company)
    }


def _others(seen: PlayerView) -> Tiles:
    rows = dict(_company_rows(seen.company))
    rows.pop(f"other-{seen.own_place}", None)
    return Tiles((len(rows), seen.own_place), rows, lambda: macro(_PLAYER, "others")(rows.values()))


def player_regions(seen: PlayerView) -> Regions:
    question = macro("question.html", "question")(seen.question, False, False) if seen.question else Markup()
    return {
        "clock": Markup.escape(seen.clock),
        "question": question,
        "own": _drawn(_PLAYER, "own", seen.sheet),
        "others": _others(seen),
        "events": Markup().join(_drawn("parts.html", "lines", lines) for lines in seen.events),
        "announcer": _announcement(seen.events[0][-3:] if seen.events else ()),
    }
