"""The `attack` command: who attacks whom with what, and a mob's attacks in one line."""

from collections.abc import Sequence
from typing import Annotated, NamedTuple

from msgspec.structs import replace

from sickbay.commands import turns
from sickbay.commands.declaration import Change, Option, Refs
from sickbay.commands.draft import Draft, names_of
from sickbay.commands.fight import NonLethal, require_non_lethal_rule
from sickbay.commands.gear import held
from sickbay.commands.turns import mob_names
from sickbay.core.asking import Unanswered
from sickbay.core.character import Character
from sickbay.core.errors import Illegal
from sickbay.core.events import Advised, Entry, Event, Rolled, Tone, Warned
from sickbay.core.game import Game
from sickbay.core.weapon import Terms, Weapon
from sickbay.core.words import count, shifts
from sickbay.mechanics import attacks

WithWeapon = Annotated[
    str | None, Option("Another of her weapons than the one in her hand.", "WEAPON", flag="with")
]
Bonus = Annotated[int, Option("The total for range, cover, movement and the like; it may be negative.")]
Untrained = Annotated[bool, Option("Use Raw in place of Skilled (EXP).")]


class Attack(Change, frozen=True):
    """Attack, from the roll to hit to the target's new status.

    Attackers take the targets in turn, and an area weapon hits them all. Those of a group who cannot attack
    are passed over.
    """

    called = "attack"
    section = "Attacks and turns"
    examples = (
        'attack Tabitha --at "Guard 1" --roll attack=640',
        'attack "Guard*" --at Tabitha --at Moss --bonus -100 --next',
    )

    who: Refs
    at: Annotated[Refs, Option("A target. Give it again for each of several.")]
    weapon: WithWeapon = None
    bonus: Bonus = 0
    raw: Untrained = False
    non_lethal: NonLethal = False
    locate: Annotated[bool, Option("Also roll where each hit lands (EXP).")] = False
    next: Annotated[bool, Option("Then pass the turn, past everyone who attacked.")] = False

    def run(self, draft: Draft[Character]) -> None:
        terms = Terms(self.bonus, self.raw, self.non_lethal, self.locate)
        armed = armed_attackers(self.who, self.weapon, terms, draft)
        attackers, targets = [attacker for attacker, _ in armed], draft.targets(self.at)
        draft.title = f"attack by {mob_names(attackers)} at {names_of(targets)}"
        if self.next:
            turns.the_order(draft)
        plans = [_plan(place, *pair, targets) for place, pair in enumerate(armed)]
        _mind_the_spared(plans, targets, draft)
        _mind_slow_weapons(plans, draft)
        _mind_an_idle_bonus(plans, terms, draft)

        first = len(draft.context.entries)
        with draft.folding(only_if=len(plans) > 1):
            _carry_out(plans, terms, draft)
        if len(plans) > 1:
            draft.context.log(None, _volley(attackers, targets, draft.context.entries[first:], draft))
        if self.next:
            order, ids = turns.the_order(draft), {attacker.id for attacker in attackers}
            if order.turn and order.turn not in ids and turns.able(draft)(order.turn):
                draft.context.log(draft.latest(order.turn), Warned("had the turn, and loses it unused"))
            turns.pass_the_turn(order, draft, ids)


def armed_attackers(
    who: Refs, weapon: str | None, terms: Terms, draft: Draft[Character]
) -> list[tuple[Character, Weapon]]:
    """Someone who is named alone must be able to attack, and so must some of a group."""
    game, everyone, ready = draft.game, draft.helpers(who), []
    if terms.non_lethal:
        require_non_lethal_rule(draft)
    if terms.locate and not game.bodies:
        raise Illegal(f"{game.title} has no hit locations. Attack without one.")
    alone = {draft.helpers([ref])[0].id for ref in who if not draft.roster.group(ref)}
    for attacker in everyone:
        if not (reason := attacks.why_no_attack(game, attacker)):
            ready.append(attacker)
        elif attacker.id in alone or len(everyone) == 1:
            way_out = "" if attacker.weapons else " Arm her first."
            raise Illegal(f"{attacker.name} {reason}, and cannot attack.{way_out}")
    if not ready:
        raise Illegal("None of them is both armed and on her feet, so none can attack.")
    armed = [
        (
            one,
            one.weapons[-1] if weapon is None else held(weapon, "weapon", [(one, one.weapons)], draft)[0][1],
        )
        for one in ready
    ]
    for _, hers in armed:
        game.require_possible(hers, terms)
    return armed


class _Plan(NamedTuple):
    attacker: Character
    weapon: Weapon
    targets: Sequence[Character]


def _plan(place: int, attacker: Character, weapon: Weapon, targets: Sequence[Character]) -> _Plan:
    if weapon.kind == "area":
        return _Plan(attacker, weapon, targets)
    target = targets[place % len(targets)]
    if target.id == attacker.id:
        raise Illegal(f"{attacker.name} cannot attack herself. Pick another target, or use hit.")
    return _Plan(attacker, weapon, [target])


def _mind_the_spared(plans: list[_Plan], targets: Sequence[Character], draft: Draft[Character]) -> None:
    attacked = {target.id for plan in plans for target in plan.targets}
    if spared := [target for target in targets if target.id not in attacked]:
        draft.caution(f"There are more targets than attackers, so nobody attacks {names_of(spared)}")


def _mind_an_idle_bonus(plans: list[_Plan], terms: Terms, draft: Draft[Character]) -> None:
    for _, weapon, _ in plans if terms.bonus else ():
        if weapon.aerosol or ("needs" in draft.game.weapon_parts and weapon.needs is None):
            draft.caution(f"{weapon.name} hits without a roll, so the bonus does nothing")


def _mind_slow_weapons(plans: list[_Plan], draft: Draft[Character]) -> None:
    """The referee may know better, so a weapon that is used too soon earns only a warning."""
    slow = [plan for plan in plans if plan.weapon.every > 1]
    if not slow or not (order := draft.extras.order):
        return
    for attacker, weapon, _ in slow:
        if (ready := order.ready_in.get(attacker.id, 0)) > order.unit:
            beat = draft.game.beat
            draft.context.log(attacker, Warned(f"would not have {weapon.name} ready until {beat} {ready}"))
    ready_in = {plan.attacker.id: order.unit + plan.weapon.every for plan in slow}
    draft.extras.order = replace(order, ready_in=order.ready_in | ready_in)


def _carry_out(plans: list[_Plan], terms: Terms, draft: Draft[Character]) -> None:
    """Attacks go ahead side by side, but for those that involve someone whose fate is still open."""
    game, context, unsettled = draft.game, draft.context, set[int]()

    def play(plan: _Plan) -> None:
        ids = [target.id for target in plan.targets]
        was_free = unsettled.isdisjoint((plan.attacker.id, *ids))
        unsettled.update(ids)
        if not was_free:
            raise Unanswered
        attacker, targets = draft.latest(plan.attacker.id), [draft.latest(id) for id in ids]
        if reason := attacks.why_no_attack(game, attacker):
            context.log(attacker, Advised(f"{reason} by now, and does not attack"))
        elif plan.weapon.kind == "area":
            for target in attacks.attack_area(game, attacker, plan.weapon, targets, terms, context):
                draft.put(target)
        else:
            draft.put(attacks.attack(game, attacker, plan.weapon, targets[0], terms, context))
        unsettled.difference_update(ids)

    context.each(plans, play)


class Volley(Event, frozen=True):
    """What a whole mob's attacks came to."""

    type = "volley"
    for_players = False
    attackers: str
    hits: int
    rolls: int
    fumbles: tuple[str, ...]
    results: tuple[str, ...]
    worst: Tone

    @property
    def tone(self) -> Tone:
        return self.worst

    def tell(self, name: str) -> str:
        score = f": {self.hits} of {count(self.rolls, 'roll')} hit" if self.rolls else ""
        fumbles = (f"{one}'s weapon may have malfunctioned" for one in self.fumbles)
        return ". ".join([f"{self.attackers} attack{score}", *self.results, *fumbles]) + "."


def _volley(
    attackers: Sequence[Character],
    targets: Sequence[Character],
    entries: list[Entry],
    draft: Draft[Character],
) -> Volley:
    game, now = draft.game, [draft.latest(target.id) for target in targets]
    rolls = [
        (entry.who, entry.event)
        for entry in entries
        if isinstance(entry.event, Rolled) and entry.event.roll.label == "attack" and entry.who
    ]
    grades = {game.grade(after) for before, after in zip(targets, now, strict=True) if before != after}
    return Volley(
        mob_names(attackers),
        sum(bool(roll.passed) for _, roll in rolls),
        len(rolls),
        tuple(who.name for who, roll in rolls if roll.is_fumble),
        tuple(_what_became_of(game, before, after) for before, after in zip(targets, now, strict=True)),
        "grave" if grades & {"dead", "critical"} else "bad" if grades else "plain",
    )


def _what_became_of(game: Game[Character], before: Character, after: Character) -> str:
    def numbers(character: Character) -> dict[str, int]:
        pools = {effect.name: 0 for effect in before.effects if effect.absorbs}
        pools |= {effect.name: effect.absorbs for effect in character.effects if effect.absorbs}
        return pools | {bar.label: bar.value for bar in game.bars(character)}

    changes = shifts(numbers(before), numbers(after))
    if before == after:
        return f"{after.name} is unharmed"
    return f"{after.name} is {game.status(after)}" + (f" ({changes})" if changes else "")
