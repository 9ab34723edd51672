"""Life and death at the table, for EXP and Hyperlite.

The names in `__all__` are the whole public library. Every module of the package is private.
"""

from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from sickbay.library import Campaign, Options, QuestionOpen, SickbayError

__all__ = ["Campaign", "Options", "QuestionOpen", "SickbayError"]


def __getattr__(name: str) -> Any:
    # On first use, so that the command line does not pay for importing the library.
    if name not in __all__:
        raise AttributeError(f"module 'sickbay' has no attribute {name!r}")
    from sickbay import library

    return getattr(library, name)
