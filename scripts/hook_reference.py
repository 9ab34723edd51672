"""Write docs/hooks.md from the classes that a game fills in. Usage: python -m scripts.hook_reference"""

import ast
import inspect
import re
from pathlib import Path

from sickbay import gamekit

PAGE = Path(__file__).parents[1] / "docs" / "hooks.md"
_OPENING = """# Hooks

A *hook* is a method that a game writes and Sickbay calls. This page is made from the source by `make docs`.
It has `Game`, each part, the context, and the structs that pass between them. [The kit](gamekit.md) explains
the rest.

`C` is the game's character, and a `context` is a `Context`. A hook marked as required must be written, and
any other has a default. Arguments are given in order, but for those after a `*`, so a game may rename them.
An attribute with a `?` may be left out, and is then empty, false or None.
"""
_SHOWN = (
    "Game Keys Wounds Saves Drains NonLethal Treatments Attempt Locations Aim Effects EffectKey Attacks "
    "Weapon Terms Harm Initiative Time Ageing AgeAdjustment Files Importer Row Paper FastOdds "
    "Context Roll Choice Labels Event Character Field Sheet Bar Button Prospects Table "
    "Dice Throw Change Query Option Report"
)
_OURS_ALONE = (
    "by_key weapon_type with_house require_room befalls as_typed as_query estimates stand_in unforeseen leap "
    "damage_to_scrap looking_again spent template is_scaled is_plain bare "
    "caution scaled span rolls plus is_players is_for_players log_status chance odds forecast "
    "stands_alone remarks has_own_limit"
)
_EMPTY = re.compile(r'^(\w+)(: .*) = (?:""|\(\)|\{\}|0|False|None)(  #.*)?$')


def _is_for_games(member: str) -> bool:
    name = re.findall(r"\w+", member)[0]
    return not name.startswith("_") and name not in _OURS_ALONE.split()


def _argument(argument: ast.arg) -> str:
    kind = ast.unparse(argument.annotation) if argument.annotation else ""
    return argument.arg if kind in ("C", "Context", "") else f"{argument.arg}: {kind}"


def _hook(node: ast.FunctionDef) -> str:
    _, *in_order = map(_argument, (*node.args.posonlyargs, *node.args.args))
    rest = [f"*{node.args.vararg.arg}"] if node.args.vararg else ["*"] * bool(node.args.kwonlyargs)
    arguments = ", ".join((*in_order, *rest, *map(_argument, node.args.kwonlyargs)))
    decorators = set(map(ast.unparse, node.decorator_list))
    call = "" if decorators & {"property", "cached_property"} else f"({arguments})"
    required = " (required)" * ("abstractmethod" in decorators)
    words = " ".join((ast.get_docstring(node) or "").split())
    return f"- `{node.name}{call}: {ast.unparse(node.returns)}`{required} {words}".rstrip()


def _section(name: str) -> str:
    source = inspect.getsource(owner := getattr(gamekit, name))
    lines, (tree,) = source.splitlines(), ast.parse(source).body
    attributes = [
        _EMPTY.sub(r"\1?\2\3", re.sub(r"  # noqa.*", "", line[4:]))
        for node in tree.body
        if isinstance(node, ast.AnnAssign | ast.Assign) and _is_for_games(lines[node.lineno - 1])
        for line in lines[node.lineno - 1 : node.end_lineno]
    ]
    methods = (node for node in tree.body if isinstance(node, ast.FunctionDef))
    hooks = [_hook(node) for node in methods if _is_for_games(node.name)]
    code = "\n".join(("```text", *attributes, "```")) if attributes else ""
    return (
        "\n\n".join(
            filter(None, (f"## {name}", inspect.cleandoc(owner.__doc__ or ""), code, "\n".join(hooks)))
        )
        + "\n"
    )


def reference() -> str:
    return "\n".join((_OPENING, *map(_section, _SHOWN.split())))


if __name__ == "__main__":
    PAGE.write_text(reference(), encoding="utf-8", newline="\n")
