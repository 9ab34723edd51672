"""A typed method for each command about effects, attacks and turns. A test holds each to its declaration."""

from collections.abc import Mapping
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
        **options: Unpack[Options],
    ) -> Document:
        """Put an effect on characters. `parts` has the keys of the `apply` command: `{"for": "3u"}`."""
        return self._do("apply", options, who=who, effect=effect, parts=parts, save=save, keep=keep)

    def clear(self, who: Several, effect: str, **options: Unpack[Options]) -> Document:
        """End an effect."""
        return self._do("clear", options, who=who, effect=effect)

    def effects(self, word: str = "") -> Document:
        """The catalogue of effects, or those with a word in them."""
        return self._look("effects", word=word)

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
        **options: Unpack[Options],
    ) -> Document:
        """Put a weapon in characters' hands. `parts` has the keys of the `arm` command."""
        return self._do("arm", options, who=who, weapon=weapon, parts=parts, keep=keep)

    def disarm(self, who: Several, weapon: str, **options: Unpack[Options]) -> Document:
        """Take a weapon away."""
        return self._do("disarm", options, who=who, weapon=weapon)

    def weapons(self, word: str = "") -> Document:
        """The catalogue of weapons, or those with a word in them."""
        return self._look("weapons", word=word)

    def attack(
        self,
        who: Several,
        *,
        at: Several,
        weapon: str | None = None,
        bonus: int = 0,
        raw: bool = False,
        non_lethal: bool = False,
        locate: bool = False,
        next: bool = False,
        **options: Unpack[Options],
    ) -> Document:
        """Attack, from the roll to hit to the target's new status. `weapon` is the terminal's `--with`."""
        terms = {"bonus": bonus, "raw": raw, "non_lethal": non_lethal, "locate": locate}
        return self._do("attack", options, who=who, at=at, weapon=weapon, next=next, **terms)

    def initiative(self, who: Several = (), **options: Unpack[Options]) -> Document:
        """Start the turn order for those named, or for all the living. Once there is one, they join it."""
        return self._do("initiative", options, who=who)

    def next(self, **options: Unpack[Options]) -> Document:
        """Pass the turn."""
        return self._do("next", options)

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
        seed: int | None = None,
    ) -> Document:
        """Play the fight many times on every core, and estimate how it ends. `vary` is like "Guard=2-12"."""
        return self._look(
            "forecast", who=who, fights=fights, units=units, tactic=tactic, vary=vary, seed=seed
        )

    def odds_attack(
        self,
        who: Who,
        *,
        at: Who,
        weapon: str | None = None,
        bonus: int = 0,
        raw: bool = False,
        non_lethal: bool = False,
    ) -> Document:
        """The exact chance of each status after someone's attacks for one turn."""
        terms = {"bonus": bonus, "raw": raw, "non_lethal": non_lethal}
        return self._look("odds attack", who=who, at=at, weapon=weapon, **terms)
