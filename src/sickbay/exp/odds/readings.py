"""Rolls that a table reads alike are tried once; so are those that bear on nobody's life or death."""

from collections.abc import Mapping

from sickbay.exp import tables
from sickbay.odds.enumeration import Reading

READ_ALIKE: Mapping[str, Reading] = {
    "malfunction": lambda total: tables.look_up(tables.MALFUNCTIONS, total),
    "severity": lambda total: tables.look_up(tables.SEVERITY, total),
    **dict.fromkeys(("control", "peripheral", "insight"), lambda total: None),
}
