"""The web table's links and its dice switch. They outlast a restart, but are not history or exported."""

from collections.abc import Callable
from secrets import token_urlsafe

from msgspec import Struct

from sickbay.campaign.engine import Engine

LINKS = "links"


class Links(Struct, frozen=True):
    referee: str = ""
    players: dict[int, str] = {}  # the secret of each character's link
    real_dice: bool = False
    port: int = 0  # on which the links were last given out
    revoked: frozenset[str] = frozenset()  # secrets that an older copy of the campaign must not bring back


def new_secret() -> str:
    return token_urlsafe(16)


def read_links(engine: Engine) -> Links:
    with engine.reading() as store:
        return store.aside(LINKS, Links) or Links()


def change_links(engine: Engine, change: Callable[[Links], Links]) -> None:
    with engine.writing() as store:
        store.put_aside(LINKS, change(read_links(engine)))
