"""From the referee's forms to the campaign's actions."""

from collections.abc import Callable

from starlette.datastructures import ImmutableMultiDict

from sickbay.campaign import actions
from sickbay.campaign.actions.base import Pairs
from sickbay.core import limits
from sickbay.core.errors import Malformed
from sickbay.core.fields import whole
from sickbay.core.game import Attempt

_FIELD, _WAS = "field.", "was."
read_id: Callable[[str], int] = whole(0, 2**62)


class Form:
    """A form's or a query's values. An empty box counts as left out."""

    def __init__(self, data: ImmutableMultiDict[str, object]) -> None:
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

    def number(self, key: str) -> int | None:
        try:
            return int(whole(-limits.AMOUNT, limits.AMOUNT)(self.text(key))) if self.flag(key) else None
        except Malformed as fault:
            raise Malformed(f"{key.title()}: {fault}") from None

    def id(self, key: str = "who") -> int:
        return read_id(self.text(key))

    def optional_id(self, key: str) -> int | None:
        return self.id(key) if self.flag(key) else None

    def ids(self) -> tuple[int, ...]:
        return tuple(map(read_id, self.all("who")))

    def pairs(self) -> Pairs:
        """Only the fields that she changed, so that an edit never overwrites someone else's."""
        fields = ((key.removeprefix(_FIELD), value) for key, value in self._items if key.startswith(_FIELD))
        return tuple((key, value) for key, value in fields if value != self._last.get(_WAS + key, ""))

    def answer(self) -> str | None:
        """The value typed or tapped, the ability picked for each die, or the points given to each."""
        if self.flag("computer") or self.flag("rest"):
            return None
        dice = [value for key, value in self._items if key.startswith("die.")]
        shares = [f"{key[6:]}:{value or 0}" for key, value in self._items if key.startswith("share.")]
        return "+".join(dice or shares) or self.text("value") or None


def _shot(form: Form) -> actions.Shot:
    return actions.Shot(form.flag("snap"), form.flag("back"), form.number("skilled"), form.optional_id("by"))


def _hit(form: Form) -> actions.AnyAction:
    if form.flag("heal"):
        return actions.Heal(form.ids(), form.text("amount"), form.flag("each"))
    shot = _shot(form) if form.flag("locate") else None
    return actions.Hit(form.ids(), form.text("amount"), form.text("type"), form.flag("each"), shot)


def _treat(form: Form) -> actions.Treat:
    outcome, amount, gadget = (form.text(key) or None for key in ("outcome", "amount", "gadget"))
    attempt = Attempt(
        form.text("treatment"), form.number("bonus"), form.number("difficulty"), outcome, amount, gadget
    )
    return actions.Treat(form.id(), attempt, form.optional_id("by"))


def _add(form: Form) -> actions.Add:
    count = form.number("count")
    return actions.Add(
        form.text("name"),
        form.pairs(),
        None if count == 1 else count,
        form.flag("referee"),
        form.flag("age_adjust"),
    )


def _wait(form: Form) -> actions.Wait:
    rest = form.flag("rest")
    return actions.Wait(form.text("duration"), rest, form.ids() if rest else (), form.flag("until_change"))


ACTIONS: dict[str, Callable[[Form], actions.AnyAction]] = {
    "hit": _hit,
    "treat": _treat,
    "add": _add,
    "wait": _wait,
    "set": lambda form: actions.Set(form.ids(), form.pairs()),
    "remove": lambda form: actions.Remove(form.ids()),
    "house": lambda form: actions.House(form.pairs()),
    "drain": lambda form: actions.Drain(form.id(), form.text("attribute"), form.text("amount")),
    "age": lambda form: actions.Age(form.id(), form.text("duration"), form.flag("back")),
    "end-scene": lambda form: actions.EndScene(),
    "locate": lambda form: actions.Locate(form.text("family"), _shot(form)),
    "decay": lambda form: actions.Decay(form.id(), form.flag("reroll")),
}
