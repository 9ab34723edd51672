"""A character as keys and values."""

from collections.abc import Callable, Mapping
from typing import Any

from msgspec.structs import asdict, replace

from sickbay.core.character import C, Character
from sickbay.core.context import Context
from sickbay.core.errors import BadFields, Malformed
from sickbay.core.fields import Values
from sickbay.core.parts.part import Part

Migration = Callable[[dict[str, Any]], dict[str, Any]]  # a character's JSON, from one format to the next


class Keys(Part[C]):
    """For a game whose `own_fields` are not simply attributes of its character.

    The keys that every game has, such as the name, the ages and death, are seen to after these hooks.
    """

    def create(self, blank: Character, values: Values, context: Context, /) -> C:
        """A newcomer, from whichever values were given. It may roll for others, or raise `BadFields`.

        By default a score and its maximum stand for each other, where only one is given.
        """
        values = dict(values)
        for field in self.game.own_fields:
            if field.out_of and field.key in values and field.out_of not in values:
                values[field.out_of] = self._as_a_maximum(field.key, values[field.key], field.out_of)
            elif field.out_of in values:
                values.setdefault(field.key, values[field.out_of])
        return self.override(self.game.character_type(**asdict(blank)), values, context)

    def _as_a_maximum(self, key: str, score: int, maximum: str) -> int:
        try:
            if score > 0:
                return int(self.game.fields[maximum].read(str(score)))
        except Malformed:
            pass
        raise BadFields({key: f"{score} cannot stand for the maximum as well. Give {maximum} too."})

    def override(self, character: C, values: Values, context: Context, /) -> C:
        """With the given values in place of hers, or `BadFields` if they cannot go together."""
        fields = self.game.own_fields
        changed = replace(character, **{one.key: values[one.key] for one in fields if one.key in values})
        for field in fields:
            if field.out_of and getattr(changed, field.key) > (most := getattr(changed, field.out_of)):
                raise BadFields({field.key: f"would be above its maximum of {most}. Set both."})
        return changed

    def doubt_after_set(self, character: C, values: Values, /) -> str | None:
        """A warning to follow her name, if the referee has just set these to what does not fit the rest."""
        return None

    def values(self, character: C, /) -> Values:
        """Her own fields, such that `create` makes her again. A spreadsheet has a column for each."""
        return {field.key: getattr(character, field.key) for field in self.game.own_fields}

    def values_for_a_copy(self, character: C, /) -> Values:
        """Those that make her whole. By default, all but her scores out of a maximum, and her state."""
        fields, values = self.game.fields, self.values(character).items()
        return {key: value for key, value in values if not (fields[key].out_of or fields[key].befalls)}

    def implied_values(self, character: C, /) -> Values:
        """The figures that a formula gives where she has none of her own, for KEY+=N to start from."""
        return {}

    def fatal_keys(self, character: C, /) -> tuple[str, ...]:
        """The keys that, set to 1, would mend her `fatal_number`."""
        return ()

    def is_possible(self, character: C, /) -> bool:
        """Whether play could have left her so. It is asked of those in an export, which may be edited."""
        return True

    def document(self, character: C, /) -> Values:
        """The game's own keys in her JSON, among them `attributes`, a dictionary of her scores by name."""
        return {"attributes": {}, **self.values(character)}

    def own_words(self) -> Mapping[str, str]:
        """What people read in this edition, for any score whose key has another edition's name."""
        return {}

    def figures(self, character: C, /) -> Mapping[str, object]:
        """The numbers that the summary of a long wait compares, before and after. By default, her bars."""
        return {bar.label: bar.value for bar in self.game.bars(character)}
