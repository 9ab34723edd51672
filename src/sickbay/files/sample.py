"""A small party of our own, for trying Sickbay out."""

from importlib.resources import files

from sickbay.campaign.actions import Import
from sickbay.campaign.state import State
from sickbay.files.batch import Batch
from sickbay.files.spreadsheets import read_delimited


def sample_party(state: State) -> Import:
    game_folder = state.head.rules.partition("-")[0]
    text = files("sickbay.files").joinpath("samples", f"{game_folder}.csv").read_text(encoding="utf-8")
    batch = Batch()
    read_delimited("the sample party", text, state.game.fields, batch)
    return Import(tuple(batch.rows))
