"""Each rule says where the book has it, or that it is our ruling."""

import ast
import re
from pathlib import Path

from sickbay import games

BOOKKEEPING = ("next_due", "next_ageing")  # they say when a rule falls due, and play none
A_PLACE = re.compile(r"\([A-Z].*\.\)|[Oo]ur ruling", re.S)


def rules_in(path):
    """A public function that takes a context can roll or change someone, and so is a rule."""
    for node in ast.parse(path.read_text(encoding="utf-8")).body:
        is_public = isinstance(node, ast.FunctionDef) and node.name[0] != "_" and node.name not in BOOKKEEPING
        if is_public and "context" in (argument.arg for argument in node.args.args):
            yield node


def test_every_rule_cites_its_place():
    folder = Path(games.__file__).parent
    paths = [
        path for path in folder.rglob("*.py") if not {"odds", "keys", "fields"} & {*path.parts, path.stem}
    ]
    cited = {
        f"{path.relative_to(folder)}: {rule.name}": A_PLACE.search(ast.get_docstring(rule) or "")
        for path in paths
        for rule in rules_in(path)
    }
    assert len(cited) > 40
    assert [name for name, place in cited.items() if not place] == []
