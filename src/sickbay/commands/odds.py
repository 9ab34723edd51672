"""The `odds` commands."""

from typing import Annotated

from sickbay.commands.attacking import Bonus, Untrained, WithWeapon, armed_attackers
from sickbay.commands.declaration import Option, Query
from sickbay.commands.draft import Draft
from sickbay.commands.fight import Half, NonLethal, Saving
from sickbay.commands.reading import read_damage, read_save, read_type
from sickbay.commands.report import Report
from sickbay.commands.roster import Ref
from sickbay.core.character import Character
from sickbay.core.durations import parse_duration
from sickbay.core.weapon import Terms
from sickbay.odds import questions
from sickbay.odds.outcomes import Odds


def _report(odds: Odds, draft: Draft[Character]) -> Report:
    warnings = tuple(f"{caution}." for caution in draft.cautions)
    document = odds.document() | ({"warnings": list(warnings)} if warnings else {})
    return Report(document=document, odds=odds, stands_alone=True, warnings=warnings)


class OddsHit(Query, frozen=True):
    """The chance of each status after a hit."""

    called = "odds hit"
    section = "A fight"
    examples = ("odds hit Tabitha 4d12 --times 2",)

    who: Ref
    amount: str
    times: Annotated[int, Option("That many hits, with no time between.")] = 1
    type: Annotated[str, Option("The type of damage.", "TYPE")] = ""
    save: Saving = None
    half: Half = False

    def answer(self, draft: Draft[Character]) -> Report:
        character, dice = draft.find(self.who), read_damage(self.amount, draft)
        kind, threat = read_type(self.type, [character], draft), read_save(self.save, draft, half=self.half)
        return _report(questions.hit(draft.game, character, dice, self.times, kind, threat), draft)


class OddsAttack(Query, frozen=True):
    """The chance to hit, and of each status after someone's attacks for one turn."""

    called = "odds attack"
    section = "A fight"
    examples = ('odds attack Tabitha --at "Guard 1" --bonus -100',)

    who: Ref
    at: Annotated[Ref, Option("The target.")]
    weapon: WithWeapon = None
    bonus: Bonus = 0
    raw: Untrained = False
    non_lethal: NonLethal = False

    def answer(self, draft: Draft[Character]) -> Report:
        terms = Terms(self.bonus, self.raw, self.non_lethal)
        ((attacker, weapon),) = armed_attackers((draft.find(self.who).id,), self.weapon, terms, draft)
        return _report(questions.attack(draft.game, attacker, weapon, draft.find(self.at), terms), draft)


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
