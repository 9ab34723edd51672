"""The referee's bookkeeping: who is on the roster, their fields, and the house rules."""

from functools import partial
from typing import Any

from sickbay.campaign.actions.base import Action, Pairs
from sickbay.campaign.draft import Draft, names_of
from sickbay.campaign.roster import Ref
from sickbay.core import limits
from sickbay.core.character import Character
from sickbay.core.dice import Dice
from sickbay.core.errors import Malformed, OverLimit
from sickbay.core.events import Edited, Warned
from sickbay.core.fields import Values, key_form, read_fields, read_name, written
from sickbay.core.words import shifts


class Add(Action, frozen=True):
    name: str
    pairs: Pairs = ()
    count: int | None = None
    referee: bool = False
    age_adjust: bool = False

    secret = True
    told_as = "arrivals"

    def run(self, draft: Draft) -> None:
        names = self._names(draft)
        draft.title = f"add {names[0]}" + (f" to {names[-1]}" if len(names) > 1 else "")
        for name in names:
            enlist(draft, name, self.pairs, referee=self.referee, age_adjust=self.age_adjust)

    def _names(self, draft: Draft) -> list[str]:
        name = read_name(self.name)
        if self.count is None:
            return [name]
        if not 1 <= self.count <= limits.COPIES:
            raise OverLimit(f"The count must be from 1 to {limits.COPIES:,}.")
        last = draft.roster.last_number_of(name)
        return [read_name(f"{name} {last + number}") for number in range(1, self.count + 1)]


def enlist(draft: Draft, name: str, pairs: Pairs, *, referee: bool = False, age_adjust: bool = False) -> Any:
    blank = draft.newcomer(name, referee=referee)
    values = read_fields(draft.game.fields, pairs, partial(_roll_for, draft, blank))
    if "name" in values:
        raise Malformed("The name comes first, not as a key. Leave name= out.")
    if values.get("referee"):
        values.setdefault("visible", "hidden")
    character = draft.game.create(blank, values, draft.context, age_adjust=age_adjust)
    draft.roster.put(character)
    draft.context.log(character, Edited("joins the roster"))
    if character.death and not values.get("dead"):
        cause = character.death.cause
        key = next((word for word in key_form(cause).split("_") if word.upper() in cause), "KEY")
        ones = " ".join(f"{one}=1" for one in (key, f"{key}_max") if one in draft.game.fields)
        mend = f'If that is a slip, put the number right, as in: sickbay set "{name}" {ones}'
        draft.context.log(character, Warned(f"is dead on arrival: {cause}. {mend}"))
    return character


def _roll_for(draft: Draft, who: Character, label: str, dice: Dice) -> int:
    return draft.context.roll(who, "create", dice, f"for {label}").total


class Set(Action, frozen=True):
    who: tuple[Ref, ...]
    pairs: Pairs

    secret = True

    def run(self, draft: Draft) -> None:
        if not self.pairs:
            raise Malformed("Nothing would change. Give at least one new value.")
        characters = draft.group(self.who)
        values = read_fields(draft.game.fields, self.pairs)
        for key, text in self.pairs:
            if text.strip().startswith("+") and draft.game.fields[key_form(key)].rollable:
                raise Malformed(
                    f"{key}={text} looks like a change, but set takes the new value. Or use heal."
                )
        draft.title = f"set {names_of(characters)} {', '.join(values)}"
        for character in characters:
            override(draft, character, values)


def override(draft: Draft, before: Any, values: Values) -> None:
    game = draft.game
    if "name" in values:
        draft.require_free(values["name"], but_for=before.id)
    after = game.override(before, values, draft.context)
    draft.roster.put(after)
    changes = shifts(_brief(game.values(before)), _brief(game.values(after)))
    draft.context.log(after, Edited(f"is set: {changes or 'no change'}"))
    draft.context.log_status(after, game.status(before), game.status(after))


def _brief(values: Values) -> dict[str, str]:
    rounded = {key: round(value, 2) if isinstance(value, float) else value for key, value in values.items()}
    texts = {key: " ".join(written(value).split()) or "none" for key, value in rounded.items()}
    return {
        key: text if len(text) < 80 else f"{text[:50]}… ({len(text)} letters)" for key, text in texts.items()
    }


class Remove(Action, frozen=True):
    who: tuple[Ref, ...]

    def run(self, draft: Draft) -> None:
        characters = draft.group(self.who)
        draft.title = f"remove {names_of(characters)}"
        for character in characters:
            draft.roster.remove(character)
            draft.context.log(character, Edited("leaves the roster"))


class House(Action, frozen=True):
    pairs: Pairs

    def run(self, draft: Draft) -> None:
        before = draft.game
        changes = read_fields(before.house_fields, self.pairs)
        draft.title = f"house {', '.join(changes)}"
        draft.game = before.with_house(changes)
        draft.context.log(
            None, Edited(f"House rules: {shifts(before.house, draft.game.house) or 'no change'}")
        )
