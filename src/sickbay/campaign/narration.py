"""A command's events become its records here, and a long wait gets its summary."""

from collections import defaultdict
from collections.abc import Mapping, Sequence

from sickbay.campaign.abridging import checks_in
from sickbay.campaign.records import Line, Record, RollRecord
from sickbay.commands.draft import names_of
from sickbay.core.character import Character
from sickbay.core.durations import YEAR, spoken
from sickbay.core.events import Advised, Died, Entry, Hinted, Rolled, StatusChanged, Warned
from sickbay.core.game import Game
from sickbay.core.words import count, shifts
from sickbay.mechanics.events import Ended, Stopped

_MOST_TOLD_ONE_BY_ONE = 5
_LONG_SKIP = YEAR  # after which the summary has a line for everyone living, even with nothing to tell


def tell(entry: Entry) -> str:
    return entry.event.tell(entry.who.name if entry.who else "")


def record(entry: Entry, *, secret: bool) -> Record:
    event, roll = entry.event, None
    if isinstance(event, Rolled):
        throw, target = event.throw, event.roll.target
        number = target.number if target else None
        roll = RollRecord(
            event.roll.label, str(throw.dice), throw.faces, throw.total, number, throw.natural, event.passed
        )
    other, text = event.mentions, tell(entry)
    players_text = event.tell_player(entry.who.name) if entry.who else None
    if other and entry.who and other.id == entry.who.id:
        other = None
    return Record(
        type=event.type,
        character=entry.who.id if entry.who else None,
        at_seconds=entry.at,
        text=text,
        tone=event.tone,
        roll=roll,
        for_player=event.is_for_players and not secret and not (other and other.visible == "hidden"),
        mentions=other.id if other else None,
        players_text=None if players_text == text else players_text,
    )


def unfolded(entries: Sequence[Entry], folded: Sequence[Sequence[int]]) -> tuple[Line, ...]:
    """All but the rolls that another line sums up."""
    left_out = {place for places in folded for place in places}
    told = (
        entry for at, entry in enumerate(entries) if at not in left_out or isinstance(entry.event, Warned)
    )
    return tuple(Line(tell(entry), entry.event.tone) for entry in told)


def arrivals(entries: Sequence[Entry]) -> tuple[Line, ...]:
    """What is the same for several newcomers is told once, and their rolls are left to the log."""
    alike: defaultdict[Advised, list[Character]] = defaultdict(list)
    for entry in entries:
        if entry.who and isinstance(entry.event, Advised) and not isinstance(entry.event, Warned):
            alike[entry.event].append(entry.who)
    told = (
        Line(event.tell(f"Each of {names_of(who)}" if who[1:] else who[0].name))
        for event, who in alike.items()
    )
    return (*told, *(Line(text, "bad") for text in warnings(entries)))


def warnings(entries: Sequence[Entry]) -> list[str]:
    """One that comes for several characters is given once."""
    alike: defaultdict[Warned, dict[int, Character]] = defaultdict(dict)
    for entry in entries:
        if isinstance(entry.event, Warned):
            alike[entry.event].update({entry.who.id: entry.who} if entry.who else {})
    names = ((event, [*who.values()]) for event, who in alike.items())
    return [event.tell(f"{'Each of ' * bool(who[1:])}{names_of(who)}") for event, who in names]


def summary(
    game: Game[Character],
    entries: Sequence[Entry],
    before: Mapping[int, Character],
    after: Mapping[int, Character],
    began: int,
) -> tuple[Line, ...]:
    """Deaths first, then what is about nobody, then a line or so for each character, then any hints."""
    deaths, general, hints = [], [], dict[Line, None]()
    own: defaultdict[int, list[Entry]] = defaultdict(list)
    for entry in entries:
        if isinstance(entry.event, Hinted):
            hints[Line(tell(entry), "roll")] = None
        elif not entry.who:
            general.append(Line(tell(entry)))
        elif isinstance(entry.event, Died):
            when = f" after {spoken(entry.at - began)}" if entry.at > began else ""
            deaths.append(Line(f"{entry.who.name} is dead{when}: {entry.event.cause}.", "grave"))
        elif not isinstance(entry.event, Advised):
            own[entry.who.id].append(entry)
    lasted = entries[-1].at - began
    each = (line for id, now in after.items() for line in _her_lines(game, own[id], before[id], now, lasted))
    return (*deaths, *general, *each, *hints)


def _her_lines(
    game: Game[Character], entries: list[Entry], before: Character, after: Character, lasted: int
) -> list[Line]:
    if after.death:  # which has been told first, so no earlier status may follow it
        entries = [entry for entry in entries if not isinstance(entry.event, StatusChanged)]
    kinds = {entry.event.type for entry in entries}
    if entries and len(kinds) == len(entries) <= _MOST_TOLD_ONE_BY_ONE:
        return [Line(tell(entry), entry.event.tone) for entry in entries]
    if after.death:
        return []
    parts = [shifts(game.keys.figures(before), game.keys.figures(after))]
    events = [entry.event for entry in entries]
    checks = [one for one in map(checks_in, events) if one[1]]
    parts += dict.fromkeys(f"{one.effect.name} {one.how}" for one in events if isinstance(one, Ended))
    parts += dict.fromkeys(
        f"{one.effect.name} did no damage at times" for one in events if isinstance(one, Stopped)
    )
    if checks:
        passes, rolls = map(sum, zip(*checks, strict=True))
        parts.append(f"passed {passes:,} of {count(rolls, 'roll')}")
    changes = [one for one in events if isinstance(one, StatusChanged)]
    if changes:
        parts.append(f"now {changes[-1].after}")
    text = "; ".join(filter(None, parts))
    if not text and lasted >= _LONG_SKIP:
        text = "in stasis, and unchanged" if after.stasis else "unchanged"
    return [Line(f"{after.name}: {text}.", changes[-1].tone if changes else "plain")] if text else []
