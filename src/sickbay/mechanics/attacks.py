"""Arming someone, and an attack from the roll to hit to the target's new status."""

from collections.abc import Sequence
from functools import partial
from typing import Any, Generic, NamedTuple

from msgspec.structs import replace

from sickbay.core import limits
from sickbay.core.amounts import calculated
from sickbay.core.character import ON_HER_FEET, C, Character
from sickbay.core.context import Context
from sickbay.core.effect import Recipe
from sickbay.core.errors import BadFields, OverLimit
from sickbay.core.events import Advised, Event, Noted
from sickbay.core.game import Game
from sickbay.core.parts.health import Aim, Locations
from sickbay.core.weapon import Harm, Result, Terms, Weapon
from sickbay.core.words import count, listed
from sickbay.mechanics import ammunition, blows, effects
from sickbay.mechanics.ammunition import Firing
from sickbay.mechanics.blows import Blow
from sickbay.mechanics.catalogue import slug
from sickbay.mechanics.gear_keys import filled_in, numbers_of, read_parts
from sickbay.mechanics.gear_words import weapon_badge
from sickbay.mechanics.secrets import known_weapon


class Plan(NamedTuple, Generic[C]):
    """One attacker's turn. An area weapon catches all its targets, and any other takes them in turn."""

    attacker: C
    weapon: Weapon
    targets: Sequence[C]


class Attacked(Event, frozen=True):
    type = "attack"
    targets: tuple[Character, ...]
    weapon: Weapon

    def tell(self, name: str) -> str:
        return f"{name} attacks {listed(target.name for target in self.targets)} with {self.weapon.name}."

    def tell_player(self, name: str) -> str:
        return f"{name} attacks with {self.weapon.name}."


class TookUp(Event, frozen=True):
    type = "note"
    game: Game[Any]
    weapon: Weapon

    def tell(self, name: str) -> str:
        badge = weapon_badge(self.game, self.weapon)
        return f"{name} takes up {badge} ({badge.does})."

    def tell_player(self, name: str) -> str:
        return TookUp(self.game, known_weapon(self.weapon)).tell(name)


def weapon_for(game: Game[C], holder: C, recipe: Recipe, *, from_the_book: bool) -> Weapon:
    numbers: dict[str, int] = {}
    number = numbers_of(game, holder, numbers)  # type: ignore[arg-type]
    for name, text in recipe.numbers:
        numbers[name] = calculated(filled_in(text, number))
    hers = tuple((name, str(figure)) for name, figure in numbers.items())
    parts = read_parts(game, "weapon", tuple((key, filled_in(text, number)) for key, text in recipe.parts))
    if "damage" not in parts and not recipe.linked:
        raise BadFields(
            {"damage": f"{recipe.name} is not in the catalogue, so it needs damage or an effect."},
            {"damage": "Damage"},
        )
    effect = recipe.link("effect")
    attacks, every = parts.get("attacks", (1, 1))
    given = game.attacks.completed(game.attacks.usual_values(holder, from_the_book=from_the_book) | parts)
    keys = ("kind", "type", "piercing", *(field.key for field in game.attacks.weapon_fields))
    return game.attacks.weapon_type(
        name=recipe.name,
        damage=str(given.get("damage", "")),
        attacks=attacks,
        every=every,
        effect=effect and effect.inheriting(hers),
        note=recipe.note,
        formula=recipe if recipe.has_braces else None,
        **{key: given[key] for key in keys if key in given},
        **ammunition.loaded(given),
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
    return not character.stasis and game.statuses[game.status_of(character)] in ON_HER_FEET


def why_unable(game: Game[C], character: C) -> str | None:
    if can_act(game, character):
        return None
    return "is in stasis" if character.stasis and not character.death else f"is {game.status_of(character)}"


def why_no_attack(game: Game[C], character: C) -> str | None:
    """Someone who has no weapon, or is not on her feet, cannot attack."""
    return why_unable(game, character) or (None if character.weapons else "has no weapon")


def attack(
    game: Game[C],
    attacker: C,
    weapon: Weapon,
    target: C,
    terms: Terms,
    context: Context,
    firing: Firing | None = None,
) -> C:
    """Each of a weapon's attacks is rolled and resolved in turn, until the target is dead."""
    context.log(attacker, Attacked, (target,), weapon)
    rules = game.attacks
    one_attack = rules.attack if rules.rolls_in_an_attack(weapon) == 1 else partial(_several_rolls, game)
    for made in range(weapon.attacks):
        if target.death and not terms.unaware:
            lost = count(weapon.attacks - made, "attack")
            context.log(attacker, Advised, f"loses {lost}, since {target.name} is dead")
            break
        if firing and not firing.fire(attacker, weapon.attacks - made, context):
            break
        if (harm := one_attack(attacker, weapon, (target,), terms, context)) and not target.death:
            effect = weapon.effect and delivered(game, weapon, target, harm)
            target = suffer(game, attacker, weapon, target, harm, terms, context)
            if effect and not target.death:
                target = effects.afflict(game, target, effect, context, from_a_weapon=True)
        if firing and is_fumbled(harm):
            firing.fumble(attacker, context)
    return target


def attack_in_turn(
    game: Game[C], plan: Plan[C], terms: Terms, context: Context, firing: Firing | None
) -> list[C]:
    """A weapon's attacks, split among the targets."""
    latest, single = {target.id: target for target in plan.targets}, replace(plan.weapon, attacks=1)
    for made, target in enumerate(plan.targets):
        if firing and (firing.is_stopped or not firing.can_fire):
            firing.fire(plan.attacker, len(plan.targets) - made, context)  # which says that it has run out
            break
        latest[target.id] = attack(game, plan.attacker, single, latest[target.id], terms, context, firing)
    return list(latest.values())


def attack_area(
    game: Game[C],
    attacker: C,
    weapon: Weapon,
    targets: Sequence[C],
    terms: Terms,
    context: Context,
    firing: Firing | None = None,
) -> list[C]:
    """An area weapon has one roll to hit and one for damage, for everyone whom it catches."""
    context.log(attacker, Attacked, tuple(targets), weapon)
    latest, dosed = {target.id: target for target in targets}, list[int]()

    def keep(target: C) -> None:
        latest[target.id] = target

    def catch(blast: Harm, target: C) -> None:
        harm = game.attacks.reaching(target, weapon, blast, terms, context)
        if weapon.effect and delivered(game, weapon, target, harm):
            dosed.append(target.id)
        keep(suffer(game, attacker, weapon, target, harm, terms, context))

    for made in range(weapon.attacks):
        caught = [target for target in latest.values() if not target.death]
        if not (caught or terms.unaware):
            break
        if firing and not firing.fire(attacker, weapon.attacks - made, context):
            break
        if blast := _several_rolls(game, attacker, weapon, targets, terms, context):
            dosed.clear()
            context.each(caught, partial(catch, blast))
            if weapon.effect:
                living = [latest[id] for id in dosed if not latest[id].death]
                effects.apply(game, living, weapon.effect, context, keep, from_a_weapon=True)
        if firing and is_fumbled(blast):
            firing.fumble(attacker, context)
    return list(latest.values())


def is_fumbled(result: Result) -> bool:
    return result is not None and result.fumbled


def can_malfunction(game: Game[C], weapon: Weapon) -> bool:
    return bool(weapon.malfunction) and ammunition.is_counted(game)


def _blow(weapon: Weapon, harm: Harm, *, non_lethal: bool = False) -> Blow:
    return Blow(harm.damage, weapon.type, None, non_lethal, harm.least, weapon.piercing, harm.through_pools)


def delivered(game: Game[C], weapon: Weapon, target: C, harm: Harm) -> Recipe | None:
    """The weapon's effect; but one that does damage delivers a poison only if some of that gets through."""
    is_stopped = weapon.damage and not blows.protection(game, target, weapon.type).through(
        _blow(weapon, harm)
    )
    return None if is_stopped and _is_poison(game, weapon.effect) else weapon.effect


def _is_poison(game: Game[C], effect: Recipe | None) -> bool:
    """By its type, or by its name if it has none. One that brings a poison, now or later, is one too."""
    if not effect:
        return False
    follows = any(_is_poison(game, effect.link(part)) for part in ("then", "also"))
    return follows or blows.is_named_poison(game, dict(effect.parts).get("type") or effect.name)


def _several_rolls(
    game: Game[C], attacker: C, weapon: Weapon, targets: Sequence[C], terms: Terms, context: Context
) -> Result:
    """Where an attack is several rolls, their damage together is one hit. A malfunction cuts them short."""
    so_far: Result = None
    for _ in range(game.attacks.rolls_in_an_attack(weapon)):
        result = game.attacks.attack(attacker, weapon, targets, terms, context)
        if is_fumbled(result) and can_malfunction(game, weapon):
            return together(so_far, result)
        so_far = together(so_far, result or None)
    return so_far


def together(first: Result, second: Result) -> Result:
    """Nothing follows a fumble."""
    if is_fumbled(first) or second is None:
        return first
    if not first:
        return second
    if not second:
        return replace(first, fumbled=True)
    damage = replace(first.damage, total=first.damage.total + second.damage.total)
    return replace(first, damage=damage, least=max(first.least, second.least))


def _locate(locations: Locations[C], attacker: C, aim: Aim, context: Context, target: C) -> None:
    locations.locate(target, attacker, aim, context)


def suffer(
    game: Game[C], attacker: C, weapon: Weapon, target: C, harm: Harm, terms: Terms, context: Context
) -> C:
    """The damage is a hit of its own."""
    locate = None
    if terms.locate and (locations := game.locations):
        locate = partial(_locate, locations, attacker, locations.aim_of(attacker, weapon, terms), context)
    if weapon.damage:
        hurt = blows.land(game, target, _blow(weapon, harm, non_lethal=terms.non_lethal), context, locate)
        if weapon.effect and not delivered(game, weapon, target, harm):
            remark = f"is spared the {weapon.effect.name}, since no damage got through"
            context.log(hurt, Advised if weapon.effect.is_secret else Noted, remark)
        return hurt
    if locate:
        locate(target)
    return target
