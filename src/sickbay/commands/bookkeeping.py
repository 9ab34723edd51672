"""The referee's bookkeeping: who is on the roster, their fields, and the house rules."""

from collections.abc import Iterable
from typing import Annotated, Any

from sickbay.commands.bestiary import creature_called, original_for
from sickbay.commands.declaration import Change, Option, Query, Refs
from sickbay.commands.draft import Draft, names_of
from sickbay.commands.enlisting import enlist, override
from sickbay.commands.report import Report
from sickbay.commands.turns import drop_out
from sickbay.core import limits
from sickbay.core.adjustments import worked_out
from sickbay.core.amounts import has_dice, parse_dice
from sickbay.core.character import VISIBILITIES, Character, Ref
from sickbay.core.dice import Dice
from sickbay.core.errors import Illegal, Malformed, OverLimit
from sickbay.core.events import Advised, Edited, Warned
from sickbay.core.fields import Pairs, read_fields, read_name, unchecked_whole
from sickbay.core.game import Game
from sickbay.core.sheet import Table
from sickbay.core.words import listed, quoted, shifts
from sickbay.mechanics.keying import values_of
from sickbay.mechanics.rewording import own_key


class Add(Change, frozen=True):
    """Add a character. Numbers may be dice; an attribute left out is the average."""

    called = "add"
    section = "The roster"
    examples = (
        "add Tabitha genus=feline age=20 con=11 hpm=26",
        "add Guard --count 8 --referee hpm=4d8",
        'add Guard --like "Guard 1" --count 4',
    )
    listing = "Keys"
    secret = True
    told_as = "arrivals"

    name: str
    fields: Pairs = ()
    count: Annotated[
        str | None, Option('Add N copies: "NAME 1", "NAME 2" and so on. N may be dice.', "N")
    ] = None
    referee: Annotated[bool, Option("One of the referee's own, hidden from players at first.")] = False
    age_adjust: Annotated[bool, Option("Apply the age category's effects once.")] = False
    like: Annotated[Ref | None, Option("An unhurt copy of someone on the roster or in the bestiary.")] = None
    from_bestiary: Annotated[
        bool, Option("Copy the bestiary's creature, and not a namesake on the roster.")
    ] = False

    @classmethod
    def listed_in(cls, game: Game[Any]) -> Iterable[str]:
        return (field.key for field in game.fields.values() if field.key != "name")

    def run(self, draft: Draft[Character]) -> None:
        name = read_name(self.name)
        draft.title = f"add {name}"
        if self.from_bestiary:
            like: Character | None = creature_called(name if self.like is None else str(self.like), draft)
        else:
            like = None if self.like is None else original_for(self.like, draft)
        names = [name] if self.count is None else _numbered(name, self.count, draft)
        draft.title = f"add {names[0]} to {names[-1]}" if len(names) > 1 else f"add {names[0]}"
        draft.context.each(
            names,
            lambda name: enlist(
                draft, name, self.fields, referee=self.referee, age_adjust=self.age_adjust, like=like
            ),
        )


def _numbered(name: str, how_many: str, draft: Draft[Character]) -> list[str]:
    dice = parse_dice(how_many) if has_dice(how_many) else Dice((), unchecked_whole(how_many))
    if dice.lowest < 1 or dice.highest > limits.COPIES:
        raise OverLimit(f"The count must be from 1 to {limits.COPIES:,}, however any dice fall.")
    draft.caution(dice.caution)
    copies, last = (
        draft.context.roll(None, "create", dice, "for how many").total,
        draft.roster.last_number_of(name),
    )
    return [read_name(f"{name} {last + number}") for number in range(1, copies + 1)]


class Set(Change, frozen=True):
    """Override any field, the name too. There are no ageing effects; the status follows.

    KEY+=N and KEY-=N change a number by N, and notes+=TEXT adds a line.
    """

    called = "set"
    section = "The roster"
    examples = ("set Tabitha hps=12 stunned=no", "set Tabitha level+=1", 'set "Guard*" visible=status')
    listing = "Keys"
    rolls_dice = False
    secret = True

    who: Ref
    fields: Pairs

    @classmethod
    def listed_in(cls, game: Game[Any]) -> Iterable[str]:
        return (field.key for field in game.fields.values() if field.key != "name")

    def run(self, draft: Draft[Character]) -> None:
        SetEach((self.who,), self.fields).run(draft)


class SetEach(Change, frozen=True):
    """As `set`, for any who are picked on the web table. It asks nothing, and so is never stored."""

    called = "set"
    secret = True

    who: Refs
    fields: Pairs

    def run(self, draft: Draft[Character]) -> None:
        if not self.fields:
            raise Malformed("Nothing would change. Give at least one new value.")
        game, characters = draft.game, draft.group(self.who)
        for before in characters:
            values = read_fields(
                game.fields,
                worked_out(
                    self.fields, game.fields, values_of(game, before) | game.keys.implied_values(before)
                ),
            )
            after = override(draft, before, values)
            if doubt := game.keys.doubt_after_set(after, values):
                draft.context.log(after, Warned, doubt)
            if "visible" not in values and after.referee != before.referee:
                _warn_of_who_sees(after, draft)
            if values.get("stunned") is False and (out := [one.name for one in after.effects if one.out]):
                draft.context.log(
                    after, Warned, f"is still kept out by {listed(out)}. Clear that to wake her"
                )
        draft.title = f"set {names_of(characters)} {', '.join(own_key(game, key) for key in values)}"


def _warn_of_who_sees(character: Character, draft: Draft[Character]) -> None:
    if character.referee and character.visible != "hidden":
        seen = VISIBILITIES[character.visible]
        draft.context.log(
            character, Warned, f"is still visible to players ({seen}). To hide her, set visible to hidden"
        )
    elif not character.referee and character.visible == "hidden":
        draft.context.log(
            character, Warned, "is still hidden from other players. To show her, set visible to status"
        )


class Remove(Change, frozen=True):
    """Take characters off the roster. A group such as "Rat*" means its living members.

    If one of them had the turn, it passes on, as with `next`.
    """

    called = "remove"
    section = "The roster"
    examples = ('remove "Guard 3"', "remove --dead", 'remove --dead "Rat*"')

    who: Refs = ()
    dead: Annotated[bool, Option("Clear away the dead: all of them, or those among the names.")] = False

    def run(self, draft: Draft[Character]) -> None:
        characters = self._the_dead(draft) if self.dead else draft.group(self.who)
        draft.title = f"remove {names_of(characters)}"
        for character in characters:
            draft.remove(character)
            draft.context.log(character, Edited, "leaves the roster")
        order, gone = draft.extras.order, {character.id for character in characters}
        if order and not gone.isdisjoint(order.ids):
            drop_out(gone, order, draft)
        for ref in () if self.dead else self.who:
            if left := len(draft.roster.group(ref)):
                remark = f"{quoted(str(ref))} still has {left:,} dead"
                draft.context.log(
                    None, Advised, f"{remark} on the roster. To clear the dead away: remove --dead"
                )

    def _the_dead(self, draft: Draft[Character]) -> list[Character]:
        groups = [draft.roster.group(ref) or [draft.find(ref)] for ref in self.who] or [draft.everyone()]
        dead = {one.id: one for group in groups for one in group if one.death}
        if not dead:
            raise Illegal("Nobody named is dead." if self.who else "Nobody on the roster is dead.")
        return list(dead.values())


class ShowHouse(Query, frozen=True):
    def answer(self, draft: Draft[Character]) -> Report:
        game = draft.game
        rows = tuple((f"{key}={value}", game.house_fields[key].label) for key, value in game.house.items())
        note = "" if rows else f"{game.title} has no house rules."
        return Report(document={"house": dict(game.house)}, table=Table("", (), rows, note))


class House(Change, frozen=True):
    """Show or change the house rules."""

    called = "house"
    section = "The table"
    examples = ("house", "house shock=off bleed_units=5")
    listing = "Keys"
    rolls_dice = False
    always_kept = False

    rules: Pairs = ()

    def as_query(self) -> Query | None:
        return None if self.rules else ShowHouse()

    @classmethod
    def listed_in(cls, game: Game[Any]) -> Iterable[str]:
        return (f"{field.key}={'|'.join(field.choices) or 'N'}" for field in game.house_rules)

    def run(self, draft: Draft[Character]) -> None:
        before = draft.game
        changes = read_fields(before.house_fields, self.rules)
        draft.title = f"house {', '.join(changes)}"
        draft.game = before.with_house(changes)
        draft.context.log(
            None, Edited, f"House rules: {shifts(before.house, draft.game.house) or 'no change'}"
        )
        for character in draft.roster.by_id.values():
            if not character.death and (fatal := draft.game.fatal_number(character)):
                raise Illegal(f"That rule would kill {character.name} ({fatal}). Change her numbers first.")
