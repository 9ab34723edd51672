"""A small party of our own, and a few foes for the bestiary, for trying Sickbay out."""

from sickbay import games
from sickbay.campaign.state import State
from sickbay.commands.extras import Extras
from sickbay.commands.importing import Import
from sickbay.core.rows import Batch, Row
from sickbay.core.words import name_key
from sickbay.files.delimited import read_delimited


def sample_party(state: State) -> Import:
    """A creature of the referee's own keeps its place against a sample of the same name."""
    party, foes = games.sample_party(state.game), games.sample_foes(state.game)
    taken = {name_key(one.name) for one in Extras(state.extras).creatures(state.game.character_type)}
    creatures = (row for row in _rows(foes, state) if name_key(row.cells["name"]) not in taken)
    return Import(tuple(_rows(party, state)), creatures=tuple(creatures))


def _rows(text: str, state: State) -> list[Row]:
    batch = Batch()
    read_delimited("the sample", text, state.game.fields, batch)
    return batch.rows
