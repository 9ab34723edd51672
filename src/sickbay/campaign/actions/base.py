from typing import ClassVar, Literal

from msgspec import Struct

from sickbay.campaign.draft import Draft

Pairs = tuple[tuple[str, str], ...]


class Action(Struct, frozen=True, tag=str.lower):
    """`run` finds the characters, hands them to the game's rules, and names itself in `draft.title`."""

    always_kept: ClassVar[bool] = True  # else it enters the history only if it changes something
    secret: ClassVar[bool] = False  # no player is asked its rolls or sent its events
    told_as: ClassVar[Literal["events", "passing time", "arrivals", "its result"]] = "events"

    def run(self, draft: Draft) -> None:
        raise NotImplementedError
