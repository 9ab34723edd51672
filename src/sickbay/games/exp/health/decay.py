"""The decay table: every malfunction rolled in advance, until scrap."""

from msgspec import Struct
from msgspec.structs import asdict, astuple, replace

from sickbay.gamekit import Context, Illegal, Table
from sickbay.games.exp.health.draws import Draws
from sickbay.games.exp.health.robots import control_factor, malfunction, with_experience
from sickbay.games.exp.persona import Persona
from sickbay.games.exp.rules import Rules
from sickbay.games.exp.tables import ATTRIBUTES


class DecayStep(Struct, frozen=True):
    """The robot from `start` further damage on, until the next row's start."""

    start: int
    robot: Persona
    system: str | None = None
    peripheral: str | None = None

    @property
    def until(self) -> int | None:
        return self.start + self.robot.hps if self.robot.hps else None


class Decline(Struct, frozen=True):
    """The first row is the robot as it is now, and the last is scrap."""

    rows: tuple[DecayStep, ...]

    def document(self) -> dict[str, object]:
        rows = [
            {
                "from": row.start,
                "until": row.until,
                "hps_max": row.robot.hpm,
                "system": row.system,
                "attributes": asdict(row.robot.attributes),
                "peripheral": row.peripheral,
                "control_factor": control_factor(row.robot),
            }
            for row in self.rows
        ]
        return {"scrap_at": self.rows[-1].start, "rows": rows}

    def table(self) -> Table:
        now = self.rows[0].robot
        return Table(
            f"Decay table: {now.name}",
            ("From", "Until", "HPM", *ATTRIBUTES, "CF", "What fails"),
            tuple(_cells(row) for row in self.rows),
            f"Scrap at {self.rows[-1].start}. Add up damage from now ({now.hps} of {now.hpm} HPS), after any "
            "doubling. A row takes hold when the total reaches From, and gives way to the next when it "
            "reaches Until. The HPS left is Until minus the total.",
        )


def _cells(row: DecayStep) -> tuple[str, ...]:
    fails = (row.system or "no system") if row.start else "► now"
    if row.peripheral:
        fails += f": {row.peripheral}"
    numbers = (row.robot.hpm, *astuple(row.robot.attributes), control_factor(row.robot))
    return (str(row.start), str(row.until or "scrap"), *map(str, numbers), fails)


def decline(
    robot: Persona, rules: Rules, context: Context, *, reroll: bool = False
) -> tuple[Persona, Decline]:
    """A decay table rolls a robot's malfunctions ahead of play, down to scrap.
    (Version 5, chapter 13: Robotic Damage; later book, Robot Damage: Robot Demolition Tables.)

    The rows are worked out from the kept rolls, and any more that the robot now needs are kept too.
    """
    if robot.family != "robot":
        raise Illegal(f"{robot.name} is not a robot, and only robots have decay tables.")
    kept = [] if reroll else list(robot.decay)
    rows = [DecayStep(0, robot)]
    while (until := rows[-1].until) is not None:
        place, worn = len(rows) - 1, rows[-1].robot
        draws = Draws(*kept[place : place + 1])
        worn, report = malfunction(with_experience(worn, worn.hps), draws, rules, context)
        kept[place : place + 1] = [draws.kept]
        event = report()
        rows.append(DecayStep(until, worn, event.system, event.peripheral))
    printed = "" if reroll else robot.decay_table
    return replace(robot, decay=tuple(kept), decay_table=printed), Decline(tuple(rows))
