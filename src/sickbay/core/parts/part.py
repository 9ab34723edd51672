"""What every part of a game has."""

from abc import ABC
from typing import TYPE_CHECKING, ClassVar, Generic

from sickbay.core.asking import Labels
from sickbay.core.character import C

if TYPE_CHECKING:
    from sickbay.core.game import Game


class Part(ABC, Generic[C]):
    labels: ClassVar[Labels] = Labels()  # those that it brings, besides the game's

    def __init__(self, game: "Game[C]") -> None:
        self.game = game
