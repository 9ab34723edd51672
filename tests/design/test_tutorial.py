"""The tutorial's code is written out step by step, played as it says, and comes to the example package."""

import doctest
import importlib
import re
import sys
import tomllib
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
EXAMPLE = ROOT / "examples" / "ember"
BLOCK = re.compile(r'^```(\w+)(?: title="(.*?)")?\n(.*?)^```', re.M | re.S)


def patched(text, diff):
    for hunk in diff.split("@@\n"):
        lines = hunk.splitlines(keepends=True)
        old, new = ("".join(line[1:] for line in lines if line[0] != sign) for sign in "+-")
        assert text.count(old) == 1, hunk
        text = text.replace(old, new)
    return text


def forget_ember():
    for name in [name for name in sys.modules if name.partition(".")[0] == "ember"]:
        del sys.modules[name]
    importlib.invalidate_caches()


@pytest.fixture
def folder(tmp_path_factory, monkeypatch, install):
    """Whatever is written here is `ember`, for this test alone."""
    loaded = {name: module for name, module in sys.modules.items() if name.partition(".")[0] == "ember"}
    monkeypatch.syspath_prepend(folder := tmp_path_factory.mktemp("tutorial"))
    monkeypatch.setattr(sys, "dont_write_bytecode", True)
    yield folder
    forget_ember()
    sys.modules.update(loaded)


def files_in(folder):
    paths = (path for path in folder.rglob("*") if path.suffix in (".py", ".toml"))
    return {path.relative_to(folder): path.read_text(encoding="utf-8") for path in paths}


def test_each_step_plays_as_it_says_and_the_last_is_the_example(sickbay, folder, install):
    for language, name, text in BLOCK.findall(
        (ROOT / "docs" / "adding-a-game.md").read_text(encoding="utf-8")
    ):
        if name:
            (file := folder / name).parent.mkdir(parents=True, exist_ok=True)
            text = patched(file.read_text(encoding="utf-8"), text) if language == "diff" else text
            file.write_text(text, encoding="utf-8")
            continue
        project = tomllib.loads((folder / "pyproject.toml").read_text(encoding="utf-8"))["project"]
        forget_ember()
        install(project["name"], **project["entry-points"]["sickbay.games"])
        for line, shown in re.findall(r"^\$ sickbay (.*)\n((?:(?!\$ ).*\n)*)", text, re.M):
            said = sickbay.text(line)
            assert doctest.OutputChecker().check_output(shown, said, doctest.ELLIPSIS), f"{line}\n{said}"
    assert files_in(folder) == files_in(EXAMPLE)
