"""The web table's links and its dice switch. They outlast a restart, but are not history or exported."""

from collections.abc import Callable
from secrets import token_urlsafe

from msgspec import Struct

from sickbay.campaign.door import Door


class Seating(Struct, frozen=True):
    referee: str = ""
    players: dict[int, str] = {}  # the secret of each character's link
    real_dice: bool = False


def new_secret() -> str:
    return token_urlsafe(16)


def read_seating(door: Door) -> Seating:
    with door.database.transaction():
        return door.store.aside("seating", Seating) or Seating()


def change_seating(door: Door, change: Callable[[Seating], Seating]) -> None:
    with door.database.transaction(write=True):
        door.store.put_aside("seating", change(read_seating(door)))
