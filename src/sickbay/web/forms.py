"""From the referee's forms to the declared commands. A box is named after the parameter that it fills."""

import re
from collections.abc import Callable, Iterable
from functools import partial
from typing import TypeVar

from starlette.datastructures import ImmutableMultiDict, QueryParams

from sickbay.commands.declaration import Command, Numbers, Parameter, ParameterKind, as_numbers
from sickbay.core import limits
from sickbay.core.character import Character
from sickbay.core.errors import Malformed
from sickbay.core.fields import Pairs, unchecked_whole, whole
from sickbay.core.game import Game
from sickbay.core.words import with_plain_minus

Declared = TypeVar("Declared", bound=Command)
_FIELD, _WAS, _NAMED, _ROLL = "field.", "was.", "named.", "roll."
read_id: Callable[[str], int] = whole(0, 2**62)


def _number(key: str, text: str, *, has_own_limit: bool = False) -> int:
    read = unchecked_whole if has_own_limit else whole(-limits.AMOUNT, limits.AMOUNT)
    try:
        return read(text)
    except Malformed as fault:
        raise Malformed(f"{key.replace('_', ' ').capitalize()}: {fault}") from None


class Form:
    """A form's or a query's values. An empty box counts as left out."""

    def __init__(self, data: ImmutableMultiDict[str, object] | QueryParams) -> None:
        self._items = [
            (key, value.replace("\r\n", "\n")) for key, value in data.multi_items() if isinstance(value, str)
        ]
        self._last = dict(self._items)

    def text(self, key: str) -> str:
        return self._last.get(key, "").strip()

    def all(self, key: str) -> list[str]:
        return [value for name, value in self._items if name == key]

    def flag(self, key: str) -> bool:
        return bool(self.text(key))

    def number(self, key: str, *, has_own_limit: bool = False) -> int | None:
        """A box that asks for so many per cent may be given the sign too."""
        text = self.text(key).removesuffix("%").rstrip()
        return _number(key, text, has_own_limit=has_own_limit) if self.flag(key) else None

    def numbers(self, key: str) -> Numbers:
        """One box may hold several, as in -220 +126."""
        text = re.sub(r"([-+])\s*", r" \1", with_plain_minus(" ".join(self.all(key))))
        return as_numbers(_number(key, word) for word in re.split(r",?\s+", text.strip()))

    def id(self, key: str = "who") -> int:
        return read_id(self.text(key))

    def optional_id(self, key: str) -> int | None:
        return self.id(key) if self.flag(key) else None

    def ids(self, key: str = "who") -> tuple[int, ...]:
        """One box may hold several, with spaces between."""
        return tuple(read_id(id) for value in self.all(key) for id in value.split())

    def pairs(self) -> Pairs:
        """Only the fields that she changed, so that an edit never overwrites someone else's."""
        fields = ((key.removeprefix(_FIELD), value) for key, value in self._items if key.startswith(_FIELD))
        return tuple((key, value) for key, value in fields if value != self._last.get(_WAS + key, ""))

    def command(self, declared: type[Declared], game: Game[Character]) -> Declared:
        shared = {one.key: self._value(one) for one in declared.parameters()}
        return declared.of(shared | self.given(declared.parameters_in(game)))

    def given(self, options: Iterable[Parameter]) -> dict[str, object]:
        return {one.key: self._value(one) for one in options if self.flag(one.key)}

    def rolls(self) -> list[str]:
        """Real dice that come with the command, as `--roll` takes them."""
        typed = ((key.removeprefix(_ROLL), value) for key, value in self._items if key.startswith(_ROLL))
        return [f"{label}={value}" for label, value in typed if value.strip()]

    def _value(self, parameter: Parameter) -> object:
        key = parameter.key
        if parameter.kind is ParameterKind.PAIRS:
            return self.pairs()
        if parameter.kind is ParameterKind.NAME and self.flag(
            _NAMED + key
        ):  # a creature of the bestiary has no id
            return self.text(_NAMED + key)
        if not parameter.required and not self.flag(key):
            return parameter.default
        readers: dict[ParameterKind, Callable[[str], object]] = {
            ParameterKind.NAME: self.id, ParameterKind.NAMES: self.ids, ParameterKind.TEXT: self.text,
            ParameterKind.NUMBER: partial(self.number, has_own_limit=parameter.has_own_limit),
            ParameterKind.NUMBERS: self.numbers, ParameterKind.FLAG: self.flag,
        }  # fmt: skip
        if (value := readers[parameter.kind](key)) is None:
            raise Malformed(f"{key.title()} is empty. Give a number.")
        return value

    def entered(self) -> str | None:
        """The value typed or tapped, the ability picked for each die, or the points given to each."""
        dice = [value for key, value in self._items if key.startswith("die.")]
        shares = [f"{key[6:]}:{value or 0}" for key, value in self._items if key.startswith("share.")]
        return "+".join(dice or shares) or self.text("value") or None

    def answer(self) -> str | None:
        """None leaves it to the computer, which only a button may do."""
        if self.flag("computer"):
            return None
        if not self.entered() and not self.flag("rest"):
            raise Malformed("The box is empty. Type what you rolled, or press Roll for me.")
        return self.entered()

    def entered_elsewhere(self) -> dict[int, str]:
        """What had been entered in the page's other prompts, by question."""
        others = (Form(QueryParams(text)) for text in self.all("also"))
        return {other.id("question"): value for other in others if (value := other.entered())}
