"""The terminal, the library and the web table offer each declared command as it is declared."""

import inspect
import re
from pathlib import Path

import click
import pytest
from starlette.datastructures import QueryParams

import sickbay.web
from sickbay import Campaign, commands, games
from sickbay.cli.app import sickbay as terminal
from sickbay.commands.declaration import Change, ParameterKind
from sickbay.web.forms import Form

every_command = pytest.mark.parametrize("declared", list(games.every_command()), ids=lambda one: one.called)
TEMPLATES = Path(sickbay.web.__file__).parent / "templates"


def with_the_games_options(declared):
    """The typed methods take the options of every built-in game."""
    own = (one for rules in games.BUILT_IN for one in declared.parameters_in(games.load(rules)))
    return [*declared.parameters(), *{one.key: one for one in own}.values()]


@every_command
def test_the_library_has_its_method(declared):
    signature = inspect.signature(getattr(Campaign, re.sub("[ -]", "_", declared.called)))
    _, *taken = signature.parameters.values()
    if issubclass(declared, Change):
        assert taken.pop().name == "options"
    keywords = {one.name: one.default for one in taken if one.kind is one.KEYWORD_ONLY}
    options = (one for one in with_the_games_options(declared) if one.option)
    assert keywords == {one.key: inspect.Parameter.empty if one.required else one.default for one in options}
    assert [one.name for one in taken if one.name not in keywords] == [
        one.key for one in declared.parameters() if not one.option
    ]


@every_command
def test_the_method_passes_every_value_on(declared, monkeypatch):
    passed = {}
    for route in ("_do", "_look"):
        monkeypatch.setattr(Campaign, route, lambda _, called, *a, **values: passed.update({called: values}))
    values = {one.key: object() for one in with_the_games_options(declared)}
    with Campaign.new("exp-classic") as campaign:
        getattr(campaign, re.sub("[ -]", "_", declared.called))(**values)
    assert passed == {declared.called: values}


@every_command
def test_the_terminal_has_its_flags(declared):
    command = terminal
    for word in declared.called.split():
        command = command.get_command(click.Context(command), word)
    command.parse_args(click.Context(command, resilient_parsing=True), [])  # which brings in the games' own
    flags = {flag for parameter in command.params for flag in parameter.opts}
    assert {one.flag for one in with_the_games_options(declared) if one.option} <= flags
    assert all(example.startswith(declared.called) for example in declared.examples)


@every_command
def test_a_form_gives_the_same_command_as_the_library(declared):
    from_a_form = {
        ParameterKind.NAME: 7,
        ParameterKind.NAMES: 7,
        ParameterKind.TEXT: "x",
        ParameterKind.NUMBER: 3,
        ParameterKind.NUMBERS: 3,
        ParameterKind.FLAG: "on",
    }
    boxes = {
        one.key: from_a_form[one.kind] for one in declared.parameters() if one.kind is not ParameterKind.PAIRS
    }
    values = {one.key: boxes.get(one.key, {"hps": 5}) for one in declared.parameters()}
    form = Form(QueryParams({**boxes, "field.hps": 5}))
    assert form.command(declared, games.load("exp-classic")) == declared.from_python(values)


@pytest.mark.parametrize("path", sorted(TEMPLATES.rglob("*.html")), ids=lambda path: path.name)
def test_a_page_sends_only_declared_commands_and_values(path):
    forms = re.findall(
        r'<form[^>]*hx-post="do/([\w/-]+)"(.*?)</form>', path.read_text(encoding="utf-8"), re.S
    )
    for called, form in forms:
        others = re.findall(r'name="command" value="([\w -]+)"', form)
        declared = [games.command(name) for name in (called.replace("/", " "), *others)]
        assert all(declared), called
        keys = {one.key for command in declared for one in with_the_games_options(command)}
        assert set(re.findall(r' name="(\w+)"', form)) <= {*keys, "command"}, called


@pytest.mark.parametrize(
    "declared",
    [one for one in commands.COMMANDS if issubclass(one, Change)],
    ids=lambda one: one.called,
)
def test_every_shared_change_has_its_piece_of_page(declared):
    pages = "".join(path.read_text(encoding="utf-8") for path in TEMPLATES.rglob("*.html"))
    assert f'"do/{declared.called}"' in pages or f'name="command" value="{declared.called}"' in pages
