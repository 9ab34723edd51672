"""Fights are played in batches, each with its own seed, so that it is all one which core plays which."""

from typing import NamedTuple

from msgspec import Struct

from sickbay.core.character import Character
from sickbay.core.errors import SickbayError
from sickbay.core.fields import Values
from sickbay.core.game import Game
from sickbay.core.stopping import Unwanted
from sickbay.forecast.fight import Ending, Fight, Setup

# A batch goes by work and not by fights, so that it takes about as long whatever the fight is like.
_TURNS_IN_A_BATCH = 5_000
_MOST_WORK_IN_A_BATCH = 200_000  # events and dice, which only outlandish turns come to
READY = b"Sickbay's worker is ready\n"  # what comes before it is only noise from Python's starting

Played = list[Ending] | SickbayError  # a refusal counts only if its batch turns out to be needed


class Batch(NamedTuple):
    setup: int
    number: int


class Job(Struct, frozen=True):
    """All that another process needs to play any batch."""

    game_type: type[Game[Character]]
    house: Values
    setups: tuple[Setup, ...]
    seed: int

    def play(self, game: Game[Character], batch: Batch) -> Played:
        setup, endings, turns, work = self.setups[batch.setup], [], 0, 0
        fight = Fight(game, setup, f"{self.seed} {len(setup.fighters)} {batch.number}")
        try:
            while turns < _TURNS_IN_A_BATCH and work < _MOST_WORK_IN_A_BATCH:
                endings.append(ending := fight.played())
                turns += (ending.units + 1) * len(setup.fighters)
                work += fight.work
        except Unwanted:
            raise
        except SickbayError as refusal:
            return refusal
        return endings
