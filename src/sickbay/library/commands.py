"""A typed method for each command of the health rules. A test holds each to its declaration."""

from collections.abc import Mapping
from typing import Literal, Unpack

from sickbay.library.dispatch import Dispatcher
from sickbay.library.options import Document, Options, Several, Who


class Commands(Dispatcher):
    def house(self, rules: Mapping[str, object], **options: Unpack[Options]) -> Document:
        """Change house rules. `show()["house"]` has the present ones."""
        return self._do("house", options, rules=rules)

    def add(
        self,
        name: str,
        fields: Mapping[str, object] | None = None,
        *,
        count: int | str | None = None,
        referee: bool = False,
        age_adjust: bool = False,
        like: Who | None = None,
        from_bestiary: bool = False,
        **options: Unpack[Options],
    ) -> Document:
        """Add a character, or `count` numbered copies. `fields` has the keys of the `add` command."""
        more = {"count": count, "referee": referee, "age_adjust": age_adjust, "like": like}
        return self._do("add", options, name=name, fields=fields, from_bestiary=from_bestiary, **more)

    def set(self, who: Who, fields: Mapping[str, object], **options: Unpack[Options]) -> Document:
        """Override any fields. A key that ends in + or -, as in `{"hps-": 5}`, changes one by so much."""
        return self._do("set", options, who=who, fields=fields)

    def remove(self, who: Several = (), *, dead: bool = False, **options: Unpack[Options]) -> Document:
        """Take characters off the roster; with `dead`, the dead among them, or all the dead."""
        return self._do("remove", options, who=who, dead=dead)

    def hit(
        self,
        who: Several,
        amount: int | str,
        *,
        type: str = "",
        each: bool = False,
        locate: bool = False,
        snap: bool = False,
        back: bool = False,
        skilled: int | None = None,
        by: Who | None = None,
        save: str | None = None,
        half: bool = False,
        non_lethal: bool = False,
        **options: Unpack[Options],
    ) -> Document:
        """Deal damage to one character or several. A `save` is written like "CON:12"."""
        blow = {"type": type, "save": save, "half": half, "non_lethal": non_lethal}
        aim = {"locate": locate, "snap": snap, "back": back, "skilled": skilled, "by": by}
        return self._do("hit", options, who=who, amount=amount, each=each, **blow, **aim)

    def heal(
        self, who: Several, amount: int | str, *, each: bool = False, **options: Unpack[Options]
    ) -> Document:
        """Heal by drug or device."""
        return self._do("heal", options, who=who, amount=amount, each=each)

    def treat(
        self,
        who: Who,
        treatment: str,
        *,
        by: Who | None = None,
        bonus: int | None = None,
        difficulty: int | None = None,
        outcome: Literal["success", "failure"] | None = None,
        amount: int | str | None = None,
        gadget: str | None = None,
        **options: Unpack[Options],
    ) -> Document:
        """Give medicine, or repair a robot."""
        terms = {
            "bonus": bonus,
            "difficulty": difficulty,
            "outcome": outcome,
            "amount": amount,
            "gadget": gadget,
        }
        return self._do("treat", options, who=who, treatment=treatment, by=by, **terms)

    def drain(
        self,
        who: Who,
        attribute: str,
        amount: int | str,
        *,
        save: str | None = None,
        half: bool = False,
        **options: Unpack[Options],
    ) -> Document:
        """Attack an attribute; in Hyperlite, its maximum."""
        return self._do("drain", options, who=who, attribute=attribute, amount=amount, save=save, half=half)

    def locate(
        self,
        family: str,
        *,
        snap: bool = False,
        back: bool = False,
        skilled: int | None = None,
        by: Who | None = None,
        **options: Unpack[Options],
    ) -> Document:
        """Roll a hit location in an EXP campaign. It changes nothing."""
        return self._do("locate", options, family=family, snap=snap, back=back, skilled=skilled, by=by)

    def decay(self, who: Who, *, reroll: bool = False, **options: Unpack[Options]) -> Document:
        """A robot's decay table: rolled once, then kept."""
        return self._do("decay", options, who=who, reroll=reroll)

    def wait(self, duration: str, *, until_change: bool = False, **options: Unpack[Options]) -> Document:
        """Let time pass for everyone."""
        return self._do("wait", options, duration=duration, until_change=until_change)

    def rest(
        self, duration: str, who: Several = (), *, until_change: bool = False, **options: Unpack[Options]
    ) -> Document:
        """Let time pass with those named at rest; naming nobody rests them all."""
        return self._do("rest", options, duration=duration, who=who, until_change=until_change)

    def end_scene(self, **options: Unpack[Options]) -> Document:
        """End the fight."""
        return self._do("end-scene", options)

    def age(self, who: Who, duration: str, *, back: bool = False, **options: Unpack[Options]) -> Document:
        """Change one character's biological age, with its effects."""
        return self._do("age", options, who=who, duration=duration, back=back)

    def set_clock(self, date: str, **options: Unpack[Options]) -> Document:
        """Set the clock to a date such as "Year 3, day 12, 08:00". No time passes."""
        return self._do("set-clock", options, date=date)

    def odds_hit(
        self,
        who: Who,
        amount: int | str,
        *,
        times: int = 1,
        type: str = "",
        save: str | None = None,
        half: bool = False,
    ) -> Document:
        """The exact chance of each status after some hits."""
        return self._look("odds hit", who=who, amount=amount, times=times, type=type, save=save, half=half)

    def odds_wait(self, who: Who, duration: str) -> Document:
        """The exact chance of each status after some time."""
        return self._look("odds wait", who=who, duration=duration)

    def odds_scrap(self, who: Who) -> Document:
        """The exact chance of each total of further damage at which a robot is scrap."""
        return self._look("odds scrap", who=who)

    def odds_lifespan(self, who: Who) -> Document:
        """The exact chance of each age at death, from ageing alone."""
        return self._look("odds lifespan", who=who)
