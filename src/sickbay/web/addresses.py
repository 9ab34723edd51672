"""Where the table can be reached, and so what its links are."""

from urllib.parse import urlsplit

from msgspec import Struct

from sickbay.core.errors import Malformed
from sickbay.core.words import quoted
from sickbay.web.network import is_ours, lan_addresses

USUAL_PORT = 8642
_OWN_PORTS = {"http": 80, "https": 443}


class Addresses(Struct, frozen=True):
    port: int
    lan: bool = False
    url: str | None = None  # of the referee's own proxy or tunnel, with no slash at its end
    links_changed: str = ""  # a warning, if the players' links are not those that they had last time

    @property
    def own(self) -> str:
        return f"http://127.0.0.1:{self.port}"

    def for_players(self) -> list[str]:
        """Each way in that the players might take, the likeliest first."""
        nearby = [f"http://{address}:{self.port}" for address in lan_addresses()] if self.lan else []
        return [self.url, *nearby] if self.url else nearby

    def answers_to(self, name: str) -> bool:
        return is_ours(name, lan=self.lan) or bool(self.url and name == urlsplit(self.url).hostname)

    def is_own_page(self, origin: str, host: str) -> bool:
        """A proxy may pass on its own name in Host, or put ours there."""
        proxy = urlsplit(self.url or "")
        return origin == f"http://{host}" or bool(self.url and origin == f"{proxy.scheme}://{proxy.netloc}")


def read_url(text: str) -> str:
    """As a browser would write it in an Origin, followed by any path."""
    try:
        url = urlsplit(text.strip())
        name, port = (url.hostname or "").encode("idna").decode(), url.port
    except ValueError:
        name = ""
    if (
        not name
        or url.scheme not in _OWN_PORTS
        or url.query
        or url.fragment
        or url.username
        or " " in text.strip()
    ):
        raise Malformed(
            f"{quoted(text)} is not an address for --url. Give one like https://table.example.org."
        )
    host = f"[{name}]" if ":" in name else name
    netloc = host if port in (None, _OWN_PORTS[url.scheme]) else f"{host}:{port}"
    return f"{url.scheme}://{netloc}{url.path.rstrip('/')}"
