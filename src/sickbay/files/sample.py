"""A small party of our own, for trying Sickbay out."""

from sickbay import games
from sickbay.campaign.state import State
from sickbay.commands.importing import Import
from sickbay.core.rows import Batch
from sickbay.files.delimited import read_delimited


def sample_party(state: State) -> Import:
    batch = Batch()
    read_delimited("the sample party", games.sample_party(state.head.rules), state.game.fields, batch)
    return Import(tuple(batch.rows))
