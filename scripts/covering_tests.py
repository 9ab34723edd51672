"""For scripts/mutants.py: which tests cover a line, and whether they notice a change to it.

The tests are collected once, and each run is a fork of that process. A change inside a function replaces the
function's code in the fork. A change to what has run already, as a table has, needs a fresh import.
"""

import ast
import gc
import importlib.util
import multiprocessing
import os
import resource
import signal
import subprocess
import sys
import time
from collections import defaultdict
from collections.abc import Callable, Iterator
from functools import cache
from math import floor, log10
from pathlib import Path
from types import CodeType, FunctionType, SimpleNamespace
from typing import Any, NamedTuple, NoReturn

import coverage
import pytest
from _pytest.runner import runtestprotocol

TESTS = (
    *("tests/book", "tests/catalogue", "tests/design", "tests/forecast", "tests/odds", "tests/rules"),
    *("tests/cli/test_secrets_in_a_fight.py", "tests/files/test_round_trips.py"),
    *("tests/cli/test_own_library.py", "tests/cli/test_saying_less.py", "tests/files/test_cepheus_files.py"),
)
OPTIONS = (
    "-qq",
    "--capture=no",
    "--tb=no",
    "--assert=plain",
    "-p",
    "no:cacheprovider",
    "--basetemp=.scratch",
)
TRACED = ("mechanics", "forecast", "games")
SLOWEST_TEST = 3  # seconds of processor time, while it is traced
MOST_SECONDS_WAITING = 600
MOST_BYTES = 4 * 2**30
BEFORE_ANY_TEST = ""  # coverage's name for that time

Seconds = dict[str, float]  # of processor time, by test
Send = Callable[[Any], None]


class Failure(NamedTuple):
    test: str
    how: str


def with_the_tests(package: Path, work: Callable[["Suite"], Any]) -> Any:
    """Collects the tests of the current folder, and gives back what `work` makes of them."""
    paths, results = [path for top in TRACED for path in sorted((package / top).rglob("*.py"))], []
    tracer = coverage.Coverage(data_file=None, config_file=False, include=[str(one) for one in paths])

    def pytest_runtestloop(session: pytest.Session) -> bool:
        if not session.testsfailed:
            _warm_up(paths)
            results.append(work(Suite(paths, session.items, tracer)))
        return True

    os.environ["PYTEST_DISABLE_PLUGIN_AUTOLOAD"], sys.dont_write_bytecode = "1", False
    tracer.start()
    pytest.main([*OPTIONS, *TESTS], [SimpleNamespace(pytest_runtestloop=pytest_runtestloop)])
    return results[0] if results else sys.exit("No result. If the tests are at fault, `make test` says why.")


def _warm_up(paths: list[Path]) -> None:
    """What every fork would otherwise do for itself."""
    for path in paths:
        importlib.import_module(".".join(path.with_suffix("").parts[1:]).removesuffix(".__init__"))
    for rules in ("exp-classic", "exp-revised", "hyperlite", "cepheus"):
        with importlib.import_module("sickbay").Campaign.new(rules) as campaign:
            campaign.effects(), campaign.weapons()


class Suite:
    def __init__(self, paths: list[Path], items: list[pytest.Item], tracer: coverage.Coverage) -> None:
        self._items = {item.nodeid: item for item in items}
        try:
            (self.seconds, self._tests), _ = _forked(lambda send: send(self._recorded(paths, tracer)))
        finally:
            tracer.stop()
        self._trees = {path: ast.parse(path.read_text("utf-8")) for path in paths}
        self._mentions = defaultdict(set)
        for path, tree in self._trees.items():
            for node in ast.walk(tree):
                if isinstance(node, ast.Name | ast.Attribute) and isinstance(node.ctx, ast.Load):
                    self._mentions[getattr(node, "id", None) or node.attr].add((path, node.lineno))
        self._functions = {
            (one.__code__.co_filename, one.__code__.co_firstlineno, one.__code__.co_name): one
            for one in gc.get_objects()
            if type(one) is FunctionType
        }
        gc.freeze()  # or each fork would copy all of it, in looking for garbage

    def _recorded(self, paths: list[Path], tracer: coverage.Coverage) -> tuple[Seconds, dict]:
        """The time of each test that passes, and the tests that reach each line."""
        gc.freeze()
        signal.signal(signal.SIGPROF, lambda *_: pytest.skip("too slow"))
        seconds, items = {}, list(self._items.values())
        for item, following in zip(items, [*items[1:], None], strict=True):
            tracer.switch_context(item.nodeid)
            start = time.process_time()
            item.runtest = _limited(item.runtest)
            if all(report.passed for report in runtestprotocol(item, log=False, nextitem=following)):
                seconds[item.nodeid] = time.process_time() - start
        tracer.stop()
        by_line = tracer.get_data().contexts_by_lineno
        return seconds, {
            path: {line: set(map(sys.intern, tests)) for line, tests in by_line(str(path.resolve())).items()}
            for path in paths
        }

    def covering(self, path: Path, line: int) -> Seconds:
        return {test: self.seconds[test] for test in self._reaching(path, line, set()) & self.seconds.keys()}

    def _place(self, path: Path, line: int) -> tuple[list[ast.stmt], list[ast.FunctionDef], set[str]]:
        """The statements around it, outermost first; the functions among them; and the tests that run it."""
        around = [one for one in _statements(self._trees[path]) if _first_line(one) <= line <= one.end_lineno]
        functions = [one for one in around if isinstance(one, ast.FunctionDef)]
        inner, by_line = around[-1], self._tests[path]
        is_traced = line in by_line and inner not in functions
        lines = [line] if is_traced else range(inner.lineno, inner.end_lineno + 1)
        return around, functions, set[str]().union(*(by_line.get(one, ()) for one in lines))

    def _reaching(self, path: Path, line: int, seen: set[tuple[Path, int]]) -> set[str]:
        """What runs only once, as a table or a cached function does, is covered where its name is used."""
        if (path, line) in seen:
            return set()
        seen.add((path, line))
        around, functions, tests = self._place(path, line)
        is_cached = any("cache" in ast.unparse(mark) for one in functions for mark in one.decorator_list)
        if is_cached or not functions or BEFORE_ANY_TEST in tests:
            for name in _names_defined_by(functions[0] if functions else around[-1], around[0]):
                tests.update(*(self._reaching(*place, seen) for place in self._mentions[name]))
        return tests

    def first_failure(self, tests: Seconds, path: Path, line: int, code: str) -> Failure | None:
        """With `code` in place of the file, from which it differs at that line."""
        _, functions, reaching = self._place(path, line)
        if functions and BEFORE_ANY_TEST not in reaching:
            key = str(path.resolve()), _first_line(functions[0]), functions[0].name
            for new in _code_objects(compile(code, key[0], "exec")):
                if (new.co_filename, new.co_firstlineno, new.co_name) == key and key in self._functions:
                    return self._with_code(tests, self._functions[key], new)
        original = path.read_text("utf-8")
        _rewrite(path, code)
        failure = _failure(lambda send: _run_afresh(tests, send))
        _rewrite(path, original)
        return failure

    def _with_code(self, tests: Seconds, function: FunctionType, new: CodeType) -> Failure | None:
        def run(send: Send) -> None:
            function.__code__ = new
            _run(tests, self._items.__getitem__, send)

        return _failure(run)


def _limited(test: Callable[[], None]) -> Callable[[], None]:
    def run() -> None:
        signal.setitimer(signal.ITIMER_PROF, SLOWEST_TEST)
        try:
            test()
        finally:
            signal.setitimer(signal.ITIMER_PROF, 0)

    return run


@cache
def _statements(tree: ast.Module) -> list[ast.stmt]:
    return [node for node in ast.walk(tree) if isinstance(node, ast.stmt)]


def _first_line(node: ast.stmt) -> int:
    return min(one.lineno for one in (node, *getattr(node, "decorator_list", ())))


def _names_defined_by(statement: ast.stmt, outermost: ast.stmt) -> set[str]:
    """With its class's name."""
    names = {node.name for node in (statement, outermost) if hasattr(node, "name")}
    if not hasattr(statement, "name"):
        stored = (node for node in ast.walk(statement) if isinstance(node, ast.Name))
        names |= {node.id for node in stored if isinstance(node.ctx, ast.Store)}
    return names


def _code_objects(code: CodeType) -> Iterator[CodeType]:
    for inner in code.co_consts:
        if isinstance(inner, CodeType):
            yield inner
            yield from _code_objects(inner)


def _rewrite(path: Path, code: str) -> None:
    path.write_text(code, "utf-8")
    # Python would trust what it compiled from a file of the same size in the same second.
    Path(importlib.util.cache_from_source(str(path))).unlink(missing_ok=True)


def _run(tests: Seconds, item_of: Callable[[str], pytest.Item], send: Send) -> NoReturn:
    """Quickest first, by powers of ten, so that the tests of one file mostly stay together."""
    for test in sorted(tests, key=lambda test: (floor(log10(max(tests[test], 0.01))), test)):
        send(test)
        signal.setitimer(signal.ITIMER_PROF, 10 + 5 * tests[test])  # so that a busy machine kills no mutant
        signal.alarm(MOST_SECONDS_WAITING)
        item = item_of(test)
        item.repr_failure = lambda *_: "failed"  # a full report takes longer than the test
        if any(report.failed for report in runtestprotocol(item, log=False)):
            os._exit(1)
    os._exit(0)


def _run_afresh(tests: Seconds, send: Send) -> NoReturn:
    """A file of tests is collected only when its turn comes."""

    def pytest_runtestloop(session: pytest.Session) -> None:
        items = {}

        def item_of(test: str) -> pytest.Item:
            if test not in items:
                items.update({one.nodeid: one for one in session.perform_collect([test.partition("::")[0]])})
            return items[test]

        _run(tests, item_of, send)

    for name, module in list(sys.modules.items()):
        if str(vars(module).get("__file__")).startswith(str(Path.cwd())) or name.split(".")[0] == "tests":
            del sys.modules[name]
    send(min(tests, key=tests.get))
    signal.setitimer(signal.ITIMER_PROF, 30)
    plugin = SimpleNamespace(pytest_collection=lambda: True, pytest_runtestloop=pytest_runtestloop)
    pytest.main(list(OPTIONS), [plugin])
    os._exit(1)  # it cannot even be imported


def _failure(run: Callable[[Send], None]) -> Failure | None:
    test, status = _forked(run)
    how = "timed out" if -status in (signal.SIGPROF, signal.SIGALRM) else "failed a test"
    return Failure(test, how) if status else None


def _forked(work: Callable[[Send], None]) -> tuple[Any, int]:
    """The last thing that it sent, and its exit status."""

    def refuse(*_: object, **__: object) -> NoReturn:
        """A forecast then plays on by itself, and a test that needs a process fails and is left out."""
        raise OSError("No other process is started here.")

    def alone() -> None:
        sys.stdout = sys.stderr = Path(os.devnull).open("w", encoding="utf-8")  # noqa: SIM115
        subprocess.Popen.__init__ = os.fork = refuse
        resource.setrlimit(resource.RLIMIT_DATA, (MOST_BYTES, MOST_BYTES))
        work(sending.send)

    receiving, sending = multiprocessing.Pipe(duplex=False)
    process, last = multiprocessing.get_context("fork").Process(target=alone, daemon=True), None
    process.start()
    sending.close()
    try:
        while True:
            last = receiving.recv()
    except EOFError:
        process.join()
    return last, process.exitcode
