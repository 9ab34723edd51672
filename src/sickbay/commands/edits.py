"""Making a character from keys and values, and overriding one. `add`, `set` and `import` share these."""

from sickbay.commands.draft import Draft
from sickbay.commands.equipping import equipped, with_earlier_gear, with_gear_of
from sickbay.core.character import Character
from sickbay.core.dice import Dice
from sickbay.core.errors import Malformed
from sickbay.core.events import Edited, Warned
from sickbay.core.fields import NOTHING, Pairs, Values, key_form, read_fields, written
from sickbay.core.words import listed, shifts


def enlist(
    draft: Draft[Character],
    name: str,
    pairs: Pairs,
    *,
    referee: bool = False,
    age_adjust: bool = False,
    exported: bool = False,
    if_dead: str = "",
    like: Character | None = None,
    from_a_file: bool = False,
) -> Character:
    game, context, blank = draft.game, draft.context, draft.newcomer(name, referee=referee)

    def roll(label: str, dice: Dice) -> int:
        draft.caution(dice.caution)
        return context.roll(blank, "create", dice, f"for {label}").total

    def is_left_out(key: str, text: str) -> bool:
        return text in NOTHING and (field := game.fields.get(key_form(key))) is not None and not field.words

    values = read_fields(
        game.fields, (pair for pair in pairs if not is_left_out(*pair)), roll, exported=exported
    )
    if "name" in values:
        raise Malformed("The name comes first, not as a key. Leave name= out.")
    if values.get("referee"):
        values.setdefault("visible", "hidden")
    if like:
        values = _inherited(like, values, draft, referee=referee) | values
    character = game.create(blank, values, context)
    if like:
        character = with_gear_of(character, like)
    character = equipped(draft, character, values, from_a_file=from_a_file)
    if age_adjust and not character.death:
        character = game.adjust_for_age(character, context)
    draft.put(character)
    context.log(character, Edited("joins the roster"))
    if character.death and not values.get("dead"):
        keys = game.fatal_keys(character)
        way = f"set her {listed(keys)} to 1 or more" if keys else "put the number right"
        mend = f"{if_dead or 'If that is a slip'}, {way}"
        context.log(character, Warned(f"is dead on arrival: {character.death.cause}. {mend}"))
    return character


def _inherited(original: Character, given: Values, draft: Draft[Character], *, referee: bool) -> Values:
    """Her fields for a copy, but for those that the given ones put out of date."""
    fields = draft.game.fields
    outdated = {"name", "effects", "weapons", *(["calendar_age"] if "age" in given else ())}
    if referee and not original.referee:
        outdated |= {"referee", "visible"}
    pairs = (
        (key, text)
        for key, value in draft.game.unhurt_values(original).items()
        if key not in outdated and fields[key].out_of not in given and (text := written(value))
        if not (
            fields[key].families and given.get("family", fields[key].families[0]) not in fields[key].families
        )
    )
    return read_fields(fields, pairs, exported=True)


def override(
    draft: Draft[Character],
    before: Character,
    values: Values,
    *,
    exported: bool = False,
    from_a_file: bool = False,
    adds_gear: bool = False,
) -> Character:
    game, context = draft.game, draft.context
    if values.get("name", before.name) != before.name:
        draft.require_free(values["name"], but_for=before.id)
    after = equipped(draft, game.override(before, values, context), values, from_a_file=from_a_file)
    after = with_earlier_gear(after, before) if adds_gear else after
    draft.put(after)
    changes = shifts(brief(game.values(before)), brief(game.values(after)))
    context.log(after, Edited(f"is set: {changes or 'no change'}"))
    context.log_status(after, game.status(before), game.status(after), game.statuses)
    return after


def brief(values: Values) -> dict[str, str]:
    rounded = {key: round(value, 2) if isinstance(value, float) else value for key, value in values.items()}
    texts = {key: " ".join(written(value).split()) or "none" for key, value in rounded.items()}
    return {
        key: text if len(text) < 80 else f"{text[:50]}… ({len(text)} letters)" for key, text in texts.items()
    }
