"""The commands that every game has. A game's own are in its folder's commands.py."""

from sickbay.commands.clock import Age, EndScene, Rest, SetClock, Wait
from sickbay.commands.declaration import Command
from sickbay.commands.editing import Add, House, Remove, Set
from sickbay.commands.fight import Drain, Heal, Hit, Treat
from sickbay.commands.odds import OddsHit, OddsLifespan, OddsScrap, OddsWait

COMMANDS: tuple[type[Command], ...] = (
    *(House, Add, Set, Remove),
    *(Hit, Heal, Treat, Drain),
    *(OddsHit, OddsWait, OddsScrap, OddsLifespan),
    *(Wait, Rest, EndScene, Age, SetClock),
)
