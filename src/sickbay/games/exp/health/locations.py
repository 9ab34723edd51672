"""Hit location. It describes a hit, and never changes the damage."""

from collections.abc import Mapping
from typing import Annotated, NamedTuple

from sickbay.gamekit import Aim, Choice, Context, Illegal, Locations, Malformed, Option, d, one_of
from sickbay.games.exp.events import Located
from sickbay.games.exp.fight.adjustments import ExpTerms
from sickbay.games.exp.fight.attack_table import attack_table
from sickbay.games.exp.health.bodies import BODIES
from sickbay.games.exp.persona import Armament, Persona
from sickbay.games.exp.tables import D10, REFEREES_OWN, bands, look_up

Snap = Annotated[bool, Option("Use the quick d10 table.", label="Snap table")]
FromBehind = Annotated[bool, Option("From behind.", label="From behind")]
Skilled = Annotated[
    int | None,
    Option("The Skilled bonus by which the hit may shift.", label="Skilled bonus", has_own_limit=True),
]


class Shot(Aim, frozen=True):
    snap: Snap = False
    back: FromBehind = False
    skilled: Skilled = None


class Place(NamedTuple):
    front: str
    back: str = ""
    sides: Mapping[int, str] | None = None
    shiftable: bool = True

    def seen(self, from_behind: bool) -> str:
        return self.back if from_behind and self.back else self.front


# The side, by d10. (Later book, Hit Location: Anthro Hit Locations.)
PAIR = {5: "right", 10: "left"}
THREE = {4: "left", 6: "center", 10: "right"}
CENTER = {10: "center"}

_MOST_SKILLED = 1_000_000
# Who may shift a hit. (Later book, Hit Location: Hit Location Shifting.)
SHIFTERS = ("mercenary", "knite", "spie")

# fmt: off
# By d10. (Later book, Hit Location: Snap Hit Location.)
_SNAP_ROWS = {
    #    anthro                       alien           robot
    1:  (Place("Left Leg"),           "Locomotion",   "Locomotion"),
    2:  (Place("Right Leg"),          "Locomotion",   "Locomotion"),
    3:  (Place("Groin", "Buttocks"),  "Brain",        "Power Plant"),
    5:  (Place("Stomach", "Back"),    "Body Mass",    "Sensors"),
    6:  (Place("Left Arm"),           "Peripheral",   "Peripheral"),
    7:  (Place("Right Arm"),          "Articulation", "Articulation"),
    9:  (Place("Chest", "Back"),      "Control Unit", "Control Unit"),
    10: (Place("Face", "Head"),       "Sensors",      "Brain"),
}
SNAP = {
    "anthro": {roll: anthro for roll, (anthro, _, _) in _SNAP_ROWS.items()},
    "alien":  {roll: Place(alien) for roll, (_, alien, _) in _SNAP_ROWS.items()},
    "robot":  {roll: Place(robot) for roll, (_, _, robot) in _SNAP_ROWS.items()},
}
DETAILED = {
    # By d1000. (Later book, Hit Location: Anthro Hit Locations.)
    "anthro": {
        #           front        back          side
        30:   Place("Foot",      "Heel",       PAIR),
        40:   Place("Ankle",     "Ankle",      PAIR),
        90:   Place("Shin",      "Calf",       PAIR),
        100:  Place("Knee Cap",  "Knee",       PAIR),
        150:  Place("Thigh",     "Hamstring",  PAIR),
        200:  Place("Hip",       "Buttock",    PAIR),
        250:  Place("Groin",     "Buttock",    THREE),
        450:  Place("Abdomen",   "Lower Back", THREE),
        650:  Place("Pectorals", "Upper Back", THREE),
        725:  Place("Hand",      "Hand",       PAIR),
        800:  Place("Forearm",   "Forearm",    PAIR),
        875:  Place("Biceps",    "Triceps",    PAIR),
        950:  Place("Shoulder",  "Shoulder",   PAIR),
        965:  Place("Throat",    "Neck",       CENTER),
        979:  Place("Mouth",     "Head",       CENTER),
        988:  Place("Eyes",      "Head",       THREE),
        999:  Place("Forehead",  "Head",       CENTER),
        1000: Place(REFEREES_OWN, shiftable=False),
    },
    # By d100. (Later book, Hit Location: Alien Hit Locations.)
    "alien": {
        20:  Place("Articulation"),
        35:  Place("Body Mass"),
        40:  Place("Brain Center"),
        55:  Place("Control Unit"),
        75:  Place("Locomotion"),
        90:  Place("Peripheral"),
        99:  Place("Sensors"),
        100: Place(REFEREES_OWN, shiftable=False),
    },
    # By d100. (Later book, Hit Location: Robot Hit Locations.)
    "robot": {
        15:  Place("Locomotion"),
        30:  Place("Articulations"),
        45:  Place("Sensors"),
        60:  Place("Power Plant"),
        70:  Place("Brain"),
        85:  Place("Control Unit"),
        99:  Place("Peripheral"),
        100: Place(REFEREES_OWN, shiftable=False),
    },
}
# fmt: on


def locate(
    family: str, target: Persona | None, attacker: Persona | None, aim: Shot, context: Context
) -> Located:
    """One roll on the family's table says where a hit lands, and a skilled attacker may shift it.
    (Later book, Hit Location: Hit Location Shifting.)
    """
    _require_able_to_shift(attacker, aim)
    table = (SNAP if aim.snap else DETAILED)[family]
    roll = context.roll(target, "location", d(max(table)), "for the hit location").total
    fell_on = look_up(table, roll).seen(aim.back)

    in_reach = _in_reach(table, roll, _reach(family, aim), aim.back)
    names = tuple(in_reach)
    location = context.choose(_shift_choice(family, target, attacker, fell_on, names))
    side = _side(in_reach[location], target, context)
    located = Located(family, roll, location, side, fell_on, names, skilled=bool(aim.skilled))
    context.log(target, lambda: located)
    return located


def _reach(family: str, aim: Shot) -> int:
    """A shift goes as far as the Skilled bonus, or a tenth of it on aliens and robots.
    (Later book, Hit Location: Hit Location Shifting; our ruling that the snap table has no shift.)
    """
    if aim.snap or not aim.skilled:
        return 0
    return aim.skilled if family == "anthro" else aim.skilled // 10


def _in_reach(table: Mapping[int, Place], roll: int, reach: int, from_behind: bool) -> dict[str, Place]:
    """A hit may be shifted up or down to any row in reach, but not onto or off the referee's own.
    (Later book, Hit Location: Hit Location Shifting; our ruling on the referee's row.)

    Low to high. Where rows share a name, as they do from behind, it means the one nearest the roll.
    """
    if not look_up(table, roll).shiftable:
        reach = 0
    rows = [
        (max(lowest - roll, roll - highest, 0), place)
        for lowest, highest, place in bands(table)
        if lowest - reach <= roll <= highest + reach and (place.shiftable or not reach)
    ]
    nearest = {place.seen(from_behind): place for _, place in sorted(rows, key=lambda row: -row[0])}
    return {place.seen(from_behind): nearest[place.seen(from_behind)] for _, place in rows}


def _side(place: Place, target: Persona | None, context: Context) -> str | None:
    """A d10 picks the side, for a place that has more than one.
    (Later book, Hit Location: Anthro Hit Locations.)
    """
    if not place.sides:
        return None
    if place.sides == CENTER:
        return "center"
    return look_up(place.sides, context.roll(target, "side", D10, "for the side").total)


class ExpLocations(Locations[Persona]):
    bodies = BODIES
    aim_type = Shot

    def locate(self, target: Persona, attacker: Persona | None, aim: Shot, context: Context) -> None:
        locate(target.family, target, attacker, aim, context)

    def aim_of(self, attacker: Persona, weapon: Armament, terms: ExpTerms) -> Shot:
        """One who may shift a hit does it by her own Skilled, and so only with a weapon that she knows.
        (Later book, Hit Location Shifting.)
        """
        if attacker.vocation not in SHIFTERS or weapon.kind == "area" or terms.raw or not weapon.skilled:
            return Shot()
        return Shot(skilled=max(0, attack_table(attacker)[weapon.kind].skilled))


# Refusals and wording.


def _require_able_to_shift(attacker: Persona | None, aim: Shot) -> None:
    """Only the fighting vocations may shift a hit. (Later book, Hit Location: Hit Location Shifting.)"""
    if aim.skilled is not None and not 0 <= aim.skilled <= _MOST_SKILLED:
        raise Malformed(
            f"The Skilled bonus is from 0 to {_MOST_SKILLED:,}: it reaches both up and down the table."
        )
    if aim.skilled is not None and attacker and attacker.vocation not in SHIFTERS:
        raise Illegal(
            f"Only a mercenary, knite or spie may shift a hit, and {attacker.name} is none of those."
        )


def _shift_choice(
    family: str, target: Persona | None, attacker: Persona | None, fell_on: str, names: tuple[str, ...]
) -> Choice[str]:
    hit = f"the hit on {target.name}" if target else "the hit"
    return Choice(
        attacker or target,
        "shift",
        f"{hit} fell on {fell_on}. Shift it where?",
        names,
        fell_on,
        lambda text: one_of(text, names),
        matters=len(names) > 1,
        figure=family,
        about=target,
        for_referee=not attacker or attacker == target,  # the shift is never the target's to choose
    )
