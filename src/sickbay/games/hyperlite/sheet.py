"""How a Hyperlite character reads at a glance, and what comes next for her."""

from msgspec.structs import replace

from sickbay.gamekit import WEEK, YEAR, Bar, Prospects, Sheet, Values, count, spoken, until_next
from sickbay.games.hyperlite import ageing, healing, treatment
from sickbay.games.hyperlite.adventurer import (
    ROUND,
    SEQUENCE,
    TIME_TO_DIE,
    WOUNDED_PENALTY,
    Adventurer,
    maximums,
    scores,
    status,
)

WOUNDED = f"one move a round, −{WOUNDED_PENALTY} in tests"


def abilities(adventurer: Adventurer) -> dict[str, str]:
    most = maximums(adventurer)
    return {
        name: str(now) if now == most[name] else f"{now}/{most[name]}"
        for name, now in scores(adventurer).items()
    }


def bars(adventurer: Adventurer) -> tuple[Bar, ...]:
    return tuple(map(Bar, SEQUENCE, adventurer.body, adventurer.body_max))


def figures(adventurer: Adventurer) -> dict[str, object]:
    age = None if adventurer.age is None else adventurer.age // YEAR
    return {"age": age, **abilities(adventurer), "tests owed": ageing.ages_owed(adventurer)}


def sheet(adventurer: Adventurer, plain: Sheet) -> Sheet:
    years = None if adventurer.age is None else adventurer.age // YEAR
    description = (f"Medic-{adventurer.medic}" if adventurer.medic else "", f"age {years}" if years else "")
    tags = {
        f"hospital {adventurer.hospital}D": adventurer.hospital,
        f"care {adventurer.care}": adventurer.care,
        "anagathics": adventurer.anagathics,
    }
    alive = not adventurer.death
    return replace(
        plain,
        description=", ".join(filter(None, description)),
        attributes=tuple(abilities(adventurer).items()),
        facts=tuple(_facts(adventurer)),
        tags=tuple(tag for tag, applies in tags.items() if applies and alive),
    )


def prospects(adventurer: Adventurer, now: int) -> Prospects:
    return Prospects(_condition(adventurer), tuple(_healing(adventurer)), tuple(_ageing(adventurer)))


def _condition(adventurer: Adventurer) -> str:
    match status(adventurer):
        case "wounded":
            return WOUNDED
        case "dying" if adventurer.stasis:
            return "paused"
        case "dying":
            rounds = -(-(TIME_TO_DIE - (adventurer.dying_for or 0)) // ROUND)
            return f"dead in {count(rounds, 'round')}{'; no second rescue' if adventurer.rescued else ''}"
        case "unconscious" | "near-death" if not healing.restorable(adventurer):
            return "two abilities lost for good"
        case "unconscious" | "near-death":
            return "out for this scene" if adventurer.rescued else "needs medical attention"
        case _:
            return ""


def _facts(adventurer: Adventurer) -> list[tuple[str, str]]:
    facts = []
    if adventurer.age is not None:
        years, calendar = adventurer.age // YEAR, (adventurer.calendar_age or 0) // YEAR
        age = count(years, "year")
        facts.append(("Age", age if calendar == years else f"{age} ({calendar:,} by the calendar)"))
    if not adventurer.death:
        facts.append(("Next hit", "first strike" if adventurer.scene_left is None else "die by die"))
    return facts


def _healing(adventurer: Adventurer) -> list[str]:
    if treatment.care_will_revive(adventurer):
        return [f"comes round {treatment.kind_of_care(adventurer)} as soon as time passes"]
    lines = (
        ["gets 1D back when the scene ends"] if adventurer.scene_left and healing.can_heal(adventurer) else []
    )
    cared_for = healing.begin_span(adventurer, adventurer.resting)
    if seconds := healing.next_healing(cared_for):
        lines.append(f"heals {healing.dice_due_in(cared_for, seconds)}D in {spoken(seconds)}")
    return lines


def _ageing(adventurer: Adventurer) -> list[str]:
    lines = []
    if adventurer.owed:
        paying = ageing.is_paying(adventurer)
        when = f", the next in {spoken(until_next(adventurer.owing_for, WEEK))}" if paying else ""
        lines.append(f"{count(ageing.ages_owed(adventurer), 'ageing test')} owed{when}")
    if adventurer.age is None:
        return [*lines, "does not age: has no age"]
    years = ageing.next_test_age(adventurer.age)
    what = "ageing test to put off" if adventurer.anagathics else "ageing test"
    return [*lines, f"{what} at {years}, in {spoken(years * YEAR - adventurer.age)}"]


def document(adventurer: Adventurer) -> Values:
    return {
        "attributes": scores(adventurer),
        "base_attributes": scores(adventurer),
        "maximums": maximums(adventurer),
        "medic": adventurer.medic,
        "care": adventurer.care,
        "hospital": adventurer.hospital,
        "anagathics": adventurer.anagathics,
        "tests_owed": ageing.ages_owed(adventurer),
    }
