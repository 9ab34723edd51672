"""What a fighter does about her ammunition in a forecast."""

from collections.abc import Sequence
from typing import Any

from sickbay.core.game import Game
from sickbay.core.weapon import Weapon
from sickbay.mechanics.ammunition import Firing


class Arms:
    """Her weapons through one fight. The last is in her hand."""

    def __init__(self, game: Game[Any], weapons: Sequence[Weapon]) -> None:
        self._held = [(weapon, Firing(game, weapon)) for weapon in weapons]

    def for_this_turn(self) -> tuple[Weapon, Firing] | None:
        """None if she spends the turn reloading, or has nothing left. Taking up another takes no time."""
        while self._held:
            firing = self._held[-1][1]
            if firing.can_fire:
                firing.is_stopped = False
                return self._held[-1]
            if firing.can_reload:
                firing.reload()
                if firing.can_fire:
                    return None
            self._held.pop()
        return None
