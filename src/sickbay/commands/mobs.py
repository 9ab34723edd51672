"""A mob at each of its sizes, for a forecast."""

import re
from collections.abc import Sequence

from msgspec.structs import replace

from sickbay.commands.bestiary import original_for
from sickbay.commands.draft import Draft
from sickbay.commands.enlisting import enlist
from sickbay.core import limits
from sickbay.core.character import Character
from sickbay.core.errors import Illegal, Malformed, OverLimit
from sickbay.core.words import listed, name_key, quoted, unquoted, with_plain_minus
from sickbay.mechanics.keying import position_of


class Mob:
    """It may be among the fighters, elsewhere on the roster, or in the bestiary."""

    def __init__(self, typed: str, fighters: Sequence[Character], draft: Draft[Character]) -> None:
        self._fighters, self._draft = fighters, draft
        self.name = unquoted(typed).removesuffix("*").strip()
        on_the_roster = [one for one in (*fighters, *draft.roster.by_id.values()) if self.has(one)]
        self.original = on_the_roster[0] if on_the_roster else original_for(self.name, draft)
        self.name = re.sub(" [0-9]+$", "", self.original.name)
        self.others = [one for one in fighters if not self.has(one)]
        if not self.others:
            raise Illegal(
                f"There is nobody for {quoted(self.name)} to fight. Add or name the other side too."
            )

    def has(self, one: Character) -> bool:
        return bool(re.fullmatch(rf"{re.escape(name_key(self.name))}( [0-9]+)?", name_key(one.name)))

    def afresh(self, counts: Sequence[int]) -> list[list[Character]]:
        """The fighters for each size, with all of the mob as new copies."""
        copies = self._copies(counts[-1])
        return [self.others + copies[:size] for size in counts]

    def as_it_stands(self, counts: Sequence[int]) -> list[list[Character]]:
        """Those of it who are fighting come first, but an unhurt copy stands in for any who is hurt."""
        fighters = [self._unhurt(one) if self.has(one) else one for one in self._fighters]
        members = [one.id for one in fighters if self.has(one)]
        copies = self._copies(counts[-1] - len(members))
        return [
            [one for one in fighters if one.id not in members[size:]] + copies[: max(0, size - len(members))]
            for size in counts
        ]

    def _copy_of(self, original: Character) -> Character:
        return enlist(
            self._draft, f"{self.name} {self._draft.roster.last_number_of(self.name) + 1}", (), like=original
        )

    def _unhurt(self, member: Character) -> Character:
        if self._draft.game.grade(member) == "well":
            return member
        position = position_of(self._draft.game, member)
        return replace(self._copy_of(member), id=member.id, name=member.name, **position)

    def _copies(self, number: int) -> list[Character]:
        """Only a creature that has kept its dice needs each made apart."""
        members = filter(self.has, self._fighters)
        held = {key: None for one in members for key in position_of(self._draft.game, one)}
        if number > 0 and held:
            self._draft.caution(f"Each new {self.name} in this forecast has no {listed(held, 'or')}")
        if number < 1 or self.original.template:
            return [self._copy_of(self.original) for _ in range(number)]
        first, last = self._copy_of(self.original), self._draft.roster.last_number_of(self.name)
        return [
            replace(first, id=first.id + more, name=f"{self.name} {last + more}") for more in range(number)
        ]


def read_sizes(text: str) -> tuple[str, range]:
    """From MOB=A-B."""
    mob, _, span = text.rpartition("=")
    sizes = re.fullmatch(r"\s*([0-9]{1,9})\s*(?:(?:-|\.\.|to)\s*([0-9]{1,9})\s*)?", with_plain_minus(span))
    if not mob.strip("* ") or not sizes or not 1 <= int(sizes[1]) <= int(sizes[2] or sizes[1]):
        raise Malformed(f'{quoted(text)} is not a mob and its sizes. Write it like "Guard=2-12", from 1 up.')
    counts = range(int(sizes[1]), int(sizes[2] or sizes[1]) + 1)
    if len(counts) > limits.SIZES_OF_A_MOB:
        raise OverLimit(f"The number of sizes must be from 1 to {limits.SIZES_OF_A_MOB:,}.")
    return mob, counts
