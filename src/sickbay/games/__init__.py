"""The register of rule sets: the built-in ones, and those that installed packages offer.

None is imported until it is needed, and packages are searched only for a name that is not built in.
"""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import cache, lru_cache
from importlib import import_module
from itertools import chain
from pathlib import Path
from typing import TYPE_CHECKING, Any

from sickbay import commands
from sickbay.commands.declaration import Command
from sickbay.core.asking import one_of
from sickbay.core.character import Character
from sickbay.core.errors import FileProblem, Malformed
from sickbay.core.fields import Pairs, read_fields
from sickbay.core.game import Game
from sickbay.core.words import fold, harmless, quoted
from sickbay.mechanics.catalogue import folder_of

if TYPE_CHECKING:
    from importlib.metadata import EntryPoint

ENTRY_POINTS = "sickbay.games"
BUILT_IN = {
    "exp-classic": ("exp", "Classic"),
    "exp-revised": ("exp", "Revised"),
    "hyperlite": ("hyperlite", "Hyperlite"),
    "cepheus": ("cepheus", "Cepheus"),
}
_DEFAULT_SAMPLE = "name,visible\nAda,full\nBo,full\n"
_on_trial: dict[str, type[Game[Any]]] = {}


class Unavailable(FileProblem):
    """A rule set that is not installed, or does not load."""


@cache
def _offered() -> dict[str, "EntryPoint"]:
    from importlib.metadata import entry_points

    found = sorted(entry_points(group=ENTRY_POINTS), key=lambda one: one.name)
    return {fold(one.name): one for one in found if fold(one.name) not in BUILT_IN}


def rule_sets() -> Iterator[str]:
    """The built-in ones first, so that whoever stops among them pays for no search."""
    yield from BUILT_IN
    yield from _on_trial
    yield from _offered()


@contextmanager
def on_trial(game_type: type[Game[Any]]) -> Iterator[str]:
    """Offer a game that is not installed, for a while, under the name that this gives."""
    _on_trial[name := f"on-trial-{id(game_type)}"] = game_type
    try:
        yield name
    finally:
        del _on_trial[name]
        load.cache_clear()


def rule_set(text: str) -> str:
    return fold(text) if fold(text) in BUILT_IN else one_of(text, tuple(rule_sets()))


def package_of(rules: str) -> str:
    """What a campaign names, so that it can say what to install. It is never used to import anything."""
    distribution = None if rules in BUILT_IN or rules in _on_trial else _offered()[rules].dist
    return distribution.name if distribution else ""


@lru_cache(maxsize=32)
def load(rules: str, house: Pairs = (), package: str = "") -> Game[Character]:
    game = _with_no_house_rules(rules, package)
    return game.with_house(read_fields(game.house_fields, house)) if house else game


def _with_no_house_rules(rules: str, package: str) -> Game[Any]:
    if rules in BUILT_IN:
        folder, name = BUILT_IN[rules]
        built_in: Game[Any] = getattr(import_module(f"{__name__}.{folder}.game"), name)()
        return built_in
    if rules in _on_trial:
        return _checked(_on_trial[rules])
    if rules not in _offered():
        way_out = (
            f"Install the package {quoted(package)} beside Sickbay"
            if package
            else "Upgrade Sickbay, or install it"
        )
        raise Unavailable(
            f"This campaign plays {quoted(rules)}, which is not installed. {way_out}, and try again."
        )
    try:
        return _checked(_offered()[rules].load())
    except (Exception, SystemExit) as fault:  # whatever it is, the other games go on
        raise Unavailable(
            f"The rule set {quoted(rules)} does not load: {harmless(explained(fault))}. "
            f"Upgrade or mend the package {quoted(package_of(rules))}."
        ) from None


def _checked(game_type: object) -> Game[Any]:
    from sickbay.gamekit import _slips

    if not (isinstance(game_type, type) and issubclass(game_type, Game)):
        raise Malformed("its entry point is not a subclass of Game")
    slips = list(_slips.slips_in_its_class(game_type))
    if slips or (slips := list(_slips.slips_in_its_parts(game := game_type()))):
        raise Malformed("; ".join(slips))
    return game


def explained(fault: BaseException) -> str:
    """A crash in a game's code, with the last place on its way that is not Sickbay's own, if there is one."""
    import traceback

    if isinstance(fault, Malformed):
        return str(fault)
    places = traceback.extract_tb(fault.__traceback__)
    theirs = [one for one in places if Path(__file__).parents[1] not in Path(one.filename).parents]
    place = (theirs or places)[-1]
    return f"{type(fault).__name__}: {fault} ({Path(place.filename).name}, line {place.lineno})"


def every_game() -> Iterator[tuple[str, Game[Character]]]:
    """Those that load, each with its name."""
    for rules in rule_sets():
        with suppress(Unavailable):
            yield rules, load(rules)


def sample_party(game: Game[Character]) -> str:
    """The game's sample.csv, or else two characters with its default scores."""
    return _own_file(game, "sample.csv") or _DEFAULT_SAMPLE


def sample_foes(game: Game[Character]) -> str:
    """The game's sample_foes.csv, if it has one."""
    return _own_file(game, "sample_foes.csv")


def _own_file(game: Game[Character], name: str) -> str:
    file = folder_of(type(game)) / name
    return file.read_text(encoding="utf-8") if file.is_file() else ""


def every_command(first: Game[Character] | None = None) -> Iterator[type[Command]]:
    """The shared ones, then those of the `first` game, then the other games'. No two have one name."""
    names = set[str]()
    for command in chain(commands.COMMANDS, first.commands if first else (), _games_own_commands()):
        if command.called not in names:
            names.add(command.called)
            yield command


def _games_own_commands() -> Iterator[type[Command]]:
    return (command for _, game in every_game() for command in game.commands)


def command(name: str, game: Game[Character] | None = None) -> type[Command] | None:
    """Where two games have one of that name, it is the given game's."""
    return next((command for command in every_command(game) if command.called == name), None)
