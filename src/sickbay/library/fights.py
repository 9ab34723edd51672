"""A typed method for each command about effects, attacks and turns. A test holds each to its declaration."""

from collections.abc import Iterable, Mapping
from typing import Literal, Unpack

from sickbay.library.dispatch import Dispatcher
from sickbay.library.options import Document, Options, Several, Who

Parts = Mapping[str, object] | None


class Fights(Dispatcher):
    def apply(
        self,
        who: Several,
        effect: str,
        parts: Parts = None,
        *,
        save: str | None = None,
        keep: bool = False,
        afresh: bool = False,
        **options: Unpack[Options],
    ) -> Document:
        """Put an effect on characters. `parts` has the keys of the `apply` command: `{"for": "3u"}`."""
        return self._do(
            "apply", options, who=who, effect=effect, parts=parts, save=save, keep=keep, afresh=afresh
        )

    def clear(self, who: Several, effect: str, **options: Unpack[Options]) -> Document:
        """End an effect."""
        return self._do("clear", options, who=who, effect=effect)

    def effects(self, word: str = "", *, own: bool = False) -> Document:
        """The catalogue of effects, or those with a word in them."""
        return self._look("effects", word=word, own=own)

    def effect(
        self,
        name: str,
        parts: Parts = None,
        *,
        afresh: bool = False,
        rename: str | None = None,
        drop: bool = False,
        **options: Unpack[Options],
    ) -> Document:
        """Make, change, rename or delete one of the campaign's own effects."""
        return self._do("effect", options, name=name, parts=parts, afresh=afresh, rename=rename, drop=drop)

    def save(self, who: Several, save: str, **options: Unpack[Options]) -> Document:
        """Make a saving roll alone, written like "CON:12". (The campaign's file needs no saving.)"""
        return self._do("save", options, who=who, save=save)

    def arm(
        self,
        who: Several,
        weapon: str,
        parts: Parts = None,
        *,
        keep: bool = False,
        afresh: bool = False,
        **options: Unpack[Options],
    ) -> Document:
        """Put a weapon in characters' hands. `parts` has the keys of the `arm` command."""
        return self._do("arm", options, who=who, weapon=weapon, parts=parts, keep=keep, afresh=afresh)

    def disarm(self, who: Several, weapon: str, **options: Unpack[Options]) -> Document:
        """Take a weapon away."""
        return self._do("disarm", options, who=who, weapon=weapon)

    def weapons(self, word: str = "", *, own: bool = False) -> Document:
        """The catalogue of weapons, or those with a word in them."""
        return self._look("weapons", word=word, own=own)

    def weapon(
        self,
        name: str,
        parts: Parts = None,
        *,
        afresh: bool = False,
        rename: str | None = None,
        drop: bool = False,
        **options: Unpack[Options],
    ) -> Document:
        """Make, change, rename or delete one of the campaign's own weapons."""
        return self._do("weapon", options, name=name, parts=parts, afresh=afresh, rename=rename, drop=drop)

    def creature(
        self,
        name: str,
        fields: Parts = None,
        *,
        rename: str | None = None,
        drop: bool = False,
        **options: Unpack[Options],
    ) -> Document:
        """Make, change, rename or delete a creature of the bestiary. `fields` has the keys of `add`."""
        return self._do("creature", options, name=name, fields=fields, rename=rename, drop=drop)

    def attack(
        self,
        who: Several,
        *,
        at: Several,
        weapon: str | None = None,
        bonus: int | Iterable[int] = 0,
        raw: bool = False,
        non_lethal: bool = False,
        locate: bool = False,
        next: bool = False,
        acted: bool = False,
        split: bool = False,
        unaware: bool = False,
        range: int | str | None = None,
        cover: int | None = None,
        burst: int | None = None,
        spray: bool = False,
        **options: Unpack[Options],
    ) -> Document:
        """Attack, from the roll to hit to the target's new status. `weapon` is the terminal's `--with`."""
        terms = {"bonus": bonus, "raw": raw, "non_lethal": non_lethal, "locate": locate}
        setting = {
            "acted": acted,
            "split": split,
            "unaware": unaware,
            "range": range,
            "cover": cover,
            "burst": burst,
            "spray": spray,
        }
        return self._do("attack", options, who=who, at=at, weapon=weapon, next=next, **terms, **setting)

    def reload(
        self,
        who: Several,
        *,
        weapon: str | None = None,
        next: bool = False,
        acted: bool = False,
        **options: Unpack[Options],
    ) -> Document:
        """Fill a weapon from a spare, and clear a jam. It needs the house rule `ammo`."""
        return self._do("reload", options, who=who, weapon=weapon, next=next, acted=acted)

    def initiative(
        self,
        who: Several = (),
        *,
        now: bool = False,
        again: bool = False,
        before: Who | None = None,
        after: Who | None = None,
        **options: Unpack[Options],
    ) -> Document:
        """Start the turn order for those named, or for all the living; or join it, or rearrange it."""
        return self._do("initiative", options, who=who, now=now, again=again, before=before, after=after)

    def next(self, *, mob: bool = False, **options: Unpack[Options]) -> Document:
        """Pass the turn, or that of the whole mob."""
        return self._do("next", options, mob=mob)

    def hold(self, *, mob: bool = False, **options: Unpack[Options]) -> Document:
        """The one whose turn it is waits until the others have acted."""
        return self._do("hold", options, mob=mob)

    def leave(self, who: Several, **options: Unpack[Options]) -> Document:
        """Take characters out of the fight. They stay on the roster."""
        return self._do("leave", options, who=who)

    def roll(self, dice: int | str, **options: Unpack[Options]) -> Document:
        """Roll any amount, for its `total` and `faces`. It changes nothing."""
        return self._do("roll", options, dice=dice)

    def award(
        self,
        who: Several,
        *,
        exps: int | None = None,
        foes: Several = (),
        ratio: float | str | None = None,
        **options: Unpack[Options],
    ) -> Document:
        """Give experience in an EXP campaign. `foes` is the terminal's `--for`."""
        return self._do("award", options, who=who, exps=exps, foes=foes, ratio=ratio)

    def bestiary(
        self, word: str = "", *, keep: Who | None = None, drop: str | None = None, **options: Unpack[Options]
    ) -> Document:
        """List the bestiary, after keeping a copy of someone in it or dropping a creature."""
        return self._do("bestiary", options, word=word, keep=keep, drop=drop)

    def forecast(
        self,
        who: Several = (),
        *,
        fights: int | None = None,
        units: int = 300,
        tactic: Literal["random", "weakest"] = "random",
        vary: str | None = None,
        fair: str | None = None,
        risk: int | None = None,
        seed: int | None = None,
        range: int | str | None = None,
    ) -> Document:
        """Play the fight many times on every core, and estimate how it ends. `vary` is like "Guard=2-12"."""
        mob = {"vary": vary, "fair": fair, "risk": risk}
        return self._look(
            "forecast", who=who, fights=fights, units=units, tactic=tactic, seed=seed, range=range, **mob
        )

    def odds_attack(
        self,
        who: Several,
        *,
        at: Several,
        weapon: str | None = None,
        bonus: int | Iterable[int] = 0,
        raw: bool = False,
        non_lethal: bool = False,
        split: bool = False,
        range: int | str | None = None,
        cover: int | None = None,
        burst: int | None = None,
        spray: bool = False,
    ) -> Document:
        """The exact chance of each status after one turn's attacks, by one or by several."""
        terms = {
            "bonus": bonus,
            "raw": raw,
            "non_lethal": non_lethal,
            "range": range,
            "cover": cover,
            "burst": burst,
            "spray": spray,
        }
        return self._look("odds attack", who=who, at=at, weapon=weapon, split=split, **terms)
