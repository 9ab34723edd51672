"""The book's tables. In a table for a die, each row is keyed by its highest roll."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple, TypeVar

from sickbay.gamekit import SECONDS_IN, Dice, d

T = TypeVar("T")

D6, D10, D20, D100 = d(6), d(10), d(20), d(100)
UNIT = SECONDS_IN["unit"]
ATTRIBUTES = ("AWE", "CHA", "CON", "DEX", "INT", "MSTR", "PSTR")
OTHER_NAMES = {
    "AWE": ("awareness",),
    "CHA": ("charisma",),
    "CON": ("constitution",),
    "DEX": ("dexterity",),
    "INT": ("intelligence",),
    "MSTR": ("mnd", "mind", "mental_strength"),
    "PSTR": ("str", "strength", "physical_strength"),
}
OTHER_SPELLINGS = {other.upper(): name for name, others in OTHER_NAMES.items() for other in others}
REFEREES_OWN = "Referee's own"


def look_up(table: Mapping[int, T], number: int) -> T:
    """The row that holds this number; the last row also holds all above it."""
    for highest, row in table.items():
        if number <= highest:
            return row
    return table[max(table)]


def bands(table: Mapping[int, T]) -> Iterator[tuple[int, int, T]]:
    """Each row with its lowest and highest roll."""
    lowest = 1
    for highest, row in table.items():
        yield lowest, highest, row
        lowest = highest + 1


class Treatment(NamedTuple):
    difficulty: int
    effect: str
    heals: Dice | None = None  # the fixes have dice
    helps_only: tuple[str, ...] = ()  # the statuses that it is for
    heals_to: int = 0  # per cent of the HPM; not during a fight
    arrests: str = ""  # a type of effect, whose damage stops
    ends: str = ""  # a type of effect, or its name
    gives_back: bool = False  # and the HPS that it took


class System(NamedTuple):
    name: str
    attributes: tuple[str, ...] = ()
    adds_control: bool = False  # version 5 only
    shortens_power: bool = False  # version 5 only
    loses_peripheral: bool = False
    referee_picks: bool = False


class Lifespan(NamedTuple):
    base: int
    dice: Dice
    times: int


# fmt: off
# Units between rolls to wake, by the row's highest CON. (Version 5, table 3.1.)
RECOVERY_UNITS_BY_CON = {
    1: 20,  2: 18,  4: 16,  6: 14,  8: 12,  11: 10,  14: 9,  16: 8,
    18: 7,  20: 6,  21: 5,  22: 4,  23: 3,  24: 2,   25: 1,
}

# A veterinarian's difficulties. (Later book, Veterinarian: Tasks.)
TREATMENTS = {
    #              difficulty  effect
    "quick-fix":   Treatment(24, "heals 1d6",                     heals=d(6)),
    "unstun":      Treatment(32, "ends a stun",                   helps_only=("stunned",)),
    "stabilise":   Treatment(42, "dying becomes stable",          helps_only=("dying",)),
    "strong-fix":  Treatment(42, "heals 2d6",                     heals=d(6, 2)),
    "power-fix":   Treatment(84, "heals 3d6",                     heals=d(6, 3)),
    "resuscitate": Treatment(84, "dying or stable goes to 0 HPS", helps_only=("dying", "stable")),
}
OTHER_TREATMENTS = {
    "heal-50":           Treatment(50,  "to 50% of HPM, out of combat",    heals_to=50),
    "arrest-poison":     Treatment(56,  "poison does no more harm",        arrests="poison"),
    "arrest-radiation":  Treatment(84,  "radiation does no more harm",     arrests="radiation"),
    "reverse-poison":    Treatment(84,  "ends poison, but heals nothing",  ends="poison"),
    "calm-frenzy":       Treatment(84,  "ends a frenzy",                   ends="frenzy"),
    "heal-90":           Treatment(90,  "to 90% of HPM, out of combat",    heals_to=90),
    "restore-attribute": Treatment(96,  "gives back what was drained"),
    "cure-poison":       Treatment(126, "ends poison, and gives back HPS", ends="poison",    gives_back=True),
    "cure-radiation":    Treatment(126, "likewise for radiation",          ends="radiation", gives_back=True),
}
ALL_TREATMENTS = TREATMENTS | OTHER_TREATMENTS

# By the row's highest level; the last is 13 and up. (Later book, Task Rolls: Level Bonus.)
BONUS_PER_LEVEL = {4: 1, 8: 2, 12: 3, 13: 4}

# Who else can treat in version 5. (Version 5, chapter 13: Anthro Death.)
FIRST_AIDERS = ("biologist", "nomad")

# What other vocations add to a veterinarian's task. (Later book, Task Rolls: Stay In Your Lane.)
EXTRA_DIFFICULTY = {"biologist": 12, "nomad": 12, "nothing": 20}
EXTRA_DIFFICULTY_OTHERWISE = 30

# A Hard control roll. (Our ruling, from the later book, Robot Control Factor: CF Roll Difficulty.)
FREE_WILL_DIFFICULTY = 84

# What fails. (Version 5, table 5.27; later book, Robot Damage: System Damage.)
MALFUNCTIONS = {
    # d100      system           attributes harmed
    15:  System("Articulations", ("AWE", "DEX")),
    25:  System("Brain",         ("INT",),        adds_control=True),
    40:  System("Control Unit",  ATTRIBUTES,      adds_control=True),
    55:  System("Locomotion",    ("DEX", "PSTR")),
    69:  System("Peripherals",   (),              loses_peripheral=True),
    75:  System("Power Plant",   ("CON", "PSTR"), shortens_power=True),
    99:  System("Sensors",       ("AWE", "INT")),
    100: System(REFEREES_OWN,    (),              referee_picks=True),
}

# How badly. (Version 5, table 5.28; later book, Robot Damage: Attribute Damage.)
SEVERITY = {
    # d6            points lost
    1: ("Lucky",    0),
    5: ("Severe",   1),
    6: ("Critical", 2),
}

# What damage teaches. (Version 5, chapter 5: Robot Experience; later book, Robot Experience: Damage.)
EXPS_PER_HPS = 20

CATEGORIES = ("child", "adolescent", "adult", "elder", "aged", "past-expiry")

# The first age of each category.
# (Version 5, table 13.1; later book, Health: Anthro Age From Category Table; our ruling on the canine
# overlaps.)
GENUS_STAGES = {
    #           adolescent  adult  elder  aged  past-expiry
    "aquarian":   (5,       55,    105,   116,  121),
    "avarian":    (13,      17,    37,    67,   74),
    "canine":     (5,       25,    45,    66,   73),
    "equine":     (10,      30,    50,    100,  107),
    "feline":     (5,       25,    45,    65,   72),
    "florian":    (21,      71,    91,    111,  117),
    "humanoid":   (13,      21,    41,    91,   97),
    "insectoid":  (21,      41,    61,    81,   97),
    "purestrain": (13,      21,    41,    91,   97),
    "reptilian":  (21,      71,    121,   171,  182),
    "rodentia":   (5,       55,    65,    85,   92),
    "ursidae":    (9,       15,    65,    85,   92),
}

# What each category does. (Version 5, table 13.2; later book, Health: Biological Aging Table.)
AGE_EFFECTS = {
    #              AWE  CHA  CON  DEX  INT  MSTR PSTR  HPM %
    "child":      (-1,  +4,  -3,  +2,  -2,  -4,  -3,   -20),
    "adolescent": (+1,  -5,  +2,  -3,  -1,  -2,  +2,   +20),
    "adult":      (0,   +1,  +1,  +1,  +1,  +2,  +1,   0),
    "elder":      (-1,  0,   -2,  -2,  +2,  +2,  -2,   -10),
    "aged":       (-2,  0,   -3,  -4,  +1,  +1,  -4,   -20),
}

# Per cent of an alien's life span. (Later book, Alien Lifespan: Alien Life Stages.)
STAGE_SHARES = {"child": d(4), "adolescent": d(6), "adult": d(8, 10), "aged": d(4)}

# In years. (Later book, Alien Lifespan: Total Life Span.)
LIFESPANS = {
    # d100        base + dice × times
    10:  Lifespan(0,   d(10), 1),
    25:  Lifespan(0,   d(6),  10),
    75:  Lifespan(50,  d(6),  10),
    85:  Lifespan(100, d(6),  10),
    93:  Lifespan(150, d(10), 10),
    95:  Lifespan(0,   d(6),  100),
    98:  Lifespan(0,   d(12), 100),
    99:  Lifespan(0,   d(20), 1000),
    100: None,  # the referee's own: rolled again
}
# fmt: on
