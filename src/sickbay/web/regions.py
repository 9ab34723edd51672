"""The live regions of the referee's screen and of a player's phone."""

from collections import defaultdict
from collections.abc import Collection, Hashable
from functools import lru_cache

from markupsafe import Markup

from sickbay.campaign import own_turn, players
from sickbay.campaign.records import Excerpt, Line, PastCommand
from sickbay.campaign.state import State
from sickbay.commands.turns import with_her_mob
from sickbay.core.durations import clock_face
from sickbay.mechanics.attacks import Attacked, can_act
from sickbay.mechanics.secrets import as_known
from sickbay.mechanics.turns import Order, mob_of
from sickbay.web import lineup
from sickbay.web.live import Regions, Tiles
from sickbay.web.table import Table
from sickbay.web.templating import macro
from sickbay.web.view import View, bodies_of

_REFEREE, _PLAYER, _QUESTIONS = "referee/regions.html", "player/regions.html", "questions.html"
_FIGHT = "referee/fight.html"
_SMALLEST_MOB = 2
_MOST_LINES_OF_AN_ATTACK, _LINES_ANNOUNCED = 10, 8
_WORKING = "Working on a long command…"
Group = tuple[str, str, tuple[int, ...]]  # kind, title, ids


class _Drawings:
    """Most of a page is as it was a moment ago. This keeps the last drawing of each of its many parts."""

    def __init__(self, template: str, name: str) -> None:
        self._template, self._name = template, name
        self._last: dict[str, tuple[tuple[object, ...], Markup]] = {}

    def draw(self, parts: dict[str, tuple[object, ...]]) -> dict[str, Markup]:
        last, draw = self._last, macro(self._template, self._name)
        self._last = {
            id: kept if (kept := last.get(id)) and kept[0] == given else (given, draw(*given))
            for id, given in parts.items()
        }
        return {id: drawing for id, (_, drawing) in self._last.items()}


_cards, _others = _Drawings(_REFEREE, "card"), _Drawings(_PLAYER, "other")


@lru_cache(maxsize=256)
def _drawn(template: str, name: str, *arguments: Hashable) -> Markup:
    return macro(template, name)(*arguments)


def _groups(view: View) -> tuple[Group, ...]:
    """The party, the referee's own, each of her mobs of numbered copies, and the dead."""
    living = [character for character in view.state.characters if not character.death]
    copies: defaultdict[str, list[int]] = defaultdict(list)
    for character in living:
        if mob := mob_of(character):
            copies[mob].append(character.id)
    mobs = [("mob", stem, tuple(ids)) for stem, ids in copies.items() if len(ids) >= _SMALLEST_MOB]
    in_mobs = {id for _, _, ids in mobs for id in ids}
    groups = (
        ("cards", "Party", tuple(c.id for c in living if not c.referee)),
        ("cards", "Referee's", tuple(c.id for c in living if c.referee and c.id not in in_mobs)),
        *mobs,
        ("memorial", "Memorial", tuple(c.id for c in view.state.characters if c.death)),
    )
    return tuple(group for group in groups if group[2])


def _roster(view: View, at_phones: frozenset[int], in_turn: Collection[int]) -> Tiles:
    groups, everyone, sheets = _groups(view), view.by_id, view.sheets
    asked = {question.character for question in view.open.questions}
    cards = _cards.draw(
        {
            f"card-{id}": (sheets[id], everyone[id], kind, id in at_phones, id in asked, id in in_turn)
            for kind, _, ids in groups
            for id in ids
        }
    )
    return Tiles(groups, cards, lambda: macro(_REFEREE, "roster")(groups, cards))


def turns(view: View) -> Markup:
    if not (order := view.state.order):
        return Markup()
    outside = {sheet.id for sheet in view.living}.difference(order.ids)
    unit, slots = f"{view.state.game.beat} {order.unit}", lineup.slots(view, order)
    is_able = order.turn and can_act(view.state.game, view.by_id[order.turn])
    has_mates = bool(with_her_mob(order, view.by_id.__getitem__)[1:])
    may_hold = bool(is_able) and order.turn not in order.have_held
    return _drawn(_FIGHT, "turns", unit, slots, len(outside), lineup.turn_mark(order), has_mates, may_hold)


def _attackers(view: View, order: Order | None, in_turn: lineup.Attackers | None) -> Markup:
    """Nothing until there is a turn order or a weapon, and the page then shows nothing of attacks."""
    if not order and not any(one.weapons and not one.death for one in view.state.characters):
        return Markup()
    others = _options(lineup.able_to_attack(view))
    return macro(_FIGHT, "attackers")(lineup.turn_mark(order), order and order.turn, in_turn, others)


@lru_cache(maxsize=1)
def _options(attackers: tuple[lineup.Attackers, ...]) -> Markup:
    return Markup().join(_drawn(_FIGHT, "option", one) for one in attackers)


def steps(view: View) -> Markup:
    waiting = view.open.waiting[-1] if view.open.waiting else None
    return macro(_REFEREE, "steps")(view.to_undo, view.to_redo, view.state.head.revision, waiting)


def referee_regions(table: Table) -> Regions:
    status = Markup.escape(table.trouble or (_WORKING if table.is_slow else ""))
    view = table.current
    title = Markup.escape(
        f"{'Waiting · ' if view.open.waiting else ''}{table.name} · Sickbay: {view.state.game.title}"
    )
    return _referee_regions(view, frozenset(+table.phones)) | {"status": status, "title": title}


@lru_cache(maxsize=1)
def _referee_regions(view: View, at_phones: frozenset[int]) -> Regions:
    head, game, order = view.state.head, view.state.game, view.state.order
    in_turn = lineup.in_turn(view, order)
    newest = view.log[0].command if view.log else None
    latest = _briefly(_at_a_glance(newest)) if newest and newest.revision == head.revision else ()
    landed = view.open.landed
    typed = list(landed.run.typed()) if landed and landed.revision == head.revision else []
    told = latest or (Line(f"Undo now takes back: {view.to_undo or 'nothing'}."),)
    return {
        "version": Markup(view.version),
        "clock": Markup.escape(clock_face(head.clock)),
        "steps": steps(view),
        "dice": _drawn(_REFEREE, "dice", view.links.real_dice),
        "turns": turns(view),
        "attackers": _attackers(view, order, in_turn),
        "roster": _roster(view, at_phones, frozenset(in_turn.ids if in_turn else ())),
        "question": macro(_QUESTIONS, "for_referee")(view.open.waiting, typed, at_phones, bodies_of(game)),
        "log": Markup().join(map(_entry, view.log)) or _drawn(_REFEREE, "no_log"),
        "announcer": _announcement(told),
        "last-told": _announcement(_upshot(told)) if order else Markup(),
    }


def _at_a_glance(command: PastCommand) -> tuple[Line, ...]:
    """The many rolls of one attack would push its result out of sight."""
    lines = command.lines
    if len(lines) > _MOST_LINES_OF_AN_ATTACK and any(one.type == Attacked.type for one in command.events):
        return _upshot(lines)
    return lines


def _briefly(lines: tuple[Line, ...]) -> tuple[Line, ...]:
    """The first few, and the last grave ones, so that nobody is left dying who has died."""
    grave = [line for line in lines[_LINES_ANNOUNCED:] if line.tone == "grave"]
    return (*lines[:_LINES_ANNOUNCED], *grave[-_LINES_ANNOUNCED:])


def _upshot(lines: tuple[Line, ...]) -> tuple[Line, ...]:
    """Without the rolls, unless they are all that tells what came of it, as with a miss."""
    if all(line.tone in ("plain", "roll") for line in lines):
        return lines
    return tuple(line for line in lines if line.tone != "roll")


@lru_cache(maxsize=64)
def _entry(excerpt: Excerpt) -> Markup:
    return macro(_REFEREE, "entry")(excerpt, _at_a_glance(excerpt.command))


def _announcement(lines: tuple[Line, ...]) -> Markup:
    return Markup.escape(" ".join(line.text for line in lines))


@lru_cache(maxsize=1)
def _company(view: View) -> tuple[dict[str, Markup], dict[int, str]]:
    """The same rows for every player, and whose each is.

    They go by place, since ids would count the hidden.
    """
    seen = [(id, glimpse) for id, glimpse in view.glimpses.items() if glimpse]
    rows = _others.draw({f"other-{place}": (place, glimpse) for place, (_, glimpse) in enumerate(seen)})
    return rows, {id: f"other-{place}" for place, (id, _) in enumerate(seen)}


@lru_cache(maxsize=4)
def _players_order(state: State, turns: players.Turns) -> Markup:
    return _drawn(_PLAYER, "order", lineup.players_slots(state, turns))


def players_version(view: View, id: int) -> str:
    return " ".join(str(question.id) for question in players.her_questions(view.open, id))


def player_regions(table: Table, id: int) -> Regions:
    view = table.current
    state, known, log = view.state, as_known(view.state.game, view.by_id[id]), view.players_logs[id]
    sheet = players.players_sheet(state.game, known, state.head.clock)
    questions, pauses = players.her_questions(view.open, id), players.her_pauses(view.open, state, id)
    typed = players.to_take_back(view.open, state.head.revision, id)
    company, row_of = _company(view)
    rows = company.copy()
    rows.pop(row_of.get(id, ""), None)
    lines = tuple(tuple(record.line for record in records) for records in log.commands)
    seen = players.turns_seen_by(id, state)
    has_turn = bool(seen and seen.turn == sheet.name)
    choices = own_turn.choices_of(id, state) if view.links.players_act and not view.open.waiting else None
    in_hand = str(sheet.weapons[0]) if has_turn and sheet.weapons else ""
    call = "Your turn to answer · " if questions else "Your turn · " if has_turn else ""
    return {
        "version": Markup(players_version(view, id)),
        # Her odds depend on these. The hash of text differs in each process, so it tells her nothing.
        "house": Markup(hash((repr(state.head.house), known.effects))),
        "status": Markup(_WORKING if table.is_slow else ""),
        "title": Markup.escape(f"{call}{sheet.name}: Sickbay"),
        "clock": Markup.escape(clock_face(state.head.clock)),
        "question": macro(_QUESTIONS, "for_player")(questions, pauses, typed, bodies_of(state.game))
        if questions or pauses or typed
        else Markup(),
        "turns": _drawn(_PLAYER, "turns", seen.turn, has_turn, in_hand, _players_order(state, seen), choices)
        if seen
        else Markup(),
        "own": _drawn(_PLAYER, "own", sheet),
        "others": Tiles((len(rows), row_of.get(id)), rows, lambda: macro(_PLAYER, "others")(rows.values())),
        "events": _drawn(_PLAYER, "latest", lines),
        "announcer": _announcement(lines[0][-3:] if lines else ()),
    }
