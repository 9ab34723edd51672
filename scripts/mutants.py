"""Tries a sample of Cosmic Ray's mutants on the tests that cover them. docs/architecture.md has the rules.

Cosmic Ray's own runner changes files in place and runs every test for each mutant, so only its operators
are used. All happens in a copy, one forked process at a time.
"""

import argparse
import ast
import difflib
import random
import re
import shutil
import subprocess
import sys
import tempfile
import warnings
from collections import Counter, defaultdict
from collections.abc import Iterator
from contextlib import chdir, suppress
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from cosmic_ray.ast import ast_nodes, get_ast
from cosmic_ray.mutating import mutate_code
from cosmic_ray.plugins import get_operator, operator_names

from scripts.covering_tests import Suite, with_the_tests

ROOT = Path(__file__).parents[1]
PACKAGE = Path("src/sickbay")
SCOPE = (
    "mechanics/*.py",
    "forecast/*.py",
    "games/exp/*.py",
    "games/exp/fight/*.py",
    "games/exp/health/*.py",
    "games/exp/time/*.py",
    "games/hyperlite/*.py",
    "games/cepheus/*.py",
)
NOT_RULES = ("sheet.py", "reference_tables.py", "bodies.py", "fields.py")  # of a game: layouts and cells
TELLING = ("tell", "tell_player")
SAMPLE, ENOUGH = 200, 0.9


class Mutant(NamedTuple):
    path: Path
    line: int
    operator: str
    occurrence: int
    is_wording: bool


def files_in_scope() -> list[Path]:
    return sorted(path for pattern in SCOPE for path in PACKAGE.glob(pattern) if path.name not in NOT_RULES)


def annotations(tree: ast.Module) -> list[ast.AST]:
    """With the unions that are given a name, as in `Played = list[Ending] | SickbayError`."""
    found = [getattr(node, part, None) for node in ast.walk(tree) for part in ("annotation", "returns")]
    for node in tree.body:
        match node:
            case ast.Assign([ast.Name(name)], ast.BinOp() | ast.Subscript()) if name[0].isupper():
                found.append(None if name.isupper() else node)
    return [node for node in found if node]


def wording(tree: ast.Module) -> list[ast.AST]:
    return [
        node
        for node in ast.walk(tree)
        if isinstance(node, ast.Raise) or (isinstance(node, ast.FunctionDef) and node.name in TELLING)
    ]


def mutants_of(path: Path) -> Iterator[Mutant]:
    source = path.read_text("utf-8")
    lines, tree, nodes = source.splitlines(), ast.parse(source), list(ast_nodes(get_ast(source)))
    types, words = annotations(tree), wording(tree)

    def is_in(spans: list[ast.AST], line: int, column: int) -> bool:
        at = line, len(lines[line - 1][:column].encode())  # ast counts bytes, and parso characters
        return any((one.lineno, one.col_offset) <= at < (one.end_lineno, one.end_col_offset) for one in spans)

    for name in sorted(operator_names()):
        if not (kind := get_operator(name)).arguments():
            operator = kind()
            starts = (start for node in nodes for start, _ in operator.mutation_positions(node))
            for occurrence, start in enumerate(starts):
                if not is_in(types, *start):
                    yield Mutant(path, start[0], name, occurrence, is_in(words, *start))


def drawn(mutants: list[Mutant], seed: str) -> Iterator[tuple[Mutant, str]]:
    """Each with its code. What is not Python, such as `def f(+, a)`, is no mutant."""
    for mutant in random.Random(seed).sample(mutants, len(mutants)):
        code = mutate_code(mutant.path.read_text("utf-8"), get_operator(mutant.operator)(), mutant.occurrence)
        with suppress(SyntaxError):
            compile(code, mutant.path, "exec")
            yield mutant, code


def verdict(mutant: Mutant, code: str, suite: Suite) -> str:
    path, line = mutant.path, mutant.line
    tests = suite.covering(path, line)
    while tests:
        if not (failure := suite.first_failure(tests, path, line, code)):
            return "survived"
        if not suite.first_failure({failure.test: tests[failure.test]}, path, line, path.read_text("utf-8")):
            return failure.how
        del tests[failure.test]  # it fails whatever the code, and so proves nothing
    return "not covered"


def diff(mutant: Mutant, code: str) -> str:
    before = mutant.path.read_text("utf-8").splitlines()
    return "\n".join(list(difflib.unified_diff(before, code.splitlines(), n=0, lineterm=""))[3:])


def git(*arguments: str) -> str:
    return subprocess.check_output(["git", *arguments], cwd=ROOT, encoding="utf-8").strip()


def copy_checkout(folder: Path) -> None:
    for name in git("ls-files", "-z", "--cached", "--others", "--exclude-standard").split("\0"):
        if (ROOT / name).is_file():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(ROOT / name, folder / name)


def mutants_to_draw_from() -> list[Mutant]:
    everyone = [mutant for path in files_in_scope() for mutant in mutants_of(path)]
    mutants = [mutant for mutant in everyone if not mutant.is_wording]
    print(f"{len(mutants):,} mutants, and {len(everyone) - len(mutants):,} of wording left aside.")
    return mutants


def share_killed(sample: list[tuple[Mutant, str]], suite: Suite) -> float:
    print(f"{len(suite.seconds):,} tests are quick enough, and pass with no other process.")
    verdicts, by_operator = Counter[str](), defaultdict(list)
    for number, (mutant, code) in enumerate(sample, 1):
        verdicts[result := verdict(mutant, code, suite)] += 1
        is_killed = result not in ("survived", "not covered")
        by_operator[mutant.operator.removeprefix("core/").partition("_")[0]].append(is_killed)
        if not is_killed:
            print(f"\n{mutant.path}:{mutant.line} {result} ({number} of {len(sample)})\n{diff(mutant, code)}")
    print()
    for operator, kills in sorted(by_operator.items()):
        print(f"{operator}: {sum(kills)} of {len(kills)}")
    print(", ".join(f"{number} {result}" for result, number in verdicts.most_common()))
    return sum(map(sum, by_operator.values())) / verdicts.total()


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--seed", help="to draw another commit's sample again; this commit's hash by default")
    parser.add_argument(
        "--among",
        action="append",
        metavar="REGEX",
        help="a sample from the paths that match; may be repeated",
    )
    arguments = parser.parse_args()
    seed = arguments.seed or git("rev-parse", "HEAD")
    warnings.simplefilter("ignore", SyntaxWarning)  # as for `x is 0`
    sys.stdout.reconfigure(line_buffering=True)
    print(f"Seed {seed}{', with uncommitted changes' if git('status', '--porcelain') else ''}.")
    with tempfile.TemporaryDirectory(prefix="mutants-") as folder, chdir(folder):
        copy_checkout(Path(folder))
        sys.path.insert(0, str(Path(folder, "src")))
        mutants, samples = mutants_to_draw_from(), {}
        for among in arguments.among or [""]:
            matching = [mutant for mutant in mutants if re.search(among, mutant.path.as_posix())]
            samples[among] = list(islice(drawn(matching, seed), SAMPLE))
        shares = with_the_tests(PACKAGE, lambda suite: [share_killed(one, suite) for one in samples.values()])
    for (among, sample), share in zip(samples.items(), shares, strict=True):
        print(f"{among or 'All'}: {share:.1%} of {len(sample)} killed, where {ENOUGH:.0%} is wanted.")
    return int(min(shares) < ENOUGH)


if __name__ == "__main__":
    sys.exit(main())
