"""The `weapons` and `effects` keys, which give a character all her gear at once."""

from msgspec.structs import replace

from sickbay.commands.draft import Draft
from sickbay.commands.reading import read_recipe, typed_ammunition
from sickbay.core import limits
from sickbay.core.character import Character
from sickbay.core.context import Unlogged
from sickbay.core.errors import BadFields, Illegal, OverLimit, SickbayError
from sickbay.core.events import Advised
from sickbay.core.fields import Values, free_text
from sickbay.core.specs import Spec, read_specs
from sickbay.core.words import quoted
from sickbay.mechanics import ammunition, attacks, effects
from sickbay.mechanics.catalogue import slug
from sickbay.mechanics.events import PLAIN_TAG
from sickbay.mechanics.gear_words import what_it_does
from sickbay.mechanics.keying import values_of
from sickbay.mechanics.spelling import Speller, means_none


def equipped(
    draft: Draft[Character], character: Character, values: Values, *, from_a_file: bool
) -> Character:
    """Each list takes the place of what she had. In a file, what cannot be made out goes to her notes."""
    for key in ("weapons", "effects"):
        text = values.get(key)
        if text is None or (getattr(character, key) and _is_as_it_stands(draft, character, key, text)):
            continue
        character = (
            replace(character, weapons=()) if key == "weapons" else replace(character, effects=(), spent=())
        )
        for spec in () if means_none(text) else read_specs(text):
            if (
                key == "weapons"
                and not from_a_file
                and typed_ammunition(spec)
                and not ammunition.is_counted(draft.game)
            ):
                draft.caution(ammunition.NOT_COUNTED)
            try:
                give = _armed if key == "weapons" else _affected
                character = give(draft, character, spec)
            except SickbayError as fault:
                if not from_a_file:
                    raise BadFields({key: str(fault)}) from None
                character = _with_note(character, f"{key.title()}: {spec if spec.pairs else spec.name}")
                why = " ".join(str(fault).split()).removesuffix(".")
                draft.context.log(character, Advised, f"has {quoted(spec.name)} in her notes only ({why})")
    return character


def _is_as_it_stands(draft: Draft[Character], character: Character, key: str, text: str) -> bool:
    """Made afresh, an effect would forget its pool's size and the time since its last tick."""
    return text in (
        values_of(draft.game, character)[key],
        Speller(draft.game, draft.catalogue).cells(character)[key],
    )


def _armed(draft: Draft[Character], character: Character, spec: Spec) -> Character:
    recipe = read_recipe("weapon", spec, draft)
    from_the_book = draft.catalogue.is_in_the_book("weapon", spec)
    return attacks.armed(
        character, attacks.weapon_for(draft.game, character, recipe, from_the_book=from_the_book)
    )


def _affected(draft: Draft[Character], character: Character, spec: Spec) -> Character:
    recipe, context = read_recipe("effect", spec, draft), draft.context
    if not (effect := effects.already_on(draft.game, character, recipe, context)):
        raise Illegal(f"{character.name} is not affected by {recipe.name}.")
    if not what_it_does(draft.game, effect) and not effect.note:
        context.log(character, Advised, f"has {effect.name}: {PLAIN_TAG}")
    return effects.attach(draft.game, character, effect, Unlogged(draft.game))


def _with_note(character: Character, line: str) -> Character:
    if line in character.notes.split("\n"):
        return character
    try:
        return replace(character, notes=free_text(f"{character.notes}\n{line}".strip()))
    except OverLimit as fault:
        raise BadFields({"notes": str(fault)}) from None


def with_earlier_gear(character: Character, before: Character) -> Character:
    """Her effects go on as they stand, and the weapon in her hand stays there, with the file's figures."""
    weapons = {slug(one.name): one for one in character.weapons}
    held = [ammunition.as_it_stood(weapons.pop(slug(one.name), one), one) for one in before.weapons]
    had = {slug(one.name) for one in before.effects}
    gained = (one for one in character.effects if slug(one.name) not in had)
    both = replace(character, weapons=(*weapons.values(), *held), effects=(*before.effects, *gained))
    if len(both.weapons) > limits.WEAPONS or len(both.effects) > limits.EFFECTS:
        raise BadFields({"weapons": "would give her too many weapons or effects. Take some from her first."})
    return both


def gear_lost(before: Character, after: Character) -> list[str]:
    """The names of the weapons and effects that she no longer has."""
    kept = {slug(name) for name in _names_of_gear(after)}
    return [name for name in _names_of_gear(before) if slug(name) not in kept]


def _names_of_gear(character: Character) -> list[str]:
    return [*(one.name for one in character.weapons), *(one.name for one in character.effects)]


def with_gear_of(copy: Character, original: Character) -> Character:
    """Her weapons, loaded, and her effects that have no end, even spent ones, with their pools full."""
    endless = (effect for effect in (*original.spent, *original.effects) if effect.left is None)
    fresh = {slug(one.name): replace(one, absorbs=one.capacity or None, since_tick=0) for one in endless}
    weapons = tuple(map(ammunition.as_new, original.weapons))
    return replace(copy, weapons=weapons, effects=tuple(fresh.values())[-limits.EFFECTS :])
