"""The public library: all that the terminal does, returning the documents that `--json` prints."""

from sickbay.core.errors import SickbayError
from sickbay.library.campaign import Campaign, QuestionOpen
from sickbay.library.options import Options

__all__ = ["Campaign", "Options", "QuestionOpen", "SickbayError"]
