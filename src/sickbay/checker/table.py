"""Campaigns of the game that is being checked, and seeded commands for them."""

import json
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory
from typing import Any, NamedTuple

from sickbay import games
from sickbay.commands.declaration import Change, Command, ParameterKind
from sickbay.core.character import Character
from sickbay.core.errors import SickbayError
from sickbay.library.campaign import Campaign
from sickbay.library.options import Document
from sickbay.mechanics.catalogue import Catalogue
from sickbay.mechanics.gear_keys import GearKind

SPANS = ("6s", "1min", "20min", "3h", "2d", "3w")
CLUB = "trial club"
_MOST_DICE = 5
_EFFECTS = (
    {"armour": 2},
    {"absorbs": 4},
    {"times": "1/2"},
    {"damage": "1d6", "for": "20s"},
    {"heal": 1, "every": "1min"},
    {"out": "yes", "for": "1min"},
)


class Broken(Exception):
    """The game has raised something that is no refusal."""


class Move(NamedTuple):
    command: str
    values: dict[str, Any]

    def __str__(self) -> str:
        return f"{self.command}({', '.join(f'{key}={value!r}' for key, value in self.values.items())})"


def move(command: str, **values: Any) -> Move:
    return Move(command, values)


@contextmanager
def doing(what: object) -> Iterator[None]:
    """Refusals pass through. Anything else is told with where it was raised."""
    try:
        yield
    except (SickbayError, Broken):
        raise
    except Exception as fault:
        raise Broken(f"{what} raises {games.explained(fault)}.") from None


def attempt(campaign: Campaign, one: Move, **options: Any) -> Document | None:
    """None if it is refused."""
    try:
        with doing(one):
            declared = games.command(one.command, campaign._engine.state().game)
            return campaign.run(
                one.command, **one.values, **(options if declared and issubclass(declared, Change) else {})
            )
    except SickbayError:
        return None


def characters(campaign: Campaign) -> list[Character]:
    return list(campaign._engine.state().characters)


def stored(campaign: Campaign) -> Document:
    """All that the rules keep, as it is written down."""
    with doing("export"):
        whole = json.loads(campaign.export())
    return {"clock": whole["head"]["clock"], "characters": whole["characters"]}


def take_in(campaign: Campaign, name: str, content: bytes) -> Document:
    with TemporaryDirectory() as folder, doing(f"Importing {name}"):
        (file := Path(folder, name)).write_bytes(content)
        return campaign.import_files(file, seed=0)


class Table:
    def __init__(self, rules: str, seed: int) -> None:
        self.rules, self.game, self.random = rules, games.load(rules), Random(seed)

    def seed(self) -> int:
        return self.random.getrandbits(32)

    def party(self, *only: int) -> Campaign:
        """The game's sample party, or some of them by id. There are at least two, and each has a club."""
        campaign = Campaign.new(self.rules)
        try:
            take_in(campaign, "sample.csv", games.sample_party(self.game).encode())
            with doing("add"):
                campaign.add("Trial Newcomer", seed=0)
        except SickbayError as refusal:
            raise Broken(
                f"Its sample party, or a character with no keys given, is refused: {refusal}"
            ) from None
        for one in characters(campaign):
            if only and one.id not in only:
                campaign.remove(one.id)
            else:
                attempt(
                    campaign, move("arm", who=one.id, weapon=CLUB, parts={"damage": self.damage(one, 0.4)})
                )
        return campaign

    def damage(self, target: Character, share: float) -> str:
        """Six-sided dice, which any game can take, for about that share of her health."""
        with doing("bars"):
            health = sum(bar.maximum - bar.floor for bar in self.game.bars(target))
        dice = max(1, round(health * share / 3.5))
        return f"{dice}d6" if dice <= _MOST_DICE else f"{_MOST_DICE}d6+{round((dice - _MOST_DICE) * 3.5)}"

    def catalogued(self, kind: GearKind) -> list[str]:
        with doing("Its catalogue"):
            return [entry.name for entry in Catalogue(self.game).entries(kind)]

    def moves(self, campaign: Campaign, how_many: int) -> Iterator[Move]:
        """Each is picked for the campaign as it then is, though many will be refused."""
        for _ in range(how_many):
            yield self.random.choice(self._moves_for(*self.random.sample(characters(campaign), 2)))

    def played(self, how_many: int) -> Campaign:
        campaign = self.party()
        for one in self.moves(campaign, how_many):
            attempt(campaign, one, seed=self.seed())
        return campaign

    def _moves_for(self, one: Character, other: Character) -> list[Move]:
        game, pick, who = self.game, self.random.choice, one.id
        blow = self.damage(one, pick((0.1, 0.3, 0.6)))
        moves = [
            *[move("hit", who=who, amount=blow, type=pick(("", "", *game.wounds.types[:4])))] * 3,
            *[move("attack", who=other.id, at=who)] * 3,
            move("heal", who=who, amount="1d6"),
            move("apply", who=who, effect="trial charm", parts=pick(_EFFECTS)),
            move("wait", duration=pick(SPANS[:3])),
            move("rest", duration=pick(SPANS)),
            move("age", who=who, duration="10y"),
            *map(move, ("end-scene", "initiative", "next")),
        ]
        if effects := self.catalogued("effect"):
            moves.append(move("apply", who=who, effect=pick(effects)))
        if weapons := self.catalogued("weapon"):
            moves.append(move("arm", who=who, weapon=pick(weapons)))
        if game.saves:
            moves.append(move("hit", who=who, amount=blow, save=f"{pick(game.saves.attributes)}:8"))
        if game.drains:
            moves.append(move("drain", who=who, attribute=pick(game.drains.attributes), amount="1d6"))
        if game.treatments:
            moves += [move("treat", who=who, treatment=pick(game.treatments.names), by=other.id)] * 2
        if game.non_lethal:
            moves.append(move("hit", who=who, amount=blow, non_lethal=True))
        if game.locations:
            moves.append(move("attack", who=other.id, at=who, locate=True))
        return moves + [move(own.called, **values) for own in game.commands if (values := _naming(own, who))]


def _naming(command: type[Command], who: int) -> dict[str, int]:
    """For a game's own command, if it needs only names."""
    needed = [parameter for parameter in command.parameters() if parameter.required]
    names = (ParameterKind.NAME, ParameterKind.NAMES)
    is_playable = all(parameter.kind in names for parameter in needed)
    return {parameter.key: who for parameter in needed} if is_playable else {}
