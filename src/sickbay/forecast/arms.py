"""What a fighter does about her weapons in a forecast."""

from collections.abc import Sequence
from typing import Any

from sickbay.core.character import Character, side_of
from sickbay.core.game import Game
from sickbay.core.weapon import Terms, Weapon
from sickbay.mechanics.ammunition import Firing, is_counted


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


def within_reach(
    game: Game[Any], fighter: Character, fighters: Sequence[Character], terms: Terms
) -> tuple[Weapon, ...]:
    """She puts aside a weapon that can reach no foe."""
    why, foes = game.attacks.why_out_of_reach, [one for one in fighters if side_of(one) != side_of(fighter)]
    return tuple(one for one in fighter.weapons if not all(why(one, foe, terms) for foe in foes))


def is_armed_in_vain(
    game: Game[Any], fighter: Character, fighters: Sequence[Character], terms: Terms
) -> bool:
    """Whether she has weapons, but could fire none even after a turn to reload."""
    weapons = within_reach(game, fighter, fighters, terms)
    if weapons and is_counted(game):
        arms = Arms(game, weapons)
        return not (arms.for_this_turn() or arms.for_this_turn())
    return bool(fighter.weapons) and not weapons
