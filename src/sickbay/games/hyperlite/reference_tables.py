"""Hyperlite on paper, written out from the tables that the rules use."""

from sickbay.gamekit import Paper, Table
from sickbay.games.hyperlite import ageing, healing, treatment
from sickbay.games.hyperlite.adventurer import ABILITIES, ROUND, TIME_TO_DIE, WOUNDED_PENALTY, Adventurer
from sickbay.games.hyperlite.sheet import WOUNDED


def targets(adventurer: Adventurer) -> Table | None:
    if adventurer.age is None:
        return None
    years = ageing.next_test_age(adventurer.age)
    return Table("", ("Next ageing test", *ABILITIES), ((f"At {years}: 2D to beat / loss", *_tests(years)),))


def _tests(years: int) -> list[str]:
    tests = ageing.tests_at(years)
    return [f"{tests[name].beat} / −{tests[name].loss}" if name in tests else "–" for name in ABILITIES]


def reference_tables(unlimited_rescues: bool) -> tuple[Table, ...]:
    return (
        _attacks(),
        _hit_in_order(),
        _damage(),
        _statuses(),
        _attention(unlimited_rescues),
        _scenes_end(),
        _weekly_healing(),
        _ageing(),
    )


def _attacks() -> Table:
    rows = (
        ("Turns", "In the order that the referee gives. After the last, a round has passed."),
        ("To hit", f"2D + bonus ≥ what the weapon needs, −{WOUNDED_PENALTY} if wounded."),
    )
    return Table(
        "Turns and attacks", (), rows, "The number is the referee's. A weapon with none always hits."
    )


def _hit_in_order() -> Table:
    rows = (
        ("1 Immune", "Nothing happens."),
        ("2 Pools", "They take what they can, oldest first."),
        ("3 Armour", "Comes off the dice in order."),
        ("4 Multiply", "Round up. Extra points join the first die."),
    )
    return Table("A hit, in order", (), rows, "A hit that leaves nothing is no first strike.")


def _damage() -> Table:
    rows = (
        ("First strike", "The first hit of a scene all starts on one ability, of the player's choice."),
        ("Later hits", "Each whole die goes on the ability that the player chooses."),
        ("Overflow", "What an ability cannot take runs on: STR, AGI, END, and round to STR."),
    )
    return Table("Damage", (), rows, "A plus joins the first die. A minus comes off the dice in order.")


def _statuses() -> Table:
    rows = (
        ("0", "injured", "while any of the three is below its maximum"),
        ("1", "wounded", WOUNDED),
        ("2", "unconscious", "near-death, if saved from dying in this scene"),
        ("3", "dying", f"dead when {TIME_TO_DIE // ROUND} rounds have passed"),
    )
    return Table("Status", ("Zeros", "Status", ""), rows, "Count the zeros among STR, AGI and END.")


def _attention(unlimited_rescues: bool) -> Table:
    rows = (
        ("Medic-1 or more", str(treatment.BY_HAND)),
        *((f"Gadget: {name}", str(cost)) for name, cost in treatment.GADGETS.items()),
    )
    again = "once, and again after each fresh hit" if unlimited_rescues else "once in a scene"
    note = (
        f"The test is 2D ≤ INT + Medic, −{WOUNDED_PENALTY} if wounded. Success raises one 0 to 1: "
        f"unconscious to wounded, dying to near-death. It works {again}."
    )
    return Table("Medical attention", ("Given by", "Costs"), rows, note)


def _scenes_end() -> Table:
    rows = (
        ("Injured", "1D points back."),
        ("Wounded", "The 0 becomes 1, then 1D points back."),
        ("Unconscious", "Nothing until medical attention, which may be tried again."),
    )
    return Table("When the scene ends", (), rows, "For those who were hit in it.")


def _weekly_healing() -> Table:
    levels = range(4)
    regimens = {"Active": (False, 0), "Resting": (True, 0)}
    regimens |= {f"Hospital {dice}": (True, dice) for dice in range(2, healing.MOST_HOSPITAL_DICE + 1)}
    rows = tuple(
        (name, *(f"{1 + healing.extra_dice(resting, care, hospital)}D" for care in levels))
        for name, (resting, hospital) in regimens.items()
    )
    header = ("Each full week", *(f"Medic-{care}" if care else "Alone" for care in levels))
    return Table("Healing", header, rows, "For the injured and wounded. A hit restarts the week.")


def _ageing() -> Table:
    firsts = list(ageing.TESTS_FROM_AGE)
    ages = [
        ", ".join(map(str, range(first, until or first + 2 * ageing.TERM, ageing.TERM)))
        + ("" if until else " …")
        for first, until in zip(firsts, [*firsts[1:], None], strict=True)
    ]
    return Table(
        "Ageing: 2D to beat / loss",
        ("Age", *ABILITIES),
        tuple((text, *_tests(first)) for text, first in zip(ages, firsts, strict=True)),
        "Losses are for good. Anagathics put tests off; without them, one owed age is tested each week.",
    )


class HyperlitePaper(Paper[Adventurer]):
    targets = staticmethod(targets)

    def reference_tables(self) -> tuple[Table, ...]:
        return reference_tables(self.game.house["rescues"] == "unlimited")
