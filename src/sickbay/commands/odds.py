"""The `odds` commands."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from typing import Annotated, Any

from msgspec.structs import replace

from sickbay.commands.attacking import Bonus, Split, Targets, WithWeapon, planned
from sickbay.commands.declaration import Option, Options, OptionsType, Query, Refs, each_number
from sickbay.commands.draft import Draft
from sickbay.commands.reading import read_damage, read_save, read_type
from sickbay.commands.report import Report
from sickbay.commands.turns import mob_names
from sickbay.commands.wounding import DamageType, Half, NonLethal, Saving
from sickbay.core.character import Character, Ref
from sickbay.core.durations import parse_duration
from sickbay.core.errors import Illegal
from sickbay.core.game import Game
from sickbay.core.weapon import Terms
from sickbay.mechanics import ammunition
from sickbay.mechanics.attacks import Plan, can_malfunction
from sickbay.mechanics.keying import position_of
from sickbay.odds import questions
from sickbay.odds.outcomes import Odds


def _report(odds: Odds, draft: Draft[Character]) -> Report:
    warnings = tuple(f"{caution}." for caution in draft.cautions)
    document = odds.document() | ({"warnings": list(warnings)} if warnings else {})
    return Report(document=document, odds=(odds,), stands_alone=True, warnings=warnings)


class OddsHit(Query, frozen=True):
    """The chance of each status after a hit."""

    called = "odds hit"
    section = "A fight"
    examples = ("odds hit Tabitha 4d12 --times 2",)

    who: Ref
    amount: str
    times: Annotated[int, Option("That many hits, with no time between.", has_own_limit=True)] = 1
    type: DamageType = ""
    save: Saving = None
    half: Half = False

    def answer(self, draft: Draft[Character]) -> Report:
        character, dice = draft.find(self.who), read_damage(self.amount, draft)
        kind, threat = read_type(self.type, [character], draft), read_save(self.save, draft, half=self.half)
        return _report(questions.hit(draft.game, character, dice, self.times, kind, threat), draft)


class OddsAttack(Query, frozen=True):
    """The chance to hit, and of each status after one turn's attacks, by one or by a whole mob."""

    called = "odds attack"
    section = "A fight"
    examples = ('odds attack Tabitha --at "Guard 1" --bonus -100', 'odds attack "Guard*" --at Moss')

    who: Refs
    at: Targets
    weapon: WithWeapon = None
    bonus: Bonus = 0
    non_lethal: NonLethal = False
    split: Split = False
    options: Options = ()

    @classmethod
    def options_type(cls, game: Game[Any]) -> OptionsType:
        return game.attacks.terms_type

    def _terms(self, game: Game[Character]) -> Terms:
        return self.with_options(
            game.attacks.terms_type, game, bonuses=each_number(self.bonus), non_lethal=self.non_lethal
        )

    def answer(self, draft: Draft[Character]) -> Report:
        aimed = self.aimed(draft)
        every = tuple(self.odds_for(target, plans, draft) for target, plans in aimed)
        first = _report(every[0], draft)
        targets = [
            {"id": target.id, "name": target.name, **odds.document()}
            for (target, _), odds in zip(aimed, every, strict=True)
        ]
        return replace(
            first,
            document=first.document | {"targets": targets},
            odds=every,
            remarks=self.remarks(aimed, draft),
        )

    def remarks(
        self, aimed: Sequence[tuple[Character, list[Plan[Character]]]], draft: Draft[Character]
    ) -> tuple[str, ...]:
        """The shots that are left, and how each target stands, unless an option takes the place of that."""
        game, remarks = draft.game, list[str]()
        weapons = dict.fromkeys(plan.weapon for _, plans in aimed for plan in plans)
        for weapon in weapons if ammunition.is_counted(game) else ():
            if shots := ammunition.shots_in_words(weapon):
                remarks.append(f"{weapon.name}: {shots}")
        overridden = dict(self.options)
        for target, _ in aimed:
            position = position_of(game, target).items()
            if held := [f"{key} {share}%" for key, share in position if key not in overridden]:
                remarks.append(f"{target.name}: {', '.join(held)}")
        return tuple(dict.fromkeys(remarks))

    def aimed(self, draft: Draft[Character]) -> list[tuple[Character, list[Plan[Character]]]]:
        """Each target who would be attacked, with the attacks that are aimed at her."""
        plans, targets = planned(
            self.who, self.at, self.weapon, self._terms(draft.game), draft, split=self.split
        )
        aimed_at = defaultdict[int, list[Plan[Character]]](list)
        for plan in plans:
            if plan.attacker.id in aimed_at:
                raise Illegal(
                    f"{plan.attacker.name} may be hit before she attacks, so those odds cannot be worked out "
                    "exactly. Ask about her attack by itself."
                )
            for part in _as_fired(plan, draft.game, self._terms(draft.game)):
                for target in part.targets:
                    aimed_at[target.id].append(part)
        return [(target, aimed_at[target.id]) for target in targets if target.id in aimed_at]

    def odds_for(self, target: Character, plans: list[Plan[Character]], draft: Draft[Character]) -> Odds:
        attackers, weapons = (
            mob_names([plan.attacker for plan in plans]),
            {plan.weapon.name for plan in plans},
        )
        title = f"{target.name} after {attackers} {'attack' if plans[1:] else 'attacks'}"
        title += f" with {weapons.pop()}" if len(weapons) == 1 else ""
        return questions.attack(draft.game, plans, target, self._terms(draft.game), title)


def _as_fired(plan: Plan[Character], game: Game[Character], terms: Terms) -> list[Plan[Character]]:
    """With only the attacks that she has the shots for. One that is split is a plan for each target."""
    weapon, firing = plan.weapon, ammunition.firing(game, plan.weapon, terms)
    made = firing.attacks_in_it if firing else weapon.attacks
    if weapon.kind == "area" or not plan.targets[1:]:
        return [plan._replace(weapon=replace(weapon, attacks=made))]
    shares = Counter(plan.targets[:made])
    if can_malfunction(game, weapon) or (made < weapon.attacks and max(shares.values()) > 1):
        raise Illegal(
            f"What {weapon.name} does to one target bears on its attacks at the next, so those odds cannot "
            "be worked out exactly. Ask about them unsplit."
        )
    return [Plan(plan.attacker, replace(weapon, attacks=share), [target]) for target, share in shares.items()]


class OddsWait(Query, frozen=True):
    """The chance of each status after some time, cared for as now."""

    called = "odds wait"
    section = "A fight"
    examples = ("odds wait Tabitha 10min",)

    who: Ref
    duration: str

    def answer(self, draft: Draft[Character]) -> Report:
        character, duration = draft.find(self.who), parse_duration(self.duration)
        for caution in (duration.caution, *(dice.caution for dice, _ in duration.rolled)):
            draft.caution(caution)
        return _report(questions.wait(draft.game, character, duration, draft.context.now), draft)


class OddsScrap(Query, frozen=True):
    """How much more damage a robot can take, any decay table aside."""

    called = "odds scrap"
    section = "A fight"
    examples = ("odds scrap Sal",)

    who: Ref

    def answer(self, draft: Draft[Character]) -> Report:
        return _report(questions.scrap(draft.game, draft.find(self.who)), draft)


class OddsLifespan(Query, frozen=True):
    """The chance of each age at death, from ageing alone."""

    called = "odds lifespan"
    section = "A fight"
    examples = ("odds lifespan Tabitha",)

    who: Ref

    def answer(self, draft: Draft[Character]) -> Report:
        return _report(questions.lifespan(draft.game, draft.find(self.who)), draft)
