"""The web table's links and its dice switch. They outlast a restart, but are not history or exported."""

from collections.abc import Callable, Mapping
from secrets import token_urlsafe

from msgspec import Struct
from msgspec.structs import replace

from sickbay.campaign.engine import Engine
from sickbay.core.character import Character
from sickbay.core.words import listed, name_key

LINKS = "links"
Everyone = Mapping[int, Character]


class Links(Struct, frozen=True):
    referee: str = ""
    players: dict[int, str] = {}  # the secret of each character's link
    real_dice: bool = False
    players_act: bool = False  # each takes her own turn, from her phone
    referee_chooses: bool = False  # for any player who is not at a phone, in place of the computer
    port: int = 0  # on which the links were last given out
    revoked: frozenset[str] = frozenset()  # secrets that an older copy of the campaign must not bring back
    edition: str = ""  # new whenever the file's history is replaced, after which an id may be someone else's

    def seated(self, everyone: Everyone) -> dict[int, str]:
        """Those that work: a character who has left, or become the referee's, has none."""
        return {
            id: secret for id, secret in self.players.items() if id in everyone and not everyone[id].referee
        }


def new_secret() -> str:
    return token_urlsafe(16)


def read_links(engine: Engine) -> Links:
    with engine.reading() as store:
        return store.aside(LINKS, Links) or Links()


def change_links(engine: Engine, change: Callable[[Links], Links]) -> None:
    with engine.writing() as store:
        store.put_aside(LINKS, change(read_links(engine)))


def carried_over(held: Links, holders: Everyone, found: Links, everyone: Everyone) -> Links:
    """For a file that takes a campaign's place. A link that is held stays good if her character is in it.

    Any other must end, or it would show whoever next gets that id.
    """

    def is_hers(id: int) -> bool:
        return id in holders and id in everyone and name_key(holders[id].name) == name_key(everyone[id].name)

    revoked = held.revoked | found.revoked
    players = found.players | {id: secret for id, secret in held.players.items() if is_hers(id)}
    return replace(
        held if held.referee else found,
        players={id: secret for id, secret in players.items() if secret not in revoked},
        revoked=revoked,
        edition=found.edition,
    )


def ended(held: Links, holders: Everyone, links: Links, everyone: Everyone) -> tuple[str, ...]:
    """The names of those whose links worked, and do not any more."""
    working = links.seated(everyone).values()
    return tuple(holders[id].name for id, secret in held.seated(holders).items() if secret not in working)


def warnings_of_ended(names: tuple[str, ...]) -> list[str]:
    if not names:
        return []
    told = f"{names[0]}'s link has" if len(names) == 1 else f"The links of {listed(names)} have"
    return [f"{told} ended. Anyone who needs a new one can scan it under Players."]
