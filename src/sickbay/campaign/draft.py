"""The working copy that an action changes. Nothing is kept until the door commits it."""

from collections.abc import Callable, Sequence
from typing import Any

from sickbay.campaign.roster import Ref, Roster
from sickbay.core import limits
from sickbay.core.character import Character
from sickbay.core.context import Context
from sickbay.core.errors import Conflict, Illegal, Malformed, OverLimit
from sickbay.core.game import Game
from sickbay.core.words import listed

Progress = Callable[[], None]  # called once for each row


class Draft:
    def __init__(
        self, game: Game[Any], roster: Roster, last_id: int, context: Context, *, exact: bool
    ) -> None:
        self.game = game
        self.roster = roster
        self.last_id = last_id
        self.context = context
        self.title = ""
        self.report: Any = None  # what the action has to show besides its events
        self.progress: Progress | None = None
        self.involved: set[int] = set()
        self.resolved: dict[str, tuple[int, ...]] = {}  # so a name means the same when an action resumes
        self._exact = exact

    def find(self, ref: Ref) -> Any:
        if repr(ref) not in self.resolved:
            self.resolved[repr(ref)] = (self.roster.find(ref, exact=self._exact).id,)
        return self._involve(self.resolved[repr(ref)])[0]

    def living(self, ref: Ref) -> Any:
        return alive(self.find(ref))

    def group(self, refs: Sequence[Ref]) -> list[Any]:
        if not refs:
            raise Malformed("Nobody is named. Pick at least one character.")
        found: dict[int, Any] = {}
        for ref in refs:
            if repr(ref) not in self.resolved:
                self.resolved[repr(ref)] = tuple(c.id for c in self.roster.find_group(ref, exact=self._exact))
            for character in self._involve(self.resolved[repr(ref)]):
                if character.id in found:
                    raise Malformed(f"{character.name} is named twice. Name each once.")
                found[character.id] = character
        return list(found.values())

    def targets(self, refs: Sequence[Ref]) -> list[Any]:
        return [alive(character) for character in self.group(refs)]

    def everyone(self) -> list[Any]:
        return self._involve(tuple(self.roster.by_id))

    def _involve(self, ids: tuple[int, ...]) -> list[Any]:
        self.involved.update(ids)
        return [self.roster.by_id[id] for id in ids]

    def require_free(self, name: str, but_for: int | None = None) -> None:
        taken = self.roster.named(name)
        if taken and taken.id != but_for:
            raise Conflict(
                f"{taken.name} is already on the roster. Pick another name, or change her with set."
            )

    def newcomer(self, name: str, *, referee: bool) -> Character:
        self.require_free(name)
        if len(self.roster.by_id) >= limits.ROSTER:
            raise OverLimit(f"A roster holds at most {limits.ROSTER:,} characters. Remove some first.")
        self.last_id += 1
        return Character(
            id=self.last_id, name=name, referee=referee, visible="hidden" if referee else "status"
        )


def alive(character: Any) -> Any:
    if character.death:
        raise Illegal(f"{character.name} is dead. Only undo or set brings back the dead.")
    return character


def names_of(characters: Sequence[Character]) -> str:
    names = [character.name for character in characters]
    return listed(names if len(names) < 5 else [*names[:2], f"{len(names) - 2:,} others"])
