"""The `creature` command: one of the bestiary, made or changed where it is."""

from typing import Annotated

from msgspec.structs import replace

from sickbay.commands.bestiary import Bestiary, creature_called, in_the_bestiary
from sickbay.commands.declaration import Change, Option
from sickbay.commands.draft import Draft
from sickbay.commands.importing import kept_creature
from sickbay.core.character import Character
from sickbay.core.errors import Conflict, Malformed
from sickbay.core.fields import Pairs, field_for, read_name, sign_after


class KeepCreature(Change, frozen=True):
    """Make, change, rename or delete a creature of the bestiary. Its keys are those of `add`.

    Dice are kept, and each copy rolls them.
    """

    called = "creature"
    section = "Attacks and turns"
    examples = ('creature Rat hpm=2d6 "weapons=bite damage=1d4"', "creature Rat --rename Vole")
    secret = True

    name: str
    fields: Pairs = ()
    rename: Annotated[str | None, Option("Call it this from now on.", "NAME")] = None
    drop: Annotated[bool, Option("Delete it. Its copies on the roster stay.")] = False

    def run(self, draft: Draft[Character]) -> None:
        if self.drop:
            if self.fields or self.rename is not None:
                raise Malformed("What is to be deleted cannot be changed too. Give one or the other.")
            Bestiary(drop=self.name).run(draft)
            return
        cells = self._cells(draft)
        new_name = cells.pop("name", None) if self.rename is None else self.rename
        name = read_name(self.name) if new_name is None else creature_called(self.name, draft).name
        draft.title = f"keep the creature {name}"
        with in_the_bestiary(draft) as pen:
            if not cells and new_name is None and pen.roster.named(name):
                raise Malformed("Nothing would change. Give at least one new value.")
            known = pen.roster.named(name)
            creature = kept_creature(name, cells, pen) if cells or not known else known
            if new_name is not None:
                if (taken := pen.roster.named(new_name)) and taken.id != creature.id:
                    raise Conflict(f"The bestiary has {taken.name} already. Pick another name.")
                draft.extras.drop_creature(creature)
                pen.put(replace(creature, name=read_name(new_name)))

    def _cells(self, draft: Draft[Character]) -> dict[str, str]:
        cells: dict[str, str] = {}
        for typed, text in self.fields:
            key = field_for(typed, draft.game.fields).key
            if sign_after(typed) or cells.setdefault(key, text) != text:
                raise Malformed(f"Give {key} once, as {key}=VALUE.")
        return cells
