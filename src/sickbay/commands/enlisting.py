"""Making a character from keys and values, and overriding one. `add`, `set` and `import` share these."""

from collections.abc import Iterable

from msgspec.structs import replace

from sickbay.commands.draft import Draft
from sickbay.commands.equipping import equipped, with_earlier_gear, with_gear_of
from sickbay.core.character import Character, family_of
from sickbay.core.dice import Dice
from sickbay.core.errors import Illegal, Malformed
from sickbay.core.events import Edited, Warned
from sickbay.core.fields import NOTHING, Pairs, Values, field_for, key_form, read_fields, written
from sickbay.core.game import Game
from sickbay.core.words import listed, shifts
from sickbay.mechanics.keying import created, overridden, values_for_a_copy, values_of
from sickbay.mechanics.rewording import own_key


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
    values = _read(pairs, blank, draft, exported=exported)
    if "name" in values:
        raise Malformed("The name comes first, not as a key. Leave name= out.")
    if values.get("referee"):
        values.setdefault("visible", "hidden")
    if like:
        like = _made_afresh(like, blank, values, draft) if like.template else like
        character = _copy(like, blank, values, draft)
    else:
        character = created(game, blank, values, context)
    character = equipped(draft, character, values, from_a_file=from_a_file)
    if age_adjust and not character.death:
        if not game.age_adjustment:
            raise Illegal(
                f"{game.title} has no adjustment for a newcomer's age. Give her scores as they are now."
            )
        character = game.age_adjustment.adjust(character, context)
    draft.put(character)
    context.log(character, Edited, "joins the roster")
    if character.death and not values.get("dead"):
        keys = [own_key(game, key) for key in game.keys.fatal_keys(character)]
        way = f"set her {listed(keys)} to 1 or more" if keys else "put the number right"
        mend = f"{if_dead or 'If that is a slip'}, {way}"
        context.log(character, Warned, f"is dead on arrival: {character.death.cause}. {mend}")
    return character


def _read(
    pairs: Iterable[tuple[str, str]], blank: Character, draft: Draft[Character], *, exported: bool
) -> Values:
    fields = draft.game.fields

    def roll(label: str, dice: Dice) -> int:
        draft.caution(dice.caution)
        return draft.context.roll(blank, "create", dice, f"for {label}").total

    def is_left_out(key: str, text: str) -> bool:
        return text in NOTHING and (field := fields.get(key_form(key))) is not None and not field.words

    return read_fields(fields, (pair for pair in pairs if not is_left_out(*pair)), roll, exported=exported)


def _made_afresh(creature: Character, blank: Character, given: Values, draft: Draft[Character]) -> Character:
    """With her dice rolled again, but for those whose place the given values take."""
    fields = draft.game.fields
    if given.get("family", family := family_of(creature)) != family:
        return creature
    keyed = ((field_for(key, fields), text) for key, text in creature.template)
    pairs = ((one.key, text) for one, text in keyed if given.keys().isdisjoint((one.key, one.out_of)))
    scores = {key: value for key, value in given.items() if fields[key].rollable}
    values = _read(pairs, blank, draft, exported=True) | scores
    afresh = created(
        draft.game, replace(blank, referee=creature.referee, visible=creature.visible), values, draft.context
    )
    return equipped(draft, afresh, values, from_a_file=True)


def _copy(original: Character, blank: Character, given: Values, draft: Draft[Character]) -> Character:
    """A copy is whole, and so alive, even where nothing recorded what the original's scores once were."""
    game = draft.game
    values = _inherited(original, given, draft, referee=blank.referee)
    if lifted := [
        key for key in game.keys.fatal_keys(original) if key not in given and values.get(key, 1) < 1
    ]:
        values |= dict.fromkeys(lifted, 1)
        scores = listed(game.fields[key].label for key in lifted)
        draft.context.log(
            blank,
            Warned,
            f"has 1 for {scores}, since {original.name} has none left. Set what she should have",
        )
    return with_gear_of(created(game, blank, values | given, draft.context), original)


def _inherited(original: Character, given: Values, draft: Draft[Character], *, referee: bool) -> Values:
    """Her fields for a copy, but for those that the given ones put out of date."""
    fields = draft.game.fields
    outdated = {"name", *(["calendar_age"] if "age" in given else ())}
    outdated.update(*(fields[key].stands_for for key in given))
    if referee and not original.referee:
        outdated |= {"referee", "visible"}
    pairs = (
        (key, text)
        for key, value in values_for_a_copy(draft.game, original).items()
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
    after = equipped(draft, overridden(game, before, values, context), values, from_a_file=from_a_file)
    after = with_earlier_gear(after, before) if adds_gear else after
    draft.put(after)
    changes = differences(game, values_of(game, before), values_of(game, after))
    context.log(after, Edited, f"is set: {changes or 'no change'}")
    context.log_status(before, after)
    return after


def differences(game: Game[Character], before: Values, after: Values) -> str:
    return shifts(_brief(game, before), _brief(game, after))


def _brief(game: Game[Character], values: Values) -> dict[str, str]:
    rounded = {key: round(value, 2) if isinstance(value, float) else value for key, value in values.items()}
    texts = {own_key(game, key): " ".join(written(value).split()) or "none" for key, value in rounded.items()}
    return {
        key: text if len(text) < 80 else f"{text[:50]}… ({len(text)} letters)" for key, text in texts.items()
    }
