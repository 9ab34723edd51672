"""Everything that can be done to a campaign. An action is plain data, so a stopped one can be stored."""

from sickbay.campaign.actions.base import Action
from sickbay.campaign.actions.clock import Age, EndScene, Wait
from sickbay.campaign.actions.editing import Add, House, Remove, Set
from sickbay.campaign.actions.fight import Decay, Drain, Heal, Hit, Locate, Shot, Treat
from sickbay.campaign.actions.importing import Import

AnyAction = (
    Add | Set | Remove | House | Import | Hit | Heal | Treat | Drain | Locate | Decay | Wait | EndScene | Age
)

__all__ = [
    "Action", "Add", "Age", "AnyAction", "Decay", "Drain", "EndScene", "Heal", "Hit", "House", "Import",
    "Locate", "Remove", "Set", "Shot", "Treat", "Wait",
]  # fmt: skip
