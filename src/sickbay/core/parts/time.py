"""The parts of a game that follow the clock. It jumps from one due moment to the next."""

from abc import abstractmethod

from msgspec.structs import replace

from sickbay.core.character import C
from sickbay.core.context import Context
from sickbay.core.durations import YEAR
from sickbay.core.errors import Illegal
from sickbay.core.parts.part import Part
from sickbay.core.sheet import Prospects


class Time(Part[C]):
    """Healing, dying and all else that comes with time. None of it is asked of the dead, or in stasis.

    A character keeps counts of seconds, and never moments. Her ages, her effects and the hour after which her
    scene ends by itself are seen to.
    """

    def with_fitting_counts(self, character: C, /) -> C:
        """After any change to her numbers, start the counts that they call for, and stop the others."""
        return character

    def begin_span(self, character: C, resting: bool, /) -> C:
        """Time is about to pass, as rest or not, which `at_rest` must then say."""
        return replace(character, at_rest=resting)

    def next_due(self, character: C, left: int, context: Context, /) -> int | None:
        """Seconds until `fall_due` has something to do, or None for never. The span has `left` to run.

        It rolls nothing. 0 means as soon as any time passes.
        """
        return None

    def drift(self, character: C, seconds: int, /) -> C:
        """Move her counts on, and no more. It is never by more than `next_due` said, and may be by less."""
        return character

    def fall_due(self, character: C, seconds: int, context: Context, /) -> C:
        """She has just drifted so many seconds, and her effects have acted. Do anything that is due.

        With 0 seconds, `next_due` said 0, and this must change her.
        """
        return character

    def without_position(self, character: C, /) -> C:
        """With no cover or the like. It is for everyone after a wait of an hour, which ends any fight."""
        return character

    def end_scene(self, character: C, context: Context, /) -> C:
        """The fight is over. Her `scene_left` is None if she was not hit in it."""
        return character

    def prospects(self, character: C, now: int, /) -> Prospects:
        """For her sheet. Where an effect bears on them, they are corrected afterwards."""
        return Prospects()

    def why_unhealed(self, character: C, /) -> str | None:
        """Why a rest that has just ended did nothing for her wounds; None if she has none."""
        return None

    def fewest_events(self, character: C, seconds: int, /) -> int:
        """As many as a span is sure to bring her, so that one with too many is refused at once."""
        return 0


class Ageing(Part[C]):
    """Her biological age, which is in seconds. Its checks fall due through `Time`."""

    def year(self, character: C, /) -> int:
        """The seconds that count as a year of her age."""
        return YEAR

    def add_years(self, character: C, seconds: int, context: Context, /) -> C:
        """Move the age of someone who has one, through a span in which nothing is due."""
        return replace(character, age=(character.age or 0) + seconds)

    def age_by(self, character: C, seconds: int, context: Context, /) -> C:
        """For the `age` command: move her age alone, with its checks. Negative seconds make her younger."""
        if character.age is None:
            raise Illegal(f"{character.name} has no age, and so does not age. Set her age first.")
        return replace(character, age=character.age + seconds)


class AgeAdjustment(Part[C]):
    """For `add --age-adjust`."""

    @abstractmethod
    def adjust(self, newcomer: C, context: Context, /) -> C:
        """Give someone living, whose scores are a young adult's, those of her own age."""
