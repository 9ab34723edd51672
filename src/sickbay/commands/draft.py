"""The working copy that a command changes. It holds only what is touched, so its cost follows that."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from functools import cache, cached_property
from typing import Generic, cast

from sickbay.commands.extras import Extras
from sickbay.commands.report import Report
from sickbay.commands.roster import Roster
from sickbay.commands.steps import Step, side_by_side
from sickbay.core import limits
from sickbay.core.character import C, Character, Ref
from sickbay.core.context import Context
from sickbay.core.dice import Dice
from sickbay.core.durations import parse_duration
from sickbay.core.errors import Conflict, Illegal, Malformed, OverLimit
from sickbay.core.events import Warned
from sickbay.core.game import Game
from sickbay.core.words import listed
from sickbay.mechanics import turns
from sickbay.mechanics.catalogue import Catalogue
from sickbay.mechanics.effects import without_effects_if_dead

Progress = Callable[[], None]  # called once for each row


class Draft(Generic[C]):
    def __init__(
        self, game: Game[C], roster: Roster[C], extras: Extras, last_id: int, context: Context, *, exact: bool
    ) -> None:
        self.extras = extras
        self.game = game
        self.roster = self._first_roster = roster  # for its names: `changed` is newer than its characters
        self.last_id = last_id
        self.context = context
        self.changed: dict[int, C | None] = {}  # None for one who has left
        self.title = ""
        self.report: Report | None = None
        self.progress: Progress | None = None
        self.subjects: set[int] = set()  # those whom it may change
        self.consulted: set[int] = set()  # those whose numbers it only reads
        self.bystanders: set[int] = set()  # those who only attack, to whom nothing is done
        self.resolved: dict[str, tuple[int, ...]] = {}  # so a name means the same when the command resumes
        self.cautions: dict[str, None] = {}
        self.folded: list[Sequence[int]] = []  # the events that a summary leaves to the log, by their places
        self.exact = exact
        self.side_by_side: Callable[[Sequence[Step]], None] = side_by_side

    @cached_property
    def catalogue(self) -> Catalogue:
        return Catalogue(cast("Game[Character]", self.game), cache(self.extras.entries))

    @contextmanager
    def folding(self, *, only_if: bool = True) -> Iterator[None]:
        """For many rolls that the next event sums up."""
        first = len(self.context.entries)
        yield
        if only_if:
            self.folded.append(range(first, len(self.context.entries)))

    # Finding characters.

    def find(self, ref: Ref) -> C:
        return self._subjects(self._resolve(ref, self._one))[0]

    def living(self, ref: Ref) -> C:
        return alive(self.find(ref))

    def helper(self, ref: Ref | None) -> C | None:
        """A healer or an attacker, whom the command does not change."""
        if ref is None:
            return None
        id, *_ = self._resolve(ref, self._one)
        self.consulted.add(id)
        return alive(self.latest(id))

    def group(self, refs: Sequence[Ref]) -> list[C]:
        return self._subjects(self._ids(refs))

    def helpers(self, refs: Sequence[Ref]) -> list[C]:
        """A group whom the command does not change."""
        self.consulted.update(ids := self._ids(refs))
        return [alive(self.latest(id)) for id in ids]

    def _ids(self, refs: Sequence[Ref]) -> Iterable[int]:
        if not refs:
            raise Malformed("Nobody is named. Pick at least one character.")
        found: dict[int, None] = {}
        for ref in refs:
            for id in self._resolve(ref, self._several):
                if id in found:
                    raise Malformed(f"{self.latest(id).name} is named twice. Name each once.")
                found[id] = None
        return found

    def targets(self, refs: Sequence[Ref]) -> list[C]:
        return [alive(character) for character in self.group(refs)]

    def dead_or_alive(self, refs: Sequence[Ref]) -> list[C]:
        """Each once, to be read and not changed. A group means its dead too."""
        groups = (self.roster.group(ref) or self._one(ref) for ref in refs)
        ids = dict.fromkeys(one.id for group in groups for one in group)
        self.consulted.update(ids)
        return [self.latest(id) for id in ids]

    def everyone(self) -> list[C]:
        return self._subjects(self.roster.by_id)

    def _one(self, ref: Ref) -> list[C]:
        return [self.roster.find(ref, exact=self.exact)]

    def _several(self, ref: Ref) -> list[C]:
        return self.roster.find_group(ref, exact=self.exact)

    def _resolve(self, ref: Ref, find: Callable[[Ref], list[C]]) -> tuple[int, ...]:
        if repr(ref) not in self.resolved:
            self.resolved[repr(ref)] = tuple(character.id for character in find(ref))
        return self.resolved[repr(ref)]

    def _subjects(self, ids: Iterable[int]) -> list[C]:
        self.subjects.update(ids)
        return [self.latest(id) for id in ids]

    def latest(self, id: int) -> C:
        return self.changed.get(id) or self.roster.find(id, exact=True)

    # Changing them.

    def put(self, character: C) -> None:
        known = self.roster.by_id.get(character.id)
        if not known or known.name != character.name:
            self._own_roster().put(character)
        self.changed[character.id] = without_effects_if_dead(character)

    def remove(self, character: C) -> None:
        self._own_roster().remove(character.id)
        self.changed[character.id] = None

    def _own_roster(self) -> Roster[C]:
        if self.roster is self._first_roster:
            self.roster = self.roster.copy()
        return self.roster

    def require_free(self, name: str, but_for: int | None = None) -> None:
        taken = self.roster.named(name)
        if taken and taken.id != but_for:
            raise Conflict(
                f"{taken.name} is already on the roster. Pick another name, or change her with set.",
                on_page=f"{taken.name} is already on the roster. Pick another name.",
            )

    def newcomer(self, name: str, *, referee: bool) -> Character:
        self.require_free(name)
        if len(self.roster.by_id) >= limits.ROSTER:
            raise OverLimit(f"A roster holds at most {limits.ROSTER:,} characters. Remove some first.")
        self.last_id += 1
        return Character(
            id=self.last_id, name=name, referee=referee, visible="hidden" if referee else "status"
        )

    def note_who_has_acted(self) -> None:
        """Before any effect is applied, since how long it lasts depends on who has had her turn."""
        if order := self.extras.glance_at_the_order():
            self.context.had_their_turn = turns.had_their_turn(order)

    # Reading what was typed.

    def seconds(self, duration: str, if_negative: str, who: Character | None = None) -> int:
        def roll(dice: Dice) -> int:
            self.caution(dice.caution)
            return self.context.roll(who, "duration", dice, "for how long").total

        parsed = parse_duration(duration, if_negative)
        self.caution(parsed.caution)
        return parsed.settled(roll)

    def caution(self, warning: str | None) -> None:
        """That something typed may not mean what was meant. Each is told once."""
        if warning and warning not in self.cautions:
            self.cautions[warning] = None
            self.context.log(None, Warned, warning)


def alive(character: C) -> C:
    if character.death:
        raise Illegal(
            f"{character.name} is dead. Only undo or set brings back the dead.",
            on_page=f"{character.name} is dead. Only Undo, or editing the sheet, brings back the dead.",
        )
    return character


def names_of(characters: Sequence[Character]) -> str:
    names = [character.name for character in characters]
    return listed(names if len(names) < 5 else [*names[:2], f"{len(names) - 2:,} others"])
