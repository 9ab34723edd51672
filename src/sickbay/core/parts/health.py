"""The parts of a game that bear on wounds and their treatment."""

import re
from abc import abstractmethod
from collections.abc import Mapping
from typing import Any, ClassVar

from msgspec import Struct

from sickbay.core.asking import Labels, one_of
from sickbay.core.character import C
from sickbay.core.context import Context
from sickbay.core.dice import Dice, Throw
from sickbay.core.errors import Illegal
from sickbay.core.fields import key_form
from sickbay.core.parts.part import Part
from sickbay.core.sheet import BodyPart
from sickbay.core.words import fold, listed

OUTCOMES = ("success", "failure")


class Wounds(Part[C]):
    """What kinds of damage there are, and what a body makes of damage and of aid."""

    usual_damage: ClassVar[str] = "7 or 2d6"  # as a hint in an empty box
    types: ClassVar[tuple[str, ...]] = ()  # those that the rules treat specially
    needs_faces: ClassVar[bool] = False  # whether `hit` reads the dice one by one, and not just their total

    def require_usable(self, damage: Dice, as_typed: str, /) -> None:
        """Raise a refusal for damage that the rules cannot deal."""

    def names_of(self, kind: str, /) -> frozenset[str]:
        """All the names by which a protection may know one type of damage."""
        return frozenset((fold(kind), *re.findall(r"[\w-]+", fold(kind))))

    def type_meant(self, word: str, /) -> str:
        """The game's own word for a type of damage, where it has several."""
        return word

    def multiplier(self, character: C, names: frozenset[str], /) -> int:
        """What her own nature makes of the type that has these names: 0 for immunity, 2 for double."""
        return 1

    def stopped(self, character: C, kind: str, context: Context, /) -> C:
        """She has been struck, and none of it got through. A tick that is sure to be stopped is skipped."""
        return character

    def why_beyond_aid(self, character: C, /) -> str | None:
        """Why `heal` is refused, to follow her name, as in "is a robot"; None if she can be healed."""
        return None


class _OnAnAttribute(Part[C]):
    attributes: ClassVar[tuple[str, ...]]

    def attribute(self, text: str) -> str:
        """Which of them was typed, by any of its field's names."""
        labelled = (field for field in self.game.own_fields if fold(field.label) == fold(text))
        field = self.game.fields.get(key_form(text)) or next(labelled, None)
        return one_of(field.key if field and field.key.upper() in self.attributes else text, self.attributes)


class Saves(_OnAnAttribute[C]):
    """Saving rolls, for `save`, `--save` and the effects that allow one."""

    labels = Labels(players_rolls=("save",))
    attributes: ClassVar[tuple[str, ...]]  # each is the key of one of the game's fields, in capitals
    example: ClassVar[str] = ""  # of a save as it is typed, for an empty box

    @property
    def as_typed(self) -> str:
        return self.example or f"{self.attributes[0]}:8"

    @abstractmethod
    def saves(self, character: C, attribute: str, intensity: int, against: str, context: Context, /) -> bool:
        """Roll her save on one of `attributes`. `against` names the threat, or is empty."""


class Drains(_OnAnAttribute[C]):
    """Attacks on an attribute, for `drain`."""

    attributes: ClassVar[tuple[str, ...]]  # each is the key of one of the game's fields, in capitals

    @abstractmethod
    def drain(self, character: C, attribute: str, points: int, context: Context, /) -> C:
        """Take so many points, which may be 0, from one of `attributes`, and end with `context.settle`."""


class NonLethal(Part[C]):
    """Blows that are meant to knock out, for `--non-lethal`."""

    @abstractmethod
    def subdue(self, character: C, damage: Throw, kind: str, context: Context, /) -> C:
        """In place of the game's `hit`, and on the same terms."""


class Attempt(Struct, frozen=True):
    """A treatment, with what the referee said about it. A game's own adds fields that have an `Option`."""

    treatment: str
    outcome: str | None = None

    @property
    def decreed_success(self) -> bool | None:
        """None unless the referee has decided it, in which case nothing is rolled."""
        return None if self.outcome is None else one_of(self.outcome, OUTCOMES) == "success"

    def refuse_if_given(self, *options: str) -> None:
        if given := [option for option in options if getattr(self, option) is not None]:
            raise Illegal(f"The {listed(given)} cannot be used with {self.treatment}. Leave that out.")


class Treatments(Part[C]):
    """Medicine and repair, for `treat`."""

    names: ClassVar[tuple[str, ...]]
    attempt_type: ClassVar[type[Attempt]] = Attempt

    @abstractmethod
    def why_useless(self, patient: C, treatment: str, /) -> str | None:
        """Why it could do nothing for her now, to follow her name; None if it could, and is then offered."""

    @abstractmethod
    def treat(self, patient: C, healer: C | None, attempt: Any, context: Context, /) -> C:
        """Carry out an attempt, which is of `attempt_type`, and return the patient.

        The treatment is one of `names` and is not useless, and any healer is on her feet.
        Where `attempt.decreed_success` is not None, it stands in place of the roll.
        """

    def read(self, text: str, /) -> str:
        """Which of `names` was typed, or `Malformed`."""
        return one_of(text, self.names)

    def label(self, treatment: str, /) -> str:
        """For its button."""
        return treatment.capitalize()

    def options_for(self, patient: C, /) -> Mapping[str, Mapping[str, str]]:
        """The fields of an attempt that her sheet offers, each with any choices and what they mean."""
        own = (key for key in self.attempt_type.__struct_fields__ if key not in Attempt.__struct_fields__)
        return {**{key: {} for key in own}, "outcome": dict.fromkeys(OUTCOMES, "")}

    def skill(self, healer: C, patient: C, /) -> int:
        """For offering the likeliest healer first: 0 for one whose trade it is not."""
        return 0


class Aim(Struct, frozen=True):
    """How a hit's location is to be rolled. A game's own adds fields that have an `Option`."""


class Locations(Part[C]):
    """Where a hit lands, for `--locate`. It describes a hit, and never changes it."""

    labels = Labels(referees_rolls=("location",))
    bodies: ClassVar[Mapping[str, tuple[BodyPart, ...]]] = {}  # drawings, by family
    aim_type: ClassVar[type[Aim]] = Aim

    @abstractmethod
    def locate(self, target: C, attacker: C | None, aim: Any, context: Context, /) -> None:
        """Roll it, and log the result. The aim is of `aim_type`."""

    def aim_of(self, attacker: C, weapon: Any, terms: Any, /) -> Aim:
        """For an attack, where the referee gives none."""
        return self.aim_type()
