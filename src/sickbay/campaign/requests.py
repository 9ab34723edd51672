"""How a command is to be carried out: with which dice, asking whom, and on what conditions."""

import re
from collections.abc import Iterable

from msgspec import Struct
from msgspec.structs import replace

from sickbay import games
from sickbay.commands.roster import Roster
from sickbay.core.asking import Labels
from sickbay.core.character import Character, Ref
from sickbay.core.errors import Malformed
from sickbay.core.words import fold, listed, name_key, quoted


class Given(Struct, frozen=True):
    """One `--roll` or `--choose`. With no name, it is for whoever comes to that label first."""

    name: str
    label: str
    values: tuple[str, ...]
    is_choice: bool = False
    id: int | None = None  # once the name is settled, for someone who is already on the roster


class Asking(Struct, frozen=True):
    """Which rolls and choices go to people, and not to the computer."""

    everything: bool = False
    names: tuple[Ref, ...] = ()  # everything about these characters
    choosers: tuple[int, ...] = ()  # the choices of these characters
    labels: tuple[str, ...] = ()
    spared: tuple[int, ...] = ()  # those whose players have left the rest to the computer
    ids: tuple[int, ...] = ()  # `names` once they are settled

    def wants(self, who: Character | None, label: str, labels: Labels, *, by_attacker: bool = False) -> bool:
        if who and (by_attacker or labels.is_players(label)):
            if who.id in self.spared:
                return False
            if who.id in self.choosers and label in labels.players_choices:
                return True
        if self.everything or label in self.labels:
            return True
        return bool(who and (who.id in self.ids or (self.names and name_key(who.name) in self.names)))


NOBODY = Asking()


class Request(Struct, frozen=True, kw_only=True):
    given: tuple[Given, ...] = ()
    asking: Asking = NOBODY
    seed: int | None = None
    exact: bool = False  # whole names only
    if_revision: int | None = None
    id: str | None = None
    dry_run: bool = False
    from_a_phone: bool = False
    spares_questions: bool = False  # it is refused, rather than cancel a command that is waiting

    def settled(self, roster: Roster[Character], labels: Labels, *, about_newcomers: bool) -> "Request":
        """With its labels checked and its names found, before anything is rolled."""
        if not self.given and not self.asking.names:
            return self
        for given in self.given:
            _require_label(given, labels)
        if about_newcomers:
            return replace(
                self,
                asking=replace(self.asking, names=tuple(name_key(str(name)) for name in self.asking.names)),
            )

        def found(given: Given) -> Given:
            character = roster.find(given.name, exact=self.exact)
            return replace(given, name=character.name, id=character.id)

        ids = (*self.asking.ids, *(roster.find(name, exact=self.exact).id for name in self.asking.names))
        return replace(
            self,
            given=tuple(found(given) if given.name else given for given in self.given),
            asking=replace(self.asking, names=(), ids=ids),
        )


PLAIN = Request()


def read_given(rolls: Iterable[str], choices: Iterable[str]) -> tuple[Given, ...]:
    return (*(_read(text, False) for text in rolls), *(_read(text, True) for text in choices))


def _read(text: str, is_choice: bool) -> Given:
    # From the right, because a name may hold any of these marks.
    front, equals, values = text.rpartition("=")
    name, _, label = front.rpartition(":")
    if not equals or not all(value.strip() for value in values.split(",")):
        option, example = ("--choose", "start=AGI") if is_choice else ("--roll", "shock=39")
        raise Malformed(f"{option} takes [NAME:]LABEL=VALUE, as in {example}, not {quoted(text)}.")
    label = fold(label).replace("_", "-").replace("aging", "ageing")
    return Given(name.strip(), label, tuple(value.strip() for value in values.split(",")), is_choice)


def _require_label(given: Given, own: Labels) -> None:
    """Another game's label is let through, to be told as unused, so that one script can serve them all."""

    def known(labels: Labels) -> tuple[str, ...]:
        return labels.choices if given.is_choice else labels.rolls

    if given.label not in known(own) and not any(
        given.label in known(game.labels) for _, game in games.every_game()
    ):
        option = "--choose" if given.is_choice else "--roll"
        way_out = f"Use {listed(known(own), 'or')}." if known(own) else "This game has none."
        raise Malformed(f"{quoted(given.label)} is not a label for {option}. {way_out}")
    typed = ",".join(given.values)
    if not given.is_choice and not re.fullmatch(r"[0-9+,\s]+", typed):
        raise Malformed(
            f"Roll {given.label}: {quoted(typed)} is not a roll. Give a total (11) or faces (4+4+3)."
        )
