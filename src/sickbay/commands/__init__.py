"""The commands that every game has. A game lists its own in `Game.commands`."""

from sickbay.commands.attacking import Attack
from sickbay.commands.bestiary import Bestiary
from sickbay.commands.bookkeeping import Add, House, Remove, Set
from sickbay.commands.catalogues import Effects, KeepEffect, KeepWeapon, Weapons
from sickbay.commands.clock import Age, EndScene, Rest, SetClock, Wait
from sickbay.commands.creatures import KeepCreature
from sickbay.commands.declaration import Command
from sickbay.commands.forecasting import MakeForecast
from sickbay.commands.gear import Apply, Arm, Clear, Disarm
from sickbay.commands.odds import OddsAttack, OddsHit, OddsLifespan, OddsScrap, OddsWait
from sickbay.commands.reloading import Reload
from sickbay.commands.rolling import RollDice
from sickbay.commands.turns import Hold, Initiative, Leave, Next
from sickbay.commands.wounding import Drain, Heal, Hit, SavingRoll, Treat

COMMANDS: tuple[type[Command], ...] = (
    *(House, Add, Set, Remove),
    *(Hit, Heal, Treat, Drain),
    *(OddsHit, OddsWait, OddsScrap, OddsLifespan, OddsAttack),
    *(Wait, Rest, EndScene, Age, SetClock),
    *(Apply, Clear, Effects, KeepEffect, SavingRoll),
    *(Arm, Disarm, Weapons, KeepWeapon, Attack, Reload),
    *(Initiative, Next, Hold, Leave, RollDice, Bestiary, KeepCreature, MakeForecast),
)
SHARED = {command.called: command for command in COMMANDS}
