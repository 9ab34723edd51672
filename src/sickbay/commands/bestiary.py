"""Creatures that are kept in the campaign, but off the roster and out of time."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Annotated

from msgspec.structs import replace

from sickbay.commands.declaration import Change, Option, Query
from sickbay.commands.draft import Draft, names_of
from sickbay.commands.enlisting import enlist
from sickbay.commands.report import Report
from sickbay.commands.roster import Roster
from sickbay.core.amounts import has_dice
from sickbay.core.character import Character, Ref
from sickbay.core.context import Context
from sickbay.core.errors import AmbiguousName, UnknownName
from sickbay.core.events import Advised, Edited, Warned
from sickbay.core.game import Game
from sickbay.core.sheet import Table
from sickbay.core.words import listed, name_key, quoted
from sickbay.mechanics.gear_words import gear_document
from sickbay.mechanics.sheets import full_sheet


class KeptDice(Advised, frozen=True):
    """The one remark about a new creature that is not left to the log."""


def sturdiness(creature: Character, game: Game[Character]) -> str:
    """Her bars in words; or, where each copy rolls, her dice, since the figures are of just one roll."""
    bars = " ".join(f"{bar.label} {bar.maximum}" for bar in game.bars(creature))
    if not creature.template:
        return bars
    dice = ", ".join(f"{game.fields[key].label} {text}" for key, text in _dice_of(creature, game).items())
    return f"{dice}, rolled for each copy" if dice else f"rolled for each copy, such as {bars}"


def _dice_of(creature: Character, game: Game[Character]) -> dict[str, str]:
    rollable = {key for key, field in game.fields.items() if field.rollable}
    return {key: text for key, text in creature.template if key in rollable and has_dice(text)}


class ListBestiary(Query, frozen=True):
    word: str = ""

    def answer(self, draft: Draft[Character]) -> Report:
        game, rows, documents = draft.game, [], []
        creatures = draft.extras.creatures(game.character_type)
        for creature in creatures:
            sheet = full_sheet(game, creature, 0)
            gear = ", ".join(badge.name for badge in (*sheet.weapons, *sheet.effects))
            if name_key(self.word) in name_key(f"{sheet.name} {sheet.description} {gear}"):
                rows.append((sheet.name, sheet.description, sturdiness(creature, game), gear))
                own = game.keys.document(creature) | gear_document(game, creature)
                dice = _dice_of(creature, game)
                documents.append({"name": creature.name, **own, "notes": creature.notes, "dice": dice})
        note = "" if rows else f"No creature has {quoted(self.word)} in it." if creatures else _EMPTY
        return Report(document={"bestiary": documents}, table=Table("", (), tuple(rows), note))


_EMPTY = "The bestiary is empty. Keep someone from the roster in it, or import files into it."


class Bestiary(Change, frozen=True):
    """List the bestiary: creatures kept off the roster, for `add --like` to copy."""

    called = "bestiary"
    section = "Attacks and turns"
    examples = ("bestiary", 'bestiary --keep "Guard 1"', "bestiary --drop Rat")
    always_kept = False
    rolls_dice = False
    secret = True

    word: str = ""
    keep: Annotated[Ref | None, Option("Keep an unhurt copy of someone on the roster, who stays there.")] = (
        None
    )
    drop: Annotated[str | None, Option("Take a creature out.", "NAME")] = None

    def as_query(self) -> Query | None:
        return ListBestiary(self.word) if self.keep is None and self.drop is None else None

    def run(self, draft: Draft[Character]) -> None:
        if self.drop is not None:
            creature = creature_called(self.drop, draft)
            draft.extras.drop_creature(creature)
            draft.title = f"drop {creature.name} from the bestiary"
            draft.context.log(None, Edited, f"{creature.name} leaves the bestiary")
        if self.keep is not None:
            original = draft.find(self.keep)
            draft.title = f"keep {original.name} in the bestiary"
            with in_the_bestiary(draft) as pen:
                if earlier := pen.roster.named(original.name):
                    pen.remove(earlier)
                    draft.caution(
                        f"This takes the place of the bestiary's {earlier.name}. To keep that, undo"
                    )
                enlist(pen, original.name, (), like=original)
        report = ListBestiary(self.word).answer(draft)
        draft.report = replace(report, table=None) if draft.title else report


def creature_called(name: str, draft: Draft[Character]) -> Character:
    bestiary = _as_roster(draft)
    if not (creature := _find(bestiary, name, draft)):
        names = [one.name for one in bestiary.by_id.values()]
        raise UnknownName(f"The bestiary has no {quoted(name)}. {_it_has(names)}", names)
    return creature


def _it_has(names: list[str]) -> str:
    return f"It has {listed([*names[:12], *(['more'] if names[12:] else [])])}." if names else "It is empty."


def _as_roster(draft: Draft[Character]) -> Roster[Character]:
    """With ids that nobody on the real roster has."""
    creatures = draft.extras.creatures(draft.game.character_type)
    return Roster(replace(creature, id=id) for id, creature in enumerate(creatures, draft.last_id + 1))


@contextmanager
def in_the_bestiary(draft: Draft[Character]) -> Iterator[Draft[Character]]:
    """A draft whose roster is the bestiary. Its events are about nobody, since creatures have no log."""
    roster, context = _as_roster(draft), Context(draft.game, draft.context.answers, draft.context.now)
    last_id = draft.last_id + len(roster.by_id)
    pen = Draft(draft.game, roster, draft.extras, last_id, context, exact=draft.exact)
    pen.progress = draft.progress
    yield pen
    kept = [creature for creature in pen.changed.values() if creature]
    draft.extras.keep_creatures([replace(creature, id=0) for creature in kept])
    for entry in context.entries:
        text = entry.event.tell(entry.who.name if entry.who else "").removesuffix(".")
        with draft.folding(only_if=not isinstance(entry.event, Warned | KeptDice)):
            if not isinstance(entry.event, Edited):
                draft.context.log(None, Warned if isinstance(entry.event, Warned) else Advised, text)
    if kept:
        draft.context.log(None, Edited, f"The bestiary now has {names_of(kept)}")


def original_for(ref: Ref, draft: Draft[Character]) -> Character:
    """Whom a copy is made of. A whole name goes before part of one, and the roster before the bestiary."""
    if isinstance(ref, str) and not draft.roster.named(ref):
        bestiary = _as_roster(draft)
        if creature := bestiary.named(ref):
            return creature
        if not draft.exact and (last := draft.roster.named(f"{ref} {draft.roster.last_number_of(ref)}")):
            return last  # so that a mob's name stands for one of it
        if not _find(draft.roster, ref, draft) and (creature := _find(bestiary, ref, draft)):
            return creature
    try:
        return draft.roster.find(ref, exact=draft.exact)
    except UnknownName as fault:
        names = [one.name for one in draft.extras.creatures(draft.game.character_type)]
        if isinstance(fault, AmbiguousName) or not names:
            raise
        raise UnknownName(f"{fault} Nor is it in the bestiary. {_it_has(names)}", fault.candidates) from None


def _find(roster: Roster[Character], name: str, draft: Draft[Character]) -> Character | None:
    try:
        return roster.find(name, exact=draft.exact)
    except AmbiguousName:
        raise
    except UnknownName:
        return None
