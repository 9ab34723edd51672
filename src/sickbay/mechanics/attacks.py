"""Arming someone, and an attack from the roll to hit to the target's new status."""

from collections.abc import Sequence
from functools import partial

from msgspec.structs import replace

from sickbay.core import limits
from sickbay.core.amounts import calculated
from sickbay.core.character import ON_HER_FEET, C, Character
from sickbay.core.context import Context
from sickbay.core.dice import Throw
from sickbay.core.effect import Recipe
from sickbay.core.errors import BadFields, OverLimit
from sickbay.core.events import Advised, Event
from sickbay.core.game import Game
from sickbay.core.weapon import Terms, Weapon
from sickbay.core.words import count, listed
from sickbay.mechanics import blows, effects
from sickbay.mechanics.blows import Blow
from sickbay.mechanics.catalogue import slug
from sickbay.mechanics.parts import filled_in, numbers_of, read_parts

_SWITCHES = ("burst", "launched", "aerosol", "accuracy", "needs", "force", "kind", "type")


class Attacked(Event, frozen=True):
    type = "attack"
    targets: tuple[Character, ...]
    weapon: Weapon

    def tell(self, name: str) -> str:
        return f"{name} attacks {listed(target.name for target in self.targets)} with {self.weapon.name}."

    def tell_player(self, name: str) -> str:
        return f"{name} attacks with {self.weapon.name}."


def weapon_for(game: Game[C], holder: C, recipe: Recipe, *, is_her_own: bool) -> Weapon:
    """Only some take to a weapon from the catalogue, but anyone is skilled with her own."""
    numbers: dict[str, int] = {}
    number = numbers_of(game, holder, numbers)  # type: ignore[arg-type]
    for name, text in recipe.numbers:
        numbers[name] = calculated(filled_in(text, number))
    hers = tuple((name, str(figure)) for name, figure in numbers.items())
    parts = read_parts(game, "weapon", tuple((key, filled_in(text, number)) for key, text in recipe.parts))
    if "damage" not in parts and not recipe.linked:
        raise BadFields(
            {"damage": f"{recipe.name} is not in the catalogue, so it needs damage or an effect."}
        )
    effect = recipe.link("effect")
    attacks, every = parts.get("attacks", (1, 1))
    return Weapon(
        name=recipe.name,
        damage=str(parts.get("damage", "")),
        attacks=attacks,
        every=every,
        skilled=parts.get("skilled", is_her_own or game.is_handy(holder)),
        effect=effect and effect.inheriting(hers),
        note=recipe.note,
        **{key: parts[key] for key in _SWITCHES if key in parts},
    )


def armed(character: C, weapon: Weapon) -> C:
    """The weapon given last is the one in her hand."""
    others = tuple(one for one in character.weapons if slug(one.name) != slug(weapon.name))
    if len(others) >= limits.WEAPONS:
        raise OverLimit(
            f"{character.name} has {limits.WEAPONS} weapons, which is the most. Disarm her of some."
        )
    return replace(character, weapons=(*others, weapon))


def can_act(game: Game[C], character: C) -> bool:
    return not character.stasis and game.statuses[game.status(character)] in ON_HER_FEET


def why_no_attack(game: Game[C], character: C) -> str | None:
    """Someone who has no weapon, or is not on her feet, cannot attack."""
    if not can_act(game, character):
        return "is in stasis" if character.stasis and not character.death else f"is {game.status(character)}"
    return None if character.weapons else "has no weapon"


def attack(game: Game[C], attacker: C, weapon: Weapon, target: C, terms: Terms, context: Context) -> C:
    """Each of a weapon's attacks is rolled and resolved in turn, until the target is dead."""
    context.log(attacker, Attacked((target,), weapon))
    one_attack = partial(_burst, game) if weapon.burst else game.harm_done
    for made in range(weapon.attacks):
        if target.death:
            lost = count(weapon.attacks - made, "attack")
            context.log(attacker, Advised(f"loses {lost}, since {target.name} is dead"))
            break
        if harm := one_attack(attacker, weapon, (target,), terms, context):
            target = suffer(game, attacker, weapon, target, harm, terms, context)
            if weapon.effect and not target.death:
                target = effects.afflict(game, target, weapon.effect, context)
    return target


def attack_area(
    game: Game[C], attacker: C, weapon: Weapon, targets: Sequence[C], terms: Terms, context: Context
) -> list[C]:
    """An area weapon has one roll to hit and one for damage, for everyone whom it catches."""
    context.log(attacker, Attacked(tuple(targets), weapon))
    latest = {target.id: target for target in targets}

    def keep(target: C) -> None:
        latest[target.id] = target

    def living() -> list[C]:
        return [target for target in latest.values() if not target.death]

    def catch(harm: Throw, target: C) -> None:
        keep(suffer(game, attacker, weapon, target, harm, terms, context))

    for _ in range(weapon.attacks):
        if (caught := living()) and (harm := game.harm_done(attacker, weapon, caught, terms, context)):
            context.each(caught, partial(catch, harm))
            if weapon.effect:
                effects.apply(game, living(), weapon.effect, context, keep)
    return list(latest.values())


def _burst(
    game: Game[C], attacker: C, weapon: Weapon, targets: Sequence[C], terms: Terms, context: Context
) -> Throw | None:
    """Where an attack is several rolls, their damage together is one hit."""
    harm = game.harm_done(attacker, weapon, targets, terms, context)
    for _ in range(1, game.rolls_in_an_attack(weapon)):
        harm = together(harm, game.harm_done(attacker, weapon, targets, terms, context))
    return harm


def together(first: Throw | None, second: Throw | None) -> Throw | None:
    return replace(first, total=first.total + second.total) if first and second else first or second


def suffer(
    game: Game[C], attacker: C, weapon: Weapon, target: C, harm: Throw, terms: Terms, context: Context
) -> C:
    """The damage is a hit of its own."""
    locate = None
    if terms.locate:
        locate = partial(game.locate, attacker=attacker, aim=game.aim_of(attacker, weapon), context=context)
    if weapon.damage:
        return blows.land(game, target, Blow(harm, weapon.type, None, terms.non_lethal), context, locate)
    if locate:
        locate(target)
    return target
