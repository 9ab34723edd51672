"""Rolls that a table reads alike are tried once; so are those that bear on nobody's life or death."""

from collections.abc import Mapping

from sickbay.core.parts.odds import Reading
from sickbay.games.exp import tables
from sickbay.games.exp.fight import attacks
from sickbay.games.exp.health import saves

READ_ALIKE: Mapping[str, Reading] = {
    "malfunction": lambda total, _: tables.look_up(tables.MALFUNCTIONS, total),
    "severity": lambda total, _: tables.look_up(tables.SEVERITY, total),
    "save": lambda total, passes: (passes, total == saves.NATURAL_CRITICAL),
    "attack": lambda total, passes: (
        passes,
        total == attacks.FUMBLE,
        total >= attacks.CRITICAL_FROM,
        total == attacks.PERFECT,
    ),
    **dict.fromkeys(("control", "peripheral", "insight"), lambda total, passes: None),
}
