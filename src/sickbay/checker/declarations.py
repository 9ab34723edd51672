"""Each part, key and option that a game declares must make some difference."""

from collections.abc import Iterable, Iterator, Mapping
from difflib import get_close_matches
from functools import cache
from itertools import chain
from typing import Any

from sickbay.checker.table import CLUB, Move, Table, attempt, characters, doing, move
from sickbay.commands.attacking import Attack
from sickbay.commands.declaration import ParameterKind, options_in
from sickbay.core.fields import Field
from sickbay.core.game import Game
from sickbay.core.parts.part import Part
from sickbay.mechanics.catalogue import Catalogue
from sickbay.mechanics.sheets import full_sheet

_ROUNDS = 6
_ATTACKS = 5  # in each round, since a key may count only on a good roll
_VALUES = ("yes", "no", "+5", "-5", "+400", "-400", "0", "3", "12", "900")
_FAR = 400
_KINDS = ("strike", "shoot", "area")
Keys = Mapping[str, object]


def faults(table: Table) -> Iterator[str]:
    yield from _misplaced(table.game)
    yield from _idle_parts(table)
    yield from _idle_keys(table)


def _misplaced(game: Game[Any]) -> Iterator[str]:
    used = {type(part) for part in vars(game).values() if isinstance(part, Part)}
    for part in game.parts:
        if part not in used:
            yield f"{part.__name__} is ignored: it is of no kind of part, or another of its kind comes first."
    for own in (type(game), *used):
        ours = [base for base in own.__mro__ if base.__module__.startswith("sickbay.core.")]
        hooks = {name for base in ours for name in (*vars(base), *vars(base).get("__annotations__", ()))}
        for name in (name for name in vars(own) if not name.startswith("_") and name not in hooks):
            if meant := get_close_matches(name, hooks - vars(own).keys(), 1, 0.8):
                yield f"{own.__name__}.{name} is ignored, since it is no hook. Is it meant for {meant[0]}?"


def _idle_parts(table: Table) -> Iterator[str]:
    game = table.game
    if game.drains:
        for attribute in game.drains.attributes:
            if not _changes_someone(table, "drain", attribute=attribute, amount=1):
                yield f"It declares Drains, but draining {attribute} changes nobody."
    if not _changes_someone(table, "hit", amount="4d6"):
        yield "A hit of 4d6 changes nobody."
    yield from _undecided_treatments(table)
    plain = _Skirmish(table)
    if game.non_lethal and not plain.differs(terms={"non_lethal": True}):
        yield "It declares NonLethal, but a non-lethal blow does just what any other does."
    if game.locations and not plain.differs(terms={"locate": True}):
        yield "It declares Locations, but a located blow tells of no place."


def _undecided_treatments(table: Table) -> Iterator[str]:
    for name in table.game.treatments.names if table.game.treatments else ():
        for seed, share in enumerate((0.1, 0.3, 0.5, 0.7, 0.9)):
            campaign = table.party()
            patient, healer, *_ = characters(campaign)
            attempt(campaign, move("hit", who=patient.id, amount=table.damage(patient, share)), seed=seed)
            decreed = move("treat", who=patient.id, treatment=name, by=healer.id, outcome="failure")
            events = (attempt(campaign, decreed, seed=seed) or {}).get("events", ())
            if any(event["roll"]["target"] is not None for event in events if "roll" in event):
                yield f"{name} is rolled for though the referee has decided it. Heed attempt.decreed_success."


def _changes_someone(table: Table, command: str, **values: object) -> bool:
    campaign = table.party()
    before = [table.game.keys.values(one) for one in characters(campaign)]
    for one in characters(campaign):
        attempt(campaign, move(command, who=one.id, **values), seed=0)
    return before != [table.game.keys.values(one) for one in characters(campaign)]


def _idle_keys(table: Table) -> Iterator[str]:
    game, skirmishes = table.game, [_Skirmish(table, kind) for kind in _KINDS]

    def is_idle(place: str, key: str, values: Iterable[object]) -> bool:
        every = chain(skirmishes, [_among_the_others(table, key)], _in_rarer_cases(table, key))
        return not any(one.differs(**{place: {key: value}}) for one in every for value in values)

    for field in (key.field for key in game.effects.own_keys):
        if is_idle("effect", field.key, _values_for(field)):
            yield f"It declares the effects' key {field.key}, but no rule heeds it."
    for field in game.attacks.weapon_fields:
        if field.group and is_idle("weapon", field.key, _values_for(field)):
            yield f"It declares the weapons' key {field.key}, but no rule heeds it."
    for one in Attack.parameters_in(game):
        choices = one.option.choices if one.option else ()
        values = choices or ((True,) if one.kind is ParameterKind.FLAG else (1, 4, 50, 400))
        if is_idle("terms", one.key, values):
            yield f"It declares the option {one.flag} for attacks, but no rule heeds it."


def _among_the_others(table: Table, key: str) -> "_Skirmish":
    """Some keys count only beside another, or against one type of damage."""
    game = table.game
    switches = {one.field.key: "yes" for one in game.effects.own_keys if "yes" in one.field.choices}
    figures = {one.field.key: "3" for one in game.effects.own_keys if one.words and not one.field.choices}
    effect = {"armour": "1", **switches, **figures} if key in game.effects.by_key else {}
    weapon = {one.key: one.example for one in game.attacks.weapon_fields if one.example}
    return _Skirmish(
        table, "shoot", *({one: keys[one] for one in keys if one != key} for keys in (effect, weapon))
    )


def _in_rarer_cases(table: Table, key: str) -> Iterator["_Skirmish"]:
    """And some only against a pool, from far off, or on a weapon of the catalogue."""
    game = table.game
    weapon = {one.key: one.example for one in game.attacks.weapon_fields if one.example and one.key != key}
    yield _Skirmish(table, "shoot", {"absorbs": "3"})
    yield _Skirmish(
        table, "shoot", {}, weapon, {one.key: _FAR for one in options_in(game.attacks.forecast_terms_type)}
    )
    beside = {one.shown_with for one in game.attacks.weapon_fields if one.key == key}
    entries = (dict(entry.parts) for entry in Catalogue(game).entries("weapon"))
    if like_it := next((parts for parts in entries if beside & parts.keys()), None):
        yield _Skirmish(table, "shoot", weapon=like_it)


def _values_for(field: Field) -> tuple[str, ...]:
    return field.choices or (*filter(None, (field.example,)), *_VALUES)


class _Skirmish:
    """The same seeded commands, with and without one key. All that they tell is compared."""

    def __init__(
        self,
        table: Table,
        kind: str = "strike",
        effect: Keys | None = None,
        weapon: Keys | None = None,
        terms: Keys | None = None,
    ) -> None:
        self._table, self._kind, self._effect, self._weapon = table, kind, effect or {}, weapon or {}
        self._terms = terms or {}
        self._plain = cache(lambda: list(self._told({}, {}, {})))

    def differs(
        self, effect: Keys | None = None, weapon: Keys | None = None, terms: Keys | None = None
    ) -> bool:
        """A command that is refused for the key's sake makes no difference."""
        pairs = zip(self._told(effect or {}, weapon or {}, terms or {}), self._plain(), strict=False)
        for told, plain in pairs:
            if told is None and plain is not None:
                return False
            if told != plain:
                return True
        return False

    def _told(self, effect: Keys, weapon: Keys, terms: Keys) -> Iterator[object]:
        table = self._table
        for number in range(_ROUNDS):
            campaign = table.party()
            everyone = characters(campaign)
            one, other = everyone[number % len(everyone)], everyone[(number + 1) % len(everyone)]
            club = {"damage": table.damage(other, 0.5), "kind": self._kind, **self._weapon, **weapon}
            for gear in (
                move("apply", who=(one.id, other.id), effect="trial charm", parts={**self._effect, **effect}),
                move("arm", who=one.id, weapon=CLUB, parts=club),
            ):
                yield attempt(campaign, gear, seed=0) and "given"
            with doing("A sheet"):
                sheet = full_sheet(table.game, characters(campaign)[number % len(everyone)], 0)
            yield sheet.attributes, sheet.bars, sheet.attack_table, sheet.status
            for seed, step in enumerate(
                self._steps(one.id, other.id, str(club["damage"]), terms), 100 * number
            ):
                done = attempt(campaign, step, seed=seed)
                yield done and [(event["text"], event.get("roll")) for event in done["events"]]

    def _steps(self, one: int, other: int, damage: str, terms: Keys) -> Iterator[Move]:
        game = self._table.game
        for _ in range(_ATTACKS):
            yield move("attack", who=one, at=other, **{**self._terms, **terms})
            yield move("heal", who=other, amount=1000)
        yield move("initiative")
        yield move("hit", who=one, amount=f"{damage}+3")
        for kind in game.wounds.types if self._effect else ():
            yield move("hit", who=other, amount=2, type=kind)
        for attribute in game.saves.attributes if game.saves else ():
            yield move("save", who=one, save=f"{attribute}:8")
        for treatment in game.treatments.names if game.treatments else ():
            yield move("treat", who=one, treatment=treatment, by=other)
        yield move("rest", duration="3w")
