"""What a campaign has besides its roster: the turn order, its own effects and weapons, and its bestiary.

Each is a piece of JSON under a key, so that the history stores and undoes them all alike.
"""

from collections.abc import Mapping
from typing import TypeVar

from msgspec import Raw, json

from sickbay.core import limits
from sickbay.core.character import C, Character
from sickbay.core.errors import OverLimit
from sickbay.core.words import name_key
from sickbay.mechanics.catalogue import Entry, slug
from sickbay.mechanics.gear_keys import GearKind
from sickbay.mechanics.turns import Order

T = TypeVar("T")
Stored = Mapping[str, Raw]
ABSENT = Raw(b"null")
ORDER, CREATURE = "order", "creature"


def order_in(stored: Stored) -> Order | None:
    return json.decode(stored.get(ORDER, ABSENT), type=Order | None)


def with_changes(stored: Stored, changes: Stored) -> Stored:
    return (
        {key: value for key, value in {**stored, **changes}.items() if value != ABSENT} if changes else stored
    )


class Extras:
    __slots__ = ("_stored", "changes", "has_used_the_order")

    def __init__(self, stored: Stored) -> None:
        self._stored = stored
        self.changes: dict[str, Raw] = {}
        self.has_used_the_order = False

    @property
    def order(self) -> Order | None:
        self.has_used_the_order = True
        return self.glance_at_the_order()

    @order.setter
    def order(self, order: Order | None) -> None:
        self._put(ORDER, order)

    def glance_at_the_order(self) -> Order | None:
        """For a command that may go on waiting while the turns pass."""
        return order_in(self.changes if ORDER in self.changes else self._stored)

    def entries(self, kind: GearKind) -> dict[str, Entry]:
        return self._every(kind, Entry)

    def keep_entry(self, kind: GearKind, entry: Entry) -> None:
        self._require_room(kind, [slug(entry.name)])
        self._put(f"{kind} {slug(entry.name)}", entry)

    def drop_entry(self, kind: GearKind, entry: Entry) -> None:
        self._put(f"{kind} {slug(entry.name)}", None)

    def creatures(self, kind: type[C]) -> list[C]:
        """In the order of their names. None of them has an id."""
        return [creature for _, creature in sorted(self._every(CREATURE, kind).items())]

    def keep_creatures(self, creatures: list[C]) -> None:
        self._require_room(CREATURE, [name_key(creature.name) for creature in creatures])
        for creature in creatures:
            self._put(f"{CREATURE} {name_key(creature.name)}", creature)

    def drop_creature(self, creature: Character) -> None:
        self._put(f"{CREATURE} {name_key(creature.name)}", None)

    def _put(self, key: str, value: object) -> None:
        self.changes[key] = Raw(json.encode(value))
        if self.changes[key] == self._stored.get(key, ABSENT):
            del self.changes[key]

    def _under(self, heading: str) -> Stored:
        everything = with_changes(self._stored, self.changes).items()
        return {key.partition(" ")[2]: value for key, value in everything if key.startswith(f"{heading} ")}

    def _every(self, heading: str, kind: type[T]) -> dict[str, T]:
        return {name: json.decode(value, type=kind) for name, value in self._under(heading).items()}

    def _require_room(self, heading: str, names: list[str]) -> None:
        if len({*self._under(heading), *names}) > limits.KEPT_ENTRIES:
            raise OverLimit(f"A campaign keeps at most {limits.KEPT_ENTRIES:,} {heading}s of its own.")
