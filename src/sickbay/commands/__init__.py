"""The commands that every game has. A game's own are in its folder's commands.py."""

from sickbay.commands.attacking import Attack
from sickbay.commands.bestiary import Bestiary
from sickbay.commands.clock import Age, EndScene, Rest, SetClock, Wait
from sickbay.commands.declaration import Command
from sickbay.commands.editing import Add, House, Remove, Set
from sickbay.commands.fight import Drain, Heal, Hit, SavingRoll, Treat
from sickbay.commands.forecasting import MakeForecast
from sickbay.commands.gear import Apply, Arm, Clear, Disarm, Effects, Weapons
from sickbay.commands.odds import OddsAttack, OddsHit, OddsLifespan, OddsScrap, OddsWait
from sickbay.commands.turns import Initiative, Next

COMMANDS: tuple[type[Command], ...] = (
    *(House, Add, Set, Remove),
    *(Hit, Heal, Treat, Drain),
    *(OddsHit, OddsWait, OddsScrap, OddsLifespan, OddsAttack),
    *(Wait, Rest, EndScene, Age, SetClock),
    *(Apply, Clear, Effects, SavingRoll),
    *(Arm, Disarm, Weapons, Attack, Initiative, Next, Bestiary, MakeForecast),
)
