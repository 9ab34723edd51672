"""Putting an effect on characters, and taking it off."""

from collections.abc import Callable, Sequence
from typing import Generic

from msgspec import Struct
from msgspec.structs import replace

from sickbay.core import limits
from sickbay.core.amounts import parse_dice
from sickbay.core.asking import Roll
from sickbay.core.character import SCENE_LENGTH, C, Character, Death, family_of
from sickbay.core.context import Context, Unlogged
from sickbay.core.dice import Dice, Throw
from sickbay.core.durations import SECONDS_IN, Duration
from sickbay.core.effect import DEATH, Effect, Recipe
from sickbay.core.errors import Illegal, OverLimit
from sickbay.core.events import Advised, Noted
from sickbay.core.fields import Values
from sickbay.core.game import Game
from sickbay.core.parts.fighting import Shift
from sickbay.mechanics import blows
from sickbay.mechanics.blows import Blow
from sickbay.mechanics.catalogue import slug
from sickbay.mechanics.events import Attached, Ended, Halved, RolledInSecret
from sickbay.mechanics.gear_keys import ONCE, SCENE, filled_in, numbers_of, read_parts

_PASSING = {"intensity", "save", "half", "type", "secret", "cures", "also"}  # parts that leave nothing behind
_AT_ONCE = {"every", "damage", "heal"}  # and those that do not with every=once


class Dose(Struct, Generic[C], frozen=True):
    """An effect, worked out for one target, with the rolls that she shares with the others."""

    target: C
    recipe: Recipe
    numbers: dict[str, int]
    parts: Values
    at_once: Throw | None = None
    from_a_weapon: bool = False

    @property
    def told_as(self) -> str:
        """Its name, where a player may read it."""
        return "" if self.parts.get("secret") else self.recipe.name


class SharedRolls:
    """What all targets share is rolled once. If there is only one, the roll is hers."""

    def __init__(self, targets: Sequence[Character], context: Context) -> None:
        self._who, self._context = targets[0] if len(targets) == 1 else None, context
        self._thrown: dict[tuple[str, Dice], Throw] = {}

    def roll(
        self, label: str, dice: Dice, what: str, *, needs_faces: bool = False, secret: bool = False
    ) -> Throw:
        if (what, dice) not in self._thrown:
            self._thrown[what, dice] = _thrown(
                self._who, label, dice, f"for {what}", self._context, needs_faces=needs_faces, secret=secret
            )
        return self._thrown[what, dice]


def _thrown(
    who: Character | None,
    label: str,
    dice: Dice,
    stake: str,
    context: Context,
    *,
    needs_faces: bool = False,
    secret: bool,
) -> Throw:
    if not secret or not dice.sides:
        return context.roll(who, label, dice, stake, needs_faces=needs_faces)
    return context.throw(
        Roll(who, label, dice, stake, needs_faces=dice.needs_faces and len(dice.sides) > 1), RolledInSecret
    )


def apply(
    game: Game[C],
    targets: Sequence[C],
    recipe: Recipe,
    context: Context,
    keep: Callable[[C], None],
    *,
    from_a_weapon: bool = False,
) -> None:
    """What they share is rolled first; then each makes her save, and gets her own copy."""
    shared = SharedRolls(targets, context)
    doses = [dose for target in targets if (dose := dose_for(game, target, recipe, shared, context))]
    context.each(doses, lambda dose: keep(_take(game, replace(dose, from_a_weapon=from_a_weapon), context)))


def afflict(game: Game[C], target: C, recipe: Recipe, context: Context, *, from_a_weapon: bool = False) -> C:
    dose = dose_for(game, target, recipe, SharedRolls([target], context), context)
    return _take(game, replace(dose, from_a_weapon=from_a_weapon), context) if dose else target


def dose_for(
    game: Game[C], target: C, recipe: Recipe, shared: SharedRolls, context: Context
) -> Dose[C] | None:
    dose = worked_out(game, target, recipe, shared)
    if not dose:
        context.log(target, Advised if recipe.is_secret else Noted, f"is not affected by {recipe.name}")
        return None
    parts, kind = dose.parts, dose.parts.get("type", "")
    is_once = parts.get("every") == ONCE
    guard = blows.protection(game, target, kind) if kind else blows.NO_PROTECTION
    # Damage that ticks may outlast an effect's immunity, though not her body's, so it takes hold anyway.
    if guard.is_immunity and (is_once or "damage" not in parts or not guard.by_nature):
        blows.log_immunity(target, guard, kind, context, of_a_secret=dose.recipe.is_secret)
        return None
    if is_once and "damage" in parts:
        throw = shared.roll("damage", parts["damage"], "damage", needs_faces=game.wounds.needs_faces)
        return replace(dose, at_once=throw)
    return replace(dose, at_once=shared.roll("healing", parts["heal"], "healing")) if is_once else dose


def worked_out(game: Game[C], target: C, recipe: Recipe, shared: SharedRolls) -> Dose[C] | None:
    """None if it is nothing to her family."""
    if not (hers := dict(recipe.families).get(family_of(target), recipe)):
        return None
    numbers: dict[str, int] = {}
    number = numbers_of(game, target, numbers)  # type: ignore[arg-type]
    for name, text in (*hers.numbers, *(part for part in hers.parts if part[0] == "intensity")):
        label = "intensity" if name == "intensity" else "create"
        dice = parse_dice(filled_in(text, number))
        numbers[name] = shared.roll(label, dice, f"the {name}", secret=hers.is_secret).total
    filled = (
        (key, str(numbers[key]) if key == "intensity" else filled_in(text, number))
        for key, text in hers.parts
    )
    return Dose(target, hers, numbers, read_parts(game, "effect", tuple(filled)))


def require_workable(game: Game[C], target: C, recipe: Recipe) -> None:
    """Work out on trial all that would follow, so that a slip in it cannot stop the clock later."""
    if dose := worked_out(game, target, recipe, SharedRolls([target], Unlogged(game))):
        for part in ("also", "then"):
            if (heir := linked(dose, part)) and heir.name != DEATH:
                require_workable(game, target, heir)


def _take(game: Game[C], dose: Dose[C], context: Context) -> C:
    left = left_by_a_save(dose, context) if is_saved(game, dose, context) else dose
    return _follow(game, take_hold(game, left, context), left, context) if left else dose.target


def is_saved(game: Game[C], dose: Dose[C], context: Context) -> bool:
    return "save" in dose.parts and blows.saves(
        game, dose.target, dose.parts["save"], dose.numbers["intensity"], dose.told_as, context
    )


def left_by_a_save(dose: Dose[C], context: Context) -> Dose[C] | None:
    """A save stops it all; or, with `half`, all but half its damage."""
    if dose.parts.get("half"):
        return _halved(dose, context)
    context.log(dose.target, Noted, blows.SAVED)
    return None


def take_hold(game: Game[C], dose: Dose[C], context: Context) -> C:
    """All that it does itself, without its `also`."""
    target, parts, throw = dose.target, dose.parts, dose.at_once
    effect = made(game, dose, context)
    if "cures" in parts:
        target = cure(game, target, parts["cures"], context)
        if target == dose.target and not (effect or throw):
            context.log(target, Advised, f"has nothing that {dose.recipe.name} cures")
    if throw and "damage" in parts:
        target = blows.land(game, target, Blow(throw, parts.get("type", "")), context)
        if effect and effect.for_scene:
            effect = replace(effect, left=target.scene_left or SCENE_LENGTH)
    elif throw:
        target = _heal_if_possible(game, target, throw.total, context)
    for key in _acting_at_once(game, dose):
        figure = parts[key]
        if isinstance(figure, Dice) and not target.death:
            figure = _thrown(
                target, "damage", figure, "for damage", context, secret=dose.recipe.is_secret
            ).total
        if figure and not target.death:
            target = game.effects.act(target, key, int(figure), context)
    if effect and not target.death:
        target = attach(game, target, _timed(game, effect, dose, context), context)
    return target


def _acting_at_once(game: Game[C], dose: Dose[C]) -> list[str]:
    return [key for key, own in game.effects.by_key.items() if own.at_once and key in dose.parts]


def _timed(game: Game[C], effect: Effect, dose: Dose[C], context: Context) -> Effect:
    """The present unit does not count against an effect on someone who has had her turn in it."""
    if effect.left and not effect.for_scene and dose.target.id in context.had_their_turn:
        beat = SECONDS_IN[game.beat]
        effect = replace(effect, left=effect.left + beat, overtime=beat)
    old = next((one for one in dose.target.effects if slug(one.name) == slug(effect.name)), None)
    if not old:
        return effect
    lasting = dose.parts.get("for")
    is_by_chance = dose.from_a_weapon or (isinstance(lasting, Duration) and lasting.rolled)
    return _renewed(old, effect, may_shorten=not is_by_chance)


def _renewed(old: Effect, new: Effect, *, may_shorten: bool) -> Effect:
    """It keeps the count towards its next tick, and, unless the referee gave the time, the longer time."""
    new = replace(new, since_tick=old.since_tick % new.every if new.every else 0)
    if may_shorten or new.left is None:
        return new
    if old.left is None:
        return replace(new, left=None, for_scene=False, overtime=0, then=None)
    left, ticking = max(old.left, new.left), max(old.left - old.overtime, new.left - new.overtime)
    return replace(
        new, left=left, overtime=left - ticking, for_scene=(old if old.left > new.left else new).for_scene
    )


def _halved(dose: Dose[C], context: Context) -> Dose[C]:
    dose = replace(dose, recipe=replace(dose.recipe, linked=()))
    kept = {key: dose.parts[key] for key in ("damage", "type", "every", "secret") if key in dose.parts}
    if throw := dose.at_once:
        context.log(dose.target, Halved, throw.total, blows.halved(throw.total))
        return replace(dose, parts=kept, at_once=replace(throw, total=blows.halved(throw.total)))
    lasting = {"for": dose.parts["for"]} if "for" in dose.parts else {}
    return replace(dose, parts=kept | lasting | {"damage": parse_dice(f"({kept['damage']})/2")})


def _heal_if_possible(game: Game[C], target: C, points: int, context: Context) -> C:
    if game.wounds.why_beyond_aid(target):
        context.log(target, Noted, "cannot be healed by that")
        return target
    return game.heal(target, points, context)


def _follow(game: Game[C], target: C, dose: Dose[C], context: Context) -> C:
    recipe = linked(dose, "also")
    if not recipe or target.death:
        return target
    if recipe.name == DEATH:
        return killed(target, dose.told_as, context)
    return afflict(game, target, recipe, context, from_a_weapon=dose.from_a_weapon)


def killed(character: C, cause: str, context: Context) -> C:
    """No number of hers explains it, so it counts as the referee's word."""
    death = Death(context.now, cause or "an unseen cause", decreed=True)
    dead = without_effects_if_dead(replace(character, death=death))
    context.log_status(character, dead)
    return dead


def linked(dose: Dose[C], part: str) -> Recipe | None:
    """It may use the numbers of the effect that it follows, and it keeps that one's secret."""
    if not (recipe := dose.recipe.link(part)) or recipe.name == DEATH:
        return recipe
    heir = recipe.inheriting(tuple((name, str(number)) for name, number in dose.numbers.items()))
    return _in_secret(heir) if dose.parts.get("secret") else heir


def _in_secret(recipe: Recipe) -> Recipe:
    secret = () if "secret" in dict(recipe.parts) else (("secret", "yes"),)
    families = tuple((family, own and _in_secret(own)) for family, own in recipe.families)
    return replace(recipe, parts=(*recipe.parts, *secret), families=families)


def leaves_nothing(game: Game[C], dose: Dose[C]) -> bool:
    """One that does nothing at once is a tag at least."""
    parts = dose.parts.keys() - _AT_ONCE if dose.parts.get("every") == ONCE else dose.parts.keys()
    acts = _acting_at_once(game, dose)
    return bool(dose.at_once or acts or "cures" in parts or dose.recipe.link("also")) and parts <= {
        *_PASSING,
        *acts,
    }


def made(game: Game[C], dose: Dose[C], context: Context) -> Effect | None:
    """What stays on her, if anything does, with its own dice rolled."""
    target, parts, of_it = dose.target, dose.parts, f" of {dose.told_as}" if dose.told_as else ""
    if leaves_nothing(game, dose):
        return None
    if parts.get("every") == ONCE:
        parts = {key: value for key, value in parts.items() if key not in _AT_ONCE}

    def rolled(dice: Dice | None, what: str, label: str = "create") -> int:
        stake = f"for the {what}{of_it}"
        return _thrown(target, label, dice, stake, context, secret=dose.recipe.is_secret).total if dice else 0

    lasting, left = parts.get("for"), None
    if lasting == SCENE:
        left = target.scene_left or SCENE_LENGTH
    elif lasting:
        left = max(1, lasting.settled(lambda dice: rolled(dice, "duration", "duration")))
    own, shifts, figures = game.effects.by_key, [], {}
    for key, value in parts.items():
        if isinstance(value, Shift):
            shifts.append((key, value.sign * rolled(value.dice, "shift")))
        elif key in own and not own[key].at_once:
            figures[key] = rolled(value, "shift") if isinstance(value, Dice) else int(value)
    pool = rolled(parts.get("absorbs"), "pool")
    return Effect(
        name=dose.recipe.name,
        left=left,
        for_scene=lasting == SCENE,
        then=dose.recipe if parts.get("again") else linked(dose, "then") if lasting else None,
        damage=str(parts.get("damage", "")),
        heal=str(parts.get("heal", "")),
        type=parts.get("type", ""),
        every=parts.get("every", SECONDS_IN[game.beat]) if "damage" in parts or "heal" in parts else 0,
        absorbs=pool or None,
        capacity=pool,
        armour=rolled(parts.get("armour"), "armour"),
        times=parts.get("times", (1, 1)),
        against=tuple(map(game.wounds.type_meant, parts.get("against", ()))),
        excepted=tuple(map(game.wounds.type_meant, parts.get("except", ()))),
        out=parts.get("out", False),
        shifts=tuple(shifts),
        figures=tuple((key, figures[key]) for key in own if figures.get(key) not in (None, own[key].usual)),
        secret=parts.get("secret", False),
        note=dose.recipe.note,
        formula=dose.recipe if not lasting and dose.recipe.has_braces else None,
    )


def already_on(game: Game[C], character: C, recipe: Recipe, context: Context) -> Effect | None:
    """An effect that she is said to have, so there is no save, and nothing that it does on being applied."""
    dose = worked_out(game, character, recipe, SharedRolls([character], context))
    acts = _acting_at_once(game, dose) if dose else []
    if dose and (
        dose.parts.get("every") == ONCE or acts or "cures" in dose.parts or dose.recipe.link("also")
    ):
        lasting = {key: part for key, part in dose.parts.items() if key not in (*_PASSING, *acts)}
        if not lasting or lasting.get("every") == ONCE:
            raise Illegal(f"{recipe.name} acts at once, so it is not something to have. Apply it instead.")
    return made(game, dose, context) if dose else None


def attach(game: Game[C], target: C, effect: Effect, context: Context) -> C:
    """It replaces one of the same name, and counts as her newest."""
    others = tuple(one for one in target.effects if slug(one.name) != slug(effect.name))
    if len(others) >= limits.EFFECTS:
        raise OverLimit(f"{target.name} has {limits.EFFECTS} effects, which is the most. Clear some first.")
    spent = tuple(one for one in target.spent if slug(one.name) != slug(effect.name))
    after = replace(target, effects=(*others, effect), spent=spent)
    context.log(
        after, Attached, effect, game, next((one for one in target.effects if one not in others), None)
    )
    context.log_status(target, after)
    return after


def end(character: C, effect: Effect, how: str, context: Context) -> C:
    context.log(character, Ended, effect, how)
    return blows.swap(character, effect, None, context)


def cure(game: Game[C], character: C, names: Sequence[str], context: Context) -> C:
    """End her effects that have one of these names, or are of one of these types."""
    for effect in character.effects:
        if any(
            slug(name) == slug(effect.name) or name in game.wounds.names_of(effect.type) for name in names
        ):
            character = end(character, effect, "is cured", context)
    return character


def run_out(game: Game[C], character: C, effect: Effect, context: Context) -> C:
    """Only an effect whose time runs out is followed by its `then`."""
    if not effect.then:
        return end(character, effect, "runs out", context)
    if effect.then.name != DEATH:
        return afflict(game, end(character, effect, "runs out", context), effect.then, context)
    context.log(character, Ended, effect, "runs its course")
    return killed(character, "" if effect.secret else effect.name, context)


def end_her_own_scene(game: Game[C], character: C, context: Context) -> C:
    return replace(game.time.end_scene(character, context), scene_left=None)


def end_scene(game: Game[C], character: C, context: Context) -> C:
    character = end_her_own_scene(game, character, context)
    for effect in () if character.stasis else character.effects:
        if effect.for_scene and effect in character.effects and not character.death:
            character = run_out(game, character, effect, context)
    return character


def without_effects_if_dead(character: C) -> C:
    if not character.death or not character.effects:
        return character
    return replace(blows.with_spent(character, character.effects), effects=())
