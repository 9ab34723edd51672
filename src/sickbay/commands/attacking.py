"""The `attack` command: who attacks whom with what."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from functools import partial
from itertools import cycle, islice
from typing import Annotated, Any

from msgspec.structs import replace

from sickbay.commands import turns
from sickbay.commands.declaration import Change, Numbers, Option, Options, OptionsType, Refs, each_number
from sickbay.commands.draft import Draft, names_of
from sickbay.commands.gear import held
from sickbay.commands.steps import Step
from sickbay.commands.turns import mob_names
from sickbay.commands.volley import volley, worth_telling
from sickbay.commands.wounding import NonLethal, locations_of, require_non_lethal_rule
from sickbay.core.character import Character
from sickbay.core.errors import Illegal
from sickbay.core.events import Advised, Warned
from sickbay.core.game import Game
from sickbay.core.weapon import Terms, Weapon
from sickbay.mechanics import ammunition, attacks
from sickbay.mechanics.attacks import Plan
from sickbay.mechanics.turns import mob_of

WithWeapon = Annotated[
    str | None, Option("Another of her weapons than the one in her hand.", "WEAPON", flag="with")
]
Bonus = Annotated[
    Numbers, Option("For movement, weather and the like; it may be negative. Give it again for each.")
]
Targets = Annotated[Refs, Option("A target. Give it again for each of several, or twice for two attackers.")]
Acted = Annotated[bool, Option("It is their turn used. Anyone else who has the turn keeps it.")]
Split = Annotated[bool, Option("A weapon's several attacks take the targets in turn.")]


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
    at: Targets
    weapon: WithWeapon = None
    bonus: Bonus = 0
    non_lethal: NonLethal = False
    locate: Annotated[bool, Option("Also roll where each hit lands.")] = False
    next: Annotated[bool, Option("Then pass the turn, past everyone who attacked.")] = False
    acted: Acted = False
    split: Split = False
    unaware: Annotated[bool, Option("She cannot tell that a target is dead, and rolls all the same.")] = False
    options: Options = ()

    @classmethod
    def options_type(cls, game: Game[Any]) -> OptionsType:
        return game.attacks.terms_type

    def run(self, draft: Draft[Character]) -> None:
        shared = {"bonuses": each_number(self.bonus), "non_lethal": self.non_lethal, "locate": self.locate}
        terms = self.with_options(draft.game.attacks.terms_type, draft.game, **shared, unaware=self.unaware)
        plans, targets = planned(self.who, self.at, self.weapon, terms, draft, split=self.split)
        attackers = [plan.attacker for plan in plans]
        draft.title = f"attack by {mob_names(attackers)} at {names_of(targets)}"
        if self.next or self.acted:
            turns.the_order(draft)
        _count_slow_weapons(plans, draft)
        draft.note_who_has_acted()
        draft.bystanders = {one.id for one in attackers} - {one.id for one in targets}

        first = len(draft.context.entries)
        _carry_out(plans, terms, draft)
        if len(plans) > 1:
            entries = draft.context.entries[first:]
            told = worth_telling(entries)
            draft.folded.append([first + at for at in range(len(entries)) if at not in told])
            draft.context.log(None, volley, attackers, targets, entries, draft)
        if self.next:
            pass_after(attackers, draft)
        elif self.acted:
            turns.use_their_turns(attackers, draft)


def pass_after(actors: Sequence[Character], draft: Draft[Character]) -> None:
    """Pass the turn, past all who have just acted."""
    order, ids = turns.the_order(draft), {actor.id for actor in actors}
    if order.turn and order.turn not in ids and turns.able(draft)(order.turn):
        draft.context.log(draft.latest(order.turn), Warned, "had the turn, and loses it unused")
    turns.pass_the_turn(order, draft, ids)


def planned(
    who: Refs, at: Refs, weapon: str | None, terms: Terms, draft: Draft[Character], *, split: bool = False
) -> tuple[list[Plan[Character]], list[Character]]:
    """Who attacks whom with what, and everyone who was named as a target. The odds go by the same."""
    armed = _armed_attackers(who, weapon, terms, draft)
    find = draft.group if terms.unaware else draft.targets
    named = [target for ref in at for target in find([ref])] or find(at)
    targets, in_turn = list({target.id: target for target in named}.values()), cycle(named)
    plans = [_plan(attacker, hers, targets, in_turn, split=split) for attacker, hers in armed]
    _warn_of_the_spared(plans, targets, draft)
    _warn_of_idle_terms(plans, terms, draft)
    plans = _within_reach(plans, terms, draft)
    _warn_of_slow_weapons(plans, draft)
    return plans, targets


def _armed_attackers(
    who: Refs, weapon: str | None, terms: Terms, draft: Draft[Character]
) -> list[tuple[Character, Weapon]]:
    """Someone who is named alone must be able to attack, and so must some of a group."""
    game, everyone, ready = draft.game, draft.helpers(who), []
    if terms.non_lethal:
        require_non_lethal_rule(draft)
    if terms.locate:
        locations_of(game)
    alone = {draft.helpers([ref])[0].id for ref in who if not draft.roster.group(ref)}
    for attacker in everyone:
        if not (reason := attacks.why_no_attack(game, attacker)):
            ready.append(attacker)
        elif attacker.id in alone or len(everyone) == 1:
            way_out = " Arm her first." * attacks.can_act(game, attacker)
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
        game.attacks.require_possible(hers, terms)
    return _loaded(armed, alone, terms, draft)


def _loaded(
    armed: list[tuple[Character, Weapon]], alone: set[int], terms: Terms, draft: Draft[Character]
) -> list[tuple[Character, Weapon]]:
    """One of a group whose weapon is empty or jammed is passed over. A mob is one, however it is named."""
    mobs = Counter(mob_of(one) for one, _ in armed)
    alone = alone - {one.id for one, _ in armed if mob_of(one) and mobs[mob_of(one)] > 1}
    firings = ((one, ammunition.firing(draft.game, hers, terms)) for one, hers in armed)
    unable = {
        one.id: f"{one.name} {why}" for one, firing in firings if firing and (why := firing.why_unable())
    }
    for id in unable:
        if id in alone or len(unable) == len(armed):
            raise Illegal(unable[id])
    if unable:
        names = names_of([one for one, _ in armed if one.id in unable])
        draft.caution(f"Passed over, with a weapon that is empty or jammed: {names}")
    return [pair for pair in armed if pair[0].id not in unable]


def _plan(
    attacker: Character,
    weapon: Weapon,
    everyone: list[Character],
    in_turn: Iterator[Character],
    *,
    split: bool,
) -> Plan[Character]:
    targets = list(islice(in_turn, weapon.attacks if split else 1))
    if weapon.kind == "area":
        return Plan(attacker, weapon, everyone)
    if any(target.id == attacker.id for target in targets):
        raise Illegal(f"{attacker.name} cannot attack herself. Pick another target, or use hit.")
    return Plan(attacker, weapon, targets)


def _within_reach(
    plans: list[Plan[Character]], terms: Terms, draft: Draft[Character]
) -> list[Plan[Character]]:
    """Those who cannot reach their targets are passed over, so long as someone can."""
    possible, reasons = [], []
    for plan in plans:
        whys = (draft.game.attacks.why_out_of_reach(plan.weapon, target, terms) for target in plan.targets)
        if why := next(filter(None, whys), None):
            reasons.append((plan.attacker, why))
        else:
            possible.append(plan)
    if not possible:
        raise Illegal(f"{reasons[0][0].name} cannot attack, since {reasons[0][1]}.")
    for why in dict.fromkeys(why for _, why in reasons):
        draft.caution(f"Passed over, since {why}: {names_of([one for one, hers in reasons if hers == why])}")
    return possible


def _warn_of_the_spared(
    plans: list[Plan[Character]], targets: Sequence[Character], draft: Draft[Character]
) -> None:
    attacked = {target.id for plan in plans for target in plan.targets}
    if spared := [target for target in targets if target.id not in attacked]:
        draft.caution(f"There are more targets than attackers, so nobody attacks {names_of(spared)}")


def _warn_of_idle_terms(plans: list[Plan[Character]], terms: Terms, draft: Draft[Character]) -> None:
    for _, weapon, targets in plans:
        draft.caution(draft.game.attacks.doubt_about(weapon, targets, terms))
        if terms.bonuses and draft.game.attacks.hits_without_a_roll(weapon):
            draft.caution(f"{weapon.name} hits without a roll, so the bonus does nothing")


def _warn_of_slow_weapons(plans: list[Plan[Character]], draft: Draft[Character]) -> None:
    """The referee may know better, so a weapon that is used too soon earns only a warning."""
    slow = [plan for plan in plans if plan.weapon.every > 1]
    if not slow or not (order := draft.extras.order):
        return
    early = defaultdict[tuple[str, int], list[Character]](list)
    for attacker, weapon, _ in slow:
        if (ready := order.ready_in.get(attacker.id, 0)) > order.unit:
            early[weapon.name, ready].append(attacker)
    for (name, ready), who in early.items():
        draft.caution(f"{mob_names(who)} would not have {name} ready until {draft.game.beat} {ready}")


def _count_slow_weapons(plans: list[Plan[Character]], draft: Draft[Character]) -> None:
    slow = [plan for plan in plans if plan.weapon.every > 1]
    if slow and (order := draft.extras.order):
        ready_in = {plan.attacker.id: order.unit + plan.weapon.every for plan in slow}
        draft.extras.order = replace(order, ready_in=order.ready_in | ready_in)


def _carry_out(plans: list[Plan[Character]], terms: Terms, draft: Draft[Character]) -> None:
    """Attacks go ahead side by side, but for those that involve someone whose fate is still open."""
    game, context = draft.game, draft.context

    def play(plan: Plan[Character]) -> None:
        attacker, targets = draft.latest(plan.attacker.id), [draft.latest(one.id) for one in plan.targets]
        if reason := attacks.why_no_attack(game, attacker):
            context.log(attacker, Advised, f"{reason} by now, and does not attack")
            return
        weapon, firing = plan.weapon, ammunition.firing(game, plan.weapon, terms)
        if weapon.kind == "area":
            hurt = attacks.attack_area(game, attacker, weapon, targets, terms, context, firing)
        elif targets[1:]:
            hurt = attacks.attack_in_turn(game, Plan(attacker, weapon, targets), terms, context, firing)
        else:
            hurt = [attacks.attack(game, attacker, weapon, targets[0], terms, context, firing)]
        for target in hurt:
            draft.put(target)
        if firing:
            draft.put(ammunition.holding(draft.latest(attacker.id), firing.weapon))

    def step(plan: Plan[Character]) -> Step:
        spender = (plan.attacker.id,) if ammunition.firing(game, plan.weapon) else ()
        draft.subjects.update(spender)
        changed = dict.fromkeys((*(one.id for one in plan.targets), *spender))
        return Step((plan.attacker.id,), tuple(changed), partial(play, plan))

    draft.side_by_side([*map(step, plans)])
