"""The examples in the README and the manual run, and say what the product says."""

import doctest
import re
from pathlib import Path

import pytest

import sickbay as library
from scripts import command_reference, hook_reference
from sickbay import gamekit
from sickbay.core import limits

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def text_of(page):
    return page.read_text(encoding="utf-8")


def blocks(page, language):
    return re.findall(rf"^```{language}\n(.*?)^```", text_of(page), re.M | re.S)


def pages_with(language):
    """But for the tutorial, which has a test of its own."""
    pages = [one for one in PAGES if blocks(one, language) and one.name != "adding-a-game.md"]
    return pytest.mark.parametrize("page", pages, ids=lambda one: one.name)


@pages_with("console")
def test_terminal_examples(sickbay, page):
    """`cat` shows a file that the reader is to have, so here it makes one."""
    for program, line, shown in re.findall(
        r"^\$ (\w+) (.*)\n((?:(?!\$ ).*\n)*)", "".join(blocks(page, "console")), re.M
    ):
        if program == "cat":
            Path(line).write_text(shown, encoding="utf-8")
        else:
            said = "".join(sickbay.run(line)[1:])
            assert doctest.OutputChecker().check_output(shown, said, doctest.ELLIPSIS), f"{line}\n{said}"


@pages_with("pycon")
def test_python_examples(sickbay, page):
    examples = doctest.DocTestParser().get_doctest("\n".join(blocks(page, "pycon")), {}, page.name, None, 0)
    assert doctest.DocTestRunner().run(examples).failed == 0


@pytest.mark.parametrize("script", [command_reference, hook_reference])
def test_a_reference_has_not_drifted(script):
    assert text_of(script.PAGE) == script.reference(), "run: make docs"


def test_the_kits_page_names_everything_in_the_kit():
    page = text_of(ROOT / "docs" / "gamekit.md")
    assert [name for name in gamekit.__all__ if not re.search(rf"`{name}\b", page)] == []


def test_the_library_page_names_everything_public():
    public = [*library.__all__, *(name for name in dir(library.Campaign) if not name.startswith("_"))]
    page = text_of(ROOT / "docs" / "library.md")
    assert [name for name in public if not re.search(rf"`(Campaign\.)?{name}\b", page)] == []


def test_the_limits_page_has_every_limit():
    page = text_of(ROOT / "docs" / "limits.md")
    stated = {
        name: f"{value // limits.MEGABYTE} MB" if name.endswith("BYTES") else f"{value:,}"
        for name, value in vars(limits).items()
        if name.isupper() and name != "MEGABYTE"
    }
    assert [name for name, figure in stated.items() if not re.search(rf" {figure}(?![\d,]\d)", page)] == []


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    targets = re.findall(r"\]\((?!http)([^)#]+)", text_of(page))
    assert [target for target in targets if not (page.parent / target).exists()] == []
