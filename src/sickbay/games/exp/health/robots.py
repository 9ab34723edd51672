"""Robots do not bleed: they fall apart, and learn from it."""

from collections.abc import Callable, Iterator
from functools import partial

from msgspec.structs import asdict, replace

from sickbay.gamekit import Context, d
from sickbay.games.exp import tables
from sickbay.games.exp.events import CarriedOver, Damaged, Experienced, Malfunctioned
from sickbay.games.exp.experience import ROBOTS
from sickbay.games.exp.health.draws import Draws
from sickbay.games.exp.persona import Persona, counted, fatal_number, with_losses_noted
from sickbay.games.exp.rules import Rules
from sickbay.games.exp.tables import D6, D100, System, look_up


def next_hpm(hpm: int) -> int:
    """Each malfunction leaves nine tenths of the HPM, rounded down.
    (Version 5, chapter 13: Robotic Damage; later book, Robot Damage: HPM Damage.)
    """
    return hpm * 9 // 10


def hpm_stages(hpm: int) -> Iterator[int]:
    """Each HPM still to come, down to 1. (Version 5, chapter 13: Robotic Damage.)"""
    while hpm := next_hpm(hpm):
        yield hpm


def control_factor(robot: Persona) -> int:
    """The control factor is INT + INT prime × level, plus what version 5's malfunctions have added.
    (Version 5, chapter 5: Control Factor; later book, Robot Control Factor: Calculate Control Factor.)
    """
    return counted(robot).INT + robot.int_prime * robot.level + robot.control_offset + robot.control_bonus


def with_experience(robot: Persona, points: int) -> Persona:
    """Each HPS of damage earns a robot 20 EXPS.
    (Version 5, chapter 5: Robot Experience; later book, Robot Experience: Damage.)
    """
    exps = robot.exps + tables.EXPS_PER_HPS * points
    gained = max(0, ROBOTS.level_for(exps) - robot.level)
    return replace(
        robot, exps=exps, level=robot.level + gained, levels_by_damage=robot.levels_by_damage + gained
    )


def batter(robot: Persona, points: int, kind: str, rules: Rules, context: Context) -> Persona:
    """Each time a robot's HPS reach 0 it malfunctions, and the rest of the blow comes off its new HPM.
    (Version 5, chapter 13: Robotic Damage; later book, Robot Damage: Carry Over.)
    """
    hurt, carried = _absorb(robot, points)
    context.log(hurt, Damaged, points, kind, robot.hps, hurt.hps, hurt.hpm)
    while hurt.hps == 0:
        hurt, report = malfunction(
            replace(hurt, decay=hurt.decay[1:]), Draws(*hurt.decay[:1]), rules, context
        )
        context.log(hurt, report)
        if hurt.hps == 0:
            break
        hurt, still_to_carry = _absorb(hurt, carried)
        context.log(hurt, CarriedOver, carried, hurt.hps, hurt.hpm)
        carried = still_to_carry

    wiser = with_experience(hurt, points)
    new_level = wiser.level if wiser.level > hurt.level else None
    context.log(wiser, Experienced, wiser.exps - hurt.exps, wiser.exps, new_level, control_factor(wiser))
    return context.settle(robot, wiser, "scrapped by damage")


def malfunction(
    robot: Persona, draws: Draws, rules: Rules, context: Context
) -> tuple[Persona, Callable[[], Malfunctioned]]:
    """At 0 HPS a robot's HPM falls, and one system fails and harms its attributes.
    (Version 5, chapter 13: Robotic Damage; later book, Robot Damage: Zero HPS.)

    The robot comes back at its new HPM, or at 0 HPS if it is scrap, with the makings of its event.
    """
    worn = replace(robot, hpm=next_hpm(robot.hpm), malfunctions=robot.malfunctions + 1)
    system = _failing_system(worn, draws, context) if worn.hpm else None
    lucky: list[str] = []
    peripheral = None
    if system:
        worn, lucky = _harm_attributes(worn, system, draws, context)
        if system.adds_control and rules.malfunctions_add_control:
            gain = draws.roll(worn, "control", D6, "for the control factor", context)
            worn = replace(worn, control_bonus=worn.control_bonus + gain)
        if system.loses_peripheral:
            worn, peripheral = _lose_a_peripheral(worn, draws, context)

    worn = with_losses_noted(robot, worn)
    restarted = replace(worn, hps=worn.hpm)
    report = partial(_report, robot, worn, system, lucky, peripheral, rules)
    return (replace(worn, hps=0) if fatal_number(restarted) else restarted), report


def _failing_system(robot: Persona, draws: Draws, context: Context) -> System | None:
    """A d100 says which system fails, wherever the blow landed.
    (Version 5, table 5.27; later book, Robot Damage: System Damage.)
    """
    system = look_up(tables.MALFUNCTIONS, draws.roll(robot, "malfunction", D100, "for what fails", context))
    return draws.referees_pick(robot, context) if system.referee_picks else system


def _harm_attributes(
    robot: Persona, system: System, draws: Draws, context: Context
) -> tuple[Persona, list[str]]:
    """Each attribute of the system has its own d6 for severity, and falls no lower than 0.
    (Version 5, table 5.28; later book, Robot Damage: Attribute Damage.)

    Also returns the attributes that lost nothing.
    """
    lucky = []
    for attribute in system.attributes:
        if score := robot.attributes[attribute]:
            face = draws.roll(robot, "severity", D6, f"for the harm to {attribute}", context, attribute)
            _, points = look_up(tables.SEVERITY, face)
            robot = replace(robot, attributes=robot.attributes.plus({attribute: -min(points, score)}))
            if not points:
                lucky.append(attribute)
    return robot, lucky


def _lose_a_peripheral(robot: Persona, draws: Draws, context: Context) -> tuple[Persona, str | None]:
    """The robot loses one peripheral, at random, and carries on even if it was the last.
    (Version 5, table 5.27; later book, Robot Damage: System Damage; our ruling on the last.)
    """
    left = list(robot.peripherals)
    if not left:
        return robot, None
    face = 1
    if len(left) > 1:
        numbered = ", ".join(f"{number} {name}" for number, name in enumerate(left, 1))
        face = draws.roll(robot, "peripheral", d(len(left)), f"for the peripheral lost ({numbered})", context)
    lost = left.pop(face - 1)
    return replace(robot, peripherals=tuple(left), lost_peripherals=(*robot.lost_peripherals, lost)), lost


def _absorb(robot: Persona, points: int) -> tuple[Persona, int]:
    taken = min(points, robot.hps)
    return replace(robot, hps=robot.hps - taken), points - taken


def _report(
    before: Persona,
    after: Persona,
    system: System | None,
    lucky: list[str],
    peripheral: str | None,
    rules: Rules,
) -> Malfunctioned:
    remarks = [f"{attribute} is lucky" for attribute in lucky]
    if system and system.shortens_power and rules.malfunctions_shorten_power:
        remarks.append("its power duration drops")
    if system and system.loses_peripheral and not peripheral:
        remarks.append("it has no peripheral listed to lose")
    name = system.name if system else None
    return Malfunctioned(name, _figures(before), _figures(after), peripheral, "; ".join(remarks))


def _figures(robot: Persona) -> dict[str, int]:
    return {"HPM": robot.hpm, **asdict(robot.attributes), "control factor": control_factor(robot)}
