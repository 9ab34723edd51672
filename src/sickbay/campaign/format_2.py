"""From format 2 to format 3. It works on plain JSON, so that later changes to the code cannot alter it.

An effect's `raises`, `rest` and `shock` become its `figures`. All else that is new has a default.
"""

from typing import Any
from zlib import crc32

from msgspec import json, to_builtins

from sickbay.commands.declaration import Change

Json = dict[str, Any]
# The parameters of the commands that have changed since, in their order. The switches are marked.
_PARAMETERS = {
    "add": "name fields count referee? age_adjust? like",
    "hit": "who amount type each? locate? snap? back? skilled by save half? non_lethal?",
    "treat": "who treatment by bonus difficulty outcome amount gadget",
    "attack": "who at weapon bonus raw? non_lethal? locate? next?",
    "apply": "who effect parts save keep?",
    "arm": "who weapon parts keep?",
    "initiative": "who",
    "next": "",
}


def character(old: Json) -> Json:
    return old | {"effects": [*map(_effect, old["effects"])]} if old.get("effects") else old


def _effect(old: Json) -> Json:
    new = dict(old)
    figures = [*new.pop("raises", ()), *([key, int(new.pop(key))] for key in ("rest", "shock") if key in old)]
    return new | {"figures": figures} if figures else new


def arguments(command: Change) -> Json | None:
    """As format 2 had them; None if the command has any that it did not."""
    new: Json = to_builtins(command)
    if command.called not in _PARAMETERS:
        return new
    new |= dict(new.pop("options", ()))
    keys = _PARAMETERS[command.called].split()
    old = {key.rstrip("?"): new.pop(key.rstrip("?"), False if key.endswith("?") else None) for key in keys}
    return None if any(new.values()) else old


def fingerprint(command: Change) -> int:
    """As format 2 marked this command, to know a request that is repeated after an upgrade."""
    return crc32(json.encode((command.called, arguments(command))))
