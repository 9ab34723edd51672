"""Growing older and younger: the age effects, and the checks of old age."""

from collections.abc import Mapping

from msgspec.structs import replace

from sickbay.gamekit import (
    Advised,
    AgeAdjustment,
    Ageing,
    Altered,
    Choice,
    Context,
    Hinted,
    Illegal,
    Roll,
    at_least,
    at_most,
    d,
    one_of,
    shifts,
    soonest,
    until_next,
)
from sickbay.games.exp.events import CategoryChanged
from sickbay.games.exp.persona import MOST_GROWN_HPM, Persona, fatal_number, scores
from sickbay.games.exp.rules import Rules, UnderRules
from sickbay.games.exp.tables import AGE_EFFECTS, ATTRIBUTES, D20
from sickbay.games.exp.time.stages import (
    age_in_words,
    category,
    category_at,
    category_span,
    present_stage,
    stages_of,
    why_ageless,
    year_of,
)

DECLINE = ("aged", "past-expiry")  # the categories with checks
AGED_TOTAL = 24
LOSSES = ("AWE", "CON", "DEX", "INT", "PSTR", "HPM")
FAILED_EXPIRY = dict.fromkeys(("AWE", "CON", "DEX", "INT", "PSTR"), -1), 90
CERTAIN_EXPIRY = dict.fromkeys(ATTRIBUTES, -1), 80
_3D10 = d(10, 3)
INSIGHT_FORMULA = f"{_3D10} ≤ INT gives MSTR +1"
_NO_ROW = (0,) * 8
_OTHER_READING = (
    "A new age category brings its row minus the old one. The house rule ageing=cumulative applies "
    "each row whole"
)
_OTHER_SPELLINGS = {"STR": "PSTR", "HPS": "HPM"}
# More insight rolls than this in a row, with nobody attending and nothing else at stake, are tallied.
_MOST_INSIGHTS_ONE_BY_ONE = 25


def adjusted(persona: Persona, changes: Mapping[str, int], times: int = 100, over: int = 100) -> Persona:
    """A change to HPM rounds down; HPS is capped when HPM falls, and a positive HPS rises with it.
    (Later book, Health: HPM Rounds Down; our ruling on HPS.)

    The new HPM is HPM × times // over.
    """
    hpm = min(MOST_GROWN_HPM, persona.hpm * times // over)
    rise = max(0, hpm - persona.hpm) if persona.hps > 0 else 0
    return replace(
        persona, attributes=persona.attributes.plus(changes), hpm=hpm, hps=min(hpm, persona.hps + rise)
    )


def _row(name: str, rules: Rules) -> tuple[int, ...]:
    if name == "past-expiry":
        return _NO_ROW if rules.cumulative_ageing else AGE_EFFECTS["aged"]
    return AGE_EFFECTS[name]


def _with_row(persona: Persona, new: tuple[int, ...], old: tuple[int, ...] = _NO_ROW) -> Persona:
    changes = {name: new[place] - old[place] for place, name in enumerate(ATTRIBUTES)}
    return adjusted(persona, changes, 100 + new[-1], 100 + old[-1])


def age_adjust(persona: Persona, rules: Rules, context: Context) -> Persona:
    """A new referee persona takes her category's row, once. (Later book, Health: Age Categories.)"""
    name = category(persona)
    if not name:
        raise Illegal(f"{persona.name} {why_ageless(persona)}, so there is no age to adjust for.")
    changed = _with_row(persona, _row(name, rules))
    context.log(changed, Altered, f"is adjusted as {name}", scores(persona), scores(changed))
    return context.settle(persona, changed, "age")


def enter_category(
    persona: Persona, old: str, new: str, rules: Rules, context: Context, *, older: bool
) -> Persona:
    """A new category brings its row minus the old one; in the later book, its row as printed, or only the
    minuses for one who grows younger and is not yet a child.
    (Version 5, chapter 13: Aging; later book, Health: Age Categories; our ruling on version 5's reading.)
    """
    row = _row(new, rules)
    if not rules.cumulative_ageing:
        changed = _with_row(persona, row, _row(old, rules))
    elif older or new == "child":
        changed = _with_row(persona, row)
    else:
        changed = _with_row(persona, tuple(min(0, change) for change in row))
    age = age_in_words(changed, changed.age or 0)
    _log_new_category(persona, changed, new, age, rules, context)
    return context.settle(persona, changed, f"becoming {new}, at {age}")


def check_period(persona: Persona, decline: str, rules: Rules) -> int:
    """Old age strikes yearly, or each half year past expiry in the later book.
    (Version 5, chapter 13: Aging; later book, Health: Annual Aged Checks, Past Expiry.)
    """
    year = year_of(persona)
    return year if decline == "aged" or rules.expiry_is_rolled else (year + 1) // 2


def ageing_roll(persona: Persona, decline: str, rules: Rules) -> Roll | None:
    """A persona resists old age on 3d10 ≤ CON; in the later book, on d20 + CON + level ≥ 24.
    (Version 5, chapter 13: Aging; later book, Health: Annual Aged Checks.)

    None past expiry in the later book, where the loss comes with no roll.
    """
    con, level = persona.attributes.CON, persona.level
    if decline == "past-expiry" and not rules.expiry_is_rolled:
        return None
    if rules.d20_checks:
        target = at_least(AGED_TOTAL - con - level, f"{AGED_TOTAL} − CON {con} − level {level}")
        return Roll(persona, "ageing", D20, "to resist old age", target)
    return Roll(persona, "ageing", _3D10, "to resist old age", at_most(con, "CON"))


def _insight_roll(persona: Persona) -> Roll:
    """One who resists a year past expiry gains 1 MSTR on 3d10 ≤ INT. (Version 5, chapter 13: Aging.)"""
    return Roll(persona, "insight", _3D10, "to gain MSTR", at_most(persona.attributes.INT, "INT"))


def default_loss(persona: Persona, rules: Rules) -> str:
    """The computer's choice of what age takes. (Our ruling.)"""
    highest = max(("AWE", "DEX", "INT", "PSTR"), key=persona.attributes.__getitem__)
    if persona.attributes[highest] > 1:
        return highest
    return "HPM" if _lose(persona, "HPM", rules).hpm >= 1 else "CON"


def _lose(persona: Persona, loss: str, rules: Rules) -> Persona:
    """One loss is a point of an attribute, or 10% of HPM (20% in the later book).
    (Version 5, chapter 13: Aging; later book, Health: Annual Aged Checks.)
    """
    return (
        adjusted(persona, {}, 100 - rules.aged_hpm_loss) if loss == "HPM" else adjusted(persona, {loss: -1})
    )


def deteriorate(persona: Persona, decline: str, rules: Rules, context: Context) -> Persona:
    """A failed check costs the aged one loss of her choice (two in the later book); past expiry it costs a
    point of several attributes and a share of HPM, all at once.
    (Version 5, chapter 13: Aging; later book, Health: Annual Aged Checks, Past Expiry.)
    """
    for _ in range(rules.aged_losses if decline == "aged" else 1):
        if decline == "aged":
            weaker = context.choose(_loss_choice(persona, rules))
        else:
            weaker = adjusted(persona, *(FAILED_EXPIRY if rules.expiry_is_rolled else CERTAIN_EXPIRY))
        age = age_in_words(weaker, weaker.age or 0)
        context.log(weaker, Altered, f"weakens at {age}", scores(persona), scores(weaker))
        persona = context.settle(persona, weaker, f"old age, at {age}")
        if persona.death:
            break
    return persona


def _gain_insight(persona: Persona, points: int, context: Context) -> Persona:
    wiser = adjusted(persona, {"MSTR": points})
    if points:
        context.log(wiser, Altered, "grows wiser", scores(persona), scores(wiser))
    return wiser


def next_ageing(persona: Persona, left: int, rules: Rules, context: Context) -> int | None:
    if persona.age is None or not (stage := present_stage(persona)):
        return None
    name, next_category = stage
    if name not in DECLINE:
        return next_category
    if _is_uneventful(persona, name, left, rules, context):
        # The tally leaves out a birthday at the span's very end, which may yet bring an insight.
        ends_on_a_birthday = name == "past-expiry" and left and not (persona.age + left) % year_of(persona)
        return left if ends_on_a_birthday else next_category
    return soonest(next_category, until_next(persona.age, check_period(persona, name, rules)))


def _is_uneventful(persona: Persona, decline: str, left: int, rules: Rules, context: Context) -> bool:
    """Whether her birthdays can go by without stopping the clock, to be tallied by `add_years`."""
    roll = ageing_roll(persona, decline, rules)
    if not roll or not roll.foregone:
        return False
    if decline == "aged" or _insight_roll(persona).foregone is not None:
        return True
    many = left // year_of(persona) > _MOST_INSIGHTS_ONE_BY_ONE
    return many and not context.is_attended(persona, "insight")


def add_years(persona: Persona, seconds: int, rules: Rules, context: Context) -> Persona:
    """Move her age, tallying the birthdays on the way that she could not fail; not one at its very end.
    (Version 5, chapter 13: Aging.)
    """
    if (age := persona.age) is None or not stages_of(persona):
        return persona
    older, year = replace(persona, age=age + seconds), year_of(persona)
    birthdays = (age + seconds - 1) // year - age // year
    if (
        birthdays > 0
        and (name := category_at(persona, age)) in DECLINE
        and (roll := ageing_roll(older, name, rules))
    ):
        context.tally(roll, birthdays)
        if name == "past-expiry":
            return _gain_insight(older, context.tally(_insight_roll(older), birthdays), context)
    return older


def feel_her_age(persona: Persona, rules: Rules, context: Context) -> Persona:
    """At each age that a persona reaches, a new category applies first, and then any check of old age.
    (Version 5, chapter 13: Aging; later book, Health: Age Categories.)
    """
    name, age = category(persona), persona.age
    if age is None or name is None:
        return persona
    until_now = category_at(persona, age - 1)
    if until_now != name:
        persona = enter_category(persona, until_now, name, rules, context, older=True)
    # Our ruling: the birthday that enters `aged` has no check; the one that enters `past-expiry` has.
    checked = name == "past-expiry" or name == until_now == "aged"
    if persona.death or not checked or age % check_period(persona, name, rules):
        return persona
    roll = ageing_roll(persona, name, rules)
    if not roll or not context.check(roll):
        return deteriorate(persona, name, rules, context)
    if name == "past-expiry" and context.check(_insight_roll(persona)):
        return _gain_insight(persona, 1, context)
    return persona


def age_by(persona: Persona, seconds: int, rules: Rules, context: Context) -> Persona:
    """Her age alone moves, with each change and check on the way.
    (Version 5, chapter 13: Aging; later book, Health: Aging.)
    """
    if persona.age is None or why_ageless(persona):
        way_out = "" if persona.family == "robot" else " Set her age first."
        raise Illegal(f"{persona.name} {why_ageless(persona)}, and so does not age.{way_out}")
    if seconds < 0:
        return _grow_younger(persona, persona.age + seconds, rules, context)
    while seconds and not persona.death:
        step = min(seconds, next_ageing(persona, seconds, rules, context) or seconds)
        persona = feel_her_age(add_years(persona, step, rules, context), rules, context)
        seconds -= step
    return persona


def _grow_younger(persona: Persona, age: int, rules: Rules, context: Context) -> Persona:
    """One who grows younger passes back through each category in turn, with no checks.
    (Version 5, chapter 13: Aging; later book, Health: Age Categories.)
    """
    while not persona.death:
        old = category_at(persona, persona.age or 0)
        began, _ = category_span(persona, old)
        if began <= age:
            return replace(persona, age=age)
        younger = replace(persona, age=began - 1)
        persona = enter_category(younger, old, category_at(younger, began - 1), rules, context, older=False)
    return persona


class ExpAgeing(UnderRules, Ageing[Persona]):
    year = staticmethod(year_of)

    def add_years(self, persona: Persona, seconds: int, context: Context) -> Persona:
        return add_years(persona, seconds, self.rules, context)

    def age_by(self, persona: Persona, seconds: int, context: Context) -> Persona:
        return age_by(persona, seconds, self.rules, context)


class ExpAgeAdjustment(UnderRules, AgeAdjustment[Persona]):
    def adjust(self, newcomer: Persona, context: Context) -> Persona:
        return age_adjust(newcomer, self.rules, context)


# Wording.


def _log_new_category(
    before: Persona, after: Persona, new: str, age: str, rules: Rules, context: Context
) -> None:
    context.log(after, CategoryChanged, new, age, scores(before), scores(after))
    if effects := _knock_on_effects(before, after, new):
        context.log(after, Advised, f"may have {' or '.join(effects)}, as the referee sees fit")
    if not rules.cumulative_ageing and scores(before) != scores(after):
        context.log(after, Hinted, _OTHER_READING)


def _knock_on_effects(before: Persona, after: Persona, new: str) -> list[str]:
    effects = ["more HPS for more CON"] if after.attributes.CON > before.attributes.CON else []
    return effects + (["a new vocation"] if new in ("adolescent", "adult") else [])


def _loss_choice(persona: Persona, rules: Rules) -> Choice[Persona]:
    return Choice(
        persona,
        "lose",
        "what does age take?",
        LOSSES,
        default_loss(persona, rules),
        lambda text: _lose(persona, one_of(_OTHER_SPELLINGS.get(text.upper(), text), LOSSES), rules),
        lambda after: shifts(scores(persona), scores(after)),
        kills=lambda after: fatal_number(after) is not None,
    )


def check_formula(rules: Rules) -> str:
    return f"d20 + CON + level ≥ {AGED_TOTAL}" if rules.d20_checks else f"{_3D10} ≤ CON"
